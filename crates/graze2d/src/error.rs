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
