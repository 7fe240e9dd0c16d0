//! The steps of the model that concern where bodies have been: swept bodies, and a new origin.

use super::{Choices, Model, Plain, REACH};
use graze2d::{Collide, Error, Pose, Shape, Vec2};
use std::collections::BTreeSet;

/// Where a sum overflows, the world saturates.
fn less(a: Vec2, b: Vec2) -> Vec2 {
    Vec2::from((a - b).to_array().map(|value| value.clamp(f32::MIN, f32::MAX) + 0.0))
}

impl Plain {
    /// Its shape at the start of its way, and its motion.
    fn way(&self) -> (Shape, Vec2) {
        let start = self.start.unwrap_or(self.pose.position());
        let motion = less(self.pose.position(), start);
        let start =
            if motion.x.abs().max(motion.y.abs()) == f32::MAX { less(self.pose.position(), motion) } else { start };
        (self.shape.placed(Pose::new(start, self.pose.rotation())), motion)
    }
}

impl Model {
    pub fn shift_origin(&mut self, choices: &mut Choices<impl FnMut() -> u8>) {
        // It heads back for the bodies, so that later queries still find them.
        let lead = self.bodies.values().next().map_or(Vec2::ZERO, |body| body.pose.position() * 0.125);
        let offset = choices.finite_vector(REACH / 8)
            + Vec2::from(lead.to_array().map(|it| it.clamp(-choices.unit, choices.unit)));
        assert_eq!(self.world.shift_origin([offset.x, f32::NAN]), Err(Error::NotFinite("offset")));
        self.world.shift_origin(offset).unwrap();
        for body in self.bodies.values_mut() {
            body.pose = Pose::new(less(body.pose.position(), offset), body.pose.rotation());
            body.placed = body.shape.placed(body.pose);
            body.start = body.start.map(|start| less(start, offset));
        }
    }

    pub(super) fn set_swept(&mut self, choices: &mut Choices<impl FnMut() -> u8>) {
        let (id, is_swept) = (self.some_id(choices), !choices.one_in(3));
        let body = self.bodies.get_mut(&id).map(|body| body.start = is_swept.then_some(body.pose.position()));
        assert_eq!(self.world.set_swept(id, is_swept), body.ok_or(Error::StaleBody));
    }

    pub(super) fn check_crossings(&mut self) {
        let ways: Vec<_> = self.bodies.iter().map(|(&id, body)| (id, body, body.way())).collect();
        let mut expected = Vec::new();
        for swept in ways.iter().filter(|(_, body, _)| body.start.is_some()) {
            for other in ways.iter().filter(|(id, body, _)| body.start.is_none() || *id > swept.0) {
                let [(a, first, own), (b, second, others)] =
                    if swept.0 < other.0 { [swept, other] } else { [other, swept] };
                if first.mask & second.layers != 0 && second.mask & first.layers != 0 && !(first.fixed && second.fixed)
                {
                    let is_alike = |body: &Plain, placed: &Shape| {
                        !Plain { placed: placed.clone(), ..body.clone() }.lost_a_vertex()
                    };
                    let hit = own.0.cast_moving(own.1, &others.0, others.1);
                    expected.extend(
                        hit.map(|hit| {
                            (*a, *b, (is_alike(first, &own.0) && is_alike(second, &others.0)).then_some(hit))
                        }),
                    );
                }
            }
        }
        let mut found = Vec::new();
        self.world.crossings(&mut found);
        assert!(found.is_sorted_by_key(|(pair, hit)| (hit.time, pair.a, pair.b)));
        found.sort_by_key(|(pair, _)| (pair.a, pair.b));
        expected.sort_by_key(|&(a, b, _)| (a, b));
        let found_pairs: BTreeSet<_> = found.iter().map(|(pair, _)| (pair.a, pair.b)).collect();
        let expected_pairs = expected.iter().map(|&(a, b, _)| (a, b)).collect();
        if let Some((a, b)) = found_pairs.symmetric_difference(&expected_pairs).next() {
            panic!("found: {}, {:?} and {:?}", found_pairs.contains(&(*a, *b)), self.bodies[a], self.bodies[b]);
        }
        assert_eq!(found.len(), expected.len());
        found.iter().zip(&expected).for_each(|((_, hit), (.., expected))| assert_eq!(*hit, expected.unwrap_or(*hit)));
        self.seen.crossings += found.len();
        self.bodies.values_mut().for_each(|body| body.start = body.start.map(|_| body.pose.position()));
    }
}
