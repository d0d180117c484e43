use std::cell::RefCell;

use slotmap::SecondaryMap;

use crate::physics::{BodyId, Physics, Pose};

/// The seconds in which half of a correction has been drawn.
const HALF_LIFE: f32 = 0.04;

/// How far each drawn body is shown from where a rollback put it, so that it glides there.
#[derive(Debug, Default)]
pub struct Corrections {
    /// `None` offline. Drawing a body adds it.
    bodies: RefCell<Option<SecondaryMap<BodyId, Drawn>>>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Drawn {
    offset: Pose,
    before_rollback: Option<Pose>,
}

impl Corrections {
    /// Starts afresh, or stops.
    pub fn reset(&mut self, is_online: bool) {
        *self.bodies.get_mut() = is_online.then(SecondaryMap::new);
    }

    pub(crate) fn apply(&self, body: BodyId, pose: Pose) -> Pose {
        let mut bodies = self.bodies.borrow_mut();
        let Some(entry) = bodies.as_mut().and_then(|bodies| bodies.entry(body)) else { return pose };
        let offset = entry.or_default().offset;
        Pose { position: pose.position + offset.position, angle: pose.angle + offset.angle }
    }

    fn each(&mut self) -> impl Iterator<Item = (BodyId, &mut Drawn)> {
        self.bodies.get_mut().iter_mut().flatten()
    }

    /// Call it before going back.
    pub fn begin(&mut self, physics: &dyn Physics) {
        self.each()
            .for_each(|(body, drawn)| drawn.before_rollback = physics.state(body).map(|state| state.pose));
    }

    /// Call it once the same step has been reached again. A jump of over `furthest` is a teleport, and shown as one.
    pub fn end(&mut self, physics: &dyn Physics, furthest: f32) {
        for (body, drawn) in self.each() {
            let Some((old, now)) = drawn.before_rollback.take().zip(physics.state(body)) else { continue };
            let position = drawn.offset.position + old.position - now.pose.position;
            let turn =
                crate::math::Vec2::from_angle(drawn.offset.angle + old.angle - now.pose.angle).to_angle();
            drawn.offset =
                if position.length() <= furthest { Pose { position, angle: turn } } else { Pose::default() };
        }
    }

    /// Call it once a frame.
    pub fn fade(&mut self, seconds: f32) {
        let left = libm::exp2f(-seconds / HALF_LIFE);
        for (_, Drawn { offset, .. }) in self.each() {
            *offset = Pose { position: offset.position * left, angle: offset.angle * left };
        }
    }
}
