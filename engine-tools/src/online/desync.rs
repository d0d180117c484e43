//! The files that a desync leaves, and what they tell.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use engine_core::saves::PlayerData;
use engine_core::state::{Handle, cbor};
use engine_core::{Engine, GameLogic, Result, Snapshot};

use crate::difference::{Description, first_difference};
use crate::world::{self, World};

/// Writes the world of `snapshot`, and says where.
pub fn keep(
    name: &str,
    snapshot: &Snapshot,
    data: &dyn PlayerData,
    engine: &mut Engine,
    game: &mut dyn GameLogic,
) -> Result<String> {
    let present = engine.snapshot(game);
    engine.restore(snapshot, game)?;
    let file = World::of(false, engine, game).and_then(|world| world.to_file());
    engine.restore(&present, game)?;
    if engine.config().headless && engine.config().data_dir.is_none() {
        // Such a run has no folder of its own.
        return crate::outputs::replace(Path::new(name), &file?).map(|()| name.into());
    }
    data.keep_file(name, &file?)
}

/// Names the first field in which two saved worlds differ, if any.
pub fn compare(files: &[PathBuf]) -> Result<Option<String>> {
    let mut names = Vec::new();
    let mut describe = |path: &PathBuf| -> Result<Description> {
        let mut world = World::from_file(&crate::host::read(path, world::MAX_BYTES)?)?;
        // Each machine numbers its assets in its own way.
        let mut ids = BTreeMap::new();
        for (id, origin) in world.assets {
            let place = names.iter().position(|name| *name == origin).unwrap_or(names.len());
            names.extend((place == names.len()).then_some(origin));
            ids.insert(Handle::from_bytes(&id[..]), place as u64);
        }
        for part in world.parts.values_mut() {
            Handle::replace_all(part, |id| {
                ids.get(&Some(id)).map_or(id.key, |place| id.numbered(*place).key)
            });
        }
        let (random, steps) = (cbor::encode(&world.random)?, cbor::encode(&world.steps)?);
        let parts = world.parts.iter().map(|(name, bytes)| (name.as_str(), &bytes[..]));
        Description::from_cbor(
            [("steps", &steps[..])]
                .into_iter()
                .chain(parts)
                .chain([("random", &random[..]), ("physics", &world.physics)]),
        )
    };
    let [one, other] = files else { return Err("--compare takes two files".into()) };
    let [first, second] = [one, other]
        .map(|path| describe(path).map_err(|cause| format!("cannot read {}: {cause}", path.display())));
    Ok(first_difference(&first?, &second?, &format!("in {}", other.display())))
}
