//! Images, fonts and other loaded files as plain data, and the trait that owns them.

mod formats;
#[doc(hidden)]
pub mod hidden;
mod image;
mod map;
mod origin;
mod shader;
mod sheet;
mod source;
mod text;

use std::borrow::Cow;

pub use formats::{HAS_MORE_FORMATS, HAS_MORE_LETTERS, require_more_formats};
pub use image::{Filter, Image, ImageId};
pub use map::*;
pub use origin::{AssetId, Origin};
pub use shader::{Shader, ShaderId};
pub use sheet::{PlayDirection, Sheet, SheetFrame, SheetId, SheetPart, Slice, SliceKey, Tag, Turn, UserData};
pub use source::*;
pub use text::{Align, FontId, Glyph, GlyphImage, GlyphKey, INLINE_IMAGE, TextStyle};

use crate::math::{Rect, UVec2, Vec2};
use crate::timeline::StepRun;
use crate::{Result, Subsystem};

pub(crate) mod prelude {
    pub use super::{
        Align, Assets, Filter, FontId, Image, ImageId, Map, ShaderId, SheetId, TextStyle, TileInfo,
    };
}

/// What a [`Decode`] made of a file.
pub type Decoded = Box<dyn std::any::Any + Send>;
/// Turns the bytes of a file into anything. It may run on another thread.
pub type Decode = fn(&[u8]) -> Result<Decoded>;

/// Assets, as a game sees them.
///
/// A path is relative to [`Config::assets`](crate::Config::assets) and may not leave that folder, or
/// it is absolute. An error names the file and the cause.
#[expect(unused_variables, reason = "the names document the optional methods")]
pub trait Assets {
    /// Loads a PNG, JPEG, GIF, WebP, BMP or TGA. Loading a path again gives the same id.
    fn load_image(&mut self, path: &str) -> Result<ImageId>;
    /// Adds pixels that the game made itself.
    fn add_image(&mut self, image: Image) -> Result<ImageId>;
    /// *Optional.* Gives an image other pixels, of any size. Its id and filter stay.
    fn replace_image(&mut self, id: ImageId, pixels: Image) -> Result {
        Err("these assets cannot change an image".into())
    }
    /// *Optional.* Writes `pixels` over a part of an image, from `corner`. Only that part goes to the GPU.
    fn update_image(&mut self, id: ImageId, corner: UVec2, pixels: &Image) -> Result {
        Err("these assets cannot change an image".into())
    }
    /// *Optional.* Frees an image, on the GPU too. Its id then draws nothing, until its file is loaded again.
    fn unload_image(&mut self, id: ImageId) {}
    /// The pixels behind an id.
    fn image(&self, id: ImageId) -> Option<&Image>;
    /// Chooses how one image is sampled.
    fn set_filter(&mut self, id: ImageId, filter: Filter);
    /// Loads a TTF, an OTF or a BMFont.
    fn load_font(&mut self, path: &str) -> Result<FontId>;
    /// *Optional.* The text size at which a BMFont is not scaled; `None` for any other font.
    fn font_size(&self, id: FontId) -> Option<f32> {
        None
    }
    /// Loads a WGSL fragment shader.
    fn load_shader(&mut self, path: &str) -> Result<ShaderId>;
    /// Loads an Aseprite file, or a packed atlas in JSON, Sparrow's XML or libGDX's format.
    fn load_sheet(&mut self, path: &str) -> Result<SheetId>;
    /// The frames and tags behind an id.
    fn sheet(&self, id: SheetId) -> Option<&Sheet>;
    /// Loads a Tiled map, or a level of an LDtk project as `project.ldtk#Level`. The copy is the game's own.
    fn load_map(&mut self, path: &str) -> Result<Map>;
    /// *Optional.* Reads where the levels of an LDtk project or a Tiled `.world` lie.
    fn load_map_world(&mut self, path: &str) -> Result<MapWorld> {
        Err(format!("{path}: these assets do not read worlds").into())
    }
    /// The [`Map::version`] that loading this map would give now. See [`Map::was_reloaded`].
    fn map_version(&self, id: MapId) -> Option<u64>;
    /// The bytes of any file.
    fn read(&self, path: &str) -> Result<Cow<'static, [u8]>>;
    /// *Optional.* The paths given to [`read`](Self::read) whose files have changed since the last frame.
    fn changed_files(&self) -> &[String] {
        &[]
    }
    /// *Optional.* Begins to read an image, sheet or map, so that loading it later takes no time. A fault in
    /// the file is left for that load to report.
    fn preload(&mut self, path: &str) {}
    /// *Optional.* The same for any other file, which is given to `decode`.
    fn preload_with(&mut self, path: &str, decode: Decode) {}
    /// *Optional.* What that made of the file. It is `None` if that failed or has not begun, so whoever calls
    /// this must get the same result by reading the file itself.
    fn take_preloaded(&self, path: &str) -> Option<Decoded> {
        None
    }
    /// *Optional.* How much of what is being preloaded is ready, from 0 to 1. It is for `frame_update` and
    /// `draw`, and a recording replays it. A step is always told 0.
    fn preload_progress(&self) -> f32 {
        1.0
    }
    /// *Optional.* Frees an image, sheet or map, and the images that only it uses. Loading it again gives the
    /// same ids.
    fn unload(&mut self, path: &str) {}
    /// The width and height that `text` takes when drawn.
    fn measure(&self, text: &str, style: &TextStyle) -> Vec2;
    /// *Optional.* The box of each `char` of `text`, from the text's top-left corner. It is as high as its
    /// line, and has no width where the character takes no room. This shapes the text, so keep the result.
    fn character_rects(&self, text: &str, style: &TextStyle) -> Vec<Rect> {
        Vec::new()
    }
}

