//! Changes a world and moves its bodies in any way, checks its answers against brute force, and flags calls that stall.
#![no_main]

use graze2d::{Body, BodyId, BodyRef, Collide, Filter, Grid, Mover, PixelMask, Polygon, Rect, Relation, Shape, World};
use graze2d_fuzz::Numbers;
use std::time::{Duration, Instant};

const MAX_STEPS: usize = 48;
const ACTIONS: u8 = 25;
const PIXELS: u32 = 128;

/// A step that takes longer has stalled. The fuzzer's checks and counters make the library several times slower.
const STALL: Duration = Duration::from_millis(300);

/// Two kinds of step may take so many times as long. A platform that turns makes up to a hundred moves for each body that it pushes.
/// And where rounding heaps all the cells of a grid on one spot, each query meets them all.
const LENIENCE: u32 = 10;
const TURN: u8 = 10;
const OWN_TURN: u8 = 18;

/// A slow step is timed so many times more, as the machine may have been busy.
const RETRIES: usize = 2;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let mut game = Game { world: World::new(), ids: vec![BodyId::from_bits(0)], numbers: Numbers(data) };
    for _ in 0..MAX_STEPS {
        if !game.numbers.has_more() {
            break;
        }
        let before = game.clone();
        let action = game.numbers.clone().byte() % ACTIONS;
        let limit = if [TURN, OWN_TURN].contains(&action) || game.world.iter().any(is_heaped) {
            LENIENCE * STALL
        } else {
            STALL
        };
        if game.timed_step() > limit {
            let time = (0..RETRIES).map(|_| before.clone().timed_step()).min().unwrap_or_default();
            assert!(time <= limit, "action {action} took {time:?}, from\n{}to\n{}", before.describe(), game.describe());
        }
    }
});

#[derive(Clone)]
struct Game<'a> {
    world: World,
    ids: Vec<BodyId>,
    numbers: Numbers<'a>,
}

impl Game<'_> {
    fn describe(&self) -> String {
        let line = |body: BodyRef| format!("{:?} at {:?}: {:?}\n", body.id(), body.pose(), body.local_shape());
        self.world.iter().map(line).collect()
    }

    fn timed_step(&mut self) -> Duration {
        let start = Instant::now();
        self.step();
        start.elapsed()
    }

    fn step(&mut self) {
        let Self { world, ids, numbers } = self;
        let action = numbers.byte() % ACTIONS;
        let id = ids[usize::from(numbers.byte()) % ids.len()];
        match action {
            0..3 => ids.extend(body(numbers).and_then(|body| world.insert(body).ok())),
            3 => assert_eq!(world.contains(id), world.remove(id).is_ok()),
            4 => _ = world.set_pose(id, numbers.pose()),
            5 => _ = numbers.shape().map(|shape| world.set_shape(id, shape)),
            6 => _ = world.move_platform(id, numbers.vector(), &mover(numbers), &mut Vec::new()),
            7 => check_queries(world, numbers),
            8 => _ = numbers.shape().map(|brush| world.fill_tiles(id, &brush, (numbers.byte() % 4).into())),
            9 => _ = world.attach(id, ids[usize::from(numbers.byte()) % ids.len()]),
            TURN => _ = world.move_platform_to(id, numbers.pose(), &mover(numbers), &mut Vec::new()),
            11 => _ = world.separate(numbers.byte().into(), 0.8, &mover(numbers)),
            12 => check_swing(world, numbers),
            13 => ids.extend(pixels(numbers).and_then(|body| world.insert(body).ok())),
            OWN_TURN => check_turn(world, id, numbers),
            19 => check_mirror(world, id, numbers),
            20 => _ = world.shift_origin(numbers.vector()),
            21 => _ = world.set_swept(id, numbers.byte() % 4 != 0),
            22 => check_crossings(world),
            23 => check_sight(world, id, numbers),
            24 => _ = world.set_local_pose(id, numbers.pose().inverse()),
            _ => check_move(world, id, numbers),
        }
    }
}

fn is_heaped(body: BodyRef) -> bool {
    matches!(body.local_shape(), Shape::Grid(grid) if grid.columns() == PIXELS && grid.cell_size().x < body.position().length() * f32::EPSILON)
}

/// Terrain in which a search can get lost: a pattern of 8 × 8 that repeats.
fn pixels(numbers: &mut Numbers) -> Option<Body> {
    let pattern = [(); 8].map(|()| numbers.byte());
    let zoom = numbers.byte() % 5;
    let is_set = |x: u32, y: u32| pattern[(y >> zoom) as usize % 8] >> ((x >> zoom) % 8) & 1 == 1;
    let grid =
        Grid::from_pixels(&PixelMask::from_fn(PIXELS, PIXELS, is_set).ok()?, [numbers.number().max(0.01); 2]).ok()?;
    let pose = numbers.pose();
    Some(Body::fixed(grid).at(pose.position()).rotated(pose.rotation()))
}

