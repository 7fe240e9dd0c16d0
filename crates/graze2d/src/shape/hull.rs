//! Andrew's monotone chain, with exact turns.

use crate::exact::{delta, side};
use crate::math::Vec2;
use crate::sort::sort_by;
use alloc::vec::Vec;

/// Replaces finite points by the corners of their convex hull, with the inside on the left. Points on one line leave
/// its two ends, and equal points leave one.
pub fn reduce_to_hull(points: &mut Vec<Vec2>) {
    sort_by(points, |a, b| a.precedes(*b));
    points.dedup();
    let count = points.len();
    if count < 3 {
        return;
    }
    // The hull grows behind the points, so that a reused buffer needs no other.
    let mut chain_start = count;
    for (step, index) in (0..count).chain((0..count - 1).rev()).enumerate() {
        if step == count {
            chain_start = points.len() - 1;
        }
        let point = points[index];
        while let [.., before, last] = points[chain_start..]
            && side(delta(before, last), point).is_le()
        {
            points.pop();
        }
        points.push(point);
    }
    points.pop();
    points.drain(..count);
}
