use std::fs;
use std::hash::Hasher;
use std::path::Path;

use engine_core::prelude::*;
use engine_core::testing::logs::with_warnings;

use crate::sandbox::{Harness, LUCK, PLAY_KEYS, Sandbox, fiddle};

/// Plays at uneven frame rates, with rewinds, restores, pauses and saves. Returns the hash and the calls.
fn record(path: &Path, seed: u64, frames: u32, change: impl FnOnce(&mut Config)) -> (u64, u64) {
    let mut random = Random::new(seed);
    let mut game = Harness::with(|config| {
        (config.record, config.seed) = (Some(path.into()), Some(seed));
        change(config);
    })
    .unwrap();
    let others = [Key::G, Key::T, Key::S, Key::C, Key::L, Key::R, Key::P, Key::F3, Key::F6];
    let keys = [&PLAY_KEYS[..], &PLAY_KEYS, &others].concat();
    for _ in 0..frames {
        fiddle(&mut game, &mut random, &keys);
        game.parts_mut().0.time_mut().set_frame_cap(FrameCap::Fixed(random.range(20.0..300.0).into()));
        game.advance(1).unwrap();
    }
    let result = (game.state_hash(), game.game().calls.finish());
    game.finish().unwrap();
    result
}

fn replay_as<G: GameLogic>(path: &Path, change: impl FnOnce(&mut Config)) -> Result<app::Harness<G>> {
    let mut game = app::Harness::<G>::with(|config| {
        config.replay = Some(path.into());
        change(config);
    })?;
    game.advance(u64::MAX).map(|()| game)
}

fn replay(path: &Path) -> Result<(u64, u64)> {
    replay_as::<Sandbox>(path, |_| {}).map(|mut game| (game.state_hash(), game.game().calls.finish()))
}

fn scratch() -> tempfile::TempPath {
    tempfile::NamedTempFile::new().unwrap().into_temp_path()
}

#[test]
fn a_replay_repeats_every_hook_call() {
    let file = scratch();
    for seed in 0..10 {
        let recorded = record(&file, seed, 600, |config| config.gravity.y = 500.0 + seed as f32);
        assert_eq!(replay(&file).unwrap(), recorded, "seed {seed}");
    }
}

#[test]
fn a_run_that_stopped_inside_a_frame_replays_to_that_step() {
    let file = scratch();
    let recorded = record(&file, 1, 600, |config| config.steps = Some(101));
    assert_eq!(replay(&file).unwrap(), recorded);
    let shorter = replay_as::<Sandbox>(&file, |config| config.steps = Some(50)).unwrap();
    assert_eq!(shorter.game().calls.finish(), record(&scratch(), 1, 600, |config| config.steps = Some(50)).1);
}

#[test]
fn a_replay_sees_the_recorded_saves_and_leaves_the_players_alone() {
    let (file, folder) = (scratch(), tempfile::tempdir().unwrap());
    let with_data = |config: &mut Config| config.data_dir = Some(folder.path().into());
    let store_luck = |luck: u32| {
        let mut game = Harness::with(with_data).unwrap();
        game.parts_mut().0.frame_context().saves.store(LUCK, &luck).unwrap();
    };
    store_luck(40);
    let recorded = record(&file, 3, 600, with_data);
    store_luck(1);

    let mut game = replay_as::<Sandbox>(&file, with_data).unwrap();
    assert_eq!((game.state_hash(), game.game().saves_written > 0), (recorded.0, true));
    game.finish().unwrap();
    assert_eq!(Harness::with(with_data).unwrap().game().world.luck, 1);
}

/// Counts in steps, and from the step that `SLIPS_AT` names, counts wrongly.
struct Counter<const SLIPS_AT: u64>(u64);

impl<const SLIPS_AT: u64> GameLogic for Counter<SLIPS_AT> {
    fn config() -> Config {
        Config {
            title: "Counter".into(),
            bindings: Bindings::new().action("add", Key::Space),
            ..Config::default()
        }
    }

    fn new(ctx: &mut Context) -> Result<Self> {
        Ok(Self(ctx.saves.load(LUCK)?.unwrap_or(0)))
    }

    fn before_physics_update(&mut self, ctx: &mut Context) -> Result {
        let slip = ctx.time.steps() >= SLIPS_AT;
        self.0 += u64::from(slip) + u64::from(ctx.input.down("add")) * u64::from(ctx.random.below(10));
        self.0 += ctx.input.mouse_position().x as u64 + u64::from(ctx.input.down(PadButton::South));
        Ok(())
    }

    fn state(&mut self, state: &mut State) {
        state.rewound("count", &mut self.0);
    }
}

