//! Placed shapes are valid, and within a few steps of the ideal ones.

use crate::checks::{FEW_STEPS, narrow, wide};
use crate::families::build::{around, between, magnitude, uniform};
use crate::families::{self, outline};
use crate::random::Rng;
use crate::reference::measures::{Solid, along};
use crate::reference::{Figure, Kind, Point, edges, exact, rounded, step};
use crate::scale::scaled_count;
use graze2d::{Collide, Polygon, Pose, Rect, Rotation, Shape, Vec2};

fn assert_placed_well(figure: &Figure, position: Point, radians: f64) {
    let position = position.map(rounded);
    let radians = rounded(radians);
    let placed =
        Figure::of(&figure.shape().placed(Pose::new(narrow(position), Rotation::from_radians(radians as f32))));
    let context = format!("{figure:?} at {position:?}, {radians} is {placed:?}");
    assert!(placed.kind != Kind::Polygon || exact::is_simple(&placed.points), "not simple: {context}");
    assert!(!exact::is_convex(figure) || exact::is_convex(&placed), "dented: {context}");
    assert_eq!(placed.radius, figure.radius);

    let (sin, cos) = radians.sin_cos();
    let ideal = figure.core().into_iter().map(|[x, y]| along(position, [x * cos - y * sin, x * sin + y * cos], 1.0));
    let ideal = Figure { kind: Kind::Polygon, points: ideal.collect(), radius: 0.0 };
    if ideal.size() > f32::MAX.into() {
        return;
    }
    let placed = Figure { kind: Kind::Polygon, points: placed.core(), radius: 0.0 };
    let tolerance = FEW_STEPS * step(ideal.size().max(figure.size()));
    for (one, other) in [(&ideal, &placed), (&placed, &ideal)] {
        let other = Solid::new(other);
        for point in edges(&one.points).flat_map(|(&a, &b)| [0.0, 0.3, 0.7].map(|share| between(a, b, share))) {
            let speck = Solid::new(&Figure { kind: Kind::Point, points: vec![point], radius: 0.0 });
            assert!(!speck.is_clear_of(&other, tolerance), "astray at {point:?}: {context}");
        }
    }
}

#[test]
fn every_family_is_placed_well() {
    let mut rng = Rng(1);
    for figure in families::ALL.into_iter().flat_map(|f| families::pairs(f, 3).take(scaled_count(150))).flatten() {
        // Up to so far away that the shape is smaller than a step.
        let reach = figure.size() * magnitude(&mut rng, -1.0, 8.0);
        let radians = if rng.chance(0.2) { 0.0 } else { uniform(&mut rng, -7.0, 7.0) };
        assert_placed_well(&figure, around(&mut rng, [0.0; 2], reach), radians);
    }
}

#[test]
fn thin_concave_polygons_are_placed_well() {
    let mut rng = Rng(2);
    for _ in 0..scaled_count(1000) {
        let thin = magnitude(&mut rng, -6.0, -2.0);
        let figure = match rng.below(4) {
            0 => outline(&format!("0,0 9,0 9,{thin} {thin},{thin} {thin},9 0,9")),
            1 => outline(&format!("-5,0 5,0 5,9 {thin},9 {thin},1 0,1 0,9 -5,9")),
            2 => outline(&format!("-9,-4 -3,-4 -3,0 3,0 3,-4 9,-4 9,4 3,4 3,{thin} -3,{thin} -3,4 -9,4")),
            _ => families::concave(&mut rng, [Kind::Point; 2]).unwrap()[0].mapped(|[x, y]| [x, y * thin]),
        };
        if figure.try_shape().is_some() {
            assert_placed_well(&figure, around(&mut rng, [0.0; 2], 5000.0), uniform(&mut rng, -7.0, 7.0));
        }
    }
}

/// Hairs that meet in a hub far smaller than a step. Rounding joins all their roots.
fn hairs(angles: impl Iterator<Item = f64>, root_angle: f64) -> impl Iterator<Item = Point> {
    let polar = |angle: f64, length: f64| [angle.cos() * length, angle.sin() * length].map(rounded);
    angles.flat_map(move |angle| {
        [polar(angle - root_angle, 1e-5), polar(angle, 400.0 + 30.0 * angle), polar(angle + root_angle, 1e-5)]
    })
}

#[test]
fn hairs_and_cracks_that_meet_in_a_point_are_placed_well() {
    let mut rng = Rng(6);
    for _ in 0..scaled_count(100) {
        // From a fan a few degrees wide to a whole star.
        let count = 2 + rng.below(8);
        let gap = magnitude(&mut rng, -2.0, -0.25);
        let angles = (0..count).map(|index| gap * (index as f64 - count as f64 / 2.0));
        let star = hairs(angles.clone(), 1e-3).chain([[rounded(-1e-5), 0.0]]).collect();
        let pane =
            [[-900.0, -1e-6], [-900.0, -900.0], [900.0, -900.0], [900.0, 900.0], [-900.0, 900.0], [-900.0, 1e-6]];
        let cracked = pane.into_iter().map(|corner| corner.map(rounded)).chain(hairs(angles.rev(), -1e-3)).collect();
        for points in [star, cracked] {
            let figure = Figure { kind: Kind::Polygon, points, radius: 0.0 };
            assert_placed_well(&figure, around(&mut rng, [0.0; 2], 5000.0), uniform(&mut rng, -7.0, 7.0));
        }
    }
}

