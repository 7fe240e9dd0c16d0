//! Colliders from Bevy's primitives, each where its mesh is.

use super::Collider;
use bevy::math::primitives::{ConvexPolygon, Polygon, Polyline2d};
use bevy::prelude::*;
use graze2d::{Error, Outline};

impl From<Circle> for Collider {
    fn from(circle: Circle) -> Self {
        Self::circle(circle.radius)
    }
}

impl From<Rectangle> for Collider {
    fn from(rectangle: Rectangle) -> Self {
        Self::built(graze2d::Rect::try_from_corners(-rectangle.half_size, rectangle.half_size))
    }
}

impl From<Rect> for Collider {
    fn from(rect: Rect) -> Self {
        Self::built(graze2d::Rect::try_from_corners(rect.min, rect.max))
    }
}

impl From<Capsule2d> for Collider {
    fn from(capsule: Capsule2d) -> Self {
        Self::capsule(capsule.radius, 2.0 * capsule.half_length)
    }
}

impl From<Ellipse> for Collider {
    fn from(ellipse: Ellipse) -> Self {
        Self::ellipse(ellipse.half_size.x, ellipse.half_size.y)
    }
}

impl From<Segment2d> for Collider {
    fn from(segment: Segment2d) -> Self {
        Self::segment(segment.point1(), segment.point2())
    }
}

impl From<Triangle2d> for Collider {
    fn from(triangle: Triangle2d) -> Self {
        Self::polygon(triangle.vertices)
    }
}

impl From<Rhombus> for Collider {
    fn from(rhombus: Rhombus) -> Self {
        Self::polygon([Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|axis| axis * rhombus.half_diagonals))
    }
}

impl From<RegularPolygon> for Collider {
    fn from(polygon: RegularPolygon) -> Self {
        Self::polygon(polygon.vertices(0.0))
    }
}

impl From<Polygon> for Collider {
    fn from(polygon: Polygon) -> Self {
        Self::polygon(polygon.vertices)
    }
}

impl From<ConvexPolygon> for Collider {
    fn from(polygon: ConvexPolygon) -> Self {
        Self::polygon(polygon.vertices().iter().copied())
    }
}

impl From<Polyline2d> for Collider {
    fn from(line: Polyline2d) -> Self {
        Self::polyline(line.vertices)
    }
}

/// It opens upwards, as Bevy's does.
impl From<CircularSector> for Collider {
    fn from(sector: CircularSector) -> Self {
        let degrees = sector.angle().to_degrees().clamp(0.0, 360.0);
        Self::built(graze2d::Polygon::sector(Vec2::ZERO, sector.radius(), Vec2::Y, degrees))
    }
}

/// Both of its circles become polygons that are within 0.5% of them.
impl From<Annulus> for Collider {
    fn from(annulus: Annulus) -> Self {
        let ring = |circle: Circle| -> Result<Vec<graze2d::Vec2>, Error> {
            Ok(graze2d::Polygon::ellipse(Vec2::ZERO, [circle.radius; 2])?.vertices().to_vec())
        };
        let outline = || Outline::new([ring(annulus.outer_circle)?, ring(annulus.inner_circle)?]);
        if annulus.inner_circle.radius == 0.0 { annulus.outer_circle.into() } else { Self::built(outline()) }
    }
}
