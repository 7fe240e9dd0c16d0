//! Small SVG drawings side by side, with y up.

use graze2d::{Collide, Shape, Vec2};

const WIDTH: f32 = 240.0;
/// The drawing's height; two lines of caption follow.
const HEIGHT: f32 = 160.0;
const INK: &str = "#24292f";
const ANSWER: &str = "#cf222e";

#[derive(Clone, Copy)]
pub enum Style {
    First,
    Second,
    /// Where the first shape ends up.
    Ghost,
}

pub struct Panel(String);

/// A point as SVG coordinates.
fn at(point: Vec2) -> String {
    format!("{:.1},{:.1}", point.x, HEIGHT - point.y)
}

fn outline(shape: &Shape) -> String {
    let ring = |points: &[Vec2]| format!("M{}Z", points.iter().map(|&point| at(point)).collect::<Vec<_>>().join(" "));
    let rounded = |a: Vec2, b: Vec2, radius: f32| {
        let along = if a == b { Vec2::new(1.0, 0.0) } else { (b - a) / (b - a).length() };
        let side = Vec2::new(-along.y, along.x) * radius;
        let arc = format!("A{radius},{radius} 0 0 1");
        format!("M{} {}{arc} {}L{}{arc} {}Z", at(a + side), at(b + side), at(b - side), at(a - side), at(a + side))
    };
    match shape {
        Shape::Segment(segment) => ring(&[segment.a(), segment.b()]),
        Shape::Circle(circle) => rounded(circle.center(), circle.center(), circle.radius()),
        Shape::Capsule(capsule) => rounded(capsule.a(), capsule.b(), capsule.radius()),
        Shape::Polygon(polygon) => ring(polygon.vertices()),
        Shape::Point(point) => rounded(*point, *point, 2.0),
        _ => {
            let (min, max) = (shape.bounds().min(), shape.bounds().max());
            ring(&[min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)])
        }
    }
}

impl Panel {
    /// The texts are markup.
    pub fn new(title: &str, answer: &str) -> Self {
        let x = WIDTH / 2.0;
        let y = HEIGHT + 16.0;
        let title = format!(r#"<text x="{x}" y="{y}" fill="{INK}" font-weight="bold">{title}</text>"#);
        Self(format!("{title}\n<text x=\"{x}\" y=\"{}\" fill=\"{INK}\">{answer}</text>\n", y + 18.0))
    }

    pub fn shape(self, shape: impl Into<Shape>, style: Style) -> Self {
        let paint = match style {
            Style::First => r##"fill="#0969da" fill-opacity=".25" stroke="#0969da""##,
            Style::Second => r##"fill="#6e7781" fill-opacity=".25" stroke="#57606a""##,
            Style::Ghost => r##"fill="none" stroke="#0969da" stroke-dasharray="4 3""##,
        };
        self.path(&outline(&shape.into()), paint)
    }

    pub fn dot(self, point: Vec2) -> Self {
        self.path(&outline(&point.into()), &format!(r#"fill="{ANSWER}" stroke="{ANSWER}" stroke-width="3""#))
    }

    pub fn line(self, from: Vec2, to: Vec2) -> Self {
        self.path(&format!("M{} {}", at(from), at(to)), &format!(r#"stroke="{ANSWER}""#))
    }

    /// An answer: a normal or a push.
    pub fn arrow(self, from: Vec2, by: Vec2) -> Self {
        self.pointer(from, by, ANSWER)
    }

    /// A question: a ray or a motion.
    pub fn motion(self, from: Vec2, by: Vec2) -> Self {
        self.pointer(from, by, INK)
    }

    fn pointer(self, from: Vec2, by: Vec2, color: &str) -> Self {
        let tip = from + by;
        let back = by * (-7.0 / by.length());
        let side = Vec2::new(-back.y, back.x) * 0.45;
        let path = format!("M{} {}M{} {} {}", at(from), at(tip), at(tip + back + side), at(tip), at(tip + back - side));
        self.path(&path, &format!(r#"fill="none" stroke="{color}""#))
    }

    fn path(self, path: &str, paint: &str) -> Self {
        Self(format!("{}<path d=\"{path}\" {paint}/>\n", self.0))
    }
}

pub fn picture(panels: &[Panel]) -> String {
    let width = WIDTH * panels.len() as f32;
    let height = HEIGHT + 46.0;
    let group =
        |(i, panel): (usize, &Panel)| format!("<g transform=\"translate({})\">\n{}</g>\n", WIDTH * i as f32, panel.0);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         font-family=\"sans-serif\" font-size=\"12\" text-anchor=\"middle\" stroke-width=\"1.5\" stroke-linejoin=\"round\">\n\
         <rect width=\"{width}\" height=\"{height}\" rx=\"6\" fill=\"#fff\"/>\n{}</svg>\n",
        panels.iter().enumerate().map(group).collect::<String>()
    )
}
