//! A digging game with rewind on, written as the manual says.

use std::time::Instant;

use engine_core::assets::{Grid, LayerContent, MapLayer, Tile, TileInfo};
use engine_core::math::{ivec2, sin};
use engine_core::prelude::*;
use engine_kit::prelude::*;

/// Two tiles a second, so that each keyframe holds a change.
const STEPS_A_DIG: u64 = 60;

struct Cave {
    side: u32,
    map: Map,
    ground: TileColliders,
}

impl GameLogic for Cave {
    fn new(ctx: &mut Context) -> Result<Self> {
        let side: u32 = scenes::argument(2);
        let solid = |x: f32, y: f32| sin(x * 0.31) + sin(y * 0.37) + sin((x + 2.0 * y) * 0.13) < 0.6;
        let tile = Tile::from_bits(1).ok_or("tile 1 exists")?;
        let cells = (0..side * side).map(|index| ivec2((index % side) as i32, (index / side) as i32));
        let tiles = cells.filter(|cell| solid(cell.x as f32, cell.y as f32)).map(|cell| (cell, tile));
        let map = Map {
            grid: Grid { cell_size: Vec2::splat(16.0), ..Grid::default() },
            layers: [MapLayer::new("Ground", LayerContent::Tiles(tiles.collect()))].into(),
            tile_infos: [None, Some(TileInfo::default())].into(),
            ..Map::default()
        };
        Ok(Self { side, ground: TileColliders::new(ctx.physics, &map, "Ground")?, map })
    }

    fn before_physics_update(&mut self, ctx: &mut Context) -> Result {
        if ctx.time.steps().is_multiple_of(STEPS_A_DIG) {
            let mut anywhere = || ctx.random.below(self.side) as i32;
            let mut cells = std::iter::repeat_with(|| ivec2(anywhere(), anywhere()));
            let cell = cells.find(|cell| self.map.tile(0, *cell).is_some()).unwrap_or_default();
            self.map.set_tile(0, cell, None)?;
        }
        self.ground.update(ctx.physics, &self.map)
    }

    fn state(&mut self, state: &mut State) {
        state.rewound("map", &mut self.map);
        state.rewound("ground", &mut self.ground);
    }
}

/// Reports all that the engine does from one dig to the next.
pub fn time() -> Result {
    let mut play = app::Harness::<Cave>::with(|config| {
        // As in a release build.
        config.check_rewinds = false;
    })?;
    play.advance(STEPS_A_DIG)?;
    for _ in 0..200 {
        let start = Instant::now();
        play.advance(STEPS_A_DIG)?;
        scenes::report("dig_us", [start.elapsed().as_secs_f64() * 1e6]);
    }
    Ok(())
}
