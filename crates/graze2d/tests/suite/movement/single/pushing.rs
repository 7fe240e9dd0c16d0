//! Bodies that are pushed over slopes, steps and kerbs.

use super::*;

/// A slope of 1 in 16, which the walker climbs with the step height that the manual advises.
fn slope_of_pixels() -> Body {
    let mask = PixelMask::from_fn(256, 64, |x, y| y < 20 + x.saturating_sub(64) / 16).unwrap();
    Body::fixed(Grid::from_pixels(&mask, [1.0, 1.0]).unwrap())
}

/// 20 + 60 × 2 = 140, as a platformer pushes up any slope that it could walk.
#[test]
fn a_crate_is_pushed_up_a_gentle_slope_of_pixels() {
    let (mut world, [_, player, _]) = scene([slope_of_pixels(), hero().at([20.0, 20.0]), square(12.0, [40.0, 20.0])]);
    let mut rise = 0.0;
    for _ in 0..60 {
        run(&mut world, player, 2.0, &mut rise, &platformer().step_height(3.0).pushes(1));
    }
    assert!((world.position(player).unwrap().x - 140.0).abs() < 0.01, "it is at {:?}", world.position(player));
}

/// It is pushed up the one pixel, as it is up a polygon of the same slope.
#[test]
fn a_wall_does_not_crush_a_walker_against_one_pixel() {
    let (mut world, [_, wall, _]) = scene([slope_of_pixels(), block(60.0, 0.0, 8.0, 64.0), hero().at([74.0, 20.0])]);
    move_and_crush_nobody(&mut world, wall, Pose::new([2.0, 0.0], Rotation::IDENTITY), &platformer().step_height(3.0));
}

fn ramp(rise: f32) -> Body {
    polygon(&[[-100.0, -300.0], [900.0, -300.0], [900.0, rise], [200.0, rise], [40.0, 0.0], [-100.0, 0.0]])
}

/// The crate's corner is above the ball's head, and is no ceiling to it. It gets to 100 × 2 = 200.
#[test]
fn a_ball_pushes_a_crate_up_a_ramp_that_it_can_walk() {
    let (mut world, [_, ball, load]) =
        scene([ramp(160.0), Body::moving(Circle::new([0.0, 6.0], 6.0)), square(12.0, [10.0, 0.0])]);
    let [mut rise, mut load_rise] = [0.0; 2];
    for _ in 0..100 {
        run(&mut world, ball, 2.0, &mut rise, &platformer().pushes(1));
        run(&mut world, load, 0.0, &mut load_rise, &platformer());
    }
    assert!(world.position(ball).unwrap().x > 190.0, "it is stuck at {:?}", world.position(ball));
}

#[test]
fn a_crate_that_is_pushed_downhill_does_not_take_off() {
    let (mut world, [ground, player, load]) = scene([ramp(-160.0), hero(), square(16.0, [10.0, 0.0])]);
    let [mut rise, mut load_rise, mut highest] = [0.0; 3];
    for _ in 0..60 {
        run(&mut world, player, 3.0, &mut rise, &platformer().pushes(1));
        run(&mut world, load, 0.0, &mut load_rise, &platformer());
        let [ground, load] = [ground, load].map(|id| world.body(id).unwrap().placed_shape());
        highest = load.cast([0.0, -100.0], &ground).map_or(0.0, |hit| 100.0 * hit.time).max(highest);
    }
    assert!(highest < 1.0, "it flew {highest} px above the ramp");
}

/// It goes on unhindered, to 10 + 60 = 70.
#[test]
fn corner_correction_at_a_kerb_works_at_any_pace() {
    let (mut world, [.., player]) =
        scene([block(-100.0, -16.0, 900.0, 16.0), block(20.0, 0.0, 16.0, 4.0), round_hero().at([10.0, 0.0])]);
    let mut rise = 0.0;
    let last =
        (0..60).map(|_| run(&mut world, player, 1.0, &mut rise, &platformer().corner_correction(4.0))).last().unwrap();
    assert_near(last.position, [70.0, 0.0], 0.001);
}

