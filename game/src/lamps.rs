//! The light of a level: its map's `ambient` colour, its lamps, and the glow of the robot, keys and doors.

use std::sync::{Arc, OnceLock};

use engine_core::assets::Property;
use engine_core::math::sin;
use engine_core::prelude::*;
use engine_kit::prelude::*;

use crate::level::Level;
use crate::thing::Kind;

/// More than are ever in view at once.
const MOST_LIGHTS: usize = 24;
const FLAME: Color = Color::hex(0xffb860);
/// From the middle of a lamp's picture.
const FLAME_OFFSET: Vec2 = vec2(0.0, -11.0);

/// What casts shadows. It follows from the map, so it is made when first needed and is never saved.
#[derive(Clone, Default)]
pub struct Walls(Arc<OnceLock<Occluders>>);

/// Draws `scene` in the level's light, or as it is if the map sets no `ambient`.
pub fn draw_lit(
    canvas: &mut Canvas,
    view: &View,
    level: &Level,
    keys: &[u32],
    scene: impl FnOnce(&mut Canvas),
) {
    let Some(&Property::Color(Some(ambient))) = level.map.properties.get("ambient") else {
        return scene(canvas);
    };
    let lamps = level.map.objects().filter(|object| object.class == "lamp").map(|lamp| {
        let flicker = 1.1 + 0.06 * sin(12.0 * level.clock + lamp.id as f32);
        Light::point(lamp.center() + FLAME_OFFSET, 130.0).color(FLAME).intensity(flicker)
    });
    let place = |body| Some(view.pose(body)?.position);
    let robot = place(level.player.motor.body).map(|at| Light::point(at, 90.0).intensity(0.5));
    let goals = level.all(Kind::Key).filter(|key| !keys.contains(&key.id)).chain(level.all(Kind::Door));
    let goals =
        goals.filter_map(|goal| Some(Light::point(place(goal.body)?, 48.0).color(FLAME).intensity(0.8)));

    let seen = canvas.visible_rect();
    let in_view =
        |light: &Light| Rect::centered(light.position, Vec2::splat(2.0 * light.radius)).overlaps(seen);
    let mut in_view = robot.into_iter().chain(goals).chain(lamps).filter(in_view);
    let lights: [_; MOST_LIGHTS] =
        std::array::from_fn(|_| in_view.next().unwrap_or(Light::point(Vec2::ZERO, 0.0)));
    let walls = level.walls.0.get_or_init(|| Occluders::from_layer(&level.map, "ground").unwrap_or_default());
    // The art has no detail smaller than its own pixel, so the light needs none either.
    let lighting = Lighting::new(ambient, &lights).coarseness(canvas.screen().scale() as u32);
    lighting.shadows(&[walls]).wall_depth(12.0).draw(canvas, scene);
}
