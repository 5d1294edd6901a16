//! The lines that matter in Omok, as shapes for `grid_weights`.
//! A cell lies on four lines, so each decimal digit of its threat weight counts the threats of one kind.

const FOLLOW_UP = 1;
const OPEN_THREE = 10;
const FOUR = 100;
const OPEN_FOUR = 1000;
const FIVE = 10000;

/// The shapes in which a stone at `*` leaves `line` short of exactly `missing` stones, as a map to `weight`.
/// `line` is written with `O` for a stone, and the shapes are for `stone`.
fn shapes_towards(line, missing, stone, weight) {
    let lines = [line];
    for gap in 0..missing { lines = with_one_stone_as(lines, '.'); }
    let shapes = #{};
    for shape in with_one_stone_as(lines, '*') {
        shape.replace('O', stone);
        shape.replace('o', stone.to_lower());
        // The scan reads each shape both ways, so a mirror image would only slow it.
        if mirrored(shape) !in shapes { shapes[shape] = weight; }
    }
    shapes
}

private fn mirrored(shape) {
    let image = "";
    for cell in shape { image = cell + image; }
    image
}

private fn with_one_stone_as(lines, mark) {
    let changed = #{};
    for line in lines {
        for (cell, i) in line {
            if cell != 'O' { continue; }
            let copy = line;
            copy[i] = mark;
            changed[copy] = true;
        }
    }
    changed.keys()
}

/// The line that wins under `rule`.
fn five_under(rule) { if rule == "freestyle" { "OOOOO" } else { "oOOOOOo" } }

/// The line with two ways to win under `rule`.
fn open_four_under(rule) { if rule == "freestyle" { ".OOOO." } else { "o.OOOO.o" } }

/// The shapes in which `stone` wins or threatens to. An open three is one stone short of an open four.
fn threat_shapes(stone, rule) {
    shapes_towards(open_four_under(rule), 1, stone, global::OPEN_THREE)
        + shapes_towards(five_under(rule), 1, stone, global::FOUR)
        + shapes_towards(open_four_under(rule), 0, stone, global::OPEN_FOUR)
        + shapes_towards(five_under(rule), 0, stone, global::FIVE)
}

/// The shapes in which `stone` threatens nothing yet, but a further stone would: open twos and closed threes.
fn follow_up_shapes(stone, rule) {
    shapes_towards(open_four_under(rule), 2, stone, global::FOLLOW_UP)
        + shapes_towards(five_under(rule), 2, stone, global::FOLLOW_UP)
}

/// Whether a move of this threat weight wins.
fn makes_five(weight) { weight >= global::FIVE }

/// Whether a move of this threat weight must be blocked at once.
fn makes_four(weight) { weight >= global::FOUR }

/// Whether a move of this threat weight leaves two ways to win: an open four, or two fours.
fn makes_two_fours(weight) { weight >= 2 * global::FOUR }

/// How many fours and open threes a move of this threat weight makes, if it makes nothing better.
fn threat_count(weight) { weight / global::FOUR + weight % global::FOUR / global::OPEN_THREE }

/// Whether a move of this threat weight prepares a further threat.
fn has_follow_up(weight) { weight % global::OPEN_THREE > 0 }

/// The cells of those `threats`, from `grid_weights`, that make two open threes and no five.
fn double_threes_in(threats) {
    let two_threes = 2 * global::OPEN_THREE;
    let cells = [];
    for threat in threats {
        let weight = threat[1];
        if weight < two_threes { break; }
        if weight % global::FOUR >= two_threes && !makes_five(weight) { cells.push(threat[0]); }
    }
    cells
}

/// The cells where `rule` forbids `stone`.
fn forbidden_cells(cells, stone, rule) {
    if rule != "korean" { return []; }
    let shapes = shapes_towards(open_four_under(rule), 1, stone, global::OPEN_THREE)
        + shapes_towards(five_under(rule), 0, stone, global::FIVE);
    double_threes_in(grid_weights(cells, shapes))
}
