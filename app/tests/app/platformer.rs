//! The platformer controller and tile colliders, on the real physics.

use engine_core::assets::{
    Grid, LayerContent, MapLayer, MapObject, ObjectShape, Orientation, Tile, TileInfo,
};
use engine_core::math::{IVec2, ivec2};
use engine_core::physics::{OutlineKind, PhysicsSystem};
use engine_core::prelude::*;
use engine_kit::PlatformerEvents;
use engine_kit::prelude::*;
use engine_physics::RapierPhysics;

const STEP: f32 = 1.0 / 120.0;
const SIDES: [f32; 2] = [1.0, -1.0];
const IDLE: PlatformerInput =
    PlatformerInput { run: 0.0, jump_pressed: false, jump_held: false, drop: false };
const HOLD: PlatformerInput = PlatformerInput { jump_held: true, ..IDLE };
const JUMP: PlatformerInput = PlatformerInput { jump_pressed: true, ..HOLD };

/// Tiles of 16, with the last row's top at y = 0, mirrored about x = 0 if `side` is -1. `#` is whole, `/`
/// and `\` are slopes, `"` is an upper half drawn a little carelessly, `-` is a one-way line, `=` a whole one-way
/// tile, and `8` two one-way halves.
pub fn map(side: f32, rows: &[&str]) -> Map {
    let info = |class: &str, shapes: Vec<MapObject>| {
        let (region, size) = (Rect::new(0.0, 0.0, 16.0, 16.0), Vec2::splat(16.0));
        Some(TileInfo { region, size, class: class.into(), shapes, ..TileInfo::default() })
    };
    let drawn = |shape| vec![MapObject { shape, ..MapObject::default() }];
    let infos = [
        None,
        info("", Vec::new()),
        info("", drawn(ObjectShape::Polygon(vec![vec2(0.0, 16.0), vec2(16.0, 16.0), vec2(16.0, 0.0)]))),
        info(
            "",
            vec![MapObject { position: vec2(0.2, -0.1), size: vec2(15.6, 8.1), ..MapObject::default() }],
        ),
        info("one_way", drawn(ObjectShape::Polyline(vec![Vec2::ZERO, vec2(16.0, 0.0)]))),
        info("one_way", Vec::new()),
        info("one_way", vec![rectangle(0.0, 0.0, 16.0, 8.0), rectangle(0.0, 8.0, 16.0, 8.0)]),
    ];
    let tile = |x: i32, y: i32, letter: char| {
        let bits = [1, 2, 2 | Tile::FLIP_X, 3, 4, 5, 6]["#/\\\"-=8".find(letter)?];
        let (x, bits) = if side < 0.0 { (-1 - x, bits ^ Tile::FLIP_X) } else { (x, bits) };
        Some((ivec2(x, y), Tile::from_bits(bits)?))
    };
    let tiles = (1 - rows.len() as i32..)
        .zip(rows)
        .flat_map(|(y, row)| (0..).zip(row.chars()).filter_map(move |(x, letter)| tile(x, y, letter)));
    let layers = [MapLayer::new("Ground", LayerContent::Tiles(tiles.collect()))].into();
    Map {
        grid: Grid { cell_size: Vec2::splat(16.0), ..Grid::default() },
        layers,
        tile_infos: infos.into(),
        ..Map::default()
    }
}

pub fn rectangle(x: f32, y: f32, width: f32, height: f32) -> MapObject {
    MapObject { position: vec2(x, y), size: vec2(width, height), ..MapObject::default() }
}

struct Level {
    physics: RapierPhysics,
    tiles: TileColliders,
    hero: Platformer,
}

impl Level {
    /// The hero stands in the first column, on the last row.
    fn new(side: f32, rows: &[&str]) -> Self {
        let mut physics = RapierPhysics::new(&Config::default());
        let tiles = TileColliders::new(&mut physics, &map(side, rows), "Ground").unwrap();
        let body = physics.add(Body::kinematic(Shape::rect(12.0, 22.0)).at(vec2(8.0 * side, -11.0))).unwrap();
        let mut level = Self { physics, tiles, hero: Platformer::new(body, PlatformerSettings::DEFAULT) };
        level.step(IDLE);
        level
    }

