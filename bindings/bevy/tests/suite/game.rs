//! An app whose clock the tests turn.

use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use bevy::time::{TimePlugin, TimeUpdateStrategy};
use bevy_graze2d::prelude::*;
use bevy_graze2d::{CollisionWorld, Move};
use std::cell::RefCell;
use std::time::Duration;

/// Bevy's fixed steps in a second. A speed of so much goes one unit a step.
pub const HERTZ: f32 = 64.0;

#[derive(Deref, DerefMut)]
pub struct Game(pub App);

/// The messages since they were last taken, in order.
#[derive(Resource, Default)]
struct Story(Vec<Told>);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Told {
    Start(Entity, Entity),
    End(Entity, Entity),
}

pub fn start(a: Entity, b: Entity) -> Told {
    Told::Start(a.min(b), a.max(b))
}

pub fn end(a: Entity, b: Entity) -> Told {
    Told::End(a.min(b), a.max(b))
}

pub fn at(x: f32, y: f32) -> Transform {
    Transform::from_xyz(x, y, 0.0)
}

pub fn square(side: f32) -> Collider {
    Collider::rectangle(side, side)
}

/// A character that goes so far in each step.
pub fn going(mover: Mover, x: f32, y: f32) -> Character {
    Character { velocity: Vec2::new(x, y) * HERTZ, ..Character::new(mover) }
}

pub fn walker() -> Mover {
    Mover::platformer(Vec2::Y)
}

#[track_caller]
pub fn assert_near(found: Vec2, x: f32, y: f32) {
    assert!(found.distance(Vec2::new(x, y)) < 1e-3, "{found} is not near ({x}, {y})");
}

impl Game {
    pub fn new() -> Self {
        Self::with(GrazePlugin::default())
    }

    pub fn with<M>(plugins: impl bevy::app::Plugins<M>) -> Self {
        _ = log::set_logger(&Recorder);
        log::set_max_level(log::LevelFilter::Warn);
        let mut app = App::new();
        app.add_plugins((TaskPoolPlugin::default(), TimePlugin, TransformPlugin, plugins)).init_resource::<Story>();
        let listen = |mut ends: MessageReader<CollisionEnd>,
                      mut starts: MessageReader<CollisionStart>,
                      mut story: ResMut<Story>| {
            story.0.extend(ends.read().map(|it| end(it.collider1, it.collider2)));
            story.0.extend(starts.read().map(|it| start(it.collider1, it.collider2)));
        };
        app.add_systems(Last, listen);
        app.finish();
        // The first frame takes no time.
        app.update();
        Self(app)
    }

    /// Adds a step's worth of this to each character's velocity.
    pub fn with_gravity(mut self) -> Self {
        self.add_systems(FixedUpdate, |mut all: Query<&mut Character>| {
            all.iter_mut().for_each(|mut it| it.velocity.y -= 16.0)
        });
        self
    }

    /// One frame that lasts so many fixed steps.
    pub fn frame(&mut self, steps: f32) {
        self.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f32(steps / HERTZ)));
        self.update();
    }

    pub fn steps(&mut self, count: u32) {
        (0..count).for_each(|_| self.frame(1.0));
    }

    /// Makes a step, and takes the messages.
    pub fn story(&mut self) -> Vec<Told> {
        self.steps(1);
        self.told()
    }

    pub fn told(&mut self) -> Vec<Told> {
        std::mem::take(&mut self.world_mut().resource_mut::<Story>().0)
    }

    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.world_mut().spawn(bundle).id()
    }

    /// A floor whose top is at y = 0.
    pub fn floor(&mut self) -> Entity {
        self.spawn((Collider::rectangle(2000.0, 20.0), at(0.0, -10.0)))
    }

    pub fn entity(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.world_mut().entity_mut(entity)
    }

    pub fn get<T: Component>(&self, entity: Entity) -> &T {
        self.world().get(entity).unwrap()
    }

    pub fn transform(&mut self, entity: Entity) -> Mut<'_, Transform> {
        self.world_mut().get_mut(entity).unwrap()
    }

    pub fn character(&mut self, entity: Entity) -> Mut<'_, Character> {
        self.world_mut().get_mut(entity).unwrap()
    }

    pub fn last_move(&self, entity: Entity) -> Move {
        self.get::<Character>(entity).last_move
    }

    pub fn translation(&self, entity: Entity) -> Vec2 {
        self.get::<Transform>(entity).translation.xy()
    }

    pub fn colliders(&self) -> &CollisionWorld {
        self.world().resource()
    }

    pub fn position(&self, entity: Entity) -> Vec2 {
        self.colliders().isometry(entity).unwrap().translation
    }

    pub fn bounds(&self, entity: Entity) -> Rect {
        self.colliders().bounds(entity).unwrap()
    }

    pub fn moving<R: 'static>(&mut self, mut call: impl FnMut(&mut Movement) -> R + Send + Sync + 'static) -> R {
        self.world_mut().run_system_once(move |mut movement: Movement| call(&mut movement)).unwrap()
    }
}

thread_local! {
    /// The app has no threads of its own, so each test sees only its own.
    static WARNINGS: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

/// The plugin's warnings since they were last taken.
pub fn warnings() -> Vec<String> {
    WARNINGS.take()
}

struct Recorder;

impl log::Log for Recorder {
    fn enabled(&self, _: &log::Metadata) -> bool {
        true
    }

    fn log(&self, record: &log::Record) {
        if record.target().starts_with("bevy_graze2d") {
            WARNINGS.with_borrow_mut(|all| all.push(record.args().to_string()));
        }
    }

    fn flush(&self) {}
}
