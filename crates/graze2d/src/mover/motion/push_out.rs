//! Getting out of solids, to the nearest free position that is not on the far side of a *wall*: a solid of a fixed body.
//!
//! Which side of a wall is the body's own is told by up to two *anchors*, points of the body that are in no wall: the one
//! nearest its centre, and one just above whatever it rests on. Each must have a clear line to where it ends up. A body
//! without an anchor is wholly buried. If it was put there it may come out anywhere, but one that was crushed knows its [`Side`].
//! No body is pushed into a one-way solid that holds it.
//!
//! The way out is no longer than the mover's `max_push_out`, nor, for an anchored body in a wall, than the body's own size.
//! That is its longer side, or its width along the way out if that is more: a box in a slanted wall needs up to its diagonal.

use super::Motion;
use super::free_space::FreeSpotSearch;
use super::settle::{ROOMY_GAPS, WEDGE_GAPS};
use crate::math::scalar::{greater, lesser};
use crate::math::{DVec2, Vec2};
use crate::mover::stance::BodyLeaf;
use crate::mover::sweep::{PlacedLeaf, Sweeper};
use crate::query::{Collide, Grain, Hit, Scope, contact_within};
use crate::shape::{DRect, Form, FormStorage, Leaf, Role, View};
use crate::sort::{sort, sort_by_key};
use alloc::vec::Vec;

/// No two f32 positions are further apart.
const EVERYWHERE: f64 = 4.0 * f32::MAX as f64;

/// Of a compound's leaves, of a polygon's vertices, and of the points that a body rests on, this many are tried as anchors.
const MAX_ANCHORS_TRIED: usize = 16;

/// An anchor lies this share of the body's width above what it rests on: well clear of that, and below a ceiling that it fits under.
const ANCHOR_SHARE: f64 = 0.25;

/// A way out within 41° of the way that a body is pressed leads to its own side. Within 41° of the opposite, it leads through the
/// solid that presses it.
const SIDE_COS: f64 = 0.75;

/// How a move begins.
#[derive(Clone, Copy)]
pub enum Start {
    Free,
    /// Rounding has made its gap too narrow. It moves on all the same.
    Pinched,
    /// With its side, unless it has none because it was put wholly inside solids.
    Crushed(Option<Side>),
}

/// What a crushed body knows of where it belongs.
#[derive(Clone, Copy)]
pub struct Side {
    /// How far a platform would have pushed it, had there been room. Zero if no platform did it.
    pub pressed_by: DVec2,
}

impl Motion<'_, '_> {
    /// Reports what the body starts in, and moves it out of what blocks it by up to `limit`.
    #[inline]
    pub fn push_out(&mut self, limit: f64, side: Option<Side>) -> Start {
        self.list_overlapped();
        if self.buffers.overlapped.is_empty() { Start::Free } else { self.leave_overlapped(limit, side) }
    }

    /// Moves a body that a platform has pressed into to the nearest room within `limit` on its own side, if there is any.
    pub fn find_room(&mut self, limit: f64, side: Side) {
        self.list_overlapped();
        // A body that is wholly inside the platform does not leap out sideways, however fast the platform is.
        let aside = self.sweeper.collider.size() - self.resting_gap();
        let position = self.exit_to(side, limit, aside).unwrap_or(self.outcome.position);
        self.outcome.position = position;
        self.teleport(position.to_f64());
    }

    #[inline]
    fn list_overlapped(&mut self) {
        self.list_overlapped_at(self.outcome.position, |role| !matches!(role, Role::OneWay(_)));
    }

    /// Fills `overlapped` with the leaves that the body would overlap at a position, if their role `counts`.
    pub(super) fn list_overlapped_at(&mut self, position: Vec2, counts: impl Fn(Role) -> bool) {
        let overlapped = &mut self.buffers.overlapped;
        overlapped.clear();
        let mut list = |leaf: BodyLeaf, role: Role| {
            overlapped.push((leaf, role));
            false
        };
        self.sweeper.visit_overlapping(position, &|_, role| counts(role), &mut list);
    }

