//! A world of objects that talk by messages.

mod cli;
mod draw;
mod runtime;
mod script;
mod shell;
mod text;
mod transcript;
mod world;

#[doc(hidden)]
pub use cli::main as run_command_line;
pub use script::MeteredAllocator;
