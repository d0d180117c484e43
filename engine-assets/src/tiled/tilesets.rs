use std::time::Duration;

use engine_core::Result;
use engine_core::assets::{ImageId, Tile, TileInfo};
use engine_core::math::{Rect, UVec2, Vec2, uvec2, vec2};

use super::{Reader, properties, terrain, tile_size};
use crate::images::ImageFile;
use crate::json::Json;
use crate::maps::reserve_tiles;
use crate::node::Node;

/// Where a tileset's tiles are among the map's, and how it places them.
#[derive(Clone, Copy)]
pub(super) struct Tileset {
    first: u32,
    count: u32,
    /// Which point of a tile object its position names, if the tileset says.
    pub anchor: Option<Vec2>,
    offset: Vec2,
    keeps_aspect: bool,
    /// The size of a cell of its own grid, if that is isometric.
    diamond: Option<Vec2>,
}

impl Tileset {
    /// Where a picture is drawn when it is made to fill a box of `size` at the origin.
    pub fn fit(&self, picture: Vec2, size: Vec2) -> Rect {
        let stretch = size / picture;
        let scale = if self.keeps_aspect { Vec2::splat(stretch.min_element()) } else { stretch };
        let drawn = if self.keeps_aspect { picture * scale } else { size };
        let min = (size - drawn) / 2.0 + self.offset * scale;
        Rect { min, max: min + drawn }
    }
}

/// The tilesets of one file, each with the first id that the file gives it, in order of that.
///
/// The map's own ids are the same, unless a tileset has grown into the next since the map was saved.
#[derive(Default)]
pub(super) struct Numbering(Vec<(u32, Tileset)>);

impl Numbering {
    #[inline]
    pub fn tileset(&self, id: u32) -> Option<&(u32, Tileset)> {
        self.0[..self.0.partition_point(|(first, _)| *first <= id)].last()
    }

    #[inline]
    pub fn id(&self, id: u32) -> Option<u32> {
        let (first, tileset) = self.tileset(id)?;
        (id - first < tileset.count).then(|| tileset.first + (id - first))
    }
}

const ANCHORS: [(&str, Option<Vec2>); 10] = [
    ("unspecified", None),
    ("topleft", Some(vec2(0.0, 0.0))),
    ("top", Some(vec2(0.5, 0.0))),
    ("topright", Some(vec2(1.0, 0.0))),
    ("left", Some(vec2(0.0, 0.5))),
    ("center", Some(vec2(0.5, 0.5))),
    ("right", Some(vec2(1.0, 0.5))),
    ("bottomleft", Some(vec2(0.0, 1.0))),
    ("bottom", Some(vec2(0.5, 1.0))),
    ("bottomright", Some(vec2(1.0, 1.0))),
];

impl Reader<'_, '_> {
    pub(super) fn numbering(&mut self, entries: Vec<Node>) -> Result<Numbering> {
        let mut numbering = Vec::new();
        for entry in entries {
            let first = entry.require("firstgid")?;
            let tileset = match entry.text("source").map(|source| self.resolve(source)).transpose()? {
                None => {
                    let name = entry.text("name").unwrap_or_default();
                    self.tileset(entry, first).map_err(|cause| format!("tileset {name:?}: {cause}"))?
                }
                Some(path) if self.tilesets.contains_key(&path) => self.tilesets[&path],
                Some(path) => {
                    let tileset = self.file(&path, "tileset", |reader, root| reader.tileset(root, first))?;
                    *self.tilesets.entry(path).or_insert(tileset)
                }
            };
            numbering.push((first, tileset));
        }
        numbering.sort_by_key(|(first, _)| *first);
        Ok(Numbering(numbering))
    }

    /// The image of a tileset, a tile or an image layer.
    pub(super) fn image(&mut self, owner: Node) -> Result<Option<(ImageId, UVec2)>> {
        let (source, transparent) = match (owner, owner.child("image")) {
            (_, None) => return Ok(None),
            (Node::Xml(_), Some(image)) if image.child("data").is_some() => {
                return Err(image.fault("an image inside the file is not read; save it as a PNG".into()));
            }
            (Node::Xml(_), Some(image)) => (image.text("source"), properties::color(image, "trans")?),
            (Node::Json(_), Some(image)) => (image.content(), properties::color(owner, "transparentcolor")?),
        };
        let Some(source) = source.filter(|source| !source.is_empty()) else { return Ok(None) };
        let transparent = transparent.map(|color| [color.r, color.g, color.b]);
        self.loader.image(ImageFile { path: self.resolve(source)?, transparent }).map(Some)
    }

