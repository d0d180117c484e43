use serde::{Deserialize, Serialize};

use super::{MapObject, Properties, StackedTiles, Tiles};
use crate::Tracked;
use crate::assets::ImageId;
use crate::canvas::{Blend, Color};
use crate::math::{Rect, Vec2};

/// One layer. Its visibility, tint, offset and parallax already include those of its groups.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MapLayer {
    /// Its name.
    pub name: String,
    /// Its class.
    pub class: String,
    /// The index of the group that it is in.
    pub group: Option<usize>,
    /// Whether it is drawn.
    pub visible: bool,
    /// Multiplies its colours. The alpha includes its opacity.
    pub tint: Color,
    /// How it meets what is beneath it.
    pub blend: Blend,
    /// How far its tiles or image are shifted. The positions of objects include it already.
    pub offset: Vec2,
    /// How fast it scrolls: 1 is with the map, and 0 is fixed to the camera.
    pub parallax: Vec2,
    /// How large its tiles are drawn, about the map's parallax origin. LDtk shrinks distant layers.
    pub scale: f32,
    /// Its custom properties.
    pub properties: Properties,
    /// What it holds.
    pub content: LayerContent,
    /// The tiles of a tile layer that are drawn over its cells.
    pub stacked: StackedTiles,
}

/// What a [`MapLayer`] holds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum LayerContent {
    /// A grid of tiles.
    Tiles(Tiles),
    /// Freely placed objects.
    Objects {
        /// In the file's order.
        objects: Tracked<Vec<MapObject>>,
        /// Indices of the visible tiles and texts among them, back to front.
        drawn: Tracked<Vec<u32>>,
    },
    /// One picture, unless none was chosen.
    Image(Option<ImageLayer>),
    /// Nothing itself: the layers that name it as their [`group`](MapLayer::group) follow it.
    Group,
}

/// The picture of an image layer.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ImageLayer {
    /// The picture.
    pub image: ImageId,
    /// The part of it that shows, unless all does.
    pub region: Option<Rect>,
    /// The width and height that it is drawn at.
    pub size: Vec2,
    /// Whether it repeats sideways.
    pub repeat_x: bool,
    /// Whether it repeats up and down.
    pub repeat_y: bool,
}

impl MapLayer {
    /// An opaque, visible layer with no offset: for maps made in code.
    pub fn new(name: &str, content: LayerContent) -> Self {
        Self {
            name: name.into(),
            class: String::new(),
            group: None,
            visible: true,
            tint: Color::WHITE,
            blend: Blend::Alpha,
            offset: Vec2::ZERO,
            parallax: Vec2::ONE,
            scale: 1.0,
            properties: Properties::default(),
            content,
            stacked: StackedTiles::default(),
        }
    }

    /// Its tiles, if it is a tile layer.
    pub fn tiles(&self) -> Option<&Tiles> {
        match &self.content {
            LayerContent::Tiles(tiles) => Some(tiles),
            _ => None,
        }
    }

    /// Its objects; none unless it is an object layer.
    pub fn objects(&self) -> &[MapObject] {
        match &self.content {
            LayerContent::Objects { objects, .. } => objects,
            _ => &[],
        }
    }
}
