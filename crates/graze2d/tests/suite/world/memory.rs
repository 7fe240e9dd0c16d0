//! What a world allocates and holds.

use crate::allocations::{bytes_held, count};
use crate::random::Rng;
use graze2d::{Body, BodyId, Circle, Filter, Polygon, Rect, Rotation, Shape, Vec2, World};

fn small_shape(at: usize) -> Shape {
    if at.is_multiple_of(2) { Rect::new(0.0, 0.0, 1.0, 1.0).into() } else { Circle::new([0.0, 0.0], 0.6).into() }
}

/// Bodies that drift in a square, with about one pair each.
struct Swarm {
    world: World,
    bodies: Vec<(BodyId, Vec2)>,
    side: f32,
    rng: Rng,
}

impl Swarm {
    fn new(count: usize, shape: impl Fn(usize) -> Body) -> Self {
        let mut world = World::new();
        let mut rng = Rng(1);
        let side = (2.0 * count as f32).sqrt();
        let spawn = |at| (world.insert(shape(at).at(rng.pair(0.0, side))).unwrap(), rng.pair(-0.2, 0.2).into());
        Self { bodies: (0..count).map(spawn).collect(), world, side, rng }
    }

    fn drift(&mut self) {
        for &(id, velocity) in &self.bodies {
            let Vec2 { x, y } = self.world.position(id).unwrap() + velocity;
            self.world.set_position(id, [x.rem_euclid(self.side), y.rem_euclid(self.side)]).unwrap();
        }
    }

    fn respawn(&mut self, count: usize) {
        for at in 0..count {
            let chosen = self.rng.below(self.bodies.len());
            self.world.remove(self.bodies[chosen].0).unwrap();
            let body = Body::moving(small_shape(at)).at(self.rng.pair(0.0, self.side));
            self.bodies[chosen].0 = self.world.insert(body).unwrap();
        }
    }

    /// The bytes that the world holds.
    fn weigh(self) -> i64 {
        -bytes_held(|| drop(self.world)).1
    }
}

#[test]
fn a_body_takes_at_most_200_bytes_with_the_buffers_for_pairs() {
    for count in [10_000, 16_385, 23_000, 33_000] {
        let mut swarm = Swarm::new(count, |at| Body::moving(small_shape(at)));
        for _ in 0..30 {
            swarm.drift();
            // A query a frame keeps the tree up.
            swarm.world.at_point([0.0, 0.0], Filter::ALL).count();
        }
        swarm.world.pairs(&mut Vec::new());
        let each = swarm.weigh() / count as i64;
        println!("{each} bytes each for {count} bodies");
        assert!((60..=200).contains(&each), "{each} bytes each for {count} bodies");
    }
}

#[test]
fn steady_churn_allocates_nothing_once_warm() {
    let mut swarm = Swarm::new(500, |at| Body::moving(small_shape(at)));
    let mut pairs = vec![];
    let mut events = vec![];
    let mut frame = || {
        swarm.drift();
        swarm.respawn(20);
        swarm.world.pairs(&mut pairs);
        swarm.world.events(&mut events);
    };
    (0..500).for_each(|_| frame());
    assert_eq!(count(|| (0..1000).for_each(|_| frame())), 0);
}

#[test]
fn frames_among_tiles_and_lifts_allocate_nothing_once_warm() {
    let mut swarm = Swarm::new(500, |at| Body::moving(small_shape(at)));
    let tile = |cell: usize| Body::fixed(small_shape(0)).at([(cell % 32) as f32, (cell / 32) as f32]);
    let tiles = swarm.world.insert_all((0..32 * 32).step_by(5).map(tile)).unwrap();
    let mut contacts = vec![];
    let mut frame = |frame: usize| {
        swarm.drift();
        swarm.world.set_position(tiles[0], [7.5, (frame % 100) as f32 / 4.0]).unwrap();
        swarm.world.contacts(&mut contacts);
        swarm.world.raycast([0.5, 1.5], [30.0, 30.0], Filter::ALL).unwrap();
    };
    (0..500).for_each(&mut frame);
    assert_eq!(count(|| (0..1000).for_each(&mut frame)), 0);
}

#[test]
fn moving_polygons_and_turned_rects_allocates_nothing_once_warm() {
    let arrow = Polygon::new([[0.0, 0.0], [2.0, 1.0], [0.0, 2.0], [0.5, 1.0]]).unwrap();
    let turned = Body::moving(Rect::new(0.0, 0.0, 2.0, 1.0)).rotated(Rotation::from_degrees(20.0));
    let mut swarm = Swarm::new(200, |at| if at % 2 == 0 { Body::moving(arrow.clone()) } else { turned.clone() });
    (0..100).for_each(|_| swarm.drift());
    assert_eq!(count(|| (0..200).for_each(|_| swarm.drift())), 0);
}

