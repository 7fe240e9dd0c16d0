//! The benchmark's command; `--help` describes it.

use graze2d_bench::harness::Bench;
use graze2d_bench::options::{Options, USAGE};
use graze2d_bench::report::Row;
use graze2d_bench::{chart, races, report};
use std::error::Error;
use std::path::Path;
use std::process::ExitCode;

fn main() -> ExitCode {
    run().unwrap_or_else(|error| {
        eprintln!("error: {error} (see --help)");
        ExitCode::from(2)
    })
}

fn run() -> Result<ExitCode, Box<dyn Error>> {
    let mut arguments = pico_args::Arguments::from_env();
    if arguments.contains(["-h", "--help"]) {
        println!("{USAGE}");
        return Ok(ExitCode::SUCCESS);
    }
    let options = Options::parse(arguments)?;
    rayon::ThreadPoolBuilder::new().num_threads(2).build_global()?;
    let mut bench = Bench::new(&options);
    for &seed in &options.seeds {
        bench.seed = seed;
        races::GROUPS.iter().for_each(|group| group(&mut bench));
    }
    if bench.outcomes.is_empty() && bench.costs.is_empty() {
        return Err("no race matches the filters".into());
    }
    let rows = report::rows(&bench.outcomes);
    let costs = report::cost_table(&bench.costs);
    print!("{}\n{}\n{costs}", report::table(&rows.iter().collect::<Vec<_>>()), report::summary(&rows));
    print!("\n{}", report::missed_targets(&rows, &bench.costs));
    if !bench.mismatches.is_empty() {
        bench.mismatches.dedup();
        bench.mismatches.iter().for_each(|mismatch| eprintln!("MISMATCH {mismatch}"));
        return Ok(ExitCode::FAILURE);
    }
    if options.write {
        write_docs(&rows, &costs)?;
    }
    Ok(ExitCode::SUCCESS)
}

/// The games and the summary go on the page about performance, and the other rows on a page of their own. The README gets
/// a short summary.
fn write_docs(rows: &[Row], costs: &str) -> Result<(), Box<dyn Error>> {
    let is_headline = |row: &&Row| row.title.starts_with("game/") && row.title.contains("/mean frame");
    let (games, others): (Vec<_>, Vec<_>) = rows.iter().partition(is_headline);
    let (own, others): (Vec<_>, Vec<_>) = others.into_iter().partition(|row| row.own_rival().is_some());
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let measured = format!("Measured on {}, with `{}`.", processor(), arguments.join(" "));
    let headlines = format!("{measured}\n\n{}\n## Summary\n\n{}", report::table(&games), report::summary(rows));
    let races = format!("{}\n{}\n{costs}", report::table(&others), report::table(&own));
    rewrite("README.md", |old| report::replace_results(old, &report::short_summary(rows)))?;
    rewrite("docs/performance.md", |old| report::replace_results(old, &headlines))?;
    rewrite("docs/races.md", |old| report::replace_results(old, &races))?;
    rewrite("docs/performance.svg", |_| Some(chart::draw(rows)))
}

fn rewrite(name: &str, change: impl FnOnce(&str) -> Option<String>) -> Result<(), Box<dyn Error>> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(name);
    let failed = |error| format!("{}: {error}", path.display());
    let old = std::fs::read_to_string(&path).map_err(failed)?;
    let new = change(&old).ok_or(format!("{name} lacks the markers of its table"))?;
    Ok(std::fs::write(&path, new).map_err(failed)?)
}

/// Its model, where the system tells, and the features that decide the SIMD level.
fn processor() -> String {
    let info = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let field = |name| info.lines().find(|line| line.starts_with(name)).and_then(|line| line.split(": ").nth(1));
    let has = |flag| field("flags").is_some_and(|flags| flags.split(' ').any(|other| other == flag));
    let levels = [("avx2", "AVX2"), ("sse2", "SSE2")];
    let widest = levels.into_iter().find(|(flag, _)| has(*flag)).map_or(std::env::consts::ARCH, |(_, name)| name);
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    format!("{} ({widest}, {cores} cores)", field("model name").unwrap_or("an unnamed processor"))
}
