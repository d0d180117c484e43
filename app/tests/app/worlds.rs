//! Saved worlds.

use std::fs;
use std::hash::Hasher;
use std::path::Path;

use ciborium::Value;
use engine_core::prelude::*;
use engine_core::timeline::OldWorld;
use serde::{Deserialize, Serialize};

use crate::process::{game, report, write};
use crate::sandbox::{self, PLAY_KEYS, fiddle};
use crate::walkthrough::{self, number};

const SLOT: SaveSlot = SaveSlot { name: "world", version: 1 };
/// The signature, the format and the checksum.
const HEADER: usize = 20;

fn with_body(file: &[u8], body: &[u8]) -> Vec<u8> {
    let mut checksum = StateHasher::default();
    checksum.write(body);
    [&file[..12], &checksum.finish().to_le_bytes(), body].concat()
}

/// As a later release sees it.
fn without_exact_part(file: &[u8]) -> Vec<u8> {
    let mut fields = ciborium::from_reader::<Value, _>(&file[HEADER..]).unwrap().into_map().unwrap();
    fields.retain(|(name, _)| name.as_text() != Some("exact"));
    with_body(file, &engine_core::state::cbor::encode(&Value::Map(fields)).unwrap())
}

#[test]
fn random_play_saved_at_a_random_step_goes_on_bit_for_bit_in_a_new_process() {
    let folder = tempfile::tempdir().unwrap();
    let world = folder.path().join("world");
    for seed in 0..8 {
        let mut random = Random::new(seed);
        let cut = 100 + random.below(1200);
        // No key is held across the cut, nor pressed just before it: input is no part of a world.
        let mut presses = Vec::new();
        for start in (0..cut + 600).step_by(25).filter(|start| !(cut - 99..cut).contains(start)) {
            let key = ["ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft", "Space", "Space"]
                [random.below(6) as usize];
            presses.extend([(start, "down", key), (start + 1 + random.below(24), "up", key)]);
        }
        let run = |from: u32, to: u32, flag: &str| {
            let line = |(step, edge, key): &(u32, &str, &str)| {
                Some(format!("{} {edge} {key}\n", (f64::from(step.checked_sub(from)?) + 0.5) / 120.0))
            };
            let script = write(folder.path(), "script", &presses.iter().filter_map(line).collect::<String>());
            let mut command = game();
            command.args([
                "--seed",
                &(seed + u64::from(from)).to_string(),
                "--steps",
                &(to - from).to_string(),
            ]);
            report(command.arg("--script").arg(script).arg(flag).arg(&world))["state_hash"].clone()
        };
        let straight = [cut + 600, cut + 1, cut].map(|to| run(0, to, "--save-world"));
        assert_eq!([cut + 600, cut + 1, cut].map(|to| run(cut, to, "--load-world")), straight, "seed {seed}");
    }
}

fn sandbox_in(folder: &Path) -> sandbox::Harness {
    sandbox::Harness::with(|config| config.data_dir = Some(folder.into())).unwrap()
}

/// Makes a call to the timeline in a frame that has no step, and returns its error.
fn ask<G: GameLogic>(
    game: &mut app::Harness<G>,
    call: impl FnOnce(&mut engine_core::timeline::Timeline),
) -> Option<String> {
    let ctx = game.parts_mut().0.frame_context();
    ctx.time.set_paused(true);
    call(ctx.timeline);
    game.advance(1).unwrap();
    let ctx = game.parts_mut().0.frame_context();
    ctx.time.set_paused(false);
    ctx.timeline.world_error().map(ToString::to_string)
}

