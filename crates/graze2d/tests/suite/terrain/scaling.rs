//! Scaling and mirroring, and the polygons that stand for curves.

use super::*;
use graze2d::{Body, Error, Filter, PixelMask, World};

fn times(point: Vec2, [x, y]: [f32; 2]) -> Vec2 {
    Vec2::new(point.x * x, point.y * y)
}

#[test]
fn a_scaled_shape_holds_the_scaled_points() {
    for_each_seed(600, |rng| {
        let stage = Stage::random(rng, 4.0);
        let shape = stage.local_shape(rng, ALL_KINDS);
        let any = rng.pair(-3.0, 3.0);
        let factors = rng.pick(&[any, [any[0]; 2], [-any[0], any[0]], [0.0, any[1]], [0.0; 2], [-1.0, 1.0]]);
        let scaled = shape.scaled(factors).unwrap();
        let [least, most] = [factors[0].abs().min(factors[1].abs()), factors[0].abs().max(factors[1].abs())];
        let slack = (0.005 * 1.5 + 1e-5) * stage.unit * most;
        for _ in 0..30 {
            let point = stage.local_point(rng);
            let [before, after] = [shape.distance(&point), scaled.distance(&times(point, factors))];
            assert!(least * before - slack <= after && after <= most * before + slack, "{shape:?} by {factors:?}");
        }
        let twice = shape.scaled([-1.0, 1.0]).and_then(|it| it.scaled([-1.0, 1.0])).unwrap();
        assert_eq!(format!("{twice:?}"), format!("{shape:?}"));
    });
}

/// Powers of two, so that scaling the grid and scaling each of its placed tiles give the same numbers.
#[test]
fn a_scaled_grid_answers_as_its_scaled_tiles_do() {
    for_each_seed(60, |rng| {
        let stage = Stage::random(rng, 6.0);
        let grid = random_grid(rng, &stage, TILE_COUNT);
        let factors = rng.pick(&[[-1.0, 1.0], [1.0, -1.0], [-1.0, -1.0], [-2.0, 2.0], [0.5, 0.5]]);
        let placed = grid.placed(stage.pose);
        let shape = placed.scaled(factors).unwrap();
        let scale = |part: Part| Part { shape: part.shape.scaled(factors).unwrap(), ..part };
        let parts: Vec<Part> = parts_of(&grid, stage.pose).into_iter().map(scale).collect();
        assert_eq!(shape.scaled(factors.map(f32::recip)).as_ref(), Ok(&placed));

        let mut world = World::new();
        world.insert(Body::fixed(shape.clone())).unwrap();
        let listed = world.shapes_in(shape.bounds(), Filter::ALL).map(|(_, number, shape)| (number, shape.bounds()));
        assert!(listed.eq(parts.iter().map(|part| (part.number, part.shape.bounds()))));
        #[cfg(feature = "serde")]
        assert_eq!(postcard::from_bytes(&postcard::to_allocvec(&shape).unwrap()).as_ref(), Ok(&shape));

        let twice_as_large = Stage { unit: 2.0 * stage.unit, pose: Pose::at(stage.pose.position() * 2.0), ..stage };
        let whole = Whole { shape, parts, stage: twice_as_large };
        for _ in 0..12 {
            let probe = stage.shape(rng, ALL_KINDS).scaled(factors).unwrap();
            let [from, to] = [(); 2].map(|()| times(super::placed(stage.pose, stage.local_point(rng)), factors));
            whole.check_relation_and_distance(&probe);
            whole.check_contact(&probe);
            whole.check_cast(&probe, to - from);
            whole.check_ray(from, to);
        }
    });
}

