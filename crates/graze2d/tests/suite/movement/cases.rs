//! Slides that other movers get wrong, with hand-worked ends.

use super::{add, assert_near, block, characters, is_free, platformer};
use graze2d::{Body, Circle, Collide, Filter, Mover, Polygon, Pose, Rect, Relation, Rotation, Segment, Vec2, World};

/// Checks the mover's low corner and the first normal: as given, mirrored, transposed, and far from the origin.
fn slides_to(mover: [f32; 4], motion: [f32; 2], solids: &[[f32; 4]], end: [f32; 2], normal: Option<[f32; 2]>) {
    let turns: [fn([f32; 2]) -> Vec2; 4] =
        [Vec2::from, |[x, y]| Vec2::new(-x, y), |[x, y]| Vec2::new(x, -y), |[x, y]| Vec2::new(y, x)];
    for (turn, offset) in turns.into_iter().flat_map(|turn| [0.0, 1e6].map(|far| (turn, Vec2::new(far, -far)))) {
        let rect = |[x, y, w, h]: [f32; 4]| Rect::from_corners(turn([x, y]) + offset, turn([x + w, y + h]) + offset);
        for (settings, reversed) in [(Mover::slide(), false), (Mover::platformer(turn([0.0, 1.0])), true)] {
            let mut world = World::new();
            let mut solids = solids.to_vec();
            solids.rotate_left(reversed.into());
            solids.into_iter().for_each(|solid| _ = add(&mut world, Body::fixed(rect(solid))));
            let id = add(&mut world, Body::moving(rect(mover)));
            let moved = world.move_body(id, turn(motion), &settings).unwrap();
            assert_eq!(world.body(id).unwrap().bounds(), rect([end[0], end[1], mover[2], mover[3]]));
            assert_eq!(moved.hit.map(|(_, hit)| hit.normal), normal.map(turn));
        }
    }
}

#[test]
fn landing_on_a_seam() {
    let tiles = [[0.0, -16.0, 16.0, 16.0], [16.0, -16.0, 16.0, 16.0]];
    slides_to([2.0, 1.0, 12.0, 12.0], [4.0, -2.0], &tiles, [6.0, 0.0], Some([0.0, 1.0]));
}

#[test]
fn flush_under_a_tile_ceiling() {
    let tiles = [0.0, 16.0, 32.0].map(|x| [x, 12.0, 16.0, 16.0]);
    slides_to([1.0, 2.0, 10.0, 10.0], [30.0, 0.0], &tiles, [31.0, 2.0], None);
}

#[test]
fn gap_of_its_own_width() {
    let walls = [[-12.0, -24.0, 12.0, 24.0], [12.0, -24.0, 12.0, 24.0]];
    slides_to([0.0, 3.0, 12.0, 12.0], [0.0, -50.0], &walls, [0.0, -47.0], None);
}

#[test]
fn a_gap_one_step_too_narrow_blocks() {
    let mut world = World::new();
    block(&mut world, -12.0, -24.0, 12.0, 24.0);
    block(&mut world, 12f32.next_down(), -24.0, 12.0, 24.0);
    let id = add(&mut world, Body::moving(Rect::new(0.0, 3.0, 12.0, 12.0)));
    assert_eq!(world.move_body(id, [0.0, -50.0], &Mover::slide()).unwrap().position, Vec2::new(0.0, -3.0));
}

#[test]
fn a_ball_off_centre_enters_a_gap_of_its_own_width_in_one_move() {
    let mut world = World::new();
    block(&mut world, -24.0, -64.0, 16.0, 64.0);
    block(&mut world, 8.0, -64.0, 16.0, 64.0);
    let id = add(&mut world, Body::moving(Circle::new([0.0, 0.0], 8.0)).at([1.5, 10.0]));
    assert_eq!(world.move_body(id, [0.0, -30.0], &platformer()).unwrap().position, Vec2::new(0.0, -20.0));
}

