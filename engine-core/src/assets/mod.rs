//! Images, fonts and other loaded files as plain data, and the trait that owns them.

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

pub use image::{Filter, Image, ImageId};
pub use map::*;
pub use origin::{AssetId, Origin};
pub use shader::{Shader, ShaderId};
pub use sheet::{PlayDirection, Sheet, SheetFrame, SheetId, SheetPart, Slice, SliceKey, Tag, Turn, UserData};
pub use source::*;
pub use text::{Align, FontId, Glyph, GlyphImage, GlyphKey, TextStyle};

use crate::math::Vec2;
use crate::timeline::StepRun;
use crate::{Result, Subsystem};

pub(crate) mod prelude {
    pub use super::{Align, Assets, Filter, FontId, Image, ImageId, Map, ShaderId, SheetId, TextStyle};
}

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
    /// The width and height that `text` takes when drawn.
    fn measure(&self, text: &str, style: &TextStyle) -> Vec2;
}

/// Assets, as the loop and the renderer use them.
#[expect(unused_variables, reason = "the names document the optional methods")]
pub trait AssetSystem: Assets + Subsystem {
    /// Once a frame: reloads changed files and forgets text that is no longer drawn.
    fn update(&mut self);
    /// A number that differs after any image or shader was added or changed.
    fn revision(&self) -> u64;
    /// Every image, with a number that differs after its pixels changed.
    fn image_versions(&self, visit: &mut dyn FnMut(ImageId, u64));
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
    /// *Optional.* Says which step the calls that follow come from, if any. A step that runs again gets the
    /// images that it added before.
    fn set_step(&mut self, step: Option<StepRun>) {}
}
