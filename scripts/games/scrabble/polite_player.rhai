//! Keeps a computer player from making a slur, whatever the word list allows. Put it first among the parents.

import "classroom";
import "greedy_player";

class("polite_player", "greedy_player");

/// The parent's choice, from among the plays that make no slur.
fn polite_player.choose(board, rack, tiles_left, spots) {
    let slurs = slur_words();
    loop {
        let choice = super.choose(board, rack, tiles_left, spots);
        if choice.squares == () { return choice; }
        let words = words_through(with_letters(board, choice.squares, choice.letters), choice.squares);
        if words.all(|word| word.to_lower() !in slurs) { return choice; }
        for at in 0..spots.len() {
            if spots[at].squares == choice.squares { spots[at].fills.retain(|it| it != choice.letters); }
        }
    }
}
