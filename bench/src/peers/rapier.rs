//! rapier2d's kinematic character controller, on default settings.

use crate::trial::Controller;
use crate::trial::stage::Stage;
use graze2d::{Shape, Vec2};
use rapier2d::control::KinematicCharacterController;
use rapier2d::prelude::{ColliderBuilder, PhysicsWorld, Pose, SharedShape, Vector};

/// The character is not in the world, so it has nothing to filter out and no index to update.
pub struct Rapier {
    world: PhysicsWorld,
    controller: KinematicCharacterController,
    shape: SharedShape,
    pub position: Vec2,
}

pub fn vector(vector: Vec2) -> Vector {
    vector.to_array().into()
}

pub fn collider(shape: &Shape) -> ColliderBuilder {
    match shape {
        Shape::Rect(rect) => {
            ColliderBuilder::cuboid(rect.width() / 2.0, rect.height() / 2.0).translation(vector(rect.center()))
        }
        Shape::Circle(circle) => ColliderBuilder::ball(circle.radius()),
        Shape::Capsule(capsule) => ColliderBuilder::capsule_y(capsule.a().y.abs(), capsule.radius()),
        // Near its own origin, where rapier is most precise.
        Shape::Polygon(polygon) => {
            let origin = polygon.vertices()[0];
            let points = polygon.vertices().iter().map(|&vertex| vector(vertex - origin)).collect();
            ColliderBuilder::convex_polyline(points).expect("a convex piece").translation(vector(origin))
        }
        other => unreachable!("the trial has no {other:?}"),
    }
}

impl Controller for Rapier {
    /// 1% of the tallest character.
    const SKIN: f64 = 0.28;

    fn enter(stage: &Stage) -> Self {
        let mut world = PhysicsWorld::new();
        stage.solids.iter().for_each(|solid| _ = world.insert_collider(collider(solid), None));
        world.step();
        let defaults = KinematicCharacterController::default();
        let controller = KinematicCharacterController { up: stage.up.map_or(defaults.up, vector), ..defaults };
        Self { world, controller, shape: collider(&stage.mover).shape, position: stage.start }
    }

    fn step(&mut self, motion: Vec2) -> (Vec2, bool) {
        let queries = self.world.query_pipeline();
        let pose = Pose::from_translation(vector(self.position));
        let moved = self.controller.move_shape(1.0 / 60.0, &queries, &*self.shape, &pose, vector(motion), |_| {});
        self.position += moved.translation.to_array().into();
        (self.position, moved.grounded)
    }
}
