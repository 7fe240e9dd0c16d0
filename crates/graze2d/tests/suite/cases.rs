//! Hand-worked cases that collision code often gets wrong. Each also runs swapped, mirrored and far away.

use crate::checks::{Case, FEW_STEPS, narrow, wide};
use crate::families::outline;
use crate::reference::measures::{along, length, minus};
use crate::reference::{Figure, Point, step};
use graze2d::Relation::{self, Apart, Overlapping, Touching};
use graze2d::{Collide, Hit, Polygon};

fn rect(x: impl Into<f64>, y: impl Into<f64>, width: impl Into<f64>, height: impl Into<f64>) -> Figure {
    Figure::rect(x.into(), y.into(), width.into(), height.into())
}

fn circle(x: impl Into<f64>, y: impl Into<f64>, radius: impl Into<f64>) -> Figure {
    Figure::circle(x.into(), y.into(), radius.into())
}

fn segment(a: [i32; 2], b: [i32; 2]) -> Figure {
    Figure::segment(a.map(f64::from), b.map(f64::from))
}

fn capsule(a: [i32; 2], b: [i32; 2], radius: i32) -> Figure {
    Figure::capsule(a.map(f64::from), b.map(f64::from), radius.into())
}

/// One of the eight symmetries of the axes, then an offset.
#[derive(Clone, Copy, Debug)]
struct View {
    symmetry: usize,
    offset: Point,
}

impl View {
    fn vector(self, [x, y]: Point) -> Point {
        let [x, y] = if self.symmetry & 4 == 0 { [x, y] } else { [y, x] };
        [if self.symmetry & 1 == 0 { x } else { -x }, if self.symmetry & 2 == 0 { y } else { -y }]
    }

    fn point(self, point: Point) -> Point {
        along(self.vector(point), self.offset, 1.0)
    }
}

/// The pair in every view in which f32 still holds its numbers, with the tolerance of its measures there.
fn views(a: &Figure, b: &Figure) -> Vec<(View, Figure, Figure, f64)> {
    let offsets = [[0.0, 0.0], [1024.0, -512.0], [-3e6, 1e6]];
    let all = offsets.into_iter().flat_map(|offset| (0..8).map(move |symmetry| View { symmetry, offset }));
    let holds = |view: &View| a.points.iter().chain(&b.points).all(|&p| wide(narrow(view.point(p))) == view.point(p));
    let seen = |view: View| {
        let [a, b] = [a, b].map(|figure| figure.mapped(|point| view.point(point)));
        let tolerance = FEW_STEPS * step(a.size().max(b.size()));
        (view, a, b, tolerance)
    };
    all.filter(holds).map(seen).collect()
}

#[track_caller]
fn assert_near(actual: Point, expected: Point, tolerance: f64) {
    assert!(length(minus(actual, expected)) <= tolerance, "{actual:?} is not {expected:?}");
}

/// The relation and the distance; any contact must also keep its promises.
fn relates(a: Figure, b: Figure, relation: Relation, distance: f64) {
    for (_, a, b, tolerance) in views(&a, &b) {
        for (a, b) in [(&a, &b), (&b, &a)] {
            assert_eq!(a.shape().relation(&b.shape()), relation, "{a:?} {b:?}");
            assert!((f64::from(a.shape().distance(&b.shape())) - distance).abs() <= tolerance, "{a:?} {b:?}");
            let case = Case::new(a, b);
            assert_eq!(case.check_relation().and(case.check_distance()).and(case.check_contact()), Ok(()));
        }
    }
}

/// A push along an axis has exactly its depth; a slanted one is within a few steps.
fn pushes(a: Figure, b: Figure, normal: Point, depth: f64, points: &[Point]) {
    relates(a.clone(), b.clone(), if depth > 0.0 { Overlapping } else { Touching }, 0.0);
    for (view, a, b, tolerance) in views(&a, &b) {
        let [contact, swapped] = [(&a, &b), (&b, &a)].map(|(a, b)| a.shape().contact(&b.shape()).unwrap());
        let slack = if normal.contains(&0.0) { 0.0 } else { tolerance };
        for (found, normal_found) in [(contact, contact.normal), (swapped, -swapped.normal)] {
            assert!((f64::from(found.depth) - depth).abs() <= slack, "{found:?} in {view:?}");
            assert_near(wide(normal_found), view.vector(normal), if depth > 0.0 { 1e-7 + slack / depth } else { 1e-7 });
        }
        assert!(points.is_empty() || points.len() == contact.points().len(), "{contact:?} in {view:?}");
        for &point in points {
            let is_it = |found: &graze2d::Vec2| length(minus(wide(*found), view.point(point))) <= tolerance;
            assert!(contact.points().iter().any(is_it), "{contact:?} lacks {point:?} in {view:?}");
        }
    }
}

