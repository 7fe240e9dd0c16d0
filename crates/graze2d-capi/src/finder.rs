//! All pairs among many rects.

use crate::handle::Handle;
use crate::irect::graze_irect;
use crate::memory::{Buffer, MAX_ITEMS, array, list};
use crate::shape::graze_rect;
use crate::status::{Failure, GRAZE_ERROR_TOO_LARGE, Result, graze_status, guard};
use graze2d::{IRect, PairFinder, Rect};
use std::sync::RwLock;

/// Finds the pairs among many rects. It keeps only buffers between calls, and allocates nothing once they are warm.
pub struct graze_finder(RwLock<Finder>);

/// Two indices into the arrays that were given.
#[repr(C)]
pub struct graze_index_pair {
    pub a: u32,
    pub b: u32,
}

#[derive(Default)]
pub(crate) struct Finder {
    search: PairFinder,
    left: Side,
    right: Side,
}

impl Handle for graze_finder {
    type Contents = Finder;

    const NAME: &str = "finder";

    fn lock(&self) -> &RwLock<Finder> {
        &self.0
    }
}

/// A checked copy of one of the caller's arrays.
#[derive(Default)]
struct Side {
    rects: Vec<Rect>,
    /// For pixel rects: the index and the original of each of `rects`. Empty ones are left out.
    originals: Vec<(u32, IRect)>,
}

impl Side {
    unsafe fn load(&mut self, rects: *const graze_rect, count: usize, name: &str) -> Result {
        self.rects.clear();
        for (index, rect) in unsafe { array(rects, count, name)? }.iter().enumerate() {
            self.rects.push(rect.checked().map_err(|error| Failure::from(error).within(format!("{name}[{index}]")))?);
        }
        Ok(())
    }

    /// Each rect runs from its first pixel to its last. Beyond 2²⁴ those round, but rounding keeps their order, so the
    /// search can only find too many pairs, and the originals decide.
    unsafe fn load_pixels(&mut self, rects: *const graze_irect, count: usize, name: &str) -> Result {
        let originals = (0..).zip(unsafe { array(rects, count, name)? }.iter().map(|&rect| IRect::from(rect)));
        self.originals.clear();
        self.originals.extend(originals.filter(|(_, rect)| !rect.is_empty()));

        let last = |first: i32, size: i32| (i64::from(first) + i64::from(size) - 1) as f32;
        self.rects.clear();
        self.rects.extend(
            self.originals
                .iter()
                .map(|&(_, IRect { x, y, w, h })| Rect::from_corners([x as f32, y as f32], [last(x, w), last(y, h)])),
        );
        Ok(())
    }
}

fn check_total(left: &Side, right: &Side) -> Result {
    if left.rects.len() + right.rects.len() > MAX_ITEMS {
        return Err(Failure::new(GRAZE_ERROR_TOO_LARGE, "`left` and `right` have too many items together"));
    }
    Ok(())
}

fn report(pairs: &[(u32, u32)], buffer: Buffer<graze_index_pair>) -> Result {
    buffer.fill(pairs.iter().map(|&(a, b)| graze_index_pair { a, b }))
}

fn report_pixels(pairs: &[(u32, u32)], left: &Side, right: &Side, buffer: Buffer<graze_index_pair>) -> Result {
    buffer.fill(pairs.iter().filter_map(|&(a, b)| {
        let (a, first) = left.originals[a as usize];
        let (b, second) = right.originals[b as usize];
        first.overlaps(&second).then_some(graze_index_pair { a, b })
    }))
}

/// Makes a finder. Never NULL.
#[unsafe(no_mangle)]
pub extern "C" fn graze_finder_new() -> *mut graze_finder {
    graze_finder(RwLock::default()).into_pointer()
}

/// Frees a finder. NULL is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_finder_free(finder: *mut graze_finder) -> graze_status {
    guard("graze_finder_free", || unsafe { graze_finder::free(finder) })
}

/// Lists each two rects that overlap or touch: once, the lower index first. An empty array may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_finder_within(
    finder: *mut graze_finder,
    rects: *const graze_rect,
    rect_count: usize,
    out: *mut graze_index_pair,
    capacity: usize,
    count: *mut usize,
) -> graze_status {
    unsafe {
        list("graze_finder_within", (out, capacity, count), |buffer| {
            let Finder { search, left, .. } = &mut *graze_finder::write(finder)?;
            left.load(rects, rect_count, "rects")?;
            report(search.within(&left.rects), buffer)
        })
    }
}

/// Lists each rect of `left` (as `a`) and rect of `right` (as `b`) that overlap or touch.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_finder_between(
    finder: *mut graze_finder,
    left: *const graze_rect,
    left_count: usize,
    right: *const graze_rect,
    right_count: usize,
    out: *mut graze_index_pair,
    capacity: usize,
    count: *mut usize,
) -> graze_status {
    unsafe {
        list("graze_finder_between", (out, capacity, count), |buffer| {
            let finder = &mut *graze_finder::write(finder)?;
            finder.left.load(left, left_count, "left")?;
            finder.right.load(right, right_count, "right")?;
            check_total(&finder.left, &finder.right)?;
            report(finder.search.between(&finder.left.rects, &finder.right.rects), buffer)
        })
    }
}

/// Like graze_finder_within, for pixel rects that share a pixel. Exact for all 32-bit values.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_finder_within_irects(
    finder: *mut graze_finder,
    rects: *const graze_irect,
    rect_count: usize,
    out: *mut graze_index_pair,
    capacity: usize,
    count: *mut usize,
) -> graze_status {
    unsafe {
        list("graze_finder_within_irects", (out, capacity, count), |buffer| {
            let Finder { search, left, .. } = &mut *graze_finder::write(finder)?;
            left.load_pixels(rects, rect_count, "rects")?;
            report_pixels(search.within(&left.rects), left, left, buffer)
        })
    }
}

/// Like graze_finder_between, for pixel rects that share a pixel. Exact for all 32-bit values.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_finder_between_irects(
    finder: *mut graze_finder,
    left: *const graze_irect,
    left_count: usize,
    right: *const graze_irect,
    right_count: usize,
    out: *mut graze_index_pair,
    capacity: usize,
    count: *mut usize,
) -> graze_status {
    unsafe {
        list("graze_finder_between_irects", (out, capacity, count), |buffer| {
            let Finder { search, left: first, right: second } = &mut *graze_finder::write(finder)?;
            first.load_pixels(left, left_count, "left")?;
            second.load_pixels(right, right_count, "right")?;
            check_total(first, second)?;
            report_pixels(search.between(&first.rects, &second.rects), first, second, buffer)
        })
    }
}
