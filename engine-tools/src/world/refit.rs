//! Carries a world over to a game whose code has changed.

use std::collections::{BTreeMap, BTreeSet};

use ciborium::Value;
use engine_core::Result;
use engine_core::assets::Origin;
use engine_core::state::{Handle, cbor};
use serde_bytes::ByteBuf;

use super::World;
use super::merge::merge;

/// Numbers for ids that no asset has: their slot would have been used a billion times.
const SPARE_IDS: u64 = 1 << 62;

/// An edit to the code, as it shows in the worlds that the constructor built before and after it.
pub struct Refit {
    before: World,
    after: World,
    /// Those of `after`, and of `before` with ids that agree.
    assets: Assets,
}

#[derive(Clone)]
struct Assets(Vec<(Handle, Origin)>);

impl Refit {
    pub fn new(mut before: World, after: World) -> Self {
        let known = after
            .assets
            .iter()
            .filter_map(|(id, origin)| Some((Handle::from_bytes(&id[..])?, origin.clone())));
        let mut assets = Assets(known.collect());
        assets.adopt(&mut before);
        Self { before, after, assets }
    }

    /// Makes the same edit in a saved world of the old code. Whether the new types can read the result shows
    /// only when it is entered.
    pub fn apply(&self, file: &[u8]) -> Result<World> {
        let (Self { before, after, .. }, mut assets) = (self, self.assets.clone());
        let mut world = World::from_file(file)?;
        assets.adopt(&mut world);

        let names = before.parts.keys().chain(after.parts.keys());
        let edited: BTreeSet<_> =
            names.filter(|name| before.parts.get(*name) != after.parts.get(*name)).collect();
        let tree = |parts: &BTreeMap<String, ByteBuf>| {
            let parts = parts.iter().filter(|(name, _)| edited.contains(name));
            parts
                .map(|(name, bytes)| Ok((name.as_str().into(), cbor::decode(name, bytes)?)))
                .collect::<Result<_>>()
                .map(Value::Map)
        };
        let merged = merge("", &tree(&before.parts)?, tree(&world.parts)?, &tree(&after.parts)?)?;
        world.parts.retain(|name, _| !edited.contains(name));
        for (name, value) in merged.into_map().unwrap_or_default() {
            world.parts.insert(name.into_text().unwrap_or_default(), cbor::encode(&value)?.into());
        }
        if before.physics != after.physics {
            let tree = |world: &World| cbor::decode::<Value>("physics", &world.physics);
            world.physics =
                cbor::encode(&merge("physics", &tree(before)?, tree(&world)?, &tree(after)?)?)?.into();
        }
        if world.soundscape.playing == before.soundscape.playing {
            world.soundscape.playing = after.soundscape.playing;
        }
        // Without an id of its own, a game's changes with its title.
        world.game.clone_from(&after.game);
        world.assets =
            assets.used_by(&mut world).map(|(id, origin)| (id.to_bytes().into(), origin)).collect();
        Ok(world)
    }
}

impl Assets {
    /// Gives the world of another process these ids, so that the same asset is the same value.
    fn adopt(&mut self, world: &mut World) {
        let mut keys = BTreeMap::new();
        for (id, origin) in world.assets.drain(..) {
            let Some(old) = Handle::from_bytes(&id[..]) else { continue };
            let place = self.0.iter().position(|(_, known)| *known == origin).unwrap_or_else(|| {
                self.0.push((old.numbered(SPARE_IDS + self.0.len() as u64), origin));
                self.0.len() - 1
            });
            keys.insert(old, self.0[place].0.key);
        }
        for part in world.parts.values_mut() {
            Handle::replace_all(part, |id| match id.asset() {
                Some(_) => keys.get(&id).copied().unwrap_or_default(),
                None => id.key,
            });
        }
    }

    /// The file of any other may be gone.
    fn used_by(self, world: &mut World) -> impl Iterator<Item = (Handle, Origin)> + use<> {
        let mut used = BTreeSet::new();
        for part in world.parts.values_mut() {
            Handle::replace_all(part, |id| {
                used.insert(id);
                id.key
            });
        }
        self.0.into_iter().filter(move |(id, _)| used.contains(id))
    }
}
