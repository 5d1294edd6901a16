//! Tests that drive the built binary as a user would. They share one crate, which links once.

mod command_line;
mod harness;
mod terminal;
mod transcripts;
