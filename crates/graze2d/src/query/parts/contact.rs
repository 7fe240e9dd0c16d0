//! The contact of a whole grid or compound, from those of its leaves.

use super::gap;
use super::penetration::{direction_away, penetration};
use super::relation::{exact_grain, relation};
use super::search::{Grain, any_pair, is_grid};
use crate::math::{DVec2, Pose, Vec2};
use crate::query::{Contact, Relation, fast};
use crate::shape::{View, ViewStorage};

/// A normal at more than about 84° to the direction that leads away is that of a hidden face.
const LEAST_EXPOSED_COS: f64 = 0.1;

/// `frees` tells exactly whether a push of `a` ends the overlap.
pub fn contact(a: View, b: View, frees: &dyn Fn(Vec2) -> bool) -> Option<Contact> {
    match relation(a, b) {
        Relation::Apart => None,
        Relation::Touching => touch(a, b),
        Relation::Overlapping if is_grid(a) && is_grid(b) => deepest(a, b, Grain::Cells).0,
        Relation::Overlapping => {
            // No way out of all the leaves is shorter than that out of the deepest.
            let (deepest, _) = deepest(a, b, Grain::Blocks);
            let is_enough = |contact: &Contact| contact.depth > 0.0 && frees(contact.normal * contact.depth);
            deepest.filter(is_enough).or_else(|| {
                let (normal, depth) = penetration(a, b, deepest, frees);
                let gap = gap(a.posed(Pose::at(normal * depth), &mut ViewStorage::default()), b, f64::INFINITY)?;
                Some(Contact::new(normal, depth, gap.points.map(DVec2::round)))
            })
        }
    }
}

/// The deepest contact of any two leaves, and how many contacts there are. Of equally deep ones, it is the longest.
fn deepest(a: View, b: View, grain: Grain) -> (Option<Contact>, usize) {
    let mut best = None::<Contact>;
    let mut count = 0;
    any_pair([a, b], None, grain, &mut |first, second| {
        if let Some(contact) = fast::contact(first.shape, second.shape) {
            best = Some(best.map_or(contact, |best| combined(best, contact)));
            count += 1;
        }
        false
    });
    (best, count)
}

/// Two contacts on one face make one long stretch. Of any others, the deeper is kept, or else the longer.
fn combined(a: Contact, b: Contact) -> Contact {
    let tangent = a.normal.to_f64().left();
    let points = || a.points().iter().chain(b.points()).copied();
    let height = |point: Vec2| point.to_f64().dot(a.normal.to_f64());
    if (a.normal, a.depth) == (b.normal, b.depth) && height(a.points()[0]) == height(b.points()[0]) {
        let by_place = |p: &Vec2, q: &Vec2| p.to_f64().dot(tangent).total_cmp(&q.to_f64().dot(tangent));
        let ends = [points().min_by(by_place), points().max_by(by_place)];
        return Contact::new(a.normal, a.depth, ends.map(|end| end.unwrap_or(a.points()[0])));
    }
    let length = |points: &[Vec2]| (points[points.len() - 1].to_f64() - points[0].to_f64()).length();
    if (b.depth, length(b.points())) > (a.depth, length(a.points())) { b } else { a }
}

/// Shapes that touch at a seam touch the corners of two leaves, whose own normals may be those of hidden faces.
fn touch(a: View, b: View) -> Option<Contact> {
    let (contact, count) = deepest(a, b, exact_grain([a, b]));
    let contact = contact?;
    let &[point] = contact.points() else { return Some(contact) };
    let away = (count > 1 && !(is_grid(a) && is_grid(b))).then(|| direction_away(a, b)).flatten();
    let instead = away.filter(|away| away.dot(contact.normal.to_f64()) < LEAST_EXPOSED_COS);
    Some(instead.map_or(contact, |away| Contact::new(away.round(), 0.0, [point; 2])))
}
