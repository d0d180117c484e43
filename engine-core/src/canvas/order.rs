//! Sorts a frame's pieces back to front.

use super::radix::RadixSort;
use super::records::{Content, Pass, Piece, Records};

/// The order to draw in. It keeps its buffers from frame to frame.
#[derive(Debug, Default)]
pub struct Order {
    pieces: Vec<Piece>,
    groups: Vec<Group>,
    unsorted: Vec<Group>,
    radix: RadixSort,
}

/// Consecutive pieces that differ only in height. A y-sorted crowd is one, so only the last sort touches it.
#[derive(Clone, Copy, Debug)]
struct Group {
    run: u32,
    layer: i32,
    start: u32,
    end: u32,
}

impl Order {
    /// Sorts the pieces of `records` by pass, viewport, layer, height and submission.
    pub fn sort(&mut self, records: &Records) {
        let Self { pieces, groups, unsorted, radix } = self;
        pieces.clear();
        groups.clear();
        for alike in records.pieces.chunk_by(|a, b| (a.run, a.layer) == (b.run, b.layer)) {
            let (Piece { run, layer, .. }, start) = (alike[0], groups.last().map_or(0, |group| group.end));
            groups.push(Group { run, layer, start, end: start + alike.len() as u32 });
        }

        let run = |group: &Group| &records.runs[group.run as usize];
        sort_groups(groups, unsorted, radix, |group| match run(group).pass {
            Pass::Target(index) => index,
            Pass::Screen => records.targets.len() as u32,
            Pass::Overlay => records.targets.len() as u32 + 1,
        });
        let stage = |group: &Group| (run(group).pass, run(group).stage);
        for stage in groups.chunk_by_mut(|a, b| a.run == b.run || stage(a) == stage(b)) {
            sort_groups(stage, unsorted, radix, |group| group.layer.abs_diff(i32::MIN));
            for layer in stage.chunk_by(|a, b| a.layer == b.layer) {
                let indices = layer.iter().flat_map(|group| group.start..group.end);
                let by_height =
                    radix.sorted(indices.map(|index| (records.pieces[index as usize].depth, index)));
                pieces.extend(by_height.map(|index| closed(records, index)));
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

/// The frame's last piece is still open.
fn closed(records: &Records, index: usize) -> Piece {
    let mut piece = records.pieces[index];
    if index + 1 == records.pieces.len()
        && let Content::Quads { end, .. } = &mut piece.content
    {
        *end = records.quads.len() as u32;
    }
    piece
}

fn sort_groups(
    groups: &mut [Group],
    unsorted: &mut Vec<Group>,
    radix: &mut RadixSort,
    key: impl Fn(&Group) -> u32,
) {
    if !groups.is_sorted_by_key(&key) {
        groups.clone_into(unsorted);
        let sorted = radix.sorted(unsorted.iter().map(key).zip(0..));
        groups.iter_mut().zip(sorted).for_each(|(group, index)| *group = unsorted[index]);
    }
}