    fn leave_overlapped(&mut self, limit: f64, side: Option<Side>) -> Start {
        let position = self.outcome.position;
        let mut is_blocked = false;
        let mut is_in_a_wall = false;
        sort_by_key(&mut self.buffers.overlapped, |&(leaf, _)| leaf);
        for index in 0..self.buffers.overlapped.len() {
            let (leaf, role) = self.buffers.overlapped[index];
            // Another leaf of the same part may just have been let through.
            if self.sweeper.counts(leaf) && self.report_overlap(leaf, role, position) {
                is_blocked = true;
                is_in_a_wall |= self.sweeper.surroundings.with_leaf(leaf, |solid| solid.is_fixed) == Some(true);
            }
        }
        if !is_blocked {
            return Start::Free;
        }

        if side.is_none() && self.is_newly_pinched() {
            return Start::Pinched;
        }

        let is_pressed = side.is_some_and(|side| side.pressed_by != DVec2::ZERO);
        let anchors = if is_pressed { [None; 2] } else { self.anchors() };
        let size = self.sweeper.collider.size();
        let exit = match side {
            Some(side) if anchors == [None; 2] => {
                let diagonal = self.sweeper.collider.extent.size().length();
                self.exit_to(side, lesser(limit, diagonal + side.pressed_by.length()), size)
            }
            _ => self.exit_by_anchors(anchors, limit, is_in_a_wall),
        };
        self.outcome.position = exit.unwrap_or(position);
        self.teleport(self.outcome.position.to_f64());
        if exit.is_some() {
            return Start::Free;
        }
        self.outcome.crushed = true;
        self.outcome.stop();
        Start::Crushed(side.or((anchors != [None; 2]).then_some(Side { pressed_by: DVec2::ZERO })))
    }

    /// Whether it overlaps by rounding alone, and no nudge frees it. A shift of the origin or a teleport can leave it so.
    fn is_newly_pinched(&mut self) -> bool {
        let position = self.outcome.position;
        if !self.is_barely_in_all(position) {
            return false;
        }
        let has_room = self.nearest_free_position(WEDGE_GAPS * self.resting_gap()).is_some();
        self.teleport(position.to_f64());
        !has_room && self.allow_pinch()
    }

    fn exit_by_anchors(&mut self, anchors: [Option<DVec2>; 2], mut limit: f64, is_in_a_wall: bool) -> Option<Vec2> {
        let collider = self.sweeper.collider;
        let gap = self.resting_gap();
        let is_limited_by_size = is_in_a_wall && anchors != [None; 2];
        if is_limited_by_size {
            limit = lesser(limit, collider.extent.size().length() + gap);
        }
        let is_within_own_size = |way: DVec2| {
            way.length() <= collider.size() + gap || way.length() <= collider.width_along(way.unit()) + gap
        };
        let origin = self.position;
        let stays_on_its_side = |sweeper: &Sweeper, exit: DVec2| {
            let way = exit - origin;
            (!is_limited_by_size || is_within_own_size(way))
                && anchors.into_iter().flatten().all(|anchor| has_clear_line(sweeper, anchor, way, is_wall))
        };
        self.nearest_free(
            FreeSpotSearch { heeds_one_ways: true, ..FreeSpotSearch::around(origin, limit) },
            &stays_on_its_side,
        )
    }

    /// Finds a way out for a crushed body. It goes the way that it was pressed, or up to `aside` in another, but never back through
    /// the solid that pressed it. Its centre crosses no solid other than those that it is in by more than rounding.
    fn exit_to(&mut self, side: Side, limit: f64, aside: f64) -> Option<Vec2> {
        let origin = self.position;
        let center = self.sweeper.collider.extent.center() + origin;
        self.forget_grazed(self.outcome.position);
        let mut overlapped = core::mem::take(&mut self.buffers.overlapped);
        sort_by_key(&mut overlapped, |&(leaf, _)| leaf);
        let is_another = |solid: &PlacedLeaf| {
            solid.role == Role::Solid
                && overlapped.binary_search_by_key(&solid.leaf, |&(leaf, _)| leaf).is_err()
                && !solid.shape.contains_point(center.round())
        };
        let is_on_its_side = |sweeper: &Sweeper, exit: DVec2| {
            let way = exit - origin;
            let onwards = way.dot(side.pressed_by);
            let straight = SIDE_COS * way.length() * side.pressed_by.length();
            (onwards > straight || (onwards >= -straight && way.length() <= aside))
                && has_clear_line(sweeper, center, way, is_another)
        };
        let exit = self.nearest_free(
            FreeSpotSearch { heeds_one_ways: true, ..FreeSpotSearch::around(origin, limit) },
            &is_on_its_side,
        );
        self.buffers.overlapped = overlapped;
        exit
    }

