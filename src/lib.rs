//! A world of objects that talk by messages. Characters, things and games are
//! [Rhai](https://rhai.rs) scripts.
//!
//! The `askworld` command is the usual way in. A Rust program can also hold a [`World`] of its own:
//!
//! ```
//! use askworld::World;
//!
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! # let folder = tempfile::tempdir()?;
//! let mut world = World::new(42)?;
//! world.load("charlottansville")?;
//! world.register("shout", |words: String| Ok(words.to_uppercase()));
//! world.execute::<()>(r#"
//!     class("crier", "person");
//!     fn crier.clock_tick() { this.say(shout("all is well")); }
//!     install_object(make_crier("cole"), the("green"));
//! "#)?;
//!
//! let cole = world.the("cole")?;
//! let has_moved: bool = world.ask(&cole, "go", ("north",))?;
//! assert!(has_moved);
//!
//! world.tick(1)?;
//! assert_eq!(world.take_narration().last().unwrap(), "At recursa: cole says -- ALL IS WELL");
//! world.save(folder.path().join("town.json"))?;
//! # Ok(())
//! # }
//! ```

#![warn(missing_docs)]
#![cfg_attr(
    not(feature = "cli"),
    allow(
        dead_code,
        unused_imports,
        reason = "the command line is their only caller"
    )
)]

mod analysis;
mod assist;
#[cfg(feature = "cli")]
mod cli;
mod contest;
mod contract;
mod course;
mod debug;
mod draw;
mod eval;
mod explore;
mod host;
mod kit;
mod library;
mod load;
#[cfg(feature = "cli")]
mod lsp;
#[cfg(feature = "cli")]
mod mark;
mod primitives;
mod program;
mod publish;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod readers;
mod reload;
mod report;
#[cfg(feature = "cli")]
mod serve;
mod session;
#[cfg(feature = "cli")]
mod shell;
mod syntax;
mod transcript;
mod workbench;
mod world;

/// The binary's entry point, and no part of the library's interface.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as run_command_line;
pub use eval::Limits;
pub use host::MeteredAllocator;
pub use session::embedding::{Error, Object, World};
#[doc(hidden)]
pub use workbench::Workbench;

/// Property tests run the same cases every time, and leave no files behind. `PROPTEST_CASES` asks
/// for more of them.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

/// Holds a generated file of the project's to its `text`, or with `UPDATE_DOCS` writes it.
#[cfg(test)]
fn assert_as_written(path: &str, text: &str) {
    let path = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(&path, text).unwrap();
    }
    assert!(
        std::fs::read_to_string(path).unwrap() == text,
        "run `UPDATE_DOCS=1 cargo test --lib`"
    );
}

/// The colon commands that need a layer above the session. Every front end has them.
const EXTRA_COMMANDS: &[session::Command] = &[
    debug::STEPS_COMMAND,
    debug::DEBUG_COMMAND,
    debug::WHY_COMMAND,
    draw::MAP_COMMAND,
    draw::PICTURE_COMMAND,
    transcript::RECORD_COMMAND,
];
