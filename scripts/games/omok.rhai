//! Omok: the board, the referee and every player.

import "omok/referee";
import "omok/human_player";
import "omok/master_player";
import "omok/random_player";
import "omok/smart_player";

/// The built-in players' classes, by their short names.
fn omok_player_names() { #{ human: "omok_human", random: "omok_random", smart: "omok_smart", master: "omok_master" } }
