//! The whole simulation as stored data, and back.

mod file;
mod merge;
mod refit;

use std::collections::{BTreeMap, BTreeSet};

use engine_core::assets::{AssetSystem, Origin};
use engine_core::audio::{Audio, Soundscape};
use engine_core::saves::SaveSlot;
use engine_core::state::{Handle, Part, cbor};
use engine_core::timeline::{Migration, OldWorld};
use engine_core::{Engine, GameLogic, Result, Snapshot};
pub use file::{Clock, MAX_BYTES, World};
pub use refit::Refit;

/// Seconds for which a loaded world's music fades in.
const MUSIC_FADE: f32 = 0.5;

impl World {
    /// The running simulation. Without the `exact` part it goes on plausibly, but not bit for bit.
    pub fn of(exact: bool, engine: &mut Engine, game: &mut dyn GameLogic) -> Result<Self> {
        let (mut parts, mut ids) = (BTreeMap::new(), BTreeSet::new());
        for part in Part::freeze(game, false) {
            let mut bytes = part.encode()?;
            cbor::check_depth(&bytes).map_err(|cause| format!("`{}`: {cause}", part.name))?;
            Handle::replace_all(&mut bytes, |handle| {
                ids.extend(handle.asset().map(|_| handle));
                handle.key
            });
            parts.insert(part.name.into(), bytes.into());
        }
        let assets = engine.loaders().1;
        let origin = |id: Handle| Some((id.to_bytes().into(), assets.origin(id.asset()?)?));
        Ok(Self {
            assets: ids.into_iter().filter_map(origin).collect(),
            game: engine.config().game_id().into(),
            physics_hz: engine.config().physics_hz,
            steps: engine.time().steps(),
            random: *engine.fixed_context().0.random,
            parts,
            soundscape: engine.audio().soundscape(),
            loops: engine.audio().loops().to_vec(),
            physics: engine.physics().describe()?.into(),
            exact: exact.then(|| engine.physics().solver_state().ok()).flatten().map(Into::into),
            clock: None,
            slots: Vec::new(),
        })
    }

    /// Makes it the running simulation. Nothing changes until all of it has been read.
    pub fn enter(
        self,
        migrate: impl FnOnce(&mut OldWorld) -> Result,
        engine: &mut Engine,
        game: &mut dyn GameLogic,
    ) -> Result {
        let config = engine.config();
        if self.game != config.game_id() {
            return Err(
                format!("it belongs to the game {:?}, not to {:?}", self.game, config.game_id()).into()
            );
        }
        // No run gets this far, and the count must have room to go on.
        if self.steps > u64::MAX / 2 {
            return Err("its count of steps is impossible".into());
        }
        let exact = self.exact.as_ref().filter(|_| self.physics_hz == config.physics_hz);
        let physics = engine.physics().rebuild(&self.physics, exact.map(|bytes| &bytes[..]))?;

        let ids = load_assets(&self.assets, engine.loaders().1)?;
        let mut old = OldWorld { version: 0, parts: BTreeMap::new() };
        for (name, mut bytes) in self.parts {
            Handle::replace_all(&mut bytes, |handle| match handle.asset() {
                Some(_) => ids.get(&handle).map(|new| new.key).unwrap_or_default(),
                None => handle.key,
            });
            old.parts.insert(name, bytes.into_vec());
        }
        migrate(&mut old)?;
        let parts = decode_parts(old.parts, game)?;

        engine.restore(
            &Snapshot { physics, parts, random: self.random, steps: self.steps, loops: self.loops },
            game,
        )?;
        engine.forget_contacts();
        load_sounds(&self.soundscape, engine);
        Ok(())
    }
}

/// The id in this process for each id in the world.
fn load_assets(
    origins: &[(serde_bytes::ByteArray<16>, Origin)],
    assets: &mut dyn AssetSystem,
) -> Result<BTreeMap<Handle, Handle>> {
    let mut ids = BTreeMap::new();
    for (old, origin) in origins {
        let new = match assets.load_origin(origin) {
            // The world holds the whole map, and needs its file only to notice a reload.
            Err(_) if matches!(origin, Origin::Map(_)) => continue,
            loaded => Handle::of(loaded?),
        };
        ids.insert(
            Handle::from_bytes(&old[..])
                .filter(|old| old.kind == new.kind)
                .ok_or("its list of assets is damaged")?,
            new,
        );
    }
    Ok(ids)
}

