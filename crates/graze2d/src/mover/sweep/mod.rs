//! The first layer: where a shape on a straight path meets the solids. It changes nothing in the world, and knows
//! nothing of floors, responses or closures.
//!
//! The shape is shrunk to a point, its position, and each solid is grown to match, by `query::regions`. The grown solid is an
//! *obstacle*: all the positions at which the two would overlap.
//!
//! The work is done in f64, where a surface needs no skin: an obstacle stops only a path that goes deeper into it than
//! f64 noise. So a path along a row of tiles merely grazes them.
//!
//! | File | Job |
//! | --- | --- |
//! | `collider` | The moving shape, and the sizes of its rounding errors |
//! | `surroundings` | Which leaves of which bodies count, and where they are |
//! | `obstacle` | The regions near a path, each with the pieces and the leaf that it is of |
//! | `fetch` | Making those, for no more of the way than is cheap |
//! | `window` | Which solids one fetch is to take |
//! | `impact` | One path against one obstacle |
//! | `boxes` | The same, where the collider and the solid are rounded boxes |
//! | `cast` | One path against them all, nearest first |
//! | `lip` | Stepping round what sticks out only because of rounding |
//! | `untangle` | Taking a body out of solids that it is only just in, to the side that it came from |
//! | `turning` | The cast of a shape that turns, which needs none of the others |

mod boxes;
mod cast;
mod collider;
mod fetch;
mod impact;
mod lip;
mod obstacle;
mod surroundings;
mod turning;
mod untangle;
mod window;

pub use boxes::{Boxes, face_of_box};
pub use cast::{Cast, MAX_TIES, STRIDE};
pub use collider::{CONTACT_ULPS, Collider, RESTING_ULPS, can_move};
pub use impact::{Impact, ImpactFeature, Path, TIE_TOLERANCES};
pub use lip::Ledges;
pub use obstacle::{Enough, Obstacle, Obstacles, Summary};
pub use surroundings::{Among, PlacedLeaf, Surroundings};
pub use turning::{cast_turning, cast_turning_all, cuts_into_a_solid, longest_arms};
pub use untangle::TrueBody;
pub use window::Window;

use super::sorted_runs::SortedRuns;
use crate::math::{DVec2, Vec2};
use crate::mover::stance::BodyLeaf;
use crate::query::regions::Piece;
use crate::query::{Collide, Hit, RoundedBox};
use crate::shape::{DRect, FormStorage, Rect, Role, View};
use crate::sort::sort_by_key;
use alloc::vec::Vec;
use core::cell::Cell;

/// Decides, for a higher layer, whether a one-way solid stops a path.
pub trait Gate {
    /// The sweeper's [`nearby`](Sweeper::nearby) obstacles are those around the impact. `open` is the solid's normal.
    fn holds(&self, sweeper: &Sweeper, impact: &Impact, open: DVec2) -> bool;
}

/// How many of the last solids met are kept as possible causes of a failed search. A search for a way over a step makes a few more
/// probes and rays after the one that made it fail.
const CAUSES: usize = 4;

pub type Causes = [Option<BodyLeaf>; CAUSES];

/// A collider among the solids. It fetches those in one box from the world, and serves all casts in that box from them.
pub struct Sweeper<'a> {
    pub surroundings: Surroundings<'a>,
    pub collider: Collider<'a>,
    gate: &'a dyn Gate,
    buffers: &'a mut SweepBuffers,
    /// The positions for which the last fetch holds all that matters.
    area: DRect,
    /// Whether that is so only because the body is buried there.
    is_cut_short: bool,
    /// Whether a fetch has met too many solids. Later ones take no more than they must.
    is_crowded: bool,
    /// The first obstacle of the last fetch. Earlier ones are kept, as impacts refer to them.
    first_nearby: usize,
    /// The solids that the last probes and rays met, in a ring, and how many have been entered there.
    last_met: [Cell<Option<BodyLeaf>>; CAUSES],
    count_met: Cell<usize>,
}

