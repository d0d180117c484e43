use std::borrow::Cow;

use slotmap::SlotMap;

use crate::Result;
use crate::assets::{
    AssetSystem, Assets, Filter, FontId, Glyph, GlyphImage, GlyphKey, Image, ImageId, Map, MapId, Shader,
    ShaderId, Sheet, SheetId, TextStyle,
};
use crate::math::{IVec2, UVec2, Vec2, ivec2, vec2};
use crate::testing::Journal;

/// Assets without files, for testing a renderer alone. Every character is a solid square of the text's size.
#[derive(Default)]
pub struct FakeAssets {
    journal: Journal,
    /// The shaders, for a test to add and change.
    pub shaders: SlotMap<ShaderId, Shader>,
    /// The images with their versions, for a test to change. Raise `revision` with them.
    pub images: SlotMap<ImageId, (Image, u64)>,
    /// The sheets, for a test to add.
    pub sheets: SlotMap<SheetId, Sheet>,
    /// What [`AssetSystem::revision`] returns.
    pub revision: u64,
    /// How many glyphs have been rasterised.
    pub rasterized: usize,
}

impl FakeAssets {
    /// Notes its calls in `journal`.
    pub fn new(journal: Journal) -> Self {
        Self { journal, ..Self::default() }
    }
}

impl crate::Subsystem for FakeAssets {
    fn shutdown(&mut self) {
        self.journal.note("assets.shutdown");
    }
}

fn no_file<T>(path: &str) -> Result<T> {
    Err(format!("{path}: the fake assets have no files").into())
}

impl Assets for FakeAssets {
    fn load_image(&mut self, path: &str) -> Result<ImageId> {
        no_file(path)
    }
    fn add_image(&mut self, image: Image) -> Result<ImageId> {
        self.revision += 1;
        Ok(self.images.insert((image, self.revision)))
    }
    fn image(&self, id: ImageId) -> Option<&Image> {
        self.images.get(id).map(|(image, _)| image)
    }
    fn set_filter(&mut self, id: ImageId, filter: Filter) {
        if let Some((image, _)) = self.images.get_mut(id) {
            self.revision += 1;
            image.filter = Some(filter);
        }
    }
    fn load_font(&mut self, path: &str) -> Result<FontId> {
        no_file(path)
    }
    fn load_shader(&mut self, path: &str) -> Result<ShaderId> {
        no_file(path)
    }
    fn load_sheet(&mut self, path: &str) -> Result<SheetId> {
        no_file(path)
    }
    fn sheet(&self, id: SheetId) -> Option<&Sheet> {
        self.sheets.get(id)
    }
    fn load_map(&mut self, path: &str) -> Result<Map> {
        no_file(path)
    }
    fn map_version(&self, _: MapId) -> Option<u64> {
        None
    }
    fn read(&self, path: &str) -> Result<Cow<'static, [u8]>> {
        no_file(path)
    }
    fn measure(&self, text: &str, style: &TextStyle) -> Vec2 {
        vec2(text.chars().count() as f32, 1.0) * style.size
    }
}

impl AssetSystem for FakeAssets {
    fn update(&mut self) {}
    fn revision(&self) -> u64 {
        self.revision
    }
    fn image_versions(&self, visit: &mut dyn FnMut(ImageId, u64)) {
        self.images.iter().for_each(|(id, (_, version))| visit(id, *version));
    }
    fn shader(&self, id: ShaderId) -> Option<&Shader> {
        self.shaders.get(id)
    }
    fn layout(&mut self, text: &str, style: &TextStyle, scale: f32, glyphs: &mut Vec<Glyph>) -> Vec2 {
        let side = (style.size * scale).round() as u32;
        glyphs.extend(text.char_indices().zip(0..).map(|((byte, character), column)| Glyph {
            key: GlyphKey(u128::from(character) << 32 | u128::from(side)),
            position: ivec2(column * side as i32, 0),
            byte: byte as u32,
        }));
        self.measure(text, style)
    }
    fn rasterize(&mut self, key: GlyphKey) -> Option<GlyphImage> {
        self.rasterized += 1;
        let size = UVec2::splat(key.0 as u32);
        let image = Image { size, rgba: vec![255; size.element_product() as usize * 4], filter: None };
        Some(GlyphImage { image, offset: IVec2::ZERO, colored: false })
    }
}
