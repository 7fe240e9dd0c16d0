//! Bounding the number of neighbours. In a heap every body overlaps every other, and all those pairs would take quadratic time.
//!
//! Each body has a *spot*: the cell that its centre is in, of a grid whose cells are just smaller than the body. The bodies of a
//! spot that has too many are dealt into *groups*, and only bodies of one group push each other. All other bodies are in group 0.
//! They are dealt anew in each call, so all meet in the end. A spot's groups depend on nothing outside it.

use crate::math::scalar::ulp;
use crate::math::{DVec2, Few};
use crate::shape::{DRect, Rect};
use crate::sort::sort;
use crate::world::BodyId;
use alloc::vec::Vec;

/// The most bodies of one spot in a group. A body reaches 9 to 25 spots of its own size.
const MAX_IN_SPOT: usize = 8;

/// An odd number near 2⁶⁴ divided by the golden ratio. Multiplying by it spreads low bits over the high ones.
const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

#[derive(Default)]
pub struct Heaps {
    /// By member: a hash of its spot. Two spots would have to agree in 64 bits to be taken for one.
    spots: Vec<u64>,
    /// How many members have each value of that hash's high bits. It spares most crowds a sort.
    counts: Vec<u8>,
    /// The members that may be in a heap, each with its spot, and a number that shuffles them.
    suspects: Vec<(u64, u64, u32)>,
    /// The group of each member that is not in group 0, and that member. They are sorted.
    pub dealt: Vec<(u32, u32)>,
}

impl Heaps {
    /// Deals the members with these ids and bounds.
    #[inline(never)]
    pub fn deal(&mut self, ids: &[BodyId], bounds: &[Rect]) {
        let Self { spots, counts, suspects, dealt } = self;
        spots.clear();
        spots.extend(bounds.iter().map(spot_of));
        let bits = (2 * spots.len() + 2).next_power_of_two().ilog2();
        let bucket = |spot: u64| (spot >> (u64::BITS - bits)) as usize;
        counts.clear();
        counts.resize(1 << bits, 0);
        spots.iter().for_each(|&spot| counts[bucket(spot)] = counts[bucket(spot)].saturating_add(1));

        suspects.clear();
        for (member, &spot) in spots.iter().enumerate() {
            if usize::from(counts[bucket(spot)]) > MAX_IN_SPOT {
                let [x, y] = bounds[member].min().to_array().each(|it| u64::from((it + 0.0).to_bits()));
                suspects.push((spot, hash([ids[member].to_bits(), x << 32 | y]), member as u32));
            }
        }
        sort(suspects);

        dealt.clear();
        for heap in suspects.chunk_by(|a, b| a.0 == b.0) {
            let groups = (0..heap.len().div_ceil(MAX_IN_SPOT) as u32).cycle();
            dealt
                .extend(groups.zip(heap).filter(|&(group, _)| group > 0).map(|(group, &(.., member))| (group, member)));
        }
        sort(dealt);
    }
}

fn spot_of(bounds: &Rect) -> u64 {
    let bounds = DRect::from(*bounds);
    // The power of two below each side.
    let cell = DVec2::new(ulp(bounds.size().x), ulp(bounds.size().y)) / f64::from(f32::EPSILON);
    // No side is much less than an ulp of the centre, so adding this makes its cell a positive number.
    let line = |center: f64, cell: f64| (center / cell + f64::from(u32::MAX)) as i64 as u64;
    let center = bounds.center();
    hash([line(center.x, cell.x) ^ cell.x.to_bits(), line(center.y, cell.y) ^ cell.y.to_bits()])
}

#[inline]
fn hash(words: [u64; 2]) -> u64 {
    let stir = |word: u64| (word ^ word >> 32).wrapping_mul(GOLDEN);
    stir(stir(stir(words[0])) ^ words[1])
}
