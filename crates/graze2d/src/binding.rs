//! For the layers that offer the library to other languages. They keep hits and moves as plain numbers, and come back here for
//! the arithmetic, so that they get the same bits. No part of the API.

pub use crate::mover::{PendingMove, check_movable, check_mover};

use crate::math::{DVec2, Vec2};
use crate::mover::Move;
use crate::query::Hit;

/// With the point and the normal, all that [`Hit::outside`] needs: a clearance, and a way back along the ray.
#[inline]
pub fn leeway(hit: &Hit) -> (f32, [i8; 2]) {
    (hit.clearance, hit.retreat)
}

pub fn outside(point: Vec2, normal: Vec2, (clearance, retreat): (f32, [i8; 2])) -> Vec2 {
    Hit { clearance, retreat, ..Hit::new(0.0, point, normal, 0.0) }.outside()
}

/// All that [`Move::velocity`] needs: what became of a unit velocity along x, and of one along y.
#[inline]
pub fn correction(moved: &Move) -> [f64; 4] {
    let [along_x, along_y] = moved.correction;
    [along_x.x, along_x.y, along_y.x, along_y.y]
}

#[inline]
pub fn velocity([xx, xy, yx, yy]: [f64; 4], before: Vec2) -> Vec2 {
    Move { correction: [DVec2::new(xx, xy), DVec2::new(yx, yy)], ..Move::at(Vec2::ZERO) }.velocity(before)
}
