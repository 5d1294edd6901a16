//! Rock, Paper, Scissors: the referee and every player.

import "rps/human_player";
import "rps/mind_reader";
import "rps/picture";
import "rps/referee";
import "rps/strategies";
