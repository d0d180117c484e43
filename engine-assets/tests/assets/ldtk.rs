use engine_core::assets::{AssetId, AssetSystem, LayerContent, ObjectShape, Property, Tile};
use engine_core::math::ivec2;
use engine_core::prelude::*;

use crate::folder::{Folder, RED, assert_refused, png, warnings};
use crate::heap::largest_allocation;

pub const PROJECT: &str = include_str!("ldtk/game.ldtk");
pub const CAVE: &str = include_str!("ldtk/Cave.ldtkl");

pub fn folder(project: &str) -> Folder {
    let folder = Folder::new();
    folder.write("game.ldtk", project);
    folder.write("game/Cave.ldtkl", CAVE);
    folder
}

fn level(name: &str) -> Map {
    folder(PROJECT).assets.load_map(&format!("game.ldtk#{name}")).unwrap()
}

/// Which of the image's four tiles this is.
fn picture(map: &Map, tile: Tile) -> f32 {
    map.tile_info(tile).unwrap().region.min.x / 8.0
}

#[test]
fn layers_come_back_to_front_as_the_editor_shows_them() {
    let map = level("Start");
    let layers: Vec<_> = map.layers.iter().map(|layer| (layer.name.as_str(), layer.visible)).collect();
    assert_eq!(
        layers,
        [
            ("Background image", true),
            ("Far", true),
            ("Walls", false),
            ("Walls tiles", true),
            ("Things", true)
        ]
    );
    assert_eq!(
        (map.size, map.bounds.max, map.background),
        (uvec2(3, 2), vec2(24.0, 16.0), Some(Color::hex(0x102030)))
    );
    let LayerContent::Image(Some(image)) = map.layers[0].content else { panic!() };
    assert_eq!((image.region, image.size), (Some(Rect::new(10.0, 0.0, 12.0, 8.0)), vec2(24.0, 16.0)));
    let (far, tile) = (&map.layers[1], map.tile(1, ivec2(1, 0)).unwrap());
    assert_eq!((far.parallax, far.scale, far.tint.a), (vec2(0.75, 0.5), 0.75, 51));
    assert_eq!((picture(&map, tile), tile.mirror()), (3.0, vec2(1.0, -1.0)));
    assert_eq!(folder(PROJECT).assets.load_map("game.ldtk").unwrap(), map, "the first is the default");
}

#[test]
fn tile_that_is_over_another_or_off_the_grid_or_translucent_is_stacked() {
    let mut map = level("Start");
    let cells: Vec<_> =
        map.layers[3].tiles().unwrap().iter().map(|(at, tile)| (at, picture(&map, tile))).collect();
    assert_eq!(cells, [(ivec2(2, 0), 2.0), (ivec2(0, 1), 0.0)]);
    let stacked = |map: &Map| -> Vec<_> {
        map.layers[3].stacked.iter().map(|it| (it.corner.x, picture(map, it.tile), it.opacity)).collect()
    };
    assert_eq!(stacked(&map), [(0.0, 1.0, 1.0), (11.0, 0.0, 1.0), (16.0, 3.0, 1.0), (8.0, 0.0, 0.5)]);
    map.set_tile(3, ivec2(0, 1), None).unwrap();
    assert_eq!(stacked(&map), [(11.0, 0.0, 1.0), (16.0, 3.0, 1.0), (8.0, 0.0, 0.5)]);
}

#[test]
fn int_grid_values_and_tagged_tiles_have_classes_and_properties() {
    let map = level("Start");
    let info = |layer, x, y| map.tile_info(map.tile(layer, ivec2(x, y)).unwrap()).unwrap();
    let (stone, ladder, spike) = (info(2, 0, 1), info(2, 2, 0), info(3, 2, 0));
    assert_eq!(
        (&*stone.class, stone.properties.int("value"), stone.properties.text("group")),
        ("stone", Some(1), Some("walls"))
    );
    assert_eq!(
        (&*ladder.class, ladder.fill, ladder.shapes[0].size),
        ("ladder", Some(Color::GREEN), vec2(8.0, 8.0))
    );
    assert_eq!(
        (&*spike.class, spike.properties.flag("Spike"), spike.properties.text("data")),
        ("Spike", true, Some("ouch"))
    );
}

