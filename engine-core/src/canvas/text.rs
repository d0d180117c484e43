use std::fmt::{Display, Write};

use super::records::{Content, Span, TextRecord, slot};
use super::{Canvas, Color, NOT_FINITE};
use crate::assets::{Align, FontId, INLINE_IMAGE, ImageId, TextStyle};
use crate::math::{Rect, Vec2};

/// A text that can still be adjusted. It is drawn at the end of the statement.
pub struct TextBuilder<'a> {
    canvas: &'a mut Canvas,
    text: TextRecord,
    revealed_characters: Option<usize>,
}

impl TextBuilder<'_> {
    /// Sets the font, size, wrapping and alignment at once, as for a text that was measured.
    pub fn style(&mut self, style: TextStyle) -> &mut Self {
        self.text.style = style;
        self
    }

    /// Uses `font` in place of the built-in one.
    pub fn font(&mut self, font: FontId) -> &mut Self {
        self.text.style.font = Some(font);
        self
    }

    /// The height of the em square.
    pub fn size(&mut self, size: f32) -> &mut Self {
        self.text.style.size = size;
        self
    }

    /// Breaks lines at this width.
    pub fn wrap(&mut self, width: f32) -> &mut Self {
        self.text.style.wrap = Some(width);
        self
    }

    /// Lines the lines up with each other. To centre a text on its position, use [`pivot`](Self::pivot).
    pub fn align(&mut self, align: Align) -> &mut Self {
        self.text.style.align = align;
        self
    }

    /// The colour of all but the spans.
    pub fn color(&mut self, color: Color) -> &mut Self {
        self.text.color = color;
        self
    }

    /// The point that lies at the position, and about which the text turns: (0, 0) is its top-left corner
    /// and (1, 1) the bottom-right.
    pub fn pivot(&mut self, pivot: Vec2) -> &mut Self {
        self.text.pivot = pivot;
        self
    }

    /// Turns it clockwise.
    pub fn rotation(&mut self, radians: f32) -> &mut Self {
        self.text.rotation = radians;
        self
    }

    /// Magnifies it about its pivot. Its lines break where they did, and it is not shaped again.
    pub fn scale(&mut self, factor: f32) -> &mut Self {
        self.text.scale = factor;
        self
    }

    /// Draws a line of this width around its glyphs.
    pub fn outline(&mut self, width: f32, color: Color) -> &mut Self {
        self.text.outline = (width, color);
        self
    }

    /// Draws a copy of it and its outline beneath, moved by `offset`.
    pub fn shadow(&mut self, offset: Vec2, color: Color) -> &mut Self {
        self.text.shadow = (offset, color);
        self
    }

    /// Shows only the first `characters`, each where it is in the whole text.
    pub fn reveal(&mut self, characters: usize) -> &mut Self {
        self.revealed_characters = Some(characters);
        self
    }

    /// Appends more text in a colour of its own. All of it is shaped and wrapped as one.
    pub fn span(&mut self, text: impl Display, color: Color) -> &mut Self {
        self.add_span(&text, color, None)
    }

    /// Appends an image, fitted into a square as large as the text's size. It counts as one character,
    /// [`INLINE_IMAGE`].
    pub fn image(&mut self, image: ImageId) -> &mut Self {
        self.add_image(image, None)
    }

    /// The same, with these texels of a sheet.
    pub fn image_region(&mut self, image: ImageId, texels: Rect) -> &mut Self {
        self.add_image(image, Some(texels))
    }

    fn add_image(&mut self, image: ImageId, region: Option<Rect>) -> &mut Self {
        let image = self.canvas.texels("text", image, region).map(|region| (slot(image) as u32, region));
        self.add_span(&INLINE_IMAGE, if image.is_some() { Color::WHITE } else { Color::TRANSPARENT }, image)
    }

    fn add_span(&mut self, text: &dyn Display, color: Color, image: Option<(u32, [u16; 4])>) -> &mut Self {
        self.canvas.records.spans.push(Span { byte: self.text.bytes.len() as u32, color, image });
        self.text.spans.end += 1;
        self.append(text);
        self
    }

    fn append(&mut self, text: &dyn Display) {
        let characters = &mut self.canvas.records.characters;
        // A `String` takes anything, so an error is the value's own; what it wrote until then is shown.
        let _ = write!(characters, "{text}");
        self.text.bytes.end = characters.len();
    }
}

impl Drop for TextBuilder<'_> {
    fn drop(&mut self) {
        let TextRecord { position, pivot, rotation, style, scale, outline, shadow, .. } = self.text;
        let numbers = rotation + style.size + style.wrap.unwrap_or(0.0) + scale + outline.0;
        if !(position + pivot + shadow.0 + numbers).is_finite() {
            self.canvas.refuse("text", NOT_FINITE);
        } else if style.size > 0.0 && scale > 0.0 && !self.text.bytes.is_empty() {
            if let Some(count) = self.revealed_characters
                && let Some((byte, _)) = self.canvas.records.string(&self.text).char_indices().nth(count)
            {
                self.text.revealed = byte as u32;
            }
            self.canvas.open_piece(position.y, Content::Text(self.canvas.records.texts.len() as u32));
            self.canvas.records.texts.push(self.text.clone());
        }
    }
}

impl Canvas {
    /// Draws white text from its top-left corner. With `format_args!`, this allocates nothing:
    /// `canvas.text(format_args!("Score {score}"), position).size(24.0).color(Color::YELLOW);`
    pub fn text(&mut self, text: impl Display, position: Vec2) -> TextBuilder<'_> {
        let (byte, span) = (self.records.characters.len(), self.records.spans.len());
        let record = TextRecord {
            bytes: byte..byte,
            spans: span..span,
            style: TextStyle::default(),
            position,
            pivot: Vec2::ZERO,
            rotation: 0.0,
            scale: 1.0,
            outline: (0.0, Color::TRANSPARENT),
            shadow: (Vec2::ZERO, Color::TRANSPARENT),
            revealed: u32::MAX,
            color: Color::WHITE,
            bits: self.state.bits,
        };
        let mut builder = TextBuilder { canvas: self, text: record, revealed_characters: None };
        builder.append(&text);
        builder
    }
}
