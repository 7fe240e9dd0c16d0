//! Counts the pairs of boxes that meet without listing them, so that a hopeless scene is refused in n log n time.

use graze2d::Rect;

/// Sweeps along x. Of the boxes that are open when one starts, it meets those that start no lower than its bottom,
/// less those that also end above its top.
pub fn count_meeting_boxes(boxes: &[Rect]) -> u64 {
    // A box's place among all tops and bottoms. Tops sort first, since touching counts.
    let mut ranks = vec![[0; 2]; boxes.len()];
    for (rank, (index, is_end)) in sorted_ends(boxes, |rect| [rect.min().y, rect.max().y]).enumerate() {
        ranks[index][usize::from(is_end)] = rank as u32;
    }
    let [mut tops, mut bottoms] = [(); 2].map(|()| Counts(vec![0; 2 * boxes.len() + 1]));
    let mut pairs = 0;
    for (index, is_end) in sorted_ends(boxes, |rect| [rect.min().x, rect.max().x]) {
        let [top, bottom] = ranks[index];
        if !is_end {
            pairs += (tops.below(bottom) - bottoms.below(top)) as u64;
        }
        let change = if is_end { -1 } else { 1 };
        tops.add(top, change);
        bottoms.add(bottom, change);
    }
    pairs
}

/// Both ends of each box along one axis, in order: the box's index, and whether this is its upper end.
fn sorted_ends(boxes: &[Rect], ends: fn(&Rect) -> [f32; 2]) -> impl Iterator<Item = (usize, bool)> {
    let mut keys = Vec::with_capacity(2 * boxes.len());
    for (index, rect) in boxes.iter().enumerate() {
        for (is_end, place) in ends(rect).into_iter().enumerate() {
            // Adding 0 makes both zeros alike; the flips make the bits sort as the numbers do.
            let bits = (place + 0.0).to_bits();
            let ordered = if place < 0.0 { !bits } else { bits | 1 << 31 };
            keys.push(u64::from(ordered) << 32 | (is_end as u64) << 31 | index as u64);
        }
    }
    keys.sort_unstable();
    keys.into_iter().map(|key| (key as usize & 0x7FFF_FFFF, key >> 31 & 1 == 1))
}

/// A Fenwick tree: how many things there are at each rank.
struct Counts(Vec<i32>);

impl Counts {
    fn add(&mut self, rank: u32, change: i32) {
        let mut node = rank as usize + 1;
        while let Some(count) = self.0.get_mut(node) {
            *count += change;
            node += node & node.wrapping_neg();
        }
    }

    fn below(&self, rank: u32) -> i32 {
        let mut node = rank as usize;
        let mut sum = 0;
        while node > 0 {
            sum += self.0[node];
            node &= node - 1;
        }
        sum
    }
}

#[cfg(test)]
mod tests {
    use graze2d::Collide;

    use super::*;

    #[test]
    fn count_agrees_with_a_double_loop_on_boxes_full_of_ties() {
        let places = [-3.0, -1.0, -0.0, 0.0, 2.0];
        let corners: Vec<_> = places.iter().flat_map(|&x| places.map(|y| [x, y])).collect();
        let all: Vec<_> =
            corners.iter().flat_map(|&a| corners.iter().map(move |&b| Rect::from_corners(a, b))).collect();
        for stride in [1, 7, 31, 1000] {
            let boxes: Vec<_> = all.iter().copied().step_by(stride).collect();
            let meeting = |index: usize| boxes[..index].iter().filter(|other| boxes[index].intersects(*other)).count();
            assert_eq!(count_meeting_boxes(&boxes), (0..boxes.len()).map(meeting).sum::<usize>() as u64);
        }
    }
}
