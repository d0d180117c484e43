//! Keeps the slot of a removed collider from being used again before the next step.
//!
//! rapier's broad phase finds a removed collider's pairs by its slot. If a new collider has taken that, the
//! pairs stay for ever, and a game that adds and removes bullets grows without end.

use rapier2d::prelude::{ColliderBuilder, ColliderHandle};

use crate::world::World;

#[derive(Clone, Default)]
pub struct Vacancies {
    /// The slots that were freed since the last step, and hold no stand-in yet.
    pub open: usize,
    stand_ins: Vec<ColliderHandle>,
    /// The most slots that have been in use at once.
    pub most_slots: usize,
}

impl World {
    /// Call it before adding a collider. rapier gives out the latest freed slots first.
    pub fn fill_vacancies(&mut self) {
        let Vacancies { open, stand_ins, most_slots } = &mut self.vacancies;
        let stand_in = |_| self.colliders.insert(ColliderBuilder::ball(1.0).enabled(false));
        stand_ins.extend((0..std::mem::take(open)).map(stand_in));
        *most_slots = (self.colliders.len() + 1).max(*most_slots);
    }

    /// Call it just after a step.
    pub fn free_vacancies(&mut self) {
        self.vacancies.open = 0;
        for stand_in in self.vacancies.stand_ins.drain(..) {
            self.colliders.remove(
                stand_in,
                &mut self.islands,
                &mut self.bodies,
                &mut self.soft_bodies,
                false,
            );
        }
        // They were never in the tree, which would be refitted whole for their removal.
        self.colliders.take_removed();
    }
}
