//! Tells Cargo which folder the examples embed in release builds. See `engine_core::assets!`.

fn main() {
    println!("cargo::rerun-if-changed=examples/assets");
    println!("cargo::rustc-env=TAKT_ASSETS=examples/assets");
}
