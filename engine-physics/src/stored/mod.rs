//! Physics in a saved world: a description that every release opens, and the solver's state for this build.

mod check;
mod describe;
mod description;
mod rebuild;
#[cfg_attr(target_family = "wasm", path = "no_solver_state.rs")]
mod solver_state;

use engine_core::Result;
use engine_core::state::cbor;

use self::description::Description;
use crate::world::World;

pub fn describe(world: &World) -> Result<Vec<u8>> {
    cbor::encode(&Description::of(world))
}

pub fn solver_state(world: &World) -> Result<Vec<u8>> {
    solver_state::write(world)
}

pub fn rebuild(described: &[u8], solver_state: Option<&[u8]>) -> Result<World> {
    let description: Description = cbor::decode("", described)?;
    description.check()?;
    let mut world = description.records()?;
    if !solver_state.is_some_and(|bytes| solver_state::read(bytes, &description, &mut world)) {
        description.embody(&mut world)?;
    }
    Ok(world)
}
