//! Reads a program and a world for a person's sake: mistakes before they run, advice when they do,
//! and completion. It changes neither.

mod advice;
mod catalog;
mod check;
mod completion;
mod foreign_words;
mod members;
mod missing_method;
mod object_graph;
mod world_map;

pub use advice::Advice;
pub use catalog::{allowed_next, function_names, mentions, methods_of_class, new_definitions};
pub use check::{CheckReport, check, check_as_loaded};
pub use completion::{LineCompleter, PromptVariables};
pub use members::{is_foundation, messages_by_interest, slots_by_interest};
pub use missing_method::MissingMethod;
pub use object_graph::{BoxKind, GraphBox, ObjectGraph, PROMPT, Variables};
pub use world_map::WorldMap;
