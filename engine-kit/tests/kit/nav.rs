//! Routes, flow fields and fog.

use std::collections::BTreeSet;

use engine_core::assets::{MapObject, Orientation, Property, Tile, TileInfo};
use engine_core::math::cells;
use engine_core::prelude::*;
use engine_core::testing::logs::warnings;
use engine_kit::prelude::*;

const CELL: f32 = 16.0;

fn map_of(size: UVec2, mut is_wall: impl FnMut(IVec2) -> bool) -> Map {
    let mut map = Map::new(size, Vec2::splat(CELL));
    let wall = map.add_tile(TileInfo { fill: Some(Color::WHITE), ..TileInfo::default() }).unwrap();
    map.add_layer("Walls");
    map.cells().filter(|cell| is_wall(*cell)).for_each(|cell| map.set_tile(0, cell, Some(wall)).unwrap());
    map
}

/// One word a row, with `#` for a wall.
fn drawn(rows: &str) -> Map {
    let rows: Vec<_> = rows.split_whitespace().map(str::as_bytes).collect();
    map_of(uvec2(rows[0].len() as u32, rows.len() as u32), |cell| {
        rows[cell.y as usize][cell.x as usize] == b'#'
    })
}

fn nav(map: &Map) -> NavGrid {
    NavGrid::new(map, "Walls").unwrap()
}

fn middle(x: i32, y: i32) -> Vec2 {
    (ivec2(x, y).as_vec2() + 0.5) * CELL
}

fn touches_wall(map: &Map, at: Vec2, width: f32) -> bool {
    let body = Rect::centered(at, Vec2::splat(width)).grow(-0.1);
    let mut under = cells(map.grid.cell_at(body.min), map.grid.cell_at(body.max));
    map.bounds.union(body) != map.bounds || under.any(|cell| map.tile(0, cell).is_some())
}

/// The length of the shortest way in eight directions to each top-left cell of a body, the slow and plain way.
fn distances(map: &Map, from: IVec2, span: i32) -> Vec<(IVec2, f32)> {
    let fits = |at: IVec2| !touches_wall(map, (at.as_vec2() + span as f32 / 2.0) * CELL, span as f32 * CELL);
    let (mut done, mut found, mut frontier) =
        (BTreeSet::new(), Vec::new(), BTreeSet::from([(0, from.to_array())]));
    while let Some((cost, at)) = frontier.pop_first() {
        if done.insert(at) && fits(at.into()) {
            let at = IVec2::from(at);
            found.push((at, cost as f32 * CELL / 1e4));
            for step in cells(IVec2::NEG_ONE, IVec2::ONE) {
                if !done.contains(&(at + step).to_array())
                    && fits(at + step.with_x(0))
                    && fits(at + step.with_y(0))
                {
                    frontier.insert((cost + (step.as_vec2().length() * 1e4) as u32, (at + step).to_array()));
                }
            }
        }
    }
    found
}

#[test]
fn routes_and_fields_agree_with_a_plain_search_and_keep_off_the_walls() {
    let (mut random, mut outcomes) = (Random::new(5), [0; 2]);
    for round in 0..24 {
        let (width, span, density) =
            [(10.0, 1, 0.33), (16.0, 1, 0.02), (27.0, 2, 0.1), (48.0, 3, 0.04)][round % 4];
        let map =
            map_of([uvec2(150, 9), uvec2(9, 150), uvec2(30, 30)][round % 3], |_| random.chance(density));
        let (nav, center) = (nav(&map), |node: IVec2| (node.as_vec2() + span as f32 / 2.0) * CELL);
        let open: Vec<_> = map.cells().filter(|node| !touches_wall(&map, center(*node), width)).collect();
        let goal = *random.pick(&open).unwrap();
        let (known, mut field) = (distances(&map, goal, span), FlowField::new(width));
        field.update(&nav, [center(goal)]);
        for _ in 0..12 {
            let start = *random.pick(&open).unwrap();
            let shortest = known.iter().find(|(node, _)| *node == start).map(|(_, length)| *length);
            let (start, goal) = (center(start), center(goal));
            let route = nav.route(start, goal, width);
            assert_eq!(
                [route.is_some(), field.direction(start).is_some()],
                [shortest.is_some(); 2],
                "{round}"
            );
            outcomes[usize::from(route.is_some())] += 1;
            let Some((mut route, shortest)) = route.zip(shortest) else { continue };
            let (mut walker, mut drifter) = (start, start);
            for _ in 0..(shortest * 1.001 / 3.0) as u32 + 1 {
                walker = route.walk(&nav, walker, 3.0);
                assert!(!touches_wall(&map, walker, width), "round {round}: {walker}");
            }
            assert_eq!((walker, route.is_finished()), (goal, true), "round {round}");
            for _ in 0..(shortest * 1.5 / 3.0) as u32 + 20 {
                drifter = nav.slide(drifter, field.direction(drifter).unwrap() * 3.0, width);
                assert!(!touches_wall(&map, drifter, width), "round {round}: {drifter}");
            }
            assert!(drifter.distance(goal) <= 3.1, "round {round}: from {start} to {drifter}, not {goal}");
        }
    }
    assert!(outcomes.iter().all(|count| *count > 30), "{outcomes:?}");
}

