//! Something that `askworld explore` can search. Only `perform` may change the world or use dice.

import "object";

class("puzzle");

/// The moves that can be made now, as a list of data values.
fn puzzle.moves() { throw `${this.class()} must define moves()`; }

/// Makes one of the moves.
fn puzzle.perform(move) { throw `${this.class()} must define perform(move)`; }

/// Whether the puzzle is solved.
fn puzzle.is_won() { throw `${this.class()} must define is_won()`; }

/// Whether the puzzle is over and not solved.
fn puzzle.is_lost() { false }
