use graze2d::{Capsule, Circle, Segment, Vec2};

use crate::*;

fn objects(text: &str) -> Vec<Shape> {
    shapes(load(&object_map(text)))
}

#[test]
fn each_kind_of_object_gives_its_shape_and_text_gives_none() {
    let found = objects(
        r#"<object x="1" y="2" width="3" height="4"/>
        <object x="10" y="20" width="8" height="8"><ellipse/></object>
        <object x="8" y="8" width="16" height="48"><capsule/></object>
        <object x="0" y="0" width="30" height="10"><capsule/></object>
        <object x="5" y="6"><point/></object>
        <object x="7" y="8"/>
        <object x="0" y="0" width="50" height="20"><text>Hello</text></object>
        <object x="10" y="10"><polygon points="0,0 8,0 4,6"/></object>
        <object x="10" y="10"><polyline points="0,0 8,0 8,0 8,6"/></object>"#,
    );
    let expected = [
        rect(1.0, 2.0, 3.0, 4.0),
        Circle::new([14.0, 24.0], 4.0).into(),
        Capsule::new([16.0, 16.0], [16.0, 48.0], 8.0).into(),
        Capsule::new([5.0, 5.0], [25.0, 5.0], 5.0).into(),
        Vec2::new(5.0, 6.0).into(),
        Vec2::new(7.0, 8.0).into(),
        polygon([[10, 10], [18, 10], [14, 16]]),
        Segment::new([10.0, 10.0], [18.0, 10.0]).into(),
        Segment::new([18.0, 10.0], [18.0, 16.0]).into(),
    ];
    assert_eq!(found, expected);
}

#[test]
fn objects_turn_clockwise_about_their_anchor() {
    let found = objects(
        r#"<object x="10" y="20" width="4" height="2" rotation="90"/>
        <object x="10" y="20" width="4" height="4" rotation="-270"><ellipse/></object>
        <object x="10" y="20" gid="1" width="4" height="2" rotation="90"/>"#,
    );
    assert_eq!(found[0], polygon([[10, 20], [10, 24], [8, 24], [8, 20]]));
    assert_eq!(found[1], Circle::new([8.0, 22.0], 2.0).into());
    assert_eq!(found[2], polygon([[12, 20], [12, 24], [10, 24], [10, 20]]));
}

