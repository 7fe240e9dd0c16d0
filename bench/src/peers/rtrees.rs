//! static_aabb2d_index (a Flatbush port), packed_spatial_index and rstar.

use super::{FindPairs, Index};
use crate::scenes::Aabb;
use packed_spatial_index::{Box2D, Index2DBuilder, SearchWorkspace, SimdIndex2DF32};
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};
use static_aabb2d_index::{StaticAABB2DIndex, StaticAABB2DIndexBuilder};
use std::ops::ControlFlow;

pub struct Flatbush<const NODE: usize> {
    index: StaticAABB2DIndex<f32>,
    stack: Vec<usize>,
}

impl<const NODE: usize> Index for Flatbush<NODE> {
    fn build(boxes: &[Aabb]) -> Self {
        let mut builder = StaticAABB2DIndexBuilder::new_with_node_size(boxes.len(), NODE);
        for b in boxes {
            builder.add(b.min[0], b.min[1], b.max[0], b.max[1]);
        }
        Self { index: builder.build().expect("every box was added"), stack: Vec::new() }
    }

    fn query(&mut self, r: &Aabb, mut found: impl FnMut(u32)) {
        let mut visit = |i: usize| found(i as u32);
        self.index.visit_query_with_stack(r.min[0], r.min[1], r.max[0], r.max[1], &mut visit, &mut self.stack);
    }
}

/// Queries in the index's own Hilbert order, which is kinder to caches than input order.
pub fn flatbush_pairs<const NODE: usize>() -> FindPairs<'static> {
    Box::new(|boxes, out| {
        let Flatbush { index, mut stack } = Flatbush::<NODE>::build(boxes);
        for (b, &i) in index.item_boxes().iter().zip(index.item_indices()) {
            let mut visit = |j: usize| out.extend((i < j).then_some((i as u32, j as u32)));
            index.visit_query_with_stack(b.min_x, b.min_y, b.max_x, b.max_y, &mut visit, &mut stack);
        }
    })
}

pub struct Packed {
    index: SimdIndex2DF32,
    workspace: SearchWorkspace,
}

fn packed_box(b: &Aabb) -> Box2D {
    Box2D::new(b.min[0].into(), b.min[1].into(), b.max[0].into(), b.max[1].into())
}

impl Index for Packed {
    fn build(boxes: &[Aabb]) -> Self {
        let mut builder = Index2DBuilder::new(boxes.len()).node_size(16);
        boxes.iter().for_each(|b| builder.add(packed_box(b)));
        Self { index: builder.finish_simd_f32().expect("every box was added"), workspace: SearchWorkspace::default() }
    }

    fn query(&mut self, region: &Aabb, mut found: impl FnMut(u32)) {
        self.index.search_with(packed_box(region), &mut self.workspace).iter().for_each(|&i| found(i as u32));
    }
}

pub struct Rstar(RTree<GeomWithData<Rectangle<[f32; 2]>, u32>>);

impl Index for Rstar {
    fn build(boxes: &[Aabb]) -> Self {
        let items = boxes.iter().zip(0..).map(|(b, i)| GeomWithData::new(Rectangle::from_corners(b.min, b.max), i));
        Self(RTree::bulk_load(items.collect()))
    }

    fn query(&mut self, r: &Aabb, mut found: impl FnMut(u32)) {
        let _ = self.0.locate_in_envelope_intersecting_int(AABB::from_corners(r.min, r.max), |item| {
            found(item.data);
            ControlFlow::<()>::Continue(())
        });
    }
}

pub fn rstar_pairs() -> FindPairs<'static> {
    Box::new(|boxes, out| {
        let Rstar(tree) = Rstar::build(boxes);
        let both_ways = tree.intersection_candidates_with_other_tree(&tree).map(|(a, b)| (a.data, b.data));
        out.extend(both_ways.filter(|(a, b)| a < b));
    })
}
