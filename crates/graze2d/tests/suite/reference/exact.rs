//! Relations in unbounded integers. Every float is an integer times a power of two, so once all the numbers of
//! a question share one scale, nothing is rounded or divided.

use super::{Figure, Point, edges};
use graze2d::Relation;
use num_bigint::{BigInt, Sign};
use std::cmp::Ordering::{self, Equal, Greater, Less};

type Whole = [BigInt; 2];

/// The value as an odd number, or zero, times two to a power.
fn split(value: f64) -> (i64, i32) {
    if value == 0.0 {
        return (0, 0);
    }
    let mantissa = (value.to_bits() & ((1 << 52) - 1) | 1 << 52) as i64;
    let exponent = (value.to_bits() >> 52 & 0x7ff) as i32 - 1075;
    let zeros = mantissa.trailing_zeros();
    ((mantissa >> zeros) * value.signum() as i64, exponent + zeros as i32)
}

/// The power of two that counts as 1.
#[derive(Clone, Copy)]
struct Unit(i32);

impl Unit {
    fn fitting(figures: &[&Figure]) -> Self {
        let numbers = figures.iter().flat_map(|figure| figure.points.iter().flatten().chain([&figure.radius]));
        Self(numbers.filter(|value| **value != 0.0).map(|value| split(*value).1).min().unwrap_or(0))
    }

    fn number(self, value: f64) -> BigInt {
        let (mantissa, exponent) = split(value);
        BigInt::from(mantissa) << (exponent - self.0).max(0)
    }

    fn points(self, points: &[Point]) -> Vec<Whole> {
        points.iter().map(|point| point.map(|value| self.number(value))).collect()
    }
}

pub fn relation(a: &Figure, b: &Figure) -> Relation {
    let unit = Unit::fitting(&[a, b]);
    core_relation(&unit.points(&a.core()), &unit.points(&b.core()), &(unit.number(a.radius) + unit.number(b.radius)))
}

/// The relation to `b` of all that `a` covers while it moves by `(to - from) * time`.
pub fn swept_relation(a: &Figure, [from, to]: [Point; 2], time: f64, b: &Figure) -> Relation {
    let coarse = Unit::fitting(&[a, b, &Figure::segment(from, to)]);
    let (numerator, exponent) = split(time);
    assert!(exponent <= 0, "a time is at most 1");
    let unit = Unit(coarse.0 + exponent);
    let motion = [0, 1].map(|axis| (coarse.number(to[axis]) - coarse.number(from[axis])) * numerator);
    let reach = unit.number(a.radius) + unit.number(b.radius);
    let [a, b] = [a, b].map(|figure| {
        // A repeated vertex would hide the turn there.
        let mut core = unit.points(&figure.core());
        core.dedup();
        if core.len() > 1 && core.first() == core.last() {
            core.pop();
        }
        core
    });
    let backwards = motion.clone().map(|value| -value);
    if is_convex_ring(&a) {
        return core_relation(&swept(&a, &motion), &b, &reach);
    } else if is_convex_ring(&b) {
        return core_relation(&a, &swept(&b, &backwards), &reach);
    }
    // Both have area, so the seams between the swept edges hide nothing.
    let pieces = edges(&a).map(|(p, q)| swept(&[p.clone(), q.clone()], &motion)).chain([a.clone()]);
    let relations: Vec<_> = pieces.map(|piece| core_relation(&piece, &b, &reach)).collect();
    [Relation::Overlapping, Relation::Touching].into_iter().find(|r| relations.contains(r)).unwrap_or(Relation::Apart)
}

/// No repeated vertex, and edges meet only where neighbours share an end.
pub fn is_simple(outline: &[Point]) -> bool {
    let ring = whole_ring(outline);
    let count = ring.len();
    let at = |i: usize| &ring[i % count];
    count >= 3
        && (0..count).all(|i| {
            let folds = on_segment(at(i), at(i + 1), at(i + 2)) || on_segment(at(i + 2), at(i), at(i + 1));
            !folds && (i + 2..count - usize::from(i == 0)).all(|j| !segments_meet(at(i), at(i + 1), at(j), at(j + 1)))
        })
}

pub fn is_convex(figure: &Figure) -> bool {
    is_convex_ring(&whole_ring(&figure.core()))
}

/// The strictly convex corners of the points' hull.
pub fn hull(points: &[Point]) -> Vec<Point> {
    let whole = whole_ring(points);
    let corners = whole_hull(whole.clone());
    corners.iter().map(|corner| points[whole.iter().position(|point| point == corner).unwrap()]).collect()
}

fn whole_ring(points: &[Point]) -> Vec<Whole> {
    Unit::fitting(&[&Figure::polygon(points)]).points(points)
}

fn is_convex_ring(ring: &[Whole]) -> bool {
    let turn = |i: usize| side(&ring[i], &ring[(i + 1) % ring.len()], &ring[(i + 2) % ring.len()]);
    let turns: Vec<_> = (0..ring.len()).map(turn).collect();
    !(turns.contains(&Less) && turns.contains(&Greater))
}

fn swept(core: &[Whole], motion: &Whole) -> Vec<Whole> {
    whole_hull(core.iter().flat_map(|p| [p.clone(), [&p[0] + &motion[0], &p[1] + &motion[1]]]).collect())
}

fn whole_hull(mut points: Vec<Whole>) -> Vec<Whole> {
    points.sort();
    points.dedup();
    if points.len() < 3 {
        return points;
    }
    let mut hull: Vec<Whole> = Vec::new();
    for _ in 0..2 {
        let start = hull.len();
        for point in &points {
            while hull.len() >= start + 2 && side(&hull[hull.len() - 2], &hull[hull.len() - 1], point) != Greater {
                hull.pop();
            }
            hull.push(point.clone());
        }
        hull.pop();
        points.reverse();
    }
    hull
}

