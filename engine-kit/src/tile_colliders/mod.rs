mod boundary;
mod outlines;
mod overlaps;
mod polygons;
mod source;

use std::sync::Arc;

use engine_core::math::IVec2;
use engine_core::physics::{MAX_LENGTH, TerrainPatches};
use engine_core::prelude::*;
use serde::{Deserialize, Serialize};

use self::outlines::{Changes, Outlines, patch_grid};
use self::source::Piece;
pub(crate) use self::source::Source;

/// How [`TileColliders`] reads a layer.
#[derive(Clone, Copy, Debug)]
pub struct TileOptions {
    /// Whether a tile without collision shapes fills its cell or its object's box, as by default, or is left out.
    pub whole_tiles: bool,
    /// Adjusts each body, all but its shape, as in `|body| body.friction(0.0).tag(ICE)`.
    pub body: fn(Body) -> Body,
}

impl Default for TileOptions {
    fn default() -> Self {
        Self { whole_tiles: true, body: |body| body }
    }
}

/// A layer of tiles or objects as fixed bodies: one outline for all that is solid, so that there are no seams
/// to catch on, and one for all that is one-way.
///
/// A tile collides by its collision shapes, or else as a whole cell, and an object by its shape. One whose
/// class is `one_way`, or with that property set, holds only from above; with the property `solid` turned off,
/// it does not collide. A clone allocates nothing, and belongs in the game's state.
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
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TileColliders {
    layer: Arc<str>,
    whole_tiles: bool,
    /// What the outlines were made from.
    source: Option<Source>,
    /// What is solid, and what is one-way.
    parts: [Part; 2],
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Part {
    /// All of its body but the shape.
    template: Tracked<Body>,
    body: Option<BodyId>,
    outlines: Outlines,
}

impl TileColliders {
    /// Adds the tile layer or object layer named `layer` to the world.
    pub fn new(physics: &mut dyn Physics, map: &Map, layer: &str) -> Result<Self> {
        Self::with(physics, map, layer, TileOptions::default())
    }

    /// The same, with other options.
    pub fn with(physics: &mut dyn Physics, map: &Map, layer: &str, options: TileOptions) -> Result<Self> {
        let parts = [false, true].map(|one_way| {
            let template = (options.body)(Body { one_way, ..Body::fixed(Shape::Terrain(Arc::default())) });
            Part { template: template.into(), body: None, outlines: Outlines::default() }
        });
        let mut colliders =
            Self { layer: layer.into(), whole_tiles: options.whole_tiles, source: None, parts };
        colliders.update(physics, map)?;
        Ok(colliders)
    }

    /// The body of what is solid, if there is any.
    pub fn solid(&self) -> Option<BodyId> {
        self.parts[0].body
    }

    /// The body of what is one-way, if there is any.
    pub fn one_way(&self) -> Option<BodyId> {
        self.parts[1].body
    }

    /// Follows the changes to `map` since the last call, or a reload. It costs next to nothing when there
    /// are none, and for a changed tile as much as the outline near it, however large the map.
    pub fn update(&mut self, physics: &mut dyn Physics, map: &Map) -> Result {
        let source = source_of(map, &self.layer, self.whole_tiles)?;
        if self.source.as_ref() != Some(&source) {
            let changed = self.trace(&source)?;
            // The game may have moved the bodies, or the origin.
            let pose = self.parts.iter().find_map(|part| Some(physics.state(part.body?)?.pose));
            for (index, (part, changed)) in self.parts.iter_mut().zip(changed).enumerate() {
                if let Some(pose) = pose.filter(|pose| *pose != part.template.pose) {
                    part.template.pose = pose;
                }
                part.apply(physics, &changed, &source, index == 1)?;
            }
        }
        // Even if it is equal: then the next comparison need not look inside.
        self.source = Some(source);
        Ok(())
    }

    /// Takes its bodies out of the world.
    pub fn remove(self, physics: &mut dyn Physics) {
        self.parts.iter().filter_map(|part| part.body).for_each(|body| physics.remove(body));
    }

    /// Brings the outlines up to date, and returns the patches of each part that have changed.
    fn trace(&mut self, source: &Source) -> Result<[Vec<IVec2>; 2]> {
        let grid = patch_grid(source.grid.cell_size);
        let mut changes = <[Changes; 2]>::default();
        let mut count =
            |piece: Piece, weight| changes[usize::from(piece.one_way)].count(&piece, grid, weight);
        let tiles = self.source.as_ref().and_then(|old| source.tiles_beside(old));
        if let Some([now, before]) = tiles {
            for cell in now.changes(before) {
                for (tile, weight) in [(before.get(cell), -1), (now.get(cell), 1)] {
                    tile.inspect(|tile| {
                        source.pieces_of_tile(cell, *tile, &mut |piece| count(piece, weight))
                    });
                }
            }
        } else {
            source.each_piece(&mut |piece| count(piece, 1));
        }

        let same_grid = self.source.as_ref().is_some_and(|old| patch_grid(old.grid.cell_size) == grid);
        let mut changed = <[Vec<IVec2>; 2]>::default();
        let mut outlines =
            self.parts.each_ref().map(|part| tiles.map(|_| part.outlines.clone()).unwrap_or_default());
        for (index, changes) in changes.into_iter().enumerate() {
            changed[index] = outlines[index].apply(changes)?;
            if tiles.is_none() && same_grid {
                changed[index] = outlines[index].differences(&self.parts[index].outlines);
            }
        }
        self.parts.iter_mut().zip(outlines).for_each(|(part, outlines)| part.outlines = outlines);
        Ok(changed)
    }
}

impl Part {
    fn apply(
        &mut self,
        physics: &mut dyn Physics,
        changed: &[IVec2],
        source: &Source,
        one_way: bool,
    ) -> Result {
        if self.outlines.is_empty() {
            self.body.take().into_iter().for_each(|body| physics.remove(body));
            return Ok(());
        }
        let patches: Vec<_> = changed.iter().map(|place| (*place, self.outlines.patch(*place))).collect();
        let Some((_, first)) = patches.first() else { return Ok(()) };
        let body = match self.body {
            Some(body) => body,
            None => {
                physics.add(Body { shape: Shape::Terrain(first.clone()), ..Body::clone(&self.template) })?
            }
        };
        self.body = Some(body);
        // Patches are optional for a physics. If they were refused for another reason, so is this.
        let patches = TerrainPatches { grid: patch_grid(source.grid.cell_size), patches };
        physics
            .set_patches(body, &patches)
            .or_else(|_| physics.set_shape(body, whole_outline(source, one_way)?))
    }
}

fn whole_outline(source: &Source, one_way: bool) -> Result<Shape> {
    let everywhere = Rect::centered(Vec2::ZERO, Vec2::splat(4.0 * MAX_LENGTH));
    let (mut changes, mut outlines) = (Changes::default(), Outlines::default());
    source.each_piece(&mut |piece| {
        if piece.one_way == one_way {
            changes.count(&piece, everywhere, 1);
        }
    });
    let places = outlines.apply(changes)?;
    Ok(Shape::Terrain(places.into_iter().flat_map(|place| outlines.patch(place).to_vec()).collect()))
}

fn source_of(map: &Map, layer: &str, whole_tiles: bool) -> Result<Source> {
    let source = Source::new(map, map.layer_index(layer)?, whole_tiles);
    Ok(source.ok_or_else(|| format!("the layer {layer:?} holds neither tiles nor objects"))?)
}

/// The outline of all in a layer that is solid and not one-way.
pub(crate) fn solid_shape(map: &Map, layer: &str) -> Result<Shape> {
    whole_outline(&source_of(map, layer, true)?, false)
}
