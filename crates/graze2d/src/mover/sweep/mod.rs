//! The first layer: where a shape on a straight path meets the solids. It changes nothing in the world, and knows
//! nothing of floors, responses or closures.
//!
//! The shape is shrunk to a point, its position, and each solid is grown to match. The grown solid is an *obstacle*: all
//! the positions at which the two would overlap.
//!
//! ```text
//!      +---+                             .
//!      | . |--->  ####          becomes   `--->  ########
//!      +---+      ####                           ########
//!                                                ########
//! ```
//!
//! The work is done in f64, where a surface needs no skin: an obstacle stops only a path that goes deeper into it than
//! f64 noise. So a path along a row of tiles merely grazes them.
//!
//! | File | Job |
//! | --- | --- |
//! | `collider` | The moving shape, and the sizes of its rounding errors |
//! | `surroundings` | Which parts of which bodies count, and where they are |
//! | `piece`, `obstacle` | Cutting shapes into convex pieces, and making an obstacle of each two |
//! | `impact` | One path against one obstacle |
//! | `cast` | One path against them all, nearest first |
//! | `lip` | Stepping round what sticks out only because of rounding |
//! | `untangle` | Taking a body out of solids that it is only just in, to the side that it came from |
//! | `turning` | The cast of a shape that turns, which needs none of the others but `piece` |

mod cast;
mod collider;
mod impact;
mod lip;
mod obstacle;
mod piece;
mod surroundings;
mod turning;
mod untangle;

pub use cast::Cast;
pub use collider::{CONTACT_ULPS, Collider, RESTING_ULPS, can_move, tolerance};
pub use impact::{Impact, ImpactFeature};
pub use lip::Ledges;
pub use obstacle::{Obstacle, Obstacles, Window};
pub use piece::Split;
pub use surroundings::{Among, PartView, Surroundings};
pub use turning::cast_turning;
pub use untangle::TrueBody;

use super::sorted_runs::SortedRuns;
use crate::math::{DVec2, Vec2};
use crate::mover::stance::Part;
use crate::query::form::DRect;
use crate::query::{Collide, Hit};
use crate::shape::{Rect, Role, View};
use alloc::vec::Vec;
use core::cell::Cell;

/// A fetch takes in this share of the body's size, and so many resting gaps, around what is asked for. The short casts that
/// look for floors, lips and wedges then need no fetch of their own.
const SPARE_SHARE: f64 = 1.0 / 64.0;
const SPARE_GAPS: f64 = 64.0;

/// Decides, for a higher layer, whether a one-way solid stops a path.
pub trait Gate {
    /// The sweeper's [`nearby`](Sweeper::nearby) obstacles are those around the impact. `open` is the solid's normal.
    fn holds(&self, sweeper: &Sweeper, impact: &Impact, open: DVec2) -> bool;
}

/// A search for a way over a step ends with up to so many probes and rays after the one that went astray.
const CAUSES: usize = 4;

pub type Causes = [Option<Part>; CAUSES];

/// A collider among the solids. It fetches those in one box from the world, and serves all casts in that box from them.
pub struct Sweeper<'a> {
    pub surroundings: Surroundings<'a>,
    pub collider: Collider<'a>,
    gate: &'a dyn Gate,
    buffers: &'a mut SweepBuffers,
    /// The positions for which the last fetch holds all that matters.
    area: DRect,
    /// The first obstacle of the last fetch. Earlier ones are kept, as impacts refer to them.
    first_nearby: usize,
    /// The solids that the last probes and rays met, in a ring, and how many have been entered there.
    last_met: [Cell<Option<Part>>; CAUSES],
    count_met: Cell<usize>,
}

#[derive(Default)]
pub struct SweepBuffers {
    /// The parts of the last fetch, each with a box that holds it.
    parts: Vec<(Part, Role, Rect)>,
    obstacles: Obstacles,
    /// The impacts that the current cast has yet to hand out, the nearest last.
    queue: Vec<Impact>,
    /// The parts that the body has been let through.
    passed: SortedRuns<Part>,
    /// Those that are left out for a trial.
    left_out: Vec<Part>,
}

impl<'a> Sweeper<'a> {
    pub fn new(
        surroundings: Surroundings<'a>,
        collider: Collider<'a>,
        gate: &'a dyn Gate,
        buffers: &'a mut SweepBuffers,
    ) -> Self {
        buffers.obstacles.clear();
        buffers.passed.clear();
        buffers.left_out.clear();
        Self {
            surroundings,
            collider,
            gate,
            buffers,
            area: DRect::EMPTY,
            first_nearby: 0,
            last_met: Default::default(),
            count_met: Cell::new(0),
        }
    }

    /// Makes sure that all that matters at these positions has been fetched.
    #[inline]
    pub fn load(&mut self, positions: DRect) {
        if !self.area.holds(positions) {
            let room = SPARE_SHARE * self.collider.size() + SPARE_GAPS * self.collider.resting_gap(positions.max);
            self.fetch(positions.grown(room), DVec2::ZERO);
        }
    }

