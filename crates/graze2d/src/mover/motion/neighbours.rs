//! The f32 positions around an unrounded one, in the order in which a body tries them.

use crate::math::scalar::{greater, lesser, round, ulp};
use crate::math::{DVec2, Vec2};
use crate::mover::sweep::Collider;
use crate::shape::DRect;

/// Neighbours by preference. On each axis 0 is the nearest value, 1 the one on the other side of the unrounded
/// position, and 2 the one beyond the nearest.
const NEIGHBOURS: [[usize; 2]; 9] = [[0, 0], [0, 1], [1, 0], [1, 1], [0, 2], [2, 0], [1, 2], [2, 1], [2, 2]];

/// Near zero, f32 is so fine that it would keep the f64 noise of an impact, and give 1e-15 for 0. This drops that noise.
pub fn denoised(position: DVec2, collider: &Collider) -> DVec2 {
    let noise = collider.tolerance(position);
    let denoised = |value: f64| if value.abs() <= noise { 0.0 } else { value };
    DVec2::new(denoised(position.x), denoised(position.y))
}

/// Each coordinate is rounded either way: all along a wall, the nearest f32 may lie inside it. The move began at `start`.
pub fn roundings(position: DVec2, start: DVec2) -> [Vec2; 4] {
    let xs = choices(position.x, start.x, 0.0);
    let ys = choices(position.y, start.y, 0.0);
    core::array::from_fn(|index| Vec2::new(xs[NEIGHBOURS[index][0]], ys[NEIGHBOURS[index][1]]))
}

/// The first f32 position that `accept` takes, of those around the nearest one, for a body with this extent.
///
/// It tries the position's own neighbours, then ulps of the placed shape, which are coarser if it lies further from zero.
/// A coordinate that needs no rounding is left alone if it can be, or a body on a slope or a lift would creep.
#[inline]
pub fn find_neighbour(
    position: DVec2,
    start: DVec2,
    extent: DRect,
    mut accept: impl FnMut(Vec2) -> bool,
) -> Option<Vec2> {
    let rounded = position.round();
    let is_kept = [f64::from(rounded.x) == position.x, f64::from(rounded.y) == position.y];
    for shifts_kept in 0..3 {
        for spacing in (0..4).map_while(|index| spacing(index, position, extent)) {
            let xs = choices(position.x, start.x, spacing.x);
            let ys = choices(position.y, start.y, spacing.y);
            for &[x, y] in &NEIGHBOURS[usize::from(spacing == DVec2::ZERO)..] {
                let candidate = Vec2::new(xs[x], ys[y]);
                let shifted = u8::from(is_kept[0] && xs[x] != rounded.x) + u8::from(is_kept[1] && ys[y] != rounded.y);
                if shifted == shifts_kept && accept(candidate) {
                    return Some(candidate);
                }
            }
        }
    }
    None
}

/// The spacings of the neighbours that are tried, one after the other. The first stands for those of the position itself.
fn spacing(index: usize, position: DVec2, extent: DRect) -> Option<DVec2> {
    if index == 0 {
        return Some(DVec2::ZERO);
    }
    let placed = extent.shifted(position);
    let coarse = placed.min.abs().max(placed.max.abs()).max(position.abs());
    let (ulps, coarsest) = (DVec2::new(ulp(coarse.x), ulp(coarse.y)), ulp(coarse.magnitude()));
    match index {
        1 => Some(ulps),
        2 => Some(ulps * 2.0),
        // On a slope, the finer axis must make up for the rounding of the coarser one.
        _ => (coarsest > 2.0 * lesser(ulps.x, ulps.y)).then_some(DVec2::new(coarsest, coarsest)),
    }
}

/// The values for one axis, as [`NEIGHBOURS`] numbers them. Where the value is an f32, back towards the start is
/// preferred, which mirrors as the input does.
fn choices(value: f64, start: f64, spacing: f64) -> [f32; 3] {
    let keeps_value = spacing == 0.0 || f64::from(round(value)) == value;
    let nearest = round(if keeps_value { value } else { libm::rint(value / spacing) * spacing });
    let above = greater(round(f64::from(nearest) + spacing), round(nearest.next_up().into()));
    let below = -greater(round(spacing - f64::from(nearest)), round((-nearest).next_up().into())) + 0.0;
    let upwards = if f64::from(nearest) == value { start > value } else { f64::from(nearest) < value };
    if upwards { [nearest, above, below] } else { [nearest, below, above] }
}
