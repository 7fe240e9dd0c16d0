//! Each peer, driven through its fastest API.

pub mod box2d;
pub mod box2d_mover;
pub mod broccoli;
pub mod grid;
pub mod narrow;
pub mod parry;
pub mod parry_live;
pub mod rapier;
pub mod rtrees;

use crate::answers::Pairs;
use crate::harness::{Contender, contender};
use crate::scenes::{Aabb, Ray};

/// Appends all overlapping pairs of the given boxes. May keep buffers, or a whole world, between calls.
pub type FindPairs<'a> = Box<dyn FnMut(&[Aabb], &mut Pairs) + 'a>;

/// A structure built once and queried many times.
pub trait Index {
    fn build(boxes: &[Aabb]) -> Self;
    fn query(&mut self, region: &Aabb, found: impl FnMut(u32));

    /// Appends `(body, first_id + i)` for every body that overlaps `regions[i]`.
    fn query_all(&mut self, regions: &[Aabb], first_id: u32, out: &mut Pairs) {
        for (region, id) in regions.iter().zip(first_id..) {
            self.query(region, |body| out.push((body, id)));
        }
    }
}

pub trait RayIndex: Index {
    /// Distance to the first box hit.
    fn cast(&mut self, boxes: &[Aabb], ray: &Ray) -> Option<f32>;
}

/// A structure that is changed between queries. Each method gets all the boxes as they now are.
pub trait LiveIndex {
    /// A box has moved.
    fn shift(&mut self, boxes: &[Aabb], index: usize);
    /// A box is gone, and a new one has its index.
    fn respawn(&mut self, boxes: &[Aabb], index: usize);
    /// The changes of a frame are done.
    fn tidy(&mut self) {}
    fn find(&mut self, boxes: &[Aabb], region: &Aabb, found: impl FnMut(u32));
}

/// Pairs of fattened boxes kept between frames, as physics engines do.
#[derive(Default)]
pub struct PairCache {
    /// Bodies whose fat box changed this frame.
    pub moved: Vec<bool>,
    pub moving: Pairs,
    /// `(static body, moving body)`.
    pub fixed: Pairs,
}

impl PairCache {
    pub fn forget_moved(&mut self) {
        let moved = &self.moved;
        self.moving.retain(|&(a, b)| !(moved[a as usize] | moved[b as usize]));
        self.fixed.retain(|&(_, b)| !moved[b as usize]);
    }

    /// Moving bodies are numbered first, static bodies after them.
    pub fn report(&self, statics: &[Aabb], boxes: &[Aabb], out: &mut Pairs) {
        out.extend(self.moving.iter().filter(|&&(a, b)| boxes[a as usize].overlaps(&boxes[b as usize])));
        let touching = self.fixed.iter().filter(|&&(a, b)| statics[a as usize].overlaps(&boxes[b as usize]));
        out.extend(touching.map(|&(a, b)| (a + boxes.len() as u32, b)));
    }
}

/// Calls a function that is generic over `Index` once for each peer, with the peer's name first.
#[macro_export]
macro_rules! each_index {
    ($make:ident($($arg:expr),*)) => {
        vec![
            $make::<$crate::peers::parry::Parry>("parry", $($arg),*),
            $make::<$crate::peers::box2d::Box2d>("box2d", $($arg),*),
            $make::<$crate::peers::broccoli::Broccoli>("broccoli", $($arg),*),
            $make::<$crate::peers::rtrees::Flatbush<8>>("flatbush8", $($arg),*),
            $make::<$crate::peers::rtrees::Flatbush<16>>("flatbush16", $($arg),*),
            $make::<$crate::peers::rtrees::Rstar>("rstar", $($arg),*),
            $make::<$crate::peers::grid::Grid>("plain-grid", $($arg),*),
        ]
    };
}

/// Builds an index of `boxes` inside the timing, and asks it for each region.
pub fn build_and_query<'a, I: Index>(name: &str, boxes: &'a [Aabb], regions: &'a [Aabb]) -> Contender<'a, (u32, u32)> {
    contender(name, move |out| I::build(boxes).query_all(regions, boxes.len() as u32, out))
}
