//! A grid by itself.

use super::{
    ALL_KINDS, Stage, TILE_COUNT, Whole, cells, for_each_seed, parts_of, placed, placed_tile, random_grid, strongest,
};
use crate::allocations;
use graze2d::{
    Circle, Collide, Compound, Error, Grid, PixelMask, Polygon, Pose, Rect, Relation, Rotation, Segment, Shape, Tile,
    Vec2,
};

/// `#` is full, `/` and `\` are slopes that lie on the row before, and `-` is one-way. The first line is row 0.
fn drawn(rows: &[&str]) -> Grid {
    let mut grid = Grid::new(rows[0].len() as u32, rows.len() as u32, [4.0, 4.0]).unwrap();
    grid.define(2, Tile::shape(Polygon::new([[0.0, 0.0], [4.0, 0.0], [4.0, 4.0]]).unwrap())).unwrap();
    grid.define(3, Tile::shape(Polygon::new([[0.0, 0.0], [4.0, 0.0], [0.0, 4.0]]).unwrap())).unwrap();
    grid.define(4, Tile::full().one_way([0.0, 1.0])).unwrap();
    for (cell, sign) in cells(&grid).zip(rows.concat().chars()) {
        grid.set(cell, r".#/\-".find(sign).unwrap() as u16).unwrap();
    }
    grid
}

#[test]
fn a_grid_answers_as_its_tiles_do() {
    for_each_seed(120, |rng| {
        let stage = Stage::random(rng, 6.0);
        let tiles = rng.pick(&[2, 4, TILE_COUNT]);
        let grid = random_grid(rng, &stage, tiles);
        Whole { shape: grid.placed(stage.pose), parts: parts_of(&grid, stage.pose), stage }.check_every_query(rng);
    });
}

#[test]
fn searches_cross_the_borders_of_chunks() {
    for_each_seed(6, |rng| {
        let stage = Stage::random(rng, 150.0);
        let mut grid = Grid::new(150, 150, [stage.unit; 2]).unwrap();
        for _ in 0..30 {
            grid.fill(&Circle::new(stage.local_point(rng), rng.range(0.0, 4.0) * stage.unit), 1);
        }
        grid.fill(&Circle::new([64.0 * stage.unit; 2], 5.0 * stage.unit), 1);
        let whole = Whole { shape: grid.placed(stage.pose), parts: parts_of(&grid, stage.pose), stage };
        whole.check_every_query(rng);
        whole.check_contact(&Circle::new([63.0 * stage.unit; 2], stage.unit).placed(stage.pose));
        for _ in 0..20 {
            let [a, b] = [(); 2].map(|()| stage.local_point(rng));
            whole.check_relation_and_distance(&Segment::new(a, b).placed(stage.pose));
        }
    });
}

/// With whole numbers, a point is inside just if the points all round it, a little way off, are in solid tiles.
#[test]
fn points_and_segments_between_solid_tiles_are_inside() {
    for_each_seed(60, |rng| {
        let pose = Pose::new([3.0, -5.0], Rotation::from_degrees(rng.pick(&[0.0, 90.0])));
        let stage = Stage { unit: 1.0, pose, is_snapped: true, side: 5.0 };
        let mut grid = random_grid(rng, &stage, 8);
        cells(&grid)
            .filter(|&cell| grid.get(cell) == Some(4))
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|cell| grid.set(cell, 1).unwrap());
        let whole = grid.placed(pose);
        let parts = parts_of(&grid, pose);
        let is_inside = |point: Vec2| {
            let mut around =
                (0..32u8).map(|turn| point + Rotation::from_degrees(5.0 + 11.25 * f32::from(turn)).rotate([1e-3, 0.0]));
            parts.iter().any(|part| point.overlaps(&part.shape))
                || around.all(|point| parts.iter().any(|part| part.is_solid && part.shape.contains_point(point)))
        };
        for _ in 0..40 {
            let start = placed(pose, stage.local_point(rng));
            assert_eq!(start.overlaps(&whole), is_inside(start), "{start:?}");
            let motion = Vec2::from(rng.pick(&[[2.0, 0.0], [-2.0, 0.0], [0.0, 2.0], [0.0, -2.0], [2.0, 2.0]]));
            let first_inside =
                (0..64u8).map(|step| (f32::from(step) + 0.5) / 64.0).find(|&time| is_inside(start + motion * time));
            assert_eq!(
                Segment::new(start, start + motion).overlaps(&whole),
                first_inside.is_some(),
                "{start:?} by {motion:?}"
            );
            let time = start.cast(motion, &whole).map(|hit| hit.time);
            assert_eq!(time.is_some(), first_inside.is_some(), "{start:?} by {motion:?}");
            assert!(
                time.zip(first_inside).is_none_or(|(a, b)| (0.0..1.0 / 64.0).contains(&(b - a))),
                "{start:?} by {motion:?}"
            );
        }
    });
}