    /// Fetches what matters as a box of positions moves by `motion`.
    fn fetch(&mut self, positions: DRect, motion: DVec2) {
        let window = Window::new(&self.collider, positions, motion);
        let SweepBuffers { parts, obstacles, passed, .. } = &mut *self.buffers;
        parts.clear();
        self.first_nearby = obstacles.len();
        self.area = if motion == DVec2::ZERO { positions } else { DRect::EMPTY };
        self.surroundings.visit_parts(window.bounds(&self.collider), motion, |solid| {
            if !passed.contains(solid.part.whole()) {
                parts.push((solid.part, solid.role, solid.bounds));
                obstacles.add(&self.collider, solid, &window);
            }
        });
    }

    /// The obstacles of the last fetch that still count.
    pub fn nearby(&self) -> impl Iterator<Item = Obstacle<'_>> {
        let obstacles = &self.buffers.obstacles;
        (self.first_nearby..obstacles.len()).map(|index| obstacles.get(index)).filter(|one| self.counts(one.part))
    }

    /// The obstacle that an impact is on.
    #[inline]
    pub fn obstacle(&self, impact: &Impact) -> Obstacle<'_> {
        self.buffers.obstacles.get(impact.obstacle as usize)
    }

    /// From now on the part is not there.
    pub fn pass(&mut self, part: Part) {
        self.buffers.passed.insert(part.whole());
    }

    /// The surroundings with all cells merged, unless the body has been let through some.
    pub fn merged_surroundings(&self) -> Surroundings<'a> {
        if self.buffers.passed.is_empty() { self.surroundings.merging_below(f64::INFINITY) } else { self.surroundings }
    }

    #[inline]
    pub fn counts(&self, part: Part) -> bool {
        !self.buffers.passed.contains(part.whole()) && !self.buffers.left_out.contains(&part.whole())
    }

    /// Runs a search that is made of probes and rays. If it fails, returns the last solids that it met, latest first. One of them
    /// is why.
    pub fn attempt<R>(&mut self, search: impl FnOnce(&mut Self) -> Option<R>) -> Result<R, Causes> {
        self.count_met.set(0);
        let found = search(self);
        let earlier = |age: usize| self.last_met[self.count_met.get().checked_sub(age + 1)? % CAUSES].get();
        found.ok_or_else(|| core::array::from_fn(earlier))
    }

    #[inline]
    fn note_met(&self, part: Part) {
        let count = self.count_met.replace(self.count_met.get() + 1);
        self.last_met[count % CAUSES].set(Some(part));
    }

    /// Does some work as if these parts were not there.
    pub fn without<R>(&mut self, parts: &[Part], work: impl FnOnce(&mut Self) -> R) -> R {
        let before = self.buffers.left_out.len();
        self.buffers.left_out.extend(parts.iter().map(|part| part.whole()));
        let result = work(self);
        self.buffers.left_out.truncate(before);
        result
    }

    /// Where the two touch at an impact: for a face on a face, the middle of the stretch that they share.
    #[inline]
    pub fn contact_point(&self, impact: &Impact) -> DVec2 {
        let [first, last] = self.obstacle(impact).touch_points(impact.at, impact.normal);
        (first + last) * 0.5
    }

    /// Visits the parts that the body would overlap at a position, by the exact test, if they are `wanted`.
    #[inline]
    pub fn visit_overlapping(
        &mut self,
        position: Vec2,
        wanted: impl Fn(Part, Role) -> bool,
        mut visit: impl FnMut(Part, Role),
    ) {
        if self.collider.magnitude(position.to_f64()) >= f32::MAX.into() {
            // Placing cuts the body off at the end of the number range, so it is not where the collider is.
            self.fetch(DRect::at(DVec2::ZERO).grown(4.0 * f64::from(f32::MAX)), DVec2::ZERO);
            self.area = DRect::EMPTY;
        } else {
            self.load(DRect::at(position.to_f64()));
        }
        if self.buffers.parts.is_empty() {
            return;
        }
        self.surroundings.with_body_at(position, |shape: View| {
            let bounds = shape.loose_bounds();
            let may_overlap = |other: &Rect| {
                DRect::from(bounds).overlaps((*other).into()) || other.is_saturated() || bounds.is_saturated()
            };
            for &(part, role, other_bounds) in &self.buffers.parts {
                if may_overlap(&other_bounds)
                    && wanted(part, role)
                    && self.counts(part)
                    && self.surroundings.with_part(part, |other| shape.overlaps(&other.shape)) == Some(true)
                {
                    visit(part, role);
                }
            }
        });
    }

    /// The first hit of a ray, which has no width, on the parts that are `wanted`. Touching counts.
    pub fn raycast(&self, from: DVec2, to: DVec2, wanted: impl Fn(&PartView) -> bool) -> Option<Hit> {
        let (from, to) = (from.round(), to.round());
        let mut first = None::<(Hit, Part)>;
        self.surroundings.visit_parts(DRect::at(from.to_f64()), to.to_f64() - from.to_f64(), |solid| {
            if wanted(solid)
                && self.counts(solid.part)
                && let Some(hit) = solid.shape.raycast(from, to)
                && first.is_none_or(|(first, part)| (hit.time, solid.part) < (first.time, part))
            {
                first = Some((hit, solid.part));
            }
        });
        first.inspect(|&(_, part)| self.note_met(part)).map(|(hit, _)| hit)
    }
}
