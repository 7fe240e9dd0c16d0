//! Crates, bounces and riders, with numbers worked out by hand.

use super::{UP, add, assert_near, block, platformer};
use crate::allocations;
use graze2d::{Body, BodyId, Circle, Error, Mover, Polygon, Pose, Rect, Response, Rotation, Vec2, World};

const CRATES: u32 = 2;

fn add_box(world: &mut World, at: [f32; 2], size: [f32; 2], layers: u32) -> BodyId {
    add(world, Body::moving(Rect::from_corners([0.0, 0.0], size)).at(at).layers(layers))
}

fn add_ball(world: &mut World, at: [f32; 2]) -> BodyId {
    add(world, Body::moving(Circle::new([0.0, 0.0], 1.0)).at(at))
}

fn xs<const N: usize>(world: &World, ids: [BodyId; N]) -> [f32; N] {
    ids.map(|id| world.position(id).unwrap().x)
}

/// A floor, and a player of 16 × 40 at the origin.
fn yard() -> (World, BodyId) {
    let mut world = World::new();
    block(&mut world, -100.0, -16.0, 1000.0, 16.0);
    let player = add_box(&mut world, [0.0, 0.0], [16.0, 40.0], 1);
    (world, player)
}

#[test]
fn one_long_move_gathers_a_row_and_ends_flush_at_the_wall() {
    let (mut world, player) = yard();
    block(&mut world, 300.0, 0.0, 1.0, 50.0);
    let [a, b] = [40.0, 100.0].map(|x| add_box(&mut world, [x, 0.0], [16.0, 16.0], CRATES));
    let moved = world.move_body(player, [5000.0, -1.0], &platformer().pushes(CRATES)).unwrap();
    assert_eq!(xs(&world, [player, a, b]), [252.0, 268.0, 284.0]);
    assert_eq!([moved.pushed, moved.wall].map(|hit| hit.unwrap().0), [a, a]);
}

#[test]
fn the_list_of_pushed_bodies_is_that_of_the_last_move_or_separation() {
    let pushed = |world: &World| {
        let mut out = vec![BodyId::from_bits(7)];
        world.pushed(&mut out);
        out
    };
    let (mut world, player) = yard();
    let [row, rider, far] =
        [[20.0, 0.0], [24.0, 16.0], [200.0, 0.0]].map(|at| add_box(&mut world, at, [16.0; 2], CRATES));
    let pusher = platformer().pushes(CRATES);
    world.preview_move(player, [6.0, -1.0], &pusher).unwrap();
    assert_eq!(pushed(&world), []);

    world.move_body(player, [6.0, -1.0], &pusher).unwrap();
    assert_eq!([pushed(&world), pushed(&world.clone())], [[row, rider]; 2]);
    assert_eq!(world.move_body(player, [f32::NAN, 0.0], &pusher), Err(Error::NotFinite("motion")));
    world.remove(rider).unwrap();
    assert_eq!(pushed(&world), [row]);
    world.move_body(player, [-6.0, -1.0], &pusher).unwrap();
    assert_eq!(pushed(&world), []);

    let twin = add_box(&mut world, [204.0, 0.0], [16.0; 2], CRATES);
    world.separate(CRATES, 1.0, &Mover::slide()).unwrap();
    let mut crowd = [far, twin];
    crowd.sort();
    assert_eq!(pushed(&world), crowd);
}

#[test]
fn a_wall_of_crates_two_high_moves_as_one_whichever_was_inserted_first() {
    for heights in [[0.0, 16.0], [16.0, 0.0]] {
        let (mut world, player) = yard();
        let [[a, b], [c, d]] = heights.map(|y| [16.0, 32.0].map(|x| add_box(&mut world, [x, y], [16.0, 16.0], CRATES)));
        let moved = world.move_body(player, [3.0, -1.0], &platformer().pushes(CRATES)).unwrap();
        assert_eq!(xs(&world, [player, a, b, c, d]), [3.0, 19.0, 35.0, 19.0, 35.0]);
        assert_eq!((moved.on_wall, moved.velocity([3.0, -1.0])), (false, Vec2::new(3.0, 0.0)));
    }
}

