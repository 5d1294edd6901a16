//! Reads a program and a world for a person's sake: mistakes before they run, advice when they do, and completion.
//! It changes neither.

mod advice;
mod atlas;
mod catalog;
mod check;
mod completion;
mod members;

pub use advice::Advice;
pub use atlas::Atlas;
pub use catalog::{allowed_next, function_names, mentions, new_definitions, repertoire};
pub use check::{Review, check};
pub use completion::{Prompter, Vocabulary};
pub use members::{is_foundation, messages_by_interest, slots_by_interest};
