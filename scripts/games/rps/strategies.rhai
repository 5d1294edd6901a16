//! The computer players with fixed habits. All but the last are nothing but a cycle of moves.

import "cycling_player";

/// The first assignment's computer, which plays rock.
class("computer_player", "cycling_player", #{ moves: ["R"] });
/// Rock after rock.
class("avalanche", "cycling_player", #{ moves: ["R"] });
/// Nothing but paper.
class("bureaucrat", "cycling_player", #{ moves: ["P"] });
/// Scissors every time.
class("toolbox", "cycling_player", #{ moves: ["S"] });
/// Builds up to rock.
class("crescendo", "cycling_player", #{ moves: ["P", "S", "R"] });
/// Paper, and then cuts it twice.
class("paper_doll", "cycling_player", #{ moves: ["P", "S", "S"] });
/// A fist, and then two notes.
class("fistfull_o_dollars", "cycling_player", #{ moves: ["R", "P", "P"] });
/// Leaves it to the dice.
class("random_computer", "rps_player");

/// Any move, each as likely as another.
fn random_computer.make_move() { pick(["R", "P", "S"]) }