type GoodCounter = Counter<{ u64::MAX }>;

fn fixture() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/app/recording-format-1.takt"))
}

/// Records three seconds of `GoodCounter`.
fn record_counter(path: &Path) {
    let mut game = app::Harness::<GoodCounter>::with(|config| config.record = Some(path.into())).unwrap();
    game.press(Key::Space);
    game.advance(360).unwrap();
    game.finish().unwrap();
}

#[test]
fn a_recording_of_the_first_format_plays_all_its_input_and_says_that_it_is_unchecked() {
    let (game, said) =
        with_warnings(|| replay_as::<GoodCounter>(fixture(), |config| config.id = "counter".into()).unwrap());
    assert_eq!((game.view().time.steps(), game.game().0), (420, 12890));
    assert!(
        matches!(&said[..], [one] if one.contains("hashes were not checked: it has format 1")),
        "{said:?}"
    );
}

#[test]
fn a_recording_from_another_version_of_the_engine_says_so_and_does_not_diverge() {
    let (file, mut bytes) = (scratch(), include_bytes!("recording-format-2.takt").to_vec());
    let version = bytes.windows(5).position(|text| text == b"0.2.0").unwrap();
    bytes[version + 2] = b'1';
    seal_blocks(&mut bytes, |_| {});
    fs::write(&file, bytes).unwrap();
    let (game, said) = with_warnings(|| replay_as::<Counter<200>>(&file, |_| {}).unwrap());
    assert_eq!(game.view().time.steps(), 360);
    assert!(matches!(&said[..], [one] if one.contains("recorded on Takt 0.1.0, and this is")), "{said:?}");
}

#[test]
fn a_game_that_has_changed_is_stopped_at_the_first_check_that_differs() {
    let file = scratch();
    record_counter(&file);
    let error = replay_as::<Counter<200>>(&file, |_| {}).err().unwrap().to_string();
    assert_eq!(error, "the replay diverged at step 210: `count` differs (it last agreed at step 180)");
}

#[test]
fn a_new_title_keeps_the_recordings_of_a_game_with_an_id() {
    let file = scratch();
    record_counter(&file);
    let rename = |config: &mut Config| (config.id, config.title) = ("Counter".into(), "Counter II".into());
    assert_eq!(replay_as::<GoodCounter>(&file, rename).unwrap().view().time.steps(), 360);
}

#[test]
fn the_wrong_file_is_refused_by_name() {
    let (file, good) = (scratch(), fs::read(fixture()).unwrap());
    for (bytes, cause) in [
        (b"0.5 tap Space\n".to_vec(), "it is not a recording"),
        (Vec::new(), "it is not a recording"),
        ([&good[..8], &[3], &good[9..]].concat(), "format 3, from a newer version"),
        (good, "belongs to the game \"Counter\", not to \"Sandbox\""),
    ] {
        fs::write(&file, bytes).unwrap();
        let error = replay(&file).unwrap_err().to_string();
        assert!(error.contains(cause) && error.contains(file.to_str().unwrap()), "{error}");
    }
}

#[test]
fn a_recording_cut_anywhere_plays_its_whole_seconds() {
    let (file, good) = (scratch(), fs::read(fixture()).unwrap());
    let mut lengths: Vec<_> = (0..good.len())
        .step_by(13)
        .filter_map(|cut| {
            fs::write(&file, &good[..cut]).unwrap();
            match replay_as::<GoodCounter>(&file, |_| {}) {
                Ok(game) => Some(game.view().time.steps()),
                Err(error) if error.to_string().contains("cut short") || cut < 8 => None,
                Err(error) => panic!("{error}"),
            }
        })
        .collect();
    lengths.dedup();
    assert_eq!(lengths, [120, 240, 360]);
}

#[test]
fn damage_anywhere_is_refused() {
    let (file, good) = (scratch(), fs::read(fixture()).unwrap());
    for at in 0..good.len() {
        fs::write(&file, [&good[..at], &[good[at] ^ 0x41], &good[at + 1..]].concat()).unwrap();
        let error = replay_as::<GoodCounter>(&file, |_| {}).err().unwrap().to_string();
        assert!(error.starts_with("cannot replay"), "byte {at}: {error}");
    }
}

/// Lets `edit` change each block of a recording, and mends its checksum.
fn seal_blocks(bytes: &mut [u8], mut edit: impl FnMut(&mut [u8])) {
    let mut block = 12;
    while let Some((envelope, rest)) = bytes[block..].split_at_mut_checked(12) {
        let payload = &mut rest[..u32::from_le_bytes(*envelope.first_chunk().unwrap()) as usize];
        edit(payload);
        let mut checksum = StateHasher::default();
        checksum.write(payload);
        envelope[8..].copy_from_slice(&checksum.finish().to_le_bytes()[..4]);
        block += 12 + payload.len();
    }
}

