//! Questions about two shapes.

use crate::memory::{answer, maybe, non_null};
use crate::shape::{graze_rect, graze_segment, graze_shape};
use crate::status::graze_status;
use crate::vector::graze_vec2;
use graze2d::{BodyId, Collide, Contact, Error, Hit, Relation, Segment, binding};

/// GRAZE_APART, GRAZE_TOUCHING or GRAZE_OVERLAPPING.
pub type graze_relation = u32;

/// The shapes share no point.
pub const GRAZE_APART: graze_relation = 0;
/// The shapes share a point, but do not overlap.
pub const GRAZE_TOUCHING: graze_relation = 1;
/// A point of one shape lies strictly inside the other, or two segments cross at a point that ends neither.
pub const GRAZE_OVERLAPPING: graze_relation = 2;

/// How two shapes meet. All zero if they are apart.
#[derive(Default)]
#[repr(C)]
pub struct graze_contact {
    /// Whether the shapes touch or overlap.
    pub found: bool,
    /// A unit vector out of the second shape, towards the first.
    pub normal: graze_vec2,
    /// How far the first shape must move along the normal to end the overlap. Zero only when they just touch.
    pub depth: f32,
    /// 1, or 2 where a face lies on a face.
    pub point_count: u32,
    /// Where the first shape, once pushed out, touches the second.
    pub points: [graze_vec2; 2],
}

/// Where a ray or a moving shape first meets a shape. All zero for a miss.
#[derive(Default)]
#[repr(C)]
pub struct graze_hit {
    /// Whether anything was hit.
    pub found: bool,
    /// Whether they overlapped from the start. Then `time` is 0, and `normal` is that of their contact.
    pub started_inside: bool,
    /// The share of the way that was made, from 0 to 1, rounded towards the start.
    pub time: f32,
    /// Where they meet.
    pub point: graze_vec2,
    /// A unit vector out of the shape that was hit.
    pub normal: graze_vec2,
    /// In a world, the body that was hit.
    pub body: graze_body_id,
    /// The index of the part in a compound, `row * columns + column` in a grid, and otherwise 0.
    pub part: u32,
    /// These two are for graze_hit_outside.
    pub clearance: f32,
    pub retreat: [i8; 2],
}

pub(crate) fn relation_code(relation: Relation) -> graze_relation {
    match relation {
        Relation::Apart => GRAZE_APART,
        Relation::Touching => GRAZE_TOUCHING,
        Relation::Overlapping => GRAZE_OVERLAPPING,
    }
}

impl From<Contact> for graze_contact {
    fn from(contact: Contact) -> Self {
        let normal = contact.normal.into();
        let depth = contact.depth;
        let points = contact.points();
        let point_count = points.len() as u32;
        let points = [points[0].into(), points[points.len() - 1].into()];
        Self { found: true, normal, depth, point_count, points }
    }
}

impl From<Hit> for graze_hit {
    fn from(hit: Hit) -> Self {
        let (point, normal) = (hit.point.into(), hit.normal.into());
        let (clearance, retreat) = binding::leeway(&hit);
        Self {
            found: true,
            started_inside: hit.started_inside,
            retreat,
            time: hit.time,
            point,
            normal,
            body: 0,
            part: hit.part,
            clearance,
        }
    }
}

impl From<(BodyId, Hit)> for graze_hit {
    fn from((body, hit): (BodyId, Hit)) -> Self {
        Self { body: body.to_bits(), ..hit.into() }
    }
}

pub(crate) fn or_zeroed<T: Default>(found: Option<impl Into<T>>) -> T {
    found.map(Into::into).unwrap_or_default()
}

/// Whether two shapes are apart, touching or overlapping. Like every yes/no answer, it is exact.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_get_relation(a: graze_shape, b: graze_shape, out: *mut graze_relation) -> graze_status {
    unsafe { answer("graze_get_relation", out, || Ok(relation_code(a.checked("a")?.relation(&b.checked("b")?)))) }
}

/// Whether two shapes overlap. Touching does not count.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_overlaps(a: graze_shape, b: graze_shape, out: *mut bool) -> graze_status {
    unsafe { answer("graze_overlaps", out, || Ok(a.checked("a")?.overlaps(&b.checked("b")?))) }
}

