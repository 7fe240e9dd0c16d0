//! Single cases from real games, each of which once went wrong. y points down.

use graze2d::{
    Body, BodyId, Capsule, Circle, Collide, Move, Mover, Polygon, Rect, Response, Rotation, Shape, Vec2, World,
};

const UP: [f32; 2] = [0.0, -1.0];
const DT: f32 = 1.0 / 60.0;
fn walker() -> Mover {
    Mover::platformer(UP)
}
fn feet(w: f32, h: f32) -> Rect {
    Rect::new(-w / 2.0, -h, w, h)
}
fn fixed(w: &mut World, x: f32, y: f32, a: f32, b: f32) -> BodyId {
    w.insert(Body::fixed(Rect::new(x, y, a, b))).unwrap()
}
fn actor(w: &mut World, s: impl Into<Shape>, x: f32, y: f32) -> BodyId {
    w.insert(Body::moving(s).at([x, y])).unwrap()
}
/// One frame, as in docs/movement.md.
fn fall(w: &mut World, id: BodyId, v: &mut Vec2, mover: &Mover) -> Move {
    v.y += 900.0 * DT;
    let moved = w.move_body(id, *v * DT, mover).unwrap();
    *v = moved.velocity(*v);
    moved
}
fn one_way_tiles() -> (World, BodyId) {
    let mut w = World::new();
    for i in -5..35 {
        w.insert(Body::fixed(Rect::new(i as f32 * 16.0, 0.0, 16.0, 4.0)).one_way(UP)).unwrap();
    }
    let p = actor(&mut w, Capsule::new([0.0, -8.0], [0.0, -20.0], 8.0), 0.0, 0.0); // the manual's player
    (w, p)
}
fn rock(n: i32, cave: impl Fn(i32, i32) -> bool) -> World {
    let mut w = World::new();
    w.insert_all(
        (0..n * n)
            .filter(|i| !cave(i % n, i / n))
            .map(|i| Body::fixed(Rect::new((i % n) as f32 * 8.0, (i / n) as f32 * 8.0, 8.0, 8.0))),
    )
    .unwrap();
    w
}

fn poly<const N: usize>(points: [[f32; 2]; N]) -> Polygon {
    Polygon::new(points).unwrap()
}
fn world<const N: usize>(bodies: [Body; N]) -> (World, [BodyId; N]) {
    let mut w = World::new();
    let ids = bodies.map(|b| w.insert(b).unwrap());
    (w, ids)
}

fn walk_to_ramp(ramp: Body) -> Move {
    let (mut w, [_, _, me]) = world([
        Body::fixed(Rect::new(2.0, 10.0, 28.0, 1.0)),
        ramp,
        Body::moving(Rect::from_center([0.0, 0.0], [0.6, 1.8])).at([8.0, 8.0]),
    ]);
    w.move_body(me, [0.0, 2.0], &walker()).unwrap();
    (0..60).map(|_| w.move_body(me, [0.1, 0.01], &walker()).unwrap()).last().unwrap()
}

// Rounding and corners

#[test]
fn box_of_fractional_size_climbs_a_ramp() {
    let m = walk_to_ramp(Body::fixed(poly([[10.0, 10.0], [18.0, 2.0], [18.0, 10.0]])));
    assert!(m.position.x > 13.9, "{:?} on_wall {}", m.position, m.on_wall);
}

#[test]
fn slide_along_a_wall_goes_on_up_a_slope() {
    let (mut w, [_, _, me]) = world([
        Body::fixed(Rect::new(-100.0, 0.0, 200.0, 16.0)),
        Body::fixed(poly([[0.0, 0.0], [64.0, -32.0], [64.0, 0.0]])),
        Body::moving(Rect::new(0.0, -16.0, 16.0, 16.0)).at([-20.0, 0.0]),
    ]);
    let m = (0..20).map(|_| w.move_body(me, [2.0, 0.0], &Mover::slide()).unwrap()).last().unwrap();
    assert!(m.position.x > 0.0, "{:?}", m.position);
}

// One-way platforms

#[test]
fn capsule_drops_through_one_way_tiles() {
    let (mut w, p) = one_way_tiles();
    let failures = [0.0, 60.0, 150.0, 240.0].map(|speed| {
        (0..16)
            .filter(|&k| {
                w.set_position(p, [k as f32, 0.0]).unwrap();
                let mut v = Vec2::ZERO;
                for frame in 0..30 {
                    v.x = speed;
                    fall(&mut w, p, &mut v, &walker().drop_through(frame == 0));
                }
                w.position(p).unwrap().y < 1.0
            })
            .count()
    });
    assert_eq!(failures, [0; 4]);
}

#[test]
fn one_way_seams_are_not_walls() {
    let (mut w, p) = one_way_tiles();
    let walls = (0..16)
        .filter(|&k| {
            w.set_position(p, [k as f32, 4.0]).unwrap();
            let mut v = Vec2::ZERO;
            (0..30).any(|_| {
                v.x = 150.0;
                fall(&mut w, p, &mut v, &walker()).on_wall
            })
        })
        .count();
    assert_eq!(walls, 0);
}

