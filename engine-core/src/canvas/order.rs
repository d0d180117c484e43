//! Sorts a frame's pieces back to front.

use super::records::{Content, Pass, Piece, Records};

/// Up to here, std's stable sort is quicker than counting, and needs no heap.
const FEW_PIECES: usize = 128;
/// Three digits then cover a key, and a digit's counters stay in the fastest cache.
const DIGIT_BITS: u32 = 11;

/// The order to draw in. It keeps its buffers from frame to frame.
#[derive(Debug, Default)]
pub struct Order {
    pieces: Vec<Piece>,
    scratch: Scratch,
}

#[derive(Debug, Default)]
struct Scratch {
    pieces: Vec<Piece>,
    /// A key and the index of its piece: a third of the piece's size, so the passes move these.
    keyed: [Vec<[u32; 2]>; 2],
}

impl Order {
    /// Sorts the pieces of `records` by pass, viewport, layer, height and submission.
    pub fn sort(&mut self, records: &Records) {
        let Self { pieces, scratch } = self;
        pieces.clone_from(&records.pieces);
        let mut end = records.quads.len() as u32;
        for piece in pieces.iter_mut().rev() {
            if let Content::Quads { start, end: own_end } = &mut piece.content {
                *own_end = std::mem::replace(&mut end, *start);
            }
        }

        let run = |piece: &Piece| &records.runs[piece.run as usize];
        stable_sort(pieces, scratch, |piece| match run(piece).pass {
            Pass::Target(index) => index,
            Pass::Screen => records.targets.len() as u32,
            Pass::Overlay => records.targets.len() as u32 + 1,
        });
        let stage = |piece: &Piece| (run(piece).pass, run(piece).stage);
        for stage in pieces.chunk_by_mut(|a, b| a.run == b.run || stage(a) == stage(b)) {
            stable_sort(stage, scratch, |piece| piece.layer.abs_diff(i32::MIN));
            for layer in stage.chunk_by_mut(|a, b| a.layer == b.layer) {
                stable_sort(layer, scratch, |piece| piece.depth);
            }
        }
    }

    /// What is drawn in `pass` of the `records` that were sorted, back to front.
    pub fn pieces(&self, records: &Records, pass: Pass) -> &[Piece] {
        let pass_of = |piece: &Piece| records.runs[piece.run as usize].pass;
        let from_first = &self.pieces[self.pieces.partition_point(|piece| pass_of(piece) < pass)..];
        &from_first[..from_first.partition_point(|piece| pass_of(piece) == pass)]
    }
}

/// An integer that orders as `height` does, and after 0.
#[inline]
pub(super) fn depth(height: f32) -> u32 {
    // Adding zero turns -0 into 0.
    let bits = (height + 0.0).to_bits();
    if height < 0.0 { !bits } else { bits | 1 << 31 }
}

/// A radix sort, as std's stable sort allocates, and takes several times as long on a crowd of sprites.
fn stable_sort(pieces: &mut [Piece], scratch: &mut Scratch, key: impl Fn(&Piece) -> u32) {
    if pieces.is_sorted_by_key(&key) {
        return;
    } else if pieces.len() <= FEW_PIECES {
        return pieces.sort_by_key(key);
    }
    let digit = |key: u32, place: usize| (key >> (place as u32 * DIGIT_BITS)) as usize % (1 << DIGIT_BITS);
    let mut counts = [[0_u32; 1 << DIGIT_BITS]; 3];
    let [from, to] = &mut scratch.keyed;
    from.clear();
    from.extend(pieces.iter().zip(0..).map(|(piece, index)| {
        let key = key(piece);
        counts.iter_mut().enumerate().for_each(|(place, counts)| counts[digit(key, place)] += 1);
        [key, index]
    }));
    to.resize(from.len(), [0; 2]);

    for (place, counts) in counts.iter_mut().enumerate() {
        if counts[digit(from[0][0], place)] as usize == from.len() {
            continue;
        }
        // Each count becomes the index of the next piece with that digit.
        counts.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
        for &[key, index] in &*from {
            let next = &mut counts[digit(key, place)];
            to[*next as usize] = [key, index];
            *next += 1;
        }
        std::mem::swap(from, to);
    }
    pieces.clone_into(&mut scratch.pieces);
    for (piece, &[_, index]) in pieces.iter_mut().zip(&*from) {
        *piece = scratch.pieces[index as usize];
    }
}
