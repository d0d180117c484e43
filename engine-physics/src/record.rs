//! What the engine knows of a body or a joint, beside rapier.
//!
//! The names of the fields of [`Traits`], [`Patchwork`], [`Character`] and [`Coupling`] are in saved worlds.

use std::collections::BTreeMap;
use std::sync::Arc;

use engine_core::math::{Rect, Vec2};
use engine_core::physics::{Body, BodyId, BodyKind, Hit, JointId, Layers, Motor, Shape};
use rapier2d::prelude::{ImpulseJointHandle, Pose, RigidBodyHandle};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

#[derive(Clone)]
pub struct Record {
    pub kind: BodyKind,
    pub tag: u64,
    pub traits: Traits,
    pub form: Form,
    /// A kinematic body's. rapier forgets it when the body is given a place to move to.
    pub spin: f32,
    /// The motion that its position is too coarse to hold yet.
    pub remainder: Vec2,
    pub touching: SmallVec<BodyId, 6>,
    pub joints: SmallVec<JointId, 2>,
    pub character: Option<Box<Character>>,
    pub link: Link,
}

/// The part of a [`Record`] that only has a meaning beside rapier's state.
#[derive(Clone, Copy, Default)]
#[cfg_attr(not(target_family = "wasm"), derive(Serialize, Deserialize))]
pub struct Link {
    pub body: RigidBodyHandle,
    /// Half its least width. It could pass through a thin wall by moving further than this in a step.
    pub thickness: f32,
    /// The pose, velocity and spin that the next step starts from.
    pub latest: Pose,
    pub velocity: Vec2,
    pub spin: f32,
    /// Where step number `moved_in` moved it from.
    pub previous: Pose,
    pub moved_in: Option<u64>,
    /// Whether rapier has forgotten some of its contacts, and so will not report their ends.
    pub doubted: bool,
}

/// The settings of a [`Body`] that never change. Those that are as here are not stored.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Traits {
    pub friction: f32,
    pub bounce: f32,
    pub density: f32,
    pub mass: Option<f32>,
    pub damping: f32,
    pub spin_damping: f32,
    pub gravity_scale: f32,
    pub lock_rotation: bool,
    pub sensor: bool,
    pub one_way: bool,
    pub never_sleep: bool,
    pub layers: Layers,
    pub collides_with: Layers,
}

/// Saved worlds leave these out, so they stay even if [`Body`]'s defaults change.
impl Default for Traits {
    fn default() -> Self {
        Self {
            friction: 0.5,
            bounce: 0.0,
            density: 1.0,
            mass: None,
            damping: 0.0,
            spin_damping: 0.0,
            gravity_scale: 1.0,
            lock_rotation: false,
            sensor: false,
            one_way: false,
            never_sleep: false,
            layers: Layers::DEFAULT,
            collides_with: Layers::ALL,
        }
    }
}

macro_rules! shared_with_body {
    ($($field:ident),+) => {
        impl Traits {
            pub fn of(body: &Body) -> Self {
                Self { $($field: body.$field),+ }
            }

            pub fn given_to(self, body: Body) -> Body {
                Body { $($field: self.$field,)+ ..body }
            }
        }
    };
}
shared_with_body! {
    friction, bounce, density, mass, damping, spin_damping, gravity_scale, lock_rotation, sensor, one_way,
    never_sleep, layers, collides_with
}

impl Traits {
    pub fn meets(&self, other: &Self) -> bool {
        self.layers.meets(other.collides_with) && other.layers.meets(self.collides_with)
    }
}

#[derive(Clone)]
pub enum Form {
    /// With one collider.
    Whole(Shape),
    /// With a collider for each patch that has an edge.
    Patched(Arc<Patchwork>),
}

impl Form {
    /// Whether it has an inside of which rapier knows nothing.
    pub fn is_terrain(&self) -> bool {
        fn is_terrain(shape: &Shape) -> bool {
            if let Shape::Placed(_, part) = shape {
                is_terrain(part)
            } else {
                matches!(shape, Shape::Terrain(_))
            }
        }
        if let Self::Whole(shape) = self { is_terrain(shape) } else { true }
    }
}

/// Terrain that is cut along a grid, so that a change rebuilds only its own patch.
#[derive(Clone, Serialize, Deserialize)]
pub struct Patchwork {
    /// The patch in column 0 and row 0.
    pub grid: Rect,
    /// The loops of each patch, by its column and row.
    pub patches: BTreeMap<[i32; 2], Arc<[Vec<Vec2>]>>,
}

/// What a character remembers from one move to the next.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Character {
    pub floor: Option<Hit>,
    pub down: Vec2,
    /// How fast it would sink if its floor gave way. The floor takes that momentum as weight.
    pub sink_speed: f32,
    /// A moving one-way platform that it is dropping through, and which could otherwise catch it again.
    pub dropping_through: Option<BodyId>,
    /// The dynamic bodies at its feet.
    pub underfoot: SmallVec<BodyId, 4>,
    /// Whether it was moved since the last step.
    pub walking: bool,
}

#[derive(Clone)]
pub struct JointRecord {
    pub coupling: Coupling,
    /// `None` until a step has given it to rapier.
    pub handle: Option<ImpulseJointHandle>,
    /// The force that it bears until then.
    pub force: f32,
}

/// A joint, in the space of each of its bodies.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Coupling {
    pub kind: CouplingKind,
    pub body: BodyId,
    pub other: Option<BodyId>,
    /// On the body, and on the other or in the world.
    pub ends: [End; 2],
    pub limits: Option<[f32; 2]>,
    pub motor: Option<Motor>,
    pub break_force: Option<f32>,
    pub collide: bool,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum CouplingKind {
    Hinge,
    Slider,
    Weld,
    Rope { length: f32 },
    Spring { length: f32, frequency: f32, damping: f32 },
    Drag,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct End {
    pub anchor: Vec2,
    /// Of length 1. A slider runs along it, and a hinge is at 0 when those of both ends agree.
    pub axis: Vec2,
}

impl Coupling {
    pub fn bodies(&self) -> impl Iterator<Item = BodyId> + use<> {
        [self.body].into_iter().chain(self.other)
    }

    pub fn is_driven(&self) -> bool {
        self.motor.is_some_and(|motor| motor.speed != 0.0 && motor.strength > 0.0)
    }
}
