//! broccoli and broccoli-rayon.

use super::{FindPairs, Index, RayIndex};
use crate::answers::Pairs;
use crate::scenes::{Aabb, Ray};
use broccoli::axgeom::{self, CastResult, Rect, vec2};
use broccoli::build::{DefaultSorter, TreeEmbryo};
use broccoli::{Tree, aabb::pin::AabbPin, num_level, queries::raycast::AabbRaycast};
use broccoli_rayon::prelude::*;

type Body = (Rect<f32>, u32);

fn bodies(boxes: &[Aabb]) -> impl Iterator<Item = Body> {
    boxes.iter().zip(0..).map(|(b, i)| (broccoli::rect(b.min[0], b.max[0], b.min[1], b.max[1]), i))
}

fn tree(bodies: &mut [Body], leaf_size: usize) -> Tree<'_, Body> {
    let levels = num_level::with_num_elem_in_leaf(bodies.len(), leaf_size);
    let (mut embryo, root) = TreeEmbryo::with_num_level(bodies, levels);
    embryo.recurse(root, &mut DefaultSorter);
    embryo.finish()
}

/// broccoli's default `leaf_size` is 80.
pub fn pairs(leaf_size: usize) -> FindPairs<'static> {
    let mut items = Vec::new();
    Box::new(move |boxes, out| {
        items.clear();
        items.extend(bodies(boxes));
        tree(&mut items, leaf_size).find_colliding_pairs(|a, b| out.push((a.1, b.1)));
    })
}

pub fn pairs_parallel() -> FindPairs<'static> {
    let mut items = Vec::new();
    Box::new(move |boxes, out| {
        items.clear();
        items.extend(bodies(boxes));
        *out = Tree::par_new(&mut items).par_find_colliding_pairs_acc_closure(
            std::mem::take(out),
            |_| Vec::new(),
            |all, mut part| all.append(&mut part),
            |all, a, b| all.push((a.1, b.1)),
        );
    })
}

/// One tree of both sets, keeping the pairs that cross: broccoli's own two-set call only queries box by box.
pub fn pairs_of_both(left: &[Aabb], right: &[Aabb], out: &mut Pairs) {
    let split = left.len() as u32;
    let mut items: Vec<_> = bodies(left).chain(bodies(right).map(|(rect, id)| (rect, split + id))).collect();
    tree(&mut items, 32)
        .find_colliding_pairs(|a, b| out.extend(((a.1 < split) != (b.1 < split)).then_some((a.1, b.1))));
}

pub struct Broccoli(Tree<'static, Body>);

impl Index for Broccoli {
    fn build(boxes: &[Aabb]) -> Self {
        // The tree borrows its bodies; leaking them is harmless in a benchmark.
        Self(tree(bodies(boxes).collect::<Vec<_>>().leak(), 8))
    }

    fn query(&mut self, r: &Aabb, mut found: impl FnMut(u32)) {
        // This query leaves out boxes that only touch, so widen it by one float.
        let min = r.min.map(f32::next_down);
        let max = r.max.map(f32::next_up);
        let mut rect = broccoli::rect(min[0], max[0], min[1], max[1]);
        self.0.find_all_intersect_rect(AabbPin::new(&mut rect), |_, body| found(body.1));
    }
}

impl RayIndex for Broccoli {
    fn cast(&mut self, _: &[Aabb], ray: &Ray) -> Option<f32> {
        let unbounded = axgeom::Ray { point: vec2(ray.origin[0], ray.origin[1]), dir: vec2(ray.dir[0], ray.dir[1]) };
        match self.0.cast_ray(unbounded, AabbRaycast) {
            CastResult::Hit(hit) if hit.mag <= ray.length => Some(hit.mag),
            _ => None,
        }
    }
}
