//! A layer's outline in patches, so that a changed tile costs only as much as the outline near it.

use std::collections::BTreeMap;
use std::sync::Arc;

use engine_core::math::{IVec2, Rect, Vec2};
use engine_core::{Result, Tracked};
use serde::{Deserialize, Serialize};

use super::boundary::{Boundary, SUBPIXELS, loops};
use super::source::Piece;
use super::{overlaps, polygons};

/// In cells. A change costs more in larger patches, and each snapshot costs more with smaller ones.
const PATCH_SIDE: f32 = 48.0;
/// In cells: how far the first patch begins before the map. Artists seldom put a corner at such a fraction.
const PATCH_LEAD: f32 = 8.37;
/// In pixels. A patch's outline takes in the pieces this near, so that its loose ends lie outside it.
const MARGIN: f32 = 1.0;
/// The most patches that one piece may reach over.
const MOST_PATCHES: i64 = 4096;

/// The column and row of a patch, and a storey in it.
type Key = ([i32; 2], [i32; 2]);

/// The patch in column 0 and row 0. No corner of an outline can lie on a border, as those are between the
/// points that corners are rounded to.
pub fn patch_grid(cell_size: Vec2) -> Rect {
    let cell = cell_size.max(Vec2::splat(4.0)).round();
    let min = ((-cell * PATCH_LEAD * SUBPIXELS).round() + 0.5) / SUBPIXELS;
    Rect { min, max: min + cell * PATCH_SIDE }
}

/// By column, so that a change copies and hashes the list of only one. No column is empty.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Outlines(Tracked<BTreeMap<i32, Tracked<Column>>>);

type Column = BTreeMap<Key, Tracked<Outline>>;

/// Of every piece that reaches into one patch. Overlaps are still in it, so that a piece can be taken away.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Outline {
    loops: Vec<Vec<Vec2>>,
    /// How many of its pieces may overlap others.
    drawn: i32,
}

/// Pieces that have come and gone.
#[derive(Default)]
pub struct Changes {
    by_key: BTreeMap<Key, (Boundary, i32)>,
    too_large: Option<Rect>,
}

impl Changes {
    /// Adds a piece with a `weight` of 1, or takes it away with -1.
    pub fn count(&mut self, piece: &Piece, grid: Rect, weight: i32) {
        let bounds = polygons::bounds(piece.polygon);
        let place = |point: Vec2| ((point - grid.min) / grid.size()).floor().as_ivec2();
        let (first, last) = (place(bounds.min - MARGIN), place(bounds.max + MARGIN));
        let span =
            |axis: usize| (i64::from(last[axis]) - i64::from(first[axis]) + 1).clamp(0, MOST_PATCHES + 1);
        if span(0) * span(1) > MOST_PATCHES {
            self.too_large = Some(bounds);
            return;
        }
        for (column, row) in
            (first.x..=last.x).flat_map(|column| (first.y..=last.y).map(move |row| (column, row)))
        {
            let (boundary, drawn) = self.by_key.entry(([column, row], piece.storey)).or_default();
            boundary.add(piece.polygon, weight);
            *drawn += weight * i32::from(piece.is_drawn);
        }
    }
}

impl Outlines {
    /// Returns the patches that have changed.
    pub fn apply(&mut self, changes: Changes) -> Result<Vec<IVec2>> {
        if let Some(Rect { min, max }) = changes.too_large {
            return Err(format!("a collision shape from {min} to {max} is too large").into());
        }
        let mut changed = Vec::new();
        for (key, (mut boundary, drawn)) in changes.by_key {
            let empty = Outline::default();
            let old = self.get(&key).unwrap_or(&empty);
            boundary.add_loops(&old.loops);
            let new = Outline { loops: loops(&boundary.edges()), drawn: old.drawn.wrapping_add(drawn) };
            changed.extend((new.loops != old.loops).then_some(IVec2::from(key.0)));
            let column = self.0.entry(key.0[0]).or_default();
            if new.loops.is_empty() {
                column.remove(&key);
            } else {
                column.insert(key, new.into());
            }
            if column.is_empty() {
                self.0.remove(&key.0[0]);
            }
        }
        changed.dedup();
        Ok(changed)
    }

    fn get(&self, key: &Key) -> Option<&Outline> {
        self.0.get(&key.0[0])?.get(key).map(|outline| &**outline)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The patches in which the two differ.
    pub fn differences(&self, other: &Self) -> Vec<IVec2> {
        let keys = self.0.values().chain(other.0.values()).flat_map(|column| column.keys());
        let mut places: Vec<_> =
            keys.filter(|key| self.get(key) != other.get(key)).map(|key| key.0).collect();
        places.sort_unstable();
        places.dedup();
        places.into_iter().map(IVec2::from).collect()
    }

    /// The loops of one patch, as physics takes them.
    pub fn patch(&self, place: IVec2) -> Arc<[Vec<Vec2>]> {
        let keys = (place.into(), [i32::MIN; 2])..=(place.into(), [i32::MAX; 2]);
        let storeys = self.0.get(&place.x).into_iter().flat_map(|column| column.range(keys.clone()));
        let merged = |(_, outline): (_, &Tracked<Outline>)| {
            if outline.drawn == 0 {
                return outline.loops.clone();
            }
            let mut boundary = Boundary::default();
            boundary.add_loops(&outline.loops);
            loops(&overlaps::merged(&boundary.edges()))
        };
        storeys.flat_map(merged).collect()
    }
}
