//! Finds, decodes and watches a game's files: images, sprite sheets, Tiled and LDtk maps, fonts and shaders.
//! It owns the pixels and shapes the text, so both work without a renderer.
//!
//! ```
//! use engine_assets::FileAssets;
//! use engine_core::Startup;
//! use engine_core::prelude::*;
//!
//! let assets = FileAssets::start(&Startup { config: Config::default(), surface: None })?;
//! let size = assets.measure("Game over", &TextStyle::default());
//! assert!(size.x > size.y);
//! # Ok::<(), engine_core::Error>(())
//! ```

mod aseprite;
mod atlas;
mod data;
mod decode;
mod file_assets;
mod files;
mod images;
mod json;
mod ldtk;
pub mod limits;
mod loader;
mod maps;
mod node;
mod path;
mod preload;
mod sheets;
mod shelf;
mod text;
mod tiled;
mod watcher;
mod workers;

pub use data::DataFolder;
pub use file_assets::FileAssets;
pub use text::TextStats;
