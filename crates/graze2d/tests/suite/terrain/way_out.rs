//! A contact always ends the overlap, and a shallow one is the shortest way out. Brute force tries all shorter pushes.

use super::for_each_seed;
use crate::random::Rng;
use graze2d::{
    Body, Capsule, Circle, Collide, Compound, Filter, Grid, Mover, PixelMask, Polygon, Pose, Rect, Rotation, Segment,
    Shape, Tile, Vec2, World,
};

const SIDE: u32 = 192;

/// A convex shape around the origin, with its width.
pub(super) fn convex_shape(rng: &mut Rng) -> (Shape, f32) {
    let radius = rng.pick(&[2.0, 8.0, 20.0, 32.0, 32.0]);
    let arm = Rotation::from_degrees(rng.range(0.0, 360.0)).rotate([radius, 0.0]);
    let sides = rng.pick(&[3, 5, 8, 32u8]);
    let corner = |index: u8| Rotation::from_degrees(360.0 * f32::from(index) / f32::from(sides)).rotate(arm);
    let shape: Shape = match rng.below(6) {
        0 => Circle::new(Vec2::ZERO, radius).into(),
        1 => Rect::from_center(Vec2::ZERO, [2.0 * radius, rng.range(0.1, 2.0) * radius]).into(),
        2 => Capsule::new(arm * -0.7, arm * 0.7, 0.3 * radius).into(),
        3 => Segment::new(-arm, arm).into(),
        _ => Polygon::new((0..sides).map(corner)).unwrap().into(),
    };
    let width = shape.bounds().width().max(shape.bounds().height());
    (shape, width)
}

/// Solid, ragged or sparse ground, with craters and a hillside.
fn landscape(rng: &mut Rng, width: f32) -> (PixelMask, Vec2) {
    let middle = Vec2::new(0.5, 0.5) * SIDE as f32;
    let is_hill = rng.chance(0.5);
    let up = Rotation::from_degrees(rng.range(0.0, 360.0)).rotate([1.0, 0.0]);
    let craters = [(); 3].map(|()| (middle + Vec2::from(rng.pair(-0.4, 0.4)) * width, rng.range(0.3, 0.7) * width));
    let density = rng.pick(&[1.0, 1.0, 0.9, 0.5, 0.05]);
    let is_ground = |x: u32, y: u32| {
        let at = Vec2::new(x as f32, y as f32);
        let is_in_crater = craters.iter().any(|&(center, radius)| (at - center).length() < radius);
        (x == 0 || rng.chance(density)) && if is_hill { (at - middle).dot(up) < 0.0 } else { !is_in_crater }
    };
    (PixelMask::from_fn(SIDE, SIDE, is_ground).unwrap(), middle)
}

/// The same ground as a grid of pixels or of slopes, as an outline, or as a compound of tiles and pebbles.
fn terrain(rng: &mut Rng, mask: &PixelMask) -> Shape {
    let mut grid = Grid::from_pixels(mask, [1.0, 1.0]).unwrap();
    match rng.below(5) {
        0 | 1 => grid.into(),
        2 => {
            grid.define(2, Tile::shape(Polygon::new([[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]]).unwrap())).unwrap();
            let all = grid.bounds();
            grid.fill_with(&all, |_, tile| if tile != 0 && rng.chance(0.05) { 2 } else { tile });
            grid.into()
        }
        3 => mask.outline(rng.pick(&[0.0, 1.0])).unwrap().into(),
        _ => {
            let cells = (0..SIDE / 4).flat_map(|row| (0..SIDE / 4).map(move |column| [4 * column, 4 * row]));
            let part = |[x, y]: [u32; 2]| -> Shape {
                let tile = Rect::new(x as f32, y as f32, 4.0, 4.0);
                if rng.chance(0.7) { tile.into() } else { Circle::new(tile.center(), 2.5).into() }
            };
            let parts = cells.filter(|&cell| grid.get(cell) == Some(1)).map(part);
            Compound::new(parts.chain([Vec2::ZERO.into()])).unwrap().into()
        }
    }
}

/// A push up to this long that leaves the shape clear of the ground. They are tried closely just below the limit.
fn clear_push_within(limit: f32, shape: &Shape, ground: &Shape, slack: f32) -> Option<Vec2> {
    let shares = [1.0, 0.99, 0.96, 0.9, 0.8, 0.65, 0.5, 0.25];
    let ways = (0..180u8).map(|step| Rotation::from_degrees(2.0 * f32::from(step)).rotate([limit, 0.0]));
    ways.flat_map(|way| shares.map(|share| way * share)).find(|&push| {
        let pushed = shape.translated(push);
        limit > 0.0 && !pushed.intersects(ground) && pushed.distance(ground) > slack
    })
}