#[test]
fn other_layers_and_steep_slopes_stop_a_crate() {
    let cliff = Body::fixed(Polygon::new([[40.0, 0.0], [60.0, 0.0], [60.0, 40.0]]).unwrap());
    for stopper in [cliff, Body::moving(Rect::new(40.0, 0.0, 16.0, 16.0))] {
        let (mut world, player) = yard();
        let id = add_box(&mut world, [20.0, 0.0], [16.0, 16.0], CRATES);
        let stopper = add(&mut world, stopper);
        assert!(world.move_body(player, [30.0, -1.0], &platformer().pushes(CRATES)).unwrap().on_wall);
        assert_eq!(xs(&world, [player, id, stopper]), [8.0, 24.0, 0.0]);
    }
}

#[test]
fn the_closure_hears_of_each_hit_once_and_can_spare_a_crate() {
    let mut world = World::new();
    let player = add_box(&mut world, [0.0, 0.0], [16.0, 16.0], 1);
    let coin = add(&mut world, Body::fixed(Circle::new([20.0, 8.0], 1.0)).sensor());
    let [ghost, real] = [30.0, 60.0].map(|x| add_box(&mut world, [x, 0.0], [16.0, 16.0], CRATES));
    let mut seen = Vec::new();
    let moved = world.move_body_with(player, [50.0, 0.0], &Mover::slide().pushes(CRATES), |body, _| {
        seen.push(body.id());
        if body.id() == ghost { Response::Ignore } else { Response::Slide }
    });
    assert_eq!((seen, moved.unwrap().hit.unwrap().0), (vec![coin, ghost, real], real));
    assert_eq!(xs(&world, [player, ghost, real]), [50.0, 30.0, 66.0]);
}

#[test]
fn a_slanted_push_moves_a_crate_only_while_they_touch() {
    let mut world = World::new();
    let player = add_box(&mut world, [0.0, 0.0], [16.0, 16.0], 1);
    let id = add_box(&mut world, [16.0, -8.0], [16.0, 16.0], CRATES);
    let moved = world.move_body(player, [64.0, 64.0], &Mover::slide().pushes(CRATES)).unwrap();
    assert_eq!([moved.position, world.position(id).unwrap()], [Vec2::new(64.0, 64.0), Vec2::new(24.0, -8.0)]);
}

#[test]
fn a_rider_learns_how_far_it_was_carried_once() {
    let (mut world, player) = yard();
    let floor = world.iter().next().unwrap().id();
    let mut moved = Vec::new();
    for motion in [[3.0, 1.0], [2.0, 0.5]] {
        world.move_platform(floor, motion, &platformer(), &mut moved).unwrap();
        assert_eq!(moved[0].1.carried, motion.into());
    }
    let jumps = [(); 2].map(|()| world.move_body(player, [0.0, 4.0], &platformer()).unwrap().carried);
    assert_eq!(jumps, [Vec2::new(5.0, 1.5), Vec2::ZERO]);
}

#[test]
fn a_body_that_a_blade_squeezes_against_the_floor_is_crushed_and_stays_above_it() {
    let (mut world, player) = yard();
    block(&mut world, -20.0, 0.0, 20.0, 50.0);
    block(&mut world, 16.0, 0.0, 20.0, 50.0);
    let blade = add(&mut world, Body::fixed(Rect::new(0.0, 0.0, 400.0, 1.0)).at([-200.0, 45.0]));
    let mut moved = Vec::new();
    let down = Pose::new([-200.0, 45.0], Rotation::from_degrees(-60.0));
    world.move_platform_to(blade, down, &platformer(), &mut moved).unwrap();
    assert!(moved[0].1.crushed && world.position(player).unwrap().y >= 0.0, "{moved:?}");
}

/// The position and the velocity of a ball that meets a floor half way through a move by (8, -4).
fn bounced(mover: Mover, response: Response) -> [Vec2; 2] {
    let mut world = World::new();
    block(&mut world, -99.0, -1.0, 200.0, 1.0);
    let ball = add_ball(&mut world, [0.0, 3.0]);
    let moved = world.move_body_with(ball, [8.0, -4.0], &mover, |_, _| response).unwrap();
    [moved.position, moved.velocity([8.0, -4.0])]
}

