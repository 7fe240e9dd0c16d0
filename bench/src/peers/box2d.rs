//! Box2D's `b2DynamicTree`. The unsafe calls pass a live tree and a context that outlives the call.

use super::{FindPairs, Index, PairCache, RayIndex};
use crate::scenes::{Aabb, Ray};
use boxdd_sys::ffi::*;
use std::ffi::c_void;

#[inline]
pub fn vec2([x, y]: [f32; 2]) -> b2Vec2 {
    b2Vec2 { x, y }
}

fn aabb(b: &Aabb) -> b2AABB {
    b2AABB { lowerBound: vec2(b.min), upperBound: vec2(b.max) }
}

pub struct Box2d {
    tree: b2DynamicTree,
    proxies: Vec<i32>,
}

impl Box2d {
    fn inserted(boxes: &[Aabb]) -> Self {
        let mut tree = unsafe { b2DynamicTree_Create(boxes.len() as i32) };
        let insert = |(b, i)| unsafe { b2DynamicTree_CreateProxy(&mut tree, aabb(b), 1, i) };
        let proxies = boxes.iter().zip(0..).map(insert).collect();
        Self { tree, proxies }
    }
}

impl Drop for Box2d {
    fn drop(&mut self) {
        unsafe { b2DynamicTree_Destroy(&mut self.tree) }
    }
}

unsafe extern "C" fn on_overlap<F: FnMut(u32)>(_: i32, body: u64, context: *mut c_void) -> bool {
    unsafe { (*context.cast::<F>())(body as u32) };
    true
}

fn query<F: FnMut(u32)>(tree: &b2DynamicTree, region: &Aabb, mut found: F) {
    unsafe { b2DynamicTree_QueryAll(tree, aabb(region), Some(on_overlap::<F>), (&raw mut found).cast()) };
}

impl Index for Box2d {
    fn build(boxes: &[Aabb]) -> Self {
        let mut this = Self::inserted(boxes);
        unsafe { b2DynamicTree_Rebuild(&mut this.tree, true) };
        this
    }

    fn query(&mut self, region: &Aabb, found: impl FnMut(u32)) {
        query(&self.tree, region, found);
    }
}

struct Cast<'a> {
    boxes: &'a [Aabb],
    ray: &'a Ray,
    inverse: [f32; 2],
    best: f32,
}

unsafe extern "C" fn on_ray(_: *const b2RayCastInput, _: i32, body: u64, context: *mut c_void) -> f32 {
    let cast = unsafe { &mut *context.cast::<Cast>() };
    match cast.ray.hit(cast.inverse, &cast.boxes[body as usize]) {
        Some(distance) if distance < cast.best => {
            cast.best = distance;
            distance / cast.ray.length
        }
        _ => -1.0,
    }
}

impl RayIndex for Box2d {
    fn cast(&mut self, boxes: &[Aabb], ray: &Ray) -> Option<f32> {
        let mut cast = Cast { boxes, ray, inverse: ray.dir.map(f32::recip), best: f32::INFINITY };
        let translation = vec2(ray.dir.map(|v| v * ray.length));
        let input = b2RayCastInput { origin: vec2(ray.origin), translation, maxFraction: 1.0 };
        unsafe { b2DynamicTree_RayCast(&self.tree, &input, u64::MAX, Some(on_ray), (&raw mut cast).cast()) };
        cast.best.is_finite().then_some(cast.best)
    }
}

pub fn pairs() -> FindPairs<'static> {
    Box::new(|boxes, out| {
        let mut index = Box2d::inserted(boxes);
        for (b, i) in boxes.iter().zip(0..) {
            index.query(b, |j| out.extend((i < j).then_some((i, j))));
        }
    })
}

/// Box2D's own scheme: enlarge fat proxies, rebuild what was enlarged, query what moved.
pub fn cached_world<'a>(statics: &'a [Aabb], start: &[Aabb], margin: f32) -> FindPairs<'a> {
    let mut fat: Vec<_> = start.iter().map(|b| b.grown(margin)).collect();
    let mut fixed = Box2d::build(statics);
    let mut moving = Box2d::build(&fat);
    let mut cache = PairCache { moved: vec![true; start.len()], ..Default::default() };
    Box::new(move |boxes, out| {
        for (i, b) in boxes.iter().enumerate() {
            if !fat[i].contains(b) {
                (fat[i], cache.moved[i]) = (b.grown(margin), true);
                unsafe { b2DynamicTree_EnlargeProxy(&mut moving.tree, moving.proxies[i], aabb(&fat[i])) };
            }
        }
        unsafe { b2DynamicTree_Rebuild(&mut moving.tree, false) };
        cache.forget_moved();
        for (b, i) in fat.iter().zip(0..).filter(|&(_, i)| cache.moved[i as usize]) {
            moving.query(b, |j| cache.moving.extend((i < j || !cache.moved[j as usize]).then_some((i, j))));
            fixed.query(b, |s| cache.fixed.push((s, i)));
        }
        cache.moved.fill(false);
        cache.report(statics, boxes, out);
    })
}
