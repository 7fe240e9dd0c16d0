//! Random shapes, and ways to bring two of them close.
//!
//! The library steers the search for close calls, because it is quick. It never judges them.

use crate::random::Rng;
use crate::reference::measures::{along, minus};
use crate::reference::{Figure, Kind, Point, edges, exact};
use graze2d::{Collide, Relation};

pub type Pair = [Figure; 2];
/// A Pythagorean triple: x, y and length.
pub type Normal = [f64; 3];

pub const SMALL_NORMALS: [Normal; 6] =
    [[1., 0., 1.], [1., 0., 1.], [3., 4., 5.], [3., 4., 5.], [5., 12., 13.], [8., 15., 17.]];

pub fn uniform(rng: &mut Rng, low: f64, high: f64) -> f64 {
    low + (high - low) * ((rng.bits() >> 11) as f64 / (1u64 << 53) as f64)
}

/// A whole number in `low..=high`.
pub fn whole(rng: &mut Rng, low: i32, high: i32) -> f64 {
    f64::from(low + rng.below((high - low + 1) as usize) as i32)
}

/// Ten to a power in the range.
pub fn magnitude(rng: &mut Rng, low: f64, high: f64) -> f64 {
    libm::exp10(uniform(rng, low, high))
}

pub fn around(rng: &mut Rng, center: Point, size: f64) -> Point {
    center.map(|value| value + uniform(rng, -size, size))
}

pub fn between(a: Point, b: Point, fraction: f64) -> Point {
    along(a, minus(b, a), fraction)
}

pub fn is_valid(figure: &Figure) -> bool {
    figure.kind != Kind::Polygon || exact::is_simple(&figure.points)
}

pub fn steer(a: &Figure, b: &Figure) -> Option<Relation> {
    Some(a.try_shape()?.relation(&b.try_shape()?))
}

/// A shape whose vertices come from `draw`. Half of the polygons are hulls.
pub fn drawn(rng: &mut Rng, kind: Kind, radius: f64, draw: impl Fn(&mut Rng) -> Point) -> Figure {
    let convex = rng.chance(0.5);
    loop {
        let count = if convex { 3 + rng.below(10) } else { 4 + rng.below(4) };
        let mut figure = Figure::new(kind, &(0..count).map(|_| draw(rng)).collect::<Vec<_>>(), radius);
        if kind == Kind::Polygon && convex {
            figure.points = exact::hull(&figure.points);
        }
        if figure.try_shape().is_some() && is_valid(&figure) {
            return figure;
        }
    }
}

/// A shape of about this size, whose numbers use all 24 bits.
pub fn float_shape(rng: &mut Rng, kind: Kind, center: Point, size: f64) -> Figure {
    let radius = size * uniform(rng, 0.1, 0.8);
    drawn(rng, kind, radius, |rng| around(rng, center, size))
}

/// A shape on a small grid, with no zero sizes.
pub fn grid_shape(rng: &mut Rng, kind: Kind, spacing: f64) -> Figure {
    loop {
        let radius = whole(rng, 1, 5) * spacing;
        let figure = drawn(rng, kind, radius, |rng| [(); 2].map(|()| whole(rng, -4, 4) * spacing));
        if kind == Kind::Polygon && rng.chance(0.3) {
            return with_collinear_vertex(rng, &figure);
        }
        if figure.core().len() == if kind == Kind::Rect { 4 } else { figure.points.len() } {
            return figure;
        }
    }
}

pub fn with_collinear_vertex(rng: &mut Rng, polygon: &Figure) -> Figure {
    let mut ring = polygon.points.clone();
    let i = rng.below(ring.len());
    ring.insert(i + 1, between(ring[i], ring[(i + 1) % ring.len()], 0.5));
    Figure::polygon(&ring)
}

/// The shape with a zero size or radius. Points and polygons have no such form.
pub fn collapsed(rng: &mut Rng, figure: &Figure) -> Figure {
    let first = figure.points[0];
    let last = figure.points[figure.points.len() - 1];
    let (end, radius) = match figure.kind {
        Kind::Point | Kind::Polygon => return figure.clone(),
        Kind::Segment | Kind::Circle => (first, 0.0),
        Kind::Rect => (rng.pick(&[first, [first[0], last[1]], [last[0], first[1]]]), 0.0),
        Kind::Capsule => rng.pick(&[(first, 0.0), (first, figure.radius), (last, 0.0)]),
    };
    Figure::new(figure.kind, &[first, end], radius)
}

