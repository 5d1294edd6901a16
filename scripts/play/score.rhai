//! Keeps a score. The world has one scoreboard, and each player who joins beside the main one has another.

import "core/inner_object";

class("scoreboard", "inner_object", #{ deeds: table() });

/// The scoreboard of the main player, or of nobody. It outlasts a change of person.
class("world_scoreboard", "scoreboard");

/// Gives the player `points` for `deed`, which is any name for what they did. A deed scores once.
fn award(points, deed) { current_scoreboard().award(points, deed, current_player()) }

/// The points that have been awarded to the player.
fn current_score() { current_scoreboard().total() }

/// Whether the world has a `max_score`, or has awarded anything.
fn keeps_score() { current_scoreboard().is_kept() }

private fn current_scoreboard() { current_player()?._scoreboard() ?? sole_instance("world_scoreboard") }

fn object._scoreboard() { this._player()?.scoreboard() ?? sole_instance("world_scoreboard") }

/// Adds `points` for `deed`, unless it has scored already, and tells `person`.
fn scoreboard.award(points, deed, person) {
    if acting_guest() != () { refuse_guest("award points", "the score is the host's; keep your own in a slot"); }
    if type_of(points) != "i64" { throw `points are a whole number, and ${spoken(points)} is not one`; }
    if deed in this.deeds { return; }
    this.deeds[deed] = points;
    if points == 0 { return; }
    let text = sentence(if points < 0 { "points_lost" } else { "points_gained" }, (), #{ points: abs(points) });
    privately(person, || tell_sentence(text, person));
}

/// The sum of the points.
fn scoreboard.total() { this.deeds.values().reduce(|sum, points| sum + points, 0) }

/// Whether no deed has scored.
fn scoreboard.is_empty() { this.deeds.is_empty() }

/// Whether the game keeps a score: it has a `max_score`, or some player has been awarded something.
fn scoreboard.is_kept() {
    title_page_facts().max_score != () || !this.is_empty() || players().some(|it| !it._scoreboard().is_empty())
}

/// `#{ place, is_lit, score, max_score, turns, fate }`. The score is `()` in a game that keeps none.
fn status_of(person) {
    let here = person.location();
    let scoreboard = person._scoreboard();
    #{
        place: here?.name(), is_lit: here?.is_lit() ?? true, turns: the("clock").time(), fate: person._fate(),
        score: if scoreboard.is_kept() { scoreboard.total() }, max_score: title_page_facts().max_score,
    }
}

sole_instance("world_scoreboard");
