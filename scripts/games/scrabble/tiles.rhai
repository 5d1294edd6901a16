//! The standard English tiles. Tiles are a string, with `?` for a blank.
//! On the board a blank is its letter in lower case.

const VALUES = #{
    A: 1, B: 3, C: 3, D: 2, E: 1, F: 4, G: 2, H: 4, I: 1, J: 8, K: 5, L: 1, M: 3,
    N: 1, O: 1, P: 3, Q: 10, R: 1, S: 1, T: 1, U: 1, V: 4, W: 4, X: 8, Y: 4, Z: 10,
};

/// All 100 tiles.
fn scrabble_tiles() {
    "AAAAAAAAABBCCDDDDEEEEEEEEEEEEFFGGGHHIIIIIIIIIJKLLLLMMNNNNNNOOOOOOOOPPQRRRRRRSSSSTTTTTTUUUUVVWWXYYZ??"
}

/// What each letter is worth. A blank is worth nothing, so it is not listed.
fn tile_values() { global::VALUES }

/// What some tiles are worth together.
fn value_of_tiles(tiles) {
    let ones = [];
    ones.pad(tiles.len(), 1);
    weighted_sums([tiles], ones, global::VALUES)[0]
}

/// The tiles that letters on the board are: `?` for each in lower case.
fn tiles_behind(letters) {
    let tiles = "";
    for letter in letters { tiles += if letter in "abcdefghijklmnopqrstuvwxyz" { '?' } else { letter }; }
    tiles
}

/// What is left of `rack` without `tiles`, or `()` if it does not have them all.
fn rack_without(rack, tiles) {
    for tile in tiles {
        let at = rack.index_of(tile);
        if at < 0 { return; }
        rack = rack.sub_string(0, at) + rack.sub_string(at + 1);
    }
    rack
}

/// The same tiles in alphabetical order.
fn sorted_tiles(tiles) {
    let letters = tiles.to_chars();
    letters.sort();
    joined(letters, "")
}

/// Whether `letter` is one letter from A to Z, in either case.
fn is_letter(letter) { `${letter}`.len() == 1 && `${letter}`.to_upper() in global::VALUES }
