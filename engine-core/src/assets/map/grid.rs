use serde::{Deserialize, Serialize};

use crate::math::{IVec2, Rect, Vec2, ivec2, vec2};

/// The shape and arrangement of cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Orientation {
    /// Rectangles.
    #[default]
    Orthogonal,
    /// Diamonds, with x running down to the right and y down to the left.
    Isometric {
        /// The x of the top corner of cell (0, 0).
        origin_x: f32,
    },
    /// Diamonds in zigzag rows or columns.
    Staggered(Stagger),
    /// Hexagons in zigzag rows or columns.
    Hexagonal(Stagger),
}

/// Which cells of a zigzag layout are shifted by half a cell.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stagger {
    /// Whether columns are shifted down, rather than rows to the right.
    pub columns: bool,
    /// Whether the even ones are shifted, rather than the odd.
    pub even: bool,
    /// The length of a hexagon's two upright or level sides; 0 for diamonds.
    pub side: f32,
}

/// The order in which the tiles of an orthogonal map overlap. The default is rightwards, then down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct RenderOrder {
    /// Each row is drawn from the right.
    pub leftwards: bool,
    /// Rows are drawn from the bottom.
    pub upwards: bool,
}

/// Converts between cells and pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Grid {
    /// The shape and arrangement of cells.
    pub orientation: Orientation,
    /// The width and height of the box around one cell.
    pub cell_size: Vec2,
    /// The order in which tiles overlap.
    pub order: RenderOrder,
}

impl Stagger {
    /// Whether the row or column of this index is shifted.
    #[inline]
    pub fn shifts(self, index: i32) -> bool {
        (index & 1 == 0) == self.even
    }

    /// Swaps x and y for shifted columns, so that only shifted rows need formulas.
    #[inline]
    fn as_rows<T: glam::Vec2Swizzles>(self, vector: T) -> T {
        if self.columns { vector.yx() } else { vector }
    }

    /// From one cell to the next along a row, and from one row to the next.
    #[inline]
    fn pitch(self, cell_size: Vec2) -> Vec2 {
        let size = self.as_rows(cell_size);
        vec2(size.x, ((size.y - self.side) / 2.0).floor() + self.side)
    }

    fn cell_at(self, grid: &Grid, point: Vec2) -> IVec2 {
        let size = self.as_rows(grid.cell_size);
        let (pitch, local) = (self.pitch(grid.cell_size), self.as_rows(point));
        let in_row = |row: i32| {
            let shift = if self.shifts(row) { 0.5 } else { 0.0 };
            self.as_rows(ivec2((local.x / pitch.x - shift).floor() as i32, row))
        };
        let row = (local.y / pitch.y).floor() as i32;
        // The pointed top of a row shares its band with the bottom of the row above.
        let from_corner = self.as_rows(point - grid.cell_rect(in_row(row)).min);
        let edge = (size.y - self.side) / 2.0 * (from_corner.x / size.x * 2.0 - 1.0).abs();
        in_row(if from_corner.y < edge { row.saturating_sub(1) } else { row })
    }
}

impl Grid {
    /// The box around a cell.
    #[inline]
    pub fn cell_rect(&self, cell: IVec2) -> Rect {
        let at = cell.as_vec2();
        let min = match self.orientation {
            Orientation::Orthogonal => at * self.cell_size,
            Orientation::Isometric { origin_x } => {
                vec2(at.x - at.y - 1.0, at.x + at.y) * self.cell_size / 2.0 + vec2(origin_x, 0.0)
            }
            Orientation::Staggered(stagger) | Orientation::Hexagonal(stagger) => {
                let shift = if stagger.shifts(stagger.as_rows(cell).y) { 0.5 } else { 0.0 };
                stagger.as_rows((stagger.as_rows(at) + vec2(shift, 0.0)) * stagger.pitch(self.cell_size))
            }
        };
        Rect { min, max: min + self.cell_size }
    }

    /// The area of the block of cells from `first` to `last`.
    pub fn cover(&self, first: IVec2, last: IVec2) -> Rect {
        // In a zigzag layout the second row or column may reach furthest.
        let edges = [first, (first + 1).min(last), last];
        let cells = edges.into_iter().flat_map(|row| edges.map(|column| ivec2(column.x, row.y)));
        cells.map(|cell| self.cell_rect(cell)).fold(self.cell_rect(first), Rect::union)
    }

    /// The cell under a point.
    pub fn cell_at(&self, point: Vec2) -> IVec2 {
        match self.orientation {
            Orientation::Orthogonal => (point / self.cell_size).floor().as_ivec2(),
            Orientation::Isometric { origin_x } => {
                let at = (point - vec2(origin_x, 0.0)) / self.cell_size;
                vec2(at.y + at.x, at.y - at.x).floor().as_ivec2()
            }
            Orientation::Staggered(stagger) | Orientation::Hexagonal(stagger) => stagger.cell_at(self, point),
        }
    }
}
