//! Terrain is only an outline, so rapier would let a body that is inside it fall on for ever.

use engine_core::math::Vec2;
use engine_core::physics::{BodyEdit, BodyId, Pose};
use rapier2d::prelude::Collider;

use crate::bodies::key_of;
use crate::shapes::buries;
use crate::world::World;

/// In metres. With its middle this far out, a body is pushed the rest of the way by the solver.
const CLEARANCE: f32 = 1.0 / 64.0;

impl World {
    /// Puts out the dynamic bodies that the edits since the last step have left inside terrain.
    pub fn unearth(&mut self) {
        let mut moves: Vec<(BodyId, Vec2)> = Vec::new();
        for edited in self.fresh_leaves.iter().filter_map(|&leaf| self.collider_at(leaf)) {
            if self.is_solid_terrain(edited) || self.is_solid_dynamic(edited) {
                self.each_near(&edited.compute_aabb(), |near| {
                    moves.extend(self.way_out(edited, near).or_else(|| self.way_out(near, edited)));
                });
            }
        }
        for (body, position) in moves {
            let angle = self.state(body).map_or(0.0, |state| state.pose.angle);
            self.edit(body, BodyEdit::Teleport(Pose::new(position, angle)));
        }
    }

    /// Where the body of `buried` has to go, if its middle is inside `terrain`.
    fn way_out(&self, buried: &Collider, terrain: &Collider) -> Option<(BodyId, Vec2)> {
        let meets = self.is_solid_terrain(terrain)
            && self.is_solid_dynamic(buried)
            && buried.collision_groups().test(terrain.collision_groups());
        let middle = meets.then(|| buried.compute_aabb().center())?;
        if !buries(terrain.shape(), terrain.position(), middle) {
            return None;
        }
        let way = terrain.shape().project_point(terrain.position(), middle, false).point - middle;
        let beyond = way.normalize_or(Vec2::NEG_Y) * CLEARANCE * self.parameters.length_unit;
        Some((key_of(buried.user_data), self.bodies[buried.parent()?].translation() + way + beyond))
    }

    fn is_solid_terrain(&self, collider: &Collider) -> bool {
        collider.shape().as_polyline().is_some()
            && !collider.is_sensor()
            && !self.records[key_of(collider.user_data)].one_way
    }

    fn is_solid_dynamic(&self, collider: &Collider) -> bool {
        !collider.is_sensor() && collider.parent().is_some_and(|body| self.bodies[body].is_dynamic())
    }
}