fn body(numbers: &mut Numbers) -> Option<Body> {
    let shape = numbers.shape()?;
    let pose = numbers.pose();
    let flags = numbers.byte();
    let body = if flags & 1 == 0 { Body::moving(shape) } else { Body::fixed(shape) };
    let body = body.at(pose.position()).rotated(pose.rotation());
    Some(match flags >> 1 {
        1 => body.sensor(),
        2 => body.one_way(numbers.vector()),
        3 => body.layers(2).mask(numbers.byte().into()),
        _ => body,
    })
}

fn mover(numbers: &mut Numbers) -> Mover {
    let kind = numbers.byte();
    let mover = match kind % 8 {
        4 => Mover::slide().pushes(1).corner_correction(numbers.number()),
        5 => Mover::platformer([0.0, 1.0]).pushes(1).corner_correction(numbers.number()),
        6 => Mover::bounce().restitution(0.5).friction(numbers.number()),
        0 => Mover::slide(),
        1 => Mover::stop(),
        2 => Mover::bounce(),
        3 => Mover::platformer([0.0, 1.0]),
        _ => Mover::platformer(numbers.vector()).step_height(numbers.number()).max_slope_degrees(numbers.number()),
    };
    mover.crushes(kind & 8 == 0)
}

fn meet(world: &World, a: BodyRef, b: BodyRef) -> bool {
    let descends = |child, from| std::iter::successors(Some(child), |&id| world.parent(id)).any(|id| id == from);
    let head = |id| {
        std::iter::successors(Some(id), |&id| world.parent(id).filter(|_| world.body(id).unwrap().is_sensor())).last()
    };
    !descends(a.id(), b.id())
        && !descends(b.id(), a.id())
        && head(a.id()) != head(b.id())
        && a.mask() & b.layers() != 0
        && b.mask() & a.layers() != 0
}

/// Tiles 2 and 3 may be sensors or one-way, and a test cannot tell, so they are left out. A thin part may lie in a seam.
fn overlaps_a_solid_part(shape: &Shape, other: Shape) -> bool {
    let Shape::Grid(grid) = other else { return shape.overlaps(&other) };
    let mut world = World::new();
    let id = world.insert(Body::fixed(grid.clone())).unwrap();
    world.parts(id, shape).any(|part| grid.cell_of(part).and_then(|cell| grid.get(cell)) == Some(1))
}

fn is_free(world: &World, id: BodyId) -> bool {
    let blocks = |body: BodyRef, other: BodyRef| {
        meet(world, body, other)
            && !other.is_sensor()
            && other.one_way().is_none()
            && overlaps_a_solid_part(&body.placed_shape(), other.placed_shape())
    };
    world.body(id).is_some_and(|body| !world.iter().any(|other| blocks(body, other)))
}

/// Whether each solid part that a body overlaps is in it by rounding alone.
fn is_pinched(world: &World, id: BodyId) -> bool {
    const ULPS: f32 = 16.0;
    let body = world.body(id).unwrap();
    let shape = body.placed_shape();
    world.shapes_in(body.bounds(), Filter::ALL.without(id).without_sensors()).all(|(other, part, solid)| {
        let other = world.body(other).unwrap();
        let may_be_open = matches!(other.local_shape(), Shape::Grid(grid) if grid.cell_of(part).and_then(|cell| grid.get(cell)) != Some(1));
        let points = [body.bounds().min(), body.bounds().max(), body.position(), solid.bounds().min(), solid.bounds().max()];
        let rounding = ULPS * f32::EPSILON * points.map(|point| point.length()).into_iter().fold(0.0, f32::max);
        may_be_open
            || !meet(world, body, other)
            || other.one_way().is_some()
            || shape.contact(&solid).is_none_or(|contact| contact.depth <= rounding)
    })
}

fn check_move(world: &mut World, id: BodyId, numbers: &mut Numbers) {
    let motion = numbers.vector();
    let mover = mover(numbers);
    let start = world.position(id);
    let fits = |body: BodyRef| world.fits(id, body.local_shape(), body.position(), &mover) == Ok(true);
    let was_free = world.body(id).is_some_and(fits);
    assert!(!was_free || is_free(world, id));
    let preview = world.preview_move(id, motion, &mover);
    assert_eq!(world.move_body(id, motion, &mover), preview);
    // The platform of a body's fixed children stops at nothing, and may crush another body into it.
    let has_children = world.iter().any(|body| world.parent(body.id()) == Some(id));
    match preview {
        Ok(_) if has_children => {}
        Ok(moved) => assert!(is_free(world, id) || (!was_free && (moved.crushed || is_pinched(world, id)))),
        Err(_) => assert_eq!(world.position(id), start),
    }
}

