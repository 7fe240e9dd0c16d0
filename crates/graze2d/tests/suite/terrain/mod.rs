//! Grids, compounds, outlines and pixel masks. The first two are held to the answers of their parts, one by one.

mod bodies;
mod compounds;
mod grids;
mod large;
mod layers;
mod moves;
mod outlines;
mod pixels;
#[cfg(feature = "serde")]
mod saving;
mod scaling;
mod way_out;

use crate::random::Rng;
use graze2d::{
    Capsule, Circle, Collide, Compound, Contact, Grid, Outline, Polygon, Pose, Rect, Relation, Rotation, Segment,
    Shape, Tile, Vec2,
};

/// Where and at what scale a random scene lies.
#[derive(Clone, Copy, Debug)]
struct Stage {
    unit: f32,
    pose: Pose,
    /// Whether coordinates are multiples of a quarter of the unit, which makes ties common.
    is_snapped: bool,
    /// In units.
    side: f32,
}

impl Stage {
    fn random(rng: &mut Rng, side: f32) -> Self {
        let unit = rng.pick(&[1.0, 16.0, 0.1, 3.7, 1e-20, 1e20]);
        let any_angle = rng.range(0.0, 360.0);
        let rotation = Rotation::from_degrees(rng.pick(&[0.0, 0.0, 0.0, 90.0, 180.0, any_angle]));
        let any_offset = Vec2::from(rng.pair(-3000.0, 3000.0));
        let offset = rng.pick(&[Vec2::ZERO, Vec2::new(-7.0, 300.0), any_offset]);
        Self { unit, pose: Pose::new(offset * unit, rotation), is_snapped: rng.chance(0.6), side }
    }

    /// The spacing of f32 numbers at the largest coordinates, or a little more.
    fn ulp(&self) -> f32 {
        (self.pose.position().length() + 4.0 * self.side * self.unit) * f32::EPSILON
    }

    fn vector(&self, rng: &mut Rng, size: f32) -> Vec2 {
        let steps = rng.pick(&[1.0, 4.0]);
        let snap = |value: f32| if self.is_snapped { (value * steps).round() / steps } else { value };
        let [x, y] = rng.pair(-size, size).map(snap);
        Vec2::from(rng.pick(&[[x, y], [x, y], [x, y], [x, 0.0], [0.0, y]])) * self.unit
    }

    /// Before the pose is applied.
    fn local_point(&self, rng: &mut Rng) -> Vec2 {
        let middle = (0.5 * self.side).round() * self.unit;
        Vec2::new(middle, middle) + self.vector(rng, 0.5 * self.side + 1.0)
    }

    /// One of the first `kinds` kinds, before the pose is applied. The first six are convex.
    fn local_shape(&self, rng: &mut Rng, kinds: usize) -> Shape {
        loop {
            let center = self.local_point(rng);
            let size = rng.pick(&[0.5, 1.0, 2.0]);
            let points = [(); 6].map(|()| center + self.vector(rng, size));
            let radius = self.vector(rng, size).length() / 2.0;
            let square = |half: f32| corners(&Rect::from_center(center, [2.0 * half * self.unit; 2]));
            let shape = match rng.below(kinds) {
                0 => Some(center.into()),
                1 => Some(Segment::new(center, points[0]).into()),
                2 => Some(Rect::from_corners(center, points[0]).into()),
                3 => Some(Circle::new(center, radius).into()),
                4 => Some(Capsule::new(center, points[0], radius).into()),
                5 => Polygon::convex_hull(points).ok().map(Shape::from),
                6 => Polygon::new(points).ok().map(Shape::from),
                7 => Outline::new([square(size), square(0.5 * size)]).ok().map(Shape::from),
                _ => Compound::new([
                    Shape::from(Circle::new(points[1], radius)),
                    Rect::from_corners(center, points[0]).into(),
                ])
                .ok()
                .map(Shape::from),
            };
            if let Some(shape) = shape {
                return shape;
            }
        }
    }

