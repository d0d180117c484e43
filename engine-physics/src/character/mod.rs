//! Characters: kinematic bodies that are moved by casts, ride on their floors, and weigh on them.

mod stride;
mod sweep;
mod walker;

use engine_core::math::Vec2;
use engine_core::physics::{BodyEdit, BodyId, CharacterMove, CharacterSettings, Hit};
use rapier2d::prelude::{ActiveHooks, RigidBodyType};

use self::stride::Stride;
pub use self::walker::Surroundings;
use self::walker::{Against, Walker};
use crate::record::Character;
use crate::world::{World, compliance};

/// In metres. A drop starts this far down, from where the platform no longer holds.
const DROP_START: f32 = 1.0 / 64.0;

impl World {
    pub fn move_character(
        &mut self,
        id: BodyId,
        mut motion: Vec2,
        settings: &CharacterSettings,
        near: &mut Surroundings,
    ) -> CharacterMove {
        let mut character = self.take_character(id);
        character.down = -settings.up.normalize_or_zero();
        let fall = motion.dot(character.down);
        let on_one_way =
            |floor: &Hit| self.records.get(floor.body).is_some_and(|record| record.traits.one_way);
        let dropped =
            character.floor.take_if(|floor| settings.drop_through && fall >= 0.0 && on_one_way(floor));
        if let Some(Hit { body, .. }) = dropped {
            character.dropping_through = self.body(body).filter(|body| !body.is_fixed()).map(|_| body);
            motion += character.down * (DROP_START * self.meter() - fall).max(0.0);
        }

        let Some(walker) = Walker::new(self, id, &character, dropped.is_some(), near) else {
            return CharacterMove::default();
        };
        let mut stride = Stride::new(walker, settings);
        stride.take(motion, character.floor.is_some());
        let underfoot = stride.walker.dynamic_floors(stride.floor_test()).collect();
        let mut outcome = CharacterMove { motion: stride.walker.at, ..stride.outcome };

        if character.floor.is_none() {
            character.sink_speed = fall / self.seconds();
        }
        if outcome.floor.is_some() || fall < 0.0 {
            character.dropping_through = None;
        }
        if let Some((floor, body)) = outcome.floor.and_then(|floor| Some((floor, self.body(floor.body)?))) {
            outcome.floor_velocity = body.velocity_at_point(floor.point);
            if !body.is_dynamic() {
                character.sink_speed = outcome.floor_velocity.dot(character.down);
            }
        }
        if let Some(wall) = outcome.wall {
            let sideways = motion - character.down * motion.dot(character.down);
            let way = if settings.up == Vec2::ZERO { -wall.normal } else { sideways.normalize_or_zero() };
            let pace = (sideways / self.seconds() + outcome.floor_velocity).dot(way);
            outcome.pushing = self.push(id, wall.body, way, pace, settings.push_strength).is_some();
        }
        (character.floor, character.underfoot) = (outcome.floor, underfoot);
        if !std::mem::replace(&mut character.walking, true) {
            self.agenda.walking.push(id);
        }
        self.records[id].character = Some(character);
        self.shift(id, outcome.motion);
        outcome
    }

    /// Takes the character out of its body's record, and makes the body one the first time.
    fn take_character(&mut self, id: BodyId) -> Box<Character> {
        let own = self.steer(id).colliders().first().copied();
        self.records[id].character.take().unwrap_or_else(|| {
            if let Some(collider) = own.map(|own| &mut self.rapier.colliders[own]) {
                collider.set_active_hooks(collider.active_hooks() | ActiveHooks::FILTER_CONTACT_PAIRS);
            }
            Box::default()
        })
    }

    /// Adds to where a character will be after the next step.
    fn shift(&mut self, id: BodyId, motion: Vec2) {
        let record = &mut self.records[id];
        let body = &mut self.rapier.bodies[record.link.body];
        let from = body.next_position().translation;
        // What rounding takes from one move is added to the next, unless it has stopped on that axis.
        let motion = Vec2::select(motion.cmpeq(Vec2::ZERO), Vec2::ZERO, motion + record.remainder);
        let to = from + motion;
        record.remainder = Vec2::select(motion.cmpeq(Vec2::ZERO), record.remainder, motion - (to - from));
        body.set_next_kinematic_translation(to);
    }

    /// Speeds a dynamic `wall` up to the pace of the character that walks into it, as far as its strength goes.
    fn push(&mut self, id: BodyId, wall: BodyId, way: Vec2, pace: f32, strength: f32) -> Option<()> {
        let body = self.body(wall).filter(|body| body.is_dynamic())?;
        let seconds = self.seconds();
        let lag = (pace - body.linvel().dot(way)).max(0.0);
        let force = (body.mass() * lag / seconds).min(self.body(id)?.mass() * strength);
        // At the centre of mass, so that a crate slides rather than topples.
        self.edit(wall, BodyEdit::Force(way * force, None))
    }

    /// Just before a step, when the motion of every platform is known whichever the game moved first.
    pub fn carry_characters(&mut self, near: &mut Surroundings) {
        let mut walking = std::mem::take(&mut self.agenda.walking);
        for id in walking.drain(..) {
            let Some(mut character) = self.records.get_mut(id).and_then(|record| record.character.take())
            else {
                continue;
            };
            if std::mem::take(&mut character.walking) {
                self.carry(id, &mut character, near);
            }
            self.records[id].character = Some(character);
        }
        self.agenda.walking = walking;
    }

    fn carry(&mut self, id: BodyId, character: &mut Character, near: &mut Surroundings) -> Option<()> {
        let (floor, seconds) = (character.floor?, self.seconds());
        let body = self.body(floor.body).filter(|body| !body.is_fixed())?;
        let ride = if body.body_type() == RigidBodyType::KinematicPositionBased {
            let (from, to) = (body.position(), body.next_position());
            let arm = from.inverse_transform_point(floor.point);
            (to.translation - from.translation) + (to.rotation * arm - from.rotation * arm)
        } else {
            let arm = floor.point - body.center_of_mass();
            body.linvel() * seconds + (Vec2::from_angle(body.angvel() * seconds).rotate(arm) - arm)
        };
        let mut weight = None;
        if body.is_dynamic() {
            // An inelastic collision with the floor, every step. At rest it comes to the character's whole
            // weight, yet it never drives a light plank down faster than the character would fall.
            let (down, mass) = (character.down, self.body(id)?.mass());
            character.sink_speed += self.gravity.dot(down) * seconds;
            let approach = character.sink_speed - body.velocity_at_point(floor.point).dot(down);
            let braking = approach.max(0.0) / (1.0 + mass * compliance(body, floor.point, down));
            character.sink_speed -= braking;
            weight = Some(BodyEdit::Force(down * braking * mass / seconds, Some(floor.point)));
        }
        if ride != Vec2::ZERO {
            let mut walker = Walker::new(self, id, character, false, near)?;
            walker.slide(ride, Against::Fixed, |_| true);
            let ridden = walker.at;
            self.shift(id, ridden);
        }
        self.edit(floor.body, weight?)
    }
}