#[test]
fn a_pile_with_joints_goes_on_bit_for_bit_from_a_slot() {
    for seed in 0..10 {
        let (folder, mut random) = (tempfile::tempdir().unwrap(), Random::new(seed));
        let mut first = sandbox_in(folder.path());
        for _ in 0..200 + random.below(600) {
            fiddle(&mut first, &mut random, &[&PLAY_KEYS[..], &[Key::Space, Key::T]].concat());
            first.advance(1).unwrap();
        }
        PLAY_KEYS.into_iter().for_each(|key| first.release(key));
        assert_eq!(ask(&mut first, |timeline| timeline.store_world(SLOT)), None);
        let mut second = sandbox_in(folder.path());
        assert_eq!(ask(&mut second, |timeline| timeline.load_world(SLOT)), None);
        for step in 0..300 {
            assert_eq!(second.state_hash(), first.state_hash(), "seed {seed}, step {step}");
            [&mut first, &mut second].into_iter().for_each(|game| game.advance(1).unwrap());
        }
    }
}

#[test]
fn a_run_from_a_world_replays_without_its_file() {
    let folder = tempfile::tempdir().unwrap();
    let [world, recording] = ["world", "run.takt"].map(|name| folder.path().join(name));
    report(
        game()
            .args(["--steps", "300", "--script"])
            .arg(walkthrough::game_file("walkthrough.txt"))
            .arg("--save-world")
            .arg(&world),
    );
    let recorded =
        report(game().args(["--steps", "200", "--load-world"]).arg(&world).arg("--record").arg(&recording));
    fs::remove_file(world).unwrap();
    assert_eq!(report(game().arg("--replay").arg(recording))["state_hash"], recorded["state_hash"]);
}

/// One of every kind of thing that a world holds. It may only ever gain defaults: the fixture holds it.
#[derive(Clone, Serialize, Deserialize)]
struct Everything {
    bodies: Vec<BodyId>,
    joint: JointId,
    map: Map,
    ground: engine_kit::prelude::TileColliders,
    hero: engine_kit::prelude::Platformer,
    animation: engine_kit::prelude::Animation,
    camera: engine_kit::prelude::FollowCamera,
    particles: engine_kit::prelude::Particles,
    timer: engine_kit::prelude::Timer,
    tween: engine_kit::prelude::Tween<Vec2>,
    images: [ImageId; 3],
    font: FontId,
    shader: ShaderId,
    dice: Random,
}

/// With an argument it loads nothing itself, so that its assets get other ids.
struct Showcase(Option<Everything>);

impl GameLogic for Showcase {
    fn config() -> Config {
        Config { id: "Showcase".into(), ..game::Game::config() }
    }

    fn new(ctx: &mut Context) -> Result<Self> {
        use engine_kit::prelude::*;
        if !ctx.config.args.is_empty() {
            ctx.assets.add_image(Image::blank(uvec2(9, 9)))?;
            return Ok(Self(None));
        }
        let mut map = ctx.assets.load_map("levels/garden.tmx")?;
        map.set_tile(
            map.layer_index("ground")?,
            engine_core::math::ivec2(3, -40),
            map.tile_of_class("coin"),
        )?;
        let shapes = [Shape::circle(4.0), Shape::rect(8.0, 6.0), Shape::capsule(6.0, 12.0)];
        let place = |index: usize| vec2(60.0 + 20.0 * index as f32, 20.0);
        let bodies = shapes
            .into_iter()
            .enumerate()
            .map(|(index, shape)| ctx.physics.add(Body::dynamic(shape).at(place(index)).tag(index as u64)));
        let bodies: Vec<_> = bodies.collect::<Result<_>>()?;
        let mut particles = Particles::new();
        particles.burst(Emitter::DEFAULT, Vec2::ZERO, 5);
        let _ = ctx.audio.load_sound(ctx.assets, "sounds/jump.ogg")?;
        let mut blank = || ctx.assets.add_image(Image::blank(uvec2(2, 3)));
        Ok(Self(Some(Everything {
            images: [blank()?, blank()?, ctx.assets.load_image("icon.png")?],
            joint: ctx.physics.add_joint(Joint::hinge(bodies[0], bodies[1], place(0)))?,
            ground: TileColliders::new(ctx.physics, &map, "ground")?,
            hero: Platformer::new(
                ctx.physics.add(Body::kinematic(Shape::rect(8.0, 8.0)).at(place(5)))?,
                PlatformerSettings::DEFAULT,
            ),
            animation: Animation::new(ctx.assets.load_sheet("hero.aseprite")?, "idle"),
            camera: FollowCamera::at(Vec2::ONE),
            timer: Timer::once(2.0),
            tween: Tween::new(Vec2::ZERO, Vec2::ONE, 1.0),
            font: ctx.assets.load_font("font.ttf")?,
            shader: ctx.assets.load_shader("rewind.wgsl")?,
            dice: Random::new(5),
            bodies,
            map,
            particles,
        })))
    }