#[test]
fn a_round_ellipse_is_a_circle_at_every_angle() {
    for degrees in 0..360 {
        let found =
            objects(&format!(r#"<object width="14.3" height="14.3" rotation="{degrees}.3"><ellipse/></object>"#));
        assert!(matches!(found[..], [Shape::Circle(circle)] if circle.radius() == 7.15), "{degrees}: {found:?}");
    }
}

#[test]
fn an_ellipse_is_within_a_tenth_of_a_pixel_of_its_polygon() {
    for [a, b] in [[3.0_f32, 1.0], [16.0, 40.0], [500.0, 20.0], [20_000.0, 15_000.0]] {
        let text = format!(r#"<object x="-{a}" y="-{b}" width="{}" height="{}"><ellipse/></object>"#, 2.0 * a, 2.0 * b);
        let [shape] = &objects(&text)[..] else { panic!() };
        assert_eq!(shape.bounds(), Rect::from_corners([-a, -b], [a, b]));
        for step in 0..3001 {
            let (sin, cos) = (step as f32 / 3001.0 * std::f32::consts::TAU).sin_cos();
            assert!(shape.distance(&Vec2::new(a * cos, b * sin)) <= 0.1 + 2.0 * a * f32::EPSILON);
            assert!(!shape.contains_point([1.001 * a * cos, 1.001 * b * sin]));
        }
    }
}

#[test]
fn flat_objects_are_segments() {
    let found = objects(
        r#"<object width="8" height="0"><ellipse/></object><object width="8" height="0" rotation="90"/>
        <object><polygon points="0,0 5,5"/></object>"#,
    );
    let ends = [[8.0, 0.0], [0.0, 8.0], [5.0, 5.0]];
    assert_eq!(found, ends.map(|end| Shape::from(Segment::new([0.0, 0.0], end))));
}

#[test]
fn a_tile_object_scales_and_flips_its_tiles_shapes() {
    let scaled = |flags| objects(&format!(r#"<object gid="{}" x="100" y="100" width="32" height="48"/>"#, 2 | flags));
    assert_eq!(scaled(0), [rect(102.0, 58.0, 8.0, 9.0)]);
    assert_eq!(scaled(FLIP_X), [rect(122.0, 58.0, 8.0, 9.0)]);
    assert_eq!(scaled(FLIP_Y), [rect(102.0, 85.0, 8.0, 9.0)]);
    assert_eq!(objects(r#"<object gid="1" x="100" y="100"/>"#), [rect(100.0, 84.0, 16.0, 16.0)]);
}

#[test]
fn a_tile_object_follows_its_tilesets_alignment_offset_and_fill_mode() {
    let placed = |attributes: &str, children: &str| {
        let tileset =
            format!(r#"<tileset firstgid="1" tilewidth="10" tileheight="10" {attributes}>{children}</tileset>"#);
        let objects = r#"<objectgroup><object gid="1" x="100" y="100" width="20" height="40"/></objectgroup>"#;
        shapes(load(&tmx(ORTHOGONAL, &(tileset + objects)))).remove(0)
    };
    let rows = [
        (["topleft", "top", "topright"], 100.0),
        (["left", "center", "right"], 80.0),
        (["bottomleft", "bottom", "bottomright"], 60.0),
    ];
    for (names, y) in rows {
        for (name, x) in names.into_iter().zip([100.0, 90.0, 80.0]) {
            assert_eq!(placed(&format!(r#"objectalignment="{name}""#), ""), rect(x, y, 20.0, 40.0), "{name}");
        }
    }
    assert_eq!(placed("", r#"<tileoffset x="1" y="2"/>"#), rect(102.0, 68.0, 20.0, 40.0));
    assert_eq!(placed(r#"fillmode="preserve-aspect-fit""#, ""), rect(100.0, 70.0, 20.0, 20.0));
}

#[test]
fn isometric_objects_are_projected_but_tile_objects_stand_upright() {
    let objects =
        r#"<objectgroup><object x="16" y="0" width="16" height="32"/><object gid="1" x="16" y="16"/></objectgroup>"#;
    let map = tmx(r#"orientation="isometric" tilewidth="32" tileheight="16""#, &format!("{TILESET}{objects}"));
    assert_eq!(shapes(load(&map)), [polygon([[80, 8], [96, 16], [64, 32], [48, 24]]), rect(56.0, 0.0, 16.0, 16.0)]);
}

#[test]
fn offsets_of_nested_groups_add_up() {
    let body = r#"<group offsetx="1" offsety="2"><group offsetx="10" offsety="20">
        <objectgroup offsetx="100" offsety="200"><object width="1" height="1"/></objectgroup></group></group>"#;
    assert_eq!(shapes(load(&tmx(ORTHOGONAL, body))), [rect(111.0, 222.0, 1.0, 1.0)]);
}

#[test]
fn a_bow_tie_becomes_two_triangles_with_a_warning() {
    let map = load(&object_map(r#"<object id="9" name="bow"><polygon points="0,0 8,8 8,0 0,8"/></object>"#));
    assert!(
        matches!(&map.warnings[..], [only] if only.starts_with(r#"map: layer "O": object 9 "bow": a polygon crosses"#))
    );
    let mut bounds: Vec<_> = map.bodies.iter().map(|body| body.shape.bounds()).collect();
    bounds.sort_by(|a, b| a.min().x.total_cmp(&b.min().x));
    assert_eq!(bounds, [Rect::new(0.0, 0.0, 4.0, 8.0), Rect::new(4.0, 0.0, 4.0, 8.0)]);
}

#[test]
fn a_ring_traced_out_and_back_keeps_its_hole() {
    let ring = "0,0 30,0 30,30 0,30 0,0 10,10 10,20 20,20 20,10 10,10";
    let map = load(&object_map(&format!(r#"<object><polygon points="{ring}"/></object>"#)));
    assert!(!covers(&map, [15.0, 15.0]));
    assert!([[5.0, 5.0], [15.0, 5.0], [25.0, 15.0], [15.0, 25.0]].iter().all(|&point| covers(&map, point)));
}

#[test]
fn scribbles_cover_just_what_they_wind_round() {
    let mut state = 7_u64;
    let mut random = |range: u64| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        ((state >> 33) % range) as f32
    };
    for round in 0..200 {
        // A coarse grid makes edges share points and stretches.
        let (range, scale) = if round % 2 == 0 { (6, 20.0) } else { (1000, 0.1) };
        let points: Vec<_> =
            (0..4 + round % 30).map(|_| Vec2::new(random(range) * scale, random(range) * scale)).collect();
        let text: Vec<_> = points.iter().map(|point| format!("{},{}", point.x, point.y)).collect();
        let map = load(&object_map(&format!(r#"<object><polygon points="{}"/></object>"#, text.join(" "))));
        let edges = || (0..points.len()).map(|index| (points[index], points[(index + 1) % points.len()]));
        for _ in 0..100 {
            let probe = Vec2::new(random(10_000) / 100.0, random(10_000) / 100.0);
            if edges().all(|(a, b)| Segment::new(a, b).distance(&probe) > 0.01) {
                let angle = |(a, b): (Vec2, Vec2)| {
                    let (a, b) = (a - probe, b - probe);
                    (a.x * b.y - a.y * b.x).atan2(a.dot(b))
                };
                let winds = edges().map(angle).sum::<f32>().abs() > 1.0;
                assert_eq!(covers(&map, probe.into()), winds, "{text:?} at {probe:?}");
            }
        }
    }
}

/// Its edges cross anew wherever a crossing is rounded, so mending could shatter it into millions of slivers.
#[test]
fn a_scribble_squashed_onto_a_slanting_line_stays_on_it_and_is_not_shattered() {
    let scribble = "8,0 8,27.9594 24,24 16,0 0,24 8,0.000083 0,16 8,24 8,16 9,0 24,24 16,24 0,8 16,24 16,8 0,8";
    let tileset = format!(
        r#"<tileset firstgid="1" tilewidth="9" tileheight="9"><tile id="0"><objectgroup>
        <object rotation="12" y="9"><polygon points="{scribble}"/></object></objectgroup></tile></tileset>"#
    );
    for (width, degrees) in [(1e-30, 2.0_f32), (1e-9, 2.0), (1e-8, 31.0), (1e-7, 45.0), (1e-6, 77.0)] {
        let object = format!(r#"<object gid="1" width="{width}" height="9" rotation="{degrees}"/>"#);
        let map = load(&tmx(ORTHOGONAL, &format!("{tileset}<objectgroup>{object}</objectgroup>")));
        assert!((1..5_000).contains(&map.bodies.len()), "{} pieces at {width}", map.bodies.len());
        let line = Segment::new([0.0, 0.0], Vec2::new(-degrees.to_radians().sin(), degrees.to_radians().cos()) * 40.0);
        assert!(map.bodies.iter().all(|body| body.shape.distance(&line) < 0.001));
    }
}
