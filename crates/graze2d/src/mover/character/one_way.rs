//! One-way solids. One stops a body that arrives from its open side, which may face any way. To a platformer, one that
//! faces up is a floor or nothing.
//!
//! A surface of many tiles must act as one plank does. So a body that is part of the way through one tile is not caught by
//! the corner of the next, and a body that drops through one drops through all whose tops go on from it. One that only touches it
//! from below, or lower down, is another surface.

use crate::math::scalar::{greater, ulp};
use crate::math::{DIRECTION_NOISE, DVec2, Vec2};
use crate::mover::floor_rules::FloorRules;
use crate::mover::motion::Motion;
use crate::mover::stance::{BodyLeaf, Dropping};
use crate::mover::sweep::{Collider, Gate, Impact, Obstacle, PlacedLeaf, RESTING_ULPS, Surroundings, Sweeper};
use crate::query::{Collide, regions};
use crate::shape::{Convex, DRect, Form, FormStorage, Role};
use crate::world::BodyRef;
use core::cell::Cell;

/// How many tiles of a surface are followed in one go.
const MAX_JOINTS: usize = 1024;

/// A *crack* is the gap that rounding may leave between two tiles. A point is on top of a solid if the point `ABOVE_CRACKS` above
/// it is more than `ROOM_CRACKS` from the solid. That holds on slopes up to 75°.
const ABOVE_CRACKS: f64 = 8.0;
const ROOM_CRACKS: f64 = 2.0;

pub struct OneWays {
    /// Set once a move that drops through has found its start.
    ignores_all: Cell<bool>,
    rules: Option<FloorRules>,
    /// Part of the surface that an earlier move began to drop through.
    dropped_through: Option<BodyLeaf>,
    start: DVec2,
}

impl OneWays {
    pub fn new(body: BodyRef, rules: Option<FloorRules>, dropping: Option<Dropping>) -> Self {
        let dropping = dropping.filter(|dropping| dropping.position == body.position());
        let dropped_through = dropping.map(|dropping| dropping.surface);
        Self { ignores_all: Cell::new(false), rules, dropped_through, start: body.position().to_f64() }
    }

    /// Returns part of the surface that this move drops through: the one underfoot if it `is_asked` for, or an earlier one.
    pub fn begin_drop(&self, sweeper: &mut Sweeper, position: DVec2, is_asked: bool) -> Option<BodyLeaf> {
        if !is_asked {
            return self.dropped_through;
        }
        self.ignores_all.set(true);
        let gap = sweeper.collider.contact_gap(position);
        sweeper.load(DRect::at(position).grown(gap));
        let is_underfoot = |obstacle: &Obstacle| match (obstacle.role, obstacle.resting_normal(position, gap)) {
            (Role::OneWay(open), Some(normal)) => normal.dot(open.to_f64()) > DIRECTION_NOISE,
            _ => false,
        };
        sweeper.nearby().filter(is_underfoot).map(|obstacle| obstacle.leaf).min().or(self.dropped_through)
    }

    /// The drop goes on after this move, unless the body is below the surface, has risen, or has landed.
    pub fn drop_after(&self, motion: &Motion, surface: BodyLeaf, wish: DVec2) -> Option<Dropping> {
        let surroundings = &motion.sweeper.surroundings;
        let position = motion.outcome().position;
        let center = motion.sweeper.collider.extent.center() + position.to_f64();
        let surface = follow_surface(surroundings, surface, center.round());
        let is_over = surroundings.with_leaf(surface, |solid| {
            let Role::OneWay(open) = solid.role else { return true };
            let open = open.to_f64();
            let up = self.rules.map_or(open, |rules| rules.up);
            let has_risen = wish.dot(up) > DIRECTION_NOISE * wish.magnitude();
            let has_landed = match self.rules {
                Some(_) => motion.outcome().on_floor,
                None => motion.outcome().wall.is_some_and(|(_, hit)| hit.normal.to_f64().dot(open) > DIRECTION_NOISE),
            };
            let is_lower = |nearest: Option<[Vec2; 2]>| {
                nearest.is_some_and(|[own, other]| (own.to_f64() - other.to_f64()).dot(open) < -motion.resting_gap())
            };
            // Above a slope, the nearest point of a turned body may be lower than the end of a tile. So the centre must be lower too.
            let is_below = is_lower(surroundings.with_body_at(position, |shape| shape.nearest_points(&solid.shape)))
                && is_lower(center.round().nearest_points(&solid.shape));
            has_risen || has_landed || is_below
        })?;
        (!is_over).then_some(Dropping { surface, position })
    }

    fn is_dropping_through(&self, sweeper: &Sweeper, impact: &Impact) -> bool {
        self.dropped_through.is_some_and(|surface| {
            let gap = sweeper.collider.contact_gap(impact.at);
            // A body may have stood on two surfaces that are not joined, and not have left them yet.
            let is_at_start = |obstacle: Obstacle| obstacle.clearance(self.start).abs() <= gap;
            let is_underfoot = is_at_start(sweeper.obstacle(impact))
                && sweeper.nearby().any(|other| other.leaf == surface && is_at_start(other));
            let point = sweeper.contact_point(impact).round();
            let nearest = follow_surface(&sweeper.surroundings, surface, point);
            let crack = gap + sweeper.highest_lip(impact);
            let is_on_it =
                |solid: &PlacedLeaf| f64::from(solid.shape.distance(&point)) <= crack && !covers(solid, point, crack);
            is_underfoot || sweeper.surroundings.with_leaf(nearest, is_on_it) == Some(true)
        })
    }
}

