//! The world as one moving body sees it: the parts that it meets, and what each is to it.

use crate::math::{DVec2, Pose, Vec2};
use crate::mover::stance::Part;
use crate::query::Hit;
use crate::query::form::DRect;
use crate::query::parts::{Grain, Scope};
use crate::shape::{Capsule, Leaf, LeafId, Parts, Posed, Rect, Role, View, ViewStorage};
use crate::world::{BodyId, BodyRef, BodyStore, Filter};

/// A part, placed in the world.
#[derive(Clone, Copy)]
pub struct PartView<'a> {
    pub part: Part,
    pub role: Role,
    pub is_fixed: bool,
    pub shape: View<'a>,
    /// Holds the shape.
    pub bounds: Rect,
    /// The position that was added to its coordinates. They are as coarse as that is, even where they come out near zero.
    pub position: Vec2,
}

/// Which of the bodies that the mover meets by layer are there.
#[derive(Clone, Copy)]
pub enum Choice<'a> {
    All,
    AllBut(&'a dyn Fn(BodyRef) -> bool),
    Only(Group),
}

/// Bodies that move as one.
#[derive(Clone, Copy, PartialEq)]
pub enum Group {
    One(BodyId),
    /// The surroundings' [`platform`](Scene::platform).
    Platform,
}

#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    pub store: &'a BodyStore,
    pub body: BodyRef<'a>,
    /// The layers that both the body and its mover meet.
    pub mask: u32,
    pub choice: Choice<'a>,
    /// The bodies of a platform that is being moved, by id.
    pub platform: &'a [BodyId],
    /// Whether the body has a parent or a child. It never meets an ancestor or a descendant.
    pub has_kin: bool,
    /// Full cells with shorter sides than this are merged into blocks. That makes terrain of pixels cheap, but is only for a
    /// move in which all cells get the same response.
    pub merged_below: f64,
}

