//! Narrow-phase peers, through their shape-specific functions (no dynamic dispatch).
//! The relative pose is computed inside the timing; contacts stay in whatever frame the peer returns.
//! The unsafe calls pass Box2D references to initialised shapes.

use super::{box2d::vec2, parry::aabb};
use crate::answers::Contact;
use crate::harness::{Contender, contender};
use crate::scenes::Aabb;
use crate::shapes::{Kind::*, NearPairs, Pair, Shape};
use bevy_math::{Dir2, Vec2};
use bevy_shape::{Aabb2d, AabbCast2d, BoundingCircle, IntersectsVolume};
use boxdd_sys::ffi::*;
use parry2d::bounding_volume::BoundingVolume;
use parry2d::math::{Pose, Vector};
use parry2d::query::{self, ContactManifold, ShapeCastOptions, details::*};
use parry2d::shape::{self, Ball, ConvexPolygon, Cuboid};

type Make<T> = fn(&Shape) -> T;

fn bevy_rect(b: &Aabb) -> Aabb2d {
    Aabb2d { min: b.min.into(), max: b.max.into() }
}

fn bevy_circle(s: &Shape) -> BoundingCircle {
    BoundingCircle::new(s.center.into(), s.half[0])
}

fn ball(s: &Shape) -> Ball {
    Ball::new(s.half[0])
}

fn cuboid(s: &Shape) -> Cuboid {
    Cuboid::new(s.half.into())
}

fn capsule(s: &Shape) -> shape::Capsule {
    shape::Capsule::new_x(s.half[0], s.half[1])
}

fn polygon(s: &Shape) -> ConvexPolygon {
    ConvexPolygon::from_convex_polyline(s.octagon().map(Vector::from).to_vec()).expect("convex")
}

fn parry<'a, A: 'a, B: 'a, T>(
    scene: &'a NearPairs,
    name: &str,
    (make_a, make_b): (Make<A>, Make<B>),
    mut test: impl FnMut(&Pose, &A, &B) -> T + 'a,
) -> Contender<'a, T> {
    let prepare = |p: &Pair| (p.a.pose(), make_a(&p.a), p.b.pose(), make_b(&p.b));
    scene.contender(name, prepare, move |(pose_a, a, pose_b, b)| test(&pose_a.inv_mul(pose_b), a, b))
}

#[inline]
fn from_parry(contact: Option<query::Contact>) -> Option<Contact> {
    contact.map(|c| Contact { normal: c.normal1.into(), point: c.point1.into(), depth: -c.dist })
}

fn parry_manifold<'a, S: 'a>(
    scene: &'a NearPairs,
    make: fn(&Shape) -> S,
    fill: impl Fn(&Pose, &S, &S, &mut ContactManifold<(), ()>) + 'a,
) -> Contender<'a, Option<Contact>> {
    let mut manifold = ContactManifold::new();
    parry(scene, "parry-manifold", (make, make), move |pose, a, b| {
        manifold.clear();
        fill(pose, a, b, &mut manifold);
        let deepest = manifold.find_deepest_contact().filter(|c| c.dist <= 0.0)?;
        Some(Contact { normal: manifold.local_n1.into(), point: deepest.local_p1.into(), depth: -deepest.dist })
    })
}

fn b2_pose(s: &Shape) -> b2Transform {
    b2Transform { p: vec2(s.center), q: b2Rot { c: s.angle.cos(), s: s.angle.sin() } }
}

#[inline]
fn b2_unrotate(q: b2Rot, x: f32, y: f32) -> b2Vec2 {
    vec2([q.c * x + q.s * y, q.c * y - q.s * x])
}

#[inline]
fn b2_relative(a: &b2Transform, b: &b2Transform) -> b2Transform {
    let q = b2_unrotate(a.q, b.q.c, b.q.s);
    b2Transform { p: b2_unrotate(a.q, b.p.x - a.p.x, b.p.y - a.p.y), q: b2Rot { c: q.x, s: q.y } }
}

fn b2_circle(s: &Shape) -> b2Circle {
    b2Circle { center: vec2([0.0; 2]), radius: s.half[0] }
}

fn b2_capsule(s: &Shape) -> b2Capsule {
    b2Capsule { center1: vec2([-s.half[0], 0.0]), center2: vec2([s.half[0], 0.0]), radius: s.half[1] }
}

fn b2_box(s: &Shape) -> b2Polygon {
    unsafe { b2MakeBox(s.half[0], s.half[1]) }
}

fn b2_octagon(s: &Shape) -> b2Polygon {
    unsafe { b2MakePolygon(&b2ComputeHull(s.octagon().map(vec2).as_ptr(), 8), 0.0) }
}

fn b2_proxy(polygon: b2Polygon) -> b2ShapeProxy {
    unsafe { b2MakeProxy(polygon.vertices.as_ptr(), polygon.count, 0.0) }
}

