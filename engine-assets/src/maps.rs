//! Tells the kinds of map and world apart.

use engine_core::Result;
use engine_core::assets::{Grid, Map, MapWorld, TileInfo};
use engine_core::math::Rect;

use crate::limits::{MAP_CELLS, MAP_SIDE, TILE_ID};
use crate::loader::Loader;
use crate::path::AssetPath;
use crate::{ldtk, tiled};

pub(crate) fn read(loader: &mut Loader, path: &AssetPath) -> Result<Map> {
    // A file's own name may have the sign too.
    if let Some((project, level)) = path.split_level().filter(|_| !loader.files.exists(path)) {
        return ldtk::read_level(loader, &project, Some(level));
    }
    let bytes = loader.read(path)?;
    if ldtk::begins(&bytes) {
        ldtk::read_level(loader, path, None)
    } else {
        tiled::read(loader, path, &bytes)
    }
}

pub(crate) fn read_world(loader: &mut Loader, path: &AssetPath) -> Result<MapWorld> {
    let bytes = loader.read(path)?;
    if ldtk::begins(&bytes) {
        ldtk::read_world(loader, path)
    } else {
        tiled::read_world(loader, path, &bytes)
    }
}

pub(crate) fn check_size(columns: u32, rows: u32) -> Result {
    if columns.max(rows) > MAP_SIDE {
        return Err(format!("a map of {columns}x{rows} is over the limit of {MAP_SIDE} a side").into());
    }
    Ok(())
}

pub(crate) fn check_cells(cells: u64) -> Result {
    if cells > MAP_CELLS {
        return Err(format!("the map has {cells} cells or more, over the limit of {MAP_CELLS}").into());
    }
    Ok(())
}

/// Makes room for `count` tiles from the id `first`.
pub(crate) fn reserve_tiles(
    infos: &mut Vec<Option<TileInfo>>,
    first: u32,
    count: u32,
) -> Result<&mut [Option<TileInfo>]> {
    let end = first.saturating_add(count);
    if end > TILE_ID {
        return Err(format!("its tile ids reach {end}, over the limit of {TILE_ID}").into());
    }
    infos.resize(infos.len().max(end as usize), None);
    Ok(&mut infos[first as usize..end as usize])
}

/// Both editors open a map whose tileset has lost tiles that it uses.
pub(crate) fn warn_of_stale_tiles(map: &dyn std::fmt::Display, count: usize) {
    if count > 0 {
        log::warn!(
            "{map}: leaving out tiles that their tileset does not have ({count}); was its image cropped?"
        );
    }
}

/// See [`Map::tile_reach`].
pub(crate) fn tile_reach(infos: &[Option<TileInfo>], grid: &Grid) -> Rect {
    infos.iter().flatten().map(|info| info.reach(grid)).reduce(Rect::union).unwrap_or_default()
}
