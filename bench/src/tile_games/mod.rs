//! Games in which actors move among tiles, written once for every mover. Lengths are in pixels, and y is up.
//!
//! Movers differ in where they end, so each plays its own game, and is judged by whether its actors get on and keep out of the tiles.

pub mod ours;
pub mod plain;

use crate::scenes::Rng;
use graze2d::{Capsule, Circle, Collide, Grid, Polygon, Rect, Shape, Tile, Vec2};

pub const TILE: f32 = 16.0;

/// The kinds of tile. A ramp is named for what it does from left to right.
pub const EMPTY: u16 = 0;
pub const FULL: u16 = 1;
pub const RISING_RAMP: u16 = 2;
pub const FALLING_RAMP: u16 = 3;

/// For each frame.
const GRAVITY: f32 = 0.25;
const JUMP: f32 = 4.0;
const CHASING_PACE: f32 = 1.3;

const FRAMES_BETWEEN_JUMPS: usize = 120;

pub trait TileMover {
    /// Puts the actors back at their starts.
    fn restart(&mut self, game: &Game);

    fn position(&self, actor: usize) -> Vec2;

    /// Moves an actor. Returns what is left of its rise, and whether it is on a floor.
    fn step(&mut self, actor: usize, motion: Vec2) -> (f32, bool);
}

pub struct Game {
    pub level: Grid,
    /// That of every actor.
    pub shape: Shape,
    pub starts: Vec<Vec2>,
    pub play: Play,
}

pub enum Play {
    /// Seen from above, all head for one point for so many frames.
    Chase { goal: Vec2, frames: usize },
    /// A platformer runs at these paces, one for each frame, and jumps now and then.
    Run { paces: Vec<f32>, step_height: f32 },
}

/// What a platformer's hills are made of.
#[derive(Clone, Copy, PartialEq)]
pub enum Hills {
    Steps,
    /// Each step has a ramp of 45° before it.
    Ramps,
    Pixels,
}

impl Game {
    /// 3,000 enemies in a level of 200 × 200 tiles, of which a share is walls. Only walls stop them.
    pub fn chase(mut rng: Rng, shape: Shape, share_of_walls: f32) -> Self {
        let mut level = Grid::new(200, 200, [TILE; 2]).expect("a small grid");
        let bounds = level.bounds();
        level.fill_with(&bounds, |_, _| u16::from(rng.range(0.0, 1.0) < share_of_walls));
        let places = std::iter::repeat_with(|| Vec2::from(rng.pair(TILE, bounds.width() - TILE)));
        // The hand-written mover takes every body for its box.
        let starts = places.filter(|&at| !shape.bounds().translated(at).intersects(&level)).take(3000).collect();
        Self { level, shape, starts, play: Play::Chase { goal: bounds.center(), frames: 60 } }
    }

    /// One character runs across 4,000 px of hills and back.
    pub fn run(mut rng: Rng, shape: Shape, hills: Hills) -> Self {
        let side = if hills == Hills::Pixels { 1.0 } else { TILE };
        let mut level = Grid::new((4000.0 / side) as u32, (320.0 / side) as u32, [side; 2]).expect("a small grid");
        let height = |x: f32| 160.0 + 60.0 * (x / 170.0).sin() + 20.0 * (x / 70.0).sin();
        let is_ground = |column: f32, row: f32| row * side < height(column * side);
        for tile in [RISING_RAMP, FALLING_RAMP] {
            level.define(tile, Tile::shape(tile_shape(tile, side))).expect("a sound tile");
        }
        level.fill_with(&level.bounds(), |cell, _| {
            let [column, row] = cell.map(|it| it as f32);
            match [-1.0, 0.0, 1.0].map(|offset| is_ground(column + offset, row)) {
                [_, true, _] => FULL,
                [false, _, true] if hills == Hills::Ramps => RISING_RAMP,
                [true, _, false] if hills == Hills::Ramps => FALLING_RAMP,
                _ => EMPTY,
            }
        });
        let there: Vec<_> = (0..1200).map(|_| rng.range(1.0, 4.0)).collect();
        let paces = there.iter().copied().chain(there.iter().map(|pace| -pace)).collect();
        let step_height = match hills {
            Hills::Steps => TILE,
            Hills::Ramps => 0.0,
            Hills::Pixels => 3.0,
        };
        Self { level, shape, starts: vec![Vec2::new(400.0, 260.0)], play: Play::Run { paces, step_height } }
    }