#[test]
fn lips_of_a_few_steps_are_ridden_over_and_higher_ones_block() {
    for (steps, passes) in [(1, true), (2, true), (3, true), (64, false)] {
        for mover in [Mover::slide(), platformer()] {
            let mut world = World::new();
            let top = (0..steps).fold(0.7f32, |top, _| top.next_up());
            add(&mut world, Body::fixed(Rect::from_corners([0.0, 0.6], [0.5, 0.7])));
            add(&mut world, Body::fixed(Rect::from_corners([0.5, 0.6], [0.9, top])));
            let id = add(&mut world, Body::moving(Rect::new(0.0, 0.0, 0.1, 0.1)).at([0.3, 0.7]));
            let moved = world.move_body(id, [0.3, -0.01], &mover).unwrap();
            assert_near(moved.position, if passes { [0.6, top] } else { [0.4, 0.7] }, 1e-7);
            assert!(is_free(&world, id));
        }
    }
}

#[test]
fn a_box_lands_flush_after_a_long_fall() {
    let mut world = World::new();
    let floor = Rect::from_corners([-5.0, -1.0], [5.0, 0.3]);
    add(&mut world, Body::fixed(floor));
    let id = add(&mut world, Body::moving(Rect::new(0.0, 0.0, 0.7, 1.1)).at([0.1, 98_765.43]));
    assert_eq!(world.move_body(id, [0.013, -2e5], &Mover::stop()).unwrap().position.y, 0.3);
    assert_eq!(world.body(id).unwrap().placed_shape().relation(&floor), Relation::Touching);
}

#[test]
fn an_endless_floor_holds() {
    for shape in characters() {
        let mut world = World::new();
        add(&mut world, Body::fixed(Rect::from_corners([f32::MIN; 2], [f32::MAX, 0.0])));
        let id = add(&mut world, Body::moving(shape).at([0.0, 1.0]));
        let moved = world.move_body(id, [3.0, -2.0], &platformer()).unwrap();
        assert_eq!((moved.position, moved.on_floor), (Vec2::new(3.0, 0.0), true));
    }
}

#[test]
fn a_concave_mover_hangs_on_a_post_by_its_notch() {
    let arch = [[0.0, 0.0], [2.0, 0.0], [2.0, 4.0], [6.0, 4.0], [6.0, 0.0], [8.0, 0.0], [8.0, 6.0], [0.0, 6.0]];
    let mut world = World::new();
    block(&mut world, 2.0, -50.0, 4.0, 40.0);
    let id = add(&mut world, Body::moving(Polygon::new(arch).unwrap()));
    assert_eq!(world.move_body(id, [0.0, -100.0], &Mover::slide()).unwrap().position, Vec2::new(0.0, -14.0));
}

#[test]
fn nothing_thin_slips_through_a_concave_mover_from_vertex_to_vertex() {
    let dart = Polygon::new([[0.0, 0.0], [4.0, 2.0], [0.0, 4.0], [1.0, 2.0]]).unwrap();
    for (near, far) in [(10.0, 10.0), (10.0, 12.0), (4.0, 4.0), (4.0, 5.0)] {
        let mut world = World::new();
        add(&mut world, Body::fixed(Segment::new([near, 2.0], [far, 2.0])));
        let id = add(&mut world, Body::moving(dart.clone()));
        assert_eq!(world.move_body(id, [100.0, 0.0], &Mover::stop()).unwrap().position, Vec2::new(near - 4.0, 0.0));
    }
}

#[test]
fn a_box_slides_from_a_wall_onto_one_that_meets_it_at_an_angle() {
    let ramp = Polygon::new([[0.0, 0.0], [50.0, 0.0], [50.0, 25.0]]).unwrap();
    let whole = Polygon::new([[-50.0, -9.0], [50.0, -9.0], [50.0, 25.0], [0.0, 0.0], [-50.0, 0.0]]).unwrap();
    for solid in [ramp, whole] {
        let mut world = World::new();
        block(&mut world, -50.0, -9.0, 100.0, 9.0);
        add(&mut world, Body::fixed(solid));
        let id = add(&mut world, Body::moving(Rect::new(-4.0, 0.0, 4.0, 4.0)).at([-6.0, 0.0]));
        // Half the move is left at the foot of the ramp: (6, -2), which projects to (4, 2).
        assert_near(world.move_body(id, [12.0, -4.0], &Mover::slide()).unwrap().position, [4.0, 2.0], 1e-5);
    }
}

