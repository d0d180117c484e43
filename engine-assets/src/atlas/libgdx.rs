//! The `.atlas` of libGDX and Spine, in the forms from before and after libGDX 1.9.13.

use engine_core::Result;
use engine_core::assets::{Sheet, Turn};
use engine_core::math::{Rect, Vec2, vec2};

use super::{Entry, KINDS, Page, check_count, sequences};
use crate::files;
use crate::loader::Loader;
use crate::node::coordinate;
use crate::path::AssetPath;

/// A line with a name, and the lines of `key: value` under it.
struct Block<'a> {
    line: usize,
    name: &'a str,
    /// A blank line comes before each page but the first.
    follows_blank: bool,
    fields: Vec<(&'a str, &'a str)>,
}

pub(super) fn read(loader: &mut Loader, path: &AssetPath, bytes: &[u8]) -> Result<Sheet> {
    let blocks = blocks(files::text(bytes).map_err(|cause| format!("not {KINDS}: {cause}"))?)?;
    if !blocks.iter().any(Block::is_region) {
        return Err(format!("not {KINDS}").into());
    }
    let (mut page, mut entries) = (None, Vec::new());
    for block in &blocks {
        let located = |cause| format!("line {}: {:?}: {cause}", block.line, block.name);
        match page {
            Some(page) if block.is_region() || !block.follows_blank => {
                entries.push(block.entry(page).map_err(located)?);
            }
            _ => page = Some(block.page(loader, path, page.is_none()).map_err(located)?),
        }
    }
    let mut sheet = super::sheet(&entries)?;
    sequences::tag_runs(&mut sheet, &entries)?;
    Ok(sheet)
}

fn blocks(text: &str) -> Result<Vec<Block<'_>>> {
    let (mut blocks, mut follows_blank) = (Vec::<Block>::new(), true);
    for (line, text) in (1..).zip(files::lines(text)).map(|(line, text)| (line, text.trim())) {
        match (text.split_once(':'), blocks.last_mut()) {
            _ if text.is_empty() => {}
            (Some((key, value)), Some(block)) => block.fields.push((key.trim_end(), value.trim_start())),
            // The file's own header has nothing for a reader.
            (Some(_), None) => {}
            (None, _) => {
                check_count(blocks.len())?;
                blocks.push(Block { line, name: text, follows_blank, fields: Vec::new() });
            }
        }
        follows_blank = text.is_empty();
    }
    Ok(blocks)
}

impl Block<'_> {
    fn is_region(&self) -> bool {
        self.text("xy").or(self.text("bounds")).is_some()
    }

    fn text(&self, key: &str) -> Option<&str> {
        self.fields.iter().find(|(name, _)| *name == key).map(|(_, value)| *value)
    }

    fn numbers<const N: usize>(&self, key: &str) -> Result<Option<[f32; N]>> {
        let parse = |text: &str| {
            let numbers = text.splitn(N, ',').map(|number| coordinate(number.trim()));
            let numbers = numbers.collect::<Option<Vec<_>>>().and_then(|numbers| numbers.try_into().ok());
            numbers.ok_or_else(|| format!("`{key}` cannot be \"{text:.40}\"").into())
        };
        self.text(key).map(parse).transpose()
    }

    /// The newer form has both pairs on the line `joined`; the older has a line for each.
    fn pairs(&self, joined: &str, apart: [&str; 2]) -> Result<[Option<Vec2>; 2]> {
        Ok(match self.numbers(joined)? {
            Some([x, y, width, height]) => [Some(vec2(x, y)), Some(vec2(width, height))],
            None => [self.numbers(apart[0])?, self.numbers(apart[1])?].map(|pair| pair.map(Vec2::from)),
        })
    }

    fn page(&self, loader: &mut Loader, path: &AssetPath, is_first: bool) -> Result<Page> {
        if self.text("pma") == Some("true") {
            return Err("its alpha is premultiplied; pack it without that".into());
        }
        Page::load(loader, path, Some(self.name), is_first)
    }

    fn entry(&self, page: Page) -> Result<Entry> {
        let turn = match self.text("rotate").unwrap_or("false") {
            "false" | "0" => Turn::None,
            "true" | "90" => Turn::Anticlockwise,
            "180" => Turn::Half,
            "270" => Turn::Clockwise,
            other => return Err(format!("`rotate` cannot be \"{other:.40}\"").into()),
        };
        let [Some(corner), Some(upright)] = self.pairs("bounds", ["xy", "size"])? else {
            return Err("it has neither `bounds` nor `xy` and `size`".into());
        };
        let mut frame = page.frame(corner, upright, turn)?;
        let [offset, canvas] = self.pairs("offsets", ["offset", "orig"])?.map(Option::unwrap_or_default);
        frame.size = if canvas == Vec2::ZERO { upright } else { canvas };
        // The offset is from the bottom-left corner.
        frame.offset = offset.with_y(frame.size.y - upright.y - offset.y);
        let center = self.numbers("split")?.map(|[left, right, top, bottom]| Rect {
            min: vec2(left, top),
            max: frame.size - vec2(right, bottom),
        });
        // The packer took the index off the end of the file's name.
        let name = match self.numbers("index")? {
            Some([index]) if index >= 0.0 => format!("{}_{index}", self.name),
            _ => self.name.into(),
        };
        Ok(Entry { name, frame, center })
    }
}
