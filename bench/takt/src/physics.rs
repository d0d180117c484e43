//! The physics scenes, snapshots and tile colliders. A fourth argument sets the threads; 0 is the default.

use std::hash::Hasher;
use std::hint::black_box;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use bodies::{FRICTION, FullWorld, GRAVITY, HERO, Part, STEP, World, argument, microseconds, report};
use engine_core::assets::{Grid, LayerContent, MapLayer, Tile, TileInfo};
use engine_core::math::ivec2;
use engine_core::physics::PhysicsSystem;
use engine_core::prelude::*;
use engine_kit::prelude::*;
use engine_physics::RapierPhysics;

const METER: f32 = 32.0;

struct Ours {
    physics: Box<dyn PhysicsSystem>,
    contacts: Vec<Contact>,
}

fn pixels(meters: [f32; 2]) -> Vec2 {
    Vec2::from(meters) * METER
}

impl World for Ours {
    type Body = BodyId;

    fn new() -> Self {
        let config = Config { gravity: pixels([0.0, GRAVITY]), pixels_per_meter: METER, ..Config::default() };
        let physics = match argument(4) {
            0 => RapierPhysics::new(&config),
            threads => RapierPhysics::new(&config).with_threads(threads),
        };
        Self { physics: Box::new(physics), contacts: Vec::new() }
    }

    fn add(&mut self, part: Part) -> BodyId {
        let half = pixels(part.half);
        let shape = if part.ball { Shape::circle(half.x) } else { Shape::Rect(half * 2.0) };
        let body = if part.fixed { Body::fixed(shape) } else { Body::dynamic(shape) };
        let body = body.at(pixels(part.at)).density(part.density).friction(FRICTION);
        self.physics.add(Body { never_sleep: !part.sleeps, ..body }).unwrap()
    }

    fn step(&mut self) {
        self.contacts.clear();
        self.physics.step(STEP, &mut self.contacts);
    }

    fn y(&mut self, body: BodyId) -> f32 {
        self.physics.position(body).unwrap().y / METER
    }
}

impl FullWorld for Ours {
    fn remove(&mut self, body: BodyId) {
        self.physics.remove(body);
    }

    fn hinge(&mut self, a: BodyId, b: BodyId, pivot: [f32; 2]) {
        self.physics.add_joint(Joint::hinge(a, b, pixels(pivot))).unwrap();
    }

    fn ray_hits(&self, from: [f32; 2], to: [f32; 2]) -> bool {
        self.physics.cast_ray(pixels(from), pixels(to), QueryFilter::SOLID).is_some()
    }

    fn count_in_box(&self, center: [f32; 2], half: f32) -> usize {
        let shape = Shape::Rect(pixels([half * 2.0; 2]));
        self.physics.bodies_in(&shape, pixels(center).into(), QueryFilter::SOLID).len()
    }

    fn add_hero(&mut self, at: [f32; 2]) -> BodyId {
        self.physics.add(Body::kinematic(Shape::Rect(pixels(HERO) * 2.0)).at(pixels(at))).unwrap()
    }

    fn walk(&mut self, hero: BodyId, motion: [f32; 2]) -> bool {
        self.physics.move_character(hero, pixels(motion), &CharacterSettings::SIDE_VIEW).floor.is_some()
    }
}

pub fn run() {
    match argument::<String>(2).as_str() {
        "snapshot" => snapshot(argument(3)),
        "tiles" => tiles(argument(3)),
        _ => {
            bodies::run::<Ours>();
            report("core_ns", [core_latency()]);
        }
    }
}

