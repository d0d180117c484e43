//! Colliders for large maps and for objects, on the real physics.

use engine_core::Footprint;
use engine_core::assets::{LayerContent, MapLayer, MapObject, ObjectShape, Property, Tile};
use engine_core::math::{ivec2, sin};
use engine_core::physics::{Bodies, BodyEdit, BodyState, Checked, OutlineKind, PhysicsSystem};
use engine_core::prelude::*;
use engine_core::state::cbor;
use engine_kit::prelude::*;
use engine_physics::RapierPhysics;

use crate::platformer::{map, rectangle};

const STEP: f32 = 1.0 / 120.0;

fn build(map: &Map) -> (RapierPhysics, TileColliders) {
    let mut physics = RapierPhysics::new(&Config::default());
    let colliders = TileColliders::new(&mut physics, map, "Ground").unwrap();
    (physics, colliders)
}

fn run(physics: &mut RapierPhysics, steps: usize) -> Vec<Contact> {
    let mut contacts = Vec::new();
    (0..steps).for_each(|_| physics.step(STEP, &mut contacts));
    contacts
}

fn edges(physics: &RapierPhysics) -> Vec<[f32; 4]> {
    let mut edges = Vec::new();
    physics.outlines(Rect::new(-1e5, -1e5, 2e5, 2e5), 1.0, &mut |kind, from, to| {
        edges.extend((kind == OutlineKind::Collider).then_some([from.x, from.y, to.x, to.y]));
    });
    edges.sort_by(|a, b| a.partial_cmp(b).unwrap());
    edges.dedup();
    edges
}

fn is_solid(physics: &RapierPhysics, x: f32, y: f32) -> bool {
    !physics.bodies_at(vec2(x, y), QueryFilter::ALL).is_empty()
}

fn cave(side: i32) -> Map {
    let solid = |x: f32, y: f32| sin(x * 0.31) + sin(y * 0.37) + sin((x + 2.0 * y) * 0.13) < 0.6;
    let cells = (0..side * side).map(|index| ivec2(index % side, index / side));
    let tiles = cells
        .filter(|cell| solid(cell.x as f32, cell.y as f32))
        .map(|cell| (cell, Tile::from_bits(1).unwrap()));
    Map { layers: [MapLayer::new("Ground", LayerContent::Tiles(tiles.collect()))].into(), ..map(1.0, &[]) }
}

fn objects(objects: impl IntoIterator<Item = MapObject>) -> Map {
    let content = LayerContent::Objects { objects: objects.into_iter().collect(), drawn: Tracked::default() };
    Map { layers: [MapLayer::new("Ground", content)].into(), ..map(1.0, &[]) }
}

#[test]
fn digging_and_filling_across_the_joins_gives_a_fresh_builds_ground() {
    let (mut map, mut random) = (cave(100), Random::new(1));
    let (mut physics, mut ground) = build(&map);
    let body = ground.solid();
    for _ in 0..200 {
        // Patches meet in columns and rows 39 and 87.
        let cell = ivec2(36 + random.below(7) as i32, 84 + random.below(7) as i32);
        map.set_tile(0, cell, Tile::from_bits(random.below(2))).unwrap();
        ground.update(&mut physics, &map).unwrap();
    }
    assert!(ground.solid() == body && edges(&physics) == edges(&build(&map).0));
    for cell in (0..100 * 100).map(|index| ivec2(index % 100, index / 100)) {
        let middle = map.grid.cell_rect(cell).center();
        assert_eq!(is_solid(&physics, middle.x, middle.y), map.tile(0, cell).is_some(), "{cell}");
    }
}

#[test]
fn a_dig_adds_no_more_to_a_large_caves_history_than_to_a_small_ones() {
    let [small, large] = [100, 400].map(|side| {
        let mut map = cave(side);
        let (mut physics, mut ground) = build(&map);
        let [before, after] = [Tile::from_bits(1), None].map(|tile| {
            map.set_tile(0, ivec2(60, 60), tile).unwrap();
            ground.update(&mut physics, &map).unwrap();
            run(&mut physics, 1);
            let kept = (physics.snapshot(), (map.clone(), ground.clone()));
            let mut footprint = Footprint::of(&kept.1);
            footprint.add(kept.0.footprint());
            (footprint, kept)
        });
        let new = after.0.shared.iter().filter(|part| !before.0.shared.contains(part));
        new.map(|[_, bytes]| bytes).sum::<usize>()
    });
    assert!(small > 10_000 && large < 2 * small, "{small} and {large} bytes");
}

