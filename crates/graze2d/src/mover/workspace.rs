//! What a world keeps for the mover: a stance for each body, and buffers, so that moves allocate nothing once warm.

use super::character::{after_reshaping, after_shifting};
use super::crowd::CrowdBuffers;
use super::request::AllBuffers;
use super::stance::Stance;
use crate::math::Vec2;
use crate::shape::Posed;
use crate::world::{ForTheMover, MoverState};
use alloc::boxed::Box;
use core::panic::AssertUnwindSafe;
use spin::mutex::SpinMutex;

impl MoverState for ForTheMover {
    type Stance = Stance;
    #[cfg(feature = "serde")]
    type Version2Stance = super::stance::Version2Stance;
    type Workspace = Workspace;

    const BLANK_STANCE: &'static Stance = &Stance::BLANK;

    fn after_reshaping(stance: Stance, before: Posed, after: Posed) -> Stance {
        after_reshaping(stance, before, after)
    }

    fn after_shifting(stance: Stance, magnitude: f32, shift: Vec2) -> Stance {
        after_shifting(stance, magnitude, shift)
    }

    #[inline]
    fn reshaped_by(stance: &Stance) -> f32 {
        stance.reshaping.upright + stance.reshaping.sideways
    }

    #[cfg(feature = "serde")]
    fn is_sound(stance: &Stance) -> bool {
        stance.carried.is_finite()
            && stance.flight.is_none_or(|flight| flight.motion.is_finite() && flight.pull >= 0.0)
            && stance.up.is_none_or(|up| up.is_finite() && up != Vec2::ZERO)
            && [stance.reshaping.upright, stance.reshaping.sideways]
                .iter()
                .all(|change| (0.0..=f32::MAX).contains(change))
            && stance.crush.is_none_or(|crush| crush.pressed_by.is_finite())
    }
}

#[derive(Default)]
pub struct Buffers {
    pub moves: AllBuffers,
    pub crowd: CrowdBuffers,
}

/// The buffers are made by the first move. No result depends on what is in them, so a panic that leaves them half written
/// does no harm.
#[derive(Default)]
pub(crate) struct Workspace(AssertUnwindSafe<SpinMutex<Option<Box<Buffers>>>>);

impl Workspace {
    #[inline(always)]
    pub fn buffers(&mut self) -> &mut Buffers {
        #[cold]
        fn first_buffers() -> Box<Buffers> {
            Box::default()
        }
        self.0.get_mut().get_or_insert_with(first_buffers)
    }

    /// Never waits: while another thread has the buffers, `work` gets new ones.
    #[inline]
    pub fn with_shared<R>(&self, work: impl FnOnce(&mut AllBuffers) -> R) -> R {
        let mut own = None;
        work(&mut self.0.try_lock().as_deref_mut().unwrap_or(&mut own).get_or_insert_default().moves)
    }
}
