//! Plays the view from above without a window.

use graze2d::{Collide, Filter, Polygon, Vec2};
use graze2d_demo::tank::{Input, Pilot, WALLS, Yard, bounds, place};

/// Also checks that nothing is inside a solid, that the tank has not jumped, that no shot is out, and that the light agrees with rays.
fn tick(yard: &mut Yard, input: Input) {
    let before = yard.tank().position();
    yard.tick(input).unwrap();
    let lamp = yard.tank().position();
    // It drives 2.5 px, its corners swing 1.4 px, and the tip of a door 3.2 px, which a wedge may multiply.
    assert!((lamp - before).length() < 12.0, "from {before:?} to {lamp:?}");
    for id in yard.drones.iter().map(|drone| drone.body).chain([yard.hull]) {
        let body = yard.world.body(id).unwrap();
        let solids = Filter::layers(body.mask()).without(id).without_sensors();
        assert_eq!(yard.world.overlapping(&body.placed_shape(), solids).next(), None, "{:?}", body.pose());
    }
    assert!(yard.shots.iter().all(|shot| bounds().contains_point(yard.world.position(shot.body).unwrap())));
    let lit = Polygon::new(yard.light.iter().copied()).unwrap();
    for point in yard.drones.iter().map(|drone| yard.world.position(drone.body).unwrap()) {
        // Light follows a pillar by chords, which lie a little inside it.
        assert!(yard.world.raycast(lamp, point, Filter::layers(WALLS)).is_some() || lit.distance(&point) < 0.01);
        assert!(!lit.contains_point(point) || is_nearly_in_view(yard, lamp, point), "{point:?} from {lamp:?}");
    }
}

fn is_nearly_in_view(yard: &Yard, eye: Vec2, point: Vec2) -> bool {
    let side = Vec2::new(point.y - eye.y, eye.x - point.x).normalize_or_zero() * 0.1;
    let is_clear = |shift: Vec2| yard.world.raycast(eye + shift, point + shift, Filter::layers(WALLS)).is_none();
    [Vec2::ZERO, side, -side].into_iter().any(is_clear)
}

#[test]
fn the_pilot_drives_through_both_doors_and_back_and_shoots_drones_down() {
    let (mut yard, mut pilot) = (Yard::new().unwrap(), Pilot::default());
    for _ in 0..3000 {
        let input = pilot.input(&yard);
        tick(&mut yard, input);
    }
    assert!(pilot.reached >= 16 && yard.score > 50, "{} points, and {} drones", pilot.reached, yard.score);
}

#[test]
fn a_door_waits_for_a_tank_that_parks_in_it_and_shuts_behind_it() {
    let mut yard = Yard::new().unwrap();
    let is_shut = |yard: &Yard| yard.world.body(yard.doors[0].body).unwrap().pose() == yard.doors[0].shut;
    let forwards = Input { drive: 1.0, ..Input::default() };
    while yard.tank().position().x < place(10.0, 0.0).x {
        tick(&mut yard, forwards);
    }
    (0..130).for_each(|_| tick(&mut yard, Input::default()));
    // The door has pushed it to the side of the gap, which ends at y = 360.
    assert!(!is_shut(&yard));
    assert!((359.999..=360.0).contains(&yard.world.body(yard.hull).unwrap().bounds().max().y));
    (0..40).for_each(|_| tick(&mut yard, forwards));
    assert!(is_shut(&yard));
}

#[test]
fn a_driver_who_holds_keys_at_random_never_gets_into_a_wall() {
    let mut random = fastrand::Rng::with_seed(7);
    let mut yard = Yard::new().unwrap();
    for round in 0..100 {
        let [drive, steer] = [random.i8(-1..=2).min(1), random.i8(-1..=1)].map(f32::from);
        let input = Input { drive, steer, target: place(15.0, 8.0), fire: round % 4 == 0 };
        (0..random.u32(5..50)).for_each(|_| tick(&mut yard, input));
    }
}
