//! `separate`: pairs with numbers worked out by hand, and heaps.

use super::{add, assert_near, block, platformer};
use crate::allocations;
use crate::random::Rng;
use graze2d::{Body, BodyId, Capsule, Circle, Collide, Mover, Polygon, Rect, Segment, Shape, Vec2, World};

const CROWD: u32 = 2;

/// All have an area of about 200.
fn figures() -> [Shape; 5] {
    [
        Circle::new([0.0; 2], 8.0).into(),
        Rect::from_center([0.0; 2], [14.2; 2]).into(),
        Rect::from_center([0.0; 2], [10.0, 20.0]).into(),
        Capsule::new([0.0, -6.0], [0.0, 6.0], 5.1).into(),
        Polygon::new([[-10.0, -7.0], [10.0, -7.0], [0.0, 13.0]]).unwrap().into(),
    ]
}

fn spawn(world: &mut World, shape: &Shape, count: usize, at: [f32; 2]) -> Vec<BodyId> {
    world.insert_all((0..count).map(|_| Body::moving(shape.clone()).at(at).layers(CROWD))).unwrap()
}

fn add_square(world: &mut World, at: [f32; 2], layers: u32) -> BodyId {
    add(world, Body::moving(Rect::new(0.0, 0.0, 16.0, 16.0)).at(at).layers(layers))
}

fn places<const N: usize>(world: &World, ids: [BodyId; N]) -> [[f32; 2]; N] {
    ids.map(|id| world.position(id).unwrap().to_array())
}

#[test]
fn two_bodies_part_by_half_each_and_a_wall_holds_one() {
    let mut world = World::new();
    let [a, b] = [0.0, 8.0].map(|x| add_square(&mut world, [x, 0.0], 1));
    let outsider = add_square(&mut world, [4.0, 15.0], 2);
    world.separate(1, 0.5, &Mover::slide().mask(1)).unwrap();
    assert_eq!(places(&world, [a, b, outsider]), [[-2.0, 0.0], [10.0, 0.0], [4.0, 15.0]]);
    block(&mut world, -4.0, 0.0, 1.0, 9.0);
    world.separate(1, 1.0, &Mover::slide().mask(1)).unwrap();
    assert_eq!(places(&world, [a, b]), [[-3.0, 0.0], [12.0, 0.0]]);
}

#[test]
fn a_moving_body_that_is_not_of_the_crowd_holds_it_as_a_wall_does() {
    for bystanders in [0, 50] {
        let mut world = World::new();
        let [a, b] = [0.0, 8.0].map(|x| add_square(&mut world, [x, 0.0], CROWD));
        let player = add_square(&mut world, [-17.0, 3.0], 1);
        add(&mut world, Body::moving(Rect::new(25.0, 0.0, 9.0, 9.0)).sensor());
        (0..bystanders).for_each(|index: u8| _ = add_square(&mut world, [20.0 * f32::from(index), 99.0], 1));
        world.separate(CROWD, 1.0, &Mover::slide()).unwrap();
        assert_eq!(places(&world, [a, b, player]), [[-1.0, 0.0], [12.0, 0.0], [-17.0, 3.0]]);
    }
}

#[test]
fn a_crowd_of_simple_shapes_parts_as_their_contact_says() {
    let rng = &mut Rng(8);
    for _ in 0..2000 {
        let mut world = World::new();
        let [a, b] = [(); 2].map(|()| {
            let [width, height] = rng.pair(2.0, 4.0);
            let shape: Shape = match rng.below(3) {
                0 => Rect::new(0.0, 0.0, width, height).into(),
                1 => Circle::new([0.0, 0.0], 0.5 * width).into(),
                _ => Capsule::new([0.0, 0.0], [0.0, height], 0.5 * width).into(),
            };
            add(&mut world, Body::moving(shape).at(rng.pair(0.0, 5.0)))
        });
        let [first, second] = [a, b].map(|id| world.body(id).unwrap().placed_shape());
        let push = first.contact(&second).map_or(Vec2::ZERO, |contact| contact.normal * (0.25 * contact.depth));
        let expected = [world.position(a).unwrap() + push, world.position(b).unwrap() - push];
        world.separate(1, 0.5, &Mover::slide()).unwrap();
        assert_near(world.position(a).unwrap(), expected[0].into(), 1e-5);
        assert_near(world.position(b).unwrap(), expected[1].into(), 1e-5);
    }
}

