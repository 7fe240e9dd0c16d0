//! A shape that is ready but for its position, so that one serves every cell that holds the same tile.

use graze2d::{Capsule, Circle, Collide, Polygon, Pose, Rect, Segment, Shape, Vec2};

use super::{Cost, Point, add, rounded};

pub enum Piece {
    Point(Point),
    Segment(Point, Point),
    Rect(Point, Point),
    /// A circle or a capsule: two ends and a radius.
    Round([Point; 2], f64),
    /// The exact points, and the polygon that they make where they are.
    Polygon(Vec<Point>, Polygon),
}

impl Piece {
    /// A simple polygon, or the points back.
    pub fn polygon(points: Vec<Point>) -> Result<Self, Vec<Point>> {
        match Polygon::new(points.iter().copied().map(rounded)) {
            Ok(polygon) => Ok(Self::Polygon(points, polygon)),
            Err(_) => Err(points),
        }
    }

    /// The outline of a convex shape, which may have no area, or be so thin that rounding makes it cross itself.
    pub fn convex(points: Vec<Point>) -> Self {
        Self::polygon(points).unwrap_or_else(|points| {
            let points = points.into_iter().map(rounded);
            if let Ok(hull) = Polygon::convex_hull(points.clone()) {
                return Self::Polygon(
                    hull.vertices().iter().map(|&Vec2 { x, y }| [x.into(), y.into()]).collect(),
                    hull,
                );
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
        Cost { bodies: 1, vertices: if let Self::Polygon(points, _) = self { points.len() as u64 } else { 4 } }
    }

    /// The shape with its origin at `origin`, a whole or half number of pixels, in a layer moved by `offset`.
    ///
    /// Neighbouring tiles reach a shared corner by different sums, and must agree on it to the last bit. So a point
    /// is first snapped to 2^-30 px, far below the six digits that the editor saves. That wipes the rounding errors
    /// of scaling, and makes adding the origin exact. The offset, which may be any fraction, is added last.
    pub fn at(&self, origin: Point, offset: Point) -> Shape {
        const STEPS_PER_PIXEL: f64 = (1 << 30) as f64;
        let snap = |coordinate: f64| (coordinate * STEPS_PER_PIXEL).round_ties_even() / STEPS_PER_PIXEL;
        let place = |point: &Point| rounded(add(add(point.map(snap), origin), offset));
        match self {
            Self::Point(point) => Vec2::from(place(point)).into(),
            Self::Segment(a, b) => Segment::new(place(a), place(b)).into(),
            Self::Rect(a, b) => Rect::from_corners(place(a), place(b)).into(),
            Self::Round([a, b], radius) if a == b => Circle::new(place(a), *radius as f32).into(),
            Self::Round([a, b], radius) => Capsule::new(place(a), place(b), *radius as f32).into(),
            // Far from the origin, rounding can spoil a thin polygon. Placing always gives a valid shape.
            Self::Polygon(points, polygon) => Polygon::new(points.iter().map(place))
                .map_or_else(|_| polygon.placed(Pose::at(place(&[0.0; 2]))), Shape::from),
        }
    }
}
