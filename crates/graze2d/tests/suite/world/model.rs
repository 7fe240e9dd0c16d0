//! A world beside a plain list of its bodies. Each step changes both, or checks the world against brute force.

mod sweeps;

use super::choices::Choices;
use graze2d::{
    Body, BodyId, BodyRef, Circle, Collide, Error, EventKind, Filter, Hit, Pose, Relation, Rotation, Shape, Vec2, World,
};
use std::collections::{BTreeMap, BTreeSet};

/// Bodies lie within this many units of the origin.
const REACH: usize = 40;

#[derive(Default)]
pub struct Model {
    pub world: World<u32>,
    /// Sorted by index, like ids.
    bodies: BTreeMap<BodyId, Plain>,
    stale: Vec<BodyId>,
    last_changed: Option<BodyId>,
    overlaps: BTreeSet<(BodyId, BodyId)>,
    snapshot: Option<Box<Model>>,
    pub seen: Seen,
}

/// How much the checks had to look at.
#[derive(Clone, Copy, Debug, Default)]
pub struct Seen {
    pub refusals: usize,
    pub bodies_found: usize,
    pub hits: usize,
    pub pairs: usize,
    pub events: usize,
    pub crossings: usize,
}

#[derive(Clone, Debug, PartialEq)]
struct Plain {
    shape: Shape,
    pose: Pose,
    placed: Shape,
    layers: u32,
    mask: u32,
    fixed: bool,
    sensor: bool,
    data: u32,
    /// Where its way starts, if it is swept.
    start: Option<Vec2>,
}

impl Plain {
    fn of(body: BodyRef<u32>) -> Self {
        Self {
            shape: body.local_shape().clone(),
            pose: body.pose(),
            placed: body.placed_shape(),
            layers: body.layers(),
            mask: body.mask(),
            fixed: body.is_fixed(),
            sensor: body.is_sensor(),
            data: *body.data(),
            start: body.is_swept().then(|| body.position()),
        }
    }

    /// Whether `placed` dropped a vertex or a dent that rounding made straight. The world may keep it, and so measure in other bits.
    fn lost_a_vertex(&self) -> bool {
        matches!((&self.shape, &self.placed), (Shape::Polygon(a), Shape::Polygon(b)) if (a.vertices().len(), a.is_convex()) != (b.vertices().len(), b.is_convex()))
    }
}

fn is_valid(shape: &Shape) -> bool {
    !matches!(shape, Shape::Point(point) if !point.is_finite())
}

impl Model {
    pub fn step(&mut self, choices: &mut Choices<impl FnMut() -> u8>) {
        match choices.below(64) {
            43 if choices.one_in(3) => self.pass_time(),
            42 if choices.one_in(3) => self.shift_origin(choices),
            41 => self.set_swept(choices),
            40 => self.check_crossings(),
            0..14 => self.insert(choices),
            14..18 => self.remove(choices),
            18..44 => self.change(choices),
            44..50 => self.check_regions(choices),
            50..58 => self.check_paths(choices),
            58..61 => self.check_nearest(choices),
            61 if choices.one_in(2) => self.check_bodies(),
            61 | 62 => self.check_pairs(choices),
            _ => self.take_or_restore_snapshot(choices),
        }
    }

    /// Adds sound bodies that a scene has made, one by one or all at once.
    pub fn add(&mut self, bodies: Vec<Body>, at_once: bool) {
        let bodies = bodies.into_iter().map(|body| body.data(0));
        let ids = match at_once {
            true => self.world.insert_all(bodies).unwrap(),
            false => bodies.map(|body| self.world.insert(body).unwrap()).collect(),
        };
        self.bodies.extend(ids.into_iter().map(|id| (id, Plain::of(self.world.body(id).unwrap()))));
    }

    /// A frame of a game: every moving body and a few lifts go a little further, and tiles are edited.
    pub fn play_frame(&mut self, choices: &mut Choices<impl FnMut() -> u8>) {
        for (&id, body) in self.bodies.iter_mut().filter(|(id, body)| !body.fixed || id.index() % 199 == 7) {
            let way = Vec2::new((id.index() % 5) as f32 - 2.0, (id.index() % 7) as f32 - 3.0);
            let position = body.pose.position() + way * (choices.unit / 8.0);
            if self.world.set_position(id, position).is_ok() {
                body.pose = Pose::new(position, body.pose.rotation());
                body.placed = body.shape.placed(body.pose);
            }
        }
        self.edit_tiles(choices);
        self.check_pairs(choices);
        self.check_crossings();
        (0..10).for_each(|_| self.set_swept(choices));
    }

