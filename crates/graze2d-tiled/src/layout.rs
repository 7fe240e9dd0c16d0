//! Where the cells and objects of each kind of map lie, in the editor's pixels.

use graze2d_level::reading::{Lattice, Result};

use crate::document::Element;
use crate::geometry::{Affine, Piece, Point};
use crate::limits;

#[derive(Clone, Copy, PartialEq)]
pub enum Orientation {
    Orthogonal,
    Isometric,
    Staggered,
    Hexagonal,
    Oblique,
}

pub struct Layout {
    pub orientation: Orientation,
    /// The map's `tilewidth` and `tileheight`.
    pub tile_size: Point,
    /// The map's `width` and `height`, in cells.
    pub size: [i64; 2],
    pub infinite: bool,
    stagger: Stagger,
    /// On an oblique map, how far each row is shifted along x, and each column along y.
    skew: Point,
}

/// The layout of staggered and hexagonal maps. A staggered cell is a hexagon whose two straight sides have no length.
#[derive(Clone, Copy, Default)]
struct Stagger {
    /// The axis along which every second line of cells is shifted sideways.
    axis: usize,
    shifts_even: bool,
    /// How far a slanted side reaches along each axis. The editor rounds this down to whole pixels.
    slant: Point,
    /// The length of the straight sides on `axis`, and 0 on the other.
    side: Point,
}

impl Stagger {
    fn read(map: &Element, orientation: Orientation, tile_size: Point) -> Result<Self> {
        let axis = map.choice("staggeraxis", &[("x", 0), ("y", 1)])?.unwrap_or(1);
        let shifts_even = map.choice("staggerindex", &[("odd", false), ("even", true)])?.unwrap_or(false);
        let mut side = [0.0; 2];
        if orientation == Orientation::Hexagonal {
            let longest = tile_size[axis] as i64;
            side[axis] = map.integer("hexsidelength", -longest..=longest)?.unwrap_or(0) as f64;
        }
        let slant = [0, 1].map(|axis| ((tile_size[axis] - side[axis]) / 2.0).floor());
        Ok(Self { axis, shifts_even, slant, side })
    }

    fn cell_size(&self) -> Point {
        [0, 1].map(|axis| 2.0 * self.slant[axis] + self.side[axis])
    }

    fn cell_origin(&self, cell: [i32; 2]) -> Point {
        let along = self.axis;
        let across = 1 - self.axis;
        let shifted = (cell[along] % 2 == 0) == self.shifts_even;
        let mut origin = [0.0; 2];
        origin[along] = f64::from(cell[along]) * (self.slant[along] + self.side[along]);
        origin[across] = (2.0 * f64::from(cell[across]) + f64::from(u8::from(shifted))) * self.slant[across];
        origin
    }

    fn cell_outline(&self) -> Vec<Point> {
        let [x, y] = self.slant;
        let [width, height] = self.cell_size();
        let right = width - x;
        let low = height - y;
        let mut outline =
            vec![[x, 0.0], [right, 0.0], [width, y], [width, low], [right, height], [x, height], [0.0, low], [0.0, y]];
        outline.dedup();
        outline
    }
}

impl Layout {
    pub fn read(map: &Element) -> Result<Self> {
        use Orientation::*;
        let known = [
            ("orthogonal", Orthogonal),
            ("isometric", Isometric),
            ("staggered", Staggered),
            ("hexagonal", Hexagonal),
            ("oblique", Oblique),
        ];
        let orientation = map.choice("orientation", &known)?.ok_or_else(|| map.error("orientation is missing"))?;
        let pixels = |name| map.required_integer(name, 1..=limits::SIDE).map(|pixels| pixels as f64);
        let cells = |name| map.integer(name, 0..=limits::SIDE).map(Option::unwrap_or_default);
        let tile_size = [pixels("tilewidth")?, pixels("tileheight")?];
        let stagger = match orientation {
            Orthogonal | Isometric | Oblique => Stagger::default(),
            Staggered | Hexagonal => Stagger::read(map, orientation, tile_size)?,
        };
        let shift = |name| map.integer(name, -limits::SIDE..=limits::SIDE).map(|pixels| pixels.unwrap_or(0) as f64);
        let skew = if orientation == Oblique { [shift("skewx")?, shift("skewy")?] } else { [0.0; 2] };
        let infinite = map.flag("infinite")?.unwrap_or(false);
        Ok(Self { orientation, tile_size, infinite, size: [cells("width")?, cells("height")?], stagger, skew })
    }

