//! What the objects of a map mean to the game.

use std::error::Error;
use std::f32::consts::TAU;

use graze2d::{Body, BodyId, Collide, Pose, Rect, Rotation, Shape, Vec2, World};
use graze2d_tiled::{Loader, Map, MapBody, Source};

use super::{CRATES, HEIGHT, UP};

/// The seconds that a platform takes there and back, unless it has a `period`.
const DEFAULT_PERIOD: f32 = 4.0;

/// The demo's own level.
pub fn built_in_map(loader: &Loader) -> Result<Map, graze2d_tiled::Error> {
    loader.load_bytes("dusk.tmx", include_bytes!("../../levels/dusk.tmx").into())
}

/// What a body is. All but `Ground` and `Player` come from the object's class.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Solid: anything without one of the other classes.
    Ground,
    /// Solid, and drawn without grass.
    Stone,
    /// Solid from above only.
    OneWay,
    /// Falls, and can be pushed.
    Crate,
    /// To be collected.
    Coin,
    /// Throws the player up.
    Spring,
    /// Sends the player back.
    Hazard,
    /// Where the player is sent back to.
    Checkpoint,
    /// The end of the level.
    Goal,
    /// The player.
    Player,
}

impl Kind {
    fn of(item: &MapBody) -> Self {
        match item.source.class().to_ascii_lowercase().as_str() {
            _ if item.one_way.is_some() => Self::OneWay,
            "stone" => Self::Stone,
            "one_way" | "ladder" => Self::OneWay,
            "crate" => Self::Crate,
            "coin" => Self::Coin,
            "spring" => Self::Spring,
            "hazard" => Self::Hazard,
            "checkpoint" => Self::Checkpoint,
            "goal" | "exit" => Self::Goal,
            _ => Self::Ground,
        }
    }

    fn body(self, shape: Shape) -> Body<Self> {
        let body = if self == Self::Crate { Body::moving(shape) } else { Body::fixed(shape) }.data(self);
        match self {
            Self::Crate => body.layers(CRATES),
            Self::Ground | Self::Stone => body,
            Self::OneWay => body.one_way(UP),
            _ => body.sensor(),
        }
    }
}

/// A body that glides or swings to and fro.
#[derive(Clone, Copy, Debug)]
pub struct Platform {
    /// Its body.
    pub body: BodyId,
    /// The offset at the far end.
    pub travel: Vec2,
    /// The furthest that it turns each way, in degrees.
    pub swing: f32,
    /// Where the map has its origin, about which it turns.
    pub pivot: Vec2,
    period: f32,
}

impl Platform {
    fn read(body: BodyId, bounds: Rect, source: &Source) -> Result<Option<Self>, String> {
        let number = |name: &str, default: f32| match source.property(name) {
            None => Ok(default),
            Some(value) => (value.as_f64().map(|number| number as f32).filter(|number| number.is_finite()))
                .ok_or_else(|| format!("{:?}: {name} must be a finite number", source.to_string())),
        };
        let travel = Vec2::new(number("travel_x", 0.0)?, number("travel_y", 0.0)?);
        let swing = number("swing", 0.0)?;
        let pivot = if swing == 0.0 { Vec2::ZERO } else { Vec2::new(bounds.center().x, bounds.min().y) };
        if travel == Vec2::ZERO && swing == 0.0 {
            return Ok(None);
        }
        match number("period", DEFAULT_PERIOD)? {
            period if period >= super::TICK => Ok(Some(Self { body, travel, swing, pivot, period })),
            _ => Err(format!("{:?}: period must be at least one tick, 1/120 s", source.to_string())),
        }
    }

    /// Its pose at a time, slowing down at both ends.
    pub fn pose(&self, seconds: f32) -> Pose {
        let phase = seconds / self.period * TAU;
        let position = self.pivot + self.travel * (0.5 - 0.5 * phase.cos());
        Pose::new(position, Rotation::from_degrees(self.swing * phase.sin()))
    }
}

/// A map, ready to play.
#[derive(Clone)]
pub struct Level {
    /// Every body.
    pub world: World<Kind>,
    /// The bodies that move by themselves.
    pub platforms: Vec<Platform>,
    /// Each crate, and the speed at which it falls.
    pub crates: Vec<(BodyId, f32)>,
    /// Where the player's feet start.
    pub start: Vec2,
    /// The map's pixels to one unit of the player's sizes and speeds.
    pub scale: f32,
    /// The bounds of all bodies.
    pub bounds: Rect,
    /// The coins at the start.
    pub coins: usize,
}

impl Level {
    /// Gives each shape of a map its role. Fails if a property is wrong, or there is nothing to stand on.
    pub fn new(map: &Map) -> Result<Self, Box<dyn Error>> {
        let spawn = map.bodies.iter().find(|item| is_spawn(&item.source)).map(|item| item.shape.bounds());
        let (mut world, mut platforms) = (World::new(), Vec::new());
        for item @ MapBody { shape, source, .. } in &map.bodies {
            // Points are a designer's markers, and would be invisible obstacles. LDtk's entities are the things of another game.
            let is_stranger = !map.levels.is_empty() && source.id().is_some() && Kind::of(item) == Kind::Ground;
            if !is_spawn(source) && !is_stranger && !matches!(shape, Shape::Point(_)) {
                let body = world.insert(Kind::of(item).body(shape.clone()))?;
                if let Some(platform) = Platform::read(body, shape.bounds(), source)? {
                    world.set_shape(body, shape.translated(-platform.pivot))?;
                    world.set_pose(body, platform.pose(0.0))?;
                    platforms.push(platform);
                }
            }
        }
        let solids = world.iter().filter(|body| !body.is_sensor()).map(|body| body.bounds());
        let widest = (solids.max_by(|a, b| a.width().total_cmp(&b.width())))
            .ok_or("the map has no solid shapes; name a tile layer with --solid LAYER")?;
        let bounds = world.iter().fold(widest, |all, body| all.union(&body.bounds()));
        let height = spawn.map(|spawn| spawn.height()).filter(|&height| height > 0.0).unwrap_or(map.tile_size.y);
        Ok(Self {
            start: spawn.map_or(Vec2::new(widest.center().x, widest.min().y), foot_of),
            scale: height.max(1.0) / HEIGHT,
            coins: world.iter().filter(|body| *body.data() == Kind::Coin).count(),
            crates: world.iter().filter(|body| *body.data() == Kind::Crate).map(|body| (body.id(), 0.0)).collect(),
            world,
            platforms,
            bounds,
        })
    }

    /// The y beyond which a falling player is lost.
    pub(super) fn abyss(&self) -> f32 {
        self.bounds.max().y + 2.0 * HEIGHT * self.scale
    }
}

/// Maps made for other games mark the start in many ways.
fn is_spawn(source: &Source) -> bool {
    const LABELS: [&str; 6] = ["spawn", "start", "player", "hero", "player spawn", "player-start"];
    LABELS.iter().any(|label| [source.class(), source.name()].iter().any(|text| text.eq_ignore_ascii_case(label)))
}

pub(super) fn foot_of(bounds: Rect) -> Vec2 {
    Vec2::new(bounds.center().x, bounds.max().y)
}
