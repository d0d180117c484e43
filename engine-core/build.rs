//! Tells the crate whether this is a dev build.

fn main() {
    // A game's manifest may turn debug assertions off in its libraries, so they cannot tell the profile.
    println!("cargo::rustc-env=TAKT_PROFILE={}", std::env::var("PROFILE").unwrap_or_default());
    println!("cargo::rerun-if-changed=build.rs");
}
