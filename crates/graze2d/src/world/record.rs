//! What a world keeps of each body.

use crate::broad::lanes::Corners;
use crate::broad::tree::{Entry, INDEX_BITS};
use crate::math::scalar::saturate;
use crate::math::{Pose, Rotation, Vec2};
use crate::shape::{AsView, Shape};
use alloc::borrow::Cow;
use alloc::boxed::Box;

// A body's key in the tree is its index and these flags, which spare most searches a look at the body.

/// The placed shape is a rect, so the tree holds all of it.
pub const BOXED: u32 = 1 << INDEX_BITS;
pub const SENSOR: u32 = 2 << INDEX_BITS;
pub const FIXED: u32 = 4 << INDEX_BITS;
/// The mask lacks a layer, or the body is on none. Two bodies without this flag always meet.
pub const PICKY: u32 = 8 << INDEX_BITS;

/// What decides whether a body is considered at all.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Traits {
    pub key: u32,
    pub layers: u32,
    pub mask: u32,
}

impl Traits {
    #[inline(always)]
    pub fn meets(&self, other: &Self) -> bool {
        (self.mask & other.layers != 0) & (other.mask & self.layers != 0)
    }

    #[inline]
    pub fn set_flag(&mut self, flag: u32, on: bool) {
        self.key = self.key & !flag | if on { flag } else { 0 };
    }

    /// Brings the flags that follow from the rest up to date, and returns the body's entry for the tree.
    #[inline]
    pub fn settle(&mut self, geometry: &Geometry) -> Entry {
        let placed = geometry.placed();
        self.set_flag(BOXED, matches!(*placed, Shape::Rect(_)));
        self.set_flag(PICKY, self.mask != u32::MAX || self.layers == 0);
        Entry { bounds: *placed.view().bounds().lanes(), key: self.key, layers: self.layers }
    }
}

/// A body's shape and place. Simple shapes are placed whenever they are needed, which costs less than fetching them.
#[derive(Clone)]
pub struct Geometry {
    local: Shape,
    pose: Pose,
    extra: Option<Box<Extra>>,
}

/// What only polygons, turned rects and one-way bodies need.
#[derive(Clone)]
struct Extra {
    placed: Shape,
    one_way: Option<Vec2>,
}

impl Geometry {
    /// Stands at an index without a body.
    pub const VACANT: Self = Self { local: Shape::Point(Vec2::ZERO), pose: Pose::IDENTITY, extra: None };

    #[inline]
    pub fn new(local: Shape, pose: Pose, one_way: Option<Vec2>) -> Self {
        let mut geometry = Self { local, pose, extra: None };
        geometry.place(one_way);
        geometry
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

    #[inline]
    pub fn placed(&self) -> Cow<'_, Shape> {
        match &self.extra {
            Some(extra) => Cow::Borrowed(&extra.placed),
            None => Cow::Owned(self.local.view().placed(self.pose)),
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

    /// Takes a pose of the same rotation, and returns the new bounds.
    #[inline(always)]
    pub fn shift(&mut self, pose: Pose) -> Corners {
        self.pose = pose;
        match &self.local {
            Shape::Rect(rect) if self.extra.is_none() && pose.rotation() == Rotation::IDENTITY => {
                // The bits of `placed`: for a sum, rounding to f64 and then to f32 is rounding once.
                let (corners, offset) = (rect.lanes(), pose.position().to_array());
                core::array::from_fn(|side| saturate(corners[side] + offset[side % 2]) + 0.0)
            }
            _ => self.placed_bounds(),
        }
    }

    #[inline(never)]
    fn placed_bounds(&mut self) -> Corners {
        if let Some(extra) = &mut self.extra {
            extra.placed.place_from(&self.local, self.pose);
        }
        *self.placed().view().bounds().lanes()
    }

    #[inline]
    fn place(&mut self, one_way: Option<Vec2>) {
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
