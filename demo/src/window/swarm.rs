//! The view of many bodies.

use std::collections::VecDeque;

use graze2d::{Circle, Rect, Vec2};
use graze2d_demo::swarm::{FIELD, MAX_BODIES, Member, Swarm};
use macroquad::prelude::{self as quad, KeyCode, MouseButton};

use super::View;
use super::paint::{self, AZURE, CORAL, Lens, MINT, NIGHT, WHITE};
use super::panel::{self, LARGE, SMALL};
use crate::Result;
use crate::options::MIN_BODIES;

const COUNTS: [usize; 7] = [MIN_BODIES, 1_000, 3_000, 10_000, 30_000, 50_000, MAX_BODIES];
const FRAMES_REMEMBERED: usize = 60;
const SCATTER_RADIUS: f32 = 90.0;
/// A smaller circle covers the same pixels as a square, which is quicker to draw.
const SMALLEST_ROUND: f32 = 1.0;

pub struct SwarmView {
    swarm: Swarm,
    /// The milliseconds spent moving and pairing in recent frames.
    times: VecDeque<[f32; 2]>,
    scatter: Option<Circle>,
}

impl SwarmView {
    pub fn new(count: usize) -> Result<Self> {
        Ok(Self { swarm: Swarm::new(count)?, times: VecDeque::new(), scatter: None })
    }

    fn median(&self, part: impl Fn(&[f32; 2]) -> f32) -> f32 {
        let mut times: Vec<f32> = self.times.iter().map(part).collect();
        times.sort_by(f32::total_cmp);
        times.get(times.len() / 2).copied().unwrap_or_default()
    }

    fn draw_panel(&self) {
        let total = self.median(|[moving, pairing]| moving + pairing);
        panel::card(Rect::new(20.0, 60.0, 290.0, 276.0));
        panel::text("collision, median frame", Vec2::new(44.0, 94.0), SMALL, WHITE);
        panel::text(&format!("{total:.2} ms"), Vec2::new(44.0, 134.0), LARGE, MINT);
        let mut at = Vec2::new(44.0, 170.0);
        for (label, value, color) in [
            ("set_position", format!("{:.2} ms", self.median(|times| times[0])), WHITE),
            ("pairs", format!("{:.2} ms", self.median(|times| times[1])), WHITE),
            ("bodies", self.swarm.members.len().to_string(), AZURE),
            ("pairs found", self.swarm.pairs.len().to_string(), CORAL),
        ] {
            at = panel::row(label, &value, at, color);
        }
        if cfg!(debug_assertions) {
            panel::text("slow: built without --release", Vec2::new(24.0, 360.0), SMALL, WHITE);
        }
        for (frame, [moving, pairing]) in self.times.iter().enumerate() {
            let height = 25.0 * ((moving + pairing) / total).min(2.0);
            paint::block(Rect::new(44.0 + 4.0 * frame as f32, 316.0, 3.0, -height), MINT.with_alpha(0.7));
        }
    }
}

impl View for SwarmView {
    fn update(&mut self, seconds: f32) -> Result {
        let count = self.swarm.members.len();
        let more = COUNTS.into_iter().find(|&more| more > count && quad::is_key_pressed(KeyCode::Up));
        let fewer = COUNTS.into_iter().rfind(|&fewer| fewer < count && quad::is_key_pressed(KeyCode::Down));
        if let Some(count) = more.or(fewer) {
            *self = Self::new(count)?;
        }
        let pointer = Circle::new(Lens::canvas().pointer(), SCATTER_RADIUS);
        self.scatter = quad::is_mouse_button_down(MouseButton::Left).then_some(pointer);
        if let Some(circle) = self.scatter {
            self.swarm.scatter(circle);
        }
        self.swarm.step(seconds)?;
        if self.times.len() == FRAMES_REMEMBERED {
            self.times.pop_front();
        }
        self.times.push_back([self.swarm.moving, self.swarm.pairing].map(|time| 1000.0 * time.as_secs_f32()));
        Ok(())
    }

    fn draw(&self) {
        quad::clear_background(NIGHT);
        Lens::canvas().apply();
        for &Member { position: Vec2 { x, y }, radius, is_round, is_colliding, .. } in &self.swarm.members {
            let color = if is_colliding { CORAL } else { paint::mix(AZURE, MINT, x / FIELD.x).with_alpha(0.6) };
            if is_round && radius >= SMALLEST_ROUND {
                quad::draw_poly(x, y, (5.0 + radius).min(32.0) as u8, radius, 0.0, color);
            } else {
                quad::draw_rectangle(x - radius, y - radius, 2.0 * radius, 2.0 * radius, color);
            }
        }
        if let Some(circle) = self.scatter {
            paint::Figure::new(&circle.into()).outline(Vec2::ZERO, 2.0, WHITE);
        }
        self.draw_panel();
    }

    fn keys(&self) -> &'static [(&'static str, &'static str)] {
        &[("↑ ↓", "more or fewer bodies"), ("Drag", "scatter them")]
    }
}
