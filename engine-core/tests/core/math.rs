use engine_core::math::{cells, exp};
use engine_core::prelude::*;

#[test]
fn a_rect_grows_on_every_side_and_shrinks_no_further_than_its_middle() {
    let rect = Rect::new(10.0, 20.0, 8.0, 2.0);
    assert_eq!(rect.grow(1.0), Rect::new(9.0, 19.0, 10.0, 4.0));
    assert_eq!(rect.grow(-3.0), Rect::new(13.0, 21.0, 2.0, 0.0));
    assert_eq!(rect.union(Rect::new(0.0, 21.0, 1.0, 9.0)), Rect::new(0.0, 20.0, 18.0, 10.0));
}

#[test]
fn columns_share_a_rect() {
    let halves = Vec::from_iter(Rect::new(10.0, 20.0, 8.0, 2.0).columns(2));
    assert_eq!(halves, [Rect::new(10.0, 20.0, 4.0, 2.0), Rect::new(14.0, 20.0, 4.0, 2.0)]);
}

#[test]
fn cells_come_row_by_row() {
    let block: Vec<_> = cells(ivec2(-1, 4), ivec2(0, 5)).collect();
    assert_eq!(block, [ivec2(-1, 4), ivec2(0, 4), ivec2(-1, 5), ivec2(0, 5)]);
    assert_eq!(cells(IVec2::ONE, IVec2::ZERO).count(), 0);
}

#[test]
fn exp_is_the_natural_one() {
    assert!((exp(1.0) - std::f32::consts::E).abs() < 1e-6 && exp(0.0) == 1.0);
}