#[test]
fn frames_of_large_and_concave_polygons_allocate_nothing_once_warm() {
    let wheel = |count: usize, valley: f32| {
        let spoke = |index: usize| [[1.0, valley][index % 2], 0.0];
        Polygon::new(
            (0..count).map(|index| Rotation::from_degrees(360.0 * index as f32 / count as f32).rotate(spoke(index))),
        )
    };
    let shapes = [wheel(9, 1.0), wheel(32, 1.0), wheel(100, 1.0), wheel(8, 0.4), wheel(40, 0.7)].map(Result::unwrap);
    // The contact of two concave polygons does allocate, so those do not meet.
    let body = |shape: &Polygon| match shape.is_convex() {
        true => Body::moving(shape.clone()),
        false => Body::moving(shape.clone()).layers(2).mask(1),
    };
    let Swarm { mut world, bodies, side, .. } = Swarm::new(40, |at| body(&shapes[at % 5]));
    let mut contacts = Vec::new();
    let mut found = 0;
    let mut frame = |frame: usize| {
        for &(id, _) in &bodies {
            world.set_rotation(id, Rotation::from_degrees(7.0 * (frame % 10 * id.index()) as f32)).unwrap();
        }
        world.contacts(&mut contacts);
        found += contacts.len() + world.intersecting(&shapes[4], Filter::ALL).count();
        world.raycast([-9.0, -9.0], [side, side], Filter::ALL).unwrap();
        world.cast(&Circle::new([-9.0, -9.0], 1.0), [side + 9.0, side + 9.0], Filter::ALL).unwrap();
    };
    (0..20).for_each(&mut frame);
    assert_eq!(count(|| (0..10).for_each(&mut frame)), 0);
    assert!(found > 500, "{found}");
}

#[test]
fn queries_allocate_nothing() {
    let turned = |at| Body::moving(small_shape(at)).rotated(Rotation::from_degrees(at as f32));
    let Swarm { world, side, .. } = Swarm::new(3000, turned);
    let (blast, mut found) = (Circle::new([side / 2.0; 2], side / 2.0), 0);
    let allocations = count(|| {
        found += world.intersecting(&blast, Filter::ALL).count() + world.overlapping(&blast, Filter::ALL).count();
        found += world.at_point([5.0, 5.0], Filter::ALL).count();
        world.raycast([-9.0, -9.0], [side, side], Filter::ALL).unwrap();
        world.cast(&Circle::new([-9.0, -9.0], 1.0), [side, side], Filter::ALL).unwrap();
        world.nearest(&Vec2::new(-9.0, -9.0), f32::INFINITY, Filter::ALL).unwrap();
    });
    assert!(allocations == 0 && found > 4000, "{allocations} allocations, {found} found");
}

#[test]
fn a_heap_of_bullets_that_ignore_each_other_is_never_listed() {
    let (mut world, mut pairs) = (World::new(), Vec::new());
    world.insert(Body::moving(small_shape(0))).unwrap();
    for _ in 0..5000 {
        world.insert(Body::moving(small_shape(1)).layers(2).mask(1)).unwrap();
    }
    // The 12 million pairs of bullets would take 100 MB.
    let bytes = bytes_held(|| world.pairs(&mut pairs)).1;
    assert!(pairs.len() == 5000 && bytes < 2 << 20, "{bytes} bytes");
}

#[test]
fn a_heap_that_moves_beside_a_heap_of_scenery_is_not_listed_with_it() {
    let (mut world, mut pairs) = (World::new(), Vec::new());
    world.insert_all((0..3000).map(|_| Body::fixed(small_shape(0)))).unwrap();
    let bullets = world.insert_all((0..3000).map(|_| Body::moving(small_shape(0)).layers(2).mask(1))).unwrap();
    // The 9 million pairs that they do not make would take 180 MB.
    let frames = || {
        for x in [1.3, 1.2, 1.1] {
            bullets.iter().for_each(|&id| world.set_position(id, [x, 0.0]).unwrap());
            world.pairs(&mut pairs);
        }
    };
    let bytes = bytes_held(frames).1;
    assert!(pairs.is_empty() && bytes < 2 << 20, "{bytes} bytes");
}
