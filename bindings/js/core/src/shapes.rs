//! Shapes as numbers: a kind, and then its fields.
//!
//! A small shape crosses whole each time, so JavaScript holds nothing that must be freed. A large one stays in a table here, and
//! its slot crosses. JavaScript frees that when the object is collected.

use crate::Result;
use crate::exchange::{Answer, Given};
use crate::numbers::{Numbers, Reader, Write, all, nothing, one};
use graze2d::{Capsule, Circle, Collide, Compound, Outline, Polygon, Rect, Segment, Shape};
use std::cell::RefCell;
use wasm_bindgen::prelude::*;

const POINT: u32 = 0;
const SEGMENT: u32 = 1;
const RECT: u32 = 2;
const CIRCLE: u32 = 3;
const CAPSULE: u32 = 4;
const SMALL_POLYGON: u32 = 5;
const LARGE_POLYGON: u32 = 6;
const COMPOUND: u32 = 7;
const OUTLINE: u32 = 8;
const GRID: u32 = 9;
/// A rect of another library, by its corner and its size.
const SIZED_RECT: u32 = 10;

/// Up to here, checking a polygon again costs about what the crossing does.
const MAX_SMALL_VERTICES: usize = 16;

#[derive(Default)]
struct Table {
    shapes: Vec<Option<Shape>>,
    free_slots: Vec<u32>,
}

thread_local! {
    static TABLE: RefCell<Table> = RefCell::default();
}

fn store(shape: &Shape) -> u32 {
    TABLE.with_borrow_mut(|table| {
        let slot = table.free_slots.pop().unwrap_or_else(|| {
            table.shapes.push(None);
            table.shapes.len() as u32 - 1
        });
        table.shapes[slot as usize] = Some(shape.clone());
        slot
    })
}

pub fn with_stored<R>(slot: u32, work: impl FnOnce(&mut Shape) -> Result<R>) -> Result<R> {
    TABLE.with_borrow_mut(|table| match table.shapes.get_mut(slot as usize) {
        Some(Some(shape)) => work(shape),
        _ => Err("the shape has been freed".into()),
    })
}

#[wasm_bindgen(js_name = freeShape)]
pub fn free_shape(slot: u32) {
    TABLE.with_borrow_mut(|table| {
        if table.shapes.get_mut(slot as usize).and_then(Option::take).is_some() {
            table.free_slots.push(slot);
        }
    });
}

impl Write for Shape {
    fn write(&self, out: &mut Numbers) {
        match self {
            Self::Point(point) => (POINT, *point).write(out),
            Self::Segment(segment) => (SEGMENT, [segment.a(), segment.b()]).write(out),
            Self::Rect(rect) => (RECT, [rect.min(), rect.max()]).write(out),
            Self::Circle(circle) => (CIRCLE, (circle.center(), circle.radius())).write(out),
            Self::Capsule(capsule) => (CAPSULE, ([capsule.a(), capsule.b()], capsule.radius())).write(out),
            Self::Polygon(polygon) if polygon.vertices().len() <= MAX_SMALL_VERTICES => {
                (SMALL_POLYGON, polygon.vertices()).write(out);
            }
            Self::Polygon(polygon) => ([LARGE_POLYGON, store(self)], polygon.vertices()).write(out),
            Self::Compound(_) => [COMPOUND, store(self)].write(out),
            Self::Outline(_) => [OUTLINE, store(self)].write(out),
            _ => [GRID, store(self)].write(out),
        }
    }
}

impl Reader {
    pub fn shape(&mut self) -> Result<Shape> {
        Ok(match self.whole() {
            POINT => self.vector().into(),
            SEGMENT => Segment::try_new(self.vector(), self.vector())?.into(),
            RECT => Rect::try_from_corners(self.vector(), self.vector())?.into(),
            SIZED_RECT => Rect::try_new(self.float(), self.float(), self.float(), self.float())?.into(),
            CIRCLE => Circle::try_new(self.vector(), self.float())?.into(),
            CAPSULE => Capsule::try_new(self.vector(), self.vector(), self.float())?.into(),
            SMALL_POLYGON => Polygon::new(self.vectors())?.into(),
            _ => with_stored(self.whole(), |shape| Ok(shape.clone()))?,
        })
    }

