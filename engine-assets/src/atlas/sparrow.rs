//! The XML of Sparrow and Starling, which Kenney's packs and Adobe Animate use too.

use engine_core::Result;
use engine_core::assets::{Sheet, Turn};
use engine_core::math::Vec2;

use super::{Entry, KINDS, Page, check_count, sequences};
use crate::loader::Loader;
use crate::node::Node;
use crate::path::AssetPath;

pub(super) fn read(loader: &mut Loader, path: &AssetPath, root: Node) -> Result<Sheet> {
    if root.kind() != "TextureAtlas" {
        return Err(format!("not {KINDS}, but \"{:.40}\"", root.kind()).into());
    }
    let listed = root.list(&["SubTexture"], "");
    check_count(listed.len())?;
    let page = Page::load(loader, path, root.text("imagePath"), true)?;
    let entry = |node: Node| {
        let name = node.text("name").ok_or_else(|| node.missing("name"))?;
        entry(name, node, page).map_err(|cause| format!("frame {name:?}: {cause}").into())
    };
    let entries = listed.into_iter().map(entry).collect::<Result<Vec<_>>>()?;
    let mut sheet = super::sheet(&entries)?;
    sequences::tag_runs(&mut sheet, &entries)?;
    Ok(sheet)
}

fn entry(name: &str, node: Node, page: Page) -> Result<Entry> {
    let turn = if node.flag("rotated")? == Some(true) { Turn::Clockwise } else { Turn::None };
    // Unlike the other formats, this one gives the size as it is packed.
    let upright = turn.size(node.required_vector("width", "height")?);
    let mut frame = page.frame(node.required_vector("x", "y")?, upright, turn)?;
    let canvas = node.vector("frameWidth", "frameHeight", 0.0)?;
    if canvas.min_element() > 0.0 {
        (frame.size, frame.offset) = (canvas, Vec2::ZERO - node.vector("frameX", "frameY", 0.0)?);
    }
    if node.text("pivotX").is_some() {
        frame.pivot = Some(node.vector("pivotX", "pivotY", 0.0)? / frame.size.max(Vec2::ONE));
    }
    Ok(Entry { name: name.into(), frame, center: None })
}
