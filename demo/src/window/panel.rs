//! Text, and the bars at the top and bottom of every view.

use graze2d::{Rect, Vec2};
use macroquad::prelude::{Color, TextParams, draw_text_ex};

use super::paint::{CANVAS, GOLD, Lens, MINT, NIGHT, SLATE, WHITE, block};
use crate::options::VIEWS;

pub const BAR_HEIGHT: f32 = 40.0;
pub const SMALL: u16 = 16;
pub const LARGE: u16 = 32;

/// Writes from a point on the baseline, and returns where the text ends.
pub fn text(words: &str, at: Vec2, size: u16, color: Color) -> Vec2 {
    // Glyphs are made at twice the size, to stay sharp in a larger window.
    let style = TextParams { font_size: 2 * size, font_scale: 0.5, color, ..TextParams::default() };
    at + Vec2::new(draw_text_ex(words, at.x, at.y, style).width, 0.0)
}

/// The ground for text.
pub fn card(rect: Rect) {
    block(rect, NIGHT.with_alpha(0.88));
}

/// Writes a label with its value beside it, and returns the start of the next line.
pub fn row(label: &str, value: &str, at: Vec2, color: Color) -> Vec2 {
    text(label, at, SMALL, SLATE);
    text(value, at + Vec2::new(130.0, 0.0), SMALL, color);
    at + Vec2::new(0.0, 26.0)
}

pub fn draw_bars(shown: usize, keys: &[(&str, &str)]) {
    let area = Lens::canvas().apply();
    card(Rect::from_corners(area.min(), [area.max().x, BAR_HEIGHT]));
    card(Rect::from_corners([area.min().x, CANVAS.y - BAR_HEIGHT], area.max()));
    let mut at = text("graze2d    ", Vec2::new(20.0, 26.0), SMALL, MINT);
    for (index, name) in VIEWS.iter().enumerate() {
        at = text(&format!("{} ", index + 1), at, SMALL, GOLD);
        at = text(&format!("{name}   "), at, SMALL, if index == shown { WHITE } else { SLATE.with_alpha(0.7) });
    }
    at = Vec2::new(20.0, CANVAS.y - 14.0);
    for (key, action) in keys.iter().chain(&[("Esc", "quit")]) {
        at = text(&format!(" {action}   "), text(key, at, SMALL, GOLD), SMALL, SLATE);
    }
}
