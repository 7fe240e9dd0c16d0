//! Short cuts for the commonest pairs. Each gives `None` where it has no answer.

use super::Relation;
use crate::exact::{Reach, delta, point_gap};
use crate::math::Vec2;
use crate::shape::{Rect, View};

#[inline(always)]
pub fn relation(a: View, b: View) -> Option<Relation> {
    Some(match (a, b) {
        (View::Rect(a), View::Rect(b)) => rects(a, b),
        (View::Circle(a), View::Circle(b)) => points(a.center(), b.center(), Reach(a.radius(), b.radius())),
        (View::Rect(rect), View::Circle(circle)) | (View::Circle(circle), View::Rect(rect))
            if circle.radius() > 0.0 =>
        {
            let nearest = circle.center().max(rect.min()).min(rect.max());
            points(nearest, circle.center(), Reach(circle.radius(), 0.0))
        }
        _ => return None,
    })
}

#[inline(always)]
fn rects(a: &Rect, b: &Rect) -> Relation {
    let (p, q) = (a.lanes(), b.lanes());
    let overlapping = (p[0] < q[2]) & (p[1] < q[3]) & (q[0] < p[2]) & (q[1] < p[3]);
    match (a.meets(b), overlapping) {
        (_, true) => Relation::Overlapping,
        (true, _) => Relation::Touching,
        _ => Relation::Apart,
    }
}

#[inline(always)]
fn points(a: Vec2, b: Vec2, reach: Reach) -> Relation {
    Relation::from_gap(point_gap(delta(a, b), reach).sign())
}