/// A time and a normal.
type Arrival = Option<(f64, Point)>;

#[track_caller]
fn assert_arrives(hit: Option<Hit>, expected: Arrival, view: View) {
    assert_eq!(hit.is_some(), expected.is_some(), "{hit:?} in {view:?}");
    if let (Some(hit), Some((time, normal))) = (hit, expected) {
        assert!((f64::from(hit.time) - time).abs() <= 1e-7 && !hit.started_inside, "{hit:?} in {view:?}");
        assert_near(wide(hit.normal), view.vector(normal), 1e-7);
    }
}

fn casts(a: Figure, motion: [i32; 2], b: Figure, expected: Arrival) {
    for (view, a, b, _) in views(&a, &b) {
        let motion = view.vector(motion.map(f64::from));
        assert_arrives(a.shape().cast(narrow(motion), &b.shape()), expected, view);
        let reversed = expected.map(|(time, normal)| (time, normal.map(|value| -value)));
        assert_arrives(b.shape().cast(-narrow(motion), &a.shape()), reversed, view);
        assert_arrives(b.shape().cast_moving([0.0; 2], &a.shape(), narrow(motion)), reversed, view);
        assert_eq!(Case::new(&a, &b).check_cast(motion, [0.0; 2]), Ok(()));
    }
}

fn ray_meets(ray: Figure, shape: Figure, expected: Arrival) {
    for (view, ray, shape, tolerance) in views(&ray, &shape) {
        let (from, to) = (ray.points[0], ray.points[1]);
        let hit = shape.shape().raycast(narrow(from), narrow(to));
        assert_arrives(hit, expected, view);
        if let (Some(hit), Some((time, _))) = (hit, expected) {
            assert_near(wide(hit.point), along(from, minus(to, from), time), tolerance);
        }
        assert_eq!(Case::new(&Figure::point(from[0], from[1]), &shape).check_ray(to), Ok(()));
    }
}

macro_rules! cases {
    ($($name:ident: $check:expr;)*) => {$(
        #[test]
        fn $name() {
            $check;
        }
    )*};
}

const UP: Point = [0.0, 1.0];
const DOWN: Point = [0.0, -1.0];
const LEFT: Point = [-1.0, 0.0];
const RIGHT: Point = [1.0, 0.0];
/// An L whose inner corner is at (10, 10).
const ROOM: &str = "0,0 40,0 40,10 10,10 10,40 0,40";
/// A U with a slot from x = 20 to 24, down to y = 10.
const SLOT: &str = "0,0 44,0 44,40 24,40 24,10 20,10 20,40 0,40";

