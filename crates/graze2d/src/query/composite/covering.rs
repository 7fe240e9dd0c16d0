//! The cells of a grid that a shape covers, whatever they hold, and the smoothed normal of those around a point.

use super::search::Sieve;
use crate::math::{DVec2, Vec2};
use crate::query::convex::Goal;
use crate::query::fast;
use crate::query::gauge::extent_of;
use crate::shape::{Block, Cells, Composite, DRect, Role, View};

impl Composite<'_> {
    /// Visits blocks that hold just the cells, empty or not, that meet a shape.
    pub fn visit_meeting(&self, cells: &Cells, shape: View, goal: Goal, visit: &mut dyn FnMut(Block)) {
        if let Some(block) = self.block_near(cells, extent_of(shape), &cells.cell()).filter(|_| shape.is_finite()) {
            self.visit_meeting_in(cells, block, shape, goal, visit);
        }
    }

    fn visit_meeting_in(&self, cells: &Cells, block: Block, shape: View, goal: Goal, visit: &mut dyn FnMut(Block)) {
        let Some(halves) = block.halves() else {
            return self.visit_block(cells, block, &mut |cell| {
                if fast::meets(cell.shape, shape, goal) {
                    visit(block);
                }
            });
        };
        let bounds = self.cover(&cells.rect(block));
        let is_inside = |corner: &Vec2| fast::meets(View::Point(corner), shape, Goal::Overlap);
        if shape.is_convex() && !bounds.is_saturated() && bounds.corners().iter().all(is_inside) {
            visit(block);
        } else if Sieve::Shape(shape).admits(&bounds) {
            halves.into_iter().for_each(|half| self.visit_meeting_in(cells, half, shape, goal, visit));
        }
    }

    /// The direction in which the density of tiles falls fastest, once it is blurred by the kernel (1 - d²/r²)².
    pub fn slope_normal(&self, point: Vec2, radius: f32) -> Option<Vec2> {
        let cells = self.cells().filter(|_| point.is_finite() && radius > 0.0)?;
        let radius = f64::from(radius.min(f32::MAX));
        let rotation = self.pose.rotation();
        let local = rotation.turn_back(point.to_f64() - self.pose.position().to_f64());
        let middle = cells.step * 0.5;
        let block = self.block_near(cells, DRect::at(point.to_f64()).grown(radius), &cells.cell())?;
        let is_solid =
            |tile: u16| cells.definition(tile).map_or(tile != 0, |it| it.role != Role::Sensor && !it.leaves.is_empty());
        let mut sum = DVec2::ZERO;
        let mut total = 0.0;
        for cell in block.cells().filter(|&cell| is_solid(cells.tile(cell))) {
            let away = (local - cells.corner(cell) - middle) / radius;
            let weight = (1.0 - away.length_squared()).max(0.0);
            sum += away * weight;
            total += weight;
        }
        // In solid ground, what is left of the sum comes of sampling the kernel at the cells alone.
        const MIN_IMBALANCE: f64 = 0.02;
        (sum.length() > MIN_IMBALANCE * total).then(|| rotation.turn(sum.unit().round()).unit().round())
    }
}
