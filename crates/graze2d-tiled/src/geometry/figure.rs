//! The kinds of object that the editor draws, and the pieces that each becomes under a transform.

use std::rc::Rc;

use graze2d_level::reading::Result;

use super::{Affine, Cost, Mender, Piece, Point, quarter_sides, round};

/// An outline in its object's own coordinates. Those without points fill the box from (0, 0) to the object's size.
#[derive(Clone)]
pub enum Figure {
    Rectangle,
    /// A rectangle that is a polygon even when upright, so that its kind does not hang on its angle.
    TurnedRectangle,
    Ellipse,
    Capsule,
    Point,
    Polygon(Rc<[Point]>),
    Polyline(Rc<[Point]>),
    Text,
}

impl Figure {
    /// The polygon that a polyline is, if it ends where it starts.
    pub fn filled(&self) -> Self {
        match self {
            Self::Polyline(points) if points.len() > 3 && points.first() == points.last() => {
                Self::Polygon(points.clone())
            }
            other => other.clone(),
        }
    }

    /// The cost at about the figure's own size, and supposing that a polygon does not cross itself.
    pub fn cost(&self, size: Point) -> Cost {
        let (bodies, vertices) = match self {
            Self::Text => (0, 0),
            Self::Polygon(points) => (1, points.len()),
            Self::Polyline(points) => (points.len().saturating_sub(1).max(1), points.len()),
            Self::Ellipse if size[0] != size[1] => (1, 4 * quarter_sides(size[0].abs().max(size[1].abs()) / 2.0)),
            _ => (1, 4),
        };
        Cost { bodies: bodies as u64, vertices: vertices as u64 }
    }

    pub fn pieces(&self, size: Point, transform: Affine, mender: &mut Mender) -> Result<Vec<Piece>> {
        let [width, height] = size;
        let place = |points: &[Point]| points.iter().map(|&point| transform.point(point)).collect::<Vec<_>>();
        let center = [width / 2.0, height / 2.0];
        Ok(match self {
            Self::Text => Vec::new(),
            Self::Polygon(points) => mender.enclosed_by(place(points))?,
            Self::Polyline(points) => Piece::chain(place(points)),
            Self::Point => vec![Piece::Point(transform.offset)],
            // Before the editor had points, designers marked spots with objects of no size.
            _ if size == [0.0; 2] => vec![Piece::Point(transform.offset)],
            Self::Rectangle if transform.keeps_axes() => vec![Piece::Rect(transform.offset, transform.point(size))],
            Self::Rectangle | Self::TurnedRectangle => {
                vec![Piece::convex(place(&[[0.0, 0.0], [width, 0.0], size, [0.0, height]]))]
            }
            Self::Ellipse => vec![round(center, [0.0; 2], center.map(f64::abs), transform)],
            Self::Capsule => {
                let radius = width.abs().min(height.abs()) / 2.0;
                vec![round(center, center.map(|half| half.abs() - radius), [radius; 2], transform)]
            }
        })
    }
}
