//! A yard seen from above: a tank that turns against walls, doors that wait for it, its lamp, and fast shots at fast drones. y is down.

use graze2d::{
    Body, BodyId, Capsule, Circle, Collide, Error, Filter, Grid, Mover, Polygon, Pose, Rect, Rotation, Tile, Vec2,
    World,
};

/// In seconds.
pub const TICK: f32 = 1.0 / 60.0;

/// The layer of what stops light as well as bodies.
pub const WALLS: u32 = 1 << 0;
/// The layer that windows are on, which stop only bodies. The map's walls are on it too.
pub const GLASS: u32 = 1 << 1;
const TANK: u32 = 1 << 2;
const DRONES: u32 = 1 << 3;
const SHOTS: u32 = 1 << 4;

/// `#` is a wall, `=` a window, `o` a pillar and `/` a cut corner.
const MAP: [&str; 16] = [
    "################################",
    "#/........#/.........#/........#",
    "#.........=..........#.........#",
    "#...o.....=...o..o...=....##...#",
    "#.........#..........=....##...#",
    "#.........#..........#.........#",
    "#....................#.........#",
    "#....................#..o......#",
    "#.........#.......#..#.........#",
    "#.........#.......#..#.........#",
    "###==##...#....................#",
    "#/........#..o.................#",
    "#.........=..........#....o....#",
    "#...o.....=..........#.........#",
    "#.........#..........#.........#",
    "################################",
];
const CELL: f32 = 40.0;
/// The map's corner.
const CORNER: Vec2 = Vec2::new(0.0, 40.0);

/// Lengths are in pixels, and times in ticks.
const PACE: f32 = 2.5;
const DEGREES_A_TICK: f32 = 3.0;
const BARREL: f32 = 26.0;
/// Four times the width of a drone, so that most hits happen between two ticks.
const SHOT_PACE: f32 = 56.0;
const RELOAD: u32 = 10;
const DRONE_PACE: f32 = 7.0;
const DRONE_COUNT: usize = 7;
/// A door is open for so long, and then shut for as long.
const DOOR_TIME: u32 = 150;
/// The share of its way that a door goes in a tick.
const DOOR_PACE: f32 = 0.025;

/// What the player wants in a tick.
#[derive(Clone, Copy, Default)]
pub struct Input {
    /// From -1 for backwards to 1.
    pub drive: f32,
    /// From -1 for left to 1.
    pub steer: f32,
    /// The point that the gun follows.
    pub target: Vec2,
    /// Whether the trigger is held.
    pub fire: bool,
}

/// A platform that slides or swings between two poses.
pub struct Door {
    /// A fixed body.
    pub body: BodyId,
    /// Where it is when it is shut.
    pub shut: Pose,
    open: Pose,
    /// From 0 for shut to 1.
    opening: f32,
}

/// A drone or a shot.
pub struct Flier {
    /// A swept body.
    pub body: BodyId,
    /// In pixels a tick.
    pub velocity: Vec2,
}

/// The whole game.
pub struct Yard {
    /// It holds all the bodies below, and the map as one grid.
    pub world: World,
    /// The tank's body.
    pub hull: BodyId,
    /// A sensor that is attached to the hull.
    pub gun: BodyId,
    /// One slides, and one swings.
    pub doors: Vec<Door>,
    /// They bounce about, and are replaced when they are shot down.
    pub drones: Vec<Flier>,
    /// Those in flight.
    pub shots: Vec<Flier>,
    /// The outline of what the tank's lamp lights.
    pub light: Vec<Vec2>,
    /// The place of each recent hit, and its age.
    pub sparks: Vec<(Vec2, u32)>,
    /// The drones that have been shot down.
    pub score: u32,
    ticks: u32,
    reloaded_at: u32,
    random: fastrand::Rng,
}

/// All of the map.
pub fn bounds() -> Rect {
    Rect::new(CORNER.x, CORNER.y, CELL * MAP[0].len() as f32, CELL * MAP.len() as f32)
}

/// The middle of a cell, or a point between cells.
pub fn place(column: f32, row: f32) -> Vec2 {
    CORNER + Vec2::new(column + 0.5, row + 0.5) * CELL
}

/// A tile's number is its letter.
fn grid() -> Result<Grid, Error> {
    let mut grid = Grid::new(MAP[0].len() as u32, MAP.len() as u32, [CELL, CELL])?;
    grid.define(b'.'.into(), Tile::empty())?;
    grid.define(b'='.into(), Tile::full().layers(GLASS))?;
    grid.define(b'o'.into(), Tile::shape(Circle::new([0.5 * CELL; 2], 0.4 * CELL)))?;
    grid.define(b'/'.into(), Tile::shape(Polygon::new([[0.0, 0.0], [CELL, 0.0], [0.0, CELL]])?))?;
    grid.fill_with(&grid.bounds(), |[column, row], _| MAP[row as usize].as_bytes()[column as usize].into());
    Ok(grid)
}