impl Surroundings<'_> {
    /// Visits at least the parts that a box meets as it moves by `motion`. No result may depend on their order.
    #[inline]
    pub fn visit_parts(&self, start: DRect, motion: DVec2, mut visit: impl FnMut(&PartView)) {
        self.visit_parts_by(start, motion, &mut visit);
    }

    /// Not generic, so that all searches share one copy.
    fn visit_parts_by(&self, start: DRect, motion: DVec2, visit: &mut dyn FnMut(&PartView)) {
        let mut offer = |other: BodyRef| {
            if other.mask() & self.body.layers() != 0 && other.layers() & self.mask != 0 && self.is_chosen(other) {
                let mut storage = ViewStorage::default();
                let shape = other.posed().view(&mut storage);
                match shape.parts() {
                    Some(parts) => self.visit_leaves(other, &parts, start, motion, visit),
                    None => visit(&PartView::of(other, other.position(), &Leaf::whole(shape))),
                }
            }
        };
        let filter = Filter::layers(self.mask).without(self.body.id());
        match (self.choice, self.platform) {
            (Choice::Only(Group::One(id)), _) | (Choice::Only(Group::Platform), &[id]) => {
                self.store.body(id).into_iter().for_each(offer)
            }
            _ if motion == DVec2::ZERO => self.store.visit_region(start.covering_rect(), filter, offer),
            _ => self.store.visit_sweep(start.covering_rect(), [motion.x, motion.y], filter, &mut offer),
        }
    }

    #[inline(always)]
    fn is_chosen(&self, other: BodyRef) -> bool {
        let is_chosen = match self.choice {
            Choice::All => true,
            Choice::AllBut(is_left_out) => !is_left_out(other),
            Choice::Only(group) => self.is_in(group, other.id()),
        };
        is_chosen && !(self.has_kin && self.store.are_kin(self.body.id(), other.id()))
    }

    #[inline]
    pub fn is_in(&self, group: Group, body: BodyId) -> bool {
        match group {
            Group::One(id) => id == body,
            Group::Platform => self.platform.binary_search(&body).is_ok(),
        }
    }

    #[inline(never)]
    fn visit_leaves(
        &self,
        body: BodyRef,
        parts: &Parts,
        start: DRect,
        motion: DVec2,
        visit: &mut dyn FnMut(&PartView),
    ) {
        // In a grid that is turned, a block is not exactly its cells.
        let is_merged = parts.cells().is_some_and(|cells| f64::from(cells.cell_size.magnitude()) < self.merged_below)
            && parts.pose.rotation().keeps_axes()
            && role_of(body, Role::Solid) == Role::Solid;
        if motion != DVec2::ZERO && !is_merged {
            return parts.along(start, motion, 1.0, |leaf| {
                visit(&PartView::of(body, parts.pose.position(), leaf));
                1.0
            });
        }
        // A capsule with room to spare, around the path of the box.
        let [from, to] = [start.center(), start.center() + motion].map(DVec2::round);
        let radius = start.size().length() + 4.0 * f64::from(f32::EPSILON) * start.swept(motion).magnitude();
        let path = (motion != DVec2::ZERO).then(|| Capsule::try_new(from, to, radius as f32).ok()).flatten();
        let grain = if is_merged { Grain::Blocks } else { Grain::Cells };
        let scope = Scope { area: start.swept(motion), shape: path.as_ref().map(View::Capsule), grain };
        let area = scope.area.covering_rect();
        parts.any_leaf(&scope, &mut |leaf| {
            let view = PartView::of(body, parts.pose.position(), leaf);
            if view.bounds.meets(&area) {
                visit(&view);
            }
            false
        });
    }

    /// Hands a part to `work`, unless it is gone.
    #[inline]
    pub fn with_part<R>(&self, part: Part, work: impl FnOnce(&PartView) -> R) -> Option<R> {
        let body = self.store.body(part.body).ok()?;
        body.posed().with_view(|shape| {
            let Some(parts) = shape.parts() else {
                return Some(work(&PartView::of(body, body.position(), &Leaf::whole(shape))));
            };
            let mut work = Some(work);
            let mut result = None;
            parts.with_leaf(part.leaf, &mut |leaf| {
                result = result.take().or_else(|| Some(work.take()?(&PartView::of(body, parts.pose.position(), leaf))));
            });
            result
        })
    }

    /// A hit with the number of the part that it is on. Of a block, that is the cell nearest to its point.
    #[inline]
    pub fn naming(&self, part: Part, hit: Hit) -> Hit {
        Hit { part: if part.leaf.is_block() { self.cell_in_block(part, hit.point) } else { part.leaf.part }, ..hit }
    }

    #[inline(never)]
    fn cell_in_block(&self, part: Part, point: Vec2) -> u32 {
        let nearest = |body: BodyRef| body.posed().with_view(|shape| shape.parts()?.nearest_cell(part.leaf, point));
        self.store.body(part.body).ok().and_then(nearest).unwrap_or(part.leaf.part)
    }

    /// Whether the part that a hit names is one-way.
    pub fn is_one_way(&self, (body, hit): &(BodyId, Hit)) -> bool {
        let part = Part { body: *body, leaf: LeafId { part: hit.part, index: 0 } };
        self.with_part(part, |solid| matches!(solid.role, Role::OneWay(_))) == Some(true)
    }

    /// Hands `work` the moving body's shape, placed at a position.
    #[inline]
    pub fn with_body_at<R>(&self, position: Vec2, work: impl FnOnce(View) -> R) -> R {
        Posed { shape: self.body.local_shape(), pose: Pose::from_parts(position, self.body.rotation()) }.with_view(work)
    }
}

impl<'a> PartView<'a> {
    #[inline(always)]
    fn of(body: BodyRef, position: Vec2, &Leaf { id, role, shape }: &Leaf<'a>) -> Self {
        let part = Part { body: body.id(), leaf: id };
        Self {
            part,
            role: role_of(body, role),
            is_fixed: body.is_fixed(),
            shape,
            bounds: shape.loose_bounds(),
            position,
        }
    }
}

/// What a body makes of a leaf that has a role of its own.
#[inline(always)]
fn role_of(body: BodyRef, own: Role) -> Role {
    match own {
        _ if body.is_sensor() => Role::Sensor,
        Role::Solid => body.one_way().map_or(Role::Solid, Role::OneWay),
        own => own,
    }
}
