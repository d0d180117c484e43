//! `takt paths SIDE`: routes and flow fields in caves of that many tiles a side.

use std::time::Instant;

use engine_core::assets::TileInfo;
use engine_core::prelude::*;
use engine_kit::prelude::*;
use scenes::paths::{Cell, is_rock, measure};

const CELL: f32 = 16.0;
const WIDTH: f32 = 12.0;

pub fn time() -> Result {
    let side: i32 = scenes::argument(2);
    let mut map = Map::new(UVec2::splat(side as u32), Vec2::splat(CELL));
    let rock = map.add_tile(TileInfo { fill: Some(Color::GRAY), ..TileInfo::default() })?;
    let layer = map.add_layer("Rock");
    for cell in map.cells().filter(|cell| is_rock((*cell).into(), side)) {
        map.set_tile(layer, cell, Some(rock))?;
    }
    let nav = NavGrid::new(&map, "Rock")?;
    let middle = |cell: Cell| (IVec2::from(cell).as_vec2() + 0.5) * CELL;
    measure(side, |start, goal| nav.route(middle(start), middle(goal), WIDTH).is_some());

    let mut field = FlowField::new(WIDTH);
    let flood = |row| {
        let start = Instant::now();
        field.update(&nav, [middle((0, row))]);
        start.elapsed().as_secs_f64() * 1e6
    };
    scenes::report("field_us", (0..15).map(flood));
    Ok(())
}
