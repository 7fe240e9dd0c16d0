//! The contact of overlapping shapes that are not both convex: the way out that `regions` finds, as a push in f32 that the
//! exact test accepts.
//!
//! The nearest free point may be a pocket that no such push reaches, or put a thin shape in a seam. Then the search is
//! repeated, with an ever wider margin around the solids.

use super::convex::padded_depth;
use super::regions::{Budget, Grouping, Probe, Search, tolerance};
use super::{Contact, Relation, fast, pair};
use crate::math::scalar::{TINIEST, greater, lesser, round, ulp};
use crate::math::{DVec2, Few, Pose, Vec2};
use crate::query::gauge::extent_of;
use crate::shape::{View, ViewStorage};

/// The work that the way out of one contact may take.
pub const CONTACT_BUDGET: usize = 1_000_000;

/// A margin of this many tolerances closes seams, and is so small that a way out past a round corner hardly grows.
const SEAM_TOLERANCES: f64 = 4.0;

/// In a turned grid, a block and the cells that it stands for are each rounded by up to √2 / 2 ulps.
const TURNED_BLOCK_ULPS: f64 = 1.5;

/// Past a margin of this many ulps, only the end of the number range can be what keeps the shapes together.
const MAX_MARGIN_ULPS: f64 = 64.0;

/// [`Collide::contact`](super::Collide::contact) for one of many in a call, which share a budget.
pub fn contact_within(a: View, b: View, budget: &Budget) -> Option<Contact> {
    if a.is_convex() && b.is_convex() {
        return fast::contact(a, b);
    }
    budget.with_at_most(CONTACT_BUDGET, |budget| pair::contact_within(a, b, budget))
}

pub fn penetration(a: View, b: View, budget: &Budget) -> Contact {
    let mut search = search_between(a, b, budget);
    let magnitude = search.magnitude;
    let magnitudes = moved_magnitudes(a);
    let solids = &mut |probe: &mut Probe| probe.offer(b, Grouping::Merged, &mut |_| true);
    let margin = first_margin([a, b], magnitude);
    search.margin = margin;
    let mut unreached = None;
    while search.margin <= MAX_MARGIN_ULPS * ulp(magnitude) {
        let exit = search.nearest(solids, &|_| true).unwrap_or_default();
        // Near zero, f32 is so fine that it would keep the noise.
        let denoised = |value: f64| if value.abs() <= tolerance(magnitude) { 0.0 } else { value };
        let push = DVec2::new(denoised(exit.x), denoised(exit.y));
        if push != DVec2::ZERO {
            // The cells of a turned block may lie as far behind it as before it.
            let points = || touching_points(Search { origin: exit, margin: search.margin + margin, ..search }, b);
            if let Some((normal, depth)) = round_push(push, magnitudes, &|push| is_freed_by(a, push, b)) {
                return Contact::new(normal, depth, points());
            }
            let depth = greater(round(push.length()), TINIEST);
            unreached.get_or_insert_with(|| Contact::new(push.unit().round(), depth, points()));
        }
        search.margin = match search.margin {
            0.0 if tolerance(magnitude) > 0.0 => SEAM_TOLERANCES * tolerance(magnitude),
            margin => greater(2.0 * margin, ulp(magnitudes.magnitude() + push.length())),
        };
    }
    unreached.unwrap_or(Contact::new(Vec2::new(0.0, 1.0), TINIEST, [a.loose_bounds().center(); 2]))
}

/// For shapes that touch: the direction in which `a` gets clear of `b` fastest. `None` in a slot that it just fits.
pub fn direction_away(a: View, b: View, budget: &Budget) -> Option<DVec2> {
    /// In margins: enough to get out of a wedge of 15°.
    const REACH: f64 = 8.0;
    let search = search_between(a, b, budget);
    let margin = ulp(search.magnitude);
    let search = Search { limit: REACH * margin, margin, ..search };
    let exit = search.nearest(&mut |probe| probe.offer(b, Grouping::Single, &mut |_| true), &|_| true)?;
    (exit != DVec2::ZERO).then(|| exit.unit())
}

fn search_between<'a>(a: View<'a>, b: View, budget: &'a Budget) -> Search<'a> {
    let [own, other] = [extent_of(a), extent_of(b)];
    // Two shapes that are not convex may interlock, so their way out is often longer than they are wide.
    let is_plain = a.is_convex() || b.is_convex();
    let width = if is_plain { lesser(own.size().magnitude(), other.size().magnitude()) } else { f64::INFINITY };
    let magnitude = own.union(other).magnitude();
    Search { shape: a, origin: DVec2::ZERO, limit: f64::INFINITY, margin: 0.0, width, magnitude, budget }
}

