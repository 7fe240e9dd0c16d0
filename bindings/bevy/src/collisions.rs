//! Telling the game what overlaps.

use crate::CollisionWorld;
use crate::convert::vector;
use bevy::ecs::entity::EntityHashSet;
use bevy::ecs::entity_disabling::Disabled;
use bevy::platform::collections::HashSet;
use bevy::prelude::*;
use graze2d::{EventKind, Relation};

/// Two colliders have begun to overlap. Solids that block each other never do: a character's `last_move` tells what it ran into.
///
/// As a message it comes once for the two. Observers get it for each of them, with that one as `collider1`.
///
/// The commands of both are applied before the next collision is looked at, and one with a collider that is gone or disabled
/// by then is not reported. So a coin that two players reach in one step is collected once.
#[derive(EntityEvent, Message, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(Event, Message, Clone, Debug, PartialEq)]
pub struct CollisionStart {
    /// One of the two. For an observer, the entity that it watches.
    #[event_target]
    pub collider1: Entity,
    /// The other.
    pub collider2: Entity,
}

/// Two colliders no longer overlap. Each [`CollisionStart`] has one, also if an entity has been despawned or disabled.
/// In a step, all endings come before the starts.
#[derive(EntityEvent, Message, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(Event, Message, Clone, Debug, PartialEq)]
pub struct CollisionEnd {
    /// One of the two. For an observer, the entity that it watches.
    #[event_target]
    pub collider1: Entity,
    /// The other.
    pub collider2: Entity,
}

/// Two colliders, of which at least one is [`Swept`](crate::Swept), have met on their ways since the last step.
///
/// Crossings come before the step's other collisions, earliest first, and as a [`CollisionStart`] does. So a shot that its observer
/// despawns hits only the first thing in its way.
#[derive(EntityEvent, Message, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Event, Message, Clone, Debug, PartialEq)]
pub struct Crossing {
    /// One of the two. For an observer, the entity that it watches.
    #[event_target]
    pub collider1: Entity,
    /// The other.
    pub collider2: Entity,
    /// The share of their ways that they had gone, from 0 to 1.
    pub time: f32,
    /// Where they met.
    pub point: Vec2,
    /// A unit vector out of `collider2` towards `collider1`.
    pub normal: Vec2,
    /// Whether they overlapped from the start. Two that stay so cross in every step.
    pub started_inside: bool,
}

/// The colliders that this one overlapped in the last step. The plugin fills it for the entities that have it.
#[derive(Component, Reflect, Clone, Debug, Default, Deref, PartialEq)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct CollidingEntities(#[reflect(skip_serializing)] EntityHashSet);

/// Two entities, in an order that does not depend on their bodies.
type Pair = [Entity; 2];

fn sorted([a, b]: Pair) -> Pair {
    [a.min(b), a.max(b)]
}

/// The entities that have been given a `CollidingEntities` since the last step.
#[derive(Resource, Default)]
struct Newcomers(EntityHashSet);

pub fn observe(app: &mut App) {
    app.init_resource::<Newcomers>();
    app.add_observer(|inserted: On<Insert, CollidingEntities>, mut newcomers: ResMut<Newcomers>| {
        newcomers.0.insert(inserted.entity);
    });
}

#[derive(Default)]
pub struct Report {
    events: Vec<graze2d::Event>,
    hits: Vec<(graze2d::Pair, graze2d::Hit)>,
    crossings: Vec<Crossing>,
    ended: Vec<Pair>,
    started: Vec<Pair>,
    /// The starts that the last step left out.
    withheld: Vec<Pair>,
}

pub fn report(
    world: &mut World,
    mut report: Local<Report>,
    sets: &mut QueryState<&mut CollidingEntities, Allow<Disabled>>,
) {
    report.gather(&mut world.resource_mut::<CollisionWorld>());
    fill_new_sets(world, sets);
    update_sets(sets.query_mut(world), &report.ended, &report.started);
    if is_observed::<Crossing>(world) || is_observed::<CollisionEnd>(world) || is_observed::<CollisionStart>(world) {
        report.run_observers(world);
        update_sets(sets.query_mut(world), &report.withheld, &[]);
    }
    world.write_message_batch(report.crossings.iter().copied());
    world.write_message_batch(report.ended.iter().copied().map(CollisionEnd::of));
    world.write_message_batch(report.started.iter().copied().map(CollisionStart::of));
}

impl CollisionStart {
    fn of([collider1, collider2]: Pair) -> Self {
        Self { collider1, collider2 }
    }
}

impl CollisionEnd {
    fn of([collider1, collider2]: Pair) -> Self {
        Self { collider1, collider2 }
    }
}

