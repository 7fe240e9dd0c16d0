//! A body's shape and place.

use crate::broad::lanes::prefetch;
use crate::math::scalar::{greater, saturate};
use crate::math::{Pose, Rotation, Vec2, quad};
use crate::shape::{AsView, Circle, Rect, Shape};
use alloc::borrow::Cow;
use alloc::boxed::Box;
use fearless_simd::prelude::*;

/// A body's leeway lasts for this many more of the step that it last took. More makes moves cheaper and queries dearer.
const STEPS_AHEAD: f32 = 24.0;

/// The longest leeway, in grains of the tree.
const MAX_LEAD: f32 = 1.5;

/// Leeway on every side, for paths that bend, as a part of the leeway ahead.
const MARGIN: f32 = 1.0 / 32.0;

/// Holds no position.
const NO_LEEWAY: [f32; 4] = [1.0, 1.0, -1.0, -1.0];

/// Simple shapes are placed whenever they are needed, which costs less than fetching them would.
#[derive(Clone)]
pub struct Geometry {
    local: Shape,
    pose: Pose,
    /// The positions that the body may take without its tree being told, because its entry there covers them all.
    leeway: [f32; 4],
    extra: Option<Box<Extra>>,
}

/// What only polygons, turned rects and one-way bodies need. They have no leeway.
#[derive(Clone)]
struct Extra {
    placed: Shape,
    one_way: Option<Vec2>,
}

impl Geometry {
    /// Stands at an index without a body.
    pub const VACANT: Self =
        Self { local: Shape::Point(Vec2::ZERO), pose: Pose::IDENTITY, leeway: NO_LEEWAY, extra: None };

    #[inline]
    pub fn new(local: Shape, pose: Pose, one_way: Option<Vec2>) -> Self {
        let mut geometry = Self { local, pose, leeway: NO_LEEWAY, extra: None };
        geometry.place(one_way);
        geometry
    }

    /// Asks for one of a list to be cached. It may lie across two lines.
    #[inline(always)]
    pub fn prefetch(all: &[Self], index: usize) {
        let start = all.as_ptr().wrapping_add(index).cast::<u8>();
        prefetch(start);
        prefetch(start.wrapping_add(size_of::<Self>() - 1));
    }

    #[inline(always)]
    pub fn local(&self) -> &Shape {
        &self.local
    }

    #[inline(always)]
    pub fn pose(&self) -> Pose {
        self.pose
    }

    /// The normal as it was given.
    #[inline]
    pub fn one_way(&self) -> Option<Vec2> {
        self.extra.as_ref().and_then(|extra| extra.one_way)
    }

