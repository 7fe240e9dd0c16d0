//! Pixel masks.

use crate::memory::{answer, array, maybe, non_null};
use crate::polygon::boxed;
use crate::status::{Failure, Result, graze_status};
use crate::terrain::{graze_grid, graze_outline};
use crate::vector::graze_vec2;
use graze2d::{Grid, PixelMask, Rotation};

/// The opaque pixels of a sprite. It lives on whole pixels, is no shape, and never changes.
pub struct graze_mask(PixelMask);

/// A pixel of a mask, its size, or an offset in pixels.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct graze_pixel {
    pub x: i32,
    pub y: i32,
}

unsafe fn mask_of<'a>(mask: *const graze_mask, name: &str) -> Result<&'a PixelMask> {
    Ok(&unsafe { non_null(mask, name)?.as_ref() }.0)
}

fn handle(mask: PixelMask) -> *mut graze_mask {
    Box::into_raw(Box::new(graze_mask(mask)))
}

/// Makes a mask of up to 8,192² pixels, set where alpha is above `threshold`. A pixel is 4 bytes with alpha last, and
/// `pitch` is the number of bytes from one row to the next.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_mask_from_rgba(
    width: u32,
    height: u32,
    bytes: *const u8,
    pitch: usize,
    threshold: u8,
    out: *mut *mut graze_mask,
) -> graze_status {
    unsafe {
        answer("graze_mask_from_rgba", out, || {
            let row = (width as usize).saturating_mul(4);
            if pitch < row {
                return Err(Failure::invalid(format!("`pitch` is {pitch}, but a row takes {row} bytes")));
            }
            let length =
                (height as usize).checked_sub(1).map_or(0, |rows| rows.saturating_mul(pitch).saturating_add(row));
            let bytes = array(bytes, length, "bytes")?;
            Ok(handle(PixelMask::from_fn(width, height, |x, y| {
                bytes[y as usize * pitch + 4 * x as usize + 3] > threshold
            })?))
        })
    }
}

/// Frees a mask. NULL is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_mask_free(mask: *mut graze_mask) {
    if !mask.is_null() {
        drop(unsafe { Box::from_raw(mask) });
    }
}

/// The width and the height.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_mask_size(mask: *const graze_mask, out: *mut graze_pixel) -> graze_status {
    let size = |mask: &PixelMask| graze_pixel { x: mask.width() as i32, y: mask.height() as i32 };
    unsafe { answer("graze_mask_size", out, || mask_of(mask, "mask").map(size)) }
}

/// Whether a pixel is set. None outside the mask is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_mask_get(mask: *const graze_mask, pixel: graze_pixel, out: *mut bool) -> graze_status {
    unsafe { answer("graze_mask_get", out, || Ok(mask_of(mask, "mask")?.get([pixel.x as u32, pixel.y as u32]))) }
}

/// Whether two masks share a set pixel. `offset` is the corner of `b` less that of `a`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_mask_overlaps(
    a: *const graze_mask,
    b: *const graze_mask,
    offset: graze_pixel,
    out: *mut bool,
) -> graze_status {
    unsafe {
        answer("graze_mask_overlaps", out, || Ok(mask_of(a, "a")?.overlaps(mask_of(b, "b")?, [offset.x, offset.y])))
    }
}

/// How many set pixels they share.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_mask_overlap_area(
    a: *const graze_mask,
    b: *const graze_mask,
    offset: graze_pixel,
    out: *mut u64,
) -> graze_status {
    unsafe {
        answer("graze_mask_overlap_area", out, || {
            Ok(mask_of(a, "a")?.overlap_area(mask_of(b, "b")?, [offset.x, offset.y]))
        })
    }
}

/// The first that they share, in reading order and in the pixels of `a`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_mask_first_overlap(
    a: *const graze_mask,
    b: *const graze_mask,
    offset: graze_pixel,
    found: *mut bool,
    out: *mut graze_pixel,
) -> graze_status {
    unsafe {
        maybe("graze_mask_first_overlap", (found, out), || {
            let first = mask_of(a, "a")?.first_overlap(mask_of(b, "b")?, [offset.x, offset.y]);
            Ok(first.map(|[x, y]| graze_pixel { x: x as i32, y: y as i32 }))
        })
    }
}

/// Makes a mirrored copy.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_mask_flipped(
    mask: *const graze_mask,
    x: bool,
    y: bool,
    out: *mut *mut graze_mask,
) -> graze_status {
    unsafe { answer("graze_mask_flipped", out, || Ok(handle(mask_of(mask, "mask")?.flipped(x, y)))) }
}

/// Makes a copy that is turned about its middle, and large enough to hold the result.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_mask_rotated(
    mask: *const graze_mask,
    degrees: f32,
    out: *mut *mut graze_mask,
) -> graze_status {
    unsafe {
        answer("graze_mask_rotated", out, || {
            Ok(handle(mask_of(mask, "mask")?.rotated(Rotation::try_from_degrees(degrees)?)?))
        })
    }
}

/// Makes a copy of another size. Each pixel is the one that its centre came from.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_mask_scaled(
    mask: *const graze_mask,
    width: u32,
    height: u32,
    out: *mut *mut graze_mask,
) -> graze_status {
    unsafe { answer("graze_mask_scaled", out, || Ok(handle(mask_of(mask, "mask")?.scaled(width, height)?))) }
}

/// Makes a shape of the set pixels, whose edges stray from theirs by at most `tolerance` pixels.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_mask_outline(
    mask: *const graze_mask,
    tolerance: f32,
    out: *mut *mut graze_outline,
) -> graze_status {
    unsafe { answer("graze_mask_outline", out, || Ok(boxed(mask_of(mask, "mask")?.outline(tolerance)?))) }
}

/// Makes a grid with a cell for each pixel: tile 1 where that is set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_grid_from_pixels(
    mask: *const graze_mask,
    cell_size: graze_vec2,
    out: *mut *mut graze_grid,
) -> graze_status {
    unsafe {
        answer("graze_grid_from_pixels", out, || Ok(boxed(Grid::from_pixels(mask_of(mask, "mask")?, cell_size)?)))
    }
}
