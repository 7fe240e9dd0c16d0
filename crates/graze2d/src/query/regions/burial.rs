//! A shape that lies wholly inside a concave one crosses none of its edges, and so is in none of their regions.
//!
//! One point of it, the *witness*, shows that it is buried. Around that lies a convex *cell* of the inside, and for as long as
//! the witness stays in its cell the two overlap. So the cell is a region like any other.

use super::budget::{Budget, EDGE_COST, FACE_COST, is_in};
use super::region::{Face, box_faces};
use crate::exact::Vector;
use crate::math::scalar::{greater, ulp};
use crate::math::{DVec2, Few};
use crate::shape::{DRect, Rect, Ring, ends};
use alloc::vec::Vec;
use core::cell::RefCell;

/// Edges in a box that is this many times as far away as it is wide count as that box. Thus a cell has few faces.
const FAR_WIDTHS: f64 = 4.0;

/// A point of a ring's inside, just behind an edge: by much more than f64 noise, and much less than rounding leaves of any polygon.
pub fn witness(ring: &Ring, edge: usize) -> DVec2 {
    point_behind(ring, edge, ulp(ring.loose_bounds().magnitude().into()) / 16.0)
}

/// The point at a depth behind the middle of an edge.
pub fn point_behind(ring: &Ring, edge: usize, depth: f64) -> DVec2 {
    let [start, end] = ends(ring.edge(edge)).each(|end| end.to_f64());
    (start + end) * 0.5 + (end - start).left().unit() * depth
}

/// Whether a point is inside, and further than the tolerance from every edge. It counts the edges that a ray crosses, on the
/// shortest way out of the bounds.
pub fn buries(ring: &Ring, point: DVec2, tolerance: f64, budget: &Budget) -> bool {
    let spot = DRect::at(point).grown(tolerance);
    let bounds = DRect::from(ring.loose_bounds());
    if !spot.overlaps(bounds) {
        return false;
    }
    let room = |way: &DVec2| greater((bounds.max - point).dot(*way), (bounds.min - point).dot(*way));
    let way = DVec2::AXES.into_iter().min_by(|a, b| room(a).total_cmp(&room(b))).unwrap_or_default();
    let ray = spot.swept(way * room(&way));
    let mut is_inside = false;
    let is_on_boundary = |index: usize| {
        let edge = ring.edge(index);
        let [start, end] = ends(edge).each(|end| end.to_f64() - point);
        let along = edge.delta().to_f64();
        let [starts_left, ends_left] = [start, end].each(|end| way.cross(end) > 0.0);
        is_inside ^= starts_left != ends_left && (start.cross(along) > 0.0) == ends_left;
        spot.overlaps(edge.extent().into()) && Face::new(start, end, along).nearest(DVec2::ZERO).length() <= tolerance
    };
    !ring.any_edge(|bounds| is_in(ray, bounds, budget), is_on_boundary) && is_inside
}

/// Fills `faces` with a cell around a point that is buried, as offsets from that point. It is what is left of the ring's
/// bounds once each edge has been cut off, by a line through its nearest point.
pub fn cell_around(ring: &Ring, point: DVec2, faces: &mut Vec<Face>, budget: &Budget) {
    faces.clear();
    faces.extend(box_faces(DRect::from(ring.loose_bounds()).shifted(-point)));
    let faces = RefCell::new(faces);
    // A box that need not be opened is infinitely far away.
    let distance_to = |bounds: &Rect| {
        let faces = &mut *faces.borrow_mut();
        budget.spend(EDGE_COST + FACE_COST * faces.len());
        let bounds = DRect::from(*bounds).shifted(-point);
        let nearest = DVec2::ZERO.max(bounds.min).min(bounds.max);
        let is_before = |face: &Face| face.height(bounds.center()) >= 0.5 * face.normal.abs().dot(bounds.size());
        if faces.iter().any(is_before) {
            f64::INFINITY
        } else if nearest.length() > FAR_WIDTHS * bounds.size().magnitude() {
            cut(faces, nearest, nearest.unit());
            f64::INFINITY
        } else {
            nearest.length()
        }
    };
    ring.least_edge(f64::MAX, &distance_to, &mut |index| {
        let faces = &mut *faces.borrow_mut();
        budget.spend(EDGE_COST + FACE_COST * faces.len());
        let [start, end] = ends(ring.edge(index)).each(|end| end.to_f64() - point);
        let edge = Face::new(start, end, ring.edge(index).delta().to_f64());
        let nearest = edge.nearest(DVec2::ZERO);
        // Along the edge, its own normal has less noise than the direction to a point that may be very near.
        let across = edge.normal * -edge.height(DVec2::ZERO).signum();
        if !faces.iter().any(|face| face.height(start) >= 0.0 && face.height(end) >= 0.0) {
            cut(faces, nearest, if edge.overhang(DVec2::ZERO) > 0.0 { nearest.unit() } else { across });
        }
        f64::MAX
    });
}

/// Takes from a convex polygon what lies beyond a line.
fn cut(faces: &mut Vec<Face>, point: DVec2, normal: DVec2) {
    let height = |vertex: DVec2| (vertex - point).dot(normal);
    let crossing = |face: &Face| {
        let [first, last] = [face.start, face.end].each(height);
        face.start + (face.end - face.start) * greater(first / (first - last), 0.0)
    };
    // Noise may put vertices that lie on the line on either side of it. So the cut spreads out from the one that is furthest beyond.
    let furthest = (0..faces.len()).max_by(|&a, &b| height(faces[a].start).total_cmp(&height(faces[b].start)));
    let Some(furthest) = furthest.filter(|&index| height(faces[index].start) > 0.0) else { return };
    faces.rotate_left(furthest);
    let Some(leaving) = faces.iter().rposition(|face| height(face.start) <= 0.0) else { return };
    faces.rotate_left(leaving);
    let Some(returning) = faces.iter().position(|face| height(face.end) <= 0.0) else { return };
    let [start, end] = [0, returning].each(|index| crossing(&faces[index]));
    faces[0].end = start;
    faces[returning].start = end;
    faces.drain(1..returning);
    faces.insert(1, Face { start, end, normal });
}
