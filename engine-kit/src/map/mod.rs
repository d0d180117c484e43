//! Draws maps. Only what the camera sees is looked at, so a large map costs what a small one does.
//!
//! ```
//! use engine_core::prelude::*;
//! use engine_kit::map::DrawMap;
//!
//! fn draw(canvas: &mut Canvas, view: &View, map: &Map, roofs: usize, hero: Sprite) {
//!     canvas.map_layers(map, ..roofs, view.time.elapsed());
//!     canvas.sprite(hero);
//!     canvas.map_layers(map, roofs.., view.time.elapsed());
//! }
//! ```

mod terrain;
mod visible;

use std::ops::RangeBounds;
use std::time::Duration;

use engine_core::assets::{
    Align, ImageLayer, LayerContent, MapLayer, MapObject, ObjectShape, Tile, TileInfo, Tiles,
};
use engine_core::prelude::*;

pub use self::terrain::PaintTerrain;

/// The most copies of a repeating image along one axis, however far the camera zooms out.
const MOST_REPEATS: f32 = 2048.0;

/// Adds map drawing to the [`Canvas`]. `clock` is the time that animated tiles go by.
pub trait DrawMap {
    /// Draws every visible layer.
    fn map(&mut self, map: &Map, clock: Duration) {
        self.map_layers(map, .., clock);
    }

    /// Draws the visible layers in a range of indices, which [`Map::layer_index`] finds by name.
    fn map_layers(&mut self, map: &Map, layers: impl RangeBounds<usize>, clock: Duration);
}

impl DrawMap for Canvas {
    fn map_layers(&mut self, map: &Map, layers: impl RangeBounds<usize>, clock: Duration) {
        let chosen =
            map.layers.iter().enumerate().filter(|(index, layer)| layer.visible && layers.contains(index));
        chosen.for_each(|(_, layer)| self.scoped(|canvas| Painter { map, layer, clock }.paint(canvas)));
    }
}

struct Painter<'a> {
    map: &'a Map,
    layer: &'a MapLayer,
    clock: Duration,
}

impl Painter<'_> {
    fn paint(&self, canvas: &mut Canvas) {
        let Self { map, layer, .. } = *self;
        if layer.blend != Blend::Alpha {
            canvas.set_blend(layer.blend);
        }
        if layer.parallax != Vec2::ONE {
            let center =
                canvas.camera().map_or_else(|| canvas.visible_rect().center(), |camera| camera.position);
            canvas.translate((center - map.parallax_origin) * (Vec2::ONE - layer.parallax));
        }
        match &layer.content {
            LayerContent::Tiles(tiles) => self.tiles(canvas, tiles),
            LayerContent::Objects { objects, drawn } => {
                let drawn = drawn.iter().filter_map(|index| objects.get(*index as usize));
                drawn.for_each(|object| self.object(canvas, object));
            }
            LayerContent::Image(Some(image)) => self.image(canvas, image),
            LayerContent::Image(None) | LayerContent::Group => {}
        }
    }

    /// The tile whose picture `tile` shows now.
    #[inline]
    fn shown(&self, tile: Tile) -> Option<&TileInfo> {
        let info = self.map.tile_info(tile)?;
        if info.animation.is_empty() {
            return Some(info);
        }
        self.map.tile_info(info.frame_at(self.clock).unwrap_or(tile))
    }

    fn tiles(&self, canvas: &mut Canvas, tiles: &Tiles) {
        let Self { map: Map { grid, tile_reach, parallax_origin, .. }, layer, .. } = *self;
        let (seen, scale) = (canvas.visible_rect(), layer.scale);
        let origin = layer.offset * scale + *parallax_origin * (1.0 - scale);
        let corners = Rect {
            min: (seen.min - origin) / scale - tile_reach.max,
            max: (seen.max - origin) / scale - tile_reach.min,
        };
        let mut draw = |tile: Tile, corner: Vec2, tint: Color| {
            let Some(info) = self.shown(tile) else { return };
            let (corner, within) = (origin + corner * scale, info.rect(tile, grid));
            let rect = Rect { min: corner + within.min * scale, max: corner + within.max * scale };
            if let Some(color) = info.fill {
                canvas.rect(rect, color * tint);
            } else {
                let sprite = Sprite::stretched(info.image, rect).region(info.region).tint(tint);
                let flipped = sprite.flip_diagonal(tile.is_transposed(grid)).scale_xy(tile.mirror());
                canvas.sprite(flipped.rotation(tile.turn(grid)));
            }
        };
        visible::each_tile(tiles, grid, corners, |cell, tile| {
            draw(tile, grid.cell_rect(cell).min, layer.tint)
        });
        for stacked in layer.stacked.within(corners) {
            draw(stacked.tile, stacked.corner, layer.tint * Color::WHITE.with_alpha(stacked.opacity));
        }
    }

    fn object(&self, canvas: &mut Canvas, object: &MapObject) {
        let tint = self.layer.tint * Color::WHITE.with_alpha(object.opacity);
        let point = |fraction: Vec2| object.transform().transform_point2(fraction * object.size);
        match &object.shape {
            ObjectShape::Tile(tile) => {
                let Some(info) = self.shown(*tile) else { return };
                // Placed by its foot, which is what y-sorting goes by.
                let pivot = vec2(0.5, if tile.has(Tile::FLIP_Y) { 0.0 } else { 1.0 });
                let sprite =
                    Sprite::new(info.image, point(vec2(0.5, 1.0))).region(info.region).size(object.size);
                let flipped = sprite.flip_diagonal(tile.has(Tile::FLIP_DIAGONAL)).scale_xy(tile.mirror());
                canvas.sprite(flipped.pivot(pivot).rotation(object.rotation).tint(tint));
            }
            ObjectShape::Text(text) => {
                let across = match text.align {
                    Align::Center if !text.wrap => 0.5,
                    Align::Right if !text.wrap => 1.0,
                    _ => 0.0,
                };
                let (pivot, wrap) = (vec2(across, text.vertical_align), text.wrap.then_some(object.size.x));
                let style = TextStyle { size: text.size, wrap, align: text.align, ..TextStyle::default() };
                let mut drawn = canvas.text(&text.text, point(pivot));
                drawn.style(style).pivot(pivot).rotation(object.rotation).color(text.color * tint);
            }
            _ => {}
        }
    }

    fn image(&self, canvas: &mut Canvas, image: &ImageLayer) {
        let (seen, offset) = (canvas.visible_rect(), self.layer.offset);
        let copies = |axis: usize, repeats: bool| {
            let [first, last] = [seen.min, seen.max].map(|edge| ((edge - offset) / image.size)[axis].floor());
            if repeats { first as i32..=last.min(first + MOST_REPEATS) as i32 } else { 0..=0 }
        };
        for y in copies(1, image.repeat_y) {
            for x in copies(0, image.repeat_x) {
                let min = offset + vec2(x as f32, y as f32) * image.size;
                let whole = Sprite::stretched(image.image, Rect { min, max: min + image.size });
                canvas
                    .sprite(image.region.map_or(whole, |region| whole.region(region)).tint(self.layer.tint));
            }
        }
    }
}