#[test]
fn a_seam_shows_in_no_normal() {
    let floor = drawn(&["####", "####", "...."]);
    let up = Vec2::new(0.0, 1.0);
    for slant in [-20.0, -4.0, 0.0, 4.0, 20.0] {
        let hit = floor.raycast([8.0 - slant, 9.0], [8.0 + slant, 7.0]).unwrap();
        assert_eq!((hit.time, hit.normal), (0.5, up));
        let hit = Vec2::new(8.0 - slant, 9.0).cast([2.0 * slant, -2.0], &floor).unwrap();
        assert_eq!((hit.time, hit.normal), (0.5, up));
        let diamond = Polygon::new([[0.0, 0.0], [2.0, 2.0], [0.0, 4.0], [-2.0, 2.0]]).unwrap();
        let hit = diamond.translated([8.0 - slant, 9.0]).cast([2.0 * slant, -2.0], &floor).unwrap();
        assert_eq!(hit.normal, up);
    }
    let touch = Vec2::new(8.0, 8.0).contact(&floor).unwrap();
    assert_eq!((touch.normal, touch.depth), (up, 0.0));
    let buried = Vec2::new(8.0, 5.0).contact(&floor).unwrap();
    assert_eq!((buried.normal, buried.depth), (up, 3.0));

    // By itself, the tile under its right edge would push this box to the left.
    let sunk = Rect::new(3.0, 6.0, 5.5, 4.0).contact(&floor).unwrap();
    assert_eq!((sunk.normal, sunk.depth), (up, 2.0));
    let mut ends: Vec<_> = sunk.points().iter().map(|point| point.to_array()).collect();
    ends.sort_by(|a, b| a[0].total_cmp(&b[0]));
    assert_eq!(ends, [[3.0, 8.0], [8.5, 8.0]]);
}

#[test]
fn a_box_in_a_corner_is_nudged_out_of_both_walls() {
    let contact = Rect::new(3.0, 2.0, 4.0, 4.0).contact(&drawn(&["####", "#...", "#..."])).unwrap();
    assert!((contact.normal * contact.depth - Vec2::new(1.0, 2.0)).length() < 1e-5, "{contact:?}");
}

#[test]
fn a_one_way_tile_hides_no_edge() {
    let grid = drawn(&["#-/\\"]);
    assert_eq!(Vec2::new(4.0, 2.0).relation(&grid), Relation::Touching);
    assert_eq!(Vec2::new(12.0, 2.0).relation(&grid), Relation::Overlapping);
}

#[test]
fn two_grids_meet_as_their_tiles_do() {
    for_each_seed(40, |rng| {
        let stage = Stage::random(rng, 4.0);
        let grids = [(); 2].map(|()| random_grid(rng, &stage, 3));
        let other_pose = Pose::new(
            stage.pose.position() + stage.vector(rng, 5.0),
            Rotation::from_degrees(rng.pick(&[0.0, 90.0, 33.0])),
        );
        let a = grids[0].placed(stage.pose);
        let b = grids[1].placed(other_pose);
        let own = parts_of(&grids[0], stage.pose);
        let other = parts_of(&grids[1], other_pose);
        let pairs = || own.iter().flat_map(|a| other.iter().map(move |b| (&a.shape, &b.shape)));
        assert_eq!(a.relation(&b), strongest(pairs().map(|(a, b)| a.relation(b))));
        Whole { shape: b.clone(), parts: other.clone(), stage }.check_contact(&a);
        assert_eq!(a.distance(&b), pairs().map(|(a, b)| a.distance(b)).fold(f32::INFINITY, f32::min));
        let motion = stage.vector(rng, 8.0);
        let first = pairs().filter_map(|(a, b)| a.cast(motion, b)).map(|hit| hit.time).reduce(f32::min);
        assert_eq!(a.cast(motion, &b).map(|hit| hit.time), first);
    });
}

#[test]
fn filling_sets_just_the_cells_that_a_shape_overlaps() {
    for_each_seed(150, |rng| {
        let stage = Stage::random(rng, 9.0);
        let Shape::Grid(mut grid) =
            Grid::new(36, 18, [0.25 * stage.unit, 0.5 * stage.unit]).unwrap().placed(stage.pose)
        else {
            panic!("a placed grid is a grid");
        };
        let shape = stage.shape(rng, ALL_KINDS);
        grid.fill(&shape, 5);
        for cell in cells(&grid) {
            let full = placed_tile(&grid, cell, 1, stage.pose).unwrap();
            assert_eq!(grid.get(cell), Some(if full.overlaps(&shape) { 5 } else { 0 }), "{cell:?}, {shape:?}");
            assert_eq!(grid.cell_bounds(cell), Some(full.bounds()));
        }
        let point = placed(stage.pose, stage.local_point(rng));
        let last =
            cells(&grid).filter(|&cell| placed_tile(&grid, cell, 1, stage.pose).unwrap().contains_point(point)).last();
        assert_eq!(grid.cell_at(point), last);
    });
}

