//! Constructors, setters, bounds and bad numbers.

use crate::checks::wide;
use crate::families;
use crate::reference::{Figure, exact, step};
use graze2d::{Capsule, Circle, Collide, Error, Polygon, Pose, Rect, Relation, Rotation, Segment, Shape, Vec2};

const BAD_NUMBERS: [f32; 3] = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY];
const ORIGIN: [f32; 2] = [0.0; 2];

/// The call must panic with the message of its `try_` twin's error, which names the argument.
macro_rules! refuses {
    ($name:literal, $($path:ident)::+, $twin:path, $arguments:tt) => {
        assert_refusal($name, $twin $arguments.unwrap_err(), || _ = $($path)::+ $arguments)
    };
    ($name:literal, $shape:ident.$setter:ident, $twin:ident, $arguments:tt) => {{
        let mut changed = $shape;
        assert_refusal($name, changed.$twin $arguments.unwrap_err(), || { $shape }.$setter $arguments);
        assert_eq!(changed, $shape);
    }};
}

#[track_caller]
fn assert_refusal(argument: &str, error: Error, call: impl FnOnce() + std::panic::UnwindSafe) {
    let message = *std::panic::catch_unwind(call).unwrap_err().downcast::<String>().unwrap();
    assert_eq!(message, error.to_string());
    assert!(message.contains(&format!("`{argument}`")), "{message}");
}

fn one_of_each() -> [Shape; 6] {
    crate::reference::Kind::ALL.map(|kind| Figure::new(kind, &[[0.0, 0.0], [4.0, 1.0], [1.0, 3.0]], 2.0).shape())
}

#[test]
fn constructors_name_the_bad_argument() {
    for bad in BAD_NUMBERS {
        refuses!("x", Rect::new, Rect::try_new, (bad, 0.0, 1.0, 1.0));
        refuses!("y", Rect::new, Rect::try_new, (0.0, bad, 1.0, 1.0));
        refuses!("w", Rect::new, Rect::try_new, (0.0, 0.0, bad, 1.0));
        refuses!("h", Rect::new, Rect::try_new, (0.0, 0.0, 1.0, bad));
        refuses!("radians", Rotation::from_radians, Rotation::try_from_radians, (bad));
        refuses!("degrees", Rotation::from_degrees, Rotation::try_from_degrees, (bad));
        for vector in [[bad, 0.0], [0.0, bad]] {
            refuses!("a", Rect::from_corners, Rect::try_from_corners, (vector, ORIGIN));
            refuses!("b", Rect::from_corners, Rect::try_from_corners, (ORIGIN, vector));
            refuses!("center", Rect::from_center, Rect::try_from_center, (vector, ORIGIN));
            refuses!("size", Rect::from_center, Rect::try_from_center, (ORIGIN, vector));
            refuses!("position", Rect::from_anchor, Rect::try_from_anchor, (vector, ORIGIN, ORIGIN));
            refuses!("anchor", Rect::from_anchor, Rect::try_from_anchor, (ORIGIN, ORIGIN, vector));
            refuses!("center", Circle::new, Circle::try_new, (vector, 1.0));
            refuses!("a", Segment::new, Segment::try_new, (vector, ORIGIN));
            refuses!("b", Segment::new, Segment::try_new, (ORIGIN, vector));
            refuses!("a", Capsule::new, Capsule::try_new, (vector, ORIGIN, 1.0));
            refuses!("b", Capsule::new, Capsule::try_new, (ORIGIN, vector, 1.0));
            refuses!("position", Pose::new, Pose::try_new, (vector, Rotation::IDENTITY));
            refuses!("position", Pose::at, Pose::try_at, (vector));
            assert_eq!(Polygon::new([ORIGIN, [1.0, 0.0], vector]), Err(Error::VertexNotFinite(2)));
            assert_eq!(Polygon::convex_hull([ORIGIN, vector, [1.0, 0.0]]), Err(Error::VertexNotFinite(1)));
        }
    }
    for radius in BAD_NUMBERS.into_iter().chain([-1.0, -1e-45]) {
        refuses!("radius", Circle::new, Circle::try_new, (ORIGIN, radius));
        refuses!("radius", Capsule::new, Capsule::try_new, (ORIGIN, ORIGIN, radius));
    }
}

