use std::borrow::Cow;
use std::sync::Arc;

use cosmic_text::fontdb::{Database, FaceInfo, ID, Language, Source};
use cosmic_text::skrifa::FontRef;
use cosmic_text::{Attrs, AttrsList, Family, Font, FontSystem, ShapeGlyph, ShapeLine, Shaping, Weight};
use engine_core::Result;
use engine_core::assets::{FontId, INLINE_IMAGE};
use rustc_hash::FxHashSet;
use slotmap::SlotMap;

use super::bitmap::BitmapFont;
use crate::files::Bytes;

/// western.ttf is the same font, cut by fontTools to Latin-1, Œ, œ, U+2010 to U+2026, € and −, and renamed as its
/// licence asks.
static BUILT_IN: &[u8] = if engine_core::assets::HAS_MORE_LETTERS {
    epaint_default_fonts::UBUNTU_LIGHT
} else {
    include_bytes!("../../fonts/western.ttf")
};

/// In spaces.
pub(super) const TAB_WIDTH: u16 = 4;
/// In ems. Japanese fonts name no gap between lines, and leave it to the program.
const LEAST_LINE_HEIGHT: f32 = 1.2;
/// The shaper tries faces by nearness of weight and then by age. Giving installed faces this weight,
/// and the game's the normal one, puts the game's first, whenever they were loaded.
const INSTALLED_RANK: Weight = Weight::MEDIUM;

/// A font that a text can name. Its lines keep their spacing whatever other faces fill in.
pub(super) struct Named {
    attrs: AttrsList,
    /// The index of its face, if that is a bitmap font.
    bitmap: Option<usize>,
    /// How many units an em has. A bitmap font counts in its pixels, whose sums are exact.
    pub em: f32,
    /// In those units.
    pub line_height: f32,
    /// From the top of a line.
    pub baseline: f32,
}

pub(super) enum Face {
    Outline(ID),
    Bitmap(Box<BitmapFont>),
}

/// The faces that text is set in: the built-in one, the game's, and installed ones that were needed.
pub(super) struct Fonts {
    pub system: FontSystem,
    /// Oldest first, so that an index names a face for good.
    pub faces: Vec<Face>,
    named: SlotMap<FontId, Named>,
    built_in: FontId,
    /// Every font of the machine. Listing them can take a second, so it waits for a missing glyph.
    installed: Option<FontSystem>,
    searched: FxHashSet<char>,
    adopted: FxHashSet<ID>,
    /// How many paragraphs have been shaped.
    pub shaped: u64,
}

impl Fonts {
    pub fn new() -> Result<Self> {
        let mut fonts = Self {
            system: FontSystem::new_with_locale_and_db(String::new(), Database::new()),
            faces: Vec::new(),
            named: SlotMap::default(),
            built_in: FontId::default(),
            installed: None,
            searched: FxHashSet::default(),
            adopted: FxHashSet::default(),
            shaped: 0,
        };
        fonts.built_in = fonts.add(Cow::Borrowed(BUILT_IN))?;
        Ok(fonts)
    }

    /// Takes the first face of a collection.
    pub fn add(&mut self, bytes: Bytes) -> Result<FontId> {
        let font = FontRef::from_index(&bytes, 0).map_err(|_| "not a TTF, OTF or BMFont")?;
        if font
            .table_directory
            .table_records()
            .iter()
            .any(|t| t.length() > 0 && font.table_data(t.tag()).is_none())
        {
            return Err("the font is cut short".into());
        }
        let mut parsed = Database::new();
        parsed.load_font_source(Source::Binary(Arc::new(bytes)));
        let face = parsed.faces().next().ok_or("the font is damaged")?;
        let font = Font::new(&parsed, face.id, Weight::NORMAL).filter(|font| font.metrics().units_per_em > 0);
        let metrics = *font.ok_or("the font is damaged")?.metrics();

        let em = f32::from(metrics.units_per_em);
        let (ascent, descent) = (metrics.ascent / em, metrics.descent.abs() / em);
        let line_height = (ascent + descent + metrics.leading / em).max(LEAST_LINE_HEIGHT);
        let family = self.register(face, Weight::NORMAL);
        let attrs = AttrsList::new(&Attrs::new().family(Family::Name(&family)));
        let baseline = (line_height + ascent - descent) / 2.0;
        Ok(self.named.insert(Named { attrs, bitmap: None, em: 1.0, line_height, baseline }))
    }

    /// The built-in font stands behind it.
    pub fn add_bitmap(&mut self, font: BitmapFont) -> FontId {
        let (attrs, bitmap) = (self.named(None).attrs.clone(), Some(self.faces.len()));
        let BitmapFont { size: em, line_height, baseline, .. } = font;
        self.faces.push(Face::Bitmap(Box::new(font)));
        self.named.insert(Named { attrs, bitmap, em, line_height, baseline })
    }

    pub fn replace(&mut self, id: FontId, new: FontId) {
        if let Some(named) = self.named.remove(new) {
            self.named[id] = named;
        }
    }