#[test]
fn a_route_turns_only_where_it_must() {
    let nav = nav(&drawn("......... ......... ....#.... ....#.... ....#...."));
    let points = |from, to| Vec::from_iter(nav.route(from, to, 8.0).unwrap().points());
    assert_eq!(points(vec2(9.0, 7.0), vec2(130.0, 21.0)), [vec2(130.0, 21.0)]);
    assert_eq!(points(middle(0, 4), middle(8, 4)), [middle(3, 1), middle(5, 1), middle(8, 4)]);
}

#[test]
fn a_wide_body_takes_the_wide_door_and_stops_where_it_fits() {
    let nav = nav(&drawn("...#... ....... ...#... ...#... ....... ......."));
    let lowest = |width| {
        nav.route(middle(1, 1), middle(5, 1), width).map(|it| it.points().fold(0.0, |y, at| at.y.max(y)))
    };
    assert_eq!([16.0, 17.0, 32.0, 33.0].map(lowest), [Some(24.0), Some(80.0), Some(80.0), None]);
    assert_eq!(
        nav.route(middle(1, 1), vec2(1.0, 1.0), 30.0).unwrap().points().last(),
        Some(vec2(16.0, 16.0))
    );
}

#[test]
fn nothing_slips_between_walls_that_touch_at_a_corner() {
    let nav = nav(&drawn(".# #."));
    assert!(
        nav.route(middle(0, 0), middle(1, 1), 0.0).is_none()
            && !nav.is_clear(middle(0, 0), middle(1, 1), 0.0)
    );
}

#[test]
fn a_sealed_goal_on_a_large_map_is_none() {
    let ring = |cell: IVec2| (cell - 900).abs().max_element() == 2;
    let nav = nav(&map_of(UVec2::splat(1024), |cell| ring(cell) || cell % 64 == IVec2::splat(7)));
    assert!(nav.route(middle(1, 1), middle(900, 900), 12.0).is_none());
    assert!(nav.route(middle(1, 1), middle(900, 904), 12.0).is_some());
}

#[test]
fn routes_and_fields_follow_changed_tiles() {
    let mut map = drawn("..#.. ..... ..#..");
    let (mut grid, mut field, start, goal) = (nav(&map), FlowField::new(8.0), middle(0, 0), middle(4, 0));
    let mut route = grid.route(start, goal, 8.0).unwrap();
    let mut change = |cell, tile| {
        map.set_tile(0, cell, tile).unwrap();
        grid.update(&map).unwrap();
        assert_eq!(grid, nav(&map));
        field.update(&grid, [goal]);
        (route.walk(&grid, start, 4.0), route.is_blocked(), field.direction(start))
    };
    assert_eq!(change(ivec2(2, 1), Tile::from_bits(1)), (start, true, None));
    assert_eq!(change(ivec2(2, 0), None), (start + vec2(4.0, 0.0), false, Some(Vec2::X)));
}

#[test]
fn tiles_block_as_they_collide() {
    let mut map = drawn("..... ..... .....");
    let plain = TileInfo { region: Rect::new(0.0, 0.0, 16.0, 16.0), ..TileInfo::default() };
    let properties = [("solid".into(), Property::Bool(false))].into_iter().collect();
    let rug = map.add_tile(TileInfo { properties, ..plain }).unwrap();
    // Two cells wide, with its trunk in the second.
    let trunk = MapObject { position: vec2(20.0, 4.0), size: vec2(8.0, 8.0), ..MapObject::default() };
    let (region, size) = (Rect::new(0.0, 0.0, 32.0, 16.0), vec2(32.0, 16.0));
    let tree = map.add_tile(TileInfo { region, size, shapes: vec![trunk], ..TileInfo::default() }).unwrap();
    map.layers[0].offset = vec2(160.0, 0.0);
    let mut grid = nav(&map);
    for (tile, blocked) in [(rug, vec![]), (tree, vec![ivec2(2, 1)]), (rug, vec![])] {
        map.set_tile(0, ivec2(1, 1), Some(tile)).unwrap();
        grid.update(&map).unwrap();
        let is_blocked =
            |cell: &IVec2| !grid.is_clear(middle(cell.x + 10, cell.y), middle(cell.x + 10, cell.y), 1.0);
        assert_eq!(Vec::from_iter(map.cells().filter(is_blocked)), blocked);
    }
}

