//! The handle of the shapes that are no plain values, and polygons.

use crate::memory::{answer, array, list, non_null};
use crate::status::{Failure, Result, graze_status};
use crate::vector::graze_vec2;
use graze2d::{Polygon, Shape};

/// A convex or concave polygon. A world keeps its own copy, so the handle may be freed once it is inserted.
pub struct graze_polygon(pub(crate) Shape);

pub(crate) fn boxed(shape: impl Into<Shape>) -> *mut graze_polygon {
    Box::into_raw(Box::new(graze_polygon(shape.into())))
}

pub(crate) unsafe fn stored<'a>(handle: *const graze_polygon, name: &str) -> Result<&'a Shape> {
    Ok(&unsafe { non_null(handle, name)?.as_ref() }.0)
}

pub(crate) fn wrong_kind(name: &str) -> Failure {
    Failure::invalid(format!("`{name}` is a handle of another kind of shape"))
}

unsafe fn polygon_of<'a>(polygon: *const graze_polygon) -> Result<&'a Polygon> {
    match unsafe { stored(polygon, "polygon")? } {
        Shape::Polygon(polygon) => Ok(polygon),
        _ => Err(wrong_kind("polygon")),
    }
}

/// Overwrites the caller's handle, or makes one if there is none yet.
pub(crate) unsafe fn store(shape: Shape, storage: *mut *mut graze_polygon) -> Result<*const graze_polygon> {
    let storage = non_null(storage, "storage")?;
    unsafe {
        match storage.read().as_mut() {
            Some(old) => old.0 = shape,
            None => storage.write(boxed(shape)),
        }
        Ok(storage.read())
    }
}

/// Makes the polygon with this outline, in either winding. Repeated and collinear vertices are dropped.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_polygon_new(
    points: *const graze_vec2,
    point_count: usize,
    out: *mut *mut graze_polygon,
) -> graze_status {
    unsafe {
        answer("graze_polygon_new", out, || {
            Ok(boxed(Polygon::new(array(points, point_count, "points")?.iter().copied())?))
        })
    }
}

/// Makes the smallest convex polygon that holds all the points.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_polygon_convex_hull(
    points: *const graze_vec2,
    point_count: usize,
    out: *mut *mut graze_polygon,
) -> graze_status {
    unsafe {
        answer("graze_polygon_convex_hull", out, || {
            Ok(boxed(Polygon::convex_hull(array(points, point_count, "points")?.iter().copied())?))
        })
    }
}

/// Makes an ellipse with these radii along x and y, as a convex polygon that is within 0.5% of it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_polygon_ellipse(
    center: graze_vec2,
    radii: graze_vec2,
    out: *mut *mut graze_polygon,
) -> graze_status {
    unsafe { answer("graze_polygon_ellipse", out, || Ok(boxed(Polygon::ellipse(center, radii)?))) }
}

/// Makes a slice of a disc, such as a cone of vision. It opens by `degrees` in all, half to each side of `direction`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_polygon_sector(
    center: graze_vec2,
    radius: f32,
    direction: graze_vec2,
    degrees: f32,
    out: *mut *mut graze_polygon,
) -> graze_status {
    unsafe { answer("graze_polygon_sector", out, || Ok(boxed(Polygon::sector(center, radius, direction, degrees)?))) }
}

/// Frees a polygon. NULL is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_polygon_free(polygon: *mut graze_polygon) {
    if !polygon.is_null() {
        drop(unsafe { Box::from_raw(polygon) });
    }
}

/// Lists the corners, wound so that the signed area is positive: anticlockwise if y is up.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_polygon_vertices(
    polygon: *const graze_polygon,
    out: *mut graze_vec2,
    capacity: usize,
    count: *mut usize,
) -> graze_status {
    unsafe {
        list("graze_polygon_vertices", (out, capacity, count), |buffer| {
            buffer.fill(polygon_of(polygon)?.vertices().iter().map(|&vertex| vertex.into()))
        })
    }
}

/// Whether a polygon has no dent.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_polygon_is_convex(polygon: *const graze_polygon, out: *mut bool) -> graze_status {
    unsafe { answer("graze_polygon_is_convex", out, || polygon_of(polygon).map(Polygon::is_convex)) }
}
