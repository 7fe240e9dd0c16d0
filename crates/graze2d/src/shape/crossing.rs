//! Whether a ring crosses itself, in time n log n, by a sweep line (Shamos and Hoey, 1976).
//!
//! The line passes the vertices by x and then y, and keeps the edges that span it in order from below to above. Just
//! before the first point where two edges meet, they are neighbours in that order. So only neighbours are tested.

use super::{Ring, Segment};
use crate::exact::side;
use crate::math::{Few, Vec2};
use crate::sort::sort_by;
use alloc::collections::BTreeSet;
use alloc::vec::Vec;
use core::cmp::Ordering;

/// Two edges that meet where they should not, the lower index first. The ring has no edge of zero length.
pub fn find_crossing(ring: &Ring) -> Option<(usize, usize)> {
    let in_order = |a: usize, b: usize| (a.min(b), a.max(b));
    let order = sweep_order(ring);
    if let Some(twins) = order.windows(2).find(|twins| ring.vertex(twins[0]) == ring.vertex(twins[1])) {
        return Some(in_order(twins[0], twins[1]));
    }
    let mut crossing = None;
    sweep(ring, &order, &mut |vertex, neighbours| {
        let own = [ring.previous(vertex), vertex];
        let [below, above] = neighbours;
        let with_neighbours = neighbours.into_iter().flatten().flat_map(|other| own.each(|edge| (edge, other)));
        let mut suspects = with_neighbours.chain(below.zip(above)).chain([own.into()]);
        crossing = suspects.find(|&(a, b)| ring.edges_clash(a, b));
        crossing.is_some()
    });
    crossing.map(|(a, b)| in_order(a, b))
}

/// The indices of the vertices, by x and then y.
pub fn sweep_order(ring: &Ring) -> Vec<usize> {
    let mut order: Vec<usize> = (0..ring.len()).collect();
    sort_by(&mut order, |&a, &b| ring.vertex(a).compare(ring.vertex(b)).then(a.cmp(&b)).is_lt());
    order
}

/// Calls `visit` with each vertex, and the nearest edges straight below and above it that are not its own. These are
/// right up to the first crossing. It ends when `visit` returns true.
pub fn sweep(ring: &Ring, order: &[usize], visit: &mut dyn FnMut(usize, [Option<usize>; 2]) -> bool) {
    let mut spanning = BTreeSet::new();
    for &index in order {
        let vertex = ring.vertex(index);
        let own = [ring.previous(index), index].each(|edge| SweptEdge::new(ring.edge(edge), edge));
        for ended in own.iter().filter(|edge| edge.segment.b() == vertex) {
            spanning.remove(ended);
        }
        let here = SweptEdge::new(Segment::between(vertex, vertex), usize::MAX);
        let below = spanning.range(..here).next_back();
        let above = spanning.range(here..).next();
        if visit(index, [below, above].each(|edge| edge.map(|edge: &SweptEdge| edge.index))) {
            return;
        }
        spanning.extend(own.into_iter().filter(|edge| edge.segment.a() == vertex));
    }
}

/// An edge, directed the way that the line sweeps.
#[derive(Clone, Copy)]
struct SweptEdge {
    segment: Segment,
    index: usize,
}

impl SweptEdge {
    fn new(edge: Segment, index: usize) -> Self {
        let segment = if edge.b().precedes(edge.a()) { Segment::between(edge.b(), edge.a()) } else { edge };
        Self { segment, index }
    }

    /// `Greater` if an edge that starts no earlier than this one sets out above it.
    fn side_of(&self, later: &Self) -> Ordering {
        let side_of_point = |point: Vec2| side(self.segment.delta(), point);
        side_of_point(later.segment.a()).then_with(|| side_of_point(later.segment.b()))
    }
}

/// From below to above, for edges that span the line together and have not crossed.
impl Ord for SweptEdge {
    fn cmp(&self, other: &Self) -> Ordering {
        if self.index == other.index {
            return Ordering::Equal;
        }
        let starts_first = self.segment.a().precedes(other.segment.a());
        let height = if starts_first { self.side_of(other).reverse() } else { other.side_of(self) };
        height.then(self.index.cmp(&other.index))
    }
}

impl PartialOrd for SweptEdge {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for SweptEdge {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
    }
}

impl Eq for SweptEdge {}
