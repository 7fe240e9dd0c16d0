//! Mends a concave ring that rounding has made cross or touch itself, where a neck, a slit or a spike was
//! thinner than an f32 step.
//!
//! Each attempt starts from the ring as it was rounded, and moves only vertices whose edges clash. The first just nudges
//! them by a step. The others first weld each knot into as few vertices as it needs, and may also back a vertex out of
//! the knot. Their allowance doubles, so the search ends; nearly always in its first attempts.
//!
//! Where the boxes of many edges meet, as in the hub of a star, looking for clashes takes quadratic time. So it has a budget.

use super::Ring;
use super::draft::{Convexity, Draft};
use crate::math::scalar::{greater, lesser, round_up, ulp};
use crate::math::{DVec2, Few, Vec2};
use alloc::vec::Vec;
use core::cell::Cell;
use core::iter::{once, successors};

/// Rounds of nudges in an attempt: one vertex may have to make room for another.
const ROUNDS: usize = 4;

/// A ring no broader than this many allowances is nearer to its hull than nudges would leave it.
const HULL_ALLOWANCES: f64 = 3.0;

const DIRECTIONS: [(f64, f64); 8] =
    [(1.0, 0.0), (-1.0, 0.0), (0.0, 1.0), (0.0, -1.0), (1.0, 1.0), (-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0)];

/// The boxes that may be looked at: so many, and so many more for each vertex and each level of its tree.
const MIN_LOOKS: usize = 200_000;
const LOOKS_PER_LEVEL: usize = 64;

/// Why a ring was not mended.
pub enum Unmended {
    /// Its hull should stand in.
    TooThin,
    TooDense,
}

/// Makes the ring valid.
#[cold]
pub fn untangle(draft: &mut Draft) -> Result<Convexity, Unmended> {
    let len = draft.vertices.len();
    if len < 3 {
        return Err(Unmended::TooThin);
    }
    draft.index_edges();
    let rounded = draft.vertices.clone();
    let step = ulp(draft.ring().bounds().magnitudes().magnitude());
    let breadth = breadth(&rounded);
    let looks_left =
        Cell::new(MIN_LOOKS + len.saturating_mul(LOOKS_PER_LEVEL * len.ilog2() as usize).min(usize::MAX / 2));
    let allowances = successors(Some(step), |allowance| Some(2.0 * allowance));
    let attempts = once((step, Moves::Nudges)).chain(allowances.map(|allowance| (allowance, Moves::NudgesAndRetreats)));
    for (allowance, moves) in attempts.take_while(|(allowance, _)| breadth > HULL_ALLOWANCES * allowance) {
        draft.vertices.clone_from(&rounded);
        match attempt(draft, &Terms { allowance, looks_left: &looks_left }, moves) {
            Some(convexity) => return Ok(convexity),
            None if looks_left.get() == 0 => return Err(Unmended::TooDense),
            None => {}
        }
    }
    Err(Unmended::TooThin)
}

/// Those of one attempt.
struct Terms<'a> {
    /// How far an edge may stray.
    allowance: f64,
    looks_left: &'a Cell<usize>,
}

/// Where a vertex may go.
#[derive(Clone, Copy, PartialEq)]
enum Moves {
    Nudges,
    NudgesAndRetreats,
}

