//! Reads AngelCode's BMFont format, as text or XML. Both are a list of tags with the same attributes.

use engine_core::Result;
use engine_core::assets::Image;
use engine_core::math::{UVec2, uvec2};
use rustc_hash::FxHashMap;

use super::bitmap::{BitmapFont, BitmapGlyph};
use crate::files;
use crate::images::ImageFile;
use crate::json::Json;
use crate::limits::{FONT_GLYPHS, IMAGE_PIXELS};
use crate::loader::Loader;
use crate::node::{self, Node};
use crate::path::AssetPath;

const BINARY_MAGIC: &[u8] = b"BMF";
/// The bits of `chnl`, in the order of a pixel's bytes.
const CHANNEL_BITS: [u8; 4] = [4, 2, 1, 8];

/// An outline font starts with a tag or a version, and never with these.
pub(crate) fn begins(bytes: &[u8]) -> bool {
    let start = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes).trim_ascii_start();
    [b"<", &b"info"[..], b"common", BINARY_MAGIC].iter().any(|magic| start.starts_with(magic))
}

pub(crate) fn read(loader: &mut Loader, path: &AssetPath, bytes: &[u8]) -> Result<BitmapFont> {
    if bytes.starts_with(BINARY_MAGIC) {
        return Err("it is a binary BMFont; export it as text or XML".into());
    }
    let mut reader =
        Reader { loader, path, font: BitmapFont::default(), pages: FxHashMap::default(), stated: None };
    // BMFont writes the name of the face in the machine's own code page.
    let text = String::from_utf8_lossy(bytes);
    if node::begins(bytes) {
        node::parse(text.as_bytes(), "a BMFont", |root| match root.kind() {
            "font" => {
                let mut tags = root.items().into_iter().flat_map(|tag| [tag].into_iter().chain(tag.items()));
                tags.try_for_each(|tag| reader.add(tag.kind(), tag))
            }
            other => Err(format!("not a BMFont, but \"{other:.40}\"").into()),
        })?;
    } else {
        for (number, line) in (1..).zip(files::lines(files::text(text.as_bytes())?)) {
            let (tag, rest) = line.trim().split_once(char::is_whitespace).unwrap_or_default();
            reader
                .add(tag, Node::Json(&attributes(rest)))
                .map_err(|cause| format!("line {number}: {cause}"))?;
        }
    }
    reader.finish()
}

/// From `a=1 b="two words"`.
fn attributes(mut rest: &str) -> Json {
    let mut members = Vec::new();
    while let Some((name, after)) = rest.split_once('=') {
        let (value, after) = match after.trim_start().strip_prefix('"') {
            Some(quoted) => quoted.split_once('"').unwrap_or((quoted, "")),
            None => after.trim_start().split_once(char::is_whitespace).unwrap_or((after, "")),
        };
        // Some tools write `letter="""`, which leaves a quote before the next name.
        members.push((name.trim_start_matches('"').trim().into(), Json::Text(value.into())));
        rest = after;
    }
    Json::Object(members)
}

struct Reader<'a, 'b> {
    loader: &'a mut Loader<'b>,
    path: &'a AssetPath,
    font: BitmapFont,
    /// Indices into the font's pages, by their ids.
    pages: FxHashMap<u32, usize>,
    /// How many glyphs the file says that it has, less those that were read.
    stated: Option<i64>,
}

impl Reader<'_, '_> {
    fn add(&mut self, tag: &str, node: Node) -> Result {
        match tag {
            "info" => {
                // A negative size is how BMFont notes that it matched the height of the characters.
                self.font.size = node.number("size")?.unwrap_or(0.0).abs();
                self.font.smooth = node.flag("smooth")?.unwrap_or(false);
            }
            "common" => {
                self.font.line_height =
                    node.number("lineHeight")?.ok_or_else(|| node.missing("lineHeight"))?;
                self.font.baseline = node.number("base")?.unwrap_or(self.font.line_height);
            }
            "page" => self.add_page(node)?,
            "chars" => self.stated = node.get::<u32>("count")?.map(i64::from),
            "char" => self.add_glyph(node)?,
            "kerning" => {
                if let (Some(first), Some(second)) = (character(node, "first")?, character(node, "second")?) {
                    let amount = node.number("amount")?.ok_or_else(|| node.missing("amount"))?;
                    self.font.kerning.insert((first, second), amount);
                }
            }
            "distanceField" => return Err("its glyphs are distance fields; export plain pictures".into()),
            _ => {}
        }
        Ok(())
    }

