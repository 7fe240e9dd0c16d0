//! Outlines that are not simple polygons, turned into the solid pieces that they enclose.

use graze2d_level::reading::{Error, Result};
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::core::solver::{Precision, Solver};
use i_overlay::float::overlay::{FloatOverlay, OverlayOptions};

use super::{Piece, Point};
use crate::limits;

/// An outer outline followed by those of its holes.
type Region = Vec<Vec<Point>>;

/// The overlay works on a lattice of 2³⁰ steps across an outline. A crossing within 16 steps of a vertex, which `f32` cannot tell from
/// it, is moved there, and each further pass reaches eight times as far. With less, edges that lie almost on one line cross each
/// other anew in every pass, and shatter into millions of pieces.
const SOLVER: Solver = Solver { precision: Precision { start: 8, progression: 6 }, ..Solver::AUTO };

/// Mends outlines, within limits that hold for a whole map.
#[derive(Default)]
pub struct Mender {
    edge_pairs: u64,
    crossings: u64,
    /// What was wrong with the last outline that needed mending.
    pub complaint: Option<&'static str>,
}

impl Mender {
    /// The pieces that cover what an outline winds round. The middle of a star is solid; the inside of a ring that was
    /// traced out and back is not.
    pub fn enclosed_by(&mut self, outline: Vec<Point>) -> Result<Vec<Piece>> {
        let mut outline = match Piece::polygon(outline) {
            Ok(piece) => return Ok(vec![piece]),
            Err(outline) => outline,
        };
        outline.dedup();
        self.count_crossings(&outline)?;
        let mut pieces = Vec::new();
        if outline.len() >= 3 {
            let mut overlay = FloatOverlay::with_subj_custom(&outline, OverlayOptions::ogc(), SOLVER);
            for region in overlay.overlay(OverlayRule::Subject, FillRule::NonZero) {
                cut_through_holes(region, &mut pieces);
            }
        }
        if pieces.is_empty() {
            self.complaint = Some("a polygon encloses nothing, and was read as a line");
            return Ok(Piece::chain(outline));
        }
        self.complaint = Some("a polygon crosses or touches itself, and was read as the solid pieces that it encloses");
        Ok(pieces)
    }

    /// The work of mending grows with the crossings, of which n edges can have n² / 2, so they are counted first.
    fn count_crossings(&mut self, outline: &[Point]) -> Result<()> {
        let count = outline.len();
        self.edge_pairs += (count as u64).pow(2) / 2;
        if self.edge_pairs > limits::TANGLED_EDGE_PAIRS {
            let cause = format!("a polygon of {count} points crosses itself, and the map has too many such to mend");
            return Err(Error::new(cause));
        }
        let edge = |index: usize| [outline[index], outline[(index + 1) % count]];
        for first in 0..count {
            let one = edge(first);
            let end = if first == 0 { count - 1 } else { count };
            self.crossings += (first + 2..end).filter(|&second| edges_meet(one, edge(second))).count() as u64;
            if self.crossings > limits::CROSSINGS {
                let cause = format!("polygons cross themselves more than the limit of {} times", limits::CROSSINGS);
                return Err(Error::new(cause));
            }
        }
        Ok(())
    }
}

/// Only measures work, so it need not be exact.
fn edges_meet(one: [Point; 2], other: [Point; 2]) -> bool {
    let reaches = |[a, b]: [Point; 2], [c, d]: [Point; 2]| {
        let side = |point: Point| (b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0]);
        (0..2).all(|axis| a[axis].max(b[axis]) >= c[axis].min(d[axis])) && side(c) * side(d) <= 0.0
    };
    reaches(one, other) && reaches(other, one)
}

/// Cuts a region in two through its middle hole, until no part has holes.
fn cut_through_holes(region: Region, pieces: &mut Vec<Piece>) {
    let Some((outline, holes)) = region.split_first() else { return };
    let (low, high) = bounds(outline);
    let axis = usize::from(high[1] - low[1] > high[0] - low[0]);
    if holes.is_empty() {
        let places = sorted(outline.iter().map(|point| point[axis]));
        return cut_through_vertices(outline.clone(), axis, &places, pieces);
    }
    let centers = sorted(holes.iter().map(|hole| bounds(hole)).map(|(low, high)| low[axis].midpoint(high[axis])));
    for mut part in [0, 1].into_iter().flat_map(|side| beside_cut(&region, axis, centers[centers.len() / 2], side)) {
        // A hole that the cut did not open is as thin as the overlay's rounding, and is filled.
        if part.len() >= region.len() {
            part.truncate(1);
        }
        cut_through_holes(part, pieces);
    }
}

/// Cuts an outline in two until each part is a simple polygon in `f32`. Each of the sorted `places` of its vertices along `axis`
/// is used once. Cuts through the vertices that earlier cuts made would never end, where `f32` can tell no part from a line.
fn cut_through_vertices(outline: Vec<Point>, axis: usize, places: &[f64], pieces: &mut Vec<Piece>) {
    let outline = match Piece::polygon(outline) {
        Ok(piece) => return pieces.push(piece),
        Err(outline) => outline,
    };
    let (low, high) = bounds(&outline);
    let places = &places[places.partition_point(|&place| place <= low[axis])..];
    let places = &places[..places.partition_point(|&place| place < high[axis])];
    if places.is_empty() || outline.len() <= 4 {
        return pieces.push(Piece::convex(outline)); // A sliver, thinner than `f32` can tell.
    }
    let middle = places.len() / 2;
    let region = vec![outline];
    for (side, places_left) in [&places[..middle], &places[middle + 1..]].into_iter().enumerate() {
        for mut part in beside_cut(&region, axis, places[middle], side) {
            cut_through_vertices(part.swap_remove(0), axis, places_left, pieces);
        }
    }
}

/// The parts of a region that lie before a cut across `axis`, for `side` 0, or after it, for 1.
fn beside_cut(region: &Region, axis: usize, cut: f64, side: usize) -> Vec<Region> {
    let (low, high) = bounds(&region[0]);
    let mut corners = [low, high];
    corners[1 - side][axis] = cut;
    let [[left, top], [right, bottom]] = corners;
    let half = vec![[left, top], [right, top], [right, bottom], [left, bottom]];
    let mut overlay = FloatOverlay::with_subj_and_clip_custom(region, &half, OverlayOptions::ogc(), SOLVER);
    overlay.overlay(OverlayRule::Intersect, FillRule::NonZero)
}

fn sorted(places: impl Iterator<Item = f64>) -> Vec<f64> {
    let mut places: Vec<f64> = places.collect();
    places.sort_by(f64::total_cmp);
    places.dedup();
    places
}

fn bounds(points: &[Point]) -> (Point, Point) {
    let extreme = |pick: fn(f64, f64) -> f64| {
        [0, 1].map(|axis| points.iter().map(|point| point[axis]).reduce(pick).unwrap_or(0.0))
    };
    (extreme(f64::min), extreme(f64::max))
}
