//! The command line.

use std::path::{Path, PathBuf};

use clap::{Args, Parser, Subcommand};

/// Finds and draws the collisions in a scene file or a Tiled map.
#[derive(Parser)]
#[command(name = "graze", version, after_help = "Exit status: 0 done, 1 an overlap under --deny-overlap, 2 bad input.")]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// List the shapes that overlap or touch
    Check(Check),
    /// Print a scene or a map as a scene file
    Export(Input),
}

#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    pub input: Input,
    /// Print every pair as JSON
    #[arg(long)]
    pub json: bool,
    /// Exit with status 1 if any two shapes overlap
    #[arg(long)]
    pub deny_overlap: bool,
    /// Also draw the shapes and their contacts into an SVG file
    #[arg(long, value_name = "OUT")]
    pub svg: Option<PathBuf>,
    /// In a map, also list and draw tiles, and parts of one object, that merely touch each other
    #[arg(long)]
    pub all: bool,
}

#[derive(Args)]
pub struct Input {
    /// A scene file, or a Tiled map in TMX or JSON; - reads standard input
    pub file: PathBuf,
    /// Read only this layer or group of a map; may be repeated
    #[arg(long, value_name = "LAYER")]
    pub layer: Vec<String>,
    /// In this layer of a map, tiles without collision shapes fill their cells; may be repeated
    #[arg(long, value_name = "LAYER")]
    pub solid: Vec<String>,
}

impl Input {
    pub fn is_stdin(&self) -> bool {
        self.file == Path::new("-")
    }

    /// What messages call the file. As a path, `<stdin>` lies in the current folder.
    pub fn path(&self) -> &Path {
        if self.is_stdin() { Path::new("<stdin>") } else { &self.file }
    }

    pub fn name(&self) -> impl std::fmt::Display {
        self.path().display()
    }
}
