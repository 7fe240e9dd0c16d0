//! The view of terrain. Until a key or a button is pressed, it plays by itself.

use graze2d::{Collide, Rect, Vec2};
use graze2d_demo::terrain::{self, AIR, BEDROCK, BLAST_RADIUS, COLUMNS, GRASS, Quarry, ROWS, TICK, tile_at};
use macroquad::prelude::{self as quad, Color, FilterMode, Image, KeyCode, MouseButton, Texture2D};

use super::paint::{self, AZURE, CANVAS, CORAL, Figure, GOLD, Lens, MINT, NIGHT, WHITE};
use super::{View, axis, panel};
use crate::Result;

const SPADE_RADIUS: f32 = 22.0;
const EARTH: Color = Color::from_hex(0x6b4a4a);
const ROCK: Color = Color::from_hex(0x3a4068);
/// Where there was ground.
const HOLLOW: Color = Color::from_hex(0x2a2136);

pub struct TerrainView {
    quarry: Quarry,
    image: Image,
    texture: Texture2D,
    /// Seconds that are yet to be played.
    backlog: f32,
    ticks: u32,
    /// Which way the character walks by itself. `None` once the user has taken over.
    own_heading: Option<f32>,
}

fn color_of(cell: [u32; 2]) -> Color {
    match tile_at(cell) {
        AIR => quad::BLANK,
        GRASS => MINT,
        terrain::GOLD => GOLD,
        BEDROCK => ROCK,
        // Faint strata.
        _ => paint::mix(EARTH, NIGHT, 0.15 + 0.1 * (cell[1] as f32 / 5.0 + (cell[0] as f32 / 37.0).sin()).sin()),
    }
}

impl TerrainView {
    pub fn new() -> Result<Self> {
        let mut image = Image::gen_image_color(COLUMNS as u16, ROWS as u16, quad::BLANK);
        for cell in (0..ROWS).flat_map(|row| (0..COLUMNS).map(move |column| [column, row])) {
            image.set_pixel(cell[0], cell[1], color_of(cell));
        }
        let texture = Texture2D::from_image(&image);
        texture.set_filter(FilterMode::Nearest);
        Ok(Self { quarry: Quarry::new()?, image, texture, backlog: 0.0, ticks: 0, own_heading: Some(1.0) })
    }

    fn feet(&self) -> Vec2 {
        self.quarry.world.position(self.quarry.player).unwrap_or_default()
    }

    /// Walks from side to side, digs through what is in the way, and lobs grenades.
    fn play_by_itself(&mut self, heading: f32) -> Result {
        let feet = self.feet();
        if self.ticks.is_multiple_of(45) {
            let spread = (self.ticks as f32 * 0.37).sin();
            self.quarry.throw(feet - Vec2::new(0.0, 30.0), Vec2::new(heading * (4.5 + 2.5 * spread), -7.0));
        }
        if self.quarry.is_against_a_wall {
            self.quarry.dig(feet + Vec2::new(heading * 12.0, -25.0), SPADE_RADIUS)?;
        }
        let is_at_the_rim = (feet.x - 0.5 * CANVAS.x) * heading > 0.45 * CANVAS.x;
        self.own_heading = Some(if is_at_the_rim { -heading } else { heading });
        Ok(self.quarry.tick(heading, false)?)
    }
}

impl View for TerrainView {
    fn update(&mut self, seconds: f32) -> Result {
        let heading = axis([KeyCode::Left, KeyCode::A], [KeyCode::Right, KeyCode::D]);
        let wants_to_jump = quad::is_key_down(KeyCode::Space);
        let pointer = Lens::canvas().pointer();
        let is_digging = quad::is_mouse_button_down(MouseButton::Left);
        let is_throwing = quad::is_mouse_button_pressed(MouseButton::Right);
        if heading != 0.0 || wants_to_jump || is_digging || is_throwing {
            self.own_heading = None;
        }
        if is_digging {
            self.quarry.dig(pointer, SPADE_RADIUS)?;
        }
        if is_throwing {
            let hand = self.feet() - Vec2::new(0.0, 24.0);
            self.quarry.throw(hand, (pointer - hand) * 0.03);
        }
        self.backlog += seconds;
        while self.backlog >= TICK {
            self.backlog -= TICK;
            match self.own_heading {
                Some(own_heading) => self.play_by_itself(own_heading)?,
                None => self.quarry.tick(heading, wants_to_jump)?,
            }
            self.ticks = self.ticks.wrapping_add(1);
        }
        if !self.quarry.dug.is_empty() {
            self.quarry.dug.drain(..).for_each(|[column, row]| self.image.set_pixel(column, row, HOLLOW));
            self.texture.update(&self.image);
        }
        Ok(())
    }

    fn draw(&self) {
        quad::clear_background(NIGHT);
        Lens::canvas().apply();
        let whole = quad::DrawTextureParams { dest_size: Some(CANVAS.to_array().into()), ..Default::default() };
        quad::draw_texture_ex(&self.texture, 0.0, 0.0, quad::WHITE, whole);
        if let Some(player) = self.quarry.player_shape() {
            Figure::new(&player).fill(Vec2::ZERO, AZURE);
            paint::disc(player.bounds().center() - Vec2::new(0.0, 7.0), 3.0, NIGHT);
        }
        self.quarry.grenades.iter().for_each(|grenade| paint::disc(grenade.position, 4.0, CORAL));
        for &(center, age) in &self.quarry.blasts {
            paint::disc(center, BLAST_RADIUS, GOLD.with_alpha(0.8 / (1.0 + 0.5 * age as f32)));
        }
        panel::card(Rect::new(20.0, 60.0, 290.0, 84.0));
        let at = panel::row("one grid of", &format!("{COLUMNS} x {ROWS}"), Vec2::new(44.0, 94.0), WHITE);
        panel::row("gold dug", &self.quarry.gold.to_string(), at, GOLD);
    }

    fn keys(&self) -> &'static [(&'static str, &'static str)] {
        &[("Arrows", "walk"), ("Space", "jump"), ("Left button", "dig"), ("Right button", "throw a grenade")]
    }
}
