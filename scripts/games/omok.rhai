//! Omok: the board, the referee and every player.

import "omok/referee";
import "omok/human_player";
import "omok/random_player";
import "omok/smart_player";
