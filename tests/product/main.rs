//! Tests that drive the built binary as a user would. They share one crate, which links once.

mod authoring;
mod beginner;
mod command_line;
mod docs;
mod embedding;
mod explore;
mod explore_oracle;
mod explore_typing;
mod files;
mod games;
mod harness;
mod hints;
mod language_server;
mod layout;
mod library;
mod limits;
mod marking;
mod matches;
mod memory;
mod object_model;
mod players;
mod reload;
mod saves;
mod stock_rhai;
mod terminal;
mod transcripts;
