//! Which tiles to draw, in the order in which Tiled overlaps them.

use std::ops::RangeInclusive;

use engine_core::assets::{Grid, Orientation, Tile, Tiles};
use engine_core::math::{IVec2, Rect, ivec2, vec2};

/// Cells further out than this are never drawn, which keeps sums of coordinates from overflowing.
const FURTHEST_CELL: f32 = 1e7;

/// Visits, back to front, at least every tile whose cell has its top-left corner in `corners`.
pub(super) fn each_tile(tiles: &Tiles, grid: &Grid, corners: Rect, mut visit: impl FnMut(IVec2, Tile)) {
    let Some(filled_rows) = tiles.rows() else { return };
    let (Rect { min, max }, furthest) = (corners, grid.cell_size.abs() * FURTHEST_CELL);
    let [top_left, top_right, bottom_left, bottom_right] = [min, vec2(max.x, min.y), vec2(min.x, max.y), max]
        .map(|corner| grid.cell_at(corner.clamp(-furthest, furthest) + grid.cell_size / 2.0));
    // A zigzag edge may stray by a cell from the line between two corners.
    let slack = i32::from(grid.orientation != Orientation::Orthogonal);
    let first = top_left.min(top_right).min(bottom_left) - slack;
    let last = bottom_right.max(top_right).max(bottom_left) + slack;
    let (rows, columns) = (overlap(first.y..=last.y, filled_rows), first.x..=last.x);
    let row = |y| tiles.row(y, columns.clone());
    let mut visit = |(cell, tile)| visit(cell, tile);

    match grid.orientation {
        Orientation::Orthogonal => {
            let mut visit_row = |y| match grid.order.leftwards {
                true => row(y).rev().for_each(&mut visit),
                false => row(y).for_each(&mut visit),
            };
            if grid.order.upwards {
                rows.rev().for_each(&mut visit_row)
            } else {
                rows.for_each(&mut visit_row)
            }
        }
        Orientation::Staggered(stagger) | Orientation::Hexagonal(stagger) if stagger.columns => {
            for (y, lower) in rows.flat_map(|y| [(y, false), (y, true)]) {
                row(y).filter(|(cell, _)| stagger.shifts(cell.x) == lower).for_each(&mut visit);
            }
        }
        Orientation::Staggered(_) | Orientation::Hexagonal(_) => rows.flat_map(row).for_each(visit),
        Orientation::Isometric { .. } => {
            // On screen, x + y counts lines downwards and x - y counts half cells rightwards.
            let ends = rows.clone().flat_map(|y| [row(y).next(), row(y).next_back()]).flatten();
            let filled = ends
                .map(|(cell, _)| cell.element_sum())
                .fold((i32::MAX, i32::MIN), |(a, b), line| (a.min(line), b.max(line)));
            let lines =
                overlap(top_left.element_sum() - 1..=bottom_right.element_sum() + 1, filled.0..=filled.1);
            let (left, right) = (top_left.x - top_left.y - 1, bottom_right.x - bottom_right.y + 1);
            let mut tile_at = tiles.cursor();
            for line in lines {
                let ys = overlap((line - right).div_euclid(2)..=(line - left).div_euclid(2), rows.clone());
                let cells = ys.rev().map(|y| ivec2(line - y, y));
                cells.filter_map(|cell| Some((cell, tile_at(cell)?))).for_each(&mut visit);
            }
        }
    }
}

fn overlap(a: RangeInclusive<i32>, b: RangeInclusive<i32>) -> RangeInclusive<i32> {
    *a.start().max(b.start())..=*a.end().min(b.end())
}
