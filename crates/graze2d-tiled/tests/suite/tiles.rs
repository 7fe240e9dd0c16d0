use crate::*;

fn tile_map(attributes: &str, width: usize, gids: &[u32]) -> String {
    tmx(attributes, &format!("{TILESET}{}", layer(width, gids)))
}

#[test]
fn the_axes_are_swapped_before_the_other_flips() {
    let expected = [
        (0, rect(1.0, 2.0, 4.0, 3.0)),
        (TURN_120, rect(1.0, 2.0, 4.0, 3.0)),
        (FLIP_X, rect(11.0, 2.0, 4.0, 3.0)),
        (FLIP_Y, rect(1.0, 11.0, 4.0, 3.0)),
        (FLIP_X | FLIP_Y, rect(11.0, 11.0, 4.0, 3.0)),
        (DIAGONAL, rect(2.0, 1.0, 3.0, 4.0)),
        (DIAGONAL | FLIP_X, rect(11.0, 1.0, 3.0, 4.0)),
        (DIAGONAL | FLIP_Y, rect(2.0, 11.0, 3.0, 4.0)),
        (DIAGONAL | FLIP_X | FLIP_Y, rect(11.0, 11.0, 3.0, 4.0)),
    ];
    for (flags, shape) in expected {
        assert_eq!(shapes(load(&tile_map(ORTHOGONAL, 1, &[2 | flags]))), [shape], "{flags:x}");
    }
}

#[test]
fn on_a_hexagonal_map_both_turn_flags_make_a_half_turn() {
    let attributes = r#"orientation="hexagonal" tilewidth="16" tileheight="16" hexsidelength="8""#;
    assert_eq!(shapes(load(&tile_map(attributes, 1, &[2 | DIAGONAL | TURN_120]))), [rect(11.0, 11.0, 4.0, 3.0)]);
}

