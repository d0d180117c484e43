//! Tells Cargo which folder release builds embed. See `takt::assets!`.

fn main() {
    println!("cargo::rerun-if-changed=assets");
    println!("cargo::rustc-env=TAKT_ASSETS=assets");
}
