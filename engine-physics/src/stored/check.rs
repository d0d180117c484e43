//! Checks a description as any other input, so that building its world cannot go wrong.

use engine_core::Result;
use engine_core::math::Vec2;
use engine_core::physics::{Body, BodyKind, Shape, TerrainPatches};

use super::description::{Description, FORMAT, MAX_AMOUNT, StoredBody, StoredJoint};
use crate::record::{Character, Coupling, CouplingKind};

fn require(holds: bool, fault: &str) -> Result {
    if holds { Ok(()) } else { Err(fault.into()) }
}

fn within(name: &str, values: &[f32], least: f32, most: f32) -> Result {
    match values.iter().find(|value| !(least..=most).contains(*value)) {
        Some(value) => Err(format!("`{name}` is {value}, but must be from {least:e} to {most:e}").into()),
        None => Ok(()),
    }
}

fn amounts(name: &str, values: &[f32]) -> Result {
    within(name, values, -MAX_AMOUNT, MAX_AMOUNT)
}

fn vector(name: &str, vector: Vec2) -> Result {
    amounts(name, vector.as_ref())
}

/// Puts the path of an item in front of what is wrong with it.
pub fn blame(list: &str, index: usize, checked: Result) -> Result {
    checked.map_err(|fault| format!("`{list}[{index}]`: {fault}").into())
}

impl Description {
    pub fn check(&self) -> Result {
        if self.format != FORMAT {
            return Err(format!("it has format {}, and this release reads {FORMAT}", self.format).into());
        }
        within("pixels_per_meter", &[self.pixels_per_meter], 1.0e-6, 1.0e7)?;
        within("step_seconds", &[self.step_seconds], 1.0e-9, 1.0e7)?;
        vector("gravity", self.gravity)?;
        for (index, body) in self.bodies.iter().enumerate() {
            blame("bodies", index, body.check())?;
        }
        for (index, joint) in self.joints.iter().enumerate() {
            blame("joints", index, joint.check())?;
        }
        for (index, end) in self.ended_contacts.iter().enumerate() {
            let is_end = !end.began && (end.point, end.normal, end.impulse) == Default::default();
            blame("ended_contacts", index, require(is_end, "it is not the end of a contact"))?;
        }
        self.check_touching()
    }

    fn check_touching(&self) -> Result {
        let pairs = self.bodies.iter().flat_map(|body| body.touching.iter().map(|other| [body.id, *other]));
        let mut pairs: Vec<_> = pairs.collect();
        pairs.sort_unstable();
        require(pairs.is_sorted_by(|a, b| a < b), "a body's `touching` names another twice")?;
        let is_mutual = |&[a, b]: &[_; 2]| a != b && pairs.binary_search(&[b, a]).is_ok();
        require(pairs.iter().all(is_mutual), "a body's `touching` names one that does not touch it")
    }
}

impl StoredBody {
    fn check(&self) -> Result {
        let shape = match (&self.shape, &self.patchwork) {
            (Some(shape), None) => shape.clone(),
            (None, Some(patchwork)) => {
                require(self.kind != BodyKind::Dynamic, "terrain cannot be dynamic")?;
                let patches = patchwork.patches.iter().map(|(place, loops)| ((*place).into(), loops.clone()));
                TerrainPatches { grid: patchwork.grid, patches: patches.collect() }.check()?;
                Shape::circle(1.0)
            }
            _ => return Err("it needs either a `shape` or a `patchwork`".into()),
        };
        self.traits.given_to(Body { kind: self.kind, ..Body::dynamic(shape) }).check()?;
        let previous = self.previous.unwrap_or_default();
        vector("position", self.position)?;
        vector("velocity", self.velocity)?;
        vector("previous", previous.position)?;
        vector("moving_to", self.moving_to.unwrap_or_default())?;
        vector("remainder", self.remainder)?;
        vector("force", self.force)?;
        amounts("angle", &[self.angle, previous.angle])?;
        amounts("spin", &[self.spin])?;
        amounts("torque", &[self.torque])?;
        amounts("still_for", &[self.still_for])?;
        let is_steered = self.moving_to.is_some() || self.character.is_some();
        require(self.kind == BodyKind::Kinematic || !is_steered, "only a kinematic body can be steered")?;
        self.character.as_deref().map_or(Ok(()), check_character)
    }
}

fn check_character(character: &Character) -> Result {
    within("character.down", character.down.as_ref(), -1.01, 1.01)?;
    amounts("character.sink_speed", &[character.sink_speed])?;
    character.floor.map_or(Ok(()), |floor| {
        amounts(
            "character.floor",
            &[floor.point.x, floor.point.y, floor.normal.x, floor.normal.y, floor.distance],
        )
    })
}

impl StoredJoint {
    fn check(&self) -> Result {
        let Coupling { kind, body, other, ends, limits, motor, break_force, collide: _ } = self.coupling;
        require(other != Some(body), "it joins a body to itself")?;
        for end in ends {
            vector("anchor", end.anchor)?;
            within("the length of axis", &[end.axis.length()], 0.99, 1.01)?;
        }
        let has_axis = matches!(kind, CouplingKind::Hinge | CouplingKind::Slider);
        require(has_axis || (limits.is_none() && motor.is_none()), "its kind has no limits and no motor")?;
        if let Some([least, most]) = limits {
            amounts("limits", &[least])?;
            within("limits", &[most], least, 2.0 * MAX_AMOUNT)?;
        }
        if let Some(motor) = motor {
            amounts("motor.speed", &[motor.speed])?;
            within("motor.strength", &[motor.strength], 0.0, f32::INFINITY)?;
        }
        within("break_force", break_force.as_slice(), 0.0, MAX_AMOUNT)?;
        amounts("force", &[self.force])?;
        match kind {
            CouplingKind::Rope { length } => within("length", &[length], 0.0, MAX_AMOUNT),
            CouplingKind::Spring { length, frequency, damping } => {
                within("the spring", &[length, frequency, damping], 0.0, MAX_AMOUNT)
            }
            CouplingKind::Drag => require(other.is_none(), "a drag has only one body"),
            _ => Ok(()),
        }
    }
}
