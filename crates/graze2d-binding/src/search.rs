//! The world's queries, by a filter as the other languages give one.

use graze2d::{BodyId, Error, Filter, Hit, Pose, Rect, Shape, Vec2, World};
use std::collections::BinaryHeap;

/// The plain fields of a filter. Without `layers`, it takes all.
#[derive(Clone, Copy)]
#[allow(missing_docs, reason = "each field is a method of `Filter`")]
pub struct FilterOptions {
    pub layers: Option<u32>,
    pub sensors: bool,
    pub heeding_one_way: bool,
}

/// Which bodies a query considers. `Accept` is the game's own rule, which the layer has wrapped.
pub struct Search<Accept> {
    filter: Filter,
    /// The bodies to leave out for which the filter has no room, sorted.
    also_without: Vec<BodyId>,
    accept: Option<Accept>,
}

impl<Accept: FnMut(BodyId) -> bool> Search<Accept> {
    /// Any number of bodies may be left out, but only four `families`.
    #[inline]
    pub fn new(
        options: FilterOptions,
        families: impl IntoIterator<Item = BodyId>,
        without: impl IntoIterator<Item = BodyId>,
        accept: Option<Accept>,
    ) -> Result<Self, Error> {
        let mut filter = options.layers.map_or(Filter::ALL, Filter::layers);
        if !options.sensors {
            filter = filter.without_sensors();
        }
        if options.heeding_one_way {
            filter = filter.heeding_one_way();
        }
        let too_many = |_| Error::OutOfRange("without_family", "at most four bodies");
        filter = families.into_iter().try_fold(filter, Filter::try_without_family).map_err(too_many)?;
        // A heap sorts in a tenth of the code that `sort` takes.
        let mut also_without = BinaryHeap::new();
        for id in without {
            match filter.try_without(id) {
                Ok(narrower) => filter = narrower,
                Err(_) => also_without.push(id),
            }
        }
        Ok(Self { filter, also_without: also_without.into_sorted_vec(), accept })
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

    /// For a query that takes no closure. It refuses what the filter cannot say.
    fn filter_alone(&self) -> Result<Filter, Error> {
        if self.accept.is_some() {
            return Err(Error::OutOfRange("accept", "left out, since this query asks nobody"));
        }
        if self.also_without.is_empty() { Ok(self.filter) } else { Err(Error::TooManyLeftOut) }
    }

    /// [`World::cast_turning`]. It takes no callback, and leaves out at most four bodies.
    pub fn cast_turning<T>(
        self,
        world: &World<T>,
        shape: &Shape,
        from: Pose,
        to: Pose,
    ) -> Result<Option<(BodyId, Hit)>, Error> {
        Ok(world.cast_turning(shape, from, to, self.filter_alone()?))
    }

    /// [`World::cast_turning_all`].
    pub fn cast_turning_all<T>(mut self, world: &World<T>, shape: &Shape, from: Pose, to: Pose) -> Vec<(BodyId, Hit)> {
        let mut hits = Vec::new();
        world.cast_turning_all(shape, from, to, self.filter, &mut hits);
        hits.retain(|&(id, _)| self.accepts(id));
        hits
    }

    /// [`World::shapes_in`]. The callback is asked once for each body.
    pub fn shapes_in<T>(mut self, world: &World<T>, region: Rect) -> impl Iterator<Item = (BodyId, u32, Shape)> {
        let mut last = None;
        world.shapes_in(region, self.filter).filter(move |&(id, ..)| {
            let answer = last.filter(|&(asked, _)| asked == id).unwrap_or_else(|| (id, self.accepts(id)));
            last.insert(answer).1
        })
    }

    /// [`World::visible_area`]. It takes no callback, and leaves out at most four bodies.
    pub fn visible_area<T>(self, world: &World<T>, eye: Vec2, region: Rect) -> Result<Vec<Vec2>, Error> {
        let mut outline = Vec::new();
        world.visible_area(eye, region, self.filter_alone()?, &mut outline);
        Ok(outline)
    }

    /// [`World::nearest`].
    pub fn nearest<T>(mut self, world: &World<T>, shape: &Shape, within: f32) -> Option<(BodyId, f32)> {
        match self.is_filter_enough() {
            true => world.nearest(shape, within, self.filter),
            false => world.nearest_where(shape, within, self.filter, |id| self.accepts(id)),
        }
    }
}