#[test]
fn a_tile_may_be_defined_after_it_is_used() {
    let mut grid = drawn(&["#."]);
    let before = grid.clone();
    grid.define(1, Tile::empty()).unwrap();
    assert_eq!((grid.raycast([-1.0, 1.0], [9.0, 1.0]), Vec2::ZERO.distance(&grid)), (None, f32::INFINITY));
    let post = Compound::new([Rect::new(1.0, 0.0, 1.0, 40.0), Rect::new(0.0, 38.0, 4.0, 2.0)]).unwrap();
    grid.define(1, Tile::shape(post)).unwrap();
    assert_eq!(grid.raycast([9.0, 39.0], [-1.0, 39.0]).map(|hit| (hit.part, hit.point.x)), Some((0, 4.0)));
    assert!(before.contains_point([3.0, 3.0]) && !grid.contains_point([3.0, 3.0]));
}

#[test]
fn a_ray_to_the_end_of_the_number_range_hits_the_first_tile() {
    let grid = drawn(&["....", "..##"]);
    let hit = grid.raycast([1.0, 6.0], [f32::MAX, 6.0]).unwrap();
    assert_eq!((hit.part, hit.point.x), (6, 8.0));
    assert!(grid.raycast([f32::MIN, 6.0], [f32::MAX, 6.0]).is_some());
    assert!(grid.raycast([f32::MIN, 3.0], [f32::MAX, 3.0]).is_none());
    assert!(grid.raycast([f32::NAN, 6.0], [9.0, 6.0]).is_none() && !Vec2::new(f32::NAN, 6.0).intersects(&grid));
    assert!(grid.translated([f32::MAX, 0.0]).contains_point([f32::MAX, 6.0]));
}

#[test]
fn bad_grids_are_refused_by_cause_before_anything_is_allocated() {
    let count = allocations::count(|| {
        assert_eq!(Grid::new(8193, 8192, [1.0, 1.0]), Err(Error::TooManyCells(8193, 8192)));
        assert_eq!(Grid::new(u32::MAX, u32::MAX, [1.0, 1.0]), Err(Error::TooManyCells(u32::MAX, u32::MAX)));
        assert_eq!(Grid::new(2, 2, [f32::NAN, 1.0]), Err(Error::NotFinite("cell_size")));
        assert!(matches!(Grid::new(0, 2, [1.0, 1.0]), Err(Error::OutOfRange("columns", _))));
        assert!(matches!(Grid::new(2, 2, [1.0, 0.0]), Err(Error::OutOfRange("cell_size", _))));
        assert!(matches!(Grid::new(9, 2, [1e38, 1.0]), Err(Error::OutOfRange("cell_size", _))));
    });
    assert_eq!(count, 0);
    let mut grid = Grid::new(8192, 8192, [1.0, 1.0]).unwrap();
    let before = grid.clone();
    assert_eq!((grid.set([8192, 0], 1), grid.get([0, 8192])), (Err(Error::NoSuchCell([8192, 0])), None));
    assert_eq!(grid.define(1, Tile::shape(before.clone())), Err(Error::NestedGrid));
    assert_eq!(grid.define(1, Tile::full().one_way([0.0, 0.0])), Err(Error::ZeroVector("normal")));
    assert!(matches!(grid.define(0, Tile::full()), Err(Error::OutOfRange("tile", _))));
    assert_eq!(grid, before);
}

#[test]
fn a_large_level_takes_under_three_megabytes() {
    let (grid, bytes) = allocations::bytes_held(|| {
        let mut grid = Grid::new(2000, 600, [16.0, 16.0]).unwrap();
        grid.fill(&grid.bounds(), 1);
        grid
    });
    println!("{bytes} bytes");
    assert!(bytes < 3_000_000 && grid.get([1999, 599]) == Some(1), "{bytes}");
}

#[test]
fn the_slope_normal_of_a_disc_of_pixels_points_from_its_centre() {
    let disc = PixelMask::from_fn(200, 200, |x, y| (x as f32 - 99.5).hypot(y as f32 - 99.5) < 80.0).unwrap();
    let pose = Pose::new([50.0, -20.0], Rotation::from_degrees(30.0));
    let Shape::Grid(grid) = Grid::from_pixels(&disc, [0.1, 0.1]).unwrap().placed(pose) else { panic!("no grid") };
    let center = placed(pose, [10.0, 10.0]);
    for degrees in (0..360u16).step_by(7) {
        let outwards = Rotation::from_degrees(degrees.into()).rotate([1.0, 0.0]);
        let hit = grid.raycast(center + outwards * 20.0, center).unwrap();
        assert!(grid.slope_normal(hit.point, 0.8).unwrap().dot(outwards) > 4f32.to_radians().cos(), "{degrees}");
    }
    assert_eq!([center, center * 9.0].map(|point| grid.slope_normal(point, 0.8)), [None; 2]);
}