    /// Tells the caller of a leaf that the body starts in. True if that blocks it.
    fn report_overlap(&mut self, leaf: BodyLeaf, role: Role, position: Vec2) -> bool {
        let is_first = role != Role::Sensor && self.outcome.hit.is_none();
        let hit = (self.respond.is_some() || is_first).then(|| self.contact_hit(leaf, position, 0.0));
        let hit = Hit { started_inside: true, ..hit.unwrap_or(Hit::new(0.0, position, Vec2::ZERO, 0.0)) };
        if role == Role::Sensor {
            self.report_sensor(leaf, hit);
            return false;
        }
        let blocks = self.ask(leaf, hit.normal.to_f64(), |_| hit).blocks();
        if blocks {
            self.outcome.hit.get_or_insert((leaf.body, hit));
        }
        blocks
    }

    /// The hit on a leaf that the body overlaps at a position.
    pub fn contact_hit(&self, leaf: BodyLeaf, position: Vec2, time: f32) -> Hit {
        let surroundings = &self.sweeper.surroundings;
        let budget = &self.buffers.search.budget;
        let contact = surroundings.with_body_at(position, |shape| {
            // A closure may be told of thousands of pixels. Past the budget, the way out of each is that of the body's box.
            let bounds = shape.loose_bounds();
            let shape = if budget.is_spent() && !shape.is_convex() { View::Rect(&bounds) } else { shape };
            surroundings.with_leaf(leaf, |solid| contact_within(shape, solid.shape, budget))
        });
        let (point, normal) = contact.flatten().map_or_else(Default::default, |it| (it.points()[0], it.normal));
        surroundings.naming(leaf, Hit::new(time, point, normal, self.sweeper.collider.magnitude(position.to_f64())))
    }

    /// The nearest f32 position within `limit` at which the body is free.
    pub fn nearest_free_position(&mut self, limit: f64) -> Option<Vec2> {
        self.nearest_free(FreeSpotSearch::around(self.position, limit), &|_, _| true)
    }

    /// The same for a body that has just been turned or shifted, and that some one-way solids hold too.
    pub fn nearest_room(&mut self, limit: f64, holding: &[BodyLeaf]) -> Option<Vec2> {
        let position = self.outcome.position;
        if self.has_room_at(position, holding) {
            return Some(position);
        }
        let search = FreeSpotSearch { holding, ..FreeSpotSearch::around(self.position, limit) };
        let room = (limit > 0.0).then(|| self.nearest_free(search, &|_, _| true))??;
        if holding.is_empty() || self.has_room_at(room, holding) {
            return Some(room);
        }
        // Rounding keeps the body out of solids, but may have put it back into a one-way one.
        let margin = ROOMY_GAPS * self.resting_gap();
        self.nearest_free(FreeSpotSearch { margin, ..search }, &|_, _| true).or(Some(room))
    }

    fn has_room_at(&self, position: Vec2, holding: &[BodyLeaf]) -> bool {
        let surroundings = &self.sweeper.surroundings;
        surroundings.with_body_at(position, |shape| {
            let overlaps =
                |&leaf: &BodyLeaf| surroundings.with_leaf(leaf, |solid| shape.overlaps(&solid.shape)) == Some(true);
            surroundings.first_overlapped(shape).is_none() && !holding.iter().any(overlaps)
        })
    }

    /// Refills `holding` with the one-way solids within reach that have the body on their open side, in order.
    pub fn list_holding(&mut self, reach: f64, holding: &mut Vec<BodyLeaf>) {
        let (position, gap) = (self.position, self.resting_gap());
        let offsets = DRect::at(position).grown(reach);
        holding.clear();
        // Making obstacles of all that is in reach is dear among pixels, and most levels have no one-way solid there.
        if !self.sweeper.surroundings.may_have_one_way_in(self.sweeper.collider.extent.spread(offsets).grown(gap)) {
            return;
        }
        self.sweeper.load(offsets);
        holding.extend(self.sweeper.nearby().filter(|it| it.is_open_to(position, gap)).map(|it| it.leaf));
        sort(holding);
        for entered in self.sweeper.nearby().filter(|it| it.clearance(position) < -gap) {
            holding.retain(|&leaf| leaf != entered.leaf);
        }
    }

    /// The nearest free position of those that `accept` takes.
    fn nearest_free(&mut self, search: FreeSpotSearch, accept: &dyn Fn(&Sweeper, DVec2) -> bool) -> Option<Vec2> {
        let mut search = FreeSpotSearch { limit: lesser(search.limit, EVERYWHERE), ..search };
        // The nearest way out may lead to a pocket that holds no f32 position. Then a roomier one is needed.
        for _ in 0..2 {
            let sweeper = &self.sweeper;
            let exit = self.buffers.search.nearest(sweeper, &search, &|exit| accept(sweeper, exit))?;
            self.teleport(exit);
            if let Some(position) = self.settle_nearby() {
                return Some(position);
            }
            search.margin = self.sweeper.collider.resting_gap(exit);
        }
        None
    }

