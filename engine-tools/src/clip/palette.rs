//! Chooses a picture's 255 colours.

use std::cmp::Reverse;

use color_quant::NeuQuant;
use rustc_hash::FxHashMap;

pub type Rgb = [u8; 3];

const COLORS: usize = 255;
/// Where there are more, this many of the commonest stay exact. A flat background that came out a little
/// different in each picture would show a trail behind all that moves.
const EXACT_COLORS: usize = 127;
/// About how many pixels NeuQuant learns the others from.
const SAMPLES: usize = 10_000;

pub struct Palette {
    pub colors: Vec<Rgb>,
    indices: FxHashMap<Rgb, u8>,
}

impl Palette {
    pub const CLEAR: u8 = 0;

    pub fn of(pixels: impl Iterator<Item = Rgb> + Clone) -> Self {
        let mut counts = FxHashMap::<Rgb, usize>::default();
        pixels.clone().for_each(|color| *counts.entry(color).or_default() += 1);
        let mut ranked: Vec<_> = counts.into_iter().map(|(color, count)| (Reverse(count), color)).collect();
        ranked.sort_unstable();
        let (exact, rest) = ranked.split_at(if ranked.len() <= COLORS { ranked.len() } else { EXACT_COLORS });

        let mut colors = vec![Rgb::default()];
        colors.extend(exact.iter().map(|(_, color)| color));
        let mut indices: FxHashMap<_, _> = exact.iter().map(|(_, color)| *color).zip(1..=u8::MAX).collect();
        if !rest.is_empty() {
            let opaque = |[r, g, b]: Rgb| [r, g, b, u8::MAX];
            let others: Vec<_> = pixels.filter(|color| !indices.contains_key(color)).map(opaque).collect();
            // It learns little from a few pixels that it sees once.
            let others = others.repeat(SAMPLES.div_ceil(others.len()));
            let skip = (others.len() / SAMPLES).clamp(1, 30) as i32;
            let learned = NeuQuant::new(skip, COLORS - EXACT_COLORS, others.as_flattened());
            colors.extend(learned.color_map_rgb().as_chunks::<3>().0);
            let index_of = |color| (1 + EXACT_COLORS + learned.index_of(&opaque(color))) as u8;
            indices.extend(rest.iter().map(|&(_, color)| (color, index_of(color))));
        }
        Self { colors, indices }
    }

    /// For one of the colours that it was made of.
    pub fn index_of(&self, color: Rgb) -> u8 {
        self.indices[&color]
    }
}
