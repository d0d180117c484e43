//! Vectors, rectangles, and functions that give the same bits on every platform.
//!
//! `f32::sin` and its relatives call the platform's maths library, whose last digit varies. Use the
//! ones here in anything that a replay must reproduce.

pub use glam::{Affine2, IVec2, UVec2, Vec2, ivec2, uvec2, vec2};
pub use libm::{cosf as cos, expf as exp, powf, sinf as sin};
use serde::{Deserialize, Serialize};

/// Every cell of the block from `first` to `last`, both included, row by row.
pub fn cells(first: IVec2, last: IVec2) -> impl Iterator<Item = IVec2> + Clone {
    (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| ivec2(x, y)))
}

/// An upright rectangle, y down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rect {
    /// The top-left corner.
    pub min: Vec2,
    /// The bottom-right corner.
    pub max: Vec2,
}

impl Rect {
    /// From the top-left corner and a size.
    #[inline]
    pub const fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { min: vec2(x, y), max: vec2(x + width, y + height) }
    }

    /// From the centre and a size.
    #[inline]
    pub fn centered(center: Vec2, size: Vec2) -> Self {
        Self { min: center - size / 2.0, max: center + size / 2.0 }
    }

    /// Width and height.
    #[inline]
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// The point in the middle.
    #[inline]
    pub fn center(self) -> Vec2 {
        (self.min + self.max) / 2.0
    }

    /// Larger by `margin` on every side. A negative margin shrinks it, at most to its middle.
    #[inline]
    #[must_use]
    pub fn grow(self, margin: f32) -> Self {
        Self { min: (self.min - margin).min(self.center()), max: (self.max + margin).max(self.center()) }
    }

    /// The smallest rectangle that holds both.
    #[inline]
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Its parts when it is cut into `count` of one width, from the left: the viewports of a split screen.
    pub fn columns(self, count: usize) -> impl Iterator<Item = Self> {
        let edge = move |index: usize| self.min.x + self.size().x * index as f32 / count as f32;
        (0..count).map(move |index| Self {
            min: self.min.with_x(edge(index)),
            max: self.max.with_x(edge(index + 1)),
        })
    }

    /// Whether `point` is inside. The top and left edges count; the other two do not.
    #[inline]
    pub fn contains(self, point: Vec2) -> bool {
        point.cmpge(self.min).all() && point.cmplt(self.max).all()
    }

    /// Whether the two share any area.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        self.min.cmplt(other.max).all() && other.min.cmplt(self.max).all()
    }
}