#[test]
fn drop_through_a_descending_one_way_lift() {
    let mut w = World::new();
    let lift = w.insert(Body::fixed(Rect::new(-40.0, 0.0, 80.0, 4.0)).one_way(UP)).unwrap();
    let p = actor(&mut w, feet(8.0, 12.0), 0.0, 0.0);
    let mut v = Vec2::ZERO;
    for frame in 0..40 {
        w.move_platform(lift, [0.0, 0.5], &walker(), &mut Vec::new()).unwrap();
        fall(&mut w, p, &mut v, &walker().drop_through(frame == 5));
    }
    assert!(w.position(p).unwrap().y > 40.0, "still on the lift at {:?}", w.position(p));
}

// Steps

#[test]
fn circle_climbs_steps_of_step_height() {
    let mut w = World::new();
    fixed(&mut w, -100.0, 0.0, 100.0, 8.0);
    for i in 0..200 {
        fixed(&mut w, i as f32, -(i + 1) as f32, 1.0, 300.0);
    }
    let p = actor(&mut w, Circle::new([0.0, -5.0], 5.0), -20.0, 0.0);
    let mut v = Vec2::ZERO;
    for _ in 0..120 {
        v.x = 60.0;
        fall(&mut w, p, &mut v, &walker().step_height(1.0));
    }
    assert_eq!(w.position(p).unwrap().x.round(), 100.0);
}

#[test]
fn a_turned_box_walks_up_a_step() {
    let (mut w, [_, _, me]) = world([
        Body::fixed(Rect::new(-100.0, 0.0, 300.0, 10.0)),
        Body::fixed(Rect::new(0.0, -2.0, 100.0, 2.0)),
        Body::moving(Rect::new(-8.0, -8.0, 16.0, 16.0)).rotated(Rotation::from_degrees(30.0)).at([-20.0, -20.0]),
    ]);
    w.move_body(me, [0.0, 20.0], &walker()).unwrap();
    let m = (0..100).map(|_| w.move_body(me, [1.0, 0.25], &walker().step_height(4.0)).unwrap()).last().unwrap();
    assert!(m.position.x > 70.0, "{:?}", m.position);
}

#[test]
fn a_step_down_and_a_step_up_in_one_move_is_no_wall() {
    let (mut w, [.., me]) = world([
        Body::fixed(Rect::new(-32.0, -6.0, 32.0, 40.0)),
        Body::fixed(Rect::new(0.0, -3.0, 16.0, 40.0)),
        Body::fixed(Rect::new(16.0, -7.0, 16.0, 40.0)),
        Body::moving(Rect::new(0.0, -16.0, 16.0, 16.0)).at([-1.0, -6.0]),
    ]);
    let m = w.move_body(me, [5.0, 0.25], &walker().step_height(4.0)).unwrap();
    assert!(!m.on_wall, "{:?}, velocity {:?}", m.position, m.velocity([5.0, 0.25]));
}

#[test]
fn a_circle_with_step_height_does_not_hop_on_a_cliff() {
    let (mut w, [_, me]) = world([
        Body::fixed(poly([[-22.0, 13.0], [-13.0, -8.0], [15.0, 28.0], [-22.0, 27.0]])),
        Body::moving(Circle::new([0.0, 0.0], 6.0)).at([-27.573733, 10.773828]),
    ]);
    let mut fall = 0.0;
    let mut rises = 0;
    for _ in 0..600 {
        fall += 0.25;
        let y = w.position(me).unwrap().y;
        let m = w.move_body(me, [1.0, fall], &walker().step_height(4.0)).unwrap();
        fall = m.velocity([1.0, fall]).y;
        rises += usize::from(m.position.y < y - 1.0 && !m.on_floor);
    }
    assert!(rises <= 1, "{rises} hops in 600 frames, still at {:?}", w.position(me));
}

#[test]
fn the_closure_sees_only_what_is_reached() {
    let (w, [_, _, spikes, me]) = world([
        Body::fixed(Rect::new(-100.0, 0.0, 200.0, 10.0)),
        Body::fixed(Rect::new(20.0, -100.0, 10.0, 100.0)),
        Body::fixed(Rect::new(0.0, -29.0, 20.0, 10.0)), // 3 px above the head
        Body::moving(Rect::new(0.0, -16.0, 16.0, 16.0)),
    ]);
    let mut seen = false;
    let m = w
        .preview_move_with(me, [6.0, 0.0], &walker().step_height(4.0), |body, _| {
            seen |= body.id() == spikes;
            if body.id() == spikes { Response::PassThrough } else { Response::Slide }
        })
        .unwrap();
    assert!(!seen, "ended at {:?}; Move::hit is the spikes: {}", m.position, m.hit.unwrap().0 == spikes);
}

// Platforms

