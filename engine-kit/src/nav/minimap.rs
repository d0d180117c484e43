use engine_core::prelude::*;

use super::lattice::cell_of;
use super::{Fog, NavGrid};

/// Draws the cells that a [`Fog`] has uncovered, small.
///
/// ```
/// # use engine_core::prelude::*;
/// # use engine_kit::prelude::*;
/// # fn draw(canvas: &mut Canvas, nav: &NavGrid, fog: &Fog, hero: Vec2) {
/// const MINIMAP: Minimap = Minimap { floor: Color::GRAY, wall: Color::WHITE, cell_size: 2.0 };
/// MINIMAP.draw(canvas, Rect::new(8.0, 8.0, 96.0, 64.0), nav, fog, hero, [(hero, Color::RED)]);
/// # }
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Minimap {
    /// The colour of open cells.
    pub floor: Color,
    /// The colour of blocked ones.
    pub wall: Color,
    /// How wide a cell is drawn.
    pub cell_size: f32,
}

impl Minimap {
    /// Fills `area` with the map around the world point `center`, or with all of it if that fits. Each mark is
    /// a dot at a world point; one that is out of view stays at the edge, to show the way.
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        grid: &NavGrid,
        fog: &Fog,
        center: Vec2,
        marks: impl IntoIterator<Item = (Vec2, Color)>,
    ) {
        let (whole, shown) = (fog.seen.size().as_vec2(), area.size() / self.cell_size);
        let wanted = (fog.lattice.to_cells(center) - shown / 2.0).min(whole - shown).max(Vec2::ZERO);
        let corner = Vec2::select(whole.cmple(shown), (whole - shown) / 2.0, wanted).round();
        let to_area = |place: Vec2| area.min + (place - corner) * self.cell_size;
        let (first, last) =
            (cell_of(corner).max(IVec2::ZERO), cell_of(corner + shown).min(fog.seen.size() - 1));
        canvas.scoped(|canvas| {
            canvas.clip(area);
            for y in first.y..=last.y {
                let kind = |x| fog.seen.get(ivec2(x, y)).then(|| grid.open.get(ivec2(x, y)));
                let mut left = first.x;
                for right in (first.x + 1..=last.x + 1).filter(|x| *x > last.x || kind(*x) != kind(x - 1)) {
                    if let Some(is_open) = kind(left) {
                        let [min, max] =
                            [ivec2(left, y), ivec2(right, y + 1)].map(|at| to_area(at.as_vec2()));
                        let color = if is_open { self.floor } else { self.wall };
                        canvas.strip(&Vertex::rect(Rect { min, max }, Rect::default(), color));
                    }
                    left = right;
                }
            }
            let dot = self.cell_size + 2.0;
            let inner = area.grow(-dot / 2.0);
            for (point, color) in marks {
                let at = to_area(cell_of(fog.lattice.to_cells(point)).as_vec2() + 0.5)
                    .max(inner.min)
                    .min(inner.max);
                canvas.rect(Rect::centered(at, Vec2::splat(dot)), color);
            }
        });
    }
}
