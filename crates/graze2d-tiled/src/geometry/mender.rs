//! Outlines that are not simple polygons, turned into the solid pieces that they enclose.

use graze2d_level::reading::{Error, Result};
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::float::overlay::{FloatOverlay, OverlayOptions};

use super::{Piece, Point};
use crate::limits;

/// An outer outline followed by those of its holes.
type Region = Vec<Vec<Point>>;

/// Each cut halves a region's holes or its vertices, of which the limits allow far fewer than 2^32.
const MAX_CUTS: u32 = 32;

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
            let mut overlay = FloatOverlay::with_subj_custom(&outline, OverlayOptions::ogc(), Default::default());
            for region in overlay.overlay(OverlayRule::Subject, FillRule::NonZero) {
                split(region, MAX_CUTS, &mut pieces);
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

/// Cuts a region in two until each part is a simple polygon in `f32`: through its middle hole if it has holes, and
/// otherwise through its middle vertex.
fn split(mut region: Region, cuts_left: u32, pieces: &mut Vec<Piece>) {
    if let [outline] = &mut region[..] {
        match Piece::polygon(std::mem::take(outline)) {
            Ok(piece) => return pieces.push(piece),
            Err(points) => *outline = points,
        }
    }
    let Some((outline, holes)) = region.split_first() else { return };
    let (low, high) = bounds(outline);
    let axis = usize::from(high[1] - low[1] > high[0] - low[0]);
    let mut places: Vec<f64> = if holes.is_empty() {
        outline.iter().map(|point| point[axis]).collect()
    } else {
        holes.iter().map(|hole| bounds(hole)).map(|(low, high)| low[axis].midpoint(high[axis])).collect()
    };
    places.retain(|&place| low[axis] < place && place < high[axis]);
    places.sort_by(f64::total_cmp);
    let Some(&cut) = places.get(places.len() / 2).filter(|_| cuts_left > 0 && (outline.len() > 4 || !holes.is_empty()))
    else {
        return pieces.push(Piece::convex(region.swap_remove(0))); // A sliver, thinner than `f32` can tell.
    };
    for side in 0..2 {
        let mut corners = [low, high];
        corners[side][axis] = cut;
        let [[left, top], [right, bottom]] = corners;
        let half = vec![[left, top], [right, top], [right, bottom], [left, bottom]];
        let mut overlay =
            FloatOverlay::with_subj_and_clip_custom(&region, &half, OverlayOptions::ogc(), Default::default());
        for part in overlay.overlay(OverlayRule::Intersect, FillRule::NonZero) {
            split(part, cuts_left - 1, pieces);
        }
    }
}

fn bounds(points: &[Point]) -> (Point, Point) {
    let extreme = |pick: fn(f64, f64) -> f64| {
        [0, 1].map(|axis| points.iter().map(|point| point[axis]).reduce(pick).unwrap_or(0.0))
    };
    (extreme(f64::min), extreme(f64::max))
}
