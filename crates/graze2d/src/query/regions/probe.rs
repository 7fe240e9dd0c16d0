//! Looking among the solids for a region that covers one point.
//!
//! A probe goes down the trees of the solids, first where the shape may be deepest, and so reads few of them. A full cell of a
//! grid is then grown into a block, in the grid's own frame.

use super::budget::{Budget, EDGE_COST, FACE_COST, REGION_COST, is_in};
use super::burial::{buries, cell_around, witness};
use super::piece::clip_to_horizon;
use super::region::{Face, Region, push_faces, tolerance};
use crate::math::scalar::{greater, lesser, round};
use crate::math::{DVec2, Few};
use crate::query::composite::{Grain, Scope, Sieve};
use crate::query::convex::Goal;
use crate::query::fast;
use crate::query::gauge::{Gauge, extent_of};
use crate::shape::{Circle, Composite, Convex, DRect, Form, FormStorage, Leaf, Rect, Ring, View, ends};
use alloc::vec::Vec;
use core::cell::Cell;

/// A face of a new region costs so many looks, for its exact order and its normal.
const NEW_FACE_LOOKS: usize = 4;

/// The work that goes into finding a deeper region than the first. A deeper one takes the search further.
const PATIENCE: usize = 1500;

/// The work that goes into finding more touches than the first. It is enough for a face on two thousand cells.
const TOUCH_PATIENCE: usize = 700_000;

/// Once a concave shape has been tried on so many leaves, their boxes get an exact test first, at this cost.
const FEW_MISSES: usize = 16;
const EXACT_TEST_COST: usize = 150;

/// A block reaches this many times as far as the shape does from the search's origin.
const BLOCK_REACHES: f64 = 4.0;

/// Whether the full cells of a grid may be taken together.
#[derive(Clone, Copy, PartialEq)]
pub enum Grouping {
    Merged,
    Single,
}

/// A region that has been found, and the room to find the next one in.
#[derive(Default)]
pub(super) struct Find {
    pub faces: Vec<Face>,
    pub radius: f64,
    /// The largest coordinate that it was made from.
    pub magnitude: f64,
    candidate: Vec<Face>,
}

impl Find {
    pub fn region(&self) -> Region<'_> {
        Region { faces: &self.faces, radius: self.radius }
    }
}

/// Is told each region that touches the point or covers it, without the margin, and the pieces of the shape and the solid that it is of.
/// Returns whether it has had enough.
pub(super) type OnTouch<'a> = &'a mut dyn FnMut(Region, [Convex; 2]) -> bool;

/// A shape at an offset. The caller of a search [offers](Self::offer) it the solids that may be near.
pub struct Probe<'a> {
    pub(super) shape: View<'a>,
    pub(super) offset: DVec2,
    pub(super) margin: f64,
    /// How far the search has come from its origin.
    pub distance: f64,
    /// Whether the search is about to ask for other points as far out, on all sides.
    pub is_circling: bool,
    pub budget: &'a Budget,
    /// The largest coordinate in play.
    pub(super) magnitude: f64,
    pub(super) find: &'a mut Find,
    /// The clearance that a region must beat.
    pub(super) clearance: f64,
    /// Once there is a find, the work at which to be content with it.
    pub(super) deadline: Option<usize>,
    /// With this the probe looks for no cover.
    pub(super) on_touch: Option<OnTouch<'a>>,
}

/// Which of two pieces is the shape's. The first is shifted, by the offset if it is the shape's and otherwise by its reverse.
#[derive(Clone, Copy, PartialEq)]
enum Order {
    ShapeFirst,
    SolidFirst,
}

/// Leads a probe down a tree, and turns it away from every box once its deadline has passed.
struct Guide<'a> {
    gauge: Gauge,
    budget: &'a Budget,
    box_cost: usize,
    deadline: Cell<Option<usize>>,
}

impl Guide<'_> {
    fn gap_to(&self, bounds: &Rect) -> f64 {
        self.budget.spend(self.box_cost);
        let is_late = self.deadline.get().is_some_and(|deadline| self.budget.spent() > deadline);
        if is_late { f64::INFINITY } else { self.gauge.gap_to(bounds) }
    }
}

impl<'a> Probe<'a> {
    /// Holds all solids that can matter.
    pub fn area(&self) -> DRect {
        extent_of(self.shape).shifted(self.offset).grown(self.margin + self.tolerance())
    }

    /// Whether no further solid will be looked at.
    pub fn is_content(&self) -> bool {
        self.deadline.is_some_and(|deadline| self.budget.spent() > deadline)
    }

    /// Offers the leaves of a solid that `count`.
    pub fn offer(&mut self, solid: View, grouping: Grouping, counts: &mut dyn FnMut(&Leaf) -> bool) {
        match (self.shape.composite(), solid.composite()) {
            (_, None) if !counts(&Leaf::whole(solid)) => {}
            (None, None) => self.try_leaves(self.shape, solid, Order::ShapeFirst),
            (None, Some(solids)) => self.try_composite(self.shape, &solids, Order::ShapeFirst, grouping, counts),
            (Some(own), None) => self.try_composite(solid, &own, Order::SolidFirst, Grouping::Merged, &mut |_| true),
            (Some(own), Some(solids)) => {
                let near = extent_of(solid).shifted(-self.offset).grown(self.margin + self.tolerance());
                own.any_leaf(&Scope::within(near, Grain::Blocks), &mut |leaf| {
                    self.try_composite(leaf.shape, &solids, Order::ShapeFirst, grouping, counts);
                    self.is_content()
                });
            }
        }
    }

