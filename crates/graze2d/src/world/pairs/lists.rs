//! The lists of a search: candidates, and then the pairs that they prove to be, by the keys of their bodies.
//!
//! The work comes in *shares* of a fixed size, each with lists of its own. One thread takes them in turn, or several take
//! them at once, and the order of the pairs is the same.

use crate::broad::lanes::{push_picked, scratch};
use crate::math::Few;
use crate::world::storage::key::BOXED;
use alloc::vec::Vec;
use fearless_simd::prelude::*;
use fearless_simd::u32x8;

/// How many bodies, or candidates, make a share: some tens of microseconds of work.
pub const SHARE_LEN: usize = 4096;

/// A flag in the first key of a pair that has been found: the bodies only touch. It reuses the bit of `BOXED`, which these lists
/// have no need of.
pub const TOUCHING: u32 = BOXED;

/// A flag in the second key of a candidate: the bodies are known to overlap.
pub const OVERLAPPING: u32 = BOXED;

/// Two keys at each place. The first is that of a moving body.
#[derive(Default)]
pub struct KeyPairs {
    /// Both vectors may be longer than the list, which is their first `len` keys.
    firsts: Vec<u32>,
    seconds: Vec<u32>,
    pub len: usize,
}

impl KeyPairs {
    /// The first keys and the second ones, with room for so many more.
    #[inline(always)]
    pub fn with_room(&mut self, extra: usize) -> [&mut [u32]; 2] {
        [scratch(&mut self.firsts, self.len + extra), scratch(&mut self.seconds, self.len + extra)]
    }

    /// Lengthens the list, and returns the new places.
    #[inline(always)]
    pub fn extend_by(&mut self, extra: usize) -> [&mut [u32]; 2] {
        let start = self.len;
        self.len += extra;
        self.with_room(0).each(|keys| &mut keys[start..])
    }

    #[inline(always)]
    pub fn push(&mut self, first: u32, second: u32) {
        let len = self.len;
        let [firsts, seconds] = self.with_room(1);
        (firsts[len], seconds[len]) = (first, second);
        self.len += 1;
    }

    /// Appends some lanes of eight first keys and eight second ones.
    #[inline(always)]
    pub fn push_lanes<S: Simd>(&mut self, simd: S, lanes: u8, keys: &[[u32; 8]; 2]) {
        let len = self.len;
        let [firsts, seconds] = self.with_room(8);
        push_picked(simd, lanes, &keys[0], &mut firsts[len..]);
        let count = push_picked(simd, lanes, &keys[1], &mut seconds[len..]);
        self.len += count;
    }

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = [u32; 2]> {
        self.firsts[..self.len].iter().zip(&self.seconds[..self.len]).map(|(&first, &second)| [first, second])
    }

    /// Keeps the pairs for which `keep` is true, without branching on its answer.
    #[inline(always)]
    pub fn retain(&mut self, mut keep: impl FnMut([u32; 2]) -> bool) {
        let [firsts, seconds] = self.with_room(0);
        let mut kept = 0;
        for place in 0..firsts.len() {
            let keys = [firsts[place], seconds[place]];
            [firsts[kept], seconds[kept]] = keys;
            kept += usize::from(keep(keys));
        }
        self.len = kept;
    }
}

#[derive(Default)]
pub struct Share {
    /// At first all candidates, and then the pairs of two rounded bodies.
    pub rounded: KeyPairs,
    /// The other candidates, and then their pairs.
    pub shaped: KeyPairs,
    /// Whether the second bodies are fixed.
    pub is_with_scenery: bool,
    /// Whether all are known to meet by their masks.
    pub all_meet: bool,
    /// Set by a search that finds the share too crowded for its method.
    pub is_abandoned: bool,
}

/// What is known of the candidates of some shares.
#[derive(Clone, Copy, PartialEq)]
pub enum Candidates {
    WithScenery,
    Meeting,
    /// Their masks are yet to be checked.
    Unchecked,
}

#[derive(Default)]
pub struct Shares {
    /// Those beyond `len` are kept for their buffers.
    shares: Vec<Share>,
    len: usize,
    pub is_parallel: bool,
}

/// Works on a share, given its number.
pub type Job<'a> = &'a (dyn Fn(usize, &mut Share) + Sync);

impl Shares {
    pub fn all(&self) -> &[Share] {
        &self.shares[..self.len]
    }

    /// The lists of all shares, in order.
    pub fn lists(&self) -> impl Iterator<Item = &KeyPairs> {
        self.all().iter().flat_map(|share| [&share.rounded, &share.shaped])
    }

    pub fn all_mut(&mut self) -> &mut [Share] {
        &mut self.shares[..self.len]
    }

    pub fn truncate(&mut self, len: usize) {
        self.len = len;
    }

    /// Adds an empty share, and returns its list of candidates.
    pub fn push(&mut self, candidates: Candidates) -> &mut KeyPairs {
        if self.shares.len() == self.len {
            self.shares.push(Share::default());
        }
        let share = &mut self.shares[self.len];
        self.len += 1;
        (share.rounded.len, share.shaped.len) = (0, 0);
        share.is_with_scenery = candidates == Candidates::WithScenery;
        share.all_meet = candidates != Candidates::Unchecked;
        share.is_abandoned = false;
        &mut share.rounded
    }

    /// Adds shares for so many bodies or candidates, and has `fill` fill them. False if any is abandoned.
    pub fn add(&mut self, items: usize, candidates: Candidates, fill: Job) -> bool {
        let start = self.len;
        for _ in 0..items.div_ceil(SHARE_LEN) {
            self.push(candidates);
        }
        self.work_from(start, fill);
        self.all()[start..].iter().all(|share| !share.is_abandoned)
    }

    /// Runs a job on the shares from this one on, which count from 0.
    pub fn work_from(&mut self, start: usize, job: Job) {
        let shares = &mut self.shares[start..self.len];
        #[cfg(feature = "rayon")]
        if self.is_parallel && shares.len() > 1 {
            use rayon::prelude::*;
            return shares.par_iter_mut().enumerate().for_each(|(number, share)| job(number, share));
        }
        shares.iter_mut().enumerate().for_each(|(number, share)| job(number, share));
    }
}

/// The places of a share's items in a list of so many.
#[inline(always)]
pub fn range_of_share(number: usize, len: usize) -> core::ops::Range<usize> {
    number * SHARE_LEN..len.min((number + 1) * SHARE_LEN)
}

/// The eight keys from a place in a list on, and a bit for each that is in the list. The last key fills up the rest.
#[inline(always)]
pub fn eight_keys(keys: &[u32], start: usize) -> ([u32; 8], u8) {
    match keys[start..].first_chunk() {
        Some(&eight) => (eight, u8::MAX),
        None => last_keys(&keys[start..]),
    }
}

#[inline(never)]
fn last_keys(keys: &[u32]) -> ([u32; 8], u8) {
    (core::array::from_fn(|lane| keys[lane.min(keys.len() - 1)]), (1 << keys.len()) - 1)
}

/// Whether eight keys all have a flag.
#[inline(always)]
pub fn are_all<S: Simd>(simd: S, flag: u32, keys: &[u32; 8]) -> bool {
    (u32x8::load_array_ref(simd, keys) & flag).simd_eq(flag).all_true()
}
