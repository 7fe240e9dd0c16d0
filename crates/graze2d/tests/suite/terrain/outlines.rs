//! Islands and holes, held to grids that cover the same ground and to the count of rings around a point.

use super::{ALL_KINDS, Stage, corners, for_each_seed, is_thin, placed};
use crate::random::Rng;
use graze2d::{Circle, Collide, Error, Grid, Outline, Polygon, Pose, Rect, Relation, Rotation, Shape, Vec2};

fn square(low: f32, high: f32) -> [Vec2; 4] {
    corners(&Rect::from_corners([low, low], [high, high]))
}

/// Rects on whole numbers from 0 to 16 whose boundaries do not meet.
fn nested_rects(rng: &mut Rng) -> Vec<Rect> {
    let mut rects = Vec::<Rect>::new();
    for _ in 0..200 {
        let [a, b] = [(); 2].map(|()| [(); 2].map(|()| rng.below(17) as f32));
        let rect = Rect::from_corners(a, b);
        let holds = |outer: &Rect, inner: &Rect| corners(inner).iter().all(|corner| corner.overlaps(outer));
        let is_clear = |other: &Rect| !other.intersects(&rect) || holds(other, &rect) || holds(&rect, other);
        if rect.width() * rect.height() > 0.0 && rects.iter().all(is_clear) {
            rects.push(rect);
        }
    }
    rects
}

#[test]
fn an_outline_answers_as_a_grid_of_the_same_ground_does() {
    for_each_seed(100, |rng| {
        let rects = nested_rects(rng);
        let ring = |(index, rect): (usize, &Rect)| {
            if index % 2 == 0 { corners(rect).to_vec() } else { corners(rect).into_iter().rev().collect() }
        };
        let outline = Outline::new(rects.iter().enumerate().map(ring)).unwrap();
        let mut grid = Grid::new(16, 16, [1.0, 1.0]).unwrap();
        rects.iter().for_each(|rect| grid.fill_with(rect, |_, tile| 1 - tile));
        let pose = Pose::new([rng.pick(&[0.0, 300.0]), -2.0], Rotation::from_degrees(rng.pick(&[0.0, 90.0])));
        let stage = Stage { unit: 1.0, pose, is_snapped: rng.chance(0.6), side: 16.0 };
        let (outline, grid) = (outline.placed(pose), grid.placed(pose));
        let is_near = |a: Option<f32>, b: Option<f32>| {
            a.is_some() == b.is_some() && a.zip(b).is_none_or(|(a, b)| (a - b).abs() < 1e-3)
        };
        for _ in 0..30 {
            let probe = stage.shape(rng, ALL_KINDS);
            let motion = stage.vector(rng, 9.0);
            assert_eq!(probe.relation(&outline), probe.relation(&grid), "{probe:?}");
            assert!(is_near(Some(outline.distance(&probe)), Some(grid.distance(&probe))), "{probe:?}");
            let [own, other] = [&outline, &grid].map(|ground| probe.cast(motion, ground).map(|hit| hit.time));
            assert!(is_near(own, other), "{probe:?} by {motion:?}: {own:?}, {other:?}");
            let from = probe.bounds().min();
            let [own, other] = [&outline, &grid].map(|ground| ground.raycast(from, from + motion).map(|hit| hit.time));
            assert!(is_near(own, other), "{from:?} by {motion:?}");

            let [own, other] = [&outline, &grid].map(|ground| probe.contact(ground));
            assert!(own.is_none_or(|it| !probe.translated(it.normal * it.depth).overlaps(&outline)), "{probe:?}");
            let is_convex = matches!(probe, Shape::Point(_))
                || (matches!(probe, Shape::Circle(_) | Shape::Rect(_) | Shape::Capsule(_)) && !is_thin(&probe));
            assert!(
                !is_convex || !stage.is_snapped || is_near(own.map(|it| it.depth), other.map(|it| it.depth)),
                "{probe:?}: {own:?}, {other:?}"
            );
        }
    });
}

#[test]
fn a_point_is_inside_if_an_odd_number_of_rings_hold_it() {
    for_each_seed(40, |rng| {
        let pose = Pose::new(rng.pair(-9.0, 9.0), Rotation::from_degrees(rng.range(0.0, 360.0)));
        let rects = nested_rects(rng);
        let outline = Outline::new(rects.iter().map(corners)).unwrap().placed(pose);
        let rings: Vec<_> =
            rects.iter().map(|rect| Polygon::new(corners(rect).map(|at| placed(pose, at))).unwrap()).collect();
        for _ in 0..100 {
            let point = placed(pose, rng.pair(0.0, 16.0));
            assert_eq!(point.overlaps(&outline), rings.iter().filter(|ring| point.overlaps(*ring)).count() % 2 == 1);
        }
    });
}

#[test]
fn a_ball_in_a_hole_is_pushed_back_into_it() {
    let frame = Outline::new([square(0.0, 30.0), square(10.0, 20.0)]).unwrap();
    assert_eq!(Circle::new([15.0, 15.0], 5.0).relation(&frame), Relation::Touching);
    let contact = Circle::new([11.0, 15.0], 2.0).contact(&frame).unwrap();
    assert_eq!((contact.normal, contact.depth), (Vec2::new(1.0, 0.0), 1.0));
}

#[test]
fn rings_that_rounding_joins_still_place() {
    let frame = Outline::new([square(0.0, 30.0), square(0.001, 20.0)]).unwrap();
    let far = frame.translated([1e6, 1e6]);
    assert!(far.contains_point([1e6 + 25.0, 1e6 + 10.0]) && !far.contains_point([1e6 + 10.0, 1e6 + 10.0]));
}

#[test]
fn an_error_names_the_ring() {
    let with =
        |ring: &[[f32; 2]]| Outline::new([square(0.0, 9.0).map(Vec2::to_array).to_vec(), ring.to_vec()]).unwrap_err();
    assert_eq!(with(&[[1.0, 1.0], [f32::NAN, 1.0], [2.0, 2.0]]), Error::RingNotFinite(1, 1));
    assert_eq!(with(&[[1.0, 1.0], [2.0, 2.0], [3.0, 3.0]]), Error::RingWithoutArea(1));
    assert_eq!(with(&[[1.0, 1.0], [3.0, 3.0], [3.0, 1.0], [1.0, 3.0]]), Error::RingCrossing(1, 0, 2));
    assert_eq!(with(&[[1.0, 1.0], [12.0, 1.0], [1.0, 3.0]]), Error::RingsMeet(0, 1));
    assert_eq!(with(&[[1.0, 1.0], [9.0, 2.0], [1.0, 3.0]]).to_string(), "rings 0 and 1 cross or touch");
    assert!(matches!(Outline::new([] as [[Vec2; 3]; 0]), Err(Error::OutOfRange("rings", _))));
}
