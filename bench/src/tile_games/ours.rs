//! graze2d, by the calls of its manual.

use super::{Game, Play, TILE, TileMover, tile_shape};
use graze2d::{Body, BodyId, Mover, Vec2, World};

const WALLS: u32 = 1;
const ENEMIES: u32 = 2;

pub struct Ours {
    world: World,
    actors: Vec<BodyId>,
    mover: Mover,
}

impl Ours {
    pub fn on_a_grid(game: &Game) -> Self {
        Self::among(game, [Body::fixed(game.level.clone())])
    }

    /// Each tile is a body.
    pub fn on_bodies(game: &Game) -> Self {
        let body =
            |(cell, tile): ([u32; 2], u16)| Body::fixed(tile_shape(tile, TILE)).at(cell.map(|it| it as f32 * TILE));
        Self::among(game, game.tiles().map(body))
    }

    fn among(game: &Game, walls: impl IntoIterator<Item = Body>) -> Self {
        let mut world = World::new();
        world.insert_all(walls).expect("finite bodies");
        // A lone player is on the default layer, and meets everything.
        let (mover, layers) = match game.play {
            Play::Chase { .. } => (Mover::slide().mask(WALLS), ENEMIES),
            Play::Run { step_height, .. } => (Mover::platformer([0.0, 1.0]).step_height(step_height), WALLS),
        };
        let actors = game.starts.iter().map(|&start| Body::moving(game.shape.clone()).at(start).layers(layers));
        let actors = world.insert_all(actors).expect("finite bodies");
        Self { world, actors, mover }
    }
}

impl TileMover for Ours {
    fn restart(&mut self, game: &Game) {
        for (&id, &start) in self.actors.iter().zip(&game.starts) {
            self.world.set_position(id, start).expect("a living body");
        }
    }

    #[inline]
    fn position(&self, actor: usize) -> Vec2 {
        self.world.position(self.actors[actor]).expect("a living body")
    }

    #[inline]
    fn step(&mut self, actor: usize, motion: Vec2) -> (f32, bool) {
        let moved = self.world.move_body(self.actors[actor], motion, &self.mover).expect("a living body");
        (moved.velocity(motion).y, moved.on_floor)
    }
}
