use std::time::Duration;

use engine_core::assets::{
    Grid, ImageLayer, LayerContent, MapLayer, MapObject, ObjectShape, Orientation, RenderOrder, Stagger,
    Tile, TileInfo,
};
use engine_core::canvas::records::Quad;
use engine_core::math::{IVec2, ivec2};
use engine_core::prelude::*;
use engine_core::testing::FakeAssets;
use engine_kit::map::DrawMap;

const CELL: Vec2 = vec2(16.0, 8.0);

struct Scene {
    assets: FakeAssets,
    map: Map,
    canvas: Canvas,
}

fn tile(id: u32) -> Tile {
    Tile::from_bits(id).unwrap()
}

/// Tile 1 in every cell within `reach` of the origin.
fn filled(reach: i32) -> LayerContent {
    let cells = (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| (ivec2(x, y), tile(1))));
    LayerContent::Tiles(cells.collect())
}

impl Scene {
    /// Tile 1 is wider and taller than its cell. Tile 2 shows itself for a second, and then tile 1.
    fn new(orientation: Orientation, layers: Vec<MapLayer>) -> Self {
        let mut assets = FakeAssets::default();
        let image =
            assets.add_image(Image { size: uvec2(64, 32), rgba: vec![255; 8192], filter: None }).unwrap();
        let info = |region: Rect| TileInfo { image, region, size: region.size(), ..TileInfo::default() };
        let animation = [2, 1].map(|id| (tile(id), Duration::from_secs(1))).into();
        let map = Map {
            grid: Grid { orientation, cell_size: CELL, ..Grid::default() },
            layers: layers.into(),
            tile_infos: [
                None,
                Some(info(Rect::new(0.0, 0.0, 32.0, 24.0))),
                Some(TileInfo { animation, ..info(Rect::new(32.0, 0.0, 16.0, 8.0)) }),
            ]
            .into(),
            tile_reach: Rect::new(0.0, -16.0, 32.0, 24.0),
            ..Map::default()
        };
        Self { assets, map, canvas: Canvas::default() }
    }

    fn flat(layer: MapLayer) -> Self {
        Self::new(Orientation::Orthogonal, vec![layer])
    }

    /// What `draw` puts in a window of 100 by 60 that is centred on `center`.
    fn quads(&mut self, center: Vec2, draw: impl FnOnce(&mut Canvas, &Map)) -> Vec<Quad> {
        self.canvas.begin(Screen::new(uvec2(100, 60), 1.0), &self.assets);
        self.canvas.set_camera(Camera::at(center));
        draw(&mut self.canvas, &self.map);
        self.canvas.records().quads.clone()
    }

    fn whole(&mut self, center: Vec2) -> Vec<Quad> {
        self.quads(center, |canvas, map| canvas.map(map, Duration::ZERO))
    }
}

fn area(quad: &Quad) -> Rect {
    let (one, other) = (quad.position + quad.offset, quad.position + quad.offset + quad.size);
    Rect { min: one.min(other), max: one.max(other) }
}

#[test]
fn stacked_tiles_in_view_are_drawn_over_the_cells_in_their_order() {
    let stacked =
        |x: f32| engine_core::assets::StackedTile { tile: tile(1), corner: vec2(x, 0.0), opacity: 0.2 };
    let far = (0..500).map(|index| stacked(1000.0 + index as f32));
    let stacked = far.chain([stacked(5.0), stacked(-3.0)]).collect();
    let quads = Scene::flat(MapLayer { stacked, ..MapLayer::new("", filled(0)) }).whole(Vec2::ZERO);
    let drawn = Vec::from_iter(quads.iter().map(|quad| (area(quad).min.x, quad.color.a)));
    assert_eq!(drawn, [(0.0, 255), (5.0, 51), (-3.0, 51)]);
}