/// The nanoseconds that a write takes to reach another core. What threads gain depends on it.
fn core_latency() -> f64 {
    const TURNS: usize = 20_000;
    let turn = AtomicUsize::new(0);
    let play = |first: usize| {
        for own in (first..TURNS).step_by(2) {
            while turn.load(Ordering::Acquire) != own {}
            turn.store(own + 1, Ordering::Release);
        }
    };
    if thread::available_parallelism().map_or(1, usize::from) == 1 {
        return 0.0;
    }
    let time = || {
        turn.store(0, Ordering::Release);
        microseconds(1, |_| thread::scope(|scope| (scope.spawn(|| play(1)), play(0)).1))
    };
    time().min(time()).min(time()) * 1e3 / TURNS as f64
}

fn snapshot(count: usize) {
    let mut world = Ours::new();
    bodies::pile(&mut world, count);
    (0..240).for_each(|_| world.step());
    report("step_us", [microseconds(240, |_| world.step())]);

    // As a rewind buffer does: first into memory that the system has yet to map, then in place of the oldest.
    let room = Config::default().rewind_budget / world.physics.snapshot().bytes();
    let mut kept = Vec::with_capacity(room);
    report("snapshot-growing_us", [microseconds(room, |_| kept.push(world.physics.snapshot()))]);
    report("snapshot_us", [microseconds(200, |index| kept[index % room] = world.physics.snapshot())]);
    report("restore_us", [microseconds(200, |index| world.physics.restore(&kept[index % room]).unwrap())]);
    let hash = |_| {
        let mut hasher = StateHasher::default();
        world.physics.hash_state(&mut hasher);
        black_box(hasher.finish());
    };
    report("hash_us", [microseconds(100, hash)]);
    let save = || (world.physics.describe().unwrap(), world.physics.solver_state().unwrap());
    report("physics-save_us", [microseconds(20, |_| drop(black_box(save())))]);
    let (described, solver_state) = save();
    let load = |_| drop(black_box(world.physics.rebuild(&described, Some(&solver_state)).unwrap()));
    report("physics-load_us", [microseconds(20, load)]);

    let before = heap_in_use();
    let saved = world.physics.snapshot();
    report("true_kb", [(heap_in_use() - before) as f64 / 1e3]);
    report("declared_kb", [saved.bytes() as f64 / 1e3]);
}

/// Rolling ground, 50 tiles deep: building it, digging in it, and a whole step of a hero who runs on it.
fn tiles(columns: i32) {
    let tile = Tile::from_bits(1).unwrap();
    let cells = (0..columns).flat_map(|x| (x / 7 % 3..50).map(move |y| (ivec2(x, y), tile)));
    let mut map = Map {
        grid: Grid { cell_size: Vec2::splat(16.0), ..Grid::default() },
        layers: [MapLayer::new("Ground", LayerContent::Tiles(cells.collect()))].into(),
        tile_infos: [None, Some(TileInfo::default())].into(),
        ..Map::default()
    };
    let (mut world, mut ground) = (Ours::new(), None);
    report(
        "build_us",
        [microseconds(1, |_| ground = TileColliders::new(&mut *world.physics, &map, "Ground").ok())],
    );
    let (mut ground, body) = (ground.unwrap(), world.add_hero([1.0, -1.0]));
    let mut hero = Platformer::new(body, PlatformerSettings::DEFAULT);
    let play = |step: usize| {
        let run = if step % 400 < 200 { 1.0 } else { -0.9 };
        let input =
            PlatformerInput { run, jump_pressed: step.is_multiple_of(90), jump_held: true, drop: false };
        ground.update(&mut *world.physics, &map).unwrap();
        hero.update(&mut *world.physics, input, STEP);
        world.step();
    };
    report("play_us", [microseconds(2000, play)]);
    let dig = |index: usize| {
        map.set_tile(0, ivec2(index as i32, 10), None).unwrap();
        ground.update(&mut *world.physics, &map).unwrap();
    };
    report("dig_us", [microseconds(40, dig)]);
}

fn heap_in_use() -> usize {
    // SAFETY: `mallinfo2` takes no arguments and only reads the allocator's counters.
    let info = unsafe { libc::mallinfo2() };
    info.uordblks + info.hblkhd
}
