//! Bounces under gravity, and rays that bounce.

use super::*;

#[test]
fn a_perfect_box_gains_no_height_in_a_trough_of_tiles_in_metres() {
    let mut grid = Grid::new(6, 400, [1.0, 1.0]).unwrap();
    grid.define(2, Tile::shape(Polygon::new([[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]]).unwrap())).unwrap();
    grid.define(3, Tile::shape(Polygon::new([[0.0, 0.0], [1.0, 0.0], [1.0, 1.0]]).unwrap())).unwrap();
    for part in [Rect::new(0.0, 0.0, 6.0, 1.0), Rect::new(0.0, 0.0, 1.0, 400.0), Rect::new(5.0, 0.0, 1.0, 400.0)] {
        grid.fill(&part, 1);
    }
    grid.set([1, 1], 2).unwrap();
    grid.set([4, 1], 3).unwrap();
    for x in [1.3, 1.7, 4.4] {
        let (mut world, [_, die]) =
            scene([Body::fixed(grid.clone()), Body::moving(Rect::new(-0.1, 0.0, 0.2, 0.2)).at([x, 4.0])]);
        let (mut velocity, mut highest) = (Vec2::ZERO, 0f32);
        for _ in 0..9000 {
            velocity.y -= 9.8 / 30.0;
            let moved = world.move_body(die, velocity * (1.0 / 30.0), &Mover::bounce()).unwrap();
            (velocity, highest) = (moved.velocity(velocity), highest.max(moved.position.y));
        }
        assert!(highest <= 4.01, "from ({x}, 4): up to {highest}");
    }
}

/// The heights of a ball that is dropped by 100 px under a gravity of 0.25 px a frame, each frame.
fn heights(restitution: f32) -> Vec<f32> {
    let (mut world, [_, ball]) =
        scene([block(-50.0, -8.0, 100.0, 8.0), Body::moving(Circle::new([0.0, 4.0], 4.0)).at([0.0, 100.0])]);
    let (mover, mut rise) = (Mover::bounce().restitution(restitution), 0.0);
    (0..8000).map(|_| run(&mut world, ball, 0.0, &mut rise, &mover).position.y).collect()
}

/// The first fall takes √(2 × 100 / 0.25) = 28.3 frames, and all the bounces (1 + e) / (1 - e) = 199 times that. The last few, below
/// a pixel, are cut short.
#[test]
fn a_bounce_loses_only_what_its_restitution_says() {
    let frames = heights(0.99).iter().rposition(|&height| height > 0.0).unwrap();
    assert!((5200..5629).contains(&frames), "it rests after {frames} frames");
    assert_eq!(heights(1.0)[7900..].iter().copied().fold(0.0, f32::max), 100.0);
}

/// A ball that drag slows, seen from above, leaves the cushion along the mirror image of its line.
#[test]
fn drag_does_not_take_a_ball_off_its_line() {
    let (mut world, [_, ball]) =
        scene([block(-900.0, -8.0, 1800.0, 8.0), Body::moving(Circle::new([0.0, 4.0], 4.0)).at([0.0, 50.0])]);
    let mut velocity = Vec2::new(7.0, -7.0);
    for _ in 0..30 {
        velocity *= 0.98;
        let moved = world.move_body(ball, velocity, &Mover::bounce()).unwrap();
        velocity = moved.velocity(velocity);
        assert!((moved.position.y - (moved.position.x - 50.0).abs()).abs() < 0.001, "{:?}", moved.position);
    }
}

#[test]
fn a_ray_into_a_notch_of_a_solid_comes_out_again() {
    let notch = [[0.0, 0.0], [200.0, 0.0], [200.0, 100.0], [130.0, 100.0], [100.0, 20.0], [70.0, 100.0], [0.0, 100.0]];
    let rock = Polygon::new(notch).unwrap();
    for from in (90..=110u8).map(|x| Vec2::new(x.into(), 90.0)) {
        let hit = rock.raycast(from, from + (Vec2::new(100.0, 20.0) - from) * 2.0).unwrap();
        assert!(!rock.intersects(&hit.outside()), "from {from:?}: {:?}", hit.outside());
    }
}

/// Rooms of thin walls with corners of any angle, anywhere. A ray that is aimed at a corner, from over 4° off both walls, is still
/// in the room after each of its bounces.
#[test]
fn a_ray_stays_in_its_room_at_every_corner() {
    let rng = &mut crate::random::Rng(5);
    for _ in 0..crate::scale::scaled_count(3000) {
        let (corner, size) = (Vec2::from(rng.pair(-900.0, 900.0)) * rng.pick(&[0.0, 1.0]), rng.range(50.0, 500.0));
        let (first, opening) = (rng.range(0.0, 360.0), rng.range(10.0, 170.0));
        let towards =
            |degrees: f32, share: f32| corner + Rotation::from_degrees(first + degrees).rotate([share * size, 0.0]);
        let corners = [corner, towards(0.0, 1.0), towards(0.5 * opening, 1.2), towards(opening, 1.0)];
        let room = Polygon::new(corners).unwrap();
        let (world, _) =
            scene([0, 1, 2, 3].map(|side| Body::fixed(Segment::new(corners[side], corners[(side + 1) % 4]))));
        let from = towards(rng.range(4.5, opening - 4.5), 0.5);
        let (_, hit) = world.raycast(from, from + (corner - from) * 2.0, Filter::ALL).unwrap();
        assert!(room.overlaps(&hit.outside()), "from {from:?} in {room:?}: {:?}", hit.outside());
    }
}
