use std::f32::consts::TAU;

use engine_core::Result;
use engine_core::assets::{Align, LayerContent, MapObject, ObjectShape, ObjectText, Orientation, Tile};
use engine_core::canvas::Color;
use engine_core::math::{Vec2, vec2};

use super::Reader;
use super::properties::{color, merged};
use super::tilesets::{Numbering, Tileset};
use crate::node::{Node, coordinate};

/// The corners of the polygon that stands for an ellipse on an isometric map.
const ELLIPSE_CORNERS: u8 = 24;

/// An object as Tiled has it: not yet projected, and with a tile's anchor as its position.
#[derive(Clone, Default)]
pub(super) struct Draft {
    object: MapObject,
    tileset: Option<Tileset>,
}

impl Reader<'_, '_> {
    pub(super) fn objects(
        &mut self,
        layer: Node,
        offset: Vec2,
        numbering: &Numbering,
    ) -> Result<LayerContent> {
        let (mut objects, mut drawn) = (Vec::new(), Vec::new());
        for (index, node) in (0..).zip(layer.list(&["object"], "objects")) {
            let mut draft = self.draft(node, numbering)?;
            if let Orientation::Isometric { origin_x } = self.grid.orientation {
                project(&mut draft.object, self.grid.cell_size, vec2(origin_x, 0.0));
            }
            let object = &mut draft.object;
            if object.visible && matches!(object.shape, ObjectShape::Tile(_) | ObjectShape::Text(_)) {
                drawn.push((object.position.y, index));
            }
            object.position += offset;
            objects.push(self.with_class_applied(self.with_tile_applied(draft)));
        }
        if layer.text("draworder") != Some("index") {
            drawn.sort_by(|a, b| a.0.total_cmp(&b.0));
        }
        Ok(LayerContent::Objects {
            objects: objects.into(),
            drawn: drawn.iter().map(|(_, index)| *index).collect(),
        })
    }

    /// The collision shapes of a tile. They are drawn on the tileset's own grid, which if it is isometric has
    /// one cell of size `diamond`, at the bottom of the picture.
    pub(super) fn shapes(
        &mut self,
        group: Node,
        diamond: Option<Vec2>,
        height: f32,
    ) -> Result<Vec<MapObject>> {
        let shape = |node| {
            let mut object = self.draft(node, &Numbering::default())?.object;
            diamond.inspect(|cell| project(&mut object, *cell, vec2(cell.x / 2.0, height - cell.y)));
            Ok(self.with_class_applied(object))
        };
        group.list(&["object"], "objects").into_iter().map(shape).collect()
    }

    fn with_class_applied(&self, object: MapObject) -> MapObject {
        MapObject { properties: self.with_defaults(&object.class, &object.properties), ..object }
    }

    fn template(&mut self, reference: &str) -> Result<Draft> {
        let path = self.resolve(reference)?;
        if let Some(known) = self.templates.get(&path) {
            return Ok(known.clone());
        }
        let template = self.file(&path, "template", |reader, root| {
            let numbering = reader.numbering(root.child("tileset").into_iter().collect())?;
            reader.draft(root.required_child("object")?, &numbering)
        })?;
        Ok(self.templates.entry(path).or_insert(template).clone())
    }

    fn draft(&mut self, node: Node, numbering: &Numbering) -> Result<Draft> {
        let id = node.get("id")?.unwrap_or(0);
        let template = node.text("template").map(|reference| self.template(reference)).transpose()?;
        let draft = self.over_template(node, id, template.unwrap_or_default(), numbering);
        draft.map_err(|cause| format!("object {id}: {cause}").into())
    }

    fn over_template(
        &mut self,
        node: Node,
        id: u32,
        template: Draft,
        numbering: &Numbering,
    ) -> Result<Draft> {
        let Draft { object: base, mut tileset } = template;
        let bits = node.get::<u32>("gid")?.unwrap_or(0);
        if let Some(named) = Tile::from_bits(bits) {
            tileset = numbering.tileset(named.id()).map(|(_, tileset)| *tileset);
        }
        let shape = match self.tile(numbering, bits)? {
            Some(tile) => ObjectShape::Tile(tile),
            None if Tile::from_bits(bits).is_some() => ObjectShape::Rectangle,
            None => shape(node)?.unwrap_or(base.shape),
        };
        let class = node.text("class").or(node.text("type")).filter(|class| !class.is_empty());
        let object = MapObject {
            id,
            name: node.text("name").map_or(base.name, str::to_owned),
            class: class.map_or(base.class, str::to_owned),
            position: node.vector("x", "y", 0.0)?,
            size: vec2(
                node.number("width")?.unwrap_or(base.size.x),
                node.number("height")?.unwrap_or(base.size.y),
            ),
            rotation: node.number("rotation")?.map_or(base.rotation, f32::to_radians),
            visible: node.flag("visible")?.unwrap_or(base.visible),
            opacity: node.number("opacity")?.unwrap_or(base.opacity),
            shape,
            properties: merged(&base.properties, &self.properties(node)?),
        };
        Ok(Draft { object, tileset })
    }