/// A leaf of the last fetch.
#[derive(Clone, Copy)]
struct FetchedLeaf {
    leaf: BodyLeaf,
    role: Role,
    bounds: Rect,
    /// The index at which its obstacles begin, if it has any.
    first_obstacle: usize,
    /// What an exact test can read, and so need not place the leaf again.
    copy: LeafCopy,
}

#[derive(Clone, Copy)]
enum LeafCopy {
    /// It is its bounds.
    Bounds,
    /// It is whole in its first obstacle.
    Obstacle,
    None,
}

#[derive(Default)]
pub struct SweepBuffers {
    leaves: Vec<FetchedLeaf>,
    obstacles: Obstacles,
    /// The impacts that the current cast has yet to hand out, the nearest last.
    queue: Vec<Impact>,
    /// The leaves that the body has been let through.
    passed: SortedRuns<BodyLeaf>,
    /// The leaves that `Sweeper::without` is leaving out for now.
    left_out: Vec<BodyLeaf>,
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
            is_cut_short: false,
            is_crowded: false,
            first_nearby: 0,
            last_met: Default::default(),
            count_met: Cell::new(0),
        }
    }

    /// The obstacles of the last fetch that still count.
    pub fn nearby(&self) -> impl Iterator<Item = Obstacle<'_>> {
        let obstacles = &self.buffers.obstacles;
        (self.first_nearby..obstacles.len()).map(|index| obstacles.get(index)).filter(|one| self.counts(one.leaf))
    }

    /// False only if there is no sensor on a way.
    #[inline]
    pub fn may_have_sensors(&self, start: DVec2, motion: DVec2) -> bool {
        !self.area.holds(DRect::at(start).swept(motion)) || self.buffers.leaves.iter().any(|it| it.role == Role::Sensor)
    }

    /// The obstacle that an impact is on.
    #[inline]
    pub fn obstacle(&self, impact: &Impact) -> Obstacle<'_> {
        self.buffers.obstacles.get(impact.obstacle as usize)
    }

    /// From now on the leaf is not there.
    pub fn pass(&mut self, leaf: BodyLeaf) {
        self.buffers.passed.insert(leaf.whole());
        if self.is_cut_short {
            self.area = DRect::EMPTY;
        }
    }

    /// Whether the body has been let through anything.
    pub fn has_passed_any(&self) -> bool {
        !self.buffers.passed.is_empty()
    }

    #[inline]
    pub fn counts(&self, leaf: BodyLeaf) -> bool {
        (self.buffers.passed.is_empty() && self.buffers.left_out.is_empty()) || !self.is_left_out(leaf.whole())
    }

    fn is_left_out(&self, whole: BodyLeaf) -> bool {
        self.buffers.passed.contains(whole) || self.buffers.left_out.contains(&whole)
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
    fn note_met(&self, leaf: BodyLeaf) {
        let count = self.count_met.replace(self.count_met.get() + 1);
        self.last_met[count % CAUSES].set(Some(leaf));
    }

    /// Does some work as if these leaves were not there.
    pub fn without<R>(&mut self, leaves: &[BodyLeaf], work: impl FnOnce(&mut Self) -> R) -> R {
        let before = self.buffers.left_out.len();
        self.buffers.left_out.extend(leaves.iter().map(|leaf| leaf.whole()));
        let result = work(self);
        self.buffers.left_out.truncate(before);
        result
    }

    #[inline]
    pub fn contact_point(&self, impact: &Impact) -> DVec2 {
        self.obstacle(impact).contact_point(impact)
    }

    /// Visits the leaves that the body would overlap at a position, by the exact test, if they are `wanted`, until a visit
    /// returns true.
    #[inline]
    pub fn visit_overlapping(
        &mut self,
        position: Vec2,
        wanted: &dyn Fn(BodyLeaf, Role) -> bool,
        visit: &mut dyn FnMut(BodyLeaf, Role) -> bool,
    ) {
        if self.collider.magnitude(position.to_f64()) >= f32::MAX.into() {
            // Placing cuts the body off at the end of the number range, so it is not where the collider is.
            self.fetch_everything();
        } else {
            self.load(DRect::at(position.to_f64()));
        }
        if self.buffers.leaves.is_empty() {
            return;
        }
        let last = self.surroundings.with_body_at(position, |shape: View| {
            let bounds = shape.loose_bounds();
            let may_overlap = |other: &Rect| {
                DRect::from(bounds).overlaps((*other).into()) || other.is_saturated() || bounds.is_saturated()
            };
            self.buffers.leaves.iter().position(|solid @ &FetchedLeaf { leaf, role, .. }| {
                may_overlap(&solid.bounds)
                    && wanted(leaf, role)
                    && self.counts(leaf)
                    && self.overlaps((shape, position), solid)
                    && visit(leaf, role)
            })
        });
        // The next position asked about is most likely a neighbour, and in the same solid.
        if let Some(last) = last {
            self.buffers.leaves.swap(0, last);
        }
    }

    /// Puts the fetched leaves in order, for `obstacles_of`.
    pub fn sort_leaves(&mut self) {
        sort_by_key(&mut self.buffers.leaves, |fetched| fetched.leaf);
    }

    /// The obstacles that a leaf has made in the last fetch. The leaves must be sorted.
    pub fn obstacles_of(&self, leaf: BodyLeaf) -> impl Iterator<Item = Obstacle<'_>> {
        let SweepBuffers { leaves, obstacles, .. } = &*self.buffers;
        let place = leaves.binary_search_by_key(&leaf, |fetched| fetched.leaf);
        let first = place.map_or(obstacles.len(), |place| leaves[place].first_obstacle);
        (first..obstacles.len()).map(|index| obstacles.get(index)).take_while(move |obstacle| obstacle.leaf == leaf)
    }

    /// The exact test, for the body as it is placed at a position.
    fn overlaps(&self, (shape, position): (View, Vec2), solid: &FetchedLeaf) -> bool {
        let mut storage = FormStorage::default();
        match solid.copy {
            LeafCopy::Bounds => {
                let quick = RoundedBox::of(shape)
                    .filter(|it| it.radius() > 0.0)
                    .and_then(|it| it.overlaps_closely((&solid.bounds).into()));
                return quick.unwrap_or_else(|| shape.overlaps(&solid.bounds));
            }
            LeafCopy::Obstacle => {
                if let Some(body) = Piece::whole(shape, &mut storage) {
                    return self
                        .buffers
                        .obstacles
                        .get(solid.first_obstacle)
                        .is_overlapped_by(body.convex, position.to_f64());
                }
            }
            LeafCopy::None => {}
        }
        self.surroundings.with_leaf(solid.leaf, |other| shape.overlaps(&other.shape)) == Some(true)
    }

    /// The first hit of a ray, which has no width, on the leaves that are `wanted`. Touching counts.
    pub fn raycast(&self, from: DVec2, to: DVec2, wanted: impl Fn(&PlacedLeaf) -> bool) -> Option<Hit> {
        let (from, to) = (from.round(), to.round());
        let mut first = None::<(Hit, BodyLeaf)>;
        self.surroundings.visit_leaves(DRect::at(from.to_f64()), to.to_f64() - from.to_f64(), |solid| {
            if wanted(solid)
                && self.counts(solid.leaf)
                && let Some(hit) = solid.shape.raycast(from, to)
                && first.is_none_or(|(first, leaf)| (hit.time, solid.leaf) < (first.time, leaf))
            {
                first = Some((hit, solid.leaf));
            }
        });
        first.inspect(|&(_, leaf)| self.note_met(leaf)).map(|(hit, _)| hit)
    }
}
