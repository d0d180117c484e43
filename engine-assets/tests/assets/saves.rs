use std::collections::BTreeMap;
use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::rc::Rc;
use std::time::Duration;

use engine_assets::DataFolder;
use engine_core::prelude::*;
use engine_core::saves::{PlayerData, Saves};
use engine_core::testing::contracts;
use serde::{Deserialize, Serialize};

const SLOT: SaveSlot = SaveSlot { name: "progress", version: 2 };
const FILE: &str = "save-progress.bin";

pub fn data_in(folder: &Path) -> DataFolder {
    DataFolder::new(&Config { data_dir: Some(folder.into()), ..Config::default() })
}

fn saves_in(folder: &Path) -> Saves {
    Saves::new(Rc::new(data_in(folder)))
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Progress {
    name: String,
    best: f32,
    chests: BTreeMap<(i32, i32), Option<u128>>,
}

fn progress() -> Progress {
    Progress {
        name: "勇者".into(),
        best: f32::INFINITY,
        chests: [((1, -2), Some(u128::MAX)), ((0, 0), None)].into(),
    }
}

#[test]
fn folder_and_memory_keep_the_contract() {
    let folder = tempfile::tempdir().unwrap();
    contracts::saves(&data_in(&folder.path().join("not yet/データ")));
    contracts::saves(&DataFolder::new(&Config { headless: true, ..Config::default() }));
}

#[test]
fn any_value_comes_back_in_a_later_run() {
    let folder = tempfile::tempdir().unwrap();
    saves_in(folder.path()).store(SLOT, &progress()).unwrap();
    assert_eq!(saves_in(folder.path()).load(SLOT).unwrap(), Some(progress()));
}

#[test]
fn a_save_of_the_first_format_opens() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(FILE), include_bytes!("save-format-1.bin")).unwrap();
    assert_eq!(saves_in(folder.path()).load(SLOT).unwrap(), Some(progress()));
}

#[test]
fn an_older_save_is_migrated() {
    let folder = tempfile::tempdir().unwrap();
    let mut saves = saves_in(folder.path());
    saves.store(SaveSlot { version: 1, ..SLOT }, &7u8).unwrap();
    let migrated =
        saves.load_or_migrate(SLOT, |old| Ok(format!("v{}: {}", old.version(), old.read::<u8>()?)));
    assert_eq!(migrated.unwrap().as_deref(), Some("v1: 7"));
}

#[test]
fn what_cannot_be_read_is_kept_whole_and_reported() {
    let good = include_bytes!("save-format-1.bin");
    let stored = |slot, value: &str| {
        let folder = tempfile::tempdir().unwrap();
        saves_in(folder.path()).store(slot, &value).unwrap();
        fs::read(folder.path().join(FILE)).unwrap()
    };
    let mut files = vec![
        (stored(SaveSlot { version: 3, ..SLOT }, "later"), "version 3, from a newer game"),
        (stored(SaveSlot { version: 1, ..SLOT }, "earlier"), "no migration from version 1"),
        (stored(SLOT, "another type"), "cannot be read"),
        ([&good[..8], &[9], &good[9..]].concat(), "format 9, from a newer version"),
    ];
    files.extend((0..good.len()).map(|length| (good[..length].to_vec(), "is damaged")));
    files.extend(
        (12..good.len()).map(|at| ([&good[..at], &[good[at] ^ 4], &good[at + 1..]].concat(), "is damaged")),
    );

    let folder = tempfile::tempdir().unwrap();
    for (number, (file, cause)) in (1..).zip(files) {
        fs::write(folder.path().join(FILE), &file).unwrap();
        let error = saves_in(folder.path()).load::<Progress>(SLOT).unwrap_err().to_string();
        let kept = folder.path().join(format!("{FILE}-{number}.kept"));
        assert!(error.contains(cause) && error.ends_with(kept.to_str().unwrap()), "{error}");
        assert_eq!(fs::read(kept).unwrap(), file);
    }
}

#[test]
fn storing_without_loading_does_not_overwrite_a_newer_save() {
    let folder = tempfile::tempdir().unwrap();
    let mut saves = saves_in(folder.path());
    saves.store(SaveSlot { version: 3, ..SLOT }, &"later").unwrap();
    let newer = fs::read(folder.path().join(FILE)).unwrap();
    saves.store(SLOT, &progress()).unwrap();
    assert_eq!(fs::read(folder.path().join(format!("{FILE}-1.kept"))).unwrap(), newer);
}

#[test]
fn a_folder_that_cannot_be_written_is_named() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let error = saves_in(file.path()).store(SLOT, &1).unwrap_err().to_string();
    assert!(error.contains(file.path().to_str().unwrap()), "{error}");
}

#[test]
fn each_crash_gets_files_of_its_own() {
    let folder = tempfile::tempdir().unwrap();
    let places =
        ["one", "two"].map(|text| data_in(folder.path()).keep_crash(text, Some(text.as_bytes())).unwrap());
    assert_eq!(places.map(|place| fs::read_to_string(place).unwrap()), ["one", "two"]);
    assert_eq!(fs::read_to_string(folder.path().join("crash-2.txt")).unwrap(), "two\n");
    let without_recording = data_in(folder.path()).keep_crash("three", None).unwrap();
    assert_eq!(fs::read_to_string(without_recording).unwrap(), "three\n");
}

#[test]
fn a_process_killed_while_saving_leaves_a_whole_save() {
    const FOLDER: &str = "TAKT_TEST_SAVE_FOREVER_IN";
    const LENGTH: usize = 1 << 20;
    if let Some(folder) = std::env::var_os(FOLDER) {
        let mut saves = saves_in(folder.as_ref());
        for letter in ('a'..='z').cycle().take(10_000) {
            saves.store(SLOT, &letter.to_string().repeat(LENGTH)).unwrap();
            println!("stored");
        }
    }

    let folder = tempfile::tempdir().unwrap();
    let mut random = Random::new(1);
    for _ in 0..40 {
        let mut child = Command::new(std::env::current_exe().unwrap());
        child.args(["--nocapture", "killed_while_saving"]).env(FOLDER, folder.path());
        let mut child = child.stdout(Stdio::piped()).spawn().unwrap();
        let mut output = BufReader::new(child.stdout.take().unwrap()).lines();
        assert!(output.any(|line| line.unwrap().ends_with("stored")));
        std::thread::sleep(Duration::from_micros(random.below(8000).into()));
        child.kill().unwrap();
        child.wait().unwrap();

        let text: String = saves_in(folder.path()).load(SLOT).unwrap().unwrap();
        assert!(text == text[..1].repeat(LENGTH));
    }
    saves_in(folder.path()).store(SLOT, &0).unwrap();
    assert_eq!(
        fs::read_dir(folder.path()).unwrap().count(),
        2,
        "the save and the lock, and nothing unfinished"
    );
}
