//! The world's queries, by a filter as the other languages give one.

use graze2d::{BodyId, Error, Filter, Hit, Pose, Shape, Vec2, World};

/// Which bodies a query considers. `Accept` is the game's own rule, which the layer has wrapped.
pub struct Search<Accept> {
    filter: Filter,
    /// The bodies to leave out for which the filter has no room, sorted.
    also_without: Vec<BodyId>,
    accept: Option<Accept>,
}

impl<Accept: FnMut(BodyId) -> bool> Search<Accept> {
    /// Without `layers`, it takes all.
    #[inline]
    pub fn new(
        layers: Option<u32>,
        sensors: bool,
        without: impl IntoIterator<Item = BodyId>,
        accept: Option<Accept>,
    ) -> Self {
        let mut filter = layers.map_or(Filter::ALL, Filter::layers);
        if !sensors {
            filter = filter.without_sensors();
        }
        let mut also_without = Vec::new();
        for id in without {
            match filter.try_without(id) {
                Ok(narrower) => filter = narrower,
                Err(_) => also_without.push(id),
            }
        }
        also_without.sort_unstable();
        Self { filter, also_without, accept }
    }

    /// If so, the query needs no closure, and is quicker.
    fn is_filter_enough(&self) -> bool {
        self.accept.is_none() && self.also_without.is_empty()
    }

    fn accepts(&mut self, id: BodyId) -> bool {
        self.also_without.binary_search(&id).is_err() && self.accept.as_mut().is_none_or(|accept| accept(id))
    }

    /// [`World::overlapping`].
    pub fn overlapping<'a, T>(mut self, world: &'a World<T>, shape: &'a Shape) -> impl Iterator<Item = BodyId> {
        world.overlapping(shape, self.filter).filter(move |&id| self.accepts(id))
    }

    /// [`World::intersecting`].
    pub fn intersecting<'a, T>(mut self, world: &'a World<T>, shape: &'a Shape) -> impl Iterator<Item = BodyId> {
        world.intersecting(shape, self.filter).filter(move |&id| self.accepts(id))
    }

    /// [`World::raycast`].
    pub fn raycast<T>(mut self, world: &World<T>, from: Vec2, to: Vec2) -> Option<(BodyId, Hit)> {
        match self.is_filter_enough() {
            true => world.raycast(from, to, self.filter),
            false => world.raycast_where(from, to, self.filter, |id| self.accepts(id)),
        }
    }

    /// [`World::raycast_all`].
    pub fn raycast_all<T>(mut self, world: &World<T>, from: Vec2, to: Vec2) -> Vec<(BodyId, Hit)> {
        let mut hits = Vec::new();
        world.raycast_all(from, to, self.filter, &mut hits);
        hits.retain(|&(id, _)| self.accepts(id));
        hits
    }

    /// [`World::cast`].
    pub fn cast<T>(mut self, world: &World<T>, shape: &Shape, motion: Vec2) -> Option<(BodyId, Hit)> {
        match self.is_filter_enough() {
            true => world.cast(shape, motion, self.filter),
            false => world.cast_where(shape, motion, self.filter, |id| self.accepts(id)),
        }
    }

    /// [`World::cast_all`].
    pub fn cast_all<T>(mut self, world: &World<T>, shape: &Shape, motion: Vec2) -> Vec<(BodyId, Hit)> {
        let mut hits = Vec::new();
        world.cast_all(shape, motion, self.filter, &mut hits);
        hits.retain(|&(id, _)| self.accepts(id));
        hits
    }

    /// [`World::cast_turning`], which takes no closure. So it refuses what the filter cannot say.
    pub fn cast_turning<T>(
        self,
        world: &World<T>,
        shape: &Shape,
        from: Pose,
        to: Pose,
    ) -> Result<Option<(BodyId, Hit)>, Error> {
        if self.accept.is_some() {
            return Err(Error::OutOfRange("accept", "left out, since a turning cast asks nobody"));
        }
        if !self.also_without.is_empty() {
            return Err(Error::TooManyLeftOut);
        }
        Ok(world.cast_turning(shape, from, to, self.filter))
    }

    /// [`World::nearest`].
    pub fn nearest<T>(mut self, world: &World<T>, shape: &Shape, within: f32) -> Option<(BodyId, f32)> {
        match self.is_filter_enough() {
            true => world.nearest(shape, within, self.filter),
            false => world.nearest_where(shape, within, self.filter, |id| self.accepts(id)),
        }
    }
}
