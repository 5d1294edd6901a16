//! Hands to Rhai whatever the interpreter does not do itself, and lets Rhai call back.

pub(super) mod callback;
pub(super) mod item_loops;
pub(super) mod rhai_engine;
pub(super) mod rhai_functions;
pub(super) mod rhai_statements;
