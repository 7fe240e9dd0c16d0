//! Which outlines are accepted, hulls, and polygons with many vertices.

use crate::checks::{Case, narrow};
use crate::families::build::{around, whole};
use crate::families::outline;
use crate::random::Rng;
use crate::reference::measures::{cross, dot, minus};
use crate::reference::{Figure, Point, edges, exact};
use crate::scale::scaled_count;
use graze2d::{Collide, Error, Polygon, Pose, Relation, Rotation, Shape};
use std::f64::consts::TAU;

fn build(points: &[Point]) -> Result<Polygon, Error> {
    Polygon::new(points.iter().map(|&point| narrow(point)))
}

fn grid_points(rng: &mut Rng, most: usize, span: i32) -> Vec<Point> {
    (0..rng.below(most + 1)).map(|_| [whole(rng, 0, span), whole(rng, 0, span)]).collect()
}

fn twice_the_area(ring: &[Point]) -> f64 {
    edges(ring).map(|(&a, &b)| cross(a, b)).sum()
}

fn sorted(mut points: Vec<Point>) -> Vec<Point> {
    points.sort_by(|a, b| a.partial_cmp(b).unwrap());
    points
}

/// Whether the two numbered edges share more than the vertex between them. Exact on a small grid.
fn edges_clash(points: &[Point], first: usize, second: usize) -> bool {
    let [[a, b], [c, d]] = [first, second].map(|i| [points[i], points[(i + 1) % points.len()]]);
    let only_repeats =
        |from: usize, to: usize| (from + 1..=to).all(|i| points[i % points.len()] == points[to % points.len()]);
    let u = minus(b, a);
    let v = minus(d, c);
    if only_repeats(first, second) || only_repeats(second, first + points.len()) {
        return cross(u, v) == 0.0 && dot(u, v) < 0.0;
    }
    exact::relation(&Figure::segment(a, b), &Figure::segment(c, d)) != Relation::Apart
}

#[test]
fn exactly_the_simple_outlines_are_accepted() {
    let mut rng = Rng(1);
    let mut accepted = 0;
    for _ in 0..scaled_count(20_000) {
        let span = rng.pick(&[2, 3, 6]);
        let points = grid_points(&mut rng, 8, span);
        let ring: Vec<_> =
            (0..points.len()).filter(|&i| points[i] != points[(i + 1) % points.len()]).map(|i| points[i]).collect();
        let result = build(&points);
        assert_eq!(result.is_ok(), exact::is_simple(&ring), "{points:?}");
        match result {
            Ok(polygon) => {
                accepted += 1;
                let kept = Figure::of(&polygon.clone().into());
                assert_eq!(twice_the_area(&kept.points), twice_the_area(&ring).abs(), "{points:?}");
                assert!(kept.points.iter().all(|vertex| points.contains(vertex)), "{points:?}");
                assert_eq!(polygon.is_convex(), exact::is_convex(&Figure::polygon(&ring)), "{points:?}");
            }
            Err(Error::SelfCrossing(a, b)) => assert!(a < b && edges_clash(&points, a, b), "{points:?} {a} {b}"),
            Err(error) => assert!(error == Error::NoArea && exact::hull(&points).len() < 3, "{points:?}"),
        }
    }
    assert!(accepted > 1000);
}

#[test]
fn crossing_outline_names_its_edges() {
    let error = build(&outline("0,0 0,0 4,4 4,0 0,4").points).unwrap_err();
    assert_eq!(error.to_string(), "the polygon crosses itself: edges 1 and 3 meet");
}

#[test]
fn star_that_only_turns_left_is_refused() {
    assert!(matches!(build(&outline("0,10 -6,-8 10,3 -10,3 6,-8").points), Err(Error::SelfCrossing(..))));
}

