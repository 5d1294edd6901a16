//! Models its opponent in several ways, and follows the models that are doing best.
//!
//! Each model forecasts both sides' next moves, since the opponent may be modelling us. Each forecast gives three
//! pieces of advice: the plain reply, the bluff and the double bluff. Two critics, one with a long memory and one with
//! a short, each back the advice with the best record, and a chief critic backs the better critic.

import "player";
import "mind_reader/critic";
import "mind_reader/habit_model";
import "mind_reader/history_model";
import "mind_reader/step_model";

class("mind_reader", "rps_player", #{ models: [], critics: [], chief: (), forecasts: [], shortlist: [] });

const MOVES = ["R", "P", "S"];

// What a model sees of a game: my move, theirs, or both.
const MINE = "RRRPPPSSS";
const THEIRS = "RPSRPSRPS";
const BOTH = "abcdefghi";

// How much of a count or a score is left after one more game.
const FOREVER = 1.0;
const LONG = 0.995;
const MEDIUM = 0.97;
const SHORT = 0.92;
const FLEETING = 0.85;

// The longest run of games that a model looks for in the past.
const LONGEST_RUN = 20;

// So sharp that the chief's vote goes almost wholly to the leader.
const CHIEF_SHARPNESS = 16.0;

/// Gathers its models and critics.
fn mind_reader.init() {
    this.models = [
        history(global::MINE, global::LONGEST_RUN),
        history(global::THEIRS, global::LONGEST_RUN),
        history(global::BOTH, global::LONGEST_RUN),
        history(global::THEIRS, 3),
        habit(global::MINE, 1, global::FOREVER),
        habit(global::MINE, 2, global::FOREVER),
        habit(global::MINE, 3, global::FOREVER),
        habit(global::THEIRS, 2, global::FOREVER),
        habit(global::BOTH, 0, global::FOREVER),
        habit(global::BOTH, 0, global::SHORT),
        habit(global::BOTH, 1, global::FLEETING),
        habit(global::BOTH, 2, global::FOREVER),
        in_steps(habit(global::BOTH, 0, global::MEDIUM)),
        in_steps(habit(global::BOTH, 1, global::FOREVER)),
        in_steps(habit(global::THEIRS, 3, global::FOREVER)),
    ];
    this.critics = [make("rps_critic", #{ memory: global::LONG }), make("rps_critic", #{ memory: global::SHORT })];
    this.chief = make("rps_critic", #{ memory: global::LONG, sharpness: global::CHIEF_SHARPNESS });
    this.take_advice();
}

/// The move that the better critic's best models advise.
fn mind_reader.make_move() { global::MOVES[this.chief.choose(this.shortlist)] }

/// Scores all the advice that it had, teaches the models, and asks them about the next game.
fn mind_reader.observe(mine, theirs) {
    let mine = global::MOVES.index_of(mine);
    let theirs = global::MOVES.index_of(theirs);
    if mine < 0 || theirs < 0 { return; } // A game with more moves than it knows teaches it nothing.
    let verdicts = rps_verdicts(this.forecasts, theirs);
    for critic in this.critics { critic.review(verdicts); }
    this.chief.review(rps_verdicts(this.shortlist, theirs));
    for model in this.models { model.learn(mine, theirs); }
    this.take_advice();
}

private fn mind_reader.take_advice() {
    let forecasts = [];
    for model in this.models { forecasts += model.forecast(); }
    let shortlist = [];
    for critic in this.critics { shortlist += critic.choose(forecasts); }
    this.forecasts = forecasts;
    this.shortlist = shortlist;
}

private fn habit(view, span, memory) { make("rps_habit_model", #{ view: view, span: span, memory: memory }) }
private fn history(view, longest) { make("rps_history_model", #{ view: view, longest: longest }) }
private fn in_steps(model) { make("rps_step_model", #{ inner: model }) }
