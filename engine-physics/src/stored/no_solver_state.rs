//! The web leaves the code that stores rapier out of its download, and opens a world from its description.

use engine_core::Result;

use super::description::Description;
use crate::world::World;

pub fn write(_: &World) -> Result<Vec<u8>> {
    Ok(Vec::new())
}

pub fn read(_: &[u8], _: &Description, _: &mut World) -> bool {
    false
}