fn b2_collide<'a, A: 'a, B: 'a, T>(
    scene: &'a NearPairs,
    (make_a, make_b): (Make<A>, Make<B>),
    collide: unsafe extern "C" fn(*const A, *const B, b2Transform) -> b2LocalManifold,
    answer: impl Fn(Option<Contact>) -> T + 'a,
) -> Contender<'a, T> {
    let prepare = |p: &Pair| (b2_pose(&p.a), make_a(&p.a), b2_pose(&p.b), make_b(&p.b));
    scene.contender("box2d-collide", prepare, move |(pose_a, a, pose_b, b)| {
        let m = unsafe { collide(a, b, b2_relative(pose_a, pose_b)) };
        let deepest = m.points[(m.pointCount == 2 && m.points[1].separation < m.points[0].separation) as usize];
        let normal = [m.normal.x, m.normal.y];
        let point = [deepest.point.x, deepest.point.y];
        let depth = -deepest.separation;
        answer((m.pointCount > 0 && depth >= 0.0).then_some(Contact { normal, point, depth }))
    })
}

fn box2d<'a, T>(scene: &'a NearPairs, answer: impl Fn(Option<Contact>) -> T + 'a) -> Contender<'a, T> {
    match scene.kinds {
        [Circle, _] => b2_collide(scene, (b2_circle, b2_circle), b2CollideCircles, answer),
        [_, Circle] => b2_collide(scene, (b2_box, b2_circle), b2CollidePolygonAndCircle, answer),
        [Capsule, _] => b2_collide(scene, (b2_capsule, b2_capsule), b2CollideCapsules, answer),
        [Octagon, _] => b2_collide(scene, (b2_octagon, b2_octagon), b2CollidePolygons, answer),
        _ => b2_collide(scene, (b2_box, b2_box), b2CollidePolygons, answer),
    }
}

fn b2_distance(scene: &NearPairs, make: fn(&Shape) -> b2Polygon) -> Contender<'_, bool> {
    let prepare = |p: &Pair| (b2_pose(&p.a), b2_proxy(make(&p.a)), b2_pose(&p.b), b2_proxy(make(&p.b)));
    scene.contender("box2d-distance", prepare, |(pose_a, a, pose_b, b)| {
        let input = b2DistanceInput { proxyA: *a, proxyB: *b, transform: b2_relative(pose_a, pose_b), useRadii: false };
        let mut cache = b2SimplexCache { count: 0, indexA: [0; 3], indexB: [0; 3] };
        unsafe { b2ShapeDistance(&input, &mut cache, std::ptr::null_mut(), 0).distance < 1e-4 }
    })
}

pub fn overlap(s: &NearPairs) -> Vec<Contender<'_, bool>> {
    let mut field = match s.kinds {
        [Circle, _] => vec![
            s.contender("bevy", |p| (bevy_circle(&p.a), bevy_circle(&p.b)), |(a, b)| a.intersects(b)),
            s.contender(
                "parry",
                |p| (Vector::from(p.a.center), ball(&p.a), Vector::from(p.b.center), ball(&p.b)),
                |(at_a, a, at_b, b)| intersection_test_ball_ball(*at_b - *at_a, a, b),
            ),
        ],
        [_, Circle] => vec![
            s.contender("bevy", |p| (bevy_rect(&p.a.aabb()), bevy_circle(&p.b)), |(a, b)| a.intersects(b)),
            parry(s, "parry", (cuboid, ball), |pose, a, b| intersection_test_point_query_ball(pose, a, b).intersecting),
        ],
        [Rect, _] => vec![
            s.contender("bevy", |p| (bevy_rect(&p.a.aabb()), bevy_rect(&p.b.aabb())), |(a, b)| a.intersects(b)),
            s.contender("parry", |p| (aabb(&p.a.aabb()), aabb(&p.b.aabb())), |(a, b)| a.intersects(b)),
        ],
        [Capsule, _] => vec![
            parry(s, "parry-gjk", (capsule, capsule), intersection_test_support_map_support_map),
            parry(s, "parry-segments", (capsule, capsule), |pose, a, b| {
                distance_segment_segment(pose, &a.segment, &b.segment) <= a.radius + b.radius
            }),
        ],
        [RotatedBox, _] => {
            vec![parry(s, "parry", (cuboid, cuboid), intersection_test_cuboid_cuboid), b2_distance(s, b2_box)]
        }
        [Octagon, _] => vec![
            parry(s, "parry-gjk", (polygon, polygon), intersection_test_support_map_support_map),
            b2_distance(s, b2_octagon),
        ],
    };
    field.push(box2d(s, |contact| contact.is_some()));
    field
}

