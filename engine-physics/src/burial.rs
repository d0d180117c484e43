//! Terrain is only an outline, so rapier would let a body that is inside it fall on for ever.

use engine_core::math::Vec2;
use engine_core::physics::{BodyEdit, BodyId, Pose};
use rapier2d::prelude::Collider;

use crate::convert::key_of;
use crate::world::World;

/// In metres. With its middle this far out, a body is pushed the rest of the way by the solver.
const CLEARANCE: f32 = 1.0 / 64.0;

impl World {
    /// Puts out the dynamic bodies that the edits since the last step have left inside terrain.
    pub fn unearth(&mut self) {
        if self.agenda.terrains.is_empty() {
            return;
        }
        let mut moves: Vec<(BodyId, Vec2)> = Vec::new();
        self.each_disturbed(|collider| moves.extend(self.way_out(collider)));
        for (body, position) in moves {
            let angle = self.state(body).map_or(0.0, |state| state.pose.angle);
            self.edit(body, BodyEdit::Teleport(Pose::new(position, angle)));
        }
    }

    /// Where the body of `buried` has to go, if its middle is inside solid terrain.
    fn way_out(&self, buried: &Collider) -> Option<(BodyId, Vec2)> {
        let id = key_of(buried.user_data);
        let body = self.body(id).filter(|body| body.is_dynamic() && !buried.is_sensor())?;
        let (middle, mut around) = (buried.compute_aabb().center(), None);
        self.each_burying(middle, |terrain| {
            let traits = &self.records[terrain].traits;
            if !traits.sensor && !traits.one_way && traits.meets(&self.records[id].traits) {
                around = Some(terrain);
            }
        });
        let ways = self
            .colliders_of(around?)
            .map(|(_, edges)| edges.shape().project_point(edges.position(), middle, false).point - middle);
        let way = ways.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))?;
        let beyond = way.normalize_or(Vec2::NEG_Y) * CLEARANCE * self.meter();
        Some((id, body.translation() + way + beyond))
    }
}
