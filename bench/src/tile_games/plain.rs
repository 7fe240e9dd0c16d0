//! The tile mover of the tutorials: go along x and snap back out of the tiles, then do the same along y.
//!
//! Every body is its box. It knows no ramps, takes no motion longer than a tile, and keeps a skin so that rounding cannot leave it in a wall.

use super::{EMPTY, Game, Play, TILE, TileMover};
use graze2d::{Collide, Vec2};

const SKIN: f32 = 1.0 / 256.0;

pub struct AxisByAxis {
    is_solid: Vec<bool>,
    columns: usize,
    /// The sides of the box, from the position.
    low: [f32; 2],
    high: [f32; 2],
    step_height: f32,
    /// The position of each actor, and whether it is on a floor.
    actors: Vec<([f32; 2], bool)>,
}

impl AxisByAxis {
    pub fn new(game: &Game) -> Self {
        let columns = game.level.columns() as usize;
        let mut is_solid = vec![false; columns * game.level.rows() as usize];
        game.tiles()
            .for_each(|([column, row], tile)| is_solid[row as usize * columns + column as usize] = tile != EMPTY);
        let bounds = game.shape.bounds();
        let step_height = if let Play::Run { step_height, .. } = game.play { step_height } else { 0.0 };
        let [low, high] = [bounds.min(), bounds.max()].map(Vec2::to_array);
        Self { is_solid, columns, low, high, step_height, actors: Vec::new() }
    }

    #[inline]
    fn is_in_a_tile(&self, at: [f32; 2]) -> bool {
        let cell = |side: [f32; 2]| [0, 1].map(|axis| ((at[axis] + side[axis]) / TILE) as u32 as usize);
        let ([left, bottom], [right, top]) = (cell(self.low), cell(self.high));
        let is_solid = |column: usize, row: usize| self.is_solid.get(row * self.columns + column) == Some(&true);
        (bottom..top + 1).any(|row| (left..right + 1).any(|column| is_solid(column, row)))
    }

    /// Returns whether a tile has stopped the body.
    #[inline]
    fn go(&self, at: &mut [f32; 2], axis: usize, distance: f32) -> bool {
        at[axis] += distance;
        let is_stopped = self.is_in_a_tile(*at);
        if is_stopped {
            let (side, back) = if distance > 0.0 { (self.high[axis], -SKIN) } else { (self.low[axis], TILE + SKIN) };
            at[axis] = ((at[axis] + side) / TILE) as u32 as f32 * TILE + back - side;
        }
        is_stopped
    }
}

impl TileMover for AxisByAxis {
    fn restart(&mut self, game: &Game) {
        self.actors.clear();
        self.actors.extend(game.starts.iter().map(|start| (start.to_array(), false)));
    }

    #[inline]
    fn position(&self, actor: usize) -> Vec2 {
        self.actors[actor].0.into()
    }

    #[inline]
    fn step(&mut self, actor: usize, motion: Vec2) -> (f32, bool) {
        let (mut at, was_on_floor) = self.actors[actor];
        let is_walking = self.step_height > 0.0 && was_on_floor && motion.y <= 0.0;
        let up_a_step = [at[0] + motion.x, at[1] + self.step_height];
        if self.go(&mut at, 0, motion.x) && is_walking && !self.is_in_a_tile(up_a_step) {
            at = up_a_step;
        }
        let mut is_stopped = self.go(&mut at, 1, motion.y);
        if is_walking && !is_stopped {
            let mut down_a_step = at;
            is_stopped = self.go(&mut down_a_step, 1, -self.step_height);
            at = if is_stopped { down_a_step } else { at };
        }
        let on_floor = is_stopped && motion.y < 0.0;
        self.actors[actor] = (at, on_floor);
        (if is_stopped { 0.0 } else { motion.y }, on_floor)
    }
}