    fn try_composite(
        &mut self,
        first: View,
        second: &Composite,
        order: Order,
        grouping: Grouping,
        counts: &mut dyn FnMut(&Leaf) -> bool,
    ) {
        let gauge = Gauge::new(first, DRect::at(order.shift(self.offset)), self.margin);
        let area = gauge.bounds();
        let guide = self.guide(gauge, 2 * EDGE_COST);
        let back = -order.shift(self.offset);
        let room = self.margin + self.tolerance();
        let misses = Cell::new(0);
        // A concave shape's gauge is its box, which may hold a whole level that the shape does not reach.
        let is_passed_by = |bounds: &Rect| {
            guide.budget.spend(EXACT_TEST_COST);
            !may_come_within(first, room, DRect::from(*bounds).shifted(back))
        };
        let bound = |bounds: &Rect| match guide.gap_to(bounds) {
            gap if gap < 0.0 && misses.get() > FEW_MISSES && is_passed_by(bounds) => f64::INFINITY,
            gap => gap,
        };
        let mut deepest = None;
        second.cheapest_first(area.grown(self.tolerance()), self.limit_for_leaves(), &bound, &mut |leaf| {
            let before = self.clearance;
            if counts(leaf) {
                self.try_leaves(first, leaf.shape, order);
            }
            misses.set(misses.get() + usize::from(!first.is_convex()));
            deepest = (self.clearance < before).then_some(leaf.id).or(deepest);
            guide.deadline.set(self.deadline);
            self.limit_for_leaves()
        });
        if let Some(id) = deepest.filter(|_| grouping == Grouping::Merged) {
            let reach = BLOCK_REACHES * (self.distance + area.size().magnitude());
            let deadline = self.deadline.take();
            let words = second.with_block_around(id, reach, &mut |block| self.try_leaves(first, block.shape, order));
            self.deadline = deadline;
            self.budget.spend(words);
        }
    }

    fn try_leaves(&mut self, first: View, second: View, order: Order) {
        let clipped = clip_to_horizon(second, self.magnitude);
        let [mut first_storage, mut second_storage] = [(); 2].each(|()| FormStorage::default());
        let first = Form::of(first, &mut first_storage);
        let second = Form::of(clipped.as_ref().map_or(second, View::Rect), &mut second_storage);
        match (first, second) {
            (Form::Convex(first), Form::Convex(second)) => _ = self.try_pieces(first, second, order),
            (Form::Convex(piece), Form::Concave(ring)) => self.try_convex(piece, ring, order),
            (Form::Concave(ring), Form::Convex(piece)) => self.try_convex(piece, ring, order.swapped()),
            (Form::Concave(first), Form::Concave(second)) => {
                self.try_rings(first, second, order);
                self.try_loops(first, second, order);
                self.try_loops(second, first, order.swapped());
            }
        }
    }

    fn try_convex(&mut self, piece: Convex, ring: &Ring, order: Order) {
        self.try_edges(piece, ring, order, &mut |_, _| ());
        self.try_burial(piece.inner_point(), ring, order);
    }

    fn try_rings(&mut self, first: &Ring, second: &Ring, order: Order) {
        let budget = self.budget;
        let shift = order.shift(self.offset);
        let room = self.margin + self.tolerance();
        let is_near = |own: &Rect| {
            let area = DRect::from(*own).shifted(shift).grown(room);
            second.any_edge(|other| is_in(area, other, budget), |_| true)
        };
        let try_edge = |index: usize| {
            // A ring can also get inside another through vertices, so that edges only touch.
            self.try_edges(Convex::sharp(&ends(first.edge(index))), second, order, &mut |probe, other| {
                probe.try_burial(witness(first, index), second, order);
                probe.try_burial(witness(second, other), first, order.swapped());
            });
            self.is_content()
        };
        first.any_edge(is_near, try_edge);
    }

    /// Where no edges meet, a whole loop may be buried.
    fn try_loops(&mut self, inner: &Ring, outer: &Ring, order: Order) {
        if self.deadline.is_none() {
            let area = DRect::from(outer.loose_bounds()).shifted(-order.shift(self.offset));
            let area = area.grown(self.margin + self.tolerance());
            let budget = self.budget;
            inner.any_loop(
                |bounds| is_in(area, bounds, budget),
                |first| {
                    self.try_burial(witness(inner, first), outer, order);
                    self.deadline.is_some()
                },
            );
        }
    }

