//! A picture with a row for each light, which holds how near the first wall is in each direction.

use engine_core::canvas::StaticShader;
use engine_core::prelude::*;

use super::{Light, Occluders, bearing};

/// Texels in a row, and the most rows: the longest side that every device allows.
pub(super) const SIDE: u32 = 2048;
/// Rows come in steps of this many, so that the picture seldom changes its size.
const ROW_STEP: u32 = 16;
/// Edges go to the canvas this many at a time.
const BATCH: usize = 32;

static SHADER: StaticShader = StaticShader {
    name: "the shadow map",
    source: concat!(include_str!("shadow_map.wgsl"), include_str!("bearing.wgsl")),
};

/// Each light has the row of its index.
pub(super) fn draw<'a>(
    canvas: &mut Canvas,
    lights: impl Iterator<Item = &'a Light> + Clone,
    occluders: &[&Occluders],
) -> ImageId {
    let rows = (lights.clone().count() as u32).clamp(1, SIDE).next_multiple_of(ROW_STEP);
    canvas.offscreen(Offscreen::sized(uvec2(SIDE, rows)).hdr(), |canvas| {
        canvas.set_blend(Blend::Lighten);
        canvas.set_shader(&SHADER, &[]);
        let mut spans =
            Spans { canvas, quads: [[Vertex::new(Vec2::ZERO, Vec2::ZERO, Color::WHITE); _]; _], count: 0 };
        for (light, row) in lights.zip(0..rows).filter(|(light, _)| light.has_shadows) {
            for occluders in occluders {
                occluders.each_near(light.bounds(), &mut |edge| {
                    edge.facing(light.position)
                        .inspect(|ends| spans.add_edge(*ends, light.radius, row as f32));
                });
            }
        }
        spans.flush();
    })
}

/// The stretches of rows that edges cover, on their way to the canvas.
struct Spans<'a> {
    canvas: &'a mut Canvas,
    quads: [[Vertex; 4]; BATCH],
    count: usize,
}

impl Spans<'_> {
    fn add_edge(&mut self, [first, last]: [Vec2; 2], radius: f32, row: f32) {
        // Its dot product with a direction is how many times the distance to the edge goes into the radius.
        let line = (first - last).perp() * (radius / first.perp_dot(last));
        let (start, end) = (bearing(first), bearing(last));
        if !(1.0..f32::INFINITY).contains(&line.length_squared()) {
            // It is out of reach, or the light is on its line.
        } else if start < end {
            self.add(start, end, row, line);
        } else if start - end > 1.0 {
            self.add(start, 4.0, row, line);
            self.add(0.0, end, row, line);
        }
    }

    fn add(&mut self, start: f32, end: f32, row: f32, line: Vec2) {
        let texels = SIDE as f32 / 4.0;
        let rect = Rect { min: vec2(start * texels, row), max: vec2(end * texels, row + 1.0) };
        self.quads[self.count] = Vertex::rect(rect, Rect { min: line, max: line }, Color::WHITE);
        self.count += 1;
        if self.count == BATCH {
            self.flush();
        }
    }

    fn flush(&mut self) {
        const INDICES: [u32; 6 * BATCH] = {
            let (mut indices, mut at) = ([0; _], 0);
            while at < indices.len() {
                indices[at] = (at / 6 * 4 + [0, 1, 2, 2, 1, 3][at % 6]) as u32;
                at += 1;
            }
            indices
        };
        let count = std::mem::take(&mut self.count);
        self.canvas.triangles(self.quads[..count].as_flattened(), &INDICES[..6 * count]);
    }
}
