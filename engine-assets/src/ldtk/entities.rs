//! Entities as objects, and fields as properties.

use engine_core::Result;
use engine_core::assets::{LayerContent, MapObject, ObjectShape, Properties, Property};
use engine_core::math::{Vec2, ivec2};
use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde_json::Value;

use super::Project;
use super::schema::{Entity, EntityReference, Field, GridPoint, Hex, Layer, Level, TileRect, vector};

/// What the fields of one level can refer to.
pub(super) struct Fields<'a> {
    project: &'a Project,
    /// Object ids, by `iid`.
    ids: FxHashMap<&'a str, u32>,
}

/// The grid that a field's points are on.
#[derive(Clone, Copy)]
struct PointGrid {
    origin: Vec2,
    side: f32,
}

fn class<const N: usize>(members: [(&str, Property); N]) -> Property {
    Property::Class(members.into_iter().map(|(name, value)| (name.to_owned(), value)).collect())
}

fn point(point: Vec2) -> Property {
    class([("x", Property::Float(point.x.into())), ("y", Property::Float(point.y.into()))])
}

impl<'a> Fields<'a> {
    pub fn new(project: &'a Project, layers: &'a [Layer]) -> Self {
        let entities = layers.iter().rev().flat_map(|layer| &layer.entity_instances);
        Self { project, ids: entities.map(|entity| entity.iid.as_str()).zip(1..).collect() }
    }

    pub fn of_level(&self, level: &Level, side: f32) -> Result<Properties> {
        let own = self.properties(&level.field_instances, PointGrid { origin: Vec2::ZERO, side })?;
        Ok(own.into_iter().chain([("__iid".into(), Property::Text(level.iid.clone()))]).collect())
    }

    pub fn objects(&self, layer: &Layer) -> Result<LayerContent> {
        let grid = PointGrid { origin: layer.offset(), side: layer.side() as f32 };
        let object = |entity: &Entity| {
            self.object(entity, grid).map_err(|cause| format!("entity {:?}: {cause}", entity.name).into())
        };
        let objects = layer.entity_instances.iter().map(object).collect::<Result<Vec<_>>>()?;
        Ok(LayerContent::Objects { objects: objects.into(), drawn: Vec::new().into() })
    }

    fn object(&self, entity: &Entity, grid: PointGrid) -> Result<MapObject> {
        let (size, pivot) = (vector([entity.width, entity.height]), vector(entity.pivot));
        // The prefix is LDtk's own, so no field has it.
        let mut properties = self.properties(&entity.field_instances, grid)?;
        properties.extend([
            ("__iid".into(), Property::Text(entity.iid.clone())),
            ("__pivot".into(), point(pivot)),
            ("__tags".into(), Property::List(entity.tags.iter().cloned().map(Property::Text).collect())),
        ]);
        properties.extend(entity.tile.as_ref().and_then(|tile| Some(("__tile".into(), self.tile(tile)?))));
        let is_ellipse = self.project.is_ellipse.get(&entity.def_uid) == Some(&true);
        Ok(MapObject {
            id: self.ids[entity.iid.as_str()],
            name: entity.name.clone(),
            class: entity.name.clone(),
            position: grid.origin + vector(entity.px) - pivot * size,
            size,
            shape: if is_ellipse { ObjectShape::Ellipse } else { ObjectShape::Rectangle },
            properties: properties.into_iter().collect(),
            ..MapObject::default()
        })
    }

    fn properties(&self, fields: &[Field], grid: PointGrid) -> Result<Vec<(String, Property)>> {
        let mut properties = Vec::new();
        for Field { name, kind, value } in fields {
            let value = self.value(kind, value, grid).map_err(|cause| format!("field {name:?}: {cause}"))?;
            properties.extend(value.map(|value| (name.clone(), value)));
        }
        Ok(properties)
    }

    /// `None` for a field that is not set.
    fn value(&self, kind: &str, value: &Value, grid: PointGrid) -> serde_json::Result<Option<Property>> {
        if value.is_null() {
            return Ok(None);
        }
        if let Some(kind) = kind.strip_prefix("Array<").and_then(|kind| kind.strip_suffix('>')) {
            let items = value.as_array().ok_or_else(|| serde::de::Error::custom("it is not an array"))?;
            let items = items.iter().filter_map(|item| self.value(kind, item, grid).transpose());
            return Ok(Some(Property::List(items.collect::<serde_json::Result<_>>()?)));
        }
        Ok(Some(match kind {
            "Int" => Property::Int(i64::deserialize(value)?),
            "Float" => Property::Float(f64::deserialize(value)?),
            "Bool" => Property::Bool(bool::deserialize(value)?),
            "Color" => Property::Color(Some(Hex::deserialize(value)?.0)),
            "FilePath" => self.file(<&str>::deserialize(value)?),
            "Point" => {
                let GridPoint { cx, cy } = GridPoint::deserialize(value)?;
                point(grid.origin + (ivec2(cx, cy).as_vec2() + 0.5) * grid.side)
            }
            "Tile" => return Ok(self.tile(&TileRect::deserialize(value)?)),
            "EntityRef" => self.reference(EntityReference::deserialize(value)?),
            _ => Property::Text(String::deserialize(value)?),
        }))
    }

    fn file(&self, reference: &str) -> Property {
        Property::File(self.project.path.sibling(reference).map_or(reference.into(), |path| path.to_string()))
    }

    fn tile(&self, tile: &TileRect) -> Option<Property> {
        let image = self.file(self.project.tilesets.get(&tile.tileset_uid)?.rel_path.as_ref()?);
        let [x, y, width, height] =
            [tile.x, tile.y, tile.w, tile.h].map(|number| Property::Int(number.into()));
        Some(class([("image", image), ("x", x), ("y", y), ("width", width), ("height", height)]))
    }

    fn reference(&self, EntityReference { entity_iid, level_iid }: EntityReference) -> Property {
        match (self.ids.get(entity_iid.as_str()), self.project.level_indices.get(&level_iid)) {
            (Some(id), _) => Property::Object(*id),
            (None, Some(level)) => {
                let level = Property::File(self.project.world.levels[*level].path.clone());
                class([("level", level), ("iid", Property::Text(entity_iid))])
            }
            (None, None) => Property::Object(0),
        }
    }
}
