//! The moving body's shape, turned but not moved, as convex pieces with area.

use crate::Error;
use crate::math::{Pose, Vec2};
use crate::query::form::{Convex, Corners, Extent, Form};
use crate::shape::{AsView, Shape};
use crate::world::{BodyRef, Triangles};

#[derive(Clone, Copy)]
pub struct Figure<'a> {
    pieces: Pieces<'a>,
    pub extent: Extent,
}

#[derive(Clone, Copy)]
enum Pieces<'a> {
    Whole(Convex<'a>),
    Triangles(&'a [[Vec2; 3]]),
}

impl<'a> Figure<'a> {
    /// Hands the body's figure to `work`, unless it has no area.
    pub fn with<R>(
        body: BodyRef,
        spare: &mut Option<Shape>,
        triangles: &mut Triangles,
        work: impl FnOnce(Figure) -> R,
    ) -> Result<R, Error> {
        with_placed(body.shape(), Pose::new(Vec2::ZERO, body.rotation()), spare, |turned| {
            let mut corners = Corners::default();
            let figure = match Form::of(turned.view(), &mut corners) {
                Form::Convex(whole) if whole.is_thin() => return Err(Error::ThinMover),
                Form::Convex(whole) => Figure { pieces: Pieces::Whole(whole), extent: whole.extent() },
                Form::Concave(outline) => Figure {
                    pieces: Pieces::Triangles(triangles.of(outline.vertices())),
                    extent: outline.bounds().into(),
                },
            };
            Ok(work(figure))
        })
    }

    #[inline(always)]
    pub fn for_each_piece(&self, mut visit: impl FnMut(Convex, Extent)) {
        match self.pieces {
            Pieces::Whole(whole) => visit(whole, self.extent),
            Pieces::Triangles(all) => {
                all.iter().map(|core| Convex::sharp(core)).for_each(|one| visit(one, one.extent()))
            }
        }
    }

    pub fn first_piece(&self) -> Convex<'a> {
        match self.pieces {
            Pieces::Whole(whole) => whole,
            Pieces::Triangles(all) => Convex::sharp(&all[0]),
        }
    }

    /// The seams between the pieces.
    pub fn diagonals(&self) -> impl Iterator<Item = [Vec2; 2]> {
        let ears = if let Pieces::Triangles([ears @ .., _]) = self.pieces { ears } else { &[] };
        ears.iter().map(|ear| [ear[2], ear[0]])
    }
}

/// Hands a placed shape to `work`. Only polygons use the spare, so it keeps its storage while other shapes move.
#[inline]
pub fn with_placed<R>(local: &Shape, pose: Pose, spare: &mut Option<Shape>, work: impl FnOnce(&Shape) -> R) -> R {
    match local {
        _ if pose == Pose::IDENTITY => work(local),
        Shape::Rect(_) if pose.rotation().keeps_axes() => work(&local.view().placed(pose)),
        Shape::Rect(_) | Shape::Polygon(_) => {
            let spare = spare.get_or_insert(Shape::Point(Vec2::ZERO));
            spare.place_from(local, pose);
            work(spare)
        }
        _ => work(&local.view().placed(pose)),
    }
}

pub fn has_area(shape: &Shape) -> bool {
    !matches!(Form::of(shape.view(), &mut Corners::default()), Form::Convex(whole) if whole.is_thin())
}