#[test]
fn layers_of_different_grids_share_the_finest() {
    let map = level("Cave");
    assert_eq!((map.grid.cell_size, map.size), (vec2(4.0, 4.0), uvec2(4, 2)));
    let cells =
        |layer: usize| Vec::from_iter(map.layers[layer].tiles().unwrap().iter().map(|(at, _)| (at.x, at.y)));
    assert_eq!(
        [cells(0), cells(1), cells(2)],
        [vec![(2, 0), (3, 0), (2, 1), (3, 1)], vec![(2, 0)], vec![(0, 0)]]
    );
    let to_map = map.tile_transform(ivec2(2, 0), map.tile(1, ivec2(2, 0)).unwrap()).unwrap();
    assert_eq!(
        [Vec2::ZERO, vec2(8.0, 8.0)].map(|point| to_map.transform_point2(point)),
        [vec2(8.0, 0.0), vec2(16.0, 8.0)]
    );
}

#[test]
fn entities_are_objects_with_typed_fields() {
    let map = level("Start");
    let (hero, ball) = (map.object("Hero").unwrap(), map.object("Ball").unwrap());
    assert_eq!((hero.position, hero.size, &*hero.class), (vec2(10.0, 6.0), vec2(6.0, 10.0), "Hero"));
    assert_eq!((&hero.shape, &ball.shape), (&ObjectShape::Rectangle, &ObjectShape::Ellipse));
    let get = |name| hero.properties.get(name).cloned();
    let expected = [
        ("lives", Property::Int(3)),
        ("speed", Property::Float(2.0)),
        ("brave", Property::Bool(true)),
        ("tint", Property::Color(Some(Color::RED))),
        ("item", Property::Text("Key".into())),
        ("pet", Property::Object(ball.id)),
        ("__tags", Property::List(vec![Property::Text("actor".into())])),
    ];
    expected.into_iter().for_each(|(name, value)| assert_eq!(get(name), Some(value)));
    let Some(Property::List(route)) = get("route") else { panic!() };
    assert_eq!(Vec::from_iter(route.iter().filter_map(Property::point)), [vec2(5.0, 4.0), vec2(21.0, 12.0)]);
    let (Some(Property::Class(exit)), Some(Property::Class(icon))) = (get("exit"), get("icon")) else {
        panic!()
    };
    assert_eq!((exit.text("level"), exit.text("iid")), (Some("game.ldtk#Cave"), Some("e3")));
    assert_eq!((icon.text("image"), icon.int("x"), get("unset")), (Some("tiles.png"), Some(8), None));
    assert_eq!(map.properties.text("music"), Some("audio/a.ogg"));
}

#[test]
fn world_knows_the_places_and_neighbours_of_its_levels() {
    let world = folder(PROJECT).assets.load_map_world("game.ldtk").unwrap();
    let [start, cave, island] = &world.levels[..] else { panic!() };
    assert_eq!((&*cave.path, cave.bounds), ("game.ldtk#Cave", Rect::new(24.0, 8.0, 16.0, 8.0)));
    assert_eq!((Vec::from_iter(world.neighbors(start)), world.neighbors(island).count()), (vec![cave], 0));
    assert_eq!(world.beyond(start, vec2(25.0, 10.0)), Some((cave, vec2(1.0, 2.0))));
    assert_eq!([vec2(20.0, 10.0), vec2(25.0, 2.0)].map(|point| world.beyond(start, point)), [None; 2]);

    let in_a_row =
        folder(&PROJECT.replace("Free", "LinearHorizontal")).assets.load_map_world("game.ldtk").unwrap();
    assert_eq!(in_a_row.level("Island").unwrap().bounds.min, vec2(40.0, 0.0));
}

