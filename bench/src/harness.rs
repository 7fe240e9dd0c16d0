//! Interleaved timing, with every answer checked against the first contender's.

use crate::answers::{Digest, Item};
use crate::options::Options;
use crate::scenes::Rng;
use rustix::time::{ClockId, clock_gettime};
use std::collections::HashSet;

/// Under `--drop-slow`, how many times the best crate's time puts a peer out. Above the noise of one round.
const FAR_BEHIND: f64 = 1.6;

/// A run of this many nanoseconds is long enough to be judged by one round.
const LONG_RUN: f64 = 5e7;
/// In a trial, how many times the best crate's time keeps a peer out of the larger race.
const HOPELESS: f64 = 4.0;

type Run<'a, T> = Box<dyn FnMut(&mut Vec<T>, bool) + 'a>;

/// One entrant. Its name says what it is:
///
/// - `graze2d` is held to the race's target; `graze2d-…` gets a row of its own;
/// - `plain-…` is a baseline written for this benchmark, shown beside the crates;
/// - `own-…` is another way to do the work with graze2d, and no crate either;
/// - `…-2t` uses two threads, and only counts against others that do.
pub struct Contender<'a, T> {
    name: String,
    run: Run<'a, T>,
    /// Its answer reaches the output only on request.
    lends: bool,
    /// For a `graze2d-…`.
    target: Option<f64>,
}

impl<T> Contender<'_, T> {
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Gives the row of a `graze2d-…` a target.
    pub fn aiming_at(self, target: f64) -> Self {
        Self { target: Some(target), ..self }
    }
}

/// `run` appends to an empty, reused vector.
pub fn contender<'a, T>(name: &str, mut run: impl FnMut(&mut Vec<T>) + 'a) -> Contender<'a, T> {
    Contender { name: name.to_owned(), run: Box::new(move |out, _| run(out)), lends: false, target: None }
}

/// For an API that writes its answer to a buffer of its own and lends it, so that copying it is not timed.
/// `run` gets a vector to copy into before and after the timed rounds, and must give the same answer each time.
pub fn lending_contender<'a, T>(name: &str, mut run: impl FnMut(Option<&mut Vec<T>>) + 'a) -> Contender<'a, T> {
    Contender {
        name: name.to_owned(),
        run: Box::new(move |out, copy| run(copy.then_some(out))),
        lends: true,
        target: None,
    }
}

/// What is raced, and how.
#[derive(Clone, Copy)]
pub struct Race<'a> {
    /// `group/…/unit`: filters match it, and its last part says what the times are per.
    pub title: &'a str,
    /// How many of that unit one run does.
    pub units: usize,
    /// The fastest of these counts.
    pub rounds: usize,
    /// The least lead of `graze2d` that is aimed at: over the best crate, or in a race without crates over the baseline.
    pub target: Option<f64>,
}

/// A contender's best time in one race on one seed.
#[derive(Clone)]
pub struct Time {
    pub name: String,
    /// Per unit.
    pub nanoseconds: f64,
    /// Takes the place of the race's, for a `graze2d-…`.
    pub target: Option<f64>,
}

impl Time {
    pub fn new(name: &str, nanoseconds: f64) -> Self {
        Self { name: name.to_owned(), nanoseconds, target: None }
    }

    pub fn is_ours(&self) -> bool {
        is_ours(&self.name)
    }

    pub fn is_baseline(&self) -> bool {
        self.name.starts_with("plain-") || self.is_own_baseline()
    }

    pub fn is_own_baseline(&self) -> bool {
        self.name.starts_with("own-")
    }

    pub fn is_threaded(&self) -> bool {
        self.name.ends_with("-2t")
    }
}

fn is_ours(name: &str) -> bool {
    name.starts_with("graze2d")
}

/// One race on one seed.
pub struct Outcome {
    pub title: String,
    pub target: Option<f64>,
    pub times: Vec<Time>,
}

impl Outcome {
    /// The fastest other crate among those that use no more threads than `time` does.
    pub fn best_crate_against(&self, time: &Time) -> Option<&Time> {
        let crates = self.times.iter().filter(|other| !other.is_ours() && !other.is_baseline());
        let fair = crates.filter(|other| time.is_threaded() || !other.is_threaded());
        fair.min_by(|a, b| a.nanoseconds.total_cmp(&b.nanoseconds))
    }

    pub fn best_baseline(&self) -> Option<&Time> {
        self.times.iter().filter(|time| time.is_baseline()).min_by(|a, b| a.nanoseconds.total_cmp(&b.nanoseconds))
    }

    fn is_behind(&self, time: &Time, factor: f64) -> bool {
        !time.is_ours()
            && self.best_crate_against(time).is_some_and(|best| time.nanoseconds > factor * best.nanoseconds)
    }
}

/// The time of a call that no peer has, or that must not grow with the scene.
pub struct Cost {
    pub title: String,
    pub nanoseconds: f64,
    /// The most nanoseconds that are aimed at.
    pub limit: Option<f64>,
}

/// Runs races and keeps their outcomes.
pub struct Bench<'a> {
    options: &'a Options,
    pub seed: u64,
    pub outcomes: Vec<Outcome>,
    pub costs: Vec<Cost>,
    /// A line for each answer that differed from the first contender's.
    pub mismatches: Vec<String>,
    /// Race titles and the contenders that are out of them.
    dropped: HashSet<(String, String)>,
}

