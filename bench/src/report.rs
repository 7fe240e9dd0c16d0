//! Outcomes of all seeds, gathered into rows and written as Markdown.

use crate::harness::{Cost, Outcome, Time};
use std::fmt::Write;

/// The fastest rival of one kind.
pub struct Rival {
    /// The median over seeds.
    time: Time,
    /// Its time over ours on each seed, rising.
    pub leads: Vec<f64>,
}

impl Rival {
    /// Takes our time and the rival's on each seed.
    fn new<'a>(runs: impl Iterator<Item = (&'a Time, &'a Time)> + Clone) -> Option<Self> {
        let mut leads: Vec<_> = runs.clone().map(|(ours, theirs)| theirs.nanoseconds / ours.nanoseconds).collect();
        leads.sort_by(f64::total_cmp);
        Some(Self { time: median(runs.map(|(_, theirs)| theirs))?, leads })
    }
}

/// One of our contenders in one race.
pub struct Row {
    pub title: String,
    target: Option<f64>,
    /// The median over seeds.
    ours: Time,
    pub best_crate: Option<Rival>,
    baseline: Option<Rival>,
}

impl Row {
    fn new(name: &str, seeds: &[&Outcome]) -> Option<Self> {
        let runs = seeds.iter().filter_map(|&it| Some((it, it.times.iter().find(|time| time.name == name)?)));
        let variant = name.strip_prefix("graze2d-");
        let ours = median(runs.clone().map(|(_, ours)| ours))?;
        Some(Self {
            title: variant.map_or(seeds[0].title.clone(), |variant| format!("{} ({variant})", seeds[0].title)),
            target: if variant.is_none() { seeds[0].target } else { ours.target },
            ours,
            best_crate: Rival::new(runs.clone().filter_map(|(it, ours)| Some((ours, it.best_crate_against(ours)?)))),
            baseline: Rival::new(runs.filter_map(|(it, ours)| Some((ours, it.best_baseline()?)))),
        })
    }

    pub fn is_threaded(&self) -> bool {
        self.ours.is_threaded()
    }

    pub fn hand_written(&self) -> Option<&Rival> {
        self.baseline.as_ref().filter(|baseline| !baseline.time.is_own_baseline())
    }

    /// Another way to do the same with graze2d.
    pub fn own_rival(&self) -> Option<&Rival> {
        self.baseline.as_ref().filter(|baseline| baseline.time.is_own_baseline())
    }
}

fn median<'a>(times: impl Iterator<Item = &'a Time>) -> Option<Time> {
    let mut times: Vec<_> = times.collect();
    times.sort_by(|a, b| a.nanoseconds.total_cmp(&b.nanoseconds));
    times.get(times.len() / 2).copied().cloned()
}

/// In the order in which the races were first run.
pub fn rows(outcomes: &[Outcome]) -> Vec<Row> {
    let mut rows = Vec::new();
    for (index, outcome) in outcomes.iter().enumerate() {
        if outcomes[..index].iter().all(|earlier| earlier.title != outcome.title) {
            let seeds: Vec<_> = outcomes.iter().filter(|other| other.title == outcome.title).collect();
            rows.extend(
                outcome.times.iter().filter(|time| time.is_ours()).filter_map(|time| Row::new(&time.name, &seeds)),
            );
        }
    }
    rows
}

/// A kind of rival: the heading of its column, and where a row has it.
type Column = (&'static str, fn(&Row) -> Option<&Rival>);
const CRATES: Column = ("Best crate", |row| row.best_crate.as_ref());
const HAND_WRITTEN: Column = ("Hand-written", Row::hand_written);
const OWN: Column = ("Our other way", Row::own_rival);

/// The least and the greatest.
fn range(leads: impl Iterator<Item = f64> + Clone) -> String {
    let Some((least, most)) = leads.clone().reduce(f64::min).zip(leads.reduce(f64::max)) else { return String::new() };
    let (least, most) = (ratio(least), ratio(most));
    if least == most { format!("{least}×") } else { format!("{least}–{most}×") }
}

/// Has columns for each kind of rival that one of the rows has.
pub fn table(rows: &[&Row]) -> String {
    let is_used = |(_, rival_of): &Column| rows.iter().any(|row| rival_of(row).is_some());
    let columns: Vec<_> = [CRATES, HAND_WRITTEN, OWN].into_iter().filter(is_used).collect();
    let headings: String = columns.iter().map(|(heading, _)| format!(" {heading} | Lead |")).collect();
    let mut table = format!("| Race | graze2d |{headings}\n| --- | ---: |{}\n", " --- | ---: |".repeat(columns.len()));
    for row in rows {
        let _ = write!(table, "| {} | {} |", row.title, duration(row.ours.nanoseconds));
        for (_, rival_of) in &columns {
            table += &rival_of(row).map_or(" | |".to_owned(), |Rival { time, leads }| {
                let name = time.name.trim_start_matches("plain-").trim_start_matches("own-");
                format!(" {name}, {} | {} |", duration(time.nanoseconds), range(leads.iter().copied()))
            });
        }
        table += "\n";
    }
    table
}

/// A kind of race in the summary.
struct Kind {
    work: &'static str,
    /// How the titles of its races begin.
    starts: &'static [&'static str],
    is_headline: bool,
}

