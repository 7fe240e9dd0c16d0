//! The model on scenes like those of games, tidy and untidy, which bring the index of cells and the searches for crowds
//! into play.

use super::model::Model;
use super::{seeded, seeds};
use crate::random::Rng;
use graze2d::{
    Body, BodyId, Capsule, Circle, Collide, Filter, Grid, Hit, Polygon, Rect, Rotation, Shape, Tile, Vec2, World,
};

/// Makes bodies within about 40 units of the origin, where the model looks.
struct Scene {
    rng: Rng,
    unit: f32,
    bodies: Vec<Body>,
}

impl Scene {
    fn scaled(&self, vector: [f32; 2]) -> Vec2 {
        Vec2::from(vector) * self.unit
    }

    /// Often on a lattice of half units, so that bodies touch.
    fn place(&mut self, reach: f32) -> Vec2 {
        let place = self.rng.pair(-reach, reach);
        let place = if self.rng.chance(0.5) { place.map(|number| (2.0 * number).round() / 2.0) } else { place };
        self.scaled(place)
    }

    /// Calls `add` with a share of the cells of a square, and the corner of each.
    fn for_cells(&mut self, size: [f32; 2], share: f32, mut add: impl FnMut(&mut Self, [u32; 2], Vec2)) {
        for row in 0..(80.0 / size[1]) as u32 {
            for column in 0..(80.0 / size[0]) as u32 {
                if self.rng.chance(share) {
                    add(
                        self,
                        [column, row],
                        self.scaled([column as f32 * size[0] - 40.0, row as f32 * size[1] - 40.0]),
                    );
                }
            }
        }
    }

    /// Runs of up to `longest` tiles. Some are placed by their shape and some by their position, which rounds differently.
    fn tiles(&mut self, size: [f32; 2], share: f32, longest: usize) -> &mut Self {
        self.for_cells(size, share, |scene, [column, row], corner| {
            let run = 1 + scene.rng.below(longest);
            let Vec2 { x: width, y: height } = scene.scaled([size[0] * run as f32, size[1]]);
            let tile = match scene.rng.chance(0.9) {
                true => Body::fixed(Rect::new(0.0, 0.0, width, height)).at(corner),
                false => Body::fixed(Rect::from_corners(
                    corner,
                    scene.scaled([(column as usize + run) as f32 * size[0] - 40.0, (row + 1) as f32 * size[1] - 40.0]),
                )),
            };
            scene.bodies.push(if scene.rng.chance(0.05) { tile.layers(2).sensor() } else { tile });
        });
        self
    }

    /// Tile 2 is a slope.
    fn grid(&mut self, size: [f32; 2], share: f32) -> &mut Self {
        let cell = self.scaled(size);
        let mut grid = Grid::new((80.0 / size[0]) as u32, (80.0 / size[1]) as u32, cell).unwrap();
        grid.define(2, Tile::shape(Polygon::new([[0.0, 0.0], [cell.x, 0.0], [cell.x, cell.y]]).unwrap())).unwrap();
        self.for_cells(size, share, |scene, cell, _| grid.set(cell, scene.rng.pick(&[1, 1, 1, 2])).unwrap());
        self.bodies.push(Body::fixed(grid).at(self.scaled([-40.0, -40.0])));
        self
    }