#[test]
fn scaled_layer_shrinks_towards_the_parallax_origin() {
    let mut scene = Scene::flat(MapLayer { scale: 0.5, ..MapLayer::new("", filled(0)) });
    scene.map.parallax_origin = vec2(20.0, 0.0);
    let drawn = area(&scene.whole(Vec2::ZERO)[0]);
    assert_eq!((drawn.min.x, drawn.size()), (10.0, vec2(16.0, 12.0)));
}

#[test]
fn frames_of_mixed_sizes_each_pivot_on_their_own_canvas() {
    use engine_core::assets::{Sheet, SheetFrame};
    let mut scene = Scene::flat(MapLayer::new("", LayerContent::Group));
    let image = scene.map.tile_info(tile(1)).unwrap().image;
    let frame = |side| SheetFrame {
        image,
        region: Rect::new(0.0, 0.0, side, side),
        size: Vec2::splat(side),
        ..Default::default()
    };
    let sheet =
        Sheet { image, size: uvec2(32, 32), frames: vec![frame(16.0), frame(32.0)], ..Sheet::default() };
    let feet = vec2(64.0, 64.0);
    let quads = scene.quads(feet, |canvas, _| canvas.sprite(sheet.sprite(0, feet, vec2(0.5, 1.0))));
    assert_eq!(area(&quads[0]), Rect::new(56.0, 48.0, 16.0, 16.0));
}

#[test]
fn every_tile_in_view_is_drawn_back_to_front_and_few_others() {
    let stagger = |columns, even, side| Stagger { columns, even, side };
    let orientations = [
        Orientation::Orthogonal,
        Orientation::Isometric { origin_x: 40.0 },
        Orientation::Staggered(stagger(false, false, 0.0)),
        Orientation::Staggered(stagger(true, true, 0.0)),
        Orientation::Hexagonal(stagger(false, true, 4.0)),
        Orientation::Hexagonal(stagger(true, false, 8.0)),
    ];
    let (mut random, offset) = (Random::new(1), vec2(7.0, -30.0));
    for orientation in orientations {
        let mut scene = Scene::new(orientation, vec![MapLayer { offset, ..MapLayer::new("", filled(40)) }]);
        let corner = |(cell, _)| scene.map.grid.cell_rect(cell).min + offset - vec2(0.0, 16.0);
        let mut all: Vec<Vec2> = scene.map.layers[0].tiles().unwrap().iter().map(corner).collect();
        all.sort_by_key(|corner| (corner.y as i32, corner.x as i32));
        for _ in 0..100 {
            let center = vec2(random.range(-700.0..700.0), random.range(-400.0..400.0));
            let view = Rect::centered(center, vec2(100.0, 60.0));
            let in_view = |corner: &Vec2| Rect::new(corner.x, corner.y, 32.0, 24.0).overlaps(view);
            let drawn: Vec<_> = scene.whole(center).iter().map(|quad| area(quad).min).collect();
            let seen = |corners: &[Vec2]| corners.iter().copied().filter(in_view).collect::<Vec<_>>();
            assert_eq!(seen(&drawn), seen(&all), "{orientation:?} at {center}");
            assert!(drawn.len() < 400);
        }
    }
}

#[test]
fn render_order_chooses_the_first_corner() {
    let mut scene = Scene::flat(MapLayer::new("", filled(1)));
    for (leftwards, upwards, first) in [(true, false, ivec2(1, -1)), (false, true, ivec2(-1, 1))] {
        scene.map.grid.order = RenderOrder { leftwards, upwards };
        assert_eq!(area(&scene.whole(Vec2::ZERO)[0]).min, first.as_vec2() * CELL - vec2(0.0, 16.0));
    }
}

#[test]
fn changed_tile_is_drawn_and_animates() {
    let mut scene = Scene::flat(MapLayer::new("", filled(0)));
    scene.map.set_tile(0, IVec2::ZERO, Some(tile(2))).unwrap();
    let mut left = |seconds| {
        scene.quads(Vec2::ZERO, |canvas, map| canvas.map(map, Duration::from_secs(seconds)))[0].region[0]
    };
    assert_eq!([left(0), left(1), left(2)], [32, 0, 32]);
}

