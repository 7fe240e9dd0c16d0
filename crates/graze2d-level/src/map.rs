//! What loading gives.

use graze2d::{Body, Rect, Shape, Vec2, World};

use crate::rules::Role;
use crate::{Properties, Source};

/// The collision geometry of a map, in the editor's pixels unless a [rule](crate::Rules::pixels_per_unit) says otherwise.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Map {
    /// Layer by layer, in the order of the file. A polyline gives one body for each of its segments.
    pub bodies: Vec<MapBody>,
    /// What was odd but could be read, such as a polygon that crosses itself. Each names its file and place.
    pub warnings: Vec<String>,
    /// The map's own custom properties. For LDtk, the fields of the first level.
    pub properties: Properties,
    /// The map's declared size. Bodies may lie outside it, above all in infinite maps. For LDtk, the size of the box
    /// round the levels.
    pub size: Vec2,
    /// The size of the map's grid.
    pub tile_size: Vec2,
    /// The levels of an LDtk project that were loaded. A Tiled map has none.
    pub levels: Vec<Level>,
}

/// A level of an LDtk project.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Level {
    /// Its identifier.
    pub name: String,
    /// Where it lies among the bodies.
    pub bounds: Rect,
    /// Its fields.
    pub properties: Properties,
}

/// One shape of a map.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MapBody {
    /// The shape where the editor draws it.
    pub shape: Shape,
    /// What it was in the editor.
    pub source: Source,
    /// The normal of its solid side, if a [rule](crate::Rules::one_way) made it one-way.
    pub one_way: Option<Vec2>,
    /// Whether a [rule](crate::Rules::sensor) made it a sensor.
    pub is_sensor: bool,
}

impl MapBody {
    /// A fixed body at position zero, one-way or a sensor as the rules said, with its source as its data.
    pub fn into_body(self) -> Body<Source> {
        Role { one_way: self.one_way, is_sensor: self.is_sensor }.given_to(Body::fixed(self.shape).data(self.source))
    }
}

impl Map {
    /// A world of all the [bodies](MapBody::into_body).
    ///
    /// To give some of them layers, or let them move, insert [`bodies`](Self::bodies) yourself.
    pub fn into_world(self) -> World<Source> {
        let mut world = World::new();
        // Only a caller who has edited `bodies` can have put in numbers that a world refuses.
        let is_sound = |body: &MapBody| {
            let has_bad_normal = body.one_way.is_some_and(|normal| !normal.is_finite() || normal == Vec2::ZERO);
            !has_bad_normal && !matches!(body.shape, Shape::Point(at) if !at.is_finite())
        };
        let inserted = world.insert_all(self.bodies.into_iter().filter(is_sound).map(MapBody::into_body));
        debug_assert!(inserted.is_ok(), "a map has fewer shapes than a world holds");
        world
    }
}

#[doc(hidden)]
impl Map {
    pub fn new(
        bodies: Vec<MapBody>,
        warnings: Vec<String>,
        properties: Properties,
        [size, tile_size]: [Vec2; 2],
    ) -> Self {
        Self { bodies, warnings, properties, size, tile_size, levels: Vec::new() }
    }

    pub fn add_level(&mut self, name: String, bounds: Rect, properties: Properties) {
        self.levels.push(Level { name, bounds, properties });
    }
}