/// On the ramp the crate's rear corner is 22 above the ground, and the capsule is 24 high. It gets to 24 + 300.
#[test]
fn a_capsule_pushes_a_long_crate_up_a_gentle_ramp() {
    let ramp = polygon(&[[100.0, 0.0], [500.0, 0.0], [500.0, 200.0]]);
    let load = Body::moving(Rect::new(0.0, 0.0, 44.0, 16.0)).at([30.0, 0.0]).layers(2);
    let (mut world, [.., load, player]) =
        scene([block(-100.0, -8.0, 700.0, 8.0), ramp, load, round_hero().at([24.0, 0.0])]);
    let [mut rise, mut load_rise] = [0.0; 2];
    for _ in 0..300 {
        run(&mut world, player, 1.0, &mut rise, &platformer().pushes(2));
        run(&mut world, load, 0.0, &mut load_rise, &platformer());
    }
    assert!((world.position(player).unwrap().x - 324.0).abs() < 1.0, "it is at {:?}", world.position(player));
}

#[test]
fn a_jump_lifts_the_crate_overhead_until_a_ceiling_stops_that() {
    let (mut world, [_, player, load]) = scene([block(-50.0, 50.0, 100.0, 8.0), hero(), square(16.0, [-8.0, 26.0])]);
    let jumps = [(); 2].map(|()| world.move_body(player, [0.0, 7.0], &platformer().pushes(1)).unwrap());
    assert_eq!(jumps.map(|moved| (moved.position.y, moved.on_ceiling)), [(7.0, false), (10.0, true)]);
    assert_eq!(world.position(load), Some(Vec2::new(-8.0, 34.0)));
}

/// The cargo fills the hold, so neither can go first.
#[test]
fn a_cart_is_pushed_with_a_cargo_that_just_fits() {
    let sides = [Rect::new(0.0, 0.0, 2.0, 16.0), Rect::new(2.0, 0.0, 16.0, 2.0), Rect::new(18.0, 0.0, 2.0, 16.0)];
    for mover in [platformer(), Mover::slide()] {
        let cart = Body::moving(Compound::new(sides).unwrap()).at([6.0, 0.0]);
        let (mut world, [_, ids @ ..]) =
            scene([block(-50.0, -8.0, 200.0, 8.0), hero(), cart, square(16.0, [8.0, 2.0])]);
        world.move_body(ids[0], [5.0, 0.0], &mover.pushes(1)).unwrap();
        assert_eq!(ids.map(|id| world.position(id).unwrap().x), [5.0, 11.0, 13.0]);
    }
}

#[test]
fn a_crate_goes_no_further_than_its_pusher_can_follow() {
    let lintel = block(40.0, 20.0, 8.0, 50.0);
    let (mut world, [.., player, load]) =
        scene([block(-50.0, -8.0, 900.0, 8.0), lintel, hero(), square(16.0, [10.0, 0.0])]);
    world.move_body(player, [500.0, 0.0], &platformer().pushes(1)).unwrap();
    assert_eq!([player, load].map(|id| world.position(id).unwrap().x), [34.0, 40.0]);
}

#[test]
fn a_bulldozer_pushes_many_crates_abreast_and_a_row_of_any_length() {
    let (mut world, [blade]) = scene([Body::moving(Rect::new(-4.0, 0.0, 4.0, 400.0))]);
    let abreast = (0..40u8).map(|index| [0.0, 10.0 * f32::from(index)]);
    let row = (1..20_000u16).map(|index| [8.0 * f32::from(index), 0.0]);
    let crates = world.insert_all(abreast.chain(row).map(|at| square(8.0, at))).unwrap();
    assert_eq!(world.move_body(blade, [2.0, 0.0], &Mover::slide().pushes(1)).unwrap().position.x, 2.0);
    assert!(crates.iter().all(|&id| world.position(id).unwrap().x % 8.0 == 2.0));
}
