//! Random solids, movers and moves, judged by the exact queries. `GRAZE_TEST_SCALE=100` makes two million moves.

use super::{add, is_free};
use crate::random::Rng;
use crate::scale::{scaled_count, seeds};
use graze2d::{
    Body, BodyId, Capsule, Circle, Collide, Compound, Error, Filter, Move, Mover, Outline, Polygon, Pose, Rect,
    Relation, Rotation,
};
use graze2d::{Segment, Shape, Vec2, World};

const MOVES_PER_WORLD: usize = 100;
/// Half the side of the cage, in units.
const CAGE: f32 = 24.0;

/// A cage of thin walls with solids in it, and its mirror image.
struct Arena {
    worlds: [World; 2],
    mover: BodyId,
    center: Vec2,
    unit: f32,
    /// Whole numbers only, which makes exact fits and ties common.
    on_grid: bool,
    /// Whether the solids are fixed bodies. Only those can crush the mover, which is never pushed out through them.
    is_fixed: bool,
}

fn mirrored(vector: Vec2) -> Vec2 {
    Vec2::new(-vector.x, vector.y)
}

impl Arena {
    fn new(rng: &mut Rng) -> Self {
        let on_grid = rng.chance(0.4);
        let unit = if on_grid { rng.pick(&[1.0, 16.0, 0.1]) } else { 10f32.powf(rng.range(-4.0, 4.0)) };
        let center = Vec2::new(rng.pick(&[0.0, 0.0, 100.0, 4000.0]), rng.pick(&[0.0, 0.0, -300.0])) * unit;
        let is_fixed = rng.chance(0.5);
        let mut arena =
            Self { worlds: Default::default(), mover: BodyId::from_bits(0), center, unit, on_grid, is_fixed };
        let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(|at| Vec2::from(at) * CAGE * unit);
        for side in 0..4 {
            let wall = |flip: fn(Vec2) -> Vec2| Segment::new(flip(corners[side]), flip(corners[(side + 1) % 4])).into();
            arena.insert([wall(|v| v), wall(mirrored)], center, 0.0);
        }
        for index in (0..rng.below(40) + 2).rev() {
            let kind = if index == 0 { rng.below(7) } else { rng.below(9) };
            let size = if index == 0 { rng.pick(&[1.0, 2.0, 4.0]) } else { rng.pick(&[2.0, 4.0, 8.0]) };
            let degrees = if rng.chance(0.7) {
                0.0
            } else if on_grid {
                90.0
            } else {
                rng.range(0.0, 360.0)
            };
            let shapes = arena.shapes(rng, kind, size);
            let position = center + arena.vector(rng, 17.0);
            arena.mover = arena.insert(shapes, position, degrees);
        }
        arena
    }

    fn vector(&self, rng: &mut Rng, size: f32) -> Vec2 {
        Vec2::from(rng.pair(-size, size).map(|value| if self.on_grid { value.round() } else { value })) * self.unit
    }

    /// A shape and its mirror image. The first seven kinds have area.
    fn shapes(&self, rng: &mut Rng, kind: usize, size: f32) -> [Shape; 2] {
        loop {
            let points: Vec<_> = (0..rng.below(4) + 4).map(|_| self.vector(rng, size)).collect();
            let radius = self.vector(rng, size).x.abs().max(0.25 * self.unit);
            let make = |points: Vec<Vec2>| -> Option<Shape> {
                let shape: Shape = match kind {
                    0 => Rect::from_corners(points[0], points[1]).into(),
                    1 => Circle::new(points[0], radius).into(),
                    2 => Capsule::new(points[0], points[1], radius / 2.0).into(),
                    3 => Polygon::convex_hull(points).ok()?.into(),
                    4 => Polygon::new(points).ok()?.into(),
                    5 => {
                        let parts = [
                            Shape::from(Rect::from_corners(points[0], points[1])),
                            Circle::new(points[2], radius / 2.0).into(),
                        ];
                        let is_thick =
                            |part: &Shape| part.bounds().width().min(part.bounds().height()) > 0.2 * self.unit;
                        Compound::new(Some(parts).filter(|parts| parts.iter().all(is_thick))?).ok()?.into()
                    }
                    6 => {
                        let middle = (points[0] + points[1] + points[2]) / 4.0;
                        let ring = |scale: f32| [0, 1, 2].map(|index| middle + (points[index] - middle) * scale);
                        Outline::new([ring(1.5), ring(0.5)]).ok()?.into()
                    }
                    7 => return Some(Segment::new(points[0], points[1]).into()),
                    _ => return Some(points[0].into()),
                };
                (shape.bounds().width().min(shape.bounds().height()) > 0.2 * self.unit).then_some(shape)
            };
            if let (Some(shape), Some(image)) = (make(points.clone()), make(points.into_iter().map(mirrored).collect()))
            {
                return [shape, image];
            }
        }
    }

