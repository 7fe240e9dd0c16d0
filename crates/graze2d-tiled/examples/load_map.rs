//! Loads a map, and says how many bodies each layer gave and how long that took.
//!
//! `cargo run --release -p graze2d-tiled --example load_map -- MAP [SOLID_LAYER...] [--grids]`

use std::time::Instant;

use graze2d_tiled::{Loader, Rules};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut arguments = std::env::args().skip(1);
    let path = arguments.next().ok_or("usage: load_map MAP [SOLID_LAYER...] [--grids]")?;
    let add =
        |rules: Rules, argument: String| if argument == "--grids" { rules.grids() } else { rules.solid(argument) };
    let loader = Loader::with_rules(arguments.fold(Rules::new(), add));

    let start = Instant::now();
    let map = loader.load(path)?;
    println!("loaded in {:.2?}", start.elapsed());
    for warning in &map.warnings {
        eprintln!("warning: {warning}");
    }
    for bodies in map.bodies.chunk_by(|a, b| std::ptr::eq(a.source.layer(), b.source.layer())) {
        println!("{:?}: {} bodies", bodies[0].source.layer().name(), bodies.len());
    }

    let start = Instant::now();
    let world = map.into_world();
    println!("a world of {} bodies built in {:.2?}", world.len(), start.elapsed());
    Ok(())
}
