//! Searches for a forced win: fours and open threes, one after another, that end in five whatever the replies.
//! A position is a board's `cells()`, and a threat is a `[cell, weight]` from `threat_shapes`.

import "board";

class("omok_lookahead", "object", #{
    rule: "", shapes: [], attack_shapes: [], positions_left: 0, was_cut_short: false,
});

// What a lone threat takes from the depth. A three leaves more replies than a four, and a double threat is free.
const FOUR_COST = 1;
const THREE_COST = 2;
const DEEPENING = 2;

/// Gets ready to search under `rule`.
fn omok_lookahead.learn_rule(rule) {
    this.rule = rule;
    let shapes = [threat_shapes('O', rule), threat_shapes('X', rule)];
    this.shapes = shapes;
    this.attack_shapes = [follow_up_shapes('O', rule) + shapes[0], follow_up_shapes('X', rule) + shapes[1]];
}

/// Lets the searches from now on visit this many `positions` in all. After that they find nothing.
fn omok_lookahead.allow(positions) { this.positions_left = positions; }

/// Every threat that `p` could make, the gravest first, whether or not the rule allows it.
fn omok_lookahead.threats(cells, p) { grid_weights(cells, this.shapes[p - 1]) }

/// The cells that the rule denies to the player who has these `threats`.
fn omok_lookahead.barred(threats) {
    if this.rule == "korean" { double_threes_in(threats) } else { [] }
}

/// The shallowest forced win for `p`, who is to move, as `#{ cell, depth }`, or `()` if none is found by `max_depth`.
fn omok_lookahead.forced_win(cells, p, max_depth) {
    for depth in range(0, max_depth + 1, global::DEEPENING) {
        this.was_cut_short = false;
        let cell = this.winning_attack(cells, p, depth);
        if cell != () { return #{ cell: cell, depth: depth }; }
        if !this.was_cut_short { return; }
    }
}

/// A cell from which `p` forces a win within `depth`, or `()`.
private fn omok_lookahead.winning_attack(cells, p, depth) {
    if this.positions_left <= 0 { return; }
    this.positions_left -= 1;
    let attacks = grid_weights(cells, this.attack_shapes[p - 1]);
    if threat_count(gravest(attacks)) == 0 { return; }
    if makes_five(gravest(attacks)) { return attacks[0][0]; }
    let barred = this.barred(attacks);
    let counters = this.threats(cells, opponent_of(p));
    if makes_five(gravest(counters)) {
        let block = counters[0][0];
        return if block !in barred && this.is_unstoppable(with_stone(cells, block, p), p, depth) { block };
    }
    let is_pressed = makes_two_fours(gravest(counters));
    for attack in attacks {
        let cell = attack[0];
        let weight = attack[1];
        if threat_count(weight) == 0 || is_pressed && !makes_four(weight) { break; }
        if cell in barred { continue; }
        if makes_two_fours(weight) { return cell; }
        // A lone threat that prepares no other is blocked, and that is the end of it.
        if threat_count(weight) == 1 && !has_follow_up(weight) { continue; }
        let left = depth - cost_of(weight);
        if left < 0 {
            this.was_cut_short = true;
        } else if this.is_unstoppable(with_stone(cells, cell, p), p, left) {
            return cell;
        }
    }
}

/// Whether `p`, who has just moved, has a threat and wins after every reply to it.
private fn omok_lookahead.is_unstoppable(cells, p, depth) {
    if this.positions_left <= 0 { return false; }
    this.positions_left -= 1;
    let attacks = this.threats(cells, p);
    if !makes_two_fours(gravest(attacks)) { return false; }
    let other = opponent_of(p);
    let counters = this.threats(cells, other);
    if makes_five(gravest(counters)) { return false; }
    let barred = this.barred(counters);
    let replies = if makes_five(gravest(attacks)) { [attacks[0][0]] } else { fours_in(attacks) + fours_in(counters) };
    for cell in replies {
        if cell !in barred && this.winning_attack(with_stone(cells, cell, other), p, depth) == () { return false; }
    }
    true
}

/// The position after `p` marks `cell`.
fn with_stone(cells, cell, p) {
    cells[cell] = stone_of(p);
    cells
}

/// The weight of the gravest of `threats`, or 0.
fn gravest(threats) { if threats.is_empty() { 0 } else { threats[0][1] } }

/// The cells of those `threats` that make a four or better. They are also the cells that can stop an open three.
fn fours_in(threats) {
    let cells = [];
    for threat in threats {
        if !makes_four(threat[1]) { break; }
        cells.push(threat[0]);
    }
    cells
}

private fn cost_of(weight) {
    if threat_count(weight) > 1 { 0 } else if makes_four(weight) { global::FOUR_COST } else { global::THREE_COST }
}