#[test]
fn hull_has_exactly_the_outermost_points() {
    let mut rng = Rng(2);
    for _ in 0..scaled_count(2000) {
        // Tenths make nearly straight corners.
        let points = Figure::polygon(&grid_points(&mut rng, 14, 5)).scaled(rng.pick(&[1.0, 0.1, 1e-44, 5e37])).points;
        let expected = exact::hull(&points);
        match Polygon::convex_hull(points.iter().map(|&point| narrow(point))) {
            Ok(hull) => assert_eq!(sorted(Figure::of(&hull.into()).points), sorted(expected)),
            Err(error) => assert!(error == Error::NoArea && expected.len() < 3, "{points:?}"),
        }
    }
}

/// A ring around the origin whose radius swings by `swing`, in `waves` waves.
fn wavy(count: usize, radius: f64, swing: f64, waves: f64) -> Figure {
    let vertex = |i: usize| {
        let angle = TAU * i as f64 / count as f64;
        [libm::cos(angle), libm::sin(angle)].map(|value| value * (radius + swing * libm::sin(waves * angle)))
    };
    Figure::polygon(&(0..count).map(vertex).collect::<Vec<_>>())
}

/// Teeth 1 wide and 10 tall, 1 apart, on a back 1 thick.
fn comb(teeth: usize) -> Figure {
    let tooth = |i: usize| [[0.0, 0.0], [0.0, 10.0], [1.0, 10.0], [1.0, 0.0]].map(|[x, y]| [x + 2.0 * i as f64, y]);
    let back = [[2.0 * teeth as f64 - 1.0, -1.0], [0.0, -1.0]];
    Figure::polygon(&(0..teeth).flat_map(tooth).chain(back).collect::<Vec<_>>())
}

#[test]
fn combs_of_10000_vertices_mesh() {
    let lower = comb(2500).shape();
    let upper = |x: f64, y: f64| comb(2500).mapped(|point| [point[0] + x, y - point[1]]).shape();
    assert_eq!(lower.relation(&upper(1.0, 10.0)), Relation::Touching);
    assert_eq!(lower.relation(&upper(1.0, 9.5)), Relation::Overlapping);
    assert_eq!(lower.relation(&lower), Relation::Overlapping);
    assert_eq!(lower.distance(&upper(0.5, 23.0)), 3.0);
    assert_eq!(upper(1.0, 30.0).cast([0.0, -40.0], &lower).unwrap().time, 0.5);
    let sunk = upper(1.0, 9.5);
    let contact = sunk.contact(&lower).unwrap();
    assert!(!sunk.translated(contact.normal * contact.depth).overlaps(&lower), "{contact:?}");
}

#[test]
fn rings_of_10000_vertices_collide() {
    for swing in [0.0, 30.0] {
        let ring = wavy(10_000, 1000.0, swing, 50.0);
        let convex = || Shape::from(Polygon::convex_hull(ring.points.iter().map(|&point| narrow(point))).unwrap());
        let a = if swing == 0.0 { convex() } else { ring.shape() };
        let b = a.placed(Pose::new([2100.0, 0.0], Rotation::from_degrees(0.7)));
        assert_eq!(a.relation(&b), Relation::Apart);
        assert!((100.0 - 2.0 * swing as f32 - 0.01..100.01).contains(&a.distance(&b)));
        let hit = a.cast([200.0, 0.0], &b).unwrap();
        assert!(a.translated([200.0 * hit.time, 0.0]).distance(&b) < 0.001);
        let sunk = a.translated([200.0 * hit.time + 5.0, 0.0]);
        let contact = sunk.contact(&b).unwrap();
        assert!(contact.depth < 10.0 && !sunk.translated(contact.normal * contact.depth).overlaps(&b), "{contact:?}");
    }
}

#[test]
fn one_crossing_among_10000_vertices_is_found() {
    let mut ring = wavy(10_000, 1000.0, 0.0, 0.0).points;
    ring[7000] = ring[2000].map(|value| value * 1.01 + 0.1);
    assert!(matches!(build(&ring), Err(Error::SelfCrossing(_, 6999 | 7000))));
}

