//! Fetching the solids near some positions, as obstacles.
//!
//! Among tiles it pays to fetch more than is needed, once for a whole move. In terrain of pixels that could be a million obstacles,
//! most of them deep in the ground. So such a fetch is given up early, and the sweeper is *crowded* from then on: it fetches only
//! what the body's true outline comes near, on short stretches of its way.

use super::obstacle::Enough;
use super::window::Window;
use super::{FetchedLeaf, LeafCopy, Sweeper};
use crate::math::DVec2;
use crate::shape::{DRect, View};

/// A fetch takes in this share of the body's size, and so many resting gaps, around what is asked for. The short casts that
/// look for floors, lips and wedges then need no fetch of their own.
const SPARE_SHARE: f64 = 1.0 / 64.0;
const SPARE_GAPS: f64 = 64.0;

/// Obstacles with so many faces take about a fifth of a millisecond to make.
const MANY_FACES: usize = 8192;

/// A body that is only just in the ground still gets all of its obstacles, which tell what it rests on.
const FACES_IF_BURIED: usize = 1024;

/// A leaf counts as so many faces, since one that lies inside a concave body makes none.
const LEAF_FACES: usize = 2;

/// What a fetch does once it has made many faces.
#[derive(Clone, Copy)]
enum WhenMany {
    GoOn,
    GiveUp,
    /// It skips the rest of a solid body, once the collider is known to be buried in that body at all these positions.
    LeaveIfBurying(DRect),
}

impl Sweeper<'_> {
    /// Makes sure that all that matters at these positions has been fetched.
    #[inline]
    pub fn load(&mut self, positions: DRect) {
        if !self.try_load(positions) {
            self.load_tightly(positions);
        }
    }

    /// The same if that is cheap. Returns whether it was.
    #[inline]
    pub fn try_load(&mut self, positions: DRect) -> bool {
        self.area.holds(positions) || (!self.is_crowded && self.load_with_room(positions))
    }

    fn load_with_room(&mut self, positions: DRect) -> bool {
        let room = SPARE_SHARE * self.collider.size() + SPARE_GAPS * self.collider.resting_gap(positions.max);
        let area = positions.grown(room);
        let is_whole = self.try_fetch(area, DVec2::ZERO);
        if is_whole {
            self.area = area;
        }
        is_whole
    }

    #[cold]
    fn load_tightly(&mut self, positions: DRect) {
        let area = positions.grown(SPARE_GAPS * self.collider.resting_gap(positions.max));
        self.is_cut_short = !self.fetch(area, DVec2::ZERO, WhenMany::LeaveIfBurying(area));
        self.area = area;
    }

    /// Fetches what matters as the body moves on from a position.
    pub(super) fn fetch_along(&mut self, from: DVec2, motion: DVec2) {
        self.fetch(DRect::at(from), motion, WhenMany::LeaveIfBurying(DRect::at(from)));
    }

    pub(super) fn fetch_everything(&mut self) {
        self.fetch(DRect::at(DVec2::ZERO).grown(4.0 * f64::from(f32::MAX)), DVec2::ZERO, WhenMany::GoOn);
    }

    /// Fetches what matters as a box of positions moves by `motion`, if that is cheap. Returns whether it was.
    pub(super) fn try_fetch(&mut self, positions: DRect, motion: DVec2) -> bool {
        let is_whole = self.fetch(positions, motion, WhenMany::GiveUp);
        if !is_whole {
            self.buffers.obstacles.truncate(self.first_nearby);
            self.buffers.leaves.clear();
            self.is_crowded = true;
        }
        is_whole
    }

    /// Returns whether it left nothing out.
    #[inline]
    fn fetch(&mut self, positions: DRect, motion: DVec2, when_many: WhenMany) -> bool {
        let window = Window::new(&self.collider, positions, motion);
        if self.is_crowded {
            let collider = self.collider;
            window.with_sieves(&collider, |window| self.fetch_window(window, when_many))
        } else {
            self.fetch_window(&window, when_many)
        }
    }

    fn fetch_window(&mut self, window: &Window, when_many: WhenMany) -> bool {
        let super::SweepBuffers { leaves, obstacles, passed, .. } = &mut *self.buffers;
        leaves.clear();
        self.first_nearby = obstacles.len();
        self.area = DRect::EMPTY;
        self.is_cut_short = false;
        let mut enough = match when_many {
            WhenMany::GiveUp => Enough { faces: obstacles.face_count() + MANY_FACES, burying: None },
            _ => Enough::NEVER,
        };
        let mut body = None;
        let mut has_enough = false;
        let mut is_whole = true;
        // A closure must hear of every leaf that buries the body.
        let may_leave = self.surroundings.is_merging() || matches!(when_many, WhenMany::GiveUp);
        self.surroundings.visit_leaves_until(
            window.bounds(&self.collider),
            window.motion,
            window.leaf_sieve,
            &mut |solid| {
                // Each body has its own count, since no result may depend on their order.
                if let WhenMany::LeaveIfBurying(positions) = when_many
                    && body.replace(solid.leaf.body) != Some(solid.leaf.body)
                {
                    enough = Enough { faces: obstacles.face_count() + FACES_IF_BURIED, burying: Some(positions) };
                    has_enough = false;
                }
                if !passed.contains(solid.leaf.whole()) && window.admits_leaf(&solid.bounds) {
                    let first = obstacles.len();
                    enough.faces = enough.faces.saturating_sub(LEAF_FACES);
                    has_enough |= enough.burying.is_none() && obstacles.face_count() >= enough.faces;
                    has_enough = has_enough || obstacles.add(&self.collider, solid, window, enough);
                    is_whole &= !has_enough;
                    let copy = match solid.shape {
                        View::Rect(_) => LeafCopy::Bounds,
                        _ if obstacles.len() > first && obstacles.get(first).solid().neighbours.is_none() => {
                            LeafCopy::Obstacle
                        }
                        _ => LeafCopy::None,
                    };
                    leaves.push(FetchedLeaf {
                        leaf: solid.leaf,
                        role: solid.role,
                        bounds: solid.bounds,
                        first_obstacle: first,
                        copy,
                    });
                }
                has_enough && may_leave
            },
        );
        is_whole
    }
}