    fn edit_tiles(&mut self, choices: &mut Choices<impl FnMut() -> u8>) {
        for (&id, body) in &mut self.bodies {
            let Shape::Grid(grid) = &mut body.shape else { continue };
            let cell = [grid.columns(), grid.rows()].map(|count| choices.below(count as usize) as u32);
            let tile = choices.below(3) as u16;
            self.world.set_tile(id, cell, tile).unwrap();
            grid.set(cell, tile).unwrap();

            let blast = Circle::new(choices.finite_vector(REACH), choices.number(5).abs());
            let tile = choices.below(2) as u16;
            let note = |cell, _| grid.set(cell, tile).map(|()| tile).unwrap();
            self.world.fill_tiles_with(id, &blast, note).unwrap();
            body.placed = body.shape.placed(body.pose);
        }
    }

    /// Changes without a query, after which the world no longer keeps up its tree of the moving bodies.
    fn pass_time(&mut self) {
        let moving = self.bodies.iter().filter(|(_, body)| !body.fixed);
        for (&id, body) in moving.cycle().take(4000) {
            self.world.set_position(id, body.pose.position()).unwrap();
        }
    }

    /// A snapshot shares memory with the world, and must not see what happens to that afterwards.
    fn take_or_restore_snapshot(&mut self, choices: &mut Choices<impl FnMut() -> u8>) {
        let mut snapshot = self.snapshot.take().unwrap_or_default();
        snapshot.check_bodies();
        snapshot.check_regions(choices);
        if choices.one_in(4) && !snapshot.bodies.is_empty() {
            self.copy(&snapshot)
        } else {
            snapshot.copy(self)
        }
        self.snapshot = Some(snapshot);
    }

    fn copy(&mut self, other: &Self) {
        self.world.clone_from(&other.world);
        (self.bodies, self.stale, self.overlaps) = (other.bodies.clone(), other.stale.clone(), other.overlaps.clone());
    }

    /// Mostly a living body.
    pub fn some_id(&self, choices: &mut Choices<impl FnMut() -> u8>) -> BodyId {
        match self.bodies.keys().nth(choices.below(self.bodies.len().max(1))) {
            Some(&id) if !choices.one_in(10) => id,
            _ => match self.stale.get(choices.below(self.stale.len() + 1)) {
                Some(&id) => id,
                None => BodyId::from_bits(choices.below(64) as u64 | (2 * choices.below(3) as u64) << 32),
            },
        }
    }

    fn insert(&mut self, choices: &mut Choices<impl FnMut() -> u8>) {
        let shape = choices.shape();
        let position = choices.vector(REACH);
        let rotation = choices.rotation();
        let layers = choices.layers();
        let mask = choices.mask();
        let data = choices.below(1000) as u32;
        let fixed = choices.one_in(3);
        let sensor = choices.one_in(5);
        let one_way = choices.one_in(8).then(|| choices.vector(1));
        let mut body = if fixed { Body::fixed(shape.clone()) } else { Body::moving(shape.clone()) };
        body = if sensor { body.sensor() } else { body };
        let start = choices.one_in(3).then_some(position);
        body = if start.is_some() { body.swept() } else { body };
        body = one_way.into_iter().fold(body, Body::one_way);
        let outcome = self.world.insert(body.at(position).rotated(rotation).layers(layers).mask(mask).data(data));

        let sound =
            is_valid(&shape) && position.is_finite() && one_way.is_none_or(|n| n.is_finite() && n != Vec2::ZERO);
        assert_eq!(outcome.is_ok(), sound, "{outcome:?}");
        let Ok(id) = outcome else { return self.seen.refusals += 1 };
        assert!(!self.stale.contains(&id) && self.bodies.keys().all(|other| other.index() != id.index()));
        let pose = Pose::new(position, rotation);
        self.bodies
            .insert(id, Plain { placed: shape.placed(pose), shape, pose, layers, mask, fixed, sensor, data, start });
    }