    fn anchors(&mut self) -> [Option<DVec2>; 2] {
        let center = self.sweeper.collider.extent.center() + self.position;
        [self.open_point_near(center), self.point_above_support(center)]
    }

    /// The point of the body that is nearest its centre, of those that are in no fixed solid.
    fn open_point_near(&mut self, center: DVec2) -> Option<DVec2> {
        let collider = self.sweeper.collider;
        let position = self.position;
        let is_in_body = |point: DVec2| collider.shape.contains_point((point - position).round());
        // A margin closes the seams between tiles.
        let margin = self.resting_gap();
        let around = FreeSpotSearch::around(center, 0.5 * collider.extent.size().length());
        let search = FreeSpotSearch { margin, is_for_a_point: true, ..around };
        let nearest = self.buffers.search.nearest(&self.sweeper, &search, &is_in_body);
        nearest.filter(|&point| is_in_body(point)).or_else(|| {
            // The search tries few points of each surface, and can miss a corner that just pokes out.
            let nearest_open = self.buffers.search.nearest(&self.sweeper, &search, &|_| true).unwrap_or(center);
            // Opposite corners of the bounds are equally near the centre, and rounding must not choose between them.
            let is_nearer = |point: DVec2, other: DVec2| {
                let lead = (other - nearest_open).length() - (point - nearest_open).length();
                if lead.abs() > margin { lead > 0.0 } else { point.y > other.y }
            };
            let mut best = None::<DVec2>;
            let mut leaves_left = MAX_ANCHORS_TRIED;
            let try_vertices = |leaf: &Leaf| {
                let mut storage = FormStorage::default();
                let form = Form::of(leaf.shape, &mut storage);
                let vertices = (0..form.len()).step_by(form.len().div_ceil(MAX_ANCHORS_TRIED));
                for origin in vertices.map(|index| form.vertex(index).to_f64() + position) {
                    if best.is_none_or(|best| is_nearer(origin, best))
                        && self.buffers.search.is_free(&self.sweeper, &FreeSpotSearch { origin, ..search })
                    {
                        best = Some(origin);
                    }
                }
                leaves_left -= 1;
                leaves_left == 0
            };
            collider.shape.any_leaf(|| Scope::within(collider.extent, Grain::Cells), try_vertices);
            best
        })
    }

    /// If the body rests on something, an open point a quarter of the way into it from there. That keeps a body which has
    /// stood up on its floor, though its centre is above a thin ceiling.
    fn point_above_support(&mut self, center: DVec2) -> Option<DVec2> {
        let position = self.position;
        let gap = self.resting_gap();
        self.sweeper.load(DRect::at(position));
        let contacts = self.sweeper.nearby().filter(|obstacle| obstacle.role != Role::Sensor).filter_map(|obstacle| {
            let normal = obstacle.resting_normal(position, gap)?;
            let [first, last] = obstacle.touch_points(position, normal);
            let along = |point: DVec2| (point - first).dot(normal.left());
            Some((first + normal.left() * lesser(greater(along(center), 0.0), along(last)), normal))
        });
        let collider = &self.sweeper.collider;
        let anchors = contacts.take(MAX_ANCHORS_TRIED).filter_map(|(point, normal): (DVec2, DVec2)| {
            let anchor = point + normal * (ANCHOR_SHARE * collider.width_along(normal));
            let is_open =
                self.sweeper.raycast(point + normal * collider.contact_gap(position), anchor, is_wall).is_none();
            is_open.then_some(([(point - center).length(), point.y, point.x], anchor))
        });
        anchors.reduce(|best, other| if other.0 < best.0 { other } else { best }).map(|(_, anchor)| anchor)
    }
}

fn is_wall(solid: &PlacedLeaf) -> bool {
    solid.is_fixed && solid.role == Role::Solid
}

/// Whether an anchor can move by an offset, through no wall and in at the open side of no one-way solid. One on the body's outline
/// may end in touch with a wall.
fn has_clear_line(sweeper: &Sweeper, anchor: DVec2, offset: DVec2, is_wall: impl Fn(&PlacedLeaf) -> bool) -> bool {
    let length = offset.length() - sweeper.collider.contact_gap(anchor + offset);
    let blocks = |solid: &PlacedLeaf| match solid.role {
        Role::OneWay(open) => open.to_f64().dot(offset) < 0.0 && !solid.shape.contains_point(anchor.round()),
        _ => is_wall(solid),
    };
    length <= 0.0 || sweeper.raycast(anchor, anchor + offset.unit() * length, blocks).is_none()
}
