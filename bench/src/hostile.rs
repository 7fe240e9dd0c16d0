//! Scenes made to defeat our own pair finder: its strips, its sweep along one axis, and its samples.

use crate::scenes::{Aabb, Rng, scatter, uniform_side};
use std::f32::consts::TAU;

pub const FAMILIES: [&str; 7] = ["diagonal", "ring", "sorted", "two-scales", "decoys", "spiral", "frames"];

pub fn family(name: &str, n: usize, rng: &mut Rng) -> Vec<Aabb> {
    let count = n as f32;
    let uniform = |rng: &mut Rng, n| scatter(rng, n, uniform_side(n), 0.5, 1.5);
    match name {
        "diagonal" => (0..n).map(|_| Aabb::centered([rng.range(0.0, count); 2], rng.pair(0.5, 1.5))).collect(),
        "ring" => {
            (0..n).map(|_| Aabb::centered(rng.direction().map(|v| v * count / TAU), rng.pair(0.5, 1.5))).collect()
        }
        "sorted" => {
            let mut boxes = uniform(rng, n);
            boxes.sort_by(|a, b| a.min[0].total_cmp(&b.min[0]));
            boxes
        }
        // Two crowds, one a million times the size of the other and far from it.
        "two-scales" => {
            let one = |_| {
                let (scale, offset) = if rng.bits() & 1 == 0 { (1e-3, 0.0) } else { (1e3, 1e7) };
                let center = rng.pair(0.0, uniform_side(n / 2)).map(|v| offset + scale * v);
                Aabb::centered(center, rng.pair(0.5 * scale, 1.5 * scale))
            };
            (0..n).map(one).collect()
        }
        // The very boxes that the finder samples, at multiples of the golden ratio, are large and far away.
        "decoys" => {
            let mut boxes = uniform(rng, n);
            for k in 1..=512u32 {
                let position = (u64::from(k.wrapping_mul(0x9E37_79B9)) * n as u64) >> 32;
                boxes[position as usize] = Aabb::centered(rng.pair(1e7, 1e8), [1e6; 2]);
            }
            boxes
        }
        // Each box is in proportion to its distance from the centre, over 24 powers of ten.
        "spiral" => {
            let size = (0.5 * TAU * 1e24f32.ln() / count).sqrt();
            let one = |_| {
                let distance = 10f32.powf(rng.range(-12.0, 12.0));
                Aabb::centered(rng.direction().map(|v| v * distance), rng.pair(0.5, 1.5).map(|v| v * size * distance))
            };
            (0..n).map(one).collect()
        }
        // The sides of nested squares: most boxes line up with thousands of others on either axis.
        "frames" => {
            let one = |_| {
                let reach = rng.range(1.0, count);
                let side = rng.bits() % 4;
                let offset = if side < 2 { reach } else { -reach };
                let center = [0.0, offset];
                let size = [2.0 * reach, 1.0];
                if side.is_multiple_of(2) {
                    Aabb::centered(center, size)
                } else {
                    Aabb::centered([offset, 0.0], [size[1], size[0]])
                }
            };
            (0..n).map(one).collect()
        }
        _ => panic!("unknown scene family {name}"),
    }
}
