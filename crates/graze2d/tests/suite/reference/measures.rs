//! Distances and depths by trying everything, in f64: 29 bits finer than the answers that they judge.

use super::{Figure, Point, edges};

pub fn minus(a: Point, b: Point) -> Point {
    [a[0] - b[0], a[1] - b[1]]
}

/// `start + direction * amount`.
pub fn along(start: Point, direction: Point, amount: f64) -> Point {
    [start[0] + direction[0] * amount, start[1] + direction[1] * amount]
}

pub fn dot(a: Point, b: Point) -> f64 {
    a[0] * b[0] + a[1] * b[1]
}

pub fn cross(a: Point, b: Point) -> f64 {
    a[0] * b[1] - a[1] * b[0]
}

pub fn length(a: Point) -> f64 {
    dot(a, a).sqrt()
}

fn unit(a: Point) -> Option<Point> {
    (a != [0.0; 2]).then(|| a.map(|value| value / length(a)))
}

fn left([x, y]: Point) -> Point {
    [-y, x]
}

fn least(values: impl Iterator<Item = f64>) -> f64 {
    values.fold(f64::INFINITY, f64::min)
}

fn nearest_on_segment(p: Point, a: Point, b: Point) -> Point {
    let edge = minus(b, a);
    if a == b { a } else { along(a, edge, (dot(minus(p, a), edge) / dot(edge, edge)).clamp(0.0, 1.0)) }
}

fn outline_distance(p: Point, core: &[Point]) -> f64 {
    least(edges(core).map(|(&a, &b)| length(minus(p, nearest_on_segment(p, a, b)))))
}

fn is_inside(p: Point, core: &[Point]) -> bool {
    let passes = |(a, b): &(&Point, &Point)| {
        (a[1] > p[1]) != (b[1] > p[1]) && (cross(minus(**b, **a), minus(p, **a)) > 0.0) == (b[1] > a[1])
    };
    core.len() > 2 && edges(core).filter(passes).count() % 2 == 1
}

fn crossing([a, b]: [Point; 2], [c, d]: [Point; 2]) -> Option<Point> {
    let first = minus(b, a);
    let second = minus(d, c);
    let between = minus(c, a);
    let [s, t] = [second, first].map(|edge| cross(between, edge) / cross(first, second));
    ((0.0..=1.0).contains(&s) && (0.0..=1.0).contains(&t)).then(|| along(a, first, s))
}

/// A core and a radius, at any f64 position.
#[derive(Clone)]
pub struct Solid {
    core: Vec<Point>,
    radius: f64,
}

impl Solid {
    pub fn new(figure: &Figure) -> Self {
        Self { core: figure.core(), radius: figure.radius }
    }

    pub fn moved(&self, offset: Point) -> Self {
        Self { core: self.core.iter().map(|&point| along(point, offset, 1.0)).collect(), radius: self.radius }
    }

    /// The edges, each with the radius.
    pub fn pieces(&self) -> Vec<Self> {
        edges(&self.core).map(|(&a, &b)| Self { core: vec![a, b], radius: self.radius }).collect()
    }

    /// How far the point is from the surface, inside or out.
    pub fn surface_distance(&self, point: Point) -> f64 {
        (outline_distance(point, &self.core) - self.radius).abs()
    }

    /// The distance between two shapes whose cores do not cross.
    pub fn gap(&self, other: &Self) -> f64 {
        let one_way = |a: &Self, b: &Self| least(a.core.iter().map(|&point| outline_distance(point, &b.core)));
        one_way(self, other).min(one_way(other, self)) - self.radius - other.radius
    }

    pub fn is_clear_of(&self, other: &Self, margin: f64) -> bool {
        self.gap(other) >= margin
            && !is_inside(self.core[0], &other.core)
            && !is_inside(other.core[0], &self.core)
            && edges(&self.core).all(|(&a, &b)| edges(&other.core).all(|(&c, &d)| crossing([a, b], [c, d]).is_none()))
    }

    /// How far this must move along the unit `normal` to be wholly past the other.
    pub fn depth_along(&self, normal: Point, other: &Self) -> f64 {
        let lowest = |solid: &Self, sign: f64| least(solid.core.iter().map(|&point| sign * dot(point, normal)));
        self.radius + other.radius - lowest(self, 1.0) - lowest(other, -1.0)
    }

    /// The shortest way out of two convex shapes is across an edge, or along the line between two vertices.
    pub fn convex_depth(&self, other: &Self) -> f64 {
        let across = edges(&self.core).chain(edges(&other.core)).map(|(&a, &b)| left(minus(b, a)));
        let between = self.core.iter().flat_map(|&a| other.core.iter().map(move |&b| minus(a, b)));
        let normals = across.chain(between).chain([[1.0, 0.0]]).filter_map(unit).flat_map(|n| [n, n.map(|v| -v)]);
        least(normals.map(|normal| self.depth_along(normal, other)))
    }

    /// A move shorter than `limit` that leaves `margin` between the shapes, if there is one.
    ///
    /// The moves that leave exactly `margin` lie on lines, where a vertex faces an edge, and on circles, where
    /// it faces a vertex. The shortest is the nearest point of one such curve, or where two of them meet.
    pub fn way_out_within(&self, limit: f64, margin: f64, other: &Self) -> Option<Point> {
        let reach = self.radius + other.radius + margin;
        let mut centers: Vec<_> =
            self.core.iter().flat_map(|&a| other.core.iter().map(move |&b| minus(b, a))).collect();
        centers.retain(|&center| (length(center) - reach).abs() < limit);
        let mut lines = Vec::new();
        for (vertices, outline, sign) in [(self, other, 1.0), (other, self, -1.0)] {
            for (&a, &b) in edges(&outline.core) {
                let Some(normal) = unit(left(minus(b, a))) else { continue };
                for (&vertex, side) in vertices.core.iter().flat_map(|vertex| [(vertex, reach), (vertex, -reach)]) {
                    lines.push([a, b].map(|end| along(minus(end, vertex).map(|value| value * sign), normal, side)));
                }
            }
        }
        lines.retain(|&[a, b]| length(nearest_on_segment([0.0; 2], a, b)) < limit);

        let mut moves = Vec::new();
        for (i, &line) in lines.iter().enumerate() {
            moves.push(nearest_on_segment([0.0; 2], line[0], line[1]));
            moves.extend(lines[..i].iter().filter_map(|&earlier| crossing(line, earlier)));
        }
        for (i, &center) in centers.iter().enumerate() {
            moves.push(along(center, unit(center).unwrap_or([1.0, 0.0]), -reach));
            let bisectors = centers[..i].iter().map(|&c| (along(c, minus(center, c), 0.5), left(minus(center, c))));
            for (start, direction) in bisectors.chain(lines.iter().map(|&[a, b]| (a, minus(b, a)))) {
                let Some(direction) = unit(direction) else { continue };
                let foot = along(start, direction, dot(minus(center, start), direction));
                let half_chord = (reach * reach - dot(minus(foot, center), minus(foot, center))).sqrt();
                moves.extend([half_chord, -half_chord].map(|amount| along(foot, direction, amount)));
            }
        }
        moves.into_iter().find(|&offset| length(offset) < limit && self.moved(offset).is_clear_of(other, 0.99 * margin))
    }
}
