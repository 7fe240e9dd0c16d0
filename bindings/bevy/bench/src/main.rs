//! Whole headless frames of Bevy on one thread, with `bevy_graze2d` and with avian2d. It prints a table, and fails if the answers differ.
//!
//! `cargo run --release -p bevy_graze2d-bench [WORD]` runs the races with that word in their names.

mod characters;
mod crowd;
mod engines;
mod scenery;
mod sensors;

use std::time::Duration;

/// Each row is the median over these.
const SEEDS: [u64; 3] = [1, 2, 3];

fn main() {
    let word = std::env::args().nth(1).unwrap_or_default();
    let races: [(&str, fn()); 4] = [
        ("sensors", sensors::race),
        ("characters", characters::race),
        ("crowd", crowd::race),
        ("scenery", scenery::race),
    ];
    println!("| Race | Contestant | A frame | Over ours |\n| --- | --- | ---: | ---: |");
    races.iter().filter(|(name, _)| name.contains(&word)).for_each(|(_, race)| race());
}

/// A contestant's name, and its mean frame for each seed.
type Row = (String, [Duration; SEEDS.len()]);

/// The first row is ours.
fn print(race: &str, rows: &[Row]) {
    for (name, times) in rows {
        let ratios = times.iter().zip(rows[0].1).map(|(time, ours)| time.div_duration_f64(ours));
        let (least, most) = ratios.fold((f64::MAX, 0.0), |(least, most), ratio| (ratio.min(least), ratio.max(most)));
        let mut sorted = *times;
        sorted.sort();
        println!("| {race} | {name} | {:.0} µs | {least:.2}–{most:.2}× |", sorted[SEEDS.len() / 2].as_secs_f64() * 1e6);
    }
}
