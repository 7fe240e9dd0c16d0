//! Shapes as plain structs. They are checked where they are used.

use crate::memory::{answer, array};
use crate::polygon::{graze_polygon, store, stored};
use crate::pose::graze_pose;
use crate::status::{Failure, Result, graze_status, guard};
use crate::terrain::{graze_compound, graze_grid, graze_outline};
use crate::vector::graze_vec2;
use graze2d::{Capsule, Circle, Collide, Error, Rect, Segment, Shape};

/// A line segment, ends included.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct graze_segment {
    pub a: graze_vec2,
    pub b: graze_vec2,
}

/// An axis-aligned rectangle, edges included, as two opposite corners. As an input, they may be in any order.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct graze_rect {
    pub min: graze_vec2,
    pub max: graze_vec2,
}

/// A disc.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct graze_circle {
    pub center: graze_vec2,
    pub radius: f32,
}

/// A segment with a radius.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct graze_capsule {
    pub a: graze_vec2,
    pub b: graze_vec2,
    pub radius: f32,
}

/// One of the GRAZE_SHAPE_ constants. More kinds may be added.
pub type graze_shape_kind = u32;

/// No shape, as in a zeroed graze_shape. Every call refuses it.
pub const GRAZE_SHAPE_NONE: graze_shape_kind = 0;
/// The shape is `as.point`.
pub const GRAZE_SHAPE_POINT: graze_shape_kind = 1;
/// The shape is `as.segment`.
pub const GRAZE_SHAPE_SEGMENT: graze_shape_kind = 2;
/// The shape is `as.rect`.
pub const GRAZE_SHAPE_RECT: graze_shape_kind = 3;
/// The shape is `as.circle`.
pub const GRAZE_SHAPE_CIRCLE: graze_shape_kind = 4;
/// The shape is `as.capsule`.
pub const GRAZE_SHAPE_CAPSULE: graze_shape_kind = 5;
/// The shape is `as.polygon`.
pub const GRAZE_SHAPE_POLYGON: graze_shape_kind = 6;
/// The shape is `as.grid`.
pub const GRAZE_SHAPE_GRID: graze_shape_kind = 7;
/// The shape is `as.compound`.
pub const GRAZE_SHAPE_COMPOUND: graze_shape_kind = 8;
/// The shape is `as.outline`.
pub const GRAZE_SHAPE_OUTLINE: graze_shape_kind = 9;

/// The numbers of a shape.
#[derive(Clone, Copy)]
#[repr(C)]
pub union graze_shape_data {
    pub point: graze_vec2,
    pub segment: graze_segment,
    pub rect: graze_rect,
    pub circle: graze_circle,
    pub capsule: graze_capsule,
    /// This and the rest are borrowed: the handle must be alive whenever the shape is passed to a call.
    pub polygon: *const graze_polygon,
    pub grid: *const graze_grid,
    pub compound: *const graze_compound,
    pub outline: *const graze_outline,
}

/// Any shape. It owns nothing, so copy and drop it freely. The graze_shape_ functions that make one check nothing;
/// the call that uses it does.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct graze_shape {
    pub kind: graze_shape_kind,
    pub r#as: graze_shape_data,
}

impl graze_rect {
    #[inline]
    pub(crate) fn checked(self) -> std::result::Result<Rect, Error> {
        Rect::try_from_corners(self.min, self.max).map_err(|_| Error::NotFinite("rect"))
    }
}

impl From<Rect> for graze_rect {
    fn from(rect: Rect) -> Self {
        Self { min: rect.min().into(), max: rect.max().into() }
    }
}

impl From<Segment> for graze_segment {
    fn from(segment: Segment) -> Self {
        Self { a: segment.a().into(), b: segment.b().into() }
    }
}

impl Default for graze_shape {
    fn default() -> Self {
        Self::new(GRAZE_SHAPE_NONE, |_| ())
    }
}