pub fn contact(s: &NearPairs) -> Vec<Contender<'_, Option<Contact>>> {
    let mut field = match s.kinds {
        [Circle, _] => vec![parry(s, "parry", (ball, ball), |p, a, b| from_parry(contact_ball_ball(p, a, b, 0.0)))],
        [_, Circle] => {
            vec![parry(s, "parry", (cuboid, ball), |p, a, b| from_parry(contact_convex_polyhedron_ball(p, a, b, 0.0)))]
        }
        [Rect | RotatedBox, _] => vec![
            parry_manifold(s, cuboid, |p, a, b, m| contact_manifold_cuboid_cuboid(p, a, b, 0.0, m)),
            // Not `contact_cuboid_cuboid`: it misses most overlaps, and parry's own dispatcher avoids it.
            parry(s, "parry", (cuboid, cuboid), |p, a, b| from_parry(contact_support_map_support_map(p, a, b, 0.0))),
        ],
        [Capsule, _] => {
            vec![parry_manifold(s, capsule, |p, a, b, m| contact_manifold_capsule_capsule(p, a, b, 0.0, m))]
        }
        [Octagon, _] => vec![
            parry(s, "parry", (polygon, polygon), |p, a, b| from_parry(contact_support_map_support_map(p, a, b, 0.0))),
            parry_manifold(s, polygon, |p, a, b, m| contact_manifold_pfm_pfm(p, a, 0.0, None, b, 0.0, None, 0.0, m)),
        ],
    };
    field.push(box2d(s, |contact| contact));
    field
}

/// Box against box; the answer is the fraction of `travel` at first touch.
pub fn cast(s: &NearPairs) -> Vec<Contender<'_, Option<f32>>> {
    let mut field = vec![
        s.contender(
            "parry",
            |p| (p.a.pose(), cuboid(&p.a), p.b.pose(), cuboid(&p.b), Vector::from(p.travel)),
            |(pose_a, a, pose_b, b, travel)| {
                let options = ShapeCastOptions::with_max_time_of_impact(1.0);
                let pose = pose_a.inv_mul(pose_b);
                let travel = pose_a.rotation.inverse() * *travel;
                cast_shapes_support_map_support_map(&pose, travel, a, b, options).map(|hit| hit.time_of_impact)
            },
        ),
        s.contender(
            "box2d",
            |p| (b2_pose(&p.a), b2_proxy(b2_box(&p.a)), b2_pose(&p.b), b2_proxy(b2_box(&p.b)), p.travel),
            |(pose_a, a, pose_b, b, [x, y])| {
                let input = b2ShapeCastPairInput {
                    proxyA: *a,
                    proxyB: *b,
                    transform: b2_relative(pose_a, pose_b),
                    translationB: b2_unrotate(pose_a.q, *x, *y),
                    maxFraction: 1.0,
                    canEncroach: false,
                };
                let output = unsafe { b2ShapeCast(&input) };
                output.hit.then_some(output.fraction)
            },
        ),
    ];
    if s.kinds[0] == Rect {
        let prepare = |p: &Pair| {
            let (dir, length) = Dir2::new_and_length(p.travel.into()).expect("non-zero travel");
            (bevy_rect(&p.a.aabb()), AabbCast2d::new(bevy_rect(&p.b.aabb()), Vec2::ZERO, dir, length), length)
        };
        field.push(s.contender("bevy", prepare, |(a, cast, length)| cast.aabb_collision_at(*a).map(|t| t / length)));
    }
    field
}

fn filter_slice<'a, P: 'a, R: 'a>(
    name: &str,
    probes: Vec<P>,
    rects: Vec<R>,
    test: impl Fn(&P, &R) -> bool + 'a,
) -> Contender<'a, u32> {
    contender(name, move |out| {
        for probe in &probes {
            out.extend(rects.iter().zip(0..).filter(|(rect, _)| test(probe, rect)).map(|(_, i)| i));
        }
    })
}

/// Each probe against a whole slice of rects; the answer is the indices hit.
pub fn slice<'a>(probes: &[Shape], round: bool, rects: &[Aabb]) -> Vec<Contender<'a, u32>> {
    let bevy_rects = rects.iter().map(bevy_rect).collect();
    if round {
        return vec![filter_slice("bevy", probes.iter().map(bevy_circle).collect(), bevy_rects, |p, r| {
            p.intersects(r)
        })];
    }
    let boxes: Vec<_> = probes.iter().map(Shape::aabb).collect();
    let parry_probes = boxes.iter().map(aabb).collect();
    let parry_rects = rects.iter().map(aabb).collect();
    vec![
        filter_slice("bevy", boxes.iter().map(bevy_rect).collect(), bevy_rects, |p, r| p.intersects(r)),
        filter_slice("parry", parry_probes, parry_rects, |p, r| p.intersects(r)),
    ]
}
