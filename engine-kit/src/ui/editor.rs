//! Edits one line of text, by whole letters as a reader sees them.

use std::ops::Range;

use engine_core::assets::INLINE_IMAGE;
use engine_core::input::Typed;
use unicode_segmentation::UnicodeSegmentation;

#[derive(Clone, Copy, Debug)]
pub(super) struct Stroke {
    pub typed: Typed,
    /// Shift is held.
    pub selects: bool,
    /// Ctrl or Alt is.
    pub by_word: bool,
}

impl From<Typed> for Stroke {
    fn from(typed: Typed) -> Self {
        Self { typed, selects: false, by_word: false }
    }
}

/// Both are in bytes, and the text between them is selected.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Editor {
    pub caret: usize,
    pub anchor: usize,
}

/// What would break the line, or be taken for something other than text.
fn is_barred(letter: char) -> bool {
    letter.is_control() || matches!(letter, INLINE_IMAGE | '\u{2028}' | '\u{2029}')
}

impl Editor {
    pub fn selection(self) -> Range<usize> {
        self.caret.min(self.anchor)..self.caret.max(self.anchor)
    }

    pub fn go_to(&mut self, caret: usize, selects: bool) {
        *self = Self { caret, anchor: if selects { self.anchor } else { caret } };
    }

    /// Returns whether Enter was among the strokes. `text` never grows past `most` `char`s.
    pub fn apply(&mut self, strokes: &[Stroke], text: &mut String, most: usize) -> bool {
        // The game may have changed the text.
        *self = Self {
            caret: text.floor_char_boundary(self.caret),
            anchor: text.floor_char_boundary(self.anchor),
        };
        let letter =
            |stroke: &Stroke| if let Typed::Char(letter) = stroke.typed { Some(letter) } else { None };
        for run in strokes.chunk_by(|one, other| letter(one).and(letter(other)).is_some()) {
            let Stroke { typed, selects, by_word } = run[0];
            let (selection, is_empty) = (self.selection(), self.selection().is_empty());
            match typed {
                Typed::Char(_) => {
                    let letters: String =
                        run.iter().filter_map(letter).filter(|letter| !is_barred(*letter)).collect();
                    self.insert(&letters, text, most);
                }
                Typed::Backspace if is_empty => {
                    self.replace(self.before(text, by_word)..self.caret, "", text)
                }
                Typed::Delete if is_empty => self.replace(self.caret..self.after(text, by_word), "", text),
                Typed::Backspace | Typed::Delete => self.replace(selection, "", text),
                Typed::Left if is_empty || selects => self.go_to(self.before(text, by_word), selects),
                Typed::Right if is_empty || selects => self.go_to(self.after(text, by_word), selects),
                Typed::Left => self.go_to(selection.start, false),
                Typed::Right => self.go_to(selection.end, false),
                Typed::Home => self.go_to(0, selects),
                Typed::End => self.go_to(text.len(), selects),
                Typed::SelectAll => *self = Self { caret: text.len(), anchor: 0 },
                Typed::Enter => return true,
            }
        }
        false
    }

    fn insert(&mut self, letters: &str, text: &mut String, most: usize) {
        let mut count = text.chars().count() - text[self.selection()].chars().count();
        let fitting = letters.graphemes(true).take_while(|letter| {
            count += letter.chars().count();
            count <= most
        });
        let length = fitting.map(str::len).sum();
        if length > 0 {
            self.replace(self.selection(), &letters[..length], text);
        }
    }

    fn replace(&mut self, bytes: Range<usize>, with: &str, text: &mut String) {
        self.go_to(bytes.start + with.len(), false);
        text.replace_range(bytes, with);
    }

    fn before(self, text: &str, by_word: bool) -> usize {
        let text = &text[..self.caret];
        let last = if by_word {
            text.unicode_word_indices().next_back()
        } else {
            text.grapheme_indices(true).next_back()
        };
        last.map_or(0, |(start, _)| start)
    }

    fn after(self, text: &str, by_word: bool) -> usize {
        let rest = &text[self.caret..];
        let next =
            if by_word { rest.unicode_word_indices().next() } else { rest.grapheme_indices(true).next() };
        self.caret + next.map_or(rest.len(), |(start, piece)| start + piece.len())
    }
}
