//! graze2d's `World`, driven through its public API. Bodies go in one at a time, as in a game.

use crate::answers::Pairs;
use crate::peers::{FindPairs, Index, LiveIndex, RayIndex};
use crate::scenes::{Aabb, Ray};
use graze2d::{Body, BodyId, Filter, Rect, World};

/// Box `i` is the body with index `i`.
#[derive(Clone)]
pub struct Ours {
    world: World,
    ids: Vec<BodyId>,
}

/// A box's size at its low corner. Moving scenes are on a grid, where the sum is exact.
fn moving_body(b: &Aabb) -> Body {
    Body::moving(Rect::new(0.0, 0.0, b.max[0] - b.min[0], b.max[1] - b.min[1])).at(b.min)
}

impl Ours {
    pub fn new(moving: &[Aabb], fixed: &[Aabb]) -> Self {
        let mut world = World::new();
        let bodies = moving.iter().map(moving_body).chain(fixed.iter().map(|b| Body::fixed(b.rect())));
        let ids = bodies.map(|body| world.insert(body).expect("a finite body")).collect();
        Self { world, ids }
    }

    /// Moves every moving body, and then finds the pairs.
    pub fn frames(mut self, threaded: bool) -> FindPairs<'static> {
        let mut pairs = Vec::new();
        Box::new(move |boxes, out: &mut Pairs| {
            for (&id, b) in self.ids.iter().zip(boxes) {
                self.world.set_position(id, b.min).expect("a living body");
            }
            if threaded {
                self.world.par_pairs(&mut pairs)
            } else {
                self.world.pairs(&mut pairs)
            }
            out.extend(pairs.iter().map(|pair| (pair.a.index() as u32, pair.b.index() as u32)));
        })
    }
}

impl Index for Ours {
    fn build(boxes: &[Aabb]) -> Self {
        Self::new(&[], boxes)
    }

    fn query(&mut self, region: &Aabb, mut found: impl FnMut(u32)) {
        self.world.intersecting(&region.rect(), Filter::ALL).for_each(|id| found(id.index() as u32));
    }
}

impl RayIndex for Ours {
    fn cast(&mut self, _: &[Aabb], ray: &Ray) -> Option<f32> {
        let to = [0, 1].map(|axis| ray.origin[axis] + ray.length * ray.dir[axis]);
        self.world.raycast(ray.origin, to, Filter::ALL).map(|(_, hit)| hit.time * ray.length)
    }
}

impl LiveIndex for Ours {
    fn shift(&mut self, boxes: &[Aabb], index: usize) {
        self.world.set_position(self.ids[index], boxes[index].min).expect("a living body");
    }

    fn respawn(&mut self, boxes: &[Aabb], index: usize) {
        self.world.remove(self.ids[index]).expect("a living body");
        self.ids[index] = self.world.insert(moving_body(&boxes[index])).expect("a finite body");
    }

    fn find(&mut self, _: &[Aabb], region: &Aabb, found: impl FnMut(u32)) {
        self.query(region, found);
    }
}
