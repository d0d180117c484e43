use std::collections::VecDeque;

use engine_core::prelude::*;
use serde::{Deserialize, Serialize};

use crate::refuse::{accept, seconds};

/// Two triangles from each side of a segment to its middle. A point has a left, a middle and a right vertex.
const SEGMENT: [u32; 12] = [0, 1, 3, 3, 1, 4, 1, 2, 4, 4, 2, 5];

/// A ribbon behind something that moves, which narrows and fades with age.
///
/// ```
/// # use engine_core::prelude::*;
/// # use engine_kit::prelude::*;
/// # fn example(ctx: &mut Context, canvas: &mut Canvas, view: &View, comet: Vec2) {
/// let mut trail = Trail::new(0.4, 6.0).colors(Color::YELLOW, Color::RED.with_alpha(0.0));
/// trail.follow(comet, ctx.time.delta()); // in each step
/// trail.draw(canvas, view);
/// # }
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trail {
    /// Each place with its age in seconds, newest first.
    points: VecDeque<(Vec2, f32)>,
    seconds: f32,
    width: f32,
    colors: [Color; 2],
    image: Option<ImageId>,
}

impl Trail {
    /// A white trail that lasts `seconds`, and is `width` wide at its head.
    pub fn new(seconds: f32, width: f32) -> Self {
        let colors = [Color::WHITE, Color::WHITE.with_alpha(0.0)];
        Self { points: VecDeque::new(), seconds: seconds!("Trail::new", seconds), width, colors, image: None }
    }

    /// Sets the colours of its two ends.
    #[must_use]
    pub fn colors(self, head: Color, tail: Color) -> Self {
        Self { colors: [head, tail], ..self }
    }

    /// Stretches `image` along it, with its left edge at the head. Without one, the trail has soft sides.
    #[must_use]
    pub fn image(self, image: ImageId) -> Self {
        Self { image: Some(image), ..self }
    }

    /// Ages it by `delta` seconds, and moves its head to `position`. Call it in each step.
    pub fn follow(&mut self, position: Vec2, delta: f32) {
        let delta = seconds!("Trail::follow", delta);
        if delta > 0.0 && accept!(position.is_finite(), "Trail::follow: refused {position}") {
            self.points.iter_mut().for_each(|(_, age)| *age += delta);
            while self.points.pop_back_if(|(_, age)| *age > self.seconds + delta).is_some() {}
            self.points.push_front((position, 0.0));
        }
    }

    /// Removes all of it, as after a teleport.
    pub fn clear(&mut self) {
        self.points.clear();
    }

    /// Draws it, with its head between the last two steps as a body's pose is.
    pub fn draw(&self, canvas: &mut Canvas, view: &View) {
        let (Some(&(newest, _)), Some(&(before, step))) = (self.points.front(), self.points.get(1)) else {
            return;
        };
        let lag = step * (1.0 - view.time.blend());
        let point = |index: usize| match index {
            0 => (before.lerp(newest, view.time.blend()), 0.0),
            index => (self.points[index].0, self.points[index].1 - lag),
        };
        let rib = |index: usize| {
            let (middle, age) = point(index);
            let worn = (age / self.seconds).min(1.0);
            // Not from the blended head, which can be a rounding error away from the next point.
            let along = self.points[(index + 1).min(self.points.len() - 1)].0
                - self.points[index.saturating_sub(1)].0;
            let side = along.normalize_or_zero().perp() * self.width * (1.0 - worn) / 2.0;
            let color = self.colors[0].lerp(self.colors[1], worn);
            let edge = if self.image.is_some() { color } else { color.with_alpha(0.0) };
            [(-1.0, edge), (0.0, color), (1.0, edge)].map(|(across, color)| {
                Vertex::new(middle + side * across, vec2(worn, 0.5 + across / 2.0), color)
            })
        };
        let mut last = rib(0);
        for next in (1..self.points.len()).map(rib) {
            let ribs = [std::mem::replace(&mut last, next), next];
            let mut segment = canvas.triangles(ribs.as_flattened(), &SEGMENT);
            self.image.inspect(|image| _ = segment.image(*image));
        }
    }
}