#[test]
fn damage_behind_a_good_checksum_never_panics() {
    let file = scratch();
    record(&file, 2, 150, |_| {});
    let (good, mut random, mut played) = (fs::read(&file).unwrap(), Random::new(9), 0);
    for _ in 0..300 {
        let mut bytes = good.clone();
        seal_blocks(&mut bytes, |payload| {
            if random.chance(0.4) {
                payload[random.below(payload.len() as u32) as usize] = random.below(256) as u8;
            }
        });
        fs::write(&file, bytes).unwrap();
        let outcome = replay(&file).map_err(|error| error.to_string());
        assert!(
            !outcome.as_ref().is_err_and(|error| error.contains("panic") && !error.contains("sandbox broke")),
            "{outcome:?}"
        );
        played += u32::from(!outcome.is_err_and(|error| error.starts_with("cannot replay")));
    }
    assert!(played > 50, "only {played} got past the reader");
}

#[test]
fn a_failure_leaves_a_recording_that_reaches_the_same_failure() {
    for (key, failure) in
        [(Key::K, "panic: the sandbox broke at step 300"), (Key::E, "the sandbox gave up at step 300")]
    {
        let folder = tempfile::tempdir().unwrap();
        let mut game = Harness::with(|config| config.data_dir = Some(folder.path().into())).unwrap();
        game.tap(Key::Space);
        game.advance(300).unwrap();
        game.tap(key);
        assert_eq!(game.advance(1).unwrap_err().to_string(), failure);

        let recording = folder.path().join("crash-1.takt");
        assert!(game.finish().unwrap_err().to_string().contains(recording.to_str().unwrap()));
        let note = fs::read_to_string(folder.path().join("crash-1.txt")).unwrap();
        assert!(
            note.starts_with(failure) && note.contains("game: Sandbox") && note.contains("engine: Takt 0."),
            "{note}"
        );
        assert!(note.contains(std::env::consts::ARCH) && note.contains("gpu: none"), "{note}");
        assert_eq!(
            note.contains("at: app/tests/app/sandbox.rs:") && note.contains("after_physics_update"),
            key == Key::K,
            "{note}"
        );
        assert_eq!(replay(&recording).unwrap_err().to_string(), failure);
    }
}

/// A "load game" page that reads a large save in every frame, and a crash much later.
struct SaveMenu(u32);

impl GameLogic for SaveMenu {
    fn new(_: &mut Context) -> Result<Self> {
        Ok(Self(0))
    }

    fn frame_update(&mut self, ctx: &mut Context) -> Result {
        self.0 += 1;
        if self.0 % 100 == 50 {
            ctx.saves.store(LUCK, &self.0.to_string().repeat(30_000))?;
        }
        let text: String = ctx.saves.load(LUCK)?.unwrap_or_default();
        if self.0 == 500 { Err(format!("a bug, with {} bytes", text.len()).into()) } else { Ok(()) }
    }
}

#[test]
fn loading_a_save_in_every_frame_does_not_fill_the_black_box() {
    let folder = tempfile::tempdir().unwrap();
    let start =
        || app::Harness::<SaveMenu>::with(|config| config.data_dir = Some(folder.path().into())).unwrap();
    start().parts_mut().0.frame_context().saves.store(LUCK, &"x".repeat(100_000)).unwrap();
    let mut game = start();
    let failure = game.advance(500).unwrap_err().to_string();
    assert!(game.finish().is_err());
    let recording = folder.path().join("crash-1.takt");
    assert!(fs::metadata(&recording).unwrap().len() < 110_000);
    assert_eq!(replay_as::<SaveMenu>(&recording, |_| {}).err().unwrap().to_string(), failure);
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_does_not_stop_the_game() {
    assert_eq!(record(Path::new("/dev/full"), 4, 300, |_| {}), record(&scratch(), 4, 300, |_| {}));
}

#[test]
fn only_what_the_player_changed_is_remembered() {
    let folder = tempfile::tempdir().unwrap();
    let with_data = |config: &mut Config| config.data_dir = Some(folder.path().into());
    let mut game = Harness::with(|config| {
        with_data(config);
        config.vsync = false;
    })
    .unwrap();
    game.tap(Key::V);
    game.advance(120).unwrap();

    let next = Harness::with(with_data).unwrap();
    assert_eq!((next.engine().audio().volumes().music, next.engine().config().vsync), (0.25, true));
}