    fn shape(&self, rng: &mut Rng, kinds: usize) -> Shape {
        self.local_shape(rng, kinds).placed(self.pose)
    }
}

fn placed(pose: Pose, point: impl Into<Vec2>) -> Vec2 {
    point.into().placed(pose).bounds().min()
}

fn corners(rect: &Rect) -> [Vec2; 4] {
    let (min, max) = (rect.min(), rect.max());
    [min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)]
}

const CONVEX_KINDS: usize = 6;
const ALL_KINDS: usize = 9;

/// A part of a whole, as a shape of its own.
#[derive(Clone, Debug)]
struct Part {
    number: u32,
    shape: Shape,
    is_solid: bool,
}

const ONE_WAY: u16 = 6;
const SENSOR: u16 = 7;
const TILE_COUNT: usize = 10;

/// What a tile number stands for, in a cell whose points are put in place by `at`.
fn tile_shape(tile: u16, size: Vec2, at: impl Fn(Vec2) -> Vec2) -> Option<Shape> {
    let at = |x: f32, y: f32| at(Vec2::new(x * size.x, y * size.y));
    let polygon = |points: &[Vec2]| Polygon::new(points.iter().copied()).unwrap().into();
    Some(match tile {
        0 | 9 => return None,
        2 => polygon(&[at(0.0, 0.0), at(1.0, 0.0), at(1.0, 1.0)]),
        3 => polygon(&[at(0.0, 0.0), at(1.0, 0.0), at(1.0, 0.5), at(0.5, 0.5), at(0.5, 1.0), at(0.0, 1.0)]),
        4 => Circle::new(at(0.5, 0.5), 0.5 * size.x).into(),
        5 => Rect::from_corners(at(-0.25, 0.0), at(1.5, 0.5)).into(),
        ONE_WAY => Rect::from_corners(at(0.0, 0.75), at(1.0, 1.0)).into(),
        8 => Segment::new(at(0.0, 1.0), at(1.0, 0.0)).into(),
        _ => Rect::from_corners(at(0.0, 0.0), at(1.0, 1.0)).into(),
    })
}

/// A grid with the first `tiles` numbers in it, not yet placed.
fn random_grid(rng: &mut Rng, stage: &Stage, tiles: usize) -> Grid {
    let size = Vec2::new(1.0, rng.pick(&[1.0, 1.0, 0.5])) * stage.unit;
    let mut grid = Grid::new(stage.side as u32, (stage.side * stage.unit / size.y).round() as u32, size).unwrap();
    for number in 2..tiles as u16 {
        let tile = tile_shape(number, size, |point| point).map_or(Tile::empty(), Tile::shape);
        let tile = match number {
            ONE_WAY => tile.one_way([0.0, 1.0]),
            SENSOR => Tile::full().sensor(),
            _ => tile,
        };
        grid.define(number, tile).unwrap();
    }
    let share = rng.pick(&[0.05, 0.3, 0.7, 0.95]);
    for cell in cells(&grid) {
        if rng.chance(share) {
            grid.set(cell, if rng.chance(0.6) { 1 } else { rng.below(tiles) as u16 }).unwrap();
        }
    }
    grid
}

fn cells(grid: &Grid) -> impl Iterator<Item = [u32; 2]> + use<> {
    let columns = grid.columns();
    (0..grid.rows()).flat_map(move |row| (0..columns).map(move |column| [column, row]))
}

/// A tile in a cell, with each coordinate rounded once from the cell's exact corner, and then placed.
fn placed_tile(grid: &Grid, cell: [u32; 2], tile: u16, pose: Pose) -> Option<Shape> {
    let size = grid.cell_size();
    let shift = |value: f32, index: u32, side: f32| (f64::from(value) + f64::from(index) * f64::from(side)) as f32;
    let shape = tile_shape(tile, size, |at| Vec2::new(shift(at.x, cell[0], size.x), shift(at.y, cell[1], size.y)));
    shape.map(|shape| shape.placed(pose))
}

