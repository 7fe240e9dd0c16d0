//! Flips, scales, turns and the isometric projection, as one kind of map.

use super::{Point, add};

/// Takes (x, y) to `x * x_axis + y * y_axis + offset`.
#[derive(Clone, Copy)]
pub struct Affine {
    pub x_axis: Point,
    pub y_axis: Point,
    pub offset: Point,
}

impl Affine {
    pub const IDENTITY: Self = Self::scale([1.0, 1.0]);
    pub const SWAP_AXES: Self = Self { x_axis: [0.0, 1.0], y_axis: [1.0, 0.0], offset: [0.0; 2] };

    pub const fn scale([x, y]: Point) -> Self {
        Self { x_axis: [x, 0.0], y_axis: [0.0, y], offset: [0.0; 2] }
    }

    pub const fn translate(offset: Point) -> Self {
        Self { offset, ..Self::IDENTITY }
    }

    /// Clockwise on the editor's screen, where y points down. Quarter turns are exact.
    pub fn rotate(degrees: f64) -> Self {
        let (sin, cos) = match degrees.rem_euclid(360.0) {
            0.0 => (0.0, 1.0),
            90.0 => (1.0, 0.0),
            180.0 => (0.0, -1.0),
            270.0 => (-1.0, 0.0),
            degrees => libm::sincos(degrees.to_radians()),
        };
        Self { x_axis: [cos, sin], y_axis: [-sin, cos], offset: [0.0; 2] }
    }

    /// From the coordinates of objects on an isometric grid, in which a cell is a square with the tile's height as
    /// its side, to the screen. The top corner of the grid lands at `(top, 0)`.
    pub fn isometric([width, height]: Point, top: f64) -> Self {
        let slant = width / height / 2.0;
        Self { x_axis: [slant, 0.5], y_axis: [-slant, 0.5], offset: [top, 0.0] }
    }

    /// This map, followed by `next`.
    pub fn then(self, next: Self) -> Self {
        Self { x_axis: next.vector(self.x_axis), y_axis: next.vector(self.y_axis), offset: next.point(self.offset) }
    }

    pub fn without_offset(self) -> Self {
        Self { offset: [0.0; 2], ..self }
    }

    pub fn point(self, point: Point) -> Point {
        add(self.vector(point), self.offset)
    }

    fn vector(self, [x, y]: Point) -> Point {
        [0, 1].map(|axis| x * self.x_axis[axis] + y * self.y_axis[axis])
    }

    /// Whether upright rects stay upright rects.
    pub fn keeps_axes(self) -> bool {
        let [a, b] = self.x_axis;
        let [c, d] = self.y_axis;
        (b == 0.0 && c == 0.0) || (a == 0.0 && d == 0.0)
    }

    /// The shorter and the longer half axis of the ellipse that the unit circle becomes: the singular values.
    pub fn stretches(self) -> [f64; 2] {
        let [a, b] = self.x_axis;
        let [c, d] = self.y_axis;
        let turning = libm::hypot(a + d, b - c) / 2.0;
        let mirroring = libm::hypot(a - d, b + c) / 2.0;
        [(turning - mirroring).abs(), turning + mirroring]
    }
}
