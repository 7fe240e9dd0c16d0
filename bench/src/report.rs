//! Outcomes of all seeds, gathered into rows and written as Markdown.

use crate::harness::{Cost, Outcome, Time};
use std::fmt::Write;

/// One of our contenders in one race.
pub struct Row {
    pub title: String,
    pub target: Option<f64>,
    /// The median over seeds, like the other times.
    ours: f64,
    best_crate: Option<Time>,
    baseline: Option<Time>,
    /// The best crate's time over ours on each seed, rising.
    pub leads: Vec<f64>,
}

impl Row {
    fn new(name: &str, seeds: &[&Outcome]) -> Self {
        let runs = || {
            seeds.iter().filter_map(|&outcome| Some((outcome, outcome.times.iter().find(|time| time.name == name)?)))
        };
        let against = || runs().filter_map(|(outcome, ours)| Some((ours, outcome.best_crate_against(ours)?)));
        let mut leads: Vec<_> = against().map(|(ours, best)| best.nanoseconds / ours.nanoseconds).collect();
        leads.sort_by(f64::total_cmp);
        let baselines = seeds.iter().filter_map(|outcome| {
            outcome
                .times
                .iter()
                .filter(|time| time.is_baseline())
                .min_by(|a, b| a.nanoseconds.total_cmp(&b.nanoseconds))
        });
        let variant = name.strip_prefix("graze2d-");
        Self {
            title: variant.map_or(seeds[0].title.clone(), |variant| format!("{} ({variant})", seeds[0].title)),
            target: if variant.is_none() { seeds[0].target } else { runs().find_map(|(_, ours)| ours.target) },
            ours: median(runs().map(|(_, ours)| ours)).map_or(f64::NAN, |time| time.nanoseconds),
            best_crate: median(against().map(|(_, best)| best)),
            baseline: median(baselines),
            leads,
        }
    }

    /// A target must hold on every seed.
    pub fn misses_target(&self) -> bool {
        self.target.zip(self.leads.first()).is_some_and(|(target, &least)| least < target)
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
            rows.extend(outcome.times.iter().filter(|time| time.is_ours()).map(|time| Row::new(&time.name, &seeds)));
        }
    }
    rows
}

pub fn table(rows: &[&Row]) -> String {
    let has_baselines = rows.iter().any(|row| row.baseline.is_some());
    let (heading, rule) = if has_baselines { (" Plain code |", " --- |") } else { ("", "") };
    let mut table = format!("| Race | graze2d | Best crate | Lead | Target |{heading}\n");
    let _ = writeln!(table, "| --- | ---: | --- | ---: | --- |{rule}");
    let named = |time: &Option<Time>| {
        time.as_ref().map_or(String::new(), |time| {
            format!("{}, {}", time.name.trim_start_matches("plain-"), duration(time.nanoseconds))
        })
    };
    for row in rows {
        let lead = match row.leads[..] {
            [] if row.baseline.is_some() => String::new(),
            [] => "unchecked".to_owned(),
            [only] => format!("{}×", ratio(only)),
            [least, .., most] => format!("{}–{}×", ratio(least), ratio(most)),
        };
        let missed = if row.misses_target() { " **missed**" } else { "" };
        let target = row.target.map_or(String::new(), |target| format!("{target}×{missed}"));
        let ours = duration(row.ours);
        let best = named(&row.best_crate);
        let baseline = if has_baselines { format!(" {} |", named(&row.baseline)) } else { String::new() };
        let _ = writeln!(table, "| {} | {ours} | {best} | {lead} | {target} |{baseline}", row.title);
    }
    table
}

/// The kinds of race in the summary, each with how its titles begin.
const KINDS: [(&str, &[&str]); 15] = [
    ("The mean and the worst frame of a game", &["game/"]),
    ("All pairs among boxes", &["pairs/"]),
    ("Pairs between bullets and targets", &["two-sets/"]),
    ("Pairs in scenes made to defeat our design", &["hostile-"]),
    ("A frame of a world of unturned rects on one layer", &["world/"]),
    ("Respawning, and moves between queries", &["churn/", "alternating/"]),
    ("A region query", &["query/region"]),
    ("A ray", &["query/ray"]),
    ("One yes or no for two shapes", &["overlap/"]),
    ("One contact or cast", &["contact/", "cast/"]),
    ("A character's move, against Rapier", &["movement/"]),
    ("A move among tiles, against Box2D's mover", &["tiles/"]),
    ("A crowd, against Rapier", &["crowd/"]),
    ("Rays and moves on a grid, mostly against our own bodies", &["terrain/ray", "terrain/box", "terrain/capsule"]),
    ("Editing a tile, and comparing masks", &["terrain/set", "terrain/masks"]),
];

/// The range of the leads in each kind of race, over the rows that have a target.
pub fn summary(rows: &[Row]) -> String {
    let judged: Vec<_> = rows.iter().filter(|row| row.target.is_some() && !row.leads.is_empty()).collect();
    let met = |rows: &[&Row]| format!("{} of {}", rows.iter().filter(|row| !row.misses_target()).count(), rows.len());
    let mut table = "| Work | Lead | Targets met |\n| --- | ---: | ---: |\n".to_owned();
    for (work, starts) in KINDS {
        let is_of_kind = |row: &&Row| starts.iter().any(|start| row.title.starts_with(start));
        let rows: Vec<_> = judged.iter().copied().filter(is_of_kind).collect();
        let leads = || rows.iter().flat_map(|row| row.leads.iter().copied());
        if let Some((least, most)) = leads().reduce(f64::min).zip(leads().reduce(f64::max)) {
            let _ = writeln!(table, "| {work} | {}–{}× | {} |", ratio(least), ratio(most), met(&rows));
        }
    }
    table + &format!("| All | | {} |\n", met(&judged))
}

/// Each cost with its worst seed.
pub fn cost_table(costs: &[Cost]) -> String {
    let mut table = "| Cost | graze2d | Target |\n| --- | ---: | --- |\n".to_owned();
    for (index, cost) in costs.iter().enumerate() {
        if costs[..index].iter().any(|earlier| earlier.title == cost.title) {
            continue;
        }
        let seeds = costs.iter().filter(|other| other.title == cost.title);
        let worst = seeds.map(|other| other.nanoseconds).fold(0.0, f64::max);
        let missed = if cost.limit.is_some_and(|limit| worst > limit) { " **missed**" } else { "" };
        let target = cost.limit.map_or(String::new(), duration);
        let _ = writeln!(table, "| {} | {} | {target}{missed} |", cost.title, duration(worst));
    }
    table
}

/// Rounded down, so that a lead never reads as a target that it misses.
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
