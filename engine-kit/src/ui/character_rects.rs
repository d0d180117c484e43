use engine_core::assets::{Assets, TextStyle};
use engine_core::math::{Rect, Vec2};

#[derive(Clone, Debug)]
struct Known {
    text: String,
    style: TextStyle,
    /// It tells that the font's file has changed.
    size: Vec2,
    rects: Vec<Rect>,
    is_used: bool,
}

/// Keeps [`Assets::character_rects`], which shapes and allocates, for as long as each frame asks for it.
#[derive(Clone, Debug, Default)]
pub(super) struct CharacterRects(Vec<Known>);

impl CharacterRects {
    pub fn of(&mut self, text: &str, style: TextStyle, size: Vec2, assets: &dyn Assets) -> &[Rect] {
        let known = match self
            .0
            .iter()
            .position(|known| (&*known.text, known.style, known.size) == (text, style, size))
        {
            Some(index) => &mut self.0[index],
            None => {
                let rects = assets.character_rects(text, &style);
                self.0.push_mut(Known { text: text.into(), style, size, rects, is_used: true })
            }
        };
        known.is_used = true;
        &known.rects
    }

    pub fn end_frame(&mut self) {
        self.0.retain_mut(|known| std::mem::take(&mut known.is_used));
    }
}