/// Assets, as the loop and the renderer use them.
#[expect(unused_variables, reason = "the names document the optional methods")]
pub trait AssetSystem: Assets + Subsystem {
    /// Once a frame: reloads changed files and forgets text that is no longer drawn.
    fn update(&mut self);
    /// A number that differs after any image or shader was added or changed.
    fn revision(&self) -> u64;
    /// *Optional.* How many files have been loaded again because they changed.
    fn reloads(&self) -> u64 {
        0
    }
    /// Every image, with a number that differs after its pixels changed.
    fn image_versions(&self, visit: &mut dyn FnMut(ImageId, u64));
    /// *Optional.* The only texels of an image that may differ from its `version`, if that is known.
    fn changed_pixels(&self, id: ImageId, version: u64) -> Option<Rect> {
        None
    }
    /// The source behind an id.
    fn shader(&self, id: ShaderId) -> Option<&Shader>;
    /// Appends the glyphs of `text` for `scale` physical pixels per unit, and returns its size in units.
    fn layout(&mut self, text: &str, style: &TextStyle, scale: f32, glyphs: &mut Vec<Glyph>) -> Vec2;
    /// The pixels of a glyph; `None` for a blank one.
    fn rasterize(&mut self, key: GlyphKey) -> Option<GlyphImage>;

    /// *Optional.* What a saved world keeps in place of `id`; `None` if that names nothing.
    fn origin(&self, id: AssetId) -> Option<Origin> {
        None
    }
    /// *Optional.* The asset that `origin` stands for, which is loaded if need be.
    fn load_origin(&mut self, origin: &Origin) -> Result<AssetId> {
        Err("these assets cannot be loaded for a saved world".into())
    }
    /// *Optional.* How many of all the files given to `preload` are ready, if more are than was last shown.
    fn preloading_news(&self) -> Option<u32> {
        None
    }
    /// *Optional.* Lets the game see that count, which may come from a recording.
    fn show_preloaded(&mut self, count: u32) {}
    /// *Optional.* A digest of all the game's files, the same on disk and embedded. A match compares them.
    fn digest(&self) -> Result<u64> {
        Ok(0)
    }
    /// *Optional.* Says which step the calls that follow come from, if any. A step that runs again gets the
    /// images that it added before.
    fn set_step(&mut self, step: Option<StepRun>) {}
}
