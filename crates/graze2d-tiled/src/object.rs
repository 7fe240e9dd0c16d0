//! Objects, in layers, templates and tiles.

use std::sync::Arc;

use graze2d_level::reading::{Labels, Result, quoted};

use crate::document::{Content, Element, object_name};
use crate::files::Files;
use crate::geometry::{Affine, Cost, Figure, Point};
use crate::property::read_labels;
use crate::tiles::{TileUse, Tilesets};

/// An object with the gaps filled in from its template.
pub struct Object {
    pub id: u32,
    /// Its own, then its template's.
    pub labels: Vec<Arc<Labels>>,
    pub position: Point,
    pub size: Point,
    pub degrees: f64,
    pub figure: Figure,
    pub tile: Option<TileUse>,
}

impl Object {
    pub fn read(element: &Element, tilesets: &Tilesets, files: &mut Files) -> Result<Self> {
        Self::read_unlocated(element, tilesets, files).map_err(|error| element.locate(error, element.name()))
    }

    fn read_unlocated(element: &Element, tilesets: &Tilesets, files: &mut Files) -> Result<Self> {
        let reference = element.text("template")?;
        let template = if reference.is_empty() { None } else { Some(files.template(&reference)?) };
        let template = template.as_deref();
        let inherited_size = template.map_or([0.0; 2], |template| template.size);
        let mut labels = vec![Arc::new(read_labels(element)?)];
        labels.extend(template.iter().flat_map(|template| template.labels.iter().cloned()));
        Ok(Self {
            id: element.id("id")?.unwrap_or(0),
            labels,
            position: element.point("x", "y")?,
            size: [
                element.number("width")?.unwrap_or(inherited_size[0]),
                element.number("height")?.unwrap_or(inherited_size[1]),
            ],
            degrees: element.number("rotation")?.or(template.map(|template| template.degrees)).unwrap_or(0.0),
            figure: read_figure(element)?
                .or_else(|| template.map(|template| template.figure.clone()))
                .unwrap_or(Figure::Rectangle),
            tile: tilesets.find(element.id("gid")?.unwrap_or(0))?.or_else(|| template?.tile.clone()),
        })
    }

    pub fn name(&self) -> String {
        object_name(self.id, self.labels.iter().map(|labels| &*labels.name).find(|name| !name.is_empty()).unwrap_or(""))
    }

    /// Of its own figure, whatever its tile's shapes are.
    pub fn cost(&self) -> Cost {
        self.figure.cost(self.size)
    }

    /// From the object's own coordinates to the screen, seen from its anchor. It is turned after it is projected.
    pub fn transform(&self, projection: Affine) -> Affine {
        projection.without_offset().then(Affine::rotate(self.degrees))
    }
}

/// The kind of an object, if it says. XML marks it by a child, JSON by a child or a flag.
fn read_figure(object: &Element) -> Result<Option<Figure>> {
    for (marker, figure) in [("ellipse", Figure::Ellipse), ("capsule", Figure::Capsule), ("point", Figure::Point)] {
        if object.child(marker).is_some() || object.flag(marker)? == Some(true) {
            return Ok(Some(figure));
        }
    }
    let mut figure = None;
    for child in &object.children {
        figure = match (child.tag, &child.content) {
            (tag, Content::Points(points)) if points.is_empty() => {
                return Err(child.error(format!("the {tag} has no points")));
            }
            ("polygon", Content::Points(points)) => Some(Figure::Polygon(points[..].into())),
            ("polyline", Content::Points(points)) => Some(Figure::Polyline(points[..].into())),
            ("text", _) => Some(Figure::Text),
            ("properties" | "image", _) => figure,
            // Any other child could be a new kind of shape, which must not pass for a rectangle.
            (tag, _) => return Err(child.error(format!("the shape {} is not supported", quoted(tag)))),
        };
    }
    Ok(figure)
}