fn core_relation(a: &[Whole], b: &[Whole], reach: &BigInt) -> Relation {
    let (small, large) = if a.len() <= b.len() { (a, b) } else { (b, a) };
    match (cores_meet(small, large), reach.sign() == Sign::Plus) {
        (true, true) => Relation::Overlapping,
        (true, false) if cores_overlap(small, large) => Relation::Overlapping,
        (true, false) => Relation::Touching,
        (false, false) => Relation::Apart,
        (false, true) => {
            let gaps = [(a, b), (b, a)].into_iter().flat_map(|(one, other)| {
                edges(other).flat_map(move |(start, end)| one.iter().map(move |p| compare_gap(p, start, end, reach)))
            });
            match gaps.min().unwrap() {
                Less => Relation::Overlapping,
                Equal => Relation::Touching,
                Greater => Relation::Apart,
            }
        }
    }
}

fn cross(a: &Whole, b: &Whole, p: &Whole) -> BigInt {
    (&b[0] - &a[0]) * (&p[1] - &a[1]) - (&b[1] - &a[1]) * (&p[0] - &a[0])
}

fn dot(a: &Whole, b: &Whole, p: &Whole) -> BigInt {
    (&b[0] - &a[0]) * (&p[0] - &a[0]) + (&b[1] - &a[1]) * (&p[1] - &a[1])
}

fn side(a: &Whole, b: &Whole, p: &Whole) -> Ordering {
    cross(a, b, p).cmp(&BigInt::ZERO)
}

fn boxes_meet(a: &Whole, b: &Whole, c: &Whole, d: &Whole) -> bool {
    (0..2).all(|k| (&a[k]).min(&b[k]) <= (&c[k]).max(&d[k]) && (&c[k]).min(&d[k]) <= (&a[k]).max(&b[k]))
}

fn on_segment(p: &Whole, a: &Whole, b: &Whole) -> bool {
    boxes_meet(p, p, a, b) && side(a, b, p) == Equal
}

/// They share exactly one point, and it is an end of neither.
fn segments_cross(a: &Whole, b: &Whole, c: &Whole, d: &Whole) -> bool {
    let straddles = |a, b, c, d| side(a, b, c) as i8 * (side(a, b, d) as i8) < 0;
    boxes_meet(a, b, c, d) && straddles(a, b, c, d) && straddles(c, d, a, b)
}

fn segments_meet(a: &Whole, b: &Whole, c: &Whole, d: &Whole) -> bool {
    segments_cross(a, b, c, d)
        || on_segment(a, c, d)
        || on_segment(b, c, d)
        || on_segment(c, a, b)
        || on_segment(d, a, b)
}

/// `Less` strictly inside the ring, `Equal` on it, `Greater` outside.
fn locate(p: &Whole, ring: &[Whole]) -> Ordering {
    if edges(ring).any(|(a, b)| on_segment(p, a, b)) {
        return Equal;
    }
    let passes =
        |(a, b): &(&Whole, &Whole)| (a[1] > p[1]) != (b[1] > p[1]) && (side(a, b, p) == Greater) == (b[1] > a[1]);
    if edges(ring).filter(passes).count() % 2 == 1 { Less } else { Greater }
}

fn cores_meet(a: &[Whole], b: &[Whole]) -> bool {
    (b.len() > 2 && locate(&a[0], b) != Greater)
        || (a.len() > 2 && locate(&b[0], a) != Greater)
        || edges(a).any(|(p, q)| edges(b).any(|(r, s)| segments_meet(p, q, r, s)))
}

/// Compares the distance from `p` to the segment with `reach`.
fn compare_gap(p: &Whole, a: &Whole, b: &Whole, reach: &BigInt) -> Ordering {
    for (end, other) in [(a, b), (b, a)] {
        if dot(end, other, p).sign() != Sign::Plus {
            return dot(end, p, p).cmp(&(reach * reach));
        }
    }
    cross(a, b, p).pow(2).cmp(&(reach * reach * dot(a, b, b)))
}

fn cores_overlap(small: &[Whole], large: &[Whole]) -> bool {
    if small.len() == 1 {
        return large.len() > 2 && locate(&small[0], large) == Less;
    }
    if edges(small).any(|(p, q)| edges(large).any(|(r, s)| segments_cross(p, q, r, s))) {
        return true;
    }
    if large.len() == 2 {
        return false;
    }
    let places = locate_pieces(small, large);
    // If neither outline enters the other polygon, the insides meet only if the polygons are equal.
    places.contains(&Less)
        || (small.len() > 2 && (!places.contains(&Greater) || locate_pieces(large, small).contains(&Less)))
}

/// Cuts an outline that crosses no edge of the ring at the ring's vertices. Each open piece lies wholly inside,
/// on or outside the ring, so its midpoint speaks for it.
fn locate_pieces(outline: &[Whole], ring: &[Whole]) -> Vec<Ordering> {
    let doubled: Vec<Whole> = ring.iter().map(|[x, y]| [x * 2, y * 2]).collect();
    let mut places = Vec::new();
    for (a, b) in edges(outline) {
        let mut cuts: Vec<_> = ring.iter().filter(|vertex| on_segment(vertex, a, b)).chain([a, b]).collect();
        cuts.sort();
        cuts.dedup();
        places.extend(cuts.windows(2).map(|ends| locate(&[0, 1].map(|k| &ends[0][k] + &ends[1][k]), &doubled)));
    }
    places
}