#[test]
fn a_large_tile_stands_on_the_bottom_left_of_its_cell() {
    let placed = |attributes: &str, flags: u32| {
        let tileset = format!(
            r#"<tileset firstgid="1" tilewidth="32" tileheight="64" {attributes}><tileoffset x="4" y="8"/>
            <tile id="0"><objectgroup><object width="32" height="64"/></objectgroup></tile></tileset>"#
        );
        shapes(load(&tmx(ORTHOGONAL, &(tileset + &layer(2, &[0, 1 | flags])))))
    };
    assert_eq!(placed("", 0), [rect(20.0, -40.0, 32.0, 64.0)]);
    assert_eq!(placed("", DIAGONAL), [rect(20.0, -8.0, 64.0, 32.0)]);
    assert_eq!(placed(r#"tilerendersize="grid""#, 0), [rect(18.0, 2.0, 16.0, 16.0)]);
}

#[test]
fn shapes_drawn_on_an_isometric_tile_grid_are_projected() {
    let tileset = r#"<tileset firstgid="1" tilewidth="32" tileheight="48"><grid orientation="isometric" width="32" height="16"/>
        <tile id="0"><objectgroup><object width="16" height="16"/></objectgroup></tile></tileset>"#;
    let map = tmx(r#"orientation="isometric" tilewidth="32" tileheight="16""#, &format!("{tileset}{}", layer(1, &[1])));
    assert_eq!(shapes(load(&map)), [polygon([[64, 0], [80, 8], [64, 16], [48, 8]])]);
}

#[test]
fn only_solid_layers_fill_cells_and_tiles_with_shapes_keep_them() {
    let map = tile_map(ORTHOGONAL, 3, &[1, 1 | FLIP_X, 2, 1, 1, 0]);
    assert_eq!(shapes(load(&map)), [rect(33.0, 2.0, 4.0, 3.0)]);
    assert_eq!(shapes(load_solid(&map)), [rect(33.0, 2.0, 4.0, 3.0), rect(0.0, 0.0, 32.0, 32.0)]);
}

#[test]
fn a_solid_block_is_one_rect_across_chunks() {
    let chunk = |x, y| format!(r#"<chunk x="{x}" y="{y}" width="2" height="2">1,3,4,1</chunk>"#);
    let chunks = [chunk(0, 0), chunk(-2, -2), chunk(0, -2), chunk(-2, 0)].concat();
    let body = format!(r#"{TILESET}<layer name="L"><data encoding="csv">{chunks}</data></layer>"#);
    let map = load_solid(&tmx(&format!(r#"{ORTHOGONAL} infinite="1""#), &body));
    assert_eq!(map.bodies[0].source.cell(), Some([-2, -2]));
    assert_eq!(shapes(map), [rect(-32.0, -32.0, 64.0, 64.0)]);
}

#[test]
fn merged_rects_cover_each_solid_cell_once_in_every_small_layer() {
    for bits in 0..1 << 12 {
        let gids: Vec<u32> = (0..12).map(|cell| bits >> cell & 1).collect();
        let map = load_solid(&tile_map(ORTHOGONAL, 4, &gids));
        for (cell, &gid) in gids.iter().enumerate() {
            let center = [cell % 4, cell / 4].map(|index| index as f32 * 16.0 + 8.0);
            assert_eq!(map.bodies.iter().filter(|body| body.shape.contains_point(center)).count(), gid as usize);
        }
    }
}

#[test]
fn cells_merge_only_with_cells_of_the_same_class_and_properties() {
    let tileset = r#"<tileset firstgid="1" tilewidth="16" tileheight="16"><tile id="1" type="ice"/><tile id="2" type="ice"/></tileset>"#;
    let map = load_solid(&tmx(ORTHOGONAL, &format!("{tileset}{}", layer(4, &[1, 4, 2, 3]))));
    assert_eq!(map.bodies.iter().map(|body| body.source.class()).collect::<Vec<_>>(), ["", "ice"]);
    assert_eq!(shapes(map), [rect(0.0, 0.0, 32.0, 16.0), rect(32.0, 0.0, 32.0, 16.0)]);
}

#[test]
fn neighbours_share_edges_despite_awkward_scales_and_offsets() {
    let tileset = r#"<tileset firstgid="1" tilewidth="49" tileheight="49" tilerendersize="grid">
        <tile id="0"><objectgroup><object width="49" height="49"/></objectgroup></tile></tileset>"#;
    let gids: Vec<u32> = (0..300).map(|cell| 1 | (cell % 8) << 29).collect();
    for offset in ["0", "0.1", "-32", "-1234.567"] {
        let body = format!(r#"{tileset}<group offsetx="{offset}">{}</group>"#, layer(300, &gids));
        let found = shapes(load(&tmx(ORTHOGONAL, &body)));
        assert_eq!(found.len(), 300);
        for [left, right] in found.array_windows().map(|pair| pair.each_ref().map(Shape::bounds)) {
            assert_eq!((left.max().x, left.min().y, left.max().y), (right.min().x, 0.0, 16.0));
        }
    }
}

#[test]
fn full_cells_have_the_outline_of_their_grid() {
    let solid = |attributes: &str, gids: &[u32]| {
        let map = load_solid(&tile_map(&format!(r#"tilewidth="32" tileheight="16" {attributes}"#), 2, gids));
        (<[f32; 2]>::from(map.size), shapes(map))
    };
    let parallelogram = polygon([[64, 0], [96, 16], [80, 24], [48, 8]]);
    assert_eq!(solid(r#"orientation="isometric""#, &[1, 1, 0, 0]), ([128.0, 64.0], vec![parallelogram]));
    let diamond = polygon([[64, 8], [80, 16], [64, 24], [48, 16]]);
    assert_eq!(solid(r#"orientation="staggered" staggerindex="odd""#, &[0, 0, 0, 1]), ([144.0, 40.0], vec![diamond]));
    let hexagon = polygon([[10, 8], [22, 8], [32, 16], [22, 24], [10, 24], [0, 16]]);
    let attributes = r#"orientation="hexagonal" staggeraxis="x" staggerindex="even" hexsidelength="12""#;
    assert_eq!(solid(attributes, &[1, 0, 0, 0]), ([98.0, 72.0], vec![hexagon]));
}

#[test]
fn a_tile_past_the_end_of_its_tileset_is_a_warning() {
    let tileset = r#"<tileset firstgid="1" name="set" tilewidth="16" tileheight="16" tilecount="2"/>"#;
    let map = load(&tmx(ORTHOGONAL, &format!("{tileset}{}", layer(3, &[2, 3, 4]))));
    assert_eq!(
        map.warnings[..1],
        [r#"map: layer "L": cell (1, 0): there is no tile 2 of tileset "set", which has 2 tiles"#]
    );
}
