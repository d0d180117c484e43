use serde::{Deserialize, Serialize};

use super::BodyId;
use crate::math::Vec2;

/// Two bodies began or ceased to touch. Each beginning is followed by exactly one end, also when one
/// of them is removed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Contact {
    /// True for a beginning, false for an end.
    pub began: bool,
    /// The two bodies. In an end, either may no longer exist.
    pub bodies: [BodyId; 2],
    /// Their tags, in the same order.
    pub tags: [u64; 2],
    /// Whether either is a sensor.
    pub sensor: bool,
    /// Where they met; with a sensor, where the body that entered it is. Zero in an end.
    pub point: Vec2,
    /// The direction in which the second body pushes the first. Zero with a sensor, and in an end.
    pub normal: Vec2,
    /// How hard they hit: the change in momentum. Zero unless one is dynamic and neither a sensor.
    pub impulse: f32,
}

impl Contact {
    /// The body that `body` touched or left, if it is one of the two.
    pub fn other(&self, body: BodyId) -> Option<BodyId> {
        self.seen_from(body).map(|contact| contact.bodies[1])
    }

    /// This contact with `body` first, so that the normal points at it, if it is one of the two.
    pub fn seen_from(&self, body: BodyId) -> Option<Self> {
        self.either_way().find(|contact| contact.bodies[0] == body)
    }

    /// The bodies with these two tags, in this order, if they have just begun to touch.
    pub fn began_between(&self, first_tag: u64, second_tag: u64) -> Option<[BodyId; 2]> {
        let found = self.either_way().find(|contact| contact.tags == [first_tag, second_tag]);
        found.filter(|contact| contact.began).map(|contact| contact.bodies)
    }

    fn either_way(&self) -> impl Iterator<Item = Self> {
        let Self { bodies: [a, b], tags: [tag_a, tag_b], normal, .. } = *self;
        [*self, Self { bodies: [b, a], tags: [tag_b, tag_a], normal: -normal, ..*self }].into_iter()
    }
}
