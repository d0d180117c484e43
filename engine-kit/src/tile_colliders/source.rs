//! What a layer's colliders are made from, and the polygons that its tiles and objects stand for.

use engine_core::Tracked;
use engine_core::assets::{
    Grid, LayerContent, Map, MapObject, ObjectShape, Properties, Property, Tile, TileInfo, Tiles,
};
use engine_core::math::{IVec2, Rect, Vec2, vec2};
use serde::{Deserialize, Serialize};

use super::polygons;

/// A point of a collision shape this close to its tile's border, in pixels, was meant to be on it.
const BORDER_SNAP: f32 = 0.5;

/// One layer of a map. It shares all that is large with the map.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Source {
    pub grid: Grid,
    offset: Vec2,
    tile_infos: Tracked<Vec<Option<TileInfo>>>,
    content: LayerContent,
    whole_tiles: bool,
}

pub struct Piece<'a> {
    pub polygon: &'a [Vec2],
    pub one_way: bool,
    /// Pieces merge only with those of the same storey, so that a one-way platform keeps its top under another.
    pub storey: [i32; 2],
    /// Whether it may overlap others, which a whole cell does not.
    pub is_drawn: bool,
}

pub type Visit<'a> = &'a mut dyn FnMut(Piece);

impl Source {
    /// `None` unless the layer holds tiles or objects.
    pub fn new(map: &Map, layer: usize, whole_tiles: bool) -> Option<Self> {
        let (offset, content) = (map.layers[layer].offset, map.layers[layer].content.clone());
        matches!(content, LayerContent::Tiles(_) | LayerContent::Objects { .. }).then(|| Self {
            grid: map.grid,
            offset,
            tile_infos: map.tile_infos.clone(),
            content,
            whole_tiles,
        })
    }

    /// The tiles of both, if nothing else differs.
    pub fn tiles_beside<'a>(&'a self, old: &'a Self) -> Option<[&'a Tiles; 2]> {
        let (LayerContent::Tiles(now), LayerContent::Tiles(before)) = (&self.content, &old.content) else {
            return None;
        };
        ((self.grid, self.offset) == (old.grid, old.offset) && self.tile_infos == old.tile_infos)
            .then_some([now, before])
    }

    /// Its cells, if it is a tile layer.
    pub fn tiles(&self) -> Option<&Tiles> {
        if let LayerContent::Tiles(tiles) = &self.content { Some(tiles) } else { None }
    }

    /// The box around each solid piece of `tile` in the cell (0, 0), without the layer's offset.
    pub fn solid_boxes(&self, tile: Tile) -> Vec<Rect> {
        let mut boxes = Vec::new();
        self.pieces_of_tile(IVec2::ZERO, tile, &mut |piece| {
            let Rect { min, max } = polygons::bounds(piece.polygon);
            boxes.extend((!piece.one_way).then_some(Rect { min: min - self.offset, max: max - self.offset }));
        });
        boxes
    }

    pub fn each_piece(&self, visit: Visit) {
        match &self.content {
            LayerContent::Tiles(tiles) => {
                tiles.iter().for_each(|(cell, tile)| self.pieces_of_tile(cell, tile, visit))
            }
            LayerContent::Objects { objects, .. } => {
                objects.iter().for_each(|one| self.pieces_of_object(one, visit))
            }
            _ => {}
        }
    }

    fn info(&self, tile: Tile) -> Option<&TileInfo> {
        self.tile_infos.get(tile.id() as usize)?.as_ref()
    }

    pub fn pieces_of_tile(&self, cell: IVec2, tile: Tile, visit: Visit) {
        let Some(info) = self.info(tile).filter(|info| collides(&info.properties)) else { return };
        let one_way = is_one_way(&info.class, &info.properties);
        if !info.shapes.is_empty() {
            let (in_cell, corner) = (info.transform(tile, &self.grid), self.grid.cell_rect(cell).min);
            let polygons =
                drawn_on(info, one_way, |point| in_cell.transform_point2(point) + corner + self.offset);
            visit_drawn(&polygons, cell.y, visit);
        } else if self.whole_tiles {
            let polygon = &polygons::of_cell(&self.grid, cell).map(|point| point + self.offset);
            visit(Piece {
                polygon,
                one_way,
                storey: if one_way { [cell.y, 0] } else { [0; 2] },
                is_drawn: false,
            });
        }
    }

    fn pieces_of_object(&self, object: &MapObject, visit: Visit) {
        if !collides(&object.properties) {
            return;
        }
        let (to_map, one_way) = (object.transform(), is_one_way(&object.class, &object.properties));
        let outlined = |object: &MapObject| {
            let placed = |polygon: Vec<Vec2>| {
                polygon.into_iter().map(|point| to_map.transform_point2(point)).collect()
            };
            polygons::of_shape(object).into_iter().map(|polygon| (placed(polygon), one_way)).collect()
        };
        let polygons: Vec<(Vec<Vec2>, bool)> = match object.shape {
            ObjectShape::Tile(tile) => match self.info(tile) {
                Some(info) if !info.shapes.is_empty() => drawn_on(info, one_way, |point| {
                    let from_middle = point / info.region.size() - 0.5;
                    let swapped = vec2(from_middle.y, from_middle.x);
                    let from_middle = if tile.has(Tile::FLIP_DIAGONAL) { swapped } else { from_middle };
                    to_map.transform_point2((from_middle * tile.mirror() + 0.5) * object.size)
                }),
                _ if self.whole_tiles => outlined(&MapObject { size: object.size, ..MapObject::default() }),
                _ => return,
            },
            _ => outlined(object),
        };
        let top =
            polygons.iter().map(|(polygon, _)| polygons::bounds(polygon).min.y).fold(f32::MAX, f32::min);
        visit_drawn(&polygons, top.round() as i32, visit);
    }
}

