//! parry2d's `Bvh`.

use super::{FindPairs, Index, PairCache, RayIndex};
use crate::answers::Pairs;
use crate::scenes::{Aabb, Ray};
use parry2d::partitioning::{Bvh, BvhBuildStrategy, BvhLeafUpdateStatus, BvhWorkspace};
use parry2d::{bounding_volume, query};

pub use BvhBuildStrategy::{Binned, Ploc};

#[inline]
pub fn aabb(b: &Aabb) -> bounding_volume::Aabb {
    bounding_volume::Aabb::new(b.min.into(), b.max.into())
}

fn bvh(strategy: BvhBuildStrategy, boxes: &[Aabb]) -> Bvh {
    Bvh::from_iter(strategy, boxes.iter().map(aabb).enumerate())
}

pub fn pairs(strategy: BvhBuildStrategy) -> FindPairs<'static> {
    let mut workspace = BvhWorkspace::default();
    Box::new(move |boxes, out| {
        bvh(strategy, boxes).traverse_bvtt_single_tree::<false>(&mut workspace, &mut |a, b| out.push((a, b)));
    })
}

pub fn pairs_parallel() -> FindPairs<'static> {
    Box::new(|boxes, out| out.append(&mut bvh(Binned, boxes).traverse_bvtt_single_tree_parallel::<false>()))
}

pub fn tree_against_tree(a: &[Aabb], b: &[Aabb], out: &mut Pairs) {
    let (tree_a, tree_b) = (bvh(Binned, a), bvh(Binned, b));
    out.extend(tree_a.leaf_pairs(&tree_b, |x, y| x.intersects(y)).map(|(i, j)| (i, j + a.len() as u32)));
}

/// Tight leaves, refitted each frame. Rebuilt every `rebuild_every` frames, or else optimised incrementally.
pub fn refitted_world(start: &[Aabb], rebuild_every: Option<usize>) -> FindPairs<'static> {
    let mut tree = bvh(Binned, start);
    let mut workspace = BvhWorkspace::default();
    let mut frame = 0;
    Box::new(move |boxes, out| {
        for (b, i) in boxes.iter().zip(0..) {
            tree.insert_or_update_partially(aabb(b), i, 0.0);
        }
        frame += 1;
        match rebuild_every {
            Some(period) if frame % period == 0 => tree.rebuild(&mut workspace, Binned),
            Some(_) => {}
            None => tree.optimize_incremental(&mut workspace),
        }
        tree.refit(&mut workspace);
        tree.traverse_bvtt_single_tree::<false>(&mut workspace, &mut |a, b| out.push((a, b)));
    })
}

/// Fat leaves, change detection and a pair cache.
pub fn cached_world(statics: &[Aabb], margin: f32) -> FindPairs<'_> {
    let fixed = bvh(Binned, statics);
    let mut tree = Bvh::new();
    let (mut workspace, mut cache) = (BvhWorkspace::default(), PairCache::default());
    Box::new(move |boxes, out| {
        cache.moved.clear();
        cache.moved.extend(boxes.iter().zip(0..).map(|(b, i)| {
            !matches!(tree.insert_or_update_partially(aabb(b), i, margin), BvhLeafUpdateStatus::Unchanged)
        }));
        tree.optimize_incremental(&mut workspace);
        tree.refit(&mut workspace);
        cache.forget_moved();
        tree.traverse_bvtt_single_tree::<true>(&mut workspace, &mut |a, b| cache.moving.push((a, b)));
        if !statics.is_empty() {
            for i in (0..boxes.len() as u32).filter(|&i| cache.moved[i as usize]) {
                let fat = tree.leaf_node(i).expect("inserted above").aabb();
                cache.fixed.extend(fixed.intersect_aabb(&fat).map(|s| (s, i)));
            }
        }
        cache.report(statics, boxes, out);
    })
}

pub struct Parry(Bvh);

impl Index for Parry {
    fn build(boxes: &[Aabb]) -> Self {
        Self(bvh(Binned, boxes))
    }

    fn query(&mut self, region: &Aabb, found: impl FnMut(u32)) {
        self.0.intersect_aabb(&aabb(region)).for_each(found);
    }
}

impl RayIndex for Parry {
    fn cast(&mut self, boxes: &[Aabb], ray: &Ray) -> Option<f32> {
        let inverse = ray.dir.map(f32::recip);
        let parry_ray = query::Ray::new(ray.origin.into(), ray.dir.into());
        self.0.cast_ray(&parry_ray, ray.length, |i, _| ray.hit(inverse, &boxes[i as usize])).map(|hit| hit.1)
    }
}

/// parry's tree with our own slab test for nodes, through `find_best`.
pub struct ParrySlab(Parry);

impl Index for ParrySlab {
    fn build(boxes: &[Aabb]) -> Self {
        Self(Parry::build(boxes))
    }

    fn query(&mut self, region: &Aabb, found: impl FnMut(u32)) {
        self.0.query(region, found);
    }
}

impl RayIndex for ParrySlab {
    fn cast(&mut self, boxes: &[Aabb], ray: &Ray) -> Option<f32> {
        let inverse = ray.dir.map(f32::recip);
        let hit = self.0.0.find_best(
            ray.length,
            |node, _| ray.hit(inverse, &Aabb { min: node.mins().into(), max: node.maxs().into() }).unwrap_or(f32::MAX),
            |i, _| ray.hit(inverse, &boxes[i as usize]),
        );
        hit.map(|hit| hit.1)
    }
}
