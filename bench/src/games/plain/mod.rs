//! What an expert game programmer writes by hand, with nothing but `std`: uniform grids, a tile map, and f32 tests.
//!
//! It has no SIMD and no `unsafe`, and it is not exact. It leans on what such a programmer knows of the game: the bodies of
//! a layer have similar sizes and stay in one area, no slot is left empty, and each piece of scenery fits in its own tile.

mod hulls;
mod near;
mod vectors;

use super::script::{Frame, Game, Place, Point, SCENERY, Spawn, Tiling, Wanted};
use super::{Engine, Tally};
use hulls::{Hull, contact, overlap, ray_meets_circle};
use near::{Disc, Grid, NONE, Tiles};
use std::hint::black_box;
use vectors::sub;

pub fn start(game: &Game) -> Box<dyn Engine + '_> {
    let hulls: Vec<_> = game.figures.iter().map(Hull::new).collect();
    let mut bodies = vec![Body::default(); game.slots];
    game.scenery.iter().for_each(|spawn| bodies[spawn.place.slot as usize].spawn(spawn));
    Box::new(Plain {
        game,
        tiles: Tiles::new(&game.scenery, game.tiling.unwrap_or(Tiling::PIXELS)),
        hulls,
        bodies,
        layers: vec![Vec::new(); game.masks.len()],
        grid: Grid::default(),
        near: Vec::new(),
        overlaps: vec![Default::default(); game.masks.len().pow(2)],
        contacts: Vec::new(),
        began: Vec::new(),
        ended: Vec::new(),
    })
}

struct Plain<'a> {
    game: &'a Game,
    hulls: Vec<Hull>,
    bodies: Vec<Body>,
    tiles: Tiles,
    /// The moving bodies of each layer.
    layers: Vec<Vec<Disc>>,
    grid: Grid,
    near: Vec<[u32; 2]>,
    /// For each two layers, the sorted overlaps of this frame and of the last.
    overlaps: Vec<[Vec<u64>; 2]>,
    contacts: Vec<([u32; 2], Point, f32)>,
    began: Vec<u64>,
    ended: Vec<u64>,
}

impl Engine for Plain<'_> {
    fn play(&mut self, frame: &Frame, tally: &mut Tally) {
        frame.spawns.iter().for_each(|spawn| self.bodies[spawn.place.slot as usize].spawn(spawn));
        frame.shifts.iter().for_each(|&(slot, to)| self.bodies[slot as usize].at = to);
        frame.turns.iter().for_each(|place| self.bodies[place.slot as usize].place(place));

        self.layers.iter_mut().for_each(Vec::clear);
        for (body, slot) in self.bodies[..self.game.slots - self.game.scenery.len()].iter().zip(0..) {
            let reach = self.hulls[body.figure as usize].reach;
            self.layers[body.layer as usize].push(Disc { at: body.at, reach, slot });
        }
        self.contacts.clear();
        self.began.clear();
        self.ended.clear();
        let (masks, count) = (&self.game.masks, self.layers.len());
        for (high, mask) in masks.iter().enumerate().skip(1) {
            for low in (0..=high).filter(|low| mask >> low & 1 != 0) {
                self.near.clear();
                match low {
                    SCENERY => self.tiles.find_near(&self.layers[high], &mut self.near),
                    _ if low == high => self.grid.find_within(&self.layers[low], &mut self.near),
                    // Lower layers have the fewer bodies.
                    _ => self.grid.find_between(&self.layers[low], &self.layers[high], &mut self.near),
                }
                match self.game.wanted {
                    Wanted::Contacts => self.find_contacts(),
                    Wanted::Events => self.find_events(high * count + low),
                }
            }
        }
        let (contacts, began, _) = black_box((&self.contacts, &self.began, &self.ended));
        tally.meetings += (contacts.len() + began.len()) as u64;
        tally.depth += contacts.iter().map(|&(.., depth)| f64::from(depth)).sum::<f64>();
        for &[from, to] in &frame.rays {
            tally.rays_blocked += u64::from(black_box(self.raycast(from, to)).is_some());
        }
    }
}

