//! obvhs as the index of an assembled engine. The trees of moving bodies are rebuilt each frame, by PLOC.

use glam::Vec3A;
use obvhs::bvh2::Bvh2;
use obvhs::bvh2::builder::build_bvh2;
use obvhs::cwbvh::CwBvh;
use obvhs::cwbvh::builder::build_cwbvh;
use obvhs::ploc::{PlocBuilder, PlocSearchDistance, SortPrecision};
use obvhs::ray::{Ray, RayHit};
use obvhs::{BvhBuildParams, aabb};
use parry2d::bounding_volume::Aabb;

/// Bodies by their bounds and their slots.
type Layer<'a> = &'a [(Aabb, u32)];

pub struct Trees {
    scenery: Bvh2,
    scenery_slots: Vec<u32>,
    /// The scenery again, if rays are to use the compressed wide tree.
    wide: Option<CwBvh>,
    builder: PlocBuilder,
    moving: Bvh2,
    boxes: Vec<aabb::Aabb>,
}

/// obvhs is for three dimensions.
fn thickened(Aabb { mins, maxs }: &Aabb) -> aabb::Aabb {
    aabb::Aabb::new(Vec3A::new(mins.x, mins.y, -0.5), Vec3A::new(maxs.x, maxs.y, 0.5))
}

impl Trees {
    pub fn new(is_wide: bool) -> Self {
        Self {
            scenery: Bvh2::default(),
            scenery_slots: Vec::new(),
            wide: is_wide.then(CwBvh::default),
            builder: PlocBuilder::new(),
            moving: Bvh2::default(),
            boxes: Vec::new(),
        }
    }

    pub fn set_scenery(&mut self, scenery: Layer) {
        if scenery.is_empty() {
            return;
        }
        let boxes: Vec<_> = scenery.iter().map(|(bounds, _)| thickened(bounds)).collect();
        self.scenery_slots = scenery.iter().map(|&(_, slot)| slot).collect();
        self.scenery = build_bvh2(&boxes, BvhBuildParams::medium_build(), &mut Default::default());
        if let Some(wide) = &mut self.wide {
            *wide = build_cwbvh(&boxes, BvhBuildParams::medium_build(), &mut Default::default());
        }
    }

    /// Lists each of `asking` with those that it meets in `indexed`, or else in the scenery.
    pub fn find_near(&mut self, indexed: Option<Layer>, asking: Layer, are_same: bool, near: &mut Vec<(u32, u32)>) {
        if let Some(layer) = indexed {
            self.boxes.clear();
            self.boxes.extend(layer.iter().map(|(bounds, _)| thickened(bounds)));
            let indices = (0..layer.len() as u32).collect();
            let distance = PlocSearchDistance::Minimum;
            self.builder.build_with_bvh(&mut self.moving, distance, &self.boxes, indices, SortPrecision::U64, 0);
        }
        let tree = if indexed.is_some() { &self.moving } else { &self.scenery };
        let slot_of =
            |index: u32| indexed.map_or_else(|| self.scenery_slots[index as usize], |it| it[index as usize].1);
        for (bounds, slot) in asking {
            tree.aabb_traverse(thickened(bounds), |tree, node| {
                let node = &tree.nodes[node as usize];
                for place in node.first_index..node.first_index + node.prim_count {
                    let other = slot_of(tree.primitive_indices[place as usize]);
                    if !are_same || other < *slot {
                        near.push((other, *slot));
                    }
                }
                true
            });
        }
    }

    /// Whether a ray hits the scenery by time 1. `test` gives the time for a slot, if that is within a limit.
    pub fn is_blocked(&self, ray: &parry2d::query::Ray, test: impl Fn(u32, f32) -> Option<f32>) -> bool {
        let ray =
            Ray::new(Vec3A::new(ray.origin.x, ray.origin.y, 0.0), Vec3A::new(ray.dir.x, ray.dir.y, 0.0), 0.0, 1.0);
        let time = |ray: &Ray, index: u32| test(self.scenery_slots[index as usize], ray.tmax).unwrap_or(f32::INFINITY);
        let mut hit = RayHit::none();
        match &self.wide {
            Some(wide) => wide.ray_traverse(ray, &mut hit, |ray, place| time(ray, wide.primitive_indices[place])),
            None => self.scenery.ray_traverse(ray, &mut hit, |ray, at| time(ray, self.scenery.primitive_indices[at])),
        }
    }
}
