//! Tilesets as maps, and their terrain sets.

use engine_core::assets::Tile;
use engine_core::prelude::*;

use crate::folder::{Folder, assert_refused};

fn xml(transformations: &str, wangid: &str) -> String {
    format!(
        r##"<tileset name="t" tilewidth="8" tileheight="8">{transformations}<image source="tiles.png"/>
        <tile id="2" probability="0.25"/>
        <wangsets><wangset name="ground" type="mixed" tile="-1">
            <wangcolor name="grass" color="#ff0000" tile="-1" probability="1"/>
            <wangcolor name="mud" color="#00ff00" tile="-1" probability="1"/>
            <wangtile tileid="2" wangid="{wangid}"/><wangtile tileid="99" wangid="1,1,1,1,1,1,1,1"/>
        </wangset></wangsets></tileset>"##
    )
}

fn load(name: &str, text: &str) -> Result<Map> {
    let mut folder = Folder::new();
    folder.write(name, text);
    folder.assets.load_map(name)
}

#[test]
fn a_tileset_loads_as_a_map_without_cells_from_xml_and_json_alike() {
    let json = r#"{"type": "tileset", "tilewidth": 8, "tileheight": 8, "image": "tiles.png",
        "tiles": [{"id": 2, "probability": 0.25}],
        "wangsets": [{"name": "ground", "colors": [{"name": "grass"}, {"name": "mud"}],
                      "wangtiles": [{"tileid": 2, "wangid": [1, 2, 0, 0, 0, 0, 0, 0]}]}]}"#;
    for map in [load("set.tsx", &xml("", "1,2,0,0,0,0,0,0")), load("set.tsj", json)].map(Result::unwrap) {
        let [set] = &map.terrain_sets[..] else { panic!("{:?}", map.terrain_sets) };
        let tiles: Vec<_> = set.tiles.iter().map(|it| (it.tile.bits(), it.around, it.probability)).collect();
        assert_eq!(set.terrains, ["grass", "mud"]);
        assert_eq!(tiles, [(3, [1, 2, 0, 0, 0, 0, 0, 0], 0.25)]);
        assert_eq!((map.tile_infos.len(), map.layers.len()), (5, 0));
        assert_eq!(map.with_size(uvec2(3, 2)).bounds, Rect::new(0.0, 0.0, 24.0, 16.0));
    }
}

#[test]
fn marks_turn_with_the_picture_in_every_flip_that_the_tileset_allows() {
    let text = xml(r#"<transformations hflip="1" vflip="0" rotate="1"/>"#, "1,2,0,0,0,0,0,0");
    let map = load("set.tsx", &text).unwrap();
    let places =
        [(4, 0), (8, 0), (8, 4), (8, 8), (4, 8), (0, 8), (0, 4), (0, 0)].map(|at| IVec2::from(at).as_vec2());
    assert_eq!(map.terrain_sets[0].tiles.len(), 8);
    for tile in &map.terrain_sets[0].tiles {
        let drawn = map.tile_transform(IVec2::ZERO, tile.tile).unwrap();
        let mut marks = [0; 8];
        for (from, terrain) in [(0, 1), (1, 2)] {
            marks[places.iter().position(|at| *at == drawn.transform_point2(places[from])).unwrap()] =
                terrain;
        }
        assert_eq!(tile.around, marks, "{:x}", tile.tile.bits());
    }
}

#[test]
fn a_map_numbers_terrain_tiles_as_its_own() {
    let mut folder = Folder::new();
    folder.write("set.tsx", xml("", "1,1,1,1,1,1,1,1"));
    let map = r#"<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
        <tileset firstgid="10" source="set.tsx"/></map>"#;
    assert_eq!(Some(folder.map(map).unwrap().terrain_sets[0].tiles[0].tile), Tile::from_bits(12));
}

#[test]
fn bad_marks_are_refused_and_sets_of_old_versions_are_left_out() {
    for wangid in ["1,1", "3,0,0,0,0,0,0,0", "a,0,0,0,0,0,0,0"] {
        assert_refused(load("set.tsx", &xml("", wangid)), &["set.tsx", "line 6", "wangid"]);
    }
    let old = xml("", "0x10101010").replace("wangcolor", "wangcornercolor");
    assert!(load("set.tsx", &old).unwrap().terrain_sets.is_empty());
}
