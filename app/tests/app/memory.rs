//! History and slots stay within their budgets, as the allocator sees it, with no number from the game.

use std::collections::{BTreeMap, HashMap};

use engine_core::Footprint;
use engine_core::assets::{Grid, LayerContent, MapLayer, Tile, TileInfo};
use engine_core::math::ivec2;
use engine_core::prelude::*;
use engine_core::testing::HeapUse;
use engine_kit::prelude::*;
use serde::{Deserialize, Serialize};

const BUDGET: usize = 4 << 20;

fn start<G: GameLogic>(args: &[&str]) -> app::Harness<G> {
    app::Harness::with(|config| {
        config.args = args.iter().map(|arg| (*arg).into()).collect();
        (config.rewind_budget, config.slot_budget, config.check_rewinds) = (BUDGET, BUDGET, false);
    })
    .unwrap()
}

/// The history must use its budget, and not exceed it.
fn assert_fills_budget<G: GameLogic>(mut game: app::Harness<G>, frames: u64) {
    game.advance(1).unwrap();
    let growth = HeapUse::of(|| game.advance(frames).unwrap()).1.growth as usize;
    assert!((BUDGET / 2..=BUDGET).contains(&growth), "{growth}");
}

fn reach<G: GameLogic>(game: &mut app::Harness<G>) -> u64 {
    let before = game.view().time.steps();
    game.parts_mut().0.frame_context().timeline.rewind(u32::MAX);
    game.advance(1).unwrap();
    before + 1 - game.view().time.steps()
}

struct Crowd {
    tracked: Tracked<Vec<[f32; 8]>>,
    plain: Vec<String>,
    scenery: Tracked<Vec<u64>>,
}

impl GameLogic for Crowd {
    fn new(_: &mut Context) -> Result<Self> {
        let plain = vec!["goblin".repeat(10); 100];
        // The scenery alone is over the budget, but never changes.
        Ok(Self {
            tracked: Tracked::new(vec![[1.0; 8]; 4000]),
            plain,
            scenery: Tracked::new(vec![7; BUDGET / 7]),
        })
    }

    fn frame_update(&mut self, ctx: &mut Context) -> Result {
        if !ctx.config.args.is_empty() {
            self.tracked[0][1] += 1.0;
        }
        Ok(())
    }

    fn before_physics_update(&mut self, _: &mut Context) -> Result {
        self.tracked[0][0] += 1.0;
        Ok(())
    }

    fn state(&mut self, state: &mut State) {
        state.rewound("tracked", &mut self.tracked);
        state.rewound("plain", &mut self.plain);
        state.rewound("scenery", &mut self.scenery);
    }
}

#[test]
fn a_large_state_fills_the_history_and_no_more() {
    assert_fills_budget(start::<Crowd>(&[]), 4000);
    assert_fills_budget(start::<Crowd>(&["changed in each frame"]), 100);
}

#[test]
fn slots_stay_within_their_budget_and_can_be_freed() {
    let mut game = start::<Crowd>(&[]);
    let mut for_slots = |call: fn(&mut engine_core::timeline::Timeline, Slot)| {
        for slot in 0..100 {
            let timeline = game.parts_mut().0.frame_context().timeline;
            call(timeline, Slot(slot));
            timeline.forget();
            game.advance(1).unwrap();
        }
    };
    for_slots(|_, _| {});
    let taken = HeapUse::of(|| for_slots(|timeline, slot| timeline.save(slot))).1.growth as usize;
    assert!((BUDGET / 2..=BUDGET).contains(&taken), "{taken}");
    let freed = -HeapUse::of(|| for_slots(|timeline, slot| timeline.free(slot))).1.growth as usize;
    assert!(freed > taken * 99 / 100, "{freed} of {taken}");
}

#[derive(Clone, Serialize, Deserialize)]
struct Cave {
    map: Map,
    ground: TileColliders,
}

impl GameLogic for Cave {
    fn new(ctx: &mut Context) -> Result<Self> {
        let rock = Tile::from_bits(1).ok_or("no tile")?;
        let cells =
            (0..100 * 100).map(|index| ivec2(index % 100, index / 100)).filter(|_| ctx.random.chance(0.7));
        let map = Map {
            grid: Grid { cell_size: Vec2::splat(16.0), ..Grid::default() },
            layers: [MapLayer::new("Ground", LayerContent::Tiles(cells.map(|cell| (cell, rock)).collect()))]
                .into(),
            tile_infos: [None, Some(TileInfo::default())].into(),
            ..Map::default()
        };
        Ok(Self { ground: TileColliders::new(ctx.physics, &map, "Ground")?, map })
    }

    fn before_physics_update(&mut self, ctx: &mut Context) -> Result {
        if ctx.time.steps() % 60 == 30 {
            self.map.set_tile(0, ivec2(ctx.random.below(100) as i32, ctx.random.below(100) as i32), None)?;
            self.ground.update(ctx.physics, &self.map)?;
        }
        Ok(())
    }

    fn state(&mut self, state: &mut State) {
        state.rewound("cave", self);
    }
}

#[test]
fn old_maps_and_outlines_count_against_the_history() {
    assert_fills_budget(start::<Cave>(&[]), 18_000);
}

struct Levels(u32);

impl GameLogic for Levels {
    fn new(_: &mut Context) -> Result<Self> {
        Ok(Self(0))
    }

    fn state(&mut self, state: &mut State) {
        state.rewound("level", &mut self.0);
    }
}

#[test]
fn a_small_level_after_a_big_one_rewinds_as_far_as_before() {
    let mut game = start::<Levels>(&[]);
    let reaches = [20, 3000, 20].map(|sensors| {
        let ctx = game.parts_mut().0.frame_context();
        ctx.physics.clear();
        for index in 0..sensors {
            let place = vec2((index % 100) as f32, (index / 100) as f32) * 16.0;
            ctx.physics.add(Body::fixed(Shape::circle(4.0)).sensor().at(place)).unwrap();
        }
        ctx.timeline.forget();
        game.advance(2400).unwrap();
        reach(&mut game)
    });
    assert!(reaches[0] == 2400 && reaches[1] < 600 && reaches[2] == 2400, "{reaches:?}");
}

#[test]
fn any_value_is_measured_close_to_what_its_copy_takes() {
    #[derive(Clone, Serialize)]
    enum Thing {
        Nothing,
        Chest { coins: [u64; 20], owner: String },
        Boxed(Box<(u64, [u32; 32])>),
    }
    #[track_caller]
    fn check<T: Clone + Serialize>(value: T) {
        let (copy, heap) = HeapUse::of(|| Box::new(value.clone()));
        let ratio = Footprint::of(&*copy).bytes() as f64 / heap.growth as f64;
        assert!((0.95..2.0).contains(&ratio), "{ratio}");
    }
    check(vec![7_u8; 10_000]);
    check(vec![None::<[u64; 16]>; 1000]);
    check(vec![Thing::Nothing; 1000]);
    check(vec![Thing::Chest { coins: [0; 20], owner: "x".repeat(300) }; 100]);
    check(vec![Thing::Boxed(Box::new((0, [0; 32]))); 100]);
    check(vec![vec![vec2(1.0, 2.0); 100]; 100]);
    check(std::collections::VecDeque::from(vec![(1_u8, 2_u64); 1000]));
    check((0..1000_u64).map(|key| (key, [key; 4])).collect::<HashMap<_, _>>());
    check((0..1000_u32).map(|key| (format!("{key:40}"), vec![key; 30])).collect::<BTreeMap<_, _>>());
}