impl graze_shape {
    /// The bytes that the kind does not use are zero.
    fn new(kind: graze_shape_kind, fill: impl FnOnce(&mut graze_shape_data)) -> Self {
        // Zero is a valid number, and a null pointer.
        let mut data: graze_shape_data = unsafe { std::mem::zeroed() };
        fill(&mut data);
        Self { kind, r#as: data }
    }

    /// The result shares a polygon's vertices, so it outlives a handle that a callback frees.
    #[inline]
    pub(crate) unsafe fn checked(&self, name: &str) -> Result<Shape> {
        unsafe { self.to_shape() }.map_err(|failure| failure.within(name))
    }

    pub(crate) unsafe fn unless_none(&self, name: &str) -> Result<Option<Shape>> {
        (self.kind != GRAZE_SHAPE_NONE).then(|| unsafe { self.checked(name) }).transpose()
    }

    pub(crate) unsafe fn all_checked(shapes: *const Self, count: usize) -> Result<Vec<Shape>> {
        let check = |(index, shape): (usize, &Self)| {
            unsafe { shape.to_shape() }.map_err(|it| it.within(format_args!("shapes[{index}]")))
        };
        unsafe { array(shapes, count, "shapes")? }.iter().enumerate().map(check).collect()
    }

    #[inline]
    unsafe fn to_shape(self) -> Result<Shape> {
        let data = &self.r#as;
        Ok(unsafe {
            match self.kind {
                GRAZE_SHAPE_POINT => data.point.checked("point")?.into(),
                GRAZE_SHAPE_SEGMENT => Segment::try_new(data.segment.a, data.segment.b)?.into(),
                GRAZE_SHAPE_RECT => data.rect.checked()?.into(),
                GRAZE_SHAPE_CIRCLE => Circle::try_new(data.circle.center, data.circle.radius)?.into(),
                GRAZE_SHAPE_CAPSULE => Capsule::try_new(data.capsule.a, data.capsule.b, data.capsule.radius)?.into(),
                GRAZE_SHAPE_POLYGON..=GRAZE_SHAPE_OUTLINE => stored(data.polygon, "polygon")?.clone(),
                GRAZE_SHAPE_NONE => return Err(Failure::invalid("there is no shape: it is zeroed or an empty rect")),
                kind => return Err(Failure::invalid(format!("`kind` is {kind}, which is no GRAZE_SHAPE_ constant"))),
            }
        })
    }

    /// One that is no plain value is put in `storage`.
    pub(crate) unsafe fn from_shape(shape: Shape, storage: *mut *mut graze_polygon) -> Result<Self> {
        Ok(match shape {
            Shape::Point(point) => graze_shape_point(point.x, point.y),
            Shape::Segment(segment) => graze_shape_segment(segment.a().into(), segment.b().into()),
            Shape::Rect(rect) => graze_shape_corners(rect.min().into(), rect.max().into()),
            Shape::Circle(circle) => graze_shape_circle(circle.center().x, circle.center().y, circle.radius()),
            Shape::Capsule(capsule) => graze_shape_capsule(capsule.a().into(), capsule.b().into(), capsule.radius()),
            large => unsafe { graze_shape_of(store(large, storage)?) },
        })
    }
}

/// A single point.
#[unsafe(no_mangle)]
pub extern "C" fn graze_shape_point(x: f32, y: f32) -> graze_shape {
    graze_shape::new(GRAZE_SHAPE_POINT, |data| data.point = graze_vec2 { x, y })
}

/// The segment from `a` to `b`.
#[unsafe(no_mangle)]
pub extern "C" fn graze_shape_segment(a: graze_vec2, b: graze_vec2) -> graze_shape {
    graze_shape::new(GRAZE_SHAPE_SEGMENT, |data| data.segment = graze_segment { a, b })
}

/// The rect from (x, y) to (x + w, y + h), each sum rounded once. A negative size spans the other way.
#[unsafe(no_mangle)]
pub extern "C" fn graze_shape_rect(x: f32, y: f32, w: f32, h: f32) -> graze_shape {
    match Rect::try_new(x, y, w, h) {
        Ok(rect) => graze_shape_corners(rect.min().into(), rect.max().into()),
        // A sum with the bad number is bad too, so the shape is refused where it is used.
        Err(_) => graze_shape_corners(graze_vec2 { x, y }, graze_vec2 { x: x + w, y: y + h }),
    }
}

/// The rect with these two opposite corners.
#[unsafe(no_mangle)]
pub extern "C" fn graze_shape_corners(min: graze_vec2, max: graze_vec2) -> graze_shape {
    graze_shape::new(GRAZE_SHAPE_RECT, |data| data.rect = graze_rect { min, max })
}

/// The disc around (x, y).
#[unsafe(no_mangle)]
pub extern "C" fn graze_shape_circle(x: f32, y: f32, radius: f32) -> graze_shape {
    graze_shape::new(GRAZE_SHAPE_CIRCLE, |data| data.circle = graze_circle { center: graze_vec2 { x, y }, radius })
}

/// All points within `radius` of the segment from `a` to `b`.
#[unsafe(no_mangle)]
pub extern "C" fn graze_shape_capsule(a: graze_vec2, b: graze_vec2, radius: f32) -> graze_shape {
    graze_shape::new(GRAZE_SHAPE_CAPSULE, |data| data.capsule = graze_capsule { a, b, radius })
}

/// A shape that borrows a polygon.
#[unsafe(no_mangle)]
pub extern "C" fn graze_shape_polygon(polygon: *const graze_polygon) -> graze_shape {
    graze_shape::new(GRAZE_SHAPE_POLYGON, |data| data.polygon = polygon)
}

/// A shape that borrows a polygon, a grid, a compound or an outline.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_shape_of(handle: *const graze_polygon) -> graze_shape {
    let kind = match unsafe { handle.as_ref() }.map(|handle| &handle.0) {
        Some(Shape::Grid(_)) => GRAZE_SHAPE_GRID,
        Some(Shape::Compound(_)) => GRAZE_SHAPE_COMPOUND,
        Some(Shape::Outline(_)) => GRAZE_SHAPE_OUTLINE,
        _ => GRAZE_SHAPE_POLYGON,
    };
    graze_shape::new(kind, |data| data.polygon = handle)
}