const fn kind(work: &'static str, starts: &'static [&'static str], is_headline: bool) -> Kind {
    Kind { work, starts, is_headline }
}

const KINDS: [Kind; 14] = [
    kind("A whole frame of a game, small or large", &["game/"], true),
    kind("All pairs among boxes", &["pairs/"], true),
    kind("Pairs between bullets and targets", &["two-sets/"], false),
    kind("Pairs in scenes made to defeat our design", &["hostile-"], false),
    kind("A frame of a world of unturned rects on one layer", &["world/"], false),
    kind("Respawning, and moves between queries", &["churn/", "alternating/"], false),
    kind("A region query", &["query/region"], true),
    kind("A ray", &["query/ray", "terrain/ray"], true),
    kind("One yes or no for two shapes", &["overlap/"], false),
    kind("One contact or cast", &["contact/", "cast/"], false),
    kind("A character's move, against Rapier", &["movement/"], true),
    kind("A move among tiles, against Box2D and a mover that knows only boxes", &["tiles/"], true),
    kind("A crowd, against Rapier", &["crowd/"], false),
    kind("Comparing two pixel masks", &["terrain/masks"], false),
];

impl Kind {
    /// Those on one thread.
    fn leads<'a>(&'a self, rows: &'a [Row], (_, rival_of): Column) -> impl Iterator<Item = f64> + Clone + 'a {
        let is_of_kind =
            |row: &&Row| !row.is_threaded() && self.starts.iter().any(|start| row.title.starts_with(start));
        rows.iter().filter(is_of_kind).filter_map(rival_of).flat_map(|rival| rival.leads.iter().copied())
    }
}

fn summary_of<'a>(kinds: impl Iterator<Item = &'a Kind>, rows: &[Row]) -> String {
    let mut table = "| Work | Against the best crate | Against hand-written code |\n| --- | ---: | ---: |\n".to_owned();
    for kind in kinds {
        let [crates, hand_written] = [CRATES, HAND_WRITTEN].map(|column| range(kind.leads(rows, column)));
        if !(crates.is_empty() && hand_written.is_empty()) {
            let _ = writeln!(table, "| {} | {crates} | {hand_written} |", kind.work);
        }
    }
    table
}

/// The range of the leads in each kind of race.
pub fn summary(rows: &[Row]) -> String {
    summary_of(KINDS.iter(), rows)
}

/// The same for the kinds that most games need, and for those in which we do worst.
pub fn short_summary(rows: &[Row]) -> String {
    let least = |kind: &Kind, column: Column| kind.leads(rows, column).fold(f64::INFINITY, f64::min);
    let is_worst = |kind: &Kind, column: Column| KINDS.iter().all(|other| least(kind, column) <= least(other, column));
    let is_shown = |kind: &&Kind| kind.is_headline || is_worst(kind, CRATES) || is_worst(kind, HAND_WRITTEN);
    summary_of(KINDS.iter().filter(is_shown), rows)
}

/// Each cost once, with its worst seed.
fn worst_seeds(costs: &[Cost]) -> impl Iterator<Item = (&Cost, f64)> {
    let is_first = |&(index, cost): &(usize, &Cost)| costs[..index].iter().all(|earlier| earlier.title != cost.title);
    costs.iter().enumerate().filter(is_first).map(|(_, cost)| {
        let seeds = costs.iter().filter(|other| other.title == cost.title);
        (cost, seeds.map(|other| other.nanoseconds).fold(0.0, f64::max))
    })
}

pub fn cost_table(costs: &[Cost]) -> String {
    let lines = worst_seeds(costs).map(|(cost, worst)| format!("| {} | {} |\n", cost.title, duration(worst)));
    "| Cost | graze2d |\n| --- | ---: |\n".to_owned() + &lines.collect::<String>()
}

/// A line for each race and cost that falls short of its target on some seed.
pub fn missed_targets(rows: &[Row], costs: &[Cost]) -> String {
    let races = rows.iter().filter_map(|row| {
        let (target, least) = (row.target?, row.best_crate.as_ref().or(row.baseline.as_ref())?.leads[0]);
        (least < target).then(|| format!("missed: {}, {}× for {target}×\n", row.title, ratio(least)))
    });
    let costs = worst_seeds(costs).filter_map(|(cost, worst)| {
        let limit = cost.limit.filter(|&limit| worst > limit)?;
        Some(format!("missed: {}, {} for {}\n", cost.title, duration(worst), duration(limit)))
    });
    races.chain(costs).collect()
}

/// Rounded down, so that a lead never reads as more than it is.
pub fn ratio(lead: f64) -> String {
    match lead {
        ..1.0 => format!("{:.2}", (lead * 100.0).floor() / 100.0),
        ..20.0 => format!("{:.1}", (lead * 10.0).floor() / 10.0),
        _ => format!("{}", lead.floor()),
    }
}

fn duration(nanoseconds: f64) -> String {
    let (value, unit) = match nanoseconds {
        ..1e3 => (nanoseconds, "ns"),
        ..1e6 => (nanoseconds / 1e3, "µs"),
        _ => (nanoseconds / 1e6, "ms"),
    };
    format!("{value:.decimals$} {unit}", decimals = usize::from(value < 100.0))
}

/// `page` with `results` in place of what stood between its two markers.
pub fn replace_results(page: &str, results: &str) -> Option<String> {
    const BEGIN: &str = "<!-- The benchmark writes from here -->\n";
    const END: &str = "<!-- to here. -->";
    let (before, rest) = page.split_once(BEGIN)?;
    let (_, after) = rest.split_once(END)?;
    Some(format!("{before}{BEGIN}{results}{END}{after}"))
}