    pub(super) fn tileset(&mut self, node: Node, wanted_first: u32) -> Result<Tileset> {
        if let Some(Node::Json(Json::Object(_))) = node.child("tiles") {
            return Err("its tiles are in the JSON of Tiled 1.1; save it with a newer version".into());
        }
        let offset = node.child("tileoffset").map(|offset| offset.vector("x", "y", 0.0)).transpose()?;
        let mut tileset = Tileset {
            first: wanted_first.max(self.tile_infos.len() as u32),
            count: 0,
            anchor: node.choice("objectalignment", &ANCHORS)?.flatten(),
            offset: offset.unwrap_or_default(),
            keeps_aspect: node.text("fillmode") == Some("preserve-aspect-fit"),
            diamond: diamond(node)?,
        };
        let cell_size = (node.text("tilerendersize") == Some("grid")).then_some(self.grid.cell_size);
        let place = |image, region: Rect| {
            let size = cell_size.unwrap_or(region.size());
            let drawn = tileset.fit(region.size(), size);
            let offset = vec2(drawn.min.x, drawn.max.y - size.y);
            Some(TileInfo { image, region, size: drawn.size(), offset, ..TileInfo::default() })
        };

        let (first, described) = (tileset.first, node.list(&["tile"], "tiles"));
        reserve_tiles(&mut self.tile_infos, first, 0)?;
        if let Some((image, image_size)) = self.image(node)? {
            let size = tile_size(node)?;
            let margin = u32::from(node.get::<u16>("margin")?.unwrap_or(0));
            let spacing = u32::from(node.get::<u16>("spacing")?.unwrap_or(0));
            let fitting = |area: UVec2| {
                area.saturating_add(UVec2::splat(spacing)).saturating_sub(UVec2::splat(margin))
                    / (size + spacing)
            };
            // The map's ids count the columns that the image had when Tiled last saw it.
            let known_width =
                node.child("image").map_or(Ok(None), |image| image.get("width"))?.or(node.get("imagewidth")?);
            let (present, known) = (fitting(image_size), fitting(UVec2::splat(known_width.unwrap_or(0))).x);
            let columns = if known > 0 { known } else { present.x };
            for (index, slot) in
                (0..).zip(reserve_tiles(&mut self.tile_infos, first, columns.saturating_mul(present.y))?)
            {
                if index % columns < present.x {
                    let min = uvec2(index % columns, index / columns) * (size + spacing) + margin;
                    *slot = place(image, Rect { min: min.as_vec2(), max: (min + size).as_vec2() });
                }
            }
        } else {
            for tile in &described {
                let Some((image, image_size)) = self.image(*tile)? else { continue };
                let (id, region) = (tile.require::<u32>("id")?, region_of(*tile, image_size)?);
                let infos = reserve_tiles(&mut self.tile_infos, first, id.saturating_add(1))?;
                infos[id as usize] = region.and_then(|region| place(image, region));
            }
        }
        tileset.count = self.tile_infos.len() as u32 - first;
        described.into_iter().try_for_each(|tile| self.describe(&tileset, tile))?;
        let sets = terrain::sets(node, &|id| self.existing(&tileset, id))?;
        self.terrain_sets.extend(sets);
        Ok(tileset)
    }

    /// The tile that a tileset calls `id`, unless its image has lost it.
    fn existing(&self, tileset: &Tileset, id: u32) -> Option<Tile> {
        let id = (id < tileset.count).then(|| tileset.first + id)?;
        self.tile_infos[id as usize].as_ref().and(Tile::from_bits(id))
    }

    fn describe(&mut self, tileset: &Tileset, tile: Node) -> Result {
        // Tiled keeps what it knew of tiles that a smaller image has lost.
        let Some(described) = self.existing(tileset, tile.require("id")?) else { return Ok(()) };
        let mut animation = Vec::new();
        for frame in tile.items_of("animation") {
            let duration = Duration::from_millis(frame.require::<u32>("duration")?.into());
            match self.existing(tileset, frame.require("tileid")?) {
                Some(shown) => animation.push((shown, duration)),
                None => self.stale_tiles += 1,
            }
        }
        let properties = self.properties(tile)?;
        let height =
            self.tile_infos[described.id() as usize].as_ref().map_or(0.0, |info| info.region.size().y);
        let shapes = tile.child("objectgroup").map(|group| self.shapes(group, tileset.diamond, height));
        let shapes = shapes.transpose()?.unwrap_or_default();
        if let Some(info) = &mut self.tile_infos[described.id() as usize] {
            info.class = tile.text("class").or(tile.text("type")).unwrap_or_default().into();
            (info.properties, info.shapes, info.animation) = (properties, shapes, animation);
        }
        Ok(())
    }
}

fn diamond(tileset: Node) -> Result<Option<Vec2>> {
    let grid = tileset.child("grid").filter(|grid| grid.text("orientation") == Some("isometric"));
    grid.map(|grid| Ok(grid.required_vector("width", "height")?.max(Vec2::ONE))).transpose()
}

/// The part of its image that a tile of a collection shows, unless the image has lost it.
fn region_of(tile: Node, image_size: UVec2) -> Result<Option<Rect>> {
    let min = uvec2(tile.get("x")?.unwrap_or(0), tile.get("y")?.unwrap_or(0));
    let size = uvec2(tile.get("width")?.unwrap_or(image_size.x), tile.get("height")?.unwrap_or(image_size.y));
    let max = min.saturating_add(size).min(image_size);
    Ok(min.cmplt(max).all().then(|| Rect { min: min.as_vec2(), max: max.as_vec2() }))
}
