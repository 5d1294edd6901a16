//! The map and the lecturer. The professor, the student and the police officer are yours to write.
//! `askworld test homework --load yours.rhai` marks them.

import "maps/charlottansville";
import "people/lecturer";
import "people/sample_cast";
import "play/play" as play;
import "things/counter";

// So that your student can be played without declaring verbs.
verb("student.get_undressed", "get-undressed");
verb("student.get_dressed", "get-dressed");
verb("student.is_dressed", "is-dressed");

/// The assignment's sample game, with your classes. If you have made people of your own, it plays the first of them.
fn play_game() {
    if objects("person").is_empty() { install_cast(); }
    play::play_game()
}
