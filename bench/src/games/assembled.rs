//! What an expert would assemble from crates: an index for each layer that needs one, and parry's tests.

use super::obvhs::Trees;
use super::script::{Figure, Frame, Game, Place, SCENERY, Spawn, Wanted};
use super::{Engine, Tally};
use parry2d::bounding_volume::Aabb;
use parry2d::math::{Pose, Vector};
use parry2d::partitioning::{Bvh, BvhBuildStrategy::Binned};
use parry2d::query::{self, ContactManifold, Ray, details};
use parry2d::shape::{ConvexPolygon, SharedShape};

pub fn shape(figure: &Figure) -> SharedShape {
    match figure {
        Figure::Circle { radius } => SharedShape::ball(*radius),
        Figure::Box { half } => SharedShape::cuboid(half[0], half[1]),
        Figure::Capsule { half_length, radius } => SharedShape::capsule_x(*half_length, *radius),
        Figure::Polygon(points) => SharedShape::new(
            ConvexPolygon::from_convex_polyline(points.iter().map(|&p| p.into()).collect()).expect("convex"),
        ),
    }
}

pub fn pose(place: &Place) -> Pose {
    Pose::new(place.position.into(), place.angle)
}

pub fn on_parry(game: &Game) -> Box<dyn Engine + '_> {
    Box::new(Assembled::new(game, Index::Parry))
}

/// Pairs within a layer come from broccoli.
pub fn on_broccoli(game: &Game) -> Box<dyn Engine + '_> {
    Box::new(Assembled::new(game, Index::Broccoli))
}

pub fn on_obvhs(game: &Game) -> Box<dyn Engine + '_> {
    Box::new(Assembled::new(game, Index::Obvhs(Box::new(Trees::new(false)))))
}

pub fn on_wide_obvhs(game: &Game) -> Box<dyn Engine + '_> {
    Box::new(Assembled::new(game, Index::Obvhs(Box::new(Trees::new(true)))))
}

enum Index {
    Parry,
    Broccoli,
    /// It serves every search.
    Obvhs(Box<Trees>),
}

#[derive(Clone, Copy)]
struct Body {
    pose: Pose,
    figure: u32,
    layer: u32,
    /// Tells the successive bodies of one slot apart.
    life: u32,
}

struct Assembled<'a> {
    game: &'a Game,
    index: Index,
    shapes: Vec<SharedShape>,
    bodies: Vec<Body>,
    /// For each layer, its bodies' bounds and slots.
    layers: Vec<Vec<(Aabb, u32)>>,
    scenery: Bvh,
    /// For the layer that meets itself.
    tree: Bvh,
    frame: usize,
    workspace: parry2d::partitioning::BvhWorkspace,
    items: Vec<(broccoli::axgeom::Rect<f32>, u32)>,
    near: Vec<(u32, u32)>,
    overlaps: [Vec<u128>; 2],
    manifold: ContactManifold<(), ()>,
}

impl<'a> Assembled<'a> {
    fn new(game: &'a Game, index: Index) -> Self {
        let mut this = Self {
            game,
            index,
            shapes: game.figures.iter().map(shape).collect(),
            bodies: vec![Body { pose: Pose::IDENTITY, figure: 0, layer: 0, life: 0 }; game.slots],
            layers: vec![Vec::new(); game.masks.len()],
            scenery: Bvh::new(),
            tree: Bvh::new(),
            frame: 0,
            workspace: Default::default(),
            items: Vec::new(),
            near: Vec::new(),
            overlaps: Default::default(),
            manifold: ContactManifold::new(),
        };
        game.scenery.iter().for_each(|spawn| this.spawn(spawn));
        let slots = game.scenery.iter().map(|spawn| spawn.place.slot as usize);
        let scenery: Vec<_> = slots.map(|slot| (this.bounds(slot), slot as u32)).collect();
        match &mut this.index {
            Index::Obvhs(trees) => trees.set_scenery(&scenery),
            _ => this.scenery = Bvh::from_iter(Binned, scenery.iter().map(|&(bounds, slot)| (slot as usize, bounds))),
        }
        this
    }

    fn spawn(&mut self, spawn: &Spawn) {
        let body = &mut self.bodies[spawn.place.slot as usize];
        *body = Body {
            pose: pose(&spawn.place),
            figure: spawn.figure as u32,
            layer: spawn.layer as u32,
            life: body.life + 1,
        };
    }

    fn bounds(&self, slot: usize) -> Aabb {
        self.shapes[self.bodies[slot].figure as usize].compute_aabb(&self.bodies[slot].pose)
    }

