//! The tree's own invariants, and its searches at every SIMD level. The world's tests cover the rest.

use super::node::{WIDTH, contains, number};
use super::*;
use crate::broad::lanes::at_every_level;
use crate::shape::Rect;
use alloc::vec;

/// A linear congruential generator, with Knuth's constants.
struct Rng(u64);

impl Rng {
    fn below(&mut self, count: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % count
    }

    /// A box on a grid, so that ties and signed zeros are common.
    fn bounds(&mut self, unit: f32) -> Corners {
        let [x, y] = [0; 2].map(|_| self.below(121) as f32 - 60.0);
        [x, y, x + self.below(4) as f32, y + self.below(4) as f32].map(|side| side * unit.abs() + 0.0 * unit)
    }
}

/// Checks the links, bounds and layers below a node, and returns the number of its items.
fn check_node(tree: &Tree, at: usize) -> usize {
    let (node, link) = (&tree.nodes[at], tree.links[at]);
    assert!((link.count as usize..WIDTH).all(|lane| node.get(lane) == Entry::VACANT));
    assert!(link.height > 0 || contains(link.bounds, node.all_bounds()));
    let check_lane = |lane| {
        let (entry, slot) = (node.get(lane), Slot::new(at, lane));
        if link.height == 0 {
            assert_eq!(tree.slots[index_of(entry.key)], slot);
            return 1;
        }
        let child = number(entry.key);
        assert!(contains(entry.bounds, tree.nodes[child].all_bounds()));
        assert!(link.height > 1 || entry.bounds == tree.links[child].bounds);
        assert_eq!(tree.nodes[child].all_layers() & !entry.layers, 0);
        assert_eq!((tree.links[child].parent, tree.links[child].height), (slot, link.height - 1));
        check_node(tree, child)
    };
    (0..link.count as usize).map(check_lane).sum()
}

/// Grows a tree, churns it and empties it, and returns the keys that searches found on the way, in order.
fn exercise(unit: f32) -> Vec<u32> {
    let (mut rng, mut tree, mut items, mut log) = (Rng(1), Tree::default(), vec![None; 1500], vec![]);
    for step in 0..24_000 {
        let index = rng.below(items.len());
        let nudged = items[index].filter(|_| step % 2 == 0).map(|item: Entry| item.bounds.map(|side| side * 0.97));
        let item = Entry { bounds: nudged.unwrap_or(rng.bounds(unit)), key: index as u32, layers: 1 << rng.below(3) };
        match items[index] {
            None if step >= 8_000 => continue,
            None => tree.insert(item),
            Some(_) if step >= 8_000 || rng.below(4) == 0 => {
                tree.remove(index);
                items[index] = None;
                continue;
            }
            Some(_) => tree.replace(item),
        }
        items[index] = Some(item);
        if step % 50 == 0 {
            log.extend(search(&tree, &items, &mut rng, unit));
        }
    }
    assert_eq!(tree.len(), items.iter().flatten().count());
    log
}

fn search(tree: &Tree, items: &[Option<Entry>], rng: &mut Rng, unit: f32) -> Vec<u32> {
    assert_eq!(check_node(tree, number(tree.root)), tree.len());
    let loaded = Tree::from_layout(&tree.layout(), &mut |index| items[index]).unwrap();
    assert_eq!(loaded.layout(), tree.layout());

    let (region, layers) = (Rect::from_lanes(node::union(rng.bounds(unit), rng.bounds(unit))), 1 + rng.below(7) as u32);
    let wanted = items.iter().flatten().filter(|item| item.layers & layers != 0 && item.rect().meets(&region));
    let wanted: Vec<u32> = wanted.map(|item| item.key).collect();
    let sought = Wanted { region: *region.lanes(), layers, refused_flags: 0, left_out: [u32::MAX; 2], sure_flags: 1 };
    let (mut walk, mut walked) = (Walk::idle(), vec![]);
    loop {
        walk.advance(tree, &sought, |_| (), |_| true);
        walked.extend(core::iter::from_fn(|| walk.pop()));
        if walk.is_idle() {
            break;
        }
    }
    let (mut batched, mut swept, mut near) = (vec![], vec![], vec![]);
    Batch::default().search(tree, &[(*region.lanes(), layers)], |_, item| batched.push(item.key));
    tree.nearest_first(&Sweep::new(*region.lanes(), [0.0; 2]), layers, 1.0, |item| {
        swept.push(item.key);
        1.0
    });
    tree.nearest_first(&Gap(*region.lanes()), layers, 0.0, |item| {
        near.extend(item.rect().meets(&region).then_some(item.key));
        0.0
    });
    let all = [walked, batched, swept, near];
    for mut found in all.clone() {
        found.sort_unstable();
        assert_eq!(found, wanted);
    }
    all.concat()
}

#[test]
fn searches_are_right_and_in_the_same_order_at_every_level() {
    for unit in [1.0, -1.0, 1e-44, 5e36] {
        let mut first = None;
        at_every_level(|level| {
            let log = exercise(unit);
            assert!(log.len() > 10_000 && *first.get_or_insert(log.clone()) == log, "{level:?}");
        });
    }
}

#[test]
fn packing_is_sound_for_every_small_count() {
    let (mut rng, mut tree) = (Rng(2), Tree::default());
    for key in 0..420 {
        tree.insert(Entry { bounds: rng.bounds(1.0), key, layers: 1 });
        tree.pack();
        assert_eq!(check_node(&tree, number(tree.root)), key as usize + 1);
    }
}

#[test]
fn a_shortened_sweep_visits_few_items() {
    let mut tree = Tree::default();
    for key in 0..1000 {
        tree.insert(Entry { bounds: [key as f32, 0.0, key as f32 + 0.5, 1.0], key, layers: 1 });
    }
    let mut visited = vec![];
    tree.nearest_first(&Sweep::new([1024.0, 0.5, 1024.0, 0.5], [-1024.0, 0.0]), 1, 1.0, |item| {
        visited.push(item.key);
        (1024.0 - item.bounds[2]) / 1024.0
    });
    assert_eq!(visited, [999]);
}
