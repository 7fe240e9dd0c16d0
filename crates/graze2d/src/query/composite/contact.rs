//! The contact of a whole grid or compound, from those of its leaves.

use super::relation::{exact_grain, relation};
use super::search::{Grain, any_pair};
use crate::math::{Few, Vec2};
use crate::query::penetration::{direction_away, is_freed_by, penetration};
use crate::query::regions::Budget;
use crate::query::{Contact, Relation, fast};
use crate::shape::View;

/// A normal at more than about 84° to the direction that leads away is that of a hidden face.
const MIN_EXPOSED_COS: f64 = 0.1;

/// With more leaves near than this, the search for the way out is quicker than a contact with each.
const FEW_LEAVES: usize = 16;

pub fn contact(a: View, b: View, budget: &Budget) -> Option<Contact> {
    match relation(a, b) {
        Relation::Apart => None,
        Relation::Touching => touch(a, b, budget),
        Relation::Overlapping => way_out_of_one_leaf(a, b).or_else(|| Some(penetration(a, b, budget))),
    }
}

/// The commonest case: the way out of one of a few convex leaves leads out of all. No other way can then be shorter.
fn way_out_of_one_leaf(a: View, b: View) -> Option<Contact> {
    let mut deepest = None::<Contact>;
    let mut count = 0;
    let is_too_much = any_pair([a, b], None, Grain::Blocks, &mut |first, second| {
        count += 1;
        let is_simple = count <= FEW_LEAVES && first.shape.is_convex() && second.shape.is_convex();
        if is_simple && let Some(contact) = fast::contact(first.shape, second.shape) {
            deepest = Some(deepest.map_or(contact, |deepest| combined(deepest, contact)));
        }
        !is_simple
    });
    deepest.filter(|it| !is_too_much && it.depth > 0.0 && is_freed_by(a, it.normal * it.depth, b))
}

/// Two contacts on one face make one long stretch. Of any others, the deeper is kept, or else the longer.
fn combined(a: Contact, b: Contact) -> Contact {
    let tangent = a.normal.to_f64().left();
    let points = || a.points().iter().chain(b.points()).copied();
    let height = |point: Vec2| point.to_f64().dot(a.normal.to_f64());
    if (a.normal, a.depth) == (b.normal, b.depth) && height(a.points()[0]) == height(b.points()[0]) {
        let by_place = |p: &Vec2, q: &Vec2| p.to_f64().dot(tangent).total_cmp(&q.to_f64().dot(tangent));
        let ends = [points().min_by(by_place), points().max_by(by_place)];
        return Contact::new(a.normal, a.depth, ends.each(|end| end.unwrap_or(a.points()[0])));
    }
    let length = |points: &[Vec2]| (points[points.len() - 1].to_f64() - points[0].to_f64()).length();
    if (b.depth, length(b.points())) > (a.depth, length(a.points())) { b } else { a }
}

/// Shapes that touch at a seam touch the corners of two leaves, whose own normals may be those of hidden faces.
fn touch(a: View, b: View, budget: &Budget) -> Option<Contact> {
    let mut longest = None::<Contact>;
    let mut count = 0;
    any_pair([a, b], None, exact_grain([a, b]), &mut |first, second| {
        if let Some(contact) = fast::contact(first.shape, second.shape) {
            longest = Some(longest.map_or(contact, |longest| combined(longest, contact)));
            count += 1;
        }
        false
    });
    let contact = longest?;
    let &[point] = contact.points() else { return Some(contact) };
    let away = (count > 1).then(|| direction_away(a, b, budget)).flatten();
    let instead = away.filter(|away| away.dot(contact.normal.to_f64()) < MIN_EXPOSED_COS);
    Some(instead.map_or(contact, |away| Contact::new(away.round(), 0.0, [point; 2])))
}
