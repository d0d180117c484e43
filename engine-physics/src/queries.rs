//! Casts and overlaps. They only read, so asking never changes the simulation.

use engine_core::math::Vec2;
use engine_core::physics::{Bodies, BodyId, Hit, Layers, Probe, QueryFilter};
use rapier2d::parry::partitioning::{Bvh, BvhNode};
use rapier2d::parry::query::{self, ShapeCastOptions};
use rapier2d::prelude::*;

use crate::bodies::{key_of, to_rapier};
use crate::shapes::{self, buries};
use crate::world::World;

/// How far a cast came, and the point and normal that it met.
type Impact = (f32, (Vec2, Vec2));

fn passes(filter: &QueryFilter, collider: &Collider) -> bool {
    filter.layers.meets(Layers(collider.collision_groups().memberships.bits()))
        && (filter.sensors || !collider.is_sensor())
        && filter.except != Some(key_of(collider.user_data))
}

impl World {
    /// A collider that was moved is in both; its leaf in the first is merely out of date.
    fn trees(&self) -> [&Bvh; 2] {
        let dispatcher = self.narrow_phase.query_dispatcher();
        let view =
            self.broad_phase.as_query_pipeline(dispatcher, &self.bodies, &self.colliders, Default::default());
        [view.bvh, &self.fresh_tree]
    }

    fn collider_at(&self, leaf: u32) -> Option<&Collider> {
        self.colliders.get_unknown_gen(leaf).map(|(collider, _)| collider)
    }

    /// The colliders that may reach `area`, some of them twice.
    pub fn colliders_near<'a>(&'a self, area: &'a Aabb) -> impl Iterator<Item = &'a Collider> {
        let leaves = self.trees().into_iter().flat_map(|tree| tree.intersect_aabb(area));
        leaves.filter_map(|leaf| self.collider_at(leaf))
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
        let entry = |node: &BvhNode, within| {
            let grown = Aabb::new(node.mins() - half, node.maxs() + half);
            BvhNode::leaf(grown, 0).cast_ray(ray, within)
        };
        let impact = |leaf, within| {
            let collider = self.collider_at(leaf).filter(|collider| passes(filter, collider))?;
            let buried = buries(collider.shape(), collider.position(), ray.origin);
            if buried { Some((0.0, (ray.origin, Vec2::ZERO))) } else { cast(collider, within) }
        };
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
        let collect = |area: Aabb, overlaps: &dyn Fn(&Collider) -> bool| {
            let seen = self.colliders_near(&area).filter(|collider| passes(&probe.filter, collider));
            let inside =
                seen.filter(|one| buries(one.shape(), one.position(), area.center()) || overlaps(one));
            let mut bodies: Bodies = inside.map(|collider| key_of(collider.user_data)).collect();
            bodies.sort_unstable();
            bodies.dedup();
            bodies
        };
        if probe.shape.is_none() {
            let point = probe.pose.position;
            return collect(Aabb::new(point, point), &|collider| {
                collider.shape().as_polyline().is_none()
                    && collider.shape().contains_point(collider.position(), point)
            });
        }
        let found = self.with_shape(probe, |shape, pose| {
            collect(shape.compute_aabb(pose), &|collider| {
                let test = query::intersection_test(collider.position(), collider.shape(), pose, shape);
                test.is_ok_and(|test| test.intersecting)
            })
        });
        found.unwrap_or_default()
    }

    fn with_shape<T>(&self, probe: &Probe, ask: impl Fn(&dyn Shape, &Pose) -> T) -> Option<T> {
        let (shape, pose) = (probe.shape?, to_rapier(probe.pose));
        shapes::with_primitive(shape, |primitive| ask(primitive, &pose)).or_else(|| {
            let (offset, built) = shapes::build(shape, self.parameters.length_unit).ok()?;
            Some(ask(&*built, &(pose * offset)))
        })
    }
}
