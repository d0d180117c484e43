//! rapier sweeps only dynamic bodies, so a fast kinematic one could pass a thin sensor unnoticed.

use engine_core::physics::{Bodies, BodyId, Contact};
use rapier2d::parry::bounding_volume::BoundingVolume;
use rapier2d::parry::query::{ShapeCastOptions, cast_shapes, intersection_test};
use rapier2d::prelude::Vector;

use crate::convert::key_of;
use crate::world::World;

impl World {
    /// Reports a beginning and an end for each body that `id` has passed right through in the latest step,
    /// where either is a sensor. That step's contacts begin at `first`.
    pub fn report_passages(&mut self, id: BodyId, contacts: &mut Vec<Contact>, first: usize) -> Option<()> {
        let (record, body) = (&self.records[id], self.body(id)?);
        let own =
            self.colliders_of(id).next().filter(|_| record.link.has_leapt(body, &record.link.previous))?.1;
        let (travel, end) = (body.translation() - record.link.previous.translation, *own.position());
        let start = end.append_translation(-travel);
        let (mut met, mut still_in) = (Bodies::new(), Bodies::new());
        self.each_near(&own.compute_aabb().merged(&own.shape().compute_aabb(&start)), |other| {
            let other_id = key_of(other.user_data);
            let (place, shape) = (other.position(), other.shape());
            if other_id == id
                || !(own.is_sensor() || other.is_sensor())
                || !own.collision_groups().test(other.collision_groups())
            {
                return;
            }
            let options = ShapeCastOptions::with_max_time_of_impact(1.0);
            if intersection_test(place, shape, &end, own.shape()).is_ok_and(|test| test.intersecting) {
                still_in.push(other_id);
            } else if let Ok(Some(_)) =
                cast_shapes(place, Vector::ZERO, shape, &start, travel, own.shape(), options)
            {
                met.push(other_id);
            }
        });
        met.sort_unstable();
        met.dedup();
        met.retain(|other| !still_in.contains(other) && !record.touching.contains(other));
        // One whose contact this step has ended was left, not passed.
        met.retain(|other| !contacts[first..].iter().any(|seen| seen.other(id) == Some(*other)));
        for other in met {
            let (bodies, point) = ([id, other], end.translation);
            self.report(Contact { began: true, bodies, point, ..Contact::default() }, contacts);
            self.report(Contact { bodies, ..Contact::default() }, contacts);
        }
        Some(())
    }
}