    fn step(&mut self, input: PlatformerInput) -> PlatformerEvents {
        let events = self.hero.update(&mut self.physics, input, STEP);
        self.physics.step(STEP, &mut Vec::new());
        events
    }

    fn feet(&self) -> Vec2 {
        self.physics.position(self.hero.body).unwrap() + vec2(0.0, 11.0)
    }

    /// Where its feet are after each step.
    fn play(&mut self, input: PlatformerInput, steps: usize) -> Vec<Vec2> {
        let step = |_| {
            self.step(input);
            self.feet()
        };
        (0..steps).map(step).collect()
    }

    fn edges(&self) -> Vec<[f32; 4]> {
        let mut edges = Vec::new();
        self.physics.outlines(Rect::new(-1e4, -1e4, 2e4, 2e4), 1.0, &mut |kind, from, to| {
            edges.extend((kind == OutlineKind::Collider).then_some([from.x, from.y, to.x, to.y]));
        });
        edges.sort_by(|a, b| a.partial_cmp(b).unwrap());
        edges.dedup();
        edges
    }
}

fn run(side: f32) -> PlatformerInput {
    PlatformerInput { run: side, ..IDLE }
}

fn highest(path: &[Vec2]) -> f32 {
    path.iter().map(|feet| -feet.y).fold(0.0, f32::max)
}

#[track_caller]
fn near(actual: f32, expected: f32, tolerance: f32) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not within {tolerance} of {expected}");
}

#[test]
fn held_jump_reaches_its_height_in_its_time_and_a_tap_is_cut_short() {
    let mut level = Level::new(1.0, &["##"]);
    level.hero.settings = PlatformerSettings { jump_height: 80.0, time_to_apex: 0.5, ..level.hero.settings };
    assert!(level.step(JUMP).jumped);
    let path = level.play(HOLD, 150);
    near(highest(&path), 80.0, 0.01);
    near(-path[58].y, 80.0, 0.01);
    level.step(JUMP);
    near(highest(&level.play(IDLE, 150)), 28.4, 0.3);
}

#[test]
fn launch_is_not_cut_short_and_landing_is_reported_once() {
    let mut level = Level::new(1.0, &["##"]);
    level.hero.launch(vec2(0.0, -2.0 * 56.0 / 0.36));
    let landings: Vec<_> = (0..120).filter_map(|_| level.step(IDLE).landed).collect();
    assert_eq!(landings.len(), 1);
    near(landings[0], 368.0, 10.0);
}

#[test]
fn jump_works_for_the_coyote_time_after_a_ledge_and_only_once() {
    for (side, (late, jumps)) in
        SIDES.into_iter().flat_map(|side| [(0, true), (11, true), (13, false)].map(|case| (side, case)))
    {
        let mut level = Level::new(side, &["##"]);
        while level.hero.is_on_floor() {
            level.step(run(side));
        }
        level.play(IDLE, late.max(1) - 1);
        assert_eq!(level.step(JUMP).jumped, jumps, "{late} steps late");
        assert!(!level.step(JUMP).jumped);
    }
}

#[test]
fn press_shortly_before_landing_is_kept() {
    for (early, jumps) in [(1, true), (14, true), (16, false)] {
        let mut level = Level::new(1.0, &["##"]);
        level.step(JUMP);
        let flight = (1..).find(|_| level.step(HOLD).landed.is_some()).unwrap();
        level.step(JUMP);
        level.play(HOLD, flight - early);
        level.step(JUMP);
        assert_eq!((0..30).any(|_| level.step(HOLD).jumped), jumps, "{early} steps early");
    }
}

#[test]
fn ceiling_ends_the_rise_and_a_wall_ends_the_run() {
    for side in SIDES {
        let mut level = Level::new(side, &["####", "   #", "   #", "####"]);
        level.step(JUMP);
        near(highest(&level.play(HOLD, 25)), 10.0, 0.01);
        assert!(level.hero.is_on_floor());
        level.play(run(side), 60);
        assert_eq!((level.feet().x, level.hero.velocity()), (42.0 * side, Vec2::ZERO));
    }
}