#[test]
fn a_shallow_contact_is_the_shortest_way_out_of_any_terrain() {
    for_each_seed(60, |rng| {
        let (shape, width) = convex_shape(rng);
        let (mask, middle) = landscape(rng, width);
        let any_angle = rng.range(0.0, 360.0);
        let pose = Pose::new(rng.pair(-500.0, 500.0), Rotation::from_degrees(rng.pick(&[0.0, 90.0, 10.0, any_angle])));
        let ground = terrain(rng, &mask).placed(pose);
        let slack = 8.0 * 1000.0 * f32::EPSILON;
        for _ in 0..3 {
            let center = super::placed(pose, middle + Vec2::from(rng.pair(-0.4, 0.4)) * width);
            let shape = shape.translated(center);
            let Some(contact) = shape.contact(&ground) else { continue };
            let pushed = shape.translated(contact.normal * contact.depth);
            assert!(!pushed.overlaps(&ground), "{contact:?} leaves an overlap: {shape:?}");
            for point in contact.points() {
                assert!(point.distance(&ground).max(point.distance(&pushed)) <= slack, "{contact:?}: {shape:?}");
            }
            let shorter = clear_push_within((contact.depth - slack).min(0.5 * width), &shape, &ground, slack);
            assert_eq!(shorter, None, "{contact:?}: {shape:?}");
        }
    });
}

/// Rooms of 7 × 7 tiles, with a door in each wall.
fn dungeon(side: u32) -> Grid {
    let is_wall = |x: u32, y: u32| (x.is_multiple_of(8) && y % 8 != 4) || (y.is_multiple_of(8) && x % 8 != 4);
    Grid::from_pixels(&PixelMask::from_fn(side, side, is_wall).unwrap(), [16.0, 16.0]).unwrap()
}

#[test]
fn a_shape_that_fits_in_no_room_is_pushed_out_of_the_level() {
    // The nearest wall of the level is at x = 0. A door there would take the circle in by up to 0.4 px.
    let sensor = Circle::new([1990.0, 6470.0], 80.0);
    let contact = sensor.contact(&dungeon(808)).unwrap();
    assert_eq!(contact.normal, Vec2::new(-1.0, 0.0));
    assert!((2069.6..=2070.0).contains(&contact.depth), "{contact:?}");
}

#[test]
fn deep_in_solid_ground_the_way_out_is_still_the_shortest() {
    let ground = Grid::from_pixels(&PixelMask::from_fn(2048, 1024, |_, y| y < 1000).unwrap(), [1.0, 1.0]).unwrap();
    for degrees in [0.0, 10.0] {
        let turn = Rotation::from_degrees(degrees);
        let ground = ground.placed(Pose::new(Vec2::ZERO, turn));
        let start = turn.rotate([1024.3, 400.0]);
        for radius in [0.0, 10.0, 400.0] {
            let contact = Circle::new(start, radius).contact(&ground).unwrap();
            let error = contact.normal * contact.depth - turn.rotate([0.0, -400.0 - radius]);
            assert!(error.length() < 0.002, "{contact:?}");
        }
        let hit = ground.raycast(start, start + Vec2::new(5.0, 0.0)).unwrap();
        assert!(hit.started_inside && (hit.normal - turn.rotate([0.0, -1.0])).length() < 1e-5, "{hit:?}");
    }
}

#[test]
fn the_contact_of_two_grids_parts_them() {
    let mut grid = Grid::new(4, 4, [16.0, 16.0]).unwrap();
    grid.fill(&Rect::new(0.0, 0.0, 64.0, 64.0), 1);
    let contact = grid.translated([20.0, 4.0]).contact(&grid).unwrap();
    assert_eq!((contact.normal, contact.depth), (Vec2::new(1.0, 0.0), 44.0));
}

#[test]
fn past_the_budget_a_contact_still_ends_the_overlap() {
    for_each_seed(12, |rng| {
        let mut noise = |side: u32| {
            let mask = PixelMask::from_fn(side, side, |_, _| rng.chance(0.45)).unwrap();
            let pose = Pose::new(rng.pair(-9.0, 9.0), Rotation::from_degrees(rng.pick(&[0.0, 0.0, 33.0])));
            terrain(rng, &mask).placed(pose)
        };
        let [ground, sprite] = [noise(SIDE), noise(48)];
        let middle = ground.bounds().center();
        for shape in
            [sprite.translated(middle), Circle::new(middle, 9.0).into(), convex_shape(rng).0.translated(middle)]
        {
            let Some(contact) = shape.contact(&ground) else { continue };
            assert!(!shape.translated(contact.normal * contact.depth).overlaps(&ground), "{contact:?}");
        }
    });
}

#[test]
fn a_body_that_is_put_deep_in_any_terrain_gets_out() {
    for_each_seed(12, |rng| {
        let mask = PixelMask::from_fn(SIDE, SIDE, |x, y| x.abs_diff(96).max(y.abs_diff(96)) < 12 || rng.chance(0.6));
        let ground = terrain(rng, &mask.unwrap());
        let mut world = World::new();
        world.insert(Body::fixed(ground)).unwrap();
        let ball = world.insert(Body::moving(Circle::new(Vec2::ZERO, 4.0)).at([96.0, 96.0])).unwrap();
        let moved = world.move_body(ball, Vec2::ZERO, &Mover::slide()).unwrap();
        let shape = world.body(ball).unwrap().placed_shape();
        let is_free = world.overlapping(&shape, Filter::ALL.without(ball)).next().is_none();
        assert!(moved.hit.is_some_and(|(_, hit)| hit.started_inside));
        assert!(is_free != moved.crushed, "{moved:?}");
    });
}
