//! Scrabble for two to four: the administrator and every player.

import "scrabble/admin";
import "scrabble/human_player";
import "scrabble/strong_player";
