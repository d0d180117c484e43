//! What Tiled shows of a map, though the map's own file does not say it.

use engine_core::assets::{ObjectShape, Properties, Property};
use engine_core::math::ivec2;
use engine_core::prelude::*;

use crate::folder::{Folder, RED, assert_refused, png, start, warnings};
use crate::maps::{TILESET, with_data, xml};

pub const PROJECT: &str = include_str!("tiled/game.tiled-project");
pub const WORLD: &str = include_str!("tiled/land.world");

fn objects(objects: &str) -> String {
    let tileset = TILESET.replace("</tileset>", r#"<tile id="0" type="Ice"/></tileset>"#);
    xml(r#"class="Ice""#, &format!(r#"{tileset}<objectgroup class="Ice">{objects}</objectgroup>"#))
}

fn loot(owner: &Properties) -> (Option<i64>, Option<&Property>, Option<&str>) {
    let Some(Property::Class(loot)) = owner.get("loot") else { panic!("{owner:?}") };
    (loot.int("coins"), loot.get("chance"), loot.text("icon"))
}

#[test]
fn classes_have_the_defaults_of_the_project_above_the_map() {
    let mut folder = Folder::new();
    folder.write("game.tiled-project", PROJECT);
    let body = r#"<object name="a" type="Slime" gid="1">
        <properties><property name="health" type="int" value="5"/></properties></object><object name="b" gid="1"/>"#;
    folder.write("maps/deep/a.tmx", objects(body).replace("tiles.png", "../../tiles.png"));
    let map = folder.assets.load_map("maps/deep/a.tmx").unwrap();
    let slime = &map.object("a").unwrap().properties;
    assert_eq!(
        [slime.number("speed"), slime.number("health"), slime.number("friction")],
        [Some(25.0), Some(5.0), None]
    );
    assert_eq!(loot(slime), (Some(9), Some(&Property::Float(0.5)), Some("art/coin.png")));
    let tile = map.tile_info(map.tile_of_class("Ice").unwrap()).unwrap();
    let icy =
        [&map.properties, &map.layers[0].properties, &tile.properties, &map.object("b").unwrap().properties];
    assert_eq!(icy.map(|properties| properties.number("friction")), [Some(0.0); 4]);

    folder.write("game.tiled-project", PROJECT.replace("25", "250"));
    folder.run_for_a_second();
    assert!(map.was_reloaded(&folder.assets));
}

#[test]
fn property_of_a_class_keeps_the_members_that_were_not_changed() {
    let mut folder = Folder::new();
    folder.write("game.tiled-project", PROJECT);
    let as_xml = xml(
        "",
        r#"<properties><property name="boss" type="class" propertytype="Slime"><properties>
        <property name="loot" type="class" propertytype="Loot"><properties><property name="chance" type="float" value="1"/>
        </properties></property></properties></property></properties>"#,
    );
    let as_json = r#"{"orientation": "orthogonal", "width": 1, "height": 1, "tilewidth": 8, "tileheight": 8,
        "properties": [{"name": "boss", "type": "class", "propertytype": "Slime", "value": {"loot": {"chance": 1}}}]}"#;
    for text in [&as_xml, as_json] {
        let map = folder.map(text).unwrap();
        let Some(Property::Class(boss)) = map.properties.get("boss") else { panic!() };
        assert_eq!(
            (boss.int("health"), loot(boss)),
            (Some(3), (Some(9), Some(&Property::Float(1.0)), Some("art/coin.png")))
        );
    }
}

#[test]
fn object_types_of_older_projects_are_defaults_too() {
    let mut folder = Folder::new();
    folder.write("old.tiled-project", r#"{"objectTypesFile": "types.xml"}"#);
    let types = r#"<objecttypes><objecttype name="Bat"><property name="speed" type="int" default="7"/>
        <property name="angry" type="bool"/></objecttype></objecttypes>"#;
    folder.write("types.xml", types);
    let map = folder.map(objects(r#"<object name="a" type="Bat"/>"#)).unwrap();
    let bat = &map.object("a").unwrap().properties;
    assert_eq!((bat.int("speed"), bat.get("angry")), (Some(7), Some(&Property::Bool(false))));
}

#[test]
fn project_outside_the_asset_folder_is_pointed_out() {
    let folder = Folder::new();
    folder.write("game.tiled-project", PROJECT);
    folder.write("assets/a.tmx", xml("", ""));
    let mut assets = start(engine_core::assets::AssetSource::Folder(folder.path("assets")));
    let warned = warnings(|| _ = assets.load_map("a.tmx").unwrap());
    assert!(matches!(&warned[..], [line] if line.contains("game.tiled-project is outside")), "{warned:?}");
}

#[test]
fn class_that_holds_itself_or_doubles_without_end_is_refused() {
    let class = |name: u32, inner: u32| {
        let member = |member| {
            format!(r#"{{"name": "{member}", "type": "class", "propertyType": "{inner}", "value": {{}}}}"#)
        };
        format!(r#"{{"name": "{name}", "type": "class", "members": [{}, {}]}}"#, member("a"), member("b"))
    };
    let doubling = Vec::from_iter((0..30).map(|level| class(level, level + 1))).join(",");
    for (classes, cause) in [(class(0, 0), "holds itself"), (doubling, "over the limit")] {
        let mut folder = Folder::new();
        folder.write("game.tiled-project", format!(r#"{{"propertyTypes": [{classes}]}}"#));
        assert_refused(folder.map(xml("", "")), &["level.tmx: game.tiled-project: class \"0\"", cause]);
    }
}

#[test]
fn shapes_of_an_isometric_tileset_lie_on_its_grid() {
    let mut folder = Folder::new();
    folder.write("tall.png", png(32, 32, RED));
    let tileset = r#"<tileset firstgid="1" tilewidth="32" tileheight="32"><image source="tall.png"/>
        <grid orientation="isometric" width="32" height="16"/>
        <tile id="0"><objectgroup><object x="0" y="0" width="16" height="16"/></objectgroup></tile></tileset>"#;
    let map = folder.map(xml("", tileset)).unwrap();
    let shape = &map.tile_infos[1].as_ref().unwrap().shapes[0];
    let ObjectShape::Polygon(points) = &shape.shape else { panic!("{shape:?}") };
    let corners = Vec::from_iter(points.iter().map(|point| (shape.position + *point).to_array()));
    assert_eq!(corners, [[16.0, 16.0], [32.0, 24.0], [16.0, 32.0], [0.0, 24.0]]);
}

#[test]
fn tiles_that_were_cropped_away_are_left_out_with_one_warning() {
    let animated = r#"<tile id="0"><animation><frame tileid="1" duration="9"/><frame tileid="7" duration="9"/>
        </animation></tile></tileset><objectgroup><object gid="6" x="1" y="9" width="8" height="8"/></objectgroup>"#;
    let text = with_data(r#"encoding="csv""#, "1,5,6,4").replace("</tileset>", animated);
    let warned = warnings(|| {
        let map = Folder::new().map(text).unwrap();
        assert_eq!(Vec::from_iter(map.layers[1].tiles().unwrap().iter().map(|(_, tile)| tile.id())), [1, 4]);
        assert_eq!(map.tile_infos[1].as_ref().unwrap().animation.len(), 1);
        assert_eq!(map.objects().next().unwrap().position, vec2(1.0, 1.0));
    });
    assert!(
        matches!(&warned[..], [line] if line.contains("level.tmx") && line.contains("(4)")),
        "{warned:?}"
    );
}

#[test]
fn tiles_keep_their_pictures_when_the_image_changes_its_width() {
    for width in [8, 32] {
        let mut folder = Folder::new();
        folder.write("tiles.png", png(width, 16, RED));
        let text = with_data(r#"encoding="csv""#, "3,0,0,0").replace("<image ", r#"<image width="16" "#);
        let map = folder.map(text).unwrap();
        assert_eq!(map.tile_info(map.tile(0, ivec2(0, 0)).unwrap()).unwrap().region.min, vec2(0.0, 8.0));
    }
}

#[test]
fn world_places_its_maps_by_list_and_by_pattern() {
    let mut folder = Folder::new();
    for name in ["home", "area_0_0", "area_3_-1"] {
        folder.write(&format!("maps/{name}.tmx"), xml("", ""));
    }
    folder.write("maps/land.world", WORLD);
    let world = folder.assets.load_map_world("maps/land.world").unwrap();
    let places = Vec::from_iter(
        world.levels.iter().map(|level| (&*level.name, level.bounds.min.x, level.bounds.max.y)),
    );
    assert_eq!(places, [("home", -32.0, 16.0), ("area_0_0", 0.0, 20.0), ("area_3_-1", 48.0, 4.0)]);
    let next = Vec::from_iter(world.neighbors(&world.levels[0]).map(|level| &level.path));
    assert_eq!(next, ["maps/area_0_0.tmx"]);

    folder.write("maps/land.world", WORLD.replace(r#", "width": 32, "height": 16"#, ""));
    assert_eq!(
        folder.assets.load_map_world("maps/land.world").unwrap().levels[0].bounds.size(),
        vec2(16.0, 16.0)
    );
}
