//! Builds a polygon from any points, places it anywhere, and asks it about its own placed copy.
#![no_main]

use graze2d::{Collide, Error, Polygon, Segment, Vec2};
use graze2d_fuzz::{Numbers, assert_valid};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let mut numbers = Numbers(data);
    let (pose, motion) = (numbers.pose(), numbers.vector());
    let points: Vec<Vec2> = std::iter::from_fn(|| numbers.has_more().then(|| numbers.vector())).take(40).collect();
    if let Ok(hull) = Polygon::convex_hull(&points) {
        assert!(hull.is_convex() && points.iter().all(|point| hull.intersects(point)));
    }
    match Polygon::new(&points) {
        Ok(polygon) => {
            assert!(points.iter().all(|point| polygon.intersects(point) && !polygon.overlaps(point)));
            assert!(polygon.overlaps(&polygon));
            let placed = polygon.placed(pose);
            assert_valid(&placed);
            assert_eq!(polygon.relation(&placed), placed.relation(&polygon));
            assert_eq!(polygon.distance(&placed) == 0.0, polygon.intersects(&placed));
            let contact = polygon.contact(&placed);
            assert_eq!(contact.is_some_and(|contact| contact.depth > 0.0), polygon.overlaps(&placed));
            assert!(
                contact.is_none_or(|contact| (contact.normal.length() - 1.0).abs() < 1e-6 && contact.depth.is_finite())
            );
            assert!(
                polygon
                    .cast(motion, &placed)
                    .is_none_or(|hit| (0.0..=1.0).contains(&hit.time) && hit.point.is_finite())
            );
        }
        Err(Error::SelfCrossing(a, b)) => {
            let edge = |index: usize| Segment::new(points[index], points[(index + 1) % points.len()]);
            assert!(a != b && edge(a).intersects(&edge(b)));
        }
        Err(Error::VertexNotFinite(index)) => assert!(!points[index].is_finite()),
        Err(error) => assert_eq!((error, Polygon::convex_hull(&points)), (Error::NoArea, Err(Error::NoArea))),
    }
});
