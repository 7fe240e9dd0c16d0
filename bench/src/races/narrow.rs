//! Two shapes at a time: yes or no, contact, and cast.
//!
//! The peers take local shapes and poses, and graze2d takes placed shapes. So for turned shapes `graze2d` gets them
//! placed, and `graze2d-placing` places both anew on every call.

use crate::answers::{Contact, Item};
use crate::harness::{Bench, Contender, Race};
use crate::peers::narrow;
use crate::shapes::{CALLS, Kind, NearPairs, Pair, Shape};
use graze2d::{Capsule, Circle, Collide, Polygon, Pose, Rect, Rotation};

pub fn run(bench: &mut Bench) {
    for (kinds, overlap_target, contact_target) in [
        ([Kind::Rect; 2], 0.6, 2.0),
        ([Kind::Rect, Kind::Circle], 0.6, 2.0),
        ([Kind::Circle; 2], 0.6, 1.0),
        ([Kind::Capsule; 2], 3.0, 2.0),
        ([Kind::RotatedBox; 2], 3.0, 2.0),
        ([Kind::Octagon; 2], 3.0, 2.0),
    ] {
        race::<Overlap>(bench, kinds, overlap_target);
        race::<Depth>(bench, kinds, contact_target);
    }
    race::<Cast>(bench, [Kind::Rect; 2], 1.5);
    race::<Cast>(bench, [Kind::RotatedBox; 2], 5.0);
}

trait Question {
    type Answer: Item;
    const NAME: &str;
    /// Whether the second shape travels.
    const MOVES: bool = false;

    fn peers(scene: &NearPairs) -> Vec<Contender<'_, Self::Answer>>;
    fn ask(a: &impl Collide, b: &impl Collide, travel: [f32; 2]) -> Self::Answer;
}

struct Overlap;

impl Question for Overlap {
    type Answer = bool;
    const NAME: &str = "overlap";

    fn peers(scene: &NearPairs) -> Vec<Contender<'_, bool>> {
        narrow::overlap(scene)
    }

    #[inline(always)]
    fn ask(a: &impl Collide, b: &impl Collide, _: [f32; 2]) -> bool {
        a.intersects(b)
    }
}

struct Depth;

impl Question for Depth {
    type Answer = Option<Contact>;
    const NAME: &str = "contact";

    fn peers(scene: &NearPairs) -> Vec<Contender<'_, Self::Answer>> {
        narrow::contact(scene)
    }

    #[inline(always)]
    fn ask(a: &impl Collide, b: &impl Collide, _: [f32; 2]) -> Self::Answer {
        a.contact(b).map(|c| Contact { normal: c.normal.into(), point: c.points()[0].into(), depth: c.depth })
    }
}

struct Cast;

impl Question for Cast {
    type Answer = Option<f32>;
    const NAME: &str = "cast";
    const MOVES: bool = true;

    fn peers(scene: &NearPairs) -> Vec<Contender<'_, Self::Answer>> {
        narrow::cast(scene)
    }

    #[inline(always)]
    fn ask(a: &impl Collide, b: &impl Collide, travel: [f32; 2]) -> Self::Answer {
        b.cast(travel, a).map(|hit| hit.time)
    }
}

fn race<Q: Question>(bench: &mut Bench, kinds: [Kind; 2], target: f64) {
    let title = format!("{}/{:?}-{:?}/call", Q::NAME, kinds[0], kinds[1]);
    let Some(mut rng) = bench.start(&title) else { return };
    let scene = &NearPairs::new(kinds, Q::MOVES, &mut rng);
    let mut field = Q::peers(scene);
    field.extend(match kinds {
        [Kind::Circle, _] => vec![placed::<Q, _, _>(scene, circle, circle)],
        [_, Kind::Circle] => vec![placed::<Q, _, _>(scene, rect, circle)],
        [Kind::Rect, _] => vec![placed::<Q, _, _>(scene, rect, rect)],
        [Kind::Capsule, _] => turned::<Q, _>(scene, |s| Capsule::new([-s.half[0], 0.0], [s.half[0], 0.0], s.half[1])),
        [Kind::RotatedBox, _] => turned::<Q, _>(scene, |s| Rect::from_corners(s.half.map(|v| -v), s.half)),
        [Kind::Octagon, _] => turned::<Q, _>(scene, |s| Polygon::new(s.octagon()).expect("convex")),
    });
    bench.race(Race { title: &title, units: CALLS, rounds: 25, target: Some(target) }, field);
}

fn rect(shape: &Shape) -> Rect {
    shape.aabb().rect()
}

fn circle(shape: &Shape) -> Circle {
    Circle::new(shape.center, shape.half[0])
}

fn pose(shape: &Shape) -> Pose {
    Pose::new(shape.center, Rotation::from_radians(shape.angle))
}

fn placed<'a, Q: Question<Answer: 'a>, A: Collide + 'a, B: Collide + 'a>(
    scene: &'a NearPairs,
    make_a: impl Fn(&Shape) -> A,
    make_b: impl Fn(&Shape) -> B,
) -> Contender<'a, Q::Answer> {
    scene.contender("graze2d", |p| (make_a(&p.a), make_b(&p.b), p.travel), |(a, b, travel)| Q::ask(a, b, *travel))
}

fn turned<'a, Q: Question<Answer: 'a>, S: Collide + 'a>(
    scene: &'a NearPairs,
    local: fn(&Shape) -> S,
) -> Vec<Contender<'a, Q::Answer>> {
    let place = |shape: &Shape| local(shape).placed(pose(shape));
    let prepare = |p: &Pair| (local(&p.a), pose(&p.a), local(&p.b), pose(&p.b), p.travel);
    let placing = scene.contender("graze2d-placing", prepare, |(a, pose_a, b, pose_b, travel)| {
        Q::ask(&a.placed(*pose_a), &b.placed(*pose_b), *travel)
    });
    vec![placed::<Q, _, _>(scene, place, place), placing.aiming_at(1.0)]
}
