use serde::{Deserialize, Serialize};

use super::{Properties, Tile};
use crate::assets::Align;
use crate::canvas::Color;
use crate::math::{Affine2, Vec2};

/// An object of a layer, or a collision shape of a tile, with its template applied.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MapObject {
    /// Unique in its map. Properties refer to objects by it.
    pub id: u32,
    /// Its name.
    pub name: String,
    /// Its class, or that of its tile if it has none.
    pub class: String,
    /// The top-left corner of its box, for tile objects too; or the origin of its points.
    pub position: Vec2,
    /// The width and height of its box; zero for points, polygons and polylines.
    pub size: Vec2,
    /// Clockwise about `position`, in radians.
    pub rotation: f32,
    /// Whether the editor shows it.
    pub visible: bool,
    /// From 0 to 1.
    pub opacity: f32,
    /// What it is.
    pub shape: ObjectShape,
    /// Its custom properties, over those of its template and tile.
    pub properties: Properties,
}

/// What a [`MapObject`] is. On an isometric map, rectangles and ellipses arrive as the polygons that the
/// editor shows.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum ObjectShape {
    /// Its whole box.
    #[default]
    Rectangle,
    /// The ellipse that fills its box.
    Ellipse,
    /// Its box, with the two shorter sides fully rounded.
    Capsule,
    /// Its position alone.
    Point,
    /// A closed outline, which may be concave, from the object's position.
    Polygon(Vec<Vec2>),
    /// An open line, from the object's position.
    Polyline(Vec<Vec2>),
    /// A tile, stretched over its box.
    Tile(Tile),
    /// Text in its box.
    Text(ObjectText),
}

/// The text of a text object.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ObjectText {
    /// What it says.
    pub text: String,
    /// The height of the em square.
    pub size: f32,
    /// Its colour.
    pub color: Color,
    /// Whether lines wrap at the width of the box.
    pub wrap: bool,
    /// How lines line up in the box.
    pub align: Align,
    /// Where it sits in the box: 0 is the top, 0.5 the middle and 1 the bottom.
    pub vertical_align: f32,
}

impl Default for MapObject {
    fn default() -> Self {
        Self {
            id: 0,
            name: String::new(),
            class: String::new(),
            position: Vec2::ZERO,
            size: Vec2::ZERO,
            rotation: 0.0,
            visible: true,
            opacity: 1.0,
            shape: ObjectShape::Rectangle,
            properties: Properties::default(),
        }
    }
}

impl MapObject {
    /// From the object's own space, where its box starts at zero, to the map or tile that it is in.
    pub fn transform(&self) -> Affine2 {
        Affine2::from_angle_translation(self.rotation, self.position)
    }

    /// The middle of its box, or its position if it has no box.
    pub fn center(&self) -> Vec2 {
        self.transform().transform_point2(self.size / 2.0)
    }
}
