//! Seeded pairs of shapes, in seven families that each defeat some inexact method.

pub mod build;
mod concave;

use crate::random::Rng;
use crate::reference::measures::minus;
use crate::reference::{Figure, Kind};
use build::*;
pub use concave::{concave, outline};
use graze2d::Relation;
use libm::exp2;

/// Makes a pair of the given kinds, or gives up.
pub type Family = fn(&mut Rng, [Kind; 2]) -> Option<Pair>;

pub const ALL: [Family; 7] = [random, grid, near, far, degenerate, extreme, concave];

/// Valid pairs that walk through all pairs of kinds, mirrored, transposed and rewound at random.
pub fn pairs(family: impl Fn(&mut Rng, [Kind; 2]) -> Option<Pair>, seed: u64) -> impl Iterator<Item = Pair> {
    let mut rng = Rng(seed);
    let kinds = Kind::ALL.into_iter().flat_map(|a| Kind::ALL.map(|b| [a, b]));
    kinds.cycle().filter_map(move |kinds| {
        let mut pair = family(&mut rng, kinds).filter(|pair| pair.iter().all(is_valid))?;
        let sign = rng.pick(&[1.0, -1.0]);
        let transpose = rng.chance(0.5);
        for figure in &mut pair {
            let first = rng.below(figure.points.len());
            figure.points.rotate_left(first);
            if rng.chance(0.5) {
                figure.points.reverse();
            }
            *figure = figure.mapped(|[x, y]| if transpose { [y, sign * x] } else { [sign * x, y] });
        }
        pair.rotate_left(rng.below(2));
        Some(pair)
    })
}

/// Ordinary game sizes.
pub fn random(rng: &mut Rng, kinds: [Kind; 2]) -> Option<Pair> {
    let size = magnitude(rng, -0.3, 2.0);
    let center = around(rng, [0.0; 2], 10.0 * size);
    let beside = around(rng, center, size);
    Some([float_shape(rng, kinds[0], center, size), float_shape(rng, kinds[1], beside, size)])
}

/// Small integers and halves: shared edges, equal shapes, exact tangents.
pub fn grid(rng: &mut Rng, kinds: [Kind; 2]) -> Option<Pair> {
    let spacing = rng.pick(&[1.0, 1.0, 0.5]);
    let [a, b] = kinds.map(|kind| grid_shape(rng, kind, spacing));
    Some(match rng.below(10) {
        0 | 1 => {
            let normal = rng.pick(&SMALL_NORMALS);
            let offset = [whole(rng, -3, 3), whole(rng, -3, 3)];
            let [a, b] = tangent(rng, kinds, normal, 5).map(|figure| figure.scaled(spacing).moved(offset));
            [a, b.moved([rng.pick(&[0.0, 0.0, 0.0, -0.5, 0.5]), 0.0])]
        }
        2 if kinds[0] == kinds[1] => [a.clone(), a],
        2 | 3 => [b.moved(minus(a.center(), b.center())), a],
        4 => [bar(rng, kinds[0]), bar(rng, kinds[1]).mapped(|[x, y]| [y, x])],
        _ => shuffled(rng, [a, b], spacing),
    })
}

/// A shape around the origin, long in x where its kind allows.
fn bar(rng: &mut Rng, kind: Kind) -> Figure {
    let left = -whole(rng, 2, 6);
    let right = whole(rng, 2, 6);
    let half = rng.pick(&[0.5, 1.0]);
    let rect = Figure::rect(left, -half, right - left, 2.0 * half);
    match kind {
        Kind::Point | Kind::Circle => Figure::new(kind, &[[0.0; 2]], half),
        Kind::Segment | Kind::Capsule => Figure::new(kind, &[[left, 0.0], [right, 0.0]], half),
        Kind::Rect => rect,
        Kind::Polygon => Figure::polygon(&rect.core()),
    }
}

/// 0 to 2 f32 steps either side of contact.
pub fn near(rng: &mut Rng, kinds: [Kind; 2]) -> Option<Pair> {
    match rng.below(7) {
        // Exact contact between wide numbers, which sliding almost never finds.
        0 => {
            let normal = wide_normal(rng);
            let factor = exp2(whole(rng, -20, -14));
            let (offset, steps) = ([(); 2].map(|()| whole(rng, -1 << 21, 1 << 21)), whole(rng, -2, 2) as i32);
            let [a, b] = tangent(rng, kinds, normal, 1 << 22).map(|figure| figure.moved(offset).scaled(factor));
            Some([a, b.mapped(|[x, y]| [stepped(x, steps), y])])
        }
        // Zeros replaced by what a rotation leaves, such as 4e-8.
        1 => {
            let normal = rng.pick(&SMALL_NORMALS);
            let pair = tangent(rng, kinds, normal, 9);
            let mut noisy = |value| if value == 0.0 { whole(rng, -1, 1) * magnitude(rng, -20.0, -6.0) } else { value };
            Some(pair.map(|figure| figure.mapped(|point| point.map(&mut noisy))))
        }
        // Contact on paper, typed as decimals that f32 has to round.
        2 => {
            let pair = (0..12).filter_map(|_| grid(rng, kinds)).find(|[a, b]| steer(a, b) == Some(Relation::Touching));
            Some(pair?.map(|figure| figure.scaled(0.1)))
        }
        _ => {
            let size = magnitude(rng, -0.3, 2.0);
            let center = around(rng, [0.0; 2], 3.0 * size);
            slid(rng, kinds, center, size)
        }
    }
}

