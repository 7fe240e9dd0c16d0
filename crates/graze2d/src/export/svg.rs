//! Draws a world: its shapes by relation, then contacts, labels and a legend.

use super::frame::{Frame, MARGIN, Pixel, WIDTH, number, pair};
use super::labels::{FONT_SIZE, Label, Labels};
use super::path::{DOT, path, stadium, step};
use super::text::{exact, xml};
use crate::math::{Few, Vec2};
use crate::query::{Collide, Contact, Relation};
use crate::shape::{Rect, Role};
use crate::world::{BodyRef, Pair, World};
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{self, Display, Formatter};

/// In the order of drawing, which is also that of importance. The colours stay distinct for the colour-blind.
const STYLES: [(Relation, &str, &str); 3] = [
    (Relation::Apart, "others", "#7b8794"),
    (Relation::Touching, "touching", "#1479c9"),
    (Relation::Overlapping, "overlapping", "#e0531f"),
];
const INK: &str = "#1f2933";
const LEGEND_HEIGHT: f64 = 56.0;
/// More arrows than this would be a solid blot.
const MAX_CONTACTS: usize = 2_000;
/// Up to this many shapes or contacts, there is room for text beside them.
const FEW: usize = 40;
/// In pixels: an arrow's head, and the line that shows a normal where there is no depth to show.
const ARROW_HEAD: f64 = 7.0;
const NORMAL: f64 = 12.0;

