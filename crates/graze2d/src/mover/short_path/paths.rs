//! A path among the solids of a vicinity. `faces` is asked first.

use super::faces::{Crossing, Ties};
use super::vicinity::Vicinity;
use crate::math::DVec2;
use crate::math::scalar::lesser;
use crate::mover::character::{Feet, is_from_open_side};
use crate::mover::sweep::{Impact, MAX_TIES, Path, STRIDE, Summary};
use crate::shape::{DRect, Role};

/// What is below a position.
#[derive(Clone, Copy)]
pub struct Below {
    /// Where the body would come to rest, and how far down that is.
    pub at: DVec2,
    pub distance: f64,
    /// Of the solids there, the one that would be its floor.
    pub best: Impact,
    pub is_touched: bool,
}

impl Vicinity<'_> {
    /// The impact that stops a leg. Where several faces are hit at once, the normal that is nearest to `up` goes first, or
    /// without that the most head-on.
    #[inline(always)]
    pub fn first_block(&mut self, start: DVec2, motion: DVec2, up: Option<DVec2>) -> Option<Option<Impact>> {
        self.load(start, motion)?;
        let preferred = up.unwrap_or_else(|| -(motion / motion.length()));
        let rank = |face: &Crossing| (-face.normal().dot(preferred), face.leaf);
        self.first_face(start, motion, Ties { slack: 0.0, favourite: None, rank })
            .or_else(|| self.first_solid(Path { preferred, ..Path::new(&self.collider, start, motion) }))
    }

    /// The nearest solid within `reach` below, of those in the vicinity. Any that the body touches is among them.
    #[inline(always)]
    pub fn below(&mut self, feet: &Feet, position: DVec2, reach: f64) -> Option<Option<Below>> {
        let gap = self.collider.resting_gap(position);
        let way_down = feet.way_down(reach, gap);
        let favourite = feet.last_floor.filter(|_| feet.keeps_floor);
        let rank = |face: &Crossing| (Some(face.leaf) != favourite, -face.room, face.leaf);
        let ties = Ties { slack: self.margin, favourite, rank };
        let is_upright = way_down.x == 0.0 || way_down.y == 0.0;
        let Some(face) = is_upright.then(|| self.first_face(position, way_down, ties)).flatten() else {
            return self.below_in_doubt(feet, position, way_down);
        };
        Some(face.map(|best| Below { at: best.at, distance: best.distance, best, is_touched: best.distance <= gap }))
    }

    #[inline(never)]
    fn below_in_doubt(&mut self, feet: &Feet, position: DVec2, way_down: DVec2) -> Option<Option<Below>> {
        let Some(nearest) = self.first_solid(Path::new(&self.collider, position, way_down))? else { return Some(None) };
        let obstacle = self.summary(&nearest);
        let gap = self.collider.contact_gap(position);
        let sliver = obstacle.sliver_width(&self.collider, &nearest);
        let store = self.surroundings.store();
        let best = self.best_tie(nearest, gap, |impact| feet.rank(store, impact, gap, sliver))?;
        let is_touched = feet.is_touched(position, self.collider.resting_gap(position), (&nearest, &obstacle), &best);
        let is_sure = nearest.depth <= gap && (!is_touched || self.covers(nearest.at));
        is_sure.then_some(Some(Below { at: nearest.at, distance: nearest.distance, best, is_touched }))
    }

    /// Finds all the impacts of a path, and takes the one that stops it.
    #[inline(never)]
    fn first_solid(&mut self, path: Path) -> Option<Option<Impact>> {
        self.find_impacts(&path);
        // The full stages compare only so many.
        (self.buffers.impacts.len() <= MAX_TIES).then_some(())?;
        while let Some(nearest) = self.buffers.impacts.iter().map(|impact| impact.distance).reduce(lesser) {
            let (tied_until, rank) = path.ties_at(nearest);
            let (index, _) = self.least(tied_until, rank)?;
            let impact = self.buffers.impacts.swap_remove(index);
            if self.is_within_a_stride(&impact).then(|| self.is_stopped_by(&impact))?? {
                return Some(Some(impact));
            }
        }
        Some(None)
    }

    #[inline(always)]
    fn find_impacts(&mut self, path: &Path) {
        let mut impacts = core::mem::take(&mut self.buffers.impacts);
        impacts.clear();
        let swept = DRect::at(path.start).swept(path.direction * path.length);
        if path.length > 0.0 {
            for (index, solid) in self.boxes().iter().enumerate() {
                if solid.bounds().overlaps(swept) {
                    impacts.extend(path.impact_on_boxes(&self.summary_of(solid), &self.pair_with(solid), index));
                }
            }
            for (obstacle, index) in self.polygons().zip(self.boxes().len()..) {
                impacts.extend(path.impact_within(swept, obstacle, index));
            }
        }
        self.buffers.impacts = impacts;
    }

    /// Of the `first` solid and the others that the last path meets within `slack` after it, the one of least `rank`.
    #[inline(always)]
    fn best_tie<K: PartialOrd>(&mut self, first: Impact, slack: f64, rank: impl Fn(&Impact) -> K) -> Option<Impact> {
        while let Some((index, least)) = self.least(first.distance + slack, &rank)
            && least < rank(&first)
        {
            let other = self.buffers.impacts.swap_remove(index);
            if self.is_stopped_by(&other)? {
                return Some(other);
            }
        }
        Some(first)
    }

    /// The index and the rank of the least of the impacts up to a distance.
    #[inline(always)]
    fn least<K: PartialOrd>(&self, furthest: f64, rank: impl Fn(&Impact) -> K) -> Option<(usize, K)> {
        let tied = self.buffers.impacts.iter().enumerate().filter(|(_, impact)| impact.distance <= furthest);
        let ranked = tied.map(|(index, impact)| (index, rank(impact)));
        ranked.reduce(|least, other| if other.1 < least.1 { other } else { least })
    }

    /// The full stages fetch a longer way in stretches, and find no tie across the end of one.
    #[inline(always)]
    pub fn is_within_a_stride(&self, impact: &Impact) -> bool {
        impact.distance <= 0.5 * STRIDE * self.collider.size()
    }

    #[inline(always)]
    fn is_stopped_by(&self, impact: &Impact) -> Option<bool> {
        if self.summary(impact).may_be_lip(&self.collider, impact) { None } else { self.holds(impact) }
    }

    /// False for a one-way solid that lets the body through.
    #[inline(always)]
    pub fn holds(&self, impact: &Impact) -> Option<bool> {
        match self.role(impact) {
            Role::Solid => Some(true),
            Role::OneWay(open) => self.one_way_holds(*impact, open.to_f64()),
            Role::Sensor => None,
        }
    }

    /// It gives up on a body that may be part of the way through another one-way solid.
    #[inline(never)]
    fn one_way_holds(&self, impact: Impact, open: DVec2) -> Option<bool> {
        if !is_from_open_side(&self.collider, self.settings.footing.as_ref(), &impact, open) {
            return Some(false);
        }
        let depth = DRect::at(impact.at).grown(0.5 * self.collider.resting_gap(impact.at));
        let may_be_inside = |other: Summary| {
            matches!(other.role, Role::OneWay(_)) && other.leaf != impact.leaf && other.bounds.holds(depth)
        };
        let boxes = self.boxes().iter().map(|solid| self.summary_of(solid));
        (!boxes.chain(self.polygons().map(|it| *it)).any(may_be_inside)).then_some(true)
    }
}
