//! Ear clipping, with exact turns.

use crate::exact::{delta, side};
use crate::math::Vec2;
use crate::shape::Ring;
use crate::world::Triangles;

impl Triangles {
    /// Triangles that tile a simple ring. In all but the last, the third vertex and the first span a diagonal.
    /// The work is quadratic, and is skipped if the ring is that of the last call.
    pub(super) fn of(&mut self, ring: &Ring) -> &[[Vec2; 3]] {
        if !ring.vertices().eq(self.ring.iter().copied()) {
            self.ring.clear();
            self.ring.extend(ring.vertices());
            self.rest.clone_from(&self.ring);
            self.triangles.clear();
            self.clip_ears();
        }
        &self.triangles
    }

    /// Takes the ear with the shortest diagonal first, so that a mirrored ring is cut in the mirrored way.
    fn clip_ears(&mut self) {
        let Self { rest, diagonals, triangles, .. } = self;
        diagonals.clear();
        diagonals.extend((0..rest.len()).map(|tip| diagonal(rest, tip)));
        while rest.len() >= 3 {
            // Every simple ring has an ear.
            let tip = (1..rest.len()).fold(0, |best, tip| if diagonals[tip] < diagonals[best] { tip } else { best });
            triangles.push(corners(rest, tip));
            rest.remove(tip);
            diagonals.remove(tip);
            for neighbour in [tip + rest.len() - 1, tip].map(|index| index % rest.len()) {
                diagonals[neighbour] = diagonal(rest, neighbour);
            }
        }
    }
}

fn corners(ring: &[Vec2], tip: usize) -> [Vec2; 3] {
    [tip + ring.len() - 1, tip, tip + 1].map(|index| ring[index % ring.len()])
}

/// The squared length of the cut that takes off this vertex. Infinite unless it is the tip of an ear.
fn diagonal(ring: &[Vec2], tip: usize) -> f64 {
    let ear = corners(ring, tip);
    if is_ear(ear, ring) { (ear[2].wide() - ear[0].wide()).length_squared() } else { f64::INFINITY }
}

fn is_ear(corners: [Vec2; 3], ring: &[Vec2]) -> bool {
    let sides = [0, 1, 2].map(|index| delta(corners[index], corners[(index + 1) % 3]));
    let intrudes = |vertex: &Vec2| !corners.contains(vertex) && sides.iter().all(|&line| side(line, *vertex).is_ge());
    side(sides[0], corners[2]).is_gt() && !ring.iter().any(intrudes)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Polygon;
    use crate::random::Rng;

    /// Twice the signed area, which is exact for small whole numbers.
    fn area(ring: &[Vec2]) -> f64 {
        (0..ring.len()).map(|index| ring[index].wide().cross(ring[(index + 1) % ring.len()].wide())).sum()
    }

    #[test]
    fn triangles_tile_rings_with_many_vertices_in_line() {
        let (mut rng, mut triangles) = (Rng(1), Triangles::default());
        let mut polygon = || Polygon::new((0..5 + rng.below(5)).map(|_| rng.pair(0.0, 5.0).map(f32::floor))).ok();
        for polygon in core::iter::repeat_with(&mut polygon).flatten().take(3000) {
            let (ring, pieces) = (polygon.vertices(), triangles.of(&polygon.packed().ring()));
            assert!(pieces.iter().all(|piece| area(piece) > 0.0), "{polygon:?}");
            assert_eq!(pieces.iter().map(|piece| area(piece)).sum::<f64>(), area(ring), "{polygon:?}");
        }
    }
}
