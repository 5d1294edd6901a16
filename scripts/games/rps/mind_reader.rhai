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

class("mind_reader", "rps_player", #{ models: [], critics: [], chief: (), advice: [], shortlist: [] });

const MOVES = ["R", "P", "S"];

// What a move wins, by the opponent's move and then by its own.
const PAYOFFS = [[0.0, 1.0, -1.0], [-1.0, 0.0, 1.0], [1.0, -1.0, 0.0]];

// A move, the one that beats it, and the one that beats that.
const ROTATIONS = [[0, 1, 2], [1, 2, 0], [2, 0, 1]];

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
        models += [history(view, 20), history(view, 2), history(view, 1)];
        models += [habit(view, 1, global::FOREVER), habit(view, 2, global::FOREVER)];
    }
    models += [habit(global::BOTH, 1, global::SHORT), habit(global::THEIRS, 3, global::FOREVER)];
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
    let payoffs = payoffs_of(this.advice, theirs);
    for critic in this.critics { critic.review(payoffs); }
    this.chief.review(payoffs_of(this.shortlist, theirs));
    for model in this.models { model.learn(mine, theirs); }
    this.take_advice();
}

private fn mind_reader.take_advice() {
    let rotations = global::ROTATIONS;
    let advice = [];
    for model in this.models {
        for move in model.forecast() { advice += rotations[move]; }
    }
    let shortlist = [];
    for critic in this.critics { shortlist += rotations[critic.choose(advice)]; }
    this.advice = advice;
    this.shortlist = shortlist;
}

private fn payoffs_of(moves, theirs) {
    let payoff = global::PAYOFFS[theirs];
    let payoffs = [];
    for move in moves { payoffs += payoff[move]; }
    payoffs
}

private fn habit(view, span, memory) { make("rps_habit_model", #{ view: view, span: span, memory: memory }) }
private fn history(view, longest) { make("rps_history_model", #{ view: view, longest: longest }) }
private fn in_steps(model) { make("rps_step_model", #{ inner: model }) }
