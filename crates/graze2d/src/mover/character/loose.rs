//! Which bodies give way to others.

use crate::mover::sweep::can_move;
use crate::world::BodyRef;

/// Whether a body can be carried and pushed.
pub fn is_loose(body: BodyRef) -> bool {
    !body.is_fixed() && !body.is_sensor() && body.one_way().is_none() && can_move(body.local_shape())
}