#[test]
fn setters_name_the_bad_argument_and_change_nothing() {
    let rect = Rect::new(1.0, 2.0, 3.0, 4.0);
    let circle = Circle::new([1.0, 2.0], 3.0);
    let segment = Segment::new([1.0, 2.0], [3.0, 4.0]);
    let capsule = Capsule::new([1.0, 2.0], [3.0, 4.0], 5.0);
    for bad in BAD_NUMBERS {
        refuses!("center", rect.set_center, try_set_center, ([0.0, bad]));
        refuses!("size", rect.set_size, try_set_size, ([0.0, bad]));
        refuses!("center", circle.set_center, try_set_center, ([0.0, bad]));
        refuses!("radius", circle.set_radius, try_set_radius, (bad));
        refuses!("b", segment.set_ends, try_set_ends, (ORIGIN, [0.0, bad]));
        refuses!("b", capsule.set_ends, try_set_ends, (ORIGIN, [0.0, bad]));
        refuses!("radius", capsule.set_radius, try_set_radius, (bad));
    }
}

#[test]
fn setters_change_only_what_they_name() {
    let mut rect = Rect::new(1.0, 2.0, 4.0, 6.0);
    rect.set_center([10.0, 10.0]);
    assert_eq!(rect, Rect::new(8.0, 7.0, 4.0, 6.0));
    rect.set_size([1.0, -2.0]);
    assert_eq!(rect, Rect::new(8.0, 5.0, 1.0, 2.0));
    let mut circle = Circle::new(ORIGIN, 1.0);
    circle.set_center((3.0, 4.0));
    circle.set_radius(-0.0);
    assert_eq!(circle, Circle::new([3.0, 4.0], 0.0));
    let mut capsule = Capsule::new(ORIGIN, ORIGIN, 1.0);
    capsule.set_ends([1.0, 2.0], [3.0, 4.0]);
    capsule.set_radius(5.0);
    assert_eq!(capsule.translated([1.0, 0.0]), Capsule::new([2.0, 2.0], [4.0, 4.0], 5.0));
}

#[test]
fn bad_points_rays_and_motions_hit_nothing() {
    let around = Circle::new(ORIGIN, 100.0);
    for bad in BAD_NUMBERS.into_iter().flat_map(|bad| [Vec2::new(bad, 0.0), Vec2::new(0.0, bad)]) {
        assert_eq!(bad.bounds(), Rect::new(0.0, 0.0, 0.0, 0.0));
        assert_eq!(bad.relation(&bad), Relation::Apart);
        assert!(!bad.placed(Pose::IDENTITY).intersects(&around));
        assert_eq!(bad.raycast(ORIGIN, [1.0, 0.0]), None);
        for shape in one_of_each() {
            assert_eq!([bad.relation(&shape), shape.relation(&bad)], [Relation::Apart; 2]);
            assert!(!shape.contains_point(bad) && !shape.intersects(&bad) && !bad.overlaps(&shape));
            assert_eq!([bad.distance(&shape), shape.distance(&bad)], [f32::INFINITY; 2]);
            assert_eq!([bad.nearest_points(&shape), shape.nearest_points(&bad)], [None; 2]);
            assert_eq!([bad.contact(&shape), shape.contact(&bad)], [None; 2]);
            assert_eq!([shape.raycast(bad, ORIGIN), shape.raycast(ORIGIN, bad)], [None; 2]);
            assert_eq!([bad.cast([1.0, 0.0], &shape), shape.cast([1.0, 0.0], &bad)], [None; 2]);
            for other in one_of_each() {
                assert_eq!([shape.cast(bad, &other), shape.cast_moving(ORIGIN, &other, bad)], [None; 2]);
            }
        }
    }
}

#[test]
fn negative_size_spans_the_other_way() {
    assert_eq!(Rect::new(5.0, 5.0, -2.0, -3.0), Rect::from_corners([5.0, 2.0], [3.0, 5.0]));
    assert_eq!(Rect::from_center([1.0, 1.0], [-4.0, 2.0]), Rect::new(-1.0, 0.0, 4.0, 2.0));
}

#[test]
fn sprite_box_hangs_from_its_anchor() {
    let sprite = Rect::from_anchor([100.0, 50.0], [20.0, 40.0], [0.25, 1.0]);
    assert_eq!([sprite.min(), sprite.max()], [Vec2::new(95.0, 10.0), Vec2::new(115.0, 50.0)]);
    assert_eq!([sprite.center(), sprite.size()], [Vec2::new(105.0, 30.0), Vec2::new(20.0, 40.0)]);
}

