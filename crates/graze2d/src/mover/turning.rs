//! A body's own turn, about its origin.
//!
//! It is made in small *stages*. Each takes the body to the nearest position at which it is free with its next rotation, no further
//! than its corners travel, and is checked for what it cuts on the way. A stage that cuts is halved. One that has no room
//! holds the place where the body is wedged, which halving finds.

use super::Response;
use super::character::{Character, after_reshaping};
use super::convoy::{MAX_TURN_OF_A_STAGE, lead_children};
use super::request::{AllBuffers, MoveRequest};
use super::settings::Settings;
use super::stance::{Dropping, Stance};
use super::sweep::{Collider, cuts_into_a_solid, longest_arms};
use crate::Error;
use crate::math::scalar::{lesser, round_down};
use crate::math::{DVec2, Displacement, Few, Pose, Rotation};
use crate::shape::{Posed, Role};
use crate::world::{BodyId, BodyStore};

/// A stage is halved down to this share of a whole one. A body then stops within 3·10⁻⁵ radians of where it is wedged.
const SHORTEST_STAGE: f64 = 1.0 / 1024.0;

/// The deepest that a stage may cut into a solid, as a share of the arm of the body's furthest corner. A stage goes straight where
/// the surface has the body swerve, which alone cuts by up to an eighth of the stage's angle squared: 1/8,192 of the arm.
const DEEPEST_CUT: f64 = 1.0 / 1024.0;

/// Tries for each whole stage. A plank that slides along a post must keep to steps of half its thickness, which takes all of these once
/// it is 500 times as long as thick.
const TRIES_A_STAGE: usize = 16;

/// Tries for the whole turn besides. Closing in on a wedge takes about 20.
const SPARE_TRIES: usize = 64;

/// A stage that has been halved is doubled again after so many in a row have been made.
const STAGES_TO_REGROW: u32 = 4;

/// Returns the share of the turn that was made.
pub fn turn_body(
    store: &mut BodyStore,
    buffers: &mut AllBuffers,
    settings: &Settings,
    (id, rotation): (BodyId, Rotation),
) -> Result<f32, Error> {
    let [arm, _] = Collider::with(store.body(id)?, |collider| longest_arms(collider.shape, DVec2::ZERO))?;
    store.pushed.clear();
    let mut turn = BodyTurn { store, buffers, settings, id, arm };
    if !turn.is_free_at(turn.pose()?)? {
        MoveRequest { id, wish: DVec2::ZERO, settings }.make(turn.store, turn.buffers, None)?;
        if !turn.is_free_at(turn.pose()?)? {
            return Ok(0.0);
        }
    }
    let from = turn.pose()?;
    let share = turn.make(&Displacement { from, to: Pose::from_parts(from.position(), rotation) })?;
    turn.update_stance(from)?;
    Ok(round_down(share))
}

enum StageEnd {
    At(Pose),
    /// Shorter stages may get through.
    TooLong,
    /// Shorter stages would have to slide just as far in all. They would creep on by the rounding that each is allowed, at great
    /// cost.
    NoRoom,
}

struct BodyTurn<'a> {
    store: &'a mut BodyStore,
    buffers: &'a mut AllBuffers,
    settings: &'a Settings,
    id: BodyId,
    /// From the origin to the furthest corner, or centre of a round end.
    arm: f64,
}