#[test]
fn runs_over_a_hill_of_tiles_at_full_speed_without_leaving_the_floor() {
    for side in SIDES {
        let mut level = Level::new(side, &["    /#\\   /\\", "   /###\\ /##\\", "##############\"\"#\"####"]);
        level.play(run(side), 12);
        for _ in 0..260 {
            level.step(run(side));
            assert!(level.hero.is_on_floor());
            near(level.hero.last_move().motion.x, 140.0 * STEP * side, 1e-3);
        }
        near(level.feet().y, 0.0, 0.05);
    }
}

#[test]
fn jumps_up_through_one_way_tiles_and_drops_one_at_a_time() {
    for side in SIDES {
        let mut level = Level::new(side, &["--", "", "--", "", "##"]);
        for expected in [-32.0, -64.0] {
            level.step(JUMP);
            near(level.play(HOLD, 90)[89].y, expected, 0.05);
        }
        for expected in [-32.0, 0.0, 0.0] {
            assert!(!level.step(PlatformerInput { drop: true, ..JUMP }).jumped);
            near(level.play(HOLD, 90)[89].y, expected, 0.05);
        }
    }
}

#[test]
fn jump_from_a_moving_platform_comes_down_on_the_same_spot() {
    for (side, rise) in [(1.0, 0.0), (-1.0, 0.0), (1.0, -350.0), (-1.0, 60.0)] {
        let mut level = Level::new(side, &[]);
        let lift = Body::kinematic(Shape::rect(60.0, 8.0)).at(level.feet() + vec2(0.0, 4.0));
        let lift = level.physics.add(lift.velocity(vec2(90.0 * side, rise))).unwrap();
        level.play(IDLE, 5);
        assert!(level.step(JUMP).jumped);
        assert!((0..150).position(|_| level.step(HOLD).landed.is_some()).is_some_and(|steps| steps > 60));
        near(level.feet().x, level.physics.position(lift).unwrap().x, 0.8);
    }
}

#[test]
fn pushes_a_crate_at_nearly_its_own_pace() {
    for side in SIDES {
        let mut level = Level::new(side, &[&"#".repeat(30)]);
        let load =
            level.physics.add(Body::dynamic(Shape::rect(16.0, 16.0)).at(vec2(30.0 * side, -8.0))).unwrap();
        level.play(run(side), 120);
        assert!(level.hero.last_move().pushing);
        near(level.physics.velocity(load).unwrap().x, 137.0 * side, 3.0);
        near(level.physics.position(load).unwrap().y, -8.0, 0.2);
    }
}

#[test]
fn box_and_ball_cross_200_tiles_and_slide_down_a_tiled_wall_without_a_bump() {
    let (floor, wall) = ("##\"\"#".repeat(44), vec!["#"; 200]);
    for (side, shape) in
        SIDES.into_iter().flat_map(|side| [(side, Shape::rect(14.0, 14.0)), (side, Shape::circle(7.0))])
    {
        // Along the floor under gravity, then down the wall, pressed against it as hard.
        let cases = [
            (&[&*floor][..], vec2(30.0 * side, -7.0), vec2(side, 0.0), Vec2::Y),
            (&wall, vec2(23.0 * side, -3170.0), Vec2::Y, vec2(-side, 0.0)),
        ];
        for (rows, start, along, inwards) in cases {
            let Level { mut physics, hero, .. } = Level::new(side, rows);
            physics.remove(hero.body);
            physics.set_gravity(inwards * 980.0);
            let body = physics
                .add(Body::dynamic(shape.clone()).at(start).friction(0.0).velocity(along * 400.0))
                .unwrap();
            let steps = if inwards == Vec2::Y { 965 } else { 940 };
            for _ in 0..steps {
                physics.step(STEP, &mut Vec::new());
                near((physics.position(body).unwrap() - start).dot(inwards), 0.0, 0.1);
                near(physics.velocity(body).unwrap().dot(along), 400.0, 0.5);
            }
        }
    }
}

