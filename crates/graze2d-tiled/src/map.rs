//! What loading gives.

use graze2d::{Body, Shape, Vec2, World};

use crate::{Properties, Source};

/// The collision geometry of a map. See [`Loader`](crate::Loader) for an example.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Map {
    /// Layer by layer, in the order of the file. A polyline gives one body for each of its segments.
    pub bodies: Vec<MapBody>,
    /// What was odd but could be read, such as a polygon that crosses itself. Each names its file and place.
    pub warnings: Vec<String>,
    /// The map's own custom properties.
    pub properties: Properties,
    /// The map's declared size in pixels. Bodies may lie outside it, above all in infinite maps.
    pub size: Vec2,
    /// The size of the map's grid, in pixels.
    pub tile_size: Vec2,
}

/// One shape of a map.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MapBody {
    /// The shape where the editor draws it, in pixels.
    pub shape: Shape,
    /// What it was in the editor.
    pub source: Source,
}

impl Map {
    /// A world with each shape as a fixed body at position zero, and its [`Source`] as its data.
    ///
    /// To make some bodies sensors, movers or one-way platforms, insert [`bodies`](Self::bodies) yourself.
    pub fn into_world(self) -> World<Source> {
        let mut world = World::new();
        // Only a caller who has edited `bodies` can have put in a point that is not finite, which meets nothing.
        let sound = self.bodies.into_iter().filter(|body| !matches!(body.shape, Shape::Point(at) if !at.is_finite()));
        let inserted = world.insert_all(sound.map(|MapBody { shape, source }| Body::fixed(shape).data(source)));
        debug_assert!(inserted.is_ok(), "a map has fewer shapes than a world holds");
        world
    }
}