/// As near, at offsets of 1e4 to 1e7.
pub fn far(rng: &mut Rng, kinds: [Kind; 2]) -> Option<Pair> {
    let offset = magnitude(rng, 4.0, 7.0);
    let at_least_16_steps = magnitude(rng, 0.0, 2.0).max(offset / f64::from(1 << 19));
    let mut center = [offset, offset * uniform(rng, -1.0, 1.0)];
    center.rotate_left(rng.below(2));
    slid(rng, kinds, center, at_least_16_steps)
}

/// Zero sizes and radii, and nearly collinear shapes.
pub fn degenerate(rng: &mut Rng, kinds: [Kind; 2]) -> Option<Pair> {
    if rng.chance(0.2) {
        let scale = rng.pick(&[0.1, 0.1, 1.1, 10.1]);
        let (start, direction) = ([(); 2].map(|()| whole(rng, -20, 20)), [(); 2].map(|()| whole(rng, 1, 9)));
        let mut on_line = || {
            let amount = whole(rng, -9, 9);
            [0, 1].map(|axis| (start[axis] + direction[axis] * amount) * scale)
        };
        return Some(kinds.map(|kind| Figure::new(kind, &[on_line(), on_line(), on_line()], 0.0)));
    }
    let spacing = rng.pick(&[1.0, 0.5]);
    let on_grid = rng.chance(0.8);
    let pair = if on_grid { kinds.map(|kind| grid_shape(rng, kind, spacing)) } else { random(rng, kinds)? };
    let pair = pair.map(|figure| if rng.chance(0.75) { collapsed(rng, &figure) } else { figure });
    if on_grid && !kinds.contains(&Kind::Polygon) && rng.chance(0.25) {
        let slope = if kinds.contains(&Kind::Rect) { 0.0 } else { whole(rng, 0, 2) };
        return Some(pair.map(|figure| figure.mapped(|[x, _]| [x, x * slope])));
    }
    Some(if on_grid { shuffled(rng, pair, spacing) } else { pair })
}

/// Magnitudes from 1e-45 to 3e38, mixed.
pub fn extreme(rng: &mut Rng, kinds: [Kind; 2]) -> Option<Pair> {
    const LIMITS: [f32; 7] = [0.0, f32::from_bits(1), f32::MIN_POSITIVE, 1.0, 16_777_216.0, 1.7014118e38, f32::MAX];
    match rng.below(16) {
        0..4 => {
            let exponents = [whole(rng, -148, 120), -148.0, 120.0];
            let factor = exp2(rng.pick(&exponents));
            Some(grid(rng, kinds)?.map(|figure| figure.scaled(factor)))
        }
        // A speck at the boundary of a giant.
        4..10 => {
            let large = whole(rng, -60, 100);
            let normal = if rng.chance(0.5) { wide_normal(rng) } else { rng.pick(&SMALL_NORMALS) };
            let giant = resting(rng, kinds[0], normal, 3 * normal[2] as i32).scaled(exp2(large));
            let speck = if rng.chance(0.5) {
                grid_shape(rng, kinds[1], 1.0)
            } else {
                resting(rng, kinds[1], normal, 5).scaled(-1.0)
            };
            Some([giant, speck.scaled(exp2(whole(rng, -149, large as i32 - 25)))])
        }
        10 => {
            let size = magnitude(rng, -40.0, 37.0);
            let x = size * uniform(rng, -2.0, 2.0);
            slid(rng, kinds, [x, 0.0], size)
        }
        recipe => {
            let size = |rng: &mut Rng| if recipe < 14 { magnitude(rng, -40.0, 38.0) } else { rng.pick(&LIMITS).into() };
            Some(kinds.map(|kind| {
                let radius = size(rng);
                drawn(rng, kind, radius, |rng| [(); 2].map(|()| size(rng) * rng.pick(&[1.0, -1.0])))
            }))
        }
    }
}
