//! Spreading out a crowd: `World::separate`.
//!
//! All contacts are found before anything moves. Each body then makes one move, by the sum of its own `pushes`. Those come from a
//! bounded number of neighbours, by `heaps`. Its move never looks at the rest of the crowd, so the whole takes linear time.

mod heaps;
mod overlaps;
mod pushes;

use super::character::Character;
use super::request::{AllBuffers, MoveRequest};
use super::settings::Settings;
use super::stance::Stance;
use super::sweep::can_move;
use super::workspace::Buffers;
use super::{Move, Mover};
use crate::Error;
use crate::broad::PairFinder;
use crate::math::scalar::{lesser, saturate};
use crate::math::{DVec2, Duo, Few};
use crate::query::Collide;
use crate::shape::{DRect, Rect};
use crate::sort::sort;
use crate::world::{BodyId, BodyRef, BodyStore};
use alloc::vec::Vec;
use fearless_simd::prelude::*;
use heaps::Heaps;
use overlaps::{Figure, Overlaps};
use pushes::{Pushes, jittered, scatter};

/// A move that ends within the body's size stays within so many times that.
const REACH: f32 = 2.0;

#[derive(Default)]
pub struct CrowdBuffers {
    members: Members,
    /// The moving bodies that are not of the crowd, but may block it.
    outsiders: Outsiders,
    heaps: Heaps,
    finder: PairFinder,
    /// The members that are being searched for pairs, and a rect for each.
    chosen: Vec<u32>,
    rects: Vec<Rect>,
}

/// Each list has an entry for each body of the crowd.
#[derive(Default)]
struct Members {
    ids: Vec<BodyId>,
    bounds: Vec<Rect>,
    figures: Vec<Figure>,
    pushes: Vec<Pushes>,
    motions: Vec<DVec2>,
}

#[derive(Default)]
struct Outsiders {
    ids: Vec<BodyId>,
    bounds: Vec<Rect>,
    /// Each member paired with each outsider that is within its reach, sorted.
    meetings: Vec<(u32, u32)>,
    /// The outsiders within reach of one member.
    near: Vec<BodyId>,
}

pub fn separate(
    store: &mut BodyStore,
    Buffers { crowd, moves }: &mut Buffers,
    layers: u32,
    share: f32,
    mover: &Mover,
) -> Result<(), Error> {
    if !(0.0..=1.0).contains(&share) {
        return Err(Error::OutOfRange("share", "from 0 to 1"));
    }
    let settings = Settings { pushes: 0, ..*mover.checked()? };
    store.pushed.clear();
    let met_layers = crowd.members.gather(store, layers);
    crowd.add_up_pushes(store, 0.5 * f64::from(share), &settings);
    crowd.find_outsiders(store, layers, met_layers & settings.mask);

    let CrowdBuffers { members, outsiders: Outsiders { ids, meetings, near, .. }, .. } = crowd;
    let mut meetings = meetings.iter().peekable();
    for member in 0..members.ids.len() {
        near.clear();
        while let Some(&(_, outsider)) = meetings.next_if(|&&(own, _)| own as usize == member) {
            near.push(ids[outsider as usize]);
        }
        members.give_way(member, near, store, moves, &settings)?;
    }
    Ok(())
}

fn is_of_crowd(store: &BodyStore, body: BodyRef, layers: u32) -> bool {
    let is_attached_sensor = body.is_sensor() && store.parent(body.id()).is_some();
    body.layers() & layers != 0 && !is_attached_sensor && can_move(body.local_shape())
}