    fn remove(&mut self, choices: &mut Choices<impl FnMut() -> u8>) {
        let id = self.some_id(choices);
        let expected = self.bodies.remove(&id).map(|body| body.data);
        assert_eq!(self.world.remove(id), expected.ok_or(Error::StaleBody));
        self.stale.extend(expected.map(|_| id));
    }

    fn change(&mut self, choices: &mut Choices<impl FnMut() -> u8>) {
        // Often the same body again, so that some move in many small steps.
        let id = self.last_changed.filter(|_| choices.one_in(2)).unwrap_or(self.some_id(choices));
        self.last_changed = Some(id);
        let Some(mut body) = self.bodies.get(&id).cloned() else { return self.check_refuses(id) };
        let (mut position, mut rotation) = (body.pose.position(), body.pose.rotation());
        let outcome = match choices.below(13) {
            kind @ 0..6 => {
                let scale = [0.01, 0.1, 0.1, 1.0].get(kind);
                position = scale.map_or(choices.vector(REACH), |&scale| position + choices.vector(1) * scale);
                self.world.set_position(id, position)
            }
            6 => {
                rotation = choices.rotation();
                self.world.set_rotation(id, rotation)
            }
            7 => {
                (position, rotation) = (choices.finite_vector(REACH), choices.rotation());
                self.world.set_pose(id, Pose::new(position, rotation))
            }
            8 => {
                body.shape = choices.shape();
                self.world.set_shape(id, body.shape.clone())
            }
            9 => {
                body.layers = choices.layers();
                self.world.set_layers(id, body.layers)
            }
            11 => {
                body.shape = body.shape.scaled([-1.0, 1.0]).unwrap();
                self.world.mirror(id)
            }
            10 => {
                body.mask = choices.mask();
                self.world.set_mask(id, body.mask)
            }
            _ => {
                body.sensor ^= true;
                self.world.set_sensor(id, body.sensor)
            }
        };
        assert_eq!(outcome.is_ok(), position.is_finite() && is_valid(&body.shape), "{outcome:?}");
        if outcome.is_ok() {
            let pose = Pose::new(position, rotation);
            self.bodies.insert(id, Plain { placed: body.shape.placed(pose), pose, ..body });
        } else {
            self.seen.refusals += 1;
            self.check_bodies();
        }
    }

    fn check_refuses(&mut self, id: BodyId) {
        let world = &mut self.world;
        let outcomes = [
            world.set_position(id, Vec2::ZERO),
            world.set_rotation(id, Rotation::IDENTITY),
            world.set_pose(id, Pose::IDENTITY),
            world.set_shape(id, Vec2::ZERO),
            world.set_layers(id, 1),
            world.set_mask(id, 1),
            world.set_sensor(id, true),
            world.set_swept(id, true),
            world.set_local_pose(id, Pose::IDENTITY),
            world.mirror(id),
        ];
        assert!(outcomes.iter().all(|outcome| *outcome == Err(Error::StaleBody)));
        assert!(
            !world.contains(id)
                && world.body(id).is_none()
                && world.position(id).or(world.local_pose(id).map(Pose::position)).is_none()
        );
        assert!(world.data(id).is_none() && world.data_mut(id).is_none());
        self.seen.refusals += 1;
    }

    fn check_bodies(&self) {
        assert_eq!((self.world.len(), self.world.iter().count()), (self.bodies.len(), self.bodies.len()));
        for (body, (&id, expected)) in self.world.iter().zip(&self.bodies) {
            assert_eq!(body.bounds(), body.placed_shape().bounds());
            assert_eq!((body.id(), body.is_swept()), (id, expected.start.is_some()));
            assert_eq!(&Plain { start: expected.start, ..Plain::of(body) }, expected);
        }
    }

    /// A filter, and the placed shapes that pass it, by index.
    fn some_filter(&self, choices: &mut Choices<impl FnMut() -> u8>) -> (Filter, Vec<(BodyId, Shape)>) {
        let layers = choices.mask();
        let solid = choices.one_in(3);
        let left_out = [(); 2].map(|()| choices.one_in(3).then(|| self.some_id(choices)));
        let filter = left_out.into_iter().flatten().fold(Filter::layers(layers), Filter::without);
        let passes =
            |id, body: &Plain| body.layers & layers != 0 && !(solid && body.sensor) && !left_out.contains(&Some(id));
        let passed = self.bodies.iter().filter(|&(&id, body)| passes(id, body));
        (
            if solid { filter.without_sensors() } else { filter },
            passed.map(|(&id, body)| (id, body.placed.clone())).collect(),
        )
    }

