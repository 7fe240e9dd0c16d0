//! Testing two bodies.

use super::Body;
use super::vectors::{add, dot, greater, length, lesser, sub, turn_back, turned};
use crate::games::script::{Figure, Point};

const UNTURNED: Point = [1.0, 0.0];

/// A convex core of one or more points, with a radius around it.
pub struct Hull {
    points: Vec<Point>,
    /// Each edge's outward normal, and how far along that it lies.
    faces: Vec<(Point, f32)>,
    pub radius: f32,
    pub reach: f32,
    /// Half the size of the core, if that is a box along the axes. A circle's and a capsule's are.
    half: Option<Point>,
}

impl Hull {
    pub fn new(figure: &Figure) -> Self {
        let (points, radius, half) = match *figure {
            Figure::Circle { radius } => (vec![[0.0; 2]], radius, Some([0.0; 2])),
            Figure::Capsule { half_length: x, radius } => (vec![[-x, 0.0], [x, 0.0]], radius, Some([x, 0.0])),
            Figure::Box { half: [x, y] } => (vec![[-x, -y], [x, -y], [x, y], [-x, y]], 0.0, Some([x, y])),
            Figure::Polygon(ref points) => (points.clone(), 0.0, None),
        };
        let face = |[from, to]: [Point; 2]| {
            let normal = [to[1] - from[1], from[0] - to[0]].map(|part| part / length(sub(to, from)));
            (normal, dot(normal, from))
        };
        let faces = edges(&points).filter(|[from, to]| from != to).map(face).collect();
        let reach = radius + points.iter().map(|&point| length(point)).fold(0.0, f32::max);
        Self { points, faces, radius, reach, half }
    }
}

fn edges(points: &[Point]) -> impl Iterator<Item = [Point; 2]> {
    points.iter().zip(points.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
}

#[inline]
pub fn overlap(hulls: &[Hull], [a, b]: [&Body; 2]) -> bool {
    let (first, second) = (&hulls[a.figure as usize], &hulls[b.figure as usize]);
    let (Some(one), Some(other), UNTURNED, UNTURNED) = (first.half, second.half, a.turn, b.turn) else {
        return hull_contact([first, second], [a, b]).is_some();
    };
    let gap = [0, 1].map(|axis| greater((a.at[axis] - b.at[axis]).abs() - one[axis] - other[axis], 0.0));
    dot(gap, gap) <= (first.radius + second.radius) * (first.radius + second.radius)
}

/// The normal, from `b` towards `a`, and the depth.
#[inline]
pub fn contact(hulls: &[Hull], [a, b]: [&Body; 2]) -> Option<(Point, f32)> {
    let (first, second) = (&hulls[a.figure as usize], &hulls[b.figure as usize]);
    if first.faces.is_empty() && second.faces.is_empty() {
        return push_along(sub(a.at, b.at), first.radius + second.radius);
    }
    hull_contact([first, second], [a, b])
}

fn push_along(offset: Point, radius: f32) -> Option<(Point, f32)> {
    let distance = length(offset);
    let normal = if distance > 0.0 { offset.map(|part| part / distance) } else { UNTURNED };
    (distance <= radius).then_some((normal, radius - distance))
}

/// Separating axes. Each face is taken into the other body's frame, so that no vertex has to be placed.
fn hull_contact(hulls: [&Hull; 2], bodies: [&Body; 2]) -> Option<(Point, f32)> {
    let radius = hulls[0].radius + hulls[1].radius;
    let seen_from = |own: usize| {
        let (own, other) = (bodies[own], bodies[1 - own]);
        (turn_back(other.turn, own.turn), turn_back(sub(other.at, own.at), own.turn))
    };
    let (mut widest, mut side, mut axis) = (f32::MIN, 0, UNTURNED);
    for own in 0..2 {
        let (turn, offset) = seen_from(own);
        for &(normal, height) in &hulls[own].faces {
            let there = turn_back(normal, turn);
            let lowest = hulls[1 - own].points.iter().fold(f32::MAX, |low, &point| lesser(low, dot(there, point)));
            let gap = lowest + dot(normal, offset) - height;
            if gap > radius {
                return None;
            } else if gap > widest {
                (widest, side, axis) = (gap, own, normal);
            }
        }
    }
    let in_world = |own: usize, way: Point| turned(way, bodies[own].turn).map(|part| part * [-1.0, 1.0][own]);
    if widest <= 0.0 && widest > f32::MIN {
        return Some((in_world(side, axis), radius - widest));
    }
    // The cores are apart, but perhaps not by their radii. They are nearest between a vertex and an edge.
    let mut least = f32::MAX;
    for own in 0..2 {
        let (turn, offset) = seen_from(own);
        for point in hulls[1 - own].points.iter().map(|&point| add(turned(point, turn), offset)) {
            for [from, to] in edges(&hulls[own].points) {
                let (edge, way) = (sub(to, from), sub(point, from));
                let share = (dot(way, edge) / (dot(edge, edge) + f32::MIN_POSITIVE)).clamp(0.0, 1.0);
                let way = sub(way, edge.map(|part| part * share));
                if dot(way, way) < least {
                    (least, side, axis) = (dot(way, way), own, way);
                }
            }
        }
    }
    push_along(in_world(side, axis), radius)
}

/// The share of the way at which a ray from the origin meets a circle.
pub fn ray_meets_circle(center: Point, way: Point, radius: f32) -> Option<f32> {
    let (gap, approach) = (dot(center, center) - radius * radius, dot(center, way));
    let discriminant = approach * approach - gap * dot(way, way);
    if gap <= 0.0 {
        return Some(0.0);
    }
    (approach > 0.0 && discriminant >= 0.0).then(|| gap / (approach + discriminant.sqrt()))
}