fn parts_of(grid: &Grid, pose: Pose) -> Vec<Part> {
    let part = |(cell, number)| {
        let tile = grid.get(cell)?;
        Some(Part { number, shape: placed_tile(grid, cell, tile, pose)?, is_solid: ![ONE_WAY, SENSOR].contains(&tile) })
    };
    cells(grid).zip(0..).filter_map(part).collect()
}

fn strongest(relations: impl Iterator<Item = Relation>) -> Relation {
    let strength = |relation: &Relation| [Relation::Apart, Relation::Touching].iter().position(|it| it == relation);
    relations.max_by_key(|relation| strength(relation).unwrap_or(2)).unwrap_or(Relation::Apart)
}

fn is_thin(shape: &Shape) -> bool {
    match shape {
        Shape::Rect(rect) => rect.min().x == rect.max().x || rect.min().y == rect.max().y,
        Shape::Circle(circle) => circle.radius() == 0.0,
        Shape::Capsule(capsule) => capsule.radius() == 0.0,
        Shape::Compound(compound) => compound.shapes().any(|part| is_thin(&part)),
        _ => matches!(shape, Shape::Point(_) | Shape::Segment(_)),
    }
}

/// A grid or a compound, and its parts.
struct Whole {
    shape: Shape,
    parts: Vec<Part>,
    stage: Stage,
}

impl Whole {
    fn has_seams_for(&self, probe: &Shape) -> bool {
        [(&self.shape, probe), (probe, &self.shape)].iter().any(|(a, b)| matches!(a, Shape::Grid(_)) && is_thin(b))
    }

    fn part(&self, number: u32) -> &Shape {
        &self.parts.iter().find(|part| part.number == number).expect("the part is there").shape
    }

    fn check_relation_and_distance(&self, probe: &Shape) {
        let relation = probe.relation(&self.shape);
        let expected = strongest(self.parts.iter().map(|part| probe.relation(&part.shape)));
        let is_in_a_seam =
            (expected, relation) == (Relation::Touching, Relation::Overlapping) && self.has_seams_for(probe);
        assert!(relation == expected || is_in_a_seam, "{relation:?}, not {expected:?}: {probe:?}");
        assert_eq!(self.shape.relation(probe), relation, "{probe:?}");

        let least = self.parts.iter().map(|part| probe.distance(&part.shape)).fold(f32::INFINITY, f32::min);
        for distance in [probe.distance(&self.shape), self.shape.distance(probe)] {
            assert!(
                distance == least || (distance - least).abs() <= self.stage.ulp(),
                "{distance} for {least}: {probe:?}"
            );
            assert_eq!(distance == 0.0, relation != Relation::Apart, "{probe:?}");
        }
        if let Some([own, other]) = probe.nearest_points(&self.shape) {
            assert!(own.distance(probe).max(other.distance(&self.shape)) <= 4.0 * self.stage.ulp(), "{probe:?}");
        }
    }

    /// The push ends the overlap, and by brute force no shorter one does.
    fn check_contact(&self, probe: &Shape) {
        let relation = probe.relation(&self.shape);
        let slack = 8.0 * self.stage.ulp();
        let contacts = [probe.contact(&self.shape), self.shape.contact(probe)];
        let [Some(own), Some(other)] = contacts else {
            return assert_eq!((relation, contacts), (Relation::Apart, [None; 2]), "{probe:?}");
        };
        for (Contact { normal, depth, .. }, a, b) in [(own, probe, &self.shape), (other, &self.shape, probe)] {
            assert_eq!(depth == 0.0, relation == Relation::Touching, "{probe:?}");
            assert!((normal.length() - 1.0).abs() < 1e-6, "{probe:?}");
            assert!(!a.translated(normal * depth).overlaps(b), "{normal:?} by {depth} leaves an overlap: {probe:?}");
        }
        for point in own.points() {
            let pushed = probe.translated(own.normal * own.depth);
            assert!(point.distance(&self.shape).max(point.distance(&pushed)) <= slack, "{own:?}: {probe:?}");
        }
        for (share, turn) in
            [0.25, 0.5, 0.75, 1.0].into_iter().flat_map(|share| (0..24u8).map(move |turn| (share, turn)))
        {
            let length = share * (own.depth.max(other.depth) - slack);
            let pushed = probe.translated(Rotation::from_degrees(15.0 * f32::from(turn)).rotate([length, 0.0]));
            assert!(
                length <= 0.0 || pushed.distance(&self.shape) <= slack,
                "{length} is shorter than {own:?} or {other:?}: {probe:?}"
            );
        }
    }

