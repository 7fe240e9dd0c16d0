//! How far a polygon's vertices may be disturbed before it must be validated again.
//!
//! A polygon's *clearance* is a length such that, if no vertex moves by half of it, a convex polygon stays strictly
//! convex and a concave one stays simple. It is measured once. Where rounding is small beside it, a pose can be applied
//! to each vertex with no further check.

use super::crossing::{sweep, sweep_order};
use super::draft::{Convexity, Draft};
use super::{Ring, Segment};
use crate::exact::{Vector, delta};
use crate::math::Vec2;
use crate::math::scalar::{greater, lesser, round_down, sort_key, sqrt};
use alloc::collections::BTreeSet;

/// Up to this many vertices, measuring from each to every edge is faster than sweeping.
const FEW_VERTICES: usize = 64;

/// The clearance of a valid ring. It is computed in f64, whose noise is far below the rounding that it is held against.
pub fn measure(ring: &Ring, convexity: Convexity) -> f32 {
    round_down(match convexity {
        Convexity::Convex => least((0..ring.len()).map(|index| corner_thickness(ring, index))),
        Convexity::Concave if ring.len() <= FEW_VERTICES => narrowest_gap(ring),
        Convexity::Concave => narrowest_gap_by_sweeps(ring),
    })
}

fn least(lengths: impl Iterator<Item = f64>) -> f64 {
    lengths.fold(f64::INFINITY, lesser)
}

/// The least height of the triangle of a vertex and its neighbours. The turn there cannot flip until it is flat.
fn corner_thickness(ring: &Ring, index: usize) -> f64 {
    let before = ring.edge(ring.previous(index)).delta().to_f64();
    let after = ring.edge(index).delta().to_f64();
    let longest = [before, after, before + after].into_iter().map(|side| side.length_squared()).fold(0.0, greater);
    before.cross(after) / sqrt(longest)
}

/// The least distance from a vertex to an edge that is not its own. Edges cannot cross until one such gap has closed.
fn narrowest_gap(ring: &Ring) -> f64 {
    least((0..ring.len()).map(|vertex| {
        let others = (0..ring.len()).filter(|&edge| edge != vertex && edge != ring.previous(vertex));
        least(others.map(|edge| distance(ring.vertex(vertex), ring.edge(edge))))
    }))
}

/// At most `narrowest_gap`, and at least two thirds of it.
///
/// Say that gap is `d`, and its edge is nearer to level than to upright. The upright line through its vertex then meets
/// the edge within √2 `d`, or else the edge ends that near to the vertex. So it is enough to look straight up and down
/// from each vertex, the same sideways, and at the closest two vertices.
fn narrowest_gap_by_sweeps(ring: &Ring) -> f64 {
    /// Above √2.
    const MAX_EXCESS: f64 = 1.5;
    let transposed = Draft::new(ring.vertices().map(|vertex| Vec2::new(vertex.y, vertex.x)).collect());
    let transposed = Ring { links: ring.links, ..transposed.ring() };
    let order = sweep_order(ring);
    let upright = narrowest_upright_gap(ring, &order);
    let sideways = narrowest_upright_gap(&transposed, &sweep_order(&transposed));
    closest_vertices(ring, &order, lesser(upright, sideways)) / MAX_EXCESS
}

fn narrowest_upright_gap(ring: &Ring, order: &[usize]) -> f64 {
    let mut narrowest = f64::INFINITY;
    sweep(ring, order, &mut |vertex, neighbours| {
        let gaps = neighbours.into_iter().flatten().map(|edge| distance(ring.vertex(vertex), ring.edge(edge)));
        narrowest = lesser(narrowest, least(gaps));
        false
    });
    narrowest
}

/// The distance between the closest two vertices, or `closest` if that is less. Each is compared with the earlier ones
/// in a box of that size, which holds only a few.
fn closest_vertices(ring: &Ring, order: &[usize], mut closest: f64) -> f64 {
    let by_height = |index: usize| (sort_key(ring.vertex(index).y), index);
    let mut strip = BTreeSet::new();
    let mut oldest = 0;
    for &index in order {
        let vertex = ring.vertex(index).to_f64();
        while vertex.x - f64::from(ring.vertex(order[oldest]).x) > greater(closest, 0.0) {
            strip.remove(&by_height(order[oldest]));
            oldest += 1;
        }
        let lowest = (sort_key(round_down(vertex.y - closest)), 0);
        let upwards = strip.range(lowest..).map(|&(_, other)| ring.vertex(other).to_f64() - vertex);
        closest =
            lesser(closest, least(upwards.take_while(|offset| offset.y <= closest).map(|offset| offset.length())));
        strip.insert(by_height(index));
    }
    closest
}

fn distance(point: Vec2, edge: Segment) -> f64 {
    let offset = delta(edge.a(), point).to_f64();
    let along = edge.delta().to_f64();
    let share = (offset.dot(along) / along.length_squared()).clamp(0.0, 1.0);
    (offset - along * share).length()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rotation;
    use crate::random::Rng;

    #[test]
    fn sweeps_find_the_narrowest_gap_within_a_third() {
        let mut rng = Rng(1);
        for _ in 0..400 {
            let count = 6 + rng.below(150);
            let stretch = rng.pick(&[0.01, 1.0, 30.0]);
            let spoke = |index| Rotation::from_degrees(360.0 * index as f32 / count as f32);
            let star = (0..count).map(|index| spoke(index).rotate([rng.range(1.0, 50.0), 0.0]));
            let draft = Draft::new(star.map(|vertex| Vec2::new(vertex.x * stretch, vertex.y)).collect());
            let truth = narrowest_gap(&draft.ring());
            let found = narrowest_gap_by_sweeps(&draft.ring());
            assert!(found <= truth && truth <= 1.501 * found, "{found} for {truth}: {:?}", draft.vertices);
        }
    }
}
