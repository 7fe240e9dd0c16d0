//! A shape as plain numbers, which tests can move, mirror and print.

use graze2d::{Capsule, Circle, Polygon, Rect, Segment, Shape, Vec2};

pub type Point = [f64; 2];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Point,
    Segment,
    Rect,
    Circle,
    Capsule,
    Polygon,
}

impl Kind {
    pub const ALL: [Self; 6] = [Self::Point, Self::Segment, Self::Rect, Self::Circle, Self::Capsule, Self::Polygon];

    pub fn is_round(self) -> bool {
        matches!(self, Self::Circle | Self::Capsule)
    }
}

/// Every number is an exact f32. A rect's points are its least and greatest corners.
#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    pub kind: Kind,
    pub points: Vec<Point>,
    pub radius: f64,
}

/// The nearest finite f32.
pub fn rounded(value: f64) -> f64 {
    f64::from((value as f32).clamp(f32::MIN, f32::MAX))
}

/// The gap between neighbouring f32 values of this size.
pub fn step(size: f64) -> f64 {
    let size = (size.abs() as f32).clamp(f32::MIN_POSITIVE, f32::MAX);
    f64::from(f32::from_bits(size.to_bits() & 0x7f80_0000)) * f64::from(f32::EPSILON)
}

/// The boundary of a core. A point has one edge, of zero length.
pub fn edges<P>(core: &[P]) -> impl Iterator<Item = (&P, &P)> {
    let count = if core.len() == 2 { 1 } else { core.len() };
    (0..count).map(|i| (&core[i], &core[(i + 1) % core.len()]))
}

impl Figure {
    /// Takes as many of the points as the kind needs, and rounds them.
    pub fn new(kind: Kind, points: &[Point], radius: f64) -> Self {
        let needed = match kind {
            Kind::Point | Kind::Circle => 1,
            Kind::Polygon => points.len(),
            _ => 2,
        };
        let mut points: Vec<Point> = points[..needed].iter().map(|point| point.map(rounded)).collect();
        if let (Kind::Rect, &[a, b]) = (kind, &points[..]) {
            points = vec![[a[0].min(b[0]), a[1].min(b[1])], [a[0].max(b[0]), a[1].max(b[1])]];
        }
        Self { kind, points, radius: if kind.is_round() { rounded(radius) } else { 0.0 } }
    }

    pub fn point(x: f64, y: f64) -> Self {
        Self::new(Kind::Point, &[[x, y]], 0.0)
    }

    pub fn segment(a: Point, b: Point) -> Self {
        Self::new(Kind::Segment, &[a, b], 0.0)
    }

    pub fn rect(x: f64, y: f64, width: f64, height: f64) -> Self {
        Self::new(Kind::Rect, &[[x, y], [x + width, y + height]], 0.0)
    }

    pub fn circle(x: f64, y: f64, radius: f64) -> Self {
        Self::new(Kind::Circle, &[[x, y]], radius)
    }

    pub fn capsule(a: Point, b: Point, radius: f64) -> Self {
        Self::new(Kind::Capsule, &[a, b], radius)
    }

    pub fn polygon(points: &[Point]) -> Self {
        Self::new(Kind::Polygon, points, 0.0)
    }

    pub fn of(shape: &Shape) -> Self {
        let wide = |point: Vec2| [f64::from(point.x), f64::from(point.y)];
        match shape {
            Shape::Point(point) => Self::new(Kind::Point, &[wide(*point)], 0.0),
            Shape::Segment(segment) => Self::segment(wide(segment.a()), wide(segment.b())),
            Shape::Rect(rect) => Self::new(Kind::Rect, &[wide(rect.min()), wide(rect.max())], 0.0),
            Shape::Circle(circle) => Self::new(Kind::Circle, &[wide(circle.center())], circle.radius().into()),
            Shape::Capsule(capsule) => Self::capsule(wide(capsule.a()), wide(capsule.b()), capsule.radius().into()),
            Shape::Polygon(polygon) => Self::polygon(&polygon.vertices().iter().map(|v| wide(*v)).collect::<Vec<_>>()),
            other => panic!("a new kind of shape: {other:?}"),
        }
    }

    /// `None` for an outline that the library refuses.
    pub fn try_shape(&self) -> Option<Shape> {
        let points: Vec<_> = self.points.iter().map(|&[x, y]| Vec2::new(x as f32, y as f32)).collect();
        Some(match self.kind {
            Kind::Point => points[0].into(),
            Kind::Segment => Segment::new(points[0], points[1]).into(),
            Kind::Rect => Rect::from_corners(points[0], points[1]).into(),
            Kind::Circle => Circle::new(points[0], self.radius as f32).into(),
            Kind::Capsule => Capsule::new(points[0], points[1], self.radius as f32).into(),
            Kind::Polygon => Polygon::new(points).ok()?.into(),
        })
    }

    pub fn shape(&self) -> Shape {
        self.try_shape().unwrap_or_else(|| panic!("the library refuses {self:?}"))
    }

    /// One point, two distinct points, or the outline of an area.
    pub fn core(&self) -> Vec<Point> {
        match (self.kind, &self.points[..]) {
            (Kind::Rect, &[[x0, y0], [x1, y1]]) if x0 < x1 && y0 < y1 => vec![[x0, y0], [x1, y0], [x1, y1], [x0, y1]],
            (_, &[a, b]) if a == b => vec![a],
            _ => self.points.clone(),
        }
    }

    /// The largest coordinate that the shape reaches.
    pub fn size(&self) -> f64 {
        self.points.iter().flatten().fold(0.0, |size, value| value.abs().max(size)) + self.radius
    }

    pub fn center(&self) -> Point {
        [0, 1].map(|axis| {
            let values = self.points.iter().map(|point| point[axis]);
            (values.clone().fold(f64::MAX, f64::min) + values.fold(f64::MIN, f64::max)) / 2.0
        })
    }

    pub fn mapped(&self, change: impl FnMut(Point) -> Point) -> Self {
        Self::new(self.kind, &self.points.iter().copied().map(change).collect::<Vec<_>>(), self.radius)
    }

    pub fn moved(&self, [dx, dy]: Point) -> Self {
        self.mapped(|[x, y]| [x + dx, y + dy])
    }

    pub fn scaled(&self, factor: f64) -> Self {
        Self { radius: rounded(self.radius * factor.abs()), ..self.mapped(|point| point.map(|value| value * factor)) }
    }
}