#[test]
fn a_crate_slides_along_a_long_floor_as_one_contact() {
    for floor in ["#", "=", "-"] {
        let (mut physics, _) = build(&map(1.0, &[&floor.repeat(200)]));
        let body = Body::dynamic(Shape::rect(12.0, 12.0)).friction(0.0).velocity(vec2(600.0, 0.0));
        let body = physics.add(body.at(vec2(20.0, -6.0))).unwrap();
        assert_eq!(run(&mut physics, 600).len(), 1, "{floor}");
        assert!(physics.position(body).unwrap().distance(vec2(3020.0, -6.0)) < 1.0, "{floor}");
    }
}

#[test]
fn a_layer_of_water_is_entered_once_and_left_once() {
    let mut physics = RapierPhysics::new(&Config::default());
    let options = TileOptions { body: |body| body.sensor(), ..TileOptions::default() };
    let water = TileColliders::with(&mut physics, &map(1.0, &["######"; 30]), "Ground", options).unwrap();
    let hero = physics.add(Body::kinematic(Shape::rect(12.0, 22.0)).at(vec2(48.0, -500.0))).unwrap();
    let mut contacts = Vec::new();
    for _ in 0..300 {
        physics.move_character(hero, vec2(0.0, 2.0), &CharacterSettings::SIDE_VIEW);
        physics.step(STEP, &mut contacts);
    }
    let seen: Vec<_> = contacts.iter().map(|contact| (contact.began, contact.other(hero))).collect();
    assert_eq!(seen, [(true, water.solid()), (false, water.solid())]);
}

#[test]
fn colliders_that_were_saved_and_loaded_go_on_from_where_they_were() {
    let mut map = cave(60);
    let (mut physics, ground) = build(&map);
    let saved = cbor::encode(&(&map, &ground)).unwrap();
    let (loaded, mut ground): (Map, TileColliders) = cbor::decode("", &saved).unwrap();
    let revision = physics.revision();
    ground.update(&mut physics, &loaded).unwrap();
    assert_eq!(physics.revision(), revision, "an equal map is no edit");
    map.set_tile(0, ivec2(0, 0), None).unwrap();
    ground.update(&mut physics, &map).unwrap();
    assert!(!is_solid(&physics, 8.0, 8.0) && edges(&physics) == edges(&build(&map).0));
}

#[test]
fn a_reload_with_other_cells_or_other_objects_is_followed() {
    let (mut physics, mut ground) = build(&cave(60));
    let mut wider = cave(20);
    wider.grid.cell_size.x = 32.0;
    for map in [
        wider,
        objects([rectangle(0.0, 0.0, 2000.0, 9.0)]),
        objects([rectangle(0.0, 0.0, 9.0, 9.0)]),
        cave(0),
    ] {
        ground.update(&mut physics, &map).unwrap();
        assert_eq!(edges(&physics), edges(&build(&map).0));
    }
    assert_eq!((ground.solid(), physics.body_count()), (None, 0));
}

#[test]
fn tiles_that_come_after_a_new_origin_lie_with_the_others() {
    let (mut physics, mut ground) = build(&map(1.0, &["#"]));
    physics.move_origin(vec2(1000.0, 0.0));
    ground.update(&mut physics, &map(1.0, &["##="])).unwrap();
    assert!(
        is_solid(&physics, -976.0, 8.0) && is_solid(&physics, -960.0, 8.0) && !is_solid(&physics, 40.0, 8.0)
    );
}

#[test]
fn a_tile_object_collides_by_its_tiles_shapes_stretched_and_flipped() {
    for (flips, expected) in
        [(0, [8.0, 8.0, 16.0, 16.0]), (Tile::FLIP_X | Tile::FLIP_Y, [16.0, 0.0, 24.0, 8.0])]
    {
        let shape = ObjectShape::Tile(Tile::from_bits(3 | flips).unwrap());
        let mut map = objects([MapObject { shape, ..rectangle(0.0, 0.0, 32.0, 16.0) }]);
        map.tile_infos[3].as_mut().unwrap().shapes = vec![rectangle(4.0, 8.0, 4.0, 8.0)];
        let [left, top, right, bottom] = expected;
        let sides = [
            [left, top, right, top],
            [left, bottom, left, top],
            [right, top, right, bottom],
            [right, bottom, left, bottom],
        ];
        assert_eq!(edges(&build(&map).0), sides);
    }
}

