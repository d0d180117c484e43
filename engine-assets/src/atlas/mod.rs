//! Frames that a tool has packed into images, and the text files that describe them.

mod json;
mod libgdx;
mod sequences;
mod sparrow;

use std::time::Duration;

use engine_core::Result;
use engine_core::assets::{ImageId, Sheet, SheetFrame, Slice, SliceKey, Turn};
use engine_core::math::{Rect, UVec2, Vec2};

use crate::images::ImageFile;
use crate::limits::{IMAGE_SIDE, SHEET_FRAMES};
use crate::loader::Loader;
use crate::node::{self, Node};
use crate::path::AssetPath;

const KINDS: &str = "an Aseprite file or a JSON, XML or libGDX atlas";
/// Only Aseprite writes durations. This is what it gives a new frame.
const FRAME_TIME: Duration = Duration::from_millis(100);

pub(crate) fn read(loader: &mut Loader, path: &AssetPath, bytes: &[u8]) -> Result<Sheet> {
    if !node::begins(bytes) {
        return libgdx::read(loader, path, bytes);
    }
    node::parse(bytes, KINDS, |root| match root {
        Node::Json(_) => json::read(loader, path, root),
        Node::Xml(_) => sparrow::read(loader, path, root),
    })
}

/// One image of an atlas.
#[derive(Clone, Copy)]
struct Page {
    image: ImageId,
    size: UVec2,
}

impl Page {
    fn load(loader: &mut Loader, atlas: &AssetPath, named: Option<&str>, is_first: bool) -> Result<Self> {
        let path = loader.find_image(atlas, named, is_first)?;
        let (image, size) = loader.image(ImageFile { path, transparent: None })?;
        Ok(Self { image, size })
    }

    /// An untrimmed frame whose picture has the size `upright` before it is turned.
    fn frame(self, corner: Vec2, upright: Vec2, turn: Turn) -> Result<SheetFrame> {
        let region = Rect { min: corner, max: corner + turn.size(upright) };
        if corner.min(upright).min_element() < 0.0 || region.max.cmpgt(self.size.as_vec2()).any() {
            return Err(format!("it lies outside the image, which is {}x{}", self.size.x, self.size.y).into());
        }
        let (image, duration) = (self.image, FRAME_TIME);
        Ok(SheetFrame { image, region, turn, size: upright, duration, ..SheetFrame::default() })
    }
}

/// A frame as an atlas lists it.
#[derive(Clone)]
struct Entry {
    name: String,
    frame: SheetFrame,
    /// The part of its canvas that stretches, if it is a nine-patch.
    center: Option<Rect>,
}

/// A sheet of these frames in this order, with no tags yet.
fn sheet(entries: &[Entry]) -> Result<Sheet> {
    check_count(entries.len())?;
    let mut sheet = Sheet::default();
    for (index, Entry { name, frame, center }) in entries.iter().enumerate() {
        if frame.size.min_element() < 0.0 || frame.size.max_element() > IMAGE_SIDE as f32 {
            let Vec2 { x, y } = frame.size;
            return Err(format!("frame {name:?} is {x}x{y}, but a side must be 0 to {IMAGE_SIDE}").into());
        }
        sheet.frames.push(*frame);
        sheet.size = sheet.size.max(frame.size.as_uvec2());
        if !name.is_empty() {
            sheet.names.entry(name.clone()).or_insert(index);
        }
        if center.is_some() {
            let bounds = Rect { min: Vec2::ZERO, max: frame.size };
            let keys = vec![SliceKey { frame: index, bounds, center: *center, pivot: None }];
            sheet.slices.push(Slice { name: name.clone(), keys });
        }
    }
    sheet.image = sheet.frames.first().ok_or("it has no frames")?.image;
    Ok(sheet)
}

fn check_count(frames: usize) -> Result {
    if frames > SHEET_FRAMES {
        return Err(format!("its frames are over the limit of {SHEET_FRAMES}").into());
    }
    Ok(())
}
