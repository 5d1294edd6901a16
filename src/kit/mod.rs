//! Native values for the loops that are too hot for a script. None of them knows a rule of any game.

mod crossword;
mod grading;
mod grid;
mod lexicon;
mod position;
mod template;
mod threat_search;

pub use crossword::Spot;
pub use grading::{Grade, Grading, Threat};
pub use grid::{Grid, Shape};
pub use lexicon::{Lexicon, PAGES_WORDS};
pub use template::{Piece, Template};
pub use threat_search::best_cell;
