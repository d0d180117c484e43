//! Sorts a frame's pieces back to front.

use super::radix::RadixSort;
use super::records::{Content, Pass, Piece, Records};

/// In place of a piece's depth: each of its sprites has that of its own pivot.
pub(super) const EACH_BY_PIVOT: u32 = u32::MAX;
/// Marks the index of a piece, among those of such sprites.
const PIECE: u32 = 1 << 31;

/// The order to draw in. It keeps its buffers from frame to frame.
#[derive(Debug, Default)]
pub struct Order {
    pieces: Vec<Piece>,
    crowd: Vec<u32>,
    groups: Vec<Group>,
    unsorted: Vec<Group>,
    radix: RadixSort,
    /// Among a layer's crowds, the first quad of each run, and that run.
    crowd_runs: Vec<(u32, u32)>,
}

/// Consecutive pieces that differ only in height.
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
        let Self { pieces, crowd, groups, unsorted, radix, crowd_runs } = self;
        pieces.clear();
        crowd.clear();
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
                gather_heights(records, layer, radix, crowd_runs);
                add_sorted(records, radix.sorted(), crowd_runs, pieces, crowd);
            }
        }
    }

    /// What a [`Content::Crowd`] is a part of: indices into [`Records::quads`].
    pub fn crowd(&self) -> &[u32] {
        &self.crowd
    }

    /// What is drawn in `pass` of the `records` that were sorted, back to front.
    pub fn pieces(&self, records: &Records, pass: Pass) -> &[Piece] {
        let pass_of = |piece: &Piece| records.runs[piece.run as usize].pass;
        let from_first = &self.pieces[self.pieces.partition_point(|piece| pass_of(piece) < pass)..];
        &from_first[..from_first.partition_point(|piece| pass_of(piece) == pass)]
    }
}

/// Gives `radix` all that one layer holds.
fn gather_heights(
    records: &Records,
    layer: &[Group],
    radix: &mut RadixSort,
    crowd_runs: &mut Vec<(u32, u32)>,
) {
    radix.clear();
    crowd_runs.clear();
    for index in layer.iter().flat_map(|group| group.start..group.end) {
        match closed(records, index) {
            Piece { run, content: Content::Quads { start, end }, depth: EACH_BY_PIVOT, .. } => {
                if crowd_runs.last().is_none_or(|&(_, last)| last != run) {
                    crowd_runs.push((start, run));
                }
                let sprites = &records.quads[start as usize..end as usize];
                radix.extend(sprites.iter().map(|sprite| depth(sprite.position.y)).zip(start..end));
            }
            piece => radix.extend([(piece.depth, index | PIECE)]),
        }
    }
}

/// Appends a piece for each of `indices`, or one for all the sprites in a row that share a run.
fn add_sorted(
    records: &Records,
    mut indices: impl Iterator<Item = u32> + Clone,
    crowd_runs: &[(u32, u32)],
    pieces: &mut Vec<Piece>,
    crowd: &mut Vec<u32>,
) {
    while let Some(first) = indices.next() {
        if first & PIECE != 0 {
            pieces.push(closed(records, first & !PIECE));
            continue;
        }
        let next_run = crowd_runs.partition_point(|&(start, _)| start <= first);
        let (run_start, run) = crowd_runs[next_run - 1];
        let same_run = run_start..crowd_runs.get(next_run).map_or(PIECE, |&(start, _)| start);
        let (start, more) =
            (crowd.len() as u32, indices.clone().take_while(|index| same_run.contains(index)).count());
        crowd.push(first);
        crowd.extend(indices.by_ref().take(more));
        let content = Content::Crowd { start, end: crowd.len() as u32 };
        pieces.push(Piece { run, content, layer: 0, depth: EACH_BY_PIVOT });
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
fn closed(records: &Records, index: u32) -> Piece {
    let mut piece = records.pieces[index as usize];
    if index as usize + 1 == records.pieces.len()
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
        radix.clear();
        radix.extend(unsorted.iter().map(key).zip(0..));
        groups.iter_mut().zip(radix.sorted()).for_each(|(group, index)| *group = unsorted[index as usize]);
    }
}
