//! Rock, Paper, Scissors as a picture.

import "human_player";

const HANDS = #{ R: "✊", P: "✋", S: "✌️" };

/// Three buttons, each of which types the name of its move.
fn throw_buttons() {
    let button = |move| #{ button: `${global::HANDS[move]} ${move_name(move)}`, line: move_name(move), primary: true };
    #{ row: ["R", "P", "S"].map(button) }
}

/// The latest `moves` of the players with those `names`, or their closed hands if there are none yet.
fn hands_picture(names, moves) {
    let hand = |name, i| {
        if moves.len() <= i { return #{ text: "?", label: `${name}: no throw yet` }; }
        let emoji = global::HANDS[moves[i] ?? ""];
        #{ emoji: emoji, text: if emoji == () { moves[i] }, label: `${name}: ${move_name(moves[i])}` }
    };
    #{ grid: [names.map(hand)], column_names: names, row_names: [""], label: "The latest throws" }
}