    fn check_ray(&self, from: Vec2, to: Vec2) {
        let first =
            self.parts.iter().filter_map(|part| part.shape.raycast(from, to)).map(|hit| hit.time).reduce(f32::min);
        let hit = self.shape.raycast(from, to);
        assert_eq!(hit.is_some(), first.is_some(), "{from:?} to {to:?}");
        let Some((hit, first)) = hit.zip(first) else { return };
        let context = format!("{from:?} to {to:?}: {hit:?}");
        assert!((hit.time - first).abs() * (to - from).length() <= 4.0 * self.stage.ulp(), "{context}");
        assert_eq!(hit.started_inside, from.overlaps(&self.shape), "{context}");
        assert!(hit.point.distance(self.part(hit.part)) <= 4.0 * self.stage.ulp(), "{context}");
    }

    fn check_cast(&self, probe: &Shape, motion: Vec2) {
        let first =
            self.parts.iter().filter_map(|part| probe.cast(motion, &part.shape)).map(|hit| hit.time).reduce(f32::min);
        let hits = [probe.cast(motion, &self.shape), self.shape.cast(-motion, probe)];
        let context = format!("{probe:?} by {motion:?}: {hits:?}, {first:?}");
        assert_eq!(hits[0].is_some(), hits[1].is_some(), "{context}");
        let is_near = |a: f32, b: f32| (a - b).abs() * motion.length() <= 4.0 * self.stage.ulp();
        for hit in hits {
            let is_alike =
                hit.is_some() == first.is_some() && hit.zip(first).is_none_or(|(hit, first)| is_near(hit.time, first));
            let is_by_a_seam = self.has_seams_for(probe) && hit.is_some_and(|hit| hit.time <= first.unwrap_or(1.0));
            assert!(is_alike || is_by_a_seam, "{context}");
            assert_eq!(hit.is_some_and(|hit| hit.started_inside), probe.overlaps(&self.shape), "{context}");
        }
        if let Some(hit) = hits[0] {
            let arrived = probe.translated(motion * hit.time);
            assert!(arrived.distance(self.part(hit.part)) <= 8.0 * self.stage.ulp(), "{context}");
        }
    }

    fn check_every_query(&self, rng: &mut Rng) {
        let stage = &self.stage;
        for _ in 0..12 {
            let kinds = rng.pick(&[CONVEX_KINDS, ALL_KINDS]);
            let probe = stage.shape(rng, kinds);
            let motion = stage.pose.rotation().rotate(stage.vector(rng, stage.side));
            self.check_relation_and_distance(&probe);
            self.check_contact(&probe);
            self.check_cast(&probe, motion);
            let [from, to] = [(); 2].map(|()| placed(stage.pose, stage.local_point(rng)));
            self.check_ray(from, to);
            self.check_ray(from, from + motion);
        }
    }
}

/// Runs a test for each of some seeds, and names the one that fails. `GRAZE_SEED` picks out one.
fn for_each_seed(count: usize, test: impl Fn(&mut Rng) + std::panic::RefUnwindSafe) {
    for seed in crate::scale::seeds(count) {
        assert!(std::panic::catch_unwind(|| test(&mut Rng(seed))).is_ok(), "with seed {seed}");
    }
}
