//! Seeded inputs. Density is constant as N grows, so pairs per box stay about the same.

use std::f32::consts::{PI, TAU};

/// A closed axis-aligned box: touching counts as overlapping.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct Aabb {
    pub min: [f32; 2],
    pub max: [f32; 2],
}

impl Aabb {
    pub fn centered([x, y]: [f32; 2], [w, h]: [f32; 2]) -> Self {
        Self { min: [x - w / 2.0, y - h / 2.0], max: [x + w / 2.0, y + h / 2.0] }
    }

    pub fn rect(&self) -> graze2d::Rect {
        graze2d::Rect::from_corners(self.min, self.max)
    }

    #[inline]
    pub fn overlaps(&self, o: &Self) -> bool {
        (self.min[0] <= o.max[0]) & (o.min[0] <= self.max[0]) & (self.min[1] <= o.max[1]) & (o.min[1] <= self.max[1])
    }

    #[inline]
    pub fn contains(&self, o: &Self) -> bool {
        (self.min[0] <= o.min[0]) & (self.min[1] <= o.min[1]) & (o.max[0] <= self.max[0]) & (o.max[1] <= self.max[1])
    }

    #[inline]
    pub fn grown(&self, margin: f32) -> Self {
        Self { min: self.min.map(|v| v - margin), max: self.max.map(|v| v + margin) }
    }
}

/// SplitMix64.
pub struct Rng(pub u64);

pub fn mix(mut z: u64) -> u64 {
    z = (z ^ (z >> 30)).wrapping_mul(0xbf58476d1ce4e5b9);
    z = (z ^ (z >> 27)).wrapping_mul(0x94d049bb133111eb);
    z ^ (z >> 31)
}

impl Rng {
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e3779b97f4a7c15);
        mix(self.0)
    }

    pub fn range(&mut self, lo: f32, hi: f32) -> f32 {
        lo + (hi - lo) * ((self.bits() >> 40) as f32 / (1 << 24) as f32)
    }

    pub fn pair(&mut self, lo: f32, hi: f32) -> [f32; 2] {
        [self.range(lo, hi), self.range(lo, hi)]
    }

    pub fn direction(&mut self) -> [f32; 2] {
        let angle = self.range(0.0, TAU);
        [angle.cos(), angle.sin()]
    }

    fn gaussian(&mut self) -> [f32; 2] {
        let radius = (-2.0 * (1.0 - self.range(0.0, 1.0)).ln()).sqrt();
        self.direction().map(|v| v * radius)
    }
}

pub const FAMILIES: [&str; 7] = ["uniform", "clustered", "mixed", "dense", "column", "slivers", "tiles"];

/// Scenes meant to defeat a structure that adapts to one global scale or axis.
pub const HARD_FAMILIES: [&str; 3] = ["cross", "outliers", "backdrop"];

/// Side of the square that holds `n` boxes of the `uniform` family.
pub fn uniform_side(n: usize) -> f32 {
    (2.0 * n as f32).sqrt()
}

/// Side of the square that holds `n` boxes of the `mixed` family.
pub fn mixed_side(n: usize) -> f32 {
    (500.0 * n as f32).sqrt()
}

/// `n` boxes with centres uniform in a square and sides uniform in `lo..hi`.
pub fn scatter(rng: &mut Rng, n: usize, side: f32, lo: f32, hi: f32) -> Vec<Aabb> {
    (0..n).map(|_| Aabb::centered(rng.pair(0.0, side), rng.pair(lo, hi))).collect()
}

