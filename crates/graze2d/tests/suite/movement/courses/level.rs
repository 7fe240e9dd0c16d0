//! The fixed solids of a course, as bodies, as a grid or as a compound.

use super::Setting;
use graze2d::{Body, Capsule, Circle, Collide, Compound, Grid, Polygon, Rect, Segment, Shape, Tile, Vec2, World};

/// Cells on each side of a course's origin. They hold every course.
const HALF_SIDE: u32 = 64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Build {
    Bodies,
    /// Each solid is the tile of a cell near it, and overhangs that as it must.
    Grid,
    /// The tiles of that grid, each as a body.
    Tiles,
    /// All but the one-way solids are one body.
    Compound,
}

/// The same shape, with each point mapped.
fn mapped(shape: &Shape, map: impl Fn(Vec2) -> Vec2) -> Shape {
    match shape {
        Shape::Rect(rect) => Rect::from_corners(map(rect.min()), map(rect.max())).into(),
        Shape::Segment(segment) => Segment::new(map(segment.a()), map(segment.b())).into(),
        Shape::Circle(circle) => Circle::new(map(circle.center()), circle.radius()).into(),
        Shape::Capsule(capsule) => Capsule::new(map(capsule.a()), map(capsule.b()), capsule.radius()).into(),
        Shape::Polygon(polygon) => {
            let points: Vec<_> = polygon.vertices().iter().copied().map(map).collect();
            let flattened = || Segment::new(points[0], points[1]).into();
            Polygon::new(points.iter().copied()).map_or_else(|_| flattened(), Shape::from)
        }
        _ => panic!("no course has a {shape:?}"),
    }
}

impl Setting {
    /// A world of fixed solids.
    pub fn level(&self, solids: impl IntoIterator<Item = Shape>) -> World {
        self.level_with_one_ways(solids, [])
    }

    pub fn level_with_one_ways(
        &self,
        solids: impl IntoIterator<Item = Shape>,
        one_ways: impl IntoIterator<Item = Shape>,
    ) -> World {
        let mut solids: Vec<_> = solids.into_iter().collect();
        if self.build == Build::Compound && !solids.is_empty() {
            solids = vec![Compound::new(solids).unwrap().into()];
        }
        let all = solids.into_iter().map(|shape| (shape, false)).chain(one_ways.into_iter().map(|shape| (shape, true)));
        let mut world = World::new();
        world
            .insert_all(match self.build {
                Build::Bodies | Build::Compound => {
                    all.map(|(shape, is_one_way)| self.body(shape, is_one_way)).collect()
                }
                Build::Grid | Build::Tiles => self.tiled(all),
            })
            .unwrap();
        world
    }

    fn body(&self, shape: Shape, is_one_way: bool) -> Body {
        if is_one_way { Body::fixed(shape).one_way(self.up()) } else { Body::fixed(shape) }
    }

    fn tiled(&self, solids: impl Iterator<Item = (Shape, bool)>) -> Vec<Body> {
        let side = 16.0 * self.unit;
        let origin = self.point([0.0, 0.0]) - Vec2::new(side, side) * HALF_SIDE as f32;
        let mut grid = Grid::new(2 * HALF_SIDE, 2 * HALF_SIDE, [side, side]).unwrap();
        let mut tiles = Vec::new();
        for ((shape, is_one_way), number) in solids.zip(2..) {
            let middle = grid.cell_at(shape.bounds().center() - origin).unwrap();
            let part = (middle[1] * grid.columns() + middle[0]..)
                .find(|&part| grid.get(grid.cell_of(part).unwrap()) == Some(0));
            let cell = grid.cell_of(part.unwrap()).unwrap();
            let corner = cell.map(|index| f64::from(index) * f64::from(side));
            let shift = |point: Vec2, [x, y]: [f64; 2]| {
                Vec2::new((f64::from(point.x) + x) as f32, (f64::from(point.y) + y) as f32)
            };
            let local = mapped(&shape, |point| {
                shift(point, [-corner[0] - f64::from(origin.x), -corner[1] - f64::from(origin.y)])
            });

            let full = Rect::new(0.0, 0.0, side, side);
            let is_near = |a: Vec2, b: Vec2| (a - b).length() <= 4.0 * self.ulp() * self.unit;
            let is_full =
                matches!(local, Shape::Rect(it) if is_near(it.min(), full.min()) && is_near(it.max(), full.max()));
            let local = if is_full { full.into() } else { local };
            let tile = Tile::shape(local.clone());
            grid.define(number, if is_one_way { tile.one_way(self.up()) } else { tile }).unwrap();
            grid.set(cell, number).unwrap();
            tiles.push((part, self.body(mapped(&local, |point| shift(point, corner)), is_one_way).at(origin)));
        }
        tiles.sort_by_key(|&(part, _)| part);
        match self.build {
            Build::Grid => vec![Body::fixed(grid).at(origin)],
            _ => tiles.into_iter().map(|(_, body)| body).collect(),
        }
    }
}
