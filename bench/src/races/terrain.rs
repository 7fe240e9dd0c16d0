//! Grids against the same tiles as bodies and against parry's voxels, and pixel masks against a plain loop.

use super::costs::mean;
use crate::harness::{Bench, Contender, Race, contender};
use crate::scenes::Rng;
use crate::tile_games::{TILE, filled_cells};
use graze2d::{Body, BodyId, Capsule, Circle, Collide, Filter, Grid, PixelMask, Rect, Vec2, World};
use parry2d::query::{Ray, RayCast};
use parry2d::shape::Voxels;
use std::hint::black_box;

pub fn run(bench: &mut Bench) {
    rays(bench);
    edits(bench);
    masks(bench);
    blasts(bench);
}

/// Solid ground below some hills, with winding tunnels in it.
fn caves(rng: &mut Rng, columns: u32, rows: u32) -> Grid {
    let mut grid = Grid::new(columns, rows, [TILE; 2]).expect("a small grid");
    let surface = |column: u32| rows as f32 * (0.75 + 0.05 * (column as f32 / 40.0).sin());
    grid.fill_with(&grid.bounds(), |[column, row], _| u16::from((row as f32) < surface(column)));
    for _ in 0..columns * rows / 2000 {
        let mut at = Vec2::new(rng.range(0.0, columns as f32), rng.range(0.0, rows as f32)) * TILE;
        for _ in 0..12 {
            let next = at + Vec2::from(rng.direction()) * (8.0 * TILE);
            grid.fill(&Capsule::new(at, next, rng.range(1.0, 4.0) * TILE), 0);
            at = next;
        }
    }
    grid
}

fn tile_body(grid: &Grid, cell: [u32; 2]) -> Body {
    Body::fixed(grid.cell_bounds(cell).expect("a cell of the grid"))
}

fn as_grid(grid: &Grid) -> (World, BodyId) {
    let mut world = World::new();
    let id = world.insert(Body::fixed(grid.clone())).expect("a finite body");
    (world, id)
}

fn as_bodies(grid: &Grid) -> (World, Vec<BodyId>) {
    let mut world = World::new();
    let ids = world.insert_all(filled_cells(grid).map(|cell| tile_body(grid, cell))).expect("finite bodies");
    (world, ids)
}

/// Rays of 60 tiles, from the open air and the tunnels of a level of 2,000 × 600.
fn rays(bench: &mut Bench) {
    const LENGTH: f32 = 60.0 * TILE;
    let titles = ["terrain/ray-against-bodies/ray", "terrain/ray-against-voxels/ray"];
    let Some(mut rng) = titles.iter().find_map(|title| bench.start(title)) else { return };
    let grid = caves(&mut rng, 2000, 600);
    let size = grid.bounds().max();
    let any_ray = || (Vec2::new(rng.range(0.0, size.x), rng.range(0.0, size.y)), Vec2::from(rng.direction()));
    let is_in_the_open = |&(from, _): &(Vec2, Vec2)| !grid.contains_point(from);
    let rays: Vec<_> = std::iter::repeat_with(any_ray).filter(is_in_the_open).take(20_000).collect();
    let rays = &rays;
    let in_world = |name, world: World| {
        contender(name, move |out| {
            let cast = |&(from, way): &(Vec2, Vec2)| world.raycast(from, from + way * LENGTH, Filter::ALL);
            out.extend(rays.iter().map(|ray| cast(ray).map(|(_, hit)| hit.time * LENGTH)));
        })
    };
    let field = vec![in_world("graze2d", as_grid(&grid).0), in_world("own-tiles as bodies", as_bodies(&grid).0)];
    bench.race(Race { title: titles[0], units: rays.len(), rounds: 11, target: Some(3.0) }, field);

    let cells: Vec<_> = filled_cells(&grid).map(|cell| cell.map(|index| index as i32).into()).collect();
    let voxels = Voxels::new([TILE; 2].into(), &cells);
    let field = vec![
        contender("graze2d", |out| {
            out.extend(
                rays.iter().map(|&(from, way)| grid.raycast(from, from + way * LENGTH).map(|hit| hit.time * LENGTH)),
            );
        }),
        contender("parry", |out| {
            let ray = |&(from, way): &(Vec2, Vec2)| Ray::new(from.to_array().into(), way.to_array().into());
            let hits = rays.iter().map(|it| voxels.cast_local_ray_and_get_normal(&ray(it), LENGTH, true));
            out.extend(hits.map(|hit| hit.map(|hit| hit.time_of_impact)));
        }),
    ];
    bench.race(Race { title: titles[1], units: rays.len(), rounds: 11, target: Some(3.0) }, field);
}

