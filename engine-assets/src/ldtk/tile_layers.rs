//! Puts the cells of LDtk's layers, each on a grid of its own, on the map's one grid.

use engine_core::Result;
use engine_core::assets::{LayerContent, MapLayer, StackedTile, Tile, Tiles};
use engine_core::math::{IVec2, Rect, UVec2, Vec2, ivec2};

use super::Reader;
use super::schema::{Layer, LayerDefinition, vector};
use crate::maps::{check_cells, check_size};

const FLIPS: [u32; 4] = [0, Tile::FLIP_X, Tile::FLIP_Y, Tile::FLIP_X | Tile::FLIP_Y];

impl Reader<'_, '_> {
    fn spend(&mut self, cells: u64) -> Result {
        self.cells = self.cells.saturating_add(cells);
        check_cells(self.cells)
    }

    /// Counts the layer towards the limits, and says how many of the map's cells lie along one of its own.
    fn admit(&mut self, layer: &Layer) -> Result<u32> {
        let ratio = layer.side() / self.cell;
        let size = layer.size().saturating_mul(UVec2::splat(ratio));
        check_size(size.x, size.y)?;
        let in_chunks = size.map(|side| side.next_multiple_of(Tiles::CHUNK_SIDE as u32));
        self.spend(u64::from(in_chunks.x) * u64::from(in_chunks.y))?;
        Ok(ratio)
    }

    pub(super) fn values(&mut self, layer: &Layer, definition: &LayerDefinition) -> Result<Tiles> {
        let (ratio, Layer { columns, rows, int_grid_csv: values, .. }) = (self.admit(layer)?, layer);
        let count = layer.size().element_product() as usize;
        if values.len() != count {
            return Err(format!("{columns}x{rows} takes {count} values, but it has {}", values.len()).into());
        }
        let (by_value, mut tiles, mut row) = (self.value_tiles(definition)?, Tiles::default(), Vec::new());
        for (y, values) in (0..).zip(values.chunks((*columns).max(1) as usize)) {
            row.clear();
            for value in values {
                let tile = by_value.get(value).filter(|_| *value != 0).copied();
                self.stale_tiles += usize::from(*value != 0 && tile.is_none());
                row.extend(std::iter::repeat_n(tile, ratio as usize));
            }
            (y * ratio..(y + 1) * ratio).for_each(|y| tiles.set_row(ivec2(0, y as i32), &row));
        }
        Ok(tiles)
    }

    /// A tile takes a cell if it lies squarely on one, with nothing beneath it. The rest are stacked on top.
    pub(super) fn add_pictures(
        &mut self,
        layer: &Layer,
        definition: &LayerDefinition,
        plain: MapLayer,
    ) -> Result {
        let (ratio, side) = (self.admit(layer)?, layer.side() as f32);
        let placed = || layer.auto_layer_tiles.iter().chain(&layer.grid_tiles);
        let (mut tiles, mut stacked) = (Tiles::default(), Vec::new());
        let Some(cut) = layer.tileset.map(|uid| self.cut(uid)).transpose()?.flatten() else {
            self.stale_tiles += placed().count();
            self.layers.push(MapLayer { content: LayerContent::Tiles(tiles), ..plain });
            return Ok(());
        };
        let shift = vector([definition.tile_pivot_x, definition.tile_pivot_y]) * (side - cut.side as f32);
        let mut covered = Covered { size: layer.size().as_ivec2(), cells: Vec::new() };
        covered.cells.resize(layer.size().element_product() as usize, false);
        for placed in placed() {
            let bits =
                self.tile_at(&cut, placed.src.into()).map(|id| id | FLIPS[usize::from(placed.flips & 3)]);
            let Some(tile) = bits.and_then(Tile::from_bits) else {
                self.stale_tiles += 1;
                continue;
            };
            let corner = vector(placed.px) + shift;
            let area = Rect { min: corner / side, max: (corner + cut.side as f32) / side };
            let (was_bare, visited) = covered.cover(area);
            self.spend(visited.saturating_sub(1))?;
            let cell = area.min.as_ivec2();
            let is_square =
                cell.as_vec2() == area.min && cell.cmpge(IVec2::ZERO).all() && cell.cmplt(covered.size).all();
            if was_bare && is_square && placed.opacity.0 >= 1.0 {
                tiles.set(cell * ratio as i32, Some(tile));
            } else {
                stacked.push(StackedTile { tile, corner, opacity: placed.opacity.0 });
            }
        }
        let (content, stacked) = (LayerContent::Tiles(tiles), stacked.into_iter().collect());
        self.layers.push(MapLayer { content, stacked, ..plain });
        Ok(())
    }
}

/// Which of a layer's own cells some tile reaches into.
struct Covered {
    size: IVec2,
    cells: Vec<bool>,
}

impl Covered {
    /// Says whether all of `area` was bare, and how many cells it has.
    fn cover(&mut self, area: Rect) -> (bool, u64) {
        let within = |point: Vec2| point.as_ivec2().clamp(IVec2::ZERO, self.size).as_uvec2();
        let (first, end) = (within(area.min.floor()), within(area.max.ceil()));
        let mut was_bare = true;
        for start in (first.y..end.y).map(|y| y as usize * self.size.x as usize) {
            let row = &mut self.cells[start + first.x as usize..start + end.x as usize];
            was_bare &= !row.contains(&true);
            row.fill(true);
        }
        (was_bare, u64::from((end.x - first.x).max(1)) * u64::from(end.y - first.y))
    }
}
