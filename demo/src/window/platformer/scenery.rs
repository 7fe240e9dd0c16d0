//! The sky and the level, drawn from nothing but the bodies' shapes.

use graze2d::{BodyRef, Collide, Filter, Pose, Rect, Rotation, Vec2};
use graze2d_demo::platformer::{Game, HEIGHT, Kind, Level};
use macroquad::prelude::{Color, clear_background};

use crate::window::paint::{self, AZURE, CORAL, Figure, GOLD, Lens, MINT, NIGHT, SLATE, WHITE};

const ZENITH: Color = Color::from_hex(0x1b1f4b);
const HORIZON: Color = Color::from_hex(0xf29a80);
const HAZE: Color = Color::from_hex(0x4a3a78);
const EARTH: Color = Color::from_hex(0x1a2038);
const WOOD: Color = Color::from_hex(0xe0a568);

/// Draws the backdrop for a camera position in the player's units.
pub fn draw_sky(camera: Vec2) {
    const BANDS: u8 = 36;
    clear_background(ZENITH);
    let area = Lens::canvas().apply();
    let (corner, size) = (area.min(), area.size());
    for share in (0..BANDS).map(|band| f32::from(band) / f32::from(BANDS)) {
        let band = Rect::new(corner.x, corner.y + size.y * share, size.x, size.y / f32::from(BANDS) + 1.0);
        paint::block(band, paint::mix(ZENITH, HORIZON, (1.5 * share).min(1.0).powi(2)));
    }
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..70 {
        let star =
            Vec2::new((size.x * random.f32() - 0.02 * camera.x).rem_euclid(size.x), 0.45 * size.y * random.f32());
        paint::disc(corner + star, 0.7 + random.f32(), WHITE.with_alpha(0.2 + 0.6 * random.f32()));
    }
    for (radius, alpha) in [(76.0, 0.04), (56.0, 0.06), (40.0, 0.9)] {
        paint::disc(Vec2::new(230.0, 160.0), radius, WHITE.with_alpha(alpha));
    }
    for (depth, level, color) in [(0.1, 530.0, paint::mix(HAZE, HORIZON, 0.3)), (0.25, 620.0, HAZE)] {
        draw_ridge(area, depth * camera.x, level, color);
    }
}

/// A range of peaks, whose heights are random but fixed by their numbers.
fn draw_ridge(area: Rect, shift: f32, level: f32, color: Color) {
    const SPACING: f32 = 110.0;
    let peak = |number: i64| {
        let height = 130.0 * fastrand::Rng::with_seed(number as u64 ^ level as u64).f32();
        Vec2::new(number as f32 * SPACING - shift, level - height)
    };
    let first = ((area.min().x + shift) / SPACING).floor() as i64;
    for number in (0..=(area.width() / SPACING) as i64 + 1).map(|index| first.saturating_add(index)) {
        let left = peak(number);
        let right = peak(number.saturating_add(1));
        let below = |peak: Vec2| Vec2::new(peak.x, area.max().y);
        paint::triangle([left, right, below(left)], color);
        paint::triangle([right, below(right), below(left)], color);
    }
}

fn is_buried(game: &Game, point: Vec2) -> bool {
    let world = &game.level.world;
    let mut bodies = world.at_point(point, Filter::ALL).filter_map(|id| world.body(id));
    bodies.any(|body| *body.data() == Kind::Ground && body.position() == Vec2::ZERO)
}

pub struct Scenery {
    /// By the index of the body.
    figures: Vec<Figure>,
    scale: f32,
}

impl Scenery {
    /// The level must be unplayed, so that its bodies' indices have no gaps.
    pub fn new(level: &Level) -> Self {
        Self { figures: level.world.iter().map(|body| Figure::new(body.local_shape())).collect(), scale: level.scale }
    }

    pub fn draw(&self, game: &Game, area: Rect, seconds: f32) {
        let level = &game.level;
        let world = &game.level.world;
        for platform in &level.platforms {
            if platform.swing != 0.0 {
                self.draw_post(platform.pose(seconds).position());
            } else if let Some(body) = world.body(platform.body) {
                self.draw_track(body.bounds().center() - body.position(), platform.travel);
            }
        }
        // Flags reach beyond their bodies.
        let area = Rect::from_center(area.center(), area.size() + Vec2::new(4.0, 4.0) * (HEIGHT * self.scale));
        let mut seen: Vec<_> = world.intersecting(&area, Filter::ALL).filter_map(|id| world.body(id)).collect();
        seen.sort_by_key(|body| (*body.data() == Kind::Ground, body.id()));
        for body in seen {
            let platform = level.platforms.iter().find(|platform| platform.body == body.id());
            self.draw_body(game, body, platform.map(|platform| platform.pose(seconds)), seconds);
        }
        self.draw_pebbles(game, area);
    }