pub fn family(name: &str, n: usize, rng: &mut Rng) -> Vec<Aabb> {
    let count = n as f32;
    match name {
        "uniform" => scatter(rng, n, uniform_side(n), 0.5, 1.5),
        "dense" => scatter(rng, n, (0.2 * count).sqrt(), 0.5, 1.5),
        "clustered" => {
            let sigma = (count / 16.0 / (4.0 * PI)).sqrt();
            let blobs: Vec<_> = (0..16).map(|_| rng.pair(0.0, 400.0 * sigma)).collect();
            let one = |_| {
                let blob = blobs[rng.bits() as usize % 16];
                let offset = rng.gaussian();
                Aabb::centered([0, 1].map(|k| blob[k] + sigma * offset[k]), rng.pair(0.5, 1.5))
            };
            (0..n).map(one).collect()
        }
        "mixed" => {
            let one = |_| {
                let scale = 1.0 / rng.range(0.001, 1.0);
                Aabb::centered(rng.pair(0.0, mixed_side(n)), rng.pair(0.5 * scale, 1.5 * scale))
            };
            (0..n).map(one).collect()
        }
        "column" => {
            let one = |_| Aabb::centered([0.5, rng.range(0.0, count)], [1.0, rng.range(0.5, 1.5)]);
            (0..n).map(one).collect()
        }
        "slivers" => {
            let one = |_| {
                let long = rng.range(10.0, 100.0);
                let thin = rng.range(0.1, 0.3);
                let size = if rng.bits() & 1 == 0 { [long, thin] } else { [thin, long] };
                Aabb::centered(rng.pair(0.0, (400.0 * count).sqrt()), size)
            };
            (0..n).map(one).collect()
        }
        "tiles" => {
            let width = count.sqrt().ceil() as usize;
            let one = |i| Aabb::centered([(i % width) as f32 + 0.5, (i / width) as f32 + 0.5], [1.0, 1.0]);
            (0..n).map(one).collect()
        }
        "cross" => {
            let one = |_| {
                let along = rng.range(-count / 4.0, count / 4.0);
                let across = rng.range(0.0, 0.5);
                let center = if rng.bits() & 1 == 0 { [along, across] } else { [across, along] };
                Aabb::centered(center, rng.pair(0.5, 1.5))
            };
            (0..n).map(one).collect()
        }
        "outliers" => {
            let one = |_| {
                let side = if rng.bits().is_multiple_of(100) { 1e6 } else { uniform_side(n) };
                Aabb::centered(rng.pair(0.0, side), rng.pair(0.5, 1.5))
            };
            (0..n).map(one).collect()
        }
        "backdrop" => {
            let mut boxes = family("uniform", n, rng);
            boxes[0] = Aabb { min: [-1e18; 2], max: [1e18; 2] };
            boxes
        }
        _ => panic!("unknown scene family {name}"),
    }
}

/// A segment from `origin` along the unit vector `dir`.
#[derive(Clone, Copy)]
pub struct Ray {
    pub origin: [f32; 2],
    pub dir: [f32; 2],
    pub length: f32,
}

impl Ray {
    /// Slab test; `inverse` is `1 / dir`.
    #[inline]
    pub fn hit(&self, inverse: [f32; 2], b: &Aabb) -> Option<f32> {
        let mut enter = 0.0f32;
        let mut exit = self.length;
        for (k, inverse) in inverse.into_iter().enumerate() {
            let s = (b.min[k] - self.origin[k]) * inverse;
            let t = (b.max[k] - self.origin[k]) * inverse;
            let (near, far) = if s < t { (s, t) } else { (t, s) };
            enter = if near > enter { near } else { enter };
            exit = if far < exit { far } else { exit };
        }
        (enter <= exit).then_some(enter)
    }
}

/// Boxes in straight-line motion, up to 0.1 per frame on each axis, bouncing off the walls.
#[derive(Clone)]
pub struct Motion {
    pub boxes: Vec<Aabb>,
    velocities: Vec<[f32; 2]>,
    side: f32,
}

impl Motion {
    pub fn new(rng: &mut Rng, n: usize, side: f32) -> Self {
        // On a 1/1024 grid every sum is exact, so position plus size gives the very same box.
        let snap = |v: [f32; 2]| v.map(|v| (v * 1024.0).round() / 1024.0);
        let boxes = scatter(rng, n, side, 0.5, 1.5).into_iter().map(|b| Aabb { min: snap(b.min), max: snap(b.max) });
        Self { boxes: boxes.collect(), velocities: (0..n).map(|_| snap(rng.pair(-0.1, 0.1))).collect(), side }
    }

    pub fn faster(mut self, factor: f32) -> Self {
        self.velocities.as_flattened_mut().iter_mut().for_each(|speed| *speed *= factor);
        self
    }

    pub fn step(&mut self) {
        for (b, v) in self.boxes.iter_mut().zip(&mut self.velocities) {
            for (k, speed) in v.iter_mut().enumerate() {
                if b.max[k] < 0.0 || b.min[k] > self.side {
                    *speed = -*speed;
                }
                b.min[k] += *speed;
                b.max[k] += *speed;
            }
        }
    }
}
