//! A shortcut for the commonest move of a platformer: an upright body walks along level ground, and nothing else is near.
//!
//! No sweep is needed then. The body keeps its height, so it stays free, and all that is left is to name the tile under
//! its start and the one under its end. The tests hold the outcome to that of the full stages.

use super::{Character, PlannedMove};
use crate::math::scalar::{greater, lesser, round, round_down, ulp};
use crate::math::{DVec2, Rotation, Vec2};
use crate::mover::Move;
use crate::mover::settings::Footing;
use crate::mover::stance::{BodyLeaf, Reshaping, Stance};
use crate::mover::sweep::{CONTACT_ULPS, PlacedLeaf, RESTING_ULPS};
use crate::query::Hit;
use crate::shape::{DRect, Role, Shape, View};

/// A tile that the body is over by no more than this many resting gaps may be taken for a lip, so the full stages must decide.
const LIP_GAPS: f64 = 4.0;

/// A box, a circle or an upright capsule: a box with a radius, which is not turned.
#[derive(Clone, Copy)]
struct Upright {
    core: DRect,
    radius: f64,
}

/// A tile that the flat of the body's underside is over.
#[derive(Clone, Copy)]
struct Support {
    leaf: BodyLeaf,
    /// How far the body could go, in the nearer direction, and still be over it.
    room: f64,
    /// The middle of the stretch that they share.
    x: f64,
}

impl Character<'_> {
    /// `None` if the move is anything but a level walk.
    #[inline]
    pub fn level_walk(&self, wish: DVec2) -> Option<PlannedMove> {
        let footing = self.settings.footing.filter(|_| self.settings.material.friction == 0.0);
        let footing = footing.filter(|footing| footing.up.x == 0.0 && !footing.is_rising(wish))?;
        let last_floor = self.stance.floor.filter(|floor| self.stance.dropping.is_none() && !floor.id.is_block())?;
        let is_unchanged = self.stance.reshaping == Reshaping::default();
        let body = Upright::of(self.surroundings.body().local_shape())
            .filter(|_| is_unchanged && self.surroundings.body().rotation() == Rotation::IDENTITY)?;
        let start = self.surroundings.body().position().to_f64();
        let end = start + footing.walking_part(wish);
        let swept = body.core.grown(body.radius).spread(DRect::at(start).swept(end - start));
        let magnitude = greater(swept.magnitude(), greater(start.magnitude(), end.magnitude()));
        let gap = RESTING_ULPS * ulp(magnitude);
        let level = self.surroundings.with_leaf(last_floor, |floor| self.level_of(floor, &footing))??;
        let height = body.height_if_flush(start.y, level, footing.up.y, gap).filter(|_| magnitude < f32::MAX.into())?;
        let is_falling = footing.is_rising(-wish);
        let time = if is_falling { greater(height, 0.0) / wish.y.abs() } else { 0.0 };
        let touchdown = start + wish * time;

        // The floors are chosen as the full stages choose them.
        let kept = (end == start).then_some(last_floor);
        let rank = |support: &Support| (Some(support.leaf) != kept, -support.room, support.leaf);
        let (mut first, mut last) = (None::<Support>, None::<Support>);
        let mut is_plain = time < 0.5;
        self.surroundings.visit_leaves(swept.grown(CONTACT_ULPS * ulp(magnitude)), DVec2::ZERO, |tile| {
            let [at_start, at_end] = [touchdown.x, end.x].map(|x| body.support(tile, x));
            let may_be_lip = |support: Support| support.room != 0.0 && support.room.abs() <= LIP_GAPS * gap;
            is_plain &= self.level_of(tile, &footing) == Some(level) && !may_be_lip(at_start) && !may_be_lip(at_end);
            if at_start.room > gap && first.is_none_or(|first| at_start.leaf < first.leaf) {
                first = Some(at_start);
            }
            if at_end.room > gap && last.is_none_or(|last| rank(&at_end) < rank(&last)) {
                last = Some(at_end);
            }
        });
        let first = first.filter(|_| is_plain)?;
        let last = last?;

        let hit_on = |support: Support, time: f32, at: DVec2| {
            let point = Vec2::new(round(support.x), level);
            (
                support.leaf.body,
                self.surroundings.naming(support.leaf, Hit::new(time, point, footing.up.round(), at.magnitude())),
            )
        };
        let mut outcome = Move::at(end.round());
        outcome.on_floor = true;
        outcome.hit = is_falling.then(|| hit_on(first, round_down(time), touchdown));
        outcome.floor = Some(hit_on(last, 1.0, end));
        outcome.stop_along(footing.up);
        Some(PlannedMove { outcome, stance: Stance { floor: Some(last.leaf), ..Stance::default() }, push: None })
    }

    /// The y of the top of a leaf, if that is a rect which holds the body up.
    #[inline]
    fn level_of(&self, leaf: &PlacedLeaf, footing: &Footing) -> Option<f32> {
        let holds = match leaf.role {
            Role::Solid => true,
            Role::OneWay(open) => open.to_f64() == footing.up && !self.settings.drop_through,
            Role::Sensor => false,
        };
        match leaf.shape {
            View::Rect(rect) if holds => Some(if footing.up.y > 0.0 { rect.max().y } else { rect.min().y }),
            _ => None,
        }
    }
}

impl Upright {
    #[inline]
    fn of(shape: &Shape) -> Option<Self> {
        let (core, radius) = match shape {
            Shape::Rect(rect) if rect.has_area() => (DRect::from(*rect), 0.0),
            Shape::Circle(circle) if circle.radius() > 0.0 => (DRect::at(circle.center().to_f64()), circle.radius()),
            Shape::Capsule(capsule) if capsule.radius() > 0.0 && capsule.a().x == capsule.b().x => {
                (capsule.axis().extent().into(), capsule.radius())
            }
            _ => return None,
        };
        Some(Self { core, radius: radius.into() })
    }

    /// How far above the level the body is, if it is free and as near to it as rounding would put it. `up` is 1 or -1.
    #[inline]
    fn height_if_flush(&self, y: f64, level: f32, up: f64, gap: f64) -> Option<f64> {
        let bottom = if up > 0.0 { self.core.min.y } else { self.core.max.y };
        let is_free = |y: f64| (f64::from(round(bottom + y)) - f64::from(level)) * up >= self.radius;
        let flush = f64::from(level) - bottom + self.radius * up;
        let nearest = round(flush);
        let above = if up > 0.0 { nearest.next_up() } else { nearest.next_down() };
        let is_nearest = y == nearest.into() || (y == above.into() && !is_free(nearest.into()));
        (is_nearest && (y - flush).abs() <= gap && is_free(y)).then_some((y - flush) * up)
    }

    /// The tile is a rect, and so its own bounds.
    #[inline(always)]
    fn support(&self, tile: &PlacedLeaf, x: f64) -> Support {
        let DRect { min, max } = DRect::from(tile.bounds);
        let (left, right) = (self.core.min.x + x, self.core.max.x + x);
        let room = lesser(right - min.x, max.x - left);
        Support { leaf: tile.leaf, room, x: 0.5 * (greater(left, min.x) + lesser(right, max.x)) }
    }
}
