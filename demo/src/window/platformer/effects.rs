//! The player's look, and sparks. None of it touches the game.

use graze2d::{Capsule, Rotation, Vec2};
use graze2d_demo::platformer::{Cue, HEIGHT, WIDTH};
use macroquad::prelude::Color;

use crate::window::paint::{self, CORAL, Figure, GOLD, MINT, NIGHT, WHITE};

const SPARK_SECONDS: f32 = 0.6;
/// Squash and gaze settle by a factor of e this often in a second.
const SETTLING_RATE: f32 = 12.0;

struct Spark {
    position: Vec2,
    velocity: Vec2,
    /// From 1 down to 0.
    life: f32,
    color: Color,
}

pub struct Effects {
    scale: f32,
    sparks: Vec<Spark>,
    random: fastrand::Rng,
    /// The share of its height by which the player is drawn taller.
    stretch: f32,
    /// From -1 for left to 1 for right.
    gaze: f32,
}

impl Effects {
    pub fn new(scale: f32) -> Self {
        Self { scale, sparks: Vec::new(), random: fastrand::Rng::with_seed(1), stretch: 0.0, gaze: 0.0 }
    }

    pub fn show(&mut self, cue: Cue, position: Vec2) {
        let (count, speed, color) = match cue {
            Cue::Jumped | Cue::Landed => (6, 50.0, WHITE.with_alpha(0.5)),
            Cue::Coin => (12, 110.0, GOLD),
            Cue::Checkpoint => (20, 130.0, MINT),
            Cue::Died => (30, 220.0, CORAL),
            Cue::Finished => (120, 420.0, GOLD),
        };
        match cue {
            Cue::Jumped => self.stretch = 0.3,
            Cue::Landed => self.stretch = -0.25,
            _ => {}
        }
        for _ in 0..count {
            let speed = speed * self.scale * (0.3 + 0.7 * self.random.f32());
            let velocity = Rotation::from_degrees(360.0 * self.random.f32()).rotate([speed, 0.0]);
            self.sparks.push(Spark { position, velocity, life: 1.0, color });
        }
    }

    pub fn update(&mut self, seconds: f32, run: f32) {
        let kept = (-SETTLING_RATE * seconds).exp();
        self.stretch *= kept;
        self.gaze = run + (self.gaze - run) * kept;
        self.sparks.retain_mut(|spark| {
            spark.position += spark.velocity * seconds;
            spark.life -= seconds / SPARK_SECONDS;
            spark.life > 0.0
        });
    }

    pub fn draw(&self, feet: Vec2, velocity: Vec2) {
        for spark in &self.sparks {
            paint::disc(spark.position, 3.5 * self.scale * spark.life, spark.color);
        }
        let radius = WIDTH / 2.0 * (1.0 - 0.5 * self.stretch);
        let height = HEIGHT * (1.0 + self.stretch);
        let at = |x: f32, y: f32| feet + Vec2::new(x, y) * self.scale;
        let head = Vec2::new(2.0 * self.gaze, radius - height);
        let body = Capsule::new(at(0.0, -radius), at(head.x, head.y), radius * self.scale);
        Figure::new(&body.into()).fill(Vec2::ZERO, WHITE);
        // A scarf that trails behind the motion.
        let neck = head.y + 8.0;
        let tail = at(-0.085 * velocity.x - 3.0, neck + (7.0 - 0.02 * (velocity.y + velocity.x.abs())).min(9.0));
        paint::stroke(at(-0.03 * velocity.x - 3.0, neck), tail, 4.0 * self.scale, CORAL);
        paint::stroke(at(1.5 - radius, neck), at(radius - 0.5, neck), 4.5 * self.scale, CORAL);
        for side in [-4.0, 4.0] {
            let x = head.x + 3.0 * self.gaze + side;
            paint::stroke(at(x, head.y - 2.0), at(x, head.y + 0.5), 3.4 * self.scale, NIGHT);
        }
    }
}