/// Whether two shapes share a point. Touching counts, so with a point shape this asks whether the other holds it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_intersects(a: graze_shape, b: graze_shape, out: *mut bool) -> graze_status {
    unsafe { answer("graze_intersects", out, || Ok(a.checked("a")?.intersects(&b.checked("b")?))) }
}

/// How deep `a` is in `b`, and which way is out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_get_contact(a: graze_shape, b: graze_shape, out: *mut graze_contact) -> graze_status {
    unsafe { answer("graze_get_contact", out, || Ok(or_zeroed(a.checked("a")?.contact(&b.checked("b")?)))) }
}

/// The gap between two shapes. Zero exactly when they intersect.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_distance(a: graze_shape, b: graze_shape, out: *mut f32) -> graze_status {
    unsafe { answer("graze_distance", out, || Ok(a.checked("a")?.distance(&b.checked("b")?))) }
}

/// The shortest segment from a point of `a` to a point of `b`. None is found if they overlap.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_nearest_points(
    a: graze_shape,
    b: graze_shape,
    found: *mut bool,
    out: *mut graze_segment,
) -> graze_status {
    unsafe {
        maybe("graze_nearest_points", (found, out), || {
            let points = a.checked("a")?.nearest_points(&b.checked("b")?);
            Ok(points.map(|[a, b]| graze_segment { a: a.into(), b: b.into() }))
        })
    }
}

/// Where the segment from `from` to `to` first meets a shape. Touching counts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_raycast(
    shape: graze_shape,
    from: graze_vec2,
    to: graze_vec2,
    out: *mut graze_hit,
) -> graze_status {
    unsafe {
        answer("graze_raycast", out, || {
            Ok(or_zeroed(shape.checked("shape")?.raycast(from.checked("from")?, to.checked("to")?)))
        })
    }
}

/// When `a`, moving by `motion`, first runs into `b`. Sliding along a surface, or leaving one, is no hit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_cast(
    a: graze_shape,
    motion: graze_vec2,
    b: graze_shape,
    out: *mut graze_hit,
) -> graze_status {
    unsafe {
        answer("graze_cast", out, || Ok(or_zeroed(a.checked("a")?.cast(motion.checked("motion")?, &b.checked("b")?))))
    }
}

/// Like graze_cast, while `b` moves too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_cast_moving(
    a: graze_shape,
    a_motion: graze_vec2,
    b: graze_shape,
    b_motion: graze_vec2,
    out: *mut graze_hit,
) -> graze_status {
    unsafe {
        answer("graze_cast_moving", out, || {
            let a_motion = a_motion.checked("a_motion")?;
            let b_motion = b_motion.checked("b_motion")?;
            Ok(or_zeroed(a.checked("a")?.cast_moving(a_motion, &b.checked("b")?, b_motion)))
        })
    }
}

/// A point beside that of a hit, and apart from the face that was hit: where the next ray starts, when light bounces.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_hit_outside(hit: *const graze_hit, out: *mut graze_vec2) -> graze_status {
    unsafe {
        answer("graze_hit_outside", out, || {
            let hit = non_null(hit, "hit")?.as_ptr();
            let clearance = Some((*hit).clearance).filter(|it| it.is_finite()).ok_or(Error::NotFinite("clearance"))?;
            Ok(binding::outside(
                (*hit).point.checked("point")?,
                (*hit).normal.checked("normal")?,
                (clearance, (*hit).retreat),
            )
            .into())
        })
    }
}

/// The part of a segment that lies in a rect or on its edge, in the same direction.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_clip_segment(
    rect: graze_rect,
    segment: graze_segment,
    found: *mut bool,
    out: *mut graze_segment,
) -> graze_status {
    unsafe {
        maybe("graze_clip_segment", (found, out), || {
            Ok(rect.checked()?.clip_segment(&Segment::try_new(segment.a, segment.b)?).map(Into::into))
        })
    }
}

/// The name of a body in one world and its clones. Once the body is removed it is stale, and never names another.
pub type graze_body_id = u64;
