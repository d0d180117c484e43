//! Caves to find the way through, and how that is timed.

use std::hint::black_box;
use std::time::Instant;

/// A column and a row.
pub type Cell = (i32, i32);

const JOURNEYS: i32 = 15;

/// Winding caves, a third of which is rock. A lane runs down each side, and one room is walled in.
pub fn is_rock((x, y): Cell, side: i32) -> bool {
    let from_sealed = (x - sealed(side).0).abs().max((y - sealed(side).1).abs());
    let (across, down) = (x as f32, y as f32);
    let waves = (across * 0.31).sin() + (down * 0.37).sin() + ((across + 2.0 * down) * 0.13).sin();
    x > 0 && x < side - 1 && from_sealed > 1 && (from_sealed == 2 || waves > 0.6)
}

fn sealed(side: i32) -> Cell {
    (side / 2, side / 2)
}

/// Times `find` from the left side to the right, and to the sealed room. It says whether there is a way.
pub fn measure(side: i32, mut find: impl FnMut(Cell, Cell) -> bool) {
    for (name, is_sealed) in [("path_us", false), ("no_path_us", true)] {
        let time = |journey| {
            let row = journey * side / JOURNEYS;
            let goal = if is_sealed { sealed(side) } else { (side - 1, side - 1 - row) };
            let start = Instant::now();
            assert_eq!(black_box(find((0, row), goal)), !is_sealed);
            start.elapsed().as_secs_f64() * 1e6
        };
        crate::report(name, (0..JOURNEYS).map(time));
    }
}
