//! A window with five views of graze2d: shapes, a platformer, a swarm, terrain and a tank.

mod options;
mod window;

use std::process::ExitCode;

use graze2d_demo::platformer::{Level, built_in_map};
use options::{Options, USAGE};

type Result<T = (), E = Box<dyn std::error::Error>> = std::result::Result<T, E>;

/// The exit status for bad input, as in the `graze` command.
const FAILURE: u8 = 2;

fn main() -> ExitCode {
    start().map_or_else(|error| ExitCode::from(report(&*error)), |()| ExitCode::SUCCESS)
}

/// Reads all input first, so that no window opens only to close again.
fn start() -> Result {
    let Some(options) = Options::parse(pico_args::Arguments::from_env())? else {
        print!("{USAGE}");
        return Ok(());
    };
    let tiled = graze2d_tiled::Loader::with_rules(options.rules.clone());
    let ldtk = graze2d_ldtk::Loader::with_rules(options.rules.clone());
    let map = match &options.map {
        Some(path) if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ldtk")) => {
            options.levels.iter().fold(ldtk, graze2d_ldtk::Loader::level).load(path)?
        }
        _ if !options.levels.is_empty() => return Err("--level is for LDtk projects".into()),
        Some(path) => tiled.load(path)?,
        None => built_in_map(&tiled)?,
    };
    for warning in &map.warnings {
        eprintln!("warning: {warning}");
    }
    window::open(options, Level::new(&map)?)
}

fn report(error: &dyn std::error::Error) -> u8 {
    eprintln!("error: {error}");
    FAILURE
}