fn is_observed<E: Event>(world: &World) -> bool {
    world.event_key::<E>().is_some_and(|key| world.observers().try_get_observers(key).is_some())
}

/// Runs the observers of both entities, and only then their commands.
fn tell<E: for<'a> Event<Trigger<'a>: Default>>(world: &mut World, events: [E; 2]) {
    events.into_iter().for_each(|event| world.trigger(event));
    world.flush();
}

impl Report {
    fn gather(&mut self, world: &mut CollisionWorld) {
        world.refresh();
        world.bodies.crossings(&mut self.hits);
        self.crossings.clear();
        self.crossings.extend(self.hits.iter().filter_map(|(pair, hit)| {
            Some(Crossing {
                collider1: world.entity(pair.a)?,
                collider2: world.entity(pair.b)?,
                time: hit.time,
                point: vector(hit.point),
                normal: vector(hit.normal),
                started_inside: hit.started_inside,
            })
        }));

        world.bodies.events(&mut self.events);
        self.ended.clear();
        self.started.clear();
        let entity = |id| world.entity(id).or_else(|| world.departed.entity(id));
        for event in &self.events {
            let list = if event.kind == EventKind::Began { &mut self.started } else { &mut self.ended };
            list.extend(entity(event.a).zip(entity(event.b)).map(Pair::from));
        }
        // An overlap whose start was withheld has most often ended by now, and the two cancel. So do the ending and the start of one
        // whose entity has got a new body, by ceasing to be scenery.
        if !self.withheld.is_empty() || world.departed.entities().any(|entity| world.id(entity).is_some()) {
            self.started.append(&mut self.withheld);
            self.cancel_opposites();
        }
        world.departed.forget_all();
    }

    fn cancel_opposites(&mut self) {
        let mut ended: HashSet<Pair> = self.ended.iter().copied().map(sorted).collect();
        self.started.retain(|&pair| !ended.remove(&sorted(pair)));
        self.ended.retain(|&pair| ended.contains(&sorted(pair)));
    }

    /// Leaves out of the lists what earlier observers have made void.
    fn run_observers(&mut self, world: &mut World) {
        self.crossings.retain(|&it| {
            let turned = Crossing { collider1: it.collider2, collider2: it.collider1, normal: -it.normal, ..it };
            are_on(world, [it.collider1, it.collider2]).then(|| tell(world, [it, turned])).is_some()
        });
        for &[a, b] in &self.ended {
            tell(world, [[a, b], [b, a]].map(CollisionEnd::of));
        }
        self.started.retain(|&[a, b]| {
            let is_told = are_on(world, [a, b]);
            if is_told {
                tell(world, [[a, b], [b, a]].map(CollisionStart::of));
            } else {
                self.withheld.push([a, b]);
            }
            is_told
        });
    }
}

/// Whether both still have a collider that is not disabled.
fn are_on(world: &World, pair: Pair) -> bool {
    let colliders = world.resource::<CollisionWorld>();
    pair.iter().all(|&entity| colliders.body(entity).is_some_and(|body| body.layers() != 0))
}

fn update_sets(mut sets: Query<&mut CollidingEntities, Allow<Disabled>>, ended: &[Pair], started: &[Pair]) {
    if sets.is_empty() {
        return;
    }
    let both_ways = |&[a, b]: &Pair| [(a, b), (b, a)];
    for (entity, other) in ended.iter().flat_map(both_ways) {
        if let Ok(mut set) = sets.get_mut(entity) {
            set.0.remove(&other);
        }
    }
    for (entity, other) in started.iter().flat_map(both_ways) {
        if let Ok(mut set) = sets.get_mut(entity) {
            set.0.insert(other);
        }
    }
}

/// A set that is given to an entity late has missed the starts of its overlaps.
fn fill_new_sets(world: &mut World, sets: &mut QueryState<&mut CollidingEntities, Allow<Disabled>>) {
    let newcomers = std::mem::take(&mut world.resource_mut::<Newcomers>().0);
    if newcomers.is_empty() {
        return;
    }
    let (mut colliders, mut pairs) = (world.resource_mut::<CollisionWorld>(), Vec::new());
    colliders.bodies.pairs(&mut pairs);
    let overlaps = pairs.iter().filter(|pair| pair.relation == Relation::Overlapping);
    let overlaps = overlaps.filter_map(|pair| Some([colliders.entity(pair.a)?, colliders.entity(pair.b)?]));
    let missed: Vec<Pair> = overlaps.filter(|pair| pair.iter().any(|entity| newcomers.contains(entity))).collect();

    let mut sets = sets.query_mut(world);
    for &entity in &newcomers {
        if let Ok(mut set) = sets.get_mut(entity) {
            set.0.clear();
        }
    }
    update_sets(sets, &[], &missed);
}