impl Door {
    /// A bar across a gap of two cells, from the origin along y.
    fn new(world: &mut World, shut: Pose, open: Pose) -> Result<Self, Error> {
        let bar = Rect::new(-5.0, 0.0, 10.0, 2.0 * CELL);
        let body = world.insert(Body::fixed(bar).at(shut.position()).layers(WALLS))?;
        Ok(Self { body, shut, open, opening: 0.0 })
    }

    /// A door that a body holds up tries for the same pose again.
    fn tick(&mut self, world: &mut World, opens: bool) -> Result<(), Error> {
        let wanted = (self.opening + if opens { DOOR_PACE } else { -DOOR_PACE }).clamp(0.0, 1.0);
        let pose = self.shut.lerp(self.open, wanted);
        world.move_platform_to(self.body, pose, &Mover::slide().crushes(false), &mut Vec::new())?;
        if world.body(self.body).is_some_and(|body| body.pose() == pose) {
            self.opening = wanted;
        }
        Ok(())
    }
}

impl Yard {
    /// The tank stands in the left room, facing its door.
    pub fn new() -> Result<Self, Error> {
        let mut world = World::new();
        world.insert(Body::fixed(grid()?).at(CORNER).layers(WALLS | GLASS))?;
        let (rail, hinge) = (place(10.0, 5.5), place(21.0, 9.5));
        let doors = vec![
            Door::new(&mut world, Pose::at(rail), Pose::at(rail - Vec2::new(0.0, 2.0 * CELL)))?,
            Door::new(&mut world, Pose::at(hinge), Pose::new(hinge, Rotation::from_degrees(-90.0)))?,
        ];
        let start = place(5.0, 6.5);
        let hull = world.insert(Body::moving(Rect::from_center([0.0, 0.0], [44.0, 28.0])).at(start).layers(TANK))?;
        let barrel = Capsule::new([0.0, 0.0], [BARREL, 0.0], 3.0);
        let gun = world.insert(Body::moving(barrel).at(start).sensor().layers(TANK))?;
        world.attach(gun, hull)?;
        let (drones, shots, light, sparks) = Default::default();
        let random = fastrand::Rng::with_seed(1);
        Ok(Self { world, hull, gun, doors, drones, shots, light, sparks, score: 0, ticks: 0, reloaded_at: 0, random })
    }

    /// Where the tank is, and which way it faces.
    pub fn tank(&self) -> Pose {
        self.world.body(self.hull).map(|hull| hull.pose()).unwrap_or_default()
    }

    /// Lets one tick pass.
    pub fn tick(&mut self, input: Input) -> Result<(), Error> {
        self.ticks += 1;
        for door in &mut self.doors {
            door.tick(&mut self.world, (self.ticks / DOOR_TIME).is_multiple_of(2))?;
        }
        self.drive(input)?;
        self.aim_and_fire(input)?;
        if self.drones.len() < DRONE_COUNT {
            self.launch_drone()?;
        }
        self.fly()?;
        self.sparks.retain_mut(|(_, age)| {
            *age += 1;
            *age < 20
        });
        self.world.visible_area(self.tank().position(), bounds(), Filter::layers(WALLS), &mut self.light);
        Ok(())
    }

    fn drive(&mut self, input: Input) -> Result<(), Error> {
        let steering = Pose::new(Vec2::ZERO, Rotation::try_from_degrees(input.steer * DEGREES_A_TICK)?);
        self.world.turn_body(self.hull, (self.tank() * steering).rotation(), &Mover::slide())?;
        let motion = self.tank().rotation().rotate([input.drive * PACE, 0.0]);
        self.world.move_body(self.hull, motion, &Mover::slide()).map(drop)
    }

    fn aim_and_fire(&mut self, input: Input) -> Result<(), Error> {
        let tank = self.tank();
        let bearing = Rotation::try_from_direction(tank.inverse().transform(input.target)).unwrap_or_default();
        let gun = Pose::new(Vec2::ZERO, bearing);
        self.world.set_local_pose(self.gun, gun)?;
        if input.fire && self.ticks >= self.reloaded_at {
            self.reloaded_at = self.ticks + RELOAD;
            // It starts inside the hull, since the muzzle may be in a wall.
            let shot = Body::moving(Circle::new([0.0, 0.0], 2.0)).at(tank.position()).sensor().swept();
            let shot = shot.layers(SHOTS).mask(WALLS | GLASS | DRONES);
            let velocity = (tank * gun).rotation().rotate([SHOT_PACE, 0.0]);
            self.shots.push(Flier { body: self.world.insert(shot)?, velocity });
        }
        Ok(())
    }

