//! Bodies that follow a parent.

use super::{add, block, platformer};
use crate::random::Rng;
use graze2d::{Body, BodyId, Circle, Error, EventKind, Mover, Pose, Rect, Rotation, Vec2, World};

fn ball(at: [f32; 2]) -> Body {
    Body::moving(Circle::new([0.0, 0.0], 1.0)).at(at)
}

fn at(world: &World, id: BodyId) -> [f32; 2] {
    world.position(id).unwrap().into()
}

#[test]
fn a_teleport_takes_all_descendants_along_and_turns_them() {
    let mut world = World::new();
    let [parent, child, grandchild] =
        [ball([1.0, 1.0]), ball([4.0, 1.0]), Body::fixed(Vec2::ZERO).at([4.0, 3.0])].map(|body| add(&mut world, body));
    block(&mut world, 0.0, 9.0, 99.0, 99.0);
    world.attach(grandchild, child).unwrap();
    world.attach(child, parent).unwrap();
    let quarter = Rotation::from_degrees(90.0);
    world.set_pose(parent, Pose::new([10.0, 20.0], quarter)).unwrap();
    assert_eq!([at(&world, child), at(&world, grandchild)], [[10.0, 23.0], [8.0, 23.0]]);
    assert_eq!(world.body(grandchild).unwrap().rotation(), quarter);

    world.set_position(child, [10.0, 25.0]).unwrap();
    world.set_rotation(parent, Rotation::IDENTITY).unwrap();
    assert_eq!([at(&world, child), at(&world, grandchild)], [[15.0, 20.0], [15.0, 22.0]]);
}

#[test]
fn a_child_does_not_drift_however_long_its_parent_wanders() {
    let mut world = World::new();
    let rng = &mut Rng(1);
    let parent = add(&mut world, ball([0.3, 0.7]).rotated(Rotation::from_degrees(17.0)));
    let child = add(&mut world, ball([1.1, -2.3]).sensor());
    world.attach(child, parent).unwrap();
    let start = [parent, child].map(|id| world.body(id).unwrap().pose());
    for _ in 0..1000 {
        world.move_body(parent, rng.pair(-900.0, 900.0), &Mover::slide()).unwrap();
        world.set_rotation(parent, Rotation::from_degrees(rng.range(0.0, 360.0))).unwrap();
    }
    world.set_pose(parent, start[0]).unwrap();
    assert_eq!(world.body(child).unwrap().pose(), start[1]);
}

#[test]
fn kin_make_no_pairs_but_siblings_do() {
    let mut world = World::new();
    let [root, a, b, below_a] = [(); 4].map(|()| add(&mut world, ball([0.0, 0.0])));
    let mut events = Vec::new();
    let mut pairs = Vec::new();
    let mut contacts = Vec::new();
    world.events(&mut events);
    [(a, root), (b, root), (below_a, a)].into_iter().for_each(|(child, parent)| world.attach(child, parent).unwrap());
    world.contacts(&mut contacts);
    world.pairs(&mut pairs);
    pairs.sort_by_key(|pair| pair.a);
    assert!(pairs.iter().map(|pair| [pair.a, pair.b]).eq([[a, b], [b, below_a]]) && contacts.len() == 2);
    world.events(&mut events);
    assert!(events.len() == 4 && events.iter().all(|event| event.kind == EventKind::Ended));
    world.detach(b).unwrap();
    world.events(&mut events);
    assert!(events.iter().map(|event| (event.a, event.b, event.kind)).eq([(root, b, EventKind::Began)]));
}

#[test]
fn a_cycle_and_a_stale_id_are_refused_and_a_removal_frees_the_children() {
    let mut world = World::new();
    let [a, b, c] = [0.0, 5.0, 10.0].map(|x| add(&mut world, ball([x, 0.0])));
    world.attach(b, a).unwrap();
    world.attach(c, b).unwrap();
    assert_eq!([world.attach(a, c), world.attach(b, b)], [Err(Error::AttachmentCycle), Err(Error::AttachmentCycle)]);
    assert_eq!([a, b, c].map(|id| world.parent(id)), [None, Some(a), Some(b)]);
    world.remove(b).unwrap();
    let heir = add(&mut world, ball([5.0, 0.0]));
    assert_eq!([world.attach(c, b), world.detach(b)], [Err(Error::StaleBody), Err(Error::StaleBody)]);
    [a, heir].into_iter().for_each(|id| world.set_position(id, [0.0, 50.0]).unwrap());
    assert_eq!((at(&world, c), world.parent(c), world.parent(heir)), ([10.0, 0.0], None, None));
}

