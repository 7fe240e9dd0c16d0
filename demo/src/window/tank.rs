//! The view from above. Until a key or a button is pressed, it plays by itself.

use graze2d::{BodyId, Filter, Rect, Vec2};
use graze2d_demo::tank::{self, GLASS, Input, Pilot, TICK, WALLS, Yard};
use macroquad::prelude::{self as quad, Color, KeyCode, MouseButton};

use super::paint::{self, AZURE, CORAL, Figure, GOLD, Lens, MINT, NIGHT, SLATE, WHITE};
use super::{View, axis, panel};
use crate::Result;

const STONE: Color = Color::from_hex(0x3a4068);
/// The lamp fades to nothing at this distance.
const LAMP_RANGE: f32 = 900.0;

pub struct TankView {
    yard: Yard,
    /// Seconds that are yet to be played.
    backlog: f32,
    /// `None` once the user has taken over.
    pilot: Option<Pilot>,
}

impl TankView {
    pub fn new() -> Result<Self> {
        Ok(Self { yard: Yard::new()?, backlog: 0.0, pilot: Some(Pilot::default()) })
    }

    /// A fan of triangles from the lamp to each two neighbours of the outline.
    fn draw_light(&self) {
        let lamp = self.yard.tank().position();
        let vertex = |point: &Vec2| {
            let brightness = (1.0 - (*point - lamp).length() / LAMP_RANGE).max(0.0);
            quad::Vertex::new(point.x, point.y, 0.0, 0.0, 0.0, paint::mix(NIGHT, GOLD, 0.05 + 0.3 * brightness))
        };
        let count = self.yard.light.len() as u16;
        quad::draw_mesh(&quad::Mesh {
            vertices: self.yard.light.iter().chain([&lamp]).map(vertex).collect(),
            indices: (0..count).flat_map(|index| [count, index, (index + 1) % count]).collect(),
            texture: None,
        });
    }

    fn draw_layer(&self, layer: u32, color: Color) {
        for (_, _, shape) in self.yard.world.shapes_in(tank::bounds(), Filter::layers(layer)) {
            Figure::new(&shape).fill(Vec2::ZERO, color);
        }
    }

    fn draw_body(&self, id: BodyId, color: Color) {
        if let Some(body) = self.yard.world.body(id) {
            Figure::new(&body.placed_shape()).fill(Vec2::ZERO, color);
        }
    }
}

impl View for TankView {
    fn update(&mut self, seconds: f32) -> Result {
        let input = Input {
            drive: axis([KeyCode::Down, KeyCode::S], [KeyCode::Up, KeyCode::W]),
            steer: axis([KeyCode::Left, KeyCode::A], [KeyCode::Right, KeyCode::D]),
            target: Lens::canvas().pointer(),
            fire: quad::is_key_down(KeyCode::Space) || quad::is_mouse_button_down(MouseButton::Left),
        };
        if input.drive != 0.0 || input.steer != 0.0 || input.fire {
            self.pilot = None;
        }
        self.backlog += seconds;
        while self.backlog >= TICK {
            self.backlog -= TICK;
            self.yard.tick(self.pilot.as_mut().map_or(input, |pilot| pilot.input(&self.yard)))?;
        }
        Ok(())
    }

    fn draw(&self) {
        let yard = &self.yard;
        quad::clear_background(NIGHT);
        Lens::canvas().apply();
        self.draw_light();
        self.draw_layer(GLASS, AZURE.with_alpha(0.35));
        self.draw_layer(WALLS, STONE);
        yard.doors.iter().for_each(|door| self.draw_body(door.body, MINT));
        yard.drones.iter().for_each(|drone| self.draw_body(drone.body, CORAL));
        for shot in &yard.shots {
            let tip = yard.world.position(shot.body).unwrap_or_default();
            paint::stroke(tip - shot.velocity * 0.5, tip, 3.0, WHITE);
        }
        self.draw_body(yard.hull, AZURE);
        paint::disc(yard.tank().transform([16.0, 0.0]), 3.0, NIGHT);
        paint::disc(yard.tank().position(), 9.0, SLATE);
        self.draw_body(yard.gun, WHITE);
        for &(point, age) in &yard.sparks {
            paint::disc(point, 20.0 - age as f32, GOLD.with_alpha(0.8));
        }
        panel::card(Rect::new(1060.0, 44.0, 200.0, 32.0));
        panel::row("drones hit", &yard.score.to_string(), Vec2::new(1076.0, 66.0), GOLD);
    }

    fn keys(&self) -> &'static [(&'static str, &'static str)] {
        &[("Arrows", "drive and steer"), ("Pointer", "aim"), ("Space or left button", "fire")]
    }
}
