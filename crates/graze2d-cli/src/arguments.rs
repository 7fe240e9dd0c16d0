//! The command line.

use std::path::{Path, PathBuf};

use clap::{Args, Parser, Subcommand};
use graze2d_level::Rules;

/// In a level, y points down.
const UP: [f32; 2] = [0.0, -1.0];

/// Finds and draws the collisions in a scene file, a Tiled map or an LDtk project.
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
    /// A scene file, a Tiled map in TMX or JSON, or an LDtk project; - reads standard input
    pub file: PathBuf,
    /// Read only this layer or group of a map; may be repeated
    #[arg(long, value_name = "LAYER")]
    pub layer: Vec<String>,
    /// In this layer of a map, tiles without collision shapes fill their cells; may be repeated
    #[arg(long, value_name = "LAYER")]
    pub solid: Vec<String>,
    /// Keep only what has this property, or class=NAME, tile=ID and so on; tiles without shapes fill their cells; may be repeated
    #[arg(long = "where", value_name = "KEY[=VALUE]")]
    pub keep: Vec<String>,
    /// Leave out what has this; may be repeated
    #[arg(long, value_name = "KEY[=VALUE]")]
    pub skip: Vec<String>,
    /// Keep what has this, solid only from above; may be repeated
    #[arg(long, value_name = "KEY[=VALUE]")]
    pub one_way: Vec<String>,
    /// Keep what has this as a sensor; may be repeated
    #[arg(long, value_name = "KEY[=VALUE]")]
    pub sensor: Vec<String>,
    /// Read a polyline that ends where it starts as a solid polygon
    #[arg(long)]
    pub fill_polylines: bool,
    /// Make each layer of cells one grid
    #[arg(long)]
    pub grids: bool,
    /// Read only this level or world of an LDtk project; may be repeated
    #[arg(long, value_name = "NAME")]
    pub level: Vec<String>,
}

impl Input {
    pub fn rules(&self) -> Rules {
        let rules = self.layer.iter().fold(Rules::new(), Rules::layer);
        let rules = self.solid.iter().fold(rules, Rules::solid);
        let rules = self.keep.iter().fold(rules, |rules, selector| rules.keep(selector));
        let rules = self.skip.iter().fold(rules, |rules, selector| rules.skip(selector));
        let rules = self.one_way.iter().fold(rules, |rules, selector| rules.one_way(selector, UP));
        let rules = self.sensor.iter().fold(rules, |rules, selector| rules.sensor(selector));
        let rules = if self.fill_polylines { rules.fill_closed_polylines() } else { rules };
        if self.grids { rules.grids() } else { rules }
    }

    /// Whether any option is given that only a map or a project can follow.
    pub fn chooses(&self) -> bool {
        let lists = [&self.layer, &self.solid, &self.keep, &self.skip, &self.one_way, &self.sensor, &self.level];
        self.fill_polylines || self.grids || lists.iter().any(|list| !list.is_empty())
    }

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
