mod boundary;
mod polygons;

use std::sync::Arc;

use engine_core::assets::{Properties, Property, Tiles};
use engine_core::math::IVec2;
use engine_core::prelude::*;

use self::boundary::Boundary;

/// A point of a collision shape this close to its tile's border, in pixels, was meant to be on it.
const BORDER_SNAP: f32 = 0.5;

/// How [`TileColliders`] reads a layer.
#[derive(Clone, Copy, Debug)]
pub struct TileOptions {
    /// Whether a tile without collision shapes fills its cell, as by default, or is left out.
    pub whole_tiles: bool,
    /// Adjusts each body before it is added, as in `|body| body.friction(0.0).tag(ICE)`.
    pub body: fn(Body) -> Body,
}

impl Default for TileOptions {
    fn default() -> Self {
        Self { whole_tiles: true, body: |body| body }
    }
}

/// A tile layer as fixed bodies: one outline for all that is solid, so that there are no seams to catch
/// on, and one for all that is one-way.
///
/// A tile collides by its collision shapes, or else as a whole cell. A tile or shape whose class is
/// `one_way`, or with that property set, holds only from above; with the property `solid` turned off, it
/// does not collide. A clone allocates nothing, and belongs in the state that is saved for rewinding.
///
/// ```
/// # use engine_core::{math::ivec2, prelude::*};
/// # use engine_kit::prelude::*;
/// # fn example(ctx: &mut Context, mut map: Map) -> Result {
/// let mut ground = TileColliders::new(ctx.physics, &map, "Ground")?;
///
/// map.set_tile(map.layer_index("Ground")?, ivec2(4, 10), None)?;
/// ground.update(ctx.physics, &map)?;
/// # Ok(())
/// # }
/// ```
#[derive(Clone, Debug)]
pub struct TileColliders {
    layer: Arc<str>,
    options: TileOptions,
    /// What the outlines were made from.
    map: Map,
    solid: Part,
    one_way: Part,
}

#[derive(Clone, Debug, Default)]
struct Part {
    boundary: Arc<Boundary>,
    body: Option<BodyId>,
    changed: bool,
}

impl TileColliders {
    /// Adds the tile layer named `layer` to the world.
    pub fn new(physics: &mut dyn Physics, map: &Map, layer: &str) -> Result<Self> {
        Self::with(physics, map, layer, TileOptions::default())
    }

    /// The same, with other options.
    pub fn with(physics: &mut dyn Physics, map: &Map, layer: &str, options: TileOptions) -> Result<Self> {
        let (solid, one_way) = Default::default();
        let mut colliders = Self { layer: layer.into(), options, map: Map::default(), solid, one_way };
        colliders.update(physics, map)?;
        Ok(colliders)
    }

    /// The body of the solid tiles, if there are any.
    pub fn solid(&self) -> Option<BodyId> {
        self.solid.body
    }

    /// The body of the one-way tiles, if there are any.
    pub fn one_way(&self) -> Option<BodyId> {
        self.one_way.body
    }

    /// Follows the changes to `map` since the last call, or a reload. It costs next to nothing when there
    /// are none, and otherwise as much as the outline is long.
    pub fn update(&mut self, physics: &mut dyn Physics, map: &Map) -> Result {
        let layer = &map.layers[map.layer_index(&self.layer)?];
        let now = layer.tiles().ok_or_else(|| format!("the layer {:?} is not a tile layer", self.layer))?;
        let old = std::mem::replace(&mut self.map, map.clone());
        let same_tilesets = Tracked::ptr_eq(&old.tile_infos, &map.tile_infos) && old.grid == map.grid;
        let old_layer = old.layers.iter().find(|old| old.name == layer.name && old.offset == layer.offset);
        match old_layer.and_then(|old| old.tiles()).filter(|_| same_tilesets) {
            Some(before) => {
                for cell in now.changes(before) {
                    self.count(map, before, cell, layer.offset, -1);
                    self.count(map, now, cell, layer.offset, 1);
                }
            }
            None => {
                for part in [&mut self.solid, &mut self.one_way] {
                    *part = Part { body: part.body, changed: true, ..Part::default() };
                }
                now.iter().for_each(|(cell, _)| self.count(map, now, cell, layer.offset, 1));
            }
        }
        let adjust = self.options.body;
        self.solid.apply(physics, adjust)?;
        self.one_way.apply(physics, |body| adjust(body.one_way()))
    }

    /// Takes its bodies out of the world.
    pub fn remove(self, physics: &mut dyn Physics) {
        [self.solid.body, self.one_way.body].into_iter().flatten().for_each(|body| physics.remove(body));
    }

    /// Adds the tile in `cell` to the outlines with a `weight` of 1, or takes it away with -1.
    fn count(&mut self, map: &Map, tiles: &Tiles, cell: IVec2, offset: Vec2, weight: i32) {
        let Some(tile) = tiles.get(cell) else { return };
        let Some(info) = map.tile_info(tile).filter(|info| collides(&info.properties)) else { return };
        let one_way = is_one_way(&info.class, &info.properties);
        if info.shapes.is_empty() && self.options.whole_tiles {
            self.part(one_way).add(&polygons::of_cell(&map.grid, cell).map(|point| point + offset), weight);
        }
        for shape in info.shapes.iter().filter(|shape| collides(&shape.properties)) {
            let Some(to_map) = map.tile_transform(cell, tile) else { return };
            for mut polygon in polygons::of_shape(shape) {
                for point in &mut polygon {
                    let in_tile = snap(shape.transform().transform_point2(*point), info.region.size());
                    *point = to_map.transform_point2(in_tile) + offset;
                }
                self.part(one_way || is_one_way(&shape.class, &shape.properties)).add(&polygon, weight);
            }
        }
    }

    fn part(&mut self, one_way: bool) -> &mut Boundary {
        let part = if one_way { &mut self.one_way } else { &mut self.solid };
        part.changed = true;
        Arc::make_mut(&mut part.boundary)
    }
}

impl Part {
    fn apply(&mut self, physics: &mut dyn Physics, adjust: impl Fn(Body) -> Body) -> Result {
        if !std::mem::take(&mut self.changed) {
            return Ok(());
        }
        let loops = self.boundary.loops();
        let shape = (!loops.is_empty()).then(|| Shape::Terrain(loops.into()));
        match (self.body, shape) {
            (Some(body), Some(shape)) => physics.set_shape(body, shape)?,
            (None, Some(shape)) => self.body = Some(physics.add(adjust(Body::fixed(shape)))?),
            (_, None) => self.body.take().into_iter().for_each(|body| physics.remove(body)),
        }
        Ok(())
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
