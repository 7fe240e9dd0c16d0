//! Levels drawn in pixels with y up, and the many ways to put one into a world.

use graze2d::{Capsule, Circle, Polygon, Rect, Segment, Shape, Vec2};

pub type Point = [f64; 2];

pub const TILE: f64 = 16.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Box,
    Circle,
    Capsule,
}

impl Kind {
    pub const ALL: [Self; 3] = [Self::Box, Self::Circle, Self::Capsule];

    /// From the position, which is the centre, down to the feet.
    pub fn half_height(self) -> f64 {
        if self == Self::Capsule { 14.0 } else { 8.0 }
    }

    /// How high the position is over a slope that it rests on.
    pub fn height_over(self, gradient: f64) -> f64 {
        match self {
            Self::Box => 8.0 + 8.0 * gradient,
            _ => self.half_height() - 8.0 + 8.0 * gradient.hypot(1.0),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Build {
    Pieces,
    OnePolygon,
    Segments,
}

#[derive(Clone, Copy, Debug)]
pub struct Setting {
    pub kind: Kind,
    pub build: Build,
    pub origin: f64,
    /// The world's length of a tile.
    pub tile: f32,
    pub mirrored: bool,
    pub y_down: bool,
}

pub enum Piece {
    /// By column and row.
    Tile(i32, i32),
    Block(Point, Point),
    Convex(Vec<Point>),
}

/// One solid, both as separate pieces and as its outline.
pub struct Level {
    pub pieces: Vec<Piece>,
    pub outline: Vec<Point>,
}

/// What a character controller is given.
#[derive(Clone)]
pub struct Stage {
    pub solids: Vec<Shape>,
    pub mover: Shape,
    pub start: Vec2,
    /// None for a game seen from above.
    pub up: Option<Vec2>,
}

impl Setting {
    pub fn scale(&self) -> f64 {
        f64::from(self.tile) / TILE
    }

    fn signs(&self) -> Point {
        [self.mirrored, self.y_down].map(|flipped| if flipped { -1.0 } else { 1.0 })
    }

    pub fn vector(&self, vector: Point) -> Vec2 {
        [0, 1].map(|axis| (vector[axis] * self.signs()[axis] * self.scale()) as f32).into()
    }

    fn point(&self, point: Point) -> Vec2 {
        [0, 1].map(|axis| (self.origin + point[axis] * self.signs()[axis] * self.scale()) as f32).into()
    }

    pub fn pixels(&self, point: Vec2) -> Point {
        [0, 1].map(|axis| (f64::from(point.to_array()[axis]) - self.origin) * self.signs()[axis] / self.scale())
    }

    fn polygon(&self, ring: &[Point]) -> Shape {
        Polygon::new(ring.iter().map(|&vertex| self.point(vertex))).unwrap().into()
    }

    fn piece(&self, piece: &Piece) -> Shape {
        match *piece {
            // As a game places tiles: by multiplication in f32, which leaves lips and cracks.
            Piece::Tile(column, row) => {
                let low = |index: i32, flipped| {
                    self.origin as f32 + (if flipped { -index - 1 } else { index }) as f32 * self.tile
                };
                Rect::new(low(column, self.mirrored), low(row, self.y_down), self.tile, self.tile).into()
            }
            Piece::Block(a, b) => Rect::from_corners(self.point(a), self.point(b)).into(),
            Piece::Convex(ref ring) => self.polygon(ring),
        }
    }

    /// Each edge in parts of about a tile.
    fn segments(&self, ring: &[Point]) -> Vec<Shape> {
        let edge = |(a, b): (&Point, &Point)| {
            let (a, b) = (*a, *b);
            let parts = ((b[0] - a[0]).hypot(b[1] - a[1]) / TILE).ceil();
            let at = move |part: f64| self.point([0, 1].map(|axis| a[axis] + (b[axis] - a[axis]) * part / parts));
            (0..parts as u32).map(move |part| Segment::new(at(part.into()), at(f64::from(part) + 1.0)).into())
        };
        ring.iter().zip(ring.iter().cycle().skip(1)).flat_map(edge).collect()
    }

    pub fn stage(&self, level: &Level, start: Point, has_gravity: bool) -> Stage {
        let solids = match self.build {
            Build::Pieces => level.pieces.iter().map(|piece| self.piece(piece)).collect(),
            Build::OnePolygon => vec![self.polygon(&level.outline)],
            Build::Segments => self.segments(&level.outline),
        };
        let mover = match self.kind {
            Kind::Box => Rect::from_center([0.0, 0.0], [self.tile; 2]).into(),
            Kind::Circle => Circle::new([0.0, 0.0], self.tile / 2.0).into(),
            Kind::Capsule => Capsule::new(self.vector([0.0, -6.0]), self.vector([0.0, 6.0]), self.tile / 2.0).into(),
        };
        let up = has_gravity.then(|| Vec2::new(0.0, self.signs()[1] as f32));
        Stage { solids, mover, start: self.point(start), up }
    }
}

impl Level {
    pub fn slab(low: Point, high: Point) -> Self {
        Self { pieces: vec![Piece::Block(low, high)], outline: vec![low, [high[0], low[1]], high, [low[0], high[1]]] }
    }

    pub fn tiles(columns: std::ops::Range<i32>, rows: std::ops::Range<i32>) -> Self {
        let corner = |column: i32, row: i32| [f64::from(column) * TILE, f64::from(row) * TILE];
        let whole = Self::slab(corner(columns.start, rows.start), corner(columns.end, rows.end));
        let pieces = columns.flat_map(|column| rows.clone().map(move |row| Piece::Tile(column, row))).collect();
        Self { pieces, ..whole }
    }

    /// Flat tiles up to x = 0, a ramp of this many columns, and a plateau.
    pub fn ramp(gradient: f64, columns: i32) -> Self {
        let run = f64::from(columns) * TILE;
        let rise = f64::from(columns) * TILE * gradient;
        let mut pieces = Self::tiles(-16..columns, -1..0).pieces;
        for column in 0..columns {
            let [left, right] = [column, column + 1].map(|edge| f64::from(edge) * TILE);
            let (low, high) = (left * gradient, right * gradient);
            pieces.push(Piece::Convex(vec![[left, low], [right, low], [right, high]]));
            pieces.extend((column > 0).then_some(Piece::Block([left, 0.0], [right, low])));
        }
        pieces.push(Piece::Block([run, -TILE], [run + 256.0, rise]));
        let outline =
            vec![[-256.0, -TILE], [run + 256.0, -TILE], [run + 256.0, rise], [run, rise], [0.0, 0.0], [-256.0, 0.0]];
        Self { pieces, outline }
    }

    /// A shaft from x = 0 to its width, 160 deep below y = 0.
    pub fn shaft(width: f64) -> Self {
        let mut pieces = Self::tiles(-2..0, -10..0).pieces;
        pieces.extend(
            (0..10).map(|row| f64::from(row) * -TILE).map(|top| Piece::Block([width, top - TILE], [64.0, top])),
        );
        pieces.push(Piece::Block([-32.0, -176.0], [64.0, -160.0]));
        let rim = [[64.0, 0.0], [width, 0.0], [width, -160.0], [0.0, -160.0], [0.0, 0.0], [-32.0, 0.0]];
        Self { pieces, outline: [[-32.0, -176.0], [64.0, -176.0]].into_iter().chain(rim).collect() }
    }

    /// A notch 400 deep with its tip at the origin, opening along `outwards`.
    pub fn wedge(opening: f64, outwards: Point) -> Self {
        let turn = |[x, y]: Point| [x * outwards[0] - y * outwards[1], x * outwards[1] + y * outwards[0]];
        let half = 400.0 * (opening / 2.0).tan();
        let jaw = |side: f64| [[0.0, 0.0], [400.0, side * half], [-40.0, side * (half + 40.0)], [-40.0, 0.0]].map(turn);
        let [tip, a, b, _] = jaw(1.0);
        let [_, c, d, _] = jaw(-1.0);
        Self {
            pieces: [1.0, -1.0].map(|side| Piece::Convex(jaw(side).to_vec())).into(),
            outline: vec![tip, a, b, d, c],
        }
    }
}
