//! Draws the manual's pictures from the library's own answers: `cargo run --example pictures -- docs/images`.

mod panel;

use graze2d::{Capsule, Circle, Collide, Error, Hit, Polygon, Pose, Rect, Rotation, Segment, Shape, Vec2};
use panel::Style::{First, Ghost, Second};
use panel::{Panel, picture};

/// The length at which a unit normal is drawn.
const NORMAL_LENGTH: f32 = 26.0;

fn pair(title: &str, answer: &str, a: Shape, b: Shape) -> Panel {
    Panel::new(title, answer).shape(b, Second).shape(a, First)
}

fn relation(title: &str, a: impl Into<Shape>, b: impl Into<Shape>) -> Panel {
    let (a, b) = (a.into(), b.into());
    pair(title, &format!("relation: {:?}", a.relation(&b)), a, b)
}

fn contact(title: &str, a: impl Into<Shape>, b: impl Into<Shape>) -> Panel {
    let (a, b) = (a.into(), b.into());
    let Some(contact) = a.contact(&b) else { return pair(title, "no contact", a, b) };
    let push = contact.normal * contact.depth;
    let answer = format!("normal ({:.2}, {:.2}), depth {:.1}", contact.normal.x, contact.normal.y, contact.depth);
    let panel = pair(title, &answer, a.clone(), b).shape(a.translated(push), Ghost).arrow(a.bounds().center(), push);
    contact.points().iter().fold(panel, |panel, &point| panel.dot(point))
}

fn distance(title: &str, a: impl Into<Shape>, b: impl Into<Shape>) -> Panel {
    let (a, b) = (a.into(), b.into());
    let points = a.nearest_points(&b);
    let panel = pair(title, &format!("distance {:.1}", a.distance(&b)), a, b);
    points.into_iter().fold(panel, |panel, [from, to]| panel.line(from, to).dot(from).dot(to))
}

fn in_words(hit: Option<Hit>) -> String {
    let Some(hit) = hit else { return "no hit".to_owned() };
    let inside = if hit.started_inside { ", started_inside" } else { "" };
    format!("time {:.2}{inside}", hit.time)
}

fn with_hit(panel: Panel, hit: Option<Hit>) -> Panel {
    hit.into_iter().fold(panel, |panel, hit| panel.arrow(hit.point, hit.normal * NORMAL_LENGTH).dot(hit.point))
}

fn ray(title: &str, from: [f32; 2], to: [f32; 2], shape: impl Into<Shape>) -> Panel {
    let (shape, from, to) = (shape.into(), Vec2::from(from), Vec2::from(to));
    let hit = shape.raycast(from, to);
    with_hit(Panel::new(title, &in_words(hit)).shape(shape, Second).motion(from, to - from), hit)
}

fn cast(title: &str, a: impl Into<Shape>, motion: [f32; 2], b: impl Into<Shape>) -> Panel {
    let a = a.into();
    let b = b.into();
    let motion = Vec2::from(motion);
    let hit = a.cast(motion, &b);
    let end = a.translated(motion * hit.map_or(1.0, |hit| hit.time));
    with_hit(pair(title, &in_words(hit), a.clone(), b).shape(end, Ghost).motion(a.bounds().center(), motion), hit)
}

fn pictures() -> Result<Vec<(&'static str, [Panel; 3])>, Error> {
    let floor = Rect::new(30.0, 15.0, 180.0, 45.0);
    let corner =
        Polygon::new([[30.0, 15.0], [210.0, 15.0], [210.0, 55.0], [75.0, 55.0], [75.0, 145.0], [30.0, 145.0]])?;
    let ramp = Polygon::new([[40.0, 15.0], [210.0, 15.0], [210.0, 100.0]])?;
    let plank = Rect::from_center([0.0, 0.0], [110.0, 36.0]);
    let ball = Circle::new([120.0, 75.0], 50.0);
    let turned = plank.placed(Pose::new([120.0, 80.0], Rotation::from_degrees(30.0)));
    let shapes = [
        Panel::new("Point, Segment, Rect", "")
            .shape(Vec2::new(35.0, 80.0), First)
            .shape(Segment::new([60.0, 35.0], [105.0, 125.0]), First)
            .shape(Rect::new(130.0, 45.0, 85.0, 70.0), First),
        Panel::new("Circle, Capsule", "")
            .shape(Circle::new([65.0, 80.0], 40.0), First)
            .shape(Capsule::new([150.0, 50.0], [190.0, 110.0], 22.0), First),
        Panel::new("Polygon", "convex or concave")
            .shape(corner.clone(), First)
            .shape(turned.translated([30.0, 25.0]), First),
    ];
    let relations = [
        relation("No shared point", Circle::new([70.0, 100.0], 35.0), Rect::new(100.0, 20.0, 90.0, 52.0)),
        relation("Only the boundaries meet", Circle::new([79.0, 100.0], 35.0), Rect::new(100.0, 20.0, 90.0, 52.0)),
        relation("A point strictly inside", Circle::new([95.0, 88.0], 35.0), Rect::new(100.0, 20.0, 90.0, 52.0)),
    ];
    let contacts = [
        contact("One point", Circle::new([125.0, 68.0], 34.0), ramp.clone()),
        contact("A face on a face: two points", Rect::new(130.0, 35.0, 100.0, 60.0), floor),
        contact("A corner nudges both ways", Circle::new([88.0, 70.0], 36.0), corner.clone()),
    ];
    let distances = [
        distance("Capsule and polygon", Capsule::new([45.0, 85.0], [75.0, 125.0], 20.0), ramp.clone()),
        distance("Corner to corner", Rect::new(25.0, 95.0, 60.0, 45.0), Rect::new(145.0, 20.0, 70.0, 40.0)),
        distance("Inside a notch", Circle::new([160.0, 115.0], 25.0), corner),
    ];
    let rays = [
        ray("The first point on the way", [15.0, 75.0], [220.0, 140.0], ball),
        ray("Touching counts", [15.0, 95.0], [225.0, 95.0], Rect::new(90.0, 25.0, 80.0, 70.0)),
        ray("From inside", [100.0, 90.0], [220.0, 40.0], ball),
    ];
    let casts = [
        cast("Stops at the first touch", Circle::new([40.0, 115.0], 22.0), [165.0, -70.0], ramp),
        cast(
            "No wall is too thin",
            Rect::new(15.0, 55.0, 36.0, 36.0),
            [190.0, 30.0],
            Segment::new([160.0, 20.0], [160.0, 145.0]),
        ),
        cast("Sliding is no hit", Rect::new(35.0, 60.0, 40.0, 40.0), [125.0, 0.0], floor),
    ];
    let classics = [
        relation("(a) finds no corner inside", Rect::new(50.0, 62.0, 140.0, 36.0), Rect::new(102.0, 15.0, 36.0, 130.0)),
        relation("(b) says yes; swapped, no", Rect::new(45.0, 40.0, 75.0, 75.0), Rect::new(120.0, 40.0, 75.0, 75.0)),
        relation("(c) built on (a) misses this", ball, Rect::new(40.0, 60.0, 160.0, 30.0)).shape(ball.bounds(), Ghost),
    ];
    Ok(vec![
        ("shapes", shapes),
        ("relation", relations),
        ("contact", contacts),
        ("distance", distances),
        ("raycast", rays),
        ("cast", casts),
        ("classic-tests", classics),
    ])
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = std::path::PathBuf::from(std::env::args_os().nth(1).ok_or("usage: pictures FOLDER")?);
    for (name, panels) in pictures()? {
        std::fs::write(folder.join(name).with_extension("svg"), picture(&panels))?;
    }
    Ok(())
}