    fn some_probe(choices: &mut Choices<impl FnMut() -> u8>) -> Shape {
        let position = Pose::try_at(choices.vector(REACH)).unwrap_or(Pose::IDENTITY);
        choices.shape().placed(position)
    }

    fn check_regions(&mut self, choices: &mut Choices<impl FnMut() -> u8>) {
        let (filter, bodies) = self.some_filter(choices);
        let probe = Self::some_probe(choices);
        let point = choices.vector(REACH);
        let mut check = |mut found: Vec<BodyId>, test: &dyn Fn(&Shape) -> bool| {
            found.sort_unstable();
            let expected: Vec<_> = bodies.iter().filter(|(_, shape)| test(shape)).map(|&(id, _)| id).collect();
            assert_eq!(found, expected, "{probe:?} {point:?}");
            self.seen.bodies_found += found.len();
        };
        check(self.world.intersecting(&probe, filter).collect(), &|shape| probe.intersects(shape));
        check(self.world.overlapping(&probe, filter).collect(), &|shape| probe.overlaps(shape));
        check(self.world.at_point(point, filter).collect(), &|shape| shape.contains_point(point));
    }

    fn check_paths(&mut self, choices: &mut Choices<impl FnMut() -> u8>) {
        let (filter, bodies) = self.some_filter(choices);
        let probe = Self::some_probe(choices);
        let from = choices.vector(REACH);
        let motion = choices.vector(REACH);
        let to = if choices.one_in(2) { from + motion } else { choices.vector(2 * REACH) };
        let odd = |id: BodyId| id.index() % 2 == 1;
        let mut check = |all: &[(BodyId, Hit)], first, first_odd, test: &dyn Fn(&Shape) -> Option<Hit>| {
            let mut expected: Vec<_> = bodies.iter().filter_map(|(id, shape)| Some((*id, test(shape)?))).collect();
            for (id, hit) in expected.iter_mut().filter(|(id, _)| self.bodies[id].lost_a_vertex()) {
                let is_alike = |found: &&(BodyId, Hit)| found.0 == *id && (found.1.time - hit.time).abs() < 1e-6;
                *hit = all.iter().find(is_alike).map_or(*hit, |found| found.1);
            }
            expected.sort_by(|a, b| a.1.time.partial_cmp(&b.1.time).unwrap());
            assert_eq!(all, expected, "{from:?} {to:?} {probe:?} {motion:?}");
            assert_eq!(first, all.first().copied(), "{from:?} {to:?} {probe:?} {motion:?}");
            assert_eq!(first_odd, all.iter().find(|hit| odd(hit.0)).copied(), "{from:?} {to:?} {probe:?} {motion:?}");
            self.seen.hits += all.len();
        };
        let world = &self.world;
        let mut all = Vec::new();
        world.raycast_all(from, to, filter, &mut all);
        let ray = |shape: &Shape| shape.raycast(from, to);
        check(&all, world.raycast(from, to, filter), world.raycast_where(from, to, filter, odd), &ray);
        world.cast_all(&probe, motion, filter, &mut all);
        let cast = |shape: &Shape| probe.cast(motion, shape);
        check(&all, world.cast(&probe, motion, filter), world.cast_where(&probe, motion, filter, odd), &cast);
    }

    /// The first hits of many rays. Their ends are mostly whole units, so they run along the borders of tiles and through
    /// their corners.
    pub fn check_rays(&mut self, choices: &mut Choices<impl FnMut() -> u8>) {
        let (filter, bodies) = self.some_filter(choices);
        for _ in 0..40 {
            let from = choices.vector(REACH + 10);
            let [length, other] = [choices.number(REACH), choices.number(REACH)];
            let to = match choices.below(12) {
                0 => from + Vec2::new(length, 0.0),
                1 => from + Vec2::new(0.0, length),
                2 => from + Vec2::new(length, length),
                3 => from + Vec2::new(length, -length),
                4 => from + Vec2::new(2.0 * length, length),
                5 => from + choices.vector(1),
                6 => from + Vec2::new(length, other) * 1e5,
                7 => from + Vec2::new(length * 1e-6, other),
                _ => choices.vector(REACH + 10),
            };
            let [from, to] = if choices.one_in(2) { [from, to] } else { [to, from] };
            let hits = bodies.iter().filter_map(|(id, shape)| Some((*id, shape.raycast(from, to)?)));
            let expected = hits.min_by(|a, b| a.1.time.partial_cmp(&b.1.time).unwrap());
            let found = self.world.raycast(from, to, filter);
            if !found.iter().chain(&expected).any(|(id, _)| self.bodies[id].lost_a_vertex()) {
                assert_eq!(found, expected, "{from:?} {to:?}");
            }
            self.seen.hits += usize::from(found.is_some());
        }
    }

