//! How deep members are in each other, for four pairs of rounded boxes at once. In a crowd no branch could be predicted, so there
//! is none. It makes no claim on the last bit, but gives the same bits on every CPU.

use crate::broad::lanes::transpose4;
use crate::math::{DVec2, Few, Quad, quad};
use crate::query::RoundedBox;
use fearless_simd::prelude::*;

/// Sizes from this to its reciprocal have squares that f32 holds with room to spare.
const SMALLEST: f64 = 1.0 / (1u64 << 40) as f64;

/// What is read of a member, in two rows.
#[derive(Clone, Copy)]
pub struct Figure {
    core: [f32; 4],
    /// The x and y of the centre from which it pushes outwards, its radius, and a flag: 1 if `core` is valid, and otherwise 0.
    rest: [f32; 4],
}

impl Figure {
    /// `sizes` are the shorter and the longer side of the member's bounds.
    pub fn new(shape: Option<RoundedBox>, center: DVec2, sizes: [f64; 2]) -> Self {
        let center = center.round();
        match shape {
            Some(shape) if sizes[0] > SMALLEST && sizes[1] < 1.0 / SMALLEST => {
                Self { core: *shape.core().lanes(), rest: [center.x, center.y, shape.radius(), 1.0] }
            }
            _ => Self { core: [0.0; 4], rest: [center.x, center.y, 0.0, 0.0] },
        }
    }

    pub fn center(&self) -> DVec2 {
        DVec2::new(self.rest[0].into(), self.rest[1].into())
    }
}

/// How four pairs of members overlap.
pub struct Overlaps {
    /// The x and y of the normal, and those of the direction between the centres. Both point to the first member.
    pub directions: [Quad; 4],
    /// It is 0 if there is no overlap.
    pub depths: [f32; 4],
    /// A bit for each pair of which these say nothing: one has another shape, or two ways out are equally short.
    pub doubts: u64,
}

impl Overlaps {
    pub fn of(firsts: [&Figure; 4], seconds: [&Figure; 4]) -> Self {
        let simd = quad([0.0; 4]).simd;
        let [own_core, core] = [firsts, seconds].each(|four| transpose4(simd, four.each(|it| &it.core)));
        let [own_rest, rest] = [firsts, seconds].each(|four| transpose4(simd, four.each(|it| &it.rest)));
        let above = [own_core[0] - core[2], own_core[1] - core[3]];
        let below = [core[0] - own_core[2], core[1] - own_core[3]];
        let [gap_x, gap_y] = [above[0].max(below[0]), above[1].max(below[1])];

        // Corner to corner, both gaps count. Otherwise only the wider one does, which may be negative.
        let is_corner = gap_x.min(gap_y).simd_gt(0.0);
        let is_by_x = gap_x.simd_gt(gap_y);
        let (zero, one) = (quad([0.0; 4]), quad([1.0; 4]));
        let way =
            [is_corner.select(gap_x, is_by_x.select(one, zero)), is_corner.select(gap_y, is_by_x.select(zero, one))];
        let ([normal_x, normal_y], length) = normalized(way);
        let distance = is_corner.select(length, gap_x.max(gap_y));
        let normal = [normal_x.copysign(above[0] - below[0]), normal_y.copysign(above[1] - below[1])];
        let (outwards, _) = normalized([own_rest[0] - rest[0], own_rest[1] - rest[1]]);

        let is_midway = (is_by_x & above[0].simd_eq(below[0])) | (!is_by_x & above[1].simd_eq(below[1]));
        let is_tie = is_midway | (gap_x.simd_eq(gap_y) & !is_corner);
        let rows = [normal[0], normal[1], outwards[0], outwards[1]].each(|row| row.to_array());
        Self {
            directions: transpose4(simd, rows.each_ref()),
            depths: (own_rest[2] + rest[2] - distance).max(0.0).to_array(),
            doubts: (is_tie | (own_rest[3] * rest[3]).simd_eq(0.0)).to_bitmask(),
        }
    }
}

/// The unit vectors and the lengths. Zero stays zero.
#[inline]
fn normalized([x, y]: [Quad; 2]) -> ([Quad; 2], Quad) {
    let length = (x * x + y * y + f32::MIN_POSITIVE).sqrt();
    ([x / length, y / length], length)
}
