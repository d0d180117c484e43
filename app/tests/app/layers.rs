use std::collections::BTreeMap;
use std::process::Command;

use serde_json::Value;

const SUBSYSTEMS: [&str; 9] = [
    "engine-assets",
    "engine-audio",
    "engine-input",
    "engine-net",
    "engine-physics",
    "engine-render",
    "engine-time",
    "engine-tools",
    "engine-window",
];
const BACKENDS: [(&str, &str); 6] = [
    ("ggrs", "engine-net"),
    ("winit", "engine-window"),
    ("wgpu", "engine-render"),
    ("rapier2d", "engine-physics"),
    ("gilrs", "engine-input"),
    ("kira", "engine-audio"),
];

/// Each crate of the workspace with all that it depends on, for tests and builds too.
fn dependencies() -> BTreeMap<String, Vec<String>> {
    let arguments = ["metadata", "--format-version=1", "--no-deps", "--offline"];
    let output = Command::new(env!("CARGO")).args(arguments).output().unwrap();
    let metadata: Value = serde_json::from_slice(&output.stdout).unwrap();
    let name = |item: &Value| item["name"].as_str().unwrap().to_owned();
    let list = |package: &Value| package["dependencies"].as_array().unwrap().iter().map(name).collect();
    metadata["packages"].as_array().unwrap().iter().map(|package| (name(package), list(package))).collect()
}

#[test]
fn dependencies_point_at_the_core() {
    let crates = dependencies();
    assert_eq!(crates.len(), SUBSYSTEMS.len() + 6);
    for (name, dependencies) in &crates {
        let allowed: &[&str] = match name.as_str() {
            "app" => continue,
            "engine-core" | "cargo-takt" => &[],
            "takt-engine" => &["app", "engine-core", "engine-kit"],
            "game" => &["engine-core", "engine-kit"],
            _ => &["engine-core"],
        };
        for ours in dependencies.iter().filter(|dependency| crates.contains_key(*dependency)) {
            assert!(allowed.contains(&ours.as_str()), "{name} depends on {ours}");
        }
    }
}

#[test]
fn each_backend_is_known_to_one_crate() {
    let crates = dependencies();
    for (backend, owner) in BACKENDS {
        let users: Vec<_> =
            crates.keys().filter(|name| crates[*name].iter().any(|used| used == backend)).collect();
        assert_eq!(users, [owner]);
    }
}

#[test]
fn the_loop_names_no_implementation() {
    let (the_loop, the_list) =
        (include_str!("../../src/application.rs"), include_str!("../../src/subsystems.rs"));
    // The tools are no subsystem to swap: the frame names what each of them does.
    for subsystem in
        SUBSYSTEMS.map(|name| name.replace('-', "_")).into_iter().filter(|name| name != "engine_tools")
    {
        assert!(!the_loop.contains(&subsystem), "application.rs names {subsystem}");
        let mentions = the_list.matches(&subsystem).count();
        assert_eq!(mentions, 1, "{subsystem}");
    }
}