/// Whether a push of `a` ends its overlap with `b`, by the exact test.
pub fn is_freed_by(a: View, push: Vec2, b: View) -> bool {
    fast::relation(a.posed(Pose::at(push), &mut ViewStorage::default()), b) != Relation::Overlapping
}

/// The largest coordinates that a push changes.
fn moved_magnitudes(shape: View) -> DVec2 {
    match shape {
        View::Circle(circle) => circle.center().to_f64().abs(),
        View::Capsule(capsule) => capsule.axis().extent().magnitudes(),
        _ if shape.is_composite() => shape.loose_bounds().magnitudes(),
        _ => shape.bounds().magnitudes(),
    }
}

/// It spares a first search that would end in a seam of a grid, or in a cell that its block does not quite hold.
fn first_margin([a, b]: [View; 2], magnitude: f64) -> f64 {
    let margin_for = |grid: View, other: View| match grid.composite().filter(|it| it.is_grid()) {
        Some(grid) if !grid.pose.rotation().keeps_axes() => TURNED_BLOCK_ULPS * ulp(magnitude),
        Some(_) if other.as_thin().is_some() => SEAM_TOLERANCES * tolerance(magnitude),
        _ => 0.0,
    };
    greater(margin_for(a, b), margin_for(b, a))
}

/// A normal and a depth whose product is next to `push` and `frees` the shape. `magnitudes` are those of the coordinates that move.
fn round_push(push: DVec2, magnitudes: DVec2, frees: &dyn Fn(Vec2) -> bool) -> Option<(Vec2, f32)> {
    let normal = push.unit().round();
    let depth = greater(round(push.length()), TINIEST);
    let neighbours = |value: f32| [value, value.next_up(), value.next_down()];
    let first_tries = [depth, depth.next_up(), padded_depth(push.length(), push.unit(), magnitudes)];
    // To enter a slot of the shape's own width, the push must be exactly right on one axis. `normal * depth` is rounded, so
    // try the neighbouring f32 values of each.
    let normals = neighbours(normal.x).into_iter().flat_map(|x| neighbours(normal.y).each(|y| Vec2::new(x, y)));
    let slanted = normals.filter(|_| normal.x != 0.0 && normal.y != 0.0);
    let other_tries = slanted.flat_map(|normal| neighbours(depth).each(|depth| (normal, depth)));
    let mut tries = first_tries.each(|depth| (normal, depth)).into_iter().chain(other_tries);
    tries.find(|&(normal, depth)| depth > 0.0 && (normal * depth).is_finite() && frees(normal * depth))
}

/// Where a solid touches the shape at the end of its way out. Of several faces, it is the one that lies most squarely across that.
fn touching_points(at_exit: Search, solid: View) -> [Vec2; 2] {
    let way = at_exit.origin.unit();
    let reached = extent_of(at_exit.shape).shifted(at_exit.origin).grown(at_exit.margin);
    let solids = &mut |probe: &mut Probe| probe.offer(solid, Grouping::Single, &mut |_| true);
    let keep = |best: &mut Option<([f32; 4], [DVec2; 2])>, normal: DVec2, ends: [DVec2; 2]| {
        // Between two thin pieces, the normal may point either way.
        let (normal, [first, last]) =
            if normal.dot(way) < 0.0 { (-normal, [ends[1], ends[0]]) } else { (normal, ends) };
        let face = [normal.dot(way), normal.y, normal.x, first.dot(normal)].each(round);
        match best {
            Some((best_face, ends)) if face == *best_face => {
                let is_before = |a: DVec2, b: DVec2| normal.cross(b - a) > 0.0;
                ends[0] = if is_before(first, ends[0]) { first } else { ends[0] };
                ends[1] = if is_before(ends[1], last) { last } else { ends[1] };
            }
            Some((best_face, _)) if face < *best_face => {}
            _ => *best = Some((face, [first, last])),
        }
    };
    let touch_within = |margin: f64| {
        let mut best = None;
        Search { margin, ..at_exit }.for_each_touch(solids, &mut |normal, ends| keep(&mut best, normal, ends));
        best
    };
    // A ring that is thinner than rounding may have been taken a little too far.
    let best = [0.0, ulp(at_exit.magnitude)].into_iter().map(|more| at_exit.margin + more).find_map(touch_within);
    // A shape that is smaller than the noise may seem to touch anywhere on an edge.
    let ends = best.map_or([reached.center(); 2], |(_, ends)| ends);
    ends.each(|end| end.max(reached.min).min(reached.max).round())
}
