//! The one error type.

use core::fmt;

/// Why a shape could not be built, or a change was refused. Nothing was changed.
///
/// ```
/// use graze2d::Circle;
///
/// let error = Circle::try_new([0.0, 0.0], -1.0).unwrap_err();
/// assert_eq!(error.to_string(), "`radius` must not be negative");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The named argument holds NaN or an infinity.
    NotFinite(&'static str),
    /// A radius is below zero.
    NegativeRadius,
    /// The polygon's vertex with this index holds NaN or an infinity.
    VertexNotFinite(usize),
    /// A polygon has fewer than three distinct vertices, or all of them lie on one line.
    NoArea,
    /// Two edges of a polygon cross or touch. Edge `i` runs from vertex `i`, as given, to the next.
    SelfCrossing(usize, usize),
    /// The named argument is a direction, and has no length.
    ZeroVector(&'static str),
    /// The id names no body of this world: the body was removed, or never existed.
    StaleBody,
    /// A world holds at most 2²⁸ bodies.
    TooManyBodies,
    /// The named argument is outside the range that the second text describes.
    OutOfRange(&'static str, &'static str),
    /// A point or a segment cannot be moved against solids. `World::raycast` traces a point's path.
    ThinMover,
    /// A grid cannot be moved against solids. `World::move_platform` moves one unhindered.
    GridMover,
    /// A grid or a pixel mask of this width and height would be too large: see [`Grid::new`](crate::Grid::new).
    TooManyCells(u32, u32),
    /// The cell is outside the grid.
    NoSuchCell([u32; 2]),
    /// The body's shape is no grid.
    NotAGrid,
    /// A grid cannot be a part of a compound, or the shape of a tile.
    NestedGrid,
    /// A pixel mask in which no pixel is set has no outline.
    EmptyMask,
    /// In the ring of an outline with the first index, the vertex with the second holds NaN or an infinity.
    RingNotFinite(usize, usize),
    /// The ring of an outline with this index has no area.
    RingWithoutArea(usize),
    /// In the ring of an outline with the first index, the edges with the other two cross or touch.
    RingCrossing(usize, usize, usize),
    /// The rings of an outline with these indices cross or touch.
    RingsMeet(usize, usize),
    /// A body cannot be attached to itself, or to one of its descendants.
    AttachmentCycle,
    /// A [`Filter`](crate::Filter) leaves out at most four bodies.
    TooManyLeftOut,
}

/// A constant, since `Filter::without` is `const` and cannot format its panic.
pub(crate) const TOO_MANY_LEFT_OUT: &str = "`without` holds at most four bodies: leave out more by their layers";

impl Error {
    /// What is wrong with a polygon, said of the ring of an outline.
    pub(crate) fn in_ring(self, ring: usize) -> Self {
        match self {
            Self::VertexNotFinite(vertex) => Self::RingNotFinite(ring, vertex),
            Self::NoArea => Self::RingWithoutArea(ring),
            Self::SelfCrossing(a, b) => Self::RingCrossing(ring, a, b),
            other => other,
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NotFinite(argument) => write!(f, "`{argument}` must be finite, not NaN or infinite"),
            Self::NegativeRadius => f.write_str("`radius` must not be negative"),
            Self::VertexNotFinite(index) => write!(f, "vertex {index} must be finite, not NaN or infinite"),
            Self::NoArea => f.write_str("the polygon has no area: it needs three vertices that are not on one line"),
            Self::SelfCrossing(a, b) => write!(f, "the polygon crosses itself: edges {a} and {b} meet"),
            Self::ZeroVector(argument) => write!(f, "`{argument}` must not be zero"),
            Self::StaleBody => f.write_str("the id is stale: it names no body of this world"),
            Self::TooManyBodies => f.write_str("the world is full: it holds at most 268,435,456 bodies"),
            Self::OutOfRange(argument, range) => write!(f, "`{argument}` must be {range}"),
            Self::ThinMover => {
                f.write_str("only a body with area can be moved: use `raycast` for a point or a segment")
            }
            Self::GridMover => f.write_str("a grid cannot be moved against solids: use `move_platform`"),
            Self::TooManyCells(width, height) => {
                write!(f, "{width} × {height} is too large: the limits are 65,536 on a side and 8,192² in all")
            }
            Self::NoSuchCell([column, row]) => write!(f, "cell [{column}, {row}] is outside the grid"),
            Self::NotAGrid => f.write_str("the body's shape is no grid"),
            Self::NestedGrid => f.write_str("a grid cannot be a part of a compound, or the shape of a tile"),
            Self::EmptyMask => f.write_str("the mask has no outline: no pixel is set"),
            Self::RingNotFinite(ring, vertex) => write!(f, "in ring {ring}, {}", Self::VertexNotFinite(*vertex)),
            Self::RingWithoutArea(ring) => {
                write!(f, "ring {ring} has no area: it needs three vertices that are not on one line")
            }
            Self::RingCrossing(ring, a, b) => write!(f, "ring {ring} crosses itself: edges {a} and {b} meet"),
            Self::RingsMeet(a, b) => write!(f, "rings {a} and {b} cross or touch"),
            Self::AttachmentCycle => f.write_str("a body cannot be attached to itself, or to one of its descendants"),
            Self::TooManyLeftOut => f.write_str(TOO_MANY_LEFT_OUT),
        }
    }
}

impl core::error::Error for Error {}

/// Turns a `try_` function into its panicking twin.
#[inline]
#[track_caller]
pub(crate) fn or_panic<T>(result: Result<T, Error>) -> T {
    match result {
        Ok(value) => value,
        Err(error) => panic!("{error}"),
    }
}
