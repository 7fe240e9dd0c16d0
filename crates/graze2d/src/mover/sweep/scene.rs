//! The world as one moving body sees it: the parts that it meets, and what each is to it.

use crate::math::{Pose, Vec2, Wide};
use crate::query::form::Extent;
use crate::shape::{Posed, Rect, View};
use crate::world::{BodyId, BodyRef, Filter, Part, Space};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Solid,
    /// With the unit normal of its open side.
    OneWay(Vec2),
    Sensor,
}

/// A part, placed in the world.
#[derive(Clone, Copy)]
pub struct PartView<'a> {
    pub part: Part,
    pub role: Role,
    pub is_fixed: bool,
    pub shape: View<'a>,
    /// Holds the shape.
    pub bounds: Rect,
}

/// Which of the bodies that the mover meets by layer are there.
#[derive(Clone, Copy)]
pub enum Choice<'a> {
    All,
    AllBut(&'a dyn Fn(BodyRef) -> bool),
    Only(BodyId),
}

#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub space: &'a Space,
    pub body: BodyRef<'a>,
    /// The layers that both the body and its mover meet.
    pub mask: u32,
    pub choice: Choice<'a>,
}

impl Scene<'_> {
    /// Visits at least the parts that a box meets as it moves by `motion`. No result may depend on their order.
    #[inline]
    pub fn visit_parts(&self, start: Extent, motion: Wide, mut visit: impl FnMut(&PartView)) {
        let mut offer = |other: BodyRef| {
            let is_left_out = matches!(self.choice, Choice::AllBut(is_left_out) if is_left_out(other));
            if other.mask() & self.body.layers() != 0 && other.layers() & self.mask != 0 && !is_left_out {
                view_part(other, &mut visit);
            }
        };
        let filter = Filter::layers(self.mask).without(self.body.id());
        match self.choice {
            Choice::Only(id) => self.space.body(id).into_iter().for_each(offer),
            _ if motion == Wide::ZERO => self.space.visit_region(start.covering_rect(), filter, offer),
            _ => self.space.visit_sweep(start.covering_rect(), [motion.x, motion.y], filter, &mut offer),
        }
    }

    /// Hands a part to `work`, unless it is gone.
    #[inline]
    pub fn with_part<R>(&self, part: Part, work: impl FnOnce(&PartView) -> R) -> Option<R> {
        Some(view_part(self.space.body(part.body).ok()?, work))
    }

    /// Hands `work` the moving body's shape, placed at a position.
    #[inline]
    pub fn with_body_at<R>(&self, position: Vec2, work: impl FnOnce(View) -> R) -> R {
        Posed { shape: self.body.local_shape(), pose: Pose::from_parts(position, self.body.rotation()) }.with_view(work)
    }
}

#[inline(always)]
fn view_part<R>(body: BodyRef, work: impl FnOnce(&PartView) -> R) -> R {
    let part = Part { body: body.id(), index: 0 };
    let role = if body.is_sensor() { Role::Sensor } else { body.one_way().map_or(Role::Solid, Role::OneWay) };
    let is_fixed = body.is_fixed();
    body.posed().with_view(|shape| work(&PartView { part, role, is_fixed, shape, bounds: shape.loose_bounds() }))
}