    fn shape(&mut self, kinds: &[Kind], size: f32) -> (Shape, Rotation) {
        let radius = size * self.unit * self.rng.pick(&[0.5, 0.5, 0.75, 1.0]);
        let turn = Rotation::from_degrees(self.rng.range(0.0, 360.0));
        match self.rng.pick(kinds) {
            Kind::Disc => (Circle::new(Vec2::ZERO, radius).into(), Rotation::IDENTITY),
            Kind::Box => (Rect::new(0.0, 0.0, 2.0 * radius, radius).into(), Rotation::IDENTITY),
            Kind::Capsule => (
                Capsule::new(Vec2::ZERO, [0.0, radius], radius / 2.0).into(),
                self.rng.pick(&[turn, Rotation::IDENTITY]),
            ),
            Kind::Beam => (Rect::new(0.0, 0.0, 4.0 * radius, radius / 4.0).into(), turn),
            Kind::Rock => {
                let count = self.rng.pick(&[3, 4, 5, 7, 8, 9, 16, 17]);
                let spoke =
                    |index: usize| Rotation::from_degrees(360.0 * index as f32 / count as f32).rotate([radius, 0.0]);
                (Polygon::new((0..count).map(spoke)).unwrap().into(), self.rng.pick(&[turn, turn, Rotation::IDENTITY]))
            }
        }
    }

    /// Strews so many bodies of about a size, within a reach of the origin.
    fn strew(&mut self, make: fn(Shape) -> Body, count: usize, kinds: &[Kind], size: f32, reach: f32) -> &mut Self {
        for _ in 0..count {
            let (shape, rotation) = self.shape(kinds, size);
            let position = self.place(reach);
            self.bodies.push(make(shape).at(position).rotated(rotation));
        }
        self
    }

    fn actors(&mut self) -> &mut Self {
        self.strew(Body::moving, 90, ANY, 1.0, 42.0).strew(bullet, 60, &[Kind::Disc], 0.3, 42.0)
    }

    fn fight(&mut self, ships: usize, bullets: usize, reach: f32) -> &mut Self {
        self.strew(Body::moving, ships, ANY, 2.0, reach);
        self.strew(bullet, bullets, &[Kind::Disc, Kind::Disc, Kind::Box], 0.3, reach)
    }
}

#[derive(Clone, Copy)]
enum Kind {
    Disc,
    Box,
    Capsule,
    Beam,
    Rock,
}

const ANY: &[Kind] = &[Kind::Disc, Kind::Box, Kind::Capsule, Kind::Beam, Kind::Rock];

fn bullet(shape: Shape) -> Body {
    Body::moving(shape).layers(2).mask(!2)
}

/// Plays each scene in several units, with rays, frames and the model's own changes and queries in turn.
fn check(scenes: &[fn(&mut Scene) -> &mut Scene]) {
    for (seed, number) in seeds().flat_map(|seed| (0..scenes.len() as u64).map(move |number| (seed, number))) {
        for (unit, round) in [16.0, 0.1, [1e-20, 3e20, 1.0 / 3.0][(seed + number) as usize % 3]].into_iter().zip(0..) {
            let seed = 1000 * seed + 10 * number + round;
            println!("scene {number}, unit {unit}, seed {seed}");
            let mut scene = Scene { rng: Rng(seed), unit, bodies: Vec::new() };
            scenes[number as usize](&mut scene);
            let mut choices = seeded(seed, unit);
            let mut model = Model::default();
            model.add(scene.bodies, seed % 2 == 0);
            for round in 0..12 {
                model.check_rays(&mut choices);
                model.play_frame(&mut choices);
                if round % 4 == 3 {
                    model.shift_origin(&mut choices);
                }
                // At first the scene is as it was made.
                (0..if round < 3 { 0 } else { 12 }).for_each(|_| model.step(&mut choices));
            }
            assert!(model.seen.hits > 30 && model.seen.pairs > 100, "{:?}", model.seen);
        }
    }
}

#[test]
fn levels_of_tiles_agree_with_brute_force() {
    check(&[
        |scene| scene.tiles([2.0, 2.0], 0.15, 1).actors(),
        |scene| scene.tiles([4.0, 1.0], 0.1, 1).actors(),
        |scene| scene.tiles([2.0, 2.0], 0.05, 5).actors(),
        |scene| scene.tiles([1.0, 1.0], 0.4, 1).actors(),
        |scene| scene.tiles([2.0, 2.0], 0.08, 1).tiles([3.0, 5.0], 0.08, 1).actors(),
    ]);
}