#[test]
fn a_stretched_and_mirrored_grid_keeps_its_cells_and_sides() {
    let mut grid = Grid::new(3, 2, [10.0; 2]).unwrap();
    let ramp = Tile::shape(Polygon::new([[0.0, 0.0], [10.0, 0.0], [10.0, 10.0]]).unwrap()).one_way([-1.0, 1.0]);
    grid.define(2, ramp).unwrap();
    grid.set([2, 0], 2).unwrap();
    let Ok(Shape::Grid(mut wide)) = grid.scaled([-4.0, 3.0]) else { panic!("a grid") };
    assert_eq!((wide.bounds(), wide.cell_at([-90.0, 1.0])), (Rect::new(-120.0, 0.0, 120.0, 60.0), Some([2, 0])));
    assert_eq!(wide.definition(2).one_way_normal(), Some(Vec2::new(-0.6, 0.8)));
    wide.fill(&Vec2::new(-5.0, 50.0), 1);
    assert_eq!(wide.get([0, 1]), Some(1));
    assert!(wide.slope_normal([-45.0, 45.0], 40.0).unwrap().x < -0.99);

    let mut world = World::new();
    world.insert(Body::fixed(wide)).unwrap();
    let ray = |from: f32, to: f32| world.raycast([from, 15.0], [to, 15.0], Filter::ALL.heeding_one_way());
    assert_eq!(
        ray(0.0, -200.0).map(|(_, hit)| (hit.point.x, hit.normal, hit.part)),
        Some((-100.0, Vec2::new(0.6, 0.8), 2))
    );
    assert_eq!(ray(-200.0, 0.0), None);

    let quarter = grid.placed(Pose::new([0.0; 2], Rotation::from_degrees(90.0)));
    assert_eq!(quarter.scaled([2.0, 3.0]).unwrap().bounds(), Rect::new(-40.0, 0.0, 40.0, 90.0));
    let slanted = grid.placed(Pose::new([0.0; 2], Rotation::from_degrees(30.0)));
    for refused in
        [slanted.scaled([2.0, 3.0]), grid.scaled([0.0, 1.0]), grid.scaled([1e38, 1.0]), grid.scaled([f32::NAN, 1.0])]
    {
        assert!(refused.unwrap_err().to_string().starts_with("`factors` must be"));
    }
}

#[test]
fn ellipses_and_sectors_are_within_half_a_percent() {
    for_each_seed(300, |rng| {
        let (unit, degrees) = (rng.pick(&[1.0, 1e-20, 1e20]), rng.range(1.0, 360.0));
        let degrees = rng.pick(&[degrees, degrees, 180.0, 360.0, 360f32.next_down()]);
        let (center, radii) = (Vec2::from(rng.pair(-9.0, 9.0)) * unit, rng.pair(unit, 5.0 * unit));
        let heading = rng.range(-180.0, 180.0);
        let ellipse = Polygon::ellipse(center, radii).unwrap();
        let sector =
            Polygon::sector(center, radii[0], Rotation::from_degrees(heading).rotate([7.0, 0.0]), degrees).unwrap();
        assert!(ellipse.is_convex() && (sector.is_convex() || degrees > 180.0));
        for _ in 0..40 {
            let angle = rng.range(-180.0, 180.0);
            let at = |share: f32, radii: [f32; 2]| {
                center + times(Rotation::from_degrees(heading + angle).rotate([share, 0.0]), radii)
            };
            assert!(ellipse.contains_point(at(0.995, radii)) && !ellipse.contains_point(at(1.0001, radii)));
            let is_within = sector.contains_point(at(0.995, [radii[0]; 2]));
            assert!(is_within == (2.0 * angle.abs() < degrees) || (2.0 * angle.abs() - degrees).abs() < 0.01);
            assert!(!sector.contains_point(at(1.0001, [radii[0]; 2])));
        }
    });
    let sector =
        |radius, direction: [f32; 2], degrees| Polygon::sector([0.0; 2], radius, direction, degrees).unwrap_err();
    assert_eq!(sector(-1.0, [1.0, 0.0], 9.0), Error::NegativeRadius);
    assert_eq!(sector(1.0, [0.0; 2], 9.0), Error::ZeroVector("direction"));
    assert_eq!(sector(1.0, [1.0, 0.0], f32::NAN), Error::NotFinite("degrees"));
    assert!(matches!(sector(1.0, [1.0, 0.0], 361.0), Error::OutOfRange("degrees", _)));
    assert_eq!(Polygon::ellipse([0.0; 2], [1.0, 0.0]), Err(Error::NoArea));
    assert_eq!(Polygon::ellipse([0.0; 2], [f32::INFINITY, 1.0]), Err(Error::NotFinite("radii")));
}

#[test]
fn a_scaled_mask_takes_the_pixel_under_each_centre() {
    let mask = PixelMask::from_fn(70, 3, |x, y| (x + y) % 3 == 0).unwrap();
    assert_eq!(mask.scaled(210, 6), PixelMask::from_fn(210, 6, |x, y| mask.get([x / 3, y / 2])));
    assert_eq!(mask.scaled(14, 1), PixelMask::from_fn(14, 1, |x, _| mask.get([5 * x + 2, 1])));
    assert_eq!(mask.scaled(70_000, 1), Err(Error::TooManyCells(70_000, 1)));
}
