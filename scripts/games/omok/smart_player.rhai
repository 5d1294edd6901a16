//! Plays a forced win if it sees one, and otherwise the most promising move that leaves its opponent none.

import "lookahead";
import "player";

class("omok_smart", ["omok_player", "omok_lookahead"], #{ prospects: [] });

// The search is bounded by positions, never by time, so that a game replays alike on any machine.
const ATTACK_POSITIONS = 200;
const ATTACK_DEPTH = 10;
const DEFENCE_POSITIONS = 300;
const DEFENCE_DEPTH = 10;
const PLAN_POSITIONS = 30;
const PLAN_DEPTH = 4;
const PLAN_CANDIDATES = 6;
const FEWEST_POSITIONS = 12;
const CANDIDATES = 10;
const USUAL_CELLS = 225;

// The worth of making each shape, and of denying it to the opponent. A four that wins nothing is better kept.
const MAKING = #{ one: 1, two: 4, open_two: 20, three: 18, open_three: 28, four: 10, open_four: 1000 };
const DENYING = #{ one: 1, two: 3, open_two: 16, three: 14, open_three: 44, four: 34, open_four: 500 };

/// Wins, or blocks a win, or starts a forced win, or else builds as safely as it can.
fn omok_smart.choose_move(board, p) {
    if this.rule != board.rule() { this.learn_rule(board.rule()); }
    let cells = board.cells();
    let cell = this.urgent_cell(cells, p) ?? this.attacking_cell(cells, p) ?? this.safest_cell(cells, p);
    if cell == () { nearest_the_centre(board, p) } else { board.square_at(cell) }
}

/// Also works out what each shape is worth under `rule`.
fn omok_smart.learn_rule(rule) {
    super.learn_rule(rule);
    this.prospects = [
        [prospect_shapes('O', rule, global::MAKING), prospect_shapes('X', rule, global::DENYING)],
        [prospect_shapes('X', rule, global::MAKING), prospect_shapes('O', rule, global::DENYING)],
    ];
}

/// The cell that makes five, or else the one that stops five, or `()`.
private fn omok_smart.urgent_cell(cells, p) {
    let mine = this.threats(cells, p);
    if makes_five(gravest(mine)) { return mine[0][0]; }
    let theirs = this.threats(cells, opponent_of(p));
    if makes_five(gravest(theirs)) && theirs[0][0] !in this.barred(mine) { theirs[0][0] }
}

/// The first cell of a forced win, or `()`.
private fn omok_smart.attacking_cell(cells, p) {
    this.allow(scaled_to(cells, global::ATTACK_POSITIONS));
    this.forced_win(cells, p, global::ATTACK_DEPTH)?.cell
}

/// The most promising cell that leaves the opponent no forced win, or else the one that leaves the deepest.
private fn omok_smart.safest_cell(cells, p) {
    let best = #{ cell: (), depth: -1 };
    let candidates = this.plans_first(cells, p);
    this.allow(scaled_to(cells, global::DEFENCE_POSITIONS));
    for cell in candidates {
        // Even when the defence has spent its share, each candidate gets a glance.
        this.allow(max(this.positions_left, global::FEWEST_POSITIONS));
        let loss = this.loss_after(cells, cell, p);
        if loss == () { return cell; }
        if loss.depth > best.depth { best = #{ cell: cell, depth: loss.depth }; }
    }
    best.cell
}

/// The promising cells, led by those that still force a win after the opponent's most natural reply.
private fn omok_smart.plans_first(cells, p) {
    let plans = [];
    let others = [];
    for (cell, rank) in this.promising_cells(cells, p) {
        let is_plan = rank < global::PLAN_CANDIDATES && this.is_plan(cells, cell, p);
        if is_plan { plans.push(cell); } else { others.push(cell); }
    }
    plans + others
}

private fn omok_smart.is_plan(cells, cell, p) {
    let other = opponent_of(p);
    cells = with_stone(cells, cell, p);
    let reply = this.natural_reply(cells, other);
    this.allow(scaled_to(cells, global::PLAN_POSITIONS));
    reply != () && this.forced_win(with_stone(cells, reply, other), p, global::PLAN_DEPTH) != ()
}

/// What `p` would mark without looking ahead, or `()`.
private fn omok_smart.natural_reply(cells, p) { this.urgent_cell(cells, p) ?? this.promising_cells(cells, p).get(0) }

/// The opponent's forced win once `p` has marked `cell`, or `()`.
private fn omok_smart.loss_after(cells, cell, p) {
    let other = opponent_of(p);
    cells = with_stone(cells, cell, p);
    // A threat only puts the danger off, so judge it by what is left after the block.
    let block = if makes_two_fours(gravest(this.threats(cells, p))) { this.natural_reply(cells, other) };
    if block != () { cells = with_stone(cells, block, other); }
    this.forced_win(cells, other, global::DEFENCE_DEPTH)
}

/// The few legal cells that make and deny the most, the best first.
private fn omok_smart.promising_cells(cells, p) {
    let area = cells.len();
    let worth = [];
    worth.pad(area, 0);
    let found = [];
    for shapes in this.prospects[p - 1] {
        for prospect in grid_weights(cells, shapes) {
            if worth[prospect[0]] == 0 { found.push(prospect[0]); }
            worth[prospect[0]] += prospect[1];
        }
    }
    let barred = this.barred(this.threats(cells, p));
    // Plain numbers sort far faster than a comparison in script, so each rank packs a worth and its cell.
    let ranks = [];
    for cell in found {
        if cell !in barred { ranks.push(worth[cell] * area + cell); }
    }
    ranks.sort();
    ranks.reverse();
    ranks.extract(0, global::CANDIDATES).map(|rank| rank % area)
}

private fn prospect_shapes(stone, rule, worth) {
    let five = five_under(rule);
    let open_four = open_four_under(rule);
    #{ "*O": worth.one, "*X": worth.one }
        + shapes_towards(five, 3, stone, worth.two)
        + shapes_towards(open_four, 2, stone, worth.open_two)
        + shapes_towards(five, 2, stone, worth.three)
        + shapes_towards(open_four, 1, stone, worth.open_three)
        + shapes_towards(five, 1, stone, worth.four)
        + shapes_towards(open_four, 0, stone, worth.open_four)
}

/// A position on a large board takes longer to scan, so fewer are allowed.
private fn scaled_to(cells, positions) {
    max(positions * global::USUAL_CELLS / max(cells.len(), global::USUAL_CELLS), global::FEWEST_POSITIONS)
}
