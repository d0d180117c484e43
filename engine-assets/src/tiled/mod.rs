//! Tiled's maps, tilesets, templates, projects and worlds, as XML or JSON.

mod cells;
mod classes;
mod layers;
mod objects;
mod properties;
mod terrain;
mod tilesets;
mod world;

use engine_core::Result;
use engine_core::assets::{
    Grid, Map, MapLayer, Orientation, Properties, RenderOrder, Stagger, TerrainSet, Tile, TileInfo,
};
use engine_core::math::{IVec2, UVec2, Vec2, uvec2, vec2};
use rustc_hash::FxHashMap;

use self::cells::Budget;
use self::objects::Draft;
use self::tilesets::{Numbering, Tileset};
pub(crate) use self::world::read as read_world;
use crate::limits::{IMAGE_SIDE, NESTING};
use crate::loader::Loader;
use crate::maps::{check_size, tile_reach, warn_of_stale_tiles};
use crate::node::{self, Node};
use crate::path::AssetPath;

/// The state of reading one map. Each file of this module adds the methods for its part.
struct Reader<'a, 'b> {
    loader: &'a mut Loader<'b>,
    /// The files being read, the innermost last.
    open: Vec<AssetPath>,
    grid: Grid,
    infinite: bool,
    tile_infos: Vec<Option<TileInfo>>,
    terrain_sets: Vec<TerrainSet>,
    tilesets: FxHashMap<AssetPath, Tileset>,
    templates: FxHashMap<AssetPath, Draft>,
    /// The default members of each class.
    classes: FxHashMap<String, Properties>,
    stale_tiles: usize,
    layers: Vec<MapLayer>,
    budget: Budget,
}

pub(crate) fn read(loader: &mut Loader, path: &AssetPath, bytes: &[u8]) -> Result<Map> {
    let mut reader = Reader {
        loader,
        open: Vec::new(),
        grid: Grid::default(),
        infinite: false,
        tile_infos: vec![None],
        terrain_sets: Vec::new(),
        tilesets: FxHashMap::default(),
        templates: FxHashMap::default(),
        classes: FxHashMap::default(),
        stale_tiles: 0,
        layers: Vec::new(),
        budget: Budget::default(),
    };
    path.blame(reader.read_project(path))?;
    let name = path.to_string().to_ascii_lowercase();
    let map = if name.ends_with(".tsx") || name.ends_with(".tsj") {
        reader.parse(path, bytes, "tileset", Reader::blank_map)?
    } else {
        reader.parse(path, bytes, "map", Reader::map)?
    };
    warn_of_stale_tiles(path, reader.stale_tiles);
    Ok(map)
}

impl Reader<'_, '_> {
    /// Opens a file whose root must be of `kind`.
    fn file<T>(
        &mut self,
        path: &AssetPath,
        kind: &str,
        read: impl FnOnce(&mut Self, Node) -> Result<T>,
    ) -> Result<T> {
        if self.open.contains(path) {
            return Err(format!("the {kind} {path} refers to itself").into());
        }
        if self.open.len() >= NESTING {
            return Err(format!("files refer to each other more than {NESTING} deep").into());
        }
        let bytes = self.loader.read(path)?;
        self.parse(path, &bytes, kind, read)
    }

    fn parse<T>(
        &mut self,
        path: &AssetPath,
        bytes: &[u8],
        kind: &str,
        read: impl FnOnce(&mut Self, Node) -> Result<T>,
    ) -> Result<T> {
        self.within(path, |reader| {
            node::parse(bytes, &format!("a Tiled {kind}"), |root| match root.kind() {
                found if found == kind => read(reader, root),
                // Old JSON files do not say what they are.
                "" if root.child("tilewidth").is_some() => read(reader, root),
                "" => Err(format!("not a Tiled {kind}").into()),
                found => Err(format!("not a Tiled {kind}, but \"{found:.40}\"").into()),
            })
        })
    }

    /// Makes `path` the file that references start from and errors name.
    fn within<T>(&mut self, path: &AssetPath, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.open.push(path.clone());
        let result = read(self);
        self.open.pop();
        path.blame(result)
    }

    /// The file that the one being read means by `reference`.
    fn resolve(&self, reference: &str) -> Result<AssetPath> {
        self.open.last().unwrap_or(&AssetPath::default()).sibling(reference)
    }

