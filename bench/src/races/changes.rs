//! Queries in an index that keeps changing: bodies drift, teleport, die and spawn.

use crate::answers::Pairs;
use crate::harness::{Bench, Contender, Race, contender};
use crate::ours::Ours;
use crate::peers::LiveIndex;
use crate::peers::parry_live::{LiveParry, Update};
use crate::scenes::{self, Aabb, Motion, Rng};

#[derive(Clone, Copy)]
struct Script {
    title: &'static str,
    bodies: usize,
    /// A whole multiple of the usual speed, which is up to a tenth of a body's size each frame.
    speed: f32,
    /// Bodies replaced each frame. A tenth as many teleport.
    respawns: usize,
    /// Region queries after the changes of each frame; or, if `None`, each body asks about its box once it has moved.
    queries: Option<usize>,
    /// Frames that graze2d goes through before the race. The peers start with a fresh tree.
    wear: usize,
}

const SCRIPTS: [Script; 5] = {
    let drift = Script { title: "", bodies: 10_000, speed: 1.0, respawns: 100, queries: Some(1000), wear: 10_000 };
    let alternating = Script { respawns: 0, queries: None, wear: 200, ..drift };
    [
        Script { title: "churn/10000-after-10000-frames/body", ..drift },
        Script { title: "churn/10000-fast-bullets/body", speed: 20.0, wear: 200, ..drift },
        Script {
            title: "churn/100000-respawning/body",
            bodies: 100_000,
            speed: 0.0,
            respawns: 10_000,
            wear: 30,
            ..drift
        },
        Script { title: "alternating/10000/body", ..alternating },
        Script { title: "alternating/100000/body", bodies: 100_000, ..alternating },
    ]
};

/// Bodies times frames in one run.
const RUN: usize = 200_000;

pub fn run(bench: &mut Bench) {
    for script in SCRIPTS {
        let Some(mut rng) = bench.start(script.title) else { continue };
        let side = scenes::uniform_side(script.bodies);
        let motion = Motion::new(&mut rng, script.bodies, side).faster(script.speed);
        let mut scene = Scene { script, boxes: motion.boxes.clone(), motion, side, seed: rng.bits() };
        let mut ours = Ours::new(&scene.boxes, &[]);
        (0..script.wear).for_each(|_| scene.frame(&mut ours, None));

        let mut field = Vec::new();
        for (name, update) in [("widen", Update::Widen), ("reinsert", Update::Reinsert), ("defer", Update::Defer)] {
            for margin in [0.0, 0.5, 2.0].into_iter().filter(|_| update != Update::Defer || script.queries.is_some()) {
                let parry = LiveParry::new(&scene.boxes, update, margin);
                field.push(scene.clone().enter(&format!("parry-{name}{margin}"), parry));
            }
        }
        field.push(scene.enter("graze2d", ours));
        bench.race(Race { title: script.title, units: RUN, rounds: 3, target: Some(1.0) }, field);
    }
}

#[derive(Clone)]
struct Scene {
    script: Script,
    /// The boxes as the index knows them. They follow `motion` one at a time.
    boxes: Vec<Aabb>,
    motion: Motion,
    side: f32,
    seed: u64,
}

impl Scene {
    fn enter(mut self, name: &str, mut index: impl LiveIndex + 'static) -> Contender<'static, (u32, u32)> {
        contender(name, move |out| (0..RUN / self.script.bodies).for_each(|_| self.frame(&mut index, Some(out))))
    }

    /// Without `out`, only the changes are made.
    fn frame(&mut self, index: &mut impl LiveIndex, mut out: Option<&mut Pairs>) {
        let Script { bodies, speed, respawns, queries, .. } = self.script;
        let mut rng = Rng(self.seed);
        out.iter_mut().for_each(|out| out.clear());
        for turn in 0..respawns + respawns / 10 {
            let body = rng.bits() as usize % bodies;
            let corner = rng.pair(0.0, self.side).map(f32::floor);
            let Aabb { min, max } = self.boxes[body];
            self.boxes[body] = Aabb { min: corner, max: [0, 1].map(|axis| corner[axis] + (max[axis] - min[axis])) };
            self.motion.boxes[body] = self.boxes[body];
            if turn < respawns { index.respawn(&self.boxes, body) } else { index.shift(&self.boxes, body) }
        }
        if speed > 0.0 {
            self.motion.step();
            for body in 0..bodies {
                self.boxes[body] = self.motion.boxes[body];
                index.shift(&self.boxes, body);
                if let (None, Some(out)) = (queries, &mut out) {
                    index.find(&self.boxes, &self.boxes[body], |other| out.push((other, body as u32)));
                }
            }
        }
        index.tidy();
        if let (Some(queries), Some(out)) = (queries, out) {
            for query in bodies..bodies + queries {
                let region = Aabb::centered(rng.pair(0.0, self.side), [2.0; 2]);
                index.find(&self.boxes, &region, |body| out.push((body, query as u32)));
            }
        }
        self.seed = rng.bits();
    }
}
