//! A lecturer to whom everything is obvious.

import "lecturer";

class("professor", "lecturer");

/// Lectures on `stuff`, after saying how obvious it is.
fn professor.profess(stuff) {
    this.say("it is intuitively obvious that");
    this.lecture(stuff)
}
