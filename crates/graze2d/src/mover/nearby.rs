//! The few bodies around a short move, fetched once, so that its many casts need not search the world.

use super::field::covering;
use crate::query::form::Extent;
use crate::shape::Rect;
use crate::world::{BodyRef, Filter, Space};

/// A body of a tile's size reaches 9 tiles.
const CAPACITY: usize = 16;

pub struct Nearby<'a> {
    /// Every body whose bounds meet this is listed.
    area: Option<Rect>,
    bodies: [Option<(BodyRef<'a>, Rect)>; CAPACITY],
}

impl<'a> Nearby<'a> {
    pub const UNKNOWN: Self = Self { area: None, bodies: [None; CAPACITY] };

    pub fn fetch(&mut self, space: &'a Space, area: Extent, filter: Filter) {
        let (area, mut count) = (covering(area), 0);
        space.visit_region(area, filter, |body| {
            if let Some(slot) = self.bodies.get_mut(count) {
                *slot = Some((body, body.posed().with_view(|placed| placed.loose_bounds())));
            }
            count += 1;
        });
        self.area = (count <= CAPACITY).then_some(area);
    }

    /// The bodies whose bounds meet a box, unless some may be missing.
    #[inline(always)]
    pub fn meeting(&self, wanted: Extent) -> Option<impl Iterator<Item = BodyRef<'a>>> {
        let holds = |outer: Extent| outer.min.min(wanted.min) == outer.min && outer.max.max(wanted.max) == outer.max;
        let meets = move |other: Extent| {
            (other.min.x <= wanted.max.x)
                & (other.min.y <= wanted.max.y)
                & (wanted.min.x <= other.max.x)
                & (wanted.min.y <= other.max.y)
        };
        let listed = self.bodies.iter().map_while(Option::as_ref);
        holds(self.area?.into())
            .then(|| listed.filter(move |(_, bounds)| meets((*bounds).into())).map(|&(body, _)| body))
    }
}
