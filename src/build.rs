//! Tells Cargo what is embedded, and gives the command a deep stack on Windows.

/// As in `eval/supervision/stack.rs`.
const STACK_BYTES: usize = 256 << 20;

fn main() {
    let target = std::env::var("TARGET").unwrap_or_default();
    if target.ends_with("windows-msvc") {
        println!("cargo::rustc-link-arg-bins=/STACK:{STACK_BYTES}");
    } else if target.contains("windows") {
        println!("cargo::rustc-link-arg-bins=-Wl,--stack,{STACK_BYTES}");
    }
    println!("cargo::rerun-if-changed=scripts");
    println!("cargo::rerun-if-changed=worlds");
    // The pages hold the engine, so its own build must not depend on them.
    if std::env::var_os("CARGO_FEATURE_CLI").is_some() {
        println!("cargo::rerun-if-changed=web/embedded");
    }
}
