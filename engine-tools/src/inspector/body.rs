//! Picking a body, and showing it.

use egui::{Grid, Ui};
use engine_core::math::{Vec2, vec2};
use engine_core::physics::{BodyId, BodyKind, Physics, QueryFilter, Shape};

use super::marks::Lens;
use super::{BodyField, Order, number};

/// In physical pixels. Terrain is only an outline, and a bullet is small.
const REACH: f32 = 4.0;

/// The body under a pixel. What moves goes before what is fixed, and then the nearest.
pub fn at(pixel: Vec2, lens: &Lens, physics: &dyn Physics) -> Option<BodyId> {
    let point = lens.world_of_pixel(pixel);
    let reach = point.distance(lens.world_of_pixel(pixel + vec2(REACH, 0.0)));
    let near = physics.bodies_in(&Shape::circle(reach), point.into(), QueryFilter::ALL);
    let rank = |id: &&BodyId| {
        physics
            .state(**id)
            .map(|body| (body.kind == BodyKind::Fixed, body.pose.position.distance(point) as u32))
    };
    near.iter().min_by_key(rank).copied()
}

pub fn show(ui: &mut Ui, id: BodyId, physics: &dyn Physics, orders: &mut Vec<Order>) {
    let Some(mut body) = physics.state(id) else {
        ui.weak("It does not exist at this step.");
        return;
    };
    let touching = physics.touching(id).len();
    ui.label(format!(
        "{:?}, tag {}, mass {}, touching {touching}",
        body.kind,
        body.tag,
        number::text(body.mass.into())
    ));
    let rows: [(_, &[_]); _] = [
        ("position", &[BodyField::X, BodyField::Y]),
        ("angle", &[BodyField::Angle]),
        ("velocity", &[BodyField::VelocityX, BodyField::VelocityY]),
        ("spin", &[BodyField::Spin]),
    ];
    let shown = if body.kind == BodyKind::Fixed { 2 } else { rows.len() };
    Grid::new("body").min_col_width(64.0).show(ui, |ui| {
        for (name, fields) in &rows[..shown] {
            ui.label(*name);
            for &field in *fields {
                let new = number::field(ui, (*field.of(&mut body)).into(), false);
                orders.extend(new.map(|new| Order::Body(id, field, new as f32)));
            }
            ui.end_row();
        }
    });
}
