//! The integer rect of SDL.

use crate::math::Few;
use core::ops::Range;

/// A rectangle of whole pixels, with the layout and the rules of `SDL_Rect`: it holds its low edges but not its high
/// ones, and is empty when `w` or `h` is 0 or less. Answers are right even when `x + w` overflows.
///
/// ```
/// use graze2d::IRect;
///
/// let tile = IRect::new(0, 0, 16, 16);
/// assert!(!tile.overlaps(&IRect::new(16, 0, 16, 16)));
/// assert_eq!(tile.intersection(&IRect::new(12, 8, 16, 16)), Some(IRect::new(12, 8, 4, 8)));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct IRect {
    /// The first column.
    pub x: i32,
    /// The first row.
    pub y: i32,
    /// The number of columns.
    pub w: i32,
    /// The number of rows.
    pub h: i32,
}

impl IRect {
    /// A rect from its first pixel and its size.
    #[inline]
    pub const fn new(x: i32, y: i32, w: i32, h: i32) -> Self {
        Self { x, y, w, h }
    }

    /// Whether it holds no pixel.
    #[inline]
    pub const fn is_empty(&self) -> bool {
        self.w <= 0 || self.h <= 0
    }

    /// Whether the rects share a pixel.
    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        self.intersection(other).is_some()
    }

    /// Whether the rect holds this pixel.
    #[inline]
    pub fn contains_point(&self, point: impl Into<[i32; 2]>) -> bool {
        let [x, y] = point.into();
        let [columns, rows] = self.spans();
        columns.contains(&x.into()) && rows.contains(&y.into())
    }

    /// The pixels that both rects hold, if there are any.
    #[inline]
    pub fn intersection(&self, other: &Self) -> Option<Self> {
        self.combine(other, |a, b| a.start.max(b.start)..a.end.min(b.end)).filter(|shared| !shared.is_empty())
    }

    /// The smallest rect that holds the pixels of both, or `None` if its size does not fit an `i32`.
    /// An empty rect adds nothing, and two empty ones give the zero rect.
    pub fn union(&self, other: &Self) -> Option<Self> {
        match (self.is_empty(), other.is_empty()) {
            (true, true) => Some(Self::default()),
            (true, false) => Some(*other),
            (false, true) => Some(*self),
            (false, false) => self.combine(other, |a, b| a.start.min(b.start)..a.end.max(b.end)),
        }
    }

    #[inline]
    fn spans(&self) -> [Range<i64>; 2] {
        [(self.x, self.w), (self.y, self.h)].each(|(start, size)| start.into()..i64::from(start) + i64::from(size))
    }

    fn combine(&self, other: &Self, merge: impl Fn(&Range<i64>, &Range<i64>) -> Range<i64>) -> Option<Self> {
        let a = self.spans();
        let b = other.spans();
        let narrow = |value| i32::try_from(value).ok();
        let (x, y) = (merge(&a[0], &b[0]), merge(&a[1], &b[1]));
        Some(Self::new(narrow(x.start)?, narrow(y.start)?, narrow(x.end - x.start)?, narrow(y.end - y.start)?))
    }
}