#[test]
fn tiles_merge_into_their_bare_outline() {
    let hero = 4;
    for (rows, edges) in [
        (&["####", "####"][..], 4),
        (&["###", "# #", "###"], 8),
        (&["# ", " #"], 8),
        (&[" /\\ ", "/##\\"], 3),
        (&["#\"\"#"], 8),
    ] {
        let mut level = Level::new(1.0, rows);
        level.hero.respawn(&mut level.physics, vec2(-100.0, 0.0));
        assert_eq!(level.edges().len() - hero, edges, "{rows:?}");
    }
}

#[test]
fn changed_tiles_give_the_outline_of_a_fresh_build() {
    for orientation in [Orientation::Orthogonal, Orientation::Isometric { origin_x: 0.0 }] {
        let (mut map, mut random, mut level) = (map(1.0, &[]), Random::new(1), Level::new(1.0, &[]));
        map.grid.orientation = orientation;
        for _ in 0..300 {
            let cell = ivec2(random.below(6) as i32, random.below(6) as i32) - IVec2::splat(3);
            map.set_tile(0, cell, Tile::from_bits(random.below(5) | random.below(8) << 29)).unwrap();
            level.tiles.update(&mut level.physics, &map).unwrap();

            let mut fresh = Level::new(1.0, &[]);
            fresh.tiles.update(&mut fresh.physics, &map).unwrap();
            assert_eq!(level.edges(), fresh.edges());
            level.physics.step(STEP, &mut Vec::new());
            if map.tile(0, cell).is_some_and(|tile| tile.id() == 1) {
                let found = level.physics.bodies_at(map.grid.cell_rect(cell).center(), QueryFilter::ALL);
                assert!(found.contains(&level.tiles.solid().unwrap()));
            }
        }
    }
}

#[test]
fn hero_and_a_sleeping_crate_fall_through_a_removed_tile_and_a_rewind_puts_it_back() {
    let (mut level, mut map) = (Level::new(1.0, &["#####"]), map(1.0, &["#####"]));
    level.tiles.update(&mut level.physics, &map).unwrap();
    let load = level.physics.add(Body::dynamic(Shape::rect(12.0, 12.0)).at(vec2(56.0, -6.0))).unwrap();
    level.play(IDLE, 120);
    let saved = (level.physics.snapshot(), level.tiles.clone(), level.hero.clone(), map.clone());

    for x in [0, 3] {
        map.set_tile(0, ivec2(x, 0), None).unwrap();
    }
    level.tiles.update(&mut level.physics, &map).unwrap();
    assert!(level.play(IDLE, 40)[39].y > 30.0 && level.physics.position(load).unwrap().y > 30.0);

    level.physics.restore(&saved.0).unwrap();
    (level.tiles, level.hero) = (saved.1, saved.2);
    let revision = level.physics.revision();
    level.tiles.update(&mut level.physics, &saved.3).unwrap();
    assert_eq!(level.physics.revision(), revision, "an unchanged map is no edit");
    assert_eq!(level.play(IDLE, 40)[39].y, 0.0);
}

#[test]
fn missing_layer_is_an_error_that_lists_the_others() {
    let mut physics = RapierPhysics::new(&Config::default());
    let message = TileColliders::new(&mut physics, &map(1.0, &["#"]), "Walls").unwrap_err().to_string();
    assert!(message.contains("Walls") && message.contains("Ground"), "{message}");
}

#[test]
fn one_way_tile_keeps_its_top_under_another() {
    for side in SIDES {
        let mut level = Level::new(side, &["  ===  ", "======="]);
        let path = level.play(PlatformerInput { run: side, ..IDLE }, 85);
        assert!(path.iter().all(|feet| feet.y == 0.0) && path[84].x * side > 100.0, "{path:?}");

        let mut level = Level::new(side, &["8"]);
        for expected in [8.0, 0.0] {
            level.hero.respawn(&mut level.physics, vec2(8.0 * side, expected - 13.0));
            assert!((level.play(IDLE, 30)[29].y - expected).abs() < 0.001);
        }
    }
}
