use serde::{Deserialize, Serialize};

use super::{Filter, FontId, Image, ImageId, MapId, ShaderId, SheetId};

/// The id of any asset.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is its id")]
pub enum AssetId {
    Image(ImageId),
    Sheet(SheetId),
    Font(FontId),
    Shader(ShaderId),
    Map(MapId),
}

/// How another process gets the same asset. Saved worlds hold these, so a variant keeps its name and fields.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Origin {
    /// An image file.
    Image {
        /// Its path.
        path: String,
        /// The colour that a tileset makes transparent in it.
        transparent: Option<[u8; 3]>,
        /// How it is sampled.
        filter: Option<Filter>,
    },
    /// The image that was composed for the sheet at this path.
    SheetImage(String),
    /// An image that the game made.
    Pixels {
        /// The image.
        image: Image,
        /// How many equal ones were made before it, as with blank targets.
        twins: usize,
    },
    /// The sheet at this path.
    Sheet(String),
    /// The font at this path.
    Font(String),
    /// The shader at this path.
    Shader(String),
    /// The map at this path.
    Map(String),
}

impl Origin {
    /// The file, if it has one.
    pub fn path(&self) -> Option<&str> {
        match self {
            Self::Pixels { .. } => None,
            Self::Image { path, .. }
            | Self::SheetImage(path)
            | Self::Sheet(path)
            | Self::Font(path)
            | Self::Shader(path)
            | Self::Map(path) => Some(path),
        }
    }
}
