//! LDtk's projects. Each level is a [`Map`].

mod entities;
mod project;
mod schema;
mod tile_layers;
mod tilesets;

use engine_core::Result;
use engine_core::assets::{
    Grid, ImageLayer, LayerContent, Map, MapLayer, MapWorld, TileInfo, require_more_formats,
};
use engine_core::canvas::Color;
use engine_core::math::{Rect, UVec2, Vec2, uvec2, vec2};
use rustc_hash::FxHashMap;

use self::entities::Fields;
pub(crate) use self::project::Project;
use self::schema::{Layer, LayerDefinition, LayerKind, Level, vector};
use self::tilesets::Cut;
use crate::images::ImageFile;
use crate::loader::Loader;
use crate::maps::{check_size, tile_reach};
use crate::path::AssetPath;
use crate::{files, maps};

/// For a level that has no tile layer to take it from. It is LDtk's default.
const CELL_SIDE: u32 = 16;
/// The least that parallax shrinks a layer to.
const LEAST_SCALE: f32 = 0.01;

/// Whether the file is LDtk's rather than Tiled's. Its header is no sign, as a minified file has none.
pub(crate) fn begins(bytes: &[u8]) -> bool {
    files::text(bytes)
        .is_ok_and(|text| text.trim_start().starts_with('{') && text.contains("\"layerInstances\""))
}

pub(crate) fn read_world(loader: &mut Loader, path: &AssetPath) -> Result<MapWorld> {
    require_more_formats("LDtk projects")?;
    Ok(Project::open(loader, path)?.world.clone())
}

pub(crate) fn read_level(loader: &mut Loader, path: &AssetPath, name: Option<&str>) -> Result<Map> {
    require_more_formats("LDtk projects")?;
    let project = Project::open(loader, path)?;
    let listed = path.blame(project.level(name))?;
    let map = match (&listed.layer_instances, &listed.external_rel_path) {
        (None, Some(file)) => path.sibling(file).and_then(|file| {
            loader.parse(&file, |loader, bytes| map(loader, &project, &project::parse(&bytes, "level")?))
        }),
        _ => map(loader, &project, listed),
    };
    path.blame(map.map_err(|cause| format!("level {:?}: {cause}", listed.identifier).into()))
}

/// The state of reading one level. Each file of this module adds the methods for its part.
struct Reader<'a, 'b> {
    loader: &'a mut Loader<'b>,
    project: &'a Project,
    /// The side of the map's cells, which divides that of every tile layer.
    cell: u32,
    tile_infos: Vec<Option<TileInfo>>,
    cuts: FxHashMap<i32, Cut>,
    /// Cells that were set aside or visited so far.
    cells: u64,
    stale_tiles: usize,
    layers: Vec<MapLayer>,
}

fn map(loader: &mut Loader, project: &Project, level: &Level) -> Result<Map> {
    let layers = level.layer_instances.as_deref().ok_or("`layerInstances` is missing")?;
    let tiled = layers.iter().filter(|layer| layer.kind != LayerKind::Entities);
    let cell = tiled.map(Layer::side).reduce(common_divisor).unwrap_or(CELL_SIDE);
    let pixels = uvec2(level.px_wid, level.px_hei);
    let size = pixels.map(|side| side.div_ceil(cell));
    check_size(size.x, size.y)?;

    let (tile_infos, cuts) = (vec![None], FxHashMap::default());
    let mut reader =
        Reader { loader, project, cell, tile_infos, cuts, cells: 0, stale_tiles: 0, layers: Vec::new() };
    reader.add_background(level)?;
    let fields = Fields::new(project, layers);
    for layer in layers.iter().rev() {
        reader.add_layer(layer, &fields).map_err(|cause| format!("layer {:?}: {cause}", layer.name))?;
    }
    maps::warn_of_stale_tiles(&format_args!("{}#{}", project.path, level.identifier), reader.stale_tiles);

    let grid = Grid { cell_size: Vec2::splat(cell as f32), ..Grid::default() };
    Ok(Map {
        grid,
        size,
        bounds: Rect { min: Vec2::ZERO, max: pixels.as_vec2() },
        background: level.background.map(|color| color.0),
        parallax_origin: pixels.as_vec2() / 2.0,
        properties: fields.of_level(level, cell as f32)?,
        tile_reach: tile_reach(&reader.tile_infos, &grid),
        layers: reader.layers.into(),
        tile_infos: reader.tile_infos.into(),
        ..Map::default()
    })
}

fn common_divisor(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { common_divisor(b, a % b) }
}

impl Layer {
    fn side(&self) -> u32 {
        self.grid_size.get().into()
    }

    fn offset(&self) -> Vec2 {
        vector([self.offset_x, self.offset_y])
    }

    fn size(&self) -> UVec2 {
        uvec2(self.columns, self.rows)
    }
}

impl Reader<'_, '_> {
    fn add_background(&mut self, level: &Level) -> Result {
        let (Some(file), Some(picture)) = (&level.bg_rel_path, &level.picture) else { return Ok(()) };
        let path = self.project.path.sibling(file)?;
        let (image, _) = self.loader.image(ImageFile { path, transparent: None })?;
        let [x, y, width, height] = picture.crop_rect.map(|number| number.0);
        let region = Rect { min: vec2(x, y).round(), max: vec2(x + width, y + height).round() };
        let (size, repeats) =
            (vec2(width, height) * vector(picture.scale), level.bg_pos.as_deref() == Some("Repeat"));
        let content = ImageLayer { image, region: Some(region), size, repeat_x: repeats, repeat_y: repeats };
        let layer = MapLayer::new("Background image", LayerContent::Image(Some(content)));
        self.layers.push(MapLayer { offset: vector(picture.top_left_px), ..layer });
        Ok(())
    }

    fn add_layer(&mut self, layer: &Layer, fields: &Fields) -> Result {
        let definition: &LayerDefinition =
            self.project.layers.get(&layer.layer_def_uid).ok_or("the project does not define it")?;
        let parallax = Vec2::ONE - vector([definition.parallax_factor_x, definition.parallax_factor_y]);
        let plain = MapLayer {
            class: format!("{:?}", layer.kind),
            visible: layer.visible,
            tint: Color::WHITE.with_alpha(layer.opacity.0),
            offset: layer.offset(),
            parallax,
            scale: if definition.parallax_scaling { parallax.x.max(LEAST_SCALE) } else { 1.0 },
            ..MapLayer::new(&layer.name, LayerContent::Group)
        };
        match layer.kind {
            LayerKind::Entities => self.layers.push(MapLayer { content: fields.objects(layer)?, ..plain }),
            LayerKind::Tiles | LayerKind::AutoLayer => self.add_pictures(layer, definition, plain)?,
            LayerKind::IntGrid => {
                let content = LayerContent::Tiles(self.values(layer, definition)?);
                // As in the editor, the tiles of its rules show in place of its colours.
                let visible = layer.visible && layer.tileset.is_none();
                self.layers.push(MapLayer { content, visible, ..plain.clone() });
                if layer.tileset.is_some() {
                    let (name, class) =
                        (format!("{} tiles", layer.name), format!("{:?}", LayerKind::AutoLayer));
                    self.add_pictures(layer, definition, MapLayer { name, class, ..plain })?;
                }
            }
        }
        Ok(())
    }
}