/// Checks a shape, as every call that takes one does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_check(shape: graze_shape) -> graze_status {
    guard("graze_check", || unsafe { shape.checked("shape") }.map(drop))
}

/// The smallest rect that holds a shape, rounded outwards.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_bounds(shape: graze_shape, out: *mut graze_rect) -> graze_status {
    unsafe { answer("graze_bounds", out, || Ok(shape.checked("shape")?.bounds().into())) }
}

/// A shape turned and moved, each coordinate rounded once. A rect becomes a polygon, except by quarter turns.
///
/// A result that needs a handle, as a polygon does, is kept in `*storage`, which `out` then borrows. Start with
/// `*storage` as NULL: the call makes a handle there, or overwrites the one that it finds. Free it with
/// graze_polygon_free. `storage` itself may be NULL if no such shape can result.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_placed(
    shape: graze_shape,
    pose: graze_pose,
    storage: *mut *mut graze_polygon,
    out: *mut graze_shape,
) -> graze_status {
    unsafe {
        answer("graze_placed", out, || {
            graze_shape::from_shape(shape.checked("shape")?.placed(pose.checked()?), storage)
        })
    }
}

/// A shape scaled about the origin. A negative factor mirrors it. A round shape that is scaled unevenly becomes a polygon
/// within 0.5% of it. `storage` is as for graze_placed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_scaled(
    shape: graze_shape,
    factors: graze_vec2,
    storage: *mut *mut graze_polygon,
    out: *mut graze_shape,
) -> graze_status {
    unsafe {
        answer("graze_scaled", out, || graze_shape::from_shape(shape.checked("shape")?.scaled(factors)?, storage))
    }
}
