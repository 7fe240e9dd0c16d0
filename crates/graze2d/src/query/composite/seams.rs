//! Points and segments that lie between the solid tiles of a grid. They only touch each tile, yet are inside the whole.
//!
//! A shape with area needs none of this: if it reaches into a seam, it overlaps the tiles on either side.

use super::search::{Grain, Scope};
use crate::exact::{Delta, Vector, cross, delta, dot};
use crate::math::Vec2;
use crate::query::Hit;
use crate::query::concave::{Location, leads_inside, locate};
use crate::query::convex::{self, Feature, Goal, Side, TimeOfImpact};
use crate::shape::{BoxPolygon, Composite, Convex, DRect, Leaf, Ring, Role, Segment, View};

/// Whether a shape that overlaps no tile is inside the grid all the same.
pub fn holds(grid: &Composite, shape: View) -> bool {
    shape.as_thin().is_some_and(|line| match line.a() == line.b() {
        true => surrounds(grid, line.a()),
        false => first_mouth(grid, Line { start: line.a(), along: line.delta() }).is_some(),
    })
}

/// Where a thin shape that moves along its own length gets into a seam. It must not start in one.
pub fn slip_in(grid: &Composite, line: Segment, motion: Delta) -> Option<Hit> {
    if motion.is_zero() || !cross(line.delta(), motion).sign().is_eq() {
        return None;
    }
    let tip = if dot(line.delta(), motion).sign().is_gt() { line.b() } else { line.a() };
    let mouth = first_mouth(grid, Line { start: tip, along: motion })?;
    let corner = delta(tip, mouth.point);
    let feature = Feature::Corner(Side { start: corner, end: corner, along: motion });
    let impact = convex::impact(Convex::sharp(&[tip]), motion, Convex::sharp(&[mouth.point]), feature);
    let normal = mouth.face.to_f64().right().unit();
    let normal = if normal.dot(motion.to_f64()) < 0.0 { normal } else { impact.normal };
    Some(Hit { part: mouth.part, ..TimeOfImpact { normal, ..impact }.hit(motion, Goal::Overlap) })
}

/// Asks about the boundary of a leaf, if it is solid and has straight edges around an area.
fn ask_ring(leaf: &Leaf, ask: impl FnOnce(&Ring) -> bool) -> bool {
    match leaf.shape {
        _ if leaf.role != Role::Solid => false,
        View::Rect(rect) if rect.has_area() => ask(&BoxPolygon::new(rect).packed().ring()),
        shape => shape.ring().is_some_and(|ring| ask(&ring)),
    }
}

/// Each tile that touches a point covers a sector around it. They cover all if, where each ends, another goes on.
fn surrounds(grid: &Composite, point: Vec2) -> bool {
    let any_sector = |found: &mut dyn FnMut(&Ring, Location) -> bool| {
        grid.any_leaf(&Scope::within(DRect::at(point.to_f64()), Grain::Cells), &mut |leaf| {
            ask_ring(leaf, |ring| {
                Some(locate(ring, point)).is_some_and(|at| at != Location::Outside && found(ring, at))
            })
        })
    };
    let mut is_touched = false;
    let has_a_gap = any_sector(&mut |ring, location| {
        is_touched = true;
        let incoming = match location {
            Location::Vertex(index) => ring.previous(index),
            Location::Edge(index) => index,
            Location::Inside | Location::Outside => return false,
        };
        let end = ring.edge(incoming).delta().reversed();
        !any_sector(&mut |other, location| leads_inside(other, location, end, true))
    });
    is_touched && !has_a_gap
}

/// A segment of some length, whose end need not be an f32 point.
#[derive(Clone, Copy)]
struct Line {
    start: Vec2,
    along: Delta,
}

/// The start of a stretch of a line that has a tile beside it.
#[derive(Clone, Copy)]
struct Mouth {
    point: Vec2,
    /// The tile's other edge at that end.
    face: Delta,
    part: u32,
}

impl Line {
    fn is_before(&self, a: Vec2, b: Vec2) -> bool {
        dot(self.along, delta(a, b)).sign().is_gt()
    }

    fn goes_beyond(&self, point: Vec2) -> bool {
        dot(self.along, delta(self.start, point).after(self.along, 1.0)).sign().is_lt()
    }

    /// Visits the edges of a leaf that share a stretch with the line and have the inside on its left, or else on its right.
    /// Each comes with the end of the edge.
    fn for_each_stretch(&self, leaf: &Leaf, on_left: bool, visit: &mut dyn FnMut(Mouth, Vec2)) {
        let start = DRect::at(self.start.to_f64());
        let is_on_line = |point: Vec2| cross(self.along, delta(self.start, point)).sign().is_eq();
        ask_ring(leaf, |ring| {
            ring.any_edge(
                |near| start.time_to(near, self.along.to_f64()) <= 1.0,
                |index| {
                    let edge = ring.edge(index);
                    let [first, last] = if on_left { [edge.a(), edge.b()] } else { [edge.b(), edge.a()] };
                    let point = if self.is_before(first, self.start) { self.start } else { first };
                    if is_on_line(first) && is_on_line(last) && self.is_before(point, last) && self.goes_beyond(point) {
                        let face = ring.edge(if on_left { ring.previous(index) } else { ring.next(index) }).delta();
                        visit(Mouth { point, face, part: leaf.id.part }, last);
                    }
                    false
                },
            )
        });
    }
}

/// The start of the first stretch of a line that has solid tiles on both sides.
fn first_mouth(grid: &Composite, line: Line) -> Option<Mouth> {
    let mut best = None::<Mouth>;
    let motion = line.along.to_f64();
    grid.along(DRect::at(line.start.to_f64()), motion, 1.0, |leaf| {
        line.for_each_stretch(leaf, true, &mut |left, left_end| {
            let stretch = Segment::between(left.point, left_end).extent();
            grid.any_leaf(&Scope::within(stretch.into(), Grain::Cells), &mut |other| {
                line.for_each_stretch(other, false, &mut |right, right_end| {
                    let later = if line.is_before(left.point, right.point) { right } else { left };
                    let is_shared = line.is_before(later.point, left_end) && line.is_before(later.point, right_end);
                    if is_shared && best.is_none_or(|best| line.is_before(later.point, best.point)) {
                        best = Some(later);
                    }
                });
                false
            });
        });
        best.map_or(1.0, |best| (best.point.to_f64() - line.start.to_f64()).length() / motion.length())
    });
    best
}
