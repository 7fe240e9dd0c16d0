//! A game seen from above: tanks that turn and mirror, a door that waits, swept shots, sight, and an origin that moves.

use crate::digest::Digest;
use crate::queries::{KINDS, ask_everything, shape};
use crate::random::Rng;
use graze2d::{
    Body, Circle, Collide, Error, Filter, Grid, Mover, Polygon, Pose, Rect, Rotation, Shape, Tile, Vec2, World,
};

const WALLS: u32 = 1;
const OPAQUE: u32 = 2;
const TANKS: u32 = 4;
const SHOTS: u32 = 8;

pub fn shapes(rng: &mut Rng, digest: &mut Digest) -> Result<(), Error> {
    for index in 0..100 {
        let scaled = shape(rng, index % KINDS, 1.0, false).scaled(rng.pair(-2.0, 2.0))?;
        let curve: Shape = match index % 2 {
            0 => Polygon::ellipse(rng.pair(-1.0, 1.0), rng.pair(0.1, 2.0))?.into(),
            _ => Polygon::sector(rng.pair(-1.0, 1.0), 2.0, rng.pair(-1.0, 1.0), rng.range(5.0, 360.0))?.into(),
        };
        ask_everything([&scaled, &curve], rng.pair(-2.0, 2.0).into(), rng.pair(-4.0, 4.0).into(), digest);
    }
    Ok(())
}

fn level(rng: &mut Rng) -> Result<Shape, Error> {
    let mut grid = Grid::new(20, 20, [16.0; 2])?;
    grid.define(2, Tile::full().layers(WALLS))?;
    grid.define(3, Tile::shape(Circle::new([8.0; 2], 6.0)))?;
    grid.define(4, Tile::shape(Rect::new(2.0, 0.0, 3.0, 16.0)).one_way([1.0, 0.0]))?;
    let is_rim = |cell: [u32; 2]| cell.contains(&0) || cell.contains(&19);
    grid.fill_with(&grid.bounds(), |cell, _| {
        if is_rim(cell) {
            1
        } else if rng.chance(0.1) {
            rng.pick(&[1, 2, 3, 4])
        } else {
            0
        }
    });
    grid.translated([-160.0; 2]).scaled([-1.1, 1.1])
}

pub fn play(rng: &mut Rng, digest: &mut Digest) -> Result<(), Error> {
    let mut world = World::new();
    let level = world.insert(Body::fixed(level(rng)?).layers(WALLS | OPAQUE))?;
    let door = world.insert(Body::fixed(Rect::new(0.0, -2.0, 150.0, 4.0)).layers(WALLS | OPAQUE).swept())?;
    let hull = Polygon::new([[-12.0, -7.0], [12.0, -5.0], [10.0, 7.0], [-12.0, 6.0]])?;
    let tanks = world
        .insert_all((0..4).map(|_| Body::moving(hull.clone()).at(rng.pair(-120.0, 120.0)).layers(TANKS).swept()))?;
    let gun = world.insert(Body::moving(Rect::new(0.0, -1.0, 20.0, 2.0)).layers(TANKS).sensor())?;
    world.attach(gun, tanks[0])?;
    let shots = world.insert_all(
        (0..40).map(|_| Body::moving(Circle::new([0.0; 2], 1.5)).layers(SHOTS).mask(!SHOTS).sensor().swept()),
    )?;

    let (driver, mut moved) = (Mover::slide().mask(WALLS | TANKS), Vec::new());
    let (mut crossings, mut outline, mut struck) = (Vec::new(), Vec::new(), Vec::new());
    let pose_of = |world: &World, id| world.body(id).map(|body| body.pose()).ok_or(Error::StaleBody);
    for frame in 0..200 {
        let middle = pose_of(&world, level)?.position();
        let swing = Pose::new([0.0; 2], Rotation::from_degrees(2.0));
        world.move_platform_to(door, pose_of(&world, door)? * swing, &driver.crushes(false), &mut moved)?;
        moved.iter().for_each(|(_, moved)| digest.moved(moved));
        for &tank in &tanks {
            let goal = pose_of(&world, tank)? * Pose::new([0.0; 2], Rotation::from_degrees(rng.range(-4.0, 8.0)));
            digest.number(world.turn_body(tank, goal.rotation(), &driver)?);
            digest.moved(&world.move_body(
                tank,
                goal.rotation().rotate([2.5, 0.0]),
                &driver.without_family(tanks[3]),
            )?);
        }
        let aim = pose_of(&world, gun)?;
        world.set_local_pose(gun, Pose::new([3.0, 1.0], Rotation::from_degrees(9.0 * frame as f32)))?;
        let filter = Filter::ALL.without_family(gun).heeding_one_way();
        world.cast_turning_all(&Rect::new(0.0, -1.0, 60.0, 2.0), aim, pose_of(&world, gun)?, filter, &mut struck);
        struck.iter().for_each(|&hit| digest.body_hit(hit));
        digest.option(world.raycast(aim.position(), aim.transform([200.0, 0.0]), filter), Digest::body_hit);
        digest.vectors(&[aim.inverse().transform(middle)]);

        shots.iter().try_for_each(|&shot| world.set_position(shot, middle + Vec2::from(rng.pair(-150.0, 150.0))))?;
        world.crossings(&mut crossings);
        for &(pair, hit) in &crossings {
            digest.word(pair.a.to_bits());
            digest.body_hit((pair.b, hit));
        }
        let screen = Rect::from_center(aim.position(), [240.0, 180.0]);
        world.visible_area(aim.position(), screen, Filter::layers(OPAQUE | TANKS).without_family(gun), &mut outline);
        digest.vectors(&outline);
        if frame % 40 == 39 {
            world.shapes_in(screen, Filter::ALL).for_each(|(_, _, shape)| digest.vectors(&[shape.bounds().min()]));
            world.mirror(tanks[0])?;
            world.shift_origin(rng.pair(-900.0, 900.0))?;
        }
    }
    Ok(())
}
