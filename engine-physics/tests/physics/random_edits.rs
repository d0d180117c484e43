//! Seeded sequences of everything that a game can do.

use std::collections::BTreeSet;

use engine_core::math::ivec2;
use engine_core::physics::{BodyKind, PhysicsSystem, TerrainPatches};
use engine_core::prelude::*;

use crate::scene::*;

const SEEDS: u64 = 12;
const MOVES: usize = 500;

/// What a game would remember. Each body's tag is its index in `made`.
#[derive(Clone, PartialEq, Debug)]
struct Player {
    random: Random,
    made: Vec<(BodyId, bool)>,
    joints: Vec<JointId>,
    open: BTreeSet<[BodyId; 2]>,
    reported: Vec<Contact>,
}

impl Player {
    fn new(seed: u64) -> Self {
        Self {
            random: Random::new(seed),
            made: Vec::new(),
            joints: Vec::new(),
            open: BTreeSet::new(),
            reported: Vec::new(),
        }
    }

    fn point(&mut self) -> Vec2 {
        vec2(self.random.range(-80.0..80.0), self.random.range(-120.0..0.0))
    }

    /// One of the latest bodies, which may be gone.
    fn pick(&mut self) -> BodyId {
        let back = self.random.below(30) as usize;
        self.made.iter().rev().nth(back).map_or(BodyId::default(), |(id, _)| *id)
    }

    /// Each holds the point at its origin, but for the chain.
    fn shape(&mut self) -> Shape {
        let size = self.random.range(4.0..30.0);
        let arrow =
            [(-1.0, -1.0), (1.0, 0.0), (-1.0, 1.0), (-0.4, 0.0)].map(|point| Vec2::from(point) * size);
        match self.random.below(7) {
            0 => Shape::circle(size),
            1 => Shape::capsule(size, 20.0),
            2 => Shape::polygon(arrow),
            3 => Shape::compound([Shape::rect(size, 6.0), Shape::circle(5.0).at(vec2(size, 0.0))]),
            4 => Shape::chain(arrow),
            _ => Shape::rect(size, 16.0),
        }
    }

    fn act(&mut self, scene: &mut Scene) {
        let (body, point) = (self.pick(), self.point());
        match self.random.below(20) {
            0..3 => {
                let kind = [Body::dynamic, Body::dynamic, Body::kinematic, Body::fixed]
                    [self.random.below(4) as usize];
                let body = kind(self.shape()).at(point).tag(self.made.len() as u64);
                let (sensor, one_way) = (self.random.chance(0.15), self.random.chance(0.15));
                self.made.extend(scene.add(Body { sensor, one_way, ..body }).map(|id| (id, true)));
            }
            3 | 4 => {
                scene.remove(body);
                self.made.iter_mut().filter(|made| made.0 == body).for_each(|made| made.1 = false);
            }
            5 => scene.set_pose(body, Pose::new(point, self.random.range(-4.0..4.0))),
            6 => scene.set_velocity(body, point * self.random.range(-30.0..30.0)),
            7 => scene.apply_force_at(body, point * 50.0, self.point()),
            8 => _ = scene.move_character(body, point * vec2(0.1, -0.1), &CharacterSettings::default()),
            9 => _ = scene.set_shape(body, self.shape()),
            10 => {
                let other = self.pick();
                let joints = [
                    Joint::hinge(body, other, point),
                    Joint::rope(body, other, point, self.point()).breaks_at(900.0),
                ];
                self.joints.extend(scene.add_joint(joints[self.random.below(2) as usize]));
            }
            11 if self.random.chance(0.5) => {
                self.joints.pop().into_iter().for_each(|joint| scene.remove_joint(joint))
            }
            12 => scene.set_spin(body, self.random.range(-3.0..3.0)),
            13 => scene.move_to(body, point),
            14 => {
                let joint = self.joints.last().copied().unwrap_or_default();
                scene.set_motor(joint, self.random.range(-2.0..2.0), 1.0e5);
            }
            15 if self.random.chance(0.3) => {
                // The patch around the origin always stays, so that the body can be found there.
                let Shape::Terrain(loops) = terrain(1.0, &[(-40.0, -9.0), (40.0, -9.0), (0.0, 30.0)]) else {
                    return;
                };
                let side = if self.random.chance(0.5) { loops.clone() } else { Default::default() };
                let patches =
                    vec![(ivec2(0, 0), loops), (ivec2(self.random.below(2) as i32 * 2 - 1, 0), side)];
                _ = scene.set_patches(
                    body,
                    &TerrainPatches { grid: Rect::new(-15.0, -20.0, 30.0, 60.0), patches },
                );
            }
            _ => {
                let steps = if self.random.chance(0.02) { 90 } else { 1 };
                self.step(scene, steps);
            }
        }
    }

