//! The world as line segments, for debugging.

use std::f32::consts::TAU;

use engine_core::math::{Rect, Vec2};
use engine_core::physics::{BodyId, OutlineKind};
use rapier2d::prelude::*;

use crate::convert::{key_of, to_rapier};
use crate::events::points_of;
use crate::record::JointRecord;
use crate::shapes::each_piece;
use crate::world::World;

const CIRCLE_SEGMENTS: usize = 24;
/// In metres.
const NORMAL_LENGTH: f32 = 0.2;

impl World {
    pub fn outlines(&self, area: Rect, blend: f32, line: &mut dyn FnMut(OutlineKind, Vec2, Vec2)) {
        let area = Aabb::new(area.min, area.max);
        let drawn = |body: Option<BodyId>| {
            let state = body.and_then(|body| self.state(body));
            state.map_or(Pose::IDENTITY, |state| to_rapier(state.previous.lerp(state.pose, blend)))
        };
        let mut near = Vec::new();
        self.each_near(&area, |collider| {
            let id = key_of(collider.user_data);
            near.push(id);
            let kind = if collider.is_sensor() { OutlineKind::Sensor } else { OutlineKind::Collider };
            let pose = drawn(Some(id)) * collider.position_wrt_parent().copied().unwrap_or_default();
            each_piece(collider.shape(), &pose, &area, &mut |points, pose, radius| {
                trace(points, radius, &mut |from, to| line(kind, pose * from, pose * to));
            });
        });
        near.sort_unstable();
        near.dedup();
        for (handle, collider) in near.into_iter().flat_map(|id| self.colliders_of(id)) {
            let pairs = self.rapier.narrow_phase.contact_pairs_with(handle);
            for (point, normal) in
                pairs.filter(|pair| pair.collider1 == handle).flat_map(|pair| points_of(pair, collider))
            {
                line(OutlineKind::Contact, point, point + normal * NORMAL_LENGTH * self.meter());
            }
        }
        for (_, JointRecord { coupling, .. }) in self.joints.iter() {
            let ends =
                [(coupling.other, coupling.ends[1].anchor), (Some(coupling.body), coupling.ends[0].anchor)];
            let [from, to] = ends.map(|(body, anchor)| {
                let pose = drawn(body);
                if body.and_then(|id| self.body(id)).is_some_and(|body| !body.is_fixed()) {
                    line(OutlineKind::Joint, pose.translation, pose * anchor);
                }
                pose * anchor
            });
            line(OutlineKind::Joint, from, to);
        }
    }
}

fn trace(points: &[Vec2], radius: f32, line: &mut dyn FnMut(Vec2, Vec2)) {
    let (first, last) = (points[0], points[points.len() - 1]);
    if radius == 0.0 {
        points.windows(2).for_each(|edge| line(edge[0], edge[1]));
        if points.len() > 2 {
            line(last, first);
        }
        return;
    }
    // Half a circle about each end, and the sides between them. A circle gets a spoke, to show it turning.
    let side = (last - first).normalize_or(Vec2::Y).perp() * radius;
    for (center, other, start) in [(first, last, side), (last, first, -side)] {
        let rim = |index: usize| {
            center + Vec2::from_angle(TAU * index as f32 / CIRCLE_SEGMENTS as f32).rotate(start)
        };
        (0..CIRCLE_SEGMENTS / 2).for_each(|index| line(rim(index), rim(index + 1)));
        line(center + start, if first == last { center } else { other + start });
    }
}
