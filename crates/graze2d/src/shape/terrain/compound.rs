//! Several shapes as one.

use crate::Error;
use crate::math::{Pose, Vec2, checked_offset};
use crate::shape::edge_tree::{self, EdgeTree, spatial_order};
use crate::shape::polygon::finite_points;
use crate::shape::{AsView, Rect, Segment, Shape, View};
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;
use core::ops::Range;

/// Compounds share their storage, so a few nested ones could stand for more shapes than fit in memory.
const MAX_LEAVES: usize = 1 << 22;

/// Several shapes as one: a table with its legs, or a ship. They may touch, overlap or lie apart.
///
/// It has the strongest relation of any of its parts, its contact is the way out of them all, and movers do not catch on
/// its seams. [`Hit::part`](crate::Hit::part) is the index of the part that was hit. Clones share their storage.
///
/// ```
/// use graze2d::{Circle, Collide, Compound, Rect, Shape};
///
/// let lollipop = Compound::new([Shape::from(Rect::new(-1.0, 0.0, 2.0, 10.0)), Circle::new([0.0, 12.0], 4.0).into()])?;
/// assert_eq!(lollipop.raycast([-9.0, 12.0], [9.0, 12.0]).map(|hit| hit.part), Some(1));
/// # Ok::<(), graze2d::Error>(())
/// ```
#[derive(Clone)]
pub struct Compound(Arc<Leaves>);

struct Leaves {
    shapes: Vec<Shape>,
    /// For each leaf, the index of its part. They never fall.
    parts: Vec<u32>,
    /// The leaves in an order in which neighbours are near each other, each with its bounds.
    sorted: Vec<(u32, Rect)>,
    tree: Vec<Vec2>,
    bounds: Rect,
}

impl Compound {
    /// A compound of these parts. One of them may itself be a compound, and counts as one part.
    ///
    /// # Errors
    /// If there is none, one is a grid or a point that is not finite, or they are more than 2²² shapes in all.
    pub fn new(shapes: impl IntoIterator<Item = impl Into<Shape>>) -> Result<Self, Error> {
        let mut leaves = Vec::new();
        let mut parts = Vec::new();
        for (shape, part) in shapes.into_iter().zip(0..) {
            add_leaves(shape.into(), &mut leaves)?;
            parts.resize(leaves.len(), part);
        }
        if leaves.is_empty() {
            return Err(Error::OutOfRange("shapes", "at least one shape"));
        }
        Ok(Self::of_leaves(leaves, parts))
    }

    /// A chain of segments, such as the line of the ground. Part `i` runs from point `i` to the next.
    ///
    /// # Errors
    /// If there are fewer than two points, or one is not finite.
    pub fn polyline(points: impl IntoIterator<Item = impl Into<[f32; 2]>>) -> Result<Self, Error> {
        let points = finite_points(points)?;
        if points.len() < 2 {
            return Err(Error::OutOfRange("points", "at least two"));
        }
        Self::new(points.windows(2).map(|ends| Segment::between(ends[0], ends[1])))
    }

    /// The parts, in order.
    pub fn shapes(&self) -> impl Iterator<Item = Shape> {
        self.leaves_by_part().map(|leaves| match leaves {
            [only] => only.clone(),
            _ => Self::of_leaves(leaves.to_vec(), (0..).take(leaves.len()).collect()).into(),
        })
    }

    /// The same compound, moved by an offset.
    ///
    /// # Panics
    /// If the offset is not finite.
    #[must_use]
    #[track_caller]
    pub fn translated(&self, offset: impl Into<[f32; 2]>) -> Self {
        self.placed_by(Pose::at(checked_offset(offset)))
    }

    fn of_leaves(shapes: Vec<Shape>, parts: Vec<u32>) -> Self {
        let boxes: Vec<Rect> = shapes.iter().map(|shape| shape.view().bounds()).collect();
        let order = spatial_order(&boxes);
        let sorted: Vec<_> = order.into_iter().map(|leaf| (leaf as u32, boxes[leaf])).collect();
        let mut tree = alloc::vec![Vec2::ZERO; edge_tree::stored_len(sorted.len())];
        let bounds = edge_tree::build_over(sorted.len(), &mut tree, &|run| {
            sorted[run.clone()].iter().fold(sorted[run.start].1, |all, (_, bounds)| all.union(bounds))
        });
        Self(Arc::new(Leaves { shapes, parts, sorted, tree, bounds }))
    }

    pub(crate) fn placed_by(&self, pose: Pose) -> Self {
        self.mapped(&|leaf| leaf.placed(pose))
    }

    /// With each leaf replaced. Parts keep their numbers.
    pub(crate) fn mapped(&self, map: &dyn Fn(View) -> Shape) -> Self {
        let mut leaves = Vec::new();
        let mut parts = Vec::new();
        for (leaf, &part) in self.0.shapes.iter().zip(&self.0.parts) {
            // Rounding can turn an outline into a compound.
            match map(leaf.view()) {
                Shape::Compound(pieces) => leaves.extend_from_slice(pieces.leaves()),
                leaf => leaves.push(leaf.measured()),
            }
            parts.resize(leaves.len(), part);
        }
        Self::of_leaves(leaves, parts)
    }

    #[inline]
    pub(crate) fn leaves(&self) -> &[Shape] {
        &self.0.shapes
    }

    pub(crate) fn leaves_by_part(&self) -> impl Iterator<Item = &[Shape]> {
        let mut rest = self.leaves();
        self.0.parts.chunk_by(|a, b| a == b).filter_map(move |same| rest.split_off(..same.len()))
    }

    /// The indices of a part's leaves.
    pub(crate) fn leaves_of(&self, part: u32) -> Range<u32> {
        let parts = &self.0.parts;
        parts.partition_point(|&other| other < part) as u32..parts.partition_point(|&other| other <= part) as u32
    }

    #[inline]
    pub(crate) fn part_of(&self, leaf: u32) -> u32 {
        self.0.parts[leaf as usize]
    }

    /// A tree of boxes, and the leaves in its order, each with its bounds.
    #[inline]
    pub(crate) fn tree(&self) -> (EdgeTree<'_>, &[(u32, Rect)]) {
        (EdgeTree::new(&self.0.tree), &self.0.sorted)
    }

    #[inline]
    pub(crate) fn stored_bounds(&self) -> Rect {
        self.0.bounds
    }
}

/// Adds a shape to a list, or if it is a compound, its leaves.
pub(super) fn add_leaves(shape: Shape, leaves: &mut Vec<Shape>) -> Result<(), Error> {
    let count = if let Shape::Compound(compound) = &shape { compound.leaves().len() } else { 1 };
    match shape {
        _ if leaves.len() + count > MAX_LEAVES => return Err(Error::OutOfRange("shapes", "at most 4,194,304 in all")),
        Shape::Grid(_) => return Err(Error::NestedGrid),
        Shape::Point(point) if !point.is_finite() => return Err(Error::NotFinite("shape")),
        Shape::Compound(compound) => leaves.extend_from_slice(compound.leaves()),
        leaf => leaves.push(leaf.measured()),
    }
    Ok(())
}

impl PartialEq for Compound {
    fn eq(&self, other: &Self) -> bool {
        self.0.shapes == other.0.shapes && self.0.parts == other.0.parts
    }
}

impl fmt::Debug for Compound {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Compound")?;
        f.debug_list().entries(self.shapes()).finish()
    }
}
