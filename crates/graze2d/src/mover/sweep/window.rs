//! The positions that one fetch is for, and which solids the collider can meet there.

use super::collider::{CONTACT_ULPS, Collider};
use crate::math::DVec2;
use crate::math::scalar::{greater, ulp};
use crate::query::gauge::Gauge;
use crate::query::regions::tolerance;
use crate::query::{Collide, Grain, Scope, Sieve};
use crate::shape::{Convex, DRect, Form, FormStorage, Leaf, Rect, ends};

/// The positions for which obstacles are wanted: a box, as it moves by `motion`.
#[derive(Clone, Copy)]
pub struct Window<'a> {
    positions: DRect,
    pub motion: DVec2,
    /// The largest coordinate that the body has there.
    pub magnitude: f64,
    /// For the leaves of solids, and a cheaper one for their edges. Without them, the collider is taken to fill its box.
    pub leaf_sieve: Option<Sieve<'a>>,
    edge_sieve: Option<Sieve<'a>>,
}

impl Window<'_> {
    pub fn new(collider: &Collider, positions: DRect, motion: DVec2) -> Self {
        let swept = positions.swept(motion);
        let magnitude = greater(collider.extent.spread(swept).magnitude(), swept.magnitude());
        // The placed body is not quite where the collider is.
        Self {
            positions: positions.grown(CONTACT_ULPS * ulp(magnitude)),
            motion,
            magnitude,
            leaf_sieve: None,
            edge_sieve: None,
        }
    }

    /// Hands `work` this window with sieves that follow the collider's true outline.
    pub fn with_sieves<R>(self, collider: &Collider, work: impl FnOnce(&Window) -> R) -> R {
        let gauge = Gauge::new(collider.shape, self.positions, tolerance(self.magnitude));
        let by_gauge = Sieve::Path(&gauge, self.motion);
        // The gauge of any other shape is its box, which may hold thousands of pixels that it never meets.
        let by_leaves = |rect: &Rect| {
            by_gauge.admits(rect) && collider.shape.any_leaf(|| self.scope_near(rect), |leaf| self.may_meet(leaf, rect))
        };
        let leaf_sieve = if collider.shape.is_convex() { by_gauge } else { Sieve::Test(&by_leaves) };
        work(&Window { leaf_sieve: Some(leaf_sieve), edge_sieve: Some(by_gauge), ..self })
    }

    /// False only if a leaf of the collider never meets the rect.
    fn may_meet(&self, leaf: &Leaf, rect: &Rect) -> bool {
        let meets = |piece: Convex| {
            Gauge::of_piece(piece, self.positions, tolerance(self.magnitude)).time_to(rect, self.motion) <= 1.0
        };
        match Form::of(leaf.shape, &mut FormStorage::default()) {
            Form::Convex(convex) => meets(convex),
            Form::Concave(ring) => {
                let is_near = |bounds: &Rect| self.brings((*bounds).into(), rect);
                // What no edge meets is inside all the time, or never.
                ring.any_edge(is_near, |edge| meets(Convex::sharp(&ends(ring.edge(edge)))))
                    || leaf.shape.contains_point((DRect::from(*rect).center() - self.positions.center()).round())
            }
        }
    }

    /// The collider's leaves that may meet a rect.
    pub fn scope_near(&self, rect: &Rect) -> Scope<'static> {
        Scope::within(DRect::from(*rect).spread(self.positions.swept(self.motion).reversed()), Grain::Cells)
    }

    /// Holds the collider at all the positions where the window starts.
    #[inline]
    pub fn bounds(&self, collider: &Collider) -> DRect {
        collider.extent.spread(self.positions)
    }

    /// False only if a piece of the collider never meets the rect.
    #[inline]
    pub fn brings(&self, piece: DRect, rect: &Rect) -> bool {
        piece.spread(self.positions).time_to(rect, self.motion) <= 1.0
    }

    /// The same for the whole collider and a leaf with these bounds.
    #[inline]
    pub fn admits_leaf(&self, bounds: &Rect) -> bool {
        self.leaf_sieve.is_none_or(|sieve| sieve.admits(bounds))
    }

    #[inline]
    pub fn admits_edges(&self, bounds: &Rect) -> bool {
        self.edge_sieve.is_none_or(|sieve| sieve.admits(bounds))
    }
}