#[test]
fn grids_with_bodies_among_their_tiles_agree_with_brute_force() {
    check(&[
        |scene| scene.grid([2.0, 2.0], 0.15).actors(),
        |scene| scene.grid([1.0, 0.5], 0.03).actors(),
        |scene| scene.grid([2.0, 2.0], 0.08).tiles([2.0, 2.0], 0.08, 1).actors(),
        |scene| scene.strew(Body::fixed, 80, ANY, 2.0, 60.0).grid([1.0, 1.0], 0.05).actors(),
        |scene| scene.grid([4.0, 4.0], 0.04).grid([1.0, 1.0], 0.04).grid([1.0, 1.0], 0.04).actors(),
    ]);
}

#[test]
fn scenery_on_no_grid_agrees_with_brute_force() {
    check(&[
        |scene| scene.strew(Body::fixed, 200, ANY, 2.0, 40.0).actors(),
        |scene| scene.strew(Body::fixed, 200, &[Kind::Box], 1.0, 40.0).actors(),
        |scene| scene.tiles([2.0, 2.0], 0.1, 1).strew(Body::fixed, 60, ANY, 3.0, 40.0).actors(),
        // A heap, outliers and giants.
        |scene| scene.strew(Body::fixed, 150, ANY, 1.0, 40.0).strew(Body::fixed, 60, ANY, 1.0, 1.0).actors(),
        |scene| scene.strew(Body::fixed, 150, ANY, 1.0, 40.0).strew(Body::fixed, 20, ANY, 1.0, 1e5).actors(),
        |scene| scene.strew(Body::fixed, 150, ANY, 1.0, 40.0).strew(Body::fixed, 3, ANY, 30.0, 60.0).actors(),
    ]);
}

#[test]
fn crowds_agree_with_brute_force() {
    check(&[
        |scene| scene.strew(Body::moving, 300, &[Kind::Disc], 1.0, 20.0),
        |scene| scene.strew(Body::moving, 300, ANY, 1.0, 20.0),
        |scene| scene.strew(Body::moving, 200, &[Kind::Rock, Kind::Beam], 2.0, 20.0),
        // A heap, outliers and giants.
        |scene| scene.strew(Body::moving, 150, ANY, 1.0, 30.0).strew(Body::moving, 150, &[Kind::Disc], 1.0, 0.5),
        |scene| scene.strew(Body::moving, 200, ANY, 1.0, 15.0).strew(Body::moving, 60, ANY, 1.0, 1e6),
        |scene| scene.strew(Body::moving, 250, ANY, 1.0, 30.0).strew(Body::moving, 8, ANY, 12.0, 30.0),
    ]);
}

#[test]
fn ships_and_bullets_agree_with_brute_force() {
    check(&[
        |scene| scene.fight(40, 600, 30.0),
        |scene| scene.fight(300, 40, 30.0),
        |scene| scene.fight(30, 200, 2.0),
        |scene| scene.fight(40, 400, 30.0).strew(Body::moving, 2, ANY, 25.0, 20.0).strew(bullet, 3, ANY, 20.0, 20.0),
    ]);
}

#[test]
fn rays_see_the_tiles_that_were_put_in_before_a_closure_panicked() {
    let mut world = World::new();
    let level = world.insert(Body::fixed(Grid::new(10, 1, [1.0, 1.0]).unwrap())).unwrap();
    let mut calls = 0;
    let fill = || {
        world.fill_tiles_with(level, &Rect::new(3.0, 0.0, 4.0, 1.0), |_, _| {
            calls += 1;
            assert!(calls < 4, "a fault of the game");
            1
        })
    };
    assert!(std::panic::catch_unwind(std::panic::AssertUnwindSafe(fill)).is_err());
    let expected = world.body(level).unwrap().placed_shape().raycast([0.5, 0.5], [9.5, 0.5]).unwrap();
    assert_eq!(world.raycast([0.5, 0.5], [9.5, 0.5], Filter::ALL), Some((level, expected)));
}