    /// Tries one place, and leaves it to a later tick if that is taken.
    fn launch_drone(&mut self) -> Result<(), Error> {
        let position = place(1.0 + 29.0 * self.random.f32(), 1.0 + 13.0 * self.random.f32());
        if self.world.intersecting(&Circle::new(position, 0.5 * CELL), Filter::ALL).next().is_none() {
            let drone = Body::moving(Circle::new([0.0, 0.0], 7.0)).at(position).swept().layers(DRONES).mask(!DRONES);
            let velocity = Rotation::from_degrees(360.0 * self.random.f32()).rotate([DRONE_PACE, 0.0]);
            self.drones.push(Flier { body: self.world.insert(drone)?, velocity });
        }
        Ok(())
    }

    /// Moves all fliers, and only then asks which have met on the way.
    fn fly(&mut self) -> Result<(), Error> {
        for drone in &mut self.drones {
            let moved = self.world.move_body(drone.body, drone.velocity, &Mover::bounce())?;
            drone.velocity = moved.velocity(drone.velocity);
        }
        // A shot goes its whole way, and its earliest crossing ends it, whether that is with a wall or a drone.
        for shot in &self.shots {
            self.world.set_position(shot.body, self.world.position(shot.body).unwrap_or_default() + shot.velocity)?;
        }

        let mut crossings = Vec::new();
        self.world.crossings(&mut crossings);
        for (pair, hit) in crossings {
            // An earlier crossing may have removed one of the two.
            let (Some(a), Some(b)) = (self.world.body(pair.a), self.world.body(pair.b)) else { continue };
            let (shot, other) = if a.layers() == SHOTS { (a, b) } else { (b, a) };
            if shot.layers() != SHOTS {
                continue;
            }
            let (shot, drone) = (shot.id(), (other.layers() == DRONES).then(|| other.id()));
            self.world.remove(shot)?;
            if let Some(drone) = drone {
                self.world.remove(drone)?;
                self.score += 1;
            }
            self.sparks.push((hit.point, if drone.is_some() { 0 } else { 12 }));
        }
        self.shots.retain(|shot| self.world.contains(shot.body));
        self.drones.retain(|drone| self.world.contains(drone.body));
        Ok(())
    }
}

/// Plays the game: drives through both doors and back, and fires at the drones that it sees.
#[derive(Default)]
pub struct Pilot {
    /// How many points of its route it has reached.
    pub reached: usize,
}

impl Pilot {
    const ROUTE: [[f32; 2]; 8] =
        [[15.0, 6.5], [16.0, 10.5], [24.0, 10.5], [28.0, 8.0], [24.0, 10.5], [16.0, 10.5], [15.0, 6.5], [5.0, 6.5]];

    /// What it does in the next tick.
    pub fn input(&mut self, yard: &Yard) -> Input {
        let tank = yard.tank();
        let [column, row] = Self::ROUTE[self.reached % Self::ROUTE.len()];
        let ahead = tank.inverse().transform(place(column, row));
        let degrees_off = ahead.y.atan2(ahead.x).to_degrees();
        let eye = tank.position();
        if ahead.length() < 2.0 * PACE {
            self.reached += 1;
        } else if yard.world.raycast(eye, place(column, row), Filter::layers(GLASS)).is_some() {
            // A door has swept it behind a wall, so it goes back to the last point. Doors are not on that layer.
            self.reached = self.reached.saturating_sub(1);
        }

        let prey = yard.drones.iter().find_map(|drone| {
            let position = yard.world.position(drone.body)?;
            let lead = drone.velocity * ((position - eye).length() / SHOT_PACE);
            yard.world.raycast(eye, position, Filter::layers(WALLS | GLASS)).is_none().then_some(position + lead)
        });
        // It waits for a door beyond the reach of its swing.
        let way_ahead = yard.world.raycast(eye, tank.transform([3.0 * CELL, 0.0]), Filter::layers(WALLS));
        let waits = way_ahead.is_some_and(|(id, _)| yard.doors.iter().any(|door| door.body == id));
        Input {
            drive: f32::from(degrees_off.abs() < 20.0 && !waits),
            steer: (degrees_off / DEGREES_A_TICK).clamp(-1.0, 1.0),
            target: prey.unwrap_or(tank.transform([BARREL, 0.0])),
            fire: prey.is_some(),
        }
    }
}
