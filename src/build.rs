//! Tells Cargo what is embedded.

fn main() {
    println!("cargo::rerun-if-changed=scripts");
    println!("cargo::rerun-if-changed=worlds");
    // The pages hold the engine, so its own build must not depend on them.
    if std::env::var_os("CARGO_FEATURE_CLI").is_some() {
        println!("cargo::rerun-if-changed=web/embedded");
    }
}