cases! {
    plus_shaped_rects_overlap: relates(rect(0, 4, 10, 2), rect(4, 0, 2, 10), Overlapping, 0.0);
    equal_rects_overlap: relates(rect(0, 0, 4, 4), rect(0, 0, 4, 4), Overlapping, 0.0);
    rects_in_the_same_row_overlap: relates(rect(0, 0, 4, 4), rect(2, 0, 4, 4), Overlapping, 0.0);
    rects_that_share_an_edge_touch: relates(rect(0, 0, 4, 4), rect(4, 0, 4, 4), Touching, 0.0);
    rect_in_a_circles_bounding_square_is_apart: relates(circle(0, 0, 10), rect(8, 8, 4, 4), Apart, 128f64.sqrt() - 10.0);
    rect_with_no_corner_in_a_circle_overlaps: relates(circle(0, 100, 10), rect(-20, 95, 40, 10), Overlapping, 0.0);
    x_and_y_are_not_mixed_up: relates(circle(0, 100, 10), rect(-5, -5, 10, 10), Apart, 85.0);
    corner_at_a_circles_centre_overlaps: relates(circle(0, 100, 100), rect(0, 100, 60, 60), Overlapping, 0.0);
    corner_on_a_circles_rim_touches: relates(circle(0, 0, 5), rect(3, 4, 2, 2), Touching, 0.0);
    point_on_an_edge_touches: relates(Figure::point(4.0, 2.0), rect(0, 0, 4, 4), Touching, 0.0);
    flat_rect_has_a_distance: relates(circle(20, 15, 10), rect(200, 90, 30, 0), Apart, 185.0);
    clockwise_polygon_has_a_distance: relates(circle(7, 7, 2), outline("0,0 0,6 8,0"), Apart, 3.0);
    collinear_segments_touch: relates(segment([1, 1], [5, 3]), segment([3, 2], [9, 5]), Touching, 0.0);
    segment_on_an_inner_diagonal_overlaps: relates(segment([0, 0], [10, 10]), outline(ROOM), Overlapping, 0.0);
    equal_concave_polygons_overlap: relates(outline(ROOM), outline(ROOM), Overlapping, 0.0);
    rect_that_fills_a_slot_touches: relates(rect(20, 10, 4, 30), outline(SLOT), Touching, 0.0);

    rect_inside_a_rect_leaves_by_the_nearest_side:
        pushes(rect(15, 5, 2, 2), rect(0, 0, 20, 12), RIGHT, 5.0, &[[20., 5.], [20., 7.]]);
    rect_barely_inside_has_its_tiny_depth:
        pushes(rect(40, -1.0 / 4096.0, 2, 2), rect(-300, -2, 600, 2), UP, 1.0 / 4096.0, &[[40., 0.], [42., 0.]]);
    segment_in_a_circle_has_a_depth: pushes(segment([2, 1], [8, 9]), circle(9, 2, 6), [-0.8, 0.6], 1.0, &[[4.2, 5.6]]);
    face_on_a_face_has_two_points: pushes(rect(2, 4, 4, 4), rect(0, 0, 4, 4), UP, 0.0, &[[2., 4.], [4., 4.]]);
    slanted_face_on_a_face_has_two_points:
        pushes(outline("4,3 12,-3 12,9"), outline("0,0 0,6 8,0"), [0.6, 0.8], 0.0, &[[4., 3.], [8., 0.]]);
    corner_in_a_face_has_one_point: pushes(outline("5,3 8,9 2,9"), rect(0, 0, 10, 4), UP, 1.0, &[[5., 4.]]);
    capsule_lying_on_a_floor_has_two_points:
        pushes(capsule([2, 5], [6, 5], 2), rect(0, 0, 10, 4), UP, 1.0, &[[2., 4.], [6., 4.]]);
    crossing_capsules_part_by_the_nearest_end:
        pushes(capsule([0, -1], [0, 9], 1), capsule([-9, 0], [9, 0], 2), UP, 4.0, &[[0., 2.]]);
    box_on_an_inner_diagonal_leaves_by_a_real_edge: pushes(rect(2, 3, 2, 2), outline(ROOM), LEFT, 4.0, &[]);
    box_in_a_corner_is_nudged: pushes(rect(7, 6, 8, 8), outline(ROOM), [0.6, 0.8], 5.0, &[]);
    ball_in_a_corner_is_nudged: pushes(circle(12, 11, 5), outline(ROOM), [0.6, 0.8], 5.0, &[]);
    box_is_pushed_into_a_slot_of_its_own_width: pushes(rect(19, 20, 4, 4), outline(SLOT), RIGHT, 1.0, &[]);
    ball_is_pushed_into_a_slot_of_its_own_width: pushes(circle(21, 20, 2), outline(SLOT), RIGHT, 1.0, &[]);
    segment_inside_leaves_past_the_reflex_vertex_that_it_touches:
        pushes(segment([48, 72], [24, 48]), outline("0,0 144,0 48,72 144,144 0,144"), [0.8, 0.6], 35.0, &[]);

    ray_misses_a_zero_length_segment: ray_meets(segment([1, 2], [1, 52]), segment([6, 9], [6, 9]), None);
    ray_hits_the_last_unit_of_a_rect:
        ray_meets(Figure::segment([12.5, 10.0], [12.9, 30.0]), rect(10, 20, 3, 3), Some((0.5, DOWN)));
    ray_hits_a_tall_box: ray_meets(segment([37, -20], [47, -20]), rect(40, -50, 6, 60), Some((0.3, LEFT)));
    ray_along_a_seam_hits: ray_meets(segment([-4, 4], [4, 4]), rect(0, 0, 4, 4), Some((0.5, LEFT)));
    ray_that_ends_on_a_rim_hits: ray_meets(segment([9, 12], [3, 4]), circle(0, 0, 5), Some((1.0, [0.6, 0.8])));
    tangent_ray_hits: ray_meets(segment([-8, 5], [8, 5]), circle(0, 0, 5), Some((0.5, UP)));
    ray_from_the_surface_hits_at_once: ray_meets(segment([2, 4], [2, 9]), rect(0, 0, 4, 4), Some((0.0, UP)));

    ball_that_starts_very_close_hits: casts(circle(0, 0.502, 0.5), [0, -1], rect(-3, -1, 6, 1), Some((0.002, UP)));
    ball_that_starts_very_close_may_leave: casts(circle(0, 0.502, 0.5), [0, 1], rect(-3, -1, 6, 1), None);
    box_leaving_a_shared_corner_misses: casts(rect(0, 0, 10, 10), [-3, 3], rect(10, 10, 20, 20), None);
    fast_ball_hits_a_thin_wall: casts(circle(0, 0, 0.5), [5000, 0], rect(1200.5, -40, 1, 80), Some((0.24, LEFT)));
    box_sliding_on_a_floor_misses: casts(rect(-9, 4, 2, 2), [20, 0], rect(0, 0, 4, 4), None);
    ball_sliding_down_a_slope_misses: casts(circle(3, 10, 5), [8, -6], outline("0,0 0,6 8,0"), None);
    box_that_ends_touching_misses: casts(rect(0, 8, 2, 2), [0, -4], rect(0, 0, 4, 4), None);
    box_pressing_on_a_floor_hits_at_once: casts(rect(1, 4, 2, 2), [1, -1], rect(0, 0, 4, 4), Some((0.0, UP)));
    box_drops_down_a_slot_of_its_own_width: casts(rect(20, 50, 4, 4), [0, -80], outline(SLOT), Some((0.5, UP)));
    bullet_hits_a_wall_of_no_thickness:
        casts(Figure::point(0.0, 1.0), [8, 0], segment([2, 0], [2, 4]), Some((0.25, LEFT)));
    segment_hits_a_parallel_segment: casts(segment([0, 1], [0, 9]), [8, 0], segment([2, 0], [2, 4]), Some((0.25, LEFT)));
}