#[test]
fn the_order_of_the_pairs_does_not_matter_to_a_crowd() {
    let rng = &mut Rng(4);
    let mut world = World::new();
    let ball = |at: [f32; 2]| Body::moving(Circle::new([0.0, 0.0], 1.0)).at(at);
    let crowd = world.insert_all((0..300).map(|_| ball(rng.pair(0.0, 8.0)))).unwrap();
    // Distant bodies change how the pair finder cuts up the plane.
    let mut padded = world.clone();
    padded.insert_all((0..900u16).map(|index| ball([-25.0, 50.0 + 3.0 * f32::from(index)]))).unwrap();
    for world in [&mut world, &mut padded] {
        (0..5).for_each(|_| world.separate(1, 0.7, &Mover::slide()).unwrap());
    }
    assert!(crowd.iter().all(|&id| world.position(id) == padded.position(id)));
}

/// How many calls it takes until the depths of all overlaps come to less than 2 for each body. And the heap's width over its height.
fn open_heap(shape: &Shape, count: usize) -> (usize, f32) {
    let mut world = World::new();
    let heap = spawn(&mut world, shape, count, [100.0, 50.0]);
    let mut contacts = Vec::new();
    let calls = (1..1000).find(|_| {
        world.separate(CROWD, 0.8, &Mover::slide()).unwrap();
        world.contacts(&mut contacts);
        contacts.iter().map(|(_, contact)| contact.depth).sum::<f32>() < 2.0 * count as f32
    });
    let offsets = || heap.iter().map(|&id| world.position(id).unwrap() - Vec2::new(100.0, 50.0));
    let [width, height] = [0, 1].map(|axis| offsets().map(|offset| offset.to_array()[axis].abs()).sum::<f32>());
    (calls.expect("the heap opens"), width / height)
}

#[test]
fn heaps_of_any_shape_open_all_round_and_as_quickly_as_circles() {
    let heaps = figures().map(|shape| open_heap(&shape, 200));
    let is_like_circles = |&(calls, aspect): &(usize, f32)| 2 * calls < 3 * heaps[0].0 && (0.6..1.6).contains(&aspect);
    assert!(heaps[0].0 < 100 && heaps.iter().all(is_like_circles), "{heaps:?}");
}

/// A list of all the pairs of 10,000 bodies takes 400 MB.
#[test]
fn a_heap_takes_memory_in_proportion_to_its_bodies() {
    for shape in &figures()[..4] {
        let mut world = World::new();
        let heap = spawn(&mut world, shape, 10_000, [0.0; 2]);
        let bytes =
            allocations::peak_bytes(|| (0..6).for_each(|_| world.separate(CROWD, 1.0, &Mover::slide()).unwrap()));
        assert!(bytes < 1000 * 10_000, "{bytes} bytes for {shape:?}");
        assert!(heap.iter().all(|&id| world.position(id) != Some(Vec2::ZERO)));
    }
}

#[test]
fn no_heap_bursts_a_cell_that_is_too_small_for_it() {
    let corners = [[-30.0, -30.0], [30.0, -30.0], [40.0, 30.0], [-30.0, 30.0], [-30.0, -30.0]];
    let cell = Polygon::new(corners).unwrap();
    let walls: Vec<_> = corners.windows(2).map(|ends| Segment::new(ends[0], ends[1])).collect();
    for (shape, wall_layer) in figures().iter().flat_map(|shape| [(shape, 1), (shape, CROWD)]) {
        let mut world = World::new();
        world.insert_all(walls.iter().map(|&wall| Body::fixed(wall).layers(wall_layer))).unwrap();
        let heap = spawn(&mut world, shape, 300, [-15.0, -15.0]);
        for _ in 0..20 {
            world.separate(CROWD, 1.0, &Mover::slide()).unwrap();
            for body in heap.iter().map(|&id| world.body(id).unwrap()) {
                let placed = body.placed_shape();
                assert!(cell.overlaps(&body.position()) && !walls.iter().any(|wall| wall.overlaps(&placed)));
            }
        }
        assert!(heap.iter().any(|&id| world.position(id).unwrap().x > 15.0), "{shape:?} does not fill the cell");
    }
}

#[test]
fn a_heap_of_platformers_opens_along_its_floor() {
    let mut world = World::new();
    block(&mut world, -2000.0, -20.0, 4000.0, 10.0);
    let heap = spawn(&mut world, &figures()[2], 40, [0.0; 2]);
    (0..300).for_each(|_| world.separate(CROWD, 1.0, &platformer()).unwrap());
    let mut xs: Vec<_> = heap.iter().map(|&id| world.position(id).unwrap().x).collect();
    xs.sort_by(f32::total_cmp);
    assert!(xs.windows(2).all(|two| two[1] - two[0] > 5.0), "{xs:?}");
    assert!(heap.iter().all(|&id| world.position(id).unwrap().y == 0.0));
}
