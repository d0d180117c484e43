//! The physics scenes, written once for every contender. Metres, y down, 120 steps a second.
//!
//! A contender takes `physics SCENE COUNT`.

pub mod rollback;

use std::collections::VecDeque;
use std::hint::black_box;
use std::time::Instant;

pub use scenes::{argument, report};

pub const GRAVITY: f32 = 10.0;
pub const STEP: f32 = 1.0 / 120.0;
pub const FRICTION: f32 = 0.5;
/// Half the width and height of the character.
pub const HERO: [f32; 2] = [0.25, 0.4];

#[derive(Clone, Copy)]
pub struct Part {
    pub at: [f32; 2],
    /// Half its width and height.
    pub half: [f32; 2],
    pub ball: bool,
    pub fixed: bool,
    pub sleeps: bool,
    pub density: f32,
}

fn block(x: f32, y: f32) -> Part {
    Part { at: [x, y], half: [0.5; 2], ball: false, fixed: false, sleeps: false, density: 1.0 }
}

fn wall(at: [f32; 2], half: [f32; 2]) -> Part {
    Part { at, half, fixed: true, ..block(0.0, 0.0) }
}

pub trait World {
    type Body: Copy;
    fn new() -> Self;
    fn add(&mut self, part: Part) -> Self::Body;
    fn step(&mut self);
    fn y(&mut self, body: Self::Body) -> f32;
}

/// What only the contenders built on rapier are asked.
pub trait FullWorld: World {
    fn remove(&mut self, body: Self::Body);
    fn hinge(&mut self, a: Self::Body, b: Self::Body, pivot: [f32; 2]);
    fn ray_hits(&self, from: [f32; 2], to: [f32; 2]) -> bool;
    fn count_in_box(&self, center: [f32; 2], half: f32) -> usize;
    fn add_hero(&mut self, at: [f32; 2]) -> Self::Body;
    /// Moves a character, and says whether it is on the floor.
    fn walk(&mut self, hero: Self::Body, motion: [f32; 2]) -> bool;
}

/// The mean time of `work`, in microseconds.
pub fn microseconds(times: usize, work: impl FnMut(usize)) -> f64 {
    let start = Instant::now();
    (0..times).for_each(work);
    start.elapsed().as_secs_f64() * 1e6 / times as f64
}

/// Runs `pyramid` or `pile`.
pub fn run_basic<W: World>() {
    let (scene, count, mut world) = (argument::<String>(2), argument(3), W::new());
    let top = if scene == "pyramid" { pyramid(&mut world, count) } else { pile(&mut world, count) };
    let start = world.y(top);
    // Four seconds of a large scene; a small one needs longer to be timed.
    let steps = if count < 50 { 20_000 } else { 480 };
    report("step_us", [microseconds(steps, |_| world.step())]);
    report("sag_mm", [f64::from(world.y(top) - start) * 1e3]);
}

/// Runs any scene.
pub fn run<W: FullWorld>() {
    match argument::<String>(2).as_str() {
        "asleep" => asleep(W::new(), argument(3)),
        "churn" => churn(W::new(), argument(3)),
        "queries" => queries(W::new(), argument(3)),
        "accuracy" => {
            report("stretch_percent", [chain(W::new())]);
            report("squeezed_out", [(0..40).filter(|trial| squeezes_out(W::new(), *trial)).count() as f64]);
        }
        _ => run_basic::<W>(),
    }
}

/// Returns the top box. 60 rows are 1,830 boxes.
fn pyramid<W: World>(world: &mut W, rows: usize) -> W::Body {
    let mut top = world.add(wall([0.0, 1.0], [100.0, 1.0]));
    for row in 0..rows {
        for column in 0..rows - row {
            top = world.add(block(column as f32 - (rows - row) as f32 / 2.0, -0.5 - row as f32));
        }
    }
    top
}

/// Boxes and balls that fall into a bin. Returns the last.
pub fn pile<W: World>(world: &mut W, count: usize) -> W::Body {
    let columns = (2 * count).isqrt();
    let half_width = columns as f32 * 0.55 + 1.0;
    let mut last = world.add(wall([0.0, 1.0], [half_width + 2.0, 1.0]));
    for side in [-1.0, 1.0] {
        world.add(wall([side * (half_width + 1.0), -50.0], [1.0, 50.0]));
    }
    for index in 0..count {
        let (row, column) = (index / columns, index % columns);
        let x = (column as f32 - columns as f32 / 2.0) * 1.1 + 0.3 + (row % 2) as f32 * 0.4;
        last = world.add(Part { ball: (row + column) % 2 == 0, ..block(x, -0.6 - row as f32 * 1.1) });
    }
    last
}