fn decode_parts(mut stored: BTreeMap<String, Vec<u8>>, game: &mut dyn GameLogic) -> Result<Vec<Part>> {
    let decode = |part: &Part| {
        part.decode(&stored.remove(part.name).ok_or_else(|| format!("it has no part `{}`", part.name))?)
    };
    let parts = Part::freeze(game, false).iter().map(decode).collect::<Result<_>>()?;
    match stored.first_key_value() {
        Some((name, _)) => Err(format!("it has a part `{name}`, which the game does not declare").into()),
        None => Ok(parts),
    }
}

/// A sound that is gone does not stop the world from loading, and is warned of if it is played.
fn load_sounds(soundscape: &Soundscape, engine: &mut Engine) {
    let (audio, assets) = engine.loaders();
    let audio: &mut dyn Audio = audio;
    soundscape.sounds.iter().for_each(|name| drop(audio.load_sound(assets, name)));
    soundscape.music.iter().for_each(|name| drop(audio.load_music(assets, name)));
    match soundscape.playing {
        Some(music) => audio.play_music(music, MUSIC_FADE),
        None => audio.stop_music(MUSIC_FADE),
    }
}

pub fn start_from(file: &[u8], engine: &mut Engine, game: &mut dyn GameLogic) -> Result {
    World::from_file(file)?.enter(|_| Ok(()), engine, game)
}

/// Like `start_from`, for a world that another machine sent. It may name no file outside the game's own, and
/// nothing could check the solver's caches.
pub fn start_from_stranger(file: &[u8], engine: &mut Engine, game: &mut dyn GameLogic) -> Result {
    let mut world = World { exact: None, ..World::from_file(file)? };
    let is_outside = |path: &str| path.starts_with(['/', '\\']) || path.contains(':');
    if let Some(path) =
        world.assets.iter().filter_map(|(_, origin)| origin.path()).find(|path| is_outside(path))
    {
        return Err(format!("it names {path:?}, which is outside the game's assets").into());
    }
    [&mut world.soundscape.sounds, &mut world.soundscape.music]
        .into_iter()
        .for_each(|names| names.retain(|name| !is_outside(name)));
    world.enter(|_| Ok(()), engine, game)
}

pub fn store(name: &str, version: u32, engine: &mut Engine, game: &mut dyn GameLogic) -> Result {
    let world = World::of(true, engine, game).and_then(|world| Ok((world.to_file()?, world)));
    let (file, world) = world
        .map_err(|cause| format!("the world cannot be stored in \"{name}\": {cause}"))
        .inspect_err(|error| log::warn!("{error}"))?;
    let parts = Part::freeze(game, false);
    let covers = move |_: &[u8], old: &[u8]| {
        let is_covered = |(name, old): (&String, &serde_bytes::ByteBuf)| {
            parts.iter().any(|part| part.name == name && part.covers(&world.parts[name], old))
        };
        World::from_file(old).is_ok_and(|old| old.game == world.game && old.parts.iter().all(is_covered))
    };
    engine.frame_context().saves.write(SaveSlot { name, version }, file, Box::new(covers))
}

pub fn load(
    name: &str,
    version: u32,
    migrate: Migration,
    engine: &mut Engine,
    game: &mut dyn GameLogic,
) -> Result {
    let slot = SaveSlot { name, version };
    let stored = engine.frame_context().saves.read(slot)?;
    let stored = stored
        .ok_or_else(|| format!("save \"{name}\" is empty"))
        .inspect_err(|error| log::warn!("{error}"))?;
    let bring_up_to_date = |old: &mut OldWorld| {
        old.version = stored.version;
        if stored.version == version { Ok(()) } else { migrate(old) }
    };
    let outcome =
        World::from_file(&stored.bytes).and_then(|world| world.enter(bring_up_to_date, engine, game));
    outcome.map_err(|cause| engine.frame_context().saves.unreadable(slot, &stored.bytes, cause))
}