impl CrowdBuffers {
    /// Searches each group for pairs, group 0 first.
    #[inline(never)]
    fn add_up_pushes(&mut self, store: &BodyStore, share: f64, settings: &Settings) {
        let Self { members, heaps, finder, chosen, rects, .. } = self;
        heaps.deal(&members.ids, &members.bounds);
        chosen.clear();
        chosen.extend(0..members.ids.len() as u32);
        heaps.dealt.iter().for_each(|&(_, member)| chosen[member as usize] = u32::MAX);
        chosen.retain(|&member| member != u32::MAX);
        let mut groups = heaps.dealt.chunk_by(|a, b| a.0 == b.0);
        loop {
            rects.clear();
            rects.extend(chosen.iter().map(|&member| members.bounds[member as usize]));
            for four in finder.within(rects).chunks(4) {
                let pair = |lane: usize| <[u32; 2]>::from(*four.get(lane).unwrap_or(&four[0]));
                let pairs = core::array::from_fn(|lane| pair(lane).each(|it| chosen[it as usize] as usize));
                members.push_apart(pairs, four.len(), store, share, settings);
            }
            let Some(group) = groups.next() else { break };
            chosen.clear();
            chosen.extend(group.iter().map(|&(_, member)| member));
        }
        members.motions.clear();
        members.motions.extend(members.pushes.iter().map(|pushes| pushes.motion(settings.rules.is_none())));
    }

    /// Finds the outsiders on the `met_layers` that are within reach of each member. A search of the world would find the crowd
    /// too.
    #[inline(never)]
    fn find_outsiders(&mut self, store: &BodyStore, layers: u32, met_layers: u32) {
        let Self { members, outsiders, finder, rects, .. } = self;
        outsiders.ids.clear();
        outsiders.bounds.clear();
        outsiders.meetings.clear();
        store.visit_moving(met_layers, |body, bounds, _| {
            if !body.is_sensor() && !is_of_crowd(store, body, layers) {
                outsiders.ids.push(body.id());
                outsiders.bounds.push(bounds);
            }
        });
        if !outsiders.ids.is_empty() {
            rects.clear();
            rects.extend(members.bounds.iter().map(|it| it.grown(saturate(REACH * it.size().magnitude()))));
            outsiders.meetings.extend(finder.between(rects, &outsiders.bounds));
            sort(&mut outsiders.meetings);
        }
    }
}

impl Members {
    /// Lists the crowd. Returns the layers that any of it meets.
    #[inline(never)]
    fn gather(&mut self, store: &BodyStore, layers: u32) -> u32 {
        self.ids.clear();
        self.bounds.clear();
        self.figures.clear();
        self.pushes.clear();
        let mut met_layers = 0;
        store.visit_moving(layers, |body, bounds, shape| {
            // The stored bounds of a turned body are too large, so its exact ones are worked out.
            let bounds = if body.rotation().keeps_axes() { bounds } else { body.bounds() };
            let sides = DRect::from(bounds).size();
            let size = lesser(sides.x, sides.y);
            if is_of_crowd(store, body, layers) && size > 0.0 {
                met_layers |= body.mask();
                self.ids.push(body.id());
                self.bounds.push(bounds);
                let center = jittered(body.id(), DRect::from(bounds).center(), size);
                // Kin do not push each other. Only the general test checks that, so leave out the shape to send their pairs there.
                let shape = if store.has_kin(body.id()) { None } else { shape };
                self.figures.push(Figure::new(shape, center, [size, sides.magnitude()]));
                self.pushes.push(Pushes::none(size));
            }
        });
        met_layers
    }

    /// Adds up the pushes for the first `count` of four pairs of members whose bounds meet.
    fn push_apart(&mut self, pairs: [[usize; 2]; 4], count: usize, store: &BodyStore, share: f64, settings: &Settings) {
        let overlaps = Overlaps::of(pairs.each(|[a, _]| &self.figures[a]), pairs.each(|[_, b]| &self.figures[b]));
        for (lane, [a, b]) in pairs.into_iter().enumerate().take(count) {
            let (normal, outwards, depth) = match overlaps.directions[lane].widen() {
                _ if overlaps.doubts >> lane & 1 != 0 => self.overlap([a, b], store, settings),
                (normal, outwards) => (normal, outwards, overlaps.depths[lane].into()),
            };
            self.pushes[a].add(normal, outwards, share * depth);
            self.pushes[b].add(-normal, -outwards, share * depth);
        }
    }