#[test]
fn restitution_and_friction_follow_coulomb() {
    let cases = [
        (1.0, 0.0, Response::Bounce, [8.0, 4.0]),
        (0.5, 0.0, Response::Bounce, [8.0, 2.0]),
        (0.5, 0.5, Response::Bounce, [5.0, 2.0]),
        (0.5, 9.0, Response::Bounce, [0.0, 2.0]),
        (0.0, 0.5, Response::Bounce, [6.0, 0.0]),
        (1.0, 0.5, Response::Slide, [6.0, 0.0]),
        (1.0, 2.0, Response::Slide, [0.0, 0.0]),
    ];
    for (restitution, friction, response, velocity) in cases {
        let velocity = Vec2::from(velocity);
        let mover = Mover::bounce().restitution(restitution).friction(friction);
        assert_eq!(bounced(mover, response), [Vec2::new(4.0, 1.0) + velocity * 0.5, velocity]);
    }
}

#[test]
fn a_redirected_bounce_keeps_its_speed() {
    let speed = 80f32.sqrt();
    for (direction, expected) in
        [([0.0, 9.0], [0.0, speed]), ([-2.0, -1.0], [-8.0, 4.0]), ([f32::NAN, 1.0], [8.0, 4.0])]
    {
        let [position, velocity] = bounced(Mover::bounce(), Response::Redirect(direction.into()));
        assert_near(velocity, expected, 1e-5);
        assert_near(position, [4.0 + 0.5 * expected[0], 1.0 + 0.5 * expected[1]], 1e-5);
    }
}

#[test]
fn a_resting_ball_that_is_kicked_at_a_wall_bounces_in_full() {
    let mut world = World::new();
    block(&mut world, 1.0, -99.0, 1.0, 200.0);
    let ball = add_ball(&mut world, [0.0, 0.0]);
    let mover = Mover::bounce().restitution(0.5);
    (0..3).for_each(|_| _ = world.move_body(ball, [0.0, 0.0], &mover).unwrap());
    assert_eq!(world.move_body(ball, [8.0, 0.0], &mover).unwrap().velocity([8.0, 0.0]), Vec2::new(-4.0, 0.0));
}

#[test]
fn friction_slows_a_platformer_by_its_share_of_gravity() {
    let (mut world, player) = yard();
    for _ in 0..2 {
        let moved = world.move_body(player, [4.0, -1.0], &platformer().friction(0.5)).unwrap();
        assert_eq!((moved.on_floor, moved.velocity([4.0, -1.0])), (true, Vec2::new(3.5, 0.0)));
    }
}

#[test]
fn a_platformer_is_not_corrected_off_a_ledge() {
    let mut world = World::new();
    block(&mut world, 15.0, -16.0, 64.0, 16.0);
    let player = add_box(&mut world, [0.0, 8.0], [16.0, 16.0], 1);
    let moved = world.move_body(player, [0.0, -20.0], &platformer().corner_correction(4.0)).unwrap();
    assert_eq!((moved.position, moved.on_floor), (Vec2::ZERO, true));
}

#[test]
fn a_one_way_side_can_be_set_and_taken_away() {
    let (mut world, player) = yard();
    let ledge = block(&mut world, 0.0, 50.0, 16.0, 4.0);
    let reach = |world: &World| world.preview_move(player, [0.0, 99.0], &platformer()).unwrap().position.y;
    world.set_one_way(ledge, Some(UP.into())).unwrap();
    assert_eq!(world.set_one_way(ledge, Some(Vec2::ZERO)), Err(Error::ZeroVector("normal")));
    assert_eq!((reach(&world), world.body(ledge).unwrap().one_way()), (99.0, Some(UP.into())));
    world.set_one_way(ledge, None).unwrap();
    assert_eq!(reach(&world), 10.0);
}

#[test]
fn bad_settings_are_refused_by_name() {
    let (mut world, player) = yard();
    let slide = Mover::slide();
    let movers = [slide.restitution(1.5), slide.friction(-1.0), slide.corner_correction(f32::NAN)];
    for (mover, name) in movers.iter().zip(["restitution", "friction", "corner_correction"]) {
        assert!(world.move_body(player, [1.0, 0.0], mover).unwrap_err().to_string().contains(name));
        assert!(world.separate(1, 0.5, mover).unwrap_err().to_string().contains(name));
    }
    assert_eq!(world.separate(1, f32::NAN, &slide), Err(Error::OutOfRange("share", "from 0 to 1")));
}

