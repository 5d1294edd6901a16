//! Models its opponent in several ways, and follows the model that is doing best.
//!
//! Each model forecasts both sides' next moves, since the opponent may be modelling us. Each forecast gives three
//! pieces of advice: the plain reply, the bluff and the double bluff. Critics with long and short memories each back
//! the advice with the best record, and a chief critic backs the best critic. With nothing ahead, it plays at random.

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
const SHORT = 0.85;

/// Gathers its models and critics.
fn mind_reader.init() {
    let models = [habit(global::BOTH, 0, global::FOREVER), habit(global::BOTH, 0, global::SHORT)];
    for view in [global::MINE, global::THEIRS, global::BOTH] {
        models += [history(view, 20), habit(view, 1, global::FOREVER), habit(view, 2, global::FOREVER)];
    }
    models += [history(global::BOTH, 1), history(global::THEIRS, 2), habit(global::BOTH, 1, global::SHORT)];
    models += [in_steps(habit(global::BOTH, 0, global::MEDIUM)), in_steps(history(global::THEIRS, 20))];
    models += [in_steps(habit(global::BOTH, 1, global::FOREVER)), in_steps(habit(global::THEIRS, 3, global::FOREVER))];
    this.models = models;
    this.critics = [global::LONG, global::MEDIUM, global::SHORT].map(|memory| make("rps_critic", #{ memory: memory }));
    this.critics.push(make("rps_critic", #{ memory: global::MEDIUM, forgiving: false }));
    this.chief = make("rps_critic", #{ memory: global::LONG });
    this.take_advice();
}

/// The move that the best critic's best model advises.
fn mind_reader.make_move() { global::MOVES[this.chief.choose(this.shortlist)] }

/// Scores all the advice that it had, teaches the models, and asks them about the next game.
fn mind_reader.observe(mine, theirs) {
    let mine = global::MOVES.index_of(mine);
    let theirs = global::MOVES.index_of(theirs);
    if mine < 0 || theirs < 0 { return; } // A game with more moves than it knows teaches it nothing.
    let verdicts = rps_verdicts(this.forecasts, theirs);
    for critic in this.critics { critic.review(verdicts.winners, verdicts.losers); }
    verdicts = rps_verdicts(this.shortlist, theirs);
    this.chief.review(verdicts.winners, verdicts.losers);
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
