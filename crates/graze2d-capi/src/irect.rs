//! Rects of whole pixels. Every value is a valid one, so most calls cannot fail.

use crate::memory::answer;
use crate::status::{Failure, GRAZE_ERROR_TOO_LARGE, graze_status};
use graze2d::IRect;

/// A rect of whole pixels, with the layout and the rules of SDL_Rect: it holds its low edges but not its high ones,
/// and is empty when `w` or `h` is 0 or less. Answers are right even when x + w overflows.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct graze_irect {
    pub x: i32,
    pub y: i32,
    pub w: i32,
    pub h: i32,
}

impl From<graze_irect> for IRect {
    fn from(graze_irect { x, y, w, h }: graze_irect) -> Self {
        Self { x, y, w, h }
    }
}

impl From<IRect> for graze_irect {
    fn from(IRect { x, y, w, h }: IRect) -> Self {
        Self { x, y, w, h }
    }
}

/// Whether two rects share a pixel.
#[unsafe(no_mangle)]
pub extern "C" fn graze_irect_overlaps(a: graze_irect, b: graze_irect) -> bool {
    IRect::from(a).overlaps(&b.into())
}

/// Whether a rect holds the pixel (x, y).
#[unsafe(no_mangle)]
pub extern "C" fn graze_irect_contains(rect: graze_irect, x: i32, y: i32) -> bool {
    IRect::from(rect).contains_point([x, y])
}

/// The pixels that both rects hold, or the zero rect.
#[unsafe(no_mangle)]
pub extern "C" fn graze_irect_intersection(a: graze_irect, b: graze_irect) -> graze_irect {
    IRect::from(a).intersection(&b.into()).unwrap_or_default().into()
}

/// The smallest rect that holds the pixels of both. GRAZE_ERROR_TOO_LARGE if its size does not fit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_irect_union(a: graze_irect, b: graze_irect, out: *mut graze_irect) -> graze_status {
    let too_large = || Failure::new(GRAZE_ERROR_TOO_LARGE, "the size of the union does not fit 32 bits");
    unsafe { answer("graze_irect_union", out, || Ok(IRect::from(a).union(&b.into()).ok_or_else(too_large)?.into())) }
}