    pub fn bitmap(&self, font: Option<FontId>) -> Option<&BitmapFont> {
        match &self.faces[self.named(font).bitmap?] {
            Face::Bitmap(bitmap) => Some(bitmap),
            Face::Outline(_) => None,
        }
    }

    /// The index of the face that a glyph of a text in `font` came from.
    pub fn face_index(&self, font: Option<FontId>, id: ID) -> Option<usize> {
        if id == BitmapFont::face() {
            return self.named(font).bitmap;
        }
        self.faces.iter().position(|face| matches!(face, Face::Outline(own) if *own == id))
    }

    /// Gives the face a family of its own, so that a name picks exactly this file.
    fn register(&mut self, face: &FaceInfo, weight: Weight) -> String {
        let family = self.faces.len().to_string();
        self.faces.push(Face::Outline(self.system.db_mut().push_face_info(FaceInfo {
            families: vec![(family.clone(), Language::Unknown)],
            post_script_name: String::new(),
            style: Default::default(),
            stretch: Default::default(),
            weight,
            ..face.clone()
        })));
        family
    }

    fn id_or_built_in(&self, font: Option<FontId>) -> FontId {
        font.filter(|id| self.named.contains_key(*id)).unwrap_or(self.built_in)
    }

    pub fn named(&self, font: Option<FontId>) -> &Named {
        &self.named[self.id_or_built_in(font)]
    }

    /// Shapes one paragraph, turning to the machine's fonts for characters that no face has.
    pub fn shape(&mut self, paragraph: &str, font: Option<FontId>) -> ShapeLine {
        let font = self.id_or_built_in(font);
        self.shaped += 1;
        loop {
            let mut shaped = shape(&mut self.system, paragraph, &self.named[font].attrs);
            if paragraph.contains(INLINE_IMAGE) {
                make_room_for_images(paragraph, &mut shaped);
            }
            self.bitmap(Some(font)).inspect(|bitmap| bitmap.respell(paragraph, &mut shaped));
            let missing = glyphs(&shaped).filter(|glyph| glyph.glyph_id == 0);
            if !missing
                .filter_map(|g| paragraph.get(g.start..g.end))
                .any(|cluster| self.adopt_face_for(cluster))
            {
                return shaped;
            }
        }
    }

    /// Says whether there is a new face to try.
    fn adopt_face_for(&mut self, cluster: &str) -> bool {
        let new = cluster.chars().filter(|c| !c.is_control() && self.searched.insert(*c)).count() > 0;
        if !new {
            return false;
        }
        let installed = self.installed.get_or_insert_with(installed_fonts);
        let shaped = shape(installed, cluster, &AttrsList::new(&Attrs::new()));
        let found = glyphs(&shaped).filter(|glyph| glyph.glyph_id != 0).last();
        let Some(face) = found.and_then(|glyph| installed.db().face(glyph.font_id)).cloned() else {
            log::warn!("no font has {cluster:?}; load one that does with `load_font`");
            return false;
        };
        self.adopted.insert(face.id).then(|| self.register(&face, INSTALLED_RANK)).is_some()
    }
}

fn shape(system: &mut FontSystem, paragraph: &str, attrs: &AttrsList) -> ShapeLine {
    ShapeLine::new(system, paragraph, attrs, Shaping::Advanced, TAB_WIDTH)
}

/// Each gets an em, and a glyph that no font has, so that nothing is drawn there and no font is searched.
fn make_room_for_images(paragraph: &str, line: &mut ShapeLine) {
    for glyph in line.spans.iter_mut().flat_map(|span| &mut span.words).flat_map(|word| &mut word.glyphs) {
        if paragraph.get(glyph.start..).is_some_and(|rest| rest.starts_with(INLINE_IMAGE)) {
            (glyph.glyph_id, glyph.x_advance, glyph.x_offset, glyph.y_offset) = (u16::MAX, 1.0, 0.0, 0.0);
        }
    }
}

pub(super) fn glyphs(line: &ShapeLine) -> impl Iterator<Item = &ShapeGlyph> {
    line.spans.iter().flat_map(|span| &span.words).flat_map(|word| &word.glyphs)
}

fn installed_fonts() -> FontSystem {
    // Shaping panics where there is no font at all, as on the web.
    let built_in = Source::Binary(Arc::new(BUILT_IN));
    let (locale, found) = FontSystem::new_with_fonts([built_in]).into_locale_and_db();
    // Where the platform's usual fonts are absent, the first face that serves is taken. Plain ones go
    // first, as they suit the built-in font and stay legible when small.
    let mut faces: Vec<_> = found.faces().collect();
    faces.sort_by_key(|face| {
        let name = &face.post_script_name;
        (!name.contains("Sans") && !name.contains("Gothic"), name)
    });
    let mut database = Database::new();
    faces.into_iter().for_each(|face| _ = database.push_face_info(face.clone()));
    // The shaper knows only these exact spellings, and takes any other for Chinese.
    let han_forms = match locale.split('-').next() {
        Some("zh") => locale,
        Some("ko") => "ko".into(),
        _ => "ja".into(),
    };
    FontSystem::new_with_locale_and_db(han_forms, database)
}
