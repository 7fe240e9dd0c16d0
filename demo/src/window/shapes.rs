//! The view of two-shape queries.

use graze2d::{Hit, Rect, Relation, Vec2};
use graze2d_demo::shapes::{Meeting, Piece, Table, first_hit};
use macroquad::prelude::{self as quad, Color, KeyCode, MouseButton};

use super::View;
use super::paint::{self, AZURE, CANVAS, CORAL, Figure, GOLD, Lens, MINT, NIGHT, SLATE, WHITE};
use super::panel::{self, BAR_HEIGHT, LARGE, SMALL};
use crate::Result;

const PANEL_LEFT: f32 = 960.0;
const DEGREES_PER_SECOND: f32 = 120.0;
/// Six notches make an exact quarter turn.
const DEGREES_PER_NOTCH: f32 = 15.0;

pub struct ShapesView(Table);

impl ShapesView {
    pub fn new() -> Result<Self> {
        Ok(Self(Table::new()?))
    }

    fn draw_cast(&self, hit: Option<Hit>) {
        let table = &self.0;
        let piece = &table.pieces[table.chosen];
        let travel = table.motion * hit.map_or(1.0, |hit| hit.time);
        let ghost = Figure::new(&piece.shape());
        ghost.fill(travel, AZURE.with_alpha(0.12));
        ghost.outline(travel, 1.5, AZURE);
        paint::arrow(piece.position, table.arrow_tip(), 2.0, AZURE.with_alpha(0.8));
        paint::disc(table.arrow_tip(), 16.0, AZURE.with_alpha(0.25));
        if let Some(hit) = hit {
            paint::arrow(hit.point, hit.point + hit.normal * 44.0, 3.0, AZURE);
            paint::disc(hit.point, 5.0, WHITE);
        }
    }

    fn draw_panel(&self, nearest: &Meeting, hit: Option<(usize, Hit)>) {
        let name = |index: usize| self.0.pieces[index].name;
        // Adding zero turns -0 into 0.
        let pair = |vector: Vec2, digits: usize| format!("{:.digits$}, {:.digits$}", vector.x + 0.0, vector.y + 0.0);
        let color = color_of(nearest.relation);
        let skip = Vec2::new(0.0, 40.0);
        panel::card(Rect::from_corners([PANEL_LEFT, BAR_HEIGHT], [CANVAS.x, CANVAS.y - BAR_HEIGHT]));
        let mut at = Vec2::new(PANEL_LEFT + 24.0, 90.0);
        panel::text(&format!("{} and {}", name(self.0.chosen), name(nearest.other)), at, SMALL, WHITE);
        panel::text(&format!("{:?}", nearest.relation), at + skip, LARGE, color);
        at = panel::row("distance", &format!("{:.2}", nearest.distance), at + skip * 2.0, WHITE);
        if let Some(contact) = nearest.contact {
            at = panel::row("depth", &format!("{:.2}", contact.depth), at, WHITE);
            at = panel::row("normal", &pair(contact.normal, 3), at, WHITE);
            for &point in contact.points() {
                at = panel::row("point", &pair(point, 1), at, WHITE);
            }
        }
        at = Vec2::new(at.x, 360.0);
        panel::text(&format!("cast by {}", pair(self.0.motion, 0)), at, SMALL, WHITE);
        panel::text(
            &hit.map_or("No hit".into(), |(other, _)| format!("Hits {}", name(other))),
            at + skip,
            LARGE,
            AZURE,
        );
        if let Some((_, hit)) = hit {
            at = panel::row("time", &format!("{:.4}", hit.time), at + skip * 2.0, WHITE);
            at = panel::row("normal", &pair(hit.normal, 3), at, WHITE);
            panel::row("point", &pair(hit.point, 1), at, WHITE);
        }
    }
}

impl View for ShapesView {
    fn update(&mut self, seconds: f32) -> Result {
        let table = &mut self.0;
        let pointer = Lens::canvas().pointer();
        if quad::is_mouse_button_pressed(MouseButton::Left) {
            table.grab(pointer);
        }
        table.drag(Vec2::new(pointer.x.clamp(0.0, PANEL_LEFT), pointer.y.clamp(BAR_HEIGHT, CANVAS.y - BAR_HEIGHT)));
        if !quad::is_mouse_button_down(MouseButton::Left) {
            table.release();
        }
        let held = |key| f32::from(quad::is_key_down(key));
        table.turn((held(KeyCode::E) - held(KeyCode::Q)) * DEGREES_PER_SECOND * seconds);
        // Platforms disagree on the size of a notch.
        let wheel = quad::mouse_wheel().1;
        if wheel != 0.0 {
            table.turn(DEGREES_PER_NOTCH.copysign(-wheel));
        }
        if quad::is_key_pressed(KeyCode::Space) {
            table.push_out();
        }
        if quad::is_key_pressed(KeyCode::R) {
            *self = Self::new()?;
        }
        Ok(())
    }

    fn draw(&self) {
        quad::clear_background(paint::mix(NIGHT, SLATE, 0.08));
        Lens::canvas().apply();
        for along in (0..CANVAS.x as u16).step_by(40).map(f32::from) {
            paint::block(Rect::new(along, 0.0, 1.0, CANVAS.y), SLATE.with_alpha(0.07));
            paint::block(Rect::new(0.0, along, CANVAS.x, 1.0), SLATE.with_alpha(0.07));
        }
        let table = &self.0;
        let meetings = self.0.meetings();
        for meeting in &meetings {
            let color = if meeting.relation == Relation::Apart { SLATE } else { color_of(meeting.relation) };
            draw_piece(&table.pieces[meeting.other], color);
        }
        let chosen = &table.pieces[table.chosen];
        let hit = first_hit(&meetings);
        draw_piece(chosen, WHITE);
        self.draw_cast(hit.map(|(_, hit)| hit));
        for contact in meetings.iter().filter_map(|meeting| meeting.contact) {
            let way_out = contact.normal * contact.depth;
            Figure::new(&chosen.shape()).outline(way_out, 1.0, GOLD.with_alpha(0.6));
            for &point in contact.points() {
                paint::arrow(point, point + way_out, 3.0, GOLD);
                paint::disc(point, 5.0, GOLD);
            }
        }
        if let Some(nearest) = meetings.first() {
            if let (Relation::Apart, Some([from, to])) = (nearest.relation, nearest.gap) {
                paint::stroke(from, to, 3.0, MINT);
            }
            self.draw_panel(nearest, hit);
        }
    }

    fn keys(&self) -> &'static [(&'static str, &'static str)] {
        &[("Drag", "a shape or the arrow's tip"), ("Wheel Q E", "turn"), ("Space", "push out"), ("R", "reset")]
    }
}

fn color_of(relation: Relation) -> Color {
    match relation {
        Relation::Apart => MINT,
        Relation::Touching => GOLD,
        Relation::Overlapping => CORAL,
    }
}

fn draw_piece(piece: &Piece, color: Color) {
    let figure = Figure::new(&piece.shape());
    figure.fill(Vec2::ZERO, color.with_alpha(0.16));
    figure.outline(Vec2::ZERO, 2.5, color);
    let placed = |point: [f32; 2]| piece.position + piece.pose().rotation().rotate(point);
    match piece.name {
        "player" => {
            for x in [-10.0, 22.0] {
                paint::stroke(placed([x, -32.0]), placed([x, -22.0]), 12.0, color);
            }
        }
        "icon" => paint::triangle([[-26.0, -40.0], [44.0, 0.0], [-26.0, 40.0]].map(placed), color.with_alpha(0.6)),
        _ => {}
    }
}