pub fn write<'a, T, N: Display>(
    out: &mut Formatter,
    world: &'a World<T>,
    pairs: &[Pair],
    name: &impl Fn(BodyRef<'a, T>) -> N,
) -> fmt::Result {
    let pairs = pairs.iter().filter(|pair| world.contains(pair.a) && world.contains(pair.b));
    let groups = group_by_relation(world, pairs.clone());
    let contacts = contacts(world, pairs.clone());
    let bounds = world.iter().map(|body| body.bounds()).reduce(|a, b| a.union(&b));
    let bounds = bounds.unwrap_or(Vec2::ZERO.bounds());
    let tips =
        contacts.iter().map(|contact| middle(contact) + contact.normal * contact.depth).filter(|tip| tip.is_finite());
    let frame = Frame::around(&tips.fold(bounds, |bounds, tip| bounds.union(&tip.bounds())));

    let height = frame.height + LEGEND_HEIGHT;
    write!(out, r#"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" "#)?;
    writeln!(out, r#"viewBox="0 0 {WIDTH} {height}" font-family="sans-serif" font-size="{FONT_SIZE}">"#)?;
    writeln!(out, r#"<rect width="{WIDTH}" height="{height}" fill="white"/>"#)?;
    // Lines get thinner as the shapes get smaller, which in a filled picture goes with the root of their number.
    let line = (30.0 / libm::sqrt(world.len() as f64)).clamp(0.05, if world.len() <= FEW { 1.5 } else { 1.0 });
    for (bodies, (_, class, color)) in groups.iter().zip(STYLES) {
        writeln!(out, r#"<g class="{class}" {} stroke-width="{}">"#, paint(color), number(line))?;
        for &body in bodies {
            draw_body(out, body, &name(body).to_string(), &frame)?;
        }
        writeln!(out, "</g>")?;
    }

    draw_contacts(out, &contacts, &frame)?;
    draw_labels(out, &place_labels(world, &groups, &contacts, &frame, name))?;
    draw_legend(out, &frame, groups.each_ref().each(Vec::len))?;
    draw_caption(out, &frame, &bounds, contacts.len(), pairs.count())?;
    writeln!(out, "</svg>")
}

/// The bodies for each of [`STYLES`], by the strongest relation that they have.
fn group_by_relation<'a, 'b, T>(
    world: &'a World<T>,
    pairs: impl Iterator<Item = &'b Pair>,
) -> [Vec<BodyRef<'a, T>>; 3] {
    let mut styles = alloc::vec![0; world.iter().last().map_or(0, |body| body.id().index() + 1)];
    for pair in pairs {
        let style = STYLES.iter().position(|style| style.0 == pair.relation).unwrap_or(0);
        for id in [pair.a, pair.b] {
            styles[id.index()] = style.max(styles[id.index()]);
        }
    }
    [0, 1, 2].each(|style| world.iter().filter(|body| styles[body.id().index()] == style).collect())
}

/// As many contacts as can be shown, those of overlaps first.
fn contacts<'a, T>(world: &World<T>, pairs: impl Iterator<Item = &'a Pair> + Clone) -> Vec<Contact> {
    let having = |relation| pairs.clone().filter(move |pair| pair.relation == relation);
    let contact = |pair: &Pair| world.body(pair.a)?.placed_shape().contact(&world.body(pair.b)?.placed_shape());
    having(Relation::Overlapping).chain(having(Relation::Touching)).take(MAX_CONTACTS).filter_map(contact).collect()
}

fn paint(color: &str) -> impl Display {
    fmt::from_fn(move |out| {
        write!(out, r#"fill="{color}" fill-opacity="0.2" stroke="{color}" stroke-linejoin="round""#)
    })
}

fn draw_body<T>(out: &mut Formatter, body: BodyRef<T>, name: &str, frame: &Frame) -> fmt::Result {
    let [low, high] = [body.bounds().min(), body.bounds().max()].each(|corner| frame.point(corner));
    let is_dot = low == high;
    // A grid's sensor tiles are dashed, so they are a path of their own.
    for draws_sensors in [false, true] {
        let outline = body.posed().with_view(|shape| match is_dot {
            true if draws_sensors == body.is_sensor() => stadium(low, low, DOT).to_string(),
            true => String::new(),
            false => {
                path(shape, frame, &|role| (body.is_sensor() || role == Role::Sensor) == draws_sensors).to_string()
            }
        });
        if !outline.is_empty() {
            write!(out, r#"<path d="{outline}""#)?;
            out.write_str(if is_dot { r#" fill-opacity="1""# } else { "" })?;
            out.write_str(if draws_sensors { r#" stroke-dasharray="4 3""# } else { "" })?;
            if name.is_empty() { writeln!(out, "/>")? } else { writeln!(out, "><title>{}</title></path>", xml(name))? }
        }
    }
    Ok(())
}

fn middle(contact: &Contact) -> Vec2 {
    contact.points().iter().copied().reduce(|a, b| a * 0.5 + b * 0.5).unwrap_or(Vec2::ZERO)
}

fn direction(contact: &Contact) -> Pixel {
    [contact.normal.x.into(), contact.normal.y.into()]
}

/// The ends of the push that parts a pair, or of a short normal if they only touch.
fn arrow(contact: &Contact, frame: &Frame) -> [Pixel; 2] {
    let length = if contact.depth > 0.0 { frame.length(contact.depth) } else { NORMAL };
    let start = frame.point(middle(contact));
    [start, step(start, direction(contact), [length, 0.0])]
}

fn arrow_head(tip: Pixel, along: Pixel, size: f64) -> impl Display {
    let [left, right] = [-0.4, 0.4].each(|across| pair(step(tip, along, [-size, across * size])));
    fmt::from_fn(move |out| write!(out, "M{}L{left}L{right}Z", pair(tip)))
}

fn draw_contacts(out: &mut Formatter, contacts: &[Contact], frame: &Frame) -> fmt::Result {
    let weight = if contacts.len() <= FEW { 1.0 } else { 0.45 };
    writeln!(out, r#"<g class="contacts" fill="{INK}" stroke="{INK}" stroke-width="{}">"#, number(1.2 * weight))?;
    for contact in contacts {
        let [start, tip] = arrow(contact, frame);
        write!(out, r#"<path d="M{}L{}"#, pair(start), pair(tip))?;
        if contact.depth > 0.0 {
            write!(out, "{}", arrow_head(tip, direction(contact), ARROW_HEAD * weight))?;
        }
        for point in contact.points().iter().map(|&point| frame.point(point)) {
            write!(out, "{}", stadium(point, point, 1.6 * weight))?;
        }
        let [depth, x, y] = [contact.depth, contact.normal.x + 0.0, contact.normal.y + 0.0].each(exact);
        writeln!(out, r#""><title>depth {depth}, normal ({x}, {y})</title></path>"#)?;
    }
    writeln!(out, "</g>")
}

/// Names, those of overlapping bodies first, and then depths.
fn place_labels<'a, T, N: Display>(
    world: &World<T>,
    groups: &[Vec<BodyRef<'a, T>>; 3],
    contacts: &[Contact],
    frame: &Frame,
    name: &impl Fn(BodyRef<'a, T>) -> N,
) -> Vec<Label> {
    let mut labels = Labels::new(frame);
    let contacts = if contacts.len() <= FEW { contacts } else { &[] };
    for [start, tip] in contacts.iter().map(|contact| arrow(contact, frame)) {
        labels.avoid(start, tip);
    }
    for (rank, bodies) in groups.iter().rev().enumerate() {
        let may_go_outside = world.len() <= FEW || (rank == 0 && bodies.len() <= FEW);
        for &body in bodies {
            if !labels.is_full() && (may_go_outside || frame.length(body.bounds().height()) >= FONT_SIZE) {
                labels.name(name(body).to_string(), &body.placed_shape(), world, may_go_outside);
            }
        }
    }
    for contact in contacts.iter().filter(|contact| contact.depth > 0.0) {
        labels.note(three_digits(contact.depth), arrow(contact, frame)[1]);
    }
    labels.placed
}

fn three_digits(value: f32) -> String {
    // Printing three digits and parsing them would add 12 kB of tables to a web game.
    let size = f64::from(value.abs());
    let mut unit = 1e36;
    while size < 100.0 * unit && unit > f32::from_bits(1).into() {
        unit /= 10.0;
    }
    exact((libm::round(f64::from(value) / unit) * unit) as f32).to_string()
}

fn draw_labels(out: &mut Formatter, labels: &[Label]) -> fmt::Result {
    writeln!(out, r#"<g class="labels" fill="{INK}" text-anchor="middle">"#)?;
    for label in labels {
        draw_text(out, label.center, xml(&label.text))?;
    }
    writeln!(out, "</g>")
}

/// `at` is level with the middle of the letters, which is about a third of an em above their base line.
fn draw_text(out: &mut Formatter, at: Pixel, text: impl Display) -> fmt::Result {
    writeln!(out, r#"<text x="{}" y="{}">{text}</text>"#, number(at[0]), number(at[1] + FONT_SIZE / 3.0))
}

fn draw_legend(out: &mut Formatter, frame: &Frame, counts: [usize; 3]) -> fmt::Result {
    const COLUMN: f64 = 165.0;
    let mut x = MARGIN;
    let y = frame.height + 10.0;
    writeln!(out, r#"<g class="legend" fill="{INK}">"#)?;
    for ((_, meaning, color), count) in STYLES.into_iter().zip(counts).rev() {
        writeln!(out, r#"<path d="M{}h14v14h-14Z" {} stroke-width="1.5"/>"#, pair([x, y - 7.0]), paint(color))?;
        draw_text(out, [x + 21.0, y], format_args!("{meaning} ({count})"))?;
        x += COLUMN;
    }
    let head = arrow_head([x + 22.0, y], [1.0, 0.0], ARROW_HEAD);
    writeln!(out, r#"<path d="M{}h22{head}" stroke="{INK}" stroke-width="1.2"/>"#, pair([x, y]))?;
    draw_text(out, [x + 30.0, y], "the push that ends an overlap: normal × depth")?;
    writeln!(out, "</g>")
}

fn draw_caption(out: &mut Formatter, frame: &Frame, bounds: &Rect, drawn: usize, pairs: usize) -> fmt::Result {
    let [left, top, right, bottom] = bounds.lanes().each(exact);
    let mut caption = format!("x from {left} to {right}, y from {top} down to {bottom}");
    if drawn < pairs {
        caption += &format!("; {drawn} of {pairs} contacts are drawn");
    }
    writeln!(out, r#"<g fill="{}">"#, STYLES[0].2)?;
    draw_text(out, [MARGIN, frame.height + 34.0], caption)?;
    writeln!(out, "</g>")
}