/// The hit that a look at every body finds. Of those at the same time, the lowest index counts.
fn first_hit(world: &World, from: Vec2, to: Vec2) -> Option<(BodyId, Hit)> {
    let hits = world.iter().filter_map(|body| Some((body.id(), body.placed_shape().raycast(from, to)?)));
    hits.min_by(|a, b| a.1.time.total_cmp(&b.1.time).then(a.0.index().cmp(&b.0.index())))
}

#[test]
fn rays_that_graze_scenery_hit_it_also_once_it_has_been_nudged() {
    for (unit, origin) in [(16.0, 0.0), (0.1, 700.0), (1e-20, 0.0), (1e17, -3000.0)] {
        let mut rng = Rng(7);
        let shapes: [Shape; 2] =
            [Circle::new(Vec2::ZERO, 0.3 * unit).into(), Rect::new(0.0, 0.0, 0.3 * unit, 0.4 * unit).into()];
        let place = |index: usize| {
            (Vec2::new((index % 12) as f32, (index / 12) as f32) * 3.0 + Vec2::new(origin, origin)) * unit
        };
        let mut world = World::new();
        let ids = world
            .insert_all((0..144).map(|index| Body::fixed(shapes[usize::from(index % 4 == 0)].clone()).at(place(index))))
            .unwrap();
        let mut hits = 0;
        for nudges in 0..3 {
            for (index, &id) in ids.iter().enumerate() {
                let position = world.position(id).unwrap();
                for _ in 0..4 {
                    // It passes the body where that reaches furthest from its centre.
                    let (outwards, point) = match Rotation::from_degrees(rng.range(0.0, 360.0)).rotate([1.0, 0.0]) {
                        _ if index % 4 == 0 => (Vec2::new(0.6, 0.8), position + Vec2::new(0.3, 0.4) * unit),
                        outwards => (outwards, position + outwards * (0.3 * unit)),
                    };
                    let along = Vec2::new(-outwards.y, outwards.x) * (unit * rng.range(0.5, 1.5));
                    let expected = first_hit(&world, point - along, point + along);
                    assert_eq!(
                        world.raycast(point - along, point + along, Filter::ALL),
                        expected,
                        "{unit} {nudges} {index}"
                    );
                    hits += usize::from(expected.is_some());
                }
                world.set_position(id, position + Vec2::from(rng.pair(-0.02, 0.02)) * unit).unwrap();
            }
        }
        assert!((400..1400).contains(&hits), "{hits}");
    }
}

#[test]
fn rays_from_a_wide_sky_hit_what_they_reach() {
    // Ground ends at the border of a chunk of 64 cells, and one island floats at the corner of another.
    let mut grid = Grid::new(300, 300, [0.1, 0.1]).unwrap();
    grid.fill_with(&grid.bounds(), |[column, row], _| u16::from(row < 64 || [column, row] == [128, 192]));
    let mut world = World::new();
    world.insert(Body::fixed(grid).at([5.0, -3.0])).unwrap();
    world.insert(Body::moving(Circle::new([30.0, 22.0], 2.0))).unwrap();
    let mut rng = Rng(3);
    let mut hits = 0;
    for ray in 0..3000 {
        let from = Vec2::new(rng.range(0.0, 40.0), rng.range(4.0, 30.0));
        let ends = [from + Vec2::from(rng.pair(-8.0, 8.0)), Vec2::new(from.x, 3.4), Vec2::new(17.8, 16.2)];
        let expected = first_hit(&world, from, ends[ray % 3]);
        assert_eq!(world.raycast(from, ends[ray % 3], Filter::ALL), expected, "{from:?} {:?}", ends[ray % 3]);
        hits += usize::from(expected.is_some());
    }
    assert!((300..2700).contains(&hits), "{hits}");
}