/// Changing a tile anywhere in the level, against removing its body and inserting another.
fn edits(bench: &mut Bench) {
    const EDITS: usize = 20_000;
    for (columns, rows) in [(100, 60), (2000, 600)] {
        let title = format!("terrain/set-tile-in-{columns}x{rows}/edit");
        let Some(mut rng) = bench.start(&title) else { continue };
        let grid = caves(&mut rng, columns, rows);
        let cells: Vec<_> = filled_cells(&grid).collect();
        let picks: Vec<_> = (0..EDITS).map(|_| rng.bits() as usize % cells.len()).map(|at| (at, cells[at])).collect();
        let ((mut tiled, level), (mut bodies, mut ids)) = (as_grid(&grid), as_bodies(&grid));
        let mut tile = 1;
        let field: Vec<Contender<u32>> = vec![
            contender("graze2d", |_| {
                for &(_, cell) in &picks {
                    tile = tile % 1000 + 1;
                    tiled.set_tile(level, cell, tile).expect("a cell of the grid");
                }
            }),
            contender("own-tiles as bodies", |_| {
                for &(index, [column, row]) in &picks {
                    bodies.remove(ids[index]).expect("a living body");
                    let rect = Rect::new(column as f32 * TILE, row as f32 * TILE, TILE, TILE);
                    ids[index] = bodies.insert(Body::fixed(rect)).expect("a finite body");
                }
            }),
        ];
        bench.race(Race { title: &title, units: EDITS, rounds: 5, target: Some(20.0) }, field);
    }
}

/// Two round sprites of 256² that miss each other by a few pixels, on all sides.
fn masks(bench: &mut Bench) {
    const SIDE: usize = 256;
    const WORDS: usize = SIDE / 64;
    let title = "terrain/masks-that-just-miss/test";
    let Some(mut rng) = bench.start(title) else { return };
    let is_set = |x: u32, y: u32| (x as f32 - 127.5).hypot(y as f32 - 127.5) < 128.0;
    let mask = PixelMask::from_fn(SIDE as u32, SIDE as u32, is_set).expect("a small mask");
    let word =
        |y: u32, word: usize| (0..64).fold(0, |bits, bit| bits | u64::from(is_set(64 * word as u32 + bit, y)) << bit);
    let rows: Vec<[u64; WORDS]> = (0..SIDE as u32).map(|y| std::array::from_fn(|index| word(y, index))).collect();
    let any_offset = || {
        let distance = rng.range(258.0, 262.0);
        rng.direction().map(|share| (share * distance) as i32)
    };
    let do_boxes_overlap = |offset: &[i32; 2]| offset.iter().all(|by| by.abs() < SIDE as i32);
    let offsets: Vec<_> = std::iter::repeat_with(any_offset).filter(do_boxes_overlap).take(2000).collect();

    // Only the rows and words in which the two boxes overlap are looked at.
    let plain = |[dx, dy]: [i32; 2]| {
        let [dx, dy] = if dx < 0 { [-dx, -dy] } else { [dx, dy] };
        let skipped = dx as usize / 64;
        let shift = dx % 64;
        let [left, right] = [&rows[dy.max(0) as usize..], &rows[(-dy).max(0) as usize..]];
        left.iter().zip(right).any(|(left, right)| {
            let mut carry = 0;
            left[skipped..].iter().zip(right).any(|(own, &other)| {
                let shifted = other << shift | carry;
                carry = other >> 1 >> (63 - shift);
                own & shifted != 0
            })
        })
    };
    let field = vec![
        contender("graze2d", |out| out.extend(offsets.iter().map(|&offset| mask.overlaps(black_box(&mask), offset)))),
        contender("plain-a loop over words", |out| out.extend(offsets.iter().map(|&offset| plain(offset)))),
    ];
    bench.race(Race { title, units: offsets.len(), rounds: 21, target: Some(4.0) }, field);
}

fn blasts(bench: &mut Bench) {
    let solid_pixels = || {
        let mut grid = Grid::new(2000, 600, [1.0; 2]).expect("a small grid");
        grid.fill(&Rect::new(0.0, 0.0, 2000.0, 400.0), 1);
        as_grid(&grid)
    };
    bench.cost("terrain/blast-of-radius-40-in-pixels/blast", None, |mut rng| {
        let (mut world, level) = solid_pixels();
        move || {
            mean(100, |call| {
                let blast = Circle::new(rng.pair(40.0, 360.0), 40.0);
                world.fill_tiles(level, &blast, call as u16).expect("a grid");
            })
        }
    });
    bench.cost("terrain/ball-sunk-in-a-crater-of-pixels/contact", None, |mut rng| {
        let (mut world, level) = solid_pixels();
        world.fill_tiles(level, &Circle::new([500.0, 400.0], 60.0), 0).expect("a grid");
        let ground = world.body(level).expect("a living body").placed_shape();
        move || {
            mean(20, |_| {
                let way = Vec2::new(rng.range(-1.0, 1.0), -1.0).normalize_or_zero();
                black_box(Circle::new(Vec2::new(500.0, 400.0) + way * 55.0, 8.0).contact(&ground));
            })
        }
    });
}
