//! The moving body's shape, turned but not moved, as convex pieces.

use crate::Error;
use crate::exact::Vector;
use crate::math::{Pose, Vec2, Wide};
use crate::query::form::{Convex, Corners, Extent, Form, ends};
use crate::shape::{AsView, Posed, Ring, Shape, View};
use crate::world::{BodyRef, Triangles};

#[derive(Clone, Copy)]
pub struct Figure<'a> {
    pieces: Pieces<'a>,
    pub extent: Extent,
}

#[derive(Clone, Copy)]
enum Pieces<'a> {
    Whole(Convex<'a>),
    Concave(&'a Ring<'a>, &'a [[Vec2; 3]]),
}

/// What a piece of the figure is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Main,
    /// Catches a thin solid that could get past the leading edges of a concave figure. It ignores one that
    /// passes within a resting gap of its sides, so that no answer hangs on how the figure was cut.
    Backstop,
    /// The leading end of a seam, along which a thin solid could slip between two backstops. It is a disc
    /// that fills the slit, sunk so far that a solid resting on the surface is still in front of it.
    SeamEnd,
}

impl<'a> Figure<'a> {
    /// Hands the body's figure to `work`, unless it has no area.
    pub fn with<R>(body: BodyRef, triangles: &mut Triangles, work: impl FnOnce(Figure) -> R) -> Result<R, Error> {
        with_placed(body.local_shape(), Pose::new(Vec2::ZERO, body.rotation()), |turned| {
            let mut corners = Corners::default();
            let figure = match Form::of(turned, &mut corners) {
                Form::Convex(whole) if whole.is_thin() => return Err(Error::ThinMover),
                Form::Convex(whole) => Figure { pieces: Pieces::Whole(whole), extent: whole.extent() },
                Form::Concave(outline) => {
                    Figure { pieces: Pieces::Concave(outline, triangles.of(outline)), extent: outline.bounds().into() }
                }
            };
            Ok(work(figure))
        })
    }

    /// Visits pieces that tile the figure.
    #[inline(always)]
    pub fn for_each_piece(&self, mut visit: impl FnMut(Convex, Extent, Role)) {
        match self.pieces {
            Pieces::Whole(whole) => visit(whole, self.extent, Role::Main),
            Pieces::Concave(_, triangles) => {
                triangles.iter().map(|core| Convex::sharp(core)).for_each(|one| visit(one, one.extent(), Role::Main));
            }
        }
    }

    /// Visits the pieces that can run into a solid on a heading. A concave figure does so with its leading edges,
    /// so that no seam is taken for its surface. A seam that spans at most `seam_width` across the heading runs along it.
    #[inline(always)]
    pub fn for_each_leading_piece(
        &self,
        heading: Wide,
        thin_solid: bool,
        seam_width: f64,
        mut visit: impl FnMut(Convex, Extent, Role),
    ) {
        let Pieces::Concave(outline, triangles) = self.pieces else { return self.for_each_piece(visit) };
        let mut offer = |core: &[Vec2], role| visit(Convex::sharp(core), Convex::sharp(core).extent(), role);
        for edge in (0..outline.len()).map(|index| outline.edge(index)) {
            if edge.delta().wide().cross(heading) < 0.0 {
                offer(&ends(edge), Role::Main);
            }
        }
        for (index, triangle) in triangles.iter().enumerate().filter(|_| thin_solid) {
            offer(triangle, Role::Backstop);
            let seam = triangle[0].wide() - triangle[2].wide();
            if index + 1 < triangles.len() && seam.cross(heading).abs() <= seam_width {
                offer(&[triangle[if seam.dot(heading) > 0.0 { 0 } else { 2 }]], Role::SeamEnd);
            }
        }
    }

    /// Only a concave figure has one.
    pub fn outline(&self) -> Option<&Ring<'a>> {
        if let Pieces::Concave(outline, _) = self.pieces { Some(outline) } else { None }
    }

    pub fn inner_point(&self) -> Wide {
        match self.pieces {
            Pieces::Whole(whole) => whole.inner_point(),
            Pieces::Concave(_, triangles) => Convex::sharp(&triangles[0]).inner_point(),
        }
    }
}

/// Hands a placed shape to `work`.
#[inline]
pub fn with_placed<R>(shape: &Shape, pose: Pose, work: impl FnOnce(View) -> R) -> R {
    Posed { shape, pose }.with_view(work)
}

pub fn has_area(shape: &Shape) -> bool {
    !matches!(Form::of(shape.view(), &mut Corners::default()), Form::Convex(whole) if whole.is_thin())
}
