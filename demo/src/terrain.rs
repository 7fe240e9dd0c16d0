//! Hills of pixels that are dug and blasted while a character walks on them. y is down.

use graze2d::{Body, BodyId, Capsule, Circle, Error, Filter, Grid, Mover, Shape, Vec2, World};

/// The cells across.
pub const COLUMNS: u32 = 640;
/// The cells down.
pub const ROWS: u32 = 360;
/// The side of a cell.
pub const CELL: f32 = 2.0;
/// In seconds.
pub const TICK: f32 = 1.0 / 60.0;
/// In pixels.
pub const BLAST_RADIUS: f32 = 44.0;

/// The empty tile.
pub const AIR: u16 = 0;
/// The top of the hills.
pub const GRASS: u16 = 1;
/// Most of the ground.
pub const EARTH: u16 = 2;
/// It is counted when it is dug.
pub const GOLD: u16 = 3;
/// No blast takes it away.
pub const BEDROCK: u16 = 4;

/// Lengths are in pixels, and times in ticks.
const GRAVITY: f32 = 0.25;
const PACE: f32 = 2.2;
const JUMP: f32 = 6.5;
const FUSE: u32 = 100;
const RESTITUTION: f32 = 0.55;
/// The ground's slope is judged by the pixels within this distance.
const SLOPE_RADIUS: f32 = 6.0 * CELL;

/// A point that bounces until its fuse runs out.
pub struct Grenade {
    /// Where it is.
    pub position: Vec2,
    velocity: Vec2,
    fuse: u32,
}

/// The whole game.
pub struct Quarry {
    /// It holds only the ground and the player.
    pub world: World,
    /// One grid.
    pub ground: BodyId,
    /// A capsule, whose position is at its feet.
    pub player: BodyId,
    rise: f32,
    /// Whether the last tick ended so.
    pub is_against_a_wall: bool,
    /// Those in flight.
    pub grenades: Vec<Grenade>,
    /// The centre of each recent blast, and its age.
    pub blasts: Vec<(Vec2, u32)>,
    /// The cells that have been emptied since a painter last took them.
    pub dug: Vec<[u32; 2]>,
    /// The cells of gold that have been dug.
    pub gold: u32,
}

/// What a cell holds at the start.
pub fn tile_at([column, row]: [u32; 2]) -> u16 {
    let (x, y) = (column as f32, row as f32);
    let depth = y - 190.0 - 28.0 * (x / 61.0).sin() - 9.0 * (x / 23.0 + 1.0).sin();
    let is_rim = !(4..COLUMNS - 4).contains(&column) || y > 318.0 + 5.0 * (x / 17.0).sin();
    let vein = (x / 13.0 + 2.0 * (y / 29.0).sin()).sin() * (y / 9.0 + (x / 41.0).cos()).sin();
    match depth {
        _ if is_rim => BEDROCK,
        ..0.0 => AIR,
        ..4.0 => GRASS,
        14.0.. if vein > 0.86 => GOLD,
        _ => EARTH,
    }
}

impl Quarry {
    /// Untouched hills, with the player above them.
    pub fn new() -> Result<Self, Error> {
        let mut grid = Grid::new(COLUMNS, ROWS, [CELL, CELL])?;
        grid.fill_with(&graze2d::Collide::bounds(&grid), |cell, _| tile_at(cell));
        let mut world = World::new();
        let ground = world.insert(Body::fixed(grid))?;
        let player = world.insert(Body::moving(Capsule::new([0.0, -9.0], [0.0, -23.0], 9.0)).at([300.0, 330.0]))?;
        let (grenades, blasts, dug) = Default::default();
        Ok(Self { world, ground, player, rise: 0.0, is_against_a_wall: false, grenades, blasts, dug, gold: 0 })
    }

    /// Placed in the world.
    pub fn player_shape(&self) -> Option<Shape> {
        self.world.body(self.player).map(|body| body.placed_shape())
    }

    /// Empties every cell in a disc, but for bedrock, and counts the gold.
    pub fn dig(&mut self, center: Vec2, radius: f32) -> Result<(), Error> {
        self.world.fill_tiles_with(self.ground, &Circle::try_new(center, radius)?, |cell, tile| {
            if tile == BEDROCK || tile == AIR {
                return tile;
            }
            self.gold += u32::from(tile == GOLD);
            self.dug.push(cell);
            AIR
        })
    }

    /// The velocity is in pixels a tick.
    pub fn throw(&mut self, position: Vec2, velocity: Vec2) {
        self.grenades.push(Grenade { position, velocity, fuse: FUSE });
    }

    /// `heading` is from -1 to 1.
    pub fn tick(&mut self, heading: f32, wants_to_jump: bool) -> Result<(), Error> {
        let walker = Mover::platformer([0.0, -1.0]).step_height(3.0 * CELL).max_slope_degrees(55.0);
        let motion = Vec2::new(heading * PACE, self.rise + GRAVITY);
        let moved = self.world.move_body(self.player, motion, &walker)?;
        self.rise = if moved.on_floor && wants_to_jump { -JUMP } else { moved.velocity(motion).y };
        self.is_against_a_wall = moved.on_wall;

        for index in 0..self.grenades.len() {
            self.fly(index);
        }
        self.blasts.retain_mut(|(_, age)| {
            *age += 1;
            *age < 24
        });
        let spent: Vec<_> = self.grenades.extract_if(.., |grenade| grenade.fuse == 0).collect();
        for Grenade { position, .. } in spent {
            self.dig(position, BLAST_RADIUS)?;
            self.blasts.push((position, 0));
        }
        Ok(())
    }

    /// A grenade is a point. It bounces off the slope that the pixels draw, and not off the side of one pixel.
    fn fly(&mut self, index: usize) {
        let Grenade { position, velocity, fuse } = &mut self.grenades[index];
        *fuse -= 1;
        velocity.y += GRAVITY;
        let Some((_, hit)) = self.world.raycast(*position, *position + *velocity, Filter::ALL.without(self.player))
        else {
            *position += *velocity;
            return;
        };
        let slope = self.world.slope_normal(self.ground, hit.point, SLOPE_RADIUS);
        let normal = slope.filter(|normal| normal.dot(*velocity) < 0.0).unwrap_or(hit.normal);
        *velocity = (*velocity - normal * (2.0 * velocity.dot(normal))) * RESTITUTION;
        *position = hit.outside();
    }
}
