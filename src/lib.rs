//! A world of objects that talk by messages.

mod cli;
mod contract;
mod draw;
mod explore;
mod kit;
mod runtime;
mod script;
mod shell;
mod text;
mod transcript;
mod world;

#[doc(hidden)]
pub use cli::main as run_command_line;
pub use script::MeteredAllocator;

/// Property tests run the same cases every time, and leave no files behind.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
