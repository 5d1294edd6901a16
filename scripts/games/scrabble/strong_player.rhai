//! Weighs the tiles that a play keeps as well as its score, and exchanges when that is worth more.

import "greedy_player";

class("strong_player", "greedy_player");
sealed("strong_player");

// What keeping a tile adds to later turns, in tenths of a point.
const KEEPING = #{
    A: 10, B: -20, C: 8, D: 0, E: 25, F: -22, G: -28, H: 10, I: -12, J: -15, K: -10, L: -2, M: 5, N: 2,
    O: -10, P: -5, Q: -110, R: 12, S: 78, T: 0, U: -45, V: -58, W: -38, X: 33, Y: -8, Z: 45, "?": 250,
};
// The same for the gap between vowels and consonants, by its size.
const IMBALANCE = [0, 0, -15, -50, -100, -160, -230, -300];
const DUPLICATE = -40;
// The plays that get a close look are those within this much of the best rough estimate.
const MARGIN = 150;

/// The play or exchange with the best sum of score and tiles kept.
fn strong_player.choose(board, rack, tiles_left, spots) {
    let best = if tiles_left >= 7 { best_exchange(rack) } else { #{ letters: "", worth: -10000 } };
    for play in shortlist(board, spots, tiles_left) {
        let kept = rack_without(rack, tiles_behind(play.letters));
        let worth = 10 * play.score + if tiles_left > 0 { worth_of_keeping(kept) } else { worth_at_the_end(kept) };
        if worth > best.worth { best = play + #{ worth: worth }; }
    }
    best
}

/// The plays that look best if each tile used simply costs its own worth.
private fn shortlist(board, spots, tiles_left) {
    let costs = costs_of_playing(tiles_left);
    let plays = [];
    let best = -10000;
    for spot in spots {
        let spent = weighted_sums(spot.fills, [1, 1, 1, 1, 1, 1, 1], costs);
        for (score, i) in scores_at(board, spot) {
            let rough = 10 * score - spent[i];
            if rough < best - global::MARGIN { continue; }
            best = max(best, rough);
            plays.push(#{ squares: spot.squares, letters: spot.fills[i], score: score, rough: rough });
        }
    }
    plays.filter(|play| play.rough >= best - global::MARGIN)
}

private fn costs_of_playing(tiles_left) {
    let keeping = global::KEEPING;
    let values = tile_values();
    let costs = #{};
    for letter in values.keys() {
        costs[letter] = if tiles_left > 0 { keeping[letter] } else { -20 * values[letter] };
        costs[letter.to_lower()] = if tiles_left > 0 { keeping["?"] } else { 0 };
    }
    costs
}

private fn worth_of_keeping(tiles) {
    let worth = weighted_sums([tiles], [1, 1, 1, 1, 1, 1, 1], global::KEEPING)[0];
    let gap = 0;
    for (tile, i) in tiles {
        if tiles.index_of(tile) < i { worth += global::DUPLICATE; }
        if tile != '?' { gap += if tile in "AEIOU" { 1 } else { -1 }; }
    }
    // One consonant more than vowels is the ideal.
    worth + global::IMBALANCE[min(7, if gap > 0 { gap + 1 } else { -gap })]
}

/// With the bag empty, a tile kept counts against its holder and for the one who goes out.
private fn worth_at_the_end(tiles) { if tiles == "" { 100 } else { -20 * value_of_tiles(tiles) } }

private fn best_exchange(rack) {
    let best = #{ worth: -10000 };
    for keep in 0..(1 << rack.len()) - 1 {
        let kept = "";
        for (tile, i) in rack {
            if (keep & (1 << i)) != 0 { kept += tile; }
        }
        let worth = worth_of_keeping(kept);
        if worth > best.worth { best = #{ letters: rack_without(rack, kept), worth: worth }; }
    }
    best
}