    /// Gives the ground a grain, without which the eye cannot tell that the camera moves.
    fn draw_pebbles(&self, game: &Game, area: Rect) {
        let spacing = 1.5 * HEIGHT * self.scale;
        let cells =
            |start: f32, length: f32| ((start / spacing) as i64..i64::MAX).take((length / spacing) as usize + 1);
        for row in cells(area.min().y, area.height()) {
            for column in cells(area.min().x, area.width()) {
                let mut random = fastrand::Rng::with_seed((row << 32 ^ column) as u64);
                let center = Vec2::new(column as f32 + random.f32(), row as f32 + random.f32()) * spacing;
                let half = Vec2::new((1.0 + 4.0 * random.f32()) * self.scale, 0.0);
                let margin = 12.0 * self.scale;
                if [[-margin, -margin], [margin, -margin], [0.0, margin]]
                    .into_iter()
                    .all(|to| is_buried(game, center + Vec2::from(to)))
                {
                    paint::stroke(center - half, center + half, 4.0 * self.scale, paint::mix(EARTH, SLATE, 0.1));
                }
            }
        }
    }

    /// Whether a clockwise edge faces up, is gentle enough to stand on, and lies under no other ground.
    fn is_open_floor(&self, game: &Game, from: Vec2, to: Vec2) -> bool {
        let along = to - from;
        let above = (from + to) * 0.5 - Vec2::new(0.0, self.scale);
        along.x * 46_f32.to_radians().tan() > along.y.abs() && !is_buried(game, above)
    }

    fn draw_post(&self, pivot: Vec2) {
        let foot = |side: f32| pivot + Vec2::new(12.0 * side, 30.0) * self.scale;
        paint::triangle([pivot, foot(-1.0), foot(1.0)], AZURE.with_alpha(0.6));
    }

    fn draw_track(&self, start: Vec2, travel: Vec2) {
        for stop in 0..=12_u8 {
            paint::disc(start + travel * (f32::from(stop) / 12.0), 1.8 * self.scale, AZURE.with_alpha(0.6));
        }
    }

    fn draw_body(&self, game: &Game, body: BodyRef<Kind>, travelled: Option<Pose>, seconds: f32) {
        let Some(figure) = self.figures.get(body.id().index()) else { return };
        let pose = travelled.unwrap_or(body.pose());
        let bounds = body.bounds();
        let turned = (pose.rotation() != Rotation::IDENTITY).then(|| Figure::new(&body.local_shape().placed(pose)));
        let (figure, offset) = turned.as_ref().map_or((figure, pose.position()), |turned| (turned, Vec2::ZERO));
        let solid = |inside: Color, top: Color, top_width: f32| {
            figure.fill(offset, inside);
            figure.outline(offset, 1.5 * self.scale, paint::mix(inside, top, 0.3));
            for (from, to) in figure.edges(offset).filter(|&(from, to)| self.is_open_floor(game, from, to)) {
                let sunk = Vec2::new(0.0, 0.4 * top_width * self.scale);
                paint::stroke(from + sunk, to + sunk, top_width * self.scale, top);
            }
        };
        let shaded = |color: Color| solid(paint::mix(NIGHT, color, 0.5), color, 3.0);
        match body.data() {
            Kind::Ground => solid(EARTH, MINT, 6.0),
            Kind::Stone => shaded(if travelled.is_some() { AZURE } else { SLATE }),
            Kind::OneWay => solid(WOOD.with_alpha(0.35), WOOD, 4.0),
            Kind::Crate => {
                shaded(WOOD);
                let inner = Rect::from_center(bounds.center(), bounds.size() * 0.6);
                paint::stroke(inner.min(), inner.max(), 3.0 * self.scale, WOOD);
            }
            Kind::Spring => shaded(GOLD),
            Kind::Hazard => figure.fill(offset, CORAL),
            Kind::Coin => self.draw_coin(bounds, seconds),
            Kind::Checkpoint => {
                self.draw_flag(bounds, if game.checkpoint == Some(body.id()) { MINT } else { SLATE }, seconds);
            }
            Kind::Goal => self.draw_flag(bounds, GOLD, seconds),
            Kind::Player => {}
        }
    }

    fn draw_coin(&self, bounds: Rect, seconds: f32) {
        let radius = bounds.height() / 2.0;
        let phase = 3.0 * seconds + 0.02 * bounds.center().x / self.scale;
        let center = bounds.center() + Vec2::new(0.0, 2.0 * self.scale * phase.sin());
        paint::disc(center, 1.5 * radius, GOLD.with_alpha(0.14));
        paint::disc(center, radius, GOLD);
        paint::disc(center, 0.72 * radius, paint::mix(GOLD, CORAL, 0.3));
        let slot = Vec2::new(0.0, 0.3 * radius);
        paint::stroke(center - slot, center + slot, 0.28 * radius, GOLD);
    }

    fn draw_flag(&self, bounds: Rect, color: Color, seconds: f32) {
        let top = Vec2::new(bounds.center().x, bounds.min().y);
        let size = (bounds.height() / 3.0).min(HEIGHT * self.scale);
        let tip = top + Vec2::new(1.4, 0.5 + 0.12 * (5.0 * seconds).sin()) * size;
        paint::triangle([top, tip, top + Vec2::new(0.0, size)], color);
        paint::stroke(top, top + Vec2::new(0.0, bounds.height()), 3.0 * self.scale, WHITE);
    }
}
