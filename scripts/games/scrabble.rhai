//! Scrabble for two to four: the administrator and every player.

import "scrabble/admin";
import "scrabble/casual_player";
import "scrabble/human_player";
import "scrabble/strong_player";

/// The built-in players' classes, by their short names.
fn scrabble_player_names() {
    #{ human: "scrabble_human", passer: "scrabble_player", greedy: "greedy_player", strong: "strong_player" }
}
