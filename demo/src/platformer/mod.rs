//! A platformer: the level is a Tiled map, and all movement is `move_body` and `move_platform_to`.

mod level;
mod player;

pub use level::{Kind, Level, Platform, built_in_map};
pub use player::{HEIGHT, Input, Player, WIDTH};

use graze2d::{BodyId, Error, Filter, Move, Mover, Vec2};

/// The length of a tick in seconds. A fixed one makes jumps the same at every frame rate.
pub const TICK: f32 = 1.0 / 120.0;

/// Tiled's y axis points down.
const UP: Vec2 = Vec2::new(0.0, -1.0);

/// The layer of the bodies that the player pushes.
const CRATES: u32 = 1 << 1;

/// Something that the window may want to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    /// The player left the ground by a jump or a spring.
    Jumped,
    /// The player came down.
    Landed,
    /// A coin was taken.
    Coin,
    /// A new checkpoint was reached.
    Checkpoint,
    /// The player fell, was crushed or met a hazard.
    Died,
    /// The goal was reached.
    Finished,
}

/// One attempt at a level.
#[derive(Clone)]
pub struct Game {
    /// What is left of the level.
    pub level: Level,
    /// The player, whose body is in the level's world.
    pub player: Player,
    /// The coins taken.
    pub coins: usize,
    /// How often the player has been sent back.
    pub deaths: u32,
    /// The ticks so far.
    pub ticks: u32,
    /// The tick at which the goal was reached.
    pub finished_at: Option<u32>,
    /// The checkpoint last reached.
    pub checkpoint: Option<BodyId>,
    /// What happened in the last tick, and where.
    pub cues: Vec<(Cue, Vec2)>,
    carried: Vec<(BodyId, Move)>,
    met: Vec<BodyId>,
}

impl Game {
    /// Puts a player at the level's start.
    pub fn new(mut level: Level) -> Result<Self, Error> {
        let player = Player::insert(&mut level.world, level.start, level.scale)?;
        let (cues, carried, met) = Default::default();
        Ok(Self {
            level,
            player,
            coins: 0,
            deaths: 0,
            ticks: 0,
            finished_at: None,
            checkpoint: None,
            cues,
            carried,
            met,
        })
    }

    /// Advances by one [`TICK`].
    pub fn tick(&mut self, input: Input) -> Result<(), Error> {
        self.ticks += 1;
        self.cues.clear();
        self.player.previous = self.player.position;
        let crushed = self.move_platforms()?;
        let moved = self.player.tick(&mut self.level.world, input, &mut self.cues)?;
        self.drop_crates()?;
        let hurt = self.meet_sensors()?;
        if crushed || moved.crushed || hurt || self.player.position.y > self.level.abyss() {
            self.deaths += 1;
            self.cues.push((Cue::Died, self.player.position));
            self.place_player(self.level.start)?;
        }
        Ok(())
    }

    /// Puts the player's feet at a point. If that is inside a wall, the next tick pushes the player out.
    pub fn place_player(&mut self, position: Vec2) -> Result<(), Error> {
        self.player.teleport(&mut self.level.world, position)
    }

    /// Returns whether a platform crushed the player.
    fn move_platforms(&mut self) -> Result<bool, Error> {
        let mut crushed = false;
        let world = &mut self.level.world;
        for platform in &self.level.platforms {
            let pose = platform.pose(self.ticks as f32 * TICK);
            world.move_platform_to(platform.body, pose, &self.player.mover, &mut self.carried)?;
            crushed |= self.carried.iter().any(|&(id, moved)| id == self.player.body && moved.crushed);
        }
        Ok(crushed)
    }

    /// A crate that is lost comes back to where the map has it.
    fn drop_crates(&mut self) -> Result<(), Error> {
        let abyss = self.level.abyss();
        let Level { world, crates, scale, .. } = &mut self.level;
        for (id, speed) in crates {
            let velocity = Vec2::new(0.0, (*speed + player::GRAVITY * TICK).min(player::FALL_SPEED));
            let moved = world.move_body(*id, velocity * (TICK * *scale), &Mover::platformer(UP))?;
            *speed = moved.velocity(velocity).y;
            if moved.crushed || world.body(*id).is_some_and(|body| body.bounds().min().y > abyss) {
                world.set_position(*id, Vec2::ZERO)?;
                *speed = 0.0;
            }
        }
        Ok(())
    }

    /// Returns whether one of them was a hazard.
    fn meet_sensors(&mut self) -> Result<bool, Error> {
        let mut hurt = false;
        let world = &mut self.level.world;
        let shape = world.body(self.player.body).ok_or(Error::StaleBody)?.placed_shape();
        self.met.clear();
        self.met.extend(world.overlapping(&shape, Filter::ALL));
        for &id in &self.met {
            let body = world.body(id).ok_or(Error::StaleBody)?;
            let kind = *body.data();
            let bounds = body.bounds();
            let cue = match kind {
                Kind::Coin => {
                    world.remove(id)?;
                    self.coins += 1;
                    Cue::Coin
                }
                Kind::Checkpoint if self.checkpoint != Some(id) => {
                    self.checkpoint = Some(id);
                    self.level.start = level::foot_of(bounds);
                    Cue::Checkpoint
                }
                Kind::Goal if self.finished_at.is_none() => {
                    self.finished_at = Some(self.ticks);
                    Cue::Finished
                }
                Kind::Spring if self.player.velocity.y >= 0.0 => {
                    self.player.launch();
                    Cue::Jumped
                }
                _ => {
                    hurt |= kind == Kind::Hazard;
                    continue;
                }
            };
            self.cues.push((cue, bounds.center()));
        }
        Ok(hurt)
    }
}
