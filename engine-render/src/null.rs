use engine_core::assets::{AssetSystem, Glyph, Image};
use engine_core::canvas::Canvas;
use engine_core::render::{Presentation, RenderStats, RenderSystem};
use engine_core::window::Display;
use engine_core::{Result, Subsystem};

/// A renderer that draws nothing and needs no GPU, for servers and tests. It still counts sprites.
#[derive(Debug, Default)]
pub struct NullRenderer {
    stats: RenderStats,
    glyphs: Vec<Glyph>,
}

impl Subsystem for NullRenderer {}

impl RenderSystem for NullRenderer {
    fn render(&mut self, canvas: &Canvas, assets: &mut dyn AssetSystem, _: &Display) -> Result<Presentation> {
        let records = canvas.records();
        self.glyphs.clear();
        for text in &records.texts {
            assets.layout(records.string(text), &text.style, 1.0, &mut self.glyphs);
        }
        self.stats.sprites = (records.quads.len() + self.glyphs.len()) as u32;
        Ok(Presentation::Shown)
    }

    fn capture(&mut self, _: &Canvas, _: &mut dyn AssetSystem) -> Result<Image> {
        Err("NullRenderer draws nothing, so it cannot take a screenshot".into())
    }

    fn stats(&self) -> RenderStats {
        self.stats
    }
}
