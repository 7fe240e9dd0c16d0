//! Random games among tiles. Each move that the short path makes here is made again in full and compared, by `check`.
//! `GRAZE_TEST_SCALE=10` makes four million moves.

use crate::mover::character::{Character, MoveBuffers};
use crate::random::Rng;
use crate::scale::seeds;
use crate::{Body, BodyId, Capsule, Circle, Compound, Grid, Move, Mover, Rect, Rotation, Shape, Tile, Vec2, World};
use alloc::vec::Vec;

const SIDE: u32 = 12;
const MOVES_PER_GAME: usize = 200;

/// All lengths below are in sixteenths of a tile.
const TILE: f32 = 16.0;

/// How a game's numbers are chosen.
#[derive(Clone, Copy)]
struct Numbers {
    unit: f32,
    origin: Vec2,
    /// Whole numbers make exact fits and ties common.
    are_whole: bool,
}

impl Numbers {
    fn new(rng: &mut Rng) -> Self {
        let unit = rng.pick(&[1.0, 1.0, 1.0, 0.1, 1.0 / 16.0, 3.7e-5, 9.1e6]);
        let origin = [(); 2].map(|()| rng.pick(&[0.0, 0.0, -96.0, -100.3, 4096.0, -70_000.0]));
        Self { unit, origin: Vec2::from(origin) * unit, are_whole: rng.chance(0.5) }
    }

    fn length(self, rng: &mut Rng, low: f32, high: f32) -> f32 {
        let length = rng.range(low, high);
        self.unit * if self.are_whole { length.round() } else { length }
    }

    fn vector(self, rng: &mut Rng, low: f32, high: f32) -> Vec2 {
        Vec2::new(self.length(rng, low, high), self.length(rng, low, high))
    }

    fn rect(self, min: [f32; 2], max: [f32; 2]) -> Rect {
        Rect::from_corners(Vec2::from(min) * self.unit, Vec2::from(max) * self.unit)
    }

