//! Terrain's patches, and its inside. rapier knows terrain only as an outline.

use std::sync::Arc;

use engine_core::math::{Rect, Vec2};
use engine_core::physics::{BodyId, TerrainPatches};
use rapier2d::prelude::{Aabb, Pose};

use crate::convert::{key_of, user_data};
use crate::record::{Form, Patchwork};
use crate::shapes::{buries, clipped_polyline, crossing};
use crate::world::World;

impl Patchwork {
    fn area(&self, place: [i32; 2]) -> Aabb {
        let corner =
            |step: f32| self.grid.min + Vec2::from(place.map(|at| at as f32 + step)) * self.grid.size();
        Aabb::new(corner(0.0), corner(1.0))
    }

    fn buries(&self, point: Vec2) -> bool {
        let place = ((point - self.grid.min) / self.grid.size()).floor().as_ivec2().to_array();
        let winding = |ring: &Vec<Vec2>| {
            let closing = crossing(ring[ring.len() - 1], ring[0], point);
            closing + ring.windows(2).map(|edge| crossing(edge[0], edge[1], point)).sum::<i32>()
        };
        self.patches.get(&place).is_some_and(|loops| loops.iter().map(winding).sum::<i32>() != 0)
    }
}

/// The user data of a patch's collider.
fn patch_data(id: BodyId, [column, row]: [i32; 2]) -> u128 {
    u128::from(column as u32) << 96 | u128::from(row as u32) << 64 | user_data(id)
}

impl World {
    pub fn patch(&mut self, id: BodyId, changes: &TerrainPatches) {
        if !matches!(&self.records[id].form, Form::Patched(patchwork) if patchwork.grid == changes.grid) {
            self.start_patchwork(id, changes.grid);
        }
        for (place, loops) in &changes.patches {
            self.replace_patch(id, place.to_array(), loops);
        }
        self.doubt(id);
    }

    pub fn start_patchwork(&mut self, id: BodyId, grid: Rect) {
        self.delist_terrain(id);
        let record = &mut self.records[id];
        record.form = Form::Patched(Arc::new(Patchwork { grid, patches: Default::default() }));
        self.rapier.detach_all(record.link.body);
        self.enlist_terrain(id);
    }

    pub fn replace_patch(&mut self, id: BodyId, place: [i32; 2], loops: &Arc<[Vec<Vec2>]>) {
        let Form::Patched(patchwork) = &mut self.records[id].form else { return };
        let (area, patches) = (patchwork.area(place), &mut Arc::make_mut(patchwork).patches);
        let old =
            if loops.is_empty() { patches.remove(&place) } else { patches.insert(place, loops.clone()) };
        let data = patch_data(id, place);
        let old = old.and_then(|_| self.colliders_of(id).find(|(_, collider)| collider.user_data == data));
        let (record, old) = (&self.records[id], old.map(|(handle, _)| handle));
        let body = record.link.body;
        match (old, clipped_polyline(loops, &area)) {
            (Some(old), Some(shape)) => {
                self.rapier.colliders[old].set_shape(shape);
                self.rapier.show_to_queries(old, body);
            }
            (Some(old), None) => self.rapier.detach(old),
            (None, Some(shape)) => {
                let mut collider = record.collider(id, (Pose::IDENTITY, shape), self.meter());
                collider.user_data = data;
                self.rapier.attach(collider, body);
            }
            (None, None) => {}
        }
        self.rapier.fresh_ground.push(area.transform_by(self.rapier.bodies[body].position()));
    }

    /// Call it once a body has its form.
    pub fn enlist_terrain(&mut self, id: BodyId) {
        let form = &self.records[id].form;
        self.agenda.terrains.extend(form.is_terrain().then_some(id));
        self.agenda.patched.extend(matches!(form, Form::Patched(_)).then_some(id));
        self.note_ground(id);
    }

    /// Call it before a body loses its form.
    pub fn delist_terrain(&mut self, id: BodyId) {
        if self.records[id].form.is_terrain() {
            self.note_ground(id);
            self.agenda.terrains.retain(|other| *other != id);
            self.agenda.patched.retain(|other| *other != id);
        }
    }

    /// Has the next step look at what lies where this body is, if it is terrain.
    pub fn note_ground(&mut self, id: BodyId) {
        self.rapier.fresh_ground.extend(self.ground_of(id));
    }

    /// A box around a body that is terrain.
    pub fn ground_of(&self, id: BodyId) -> Option<Aabb> {
        match &self.records[id].form {
            Form::Patched(patchwork) => {
                let areas = patchwork.patches.keys().map(|place| patchwork.area(*place));
                let all = areas.reduce(|a, b| Aabb::new(a.mins.min(b.mins), a.maxs.max(b.maxs)))?;
                Some(all.transform_by(self.body(id)?.position()))
            }
            form if form.is_terrain() => Some(self.colliders_of(id).next()?.1.compute_aabb()),
            Form::Whole(_) => None,
        }
    }

    /// Visits each body of terrain that has `point` inside its solid part, some of them twice.
    pub fn each_burying(&self, point: Vec2, mut visit: impl FnMut(BodyId)) {
        if self.agenda.terrains.len() > self.agenda.patched.len() {
            self.each_near(&Aabb::new(point, point), |collider| {
                let id = key_of(collider.user_data);
                if collider.shape().as_polyline().is_some()
                    && matches!(self.records[id].form, Form::Whole(_))
                    && buries(collider.shape(), collider.position(), point)
                {
                    visit(id);
                }
            });
        }
        for &id in &self.agenda.patched {
            let record = &self.records[id];
            let local = self.rapier.bodies[record.link.body].position().inverse_transform_point(point);
            if matches!(&record.form, Form::Patched(patchwork) if patchwork.buries(local)) {
                visit(id);
            }
        }
    }
}