#[test]
fn crate_with_rider_is_not_crushed_by_a_descending_lift() {
    let mut w = World::new();
    let lift = fixed(&mut w, -30.0, 0.0, 60.0, 8.0);
    let chest = actor(&mut w, feet(16.0, 16.0), 0.0, 0.0);
    actor(&mut w, feet(8.0, 12.0), 0.0, -16.0);
    let mut moved = Vec::new();
    w.move_platform(lift, [0.0, 0.1], &walker(), &mut moved).unwrap();
    let crushed = moved.iter().any(|m| m.1.crushed);
    assert_eq!((crushed, w.move_body(chest, [0.0, 0.25], &walker()).unwrap().position.x), (false, 0.0));
}

#[test]
fn a_platform_leaves_no_overlap_without_crushed() {
    let (mut w, ids) = world([
        Body::fixed(Rect::new(-17.0, 51.0, 34.0, 38.0)),
        Body::moving(Rect::new(29.0, 48.0, 16.0, 12.0)),
        Body::moving(Rect::new(27.0, 38.0, 12.0, 10.0)),
        Body::moving(Rect::new(17.0, 37.0, 10.0, 18.0)),
    ]);
    let mut moved = Vec::new();
    w.move_platform(ids[0], [4.0, -2.0], &walker(), &mut moved).unwrap();
    assert!(moved.iter().all(|m| !m.1.crushed));
    let shapes = ids.map(|id| w.body(id).unwrap().placed_shape());
    for a in 0..4 {
        for b in 0..a {
            assert!(!shapes[a].overlaps(&shapes[b]), "{:?} is in {:?}", shapes[a], shapes[b]);
        }
    }
}

#[test]
fn a_circle_on_floor_at_a_corner_is_carried() {
    let (mut w, [lift, me]) = world([
        Body::fixed(Rect::new(-64.0, 0.0, 64.0, 8.0)),
        Body::moving(Circle::new([0.0, 0.0], 8.0)).at([6.5532165, -20.0]), // 55 degrees
    ]);
    let mover = walker().step_height(4.0);
    let mut moved = Vec::new();
    assert!(w.move_body(me, [0.0, 16.0], &mover).unwrap().on_floor);
    w.move_platform(lift, [-2.0, 0.0], &mover, &mut moved).unwrap();
    assert_eq!(moved.len(), 1, "not carried");
}

#[test]
fn platform_of_three_tiles_carries_once() {
    let mut w = World::new();
    let tiles = [-12.0, -4.0, 4.0].map(|x| fixed(&mut w, x, 0.0, 8.0, 8.0));
    let p = actor(&mut w, feet(8.0, 12.0), -4.0, 0.0);
    for _ in 0..4 {
        for tile in tiles {
            w.move_platform(tile, [1.0, 0.0], &walker(), &mut Vec::new()).unwrap();
        }
    }
    assert_eq!(w.position(p).unwrap().x + 4.0, 4.0);
}

// Pushing out

#[test]
fn push_out_finds_the_nearest_free_place() {
    let mut w = rock(201, |x, y| (106..110).contains(&x) && (106..110).contains(&y));
    let p = actor(&mut w, feet(8.0, 12.0), 804.0, 808.0);
    let jump = (w.move_body(p, [0.0, 0.0], &Mover::slide()).unwrap().position - Vec2::new(804.0, 808.0)).length();
    assert!(jump < 80.0, "jumped {jump} px");
}

#[test]
fn standing_up_does_not_pass_through_the_ceiling() {
    let mut w = World::new();
    fixed(&mut w, -160.0, 0.0, 320.0, 8.0);
    fixed(&mut w, -160.0, -16.0, 320.0, 8.0);
    let p = actor(&mut w, feet(8.0, 6.0), 3.0, 0.0);
    w.set_shape(p, feet(8.0, 16.0)).unwrap();
    let moved = w.move_body(p, [0.0, 0.25], &walker()).unwrap();
    assert_eq!(moved.position.y, 0.0);
}

#[test]
fn a_crushed_body_stays_above_the_floor() {
    let mut w = World::new();
    fixed(&mut w, -500.0, 0.0, 1000.0, 16.0);
    let press = fixed(&mut w, -48.0, -94.0, 96.0, 64.0);
    let p = actor(&mut w, feet(12.0, 24.0), 0.0, 0.0);
    for _ in 0..8 {
        w.move_platform(press, [0.0, 2.0], &walker(), &mut Vec::new()).unwrap();
        assert_eq!(w.move_body(p, [0.0, 0.25], &walker()).unwrap().position.y, 0.0);
    }
}

#[test]
fn a_box_that_spawns_with_one_corner_out_of_a_slope_gets_out() {
    // Rock fills all below the line x + y = 0. The box is 8 wide, and must go 7.5 √2 along its diagonal.
    let mut world = World::new();
    world.insert(Body::fixed(Polygon::new([[-99.0, 99.0], [99.0, -99.0], [99.0, 99.0]]).unwrap())).unwrap();
    let enemy = actor(&mut world, Rect::new(0.0, 0.0, 8.0, 8.0), -0.5, -0.5);
    let moved = world.move_body(enemy, [0.0, 0.0], &Mover::slide()).unwrap();
    assert!(!moved.crushed);
    super::assert_near(moved.position, [-8.0, -8.0], 1e-4);
}
