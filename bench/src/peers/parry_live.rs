//! parry2d's `Bvh`, changed between queries.

use super::LiveIndex;
use super::parry::{Binned, aabb};
use crate::scenes::Aabb;
use parry2d::partitioning::{Bvh, BvhWorkspace};

/// The ways in which parry can take a moved box.
#[derive(Clone, Copy, PartialEq)]
pub enum Update {
    /// Widen the ancestors now, and tidy the tree between frames.
    Widen,
    /// Insert a box afresh when it leaves its margin.
    Reinsert,
    /// Write the leaf, and refit before the queries. Only for frames whose queries follow all their moves.
    Defer,
}

pub struct LiveParry {
    tree: Bvh,
    workspace: BvhWorkspace,
    update: Update,
    margin: f32,
}

impl LiveParry {
    pub fn new(boxes: &[Aabb], update: Update, margin: f32) -> Self {
        let tree = Bvh::from_iter(Binned, boxes.iter().map(|b| aabb(&b.grown(margin))).enumerate());
        Self { tree, workspace: BvhWorkspace::default(), update, margin }
    }
}

impl LiveIndex for LiveParry {
    fn shift(&mut self, boxes: &[Aabb], index: usize) {
        let bounds = aabb(&boxes[index]);
        let index = index as u32;
        match self.update {
            Update::Widen => self.tree.insert_with_change_detection(bounds, index, self.margin),
            Update::Reinsert => self.tree.reinsert_or_update_with_change_detection(bounds, index, self.margin),
            Update::Defer => self.tree.insert_or_update_partially(bounds, index, self.margin),
        };
    }

    fn respawn(&mut self, boxes: &[Aabb], index: usize) {
        self.tree.remove(index as u32);
        self.tree.insert(aabb(&boxes[index].grown(self.margin)), index as u32);
    }

    fn tidy(&mut self) {
        if self.update != Update::Reinsert {
            self.tree.optimize_incremental(&mut self.workspace);
            self.tree.refit(&mut self.workspace);
        }
    }

    fn find(&mut self, boxes: &[Aabb], region: &Aabb, found: impl FnMut(u32)) {
        let meets = |&index: &u32| self.margin == 0.0 || boxes[index as usize].overlaps(region);
        self.tree.intersect_aabb(&aabb(region)).filter(meets).for_each(found);
    }
}
