//! Colours, cameras, and drawing in graze2d's own types.

use graze2d::{Rect, Rotation, Shape, Vec2};
use macroquad::prelude::{self as quad, Camera2D, Color};

/// Panels are laid out for a window of this size, and scaled to the real one.
pub const CANVAS: Vec2 = Vec2::new(1280.0, 720.0);

pub const NIGHT: Color = Color::from_hex(0x12152b);
pub const WHITE: Color = Color::from_hex(0xf4f1ff);
pub const SLATE: Color = Color::from_hex(0x8d99c4);
pub const MINT: Color = Color::from_hex(0x5fd6a4);
pub const GOLD: Color = Color::from_hex(0xffd35c);
pub const CORAL: Color = Color::from_hex(0xff6b7a);
pub const AZURE: Color = Color::from_hex(0x5cc8ff);

pub fn mix(from: Color, to: Color, share: f32) -> Color {
    Color::from_vec(from.to_vec().lerp(to.to_vec(), share))
}

/// What part of a plane the window shows, with y down.
#[derive(Clone, Copy)]
pub struct Lens {
    pub center: Vec2,
    pub size: Vec2,
}

impl Lens {
    /// The closest view of the window's shape that shows at least `size`.
    pub fn showing(center: Vec2, size: Vec2) -> Self {
        let window = window_size();
        Self { center, size: window * (size.x / window.x).max(size.y / window.y) }
    }

    pub fn canvas() -> Self {
        Self::showing(CANVAS * 0.5, CANVAS)
    }

    /// Makes what is drawn next go through this lens, and returns the area shown.
    pub fn apply(self) -> Rect {
        let zoom = quad::vec2(2.0 / self.size.x, 2.0 / self.size.y);
        quad::set_camera(&Camera2D { target: self.center.to_array().into(), zoom, ..Camera2D::default() });
        Rect::from_center(self.center, self.size)
    }

    pub fn pointer(self) -> Vec2 {
        let window = window_size();
        self.center + (Vec2::from(quad::mouse_position()) - window * 0.5) * (self.size.x / window.x)
    }
}

/// Never zero, even when minimised.
fn window_size() -> Vec2 {
    Vec2::new(quad::screen_width().max(1.0), quad::screen_height().max(1.0))
}

pub fn line(from: Vec2, to: Vec2, width: f32, color: Color) {
    quad::draw_line(from.x, from.y, to.x, to.y, width, color);
}

pub fn disc(center: Vec2, radius: f32, color: Color) {
    quad::draw_poly(center.x, center.y, 24, radius, 0.0, color);
}

/// A line with round ends.
pub fn stroke(from: Vec2, to: Vec2, width: f32, color: Color) {
    line(from, to, width, color);
    disc(from, width / 2.0, color);
    disc(to, width / 2.0, color);
}

pub fn block(rect: Rect, color: Color) {
    quad::draw_rectangle(rect.min().x, rect.min().y, rect.width(), rect.height(), color);
}

pub fn triangle(corners: [Vec2; 3], color: Color) {
    let [a, b, c] = corners.map(|corner| corner.to_array().into());
    quad::draw_triangle(a, b, c, color);
}

pub fn arrow(from: Vec2, to: Vec2, width: f32, color: Color) {
    let length = (to - from).length();
    if length > 0.0 {
        let head = (to - from) * ((5.0 * width).min(length) / length);
        let side = Vec2::new(-head.y, head.x) * 0.45;
        line(from, to - head, width, color);
        triangle([to, to - head + side, to - head - side], color);
    }
}

/// A shape cut into triangles and edges.
pub struct Figure {
    /// Clockwise on screen.
    ring: Vec<Vec2>,
    triangles: Vec<u32>,
}

impl Figure {
    pub fn new(shape: &Shape) -> Self {
        let mut ring = match shape {
            Shape::Point(point) => vec![*point],
            Shape::Segment(segment) => vec![segment.a(), segment.b()],
            Shape::Circle(circle) => rounded(circle.center(), circle.center(), circle.radius()),
            Shape::Capsule(capsule) => rounded(capsule.a(), capsule.b(), capsule.radius()),
            Shape::Polygon(polygon) => polygon.vertices().to_vec(),
            other => {
                let bounds = graze2d::Collide::bounds(other);
                let (min, max) = (bounds.min(), bounds.max());
                vec![min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)]
            }
        };
        let twice_area: f32 = ring.windows(2).map(|edge| cross(edge[0] - ring[0], edge[1] - ring[0])).sum();
        if twice_area < 0.0 {
            ring.reverse();
        }
        let mut triangles = Vec::new();
        earcut::Earcut::new().earcut(ring.iter().map(|point| point.to_array()), &[], &mut triangles);
        Self { ring, triangles }
    }

    pub fn edges(&self, offset: Vec2) -> impl Iterator<Item = (Vec2, Vec2)> {
        self.ring.iter().zip(self.ring.iter().cycle().skip(1)).map(move |(&from, &to)| (from + offset, to + offset))
    }

    pub fn fill(&self, offset: Vec2, color: Color) {
        for corners in self.triangles.as_chunks::<3>().0 {
            triangle(corners.map(|index| self.ring[index as usize] + offset), color);
        }
    }

    pub fn outline(&self, offset: Vec2, width: f32, color: Color) {
        match self.ring[..] {
            [point] => disc(point + offset, 2.5 * width, color),
            _ => self.edges(offset).for_each(|(from, to)| line(from, to, width, color)),
        }
    }
}

fn cross(a: Vec2, b: Vec2) -> f32 {
    a.x * b.y - a.y * b.x
}

/// The outline of a capsule.
fn rounded(a: Vec2, b: Vec2, radius: f32) -> Vec<Vec2> {
    let axis = (b.y - a.y).atan2(b.x - a.x).to_degrees();
    let half = |center: Vec2, start: f32| {
        let spoke = move |degrees: u8| Rotation::from_degrees(start + f32::from(degrees)).rotate([radius, 0.0]);
        (0..=180).step_by(6).map(move |degrees| center + spoke(degrees))
    };
    half(b, axis - 90.0).chain(half(a, axis + 90.0)).collect()
}