fn check_queries(world: &mut World, numbers: &mut Numbers) {
    let mut pairs = Vec::new();
    world.pairs(&mut pairs);
    let is_pair = |a: BodyRef, b: BodyRef| {
        a.id() < b.id()
            && meet(world, a, b)
            && !(a.is_fixed() && b.is_fixed())
            && a.placed_shape().intersects(&b.placed_shape())
    };
    assert_eq!(pairs.len(), world.iter().map(|a| world.iter().filter(|&b| is_pair(a, b)).count()).sum::<usize>());
    let (Some(probe), motion) = (numbers.shape(), numbers.vector()) else { return };
    let shapes = || world.iter().map(|body| body.placed_shape());
    let from = probe.bounds().min();
    let first = shapes().filter_map(|shape| shape.raycast(from, from + motion)).map(|hit| hit.time).reduce(f32::min);
    assert_eq!(world.raycast(from, from + motion, Filter::ALL).map(|(_, hit)| hit.time), first);
    assert_eq!(
        world.intersecting(&probe, Filter::ALL).count(),
        shapes().filter(|shape| probe.intersects(shape)).count()
    );
    let first = shapes().filter_map(|shape| probe.cast(motion, &shape)).map(|hit| hit.time).reduce(f32::min);
    assert_eq!(world.cast(&probe, motion, Filter::ALL).map(|(_, hit)| hit.time), first);
}

fn check_swing(world: &World, numbers: &mut Numbers) {
    let (Some(sword), from, to) = (numbers.shape(), numbers.pose(), numbers.pose()) else { return };
    let filter = if numbers.byte().is_multiple_of(2) { Filter::ALL } else { Filter::ALL.heeding_one_way() };
    let mut all = Vec::new();
    world.cast_turning_all(&sword, from, to, filter, &mut all);
    let first = world.cast_turning(&sword, from, to, filter);
    assert_eq!(first.is_none(), all.is_empty());
    for (_, hit) in all.into_iter().chain(first) {
        assert!((0.0..=1.0).contains(&hit.time) && hit.point.is_finite() && hit.normal.is_finite());
    }
}

fn check_turn(world: &mut World, id: BodyId, numbers: &mut Numbers) {
    let (rotation, mover) = (numbers.pose().rotation(), mover(numbers));
    let before = world.body(id).map(|body| body.pose());
    let was_free =
        world.body(id).is_some_and(|body| world.fits(id, body.local_shape(), body.position(), &mover) == Ok(true));
    let has_children = world.iter().any(|body| world.parent(body.id()) == Some(id));
    match world.turn_body(id, rotation, &mover) {
        Ok(share) => assert!((0.0..=1.0).contains(&share) && (!was_free || has_children || is_free(world, id))),
        Err(_) => assert_eq!(world.body(id).map(|body| body.pose()), before),
    }
}

fn check_mirror(world: &mut World, id: BodyId, numbers: &mut Numbers) {
    let mut twice = world.clone();
    if twice.mirror(id).and_then(|()| twice.mirror(id)).is_ok() {
        assert!(
            twice.iter().zip(world.iter()).all(|(a, b)| (a.local_shape(), a.pose()) == (b.local_shape(), b.pose()))
        );
        world.mirror(id).unwrap();
    }
    if let Some(Ok(scaled)) = world.body(id).map(|body| body.local_shape().scaled(numbers.vector())) {
        assert!(!matches!(&scaled, Shape::Polygon(polygon) if Polygon::new(polygon.vertices()).is_err()));
        world.set_shape(id, scaled).unwrap();
    }
}

/// Once no body has moved, the crossings are the overlaps of the swept ones.
fn check_crossings(world: &mut World) {
    let [mut crossings, mut again] = [Vec::new(), Vec::new()];
    world.crossings(&mut crossings);
    assert!(crossings.is_sorted_by_key(|(_, hit)| hit.time));
    world.crossings(&mut again);
    let mut pairs = Vec::new();
    world.pairs(&mut pairs);
    let is_swept = |id| world.body(id).unwrap().is_swept();
    pairs.retain(|pair| pair.relation == Relation::Overlapping && (is_swept(pair.a) || is_swept(pair.b)));
    assert!(pairs.len() == again.len() && again.iter().all(|(pair, _)| pairs.contains(pair)));
}

fn check_sight(world: &World, id: BodyId, numbers: &mut Numbers) {
    let (eye, Ok(region)) = (numbers.vector(), Rect::try_from_corners(numbers.vector(), numbers.vector())) else {
        return;
    };
    let filter =
        if numbers.byte().is_multiple_of(2) { Filter::ALL } else { Filter::ALL.without_family(id).heeding_one_way() };
    let mut outline = Vec::new();
    world.visible_area(eye, region, filter, &mut outline);
    assert!(outline.is_empty() || Polygon::new(&outline).is_ok());
    assert!(outline.iter().all(|point| region.contains_point(point)));
    assert!(world.shapes_in(region, filter).take(MAX_STEPS).all(|(_, _, shape)| shape.intersects(&region)));
}
