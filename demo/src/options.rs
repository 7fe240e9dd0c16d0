//! The command line.

use std::num::NonZeroU32;
use std::path::PathBuf;

use graze2d_demo::swarm::MAX_BODIES;
use graze2d_tiled::Rules;
use pico_args::Arguments;

use crate::Result;

pub const USAGE: &str = "\
Usage: graze2d-demo [MAP] [OPTIONS]

  MAP                    A Tiled map or an LDtk project to play in place of the built-in level
  --layer NAME           Read only this layer of the map; may be repeated
  --solid NAME           In this layer, tiles without shapes fill their cells; may be repeated
  --where KEY[=VALUE]    Keep only what has this property or class; may be repeated
  --one-way KEY[=VALUE]  What has this is solid only from above; may be repeated
  --level NAME           Read only this level of an LDtk project; may be repeated
  --view NAME            Start in shapes, platformer (the default), swarm, terrain or tank
  --bodies N             The size of the swarm, from 100 to 100000 (default 10000)
  --frames N             Quit after N frames
  --screenshot FILE      Write the last frame as a PNG on quitting
  -h, --help             Print this
";

/// In the order of the number keys.
pub const VIEWS: [&str; 5] = ["shapes", "platformer", "swarm", "terrain", "tank"];
pub const MIN_BODIES: usize = 100;

pub struct Options {
    pub map: Option<PathBuf>,
    pub rules: Rules,
    pub levels: Vec<String>,
    /// An index into [`VIEWS`].
    pub view: usize,
    pub bodies: usize,
    pub frames: Option<NonZeroU32>,
    pub screenshot: Option<PathBuf>,
}

impl Options {
    /// `None` if help is wanted.
    pub fn parse(mut arguments: Arguments) -> Result<Option<Self>> {
        if arguments.contains(["-h", "--help"]) {
            return Ok(None);
        }
        let mut all = |option| arguments.values_from_str::<_, String>(option);
        let rules = all("--layer")?.into_iter().fold(Rules::new(), Rules::layer);
        let rules = all("--solid")?.into_iter().fold(rules, Rules::solid);
        let rules = all("--where")?.iter().fold(rules, |rules, selector| rules.keep(selector));
        let rules = all("--one-way")?.iter().fold(rules, |rules, selector| rules.one_way(selector, [0.0, -1.0]));
        let levels = all("--level")?;
        let view = arguments.opt_value_from_fn("--view", |name| {
            VIEWS.iter().position(|&view| view == name).ok_or("--view is shapes, platformer, swarm, terrain or tank")
        })?;
        let bodies = arguments.opt_value_from_fn("--bodies", |text| {
            let count = text.parse().ok().filter(|count| (MIN_BODIES..=MAX_BODIES).contains(count));
            count.ok_or(format!("--bodies is a number from {MIN_BODIES} to {MAX_BODIES}"))
        })?;
        let frames = arguments
            .opt_value_from_fn("--frames", |text| text.parse().map_err(|_| "--frames is a number from 1 up"))?;
        let screenshot = arguments.opt_value_from_str("--screenshot")?;
        let rest = arguments.finish();
        if let Some(extra) = rest.iter().find(|text| text.as_encoded_bytes().starts_with(b"-")).or(rest.get(1)) {
            return Err(format!("unexpected argument {extra:?}; see --help").into());
        }
        let map = rest.first().map(PathBuf::from);
        Ok(Some(Self {
            map,
            rules,
            levels,
            view: view.unwrap_or(1),
            bodies: bodies.unwrap_or(10_000),
            frames,
            screenshot,
        }))
    }
}
