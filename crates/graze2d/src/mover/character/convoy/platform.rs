//! Convoys that a platform or a parent leads.
//!
//! A turn is made in *stages* so small that, to any one body nearby, the platform's surface goes nearly straight. Each
//! stage is a convoy of its own, in which the platform's travel is that of its point at the body.

use super::{Convoy, LEADER, bounds_of, is_loose};
use crate::Error;
use crate::math::scalar::greater;
use crate::math::{Displacement, Pose};
use crate::mover::Move;
use crate::world::BodyId;
use alloc::vec::Vec;

/// In radians. A follower stays upright, so a stage can leave it in the platform by this share of half its length. The
/// nearest way out is the right one while that is under half its thickness.
const MOST_TURN_OF_A_STAGE: f64 = 1.0 / 32.0;

impl Convoy<'_> {
    /// Refills `moved` with the bodies that follow, by id.
    pub fn move_platform(mut self, id: BodyId, to: Pose, moved: &mut Vec<(BodyId, Move)>) -> Result<(), Error> {
        let whole = Displacement { from: self.store.body(id)?.pose(), to };
        moved.clear();
        if whole.from == to {
            return Ok(());
        }
        self.list_platform(id, true)?;
        let stages = greater(libm::ceil(whole.radians().abs() / MOST_TURN_OF_A_STAGE), 1.0);
        for stage in 1..=stages as u32 {
            self.lead(id, whole.at(f64::from(stage) / stages))?;
            let known = moved.len();
            for member in 1..self.lists.members.len() {
                let (id, outcome) = self.finish(member)?;
                match moved[..known].binary_search_by_key(&id, |&(id, _)| id) {
                    Ok(place) => moved[place].1.add_stage(&outcome),
                    Err(_) => moved.push((id, outcome)),
                }
            }
            moved.sort_unstable_by_key(|&(id, _)| id);
        }
        self.store.reseat(id, false)
    }

    /// Puts a body where its own move has ended, and has its descendants follow.
    #[inline(never)]
    pub fn lead_children(mut self, id: BodyId, to: Pose) -> Result<(), Error> {
        let store = &*self.store;
        if store.body(id)?.pose() == to {
            return Ok(());
        } else if store.descendants(id).all(|child| store.body(child).is_ok_and(|body| body.is_sensor())) {
            return self.store.set_pose(id, to);
        }
        self.list_platform(id, false)?;
        self.lead(id, to)?;
        (1..self.lists.members.len()).try_for_each(|member| self.finish(member).map(drop))?;
        self.store.reseat(id, false)
    }

    /// Lists the solids that follow the leader exactly, and the leader too if it `is_platform`.
    fn list_platform(&mut self, leader: BodyId, is_platform: bool) -> Result<(), Error> {
        let platform = &mut self.lists.platform;
        platform.clear();
        platform.extend((is_platform && !self.store.body(leader)?.is_sensor()).then_some(leader));
        let mut next = self.store.next_descendant(leader, leader, true);
        while let Some(id) = next {
            let body = self.store.body(id)?;
            platform.extend((!is_loose(body) && !body.is_sensor()).then_some(id));
            next = self.store.next_descendant(leader, id, !is_loose(body));
        }
        platform.sort_unstable();
        if is_platform || !platform.is_empty() {
            self.pushable = u32::MAX;
            self.forces_up_walls = true;
        }
        self.lists.pushed_before.clear();
        Ok(())
    }

    fn lead(&mut self, id: BodyId, to: Pose) -> Result<(), Error> {
        self.begin(id, to)?;
        self.enter_riders_from(LEADER)?;
        self.set_pose(LEADER, to)?;
        let magnitudes =
            self.lists.platform.iter().filter_map(|&id| Some(bounds_of(self.store.body(id).ok()?).magnitude()));
        self.platform_magnitude = magnitudes.fold(0.0, greater) as f32;
        self.carry_all()?;
        self.push_all()
    }
}
