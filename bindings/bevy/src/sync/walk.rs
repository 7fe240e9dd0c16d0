//! Works out where stale nodes and their descendants are, parents first.

use super::CollisionWorld;
use super::nodes::{Key, Seat};
use super::placement::Placement;

/// A platform under another moves after it, in a round of its own. One that pushes its own ancestor would go on for ever, so after
/// this many rounds platforms are only put where they belong.
const MAX_ROUNDS_OF_PLATFORMS: usize = 8;

impl CollisionWorld {
    /// Makes all bodies match their nodes, and all nodes the bodies that have been moved.
    #[inline]
    pub(crate) fn refresh(&mut self) {
        if !self.nodes.stale.is_empty() {
            self.visit_the_stale();
        }
    }

    #[inline(never)]
    fn visit_the_stale(&mut self) {
        let mut round = 0;
        while !self.nodes.stale.is_empty() {
            for place in 0..self.nodes.stale.len() {
                if let Some(top) = self.nodes.top_of_stale(self.nodes.stale[place]) {
                    self.visit_all_from(top, round >= MAX_ROUNDS_OF_PLATFORMS);
                }
            }
            self.nodes.stale.clear();
            // Platforms go last, so that they find their riders where the game has put them. They leave more nodes stale.
            self.move_platforms();
            round += 1;
        }
    }

    /// It keeps a stack of its own, so a hierarchy may have any depth.
    #[inline]
    fn visit_all_from(&mut self, top: Key, is_teleported: bool) {
        let mut next = Some((top, is_teleported));
        while let Some((key, is_parent_teleported)) = next {
            let is_teleported = is_parent_teleported | std::mem::take(&mut self.nodes[key].is_teleported);
            self.visit(key, is_teleported);
            self.unvisited.extend(self.nodes[key].children.iter().rev().map(|&child| (child, is_teleported)));
            next = self.unvisited.pop();
        }
    }

    #[inline]
    fn visit(&mut self, key: Key, is_teleported: bool) {
        self.nodes.dismiss(key);
        let parent = self.nodes[key].parent.map(|parent| &self.nodes[parent]);
        let (frame, seat) = (parent.map(|parent| parent.global), parent.and_then(|parent| parent.seat_for_children()));
        let followed = self.follow_body(key, frame.as_ref());

        let node = &mut self.nodes[key];
        let local = Placement::of(&node.transform);
        node.global = frame.map_or(local, |frame| frame * local);
        node.seat = seat.map(|seat| Seat { placement: seat.placement * local, ..seat });
        node.is_stale = false;
        self.update_body(key, followed, is_teleported);
        self.nodes.enlist(key);
    }
}