#[test]
fn spikes_of_any_length_on_a_knot_are_placed_well() {
    let far = "-4.2201683e37";
    let knot = "10000014,10000014 10000014,-16 4,2 1,6 -0.2,-12";
    let figure = outline(&format!("{knot} {far},{far} 2.4458254e-32,0 0,0 0,15 -5,9999988 -1,0 {far},3.2189735e-8"));
    for degrees in (0..360).step_by(15) {
        assert_placed_well(&figure, [1.0, 6.0], f64::from(degrees).to_radians());
    }
}

#[test]
fn quarter_turns_are_exact() {
    for figure in families::pairs(families::random, 4).take(36).flatten() {
        let mut expected = figure.clone();
        for quarters in 0..4 {
            for whole_turns in [0, -1, 3, 1000] {
                let pose = Pose::new([0.0; 2], Rotation::from_degrees((90 * quarters + 360 * whole_turns) as f32));
                assert_eq!(figure.shape().placed(pose), expected.shape());
            }
            expected = expected.mapped(|[x, y]| [-y, x]);
        }
    }
}

#[test]
fn turned_rect_becomes_a_polygon() {
    let pose = Pose::new([10.0, 0.0], Rotation::from_radians(3f32.atan2(4.0)));
    let Shape::Polygon(polygon) = Rect::new(0.0, 0.0, 10.0, 5.0).placed(pose) else { panic!("not a polygon") };
    assert_eq!(polygon.vertices().len(), 4);
    for (vertex, expected) in polygon.vertices().iter().zip([[10.0, 0.0], [18.0, 6.0], [15.0, 10.0], [7.0, 4.0]]) {
        assert!((*vertex - expected.into()).length() < 4e-6, "{polygon:?}");
    }
}

#[test]
fn placing_saturates() {
    let far = Pose::at([f32::MAX, 0.0]);
    assert_eq!(Vec2::new(f32::MAX, 1.0).placed(far), Vec2::new(f32::MAX, 1.0).into());
    let flattened = outline("0,0 1e38,0 1e38,5 1e37,1 0,5").shape().placed(far).bounds();
    assert_eq!([wide(flattened.min()), wide(flattened.max())], [[f32::MAX.into(), 0.0], [f32::MAX.into(), 5.0]]);
}

#[test]
fn rotation_reports_its_angle() {
    for degrees in [-179.0f32, -90.0, -0.001, 0.0, 30.0, 45.0, 135.0] {
        let radians = Rotation::from_degrees(degrees).radians();
        assert!((radians - degrees.to_radians()).abs() <= 2.0 * f32::EPSILON * radians.abs(), "{degrees}");
    }
}

#[test]
fn rotation_from_a_direction_of_any_length_is_that_of_its_angle() {
    let mut rng = Rng(5);
    for length in [1e-40, 1e-3, 1.0, 7e5, 3e38] {
        for _ in 0..200 {
            let [x, y] = rng.pair(-1.0, 1.0).map(|value| value * length);
            let angle = f64::from(y).atan2(x.into());
            let rotation = Rotation::from_direction([x, y]);
            assert!((f64::from(rotation.cos()) - angle.cos()).abs() <= 6e-8, "{x} {y}");
            assert!((f64::from(rotation.sin()) - angle.sin()).abs() <= 6e-8, "{x} {y}");
        }
    }
    for (direction, degrees) in [([0.3, 0.0], 0.0), ([-0.0, 9.0], 90.0), ([-1e-45, 0.0], 180.0), ([0.0, -3e38], 270.0)]
    {
        assert_eq!(
            format!("{:?}", Rotation::from_direction(direction)),
            format!("{:?}", Rotation::from_degrees(degrees))
        );
    }
    assert_eq!(Rotation::try_from_direction([0.0, -0.0]), Err(graze2d::Error::ZeroVector("direction")));
    assert_eq!(Rotation::try_from_direction([f32::NAN, 1.0]), Err(graze2d::Error::NotFinite("direction")));
}

#[test]
fn a_star_whose_hairs_meet_within_an_f32_step_keeps_its_hairs_and_their_gaps() {
    const HAIRS: u16 = 2000;
    let at = |index: u16, share: f32, length: f32| {
        Rotation::from_degrees(360.0 * (f32::from(index) + share) / f32::from(HAIRS)).rotate([length, 0.0])
    };
    let hair = |index| [at(index, -0.25, 1e-5), at(index, 0.0, 400.0), at(index, 0.25, 1e-5)];
    let pose = Pose::new([3000.0, 900.0], Rotation::from_degrees(20.0));
    let star = Polygon::new((0..HAIRS).flat_map(hair)).unwrap().placed(pose);
    let place = |point: Vec2| pose.position() + pose.rotation().rotate(point);
    for index in (0..HAIRS).step_by(37) {
        assert!(place(at(index, 0.0, 300.0)).distance(&star) < 0.01, "hair {index} is gone");
        assert!(place(at(index, 0.5, 300.0)).distance(&star) > 0.4, "gap {index} is filled");
    }
}