impl BodyTurn<'_> {
    fn pose(&self) -> Result<Pose, Error> {
        Ok(self.store.body(self.id)?.pose())
    }

    fn is_free_at(&self, pose: Pose) -> Result<bool, Error> {
        let character = Character::new(self.store, self.store.body(self.id)?.at(pose), self.settings);
        Ok(!self.settings.response.blocks() || character.surroundings().first_overlapped_at(pose.position()).is_none())
    }

    /// Whether the body passes all solids by, so that it needs no stages for their sake.
    fn is_in_the_open(&self, whole: &Displacement) -> Result<bool, Error> {
        let character = Character::new(self.store, self.store.body(self.id)?, self.settings);
        let cuts = || cuts_into_a_solid(character.surroundings(), whole, 0.0, |role| role != Role::Sensor);
        Ok(!self.settings.response.blocks() || self.arm == 0.0 || (!cuts() && self.is_free_at(whole.to)?))
    }

    fn make(&mut self, whole: &Displacement) -> Result<f64, Error> {
        let is_in_the_open = !whole.turns() || self.is_in_the_open(whole)?;
        if is_in_the_open && self.store.leads_only_sensors(self.id) {
            return self.go_to(whole.to).map(|()| 1.0);
        }
        let stages = libm::ceil(whole.radians().abs() / MAX_TURN_OF_A_STAGE).max(1.0);
        // Shares of the turn are counted in stages, in which all their sums are exact.
        let (mut made, mut step, mut run) = (0.0, 1.0, 0);
        let mut wedged_by = f64::INFINITY;
        for _ in 0..stages as usize * TRIES_A_STAGE + SPARE_TRIES {
            let next = lesser(made + step, stages);
            let share = next / stages;
            match if is_in_the_open { StageEnd::At(whole.at(share)) } else { self.end_of_stage(whole, share)? } {
                StageEnd::At(pose) => {
                    self.go_to(pose)?;
                    made = next;
                    run = (run + 1) % STAGES_TO_REGROW;
                    step = if run == 0 { lesser(2.0 * step, 1.0) } else { step };
                }
                failure => {
                    // Most often the body was wedged by its last turn already.
                    let is_first = made == 0.0 && step == 1.0;
                    if is_first && !matches!(self.end_of_stage(whole, SHORTEST_STAGE / stages)?, StageEnd::At(_)) {
                        break;
                    }
                    wedged_by = if matches!(failure, StageEnd::NoRoom) { next } else { wedged_by };
                    (step, run) = (0.5 * step, 0);
                }
            }
            while made + step >= wedged_by {
                step *= 0.5;
            }
            if made == stages || step < SHORTEST_STAGE {
                break;
            }
        }
        Ok(made / stages)
    }

    /// Where the body is once it has gone on to this share of the whole turn, if it can.
    fn end_of_stage(&mut self, whole: &Displacement, share: f64) -> Result<StageEnd, Error> {
        let AllBuffers { one_move, holding, .. } = &mut *self.buffers;
        let body = self.store.body(self.id)?;
        let (from, rotation) = (body.pose(), whole.at(share).rotation());
        let on_the_spot = Pose::from_parts(from.position(), rotation);
        let travel = self.arm * Displacement { from, to: on_the_spot }.radians().abs();

        let before = Character::new(self.store, body, self.settings);
        let is_dropping =
            self.settings.drop_through || before.stance().dropping.is_some_and(|it| it.position == from.position());
        let gap = before.with_motion(one_move, |motion| {
            // The corners go that far, and the body may slide as far again.
            motion.list_holding(2.0 * travel, holding);
            motion.sweeper.collider.contact_gap(motion.position())
        })?;
        let holding = if is_dropping { &[][..] } else { holding };
        let limit = if self.settings.response == Response::Stop { 0.0 } else { travel + gap };

        let after = Character::new(self.store, body.at(on_the_spot), self.settings);
        let position = match after.with_motion(one_move, |motion| motion.nearest_room(limit, holding)) {
            Ok(Some(position)) => position,
            Ok(None) => return Ok(StageEnd::NoRoom),
            // Rounding can flatten a thin body at some rotations. It does not turn to those.
            Err(_) => return Ok(StageEnd::TooLong),
        };
        let to = Pose::from_parts(position, rotation);
        let slid = (position.to_f64() - whole.from.position().to_f64()).length();
        if slid > self.arm * whole.radians().abs() * share + gap {
            return Ok(StageEnd::NoRoom);
        }
        let depth = DEEPEST_CUT * self.arm + gap;
        let cuts =
            cuts_into_a_solid(before.surroundings(), &Displacement { from, to }, depth, |role| role == Role::Solid);
        Ok(if cuts { StageEnd::TooLong } else { StageEnd::At(to) })
    }

    fn go_to(&mut self, pose: Pose) -> Result<(), Error> {
        slip_to(self.store, self.buffers, self.settings, (self.id, pose))
    }

    /// A platformer whose turn has lifted its lowest corner is put back on its floor by its next move.
    fn update_stance(&mut self, from: Pose) -> Result<(), Error> {
        let body = self.store.body(self.id)?;
        let [before, after] = [from, body.pose()].each(|pose| Posed { shape: body.local_shape(), pose });
        self.store.set_stance(self.id, after_reshaping(*self.store.stance(self.id), before, after));
        Ok(())
    }
}

/// Puts a body at a pose that is known to be free. Its children follow, and a drop that is under way goes on.
pub fn slip_to(
    store: &mut BodyStore,
    buffers: &mut AllBuffers,
    settings: &Settings,
    (id, pose): (BodyId, Pose),
) -> Result<(), Error> {
    let (stance, before) = (*store.stance(id), store.body(id)?.position());
    if let Some(dropping) = stance.dropping.filter(|dropping| dropping.position == before) {
        let dropping = Some(Dropping { position: pose.position(), ..dropping });
        store.set_stance(id, Stance { dropping, ..stance });
    }
    let AllBuffers { convoy, one_move, .. } = buffers;
    lead_children(store, settings, (convoy, one_move), (id, pose))
}
