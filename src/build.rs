//! Tells Cargo what is embedded, and hands the command line the player that `web/build` made, if it
//! has.

use std::path::{Path, PathBuf};
use std::{env, fs};

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=scripts");
    println!("cargo::rerun-if-changed=worlds");
    let made = Path::new("web/embedded");
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    if env::var_os("CARGO_FEATURE_CLI").is_none() {
        return Ok(());
    }
    // Cargo takes a path that is missing for one that has changed.
    if made.exists() {
        println!("cargo::rerun-if-changed=web/embedded");
    }
    ["player.html", "words.txt"].iter().try_for_each(|name| {
        fs::write(
            out.join(name),
            fs::read(made.join(name)).unwrap_or_default(),
        )
    })
}
