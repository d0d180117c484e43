//! From a checked description to its world.

use engine_core::Result;
use engine_core::physics::{BodyEdit, BodyKind, Pose};

use super::check::blame;
use super::description::{Description, StoredBody};
use crate::convert::to_rapier;
use crate::record::{Form, JointRecord, Record};
use crate::shapes;
use crate::slots::Slots;
use crate::world::{Rapier, World};

impl Description {
    /// The engine's side of the world. It is whole once rapier's side is read or built.
    pub fn records(&self) -> Result<World> {
        let mut records = Slots::resuming_at(self.next_body);
        for (index, body) in self.bodies.iter().enumerate() {
            blame("bodies", index, body.record().and_then(|record| records.put_back(body.id, record)))?;
        }
        let mut joints = Slots::resuming_at(self.next_joint);
        for (index, joint) in self.joints.iter().enumerate() {
            let attached = joint.coupling.bodies().try_for_each(|body| {
                records.get_mut(body).ok_or("its body does not exist")?.joints.push(joint.id);
                Ok(())
            });
            let record = JointRecord { coupling: joint.coupling, handle: None, force: joint.force };
            blame("joints", index, attached.and_then(|()| joints.put_back(joint.id, record)))?;
        }
        Ok(World {
            gravity: self.gravity,
            records,
            joints,
            ended: self.ended_contacts.clone(),
            ..World::default()
        })
    }

    /// Builds rapier's side anew.
    pub fn embody(&self, world: &mut World) -> Result {
        world.rapier = Rapier::new(self.step_seconds, self.pixels_per_meter);
        for (index, body) in self.bodies.iter().enumerate() {
            blame("bodies", index, body.embody(world))?;
        }
        self.joints.iter().for_each(|joint| world.enlist_joint(joint.id));
        Ok(())
    }
}

impl StoredBody {
    fn record(&self) -> Result<Record> {
        let form = self.shape.clone().map(Form::Whole).or(self.patchwork.clone().map(Form::Patched));
        Ok(Record {
            spin: if self.kind == BodyKind::Kinematic { self.spin } else { 0.0 },
            remainder: self.remainder,
            touching: self.touching.iter().copied().collect(),
            character: self.character.clone(),
            ..Record::new(self.kind, self.tag, self.traits, form.ok_or("it has no shape")?)
        })
    }

    fn embody(&self, world: &mut World) -> Result {
        let id = self.id;
        world.embody(id, Pose::new(self.position, self.angle), self.velocity, self.spin);
        match world.records[id].form.clone() {
            Form::Whole(shape) => world.clothe(id, shapes::build(&shape, world.meter())?),
            Form::Patched(patchwork) => {
                world.start_patchwork(id, patchwork.grid);
                patchwork.patches.iter().for_each(|(place, loops)| world.replace_patch(id, *place, loops));
            }
        }
        if let Some(target) = self.moving_to {
            world.steer(id).set_next_kinematic_translation(target);
        }
        if (self.force, self.torque) != Default::default() {
            world.edit(id, BodyEdit::Force(self.force, None));
            world.edit(id, BodyEdit::Torque(self.torque));
        }
        world.agenda.walking.extend(self.character.as_ref().filter(|it| it.walking).map(|_| id));
        world.doubt(id);

        let link = &mut world.records[id].link;
        if let Some(previous) = self.previous {
            (link.previous, link.moved_in) = (to_rapier(previous), Some(world.rapier.steps));
        }
        let activation = world.rapier.bodies[link.body].activation_mut();
        (activation.sleeping, activation.time_since_can_sleep) = (self.asleep, self.still_for);
        Ok(())
    }
}
