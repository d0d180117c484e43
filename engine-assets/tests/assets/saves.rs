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
        let mut saves = saves_in(folder.path());
        let error = saves.load::<Progress>(SLOT).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
        assert_eq!(fs::read(folder.path().join(FILE)).unwrap(), file, "loading changes nothing");
        saves.store(SLOT, &progress()).unwrap();
        assert_eq!(fs::read(folder.path().join(format!("{FILE}-{number}.kept"))).unwrap(), file);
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

/// How many copies are kept when one run stores `old`, and the next `new` without loading.
fn copies(old: impl Serialize, new: impl Serialize) -> usize {
    let folder = tempfile::tempdir().unwrap();
    saves_in(folder.path()).store(SLOT, &old).unwrap();
    saves_in(folder.path()).store(SLOT, &new).unwrap();
    fs::read_dir(folder.path()).unwrap().count() - 2
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Early {
    level: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pet: Option<String>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Later {
    level: u32,
    #[serde(default)]
    gems: u32,
}

#[test]
fn only_a_save_of_another_type_or_with_unknown_fields_is_copied() {
    let (early, later) = (Early::default(), Later::default());
    assert_eq!(copies(progress(), "text"), 1);
    assert_eq!(copies(&later, &early), 1);
    assert_eq!(copies([Some(&later)], [Some(&early)]), 1);
    assert_eq!(copies(BTreeMap::from([(1, &later)]), BTreeMap::from([(2, &early)])), 1);

    assert_eq!(copies(&early, &later), 0);
    assert_eq!(copies(Early { pet: Some("cat".into()), level: 9 }, &early), 0);
    assert_eq!(copies(progress(), Progress { chests: [((5, 5), Some(1))].into(), ..progress() }), 0);
    assert_eq!(copies(BTreeMap::from([("sword", 1), ("key", 2)]), BTreeMap::from([("bow", 1)])), 0);
    assert_eq!(copies(FrameCap::Fixed(30.0), FrameCap::Display), 0);
    assert_eq!(copies(Ok::<u8, String>(1), Err::<u8, String>("no".into())), 0);
}

#[test]
fn what_is_stored_loads_and_what_could_not_is_refused() {
    #[derive(Serialize, Deserialize)]
    enum Tree {
        Leaf,
        Branch(Box<Tree>),
    }
    let (folder, mut accepted) = (tempfile::tempdir().unwrap(), 0);
    for depth in 250..260 {
        let tree = (0..depth).fold(Tree::Leaf, |tree, _| Tree::Branch(Box::new(tree)));
        match saves_in(folder.path()).store(SLOT, &tree) {
            Ok(()) => accepted += 1,
            Err(error) => assert!(error.to_string().contains("nest more than 255 deep"), "{error}"),
        }
        saves_in(folder.path()).load::<Tree>(SLOT).unwrap().unwrap();
    }
    assert_eq!(accepted, 6);
}

#[test]
fn an_id_in_a_save_names_nothing_in_another_run() {
    let (folder, id) = (tempfile::tempdir().unwrap(), BodyId::from(slotmap::KeyData::from_ffi(3)));
    let mut saves = saves_in(folder.path());
    saves.store(SLOT, &(id, 7)).unwrap();
    assert_eq!(saves.load(SLOT).unwrap(), Some((id, 7)));
    assert_eq!(saves_in(folder.path()).load(SLOT).unwrap(), Some((BodyId::default(), 7)));

    // As 0.1.0 wrote one.
    saves.store(SLOT, &slotmap::KeyData::from_ffi(3)).unwrap();
    assert_eq!(saves_in(folder.path()).load(SLOT).unwrap(), Some(id));
}

/// Each run of a build loads or not, plays on, and stores or not. `gems` is the newest build's alone.
#[test]
fn no_mix_of_old_new_and_faulty_builds_loses_the_newest_progress() {
    let newest = SaveSlot { version: 3, ..SLOT };
    for seed in 0..40 {
        let (folder, mut random, mut gems) = (tempfile::tempdir().unwrap(), Random::new(seed), 0);
        let files = || -> BTreeMap<_, _> {
            let paths = fs::read_dir(folder.path()).unwrap().map(|file| file.unwrap().path());
            paths.map(|path| (path.clone(), fs::read(path).unwrap())).collect()
        };
        let slot = if seed % 2 == 0 { newest } else { SLOT };
        for _ in 0..12 {
            let (mut saves, build, before) = (saves_in(folder.path()), random.below(4), files());
            if random.chance(0.7) {
                match build {
                    0 => drop(saves.load::<Later>(slot)),
                    1 => drop(saves.load::<Early>(SLOT)),
                    2 => drop(saves.load::<String>(slot)),
                    _ => {
                        drop(saves.load_or_migrate(SaveSlot { version: 4, ..SLOT }, |_| Ok(Early::default())))
                    }
                }
                assert_eq!(files(), before, "seed {seed}: loading changed a file");
            }
            for _ in 0..random.below(3) {
                gems += u32::from(build == 0);
                match build {
                    0 => saves.store(slot, &Later { level: 1, gems }),
                    1 => saves.store(SLOT, &Early::default()),
                    2 => saves.store(slot, &"another type"),
                    _ => saves.store(SaveSlot { version: 4, ..SLOT }, &Early::default()),
                }
                .unwrap();
            }
            let gems_in = |file: &Vec<u8>| {
                Some(engine_core::state::cbor::decode::<Later>("", file.get(24..)?).ok()?.gems)
            };
            assert_eq!(files().values().filter_map(gems_in).max().unwrap_or(0), gems, "seed {seed}");
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_id_names_the_folder_whatever_the_title() {
    let place = |id: &str, title: &str| {
        let data = DataFolder::new(&Config { id: id.into(), title: title.into(), ..Config::default() });
        format!("{data:?}")
    };
    assert_eq!(place("", "My Game"), place("My Game", "Another Name"));
    assert!(place("", "My Game").contains("/my-game/"));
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
    saves_in(folder.path()).store(SLOT, &"").unwrap();
    assert_eq!(
        fs::read_dir(folder.path()).unwrap().count(),
        2,
        "the save and the lock, and nothing unfinished"
    );
}
