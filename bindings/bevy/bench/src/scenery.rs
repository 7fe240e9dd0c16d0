//! A large level in which nothing changes, or one tile a frame.

use crate::engines;
use crate::{Row, SEEDS, print};
use avian2d::prelude as avian;
use bevy::prelude::*;
use bevy_graze2d::prelude as graze;
use fastrand::Rng;
use std::time::{Duration, Instant};

const COUNT: u32 = 100_000;
const COLUMNS: u32 = 2000;
const ROWS: u32 = 600;
const TILE: f32 = 16.0;

pub fn race() {
    let row = |name: &str, play: &dyn Fn(u64) -> Duration| -> Row { (name.into(), SEEDS.map(play)) };
    let ours = (graze::Collider::rectangle(TILE, TILE),);
    let theirs = (avian::RigidBody::Static, avian::Collider::rectangle(TILE, TILE));
    let rows = [
        row("bevy_graze2d", &|seed| as_entities(engines::graze(), seed, ours.clone())),
        row("avian2d", &|seed| as_entities(engines::avian(), seed, theirs.clone())),
        row("Bevy without collisions", &|seed| as_entities(engines::bevy_alone(), seed, ())),
    ];
    print("100,000 entities of scenery", &rows);
    let rows = [
        row("bevy_graze2d", &|seed| as_a_grid(seed, false)),
        row("bevy_graze2d, digging a tile a frame", &|seed| as_a_grid(seed, true)),
        row("Bevy without collisions", &|_| engines::play(&mut engines::bevy_alone(), |_| ())),
    ];
    print("A grid of 2,000 × 600", &rows);
}

fn cells(seed: u64) -> impl Iterator<Item = [u32; 2]> {
    let mut rng = Rng::with_seed(seed);
    let all = (0..COLUMNS * ROWS).filter(move |_| rng.u32(..COLUMNS * ROWS) < COUNT + COUNT / 10);
    all.take(COUNT as usize).map(|index| [index % COLUMNS, index / COLUMNS])
}

fn as_entities(mut app: App, seed: u64, equipment: impl Bundle + Clone) -> Duration {
    let began = Instant::now();
    for [column, row] in cells(seed) {
        app.world_mut().spawn((Transform::from_xyz(column as f32 * TILE, row as f32 * TILE, 0.0), equipment.clone()));
    }
    eprintln!("scenery: spawning took {:.0?}", began.elapsed());
    engines::play(&mut app, |_| ())
}

fn as_a_grid(seed: u64, digs: bool) -> Duration {
    let mut grid = graze::Grid::new(COLUMNS, ROWS, [TILE; 2]).expect("it is within the limit");
    cells(seed).for_each(|cell| grid.set(cell, 1).expect("it is inside"));
    let mut app = engines::graze();
    app.world_mut().spawn(graze::Collider::from(grid));
    let mut targets = cells(seed).step_by(300);
    let dig = move |mut level: Single<&mut graze::Collider>| {
        if let (Some(grid), Some(cell)) = (level.grid_mut(), targets.next()) {
            grid.set(cell, 0).expect("it is inside");
        }
    };
    app.add_systems(FixedUpdate, dig.run_if(move || digs));
    engines::play(&mut app, |_| ())
}