    fn step(&mut self, scene: &mut Scene, steps: usize) {
        for contact in scene.run(steps) {
            let [a, b] = contact.bodies;
            let pair = [a.min(b), a.max(b)];
            assert!(
                if contact.began { self.open.insert(pair) } else { self.open.remove(&pair) },
                "unpaired {contact:?}"
            );
            self.reported.push(contact);
        }
    }

    fn check(&self, scene: &Scene) {
        for (tag, &(id, alive)) in self.made.iter().enumerate() {
            assert_eq!(scene.tag(id), alive.then_some(tag as u64));
            let Some(state) = scene.state(id) else { continue };
            for other in scene.touching(id) {
                assert!(self.open.contains(&[id.min(other), id.max(other)]) && scene.state(other).is_some());
            }
            let probe = Shape::circle(31.0);
            assert!(
                scene.bodies_in(&probe, state.pose, QueryFilter::ALL).contains(&id),
                "{state:?} is not found"
            );
            if state.kind == BodyKind::Dynamic {
                let at = state.pose.position;
                assert_eq!(scene.cast_ray(at, at + 9.0, QueryFilter::ALL).map(|hit| hit.distance), Some(0.0));
            }
        }
    }
}

#[test]
fn contacts_pair_up_and_ids_reach_only_their_own_body() {
    for seed in 0..SEEDS {
        println!("seed {seed}");
        let (mut scene, mut player) = (Scene::with_floor().0, Player::new(seed));
        for _ in 0..MOVES {
            player.act(&mut scene);
            player.check(&scene);
        }
        scene.clear();
        player.step(&mut scene, 1);
        assert!(player.open.is_empty() && player.reported.len() > 50);
    }
}

#[test]
fn queries_and_restores_at_any_moment_leave_the_run_unchanged() {
    for seed in 0..SEEDS {
        let (mut straight, mut straight_player) = (Scene::with_floor().0, Player::new(seed));
        let (mut scene, mut player, mut detours) =
            (Scene::with_floor().0, Player::new(seed), Random::new(!seed));
        for index in 0..MOVES {
            straight_player.act(&mut straight);
            if detours.chance(0.1) {
                player.check(&scene);
                let (snapshot, mut wanderer) =
                    (scene.snapshot(), Player { random: detours, ..player.clone() });
                (0..10).for_each(|_| wanderer.act(&mut scene));
                scene.restore(&snapshot).unwrap();
            }
            player.act(&mut scene);
            assert_eq!(scene.hash(), straight.hash(), "seed {seed}, move {index}");
        }
        assert!(player == straight_player, "seed {seed}");
    }
}

#[test]
fn a_world_saved_at_any_moment_continues_bit_for_bit() {
    for seed in 0..SEEDS {
        let (mut straight, mut straight_player) = (Scene::with_floor().0, Player::new(seed));
        let (mut scene, mut player, mut saves) =
            (Scene::with_floor().0, Player::new(seed), Random::new(!seed));
        for index in 0..MOVES {
            straight_player.act(&mut straight);
            player.act(&mut scene);
            if saves.chance(0.3) {
                scene = scene.reopened(true);
                assert!(
                    scene.describe().unwrap() == straight.describe().unwrap(),
                    "seed {seed}, move {index}"
                );
            }
            assert_eq!(scene.hash(), straight.hash(), "seed {seed}, move {index}");
        }
        assert!(player == straight_player, "seed {seed}");
    }
}

#[test]
fn contacts_pair_up_and_ids_hold_through_descriptions_and_new_origins() {
    for seed in 0..SEEDS {
        println!("seed {seed}");
        let (mut scene, mut player, mut saves) =
            (Scene::with_floor().0, Player::new(seed), Random::new(!seed));
        for _ in 0..MOVES {
            player.act(&mut scene);
            match saves.below(20) {
                0 => scene = scene.reopened(false),
                1 => scene.move_origin(vec2(saves.range(-4.0..4.0), 0.0)),
                _ => {}
            }
            player.check(&scene);
        }
        scene.clear();
        player.step(&mut scene, 1);
        assert!(player.open.is_empty() && player.reported.len() > 50);
    }
}
