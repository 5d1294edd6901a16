//! Native values for the loops that are too hot for a script. None of them knows a rule of any
//! game.

mod crossword;
mod grid;
mod lexicon;
mod line_grades;
mod position;
mod template;
mod threat_search;

pub use crossword::Spot;
pub use grid::{Grid, Shape};
pub use lexicon::{Lexicon, PAGES_WORDS};
pub use line_grades::{Grade, Grading, Threat};
pub use template::{Template, TemplatePart};
pub use threat_search::best_cell;