impl Plain<'_> {
    fn find_contacts(&mut self) {
        for &slots in &self.near {
            if let Some((normal, depth)) = contact(&self.hulls, slots.map(|slot| &self.bodies[slot as usize])) {
                self.contacts.push((slots, normal, depth));
            }
        }
    }

    fn find_events(&mut self, layer_pair: usize) {
        let [now, before] = &mut self.overlaps[layer_pair];
        std::mem::swap(now, before);
        now.clear();
        for &slots in &self.near {
            let [a, b] = slots.map(|slot| &self.bodies[slot as usize]);
            if overlap(&self.hulls, [a, b]) {
                let name = |slot: u32, body: &Body| u64::from(slot << 8 | u32::from(body.life));
                now.push(name(slots[0], a) << 32 | name(slots[1], b));
            }
        }
        // Only the pairs within a layer are not sorted already.
        now.sort_unstable();
        let mut old = before.iter().copied().peekable();
        for &pair in &*now {
            self.ended.extend(std::iter::from_fn(|| old.next_if(|&old| old < pair)));
            if old.next_if_eq(&pair).is_none() {
                self.began.push(pair);
            }
        }
        self.ended.extend(old);
    }

    /// The slot of the first piece of scenery on the way, and the share of the way. It steps from tile to tile, as in
    /// Amanatides and Woo. The ray must start on the map.
    fn raycast(&self, from: Point, to: Point) -> Option<(u32, f32)> {
        let way = sub(to, from);
        let Tiling { origin, size } = self.tiles.tiling;
        let on_map = sub(from, origin);
        let mut cell = on_map.map(|at| (at * self.tiles.scale) as usize);
        let step = way.map(|way| if way.is_sign_negative() { -1 } else { 1 });
        let inverse = way.map(f32::recip);
        let border = |axis: usize| (cell[axis] + usize::from(step[axis] > 0)) as f32 * size;
        let (mut next, mut time) = ([0, 1].map(|axis| (border(axis) - on_map[axis]) * inverse[axis]), 0.0);
        while time <= 1.0 && cell[0] < self.tiles.side && cell[1] < self.tiles.side {
            let slot = self.tiles.slots[cell[1] * self.tiles.side + cell[0]];
            if slot != NONE {
                // A box fills its tile. Anything else is a circle.
                let body = &self.bodies[slot as usize];
                let radius = self.hulls[body.figure as usize].radius;
                let hit = if radius == 0.0 { Some(time) } else { ray_meets_circle(sub(body.at, from), way, radius) };
                if let Some(time) = hit {
                    return (time <= 1.0).then_some((slot, time));
                }
            }
            if next[0] < next[1] {
                (time, cell[0]) = (next[0], cell[0].wrapping_add_signed(step[0]));
                next[0] += size * inverse[0].abs();
            } else {
                (time, cell[1]) = (next[1], cell[1].wrapping_add_signed(step[1]));
                next[1] += size * inverse[1].abs();
            }
        }
        None
    }
}

#[derive(Clone, Copy, Default)]
struct Body {
    at: Point,
    /// The cosine and the sine of its angle.
    turn: Point,
    figure: u16,
    layer: u8,
    /// Tells the successive bodies of one slot apart.
    life: u8,
}

impl Body {
    fn spawn(&mut self, spawn: &Spawn) {
        (self.figure, self.layer, self.life) = (spawn.figure as u16, spawn.layer as u8, self.life.wrapping_add(1));
        self.place(&spawn.place);
    }

    fn place(&mut self, place: &Place) {
        let (sin, cos) = place.angle.sin_cos();
        (self.at, self.turn) = (place.position, [cos, sin]);
    }
}
