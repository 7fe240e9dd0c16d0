//! Turns a stream of bytes, from a generator or a fuzzer, into the arguments of a world's methods.

use graze2d::{Capsule, Circle, Polygon, Rect, Rotation, Segment, Shape, Vec2};

pub struct Choices<F> {
    pub byte: F,
    /// Most lengths are small multiples of this, so that shapes often touch exactly.
    pub unit: f32,
}

impl<F: FnMut() -> u8> Choices<F> {
    pub fn below(&mut self, count: usize) -> usize {
        let low = (self.byte)() as usize;
        (if count > 64 { low | ((self.byte)() as usize) << 8 } else { low }) % count
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == count - 1
    }

    /// Any float at all, NaN and the infinities among them.
    fn wild(&mut self) -> f32 {
        let special = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, f32::MIN, -0.0, f32::MIN_POSITIVE];
        let any = f32::from_bits(u32::from_le_bytes([0; 4].map(|_| (self.byte)())));
        special.get(self.below(2 * special.len())).copied().unwrap_or(any)
    }

    /// A finite number of at most about `reach` units.
    pub fn number(&mut self, reach: usize) -> f32 {
        let whole = (self.below(2 * reach + 1) as f32 - reach as f32) * self.unit;
        let number = match self.below(16) {
            12 => whole.next_up(),
            13 => whole.next_down(),
            14 | 15 => whole + self.unit * (self.below(256) as f32 / 256.0),
            _ => whole,
        };
        number.clamp(f32::MIN, f32::MAX)
    }

    pub fn finite_vector(&mut self, reach: usize) -> Vec2 {
        Vec2::new(self.number(reach), self.number(reach))
    }

    /// Now and then not finite, or of quite another size.
    pub fn vector(&mut self, reach: usize) -> Vec2 {
        let Vec2 { x, y } = self.finite_vector(reach);
        match self.below(48) {
            40..43 => Vec2::new(x, 0.0),
            43..46 => Vec2::new(0.0, y),
            46 => Vec2::new(self.wild(), y),
            47 => Vec2::new(x, self.wild()),
            _ => Vec2::new(x, y),
        }
    }

    /// A shape near the origin. Only a point can be invalid.
    pub fn shape(&mut self) -> Shape {
        let reach = if self.one_in(32) { 60 } else { 4 };
        let a = self.finite_vector(reach);
        let b = self.finite_vector(reach);
        match self.below(12) {
            0..4 => Rect::from_corners(a, b).into(),
            4 | 5 => Circle::new(a, b.x.abs()).into(),
            6 => Segment::new(a, b).into(),
            7 => Capsule::new(a, b, self.number(2).abs()).into(),
            8 => self.vector(reach).into(),
            9 => Circle::new(Vec2::ZERO, b.x.abs()).into(),
            10 => self.wheel(a, b),
            _ => {
                let points = [a, b, self.finite_vector(reach), self.finite_vector(reach), self.finite_vector(reach)];
                Polygon::new(points).or_else(|_| Polygon::convex_hull(points)).map_or(a.into(), Shape::from)
            }
        }
    }

    /// A polygon of many vertices, round or with teeth. It may be so flat that placing spoils it.
    fn wheel(&mut self, center: Vec2, radii: Vec2) -> Shape {
        let count = [9, 12, 16, 32, 33, 70][self.below(6)];
        let valley = [1.0, 1.0, 0.5, 0.9999][self.below(4)];
        let flatness = if self.one_in(6) { 1e-6 } else { 1.0 };
        let vertex = |index: usize| {
            let spoke =
                Rotation::from_degrees(360.0 * index as f32 / count as f32).rotate([[1.0, valley][index % 2], 0.0]);
            center + Vec2::new(spoke.x * radii.x, spoke.y * radii.y * flatness)
        };
        Polygon::new((0..count).map(vertex)).map_or(center.into(), Shape::from)
    }

    pub fn rotation(&mut self) -> Rotation {
        match self.below(6) {
            4 => Rotation::from_degrees(90.0 * self.below(4) as f32),
            5 => Rotation::from_degrees(self.below(360) as f32),
            _ => Rotation::IDENTITY,
        }
    }

    pub fn layers(&mut self) -> u32 {
        [1, 1, 1, 2, 2, 3, 1 << 31, 0][self.below(8)]
    }

    pub fn mask(&mut self) -> u32 {
        [u32::MAX, u32::MAX, u32::MAX, !1, !1, 1, 1 << 31 | 2, 0][self.below(8)]
    }
}
