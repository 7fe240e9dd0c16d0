//! Box2D's character mover, in the loop that its manual describes: gather planes, solve them, and cast. It works in metres.
//!
//! It moves only capsules, so a box is the capsule that fits in it. It climbs no steps, and is not kept on the ground downhill.
//! The unsafe calls pass a live world and a context that outlives the call.

use super::box2d::vec2;
use crate::tile_games::{Game, TILE, TileMover, tile_shape};
use boxdd_sys::ffi::*;
use graze2d::{Collide, Shape, Vec2};
use std::ffi::c_void;

const METRES_A_PIXEL: f32 = 1.0 / TILE;

/// Those of Box2D's sample.
const MAX_PASSES: usize = 5;
const MAX_PLANES: usize = 8;
const TOLERANCE: f32 = 0.01;

/// The least upward part of a floor's normal.
const FLOOR_COS: f32 = 0.69;

pub struct Box2dMover {
    world: b2WorldId,
    capsule: b2Capsule,
    filter: b2QueryFilter,
    /// In metres.
    positions: Vec<Vec2>,
    planes: Vec<b2CollisionPlane>,
}

fn in_metres(pixels: Vec2) -> b2Vec2 {
    vec2((pixels * METRES_A_PIXEL).to_array())
}

impl Box2dMover {
    pub fn new(game: &Game) -> Self {
        let world = unsafe { b2CreateWorld(&b2DefaultWorldDef()) };
        let ground = unsafe { b2CreateBody(world, &b2DefaultBodyDef()) };
        for (cell, tile) in game.tiles() {
            let corner = Vec2::from(cell.map(|it| it as f32 * TILE));
            let polygon = match tile_shape(tile, TILE).translated(corner) {
                Shape::Polygon(ramp) => {
                    let points: Vec<_> = ramp.vertices().iter().copied().map(in_metres).collect();
                    unsafe { b2MakePolygon(&b2ComputeHull(points.as_ptr(), points.len() as i32), 0.0) }
                }
                square => unsafe {
                    b2MakeOffsetBox(0.5, 0.5, in_metres(square.bounds().center()), b2Rot { c: 1.0, s: 0.0 })
                },
            };
            unsafe { b2CreatePolygonShape(ground, &b2DefaultShapeDef(), &polygon) };
        }
        unsafe { b2World_RebuildStaticTree(world) };

        let bounds = game.shape.bounds();
        let half_axis = Vec2::new(0.0, 0.5 * (bounds.height() - bounds.width()));
        let capsule = b2Capsule {
            center1: in_metres(bounds.center() - half_axis),
            center2: in_metres(bounds.center() + half_axis),
            radius: 0.5 * bounds.width() * METRES_A_PIXEL,
        };
        let filter = unsafe { b2DefaultQueryFilter() };
        Self { world, capsule, filter, positions: Vec::new(), planes: Vec::with_capacity(MAX_PLANES) }
    }
}

impl Drop for Box2dMover {
    fn drop(&mut self) {
        unsafe { b2DestroyWorld(self.world) }
    }
}

unsafe extern "C" fn on_plane(_: b2ShapeId, result: *const b2PlaneResult, context: *mut c_void) -> bool {
    let planes = unsafe { &mut *context.cast::<Vec<b2CollisionPlane>>() };
    planes.push(b2CollisionPlane {
        plane: unsafe { (*result).plane },
        pushLimit: f32::MAX,
        push: 0.0,
        clipVelocity: true,
    });
    planes.len() < MAX_PLANES
}

impl TileMover for Box2dMover {
    fn restart(&mut self, game: &Game) {
        self.positions.clear();
        self.positions.extend(game.starts.iter().map(|&start| start * METRES_A_PIXEL));
    }

    fn position(&self, actor: usize) -> Vec2 {
        self.positions[actor] / METRES_A_PIXEL
    }

    fn step(&mut self, actor: usize, motion: Vec2) -> (f32, bool) {
        let Self { world, capsule, filter, positions, planes } = self;
        let position = &mut positions[actor];
        let goal = *position + motion * METRES_A_PIXEL;
        for _ in 0..MAX_PASSES {
            let origin = vec2(position.to_array());
            planes.clear();
            unsafe {
                b2World_CollideMover(*world, origin, capsule, *filter, Some(on_plane), (&raw mut *planes).cast())
            };
            let wish = vec2((goal - *position).to_array());
            let way = unsafe { b2SolvePlanes(wish, planes.as_mut_ptr(), planes.len() as i32) }.translation;
            let made = Vec2::new(way.x, way.y) * unsafe { b2World_CastMover(*world, origin, capsule, way, *filter) };
            *position += made;
            // The sample would make one more pass at the goal, which finds nothing to do.
            if [made, goal - *position].iter().any(|it| it.dot(*it) < TOLERANCE * TOLERANCE) {
                break;
            }
        }
        let on_floor = planes.iter().any(|it| it.push > 0.0 && it.plane.normal.y >= FLOOR_COS);
        (if on_floor { 0.0 } else { motion.y }, on_floor)
    }
}