    fn map(&mut self, root: Node) -> Result<Map> {
        let size = uvec2(root.require("width")?, root.require("height")?);
        check_size(size.x, size.y)?;
        self.grid = grid(root, size)?;
        self.infinite = root.flag("infinite")?.unwrap_or(false);
        let numbering = self.numbering(root.list(&["tileset"], "tilesets"))?;
        self.members(root, None, &numbering)?;

        let class = root.text("class").unwrap_or_default();
        let filled = self.infinite.then(|| filled_cells(&self.layers)).flatten();
        let (first, last) = filled.unwrap_or((IVec2::ZERO, size.max(UVec2::ONE).as_ivec2() - 1));
        Ok(Map {
            size,
            bounds: self.grid.cover(first, last),
            background: properties::color(root, "backgroundcolor")?,
            parallax_origin: root.vector("parallaxoriginx", "parallaxoriginy", 0.0)?,
            class: class.into(),
            properties: self.with_defaults(class, &self.properties(root)?),
            layers: std::mem::take(&mut self.layers).into(),
            ..self.take_tilesets()
        })
    }

    /// A tileset by itself is a map without cells, for a game to fill.
    fn blank_map(&mut self, root: Node) -> Result<Map> {
        self.grid.cell_size = tile_size(root)?.as_vec2();
        self.tileset(root, 1)?;
        Ok(self.take_tilesets())
    }

    /// A map of the grid and the tilesets that have been read.
    fn take_tilesets(&mut self) -> Map {
        // Not earlier, as an object of another class does not inherit the defaults of its tile's.
        let mut tile_infos = std::mem::take(&mut self.tile_infos);
        for info in tile_infos.iter_mut().flatten().filter(|info| !info.class.is_empty()) {
            info.properties = self.with_defaults(&info.class, &info.properties);
        }
        Map {
            grid: self.grid,
            tile_reach: tile_reach(&tile_infos, &self.grid),
            tile_infos: tile_infos.into(),
            terrain_sets: std::mem::take(&mut self.terrain_sets).into(),
            ..Map::default()
        }
    }

    /// The tile that a file with this `numbering` means by `bits`; `None` too if its tileset has lost it.
    #[inline]
    fn tile(&mut self, numbering: &Numbering, bits: u32) -> Result<Option<Tile>> {
        let Some(named) = Tile::from_bits(bits) else { return Ok(None) };
        match numbering.id(named.id()).filter(|id| self.tile_infos[*id as usize].is_some()) {
            Some(id) => Ok(Tile::from_bits(bits - named.id() + id)),
            None if numbering.tileset(named.id()).is_some() => {
                self.stale_tiles += 1;
                Ok(None)
            }
            None => Err(format!("tile id {} is in none of the tilesets", named.id()).into()),
        }
    }
}

fn tile_size(node: Node) -> Result<UVec2> {
    let side = |name| {
        let side =
            node.convert(name, |text| text.parse().ok().filter(|side| (1..=IMAGE_SIDE).contains(side)))?;
        side.ok_or_else(|| node.missing(name))
    };
    Ok(uvec2(side("tilewidth")?, side("tileheight")?))
}

fn grid(root: Node, size: UVec2) -> Result<Grid> {
    let mut cell_size = tile_size(root)?.as_vec2();
    let mut stagger = |side: u16| -> Result<Stagger> {
        let columns = root.choice("staggeraxis", &[("x", true), ("y", false)])?.unwrap_or(false);
        let even = root.choice("staggerindex", &[("even", true), ("odd", false)])?.unwrap_or(false);
        let side = f32::from(side).min(if columns { cell_size.x } else { cell_size.y });
        // Tiled rounds the slanted parts of a cell down to whole pixels.
        let level = if columns { vec2(side, 0.0) } else { vec2(0.0, side) };
        cell_size = (((cell_size - level) / 2.0).floor() * 2.0 + level).max(Vec2::splat(2.0));
        Ok(Stagger { columns, even, side })
    };
    let orientation = match root.require::<String>("orientation")?.as_str() {
        "orthogonal" => Orientation::Orthogonal,
        "staggered" => Orientation::Staggered(stagger(0)?),
        "hexagonal" => Orientation::Hexagonal(stagger(root.get("hexsidelength")?.unwrap_or(0))?),
        "isometric" => Orientation::Isometric { origin_x: size.y as f32 * cell_size.x / 2.0 },
        other => return Err(root.invalid("orientation", other)),
    };
    let orders = [
        ("right-down", (false, false)),
        ("right-up", (false, true)),
        ("left-down", (true, false)),
        ("left-up", (true, true)),
    ];
    let (leftwards, upwards) = root.choice("renderorder", &orders)?.unwrap_or_default();
    Ok(Grid { orientation, cell_size, order: RenderOrder { leftwards, upwards } })
}

/// The corners of the block of cells that holds every tile.
fn filled_cells(layers: &[MapLayer]) -> Option<(IVec2, IVec2)> {
    let cells = layers.iter().filter_map(MapLayer::tiles).flat_map(|tiles| tiles.iter());
    cells.map(|(cell, _)| (cell, cell)).reduce(|(first, last), (cell, _)| (first.min(cell), last.max(cell)))
}
