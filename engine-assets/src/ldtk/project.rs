use std::rc::Rc;

use engine_core::Result;
use engine_core::assets::{MapWorld, WorldLevel};
use engine_core::math::{Rect, Vec2, uvec2};
use rustc_hash::FxHashMap;
use serde::de::DeserializeOwned;

use super::schema::{LayerDefinition, Layout, Level, ProjectFile, Tileset, World, vector};
use crate::files;
use crate::loader::Loader;
use crate::path::AssetPath;
use crate::watcher::Source;

/// A project file, ready for its parts to be looked up.
pub(crate) struct Project {
    pub(super) path: AssetPath,
    /// `None` if it is embedded.
    source: Option<Source>,
    pub(super) world: MapWorld,
    /// In the order of the world's.
    pub(super) levels: Vec<Level>,
    /// By name and by `iid`.
    pub(super) level_indices: FxHashMap<String, usize>,
    pub(super) layers: FxHashMap<i32, LayerDefinition>,
    pub(super) tilesets: FxHashMap<i32, Tileset>,
    /// By the `uid` of an entity's definition.
    pub(super) is_ellipse: FxHashMap<i32, bool>,
}

pub(super) fn parse<T: DeserializeOwned>(bytes: &[u8], kind: &str) -> Result<T> {
    let text = files::text(bytes).map_err(|cause| format!("not an LDtk {kind}: {cause}"))?;
    serde_json::from_str(text).map_err(|error| match error.is_data() {
        true => format!("not a valid LDtk {kind}: {error}").into(),
        false => format!("bad JSON: {error}").into(),
    })
}

impl Project {
    /// The latest project is kept until its file changes, as every level of it may be in that one file.
    pub(super) fn open(loader: &mut Loader, path: &AssetPath) -> Result<Rc<Self>> {
        let source = loader.files.on_disk(path).map(Source::new);
        if let Some(kept) = loader.project.as_ref().filter(|kept| kept.path == *path && kept.source == source)
        {
            loader.sources.extend(source);
            return Ok(kept.clone());
        }
        let file = loader.parse(path, |_, bytes| parse(&bytes, "project"))?;
        Ok(loader.project.insert(Rc::new(Self::new(path, source, file))).clone())
    }

    fn new(path: &AssetPath, source: Option<Source>, file: ProjectFile) -> Self {
        let ProjectFile { defs, world_layout, levels, worlds } = file;
        let ellipses = defs.entities.iter().map(|it| (it.uid, it.render_mode.as_deref() == Some("Ellipse")));
        let mut project = Self {
            path: path.clone(),
            source,
            world: MapWorld::default(),
            levels: Vec::new(),
            level_indices: FxHashMap::default(),
            is_ellipse: ellipses.collect(),
            layers: defs.layers.into_iter().map(|layer| (layer.uid, layer)).collect(),
            tilesets: defs.tilesets.into_iter().map(|tileset| (tileset.uid, tileset)).collect(),
        };
        project.add_world(World { identifier: String::new(), world_layout, levels });
        worlds.into_iter().for_each(|world| project.add_world(world));
        project
    }

    fn add_world(&mut self, world: World) {
        let (name_of_world, mut end) = (std::sync::Arc::<str>::from(world.identifier), Vec2::ZERO);
        for level in world.levels {
            let min = match world.world_layout {
                Some(Layout::LinearHorizontal) => end.with_y(0.0),
                Some(Layout::LinearVertical) => end.with_x(0.0),
                Some(Layout::Free | Layout::GridVania) | None => vector([level.world_x, level.world_y]),
            };
            end = min + uvec2(level.px_wid, level.px_hei).as_vec2();
            let (name, index) = (level.identifier.clone(), self.levels.len());
            // Levels of two worlds may share a name.
            let key = if self.level_indices.contains_key(&name) { &level.iid } else { &name };
            self.world.levels.push(WorldLevel {
                path: format!("{}#{key}", self.path),
                name,
                world: name_of_world.clone(),
                bounds: Rect { min, max: end },
                depth: level.world_depth,
            });
            for key in [&level.identifier, &level.iid] {
                self.level_indices.entry(key.clone()).or_insert(index);
            }
            self.levels.push(level);
        }
    }

    /// The level of this name, or else the first.
    pub(super) fn level(&self, name: Option<&str>) -> Result<&Level> {
        const NAMES_LISTED: usize = 12;
        let Some(name) = name else { return self.levels.first().ok_or("it has no levels".into()) };
        self.level_indices.get(name).map(|index| &self.levels[*index]).ok_or_else(|| {
            let names: Vec<_> =
                self.levels.iter().take(NAMES_LISTED).map(|level| &level.identifier).collect();
            let more = if self.levels.len() > NAMES_LISTED { " and more" } else { "" };
            format!("it has no level named {name:?}, but {names:?}{more}").into()
        })
    }
}