    fn insert(&mut self, [shape, image]: [Shape; 2], position: Vec2, degrees: f32) -> BodyId {
        let body = if self.is_fixed { Body::fixed } else { Body::moving };
        add(&mut self.worlds[1], body(image).at(mirrored(position)).rotated(Rotation::from_degrees(-degrees)));
        add(&mut self.worlds[0], body(shape).at(position).rotated(Rotation::from_degrees(degrees)))
    }

    /// The f32 spacing at the cage's edge.
    fn step(&self) -> f32 {
        (self.center.x.abs().max(self.center.y.abs()) + 2.0 * CAGE * self.unit) * f32::EPSILON
    }

    fn shape_at(&self, position: Vec2) -> Shape {
        let body = self.worlds[0].body(self.mover).unwrap();
        body.local_shape().placed(Pose::new(position, body.rotation()))
    }

    fn is_caged(&self, position: Vec2) -> bool {
        let (bounds, cage) =
            (self.shape_at(position).bounds(), Rect::from_center(self.center, [2.001 * CAGE * self.unit; 2]));
        cage.union(&bounds) == cage
    }

    fn others(&self) -> Filter {
        Filter::ALL.without(self.mover)
    }

    /// Whether a nudge of a few steps frees the mover from each solid.
    fn only_grazes_at(&self, position: Vec2) -> bool {
        let shape = self.shape_at(position);
        let reach = 8.0 * self.step();
        self.worlds[0].overlapping(&shape, self.others()).all(|solid| {
            let solid = self.worlds[0].body(solid).unwrap().placed_shape();
            let mut nudges = (0..64).map(|turn| Rotation::from_degrees(turn as f32 * 5.625).rotate([reach, 0.0]));
            shape.contact(&solid).unwrap().depth <= reach
                || nudges.any(|nudge| !self.shape_at(position + nudge).overlaps(&solid))
        })
    }

    fn is_touching(&self, position: Vec2, steps: f32) -> bool {
        self.worlds[0].nearest(&self.shape_at(position), f32::INFINITY, self.others()).unwrap().1 <= steps * self.step()
    }