    fn check_nearest(&self, choices: &mut Choices<impl FnMut() -> u8>) {
        let (filter, bodies) = self.some_filter(choices);
        let probe = Self::some_probe(choices);
        let within = if choices.one_in(2) { f32::INFINITY } else { choices.vector(6).x };
        let mut near: Vec<_> = bodies.iter().map(|(id, shape)| (*id, probe.distance(shape))).collect();
        near.retain(|&(_, distance)| distance <= within && is_valid(&probe));
        near.sort_by(|a, b| a.1.partial_cmp(&b.1).unwrap());
        assert_eq!(self.world.nearest(&probe, within, filter), near.first().copied(), "{probe:?} {within}");
        let odd = |id: BodyId| id.index() % 2 == 1;
        assert_eq!(self.world.nearest_where(&probe, within, filter, odd), near.into_iter().find(|found| odd(found.0)));
    }

    fn check_pairs(&mut self, choices: &mut Choices<impl FnMut() -> u8>) {
        let mut expected = Vec::new();
        for (&a, first) in self.bodies.iter().filter(|(_, body)| !body.fixed) {
            for (&b, second) in self.bodies.iter().filter(|&(&b, second)| second.fixed || a < b) {
                if first.mask & second.layers != 0 && second.mask & first.layers != 0 {
                    let relation = first.placed.relation(&second.placed);
                    expected.extend((relation != Relation::Apart).then_some((a.min(b), a.max(b), relation)));
                }
            }
        }
        expected.sort_by_key(|&(a, b, _)| (a, b));
        // Whichever comes first makes the search, and a clone makes its own.
        let mut pairs = Vec::new();
        let mut contacts = Vec::new();
        let mut afresh = Vec::new();
        if choices.one_in(2) {
            self.world.pairs(&mut pairs);
        }
        self.world.contacts(&mut contacts);
        self.world.pairs(&mut pairs);
        self.world.clone().pairs(&mut afresh);
        assert!(pairs == afresh && contacts.iter().map(|found| &found.0).eq(&pairs));
        // A world that is loaded chooses its cells anew.
        #[cfg(feature = "serde")]
        if choices.one_in(8) {
            let saved = postcard::to_allocvec(&self.world).unwrap();
            postcard::from_bytes::<World<u32>>(&saved).unwrap().pairs(&mut afresh);
            assert_eq!(pairs, afresh);
        }
        for (pair, contact) in contacts {
            let [a, b] = [pair.a, pair.b].map(|id| &self.bodies[&id]);
            if !(a.lost_a_vertex() || b.lost_a_vertex()) {
                assert_eq!(Some(contact), a.placed.contact(&b.placed), "{a:?} {b:?}");
            }
        }
        pairs.sort_by_key(|pair| (pair.a, pair.b));
        assert_eq!(pairs.iter().map(|pair| (pair.a, pair.b, pair.relation)).collect::<Vec<_>>(), expected);
        self.seen.pairs += expected.len();
        self.check_events(
            expected.iter().filter(|pair| pair.2 == Relation::Overlapping).map(|&(a, b, _)| (a, b)).collect(),
        );
    }

    fn check_events(&mut self, now: BTreeSet<(BodyId, BodyId)>) {
        let ended = self.overlaps.difference(&now).map(|&(a, b)| (a, b, EventKind::Ended));
        let began = now.difference(&self.overlaps).map(|&(a, b)| (a, b, EventKind::Began));
        let mut events = Vec::new();
        self.world.events(&mut events);
        let found: Vec<_> = events.iter().map(|event| (event.a, event.b, event.kind)).collect();
        assert_eq!(found, ended.chain(began).collect::<Vec<_>>());
        self.seen.events += found.len();
        self.overlaps = now;
    }
}
