//! Charlottansville with its cast, and a short game: get Alyssa graduated. Try `askworld play`.

import "charlottansville";
import "places";
import "cast";
import "props";
import "omok_challenge";
import "parole";
import "scrabble_table";
import "narration";

title_page("Final Exercises");

/// Sets the scene, and plays as Alyssa.
fn play_game() {
    let alyssa = the("alyssa-p-hacker");
    play_interactively_as(alyssa);
    print("FINAL EXERCISES");
    print("You are Alyssa P. Hacker, and you graduate today, but for three details. Ben has borrowed your thesis,");
    print("you have no gown, and you have never streaked the Green. See to all three, then give the thesis to");
    print("the Dean in Cabal Hall, two steps south. Examine things, talk to people, and type help for the verbs.");
    alyssa.look();
    return;
}

/// Under `askworld serve`, everyone who joins is a student.
fn make_newcomer(name) { make_student(name, #{ article: "" }) }