#[test]
fn circles_with_one_centre_have_a_steady_normal() {
    relates(circle(7, -2, 3), circle(7, -2, 5), Overlapping, 0.0);
    let [a, b] = [circle(7, -2, 3).shape(), circle(7, -2, 5).shape()];
    assert_eq!(a.contact(&b).unwrap().depth, 8.0);
    assert_eq!(a.contact(&b), a.contact(&b));
}

#[test]
fn outline_with_a_repeated_vertex_and_no_area_is_refused() {
    let error = Polygon::new([[2.0, 1.0], [8.0, 9.0], [8.0, 9.0]]).unwrap_err().to_string();
    assert!(error.contains("area") || error.contains("vertices"), "{error}");
}

#[test]
fn corner_landing_on_a_corner_gets_a_face_normal() {
    let boxes = [rect(6, 6, 2, 2), rect(0, 0, 4, 4)];
    let outlines = boxes.clone().map(|figure| Figure::polygon(&figure.core()));
    for (a, b) in [(&boxes[0], &boxes[1]), (&outlines[0], &boxes[1]), (&outlines[0], &outlines[1])] {
        for (view, a, b, _) in views(a, b) {
            let hit = a.shape().cast(narrow(view.vector([-4.0, -4.0])), &b.shape()).unwrap();
            assert_eq!(hit.time, 0.5);
            assert!([UP, RIGHT].map(|normal| view.vector(normal)).contains(&wide(hit.normal)), "{hit:?}");
        }
    }
}

#[test]
fn cast_that_all_but_slides_hits_the_round_end() {
    let point = Figure::point(1.0, 5.0);
    let capsule = capsule([3, 2], [3, -1], 2);
    let hit = point.shape().cast([1e-45, -4.0], &capsule.shape()).unwrap();
    assert!((0.7499999..0.75).contains(&hit.time), "{hit:?}");
}

#[test]
fn reflected_rays_never_hit_their_mirror_again() {
    let mirror = Polygon::new([[0.0, 0.0], [300.0, 0.0], [300.0, 170.0]]).unwrap();
    let mut from_the_point = 0;
    for ray in 0..1000 {
        let from = graze2d::Vec2::new(10.0 + 0.271 * ray as f32, 200.0);
        let direction = graze2d::Vec2::new(3.0, -400.0);
        let hit = mirror.raycast(from, from + direction).unwrap();
        let reflected = direction - hit.normal * (2.0 * direction.dot(hit.normal));
        assert_eq!(mirror.raycast(hit.outside(), hit.outside() + reflected), None, "{hit:?}");
        from_the_point += usize::from(mirror.raycast(hit.point, hit.point + reflected).is_some());
    }
    assert!(from_the_point > 300, "these rays do not show the fault");
}

#[test]
fn sliver_that_its_push_flattens_touches_the_circle_that_it_leaves() {
    let sliver = Figure::polygon(&[
        [1.2423520896219276e30, -1.7471057823630447e29],
        [-3032515840.0, -1.4711127077835888e23],
        [-286190850801664.0, 11946537517056.0],
        [2.8033073249389417e-5, 2.1378223767656858e18],
        [1.0164550302215283e28, 3.902617027051747e-5],
        [-1.0076871455066295e-26, -3503757312.0],
    ]);
    let circle = circle(1.9332430101215436e-10, 4.446991843417605e-35, 2.122327062987659e31);
    for (_, a, b, _) in views(&sliver, &circle) {
        assert_eq!(Case::new(&a, &b).check_contact(), Ok(()));
    }
}
