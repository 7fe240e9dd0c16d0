//! A shape that is ready but for its position, so that one serves every cell that holds the same tile.

use std::ops::Add;

use graze2d::{Capsule, Circle, Collide, Polygon, Pose, Rect, Segment, Shape, Vec2};

use super::{Point, Units, add, rounded};

/// How much a figure will make, known before it is made.
#[derive(Clone, Copy, Default)]
pub struct Cost {
    pub bodies: u64,
    pub vertices: u64,
}

impl Add for Cost {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { bodies: self.bodies + other.bodies, vertices: self.vertices + other.vertices }
    }
}

pub enum Piece {
    Point(Point),
    Segment(Point, Point),
    Rect(Point, Point),
    /// A circle or a capsule: two ends and a radius.
    Round([Point; 2], f64),
    /// Points that make a simple polygon where they are.
    Polygon(Vec<Point>),
}

impl Piece {
    /// A simple polygon, or the points back.
    pub fn polygon(points: Vec<Point>) -> Result<Self, Vec<Point>> {
        match Polygon::new(points.iter().copied().map(rounded)) {
            Ok(_) => Ok(Self::Polygon(points)),
            Err(_) => Err(points),
        }
    }

    /// The outline of a convex shape, which may have no area, or be so thin that rounding makes it cross itself.
    pub fn convex(points: Vec<Point>) -> Self {
        Self::polygon(points).unwrap_or_else(|points| {
            let points = points.into_iter().map(rounded);
            if let Ok(hull) = Polygon::convex_hull(points.clone()) {
                return Self::Polygon(hull.vertices().iter().map(|&Vec2 { x, y }| [x.into(), y.into()]).collect());
            }
            let order = |a: &[f32; 2], b: &[f32; 2]| a[0].total_cmp(&b[0]).then(a[1].total_cmp(&b[1]));
            let ends = [points.clone().min_by(order), points.max_by(order)];
            let [first, last] = ends.map(|end| end.unwrap_or_default().map(f64::from));
            if first == last { Self::Point(first) } else { Self::Segment(first, last) }
        })
    }

    /// A segment from each point to the next.
    pub fn chain(mut points: Vec<Point>) -> Vec<Self> {
        points.dedup();
        match points[..] {
            [point] => vec![Self::Point(point)],
            _ => points.array_windows().map(|&[a, b]| Self::Segment(a, b)).collect(),
        }
    }

    pub fn cost(&self) -> Cost {
        Cost { bodies: 1, vertices: if let Self::Polygon(points) = self { points.len() as u64 } else { 4 } }
    }

    /// The shape with its origin at `origin`, a whole or half number of pixels, in a layer moved by `offset`.
    ///
    /// Neighbouring tiles reach a shared corner by different sums, and must agree on it to the last bit. So a point
    /// is first snapped to 2^-30 px, far below the six digits that the editor saves. That wipes the rounding errors
    /// of scaling, and makes adding the origin exact. The offset, which may be any fraction, is added after
    /// that, and the units are applied last.
    pub fn at(&self, origin: Point, offset: Point, units: Units) -> Shape {
        const STEPS_PER_PIXEL: f64 = (1 << 30) as f64;
        let snap = |coordinate: f64| (coordinate * STEPS_PER_PIXEL).round_ties_even() / STEPS_PER_PIXEL;
        let place = |point: &Point| rounded(units.point(add(add(point.map(snap), origin), offset)));
        match self {
            Self::Point(point) => Vec2::from(place(point)).into(),
            Self::Segment(a, b) => Segment::new(place(a), place(b)).into(),
            Self::Rect(a, b) => Rect::from_corners(place(a), place(b)).into(),
            Self::Round([a, b], radius) if a == b => Circle::new(place(a), units.length(*radius) as f32).into(),
            Self::Round([a, b], radius) => Capsule::new(place(a), place(b), units.length(*radius) as f32).into(),
            // Far from the origin, rounding can spoil a thin polygon. Placing always gives a valid shape.
            Self::Polygon(points) => Polygon::new(points.iter().map(place))
                .map_or_else(|_| Self::at_zero(points, units).placed(Pose::at(place(&[0.0; 2]))), Shape::from),
        }
    }

    /// A polygon in the game's units, or its hull if even here rounding spoils it.
    fn at_zero(points: &[Point], units: Units) -> Shape {
        let points: Vec<_> = points.iter().map(|&point| units.point(point)).collect();
        let vertices = points.iter().copied().map(rounded);
        match Polygon::new(vertices.clone()).or_else(|_| Polygon::convex_hull(vertices)) {
            Ok(polygon) => polygon.into(),
            Err(_) => Self::convex(points).at([0.0; 2], [0.0; 2], Units::PIXELS),
        }
    }
}