#[test]
fn a_good_setting_takes_back_only_its_own_bad_one() {
    let (world, player) = yard();
    let fault = |mover: Mover| world.preview_move(player, [1.0, 0.0], &mover).err().map(|error| error.to_string());
    let bad = platformer().step_height(-1.0).friction(f32::NAN);
    assert!(fault(bad.step_height(2.0)).unwrap().contains("friction"));
    assert!(fault(bad.friction(0.5)).unwrap().contains("step_height"));
    assert_eq!(fault(bad.step_height(2.0).friction(0.5)), None);
}

#[test]
fn a_frame_of_play_allocates_nothing_once_warm() {
    let (mut world, player) = yard();
    let crates = [16.0, 32.0].map(|x| add_box(&mut world, [x, 0.0], [16.0, 16.0], CRATES));
    let hat = add_box(&mut world, [0.0, 40.0], [4.0, 4.0], 1);
    world.attach(hat, player).unwrap();
    let fan = add(&mut world, Body::fixed(Rect::new(-20.0, -1.0, 40.0, 2.0)).at([0.0, 200.0]));
    let mut moved = Vec::new();
    let flies = [[5.0, 204.0], [5.5, 204.5]].map(|at| add_box(&mut world, at, [2.0, 2.0], 4));
    let start = world.clone();
    let mut play = || {
        world.clone_from(&start);
        // The first frame copies what the snapshot shares.
        let mut counts = (1..30u8).map(|frame| {
            allocations::count(|| {
                world.move_body(player, [1.0, -1.0], &platformer().pushes(CRATES)).unwrap();
                let pose = Pose::new([0.0, 200.0], Rotation::from_degrees(frame.into()));
                world.move_platform_to(fan, pose, &Mover::slide(), &mut moved).unwrap();
                world.separate(4, 0.1, &Mover::slide()).unwrap();
            })
        });
        counts.next();
        counts.max()
    };
    play();
    assert_eq!(play(), Some(0));
    assert_eq!(xs(&world, [crates[1], hat]), [61.0, 29.0]);
    assert!(world.position(flies[0]).unwrap().y > 204.0);
}

#[test]
fn a_move_through_open_space_ends_as_its_preview_says() {
    let mut free_moves = 0;
    for seed in crate::scale::seeds(60) {
        let rng = &mut crate::random::Rng(seed);
        let unit = rng.pick(&[1.0, 0.1, 1e-30, 1e30]);
        let origin = rng.pick(&[0.0, 7000.0]);
        let place = |at: [f32; 2]| Vec2::new(origin + at[0], at[1] - origin) * unit;
        let mut world = World::new();
        let mut tiles = graze2d::Grid::new(9, 9, [unit; 2]).unwrap();
        tiles.set([6, 6], 1).unwrap();
        add(&mut world, Body::fixed(tiles).at(place([0.0, 0.0])));
        let square = Rect::new(-0.5 * unit, 0.0, unit, unit);
        add(&mut world, Body::fixed(square).at(place([2.0, 6.0])));
        add(&mut world, Body::moving(square).at(place([6.0, 2.0])).sensor());
        let body = [Body::moving(square), Body::moving(Circle::new([0.0, 0.0], 0.5 * unit))][rng.below(2)].clone();
        let id = add(&mut world, body.rotated(Rotation::from_degrees(rng.pick(&[0.0, 0.0, 25.0]))));
        for _ in 0..300 {
            // Half steps end exactly on surfaces, or a rounding error off them.
            let mut halves = |count: usize| [(); 2].map(|()| 0.5 * rng.below(count) as f32);
            world.set_position(id, place(halves(18))).unwrap();
            let motion = (Vec2::from(halves(5)) - Vec2::new(1.0, 1.0)) * unit;
            let preview = world.preview_move(id, motion, &Mover::slide()).unwrap();
            assert_eq!(world.move_body(id, motion, &Mover::slide()).unwrap(), preview, "seed {seed}");
            free_moves += usize::from(preview.hit.is_none());
        }
    }
    assert!(free_moves > 100);
}
