use engine_core::assets::{TerrainSet, TerrainTile, TileInfo};
use engine_core::math::cells;
use engine_core::prelude::*;
use engine_kit::prelude::*;

/// A map of one layer and one terrain set, whose tiles have these marks and probabilities.
fn map(side: u32, marks: impl IntoIterator<Item = ([u8; 8], f32)>) -> Map {
    let mut map = Map::new(UVec2::splat(side), Vec2::splat(8.0));
    map.add_layer("Ground");
    let tile = |(around, probability)| {
        let tile = map.add_tile(TileInfo { fill: Some(Color::WHITE), ..TileInfo::default() }).unwrap();
        TerrainTile { tile, around, probability }
    };
    let tiles = marks.into_iter().map(tile).collect();
    Map { terrain_sets: [TerrainSet { terrains: vec!["rock".into(), "mud".into()], tiles }].into(), ..map }
}

/// Every way to mark the places that `mask` has, with `on` and `off`.
fn cases(mask: u8, on: u8, off: u8) -> impl Iterator<Item = ([u8; 8], f32)> {
    let mark = move |bits: u8, at: usize| if bits >> at & 1 == 1 { on } else { off * (mask >> at & 1) };
    (0..=u8::MAX)
        .filter(move |bits| bits & !mask == 0)
        .map(move |bits| (std::array::from_fn(|at| mark(bits, at)), 1.0))
}

/// The tiles in which a corner is `on` only between two sides that are.
fn blob(on: u8, off: u8) -> impl Iterator<Item = ([u8; 8], f32)> {
    let is_sound = move |it: &[u8; 8]| {
        [1, 3, 5, 7].iter().all(|&at| it[at] != on || [it[at - 1], it[(at + 1) % 8]] == [on; 2])
    };
    cases(0xff, on, off).filter(move |(around, _)| is_sound(around))
}

fn marks(map: &Map, x: i32, y: i32) -> Option<[u8; 8]> {
    let tile = map.tile(0, ivec2(x, y))?;
    map.terrain_sets[0].tiles.iter().find(|it| it.tile == tile).map(|it| it.around)
}

#[test]
fn rock_gets_edges_around_a_room_and_none_at_the_rim_of_the_map() {
    let mut map = map(7, blob(1, 0));
    map.paint(0, "rock", map.cells()).unwrap();
    map.erase(0, "rock", cells(ivec2(2, 2), ivec2(4, 4))).unwrap();
    assert_eq!([marks(&map, 0, 0), marks(&map, 3, 3), marks(&map, -1, 0)], [Some([1; 8]), None, None]);
    assert_eq!(marks(&map, 3, 1), Some([1, 1, 1, 0, 0, 0, 1, 1]));
    assert_eq!(marks(&map, 1, 1), Some([1, 1, 1, 0, 1, 1, 1, 1]));
}

#[test]
fn the_order_of_strokes_leaves_no_trace() {
    let (mut random, mut whole) = (Random::new(3), map(12, blob(1, 0).skip(1)));
    let mut bit_by_bit = whole.clone();
    let mut rock: Vec<_> = whole.cells().filter(|_| random.chance(0.6)).collect();
    whole.paint(0, "rock", rock.clone()).unwrap();
    random.shuffle(&mut rock);
    bit_by_bit.paint(0, "rock", whole.cells()).unwrap();
    for cell in whole.cells().filter(|cell| !rock.contains(cell)) {
        bit_by_bit.erase(0, "rock", [cell]).unwrap();
    }
    // A lone cell has no tile of its own in Tiled, and keeps any that is as near.
    for cell in whole.cells() {
        let is_lone = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y]
            .iter()
            .all(|step| !rock.contains(&(cell + step)));
        assert_eq!(whole.tile(0, cell).is_some(), rock.contains(&cell));
        assert!(is_lone || whole.tile(0, cell) == bit_by_bit.tile(0, cell), "{cell}");
    }
}

#[test]
fn a_corner_set_paints_the_four_corners_of_a_cell_over_another_terrain() {
    let mut map = map(5, cases(0xaa, 2, 1));
    map.paint(0, "rock", map.cells()).unwrap();
    map.paint(0, "mud", [ivec2(2, 2)]).unwrap();
    assert_eq!(marks(&map, 2, 2), Some([0, 2, 0, 2, 0, 2, 0, 2]));
    assert_eq!(marks(&map, 2, 1), Some([0, 1, 0, 2, 0, 2, 0, 1]));
    assert_eq!(marks(&map, 3, 3), Some([0, 1, 0, 1, 0, 1, 0, 2]));
    assert_eq!(map.layers[0].tiles().unwrap().iter().count(), 25);
}

#[test]
fn roads_and_blobs_join_up_over_another_terrain() {
    for (set, end) in [
        (Vec::from_iter(cases(0x55, 2, 1)), [1, 0, 2, 0, 1, 0, 1, 0]),
        (blob(2, 1).collect(), [1, 1, 2, 1, 1, 1, 1, 1]),
    ] {
        let mut map = map(5, set);
        map.paint(0, "rock", map.cells()).unwrap();
        let plain = map.clone();
        map.paint(0, "mud", cells(ivec2(1, 2), ivec2(3, 2))).unwrap();
        assert_eq!((marks(&map, 1, 2), marks(&map, 1, 1)), (Some(end), marks(&plain, 1, 1)));
        map.paint(0, "rock", cells(ivec2(1, 2), ivec2(3, 2))).unwrap();
        assert_eq!(map, plain);
    }
}

#[test]
fn variants_come_as_often_as_their_probability_says() {
    let mut map = map(40, [([1; 8], 3.0), ([1; 8], 1.0), ([1; 8], 0.0)]);
    map.paint(0, "rock", map.cells()).unwrap();
    let count = |id| map.cells().filter(|cell| map.tile(0, *cell).unwrap().id() == id).count();
    assert!((340..460).contains(&count(2)) && count(3) == 0, "{}", count(2));
}

#[test]
fn mistakes_are_named() {
    let mut map = map(2, blob(1, 0));
    let mut error = |layer, name| map.paint(layer, name, [IVec2::ZERO]).unwrap_err().to_string();
    assert!(error(0, "lava").contains(r#"no terrain named "lava", only ["rock", "mud"]"#));
    assert!(error(0, "mud").contains("no tile is marked"));
    assert!(error(4, "rock").contains("layer 4 is not a tile layer"));
    assert!(map.add_tile(TileInfo::default()).unwrap_err().to_string().contains("`fill`"));
}