#[test]
fn small_shapes_against_long_outlines_match_the_references() {
    let mut rng = Rng(3);
    for round in 0..scaled_count(120) {
        let level = [wavy(60, 20.0, 4.0, 7.0), comb(12), wavy(40, 20.0, 0.0, 0.0)][round % 3].clone();
        let kind = rng.pick(&crate::reference::Kind::ALL);
        let vertex = rng.pick(&level.points);
        let center = around(&mut rng, vertex, 4.0);
        let small = crate::families::build::float_shape(&mut rng, kind, center, 2.0);
        let motion = around(&mut rng, [0.0; 2], 20.0).map(crate::reference::rounded);
        for case in [Case::new(&small, &level), Case::new(&level, &small)] {
            let still = case.check_relation().and(case.check_distance()).and(case.check_contact());
            assert_eq!(still.and(case.check_cast(motion, [0.0; 2])), Ok(()), "{small:?} in round {round}");
        }
    }
}

#[test]
fn circle_in_a_star_leaves_between_two_tips_or_past_the_budget_over_one() {
    let depth_in_star = |count: u32, radius: f32| {
        let vertex = |index: u32| {
            let angle = std::f64::consts::TAU * f64::from(index) / f64::from(count);
            let length = [1000.0, 100.0][index as usize % 2];
            [(length * angle.cos()) as f32, (length * angle.sin()) as f32]
        };
        let star = Polygon::new((0..count).map(vertex)).unwrap();
        graze2d::Circle::new([0.0, 0.0], radius).contact(&star).unwrap().depth
    };
    // It rests on two tips, each half of their angle to the side.
    let half_angle = std::f64::consts::TAU / 40.0;
    let depth = 1000.0 * half_angle.cos() + (400f64.powi(2) - (1000.0 * half_angle.sin()).powi(2)).sqrt();
    assert!((f64::from(depth_in_star(40, 400.0)) - depth).abs() < 1e-3);
    assert_eq!(depth_in_star(1000, 30.0), 1030.0);
}

#[test]
fn the_contact_of_a_sliver_that_is_thinner_than_rounding_lies_on_it() {
    let wedge = Polygon::new([[0.0, 0.0], [-2657.0, -1.4e10], [3e19, -1.2e26], [-7.6e30, 7.5e8], [0.0, 2e5]]).unwrap();
    let sliver = Polygon::new([[-1.6e30, 2.4e11], [3e8, 0.0], [0.003, -0.4], [0.0, 0.0]]).unwrap();
    for (a, b) in [(&wedge, &sliver), (&sliver, &wedge)] {
        let contact = a.contact(b).unwrap();
        assert!(contact.points().iter().all(|point| point.distance(b) <= 8e30 * f32::EPSILON), "{contact:?}");
    }
}

#[test]
fn a_buried_shape_that_is_in_line_with_vertices_takes_the_shortest_way_out() {
    let comb =
        Polygon::new([[4.0, -1.0], [2.0, 3.0], [-2.0, 3.0], [-3.0, -2.0], [2.0, -1.0], [1.5, -1.5], [1.0, -2.0]]);
    let depth = graze2d::Segment::new([-3.0, -1.0], [-1.0, -1.0]).contact(&comb.unwrap()).unwrap().depth;
    assert!((depth - 5.0 / 26f32.sqrt()).abs() < 1e-5, "{depth}");

    let tip = Polygon::new([[-4.0, 4.0], [-2.0, -2.0], [-2.0, -1.0]]).unwrap();
    let dart = Polygon::new([[-2.0, -1.0], [-4.0, 4.0], [-2.0, -2.0], [2.0, -3.0]]).unwrap();
    let depth = tip.contact(&dart).unwrap().depth;
    assert!((depth - 0.1f32.sqrt()).abs() < 1e-5, "{depth}");
}
