//! The `graze` command: finds and draws the collisions in a scene file, a Tiled map or an LDtk project.

mod arguments;
mod crowding;
mod input;
mod level;
mod output;
mod report;

use std::process::ExitCode;

use clap::Parser;
use graze2d::Relation;

use arguments::{Arguments, Check, Command, Input};
use level::Level;
use output::{complain, write_file, write_stdout};

const FOUND_OVERLAP: u8 = 1;
/// Also what `clap` gives for bad arguments.
const BAD_INPUT: u8 = 2;

fn main() -> ExitCode {
    let outcome = match Arguments::parse().command {
        Command::Check(options) => check(&options),
        Command::Export(input) => export(&input),
    };
    outcome.unwrap_or_else(|error| {
        complain("error", &error);
        BAD_INPUT.into()
    })
}

fn load(input: &Input) -> Result<Level, String> {
    let (level, warnings) = input::read(input)?;
    warnings.iter().for_each(|warning| complain("warning", warning));
    Ok(level)
}

fn export(input: &Input) -> Result<ExitCode, String> {
    let level = load(input)?;
    write_stdout(|out| write!(out, "{}", level.world.as_scene(|body| body.data())))?;
    Ok(ExitCode::SUCCESS)
}

fn check(options: &Check) -> Result<ExitCode, String> {
    if let Some(svg) = &options.svg {
        output::refuse_to_overwrite(svg, &options.input.file)?;
    }
    let mut level = load(&options.input)?;
    let pairs = level.pairs().map_err(|cause| format!("{}: {cause}", options.input.name()))?;
    let shown: Vec<_> = pairs.iter().copied().filter(|pair| options.all || !level.is_seam(pair)).collect();

    if let Some(path) = &options.svg {
        write_file(path, |out| write!(out, "{}", level.world.as_svg(&shown, |body| level::name(body))))?;
    }
    if options.json {
        write_stdout(|out| report::json(out, &level, &pairs))?;
    } else {
        write_stdout(|out| report::text(out, &level, &shown, pairs.len() - shown.len()))?;
    }
    let denied = options.deny_overlap && pairs.iter().any(|pair| pair.relation == Relation::Overlapping);
    Ok(if denied { FOUND_OVERLAP.into() } else { ExitCode::SUCCESS })
}