    fn add_page(&mut self, node: Node) -> Result {
        let path = self.loader.find_image(self.path, node.text("file"), self.pages.is_empty())?;
        let mut page = self.loader.pixels(&ImageFile { path, transparent: None })?;
        make_black_clear(&mut page);
        self.pages.insert(node.require("id")?, self.font.pages.len());
        self.font.pages.push(page);
        let pixels = self.font.pages.iter().map(|page| u64::from(page.size.element_product())).sum::<u64>();
        if pixels > IMAGE_PIXELS || self.font.pages.len() > usize::from(u8::MAX) {
            return Err(
                format!("its pages are over the limit of {}, or {IMAGE_PIXELS} pixels", u8::MAX).into()
            );
        }
        Ok(())
    }

    fn add_glyph(&mut self, node: Node) -> Result {
        self.stated = self.stated.map(|count| count - 1);
        let Some(character) = character(node, "id")? else { return Ok(()) };
        if self.font.glyphs.len() >= FONT_GLYPHS {
            return Err(format!("its glyphs are over the limit of {FONT_GLYPHS}").into());
        }
        let id = node.get("page")?.unwrap_or(0);
        let page = *self.pages.get(&id).ok_or_else(|| node.fault(format!("there is no page {id}")))?;
        let pair = |x, y| Ok::<_, engine_core::Error>(uvec2(node.require(x)?, node.require(y)?));
        let (corner, size) = (pair("x", "y")?, pair("width", "height")?);
        let limit @ UVec2 { x, y } = self.font.pages[page].size;
        if size.min_element() > 0 && corner.saturating_add(size).cmpgt(limit).any() {
            return Err(node.fault(format!("{character:?} lies outside its page, which is {x}x{y}")));
        }
        let channels = node.get::<u8>("chnl")?;
        self.font.glyphs.push(BitmapGlyph {
            page,
            corner,
            size,
            channel: CHANNEL_BITS.iter().position(|bit| Some(*bit) == channels),
            offset: node.vector("xoffset", "yoffset", 0.0)?,
            advance: node.number("xadvance")?.ok_or_else(|| node.missing("xadvance"))?,
        });
        self.font.ids.insert(character, self.font.glyphs.len() as u16);
        Ok(())
    }

    fn finish(self) -> Result<BitmapFont> {
        let Self { mut font, stated, .. } = self;
        if font.glyphs.is_empty() || font.line_height <= 0.0 {
            return Err("the BMFont has no glyphs, or no `lineHeight`".into());
        }
        // Some tools count one glyph too many.
        if let Some(missing @ 2..) = stated {
            return Err(format!("the BMFont is cut short: {missing} glyphs are missing").into());
        }
        if font.size < 1.0 {
            font.size = font.line_height.max(1.0);
        }
        Ok(font)
    }
}

/// `None` for the -1 that names BMFont's own sign for a missing glyph.
fn character(node: Node, name: &str) -> Result<Option<char>> {
    Ok(u32::try_from(node.require::<i64>(name)?).ok().and_then(char::from_u32))
}

/// BMFont's default is a grey page with no alpha, where brightness is coverage.
fn make_black_clear(page: &mut Image) {
    let pixels = page.rgba.as_chunks_mut().0;
    if pixels.iter().all(|&[r, g, b, a]| r == g && g == b && a == 255) {
        pixels.iter_mut().for_each(|pixel| *pixel = [255, 255, 255, pixel[0]]);
    }
}