/// The polygons of a tile's collision shapes, each with whether it is one-way.
fn drawn_on(info: &TileInfo, one_way: bool, to_map: impl Fn(Vec2) -> Vec2) -> Vec<(Vec<Vec2>, bool)> {
    let mut all = Vec::new();
    for shape in info.shapes.iter().filter(|shape| collides(&shape.properties)) {
        for mut polygon in polygons::of_shape(shape) {
            for point in &mut polygon {
                *point = to_map(snap(shape.transform().transform_point2(*point), info.region.size()));
            }
            all.push((polygon, one_way || is_one_way(&shape.class, &shape.properties)));
        }
    }
    all
}

/// Visits the polygons of one tile or object. Those that are one-way and lie under each other differ in storey.
fn visit_drawn(polygons: &[(Vec<Vec2>, bool)], row: i32, visit: Visit) {
    let platforms: Vec<_> =
        polygons.iter().filter(|(_, one_way)| *one_way).map(|(it, _)| polygons::bounds(it)).collect();
    for (polygon, one_way) in polygons {
        let own = polygons::bounds(polygon);
        let above = platforms.iter().filter(|other| {
            other.max.y <= own.min.y + BORDER_SNAP && other.min.x < own.max.x && own.min.x < other.max.x
        });
        let storey = if *one_way { [row, above.count() as i32] } else { [0; 2] };
        visit(Piece { polygon, one_way: *one_way, storey, is_drawn: true });
    }
}

fn collides(properties: &Properties) -> bool {
    properties.get("solid") != Some(&Property::Bool(false))
}

fn is_one_way(class: &str, properties: &Properties) -> bool {
    class == "one_way" || properties.flag("one_way")
}

fn snap(point: Vec2, size: Vec2) -> Vec2 {
    let near = |border: Vec2| (point - border).abs().cmplt(Vec2::splat(BORDER_SNAP));
    Vec2::select(near(Vec2::ZERO), Vec2::ZERO, Vec2::select(near(size), size, point))
}