    /// The cells that are not empty, with their tiles.
    pub fn tiles(&self) -> impl Iterator<Item = ([u32; 2], u16)> {
        filled_cells(&self.level).filter_map(|cell| Some((cell, self.level.get(cell)?)))
    }

    pub fn move_count(&self) -> usize {
        match &self.play {
            Play::Chase { frames, .. } => frames * self.starts.len(),
            Play::Run { paces, .. } => paces.len(),
        }
    }

    /// Plays the game from its start. `watch` sees the mover after each move, with the actor that has made it.
    pub fn play<M: TileMover>(&self, mover: &mut M, mut watch: impl FnMut(&M, usize)) {
        mover.restart(self);
        match &self.play {
            &Play::Chase { goal, frames } => {
                for actor in (0..frames).flat_map(|_| 0..self.starts.len()) {
                    let heading = (goal - mover.position(actor)).normalize_or_zero();
                    mover.step(actor, heading * CHASING_PACE);
                    watch(mover, actor);
                }
            }
            Play::Run { paces, .. } => {
                let mut rise = 0.0;
                for (frame, &pace) in paces.iter().enumerate() {
                    let (rise_left, on_floor) = mover.step(0, Vec2::new(pace, rise - GRAVITY));
                    rise = if on_floor && frame % FRAMES_BETWEEN_JUMPS == 0 { JUMP } else { rise_left };
                    watch(mover, 0);
                }
            }
        }
    }
}

pub fn filled_cells(grid: &Grid) -> impl Iterator<Item = [u32; 2]> {
    let cells = (0..grid.rows()).flat_map(|row| (0..grid.columns()).map(move |column| [column, row]));
    cells.filter(|&cell| grid.get(cell) != Some(EMPTY))
}

/// What a tile holds, in a cell at the origin with this side.
pub fn tile_shape(tile: u16, side: f32) -> Shape {
    let ramp = |peak: f32| Polygon::new([[0.0, 0.0], [side, 0.0], [peak, side]]).expect("a triangle").into();
    match tile {
        RISING_RAMP => ramp(side),
        FALLING_RAMP => ramp(0.0),
        _ => Rect::new(0.0, 0.0, side, side).into(),
    }
}

type MakeGame = fn(Rng) -> Game;

/// The games by name. No size is a whole number, so that bodies need rounding wherever they rest.
pub const GAMES: [(&str, MakeGame); 6] = [
    ("boxes-in-the-open", |rng| Game::chase(rng, Rect::from_center([0.0; 2], [10.4, 12.2]).into(), 0.005)),
    ("circles-in-the-open", |rng| Game::chase(rng, Circle::new([0.0; 2], 5.3).into(), 0.005)),
    ("boxes-among-walls", |rng| Game::chase(rng, Rect::from_center([0.0; 2], [10.4, 12.2]).into(), 0.1)),
    ("circles-among-walls", |rng| Game::chase(rng, Circle::new([0.0; 2], 5.3).into(), 0.1)),
    ("box-over-steps", |rng| Game::run(rng, running_box(), Hills::Steps)),
    ("capsule-over-ramps", |rng| Game::run(rng, running_capsule(), Hills::Ramps)),
];

pub fn running_box() -> Shape {
    Rect::new(-5.3, 0.0, 10.6, 21.7).into()
}

pub fn running_capsule() -> Shape {
    Capsule::new([0.0, 5.3], [0.0, 16.4], 5.3).into()
}
