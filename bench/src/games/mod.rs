//! Whole frames of games, recorded once by `script` and replayed on each engine.

mod assembled;
mod obvhs;
pub mod ours;
mod plain;
mod rapier;
pub mod script;
pub mod variations;

use script::{Frame, Game};

/// The first is the reference for answers.
const ENGINES: [(&str, Start); 5] = [
    ("graze2d", ours::start),
    ("parry", assembled::on_parry),
    ("broccoli", assembled::on_broccoli),
    ("obvhs", assembled::on_obvhs),
    ("rapier", rapier::start),
];

/// For a game whose walls are tiles. A walker that goes from one tile to the next begins no new overlap with a grid, so
/// of its answers only the rays' are compared.
pub const ON_A_GRID: (&str, Start) = ("graze2d-grid", ours::start_on_a_grid);

/// Its rays go through the compressed wide tree.
const OBVHS_WIDE: (&str, Start) = ("obvhs-wide", assembled::on_wide_obvhs);

const BY_HAND: (&str, Start) = ("plain-grid", plain::start);

/// All that can play a game, each with its name.
pub fn engines(game: &Game) -> impl Iterator<Item = (&'static str, Start)> {
    let has_scenery = !game.scenery.is_empty();
    let has_tiles = game.tiling.is_some();
    let others = [(has_scenery, OBVHS_WIDE), (has_tiles || !has_scenery, BY_HAND), (has_tiles, ON_A_GRID)];
    ENGINES.into_iter().chain(others.into_iter().filter_map(|(can_play, engine)| can_play.then_some(engine)))
}

/// What an engine found, to compare with the others.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    /// Contacts, or overlaps that began.
    pub meetings: u64,
    pub depth: f64,
    pub rays_blocked: u64,
}

impl Tally {
    /// The peers round, so near-touches may differ.
    pub fn agrees(&self, other: &Self) -> bool {
        let close = |a: f64, b: f64, share: f64| (a - b).abs() <= share * a + 2.0;
        close(self.meetings as f64, other.meetings as f64, 0.01)
            && close(self.depth, other.depth, 0.03)
            && close(self.rays_blocked as f64, other.rays_blocked as f64, 0.001)
    }
}

pub trait Engine {
    fn play(&mut self, frame: &Frame, tally: &mut Tally);
}

pub type Start = for<'a> fn(&'a Game) -> Box<dyn Engine + 'a>;
