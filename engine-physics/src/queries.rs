//! Casts and overlaps. They only read, so asking never changes the simulation.

use engine_core::math::Vec2;
use engine_core::physics::{Bodies, BodyId, Hit, Layers, Probe, QueryFilter};
use rapier2d::parry::bounding_volume::BoundingVolume;
use rapier2d::parry::partitioning::BvhNode;
use rapier2d::parry::query::{self, ShapeCastOptions};
use rapier2d::prelude::*;

use crate::convert::{key_of, to_rapier};
use crate::shapes;
use crate::world::World;

/// In pixels. A cast that passes this close to the box around a body is tested against the body.
const GRAZE: f32 = 0.01;

/// How far a cast came, and the point and normal that it met.
type Impact = (f32, (Vec2, Vec2));

fn admits(filter: &QueryFilter, id: BodyId, layers: Layers, is_sensor: bool) -> bool {
    filter.layers.meets(layers) && (filter.sensors || !is_sensor) && filter.except != Some(id)
}

fn passes(filter: &QueryFilter, collider: &Collider) -> bool {
    let layers = Layers(collider.collision_groups().memberships.bits());
    admits(filter, key_of(collider.user_data), layers, collider.is_sensor())
}

fn is_upright_box(shape: &dyn Shape, pose: &Pose) -> bool {
    pose.rotation == Rotation::IDENTITY && shape.shape_type() == ShapeType::Cuboid
}

impl World {
    /// Visits the terrain that has `point` inside it, and passes `filter`.
    fn each_around(&self, point: Vec2, filter: &QueryFilter, mut visit: impl FnMut(BodyId)) {
        self.each_burying(point, |id| {
            let traits = &self.records[id].traits;
            if admits(filter, id, traits.layers, traits.sensor) {
                visit(id);
            }
        });
    }

    pub fn first_hit(&self, probe: &Probe) -> Option<Hit> {
        let (start, length) = (probe.pose.position, probe.motion.length());
        let direction = probe.motion.normalize_or(Vec2::X);
        if probe.shape.is_none() {
            let ray = Ray::new(start, direction);
            return self.nearest(&ray, Vec2::ZERO, length, &probe.filter, |collider, within| {
                let hit =
                    collider.shape().cast_ray_and_get_normal(collider.position(), &ray, within, true)?;
                let normal = if hit.time_of_impact > 0.0 { hit.normal } else { Vec2::ZERO };
                Some((hit.time_of_impact, (ray.point_at(hit.time_of_impact), normal)))
            });
        }
        self.with_shape(probe, |shape, pose| {
            let bounds = shape.compute_aabb(pose);
            let ray = Ray::new(bounds.center(), direction);
            self.nearest(&ray, bounds.half_extents(), length, &probe.filter, |collider, within| {
                let options = ShapeCastOptions {
                    stop_at_penetration: false,
                    ..ShapeCastOptions::with_max_time_of_impact(within)
                };
                let place = collider.position();
                let hit =
                    query::cast_shapes(place, Vec2::ZERO, collider.shape(), pose, direction, shape, options);
                let hit = hit.ok()??;
                Some((hit.time_of_impact, (place * hit.witness1, place.rotation * hit.normal1)))
            })
        })?
    }

    /// The nearest impact of a box of `half` this size, or what it holds, moving along `ray`.
    fn nearest(
        &self,
        ray: &Ray,
        half: Vec2,
        mut within: f32,
        filter: &QueryFilter,
        cast: impl Fn(&Collider, f32) -> Option<Impact>,
    ) -> Option<Hit> {
        let mut around = None;
        self.each_around(ray.origin, filter, |id| around = Some(id));
        if let Some(body) = around {
            let tag = self.records[body].tag;
            return Some(Hit { body, tag, point: ray.origin, normal: Vec2::ZERO, distance: 0.0 });
        }
        // Dividing by something tiny rather than 0 keeps NaN out, and the margin keeps a graze in.
        let pace = Vec2::select(ray.dir.abs().cmplt(Vec2::splat(1e-20)), Vec2::splat(1e20), ray.dir.recip());
        let (lead, trail) = (ray.origin + half + GRAZE, ray.origin - half - GRAZE);
        let entry = |node: &BvhNode, _| {
            let (a, b) = ((node.mins() - lead) * pace, (node.maxs() - trail) * pace);
            let enters = a.min(b).max_element().max(0.0);
            if enters <= a.max(b).min_element() { enters } else { f32::MAX }
        };
        let impact =
            |leaf, within| cast(self.collider_at(leaf).filter(|collider| passes(filter, collider))?, within);
        let mut best = None;
        for tree in self.trees() {
            // The search takes only what is nearer than its bound, but a hit at the very end counts.
            if let Some((leaf, (distance, (point, normal)))) = tree.find_best(within.next_up(), entry, impact)
            {
                let body: BodyId = key_of(self.collider_at(leaf)?.user_data);
                (best, within) =
                    (Some(Hit { body, tag: self.records[body].tag, point, normal, distance }), distance);
            }
        }
        best
    }

    pub fn overlaps(&self, probe: &Probe) -> Bodies {
        let mut bodies = Bodies::new();
        let mut collect = |area: Aabb, overlaps: &dyn Fn(&Collider) -> bool| {
            self.each_near(&area, |one| {
                if passes(&probe.filter, one) && overlaps(one) {
                    bodies.push(key_of(one.user_data));
                }
            });
            self.each_around(area.center(), &probe.filter, |id| bodies.push(id));
        };
        if probe.shape.is_none() {
            let point = probe.pose.position;
            collect(Aabb::new(point, point), &|one| {
                one.shape().as_polyline().is_none() && one.shape().contains_point(one.position(), point)
            });
        }
        self.with_shape(probe, |shape, pose| {
            let (area, is_area) = (shape.compute_aabb(pose), is_upright_box(shape, pose));
            collect(area, &|one| {
                if is_area && is_upright_box(one.shape(), one.position()) {
                    return one.compute_aabb().intersects(&area);
                }
                query::intersection_test(one.position(), one.shape(), pose, shape)
                    .is_ok_and(|test| test.intersecting)
            });
        });
        bodies.sort_unstable();
        bodies.dedup();
        bodies
    }

    fn with_shape<T>(&self, probe: &Probe, mut ask: impl FnMut(&dyn Shape, &Pose) -> T) -> Option<T> {
        let (shape, pose) = (probe.shape?, to_rapier(probe.pose));
        shapes::with_primitive(shape, |primitive| ask(primitive, &pose)).or_else(|| {
            let (offset, built) = shapes::build(shape, self.meter()).ok()?;
            Some(ask(&*built, &(pose * offset)))
        })
    }
}
