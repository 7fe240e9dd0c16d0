//! Steps, corners and floors that are made of hundreds of solids. A closure must hear of each cell, so none are merged.

use super::*;
use crate::random::Rng;

/// Cells of 1 px, from a corner.
fn pixels(corner: [f32; 2], [columns, rows]: [u32; 2]) -> Body {
    let mask = PixelMask::from_fn(columns, rows, |_, _| true).unwrap();
    Body::fixed(Grid::from_pixels(&mask, [1.0; 2]).unwrap()).at(corner)
}

#[test]
fn a_giant_climbs_a_riser_of_a_hundred_solids() {
    let (mut world, [_, giant]) = scene([block(-500.0, -16.0, 2000.0, 16.0), square(300.0, [-300.0, 0.0])]);
    for row in 0..100u8 {
        world.insert(block(4.0, row.into(), 900.0, 1.0)).unwrap();
    }
    let moved = run_for(&mut world, giant, 2.0, 10, &platformer().step_height(100.0));
    assert_near(moved.position, [-280.0, 100.0], 0.01);
}

#[test]
fn a_giant_slips_past_a_corner_of_a_hundred_solids() {
    let (mut world, [giant]) = scene([square(300.0, [0.0, 0.0])]);
    for column in -20..100i8 {
        world.insert(block(column.into(), 304.0 + f32::from(column) / 64.0, 1.0, 50.0)).unwrap();
    }
    let moved = world.move_body(giant, [0.0, 200.0], &Mover::slide().corner_correction(100.0)).unwrap();
    assert!(moved.position.x == 100.0 && moved.position.y >= 100.0, "it is at {:?}", moved.position);
}

/// The grass is level with the ground, and goes on under most of the body, which steps down onto both.
#[test]
fn a_body_finds_the_ground_beside_pixels_that_the_closure_ignores() {
    let (mut world, [grass, ground, _, player]) = scene([
        pixels([0.0, -4.0], [400, 4]),
        block(299.5, -4.0, 50.0, 4.0),
        block(-50.0, 0.0, 51.0, 2.0),
        square(300.0, [0.0, 2.0]),
    ]);
    let respond = |body: BodyRef, _| if body.id() == grass { Response::Ignore } else { Response::Slide };
    let moved = world.move_body_with(player, [2.0, 0.0], &platformer().step_height(4.0), respond).unwrap();
    assert_eq!((moved.position, moved.floor.map(|(id, _)| id)), (Vec2::new(2.0, 0.0), Some(ground)));
}

/// Its new shape begins 20 px further up, in the ceiling. The search for its floor comes down through all of that.
#[test]
fn a_body_that_is_reshaped_under_pixels_keeps_its_floor() {
    let body = Body::moving(Rect::new(0.0, 0.0, 100.0, 10.0));
    let (mut world, [.., player]) = scene([pixels([0.0, -30.0], [100, 30]), pixels([0.0, 12.0], [100, 50]), body]);
    let fall = |world: &mut World| world.move_body_with(player, [0.0, -1.0], &platformer(), |_, _| Response::Slide);
    assert!(fall(&mut world).unwrap().on_floor);
    world.set_shape(player, Rect::new(0.0, 20.0, 100.0, 4.0)).unwrap();
    let moved = fall(&mut world).unwrap();
    assert_eq!((moved.position, moved.on_floor), (Vec2::new(0.0, -20.0), true));
}

/// The cup's box holds all of the dust, and its walls are thick enough to bury it. A cast tells where it must stop.
#[test]
fn a_cup_that_holds_a_mass_of_pixels_stops_at_them_or_is_pushed_off() {
    let corners =
        [[-300, 300], [-300, -300], [300, -300], [300, 300], [100, 300], [100, -100], [-100, -100], [-100, 300]];
    let cup = Polygon::new(corners.map(|[x, y]| [x as f32, y as f32])).unwrap();
    let walls =
        [[-300.0, 600.0], [-100.0, 200.0], [100.0, 600.0]].map(|[x, height]| Rect::new(x, -300.0, 200.0, height));
    let cups: [Shape; 2] = [cup.into(), Compound::new(walls).unwrap().into()];
    let mask = PixelMask::from_fn(100, 100, |x, y| (x + y) % 2 == 0).unwrap();
    let dust = Grid::from_pixels(&mask, [1.0; 2]).unwrap().translated([-50.0, -50.0]);
    let mut rng = Rng(1);
    for cup in cups.iter().cycle().take(20) {
        let [dust_turn, turn] = [(); 2].map(|()| Rotation::from_degrees(rng.range(0.0, 360.0)));
        let bodies = [Body::fixed(dust.clone()).rotated(dust_turn), Body::moving(cup.clone()).rotated(turn)];
        let (mut world, [ground, id]) = scene(bodies);
        let [ground, placed] = [ground, id].map(|id| world.body(id).unwrap().placed_shape());
        let motion = turn.rotate([rng.range(-150.0, 150.0), 90.0]);
        let expected = motion * placed.cast(motion, &ground).unwrap().time;
        assert_near(world.move_body(id, motion, &Mover::stop()).unwrap().position, expected.into(), 0.01);
        assert!(is_free(&world, id));

        world.set_position(id, turn.rotate([200.0, 0.0])).unwrap();
        let moved = world.move_body(id, [0.0, 0.0], &Mover::stop()).unwrap();
        assert!(moved.hit.is_some_and(|(_, hit)| hit.started_inside) && (moved.crushed || is_free(&world, id)));
    }
}
