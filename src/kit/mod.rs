//! Native values for the loops that are too hot for a script. None of them knows a rule of any game.

mod crossword;
mod grid;
mod lexicon;
mod template;

pub use crossword::Spot;
pub use grid::{Grid, Shape};
pub use lexicon::{Lexicon, PAGES_WORDS};
pub use template::{Piece, Template};
