use std::f32::consts::TAU;

use engine_core::canvas::StaticShader;
use engine_core::prelude::*;

use super::{Light, Occluders, shadow_map};
use crate::refuse::accept;

/// The numbers of `Light` in light.wgsl.
const LIGHT_UNIFORMS: usize = 8;
const LIGHTS_PER_CALL: usize = Canvas::MAX_UNIFORMS / LIGHT_UNIFORMS;

static LIGHT: StaticShader = StaticShader {
    name: "a light",
    source: concat!(include_str!("light.wgsl"), include_str!("bearing.wgsl")),
};
static NORMALS: StaticShader = StaticShader { name: "normal maps", source: include_str!("normals.wgsl") };
static COMBINE: StaticShader = StaticShader {
    name: "lighting",
    source: concat!(include_str!("combine.wgsl"), include_str!("within_white.wgsl")),
};

type Draw<'a> = &'a dyn Fn(&mut Canvas);

/// Draws a scene in the light of some lamps. Make one in each frame, after setting the camera.
///
/// ```
/// # use engine_core::prelude::*;
/// # use engine_kit::prelude::*;
/// # fn draw(canvas: &mut Canvas, view: &View, map: &Map, walls: &Occluders, hero: Vec2) {
/// let torch = Light::point(hero, 120.0).color(Color::hex(0xffc080));
/// Lighting::new(Color::hex(0x202038), &[torch])
///     .shadows(&[walls])
///     .draw(canvas, |canvas| canvas.map(map, view.time.elapsed()));
/// # }
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct Lighting<'a> {
    ambient: Color,
    lights: &'a [Light],
    occluders: &'a [&'a Occluders],
    wall_depth: f32,
    coarseness: u32,
    normals: Option<Draw<'a>>,
    glow: Option<(f32, Draw<'a>)>,
}

impl<'a> Lighting<'a> {
    /// `ambient` is the light where no lamp reaches. Lamps add to it.
    pub fn new(ambient: Color, lights: &'a [Light]) -> Self {
        Self { ambient, lights, occluders: &[], wall_depth: 0.0, coarseness: 1, normals: None, glow: None }
    }

    /// What casts shadows.
    pub fn shadows(self, occluders: &'a [&'a Occluders]) -> Self {
        Self { occluders, ..self }
    }

    /// Lets light soak this far into what casts a shadow, so that walls show. Keep it below their thickness.
    pub fn wall_depth(self, wall_depth: f32) -> Self {
        Self { wall_depth, ..self }
    }

    /// Works the light out once for each square of this many physical pixels a side, which is quicker.
    pub fn coarseness(self, pixels: u32) -> Self {
        Self { coarseness: pixels, ..self }
    }

    /// `draw` draws normal maps, each as its sprite is drawn in the scene. Green is up in them.
    pub fn normals(self, draw: Draw<'a>) -> Self {
        Self { normals: Some(draw), ..self }
    }

    /// `draw` draws what shines by itself, such as eyes and embers. That is added to the scene, times `strength`.
    pub fn glow(self, strength: f32, draw: Draw<'a>) -> Self {
        Self { glow: Some((strength, draw)), ..self }
    }

    /// Lights what `scene` draws, and puts that on the current layer. What lies beneath it stays as it is.
    pub fn draw(self, canvas: &mut Canvas, scene: impl FnOnce(&mut Canvas)) {
        let scene = canvas.offscreen(Offscreen::VIEW, scene);
        let light = self.light_map(canvas);
        let glow = self.glow.map(|(strength, draw)| (strength, canvas.offscreen(Offscreen::VIEW, draw)));
        let (strength, glow) = glow.unwrap_or((0.0, light));
        canvas.scoped(|canvas| {
            canvas.set_shader_with(&COMBINE, &[strength, canvas.is_hdr().into()], &[light, glow]);
            canvas.cover(scene, Color::WHITE);
        });
    }

    fn light_map(&self, canvas: &mut Canvas) -> ImageId {
        let seen = canvas.visible_rect();
        let lights = self.lights.iter().filter(|light| is_sound(light) && light.bounds().overlaps(seen));
        let kind = Offscreen::VIEW.shrunk(self.coarseness);
        let shadows = shadow_map::draw(canvas, lights.clone(), self.occluders);
        let normals = self.normals.map(|draw| {
            canvas.offscreen(kind, |canvas| {
                canvas.set_shader(&NORMALS, &[]);
                draw(canvas);
            })
        });
        let images = &[shadows, normals.unwrap_or_default()][..1 + usize::from(normals.is_some())];

        canvas.offscreen(kind.hdr(), |canvas| {
            canvas.clear(Color { a: u8::MAX, ..self.ambient });
            let mut lights = lights.zip(0..).peekable();
            while lights.peek().is_some() {
                let group: [_; LIGHTS_PER_CALL] = std::array::from_fn(|_| lights.next());
                let uniforms =
                    group.map(|light| light.map_or([0.0; _], |(light, row)| self.uniforms(light, row)));
                canvas.set_shader_with(&LIGHT, uniforms.as_flattened(), images);
                for ((light, _), index) in group.into_iter().flatten().zip(0..) {
                    let around = Rect { min: Vec2::NEG_ONE, max: Vec2::ONE };
                    canvas.strip(&Vertex::rect(light.bounds(), around, Color { a: index, ..light.color }));
                }
            }
        })
    }

    fn uniforms(&self, light: &Light, row: u32) -> [f32; LIGHT_UNIFORMS] {
        let has_shadows = light.has_shadows
            && !self.occluders.is_empty()
            && accept!(row < shadow_map::SIDE, "Lighting: only the first 2,048 lights in view cast shadows");
        let direction = Vec2::from_angle(light.direction);
        [
            light.intensity * f32::from(light.color.a) / 255.0,
            if has_shadows { row as f32 } else { -1.0 },
            light.softness.max(0.0) / light.radius,
            self.wall_depth / light.radius,
            direction.x,
            direction.y,
            // A point light's cone is so wide that its fading edge lies beyond half a turn.
            if light.spread < TAU { light.spread / 2.0 } else { TAU },
            (light.height / light.radius).max(1e-3),
        ]
    }
}

fn is_sound(light: &Light) -> bool {
    let Light { position, radius, intensity, direction, spread, softness, height, .. } = *light;
    let is_finite = (position + radius + intensity + direction + spread + softness + height).is_finite();
    accept!(is_finite, "Lighting: left out a light with a NaN or infinite value")
        && radius > 1e-3
        && spread > 0.0
}
