//! Works out where stale nodes and their descendants are, parents first.

use super::CollisionWorld;
use super::nodes::{Change, Key, Seat};
use super::placement::Placement;

/// A platform below another moves after it, in two rounds of its own. Two that push each other's ancestors would go on for ever, so after
/// this many rounds platforms are only put where they belong.
const MAX_ROUNDS_OF_PLATFORMS: usize = 16;

/// What has happened to a node and its ancestors in this walk.
#[derive(Clone, Copy, Default)]
pub struct History {
    pub is_teleported: bool,
    /// The highest that has changed its place.
    pub moved: Option<Key>,
    /// Whether one is a platform that is yet to move. The walk comes back after that.
    pub is_waiting: bool,
}

/// A node's part in a walk, beyond what it holds itself.
pub struct Visit {
    pub history: History,
    /// What it has just taken over from its body.
    pub followed: Option<Change>,
    /// Where it would be if only its ancestors had moved.
    pub inherited: Placement,
}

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
        let mut next = Some((top, History { is_teleported, ..History::default() }));
        while let Some((key, of_the_parent)) = next {
            let history = self.visit(key, of_the_parent);
            self.unvisited.extend(self.nodes[key].children.iter().rev().map(|&child| (child, history)));
            next = self.unvisited.pop();
        }
    }

    #[inline]
    fn visit(&mut self, key: Key, mut history: History) -> History {
        self.nodes.dismiss(key);
        let parent = self.nodes[key].parent.map(|parent| &self.nodes[parent]);
        let (frame, seat) = (parent.map(|parent| parent.global), parent.and_then(|parent| parent.seat_for_children()));
        let followed = self.follow_body(key, frame.as_ref());

        let node = &mut self.nodes[key];
        let (local, before) = (Placement::of(&node.transform), node.global);
        let in_the_world = |local: Placement| frame.map_or(local, |frame| frame * local);
        let inherited = in_the_world(if followed.is_some() { local } else { node.local });
        node.global = in_the_world(local);
        node.seat = seat.map(|seat| Seat { placement: seat.placement * local, ..seat });
        node.is_stale = false;
        history.is_teleported |= std::mem::take(&mut node.is_teleported);

        let is_waiting = self.update_body(key, &Visit { history, followed, inherited });
        let node = &mut self.nodes[key];
        if !(is_waiting && history.is_waiting) {
            node.local = local;
        }
        history.is_waiting |= is_waiting;
        history.moved = history.moved.or((node.global != before).then_some(key));
        self.nodes.enlist(key);
        history
    }
}
