use std::f32::consts::FRAC_PI_4;

use serde::{Deserialize, Serialize};

use super::{Hit, check};
use crate::math::Vec2;

/// How [`Physics::move_character`](super::Physics::move_character) treats what is in the way.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct CharacterSettings {
    /// The direction away from the floor. Zero, for a view from above, makes every surface a wall.
    pub up: Vec2,
    /// The steepest slope that is a floor, in radians. The default is 45°.
    pub max_slope: f32,
    /// The highest ledge that it walks onto, in pixels. The default is 4.
    pub step_height: f32,
    /// The deepest drop that it walks down without leaving the floor, besides slopes. The default is 4.
    pub snap_distance: f32,
    /// The most force that it pushes dynamic bodies with, per unit of its own mass. The default, 4,000,
    /// shifts a crate about eight times as heavy as the character.
    pub push_strength: f32,
    /// Whether this move drops through the one-way platform underfoot.
    pub drop_through: bool,
}

impl CharacterSettings {
    /// The defaults, for a view from the side.
    pub const SIDE_VIEW: Self = Self {
        up: Vec2::NEG_Y,
        max_slope: FRAC_PI_4,
        step_height: 4.0,
        snap_distance: 4.0,
        push_strength: 4000.0,
        drop_through: false,
    };
    /// For a view from above: it slides along whatever it meets.
    pub const TOP_DOWN: Self = Self { up: Vec2::ZERO, ..Self::SIDE_VIEW };

    pub(super) fn is_sound(&self) -> bool {
        let amounts = [self.max_slope, self.step_height, self.snap_distance, self.push_strength];
        check::is_vector(self.up) && amounts.iter().all(|amount| *amount >= 0.0 && check::is_amount(*amount))
    }
}

impl Default for CharacterSettings {
    fn default() -> Self {
        Self::SIDE_VIEW
    }
}

/// What came of one move of a character.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CharacterMove {
    /// How far it gets, not counting a ride on its floor.
    pub motion: Vec2,
    /// What it stands on.
    pub floor: Option<Hit>,
    /// What stopped it sideways.
    pub wall: Option<Hit>,
    /// What stopped it on the way up.
    pub ceiling: Option<Hit>,
    /// The velocity of the floor under it, which carries it along.
    pub floor_velocity: Vec2,
    /// Whether it is slipping down a slope too steep to stand on.
    pub sliding: bool,
    /// Whether the wall is a dynamic body, which it is pushing.
    pub pushing: bool,
    /// Whether it is squeezed into something, with no way out.
    pub crushed: bool,
}
