//! Physics in a saved world: a description that every release opens, and the solver's state for this build.

mod check;
mod describe;
mod description;
mod rebuild;
#[cfg_attr(target_family = "wasm", path = "no_solver_state.rs")]
mod solver_state;

use engine_core::Result;

use self::description::Description;
use crate::world::World;

pub fn describe(world: &World) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    ciborium::into_writer(&Description::of(world), &mut bytes)?;
    Ok(bytes)
}

pub fn solver_state(world: &World) -> Result<Vec<u8>> {
    solver_state::write(world)
}

pub fn rebuild(described: &[u8], solver_state: Option<&[u8]>) -> Result<World> {
    let description: Description = ciborium::from_reader(described).map_err(|error| match error {
        ciborium::de::Error::Io(_) => "it is cut short".to_owned(),
        ciborium::de::Error::Semantic(_, cause) => cause,
        _ => "it is damaged".to_owned(),
    })?;
    description.check()?;
    let mut world = description.records()?;
    if !solver_state.is_some_and(|bytes| solver_state::read(bytes, &description, &mut world)) {
        description.embody(&mut world)?;
    }
    Ok(world)
}