    pub fn region(&mut self) -> Result<Rect> {
        match self.shape()? {
            Shape::Rect(rect) => Ok(rect),
            _ => Err("`region` must be a rect".into()),
        }
    }
}

pub fn read_shape(numbers: Given) -> Result<Shape> {
    Reader::new(numbers).shape()
}

pub fn written(shape: impl Into<Shape>) -> Answer {
    one(shape.into())
}

#[wasm_bindgen(js_name = rectFromCenter)]
pub fn rect_from_center(center_and_size: Given) -> Result<Answer> {
    let mut given = Reader::new(center_and_size);
    Ok(written(Rect::try_from_center(given.vector(), given.vector())?))
}

/// The smallest rect that holds two shapes.
#[wasm_bindgen]
pub fn union(shapes: Given) -> Result<Answer> {
    let mut given = Reader::new(shapes);
    Ok(written(given.shape()?.bounds().union(&given.shape()?.bounds())))
}

#[wasm_bindgen]
pub fn intersection(rects: Given) -> Result<Answer> {
    let mut given = Reader::new(rects);
    match (given.shape()?, given.shape()?) {
        (Shape::Rect(rect), Shape::Rect(other)) => Ok(all(rect.intersection(&other).map(Shape::from))),
        _ => Err("`other` must be a rect".into()),
    }
}

#[wasm_bindgen(js_name = clipSegment)]
pub fn clip_segment(rect_and_segment: Given) -> Result<Answer> {
    let mut given = Reader::new(rect_and_segment);
    match (given.shape()?, given.shape()?) {
        (Shape::Rect(rect), Shape::Segment(segment)) => Ok(all(rect.clip_segment(&segment).map(Shape::from))),
        _ => Err("`segment` must be a Segment".into()),
    }
}

#[wasm_bindgen]
pub fn polygon(points: Given, is_hull: bool) -> Result<Answer> {
    let points = Reader::new(points).vectors();
    Ok(written(if is_hull { Polygon::convex_hull(points) } else { Polygon::new(points) }?))
}

#[wasm_bindgen]
pub fn ellipse(given: Given) -> Result<Answer> {
    let mut given = Reader::new(given);
    Ok(written(Polygon::ellipse(given.vector(), given.vector())?))
}

#[wasm_bindgen]
pub fn sector(given: Given) -> Result<Answer> {
    let mut given = Reader::new(given);
    Ok(written(Polygon::sector(given.vector(), given.float(), given.vector(), given.float())?))
}

#[wasm_bindgen(js_name = isConvex)]
pub fn is_convex(shape: Given) -> Result<bool> {
    Ok(matches!(read_shape(shape)?, Shape::Polygon(polygon) if polygon.is_convex()))
}

#[wasm_bindgen]
pub fn compound(shapes: Given) -> Result<Answer> {
    Ok(written(Compound::new(Reader::new(shapes).rest(Reader::shape)?)?))
}

#[wasm_bindgen]
pub fn polyline(points: Given) -> Result<Answer> {
    Ok(written(Compound::polyline(Reader::new(points).vectors())?))
}

#[wasm_bindgen]
pub fn outline(rings: Given) -> Result<Answer> {
    Ok(written(Outline::new(Reader::new(rings).rest(|ring| Ok(ring.vectors()))?)?))
}

/// The shapes of a compound, or the rings of an outline.
#[wasm_bindgen]
pub fn pieces(shape: Given) -> Result<Answer> {
    Ok(match read_shape(shape)? {
        Shape::Compound(compound) => all(compound.shapes()),
        Shape::Outline(outline) => all(outline.rings()),
        _ => nothing(),
    })
}

#[wasm_bindgen(js_name = saveShape)]
pub fn save_shape(shape: Given) -> Result<Vec<u8>> {
    Ok(graze2d_binding::to_bytes(&read_shape(shape)?)?)
}

#[wasm_bindgen(js_name = loadShape)]
pub fn load_shape(bytes: &[u8]) -> Result<Answer> {
    Ok(one(graze2d_binding::from_bytes::<Shape>(bytes)?))
}
