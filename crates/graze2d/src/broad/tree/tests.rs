//! The tree's own invariants, and its searches at every SIMD level. The world's tests cover the rest.

use super::node::WIDTH;
use super::*;
use crate::broad::lanes::Corners;
use crate::math::simd::at_every_level;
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

/// Checks the links below a node, and that every entry is tight. Returns the number of its items.
fn check_node(tree: &Tree, id: NodeId) -> usize {
    let node = tree.node(id);
    assert!(node.count() > 0 && (0..WIDTH).all(|lane| node.layers[lane] != 0 || node.get(lane) == Entry::VACANT));
    let check_lane = |lane: usize| {
        let entry = node.get(lane);
        let slot = Slot::new(id.number, lane);
        let Some(height) = id.height.checked_sub(1) else {
            assert_eq!(tree.homes[index_of(entry.key)], slot);
            return 1;
        };
        let child = NodeId { number: entry.key, height };
        let starts = tree.branch(id.number).starts;
        assert_eq!(
            Some(entry),
            tree.node(child)
                .entries()
                .fold(None, |all, one| Some(all.unwrap_or(Entry { key: entry.key, ..one }).covering(one)))
        );
        assert_eq!(tree.parent(child), Some(slot));
        assert!(lane < node.count() && starts[1..].is_sorted() && starts[lane] != Branch::NEVER);
        check_node(tree, child)
    };
    (0..WIDTH).filter(|&lane| node.layers[lane] != 0).map(check_lane).sum()
}

fn check(tree: &Tree) {
    if !tree.is_empty() {
        assert_eq!(check_node(tree, tree.root_id()), tree.len);
        assert_eq!(tree.root, tree.node(tree.root_id()).summary(tree.root.key));
    }
}

fn layout(tree: &Tree) -> Vec<u32> {
    let mut words = vec![];
    tree.write_layout(&mut words);
    words
}

/// Grows a tree, churns it and empties it, and returns the keys that searches found on the way, in order.
fn exercise(unit: f32, sharing: Sharing) -> Vec<u32> {
    let (mut rng, mut tree, mut items, mut log) = (Rng(1), Tree::new(sharing), vec![None; 1500], vec![]);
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
    assert_eq!(tree.len, items.iter().flatten().count());
    log
}

fn search(tree: &Tree, items: &[Option<Entry>], rng: &mut Rng, unit: f32) -> Vec<u32> {
    check(tree);
    let mut loaded = Tree::new(Sharing::Owned);
    loaded.read_layout(&mut layout(tree).into_iter(), &mut |index| items[index]).unwrap();
    check(&loaded);
    assert_eq!(layout(&loaded), layout(tree));

    let region = Rect::from_lanes(rng.bounds(unit)).union(&Rect::from_lanes(rng.bounds(unit)));
    let layers = 1 + rng.below(7) as u32;
    let wanted = items.iter().flatten().filter(|item| item.layers & layers != 0 && item.rect().meets(&region));
    let wanted: Vec<u32> = wanted.map(|item| item.key).collect();
    let sought = Wanted { region: *region.lanes(), layers, refused_flags: 0, left_out: [u32::MAX; _], sure_flags: 1 };
    let mut traversal = Traversal::default();
    let mut walked = vec![];
    loop {
        let mut batch = Batch::default();
        traversal.find(tree, &sought, &mut batch);
        walked.extend(batch.drain());
        if traversal.is_idle() {
            break;
        }
    }
    let mut visited = vec![];
    let mut swept = vec![];
    let mut near = vec![];
    tree.any_meeting(*region.lanes(), layers, &mut |key, _| {
        visited.push(key);
        false
    });
    tree.nearest_first(&SweepProbe::new(*region.lanes(), [0.0; 2]), layers, 1.0, &mut |key, _| {
        swept.push(key);
        1.0
    });
    tree.nearest_first(&DistanceProbe(*region.lanes()), layers, 0.0, &mut |key, bounds| {
        near.extend(bounds.meets(&region).then_some(key));
        0.0
    });
    let all = [walked, visited, swept, near];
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
            let log = exercise(unit, if first.is_some() { Sharing::Owned } else { Sharing::Shared });
            assert!(log.len() > 10_000 && *first.get_or_insert(log.clone()) == log, "{level:?}");
        });
    }
}

#[test]
fn heaps_and_chains_of_scales_keep_the_tree_sound_and_low() {
    let heap = |_: u32| [1.0f32, 1.0, 2.0, 2.0];
    let chain = |key: u32| [f32::from_bits(key * 400_000); 4];
    for bounds in [&heap as &dyn Fn(u32) -> Corners, &chain] {
        let mut tree = Tree::new(Sharing::Owned);
        (0..5000).for_each(|key| tree.insert(Entry { bounds: bounds(key), key, layers: 1 }));
        check(&tree);
        assert!(tree.height <= 6, "{}", tree.height);
        tree.reinsert_all();
        for index in 0..5000 {
            tree.remove(index * 7 % 5000);
            (index % 97 == 0).then(|| check(&tree));
        }
        assert_eq!((tree.height, tree.leaves.free.len() as u32), (0, tree.leaves.used));
        assert_eq!(tree.branches.free.len() as u32, tree.branches.used);
    }
}

#[test]
fn tiles_fill_square_leaves_in_any_order() {
    for stride in [1, 77, 4095] {
        let mut tree = Tree::new(Sharing::Shared);
        for key in (0..4096).map(|turn| turn * stride % 4096) {
            let x = (key % 64) as f32;
            let y = (key / 64) as f32;
            tree.insert(Entry { bounds: [x, y, x + 1.0, y + 1.0], key, layers: 1 });
        }
        let square =
            (0..4096).filter(|&index| tree.leaf(tree.homes[index].node()).summary(0).rect().size() == [4.0; 2].into());
        assert!(square.count() > 3500);
    }
}

#[test]
fn a_shortened_sweep_visits_few_items() {
    let mut tree = Tree::new(Sharing::Owned);
    for key in 0..1000 {
        tree.insert(Entry { bounds: [key as f32, 0.0, key as f32 + 0.5, 1.0], key, layers: 1 });
    }
    let mut visited = vec![];
    tree.nearest_first(&SweepProbe::new([1024.0, 0.5, 1024.0, 0.5], [-1024.0, 0.0]), 1, 1.0, &mut |key, bounds| {
        visited.push(key);
        (1024.0 - bounds.max().x) / 1024.0
    });
    assert_eq!(visited, [999]);
}