    fn state(&mut self, state: &mut State) {
        state.rewound("all", &mut self.0);
    }
}

fn showcase_from(file: &[u8]) -> Result<app::Harness<Showcase>> {
    let world = tempfile::NamedTempFile::new()?;
    fs::write(&world, file)?;
    let mut game = app::Harness::with(|config| {
        (config.load_world, config.args) = (Some(world.path().into()), vec!["empty".into()])
    })?;
    game.advance(1).map(|()| game)
}

fn showcase_file() -> Vec<u8> {
    let world = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    let mut game =
        app::Harness::<Showcase>::with(|config| config.save_world = Some(world.to_path_buf())).unwrap();
    game.advance(20).unwrap();
    game.finish().unwrap();
    fs::read(world).unwrap()
}

#[test]
fn a_world_of_the_first_format_opens_whole_without_its_exact_part() {
    let now = showcase_file();
    for file in [&include_bytes!("world-format-1.bin")[..], &now] {
        let mut game = showcase_from(&without_exact_part(file)).unwrap();
        let (mut all, view) = (game.game().0.clone().unwrap(), game.view());
        assert_eq!((view.time.steps(), all.dice.below(1000)), (21, Random::new(5).below(1000)));
        // It has fallen freely for 21 steps.
        let falling = view.physics.state(all.bodies[2]).unwrap();
        assert!(falling.tag == 2 && falling.velocity.distance(vec2(0.0, 171.5)) < 0.1, "{falling:?}");
        assert!(view.physics.joint_force(all.joint).is_some() && view.physics.state(all.hero.body).is_some());

        let dug =
            all.map.tile(all.map.layer_index("ground").unwrap(), engine_core::math::ivec2(3, -40)).unwrap();
        let size = |image| view.assets.image(image).unwrap().size;
        assert_eq!(size(all.map.tile_info(dug).unwrap().image), uvec2(12, 12), "the coin's picture");
        assert!(!all.map.was_reloaded(view.assets));
        assert!(
            all.images[0] != all.images[1] && all.images[..2].iter().all(|image| size(*image) == uvec2(2, 3))
        );
        assert!(game.engine().audio().sound_info(Sound::named("sounds/jump.ogg")).is_some());
        let assets = game.parts_mut().0.frame_context().assets;
        assert_eq!(all.images[2], assets.load_image("icon.png").unwrap());
        assert_eq!(
            (all.font, all.shader),
            (assets.load_font("font.ttf").unwrap(), assets.load_shader("rewind.wgsl").unwrap())
        );

        game.advance(600).unwrap();
        let resting = game.view().physics.state(all.bodies[2]).unwrap();
        assert!(all.map.bounds.contains(resting.pose.position), "the ground holds it: {resting:?}");
    }
}

#[test]
fn a_world_hashes_alike_in_a_run_whose_assets_have_other_ids() {
    let mut straight = app::Harness::<Showcase>::new().unwrap();
    straight.advance(21).unwrap();
    assert_eq!(showcase_from(&showcase_file()).unwrap().state_hash(), straight.state_hash());
}

