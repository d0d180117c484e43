use engine_core::assets::{Assets, ImageId, SheetId};
use engine_core::canvas::Sprite;
use engine_core::math::{Rect, Vec2};

/// What a UI can show. Each kind converts into this from its fields.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Picture {
    /// A whole image.
    Image(ImageId),
    /// These texels of an image.
    Region(ImageId, Rect),
    /// A sheet's frame, by its number.
    Frame(SheetId, usize),
    /// A sheet's frame of this name, or the first of this tag.
    Named(SheetId, &'static str),
}

/// A `None` whose type is known.
pub const NO_PICTURE: Option<Picture> = None;

impl Picture {
    /// It at one unit a texel, centred on `center`, and its size.
    pub(super) fn sprite(self, assets: &dyn Assets, center: Vec2) -> Option<(Sprite, Vec2)> {
        match self {
            Self::Image(image) => Some((Sprite::new(image, center), assets.image(image)?.size.as_vec2())),
            Self::Region(image, texels) => Some((Sprite::new(image, center).region(texels), texels.size())),
            Self::Frame(sheet, frame) => {
                let sheet = assets.sheet(sheet)?;
                Some((sheet.sprite(frame, center, Vec2::splat(0.5)), sheet.frames.get(frame)?.size))
            }
            Self::Named(id, name) => {
                let sheet = assets.sheet(id)?;
                let frame = sheet.frame(name).or_else(|| sheet.tag(name).map(|tag| *tag.frames.start()));
                if frame.is_none() {
                    engine_core::warn_once!("Ui: the sheet has no frame or tag {name:?}");
                }
                Self::Frame(id, frame?).sprite(assets, center)
            }
        }
    }

    pub(super) fn size(self, assets: &dyn Assets) -> Vec2 {
        self.sprite(assets, Vec2::ZERO).map_or(Vec2::ZERO, |(_, size)| size)
    }
}

impl From<ImageId> for Picture {
    fn from(image: ImageId) -> Self {
        Self::Image(image)
    }
}

impl From<(ImageId, Rect)> for Picture {
    fn from((image, texels): (ImageId, Rect)) -> Self {
        Self::Region(image, texels)
    }
}

impl From<(SheetId, usize)> for Picture {
    fn from((sheet, frame): (SheetId, usize)) -> Self {
        Self::Frame(sheet, frame)
    }
}

impl From<(SheetId, &'static str)> for Picture {
    fn from((sheet, name): (SheetId, &'static str)) -> Self {
        Self::Named(sheet, name)
    }
}
