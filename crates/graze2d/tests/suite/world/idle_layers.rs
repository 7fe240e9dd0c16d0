//! A world drops the tree of a layer that nobody queries, and builds it again. No answer may show that.

use crate::random::Rng;
use graze2d::{Body, BodyId, Circle, Collide, Filter, Mover, Rect, Shape, Vec2, World};
use std::fmt::Write;

const SIDE: f32 = 100.0;

/// Drifting bodies on three layers, and a few fixed ones.
struct Game {
    world: World,
    bodies: Vec<(BodyId, Vec2)>,
    rng: Rng,
}

impl Game {
    fn new(count: usize) -> Self {
        let mut game = Self { world: World::new(), bodies: Vec::new(), rng: Rng(3) };
        (0..count).for_each(|_| game.spawn());
        for _ in 0..20 {
            game.world.insert(Body::fixed(Rect::new(0.0, 0.0, 1.5, 0.7)).at(game.rng.pair(0.0, SIDE))).unwrap();
        }
        game
    }

    fn spawn(&mut self) {
        let shapes: [Shape; 2] = [Circle::new([0.0, 0.0], 0.4).into(), Rect::new(0.0, 0.0, 0.6, 0.9).into()];
        let body =
            Body::moving(self.rng.pick(&shapes)).at(self.rng.pair(0.0, SIDE)).layers(self.rng.pick(&[1, 2, 4, 6]));
        self.bodies.push((self.world.insert(body).unwrap(), self.rng.pair(-0.2, 0.2).into()));
    }

    fn play_frame(&mut self) {
        let (id, _) = self.bodies.swap_remove(self.rng.below(self.bodies.len()));
        self.world.remove(id).unwrap();
        self.spawn();
        for &(id, velocity) in &self.bodies {
            self.world.set_position(id, self.world.position(id).unwrap() + velocity).unwrap();
        }
    }
}

/// Every kind of query, with each body that a closure is asked about, in order.
fn answers(world: &World, rng: &mut Rng, layers: u32) -> String {
    let filter = Filter::layers(layers);
    let mut log = String::new();
    let from = rng.pair(0.0, SIDE);
    let to = rng.pair(0.0, SIDE);
    for radius in [2.0, 12.0, SIDE] {
        let blast = Circle::new(from, radius);
        let found: Vec<_> = world.intersecting(&blast, filter).collect();
        let mut sorted = found.clone();
        sorted.sort_unstable();
        let expected =
            world.iter().filter(|body| body.layers() & layers != 0 && body.placed_shape().intersects(&blast));
        assert!(expected.map(|body| body.id()).eq(sorted));
        writeln!(log, "{found:?}").unwrap();
    }
    let ball = Circle::new(from, 1.0);
    writeln!(log, "{:?} {:?}", world.raycast(from, to, filter), world.cast(&ball, [9.0, 4.0], filter)).unwrap();
    for rarity in [1, 10, 300] {
        let mut asked = Vec::new();
        let is_rare = |id: BodyId| id.index().is_multiple_of(rarity);
        let nearest = world.nearest_where(&ball, f32::INFINITY, filter, |id| {
            asked.push(id);
            is_rare(id)
        });
        let candidates = world.iter().filter(|body| body.layers() & layers != 0 && is_rare(body.id()));
        let distances = candidates.map(|body| (body.id(), ball.distance(&body.placed_shape())));
        assert_eq!(nearest, distances.min_by(|a, b| a.1.total_cmp(&b.1)));
        writeln!(log, "{asked:?}").unwrap();
    }
    log
}

#[test]
fn earlier_queries_change_no_answer_and_no_order() {
    // The larger game has more bodies than one window of marks.
    for (count, frames) in [(600, 200), (9000, 45)] {
        let [mut watched, mut idle] = [Game::new(count), Game::new(count)];
        for frame in 1..=frames {
            watched.play_frame();
            idle.play_frame();
            watched.world.at_point([1.0, 1.0], Filter::ALL).count();
            idle.world.at_point([1.0, 1.0], Filter::layers(1)).count();
            // One visit is answered by looking at every body. Several make the idle world build a tree.
            let visits = if frame % 45 == 0 { 3 } else { usize::from(frame % 15 == 0) };
            for layers in [2, 4, 7].into_iter().take(visits) {
                let [first, second] = [&watched, &idle].map(|game| answers(&game.world, &mut Rng(frame), layers));
                assert!(first == second, "frame {frame}");
            }
        }
    }
}

#[test]
fn earlier_queries_change_no_move() {
    let [mut watched, mut idle] = [Game::new(2000), Game::new(2000)];
    for frame in 1..=60 {
        watched.play_frame();
        idle.play_frame();
        watched.world.at_point([1.0, 1.0], Filter::ALL).count();
        if frame % 20 == 0 {
            for index in 0..50 {
                let (id, velocity) = watched.bodies[index];
                let moved =
                    |game: &mut Game| format!("{:?}", game.world.move_body(id, velocity * 30.0, &Mover::slide()));
                assert_eq!(moved(&mut watched), moved(&mut idle));
            }
        }
    }
}

#[test]
fn threads_may_wake_different_layers_at_once() {
    let mut game = Game::new(1000);
    let visits = |world: &World, layers| (0..8).map(|seed| answers(world, &mut Rng(seed), layers)).collect::<String>();
    (0..30).for_each(|_| game.play_frame());
    let expected = [1, 2, 4].map(|layers| visits(&game.world.clone(), layers));
    std::thread::scope(|scope| {
        for (layers, expected) in [1, 2, 4].into_iter().zip(expected) {
            let world = &game.world;
            scope.spawn(move || assert!(visits(world, layers) == expected));
        }
    });
    game.play_frame();
    visits(&game.world, 7);
}