    /// From the coordinates in which objects are saved to pixels.
    pub fn projection(&self) -> Affine {
        match self.orientation {
            Orientation::Isometric => Affine::isometric(self.tile_size, self.isometric_top()),
            Orientation::Oblique => Affine {
                x_axis: [1.0, self.skew[1] / self.tile_size[0]],
                y_axis: [self.skew[0] / self.tile_size[1], 1.0],
                ..Affine::IDENTITY
            },
            _ => Affine::IDENTITY,
        }
    }

    fn isometric_top(&self) -> f64 {
        (self.size[1] as f64 * self.tile_size[0] / 2.0).floor()
    }

    /// The size of the box round a cell.
    pub fn cell_size(&self) -> Point {
        if self.merges_cells() { self.tile_size } else { self.stagger.cell_size() }
    }

    /// The size of the whole map in pixels, as its `width` and `height` declare it.
    pub fn pixel_size(&self) -> Point {
        let cells = self.size.map(|cells| cells as f64);
        let Stagger { axis: along, slant, side, .. } = self.stagger;
        [0, 1].map(|axis| match self.orientation {
            Orientation::Orthogonal | Orientation::Oblique => {
                cells[axis] * self.tile_size[axis] + cells[1 - axis] * self.skew[axis].abs()
            }
            Orientation::Isometric => (cells[0] + cells[1]) * self.tile_size[axis] / 2.0,
            _ if axis == along => cells[axis] * (slant[axis] + side[axis]) + slant[axis],
            _ => (2.0 * cells[axis] + f64::from(u8::from(cells[along] > 1.0))) * slant[axis],
        })
    }
}

impl Lattice for Layout {
    fn cell_origin(&self, cell: [i32; 2]) -> Point {
        let [column, row] = cell.map(f64::from);
        let [width, height] = self.tile_size;
        match self.orientation {
            Orientation::Orthogonal => self.tile_size.cell_origin(cell),
            // A tile is not skewed. It stands on the bottom left corner of its cell.
            Orientation::Oblique => [column * width + (row + 1.0) * self.skew[0], row * height + column * self.skew[1]],
            Orientation::Isometric => {
                [self.isometric_top() + (column - row - 1.0) * width / 2.0, (column + row) * height / 2.0]
            }
            Orientation::Staggered | Orientation::Hexagonal => self.stagger.cell_origin(cell),
        }
    }

    fn merges_cells(&self) -> bool {
        matches!(self.orientation, Orientation::Orthogonal | Orientation::Isometric | Orientation::Oblique)
    }

    fn block(&self, cells: [i32; 2]) -> Piece {
        let [columns, rows] = cells.map(f64::from);
        let [width, height] = self.tile_size;
        let parallelogram = |corner: &dyn Fn(Point) -> Point| {
            Piece::convex([[0.0, 0.0], [columns, 0.0], [columns, rows], [0.0, rows]].map(corner).into())
        };
        match self.orientation {
            Orientation::Orthogonal => self.tile_size.block(cells),
            Orientation::Isometric => {
                parallelogram(&|[column, row]| [(column - row + 1.0) * width / 2.0, (column + row) * height / 2.0])
            }
            Orientation::Oblique => parallelogram(&|[column, row]| {
                [column * width + (row - 1.0) * self.skew[0], row * height + column * self.skew[1]]
            }),
            Orientation::Staggered | Orientation::Hexagonal => Piece::convex(self.stagger.cell_outline()),
        }
    }
}