#[test]
fn a_field_leads_straight_to_the_nearest_goal_within_its_range() {
    let (nav, mut field) = (nav(&map_of(uvec2(40, 9), |_| false)), FlowField::new(8.0).range(10.0 * CELL));
    let goals = [vec2(3.0, 5.0), middle(39, 8)];
    field.update(&nav, goals);
    for (from, goal) in [(middle(7, 2), goals[0]), (middle(33, 7), goals[1])] {
        assert_eq!(field.direction(from), Some((goal - from).normalize()));
    }
    assert_eq!([10, 11].map(|x| field.direction(middle(x, 0)).is_some()), [true, false]);
    field.update(&nav, []);
    assert_eq!(field.direction(middle(1, 1)), None);
}

#[test]
fn a_fast_body_slides_along_a_wall_and_never_through_it() {
    let nav = nav(&drawn("..#.. ..#.. ..#.."));
    assert_eq!(nav.slide(middle(0, 0), vec2(1e9, 5.0), 10.0), vec2(27.0, 13.0));
    assert_eq!(nav.slide(middle(4, 2), vec2(-40.0, -1e9), 10.0), vec2(53.0, 5.0));
    let caught = vec2(30.0, 8.0);
    assert_eq!([9.0, -9.0].map(|x| nav.slide(caught, vec2(x, 0.0), 10.0).x), [30.0, 21.0]);
}

#[test]
fn fog_lifts_from_what_is_in_sight_and_stays_lifted() {
    let mut map = drawn("...#..... ...#..... ...#.....");
    let (mut grid, eye) = (nav(&map), middle(1, 1));
    let mut fog = Fog::new(&grid, 5.0 * CELL);
    let seen = |fog: &Fog| (0..9).filter(|x| fog.has_seen(middle(*x, 1))).count();
    fog.update(&grid, [eye]);
    assert_eq!(seen(&fog), 4);
    map.set_tile(0, ivec2(3, 1), None).unwrap();
    grid.update(&map).unwrap();
    fog.update(&grid, [eye]);
    assert_eq!(seen(&fog), 7);
    fog.update(&grid, [middle(8, 1)]);
    assert_eq!(seen(&fog), 9);
}

#[test]
fn all_come_back_from_a_save_and_a_damaged_grid_does_not() {
    let grid = nav(&drawn("..#.. ....."));
    let mut field = FlowField::new(8.0);
    field.update(&grid, [middle(4, 0)]);
    let values = (grid.route(middle(0, 0), middle(4, 0), 8.0), Fog::new(&grid, 50.0), field, grid);
    let stored = ciborium::Value::serialized(&values).unwrap();
    assert_eq!(stored.deserialized::<(Option<Route>, Fog, FlowField, NavGrid)>().unwrap(), values);

    let mut fog = ciborium::Value::serialized(&values.1).unwrap();
    let seen = fog.as_map_mut().unwrap().iter_mut().find(|(key, _)| key.as_text() == Some("seen")).unwrap();
    seen.1.as_array_mut().unwrap()[1].as_array_mut().unwrap().pop();
    assert!(fog.deserialized::<Fog>().unwrap_err().to_string().contains("do not match"));
}

#[test]
fn bad_input_is_refused() {
    let mut map = drawn("... ...");
    let (grid, here) = (nav(&map), middle(0, 0));
    let said = warnings(|| {
        assert!(grid.route(here, Vec2::NAN, 8.0).is_none() && grid.route(here, here, 1e9).is_none());
        assert_eq!(grid.slide(here, Vec2::INFINITY, 8.0), here);
    });
    assert_eq!(said.len(), 3, "{said:?}");
    assert!(grid.route(here, Vec2::splat(1e30), 8.0).is_none() && grid.route(-here, here, 8.0).is_none());

    let error = |map: &Map, layer| NavGrid::new(map, layer).unwrap_err().to_string();
    assert!(error(&map, "Roofs").contains("no layer named"));
    assert!(error(&map.clone().with_size(uvec2(5000, 2)), "Walls").contains("5000x2 cells, not 1 to 4096"));
    map.grid.orientation = Orientation::Isometric { origin_x: 0.0 };
    assert!(error(&map, "Walls").contains("not orthogonal"));
}
