//! The placed parts of the bodies in a region.

use crate::math::Pose;
use crate::query::{Collide, Scope};
use crate::shape::{Compound, Leaf, Rect, Shape, Source, View};
use crate::sort::sort;
use crate::world::{BodyId, BodyRef, Filter, World};
use alloc::vec::Vec;

impl<T> World<T> {
    /// The shapes that share a point with a region, where they are in the world: one for each [part](crate::Hit::part) of a body,
    /// so one for each tile of a grid. They serve for drawing what collides, or for building a navigation mesh.
    ///
    /// Bodies come in the order of [`intersecting`](Self::intersecting), and the parts of each by rising number.
    ///
    /// ```
    /// use graze2d::{Body, Filter, Grid, Rect, World};
    ///
    /// let mut world = World::new();
    /// let level = world.insert(Body::fixed(Grid::new(100, 100, [16.0, 16.0])?))?;
    /// world.set_tile(level, [2, 1], 1)?;
    /// let screen = Rect::new(0.0, 0.0, 320.0, 240.0);
    /// assert!(world.shapes_in(screen, Filter::ALL).eq([(level, 102, Rect::new(32.0, 16.0, 16.0, 16.0).into())]));
    /// # Ok::<(), graze2d::Error>(())
    /// ```
    pub fn shapes_in(&self, region: Rect, filter: Filter) -> impl Iterator<Item = (BodyId, u32, Shape)> {
        let ids = self.store.meeting(region, filter, super::Closeness::Touching);
        ids.filter_map(|id| self.store.body(id).ok()).flat_map(move |body| {
            let parts = parts_meeting(body, &region, &filter).into_iter();
            parts.filter_map(move |part| Some((body.id(), part, placed_part(body, part)?)))
        })
    }
}

fn parts_meeting(body: BodyRef, region: &Rect, filter: &Filter) -> Vec<u32> {
    let mut parts = Vec::new();
    body.with_shape_for(filter, |shape| {
        let is_one_part = !matches!(body.local_shape(), Shape::Grid(_) | Shape::Compound(_));
        shape.any_leaf(
            || Scope::of(View::Rect(region)),
            |leaf| {
                parts.extend(leaf.shape.intersects(region).then_some(if is_one_part { 0 } else { leaf.id.part }));
                false
            },
        )
    });
    sort(&mut parts);
    parts.dedup();
    parts
}

/// A part of several leaves is a compound.
fn placed_part(body: BodyRef, part: u32) -> Option<Shape> {
    if !matches!(body.local_shape(), Shape::Grid(_) | Shape::Compound(_)) {
        return Some(body.placed_shape());
    }
    let mut leaves = Vec::new();
    body.posed().with_view(|shape| {
        let composite = shape.composite()?;
        let keep = &mut |leaf: &Leaf| leaves.push(leaf.shape.placed(Pose::IDENTITY));
        match composite.source {
            Source::Grid(grid) => composite.visit_cell(&grid.cells, grid.cell_of(part)?, keep),
            Source::Compound(compound) => {
                compound.leaves_of(part).for_each(|leaf| composite.visit_compound_leaf(compound, leaf, keep));
            }
        }
        Some(())
    })?;
    if leaves.len() == 1 { leaves.pop() } else { Compound::new(leaves).ok().map(Shape::from) }
}
