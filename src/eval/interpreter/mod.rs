//! Walks a script's tree: names, calls, operators, closures and paths into values.

pub(super) mod access;
pub(super) mod call;
pub(super) mod captured_variables;
pub(super) mod data_paths;
pub(super) mod frame;
mod line_values;
pub(super) mod operators;
pub(super) mod procedure;
pub(super) mod slot_paths;
pub mod stepping;
pub(super) mod top_level;
pub(super) mod walk;