impl<'a> Bench<'a> {
    pub fn new(options: &'a Options) -> Self {
        Self {
            options,
            seed: 0,
            outcomes: Vec::new(),
            costs: Vec::new(),
            mismatches: Vec::new(),
            dropped: HashSet::new(),
        }
    }

    /// A fresh generator if the race is selected, so that filters do not change the scenes.
    pub fn start(&self, title: &str) -> Option<Rng> {
        self.options.wants_race(title).then_some(Rng(self.seed))
    }

    pub fn wants_contender(&self, name: &str) -> bool {
        is_ours(name) || self.options.wants_peer(name)
    }

    pub fn record(&mut self, outcome: Outcome) {
        let mut times = outcome.times.clone();
        times.sort_by(|a, b| a.nanoseconds.total_cmp(&b.nanoseconds));
        let times: String = times.iter().map(|time| format!(" | {} {:.2}", time.name, time.nanoseconds)).collect();
        eprintln!("{}{times}", outcome.title);
        self.outcomes.push(outcome);
    }

    /// Records the least of several times that `measure` returns, if the cost is selected, and returns that.
    pub fn cost<M: FnMut() -> f64>(
        &mut self,
        title: &str,
        limit: Option<f64>,
        prepare: impl FnOnce(Rng) -> M,
    ) -> Option<f64> {
        const ROUNDS: usize = 5;
        let rng = self.start(title)?;
        let nanoseconds = std::iter::repeat_with(prepare(rng)).take(ROUNDS).fold(f64::INFINITY, f64::min);
        eprintln!("{title} | {nanoseconds:.2}");
        self.costs.push(Cost { title: title.to_owned(), nanoseconds, limit });
        Some(nanoseconds)
    }

    /// Times the contenders in turn, round after round. The first one's answer is the reference.
    pub fn race<T: Item>(&mut self, race: Race, mut field: Vec<Contender<T>>) {
        let key = |name: &str| (race.title.to_owned(), name.to_owned());
        field.retain(|c| self.wants_contender(&c.name) && !self.dropped.contains(&key(&c.name)));
        let times = field.iter().map(|c| Time { target: c.target, ..Time::new(&c.name, f64::INFINITY) }).collect();
        let mut outcome = Outcome { title: race.title.to_owned(), target: race.target, times };
        let mut out = Vec::new();
        let mut expected = Digest::default();
        // The round after the last only checks the contenders that lend.
        for round in 0..=race.rounds {
            // Worlds move on from round to round, so the first answer of each is its reference.
            let mut has_reference = round == race.rounds;
            for (index, contender) in field.iter_mut().enumerate() {
                let time = &outcome.times[index];
                let judged = round > 1 || (round == 1 && time.nanoseconds * race.units as f64 > LONG_RUN);
                let out_of_the_race = self.options.drop_slow && judged && outcome.is_behind(time, FAR_BEHIND);
                if out_of_the_race || (round == race.rounds && !contender.lends) {
                    continue;
                }
                let answers = !contender.lends || round == 0 || round == race.rounds;
                out.clear();
                let elapsed =
                    nanoseconds(time.is_threaded(), || (contender.run)(std::hint::black_box(&mut out), answers));
                outcome.times[index].nanoseconds = time.nanoseconds.min(elapsed / race.units as f64);
                if !answers {
                    continue;
                }
                let digest = Digest::of(&out);
                if !has_reference {
                    (expected, has_reference) = (digest, true);
                } else if !expected.agrees(&digest, T::TOLERANCE) {
                    let title = race.title;
                    let seed = self.seed;
                    let name = &contender.name;
                    self.mismatches.push(format!("{title}, seed {seed}: {name} gave {digest:?}, not {expected:?}"));
                }
            }
        }
        if self.options.drop_slow {
            let slow = outcome.times.iter().filter(|time| outcome.is_behind(time, FAR_BEHIND) && !time.is_baseline());
            self.dropped.extend(slow.map(|time| key(&time.name)));
        }
        self.record(outcome);
    }
}

/// Runs `trial`, the same peers on a small scene, and takes those that are hopeless there out of `field`.
/// Some turn quadratic on some scenes, and would not finish a large one in minutes.
pub fn drop_hopeless<T>(field: &mut Vec<Contender<T>>, trial: Vec<Contender<T>>) {
    let time = |mut peer: Contender<T>| {
        let mut once = || nanoseconds(false, || (peer.run)(&mut Vec::new(), true));
        let first = once();
        let nanoseconds = if first > LONG_RUN { first } else { first.min(once()) };
        Time::new(&peer.name, nanoseconds)
    };
    let outcome = Outcome { title: String::new(), target: None, times: trial.into_iter().map(time).collect() };
    field.retain(|peer| !outcome.times.iter().any(|time| time.name == peer.name && outcome.is_behind(time, HOPELESS)));
}

/// One thread is timed by its CPU clock, which leaves out time lost to other processes.
pub fn nanoseconds(threaded: bool, work: impl FnOnce()) -> f64 {
    let clock = if threaded { ClockId::Monotonic } else { ClockId::ThreadCPUTime };
    let start = clock_gettime(clock);
    work();
    let elapsed = clock_gettime(clock) - start;
    elapsed.tv_sec as f64 * 1e9 + elapsed.tv_nsec as f64
}
