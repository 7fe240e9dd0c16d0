//! A compound by itself.

use super::{ALL_KINDS, CONVEX_KINDS, Part, Stage, Whole, for_each_seed};
use graze2d::{Circle, Collide, Compound, Error, Grid, Polygon, Rect, Relation, Shape, Vec2};

#[test]
fn a_compound_answers_as_its_parts_do() {
    for_each_seed(120, |rng| {
        let stage = Stage::random(rng, 5.0);
        let kinds = rng.pick(&[CONVEX_KINDS, ALL_KINDS]);
        let parts: Vec<_> = (0..rng.pick(&[1, 3, 20])).map(|_| stage.local_shape(rng, kinds)).collect();
        let compound = Compound::new(parts.iter().cloned()).unwrap();
        assert!(compound.shapes().eq(parts.iter().cloned()));
        let parts = parts.iter().zip(0..).map(|(shape, part)| Part {
            number: part,
            shape: shape.placed(stage.pose),
            is_solid: true,
        });
        Whole { shape: compound.placed(stage.pose), parts: parts.collect(), stage }.check_every_query(rng);
    });
}

#[test]
fn its_contact_is_the_way_out_of_all_its_parts() {
    let halves = Compound::new([Rect::new(0.0, 0.0, 10.0, 10.0), Rect::new(10.0, 0.0, 10.0, 10.0)]).unwrap();
    let contact = Circle::new([10.5, 7.0], 1.0).contact(&halves).unwrap();
    assert_eq!((contact.normal, contact.depth), (Vec2::new(0.0, 1.0), 4.0));
    // Unlike a grid, it has only the strongest relation of its parts.
    let on_the_seam = Vec2::new(10.0, 5.0);
    assert_eq!((on_the_seam.relation(&halves), on_the_seam.contact(&halves).unwrap().depth), (Relation::Touching, 0.0));
}

#[test]
fn a_polyline_is_hit_on_the_segment_that_it_names() {
    let ground = Compound::polyline([[0.0, 0.0], [4.0, 0.0], [8.0, 4.0], [12.0, 4.0]]).unwrap();
    let hits = [2.0, 6.0, 10.0].map(|x| ground.raycast([x, 9.0], [x, -9.0]).map(|hit| (hit.part, hit.point.y)));
    assert_eq!(hits, [Some((0, 0.0)), Some((1, 2.0)), Some((2, 4.0))]);
    assert!(!ground.contains_point([8.0, 1.0]));
}

#[test]
fn bad_compounds_are_refused_by_cause() {
    assert!(matches!(Compound::new([] as [Shape; 0]), Err(Error::OutOfRange("shapes", _))));
    assert_eq!(Compound::new([Grid::new(1, 1, [1.0, 1.0]).unwrap()]), Err(Error::NestedGrid));
    assert_eq!(Compound::new([Vec2::new(f32::NAN, 0.0)]), Err(Error::NotFinite("shape")));
    assert!(matches!(Compound::polyline([[0.0, 0.0]]), Err(Error::OutOfRange("points", _))));
    assert_eq!(Compound::polyline([[0.0, 0.0], [f32::INFINITY, 0.0]]), Err(Error::VertexNotFinite(1)));
}

/// Both shapes are concave, and their edges slide along each other on the way out.
#[test]
fn a_concave_part_leaves_a_concave_polygon_by_a_tight_fit() {
    let corners = [[0.0, 0.0], [2.0, 0.0], [2.0, 1.0], [1.0, 1.0], [1.0, 2.0], [0.0, 2.0]].map(Vec2::from);
    let elbow = Polygon::new(corners).unwrap();
    let ground = Polygon::new(corners.map(|corner| corner * 4.0)).unwrap();
    // One part ends in the notch at (4, 4), and the other against an outer side.
    for (elbow_at, [x, y], push) in [([0.0, 0.0], [6.0, 3.0], [-2.0, 1.0]), ([2.0, 5.0], [2.0, 0.0], [2.0, -1.0])] {
        let shape = Compound::new([elbow.translated(elbow_at), Rect::new(x, y, 1.0, 1.0).into()]).unwrap();
        let contact = shape.contact(&ground).unwrap();
        let error = contact.normal * contact.depth - Vec2::from(push);
        assert!(error.length() <= 8.0 * f32::EPSILON, "{contact:?}");
    }
}
