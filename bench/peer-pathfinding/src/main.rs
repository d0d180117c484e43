//! The A* of the `pathfinding` crate, in eight directions and without smoothing: `paths SIDE`.

use pathfinding::directed::astar::astar;
use scenes::paths::{Cell, is_rock, measure};

const STEPS: [Cell; 8] = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];

fn cost(across: i32, down: i32) -> i32 {
    70 * across.abs().max(down.abs()) + 29 * across.abs().min(down.abs())
}

fn main() {
    let side: i32 = scenes::argument(2);
    let rock: Vec<_> = (0..side * side).map(|index| is_rock((index % side, index / side), side)).collect();
    let is_open = |x, y| (0..side).contains(&x) && (0..side).contains(&y) && !rock[(y * side + x) as usize];
    let neighbours = |&(x, y): &Cell| {
        let is_free =
            move |&(dx, dy): &Cell| is_open(x + dx, y + dy) && is_open(x + dx, y) && is_open(x, y + dy);
        STEPS.into_iter().filter(is_free).map(move |(dx, dy)| ((x + dx, y + dy), cost(dx, dy)))
    };
    measure(side, |start, goal| {
        astar(&start, neighbours, |(x, y)| cost(goal.0 - x, goal.1 - y), |cell| *cell == goal).is_some()
    });
}
