//! Draws the colliders.

use crate::convert::vector;
use crate::{Character, CollisionWorld, Filter, Platform};
use bevy::camera::CameraUpdateSystems;
use bevy::color::palettes::tailwind;
use bevy::math::Affine2;
use bevy::prelude::*;
use graze2d::{BodyRef, Collide, Shape};
use std::f32::consts::PI;

/// The chords of half a circle. They stray from it by 0.5% of its radius.
const CHORDS: usize = 16;

/// Draws the outline of every collider that a camera sees. Add it after `DefaultPlugins`.
#[derive(Default)]
pub struct GrazeGizmosPlugin;

impl Plugin for GrazeGizmosPlugin {
    fn build(&self, app: &mut App) {
        let is_enabled = |store: Res<GizmoConfigStore>| store.config::<ColliderGizmos>().0.enabled;
        app.init_gizmo_group::<ColliderGizmos>();
        app.add_systems(
            PostUpdate,
            draw.after(TransformSystems::Propagate).after(CameraUpdateSystems).run_if(is_enabled),
        );
    }
}

/// The colours of the outlines. Change them, or switch the drawing off, in Bevy's `GizmoConfigStore`.
#[derive(GizmoConfigGroup, Reflect, Clone, Debug)]
#[reflect(Clone, Debug, Default)]
pub struct ColliderGizmos {
    /// Any solid but these others.
    pub solid: Color,
    /// A [`Character`].
    pub character: Color,
    /// A [`Platform`].
    pub platform: Color,
    /// A sensor, or a sensor tile.
    pub sensor: Color,
    /// A one-way collider or tile. A tick marks its solid side.
    pub one_way: Color,
}

impl Default for ColliderGizmos {
    fn default() -> Self {
        Self {
            solid: tailwind::SLATE_400.into(),
            character: tailwind::SKY_400.into(),
            platform: tailwind::VIOLET_400.into(),
            sensor: tailwind::AMBER_400.into(),
            one_way: tailwind::EMERALD_400.into(),
        }
    }
}

fn draw(
    world: Res<CollisionWorld>,
    cameras: Query<(&Camera, &GlobalTransform)>,
    entities: Query<(&GlobalTransform, Has<Character>, Has<Platform>)>,
    mut gizmos: Gizmos<ColliderGizmos>,
) {
    let Some(view) = cameras.iter().filter_map(seen_by).reduce(|all, one| all.union(one)) else { return };
    let colors = gizmos.config_ext;
    for (entity, part, shape) in world.shapes_in(view, Filter::ALL) {
        let (Some(body), Ok((drawn_at, is_character, is_platform))) = (world.body(entity), entities.get(entity)) else {
            continue;
        };
        let (is_sensor, one_way) = role_of(body, part);
        let color = match () {
            () if is_sensor => colors.sensor,
            () if one_way.is_some() => colors.one_way,
            () if is_character => colors.character,
            () if is_platform => colors.platform,
            () => colors.solid,
        };
        // The entity may have been eased or moved since its body was placed. The outline goes where its sprite is.
        let to_sprite = world.affine(entity).map(|placed_at| flattened(drawn_at) * placed_at.inverse());
        let to_sprite = to_sprite.filter(Affine2::is_finite).unwrap_or(Affine2::IDENTITY);
        let mut line = |points: &mut dyn Iterator<Item = Vec2>| {
            gizmos.linestrip_2d(points.map(|point| to_sprite.transform_point2(point)), color);
        };
        // A point has no size of its own, so its mark takes that from the view.
        let mark = view.size().min_element() / 200.0;
        trace(&shape, mark, &mut line);
        if let Some(normal) = one_way {
            let center = vector(shape.bounds().center());
            let far_off = center + normal * shape.bounds().size().length();
            let foot = shape.raycast(far_off, center).map_or(center, |hit| vector(hit.point));
            line(&mut [foot, foot + 2.0 * mark * normal].into_iter());
        }
    }
}

/// A rect of the world that holds all that a camera shows.
fn seen_by((camera, transform): (&Camera, &GlobalTransform)) -> Option<Rect> {
    let corner = |x: f32, y: f32| camera.ndc_to_world(transform, Vec3::new(x, y, 1.0)).map(Vec3::truncate);
    let [first, others @ ..] = [corner(-1.0, -1.0)?, corner(1.0, -1.0)?, corner(1.0, 1.0)?, corner(-1.0, 1.0)?];
    camera.is_active.then(|| others.into_iter().fold(Rect::from_corners(first, first), |all, it| all.union_point(it)))
}

fn flattened(transform: &GlobalTransform) -> Affine2 {
    let affine = transform.affine();
    Affine2::from_cols(affine.x_axis.xy(), affine.y_axis.xy(), affine.translation.xy())
}

/// Whether a part is a sensor, and its one-way normal in the world.
fn role_of(body: BodyRef<Entity>, part: u32) -> (bool, Option<Vec2>) {
    let tile = match body.local_shape() {
        Shape::Grid(grid) => grid.cell_of(part).and_then(|cell| grid.get(cell)).map(|tile| grid.definition(tile)),
        _ => None,
    };
    let normal = tile.as_ref().and_then(|tile| tile.one_way_normal()).or(body.one_way());
    let normal = normal.map(|normal| vector(body.rotation().rotate(normal)).normalize_or_zero());
    (body.is_sensor() || tile.is_some_and(|tile| tile.is_sensor()), normal)
}

type Line<'a> = &'a mut dyn FnMut(&mut dyn Iterator<Item = Vec2>);

/// Hands over each line of a shape's outline. A point is a cross with arms of the length `mark`.
fn trace(shape: &Shape, mark: f32, line: Line) {
    let mut ring = |points: &[graze2d::Vec2]| line(&mut points.iter().chain(points.first()).copied().map(vector));
    match shape {
        Shape::Rect(rect) => {
            let (min, max) = (rect.min(), rect.max());
            ring(&[min, [max.x, min.y].into(), max, [min.x, max.y].into()]);
        }
        Shape::Polygon(polygon) => ring(polygon.vertices()),
        Shape::Outline(outline) => outline.rings().for_each(ring),
        Shape::Segment(segment) => line(&mut [segment.a(), segment.b()].into_iter().map(vector)),
        Shape::Circle(circle) => round([vector(circle.center()); 2], circle.radius(), line),
        Shape::Capsule(capsule) => round([capsule.a(), capsule.b()].map(vector), capsule.radius(), line),
        Shape::Compound(compound) => compound.shapes().for_each(|part| trace(&part, mark, line)),
        // A grid comes cell by cell, so this is a point.
        _ => {
            let center = vector(shape.bounds().center());
            for arm in [Vec2::new(mark, mark), Vec2::new(mark, -mark)] {
                line(&mut [center - arm, center + arm].into_iter());
            }
        }
    }
}

/// Half a circle round each of two ends.
fn round([a, b]: [Vec2; 2], radius: f32, line: Line) {
    let (side, chord) = ((b - a).normalize_or(Vec2::X).perp() * radius, Rot2::radians(PI / CHORDS as f32));
    let cap = |end: Vec2, first: Vec2| {
        std::iter::successors(Some(first), move |&arm| Some(chord * arm)).take(CHORDS + 1).map(move |arm| end + arm)
    };
    line(&mut cap(a, side).chain(cap(b, -side)).chain([a + side]));
}
