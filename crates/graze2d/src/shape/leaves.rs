//! Placing the leaves of a grid or a compound, one at a time, as a search reaches them.

use super::{AsView, Block, Cells, Composite, Compound, Leaf, LeafId, Rect, Role, Shape, Source, View, ViewStorage};
use crate::math::Pose;

impl Composite<'_> {
    pub fn bounds(&self) -> Rect {
        match self.source {
            Source::Compound(compound) if self.pose != Pose::IDENTITY => {
                let placed = |leaf: &Shape| leaf.view().posed(self.pose, &mut ViewStorage::default()).bounds();
                compound.leaves().iter().map(placed).reduce(|a, b| a.union(&b)).unwrap_or_default()
            }
            _ => self.loose_bounds(),
        }
    }

    /// Hands `visit` a leaf, if there is such a one.
    pub fn with_leaf(&self, id: LeafId, visit: &mut dyn FnMut(&Leaf)) {
        match self.source {
            Source::Compound(compound) if (id.index as usize) < compound.leaves().len() => {
                self.visit_compound_leaf(compound, id.index, visit);
            }
            Source::Compound(_) => {}
            Source::Grid(grid) => match id.block(&grid.cells) {
                Some(block) if block.first != block.last => self.visit_block(&grid.cells, block, visit),
                Some(Block { first, .. }) => self.visit_cell(&grid.cells, first, &mut |leaf| {
                    if leaf.id == id {
                        visit(leaf);
                    }
                }),
                None => {}
            },
        }
    }

    pub fn visit_compound_leaf(&self, compound: &Compound, index: u32, visit: &mut dyn FnMut(&Leaf)) {
        let id = LeafId { part: compound.part_of(index), index };
        self.visit_placed(Leaf { id, role: Role::Solid, shape: compound.leaves()[index as usize].view() }, visit);
    }

    /// Visits a block of full cells as one leaf.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn visit_block(&self, cells: &Cells, block: Block, visit: &mut dyn FnMut(&Leaf)) {
        let id = LeafId::of_block(cells, block);
        if self.pose.rotation().is_identity() {
            visit(&Leaf { id, role: Role::Solid, shape: View::Rect(&self.shifted_rect(cells, block)) });
        } else {
            self.visit_placed(Leaf { id, role: Role::Solid, shape: View::Rect(&cells.rect(block)) }, visit);
        }
    }

    /// Where a block is, in a grid that is not turned.
    #[inline]
    pub fn shifted_rect(&self, cells: &Cells, block: Block) -> Rect {
        let rect = cells.rect(block);
        Rect::ordered(self.pose.shift(rect.min()), self.pose.shift(rect.max()))
    }

    /// Visits the leaves of any cell.
    pub fn visit_cell(&self, cells: &Cells, cell: [u32; 2], visit: &mut dyn FnMut(&Leaf)) {
        let tile = cells.tile(cell);
        let definition = match cells.definition(tile) {
            Some(definition) if !self.tiles.takes(definition) => return,
            Some(definition) => definition,
            None if tile == 0 => return,
            None => return self.visit_block(cells, Block::at(cell), visit),
        };
        let role = match definition.role {
            Role::OneWay(normal) => Role::OneWay(self.pose.rotation().turn(normal).unit().round()),
            role => role,
        };
        for (leaf, index) in definition.leaves.iter().zip(0..) {
            let id = LeafId { part: cells.part_of(cell), index };
            let mut storage = ViewStorage::default();
            self.visit_placed(Leaf { id, role, shape: leaf.view().shifted(cells.corner(cell), &mut storage) }, visit);
        }
    }

    /// Applies the pose to a leaf. Rounding can turn an outline into a compound, whose leaves then share one id.
    #[inline(never)]
    pub fn visit_placed(&self, leaf: Leaf, visit: &mut dyn FnMut(&Leaf)) {
        let mut storage = ViewStorage::default();
        let shape = leaf.shape.posed(self.pose, &mut storage);
        match shape.composite() {
            Some(pieces @ Composite { source: Source::Compound(compound), .. }) => {
                for piece in compound.leaves() {
                    pieces.visit_placed(Leaf { shape: piece.view(), ..leaf }, visit);
                }
            }
            _ => visit(&Leaf { shape, ..leaf }),
        }
    }
}
