//! Grids, compounds, outlines and pixel masks: queries on each, and movers in a grid that is being dug.

use crate::digest::Digest;
use crate::queries::{KINDS, ask_everything, shape};
use crate::random::Rng;
use graze2d::{
    Body, Circle, Collide, Compound, Error, Grid, Mover, PixelMask, Pose, Rotation, Shape, Tile, Vec2, World,
};

const UP: [f32; 2] = [0.0, 1.0];

fn mask(rng: &mut Rng, side: u32, share: f32) -> Result<PixelMask, Error> {
    PixelMask::from_fn(side, side, |x, y| x + y == 0 || rng.chance(share))
}

fn grid(rng: &mut Rng, side: u32, cell: f32) -> Result<Grid, Error> {
    let mut grid = Grid::new(side, side, [cell, cell])?;
    for tile in 2..6 {
        let plain = Tile::shape(shape(rng, usize::from(tile) - 1, cell, true));
        grid.define(tile, rng.pick(&[plain.clone(), plain, Tile::full().one_way(UP), Tile::full().sensor()]))?;
    }
    grid.fill_with(&grid.bounds(), |_, _| rng.pick(&[0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 2, 3, 4, 5]));
    Ok(grid)
}

fn any_shape(rng: &mut Rng, kind: usize, on_grid: bool) -> Result<Shape, Error> {
    Ok(match kind {
        0 => grid(rng, 4, 0.25)?.into(),
        1 => Grid::from_pixels(&mask(rng, 4, 0.5)?, [0.25, 0.25])?.into(),
        2 => Compound::new((0..3).map(|part| shape(rng, 2 * part, 1.0, on_grid)))?.into(),
        3 => mask(rng, 3, 0.6)?.outline(rng.pick(&[0.0, 0.8]))?.into(),
        _ => shape(rng, kind - 4, 1.0, on_grid),
    })
}

pub fn shapes(rng: &mut Rng, digest: &mut Digest) -> Result<(), Error> {
    for index in 0..12 * 4 * (4 + KINDS) {
        let on_grid = rng.chance(0.5);
        let turn = Rotation::from_degrees(if on_grid { 0.0 } else { rng.range(0.0, 360.0) });
        let a = any_shape(rng, index / 4 % (4 + KINDS), on_grid)?.placed(Pose::new([0.5, 0.25], turn));
        let b = any_shape(rng, index % 4, on_grid)?;
        let [from, to] = [(); 2].map(|()| shape(rng, KINDS, 2.0, on_grid).bounds().min());
        ask_everything([&a, &b], from, to, digest);
        digest.option(b.contact(&a), Digest::contact);
    }
    let a = mask(rng, 150, 0.05)?;
    let b = mask(rng, 70, 0.05)?.rotated(Rotation::from_degrees(33.0))?;
    for _ in 0..200 {
        let offset = [(); 2].map(|()| rng.below(260) as i32 - 105);
        digest.word(a.overlap_area(&b, offset) << 1 | u64::from(a.overlaps(&b, offset)));
        digest.option(a.first_overlap(&b, offset), |digest, [x, y]| digest.word(u64::from(y) << 32 | u64::from(x)));
    }
    Ok(())
}

pub fn play(rng: &mut Rng, digest: &mut Digest) -> Result<(), Error> {
    let mut world = World::new();
    let level = world.insert(Body::fixed(grid(rng, 20, 0.7)?).at([-7.0, -7.0]))?;
    let walker = Mover::platformer(UP).step_height(0.3);
    let robot = Compound::new([shape(rng, 0, 0.3, false), shape(rng, 1, 0.2, false)])?;
    let shapes = [robot.into(), shape(rng, 0, 0.3, false), shape(rng, 2, 0.3, false)];
    let actors = world.insert_all(shapes.map(Body::moving))?;
    for frame in 0..600 {
        let brush = Circle::new(rng.pair(-7.0, 7.0), 0.3);
        world.fill_tiles(level, &brush, u16::from(frame % 4 == 0))?;
        digest.option(world.slope_normal(level, brush.center(), 2.0), |digest, normal| digest.vectors(&[normal]));
        for (&id, mover) in actors.iter().zip([walker, Mover::slide(), walker]) {
            let homewards = world.position(id).unwrap_or_default() * -0.02;
            digest.moved(&world.move_body(id, Vec2::from(rng.pair(-0.5, 0.5)) + homewards, &mover)?);
        }
    }
    Ok(())
}
