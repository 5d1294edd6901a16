//! The strongest player. It searches many moves ahead, and judges a position by the shapes that each side could make.

import "player";

/// `positions` is how many it looks at for a move on the usual board.
class("omok_master", "omok_player", #{ positions: 250000, rule: "", grades: [] });

const USUAL_CELLS = 225;

/// The best square that the search finds.
fn omok_master.choose_move(board, p) {
    if this.rule != board.rule() {
        this.rule = board.rule();
        this.grades = grades_under(this.rule);
    }
    let cells = board.cells();
    // A position on a large board takes longer to scan, so fewer are allowed.
    let usual = global::USUAL_CELLS;
    let positions = this.positions * 2 * usual / (usual + max(cells.len(), usual));
    let cell = grid_search(cells, stone_of(p), this.grades, positions, this.rule == "korean");
    if cell == () { nearest_the_centre(board, p) } else { board.square_at(cell) }
}

/// Looks at this many positions for each move from now on.
fn omok_master.allow(positions) { this.positions = positions; }

/// What a stone could make of one line, from the weakest. Two lines through a cell add the product of their `synergy`.
private fn grades_under(rule) {
    let five = five_under(rule);
    let open_four = open_four_under(rule);
    let wide_three = if rule == "freestyle" { "..OOO.." } else { "o..OOO..o" };
    let grades = [
        // line, stones missing, threat, worth, synergy
        [five, 3, "idle", 2, 1],
        [open_four, 2, "prepares", 11, 3],
        [wide_three, 1, "prepares", 14, 4],
        [five, 2, "prepares", 14, 3],
        [open_four, 1, "threatens", 60, 8],
        [wide_three, 0, "threatens", 76, 9],
        [five, 1, "forces", 64, 9],
        [open_four, 0, "unstoppable", 260, 9],
        [five, 0, "wins", 400, 0],
    ];
    grades.map(|it| #{ shapes: shapes_towards(it[0], it[1], 'O', 0), threat: it[2], worth: it[3], synergy: it[4] })
}
