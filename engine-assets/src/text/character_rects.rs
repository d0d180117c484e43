//! Where each character of a text is, as for a cursor or for a word under the mouse.

use engine_core::assets::TextStyle;
use engine_core::math::{Rect, vec2};

use super::fonts::Fonts;
use super::shaped::{Shaped, share_of_slack};

pub(super) fn of(fonts: &mut Fonts, text: &str, style: &TextStyle) -> Vec<Rect> {
    let starts: Vec<_> = text.char_indices().map(|(byte, _)| byte).collect();
    let index = |byte: usize| starts.partition_point(|start| *start < byte);
    let mut rects: Vec<Option<Rect>> = vec![None; starts.len()];
    let shaped = Shaped::noting(fonts, text, style, &mut |bytes, rect, is_leftwards| {
        // The characters of a ligature share its width. A mark has the box of the glyph before it.
        let characters = index(bytes.start)..index(bytes.end).max(index(bytes.start) + 1).min(starts.len());
        let (count, width) = (characters.len(), rect.size().x / characters.len() as f32);
        for (place, slot) in rects[characters].iter_mut().enumerate() {
            let left = rect.min.x + width * if is_leftwards { count - 1 - place } else { place } as f32;
            let own = Rect::new(left, rect.min.y, width, rect.size().y);
            *slot = Some(slot.map_or(own, |other| Rect::union(own, other)));
        }
    });
    let shift = vec2(shaped.size.x * share_of_slack(style.align), 0.0);
    // A line break, or a space that a line wraps at, lies at the end of the character before it.
    let mut last = Rect::default();
    let placed = rects.into_iter().map(|rect| {
        last = rect.unwrap_or(Rect { min: vec2(last.max.x, last.min.y), max: last.max });
        Rect { min: last.min + shift, max: last.max + shift }
    });
    placed.collect()
}