#[test]
fn objects_collide_by_their_shapes_and_properties() {
    let shaped = |shape, x| MapObject { shape, ..rectangle(x, 0.0, 20.0, 20.0) };
    let (physics, ground) = build(&objects([
        MapObject { rotation: std::f32::consts::FRAC_PI_2, ..rectangle(0.0, 0.0, 40.0, 10.0) },
        shaped(ObjectShape::Ellipse, 100.0),
        shaped(ObjectShape::Polygon(vec![Vec2::ZERO, vec2(20.0, 0.0), vec2(0.0, 20.0)]), 200.0),
        shaped(ObjectShape::Tile(Tile::from_bits(1).unwrap()), 300.0),
        shaped(ObjectShape::Point, 400.0),
        MapObject {
            properties: [("solid".into(), Property::Bool(false))].into_iter().collect(),
            ..rectangle(500.0, 0.0, 20.0, 20.0)
        },
        MapObject { class: "one_way".into(), ..rectangle(600.0, 0.0, 20.0, 20.0) },
    ]));
    for (x, y) in [(-5.0, 30.0), (110.0, 10.0), (205.0, 5.0), (319.0, 19.0)] {
        assert!(is_solid(&physics, x, y), "{x}, {y}");
    }
    for (x, y) in [(30.0, 5.0), (101.0, 1.0), (215.0, 15.0), (410.0, 10.0), (510.0, 10.0)] {
        assert!(!is_solid(&physics, x, y), "{x}, {y}");
    }
    assert_eq!(physics.bodies_at(vec2(610.0, 10.0), QueryFilter::ALL)[..], [ground.one_way().unwrap()]);
}

#[test]
fn shapes_that_overlap_merge_into_their_bare_outline() {
    let cases = [
        (vec![rectangle(0.0, 0.0, 60.0, 20.0), rectangle(40.0, 0.0, 60.0, 20.0)], 4),
        (vec![rectangle(0.0, 0.0, 60.0, 20.0), rectangle(0.0, 0.0, 60.0, 20.0)], 4),
        (vec![rectangle(0.0, 0.0, 60.0, 60.0), rectangle(20.0, 20.0, 9.0, 9.0)], 4),
        (vec![rectangle(0.0, 20.0, 60.0, 20.0), rectangle(20.0, 0.0, 20.0, 60.0)], 12),
    ];
    for (shapes, count) in cases {
        assert_eq!(edges(&build(&objects(shapes)).0).len(), count);
    }
}

#[test]
fn a_heap_of_turned_boxes_is_solid_where_any_is_and_has_no_edge_inside() {
    let mut random = Random::new(2);
    for _ in 0..40 {
        let mut turned = |_| MapObject {
            rotation: random.range(0.0..6.0),
            ..rectangle(random.range(0.0..80.0), random.range(0.0..80.0), random.range(10.0..60.0), 20.0)
        };
        let boxes: Vec<_> = (0..8).map(&mut turned).collect();
        // How far a point is inside the box that it is deepest in.
        let depth = |point: Vec2| {
            let inside = |one: &MapObject| {
                let local = one.transform().inverse().transform_point2(point);
                local.min(one.size - local).min_element()
            };
            boxes.iter().map(inside).fold(f32::MIN, f32::max)
        };
        let physics = build(&objects(boxes.clone())).0;
        for [x, y, to_x, to_y] in edges(&physics) {
            assert!(depth(vec2(x + to_x, y + to_y) / 2.0).abs() < 0.2);
        }
        for point in (0..200).map(|_| vec2(random.range(-40.0..120.0), random.range(-40.0..120.0))) {
            assert!(depth(point).abs() < 0.2 || is_solid(&physics, point.x, point.y) == (depth(point) > 0.0));
        }
    }
}

#[test]
fn a_shape_too_large_to_be_meant_is_refused() {
    let mut physics = RapierPhysics::new(&Config::default());
    let error =
        TileColliders::new(&mut physics, &objects([rectangle(0.0, 0.0, 1e9, 1e9)]), "Ground").unwrap_err();
    assert!(error.to_string().contains("too large") && physics.body_count() == 0, "{error}");
}

/// A physics that has terrain, but no patches.
struct Plain(RapierPhysics);

impl Physics for Plain {
    fn insert(&mut self, body: Checked<&Body>) -> Result<BodyId> {
        self.0.insert(body)
    }
    fn edit(&mut self, body: BodyId, edit: Checked<BodyEdit>) -> bool {
        self.0.edit(body, edit)
    }
    fn reshape(&mut self, body: BodyId, shape: Checked<&Shape>) -> Result {
        self.0.reshape(body, shape)
    }
    fn state(&self, body: BodyId) -> Option<BodyState> {
        self.0.state(body)
    }
    fn touching(&self, body: BodyId) -> Bodies {
        self.0.touching(body)
    }
    fn body_count(&self) -> usize {
        self.0.body_count()
    }
    fn body_ids(&self) -> Vec<BodyId> {
        self.0.body_ids()
    }
}

#[test]
fn a_physics_without_patches_gets_the_whole_outline() {
    let mut physics = Plain(RapierPhysics::new(&Config::default()));
    let mut map = map(1.0, &[&"#".repeat(200)]);
    let mut ground = TileColliders::new(&mut physics, &map, "Ground").unwrap();
    assert_eq!(edges(&physics.0).len(), 4);
    map.set_tile(0, ivec2(100, 0), None).unwrap();
    ground.update(&mut physics, &map).unwrap();
    assert_eq!(edges(&physics.0).len(), 8);
}
