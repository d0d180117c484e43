use std::time::Duration;

use rustix::process::Signal;

use crate::workshop::{Running, Workshop, edit, is_alive};

fn process_of(dev: &mut Running, edition: u32) -> String {
    dev.after(&format!("edition {edition} runs as ")).split(' ').next().unwrap().into()
}

#[test]
fn a_save_swaps_the_game_and_a_broken_build_leaves_it_running() {
    let workshop = Workshop::with_game();
    let (source, mut dev) =
        (workshop.path("hop/src/main.rs"), Running::start(&mut workshop.tool("hop", "dev")));
    let first = process_of(&mut dev, 1);

    edit(&source, "edition 1", "edition 2");
    dev.after("handed over");
    let second = process_of(&mut dev, 2);
    assert!(!is_alive(&first));

    edit(&source, "fn main", "fn mane");
    dev.after("the old code plays on");
    assert!(dev.printed.contains("E0601") && is_alive(&second));

    edit(&source, "fn mane() {", "fn main() { None::<()>.unwrap();");
    dev.after("the game will go on");
    edit(&source, "None::<()>.unwrap();", "");
    process_of(&mut dev, 2);
}

#[test]
fn a_tweak_or_an_asset_starts_no_build_and_a_dependency_by_path_does() {
    let workshop = Workshop::with_game();
    let mut dev = Running::start(&mut workshop.tool("hop", "dev"));
    process_of(&mut dev, 1);
    dev.printed.clear();
    edit(&workshop.path("hop/src/main.rs"), "85.0", "90.5");
    workshop.write("hop/assets/level.tmx", "");
    std::thread::sleep(Duration::from_secs(1));

    edit(&workshop.path("clone/takt/src/lib.rs"), "{ $n }", "{ -$n }");
    assert!(dev.after("edition 1 runs").ends_with("with -90.5"), "{}", dev.printed);
    assert_eq!(dev.printed.matches("Compiling hop").count(), 1, "{}", dev.printed);
}

#[test]
fn the_games_own_inspector_feature_is_on() {
    let workshop = Workshop::with_game();
    workshop
        .write("hop/src/main.rs", r#"fn main() { eprintln!("windows: {}", cfg!(feature = "inspector")) }"#);
    assert_eq!(Running::start(&mut workshop.tool("hop", "dev")).after("windows: "), "true");
}

#[test]
fn closing_the_game_ends_the_tool() {
    let workshop = Workshop::with_game();
    workshop
        .write("hop/src/main.rs", r#"fn main() { eprintln!("given {}", std::env::args().last().unwrap()) }"#);
    let mut dev = Running::start(&mut workshop.tool("hop", "dev -- --fullscreen"));
    assert_eq!(dev.after("given "), "--fullscreen");
    assert_eq!(dev.status(), Some(0));
}

#[test]
fn ctrl_c_leaves_neither_a_build_nor_a_game_that_hangs() {
    let workshop = Workshop::with_game();
    edit(&workshop.path("hop/src/main.rs"), "std::io::stdin().lines().count();", "std::thread::park();");
    let mut dev = Running::start(&mut workshop.tool("hop", "dev"));
    let game = process_of(&mut dev, 1);
    let endless = r#"fn main() { std::fs::write("../id", std::process::id().to_string()).unwrap(); std::thread::park() }"#;
    workshop.write("hop/build.rs", endless);
    while std::fs::read(workshop.path("id")).unwrap_or_default().is_empty() {
        std::thread::sleep(Duration::from_millis(10));
    }
    assert!(is_alive(&game) && is_alive(&workshop.read("id")));

    dev.signal(Signal::INT);
    assert_eq!(dev.status(), Some(130));
    assert!(!is_alive(&game) && !is_alive(&workshop.read("id")));
    let mut left = workshop.path("hop/target").read_dir().unwrap();
    assert!(!left.any(|entry| entry.unwrap().file_name().to_string_lossy().starts_with("takt-dev")));
}
