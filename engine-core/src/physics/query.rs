use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{BodyId, Layers, Pose, Shape};
use crate::math::Vec2;

/// The answer to a query, in the order of the ids. It reads as a slice, borrows nothing, and allocates
/// only beyond 14 bodies.
pub type Bodies = SmallVec<BodyId, 14>;

/// Which bodies a query sees.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[must_use]
pub struct QueryFilter {
    /// Only bodies on one of these layers.
    pub layers: Layers,
    /// Whether sensors count.
    pub sensors: bool,
    /// A body to pass over, such as the one that is looking.
    pub except: Option<BodyId>,
}

impl QueryFilter {
    /// Every body that is not a sensor.
    pub const SOLID: Self = Self { layers: Layers::ALL, sensors: false, except: None };
    /// Every body.
    pub const ALL: Self = Self { sensors: true, ..Self::SOLID };

    /// Only bodies on one of `layers`.
    pub const fn on(self, layers: Layers) -> Self {
        Self { layers, ..self }
    }

    /// Not `body`.
    pub const fn except(self, body: BodyId) -> Self {
        Self { except: Some(body), ..self }
    }
}

/// Where a ray, a shape or a character met a body.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hit {
    /// What was hit.
    pub body: BodyId,
    /// Its tag.
    pub tag: u64,
    /// The point on its surface.
    pub point: Vec2,
    /// The direction out of its surface there. Zero for a ray that started inside it.
    pub normal: Vec2,
    /// How far the ray, shape or character had come, in pixels.
    pub distance: f32,
}

/// What a query is made with, as an implementation receives it.
#[derive(Clone, Copy, Debug)]
pub struct Probe<'a> {
    /// A shape that is neither a chain nor terrain, or `None` for a point.
    pub shape: Option<&'a Shape>,
    /// Where it starts.
    pub pose: Pose,
    /// How far it is cast. Zero for an overlap.
    pub motion: Vec2,
    /// Which bodies it sees.
    pub filter: QueryFilter,
}

impl Probe<'_> {
    pub(super) fn is_sound(&self) -> bool {
        self.pose.is_sound()
            && super::check::is_vector(self.motion)
            && self.shape.is_none_or(|shape| !shape.is_outline() && shape.check().is_ok())
    }
}
