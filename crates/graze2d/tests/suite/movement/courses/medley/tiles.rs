//! Levels of 16 px tiles.

use super::{Game, trace};
use crate::random::Rng;
use graze2d::{Grid, Polygon, Rect, Shape, Tile, Vec2};

pub const FULL: u16 = 1;
pub const UP: u16 = 2;
pub const DOWN: u16 = 3;
/// The lower and upper halves of slopes of 1 in 2.
pub const GENTLE_UP: [u16; 2] = [4, 5];
pub const GENTLE_DOWN: [u16; 2] = [6, 7];
pub const HALF: u16 = 8;
pub const KERB: u16 = 9;
pub const VAULTS: [u16; 2] = [10, 11];
/// From here on, tiles are one-way.
pub const PLANK: u16 = 12;
pub const THIN_UP: u16 = 13;
pub const THIN_DOWN: u16 = 14;

/// By column and row, with row 0 at the bottom.
pub struct Tiles(pub Vec<Vec<u16>>);

impl Tiles {
    /// Ground whose top starts at 64 px, with walls at both ends. It can be walked from end to end with no step height.
    pub fn hills(rng: &mut Rng, stretches: usize, has_steep_slopes: bool) -> Self {
        let column = |height: usize, top: u16| {
            (0..14).map(|row| [FULL, top, 0][(row + 1usize).saturating_sub(height).min(2)]).collect()
        };
        let mut columns: Vec<Vec<u16>> = vec![column(14, 0)];
        let mut height = 4;
        columns.extend(vec![column(height, 0); 7]);
        for _ in 0..stretches {
            let (is_steep, choice) = (has_steep_slopes && rng.chance(0.5), rng.below(6));
            if choice < 2 && height < 7 {
                columns.extend(if is_steep { &[UP][..] } else { &GENTLE_UP }.iter().map(|&top| column(height, top)));
                height += 1;
            } else if choice < 4 && height > 2 {
                height -= 1;
                columns.extend(
                    if is_steep { &[DOWN][..] } else { &GENTLE_DOWN }.iter().rev().map(|&top| column(height, top)),
                );
            } else {
                let mut flat: Vec<u16> = column(height, 0);
                flat[height - 1] = rng.pick(&[FULL, PLANK]);
                columns.extend(vec![flat; 1 + rng.below(2)]);
            }
        }
        columns.extend(vec![column(height, 0); 6]);
        columns.push(column(14, 0));
        Self(columns)
    }

    /// A closed room with every kind of tile strewn about, and a clear spot at `CAVE_START`.
    pub fn cave(rng: &mut Rng) -> Self {
        let mut tile = |column: usize, row: usize| match (column, row) {
            (0 | 19, _) | (_, 0 | 9) => FULL,
            (9..=10, 4..=6) => 0,
            _ if rng.chance(if row == 1 { 0.5 } else { 0.16 }) => 1 + rng.below(14) as u16,
            _ => 0,
        };
        Self((0..20).map(|column| (0..10).map(|row| tile(column, row)).collect()).collect())
    }

    pub fn trace(&self) {
        for row in (0..self.0[0].len()).rev() {
            let digits = self.0.iter().map(|column| char::from(b".123456789abcde"[usize::from(column[row])]));
            trace!("row {row:2}: {}", digits.collect::<String>());
        }
    }

    pub fn size(&self) -> Vec2 {
        Vec2::new(self.0.len() as f32, self.0[0].len() as f32) * 16.0
    }

    /// A tile in the coordinates of its own cell.
    pub fn shape(game: &Game, tile: u16) -> Shape {
        let at = |[x, y]: [f32; 2]| Vec2::new(x, if game.y_sign() > 0.0 { y } else { 16.0 - y }) * game.unit;
        let polygon = |points: &[[f32; 2]]| Polygon::new(points.iter().copied().map(at)).unwrap().into();
        let slab = |bottom, top| Rect::from_corners(at([0.0, bottom]), at([16.0, top])).into();
        match tile {
            UP | THIN_UP => polygon(&[[0.0, 0.0], [16.0, 0.0], [16.0, 16.0]]),
            DOWN | THIN_DOWN => polygon(&[[0.0, 0.0], [16.0, 0.0], [0.0, 16.0]]),
            4 => polygon(&[[0.0, 0.0], [16.0, 0.0], [16.0, 8.0]]),
            5 => polygon(&[[0.0, 0.0], [16.0, 0.0], [16.0, 16.0], [0.0, 8.0]]),
            6 => polygon(&[[0.0, 0.0], [16.0, 0.0], [0.0, 8.0]]),
            7 => polygon(&[[0.0, 0.0], [16.0, 0.0], [16.0, 8.0], [0.0, 16.0]]),
            _ if tile == VAULTS[0] => polygon(&[[0.0, 16.0], [16.0, 16.0], [16.0, 0.0]]),
            _ if tile == VAULTS[1] => polygon(&[[0.0, 16.0], [16.0, 16.0], [0.0, 0.0]]),
            HALF => slab(0.0, 8.0),
            KERB => slab(0.0, 4.0),
            PLANK => slab(12.0, 16.0),
            _ => slab(0.0, 16.0),
        }
    }

    /// Each tile with its cell in the game's own grid.
    pub fn cells(&self, game: &Game) -> Vec<([u32; 2], u16)> {
        let flip = |row: usize| if game.y_sign() > 0.0 { row } else { self.0[0].len() - 1 - row } as u32;
        let columns = self.0.iter().zip(0..);
        let cells = columns.flat_map(|(tiles, x)| tiles.iter().enumerate().map(move |(y, &tile)| ([x, flip(y)], tile)));
        cells.filter(|&(_, tile)| tile != 0).collect()
    }

    /// Where the grid's cell `[0, 0]` starts.
    pub fn corner(&self, game: &Game) -> [f32; 2] {
        [0.0, if game.y_sign() > 0.0 { 0.0 } else { self.size().y }]
    }

    pub fn grid(&self, game: &Game) -> Grid {
        let mut grid = Grid::new(self.0.len() as u32, self.0[0].len() as u32, [16.0 * game.unit; 2]).unwrap();
        for number in UP..=THIN_DOWN {
            let tile = Tile::shape(Self::shape(game, number));
            grid.define(number, if number >= PLANK { tile.one_way(game.up()) } else { tile }).unwrap();
        }
        self.cells(game).into_iter().for_each(|(cell, tile)| grid.set(cell, tile).unwrap());
        grid
    }
}

pub const CAVE_START: [f32; 2] = [160.0, 70.0];

/// A floor with its top at 64 px, and walls at both ends. The `gap` is in columns.
pub fn hall(gap: std::ops::Range<usize>) -> Tiles {
    Tiles(
        (0..12)
            .map(|x| (0..14).map(|y| u16::from(x == 0 || x == 11 || (y < 4 && !gap.contains(&x)))).collect())
            .collect(),
    )
}
