//! Which fixed bodies are near each moving one, remembered from one search for pairs to the next.
//!
//! What is found, and its order, is the same as if nothing were remembered.

use super::Space;
use super::crowd::{Crowd, Member};
use super::record::PICKY;
use crate::broad::lanes::{Corners, scratch};
use crate::broad::tree::{Batch, contains, index_of};
use crate::shape::Rect;
use alloc::vec::Vec;

#[derive(Default)]
pub struct Scenery {
    /// One for each moving body, by index.
    surveys: Vec<Survey>,
    older_surveys: Vec<Survey>,
    /// The fixed bodies that the surveys found, among others that none refers to any more.
    pub members: Vec<Member>,
    pub bounds: Vec<Rect>,
    /// How many of those the surveys refer to.
    in_use: usize,
    /// The `fixed_edition` of the space that was surveyed.
    edition: u64,
    /// The places of the surveys that must be made anew, and what to search for each.
    due: Vec<u32>,
    regions: Vec<(Corners, u32)>,
    batch: Batch,
    near: Vec<(u32, u32)>,
}

/// A search for fixed bodies, which serves a moving body for as long as it stays within the region.
#[derive(Clone, Copy)]
struct Survey {
    index: u32,
    mask: u32,
    region: Corners,
    /// What was found is `members[start..end]`.
    start: u32,
    end: u32,
}

impl Scenery {
    /// Finds each member of a crowd listed by index, and each fixed body, whose bounds meet. See `near`.
    pub fn search(&mut self, space: &Space, crowd: &Crowd) -> usize {
        if space.fixed.len() == 0 {
            return 0;
        }
        // Starting afresh is the way to be rid of unused bodies. It costs no more than finding them did.
        if self.edition != space.fixed_edition || self.members.len() > 3 * self.in_use + crowd.members().len() {
            self.edition = space.fixed_edition;
            self.surveys.clear();
            self.members.clear();
            self.bounds.clear();
        }
        self.carry_over(space, crowd);
        self.survey(space);
        self.test(crowd)
    }

    /// The places in the crowd and in `members` that the last search found, given their number.
    pub fn near(&self, count: usize) -> &[(u32, u32)] {
        &self.near[..count]
    }

    /// Keeps the surveys that still serve, and notes the others as due.
    fn carry_over(&mut self, space: &Space, crowd: &Crowd) {
        core::mem::swap(&mut self.surveys, &mut self.older_surveys);
        self.surveys.clear();
        self.due.clear();
        self.regions.clear();
        let mut older = self.older_surveys.iter().peekable();
        self.surveys.extend(crowd.members().iter().zip(crowd.bounds()).zip(0..).map(|((&[key, _], bounds), at)| {
            let index = index_of(key) as u32;
            let mask = if key & PICKY == 0 { u32::MAX } else { space.traits[index as usize].mask };
            while older.next_if(|old| old.index < index).is_some() {}
            match older.next_if(|old| old.index == index) {
                Some(&old) if old.mask == mask && contains(old.region, *bounds.lanes()) => old,
                _ => {
                    let region = *space.geometry[index as usize].loose_bounds().lanes();
                    self.due.push(at);
                    self.regions.push((region, mask));
                    Survey { index, mask, region, start: 0, end: 0 }
                }
            }
        }));
    }

    fn survey(&mut self, space: &Space) {
        self.batch.search(&space.fixed, &self.regions, |at, entry| {
            let (survey, place) = (&mut self.surveys[self.due[at] as usize], self.members.len() as u32);
            (survey.start, survey.end) = (if survey.end == 0 { place } else { survey.start }, place + 1);
            self.members.push(space.member(entry.key));
            self.bounds.push(entry.rect());
        });
        self.in_use = self.surveys.iter().map(|survey| (survey.end - survey.start) as usize).sum();
    }

    fn test(&mut self, crowd: &Crowd) -> usize {
        let (near, mut count) = (scratch(&mut self.near, self.in_use), 0);
        for ((survey, bounds), member) in self.surveys.iter().zip(crowd.bounds()).zip(0..) {
            for (rect, body) in self.bounds[survey.start as usize..survey.end as usize].iter().zip(survey.start..) {
                near[count] = (member, body);
                count += usize::from(rect.meets(bounds));
            }
        }
        count
    }
}
