//! Mends a concave ring that rounding has made cross or touch itself, where a neck, a slit or a spike was
//! thinner than an f32 step.
//!
//! Each round nudges the vertices of the edges that clash, and drops those that no nudge helps and that add nothing
//! to the shape. The allowance starts at one step and doubles, so the search ends; nearly always in its first rounds.

use super::Ring;
use super::draft::{Convexity, Draft};
use crate::math::scalar::{greater, lesser, round_up, ulp};
use crate::math::{DVec2, Vec2};
use alloc::vec::Vec;

/// Rounds at each allowance: one vertex may have to make room for another.
const ROUNDS_PER_ALLOWANCE: usize = 4;

/// A ring no broader than this many allowances is nearer to its hull than nudges would leave it.
const HULL_ALLOWANCES: f64 = 3.0;

const DIRECTIONS: [(f64, f64); 8] =
    [(1.0, 0.0), (-1.0, 0.0), (0.0, 1.0), (0.0, -1.0), (1.0, 1.0), (-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0)];

/// Makes the ring valid. `None` if it is so thin that its hull should stand in.
#[cold]
pub fn untangle(draft: &mut Draft) -> Option<Convexity> {
    if draft.vertices.len() < 3 {
        return None;
    }
    draft.index_edges();
    let mut allowance = ulp(draft.ring().bounds().magnitudes().magnitude());
    let breadth = breadth(&draft.vertices);
    while draft.vertices.len() >= 3 && breadth > HULL_ALLOWANCES * allowance {
        for round in 0..ROUNDS_PER_ALLOWANCE {
            // A nudge that only lessens a clash may put a vertex on the wrong side of a neighbour, for good. So those
            // that end one go first.
            nudge_vertices(draft, allowance, if round == 0 { 0 } else { usize::MAX });
            if let Some(convexity) = draft.validate() {
                return Some(convexity);
            }
        }
        drop_vertices(draft, allowance);
        if let Some(convexity) = draft.validate() {
            return Some(convexity);
        }
        allowance *= 2.0;
    }
    None
}

/// The width of a strip that holds the ring, along a chord that is nearly its longest.
fn breadth(ring: &[Vec2]) -> f64 {
    let offsets = |from: DVec2| ring.iter().map(move |vertex| vertex.to_f64() - from);
    let farthest =
        |from| offsets(from).fold(DVec2::ZERO, |a, b| if b.length_squared() > a.length_squared() { b } else { a });
    let start = ring[0].to_f64() + farthest(ring[0].to_f64());
    let chord = farthest(start);
    let across = offsets(start).map(|offset| chord.cross(offset));
    let (low, high) = across.fold((0.0, 0.0), |(low, high), area| (lesser(low, area), greater(high, area)));
    if low == high { 0.0 } else { (high - low) / chord.length() }
}

/// How many edges clash with the two at this vertex, counting up to `limit`. Since the tree was built, no vertex has
/// moved further than twice the allowance.
fn clashes(ring: &Ring, vertex: usize, allowance: f64, limit: usize) -> usize {
    let mut count = 0;
    for edge in [ring.previous(vertex), vertex] {
        let segment = ring.edge(edge);
        let margin = round_up(2.0 * allowance);
        ring.any_edge(
            |bounds| segment.may_meet(&bounds.grown(margin)),
            |other| {
                count += usize::from(other != edge && ring.edges_clash(edge, other));
                count >= limit
            },
        );
    }
    count
}

/// Moves each vertex to where it has the fewest clashes, unless more than `most_left` remain.
fn nudge_vertices(draft: &mut Draft, allowance: f64, most_left: usize) {
    /// No nudge mends a knot this dense, and counting it all would take quadratic time.
    const HOPELESS: usize = 16;
    if draft.vertices.len() < 3 {
        return;
    }
    draft.index_edges();
    for vertex in 0..draft.vertices.len() {
        let start = draft.vertices[vertex];
        let mut fewest = clashes(&draft.ring(), vertex, allowance, HOPELESS);
        let mut best = start;
        for (x, y) in DIRECTIONS {
            if fewest == 0 || fewest >= HOPELESS {
                break;
            }
            draft.vertices[vertex] = (start.to_f64() + DVec2::new(x, y) * allowance).round();
            let count = clashes(&draft.ring(), vertex, allowance, fewest);
            if count < fewest && count <= most_left {
                (fewest, best) = (count, draft.vertices[vertex]);
            }
        }
        draft.vertices[vertex] = best;
    }
}

/// Drops each clashing vertex that lies within the allowance of the last one kept, or of the edge that replaces it.
fn drop_vertices(draft: &mut Draft, allowance: f64) {
    if draft.vertices.len() < 3 {
        return;
    }
    draft.index_edges();
    let (mut kept, mut follows_kept) = (Vec::<Vec2>::new(), true);
    for (index, &vertex) in draft.vertices.iter().enumerate() {
        let before = kept.last().copied().unwrap_or(draft.vertices[draft.ring().previous(index)]).to_f64();
        let offset = vertex.to_f64() - before;
        let chord = draft.vertices[draft.ring().next(index)].to_f64() - before;
        // Two neighbours are not both dropped for the chord's sake, or their errors would add up.
        let along = if follows_kept && chord != DVec2::ZERO { offset.dot(chord) / chord.length_squared() } else { 0.0 };
        let error = (offset - chord * along.clamp(0.0, 1.0)).magnitude();
        follows_kept = error > allowance || clashes(&draft.ring(), index, allowance, 1) == 0;
        kept.extend(follows_kept.then_some(vertex));
    }
    draft.vertices = kept;
}
