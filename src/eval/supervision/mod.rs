//! Watches over running scripts: limits, contained failures, searches, marking and loads.

pub(super) mod budget;
pub(super) mod imagination;
pub(super) mod isolation;
pub(super) mod load_watch;
pub(super) mod reuse;
pub(super) mod search_mode;
pub(super) mod stack;
pub(super) mod submission_rules;
pub(super) mod write_log;
