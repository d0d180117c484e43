//! Closes the seam between opaque polygons that share an edge.
//!
//! Each would cover half of a pixel on that edge, and let a quarter of the background through. So the one
//! that is beneath stays solid across its soft edge, and the other blends over that.

use rustc_hash::FxHashMap;

use super::Canvas;
use super::records::bits;
use crate::math::Vec2;

/// The soft edges of this frame's opaque polygons: the quad and the piece of each, by its two ends.
pub(super) type Seams = FxHashMap<[u64; 2], (u32, u32)>;

impl Canvas {
    /// Takes the last quad as the soft edge from `from` to `to` of a clockwise polygon.
    pub(super) fn close_seam(&mut self, from: Vec2, to: Vec2) {
        let records = &mut self.records;
        let ours = (records.quads.len() as u32 - 1, records.pieces.len() as u32 - 1);
        // Adding zero turns -0 into 0.
        let [from, to] = [from, to].map(|end| bytemuck::cast::<Vec2, u64>(end + 0.0));
        // A neighbour runs along it the other way.
        let Some(theirs) = self.seams.remove(&[to, from]) else {
            self.seams.insert([from, to], ours);
            return;
        };
        let [earlier, later] = [theirs, ours].map(|(_, piece)| records.pieces[piece as usize]);
        let [one, other] = [earlier, later].map(|piece| &records.runs[piece.run as usize]);
        if (one.pass, one.material.transform) == (other.pass, other.material.transform) {
            let is_ours_beneath = (later.layer, later.depth) < (earlier.layer, earlier.depth);
            let (beneath, _) = if is_ours_beneath { ours } else { theirs };
            records.quads[beneath as usize].bits &= !bits::FADES;
        }
    }
}
