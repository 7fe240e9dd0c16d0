//! Two shapes at a time, and many boxes.

use crate::digest::Digest;
use crate::random::Rng;
use graze2d::{Capsule, Circle, Collide, PairFinder, Polygon, Pose, Rect, Rotation, Segment, Shape, Vec2};

/// Kinds below this have area.
pub const KINDS_WITH_AREA: usize = 5;
pub const KINDS: usize = 7;

/// A shape within `size` of the origin. On a grid, ties and zeros of both signs are common.
pub fn shape(rng: &mut Rng, kind: usize, size: f32, on_grid: bool) -> Shape {
    let mut number = || if on_grid { rng.range(-4.0, 4.0).trunc() / 4.0 } else { rng.range(-1.0, 1.0) } * size;
    loop {
        let points = [(); 6].map(|()| Vec2::new(number(), number()));
        let made = match kind {
            0 => Ok(Rect::from_corners(points[0], points[1]).into()),
            1 => Ok(Circle::new(points[0], points[1].x.abs()).into()),
            2 => Ok(Capsule::new(points[0], points[1], points[2].x.abs() / 2.0).into()),
            3 => Polygon::convex_hull(points).map(Shape::from),
            4 => Polygon::new(points).map(Shape::from),
            5 => Ok(Segment::new(points[0], points[1]).into()),
            _ => Ok(points[0].into()),
        };
        if let Ok(shape) = made {
            return shape;
        }
    }
}

pub fn shapes(rng: &mut Rng, digest: &mut Digest) {
    for index in 0..100 * KINDS * KINDS {
        let size = rng.pick(&[1.0, 1.0, 64.0, 1e-40, 1e-12, 1e20, 1e38]);
        let on_grid = rng.chance(0.5);
        let [a, b] = [index % KINDS, index / KINDS % KINDS].map(|kind| shape(rng, kind, size, on_grid));
        let turn = if on_grid { Rotation::from_degrees(90.0) } else { Rotation::from_radians(rng.range(-9.0, 9.0)) };
        let [offset, motion] = [(); 2].map(|()| shape(rng, KINDS, 2.0 * size, on_grid).bounds().min());
        ask_everything([&a.placed(Pose::new(offset, turn)), &b], offset, motion, digest);
    }
}

/// A ray goes from `offset` to `motion`, and a cast by `motion`.
pub fn ask_everything([a, b]: [&Shape; 2], offset: Vec2, motion: Vec2, digest: &mut Digest) {
    digest.vectors(&[a.bounds().min(), a.bounds().max()]);
    digest.word(a.relation(b) as u64);
    digest.number(a.distance(b));
    digest.option(a.nearest_points(b), |digest, points| digest.vectors(&points));
    digest.option(a.contact(b), Digest::contact);
    digest.option(b.raycast(offset, motion), Digest::hit);
    digest.option(a.cast(motion, b), Digest::hit);
}

/// The largest scene is large enough for the parallel forms to split it.
pub fn pairs(rng: &mut Rng, digest: &mut Digest) {
    let mut finder = PairFinder::new();
    for count in [7, 200, 3_000, 120_000] {
        let side = (2.0 * count as f32).sqrt();
        let rect = |rng: &mut Rng| {
            let (spread, size) = if rng.chance(0.002) { rng.pick(&[(1e4, 1.0), (1.0, 40.0)]) } else { (1.0, 1.0) };
            Rect::from_center(rng.pair(0.0, side * spread), rng.pair(0.0, 2.0 * size))
        };
        let rects: Vec<Rect> = (0..count).map(|_| rect(rng)).collect();
        let mut add =
            |pairs: &[(u32, u32)]| pairs.iter().for_each(|&(a, b)| digest.word(u64::from(a) << 32 | u64::from(b)));
        for (left, right) in [rects.split_at(count / 50), rects.split_at(count / 2)] {
            #[cfg(feature = "rayon")]
            add(finder.par_between(left, right));
            #[cfg(not(feature = "rayon"))]
            add(finder.between(left, right));
        }
        #[cfg(feature = "rayon")]
        add(finder.par_within(&rects));
        #[cfg(not(feature = "rayon"))]
        add(finder.within(&rects));
    }
}