/// A shape that holds the origin and lies behind the line through it. Round shapes are exactly tangent.
pub fn resting(rng: &mut Rng, kind: Kind, [x, y, length]: Normal, span: i32) -> Figure {
    let behind: [Point; 3] = [(); 3].map(|()| [(); 2].map(|()| -whole(rng, 1, span)));
    let (left, right) = (whole(rng, 0, 2), whole(rng, 1, 2));
    let has_face = matches!(kind, Kind::Segment | Kind::Capsule | Kind::Polygon) && rng.chance(0.5);
    let mut points =
        if has_face { vec![[y * left, -x * left], [-y * right, x * right]] } else { vec![[0.0; 2], behind[0]] };
    if kind == Kind::Polygon {
        points.extend(&behind[1..]);
        points = exact::hull(&Figure::polygon(&points).points);
    }
    let depth = if kind.is_round() { whole(rng, 1, 2) } else { 0.0 };
    points.iter_mut().for_each(|point| *point = along(*point, [x, y], -depth));
    Figure::new(kind, &points, length * depth)
}

/// Two shapes that touch at the origin.
pub fn tangent(rng: &mut Rng, [a, b]: [Kind; 2], normal: Normal, span: i32) -> Pair {
    [resting(rng, a, normal, span), resting(rng, b, normal, span).scaled(-1.0)]
}

/// A triple of about 21 bits: its terms of degree 4 do not fit an f64.
pub fn wide_normal(rng: &mut Rng) -> Normal {
    let m = whole(rng, 700, 1200);
    let n = whole(rng, 1, m as i32 - 1);
    [m * m - n * n, 2.0 * m * n, m * m + n * n]
}

/// Tries grid positions for the second shape, hoping for a relation picked at random.
pub fn shuffled(rng: &mut Rng, [a, b]: Pair, spacing: f64) -> Pair {
    let wanted = rng.pick(&[Relation::Apart, Relation::Touching, Relation::Overlapping]);
    let mut tries = (0..25).map(|_| b.moved([(); 2].map(|()| whole(rng, -5, 5) * spacing)));
    let b = tries.find(|b| steer(&a, b) == Some(wanted)).unwrap_or_else(|| b.clone());
    [a, b]
}

/// The value so many f32 steps further up.
pub fn stepped(value: f64, steps: i32) -> f64 {
    let next = if steps > 0 { f32::next_up } else { f32::next_down };
    (0..steps.abs()).fold(value as f32, |value, _| next(value)).into()
}

/// Slides one shape off another, and stops 0 to 2 steps from where they part.
pub fn slid(rng: &mut Rng, kinds: [Kind; 2], center: Point, size: f64) -> Option<Pair> {
    let a = float_shape(rng, kinds[0], center, size);
    let smaller = size * uniform(rng, 0.3, 1.0);
    let b = float_shape(rng, kinds[1], [0.0; 2], smaller);
    let (start, end) = rng.pick(&edges(&a.core()).map(|(&p, &q)| (p, q)).collect::<Vec<_>>());
    let fraction = if rng.chance(0.5) { 0.0 } else { uniform(rng, 0.0, 1.0) };
    let target = between(start, end, fraction);
    let handle = rng.pick(&b.points);
    let at = |x: f64| b.moved(minus([x, target[1]], handle));
    let mut met = target[0];
    let mut clear = target[0] + 8.0 * size;
    for _ in 0..30 {
        let middle = (met + clear) / 2.0;
        *(if steer(&a, &at(middle))? == Relation::Apart { &mut clear } else { &mut met }) = middle;
    }
    let (x, steps) =
        rng.pick(&[(met, -2), (met, -1), (met, 0), (met, 0), (clear, 0), (clear, 0), (clear, 1), (clear, 2)]);
    let b = at(x).mapped(|[x, y]| [stepped(x, steps), y]);
    Some([a, b])
}