    /// `touched` is told the edges that the piece touches.
    fn try_edges(&mut self, piece: Convex, ring: &Ring, order: Order, touched: &mut dyn FnMut(&mut Self, usize)) {
        let gauge = Gauge::of_piece(piece, DRect::at(order.shift(self.offset)), self.margin);
        let guide = self.guide(gauge, EDGE_COST);
        ring.least_edge(self.limit(), &|bounds| guide.gap_to(bounds), &mut |index| {
            if self.try_pieces(piece, Convex::sharp(&ends(ring.edge(index))), order) {
                touched(self, index);
            }
            guide.deadline.set(self.deadline);
            self.limit()
        });
    }

    /// Returns whether the two touch or overlap.
    fn try_pieces(&mut self, first: Convex, second: Convex, order: Order) -> bool {
        let [mover, solid] = if order == Order::ShapeFirst { [first, second] } else { [second, first] };
        self.budget.spend(REGION_COST + NEW_FACE_LOOKS * FACE_COST * (mover.core.len() + solid.core.len()));
        let faces = &mut self.find.candidate;
        faces.clear();
        let bounds = push_faces(faces, mover, solid);
        let bare_radius = f64::from(mover.radius) + f64::from(solid.radius);
        let region = Region { faces, radius: bare_radius + self.margin };
        let magnitude = greater(self.magnitude, bounds.magnitude() + region.radius);
        let clearance = region.clearance(self.offset);
        let is_touching = clearance <= tolerance(magnitude);
        match &mut self.on_touch {
            Some(on_touch) if is_touching => {
                let has_enough = on_touch(Region { radius: bare_radius, ..region }, [mover, solid]);
                let deadline = self.deadline.unwrap_or(self.budget.spent().saturating_add(TOUCH_PATIENCE));
                self.deadline = Some(if has_enough { 0 } else { deadline });
            }
            Some(_) => {}
            None => {
                let radius = region.radius;
                self.keep_if_deeper(clearance, radius, magnitude);
            }
        }
        is_touching
    }

    /// The `witness` is a point of the first shape. A cell is the last resort, as it is dear and covers least.
    fn try_burial(&mut self, witness: DVec2, ring: &Ring, order: Order) {
        let magnitude = greater(self.magnitude, ring.loose_bounds().magnitude().into());
        let point = witness + order.shift(self.offset);
        if self.deadline.is_some() || self.on_touch.is_some() || !buries(ring, point, tolerance(magnitude), self.budget)
        {
            return;
        }
        let faces = &mut self.find.candidate;
        cell_around(ring, point, faces, self.budget);
        for face in faces.iter_mut() {
            let [start, end, normal] = [face.start, face.end, face.normal].each(|vector| order.shift(vector));
            *face = Face { start, end, normal }.shifted(self.offset);
        }
        let clearance = Region { faces, radius: self.margin }.clearance(self.offset);
        self.keep_if_deeper(clearance, self.margin, magnitude);
    }

    fn keep_if_deeper(&mut self, clearance: f64, radius: f64, magnitude: f64) {
        if clearance < self.clearance && clearance < -tolerance(magnitude) {
            let find = &mut *self.find;
            core::mem::swap(&mut find.faces, &mut find.candidate);
            (find.radius, find.magnitude, self.clearance) = (radius, magnitude, clearance);
            self.deadline.get_or_insert(self.budget.spent().saturating_add(PATIENCE));
        }
    }

    fn guide(&self, gauge: Gauge, box_cost: usize) -> Guide<'a> {
        self.budget.spend(REGION_COST);
        Guide { gauge, budget: self.budget, box_cost, deadline: Cell::new(self.deadline) }
    }

    /// The greatest gap at which an edge is still of interest. One that only touches may show that a ring is buried.
    fn limit(&self) -> f64 {
        if self.is_content() {
            f64::NEG_INFINITY
        } else if self.deadline.is_none() || self.on_touch.is_some() {
            self.tolerance()
        } else {
            self.clearance - self.tolerance()
        }
    }

    /// The same for a leaf. One that only touches covers nothing.
    fn limit_for_leaves(&self) -> f64 {
        if self.on_touch.is_some() { self.limit() } else { lesser(self.limit(), -0.5 * self.tolerance()) }
    }

    fn tolerance(&self) -> f64 {
        tolerance(self.magnitude)
    }
}

/// False only if a shape is further than `room` from an area.
fn may_come_within(shape: View, room: f64, area: DRect) -> bool {
    // Far from the origin a margin can be many cells wide. The corners of a grown box would then let in thousands of them.
    let meets_disc = || {
        let center = area.center().round();
        let radius = room + 0.5 * area.size().length() + (center.to_f64() - area.center()).length();
        let disc = Circle::try_new(center, round(radius).next_up());
        disc.ok().is_none_or(|disc| fast::meets(shape, View::Circle(&disc), Goal::Touch))
    };
    Sieve::Shape(shape).admits(&area.grown(room).covering_rect()) && (room < area.size().magnitude() || meets_disc())
}

impl Order {
    fn swapped(self) -> Self {
        if self == Self::ShapeFirst { Self::SolidFirst } else { Self::ShapeFirst }
    }

    /// How far the first is shifted against the second, when the shape is at an offset.
    fn shift(self, offset: DVec2) -> DVec2 {
        if self == Self::ShapeFirst { offset } else { -offset }
    }
}
