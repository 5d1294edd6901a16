//! Plays `omok_smart` against OPPONENT_CLASS for GAMES games [under RULE], with colours alternating,
//! each from a few random stones near the centre. An illegal move is an error.

import "games/omok";

class("omok_scorer", "omok_player", #{ shapes: #{} });

const SIZE = 15;
const OPENING_STONES = 4;
const OPENING_REACH = 3;

/// Looks one move ahead: the cell whose worth to itself and to its opponent is greatest, with ties left to the dice.
fn omok_scorer.choose_move(board, p) {
    if this.shapes.is_empty() {
        this.shapes = #{ O: scorer_shapes('O', board.rule()), X: scorer_shapes('X', board.rule()) };
    }
    let cells = board.cells();
    let scores = [];
    scores.pad(cells.len(), 0);
    // Its own shapes count for more, so that it takes a win before it blocks one.
    for side in [[p, 5], [opponent_of(p), 4]] {
        for found in grid_weights(cells, this.shapes[`${stone_of(side[0])}`]) {
            scores[found[0]] += side[1] * with_forks(found[1]);
        }
    }
    for cell in forbidden_cells(cells, stone_of(p), board.rule()) { scores[cell] = 0; }
    let top = 1;
    let best = [];
    for (score, cell) in scores {
        if score > top { top = score; best = []; }
        if score == top { best.push(cell); }
    }
    if best.is_empty() { pick(board.legal_moves(p)) } else { board.square_at(pick(best)) }
}

private fn scorer_shapes(stone, rule) {
    shapes_towards(five_under(rule), 3, stone, 10)
        + shapes_towards(open_four_under(rule), 2, stone, 100)
        + shapes_towards(five_under(rule), 2, stone, 120)
        + shapes_towards(open_four_under(rule), 1, stone, 1000)
        + shapes_towards(five_under(rule), 1, stone, 1200)
        + shapes_towards(open_four_under(rule), 0, stone, 100000)
        + shapes_towards(five_under(rule), 0, stone, 10000000)
}

/// Two threats at once are worth far more than their sum.
private fn with_forks(weight) { if weight in 2000..100000 { weight * 5 } else { min(weight, 10000000) } }

private fn opening(rule) {
    let board = mk_board(global::SIZE, rule);
    let low = (global::SIZE + 1) / 2 - global::OPENING_REACH;
    let high = low + 2 * global::OPENING_REACH;
    let stones = 0;
    while stones < global::OPENING_STONES {
        let x = roll(low, high);
        let y = roll(low, high);
        if board.is_marked(x, y) { continue; }
        board.mark(x, y, stones % 2 + 1);
        stones += 1;
    }
    board
}

class("quiet_referee", "omok_referee");
fn quiet_referee.show(board, marked, news) {}

class("counted_smart", "omok_smart", #{ moves: 0 });
fn counted_smart.moves() { this.moves }
fn counted_smart.choose_move(board, p) {
    this.moves += 1;
    super.choose_move(board, p)
}

fn main(args) {
    let games = parse_int(args[1]);
    let referee = make_quiet_referee();
    let smart = make_counted_smart();
    let opponent = make(args[0]);
    let won = 0;
    let drew = 0;
    for game in 0..games {
        let board = opening(args.get(2) ?? "freestyle");
        let seats = if game % 2 == 0 { [smart, opponent] } else { [opponent, smart] };
        let winner = referee.play_game(board, seats[0], seats[1]);
        if winner == 0 { drew += 1; } else if seats[winner - 1] == smart { won += 1; }
        destroy(board);
    }
    let record = `won ${won}, drew ${drew} and lost ${games - won - drew} of ${games}`;
    print(`omok_smart ${record} against ${args[0]}, in ${smart.moves()} moves`);
}