    /// A box, a circle or a capsule. Some are exactly a tile wide.
    fn rounded_box(self, rng: &mut Rng) -> Shape {
        let half_width = if rng.chance(0.3) { 0.5 * TILE * self.unit } else { self.length(rng, 2.0, 9.0) };
        let half = Vec2::new(half_width, self.length(rng, 2.0, 12.0));
        let center = Vec2::new(0.0, rng.pick(&[0.0, half.y]));
        let axis = rng.pick(&[Vec2::new(0.0, half.y), Vec2::new(half.y, 0.0)]);
        match rng.below(3) {
            0 => Rect::from_center(center, half * 2.0).into(),
            1 => Circle::new(center, half.x).into(),
            _ => Capsule::new(center - axis, center + axis, half.x).into(),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Cell {
    Full,
    Slab,
    Ledge,
    Pillar,
    Sensor,
    Rail,
}

impl Cell {
    fn shape(self, numbers: Numbers) -> Shape {
        match self {
            Self::Slab => numbers.rect([0.0, 0.0], [TILE, 5.0]).into(),
            Self::Rail => numbers.rect([0.0, TILE], [TILE, TILE]).into(),
            Self::Pillar => Circle::new(Vec2::new(8.0, 8.0) * numbers.unit, 6.0 * numbers.unit).into(),
            Self::Full | Self::Ledge | Self::Sensor => numbers.rect([0.0, 0.0], [TILE, TILE]).into(),
        }
    }

    fn tile(self, numbers: Numbers, up: Vec2) -> Tile {
        match self {
            Self::Full => Tile::full(),
            Self::Ledge => Tile::full().one_way(up),
            Self::Sensor => Tile::full().sensor(),
            Self::Slab | Self::Pillar | Self::Rail => Tile::shape(self.shape(numbers)),
        }
    }

    fn body(self, numbers: Numbers, up: Vec2) -> Body {
        let body = Body::fixed(self.shape(numbers));
        match self {
            Self::Ledge => body.one_way(up),
            Self::Sensor => body.sensor(),
            Self::Full | Self::Slab | Self::Pillar | Self::Rail => body,
        }
    }
}

/// By a few f32 steps.
fn nudged(rng: &mut Rng, position: Vec2) -> Vec2 {
    position.to_array().map(|it| it * (1.0 + f32::EPSILON * rng.range(-6.0, 6.0))).into()
}

/// A walled room with runs of tiles in it: a grid, bodies or a compound.
fn level(rng: &mut Rng, numbers: Numbers, up: Vec2) -> World {
    let kinds = [Cell::Full, Cell::Full, Cell::Slab, Cell::Ledge, Cell::Pillar, Cell::Sensor, Cell::Rail];
    let kinds = &kinds[..rng.pick(&[1, 4, 7])];
    let mut cells: Vec<_> = (0..SIDE)
        .flat_map(|at| [[at, 0], [at, SIDE - 1], [0, at], [SIDE - 1, at]])
        .map(|cell| (cell, Cell::Full))
        .collect();
    for _ in 0..rng.below(14) {
        let (first, axis, kind) = ([(); 2].map(|()| rng.below(SIDE as usize) as u32), rng.below(2), rng.pick(kinds));
        cells.extend((0..=rng.below(4) as u32).map(|step| {
            let mut cell = first;
            cell[axis] = (cell[axis] + step) % SIDE;
            (cell, kind)
        }));
    }

    let size = TILE * numbers.unit;
    let corner = |cell: [u32; 2]| Vec2::new(cell[0] as f32, cell[1] as f32) * size;
    let mut world = World::new();
    let bodies: Vec<_> = match rng.below(5) {
        0 | 1 => {
            let mut grid = Grid::new(SIDE, SIDE, [size; 2]).unwrap();
            kinds.iter().for_each(|&kind| grid.define(kind as u16 + 1, kind.tile(numbers, up)).unwrap());
            cells.iter().for_each(|&(cell, kind)| grid.set(cell, kind as u16 + 1).unwrap());
            [Body::fixed(grid).at(numbers.origin)].into()
        }
        2 => {
            let parts = cells.iter().map(|&(cell, kind)| kind.shape(numbers).translated(corner(cell)));
            [Body::fixed(Compound::new(parts).unwrap()).at(numbers.origin)].into()
        }
        _ => {
            let share_of_lips = rng.pick(&[0.0, 0.0, 0.3]);
            let body = |&(cell, kind): &([u32; 2], Cell)| {
                let position = numbers.origin + corner(cell);
                kind.body(numbers, up).at(if rng.chance(share_of_lips) { nudged(rng, position) } else { position })
            };
            cells.iter().map(body).collect()
        }
    };
    world.insert_all(bodies).unwrap();
    world
}

fn mover(rng: &mut Rng, numbers: Numbers, up: Vec2, is_platformer: bool) -> Mover {
    let mover = if is_platformer {
        Mover::platformer(up).step_height(rng.pick(&[0.0, 0.0, 6.0]) * numbers.unit)
    } else {
        rng.pick(&[Mover::slide(), Mover::slide(), Mover::slide(), Mover::stop()])
    };
    match rng.below(24) {
        0 => mover.corner_correction(3.0 * numbers.unit),
        1 => mover.friction(0.3),
        2 => mover.pushes(1),
        3 => mover.max_slope_degrees(0.0),
        _ => mover,
    }
}

/// A game that damps a velocity in each frame takes it, or a part of it, through every magnitude.
fn faded(rng: &mut Rng, motion: Vec2) -> Vec2 {
    let share = libm::exp2f(rng.range(-60.0, 0.0));
    let [x, y] = rng.pick(&[[share, share], [share, 1.0], [1.0, share]]);
    Vec2::new(motion.x * x, motion.y * y)
}

/// Of the moves that met a solid: how many there were, and how many of them the short path made.
#[derive(Default)]
struct Tally {
    blocked: usize,
    short: usize,
}

impl Tally {
    fn make_move(&mut self, world: &mut World, id: BodyId, motion: Vec2, mover: &Mover) -> Move {
        let character = Character::new(&world.store, world.store.body(id).unwrap(), mover.checked().unwrap());
        let mut outcome = Move::at(world.position(id).unwrap());
        let is_short =
            character.take_short_path(motion.to_f64(), false, &mut MoveBuffers::default(), &mut outcome).is_some();
        let moved = world.move_body(id, motion, mover).unwrap();
        assert!(!is_short || moved == Move { carried: moved.carried, ..outcome }, "{moved:?} and {outcome:?}");
        self.blocked += usize::from(moved.hit.is_some());
        self.short += usize::from(moved.hit.is_some() && is_short);
        moved
    }
}

/// A few bodies run about, and jump if they are platformers.
fn play(seed: u64, is_platformer: bool, tally: &mut Tally) {
    let rng = &mut Rng(seed);
    let numbers = Numbers::new(rng);
    let up = Vec2::from(rng.pick(&[[0.0, 1.0], [0.0, 1.0], [0.0, -1.0], [0.0, -1.0], [1.0, 0.0]]));
    let mut world = level(rng, numbers, up);
    let mover = mover(rng, numbers, up, is_platformer);
    let mut actors: Vec<_> = (0..rng.pick(&[1, 2, 10]))
        .map(|_| {
            // Some shapes lie far from their body's origin.
            let offset = if rng.chance(0.1) { numbers.vector(rng, -9000.0, 9000.0) } else { Vec2::ZERO };
            let size = Numbers { unit: numbers.unit * rng.pick(&[1.0, 1.0, 1.0, 1.0, 2.0, 0.01]), ..numbers };
            let position = numbers.origin + numbers.vector(rng, 30.0, 160.0) - offset;
            let body = Body::moving(size.rounded_box(rng).translated(offset)).at(position);
            let turn = Rotation::from_degrees(if rng.chance(0.05) { 90.0 } else { 0.0 });
            (world.insert(body.rotated(turn)).unwrap(), Vec2::ZERO, 0.0)
        })
        .collect();
    let (speed, gravity) = (rng.pick(&[2.0, 5.0, 40.0]), numbers.length(rng, 0.6, 1.4) * rng.pick(&[0.25, 1.0]));
    for frame in 0..MOVES_PER_GAME {
        let turn = frame % actors.len();
        let (id, heading, rise) = &mut actors[turn];
        if rng.chance(0.1) {
            let Vec2 { x, y } = numbers.vector(rng, -speed, speed);
            *heading = Vec2::from(rng.pick(&[[x, y], [x, y], [x, x], [x, 0.0], [0.0, y], [0.0, 0.0]]));
        }
        if rng.chance(0.03) {
            world.set_position(*id, nudged(rng, world.position(*id).unwrap())).unwrap();
        }
        *rise -= gravity;
        let motion = if is_platformer { Vec2::new(up.y, -up.x) * heading.x + up * *rise } else { *heading };
        let motion = if rng.chance(0.1) { faded(rng, motion) } else { motion };
        let moved = tally.make_move(&mut world, *id, motion, &mover.drop_through(rng.chance(0.01)));
        *rise = if moved.on_floor && rng.chance(0.1) { 9.0 * gravity } else { moved.velocity(motion).dot(up) };
    }
}

#[test]
fn slides_end_on_the_same_bits_by_either_path() {
    let mut tally = Tally::default();
    seeds(1000).for_each(|seed| play(seed, false, &mut tally));
    assert!(2 * tally.short > tally.blocked, "{} of {}", tally.short, tally.blocked);
}

#[test]
fn platformers_end_on_the_same_bits_by_either_path() {
    let mut tally = Tally::default();
    seeds(1000).for_each(|seed| play(seed, true, &mut tally));
    assert!(2 * tally.short > tally.blocked, "{} of {}", tally.short, tally.blocked);
}