#[test]
fn a_turned_box_lands_on_its_corner() {
    let mut world = World::new();
    block(&mut world, -50.0, -10.0, 100.0, 10.0);
    let id = add(&mut world, Body::moving(Rect::from_center([0.0, 0.0], [2.0, 2.0])));
    world.set_pose(id, Pose::new([0.0, 9.0], Rotation::from_degrees(45.0))).unwrap();
    assert_near(world.move_body(id, [5.0, -20.0], &platformer()).unwrap().position, [5.0, 2f32.sqrt()], 1e-6);
    assert!(is_free(&world, id));
}

#[test]
fn a_body_deep_in_a_block_of_tiles_is_pushed_out_the_near_side() {
    for (start, end) in [([40.0, 500.0], [-8.0, 500.0]), ([700.0, 400.0], [700.0, -16.0])] {
        let mut world = World::new();
        (0..10_000)
            .for_each(|tile| _ = block(&mut world, (tile % 100) as f32 * 16.0, (tile / 100) as f32 * 16.0, 16.0, 16.0));
        let id = add(&mut world, Body::moving(Rect::new(-8.0, 0.0, 16.0, 16.0)).at(start));
        let moved = world.move_body(id, [0.0, 0.0], &Mover::slide()).unwrap();
        assert_eq!(moved.position, end.into());
        assert!(moved.hit.unwrap().1.started_inside && !moved.crushed);
        assert_eq!(world.overlapping(&world.body(id).unwrap().bounds(), Filter::ALL.without(id)).count(), 0);
    }
}

#[test]
fn a_point_does_not_slip_between_the_triangles_of_a_concave_mover() {
    let outline = [[-0.4, -0.4], [0.3, -0.2], [0.0, -0.1], [0.3, 0.1], [0.4, -0.1], [0.3, 0.3]];
    let mut world = World::new();
    let pin = add(&mut world, Body::fixed(Vec2::new(-1.7, -1.5)));
    let id = add(&mut world, Body::moving(Polygon::new(outline).unwrap()).at([-2.0, -1.9]));
    for _ in 0..3 {
        let moved = world.move_body(id, [0.0, 2.9], &Mover::stop()).unwrap();
        assert_eq!(moved.hit.map(|(body, _)| body), Some(pin));
        assert_near(moved.position, [-2.0, -1.8], 1e-5);
    }
}

#[test]
fn a_concave_mover_leaves_a_point_by_its_nearest_edge() {
    // The point lies on the arrowhead's one diagonal but for 0.1, and 1.9 / √2 from the edge y = 6 - x.
    let mut world = World::new();
    add(&mut world, Body::fixed(Vec2::new(0.1, 4.0)));
    let id = add(&mut world, Body::moving(Polygon::new([[0.0, 6.0], [-8.0, -2.0], [0.0, 0.0], [8.0, -2.0]]).unwrap()));
    assert_near(world.move_body(id, [0.0, 0.0], &Mover::slide()).unwrap().position, [-0.95, -0.95], 1e-5);
}

#[test]
fn a_concave_mover_with_pointed_feet_rests_on_a_thin_floor() {
    // Unrounded, the sole lies a fraction of an ulp below the floor.
    let outline = [[0.1, 0.1], [-0.1, -0.1], [0.2, -0.1], [0.1, 0.0]];
    let mut world = World::new();
    add(&mut world, Body::fixed(Segment::new([-2.4, -32.4], [2.4, -32.4])));
    let id = add(&mut world, Body::moving(Polygon::new(outline).unwrap()).at([0.0, -32.300003]));
    assert!(is_free(&world, id));
    assert_near(world.move_body(id, [0.0, -2.3], &Mover::slide()).unwrap().position, [0.0, -32.3], 1e-5);
}
