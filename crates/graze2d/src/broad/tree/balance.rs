//! Splitting full nodes and merging sparse ones, along the lines of the quadtree. Each step touches one path.

use super::node::{Branch, Entry, Node, Slot, WIDTH};
use super::z_order::{boundary_between, coarseness, z_order};
use super::{NodeId, Tree};
use core::array::from_fn;

/// A node with this many entries is merged into the other half of its cell, if they then have at most `MAX_MERGED`.
/// The room that is left keeps a node from being split and merged in turn.
const SPARSE: usize = 6;
const MAX_MERGED: usize = 13;

/// Up to this height a branch is split at its coarsest line, even if that parts one child from all the others. Above
/// it each side keeps `MIN_WHEN_HIGH` children, so 2²⁸ insertions add at most 11 more levels.
const FREE_HEIGHT: usize = 4;
const MIN_WHEN_HIGH: usize = 6;

/// A child's entry, and where its range begins.
type Child = (Entry, u64);

impl Tree {
    /// Shares the items of a full leaf, and one more, with a new leaf. The entries above already cover that item.
    #[inline(never)]
    pub(super) fn split_leaf(&mut self, leaf: u32, extra: Entry) {
        let items: [Entry; WIDTH + 1] = from_fn(|lane| if lane < WIDTH { self.leaf(leaf).get(lane) } else { extra });
        let places = items.map(|item| z_order(&item.bounds, self.drift));
        let (low, high) = places.iter().fold((u64::MAX, 0), |(low, high), &place| (low.min(place), high.max(place)));
        let boundary = if low == high { high } else { boundary_between(low, high) };

        let halves = [leaf, self.leaves.take()];
        self.leaves.nodes[leaf as usize] = Node::default();
        let mut counts = [0; 2];
        for (position, (item, place)) in items.into_iter().zip(places).enumerate() {
            // Items on one spot are shared evenly.
            let half = usize::from(if low == high { position > WIDTH / 2 } else { place >= boundary });
            self.set_item(Slot::new(halves[half], counts[half]), item);
            counts[half] += 1;
        }
        self.add_sibling(NodeId { number: leaf, height: 0 }, halves[1], boundary);
    }

    /// Enters a node that has been split off `first`, and that begins at `start`, in the parent of `first`.
    fn add_sibling(&mut self, first: NodeId, second: u32, start: u64) {
        let first_entry = self.node(first).summary(first.number);
        let second_entry = self.node(NodeId { number: second, ..first }).summary(second);
        let Some(slot) = self.parent(first) else {
            self.root.key = self.branches.take();
            self.height += 1;
            return self.set_children(self.root_id(), &[(first_entry, 0), (second_entry, start)]);
        };
        let parent = NodeId { number: slot.node(), height: first.height + 1 };
        let (mut children, count) = self.children(parent);
        children.copy_within(slot.lane() + 1..count, slot.lane() + 2);
        children[slot.lane()].0 = first_entry;
        children[slot.lane() + 1] = (second_entry, start);
        if count < WIDTH {
            return self.set_children(parent, &children[..=count]);
        }
        let fewest = if parent.height <= FREE_HEIGHT { 1 } else { MIN_WHEN_HIGH };
        let merit = |&cut: &usize| (coarseness(children[cut].1), cut.min(WIDTH + 1 - cut));
        let cut = (fewest..=WIDTH + 1 - fewest).max_by_key(merit).unwrap_or(WIDTH / 2);
        let uncle = self.branches.take();
        self.set_children(parent, &children[..cut]);
        self.set_children(NodeId { number: uncle, ..parent }, &children[cut..]);
        self.add_sibling(parent, uncle, children[cut].1);
    }

    /// For a node that has just lost an entry, and has `count` left. The entries above it are tight, and stay so.
    #[inline]
    pub(super) fn merge_if_sparse(&mut self, node: NodeId, count: usize) {
        if count <= SPARSE {
            self.merge(node, count);
        }
    }