    /// A stop goes straight, through nothing, and no less far than the exact cast.
    fn check_stop(&self, start: Vec2, motion: Vec2, moved: &Move) -> Result<(), &'static str> {
        let made = moved.position - start;
        let first = self.worlds[0].cast(&self.shape_at(start), made, self.others()).map_or(1.0, |(_, hit)| hit.time);
        let beyond = |share: f32| start + made * (first + (1.0 - first) * share);
        if ![0.001, 0.01, 0.1, 0.3, 0.6].into_iter().all(|share| self.only_grazes_at(beyond(share))) {
            return Err("passed through a solid");
        }
        let Some((solid, hit)) = moved.hit else { return Ok(()) };
        if !self.is_touching(moved.position, 8.0) || hit.normal.dot(motion) > 0.0 {
            return Err("stopped for nothing");
        }
        let solid = self.worlds[0].body(solid).unwrap().placed_shape();
        let relation = |position| self.shape_at(position).relation(&solid);
        if let (Shape::Rect(_), Shape::Rect(_)) = (&solid, self.shape_at(start)) {
            let axis = usize::from(hit.normal.x == 0.0);
            let mut nearer = moved.position.to_array();
            nearer[axis] =
                if hit.normal.to_array()[axis] > 0.0 { nearer[axis].next_down() } else { nearer[axis].next_up() };
            let could_be_flush = relation(nearer.into()) == Relation::Touching;
            let is_blocked = self.worlds[0].overlapping(&self.shape_at(nearer.into()), self.others()).next().is_some();
            if relation(moved.position) == Relation::Apart && could_be_flush && !is_blocked {
                return Err("did not land flush");
            }
        }
        Ok(())
    }

    fn check_move(&mut self, motion: Vec2, kind: usize, step_height: f32) -> Result<(), &'static str> {
        let movers =
            [Mover::stop(), Mover::slide(), Mover::bounce(), Mover::platformer([0.0, 1.0]).step_height(step_height)];
        let start = self.worlds[0].position(self.mover).unwrap();
        let was_free = is_free(&self.worlds[0], self.mover);
        let is_clear = |motion: Vec2| self.worlds[0].cast(&self.shape_at(start), motion, self.others()).is_none();
        let is_unhindered = was_free && kind != 3 && is_clear(motion) && !self.is_touching(start + motion, 8.0);
        self.worlds[1].set_position(self.mover, mirrored(start)).unwrap();
        let image = self.worlds[1].move_body(self.mover, mirrored(motion), &movers[kind]).unwrap();
        let moved = self.worlds[0].move_body(self.mover, motion, &movers[kind]).unwrap();
        let is_near = |a: Vec2, b: Vec2| (a - b).length() <= 8.0 * self.step();
        if moved.crushed == is_free(&self.worlds[0], self.mover) {
            return Err("is wrong about being crushed");
        } else if moved.crushed && (was_free || !self.is_fixed || moved.position != start) {
            return Err("ended inside");
        } else if was_free && self.is_caged(start) && !self.is_caged(moved.position) {
            return Err("left the cage");
        } else if !self.on_grid && kind != 2 && !is_near(mirrored(image.position), moved.position) {
            return Err("differs from its mirror image");
        } else if is_unhindered && !is_near(moved.position, start + motion) && !self.may_graze(start, motion) {
            return Err("was hindered on a clear way");
        } else if was_free && kind == 1 && moved.position == start && self.could_slide(start, motion, &moved) {
            return Err("stuck where it could slide");
        }
        if was_free && kind == 0 { self.check_stop(start, motion, &moved) } else { Ok(()) }
    }

    /// By brute force, `free_spot` is as near as any free position on a grid around a point.
    fn check_free_spot(&self, near: Vec2) -> Result<(), &'static str> {
        let world = &self.worlds[0];
        let fits = |position| world.overlapping(&self.shape_at(position), self.others()).next().is_none();
        let spot = world.free_spot(self.mover, near, f32::INFINITY, &Mover::slide()).unwrap().ok_or("found no spot")?;
        let nearer = (spot - near).length() - 8.0 * self.step();
        let ring = |share: f32| {
            (0..24u8).map(move |turn| Rotation::from_degrees(15.0 * f32::from(turn)).rotate([share * nearer, 0.0]))
        };
        // A gap that the body fits only to the last bit does not count.
        let is_roomy = |position: Vec2| fits(position) && !self.is_touching(position, 8.0);
        if !fits(spot) {
            Err("found a spot that is not free")
        } else if nearer > 0.0 && [0.3, 0.6, 0.9, 1.0].into_iter().flat_map(ring).any(|offset| is_roomy(near + offset))
        {
            Err("missed a nearer spot")
        } else {
            Ok(())
        }
    }

    /// Whether the answer to a cast hangs on the last steps, which differ from place to place along the way. Whole
    /// numbers are placed exactly, so they have no such excuse.
    fn may_graze(&self, start: Vec2, motion: Vec2) -> bool {
        let aside = Vec2::new(-motion.y, motion.x) * (4.0 * self.step() / motion.length());
        let hits = |from: Vec2| self.worlds[0].cast(&self.shape_at(from), motion, self.others()).is_some();
        !(self.on_grid && self.unit >= 1.0 && start.x.fract() == 0.0 && start.y.fract() == 0.0)
            && (hits(start + aside) || hits(start - aside))
    }

    /// Whether there is open room along the surface that was hit.
    fn could_slide(&self, start: Vec2, motion: Vec2, moved: &Move) -> bool {
        moved.hit.is_some_and(|(_, hit)| {
            let along = motion - hit.normal * motion.dot(hit.normal);
            let lift = hit.normal * (4.0 * self.step());
            let is_clear = self.worlds[0].cast(&self.shape_at(start + lift), along, self.others()).is_none();
            let can_lift = self.worlds[0].cast(&self.shape_at(start), lift, self.others()).is_none();
            along.length() > 64.0 * self.step() && can_lift && is_clear
        })
    }
}

