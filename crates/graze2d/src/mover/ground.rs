//! A platformer's feet: floors, stairs and staying on the ground.

use super::Response;
use super::field::Meeting;
use super::run::{Purpose, Run};
use super::settings::{DIRECTION_NOISE, Footing};
use super::slide::Ending;
use super::strike::Part;
use crate::math::Wide;
use crate::math::scalar::greater;

impl Run<'_, '_> {
    /// A round body also stands on the edge of a step, however steeply it touches it.
    pub fn is_floor(&self, meeting: &Meeting) -> bool {
        self.footing.is_some_and(|footing| {
            let tilt = meeting.strike.normal.dot(footing.up);
            let is_step = |radius: f64| tilt > DIRECTION_NOISE && radius * (1.0 - tilt) <= self.highest_step(&footing);
            footing.is_floor(meeting.strike.normal)
                || matches!(meeting.strike.part, Part::Arc(radius) if meeting.on_ledge && is_step(radius))
        })
    }

    fn highest_step(&self, footing: &Footing) -> f64 {
        if footing.step_height > 0.0 { footing.step_height + 0.5 * self.field.resting_gap(self.point) } else { 0.0 }
    }

    fn floor_below(&mut self, footing: &Footing, from: Wide, depth: f64) -> Option<Meeting> {
        let (meeting, _) = self.travel(from, footing.up * -depth, Purpose::Probe).block?;
        self.is_floor(&meeting).then_some(meeting)
    }

    /// The floor that the body touches at this point.
    fn floor_at(&mut self, footing: &Footing, point: Wide) -> Option<Meeting> {
        let mut depth = self.field.resting_gap(point);
        if footing.step_height > 0.0 {
            // Beside the edge of a step, a hair's breadth is a long way down.
            let (below, _) =
                self.field.first_solid(&self.path(point, -footing.up, footing.step_height), &self.buffers.passed);
            let is_touched =
                |edge: &Meeting| edge.on_ledge && edge.strike.distance * edge.strike.normal.dot(footing.up) <= depth;
            depth += below.filter(is_touched).map_or(0.0, |edge| edge.strike.distance);
        }
        let (first, _) = self.travel(point, footing.up * -depth, Purpose::Probe).block?;
        if self.is_floor(&first) {
            return Some(first);
        }
        // At the foot of a steep slope, the slope may be a hair nearer than the floor.
        let tangent = first.strike.normal.left();
        let downhill = tangent * -tangent.dot(footing.up).signum();
        let (second, _) = self.travel(first.strike.at, downhill * depth, Purpose::Probe).block?;
        self.is_floor(&second).then_some(second)
    }

    /// Finds the floor at the end of a move from `start`. A body that was on the ground and is not rising follows
    /// it down, as far as the steepest floor or a step could have fallen away.
    pub fn find_ground(&mut self, start: Wide, ending: &Ending) {
        let Some(footing) = self.footing else { return };
        let (travelled, resting_gap) = (self.point - start, self.field.resting_gap(self.point));
        let rising = footing.is_rising(ending.motion);
        let fall = footing.sideways(travelled).length() * footing.max_gradient() + footing.step_height;
        let reach = if rising { 0.0 } else { fall + greater(travelled.dot(footing.up), 0.0) };
        // Only what is really touched is put to the caller, unless the body is known to be walking.
        let mut floor = ending.stand.or_else(|| self.floor_at(&footing, self.point));
        if floor.is_none() && reach > 0.0 && (ending.landed || self.floor_at(&footing, start).is_some()) {
            floor = self.floor_below(&footing, self.point, reach + resting_gap);
        }
        let Some(floor) = floor else { return };
        if !rising {
            self.shift_to(floor.strike.at);
        }
        (self.outcome.on_floor, self.outcome.floor) = (true, Some((floor.body, floor.hit(1.0))));
    }

    /// Tries to get over a wall by going up, on and down. True if the body has moved on.
    pub fn step_up(&mut self, wall: &Meeting, motion: Wide) -> bool {
        let Some(footing) = self.footing.filter(|footing| footing.step_height > 0.0) else { return false };
        let (start, onwards) = (self.point, footing.sideways(motion) * self.time_left);
        let is_wall = onwards.dot(wall.strike.normal) < 0.0 && !self.is_floor(wall);
        if !is_wall || footing.is_rising(motion) || self.floor_at(&footing, start).is_none() {
            return false;
        }
        let highest = self.highest_step(&footing);
        let raised = self.travel(start, footing.up * highest, Purpose::Probe).end;
        let ahead = self.travel(raised, onwards, Purpose::Probe);
        if (ahead.end - raised).dot(onwards.unit()) <= self.field.resting_gap(start) && ahead.block.is_some() {
            return false;
        }
        let down = self.travel(ahead.end, footing.up * (start - raised).dot(footing.up), Purpose::Probe);
        if let Some((landing, response)) = down.block {
            // A round body comes to rest on an edge that is above its feet.
            let overhang = match landing.strike.part {
                Part::Arc(radius) if landing.on_ledge => radius * (1.0 - landing.strike.normal.dot(footing.up)),
                _ => 0.0,
            };
            let height = (down.end - start).dot(footing.up) + overhang;
            if response != Response::Slide || !self.is_floor(&landing) || height > highest + self.field.tolerance(start)
            {
                return false;
            }
        }
        for point in [raised, ahead.end, down.end] {
            self.shift_to(point);
        }
        self.time_left *= 1.0 - ahead.share;
        true
    }

    /// Goes to a point that a probe has reached.
    fn shift_to(&mut self, point: Wide) {
        let (offset, time) = (point - self.point, 1.0 - self.time_left);
        if offset.magnitude() > self.field.resting_gap(point) {
            self.report_sensors(&self.path(self.point, offset.unit(), offset.length()), |_| time);
        }
        self.go_to(point);
    }

    /// Takes out of the caller's velocity what the solids have stopped.
    pub fn correct_velocity(&mut self, ending: &Ending) {
        let stopped = match self.footing {
            Some(footing) => {
                let on_ground = ending.landed || self.outcome.on_floor;
                let vertical = if footing.is_rising(ending.motion) { self.outcome.on_ceiling } else { on_ground };
                let sideways = ending.walled || (ending.stuck && on_ground && self.outcome.on_ceiling);
                [(vertical || ending.stuck).then_some(footing.up), sideways.then_some(footing.up.left())]
            }
            None if ending.stuck => [Some(Wide::new(1.0, 0.0)), Some(Wide::new(0.0, 1.0))],
            None => [ending.along, None],
        };
        for direction in stopped.into_iter().flatten() {
            self.outcome.correct(|vector| vector - direction * vector.dot(direction));
        }
    }
}