#[test]
fn transposed_tile_lies_on_its_side_from_the_foot_of_its_cell() {
    let mut scene = Scene::flat(MapLayer::new("", filled(0)));
    scene.map.set_tile(0, IVec2::ZERO, Some(tile(1 | Tile::FLIP_DIAGONAL | Tile::FLIP_X))).unwrap();
    let quad = scene.whole(Vec2::ZERO)[0];
    assert_eq!((area(&quad), quad.size), (Rect::new(0.0, -24.0, 24.0, 32.0), vec2(-24.0, 32.0)));
}

#[test]
fn range_of_layers_leaves_out_the_rest_and_the_hidden() {
    let layer = |tint, visible| MapLayer { tint, visible, ..MapLayer::new("", filled(0)) };
    let layers = vec![layer(Color::RED, true), layer(Color::GREEN, false), layer(Color::BLUE, true)];
    let quads = Scene::new(Orientation::Orthogonal, layers).quads(Vec2::ZERO, |canvas, map| {
        canvas.map_layers(map, 1.., Duration::ZERO);
        canvas.map_layers(map, ..1, Duration::ZERO);
    });
    assert_eq!(quads.iter().map(|quad| quad.color).collect::<Vec<_>>(), [Color::BLUE, Color::RED]);
}

#[test]
fn repeating_image_covers_the_view_and_parallax_slows_it() {
    let mut scene = Scene::flat(MapLayer::new("", LayerContent::Group));
    let image = scene.map.tile_info(tile(1)).unwrap().image;
    let sky = LayerContent::Image(Some(ImageLayer {
        region: None,
        image,
        size: vec2(64.0, 32.0),
        repeat_x: true,
        repeat_y: false,
    }));
    scene.map.layers = [MapLayer { parallax: vec2(0.5, 1.0), ..MapLayer::new("", sky) }].into();
    let quads = scene.whole(vec2(1280.0, 0.0));
    let transform = scene.canvas.records().runs.last().unwrap().material.transform;
    let on_screen: Vec<_> = quads.iter().map(|quad| transform.transform_point2(area(quad).min)).collect();
    assert_eq!(on_screen, [vec2(-14.0, 30.0), vec2(50.0, 30.0)]);
    assert_eq!(scene.canvas.visible_rect().center(), vec2(1280.0, 0.0), "the camera is left as it was");
}

#[test]
fn tile_object_fills_its_box_however_it_is_flipped() {
    for flips in [0, Tile::FLIP_X, Tile::FLIP_Y] {
        let shape = ObjectShape::Tile(tile(1 | flips));
        let object =
            MapObject { position: vec2(3.0, 4.0), size: vec2(10.0, 20.0), shape, ..MapObject::default() };
        let content = LayerContent::Objects { objects: [object].into(), drawn: [0].into() };
        let quad = Scene::flat(MapLayer::new("", content)).whole(Vec2::ZERO)[0];
        assert_eq!((area(&quad), quad.position.y), (Rect::new(3.0, 4.0, 10.0, 20.0), 24.0));
    }
}

#[test]
fn camera_very_far_out_or_away_draws_only_what_there_is() {
    for orientation in [Orientation::Orthogonal, Orientation::Isometric { origin_x: 0.0 }] {
        let mut scene = Scene::new(orientation, vec![MapLayer::new("", filled(1))]);
        let quads = scene.quads(Vec2::ZERO, |canvas, map| {
            canvas.set_camera(Camera::at(Vec2::ZERO).zoom(1e-12));
            canvas.map(map, Duration::ZERO);
        });
        assert_eq!((quads.len(), scene.whole(Vec2::splat(1e30)).len()), (9, 0));
    }
}