#[test]
fn random_moves_keep_every_invariant_and_make_progress() {
    let mut failures = Vec::new();
    let mut blocked = 0;
    for seed in seeds(200) {
        let rng = &mut Rng(seed);
        let mut arena = Arena::new(rng);
        for index in 0..MOVES_PER_WORLD {
            if rng.chance(0.04) {
                let position = arena.center + arena.vector(rng, 17.0);
                arena.worlds[0].set_position(arena.mover, position).unwrap();
                failures.extend(
                    arena.check_free_spot(position).err().map(|fault| format!("seed {seed}, {index}: {fault}")),
                );
            }
            let size = rng.pick(&[1.0, 1.0, 4.0, 4.0, 30.0, 1000.0]);
            let any = arena.vector(rng, size);
            let kind = rng.below(4);
            let motion = rng.pick(&[any, any, Vec2::new(any.x, 0.0), Vec2::new(0.0, any.y)]);
            let start = arena.worlds[0].position(arena.mover).unwrap();
            if let Err(fault) = arena.check_move(motion, kind, rng.pick(&[0.0, arena.unit])) {
                let end = arena.worlds[0].position(arena.mover).unwrap();
                failures.push(format!(
                    "seed {seed}, move {index}, mover {kind}: {fault}: {start:?} by {motion:?} to {end:?}"
                ));
            }
            blocked += usize::from(arena.worlds[0].position(arena.mover) != Some(start + motion));
            if !arena.is_caged(arena.worlds[0].position(arena.mover).unwrap()) {
                arena.worlds[0].set_position(arena.mover, arena.center).unwrap();
            }
        }
    }
    let moves = seeds(200).count() * MOVES_PER_WORLD;
    println!("{} faults in {moves} moves, of which {blocked} were blocked", failures.len());
    assert!(failures.is_empty(), "{} faults, such as {:#?}", failures.len(), &failures[..failures.len().min(30)]);
    assert!(blocked > moves / 3, "only {blocked} moves met a solid");
}

fn has_area(shape: &Shape) -> bool {
    match shape {
        Shape::Rect(rect) => rect.min().x < rect.max().x && rect.min().y < rect.max().y,
        Shape::Capsule(capsule) => capsule.radius() > 0.0,
        _ => matches!(shape, Shape::Polygon(_)),
    }
}

#[test]
fn moves_at_any_magnitude_end_free() {
    let mut rng = Rng(9);
    for _ in 0..scaled_count(300) {
        let scale = 10f32.powf(rng.range(-44.0, 38.0));
        let number = |rng: &mut Rng| match rng.below(8) {
            0 => rng.pick(&[0.0, f32::MAX, f32::MIN, f32::MIN_POSITIVE]),
            1 => 10f32.powf(rng.range(-44.0, 38.0)),
            _ => scale * rng.range(-3.0, 3.0),
        };
        let vector = |rng: &mut Rng| Vec2::new(number(rng), number(rng));
        let mut world = World::new();
        let ids = [(); 5].map(|()| {
            let points = [(); 5].map(|()| vector(&mut rng));
            let shape = match rng.below(3) {
                0 => Rect::from_corners(points[0], points[1]).into(),
                1 => Capsule::new(points[0], rng.pick(&points[..2]), points[2].x.abs()).into(),
                _ => Polygon::new(points).map_or(Shape::from(Segment::new(points[0], points[1])), Shape::from),
            };
            add(&mut world, Body::moving(shape).at(vector(&mut rng)))
        });
        for _ in 0..10 {
            let platformer = Mover::platformer([0.3, 1.0]).step_height(number(&mut rng).abs());
            let id = rng.pick(&ids);
            let mover = rng.pick(&[Mover::slide(), Mover::bounce(), platformer]);
            let was_free = is_free(&world, id);
            match world.move_body(id, vector(&mut rng), &mover) {
                Ok(moved) => {
                    assert!(is_free(&world, id) || (moved.crushed && !was_free), "{moved:?} in {world:?}");
                    assert!(moved.velocity([1.0, 1.0]).is_finite());
                    assert!(moved.hit.is_none_or(|(_, hit)| hit.normal.is_finite()));
                }
                Err(error) => {
                    assert_eq!(error, Error::ThinMover);
                    assert!(!has_area(world.body(id).unwrap().local_shape()));
                }
            }
            world.move_platform(rng.pick(&ids), vector(&mut rng), &mover, &mut Vec::new()).unwrap();
        }
    }
}
