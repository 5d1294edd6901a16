//! A rival for a beginner. It makes the best play that it can with three tiles or fewer, and scores at most 16.

import "greedy_player";

class("casual_player", "greedy_player");
sealed("casual_player");

const MOST_TILES = 3;
const MOST_POINTS = 16;

/// The best of the modest plays, or else as `greedy_player`.
fn casual_player.choose(board, rack, tiles_left, spots) {
    let best = #{ score: -1 };
    for spot in spots.filter(|it| it.squares.len() <= global::MOST_TILES) {
        for (score, i) in scores_at(board, spot) {
            if score <= best.score || score > global::MOST_POINTS { continue; }
            best = #{ squares: spot.squares, letters: spot.fills[i], score: score };
        }
    }
    if best.score < 0 { super.choose(board, rack, tiles_left, spots) } else { best }
}
