//! Tests that drive the built binary as a user would. They share one crate, which links once.

mod authoring;
mod beginner;
mod characters;
mod classroom;
mod collecting;
mod command_line;
mod course;
mod debugging;
// Its examples are run by `sh`.
#[cfg(unix)]
mod docs;
mod embedding;
mod explore;
mod explore_guesses;
mod explore_oracle;
mod explore_typing;
mod files;
mod games;
mod gradebook;
mod grids;
mod guests;
mod guests_rights;
mod guests_shares;
mod harness;
mod hints;
mod language_server;
mod layout;
mod library;
mod limits;
mod local_workbench;
mod marking;
mod marking_fairness;
mod match_reports;
mod matches;
mod memory;
mod object_model;
mod pictures;
mod players;
mod reload;
mod saves;
mod serving;
mod serving_recovery;
mod serving_rights;
mod serving_tables;
mod stock_rhai;
mod stories;
#[cfg(unix)]
mod terminal;
mod transcripts;
