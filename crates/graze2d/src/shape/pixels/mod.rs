//! Sprites, one bit to a pixel.
//!
//! A mask is stored in *strips* 64 pixels wide, each a word for every row. Two strips at any offset are then compared by
//! one shift that is the same all the way down, which suits SIMD: see `overlap`. `contour` traces a mask's outline, and
//! `simplify` drops vertices from that.

mod contour;
mod overlap;
mod simplify;

use super::terrain::{Cells, Grid, check_size};
use crate::Error;
use crate::math::{DVec2, Rotation, vec2};
use alloc::vec::Vec;
use core::fmt;
use core::ops::Range;

const STRIP: u32 = u64::BITS;

/// The solid pixels of a sprite, for pixel-perfect tests. It lives on whole pixels, as [`IRect`](super::IRect) does, and
/// is no [`Shape`](super::Shape): for that, take its [`outline`](Self::outline) or make it a [`Grid`].
///
/// ```
/// use graze2d::PixelMask;
///
/// let ball = PixelMask::from_fn(16, 16, |x, y| (2 * x).abs_diff(15).pow(2) + (2 * y).abs_diff(15).pow(2) <= 256)?;
/// assert!(ball.overlaps(&ball, [15, 0]));
/// assert!(!ball.overlaps(&ball, [13, 13])); // their boxes do
/// # Ok::<(), graze2d::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct PixelMask {
    width: u32,
    height: u32,
    /// Strip by strip. The lowest bit is the leftmost pixel, and bits beyond the width are zero.
    words: Vec<u64>,
    /// For each strip, the rows from the first that has a pixel to the last.
    used_rows: Vec<Range<u32>>,
}

impl PixelMask {
    /// A mask in which the pixel at `x`, `y` is set if `is_set` says so. It is asked in reading order.
    ///
    /// # Errors
    /// If a side has more than 65,536 pixels, or there are more than 8,192² in all.
    pub fn from_fn(width: u32, height: u32, is_set: impl FnMut(u32, u32) -> bool) -> Result<Self, Error> {
        check_size(width, height).map(|()| Self::of_checked_size(width, height, is_set))
    }

    /// A mask of an image with four bytes to a pixel, row by row: set where the fourth byte is above `threshold`.
    ///
    /// # Errors
    /// As for `from_fn`, or if there are not exactly four bytes for each pixel.
    pub fn from_rgba(width: u32, height: u32, bytes: &[u8], threshold: u8) -> Result<Self, Error> {
        check_size(width, height)?;
        if bytes.len() != 4 * (width * height) as usize {
            return Err(Error::OutOfRange("bytes", "exactly 4 × width × height long"));
        }
        Self::from_fn(width, height, |x, y| bytes[4 * (y * width + x) as usize + 3] > threshold)
    }

    fn of_checked_size(width: u32, height: u32, mut is_set: impl FnMut(u32, u32) -> bool) -> Self {
        let strips = width.div_ceil(STRIP);
        let mut words = alloc::vec![0; (strips * height) as usize];
        let mut used_rows = alloc::vec![0..0; strips as usize];
        for y in 0..height {
            for (strip, used) in (0..strips).zip(&mut used_rows) {
                let xs = strip * STRIP..width.min((strip + 1) * STRIP);
                let word = xs.fold(0, |word, x| word | u64::from(is_set(x, y)) << (x % STRIP));
                words[(strip * height + y) as usize] = word;
                if word != 0 {
                    *used = if used.end == 0 { y } else { used.start }..y + 1;
                }
            }
        }
        Self { width, height, words, used_rows }
    }

    /// In pixels.
    #[inline]
    pub fn width(&self) -> u32 {
        self.width
    }

    /// In pixels.
    #[inline]
    pub fn height(&self) -> u32 {
        self.height
    }

    /// Whether a pixel is set. False outside the mask.
    #[inline]
    pub fn get(&self, [x, y]: [u32; 2]) -> bool {
        x < self.width && y < self.height && self.strip(x / STRIP)[y as usize] >> (x % STRIP) & 1 == 1
    }

    /// A copy with left and right swapped if `x`, and top and bottom if `y`.
    #[must_use]
    pub fn flipped(&self, x: bool, y: bool) -> Self {
        let source = |at: u32, len: u32, is_flipped: bool| if is_flipped { len - 1 - at } else { at };
        let Self { width, height, .. } = *self;
        Self::of_checked_size(width, height, |column, row| self.get([source(column, width, x), source(row, height, y)]))
    }

    /// A copy of another size. Each pixel is the one that its centre came from.
    ///
    /// # Errors
    /// If the copy would be too large.
    pub fn scaled(&self, width: u32, height: u32) -> Result<Self, Error> {
        let source =
            |at: u32, len: u32, old_len: u32| (u64::from(2 * at + 1) * u64::from(old_len) / u64::from(2 * len)) as u32;
        Self::from_fn(width, height, |x, y| self.get([source(x, width, self.width), source(y, height, self.height)]))
    }

    /// A copy that is turned about its centre, and just large enough to hold the result. Each pixel is the one that its
    /// centre came from, so quarter turns are exact. With y down, a positive angle is clockwise.
    ///
    /// # Errors
    /// If the copy would be too large.
    pub fn rotated(&self, rotation: Rotation) -> Result<Self, Error> {
        let size = DVec2::new(self.width.into(), self.height.into());
        let axis = DVec2::new(rotation.cos().into(), rotation.sin().into());
        // The sine of a half turn in radians is not quite zero, and must not add a pixel.
        let side = |along: DVec2| libm::ceil(along.abs().dot(size) - 4.0 * f64::from(f32::EPSILON) * size.magnitude());
        let new_size = DVec2::new(side(axis), side(axis.left()));
        Self::from_fn(new_size.x as u32, new_size.y as u32, |x, y| {
            let offset = DVec2::new(f64::from(x) + 0.5, f64::from(y) + 0.5) - new_size * 0.5;
            let source = DVec2::new(offset.dot(axis), offset.dot(axis.left())) + size * 0.5;
            source.x >= 0.0 && source.y >= 0.0 && self.get([source.x as u32, source.y as u32])
        })
    }

    #[inline]
    fn strip(&self, strip: u32) -> &[u64] {
        &self.words[(strip * self.height) as usize..][..self.height as usize]
    }

    /// In reading order.
    fn set_pixels(&self) -> impl Iterator<Item = [u32; 2]> {
        let in_word = move |strip: u32, y: u32| {
            let nonzero = |word: u64| Some(word).filter(|&word| word != 0);
            let rests =
                core::iter::successors(nonzero(self.strip(strip)[y as usize]), move |rest| nonzero(rest & (rest - 1)));
            rests.map(move |rest| [strip * STRIP + rest.trailing_zeros(), y])
        };
        (0..self.height).flat_map(move |y| (0..self.width.div_ceil(STRIP)).flat_map(move |strip| in_word(strip, y)))
    }
}

/// It leaves out the pixels, of which there may be millions.
impl fmt::Debug for PixelMask {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("PixelMask").field("width", &self.width).field("height", &self.height).finish_non_exhaustive()
    }
}

impl Grid {
    /// A grid with a cell for each pixel: tile 1 where that is set.
    ///
    /// # Errors
    /// If the mask has no width or height, or the cell size is not positive and finite.
    pub fn from_pixels(pixels: &PixelMask, cell_size: impl Into<[f32; 2]>) -> Result<Self, Error> {
        let mut cells = Cells::new(pixels.width(), pixels.height(), vec2(cell_size))?;
        pixels.set_pixels().for_each(|pixel| cells.set(pixel, 1));
        Ok(Self::of_cells(cells))
    }
}