    fn find_near(&mut self) {
        self.near.clear();
        self.layers.iter_mut().for_each(Vec::clear);
        for slot in 0..self.game.slots - self.game.scenery.len() {
            let bounds = self.bounds(slot);
            self.layers[self.bodies[slot].layer as usize].push((bounds, slot as u32));
        }
        for high in 1..self.layers.len() {
            for low in (0..=high).filter(|low| self.game.masks[high] >> low & 1 != 0) {
                if let Index::Obvhs(trees) = &mut self.index {
                    let indexed = (low != SCENERY).then(|| &self.layers[low][..]);
                    trees.find_near(indexed, &self.layers[high], low == high, &mut self.near);
                    continue;
                } else if low == high {
                    self.find_within(low);
                    continue;
                }
                // Lower layers have the fewer moving bodies.
                let built = (low != SCENERY).then(|| {
                    Bvh::from_iter(Binned, self.layers[low].iter().map(|&(bounds, slot)| (slot as usize, bounds)))
                });
                for (bounds, slot) in &self.layers[high] {
                    self.near.extend(
                        built.as_ref().unwrap_or(&self.scenery).intersect_aabb(bounds).map(|other| (other, *slot)),
                    );
                }
            }
        }
    }

    fn find_within(&mut self, layer: usize) {
        let members = &self.layers[layer];
        let near = &mut self.near;
        if matches!(self.index, Index::Broccoli) {
            self.items.clear();
            self.items.extend(
                members.iter().map(|(b, slot)| (broccoli::rect(b.mins.x, b.maxs.x, b.mins.y, b.maxs.y), *slot)),
            );
            return broccoli::Tree::new(&mut self.items).find_colliding_pairs(|a, b| near.push((a.1, b.1)));
        }
        members.iter().for_each(|&(bounds, slot)| _ = self.tree.insert_or_update_partially(bounds, slot, 0.0));
        if self.frame == 0 {
            self.tree.rebuild(&mut self.workspace, Binned);
        }
        self.tree.refit(&mut self.workspace);
        self.tree.optimize_incremental(&mut self.workspace);
        self.tree.traverse_bvtt_single_tree::<false>(&mut self.workspace, &mut |a, b| near.push((a, b)));
    }

    fn depth(&mut self, a: Body, b: Body) -> Option<f32> {
        let first = &*self.shapes[a.figure as usize];
        let second = &*self.shapes[b.figure as usize];
        let between = a.pose.inv_mul(&b.pose);
        if let (Some(first), Some(second)) = (first.as_ball(), second.as_ball()) {
            return details::contact_ball_ball(&between, first, second, 0.0)
                .map(|contact| -std::hint::black_box(contact).dist);
        }
        if let (Some(first), Some(second)) = (first.as_cuboid(), second.as_cuboid()) {
            self.manifold.clear();
            details::contact_manifold_cuboid_cuboid(&between, first, second, 0.0, &mut self.manifold);
            return self
                .manifold
                .find_deepest_contact()
                .filter(|contact| contact.dist <= 0.0)
                .map(|contact| -contact.dist);
        }
        query::contact(&a.pose, first, &b.pose, second, 0.0)
            .expect("supported")
            .map(|contact| -std::hint::black_box(contact).dist)
    }
}

impl Engine for Assembled<'_> {
    fn play(&mut self, frame: &Frame, tally: &mut Tally) {
        frame.removals.iter().for_each(|&slot| self.tree.remove(slot));
        frame.spawns.iter().for_each(|spawn| self.spawn(spawn));
        frame.shifts.iter().for_each(|&(slot, to)| self.bodies[slot as usize].pose.translation = to.into());
        frame.turns.iter().for_each(|place| self.bodies[place.slot as usize].pose = pose(place));
        self.find_near();
        self.frame += 1;
        self.overlaps.swap(0, 1);
        self.overlaps[0].clear();
        for at in 0..self.near.len() {
            let first = self.near[at].0.min(self.near[at].1);
            let second = self.near[at].0.max(self.near[at].1);
            let (a, b) = (self.bodies[first as usize], self.bodies[second as usize]);
            if self.game.wanted == Wanted::Contacts {
                if let Some(depth) = self.depth(a, b) {
                    (tally.meetings, tally.depth) = (tally.meetings + 1, tally.depth + depth as f64);
                }
            } else if query::intersection_test(
                &a.pose,
                &*self.shapes[a.figure as usize],
                &b.pose,
                &*self.shapes[b.figure as usize],
            )
            .expect("supported")
            .intersecting
            {
                self.overlaps[0]
                    .push([first, second, a.life, b.life].iter().fold(0, |key, &part| key << 32 | part as u128));
            }
        }
        self.overlaps[0].sort_unstable();
        let mut before = self.overlaps[1].iter().peekable();
        for now in &self.overlaps[0] {
            while before.next_if(|&old| old < now).is_some() {}
            tally.meetings += u64::from(before.next_if_eq(&now).is_none());
        }
        for &[from, to] in &frame.rays {
            let ray = Ray::new(from.into(), Vector::from(to) - Vector::from(from));
            let test = |slot: u32, limit| {
                let body = &self.bodies[slot as usize];
                self.shapes[body.figure as usize].cast_ray(&body.pose, &ray, limit, true)
            };
            tally.rays_blocked += u64::from(match &self.index {
                Index::Obvhs(trees) => trees.is_blocked(&ray, test),
                _ => self.scenery.cast_ray(&ray, 1.0, test).is_some(),
            });
        }
    }
}
