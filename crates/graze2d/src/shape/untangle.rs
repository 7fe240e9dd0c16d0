//! Mends a concave outline that rounding has made cross or touch itself, where a neck, a slit or a spike was
//! thinner than an f32 step.
//!
//! Each round nudges the vertices of the edges that clash, and drops those that no nudge helps and that add nothing
//! to the shape. The allowance starts at one step and doubles, so the search ends; nearly always in its first rounds.

use super::Outline;
use crate::math::scalar::{greater, lesser, round_up, step};
use crate::math::{Vec2, Wide};
use alloc::vec::Vec;

/// Rounds at each allowance: one vertex may have to make room for another.
const ROUNDS_PER_ALLOWANCE: usize = 3;

/// A ring no broader than this many allowances is nearer to its hull than nudges would leave it.
const HULL_ALLOWANCES: f64 = 3.0;

const DIRECTIONS: [(f64, f64); 8] =
    [(1.0, 0.0), (-1.0, 0.0), (0.0, 1.0), (0.0, -1.0), (1.0, 1.0), (-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0)];

/// Settles the outline. False if it is so thin that its hull should stand in.
#[cold]
pub fn untangle(outline: &mut Outline) -> bool {
    if outline.ring.len() < 3 {
        return false;
    }
    outline.index();
    let mut allowance = step(outline.bounds().magnitudes().magnitude());
    let breadth = breadth(&outline.ring);
    while outline.ring.len() >= 3 && breadth > HULL_ALLOWANCES * allowance {
        for _ in 0..ROUNDS_PER_ALLOWANCE {
            nudge_vertices(outline, allowance);
            if outline.settle() {
                return true;
            }
        }
        drop_vertices(outline, allowance);
        if outline.settle() {
            return true;
        }
        allowance *= 2.0;
    }
    false
}

/// The width of a strip that holds the ring, along a chord that is nearly its longest.
fn breadth(ring: &[Vec2]) -> f64 {
    let offsets = |from: Wide| ring.iter().map(move |vertex| vertex.wide() - from);
    let farthest =
        |from| offsets(from).fold(Wide::ZERO, |a, b| if b.length_squared() > a.length_squared() { b } else { a });
    let start = ring[0].wide() + farthest(ring[0].wide());
    let chord = farthest(start);
    let across = offsets(start).map(|offset| chord.cross(offset));
    let (low, high) = across.fold((0.0, 0.0), |(low, high), area| (lesser(low, area), greater(high, area)));
    if low == high { 0.0 } else { (high - low) / chord.length() }
}

/// How many edges clash with the two at this vertex, counting up to `limit`. Since the tree was built, no vertex has
/// moved further than twice the allowance.
fn clashes(outline: &Outline, vertex: usize, allowance: f64, limit: usize) -> usize {
    let mut count = 0;
    for edge in [outline.previous(vertex), vertex] {
        let (segment, margin) = (outline.edge(edge), round_up(2.0 * allowance));
        outline.any_edge(
            |bounds| segment.may_meet(&bounds.grown(margin)),
            |other| {
                count += usize::from(other != edge && outline.edges_clash(edge, other));
                count >= limit
            },
        );
    }
    count
}

fn nudge_vertices(outline: &mut Outline, allowance: f64) {
    /// No nudge mends a knot this dense, and counting it all would take quadratic time.
    const HOPELESS: usize = 16;
    if outline.ring.len() < 3 {
        return;
    }
    outline.index();
    for vertex in 0..outline.ring.len() {
        let start = outline.ring[vertex];
        let (mut fewest, mut best) = (clashes(outline, vertex, allowance, HOPELESS), start);
        for (x, y) in DIRECTIONS {
            if fewest == 0 || fewest >= HOPELESS {
                break;
            }
            outline.ring[vertex] = (start.wide() + Wide::new(x, y) * allowance).round();
            let count = clashes(outline, vertex, allowance, fewest);
            if count < fewest {
                (fewest, best) = (count, outline.ring[vertex]);
            }
        }
        outline.ring[vertex] = best;
    }
}

/// Drops each clashing vertex that lies within the allowance of the last one kept, or of the edge that replaces it.
fn drop_vertices(outline: &mut Outline, allowance: f64) {
    if outline.ring.len() < 3 {
        return;
    }
    outline.index();
    let (mut kept, mut follows_kept) = (Vec::<Vec2>::new(), true);
    for (index, &vertex) in outline.ring.iter().enumerate() {
        let before = kept.last().copied().unwrap_or(outline.ring[outline.previous(index)]).wide();
        let (offset, chord) = (vertex.wide() - before, outline.ring[outline.next(index)].wide() - before);
        // Two neighbours are not both dropped for the chord's sake, or their errors would add up.
        let along = if follows_kept && chord != Wide::ZERO { offset.dot(chord) / chord.length_squared() } else { 0.0 };
        let error = (offset - chord * along.clamp(0.0, 1.0)).magnitude();
        follows_kept = error > allowance || clashes(outline, index, allowance, 1) == 0;
        kept.extend(follows_kept.then_some(vertex));
    }
    outline.ring = kept;
}