#[test]
fn in_a_move_only_a_solid_child_is_stopped_and_it_keeps_its_new_place() {
    let mut world = World::new();
    block(&mut world, 10.0, 2.0, 1.0, 99.0);
    let parent = add(&mut world, ball([0.0, 0.0]));
    let children = [ball([0.0, 5.0]), ball([0.0, 10.0]).sensor(), Body::fixed(Vec2::ZERO).at([0.0, 15.0])];
    let children = children.map(|body| add(&mut world, body));
    children.iter().for_each(|&child| world.attach(child, parent).unwrap());
    world.move_body(parent, [20.0, 0.0], &Mover::slide()).unwrap();
    assert_eq!(children.map(|id| at(&world, id)[0]), [9.0, 20.0, 20.0]);
    world.move_body(parent, [-2.0, 0.0], &Mover::slide()).unwrap();
    assert_eq!(children.map(|id| at(&world, id)[0]), [7.0, 18.0, 18.0]);
}

#[test]
fn a_platform_of_several_bodies_carries_and_pushes_once() {
    let mut world = World::new();
    let [deck, stern, mast] = [[0.0, -4.0, 16.0, 4.0], [16.0, -4.0, 16.0, 4.0], [30.0, 0.0, 2.0, 40.0]]
        .map(|[x, y, width, height]| block(&mut world, x, y, width, height));
    world.attach(stern, deck).unwrap();
    world.attach(mast, stern).unwrap();
    let rider = add(&mut world, Body::moving(Rect::new(12.0, 0.0, 8.0, 8.0)));
    let gull = add(&mut world, ball([34.0, 20.0]));
    let mut moved = Vec::new();
    world.move_platform(deck, [5.0, 3.0], &platformer(), &mut moved).unwrap();
    assert_eq!([at(&world, rider), at(&world, gull), at(&world, mast)], [[5.0, 3.0], [38.0, 20.0], [5.0, 3.0]]);
    assert!(moved.iter().map(|&(id, it)| (id, it.crushed)).eq([(rider, false), (gull, false)]));
}

#[test]
fn a_deck_on_a_cart_carries_its_rider_and_a_hurtbox_follows_that() {
    let mut world = World::new();
    let cart = add(&mut world, ball([0.0, -3.0]));
    let deck = block(&mut world, -8.0, -2.0, 16.0, 2.0);
    let [rider, hurtbox] = [ball([0.0, 1.0]), ball([0.0, 2.0]).sensor()].map(|body| add(&mut world, body));
    world.attach(deck, cart).unwrap();
    world.attach(hurtbox, rider).unwrap();
    world.move_body(cart, [30.0, 0.0], &platformer()).unwrap();
    assert_eq!([at(&world, rider), at(&world, hurtbox)], [[30.0, 1.0], [30.0, 2.0]]);
}

#[test]
fn a_chain_may_be_long_whichever_end_it_is_built_from() {
    for is_from_the_root in [true, false] {
        let mut world = World::new();
        let ids = world.insert_all((0..30_000u16).map(|index| ball([f32::from(index), 0.0]).sensor())).unwrap();
        let mut links: Vec<_> = ids.windows(2).collect();
        links.sort_by_key(|link| if is_from_the_root { link[0].index() } else { usize::MAX - link[0].index() });
        links.iter().for_each(|link| world.attach(link[1], link[0]).unwrap());
        world.move_body(ids[0], [0.0, 7.0], &Mover::slide()).unwrap();
        assert_eq!(at(&world, ids[29_999]), [29_999.0, 7.0]);
    }
}

#[test]
fn a_snapshot_keeps_the_family_as_it_was() {
    let mut world = World::new();
    let [parent, child] = [0.0, 5.0].map(|x| add(&mut world, ball([x, 0.0])));
    world.attach(child, parent).unwrap();
    let snapshot = world.clone();
    world.set_position(child, [9.0, 0.0]).unwrap();
    world.detach(child).unwrap();
    world.clone_from(&snapshot);
    world.set_position(parent, [0.0, 1.0]).unwrap();
    assert_eq!(at(&world, child), [5.0, 1.0]);
}
