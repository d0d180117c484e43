use crate::Result;
use crate::assets::{AssetSystem, Image};
use crate::canvas::Canvas;
use crate::render::{Presentation, RenderStats, RenderSystem};
use crate::testing::Journal;
use crate::window::Display;

/// A renderer without pixels.
#[derive(Default)]
pub struct FakeRenderer {
    journal: Journal,
}

impl FakeRenderer {
    /// Notes its calls in `journal`.
    pub fn new(journal: Journal) -> Self {
        Self { journal }
    }
}

impl crate::Subsystem for FakeRenderer {
    fn shutdown(&mut self) {
        self.journal.note("render.shutdown");
    }
}

impl RenderSystem for FakeRenderer {
    fn acquire_ahead(&mut self) -> bool {
        self.journal.note("render.acquire_ahead");
        true
    }
    fn render(&mut self, _: &Canvas, _: &mut dyn AssetSystem, _: &Display) -> Result<Presentation> {
        self.journal.note("render.render");
        Ok(Presentation::Shown)
    }
    fn capture(&mut self, _: &Canvas, _: &mut dyn AssetSystem) -> Result<Image> {
        Err("the fake renderer has no pixels".into())
    }
    fn stats(&self) -> RenderStats {
        RenderStats::default()
    }
}
