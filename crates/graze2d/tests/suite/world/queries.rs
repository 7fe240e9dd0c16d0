//! Queries where a tree of f32 boxes could go wrong.

use crate::random::Rng;
use graze2d::{Body, BodyId, Circle, Collide, Filter, Rect, Vec2, World};

/// Unit tiles, `side` by `side`, numbered row by row.
fn tiles(side: usize) -> (World, Vec<BodyId>) {
    let mut world = World::new();
    let tile = |at: usize| Body::fixed(Rect::new((at % side) as f32, (at / side) as f32, 1.0, 1.0));
    let ids = (0..side * side).map(|at| world.insert(tile(at)).unwrap()).collect();
    (world, ids)
}

#[test]
fn an_empty_world_finds_nothing() {
    let world: World = World::new();
    assert_eq!(world.at_point([0.0, 0.0], Filter::ALL).count(), 0);
    assert_eq!(world.raycast([0.0, 0.0], [1.0, 1.0], Filter::ALL), None);
    assert_eq!(world.nearest(&Vec2::ZERO, f32::INFINITY, Filter::ALL), None);
}

#[test]
fn ties_go_to_the_lowest_index() {
    let (world, ids) = tiles(32);
    let (seen, hit) = world.raycast([40.0, 7.0], [24.0, 7.0], Filter::ALL).unwrap();
    assert_eq!((seen, hit.time), (ids[6 * 32 + 31], 0.5));
    let (struck, hit) = world.cast(&Rect::new(3.0, 36.0, 20.0, 1.0), [0.0, -16.0], Filter::ALL).unwrap();
    assert_eq!((struck, hit.time), (ids[31 * 32 + 3], 0.25));
    assert_eq!(world.nearest(&Rect::new(35.0, 9.0, 1.0, 9.0), 3.0, Filter::ALL), Some((ids[8 * 32 + 31], 3.0)));
}

#[test]
fn a_ray_along_a_seam_sees_both_rows_and_a_sliding_box_neither() {
    let (world, _) = tiles(32);
    let mut hits = Vec::new();
    world.raycast_all([-1.0, 7.0], [40.0, 7.0], Filter::ALL, &mut hits);
    assert_eq!(hits.len(), 64);
    world.cast_all(&Rect::new(-2.0, 32.0, 1.0, 1.0), [40.0, 0.0], Filter::ALL, &mut hits);
    assert_eq!(hits, []);
}

#[test]
fn a_region_may_hold_every_body() {
    let (world, ids) = tiles(100);
    let everything = Rect::from_corners([f32::MIN; 2], [f32::MAX; 2]);
    let mut found: Vec<_> = world.intersecting(&everything, Filter::ALL).collect();
    found.sort();
    assert_eq!(found, ids);
}

#[test]
fn a_ray_that_only_touches_a_corner_is_never_lost() {
    let mut rng = Rng(1);
    for exponent in -149..=115 {
        let scale = 2f64.powi(exponent);
        for _ in 0..20 {
            // Whole numbers below 2¹³, so the ray passes exactly through the corner, and times round.
            let [run, rise, before, after] = [0; 4].map(|_| 1.0 + rng.below(85) as f64);
            let [flip_x, flip_y] = [0; 2].map(|_| rng.pick(&[-scale, scale]));
            let at = |x: f64, y: f64| [(x * flip_x) as f32, (y * flip_y) as f32];
            let mut world = World::new();
            let id = world.insert(Body::fixed(Rect::from_corners(at(3.0, 5.0), at(9.0, -9.0)))).unwrap();
            let from = at(3.0 - before * run, 5.0 - before * rise);
            let to = at(3.0 + after * run, 5.0 + after * rise);
            assert_eq!(world.raycast(from, to, Filter::ALL).map(|hit| hit.0), Some(id), "{from:?} {to:?}");
            assert_eq!(world.raycast(from, at(3.0, 5.0), Filter::ALL).map(|hit| hit.0), Some(id), "{from:?}");
        }
    }
}

#[test]
fn a_ray_across_the_whole_range_may_rise_by_the_least_step() {
    let least = f32::from_bits(1);
    let mut world = World::new();
    let far = world.insert(Body::fixed(Rect::from_corners([1e38, least], [2e38, 1.0]))).unwrap();
    world.insert(Body::fixed(Rect::from_corners([-2e38, least], [-1e38, 1.0]))).unwrap();
    let mut hits = Vec::new();
    world.raycast_all([-3e38, 0.0], [3e38, 2.0 * least], Filter::ALL, &mut hits);
    assert_eq!(hits.iter().map(|hit| hit.0).collect::<Vec<_>>(), [far]);
}

#[test]
fn a_cast_finds_a_hit_beyond_the_range_of_bounds() {
    let target = Circle::new([3.4e38, 1e38], 0.5e38);
    let probe = Circle::new([3.3e38, 0.0], 1e36);
    let mut world = World::new();
    let motion = [0.5e38, 1e38];
    let id = world.insert(Body::fixed(target)).unwrap();
    assert_eq!(world.cast(&probe, motion, Filter::ALL), Some((id, probe.cast(motion, &target).unwrap())));
}

#[test]
fn a_filter_leaves_out_four_bodies_in_every_query() {
    // Enough for the trees, and enough rays for the index of cells.
    for body in [Body::fixed as fn(Rect) -> Body, Body::moving] {
        let mut world = World::new();
        let ids = world.insert_all((0..200).map(|at| body(Rect::new(2.0 * at as f32, -0.5, 1.0, 1.0)))).unwrap();
        let (start, mut filter) = (Vec2::new(-1.0, 0.0), Filter::ALL);
        for count in 1..=4 {
            filter = filter.without(ids[count - 1]).without(ids[0]);
            for _ in 0..500 {
                assert_eq!(world.raycast(start, [99.0, 0.0], filter).unwrap().0, ids[count]);
            }
            assert_eq!(world.cast(&Circle::new(start, 0.25), [99.0, 0.0], filter).unwrap().0, ids[count]);
            assert_eq!(world.nearest(&start, 99.0, filter).unwrap().0, ids[count]);
            let mut found: Vec<_> = world.overlapping(&Rect::new(0.0, 0.0, 12.0, 1.0), filter).collect();
            found.sort();
            assert_eq!(found, ids[count..6]);
        }
        assert_eq!(filter.try_without(ids[3]), Ok(filter));
        assert_eq!(filter.try_without(ids[4]), Err(graze2d::Error::TooManyLeftOut));
    }
}

#[test]
#[should_panic(expected = "`without` holds at most four bodies")]
fn a_fifth_body_to_leave_out_is_refused_by_name() {
    let _ = tiles(3).1.into_iter().fold(Filter::ALL, Filter::without);
}
