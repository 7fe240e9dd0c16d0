//! The command line.

pub const USAGE: &str = "\
usage: graze2d-bench [OPTION...] [FILTER...]

Runs each race whose title contains a FILTER (all, given none), checks every answer, and prints Markdown tables
and the targets that are missed.
Times of all contenders go to standard error as they come in.

  --seeds 1,2,3   seeds of the scenes [default: 1]
  --drop-slow     stop timing a contender once it is far behind the best crate, for later seeds too
  --peers A,B     only the peers whose name contains A or B; `none` times graze2d alone, unchecked
  --write         also put the tables into README.md, docs/performance.md and docs/races.md, and draw docs/performance.svg

Exit status: 0 done, 1 answers differ, 2 bad usage or a failed write.

example: graze2d-bench --seeds 1,2,3 --drop-slow pairs/uniform two-sets/";

#[derive(Default)]
pub struct Options {
    pub seeds: Vec<u64>,
    pub drop_slow: bool,
    pub write: bool,
    peers: Option<Vec<String>>,
    filters: Vec<String>,
}

impl Options {
    pub fn parse(mut arguments: pico_args::Arguments) -> Result<Self, Box<dyn std::error::Error>> {
        let seeds = arguments.opt_value_from_fn("--seeds", |list| list.split(',').map(str::parse).collect())?;
        let peers = arguments.opt_value_from_fn("--peers", |list| list.split(',').map(str::parse).collect())?;
        let drop_slow = arguments.contains("--drop-slow");
        let write = arguments.contains("--write");
        let filters: Vec<String> = arguments.finish().iter().map(|filter| filter.to_string_lossy().into()).collect();
        if let Some(unknown) = filters.iter().find(|filter| filter.starts_with("--")) {
            return Err(format!("unknown option {unknown}").into());
        }
        if write && (peers.is_some() || !filters.is_empty()) {
            return Err("--write publishes every race against every peer, so it takes no filter and no --peers".into());
        }
        Ok(Self { seeds: seeds.unwrap_or(vec![1]), drop_slow, write, peers, filters })
    }

    pub fn wants_race(&self, title: &str) -> bool {
        self.filters.is_empty() || self.filters.iter().any(|filter| title.contains(filter))
    }

    pub fn wants_peer(&self, name: &str) -> bool {
        self.peers.as_ref().is_none_or(|peers| peers.iter().any(|peer| name.contains(peer)))
    }
}