    #[inline(always)]
    pub fn placed(&self) -> Cow<'_, Shape> {
        match &self.extra {
            Some(extra) => Cow::Borrowed(&extra.placed),
            None => Cow::Owned(self.placed_at(self.pose.position())),
        }
    }

    /// Whether the placed shape is its own bounds.
    #[inline(always)]
    pub fn is_box(&self) -> bool {
        matches!(self.local, Shape::Rect(_)) && self.extra.is_none()
    }

    /// The bounds of the placed shape.
    #[inline(always)]
    pub fn bounds(&self) -> Rect {
        self.bounds_between(self.pose.position(), self.pose.position())
    }

    /// Like `bounds`, without a detour through the stack for rects.
    #[inline(always)]
    pub fn write_bounds(&self, out: &mut Rect) {
        match &self.local {
            Shape::Rect(rect) if self.is_unturned() => {
                *out = moved_corners(rect, self.pose.position(), self.pose.position())
            }
            _ => *out = self.bounds(),
        }
    }

    /// Bounds that hold the shape anywhere in its leeway.
    #[inline(always)]
    pub fn loose_bounds(&self) -> Rect {
        let position = self.pose.position();
        let (low, high) = self.leeway().map_or((position, position), |leeway| (leeway.min(), leeway.max()));
        self.bounds_between(low, high)
    }

    #[inline(always)]
    pub fn leeway(&self) -> Option<Rect> {
        (self.leeway[0] <= self.leeway[2]).then(|| Rect::from_lanes(self.leeway))
    }

    /// Ignores a leeway that the body cannot have, or that does not hold its position.
    #[cfg(feature = "serde")]
    pub fn set_leeway(&mut self, leeway: Rect) {
        if self.extra.is_none() && holds(*leeway.lanes(), self.pose.position()) {
            self.leeway = *leeway.lanes();
        }
    }

    pub fn set_local(&mut self, local: Shape) {
        self.local = local;
        self.place(self.one_way());
    }

    pub fn set_pose(&mut self, pose: Pose) {
        self.pose = pose;
        self.place(self.one_way());
    }

    /// Takes a position if it is within the leeway.
    #[inline(always)]
    pub fn drift(&mut self, position: Vec2) -> bool {
        let within = holds(self.leeway, position);
        if within {
            self.pose = self.pose.moved_to(position);
        }
        within
    }

    /// Takes a finite position, with leeway to go on in the same way unless the step is long beside `grain`.
    #[inline(always)]
    pub fn shift(&mut self, position: Vec2, grain: f32) {
        let step = position - self.pose.position();
        (self.pose, self.leeway) = (self.pose.moved_to(position), NO_LEEWAY);
        let (length, longest) = (greater(step.x.abs(), step.y.abs()), MAX_LEAD * grain);
        if let Some(extra) = &mut self.extra {
            extra.placed.place_from(&self.local, self.pose);
        } else if 0.0 < length && length < longest {
            let steps = if STEPS_AHEAD * length < longest { STEPS_AHEAD } else { longest / length };
            let (end, margin) = (position + step * steps, MARGIN * steps * length);
            let (low, high) = (position.min(end), position.max(end));
            self.leeway = [low.x - margin, low.y - margin, high.x + margin, high.y + margin].map(saturate);
        }
    }

    /// Rounding is monotonic, so the lowest and the highest position give the lowest and the highest corner.
    #[inline(always)]
    fn bounds_between(&self, low: Vec2, high: Vec2) -> Rect {
        match &self.local {
            Shape::Rect(rect) if self.is_unturned() => moved_corners(rect, low, high),
            Shape::Circle(circle) if self.is_unturned() => {
                Rect::ordered(moved(circle.center(), low), moved(circle.center(), high)).grown(circle.radius())
            }
            _ => self.any_bounds_between(low, high),
        }
    }

    #[inline(never)]
    fn any_bounds_between(&self, low: Vec2, high: Vec2) -> Rect {
        let bounds = |position| self.placed_at(position).view().bounds();
        match &self.extra {
            Some(extra) => extra.placed.view().bounds(),
            None if low == high => bounds(low),
            None => Rect::ordered(bounds(low).min(), bounds(high).max()),
        }
    }

    #[inline(always)]
    fn placed_at(&self, position: Vec2) -> Shape {
        match &self.local {
            Shape::Rect(rect) if self.is_unturned() => moved_corners(rect, position, position).into(),
            Shape::Circle(circle) if self.is_unturned() => {
                Circle::around(moved(circle.center(), position), circle.radius()).into()
            }
            other => other.view().placed(self.pose.moved_to(position)),
        }
    }

    #[inline(always)]
    fn is_unturned(&self) -> bool {
        let bits = |rotation: Rotation| (rotation.sin().to_bits() as u64) << 32 | rotation.cos().to_bits() as u64;
        bits(self.pose.rotation()) == bits(Rotation::IDENTITY)
    }

    #[inline]
    fn place(&mut self, one_way: Option<Vec2>) {
        self.leeway = NO_LEEWAY;
        let has_outline = match self.local {
            Shape::Rect(_) => !self.pose.rotation().keeps_axes(),
            ref other => matches!(other, Shape::Polygon(_)),
        };
        if has_outline || one_way.is_some() {
            let extra = self.extra.get_or_insert_with(|| Box::new(Extra { placed: Shape::Point(Vec2::ZERO), one_way }));
            extra.placed.place_from(&self.local, self.pose);
        } else {
            self.extra = None;
        }
    }
}

#[inline(always)]
fn holds([min_x, min_y, max_x, max_y]: [f32; 4], Vec2 { x, y }: Vec2) -> bool {
    quad([min_x, min_y, x, y]).simd_le(quad([x, y, max_x, max_y])).all_true()
}

/// Like `moved` for the low and the high corner of a rect, both at once.
#[inline(always)]
fn moved_corners(rect: &Rect, low: Vec2, high: Vec2) -> Rect {
    let sums = quad(*rect.lanes()) + quad([low.x, low.y, high.x, high.y]);
    Rect::from_lanes((sums.max(f32::MIN).min(f32::MAX) + 0.0).to_array())
}

/// The bits that placing without a turn gives: for a sum, rounding to f64 and then to f32 is rounding once.
#[inline(always)]
fn moved(point: Vec2, offset: Vec2) -> Vec2 {
    point.saturating_add(offset) + Vec2::ZERO
}
