//! The trait that turns a [`Canvas`] into pixels.

use crate::assets::{AssetSystem, Image};
use crate::canvas::Canvas;
use crate::window::Display;
use crate::{Result, Subsystem};

/// What became of a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presentation {
    /// It was handed to the display, or there is no display.
    Shown,
    /// It could not be shown, so the display did not pace the loop either.
    Skipped,
}

/// What the latest frame cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RenderStats {
    /// Draw calls that the frame takes.
    pub draw_calls: u32,
    /// Sprites, shapes and glyphs that were not culled.
    pub sprites: u32,
}

/// The renderer. Games never see it: they fill a [`Canvas`].
pub trait RenderSystem: Subsystem {
    /// Gets the image that [`render`](Self::render) will draw into, and says whether there is one.
    fn acquire(&mut self, _display: &Display) -> Result<bool> {
        Ok(true)
    }
    /// Waits for the next frame's image, so that the wait comes before that frame reads its input.
    /// Returns whether it got one.
    fn acquire_ahead(&mut self) -> bool {
        false
    }
    /// Draws one frame.
    fn render(
        &mut self,
        canvas: &Canvas,
        assets: &mut dyn AssetSystem,
        display: &Display,
    ) -> Result<Presentation>;
    /// Draws `canvas` off screen, at the size of its window, and reads the pixels back.
    fn capture(&mut self, canvas: &Canvas, assets: &mut dyn AssetSystem) -> Result<Image>;
    /// What the latest frame cost.
    fn stats(&self) -> RenderStats;
    /// *Optional.* The GPU and its driver, for a crash note.
    fn device(&self) -> Option<String> {
        None
    }
}
