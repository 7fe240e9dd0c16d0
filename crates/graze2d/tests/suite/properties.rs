//! Runs every check on every family of pairs.
//!
//! `GRAZE_TEST_SCALE=100` runs a hundred times as many, and `GRAZE_TEST_SEED=7` runs others.

use crate::checks::{Case, Verdict};
use crate::families::build::{Pair, around, between, magnitude, stepped, uniform, whole};
use crate::families::{self, Family};
use crate::random::Rng;
use crate::reference::measures::{along, length, minus};
use crate::reference::{Figure, Point, edges, rounded, step};
use graze2d::Relation;
use std::collections::BTreeMap;

/// Counts faults by kind, and keeps the shortest example of each.
#[derive(Default)]
struct Tally {
    pairs: usize,
    relations: [usize; 3],
    faults: BTreeMap<String, (usize, String)>,
}

impl Tally {
    fn record(&mut self, verdict: Verdict, a: &Figure, b: &Figure) {
        let Err(fault) = verdict else { return };
        let example = format!("{fault}\n    {a:?}\n    {b:?}");
        let kind = fault.split(':').next().unwrap().to_owned();
        let (count, shortest) = self.faults.entry(kind).or_insert((0, example.clone()));
        *count += 1;
        if example.len() < shortest.len() {
            *shortest = example;
        }
    }

    fn check(&mut self, rng: &mut Rng, [a, b]: &Pair) -> Relation {
        let case = Case::new(a, b);
        self.pairs += 1;
        self.relations[case.relation as usize] += 1;
        for verdict in [case.check_relation(), case.check_distance(), case.check_contact()] {
            self.record(verdict, a, b);
        }
        self.record(case.check_cast(motion(rng, a, b), [0.0; 2]), a, b);

        // Backs away, then comes through the same close call, or ends at it.
        let away = motion(rng, a, b);
        let start = a.moved(away);
        if start.try_shape().is_some() {
            let back = along([0.0; 2], away, rng.pick(&[-1.0, -2.0]));
            let drift = if rng.chance(0.2) { motion(rng, a, b) } else { [0.0; 2] };
            self.record(Case::new(&start, b).check_cast(along(back, drift, 1.0).map(rounded), drift), &start, b);
        }

        let from = rng.pick(&[a, &start]).core();
        let from = rng.pick(&from);
        let aim = landmark(rng, b);
        let to = if rng.chance(0.3) { rng.pick(&a.core()) } else { between(from, aim, rng.pick(&[1.0, 2.0])) };
        let eye = Figure::point(from[0], from[1]);
        self.record(Case::new(&eye, b).check_ray(to.map(rounded)), &eye, b);
        case.relation
    }

    fn finish(self) {
        let wrong: usize = self.faults.values().map(|(count, _)| count).sum();
        println!("{} pairs ({:?} by relation), {wrong} wrong answers", self.pairs, self.relations);
        for (count, example) in self.faults.values() {
            println!("{count} like: {example}");
        }
        assert_eq!(wrong, 0);
    }
}

/// A vertex of the core, or the end of a radius from it.
fn landmark(rng: &mut Rng, figure: &Figure) -> Point {
    let direction = rng.pick(&[[1.0, 0.0], [0.0, 1.0], [0.6, 0.8], [-0.8, 0.6]]);
    along(rng.pick(&figure.core()), direction, figure.radius * rng.pick(&[1.0, -1.0]))
}

/// A motion that tends to slide along an edge, meet a corner, or graze.
fn motion(rng: &mut Rng, a: &Figure, b: &Figure) -> Point {
    let span = length(minus(landmark(rng, a), landmark(rng, b)));
    let core = rng.pick(&[a, b]).core();
    let motion = match rng.below(5) {
        0 => around(rng, [0.0; 2], 2.0 * span),
        1 => along([0.0; 2], rng.pick(&[[1.0, 0.0], [0.0, 1.0]]), span.log2().ceil().exp2()),
        2 => minus(landmark(rng, b), landmark(rng, a)),
        _ => rng.pick(&edges(&core).map(|(&p, &q)| minus(q, p)).collect::<Vec<_>>()),
    };
    let factors = [1.0, 1.0, -1.0, 2.0, -2.0, 0.5, uniform(rng, -3.0, 3.0)];
    let [x, y] = along([0.0; 2], motion, rng.pick(&factors)).map(rounded);
    [if rng.chance(0.2) { rounded(stepped(x, whole(rng, -1, 1) as i32)) } else { x }, y]
}

