//! All that rapier holds, and what ties it to the records. With it a world continues bit for bit.
//!
//! rapier trusts what it reads. So these bytes begin with a seal over this build, the description that they
//! go with, and themselves, and they are read only if that fits.

use std::borrow::Cow;
use std::hash::Hasher;

use engine_core::{Result, StateHasher};
use rapier2d::prelude::ImpulseJointHandle;
use serde::{Deserialize, Serialize};

use super::description::Description;
use crate::record::Link;
use crate::world::{Agenda, Rapier, World};

const BUILD: [&str; 3] = [env!("CARGO_PKG_VERSION"), env!("SOURCE_DIGEST"), rapier2d::VERSION];

#[derive(Serialize, Deserialize)]
struct SolverState<'a> {
    rapier: Cow<'a, Rapier>,
    agenda: Cow<'a, Agenda>,
    /// In the order of the description.
    bodies: Vec<Link>,
    joints: Vec<Option<ImpulseJointHandle>>,
}

fn seal(description: &Description, state: &[u8]) -> Result<[u8; 8]> {
    let mut hasher = StateHasher::default();
    hasher.add((BUILD, postcard::to_stdvec(description)?, state));
    Ok(hasher.finish().to_le_bytes())
}

pub fn write(world: &World) -> Result<Vec<u8>> {
    let state = SolverState {
        rapier: Cow::Borrowed(&world.rapier),
        agenda: Cow::Borrowed(&world.agenda),
        bodies: world.records.iter().map(|(_, record)| record.link).collect(),
        joints: world.joints.iter().map(|(_, joint)| joint.handle).collect(),
    };
    let state = postcard::to_stdvec(&state)?;
    Ok([&seal(&Description::of(world), &state)?, &state[..]].concat())
}

/// Completes `world`, which has the records of `description`, if `bytes` fit. Says whether they did.
pub fn read(bytes: &[u8], description: &Description, world: &mut World) -> bool {
    let sealed =
        bytes.split_first_chunk().filter(|(found, state)| seal(description, state).ok() == Some(**found));
    let Some(state) = sealed.and_then(|(_, state)| postcard::from_bytes::<SolverState>(state).ok()) else {
        return false;
    };
    (world.rapier, world.agenda) = (state.rapier.into_owned(), state.agenda.into_owned());
    for (body, link) in description.bodies.iter().zip(state.bodies) {
        world.records[body.id].link = link;
    }
    for (joint, handle) in description.joints.iter().zip(state.joints) {
        world.joints[joint.id].handle = handle;
    }
    true
}