    /// The normal, the direction between the centres and the depth, as in `Overlaps`, but for members of any shape.
    #[inline(never)]
    fn overlap(&self, [a, b]: [usize; 2], store: &BodyStore, settings: &Settings) -> (Duo, Duo, f64) {
        let is_one_spot = self.bounds[a].center() == self.bounds[b].center();
        let (normal, depth) = penetration(store, [self.ids[a], self.ids[b]], is_one_spot, settings);
        let offset = self.figures[a].center() - self.figures[b].center();
        (normal.to_duo(), if offset == DVec2::ZERO { offset } else { offset.unit() }.to_duo(), depth)
    }

    /// Makes a member's move, unless a step, a slope or a push out of a wall would make it longer than the body's size.
    fn give_way(
        &self,
        member: usize,
        outsiders: &[BodyId],
        store: &mut BodyStore,
        buffers: &mut AllBuffers,
        settings: &Settings,
    ) -> Result<(), Error> {
        let id = self.ids[member];
        let wish = self.motions[member];
        if wish == DVec2::ZERO {
            return Ok(());
        }
        let (body, before) = (store.body_by_hint(id)?, store.stance(id));
        let own = settings.rules.map(|rules| Settings { rules: Some(rules.with_own(before.up)), ..*settings });
        let character = Character::new(store, body, own.as_ref().unwrap_or(settings)).among_fixed_and(outsiders);
        let mut outcome = Move::at(body.position());
        // The game gets no `Move` from this one. So keep what the game's own last move has left for its next.
        let kept = |stance: Stance| Stance { carried: before.carried, flight: before.flight, up: before.up, ..stance };
        let stance = match character.take_short_path(wish, false, &mut buffers.one_move, &mut outcome) {
            Some(floor) => (floor != before.floor).then(|| kept(Stance { floor, ..Stance::BLANK })),
            None => match character.plan_move(wish, None, None, &mut buffers.one_move, &mut outcome) {
                Ok(plan) => Some(kept(plan.stance)),
                // Rounding can flatten a turned body so that it has no area. It then stays.
                Err(_) => return Ok(()),
            },
        };
        let size = DRect::from(self.bounds[member]).size().magnitude();
        if (outcome.position.to_f64() - body.position().to_f64()).length_squared() > size * size {
            return Ok(());
        }
        if outcome.position != body.position() {
            store.pushed.push(id);
        }
        MoveRequest { id, wish, settings }.commit(store, buffers, outcome.position, stance)
    }
}

/// The normal and the depth of any two bodies. A tie goes by their ids, and not by their order.
fn penetration(store: &BodyStore, ids: [BodyId; 2], is_one_spot: bool, settings: &Settings) -> (DVec2, f64) {
    let [a, b] = [ids[0].min(ids[1]), ids[0].max(ids[1])];
    let bodies = store.body(a).ok().zip(store.body(b).ok()).filter(|_| !store.are_kin(a, b));
    let contact = |(a, b): (BodyRef, BodyRef)| a.posed().with_view(|a| b.posed().with_view(|b| a.contact(&b)));
    let Some(contact) = bodies.and_then(contact) else { return (DVec2::ZERO, 0.0) };
    let normal = if is_one_spot { way_apart(a, b, settings) } else { contact.normal.to_f64() };
    (if a == ids[0] { normal } else { -normal }, contact.depth.into())
}

/// For two bodies on one spot, the direction in which the first goes. Each id has a point, and the two part as those lie, so that
/// a heap opens on all sides. Platformers part sideways.
fn way_apart(a: BodyId, b: BodyId, settings: &Settings) -> DVec2 {
    let offset = scatter(a) - scatter(b);
    settings.rules.map_or_else(|| offset.unit(), |rules| rules.up.left() * offset.x.signum())
}
