//! A `tweak!` and its source line.

use std::fs;
use std::path::PathBuf;

use super::*;

const SOURCE: &str = "fn step() {\r\n    let drag = tweak!(5.0);\r\n    let lift = tweak!(6.0);\r\n}\r\n";

/// A game that was built from `SOURCE` in the package `crates/hopper` of a workspace.
fn start_from_source(folder: &tempfile::TempDir) -> (Harness, PathBuf) {
    let (package, file) = (folder.path().join("crates/hopper"), "crates/hopper/main.rs");
    fs::create_dir_all(&package).unwrap();
    fs::write(folder.path().join(file), SOURCE).unwrap();
    let package = package.to_str().unwrap().to_string().leak();
    let mut play = start(|_| {});
    play.parts_mut().1.site = Some(Box::leak(Box::new(Site { package, file, line: 2, column: 16 })));
    play.advance(10).unwrap();
    (play, folder.path().join(file))
}

#[test]
fn a_tweak_follows_its_own_line_wherever_that_moves() {
    let folder = tempfile::tempdir().unwrap();
    let (mut play, file) = start_from_source(&folder);
    for (text, value) in [
        (SOURCE.replace("5.0", "7.25"), 7.25),
        (
            "\n\nlet lift = tweak!(60.0);\nlet new = tweak!(1.0);\n  let drag = tweak!(-1_000.0);".into(),
            -1000.0,
        ),
        (SOURCE.replace("5.0", "5.0.oops"), -1000.0),
        (String::new(), -1000.0),
        (SOURCE.into(), 5.0),
    ] {
        fs::write(&file, &text).unwrap();
        play.advance(10).unwrap();
        assert_eq!(play.game().from_file, value, "{text}");
    }
}

#[test]
fn a_sliders_value_is_written_over_its_literal_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let (mut play, file) = start_from_source(&folder);
    let permissions = fs::metadata(&file).unwrap().permissions();
    open(&mut play);
    type_in(&mut play, "drag", "0.34");
    assert_eq!((play.game().from_file, fs::read_to_string(&file).unwrap()), (0.34, SOURCE.into()));
    click(&mut play, "Write to source");
    assert_eq!(fs::read_to_string(&file).unwrap(), SOURCE.replace("5.0", "0.34"));
    assert_eq!((play.game().from_file, fs::metadata(&file).unwrap().permissions()), (0.34, permissions));
}

#[test]
fn two_games_on_one_thread_keep_their_own_values() {
    let (mut one, mut other) = (start(|_| {}), start(|_| {}));
    one.advance(1).unwrap();
    order(&mut one, tweak(1.0, 10.0));
    other.advance(2).unwrap();
    one.advance(1).unwrap();
    assert_eq!((one.game().level.odometer, other.game().level.odometer), (21.0, 2.0));
}