fn attempt(draft: &mut Draft, terms: &Terms, moves: Moves) -> Option<Convexity> {
    if moves == Moves::NudgesAndRetreats {
        drop_vertices(draft, terms);
    }
    for round in 0..ROUNDS {
        // A move that only lessens a clash may put a vertex on the wrong side of a neighbour, for good. So those that
        // end one go first.
        let most_left = if round == 0 { 0 } else { usize::MAX };
        move_vertices(draft, terms, moves, most_left);
        let convexity = draft.validate();
        if convexity.is_some() || terms.looks_left.get() == 0 {
            return convexity;
        }
    }
    drop_vertices(draft, terms);
    draft.validate()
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

/// How many edges clash with the two at this vertex, counting up to `limit`. Since the tree was built, no edge has
/// strayed further than twice the allowance. Once the budget is spent it finds none, so nothing more is changed.
fn clashes(ring: &Ring, vertex: usize, terms: &Terms, limit: usize) -> usize {
    let mut count = 0;
    for edge in [ring.previous(vertex), vertex] {
        let segment = ring.edge(edge);
        let margin = round_up(2.0 * terms.allowance);
        ring.any_edge(
            |bounds| {
                let looks_left = terms.looks_left.replace(terms.looks_left.get().saturating_sub(1));
                looks_left > 0 && segment.may_meet(&bounds.grown(margin))
            },
            |other| {
                count += usize::from(other != edge && ring.edges_clash(edge, other));
                count >= limit
            },
        );
    }
    count
}

/// Moves each vertex to where it has the fewest clashes, unless more than `most_left` remain.
fn move_vertices(draft: &mut Draft, terms: &Terms, moves: Moves, most_left: usize) {
    /// No nudge mends a knot this dense, and counting it all would take quadratic time.
    const HOPELESS: usize = 16;
    if draft.vertices.len() < 3 {
        return;
    }
    draft.index_edges();
    for vertex in 0..draft.vertices.len() {
        let start = draft.vertices[vertex];
        let mut fewest = clashes(&draft.ring(), vertex, terms, HOPELESS);
        let mut best = start;
        let directions = if fewest < HOPELESS { &DIRECTIONS[..] } else { &[] };
        let nudges = directions.iter().map(|&(x, y)| DVec2::new(x, y) * terms.allowance);
        let retreat = if moves == Moves::Nudges { None } else { retreat(&draft.ring(), vertex, terms.allowance) };
        for offset in nudges.chain(retreat) {
            if fewest == 0 {
                break;
            }
            draft.vertices[vertex] = (start.to_f64() + offset).round();
            let count = clashes(&draft.ring(), vertex, terms, fewest);
            if count < fewest && count <= most_left {
                (fewest, best) = (count, draft.vertices[vertex]);
            }
        }
        draft.vertices[vertex] = best;
    }
}

/// The offset along the bisector of the vertex's two edges, to where each is an allowance away. `None` if they end
/// before that, as at the tip of a hair.
///
/// ```text
///       ___---- A        Where two spikes meet at a small angle, the vertex between them must lie in the
///   o<__  >i             wedge A o B. No nudge finds so narrow a place. But `i` can go far along it, and
///       ----___ B        still neither of its edges moves by more than the allowance.
/// ```
fn retreat(ring: &Ring, vertex: usize, allowance: f64) -> Option<DVec2> {
    let start = ring.vertex(vertex).to_f64();
    let [back, forth] = [ring.previous(vertex), ring.next(vertex)].each(|end| ring.vertex(end).to_f64() - start);
    // The sum of two unit vectors is as far from the line of each as the sine of their angle.
    let sine = back.cross(forth).abs() / (back.length() * forth.length());
    let along_each = allowance / sine;
    let fits = along_each < lesser(back.length(), forth.length());
    fits.then(|| (back.unit() + forth.unit()) * along_each)
}

/// Drops each clashing vertex that lies within the allowance of the last one kept, or of the edge that replaces it.
fn drop_vertices(draft: &mut Draft, terms: &Terms) {
    if draft.vertices.len() < 3 {
        return;
    }
    draft.index_edges();
    let mut kept = Vec::<Vec2>::new();
    let mut follows_kept = true;
    for (index, &vertex) in draft.vertices.iter().enumerate() {
        let before = kept.last().copied().unwrap_or(draft.vertices[draft.ring().previous(index)]).to_f64();
        let offset = vertex.to_f64() - before;
        let chord = draft.vertices[draft.ring().next(index)].to_f64() - before;
        // Two neighbours are not both dropped for the chord's sake, or their errors would add up.
        let along = if follows_kept && chord != DVec2::ZERO { offset.dot(chord) / chord.length_squared() } else { 0.0 };
        let error = (offset - chord * along.clamp(0.0, 1.0)).magnitude();
        // If the first vertex was dropped, it was measured against the last, which must then stay.
        let stands_in = index + 1 == draft.vertices.len() && kept.first() != draft.vertices.first();
        follows_kept = stands_in || error > terms.allowance || clashes(&draft.ring(), index, terms, 1) == 0;
        kept.extend(follows_kept.then_some(vertex));
    }
    draft.vertices = kept;
}
