//! Options for linking the WebAssembly module.

fn main() {
    if std::env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm") {
        // Rust gives a module 1 MiB of stack, which deeply nested source or data would overrun.
        println!("cargo::rustc-link-arg=-zstack-size={}", 16 << 20);
        // Otherwise every address is padded to five bytes, and every published game carries them.
        println!("cargo::rustc-link-arg=--compress-relocations");
        println!("cargo::rustc-link-arg=--strip-debug");
    }
}
