//! The platformer's view: keys, camera and score.

mod effects;
mod scenery;

use graze2d::{Rect, Vec2};
use graze2d_demo::platformer::{Game, Input, Level, TICK};
use macroquad::prelude::{self as quad, KeyCode, MouseButton};

use super::View;
use super::paint::{GOLD, Lens, MINT, WHITE};
use super::panel::{self, LARGE, SMALL};
use crate::Result;
use effects::Effects;
use scenery::Scenery;

/// What the camera shows, in the player's units.
const SIGHT: Vec2 = Vec2::new(1120.0, 630.0);
/// From the player's feet to where the camera looks: a little below, so that the ground stays in view in a jump.
const GAZE: Vec2 = Vec2::new(0.0, 20.0);
/// The camera's lag shrinks by a factor of e this often in a second.
const CAMERA_RATE: f32 = 6.0;

const JUMP_KEYS: [KeyCode; 3] = [KeyCode::Space, KeyCode::Up, KeyCode::W];

pub struct PlatformerView {
    /// The level before play, for restarts.
    fresh: Level,
    game: Game,
    scenery: Scenery,
    effects: Effects,
    camera: Vec2,
    /// Time that has passed, but makes no whole tick yet.
    unspent: f32,
    /// A press that no tick has seen yet: a frame may be shorter than a tick, and a tap shorter than a frame.
    jump_pressed: bool,
}

impl PlatformerView {
    pub fn new(level: Level) -> Result<Self> {
        let game = Game::new(level.clone())?;
        let scenery = Scenery::new(&level);
        let effects = Effects::new(level.scale);
        let camera = level.start;
        let mut view = Self { fresh: level, game, scenery, effects, camera, unspent: 0.0, jump_pressed: false };
        view.camera = view.camera_target();
        Ok(view)
    }

    fn lens(&self) -> Lens {
        let sight = SIGHT * self.game.level.scale;
        let level = self.game.level.bounds;
        // Up to twice as close on a map that would not fill the window.
        let share = (level.width() / sight.x).max(level.height() / sight.y).clamp(0.5, 1.0);
        Lens::showing(self.camera, sight * share)
    }

    /// Between the last two ticks, so that motion is smooth at any frame rate.
    fn player_position(&self) -> Vec2 {
        let player = &self.game.player;
        player.previous + (player.position - player.previous) * (self.unspent / TICK)
    }

    /// Near the player, but showing nothing beside or below the level.
    fn camera_target(&self) -> Vec2 {
        let bounds = self.game.level.bounds;
        let half = self.lens().size * 0.5;
        let (least, most) = (bounds.min() + half, bounds.max() - half);
        let wanted = self.player_position() + GAZE * self.game.level.scale;
        Vec2::new(if least.x < most.x { wanted.x.clamp(least.x, most.x) } else { wanted.x }, wanted.y.min(most.y))
    }

    fn draw_score(&self) {
        let game = &self.game;
        let seconds = game.finished_at.unwrap_or(game.ticks) as f32 * TICK;
        let coins = format!("{} of {} coins", game.coins, game.level.coins);
        Lens::canvas().apply();
        let at = panel::text(&format!("● {coins:<16}"), Vec2::new(1000.0, 74.0), SMALL, GOLD);
        panel::text(&format!("{seconds:6.1} s"), at, SMALL, WHITE);
        if game.finished_at.is_some() {
            panel::card(Rect::new(440.0, 130.0, 400.0, 136.0));
            panel::text("Level complete", Vec2::new(472.0, 182.0), LARGE, MINT);
            panel::text(&format!("{coins} in {seconds:.1} s"), Vec2::new(472.0, 216.0), SMALL, WHITE);
            panel::text(&format!("Lives lost: {}. R plays again", game.deaths), Vec2::new(472.0, 242.0), SMALL, WHITE);
        }
    }
}

impl View for PlatformerView {
    fn update(&mut self, seconds: f32) -> Result {
        if quad::is_key_pressed(KeyCode::R) {
            self.game = Game::new(self.fresh.clone())?;
        }
        if quad::is_mouse_button_pressed(MouseButton::Left) {
            self.game.place_player(self.lens().pointer())?;
        }
        let held = |keys: &[KeyCode]| keys.iter().any(|&key| quad::is_key_down(key) || quad::is_key_pressed(key));
        let run = f32::from(held(&[KeyCode::Right, KeyCode::D])) - f32::from(held(&[KeyCode::Left, KeyCode::A]));
        let down = held(&[KeyCode::Down, KeyCode::S]);
        self.jump_pressed |= JUMP_KEYS.into_iter().any(quad::is_key_pressed);
        self.unspent += seconds;
        while self.unspent >= TICK {
            self.unspent -= TICK;
            let jump = std::mem::take(&mut self.jump_pressed) || held(&JUMP_KEYS);
            self.game.tick(Input { run, jump, down })?;
            self.game.cues.iter().for_each(|&(cue, at)| self.effects.show(cue, at));
        }
        self.effects.update(seconds, run);
        self.camera += (self.camera_target() - self.camera) * (1.0 - (-CAMERA_RATE * seconds).exp());
        Ok(())
    }

    fn draw(&self) {
        scenery::draw_sky(self.camera * (1.0 / self.game.level.scale));
        let area = self.lens().apply();
        self.scenery.draw(&self.game, area, (self.game.ticks as f32 - 1.0) * TICK + self.unspent);
        self.effects.draw(self.player_position(), self.game.player.velocity);
        self.draw_score();
    }

    fn keys(&self) -> &'static [(&'static str, &'static str)] {
        &[("← →", "run"), ("Space", "jump"), ("↓", "drop through"), ("Click", "place the player"), ("R", "restart")]
    }
}
