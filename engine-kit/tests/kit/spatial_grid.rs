use engine_core::prelude::*;
use engine_kit::prelude::*;

#[test]
fn searches_find_what_checking_every_point_finds() {
    let (mut random, mut grid) = (Random::new(1), SpatialGrid::new(16.0));
    let mut found_in_all = 0;
    for count in [0, 1, 2, 7, 1000, 60] {
        for extent in [vec2(100.0, 100.0), vec2(5000.0, 10.0), vec2(10.0, 5000.0), vec2(1e12, 1e12)] {
            let mut anywhere = || vec2(random.range(-1.0..1.0), random.range(-1.0..1.0)) * extent;
            // Whole numbers put many points exactly on the edge of a cell or of a search.
            let points: Vec<_> = (0..count).map(|_| anywhere().round()).collect();
            grid.rebuild(points.iter().copied());
            let centers = (0..20).map(|_| anywhere()).chain(points.iter().copied().take(20));
            for (center, radius) in
                centers.zip([0.0, 5.0, 16.0, 70.0, 400.0, f32::INFINITY].into_iter().cycle())
            {
                let distance = |index: usize| points[index].distance_squared(center);
                let expected: Vec<_> =
                    (0..count).filter(|index| distance(*index) <= radius * radius).collect();
                let mut found: Vec<_> = grid.within(center, radius).map(|(index, _)| index).collect();
                found.sort();
                assert_eq!(found, expected, "{radius} around {center}");
                let nearest = grid.nearest(center, radius).map(|(index, _)| distance(index));
                assert_eq!(nearest, expected.into_iter().map(distance).reduce(f32::min));
                found_in_all += found.len();
            }
        }
    }
    assert!(found_in_all > 10_000);
}

#[test]
fn points_and_searches_that_are_not_finite_find_nothing_and_keep_the_numbering() {
    let mut grid = SpatialGrid::new(f32::NAN);
    grid.rebuild([Vec2::NAN, Vec2::INFINITY, Vec2::ONE]);
    assert_eq!(grid.within(Vec2::ZERO, f32::INFINITY).collect::<Vec<_>>(), [(2, Vec2::ONE)]);
    for (center, radius) in [(Vec2::NAN, f32::INFINITY), (Vec2::ONE, f32::NAN), (Vec2::ONE, -3.0)] {
        assert_eq!((grid.within(center, radius).count(), grid.nearest(center, radius)), (0, None));
    }
}