#[test]
fn a_damaged_cut_or_foreign_world_is_refused_by_name() {
    let good = showcase_file();
    let middle = good.len() / 2;
    for (file, cause) in [
        (Vec::new(), "not a saved world"),
        (good[..middle].to_vec(), "damaged or cut short"),
        ([&good[..middle], &[!good[middle]], &good[middle + 1..]].concat(), "damaged or cut short"),
        ([&good[..8], &[2], &good[9..]].concat(), "format 2, from a newer version"),
    ] {
        let error = showcase_from(&file).err().unwrap().to_string();
        assert!(error.starts_with("cannot load ") && error.contains(cause), "{error}");
    }
    let foreign = tempfile::NamedTempFile::new().unwrap();
    fs::write(&foreign, good).unwrap();
    let mut unwind =
        walkthrough::Harness::with(|config| config.load_world = Some(foreign.path().into())).unwrap();
    assert!(unwind.advance(1).unwrap_err().to_string().contains("belongs to the game \"Showcase\""));
    assert_eq!(number(&unwind, "level"), 1.0);
}

#[test]
fn damage_behind_a_good_checksum_never_panics() {
    let (good, mut random, mut opened) = (without_exact_part(&showcase_file()), Random::new(3), 0);
    for _ in 0..200 {
        let mut body = good[HEADER..].to_vec();
        for _ in 0..=random.below(3) {
            let at = random.below(body.len() as u32) as usize;
            body[at] = random.below(256) as u8;
        }
        match showcase_from(&with_body(&good, &body)).and_then(|mut game| game.advance(5)) {
            Ok(()) => opened += 1,
            Err(error) => assert!(error.to_string().starts_with("cannot load "), "{error}"),
        }
    }
    assert!((20..200).contains(&opened), "{opened}");
}

/// One build of a game, whose only part is a `T`.
struct Build<T>(T);

impl<T: Clone + Default + Serialize + serde::de::DeserializeOwned + 'static> GameLogic for Build<T> {
    fn new(ctx: &mut Context) -> Result<Self> {
        ctx.physics.add(Body::dynamic(Shape::circle(3.0))).map(|_| Self(T::default()))
    }

    fn state(&mut self, state: &mut State) {
        state.rewound("hero", &mut self.0);
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Hero<T> {
    health: T,
}

fn build<T>(folder: &Path) -> app::Harness<Build<T>>
where
    Build<T>: GameLogic,
{
    app::Harness::with(|config| config.data_dir = Some(folder.into())).unwrap()
}

fn kept_copies(folder: &Path) -> usize {
    fs::read_dir(folder)
        .unwrap()
        .filter(|file| file.as_ref().unwrap().path().extension().is_some_and(|it| it == "kept"))
        .count()
}

#[test]
fn a_world_whose_types_have_changed_names_the_field_harms_nothing_and_can_be_migrated() {
    let folder = tempfile::tempdir().unwrap();
    for _ in 0..2 {
        let mut old = build::<Hero<u8>>(folder.path());
        old.parts_mut().1.0.health = 9;
        ask(&mut old, |timeline| timeline.store_world(SLOT));
    }

    let mut new = build::<Hero<String>>(folder.path());
    new.advance(10).unwrap();
    let (before, next) = (new.state_hash(), SaveSlot { version: 2, ..SLOT });
    for (slot, cause) in [
        (SLOT, "`hero.health`: invalid type"),
        (next, "no migration from version 1"),
        (SaveSlot { name: "none", ..SLOT }, "is empty"),
    ] {
        let error = ask(&mut new, |timeline| timeline.load_world(slot)).unwrap();
        assert!(error.contains(cause) && new.state_hash() == before, "{error}");
    }

    let migrate = |old: &mut OldWorld| {
        let health = old.take::<Hero<u8>>("hero")?.health;
        old.put("hero", &Hero { health: format!("{health} in version {}", old.version) })
    };
    assert_eq!(ask(&mut new, |timeline| timeline.load_world_or_migrate(next, migrate)), None);
    assert_eq!((new.game().0.health.as_str(), kept_copies(folder.path())), ("9 in version 1", 0));
    ask(&mut build::<Hero<String>>(folder.path()), |timeline| timeline.store_world(SLOT));
    assert_eq!(kept_copies(folder.path()), 1, "what could not be read is kept");
}
