//! Ear clipping, with exact turns.

use crate::exact::{delta, side};
use crate::math::Vec2;
use crate::world::Triangles;
use alloc::borrow::ToOwned;

impl Triangles {
    /// Triangles that tile a simple ring. In all but the last, the third vertex and the first span a diagonal.
    /// The work is quadratic, and is skipped if the ring is that of the last call.
    pub(super) fn of(&mut self, ring: &[Vec2]) -> &[[Vec2; 3]] {
        if self.ring != ring {
            ring.clone_into(&mut self.ring);
            ring.clone_into(&mut self.rest);
            self.triangles.clear();
            self.clip_ears();
        }
        &self.triangles
    }

    fn clip_ears(&mut self) {
        // Every simple ring has an ear, so the misses never come full circle.
        let (mut tip, mut misses) = (0, 0);
        while self.rest.len() >= 3 && misses < self.rest.len() {
            let count = self.rest.len();
            tip %= count;
            let corners = [(tip + count - 1) % count, tip, (tip + 1) % count].map(|index| self.rest[index]);
            if is_ear(corners, &self.rest) {
                self.triangles.push(corners);
                self.rest.remove(tip);
                misses = 0;
            } else {
                misses += 1;
            }
            tip += 1;
        }
    }
}

fn is_ear(corners: [Vec2; 3], ring: &[Vec2]) -> bool {
    let sides = [0, 1, 2].map(|index| delta(corners[index], corners[(index + 1) % 3]));
    let intrudes = |vertex: &Vec2| !corners.contains(vertex) && sides.iter().all(|&line| side(line, *vertex).is_ge());
    side(sides[0], corners[2]).is_gt() && !ring.iter().any(intrudes)
}
