//! Adds and removes rapier's colliders, and keeps queries aware of them until the next step.
//!
//! The slot of a removed collider must not be used again before that step. rapier's broad phase finds a
//! removed collider's pairs by its slot. If a new collider has taken that, the pairs stay for ever, and a game
//! that adds and removes bullets grows without end.

use engine_core::physics::{BodyId, BodyKind};
use rapier2d::prelude::*;

use crate::convert::user_data;
use crate::record::Record;
use crate::world::Rapier;

impl Record {
    pub fn collider(&self, id: BodyId, (offset, shape): (Pose, SharedShape), meter: f32) -> Collider {
        let traits = &self.traits;
        let [layers, meets] = [traits.layers, traits.collides_with].map(|set| Group::from_bits_retain(set.0));
        let mut hooks = ActiveHooks::empty();
        hooks.set(ActiveHooks::FILTER_CONTACT_PAIRS, traits.one_way || self.character.is_some());
        hooks.set(ActiveHooks::MODIFY_SOLVER_CONTACTS, traits.one_way);
        let mut collider = ColliderBuilder::new(shape)
            .position(offset)
            .sensor(traits.sensor)
            .friction(traits.friction)
            .friction_combine_rule(CoefficientCombineRule::GeometricMean)
            .restitution(traits.bounce)
            .restitution_combine_rule(CoefficientCombineRule::Max)
            .collision_groups(InteractionGroups::new(layers, meets, InteractionTestMode::And))
            // By default a kinematic hero would touch neither a fixed sensor nor a kinematic enemy.
            .active_collision_types(ActiveCollisionTypes::all() - ActiveCollisionTypes::FIXED_FIXED)
            .active_events(ActiveEvents::COLLISION_EVENTS)
            .active_hooks(hooks)
            .user_data(user_data(id))
            .build();
        self.weigh(&mut collider, &offset, meter);
        collider
    }

    pub fn weigh(&self, collider: &mut Collider, offset: &Pose, meter: f32) {
        match self.traits.mass {
            Some(mass) => collider.set_mass(mass),
            None => collider.set_density(self.traits.density / (meter * meter)),
        }
        // rapier spins a body about its centre of mass, but the game says where a kinematic one is.
        if self.kind == BodyKind::Kinematic {
            let local_com = offset.inverse().translation;
            collider.set_mass_properties(MassProperties { local_com, ..collider.mass_properties() });
        }
    }
}

impl Rapier {
    pub fn attach(&mut self, collider: Collider, body: RigidBodyHandle) {
        // rapier gives out the latest freed slots first.
        let stand_in = |_| self.colliders.insert(ColliderBuilder::ball(1.0).enabled(false));
        self.stand_ins.extend((0..std::mem::take(&mut self.vacancies)).map(stand_in));
        let handle = self.colliders.insert_with_parent(collider, body, &mut self.bodies);
        self.most_colliders = self.most_colliders.max(self.colliders.len());
        self.most_bodies = self.most_bodies.max(self.bodies.len());
        self.show_to_queries(handle, body);
    }

    pub fn detach(&mut self, collider: ColliderHandle) {
        self.colliders.remove(collider, &mut self.islands, &mut self.bodies, &mut self.soft_bodies, false);
        self.vacancies += 1;
    }

    pub fn detach_all(&mut self, body: RigidBodyHandle) {
        while let Some(&collider) = self.bodies[body].colliders().first() {
            self.detach(collider);
        }
    }

    /// Its colliders must be gone.
    pub fn remove_body(&mut self, body: RigidBodyHandle) {
        self.bodies.remove(
            body,
            &mut self.islands,
            &mut self.colliders,
            &mut self.impulse_joints,
            &mut self.multibody_joints,
            &mut self.soft_bodies,
            true,
        );
    }

    /// Brings a collider up to date with its body, and lists it until the next step.
    pub fn show_to_queries(&mut self, handle: ColliderHandle, body: RigidBodyHandle) {
        let collider = &mut self.colliders[handle];
        let offset = collider.position_wrt_parent().copied().unwrap_or_default();
        collider.set_position(self.bodies[body].position() * offset);
        let leaf = handle.into_raw_parts().0;
        self.fresh_tree.insert(collider.compute_aabb(), leaf);
        self.fresh_leaves.push(leaf);
    }

    /// Forgets the edits that the step has just taken in.
    pub fn forget_edits(&mut self) {
        for stand_in in std::mem::take(&mut self.stand_ins) {
            self.detach(stand_in);
        }
        self.vacancies = 0;
        // The stand-ins were never in the tree, which would be refitted whole for their removal.
        self.colliders.take_removed();
        for handle in self.forced.drain(..) {
            if let Some(body) = self.bodies.get_mut(handle) {
                body.reset_forces(false);
                body.reset_torques(false);
            }
        }
        // A few keep the tree's memory, so that steady play allocates nothing. Every snapshot would copy
        // what a whole level leaves.
        const FEW: usize = 64;
        if self.fresh_leaves.len() > FEW {
            (self.fresh_tree, self.fresh_leaves) = Default::default();
        }
        for leaf in self.fresh_leaves.drain(..) {
            self.fresh_tree.remove(leaf);
        }
        self.fresh_ground.clear();
    }
}