fn holds_on(family: Family) {
    let seed = crate::scale::test_seed().unwrap_or(1);
    let mut tally = Tally::default();
    let mut rng = Rng(!seed);
    for pair in families::pairs(family, seed).take(crate::scale::scaled_count(1500)) {
        tally.check(&mut rng, &pair);
    }
    let count = |relation: Relation| tally.relations[relation as usize];
    assert!(count(Relation::Apart).min(count(Relation::Overlapping)) > tally.pairs / 20, "a one-sided family");
    tally.finish();
}

macro_rules! family_tests {
    ($($family:ident),*) => {$(
        #[test]
        fn $family() {
            holds_on(families::$family);
        }
    )*};
}

family_tests!(random, grid, near, far, degenerate, extreme, concave);

/// Contacts from a fraction of a step to thousands of steps deep or apart: across the bounds of every fast filter.
#[test]
fn around_the_error_bounds() {
    holds_on(|rng, kinds| {
        let family = rng.pick(&[families::near, families::far, families::grid] as &[Family; 3]);
        let [a, b] = family(rng, kinds)?;
        let reach = step(a.size().max(b.size())) * magnitude(rng, 0.0, 3.5);
        Some([a, b.mapped(|point| around(rng, point, reach))])
    });
}

/// Checks the file named by `GRAZE_CASES`, whose lines are like
/// `{"a": {"rect": [0, 0, 4, 4]}, "b": {"circle": [7, 8, 5]}, "relation": "touching"}`.
/// A rect is its two corners, a capsule `[a, b, radius]`, and the other kinds are lists of points.
#[test]
#[ignore = "needs a file of cases, named by GRAZE_CASES"]
fn cases_from_a_file() {
    let text = std::fs::read_to_string(std::env::var("GRAZE_CASES").expect("GRAZE_CASES names a file")).unwrap();
    let mut tally = Tally::default();
    let mut rng = Rng(1);
    for line in text.lines() {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        let relation = tally.check(&mut rng, &[parse_figure(&case["a"]), parse_figure(&case["b"])]);
        assert_eq!(format!("{relation:?}").to_lowercase(), case["relation"], "the reference differs on {line}");
    }
    assert!(tally.pairs > 0, "the file is empty");
    tally.finish();
}

fn parse_figure(value: &serde_json::Value) -> Figure {
    fn numbers(value: &serde_json::Value) -> Vec<f64> {
        value.as_array().map_or_else(|| vec![value.as_f64().unwrap()], |items| items.iter().flat_map(numbers).collect())
    }
    let (name, body) = value.as_object().unwrap().iter().next().unwrap();
    let kind = crate::reference::Kind::ALL.into_iter().find(|kind| format!("{kind:?}").eq_ignore_ascii_case(name));
    let numbers = numbers(body);
    let (points, radius) = numbers.as_chunks();
    Figure::new(kind.unwrap(), points, radius.first().copied().unwrap_or(0.0))
}

#[test]
fn only_the_way_out_of_a_concave_polygon_allocates() {
    use graze2d::Collide;
    use std::hint::black_box;
    let mut rng = Rng(1);
    for [a, b] in families::ALL.into_iter().flat_map(|family| families::pairs(family, 5).take(200)) {
        let convex = crate::reference::exact::is_convex(&a) && crate::reference::exact::is_convex(&b);
        let [motion, from, to] = [motion(&mut rng, &a, &b), a.points[0], b.center()].map(crate::checks::narrow);
        let (a, b) = (a.shape(), b.shape());
        let allocations = crate::allocations::count(|| {
            black_box((a.relation(&b), a.intersects(&b), a.distance(&b), a.nearest_points(&b), a.clone()));
            if convex || !a.intersects(&b) {
                black_box((a.contact(&b), a.cast(motion, &b), b.raycast(from, to)));
            }
        });
        assert_eq!(allocations, 0, "{a:?} {b:?}");
    }
}