impl Gate for OneWays {
    fn holds(&self, sweeper: &Sweeper, impact: &Impact, open: DVec2) -> bool {
        !self.ignores_all.get()
            && is_from_open_side(&sweeper.collider, self.rules.as_ref(), impact, open)
            && !is_part_of_the_way_through(sweeper, impact)
            && !self.is_dropping_through(sweeper, impact)
    }
}

/// Whether the body arrives from the open side. To a platformer, a solid that faces up is a floor or nothing.
pub fn is_from_open_side(collider: &Collider, rules: Option<&FloorRules>, impact: &Impact, open: DVec2) -> bool {
    let is_wall = |rules: &FloorRules| open.dot(rules.up) > DIRECTION_NOISE && !rules.is_gentle(impact.normal);
    impact.normal.dot(open) > DIRECTION_NOISE
        && impact.depth <= collider.resting_gap(impact.at)
        && !rules.is_some_and(|rules| rules.is_gentle(open) && is_wall(rules))
}

/// Whether the body is inside another one-way solid whose surface continues the one that it has hit.
fn is_part_of_the_way_through(sweeper: &Sweeper, impact: &Impact) -> bool {
    let gap = sweeper.collider.resting_gap(impact.at);
    let met = sweeper.obstacle(impact);
    let is_inside = |other: &Obstacle| {
        matches!(other.role, Role::OneWay(_))
            && other.bounds.overlaps(DRect::at(impact.at))
            && other.clearance(impact.at) < -gap
    };
    sweeper.nearby().filter(is_inside).any(|other| {
        let point = sweeper.contact_point(impact);
        let slack = gap + sweeper.highest_lip(impact);
        let solid = other.solid().convex;
        // A concave body can have a leg through one tile, and an arm above the next.
        let is_level = (top_along(solid, impact.normal) - point.dot(impact.normal)).abs() <= slack;
        let is_at_joint = regions::gap(Convex::sharp(&[point.round()]), solid).width <= slack;
        ((met.mover().neighbours.is_some() || sweeper.collider.shape.is_composite()) && is_level)
            || (is_at_joint && met.vertex_along(impact).is_some())
    })
}

fn top_along(solid: Convex, direction: DVec2) -> f64 {
    solid.core.iter().fold(f64::MIN, |top, vertex| greater(top, vertex.to_f64().dot(direction)))
        + f64::from(solid.radius)
}

/// Goes from a leaf to one-way leaves whose tops join its own, for as long as that leads nearer to `goal`. It stops at a leaf that
/// lies above `goal`.
fn follow_surface(surroundings: &Surroundings, mut leaf: BodyLeaf, goal: Vec2) -> BodyLeaf {
    for _ in 0..MAX_JOINTS {
        let next = surroundings.with_leaf(leaf, |here| {
            let crack = RESTING_ULPS * ulp(greater(here.bounds.magnitude(), here.position.magnitude()).into());
            if covers(here, goal, crack) {
                return leaf;
            }
            let mut nearest = (here.shape.distance(&goal), leaf);
            let to_beat = nearest.0;
            surroundings.visit_leaves(DRect::from(here.bounds).grown(crack), DVec2::ZERO, |other| {
                if let Role::OneWay(_) = other.role
                    && let candidate = (other.shape.distance(&goal), other.leaf)
                    && candidate.0 < to_beat
                    && candidate < nearest
                    && (has_joint_with(here, other, crack) || has_joint_with(other, here, crack))
                {
                    nearest = candidate;
                }
            });
            nearest.1
        });
        match next {
            Some(next) if next != leaf => leaf = next,
            _ => break,
        }
    }
    leaf
}

fn open_side(solid: &PlacedLeaf) -> DVec2 {
    if let Role::OneWay(open) = solid.role { open.to_f64().unit() } else { DVec2::ZERO }
}

/// Whether a one-way solid lies anywhere above a point, by more than rounding.
fn covers(solid: &PlacedLeaf, point: Vec2, crack: f64) -> bool {
    let bounds = DRect::from(solid.bounds).union(DRect::at(point.to_f64()));
    let [low, high] = [ABOVE_CRACKS * crack, ABOVE_CRACKS * crack + bounds.size().length()];
    let at = |height: f64| (point.to_f64() + open_side(solid) * height).round();
    solid.shape.raycast(at(low), at(high)).is_some()
}

/// Whether a corner of the first lies on the second, and on top of both.
fn has_joint_with(first: &PlacedLeaf, second: &PlacedLeaf, crack: f64) -> bool {
    let open = open_side(first);
    let is_within = |solid: &PlacedLeaf, point: DVec2, distance: f64| {
        DRect::at(point).grown(distance).may_meet(&solid.bounds)
            && f64::from(solid.shape.distance(&point.round())) <= distance
    };
    let is_on_top = |solid: &PlacedLeaf, point: DVec2| {
        !is_within(solid, point + open * (ABOVE_CRACKS * crack), ROOM_CRACKS * crack)
    };
    let mut storage = FormStorage::default();
    let form = Form::of(first.shape, &mut storage);
    let radius = if let Form::Convex(convex) = form { f64::from(convex.radius) } else { 0.0 };
    let mut corners = (0..form.len()).map(|index| form.vertex(index).to_f64() + open * radius);
    corners.any(|corner| is_within(second, corner, crack) && is_on_top(first, corner) && is_on_top(second, corner))
}
