//! `include_dir!` cannot tell Cargo what it read, so an edited script would otherwise not be embedded again.

fn main() {
    println!("cargo::rerun-if-changed=scripts");
    println!("cargo::rerun-if-changed=worlds");
}
