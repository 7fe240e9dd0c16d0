//! Scenes that reach every path of the search, and the edges of f32.

use crate::broad::lanes::sample_position;
use crate::random::Rng;
use crate::shape::Rect;
use alloc::vec::Vec;

const EDGES: [f32; 9] = [f32::MIN, -1e38, -1e-45, -0.0, 0.0, 1e-45, 1.0, 1e38, f32::MAX];

/// Makes the box with this index, of so many.
type Maker = fn(&mut Rng, usize, usize) -> Rect;

/// A few pairs a box, at any count.
pub const SPARSE: [(&str, Maker); 15] = [
    ("uniform", |rng, _, count| scattered(rng, count)),
    ("tiles", |_, index, count| square([index % count.isqrt(), index / count.isqrt()].map(|v| v as f32), 1.0)),
    ("points", |rng, _, count| square(rng.pair(0.0, (count as f32).sqrt()).map(f32::floor), 0.0)),
    ("column", |rng, _, count| square([5.0, rng.range(0.0, count as f32)], 1.0)),
    ("row of endless posts", |rng, _, count| {
        let x = rng.range(0.0, count as f32);
        Rect::from_corners([x, f32::MIN], [x + 1.0, f32::MAX])
    }),
    ("diagonal", |rng, _, count| square([rng.range(0.0, count as f32); 2], 1.0)),
    ("cross", |rng, index, count| turned(square([rng.range(-1.0, 1.0) * count as f32, 0.0], 1.0), index)),
    ("subnormal", |rng, _, count| scaled(scattered(rng, count), 1e-43)),
    ("all of f32", |rng, _, count| square(rng.pair(-1.0, 1.0).map(|v| v * 3.3e38), 3e38 / (count as f32).sqrt())),
    ("backdrop", |rng, index, count| match index {
        0 => Rect::from_corners([f32::MIN; 2], [f32::MAX; 2]),
        _ => scattered(rng, count),
    }),
    ("two scales", |rng, index, count| match index % 2 {
        0 => scaled(scattered(rng, count), 1e-6),
        _ => scaled(scattered(rng, count).translated([1e4; 2]), 1e6),
    }),
    ("every scale", |rng, _, count| {
        let scale = rng.range(-100.0, 100.0).exp2();
        scaled(square(rng.pair(-1.0, 1.0), 10.0 / (count as f32).sqrt()), scale)
    }),
    ("nested corners", |rng, index, count| {
        let reach = rng.range(1.0, count as f32);
        turned(Rect::new(0.0, reach, reach, 1.0), index)
    }),
    ("decoys where the sample looks", |rng, index, count| {
        let sampled = (0..count.isqrt()).any(|k| sample_position(k, count) == index);
        if sampled { square(rng.pair(1e7, 1e8), 1e5) } else { scattered(rng, count) }
    }),
    ("tall boxes where the sample does not look", |rng, index, count| {
        let stride = (count / 1024).clamp(1, 16);
        let counted = index / 8 % stride == sample_position(index / 8 / stride, stride);
        let sampled = (0..count.isqrt()).any(|k| sample_position(k, count) == index);
        if counted || sampled { scattered(rng, count / 8) } else { Rect::new(-2.0 - index as f32, 0.0, 0.5, 1e4) }
    }),
];

/// Pairs in proportion to the square of the count.
pub const CROWDED: [(&str, Maker); 7] = [
    ("identical", |_, _, _| square([1.0, 2.0], 1.0)),
    ("zeros of both signs", |rng, _, _| square([0; 2].map(|_| rng.pick(&[0.0, -0.0])), 0.0)),
    ("edges of f32", |rng, _, _| edgy(rng)),
    ("some edges of f32", |rng, index, count| if index % 29 == 0 { edgy(rng) } else { scattered(rng, count) }),
    ("any bits", |rng, _, _| {
        let mut corner =
            || [0; 2].map(|_| f32::from_bits(rng.bits() as u32)).map(|v| if v.is_finite() { v } else { 0.0 });
        Rect::from_corners(corner(), corner())
    }),
    ("rounded far away", |rng, _, count| scattered(rng, count).translated([1e8; 2])),
    ("long slivers", |rng, index, _| {
        turned(Rect::from_center(rng.pair(0.0, 100.0), [rng.range(0.0, 60.0), 0.1]), index)
    }),
];

pub fn make(maker: Maker, count: usize, rng: &mut Rng) -> Vec<Rect> {
    (0..count).map(|index| maker(rng, index, count)).collect()
}

fn square([x, y]: [f32; 2], side: f32) -> Rect {
    Rect::new(x, y, side, side)
}

fn scattered(rng: &mut Rng, count: usize) -> Rect {
    Rect::from_center(rng.pair(0.0, (2.0 * count as f32).sqrt()), rng.pair(0.5, 1.5))
}

fn edgy(rng: &mut Rng) -> Rect {
    Rect::from_corners([rng.pick(&EDGES), rng.pick(&EDGES)], [rng.pick(&EDGES), rng.pick(&EDGES)])
}

fn scaled(rect: Rect, scale: f32) -> Rect {
    Rect::from_corners(rect.min() * scale, rect.max() * scale)
}

/// Mirrored in the diagonal, for an odd index.
pub fn turned(rect: Rect, index: usize) -> Rect {
    let [min_x, min_y, max_x, max_y] = *rect.lanes();
    if index.is_multiple_of(2) { rect } else { Rect::from_corners([min_y, min_x], [max_y, max_x]) }
}