    /// Gives a tile object the box that its picture fills, and what it inherits from its tile.
    fn with_tile_applied(&self, Draft { mut object, tileset }: Draft) -> MapObject {
        let Some(tileset) = tileset else { return object };
        let isometric = matches!(self.grid.orientation, Orientation::Isometric { .. });
        let anchor = tileset.anchor.unwrap_or(vec2(if isometric { 0.5 } else { 0.0 }, 1.0));
        let ObjectShape::Tile(tile) = object.shape else {
            // Its tile is stale, and only its box is left.
            return MapObject {
                position: object.transform().transform_point2(-anchor * object.size),
                ..object
            };
        };
        let Some(info) = &self.tile_infos[tile.id() as usize] else { return object };
        let size = Vec2::select(object.size.cmpeq(Vec2::ZERO), info.region.size(), object.size);
        let drawn = tileset.fit(info.region.size(), size);
        object.position = object.transform().transform_point2(drawn.min - anchor * size);
        object.size = drawn.size();
        object.properties = merged(&info.properties, &object.properties);
        if object.class.is_empty() {
            object.class.clone_from(&info.class);
        }
        object
    }
}

/// An isometric grid measures objects along its two slanted axes, in units of the cell's height. `top` is where
/// the top corner of its first cell is.
fn project(object: &mut MapObject, cell_size: Vec2, top: Vec2) {
    let (size, aspect) = (object.size, cell_size.x / cell_size.y);
    let project = |point: Vec2| vec2((point.x - point.y) * aspect, point.x + point.y) / 2.0;
    object.position = project(object.position) + top;
    let on_ellipse =
        |corner| (Vec2::from_angle(TAU * f32::from(corner) / f32::from(ELLIPSE_CORNERS)) + 1.0) * size / 2.0;
    let outline = match &mut object.shape {
        ObjectShape::Polygon(points) | ObjectShape::Polyline(points) => {
            return points.iter_mut().for_each(|point| *point = project(*point));
        }
        ObjectShape::Rectangle => vec![Vec2::ZERO, size.with_y(0.0), size, size.with_x(0.0)],
        ObjectShape::Ellipse | ObjectShape::Capsule => (0..ELLIPSE_CORNERS).map(on_ellipse).collect(),
        ObjectShape::Point | ObjectShape::Tile(_) | ObjectShape::Text(_) => return,
    };
    object.shape = ObjectShape::Polygon(outline.into_iter().map(project).collect());
    object.size = Vec2::ZERO;
}

fn shape(node: Node) -> Result<Option<ObjectShape>> {
    let marked = |name| node.child(name).is_some_and(|mark| mark.content() != Some("false"));
    Ok(if let Some(polygon) = node.child("polygon") {
        Some(ObjectShape::Polygon(points(polygon)?))
    } else if let Some(polyline) = node.child("polyline") {
        Some(ObjectShape::Polyline(points(polyline)?))
    } else if let Some(node) = node.child("text") {
        Some(ObjectShape::Text(text(node)?))
    } else {
        let marks = [
            ("ellipse", ObjectShape::Ellipse),
            ("capsule", ObjectShape::Capsule),
            ("point", ObjectShape::Point),
        ];
        marks.into_iter().find(|(name, _)| marked(name)).map(|(_, shape)| shape)
    })
}

fn points(node: Node) -> Result<Vec<Vec2>> {
    if let Node::Json(_) = node {
        return node.items().into_iter().map(|point| point.vector("x", "y", 0.0)).collect();
    }
    let point =
        |pair: &str| pair.split_once(',').and_then(|(x, y)| Some(vec2(coordinate(x)?, coordinate(y)?)));
    node.convert("points", |pairs| pairs.split_whitespace().map(point).collect())?
        .ok_or_else(|| node.missing("points"))
}

fn text(node: Node) -> Result<ObjectText> {
    let across =
        [("left", Align::Left), ("justify", Align::Left), ("center", Align::Center), ("right", Align::Right)];
    Ok(ObjectText {
        text: node.text("text").or(node.content()).unwrap_or_default().into(),
        size: node.number("pixelsize")?.unwrap_or(16.0),
        color: color(node, "color")?.unwrap_or(Color::BLACK),
        wrap: node.flag("wrap")?.unwrap_or(false),
        align: node.choice("halign", &across)?.unwrap_or_default(),
        vertical_align: node
            .choice("valign", &[("top", 0.0), ("center", 0.5), ("bottom", 1.0)])?
            .unwrap_or(0.0),
    })
}
