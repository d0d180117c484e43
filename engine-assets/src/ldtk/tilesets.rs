//! Makes the map's tiles from tilesets, and from the values of IntGrid layers.

use std::collections::BTreeMap;

use engine_core::Result;
use engine_core::assets::{MapObject, Property, Tile, TileInfo};
use engine_core::math::{Rect, UVec2, Vec2, uvec2, vec2};
use rustc_hash::FxHashMap;

use super::Reader;
use super::schema::{LayerDefinition, Tileset};
use crate::images::ImageFile;
use crate::maps::reserve_tiles;

/// How a tileset's image is cut up, and where its tiles are among the map's.
#[derive(Clone, Copy)]
pub(super) struct Cut {
    first: u32,
    counts: UVec2,
    padding: u32,
    pitch: u32,
    pub side: u32,
}

fn whole(side: u32) -> Vec<MapObject> {
    vec![MapObject { size: Vec2::splat(side as f32), ..MapObject::default() }]
}

impl Reader<'_, '_> {
    /// The tile whose picture starts at `corner` of the tileset's image, if the image still has it.
    pub(super) fn tile_at(&self, cut: &Cut, corner: UVec2) -> Option<u32> {
        let at = corner.saturating_sub(UVec2::splat(cut.padding)) / cut.pitch;
        let id = at.cmplt(cut.counts).all().then(|| cut.first + at.y * cut.counts.x + at.x)?;
        self.tile_infos[id as usize].is_some().then_some(id)
    }

    /// `None` for a tileset without an image file.
    pub(super) fn cut(&mut self, uid: i32) -> Result<Option<Cut>> {
        if let Some(cut) = self.cuts.get(&uid) {
            return Ok(Some(*cut));
        }
        let tileset = self.project.tilesets.get(&uid).ok_or("the project lacks its tileset")?;
        let Some(file) = &tileset.rel_path else { return Ok(None) };
        let cut = self.add_tileset(tileset, file);
        let cut = cut.map_err(|cause| format!("tileset {:?}: {cause}", tileset.identifier))?;
        self.cuts.insert(uid, cut);
        Ok(Some(cut))
    }

    fn add_tileset(&mut self, tileset: &Tileset, file: &str) -> Result<Cut> {
        let path = self.project.path.sibling(file)?;
        let (image, image_size) = self.loader.image(ImageFile { path, transparent: None })?;
        let (side, padding) = (u32::from(tileset.tile_grid_size.get()), u32::from(tileset.padding));
        let pitch = side + u32::from(tileset.spacing);
        // LDtk numbers tiles by the size that it last saw, and counts those that the edge cuts through.
        let known_size = uvec2(tileset.px_wid.into(), tileset.px_hei.into());
        let counts = known_size.map(|length| length.saturating_sub(2 * padding).div_ceil(pitch));
        let cut = Cut { first: self.tile_infos.len() as u32, counts, padding, pitch, side };

        let cell = self.cell;
        let infos = reserve_tiles(&mut self.tile_infos, cut.first, counts.element_product())?;
        for (index, info) in (0..).zip(infos.iter_mut()) {
            let min = uvec2(index % counts.x, index / counts.x) * pitch + padding;
            let region = Rect { min: min.as_vec2(), max: (min + side).min(image_size).as_vec2() };
            // A map stands its tiles on the bottom of their cell, and LDtk hangs them from the top.
            let (size, offset) = (region.size(), vec2(0.0, region.size().y - cell as f32));
            let shapes = if side == cell { Vec::new() } else { whole(side) };
            *info = (size.min_element() > 0.0).then(|| TileInfo {
                image,
                region,
                size,
                offset,
                shapes,
                ..TileInfo::default()
            });
        }
        describe(tileset, infos);
        Ok(cut)
    }

    /// A square of plain colour for each value of an IntGrid layer.
    pub(super) fn value_tiles(&mut self, definition: &LayerDefinition) -> Result<FxHashMap<u32, Tile>> {
        let groups = definition.int_grid_values_groups.iter();
        let groups: FxHashMap<_, _> =
            groups.filter_map(|it| Some((it.uid, it.identifier.as_ref()?))).collect();
        let (first, values) = (self.tile_infos.len() as u32, &definition.int_grid_values);
        let size = Vec2::splat(self.cell as f32);
        for (value, info) in
            values.iter().zip(reserve_tiles(&mut self.tile_infos, first, values.len() as u32)?)
        {
            let group =
                groups.get(&value.group_uid).map(|name| ("group".into(), Property::Text(name.to_string())));
            *info = Some(TileInfo {
                fill: Some(value.color.0),
                region: Rect { min: Vec2::ZERO, max: size },
                size,
                class: value.identifier.clone().unwrap_or_default(),
                properties: group
                    .into_iter()
                    .chain([("value".into(), Property::Int(value.value.into()))])
                    .collect(),
                shapes: whole(self.cell),
                ..TileInfo::default()
            });
        }
        Ok(values
            .iter()
            .zip(first..)
            .filter_map(|(value, id)| Some((value.value, Tile::from_bits(id)?)))
            .collect())
    }
}

/// A tile's first enum tag is its class, and each is a flag.
fn describe(tileset: &Tileset, infos: &mut [Option<TileInfo>]) {
    let mut described = BTreeMap::<u32, Vec<(String, Property)>>::new();
    for tag in &tileset.enum_tags {
        for id in &tag.tile_ids {
            described.entry(*id).or_default().push((tag.enum_value_id.clone(), Property::Bool(true)));
        }
    }
    for custom in &tileset.custom_data {
        described
            .entry(custom.tile_id)
            .or_default()
            .push(("data".into(), Property::Text(custom.data.clone())));
    }
    for (id, properties) in described {
        let Some(Some(info)) = infos.get_mut(id as usize) else { continue };
        if let Some((tag, Property::Bool(_))) = properties.first() {
            info.class.clone_from(tag);
        }
        info.properties = properties.into_iter().collect();
    }
}
