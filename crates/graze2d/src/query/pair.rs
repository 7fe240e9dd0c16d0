//! Picks the method for two shapes by their forms. A concave shape always goes second, and composites go
//! to `composite`.

use super::convex::{Gap, Goal, TimeOfImpact};
use super::penetration::{CONTACT_BUDGET, penetration};
use super::regions::Budget;
use super::{Contact, Relation, composite, concave, convex, fast};
use crate::exact::Delta;
use crate::math::scalar::{TINIEST, greater, round};
use crate::math::{Vec2, middle};
use crate::shape::{Form, FormStorage, View};

/// `None` if either shape is a point that is not finite.
fn with_forms<R>(a: View, b: View, query: impl FnOnce(Form, Form) -> Option<R>) -> Option<R> {
    let mut first = FormStorage::default();
    let mut second = FormStorage::default();
    if a.is_finite() && b.is_finite() { query(Form::of(a, &mut first), Form::of(b, &mut second)) } else { None }
}

/// False if either shape is a point that is not finite.
#[inline]
fn is_either_composite(a: View, b: View) -> bool {
    (a.is_composite() || b.is_composite()) && a.is_finite() && b.is_finite()
}

/// For shapes that are not composite.
pub fn relation(a: View, b: View) -> Relation {
    if !a.loose_bounds().meets(&b.loose_bounds()) {
        return Relation::Apart;
    }
    with_forms(a, b, |a, b| {
        Some(match (a, b) {
            (Form::Convex(a), Form::Convex(b)) => convex::relation(a, b),
            (Form::Convex(a), Form::Concave(b)) | (Form::Concave(b), Form::Convex(a)) => concave::relation(a, b),
            (Form::Concave(a), Form::Concave(b)) => concave::ring_relation(a, b),
        })
    })
    .unwrap_or(Relation::Apart)
}

/// The gap between shapes that do not overlap.
fn gap(a: Form, b: Form) -> Option<Gap> {
    match (a, b) {
        (Form::Convex(a), Form::Convex(b)) => Some(convex::gap(a, b)),
        (_, Form::Concave(b)) => concave::gap(a, b),
        (Form::Concave(a), _) => concave::gap(b, a).map(Gap::swapped),
    }
}

/// The same, for shapes that are not composite.
pub fn leaf_gap(a: View, b: View) -> Option<Gap> {
    with_forms(a, b, gap)
}

fn any_gap(a: View, b: View) -> Option<Gap> {
    if is_either_composite(a, b) { composite::gap(a, b, f64::INFINITY) } else { leaf_gap(a, b) }
}

pub fn distance(a: View, b: View) -> f32 {
    if fast::relation(a, b) != Relation::Apart {
        return 0.0;
    }
    any_gap(a, b).map_or(f32::INFINITY, |gap| greater(round(gap.width), TINIEST))
}

pub fn nearest_points(a: View, b: View) -> Option<[Vec2; 2]> {
    if fast::relation(a, b) == Relation::Overlapping {
        return None;
    }
    let gap = any_gap(a, b)?;
    let point = middle(gap.points);
    Some([(point + gap.normal * gap.width).round(), point.round()])
}

pub fn contact(a: View, b: View) -> Option<Contact> {
    contact_within(a, b, &Budget::new(CONTACT_BUDGET))
}

pub fn contact_within(a: View, b: View, budget: &Budget) -> Option<Contact> {
    if !a.loose_bounds().meets(&b.loose_bounds()) {
        return None;
    } else if is_either_composite(a, b) {
        return composite::contact(a, b, budget);
    }
    with_forms(a, b, |first, second| match (first, second) {
        (Form::Convex(a), Form::Convex(b)) => convex::contact(a, b),
        _ => match relation(a, b) {
            Relation::Apart => None,
            Relation::Touching => gap(first, second).map(|gap| gap.contact(0.0)),
            Relation::Overlapping => Some(penetration(a, b, budget)),
        },
    })
}

/// A ray or a cast by a finite motion, for shapes that are not composite and do not meet the goal at the start.
pub fn impact(a: View, motion: Delta, b: View, goal: Goal) -> Option<TimeOfImpact> {
    if motion.is_zero() {
        return None;
    }
    with_forms(a, b, |a, b| match (a, b) {
        (Form::Convex(a), Form::Convex(b)) => convex::sweep(a, motion, b, goal),
        (_, Form::Concave(b)) => concave::sweep(a, motion, b, goal),
        (Form::Concave(a), _) => concave::sweep(b, motion.reversed(), a, goal).map(|impact| impact.swapped(motion)),
    })
}
