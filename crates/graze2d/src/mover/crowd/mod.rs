//! Spreading out a crowd: `World::separate`.
//!
//! All contacts are found before anything moves. Each body then makes one move, by the sum of its `pushes`.

mod pushes;

use super::Mover;
use super::character::Character;
use super::request::{AllBuffers, MoveRequest};
use super::settings::Settings;
use super::sweep::{Among, can_move};
use super::workspace::Buffers;
use crate::Error;
use crate::broad::PairFinder;
use crate::math::DVec2;
use crate::math::scalar::lesser;
use crate::mover::stance::Stance;
use crate::query::{Collide, Hit, RoundedBox};
use crate::shape::{AsView, DRect, Rect};
use crate::world::{BodyId, BodyRef, BodyStore};
use alloc::vec::Vec;
use pushes::{Pushes, scatter};

/// Each list has an entry for each body of the crowd.
#[derive(Default)]
pub struct CrowdBuffers {
    ids: Vec<BodyId>,
    bounds: Vec<Rect>,
    /// The placed shape, if it is that simple and the body has no kin.
    boxes: Vec<Option<RoundedBox>>,
    pushes: Vec<Pushes>,
    finder: PairFinder,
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
    let settings = mover.checked()?;
    let solid_layers = crowd.gather(store, layers);
    crowd.add_up_pushes(store, 0.5 * f64::from(share), settings);
    // A layer that holds only the crowd is not even searched.
    let settings = Settings { mask: settings.mask & (!layers | solid_layers), pushes: 0, ..*settings };
    (0..crowd.ids.len()).try_for_each(|member| crowd.give_way(member, store, moves, &settings, layers))
}

#[inline]
fn is_of_crowd(store: &BodyStore, body: BodyRef, layers: u32) -> bool {
    let is_attached_sensor = body.is_sensor() && store.parent(body.id()).is_some();
    body.layers() & layers != 0 && !body.is_fixed() && !is_attached_sensor && can_move(body.local_shape())
}

impl CrowdBuffers {
    /// Lists the crowd. Returns the layers that also have bodies which may block it.
    #[inline(never)]
    fn gather(&mut self, store: &BodyStore, layers: u32) -> u32 {
        self.ids.clear();
        self.bounds.clear();
        self.boxes.clear();
        self.pushes.clear();
        let mut solid_layers = store.fixed_layers();
        store.visit_moving(layers, |body, bounds| {
            // Those of a turned body are loose.
            let bounds = if body.rotation().keeps_axes() { bounds } else { body.bounds() };
            let size = DRect::from(bounds).size();
            let size = lesser(size.x, size.y);
            if is_of_crowd(store, body, layers) && size > 0.0 {
                let shape = body.local_shape().view().placed_if_simple(body.pose());
                let shape = shape.filter(|_| !store.has_kin(body.id()));
                self.ids.push(body.id());
                self.bounds.push(bounds);
                self.boxes.push(shape.and_then(|shape| RoundedBox::of(shape.view())));
                self.pushes.push(Pushes::none(size));
            } else if !body.is_sensor() {
                solid_layers |= body.layers();
            }
        });
        solid_layers
    }

    #[inline(never)]
    fn add_up_pushes(&mut self, store: &BodyStore, share: f64, settings: &Settings) {
        let Self { ids, bounds, boxes, pushes, finder } = self;
        for &(first, second) in finder.within(bounds) {
            let [a, b] = [first as usize, second as usize];
            let quick = boxes[a].zip(boxes[b]).and_then(|(a, b)| a.penetration(b));
            let is_one_spot = || bounds[a].center() == bounds[b].center();
            let (normal, depth) =
                quick.unwrap_or_else(|| penetration(store, [ids[a], ids[b]], is_one_spot(), settings));
            pushes[a].add(normal, share * depth);
            pushes[b].add(-normal, share * depth);
        }
    }

