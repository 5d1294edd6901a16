//! What a play scores. The administrator, the computer players and the audit all use this.

import "board";
import "tiles";

// = is a triple word, - a double word, " a triple letter and ' a double letter.
const PREMIUMS = [
    `=..'...=...'..=`,
    `.-..."..."...-.`,
    `..-...'.'...-..`,
    `'..-...'...-..'`,
    `....-.....-....`,
    `."..."..."...".`,
    `..'...'.'...'..`,
    `=..'...-...'..=`,
    `..'...'.'...'..`,
    `."..."..."...".`,
    `....-.....-....`,
    `'..-...'...-..'`,
    `..-...'.'...-..`,
    `.-..."..."...-.`,
    `=..'...=...'..=`,
];
const BONUS = 50;

/// The premium squares, as rows: `=` triple word, `-` double word, `"` triple letter and `'` double letter.
fn premium_squares() { global::PREMIUMS }

/// What `letters` score on `squares` of `board`, which does not have them yet.
fn score_of(board, squares, letters) {
    let price = price_of(board, squares);
    price.base + weighted_sums([letters], price.weights, tile_values())[0]
}

/// What any tiles on `squares` score: `base`, plus each tile's value times its entry in `weights`.
fn price_of(board, squares) {
    let step = direction_of(board, squares);
    let across = [step[1], step[0]];
    let premiums = global::PREMIUMS;
    let word_factor = 1;
    let old_letters = "";
    let base = if squares.len() == 7 { global::BONUS } else { 0 };
    let letter_factors = [];
    let cross_factors = [];
    for square in squares {
        let premium = premiums[square[1]][square[0]];
        let factor = switch premium { '=' => 3, '-' => 2, _ => 1 };
        let crossing = letters_from(board, square, across, -1) + letters_from(board, square, across, 1);
        word_factor *= factor;
        letter_factors.push(switch premium { '"' => 3, '\'' => 2, _ => 1 });
        cross_factors.push(if crossing == "" { 0 } else { factor });
        if crossing != "" { base += value_of_tiles(crossing) * factor; }
        // Each old tile in the main word either comes before all the new ones or follows just one of them.
        old_letters += letters_from(board, square, step, 1);
    }
    old_letters += letters_from(board, first_of(squares), step, -1);
    let weights = [];
    for (factor, i) in letter_factors { weights.push(factor * (word_factor + cross_factors[i])); }
    #{ base: base + value_of_tiles(old_letters) * word_factor, weights: weights }
}

private fn first_of(squares) {
    let first = squares[0];
    for square in squares {
        if square[0] + square[1] < first[0] + first[1] { first = square; }
    }
    first
}

/// The unbroken letters that lie next to `square`, forwards (1) or backwards (-1) along `step`.
private fn letters_from(board, square, step, sign) {
    let letters = "";
    let x = square[0];
    let y = square[1];
    loop {
        x += step[0] * sign;
        y += step[1] * sign;
        if x < 0 || x > 14 || y < 0 || y > 14 { return letters; }
        let letter = board[y][x];
        if letter == '.' { return letters; }
        letters += letter;
    }
}
