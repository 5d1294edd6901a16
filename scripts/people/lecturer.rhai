//! A speaker who can also lecture.

class("lecturer");

/// Says `stuff`, and then tells everyone to take notes.
fn lecturer.lecture(stuff) {
    this.say(stuff);
    this.say("you should be taking notes")
}