    #[inline(always)]
    fn give_way(
        &self,
        member: usize,
        store: &mut BodyStore,
        buffers: &mut AllBuffers,
        settings: &Settings,
        layers: u32,
    ) -> Result<(), Error> {
        let id = self.ids[member];
        let pushes = &self.pushes[member];
        // Platformers on a floor belong in a line, so they get no push aside.
        let aside = if settings.footing.is_none() { pushes.aside(id) } else { DVec2::ZERO };
        let request = MoveRequest { id, wish: pushes.motion(aside), settings };
        if request.wish == DVec2::ZERO {
            return Ok(());
        }
        self.give_way_among_solids(member, aside, &request, store, buffers, layers)
    }

    /// Makes a move, unless a step, a slope or a push out of a wall would make it longer than the body's size.
    #[inline(never)]
    fn give_way_among_solids(
        &self,
        member: usize,
        aside: DVec2,
        request: &MoveRequest,
        store: &mut BodyStore,
        buffers: &mut AllBuffers,
        layers: u32,
    ) -> Result<(), Error> {
        let body = store.body(request.id)?;
        let before = *store.stance(request.id);
        let footing = request.settings.footing.map(|footing| footing.with_own(before.up));
        let settings = Settings { footing, ..*request.settings };
        let is_there = |other: BodyRef| !is_of_crowd(store, other, layers);
        let character = Character::new(store, body, &settings).narrowed(Among::All, &is_there);
        let outcome = &mut super::Move::at(body.position());
        let mut plan = character.plan_move(request.wish, None, None, &mut buffers.one_move, outcome);
        // In a line along a wall, those who are pushed at the wall would stay a line. They take the other side.
        let is_at_wall = |(_, wall): (BodyId, Hit)| wall.normal.to_f64().dot(aside) < 0.0;
        if outcome.wall.is_some_and(is_at_wall) {
            plan = character.plan_move(self.pushes[member].motion(-aside), None, None, &mut buffers.one_move, outcome);
        }
        // Rounding can flatten a turned body so that it has no area. It then stays.
        let Ok(plan) = plan else { return Ok(()) };
        let size = DRect::from(self.bounds[member]).size().magnitude();
        if (outcome.position.to_f64() - body.position().to_f64()).length_squared() > size * size {
            return Ok(());
        }
        // The game gets no `Move` from this one. So keep what the game's own last move has left for its next.
        let stance = Stance { carried: before.carried, flight: before.flight, up: before.up, ..plan.stance };
        request.commit(store, buffers, outcome.position, Some(stance))
    }
}

/// The normal and the depth of any two bodies. A tie goes by their ids, and not by their order.
#[inline(never)]
fn penetration(store: &BodyStore, ids: [BodyId; 2], is_one_spot: bool, settings: &Settings) -> (DVec2, f64) {
    let [a, b] = [ids[0].min(ids[1]), ids[0].max(ids[1])];
    let bodies = store.body(a).ok().zip(store.body(b).ok()).filter(|_| !store.are_kin(a, b));
    let contact = |(a, b): (BodyRef, BodyRef)| a.posed().with_view(|a| b.posed().with_view(|b| a.contact(&b)));
    let Some(contact) = bodies.and_then(contact) else { return (DVec2::ZERO, 0.0) };
    let normal = if is_one_spot { way_apart(a, b, settings) } else { contact.normal.to_f64() };
    (if a == ids[0] { normal } else { -normal }, contact.depth.into())
}

/// For two bodies on one spot, the direction in which the first goes. Each id has a point on a circle, and the two part as
/// those lie, so that a heap opens on all sides. Platformers part sideways.
#[cold]
fn way_apart(a: BodyId, b: BodyId, settings: &Settings) -> DVec2 {
    let sign = if scatter(a) > scatter(b) { 1.0 } else { -1.0 };
    // The chord between two points of a circle is square to the direction midway between them.
    let chord = || DVec2::from_radians(core::f64::consts::PI * (scatter(a) + scatter(b))).left();
    settings.footing.map_or_else(chord, |footing| footing.up.left()) * sign
}
