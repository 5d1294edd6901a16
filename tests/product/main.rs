//! Tests that drive the built binary as a user would. They share one crate, which links once.

mod command_line;
mod files;
mod harness;
mod limits;
mod saves;
mod terminal;
mod transcripts;