#[test]
fn rects_have_an_intersection_and_a_union() {
    let a = Rect::new(0.0, 0.0, 4.0, 4.0);
    let b = Rect::new(3.0, -1.0, 4.0, 2.0);
    assert_eq!(a.intersection(&b), Some(Rect::new(3.0, 0.0, 1.0, 1.0)));
    assert_eq!(a.intersection(&b.translated([1.0, 0.0])), Some(Rect::new(4.0, 0.0, 0.0, 1.0)));
    assert_eq!(a.intersection(&b.translated([1.5, 0.0])), None);
    assert_eq!(a.union(&b), Rect::new(0.0, -1.0, 7.0, 5.0));
}

#[test]
fn segment_is_clipped_to_a_rect_in_its_own_direction() {
    let screen = Rect::new(0.0, 0.0, 8.0, 4.0);
    assert_eq!(
        screen.clip_segment(&Segment::new([12.0, 5.0], [-4.0, 1.0])),
        Some(Segment::new([8.0, 4.0], [0.0, 2.0]))
    );
    assert_eq!(screen.clip_segment(&Segment::new([0.1, 0.2], [0.3, 0.4])), Some(Segment::new([0.1, 0.2], [0.3, 0.4])));
    assert_eq!(screen.clip_segment(&Segment::new([-1.0, 1.0], [1.0, -1.0])), Some(Segment::new(ORIGIN, ORIGIN)));
    assert_eq!(screen.clip_segment(&Segment::new([-1.0, 0.9], [1.0, -1.0])), None);
}

#[test]
fn clipped_segments_stay_in_the_rect_and_on_their_line() {
    use crate::reference::{Kind, measures::Solid};
    for family in families::ALL {
        let pairs =
            families::pairs(|rng, _| family(rng, [Kind::Rect, Kind::Segment]), 1).take(crate::scale::scaled_count(100));
        for [rect, line] in pairs.filter(|pair| [pair[0].kind, pair[1].kind] == [Kind::Rect, Kind::Segment]) {
            let [from, to] = [0, 1].map(|end| crate::checks::narrow(line.points[end]));
            let bounds = rect.shape().bounds();
            let tolerance = 2.0 * step(rect.size().max(line.size()));
            let clipped = bounds.clip_segment(&Segment::new(from, to));
            assert_eq!(clipped.is_some(), exact::relation(&rect, &line) != Relation::Apart, "{rect:?} {line:?}");
            for (end, given) in clipped.iter().flat_map(|clipped| [(clipped.a(), from), (clipped.b(), to)]) {
                let on = |figure| Solid::new(figure).surface_distance(wide(end)) <= tolerance;
                let is_right = if bounds.contains_point(given) { end == given } else { on(&rect) && on(&line) };
                assert!(bounds.contains_point(end) && is_right, "{rect:?} {line:?} {clipped:?}");
            }
        }
    }
}

#[test]
fn overflow_saturates() {
    let max = f32::MAX;
    let everything = Rect::from_corners([-max; 2], [max; 2]);
    assert_eq!(Rect::new(max, -max, max, -max), Rect::from_corners([max, -max], [max, -max]));
    assert_eq!([everything.size(), everything.center()], [Vec2::new(max, max), Vec2::ZERO]);
    assert_eq!(Circle::new([max, 0.0], max).bounds(), Rect::from_corners([0.0, -max], [max, max]));
    assert_eq!(Circle::new([max, 0.0], 1.0).translated([max, 0.0]).center(), Vec2::new(max, 0.0));
    assert_eq!(Vec2::new(max, max).distance(&Vec2::new(-max, -max)), max);
    assert_eq!(everything.contact(&everything).unwrap().depth, max);
}

#[test]
fn bounds_are_the_least_box_that_holds_the_shape() {
    let figures = families::ALL.into_iter().flat_map(|family| families::pairs(family, 2).take(100)).flatten();
    for figure in figures.filter(|figure| figure.size() < f32::MAX.into()) {
        let bounds = figure.shape().bounds();
        for (axis, sign, side) in
            [(0, -1.0, bounds.min().x), (1, -1.0, bounds.min().y), (0, 1.0, bounds.max().x), (1, 1.0, bounds.max().y)]
        {
            // Along one axis, the shape ends where a circle about its outermost vertex does.
            let outermost = figure.points.iter().map(|point| sign * point[axis]).fold(f64::MIN, f64::max);
            let holds = |side: f32| {
                let rim = Figure::circle(outermost, 0.0, figure.radius);
                let side = f64::from(side);
                side >= outermost && exact::relation(&rim, &Figure::point(side, 0.0)) != Relation::Overlapping
            };
            let side = sign as f32 * side;
            assert!(holds(side) && !holds(side.next_down()), "{figure:?} {bounds:?}");
        }
    }
}