/// A pile of 100 beside `count` others, half of them fixed and half asleep on those.
fn asleep(mut world: impl World, count: usize) {
    for index in 0..count / 2 {
        let (x, y) = (30.0 + (index % 160) as f32 * 2.0, (index / 160) as f32 * 3.0);
        world.add(wall([x, y], [0.5; 2]));
        world.add(Part { sleeps: true, ..block(x, y - 1.0) });
    }
    (0..80).for_each(|_| world.step());
    pile(&mut world, 100);
    (0..20).for_each(|_| world.step());
    report("step_us", [microseconds(2000, |_| world.step())]);
}

/// Ten balls land on `count` fixed blocks in each step, and are removed a quarter of a second later.
fn churn(mut world: impl FullWorld, count: usize) {
    let place = |index: usize| [(index % 100) as f32 * 4.0, (index / 100) as f32 * 3.0];
    (0..count).for_each(|index| _ = world.add(wall(place(index), [1.5, 0.5])));
    world.step();
    let mut balls = VecDeque::new();
    let step = |step: usize| {
        for index in step * 10..step * 10 + 10 {
            let [x, y] = place(index * 37 % count);
            let x = x + (index / 100 % 4) as f32 * 0.7 - 1.0;
            balls.push_back(world.add(Part { ball: true, half: [0.25; 2], ..block(x, y - 0.85) }));
        }
        balls.drain(..balls.len().saturating_sub(300)).for_each(|ball| world.remove(ball));
        world.step();
    };
    report("step_us", [microseconds(2000, step)]);
}

/// Rays, overlaps and a character's walk, among `count` fixed blocks in rows.
fn queries(mut world: impl FullWorld, count: usize) {
    let side = count.isqrt();
    for index in 0..count {
        world.add(wall([(index % side) as f32, (index / side) as f32 * 3.0], [0.5; 2]));
    }
    let hero = world.add_hero([1.0, -0.5 - HERO[1]]);
    world.step();
    let point = |index: usize| {
        let spread = |factor: usize| (index * factor % 1009) as f32 / 1009.0 * side as f32;
        [spread(389), spread(601) * 3.0]
    };
    let ray = |index: usize| {
        let [x, y] = point(index);
        black_box(world.ray_hits([x, y], [x + 8.0, y + (index % 9) as f32 - 4.0]));
    };
    report("ray_us", [microseconds(100_000, ray)]);
    report(
        "overlap_us",
        [microseconds(100_000, |index| _ = black_box(world.count_in_box(point(index), 1.0)))],
    );

    let (mut total, mut on_floor) = (0.0, 0);
    for step in 0..5000 {
        let run = if step / 100 % 2 == 0 { 0.04 } else { -0.04 };
        total += microseconds(1, |_| on_floor += usize::from(world.walk(hero, [run, 0.01])));
        world.step();
    }
    assert!(on_floor > 2500, "the character fell, so this timed no walk");
    report("walk_us", [total / 5000.0]);
}

/// How far a hanging chain of 30 links stretches, at worst, under a weight of 100 links.
fn chain(mut world: impl FullWorld) -> f64 {
    let mut last = world.add(wall([0.0, -0.5], [0.1; 2]));
    for link in 0..30 {
        let density = if link == 29 { 100.0 } else { 1.0 };
        let next = world.add(Part { half: [0.1, 0.5], density, ..block(0.0, link as f32 + 0.5) });
        world.hinge(next, last, [0.0, link as f32]);
        last = next;
    }
    let depth = |_| {
        world.step();
        world.y(last)
    };
    f64::from((0..480).map(depth).fold(0.0, f32::max) / 29.5 - 1.0) * 100.0
}

/// Whether a heavy box that is dropped on a light one ends on the floor.
fn squeezes_out(mut world: impl World, trial: usize) -> bool {
    world.add(wall([0.0, 1.0], [50.0, 1.0]));
    world.add(block(0.0, -0.5));
    let heavy =
        world.add(Part { density: 100.0, ..block((trial % 8) as f32 * 0.04, -2.0 - (trial / 8) as f32) });
    (0..480).for_each(|_| world.step());
    world.y(heavy) > -1.0
}