#[test]
fn levels_of_two_worlds_may_share_a_name() {
    let world = |name: &str, width: u32| {
        let level = format!(
            r#""identifier": "A", "iid": "{name}", "pxWid": {width}, "pxHei": 8, "layerInstances": []"#
        );
        format!(r#"{{"identifier": "{name}", "levels": [{{{level}}}]}}"#)
    };
    let mut folder =
        folder(&format!(r#"{{"defs": {{}}, "worlds": [{}, {}]}}"#, world("Day", 8), world("Night", 9)));
    let world = folder.assets.load_map_world("game.ldtk").unwrap();
    let night = &world.levels[1];
    assert_eq!((&*night.world, world.neighbors(night).count()), ("Night", 0));
    assert_eq!(folder.assets.load_map(&night.path).unwrap().bounds.max.x, 9.0);
}

#[test]
fn only_the_level_that_changed_is_reloaded() {
    let mut folder = folder(PROJECT);
    let maps = ["Start", "Cave"].map(|name| folder.assets.load_map(&format!("game.ldtk#{name}")).unwrap());
    let mut reloaded = |name: &str, text: String| {
        folder.write(name, text);
        folder.run_for_a_second();
        maps.each_ref().map(|map| map.was_reloaded(&folder.assets))
    };
    assert_eq!(reloaded("game/Cave.ldtkl", CAVE.replace("[0,1]", "[1, 1]")), [false, true]);
    assert_eq!(reloaded("game.ldtk", PROJECT.replace("Hero", "Heroine")), [true, true]);
    assert!(folder.assets.load_map("game.ldtk#Start").unwrap().object("Heroine").is_some());
}

#[test]
fn another_run_loads_a_level_from_its_origin() {
    let mut folder = folder(PROJECT);
    let map = folder.assets.load_map("game.ldtk#Cave").unwrap();
    let origin = folder.assets.origin(AssetId::Map(map.id)).unwrap();
    folder.restart();
    let id = folder.assets.load_origin(&origin).unwrap();
    assert_eq!(id, AssetId::Map(folder.assets.load_map("game.ldtk#Cave").unwrap().id));
}

#[test]
fn cropped_tileset_costs_only_its_lost_tiles() {
    let mut folder = folder(PROJECT);
    folder.write("tiles.png", png(24, 8, RED));
    let warned = warnings(|| {
        let map = folder.assets.load_map("game.ldtk").unwrap();
        assert_eq!((map.tile(1, ivec2(1, 0)), map.layers[3].stacked.iter().count()), (None, 3));
    });
    assert!(
        matches!(&warned[..], [line] if line.contains("game.ldtk#Start") && line.contains("(2)")),
        "{warned:?}"
    );
}

#[test]
fn bad_project_gets_one_line_with_the_file_and_the_cause() {
    let with = |old: &str, new: &str| PROJECT.replace(old, new);
    let cases = [
        (PROJECT[..2000].into(), "Start", "bad JSON: EOF"),
        (PROJECT.into(), "Attic", "no level named \"Attic\", but [\"Start\", \"Cave\", \"Island\"]"),
        (with("game/Cave", "game/Gone"), "Cave", "level \"Cave\": game/Gone.ldtkl: not found"),
        (
            with("\"tiles.png\", \"pxWid", "\"gone.png\", \"pxWid"),
            "Start",
            "tileset \"Set\": gone.png: not found",
        ),
        (with("0,0,2,1,1,1", "0,0,2"), "Start", "layer \"Walls\": 3x2 takes 6 values, but it has 3"),
        (
            with("\"__value\": 3", "\"__value\": \"x\""),
            "Start",
            "entity \"Hero\": field \"lives\": invalid type",
        ),
        (with("\"__gridSize\": 8", "\"__gridSize\": 0"), "Start", "expected a nonzero u16 at line 16"),
        (with("[12, 16]", "[1e30, 16]"), "Start", "over the limit"),
        (with("\"pxWid\": 24", "\"pxWid\": 2000000000"), "Start", "over the limit"),
        (
            with("\"__cWid\": 3, \"__cHei\": 2", "\"__cWid\": 9000, \"__cHei\": 9000"),
            "Start",
            "over the limit",
        ),
        (
            with("\"pxWid\": 32, \"pxHei\": 8", "\"pxWid\": 60000, \"pxHei\": 60000"),
            "Start",
            "over the limit",
        ),
    ];
    for (project, level, cause) in cases {
        let mut folder = folder(&project);
        let (result, largest) = largest_allocation(|| folder.assets.load_map(&format!("game.ldtk#{level}")));
        assert_refused(result, &["game.ldtk", cause]);
        assert!(largest < 1 << 20, "{cause}: {largest}");
    }
    assert_refused(
        folder(PROJECT).assets.load_map_world("tiles.png"),
        &["not an LDtk project or a Tiled world"],
    );
}
