//! Finds colliders by where they are.

use rapier2d::parry::partitioning::Bvh;
use rapier2d::prelude::{Aabb, Collider};

use crate::world::World;

impl World {
    /// A collider that was moved is in both; its leaf in the first is merely out of date.
    pub fn trees(&self) -> impl Iterator<Item = &Bvh> {
        let rapier = &self.rapier;
        let dispatcher = rapier.narrow_phase.query_dispatcher();
        let view = rapier.broad_phase.as_query_pipeline(
            dispatcher,
            &rapier.bodies,
            &rapier.colliders,
            Default::default(),
        );
        [view.bvh, &rapier.fresh_tree].into_iter().filter(|tree| !tree.is_empty())
    }

    pub fn collider_at(&self, leaf: u32) -> Option<&Collider> {
        let found = self.rapier.colliders.get_unknown_gen(leaf);
        found.map(|(collider, _)| collider).filter(|collider| collider.is_enabled())
    }

    /// Visits the colliders that may reach `area`, some of them twice.
    pub fn each_near<'a>(&'a self, area: &Aabb, mut visit: impl FnMut(&'a Collider)) {
        for tree in self.trees() {
            tree.intersect_aabb(area).filter_map(|leaf| self.collider_at(leaf)).for_each(&mut visit);
        }
    }

    /// Visits the colliders that were added or moved since the last step, and those where terrain was.
    pub fn each_disturbed<'a>(&'a self, mut visit: impl FnMut(&'a Collider)) {
        self.rapier.fresh_leaves.iter().filter_map(|leaf| self.collider_at(*leaf)).for_each(&mut visit);
        self.rapier.fresh_ground.iter().for_each(|area| self.each_near(area, &mut visit));
    }
}
