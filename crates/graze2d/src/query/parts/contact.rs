//! The contact of a whole grid or compound, from those of its leaves.

use super::gap;
use super::relation::{exact_grain, relation};
use super::search::{Grain, any_pair, is_grid};
use super::way_out::{direction_away, way_out};
use crate::math::{Pose, Vec2, Wide};
use crate::query::{Contact, Relation, fast};
use crate::shape::{Room, View};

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
                let (normal, depth) = way_out(a, b, deepest, frees);
                let gap = gap(a.posed(Pose::at(normal * depth), &mut Room::default()), b, f64::INFINITY)?;
                Some(Contact::new(normal, depth, gap.points.map(Wide::round)))
            })
        }
    }
}

/// The deepest contact of any two leaves, and how many contacts there are. Of equally deep ones, it is the longest.
fn deepest(a: View, b: View, grain: Grain) -> (Option<Contact>, usize) {
    let (mut best, mut count) = (None::<Contact>, 0);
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
    let tangent = a.normal.wide().left();
    let points = || a.points().iter().chain(b.points()).copied();
    let height = |point: Vec2| point.wide().dot(a.normal.wide());
    if (a.normal, a.depth) == (b.normal, b.depth) && height(a.points()[0]) == height(b.points()[0]) {
        let by_place = |p: &Vec2, q: &Vec2| p.wide().dot(tangent).total_cmp(&q.wide().dot(tangent));
        let ends = [points().min_by(by_place), points().max_by(by_place)];
        return Contact::new(a.normal, a.depth, ends.map(|end| end.unwrap_or(a.points()[0])));
    }
    let length = |points: &[Vec2]| (points[points.len() - 1].wide() - points[0].wide()).length();
    if (b.depth, length(b.points())) > (a.depth, length(a.points())) { b } else { a }
}

/// Shapes that touch at a seam touch the corners of two leaves, whose own normals may be those of hidden faces.
fn touch(a: View, b: View) -> Option<Contact> {
    let (contact, count) = deepest(a, b, exact_grain([a, b]));
    let contact = contact?;
    let &[point] = contact.points() else { return Some(contact) };
    let away = (count > 1 && !(is_grid(a) && is_grid(b))).then(|| direction_away(a, b)).flatten();
    let instead = away.filter(|away| away.dot(contact.normal.wide()) < LEAST_EXPOSED_COS);
    Some(instead.map_or(contact, |away| Contact::new(away.round(), 0.0, [point; 2])))
}