    #[inline(never)]
    fn merge(&mut self, node: NodeId, count: usize) {
        let Some(slot) = self.parent(node) else { return self.lower_root() };
        let parent = NodeId { number: slot.node(), height: node.height + 1 };
        let starts = &self.branch(parent.number).starts;
        // The ends of the parent's own range are coarser than any line within it.
        let line_before = |lane: usize| match starts.get(lane) {
            Some(&start) if lane > 0 && start != Branch::NEVER => coarseness(start),
            _ => u32::MAX,
        };
        let lane = slot.lane();
        // A node has a quadtree line on each side. It merges across the finer of the two, and this is the node after that line.
        let second = if line_before(lane) <= line_before(lane + 1) { lane } else { lane + 1 };
        let has_sibling = line_before(second) != u32::MAX;
        if count > 0 {
            let is_one_cell = || line_before(second) <= line_before(second - 1).min(line_before(second + 1));
            let count_at = |lane: usize| self.node(NodeId { number: self.node(parent).keys[lane], ..node }).count();
            if !(has_sibling && is_one_cell() && count_at(second - 1) + count_at(second) <= MAX_MERGED) {
                return;
            }
        }
        let (mut children, siblings) = self.children(parent);
        if has_sibling {
            let [(first, _), (last, start)] = [children[second - 1], children[second]];
            self.absorb(NodeId { number: first.key, ..node }, last.key, start);
            children[second - 1].0 = first.covering(last);
        }
        self.release(NodeId { number: children[second].0.key, ..node });
        children.copy_within(second + 1..siblings, second);
        self.set_children(parent, &children[..siblings - 1]);
        self.merge_if_sparse(parent, siblings - 1);
    }

    /// Moves the entries of the next node, which begins at `start`, into this one.
    fn absorb(&mut self, node: NodeId, next: u32, start: u64) {
        if node.height == 0 {
            for item in { *self.leaf(next) }.entries() {
                let lane = self.leaf(node.number).used().trailing_ones() as usize;
                self.set_item(Slot::new(node.number, lane), item);
            }
            return;
        }
        let (mut children, count) = self.children(node);
        let (mut others, other_count) = self.children(NodeId { number: next, ..node });
        others[0].1 = start;
        children[count..][..other_count].copy_from_slice(&others[..other_count]);
        self.set_children(node, &children[..count + other_count]);
    }

    fn lower_root(&mut self) {
        while self.height > 0 && self.node(self.root_id()).count() == 1 {
            self.release(self.root_id());
            self.root = self.node(self.root_id()).get(0);
            self.height -= 1;
        }
    }

    pub(super) fn release(&mut self, node: NodeId) {
        if node.height == 0 { &mut self.leaves.free } else { &mut self.branches.free }.push(node.number);
    }

    /// The children of a branch, with room for one more, and how many they are.
    fn children(&self, id: NodeId) -> ([Child; WIDTH + 1], usize) {
        let branch = self.branch(id.number);
        // A child that has just been emptied looks vacant, but still has its start.
        let count = branch.starts.iter().filter(|&&start| start != Branch::NEVER).count();
        (from_fn(|lane| (branch.node.get(lane), branch.starts[lane % WIDTH])), count)
    }

    /// Rewrites a branch, and tells each child where it now is.
    pub(super) fn set_children(&mut self, id: NodeId, children: &[Child]) {
        let branch = &mut self.branches.nodes[id.number as usize];
        *branch = Branch::default();
        for (lane, &(entry, start)) in children.iter().enumerate() {
            branch.node.set(lane, entry);
            branch.starts[lane] = start;
        }
        let parents = if id.height == 1 { &mut self.leaves.parents } else { &mut self.branches.parents };
        for (lane, (entry, _)) in children.iter().enumerate() {
            parents[entry.key as usize] = Slot::new(id.number, lane);
        }
    }
}
