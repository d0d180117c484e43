//! A world to build a test in, and a character to walk through it.

use std::hash::Hasher;
use std::ops::{Deref, DerefMut};

use engine_core::math::ivec2;
use engine_core::physics::{CharacterMove, PhysicsSystem, TerrainPatches};
use engine_core::prelude::*;
use engine_physics::RapierPhysics;

pub const STEP: f32 = 1.0 / 120.0;
pub const GRAVITY: f32 = 980.0;
/// Rightwards, then mirrored.
pub const SIDES: [f32; 2] = [1.0, -1.0];

pub struct Scene(pub RapierPhysics);

impl Deref for Scene {
    type Target = RapierPhysics;

    fn deref(&self) -> &RapierPhysics {
        &self.0
    }
}

impl DerefMut for Scene {
    fn deref_mut(&mut self) -> &mut RapierPhysics {
        &mut self.0
    }
}

impl Scene {
    pub fn new() -> Self {
        Self(RapierPhysics::new(&Config::default()))
    }

    pub fn weightless() -> Self {
        Self(RapierPhysics::new(&Config { gravity: Vec2::ZERO, ..Config::default() }))
    }

    /// With a floor whose top is at y = 0.
    pub fn with_floor() -> (Self, BodyId) {
        let mut scene = Self::new();
        let floor = scene.put(Body::fixed(Shape::rect(8000.0, 40.0)), 0.0, 20.0);
        (scene, floor)
    }

    pub fn put(&mut self, body: Body, x: f32, y: f32) -> BodyId {
        self.add(body.at(vec2(x, y))).unwrap()
    }

    pub fn run(&mut self, steps: usize) -> Vec<Contact> {
        let mut contacts = Vec::new();
        (0..steps).for_each(|_| self.step(STEP, &mut contacts));
        contacts
    }

    pub fn at(&self, body: BodyId) -> Vec2 {
        self.position(body).unwrap()
    }

    pub fn angle(&self, body: BodyId) -> f32 {
        self.state(body).unwrap().pose.angle
    }

    pub fn hash(&self) -> u64 {
        let mut hasher = StateHasher::default();
        self.hash_state(&mut hasher);
        hasher.finish()
    }

    /// This world as another process would open it, with or without the solver's state.
    pub fn reopened(&self, exactly: bool) -> Self {
        let solver_state = exactly.then(|| self.solver_state().unwrap());
        let mut other = Self::weightless();
        let saved = other.rebuild(&self.describe().unwrap(), solver_state.as_deref()).unwrap();
        other.restore(&saved).unwrap();
        other
    }
}

pub fn ball(radius: f32) -> Body {
    Body::dynamic(Shape::circle(radius))
}

pub fn block(side: f32) -> Body {
    Body::dynamic(Shape::rect(side, side))
}

pub fn wall(width: f32, height: f32) -> Body {
    Body::fixed(Shape::rect(width, height))
}

/// Terrain from points that run clockwise, mirrored if `side` is -1.
pub fn terrain(side: f32, points: &[(f32, f32)]) -> Shape {
    let mut ring: Vec<_> = points.iter().map(|(x, y)| vec2(x * side, *y)).collect();
    if side < 0.0 {
        ring.reverse();
    }
    Shape::Terrain([ring].into())
}

/// Ground from y = 0 down to 300, between x = -400 and 400, in patches of about 50 px.
pub fn slab() -> TerrainPatches {
    let Shape::Terrain(loops) = terrain(1.0, &[(-400.0, 0.0), (400.0, 0.0), (400.0, 300.0), (-400.0, 300.0)])
    else {
        unreachable!()
    };
    let places = (-9..9).flat_map(|column| (-1..7).map(move |row| ivec2(column, row)));
    let patches = places.map(|place| (place, loops.clone())).collect();
    TerrainPatches { grid: Rect::new(5.3, -20.0, 50.0, 50.0), patches }
}

#[track_caller]
pub fn near(actual: f32, expected: f32, tolerance: f32) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not within {tolerance} of {expected}");
}

#[track_caller]
pub fn near_point(actual: Vec2, expected: Vec2, tolerance: f32) {
    assert!(actual.distance(expected) <= tolerance, "{actual} is not within {tolerance} of {expected}");
}

/// Runs `test` with a box and a capsule of 16 by 24, facing each way.
pub fn each_hero(test: impl Fn(Shape, f32)) {
    for shape in [Shape::rect(16.0, 24.0), Shape::capsule(16.0, 24.0)] {
        for side in SIDES {
            println!("{shape:?}, facing {side}");
            test(shape.clone(), side);
        }
    }
}

/// A character under gravity.
pub struct Hero {
    pub body: BodyId,
    pub fall: f32,
    pub settings: CharacterSettings,
}

impl Hero {
    /// With its feet at (`x`, `y`).
    pub fn new(scene: &mut Scene, shape: Shape, x: f32, y: f32) -> Self {
        let body = scene.put(Body::kinematic(shape), x, y - 12.0);
        Self { body, fall: 0.0, settings: CharacterSettings::default() }
    }

    pub fn feet(&self, scene: &Scene) -> Vec2 {
        scene.at(self.body) + vec2(0.0, 12.0)
    }

    /// Moves, without stepping the world.
    pub fn go(&mut self, scene: &mut Scene, speed: f32) -> CharacterMove {
        self.fall += GRAVITY * STEP;
        let moved = scene.move_character(self.body, vec2(speed, self.fall) * STEP, &self.settings);
        if moved.floor.or(moved.ceiling).is_some() {
            self.fall = 0.0;
        }
        self.settings.drop_through = false;
        moved
    }

    pub fn walk(&mut self, scene: &mut Scene, speed: f32, steps: usize) -> Vec<CharacterMove> {
        let step = |_| {
            let moved = self.go(scene, speed);
            scene.run(1);
            moved
        };
        (0..steps).map(step).collect()
    }

    /// Walks, and has to be on a floor at every step.
    #[track_caller]
    pub fn walk_grounded(&mut self, scene: &mut Scene, speed: f32, steps: usize) -> CharacterMove {
        let moves = self.walk(scene, speed, steps);
        assert_eq!(moves.iter().position(|moved| moved.floor.is_none()), None, "the step without a floor");
        moves[steps - 1]
    }
}
