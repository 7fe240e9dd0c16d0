//! A rollback loop. The other player's keys arrive 7 frames late, so each frame restores a snapshot and plays those again.
//!
//! Run it with `cargo run --release --example rollback`.

use graze2d::{Body, BodyId, Capsule, Circle, Collide, Error, Grid, Move, Mover, Pose, Rect, Rotation, Vec2, World};
use std::time::Instant;

const CRATES: u32 = 1 << 1;

const FRAMES: u32 = 1200;
const LAG: u32 = 7;

/// All that a snapshot must hold. Each body's data is its velocity.
#[derive(Clone)]
struct Game {
    world: World<Vec2>,
    frame: u32,
}

/// What never changes, and so stays out of the snapshots.
struct Cast {
    players: Vec<BodyId>,
    crates: Vec<BodyId>,
    seesaw: BodyId,
}

fn main() -> Result<(), Error> {
    let (mut confirmed, cast) = new_game()?;
    let mut shown = confirmed.clone();
    let mut direct = confirmed.clone();
    let mut moved = Vec::new();
    let start = Instant::now();
    for frame in 0..FRAMES {
        // The late keys are in: that frame is now certain.
        confirmed.step(&cast, [keys(0, frame), keys(1, frame)], &mut moved)?;
        // Play on to the present, and guess that the other player holds the same keys.
        shown.world.clone_from(&confirmed.world);
        shown.frame = confirmed.frame;
        for guessed in frame + 1..=frame + LAG {
            shown.step(&cast, [keys(0, guessed), keys(1, frame)], &mut moved)?;
        }
        // Go on from a restored snapshot now and then, to show that it makes no difference.
        if frame % 50 == 0 {
            shown.world.clone_from(&confirmed.world);
            std::mem::swap(&mut shown.world, &mut confirmed.world);
        }
    }
    let cost = start.elapsed() / FRAMES;

    (0..FRAMES).try_for_each(|frame| direct.step(&cast, [keys(0, frame), keys(1, frame)], &mut moved))?;
    let is_same = direct.world.iter().all(|body| confirmed.world.position(body.id()) == Some(body.position()));
    println!("the game {} the one without rollbacks", if is_same { "equals" } else { "differs from" });
    println!(
        "{FRAMES} frames took {cost:.1?} each, for a restore and {} steps of {} bodies",
        LAG + 1,
        direct.world.len()
    );
    Ok(())
}

fn walker() -> Mover {
    Mover::platformer([0.0, 1.0]).pushes(CRATES)
}

/// How a player runs, and whether it jumps.
fn keys(player: u32, frame: u32) -> (f32, bool) {
    let run = if (frame / 170 + player).is_multiple_of(2) { 2.5 } else { -2.5 };
    (run, frame.is_multiple_of(61 + 20 * player))
}

/// A walled yard of tiles, with a seesaw, 20 crates and two players who each wear a hurtbox.
fn new_game() -> Result<(Game, Cast), Error> {
    let mut tiles = Grid::new(100, 40, [16.0, 16.0])?;
    tiles.fill_with(&tiles.bounds(), |[column, row], _| u16::from(row == 0 || column % 99 == 0));
    let mut world = World::new();
    world.insert(Body::fixed(tiles).data(Vec2::ZERO))?;
    let plank = Body::fixed(Rect::new(-64.0, -4.0, 128.0, 4.0)).at([800.0, 50.0]).one_way([0.0, 1.0]);
    let seesaw = world.insert(plank.data(Vec2::ZERO))?;
    let new_crate =
        |number: u8| Body::moving(Rect::new(0.0, 0.0, 14.0, 14.0)).at([80.0 + 70.0 * f32::from(number), 99.0]);
    let crates = world.insert_all((0..20).map(|number| new_crate(number).layers(CRATES).data(Vec2::ZERO)))?;
    let mut players = Vec::new();
    for at in [[530.0, 16.0], [1090.0, 16.0]] {
        let player = world.insert(Body::moving(Capsule::new([0.0, 6.0], [0.0, 18.0], 6.0)).at(at).data(Vec2::ZERO))?;
        let hurtbox = world.insert(Body::moving(Circle::new([0.0, 12.0], 9.0)).at(at).sensor().data(Vec2::ZERO))?;
        world.attach(hurtbox, player)?;
        players.push(player);
    }
    Ok((Game { world, frame: 0 }, Cast { players, crates, seesaw }))
}

impl Game {
    fn step(&mut self, cast: &Cast, keys: [(f32, bool); 2], moved: &mut Vec<(BodyId, Move)>) -> Result<(), Error> {
        self.frame += 1;
        // `Rotation` gives the same bits on every machine, which `f32::sin` does not.
        let tilt = 15.0 * Rotation::from_degrees(2.0 * self.frame as f32).sin();
        let pose = Pose::new([800.0, 50.0], Rotation::from_degrees(tilt));
        self.world.move_platform_to(cast.seesaw, pose, &walker(), moved)?;
        cast.players.iter().zip(keys).try_for_each(|(&player, keys)| self.walk(player, keys))?;
        cast.crates.iter().try_for_each(|&id| self.walk(id, (0.0, false)))
    }

    fn walk(&mut self, id: BodyId, (run, jumps): (f32, bool)) -> Result<(), Error> {
        let velocity = Vec2::new(run, self.world.data(id).ok_or(Error::StaleBody)?.y - 0.25);
        let moved = self.world.move_body(id, velocity, &walker())?;
        let takes_off = jumps && moved.on_floor;
        let velocity = if takes_off { Vec2::new(run, 5.0) } else { moved.velocity(velocity) };
        *self.world.data_mut(id).ok_or(Error::StaleBody)? = velocity;
        Ok(())
    }
}
