use crate::*;

#[track_caller]
fn assert_refused(text: &str, expected: &str) {
    let error = load_files(&Loader::new().solid("L"), &[("map", text)]).map(|_| ()).unwrap_err().to_string();
    assert!(error.starts_with("map:") && error.contains(expected), "{error}");
}

fn with_layer(body: &str) -> String {
    tmx(ORTHOGONAL, &format!("{TILESET}{}{body}", layer(1, &[0])))
}

fn with_data(side: u64, attributes: &str, data: &str) -> String {
    with_layer(&format!("\n<layer name='Bad' width='{side}' height='{side}'><data {attributes}>{data}</data></layer>"))
}

#[test]
fn data_must_fit_its_layer() {
    let expected = r#"map:3: layer "Bad": the data is too short: it has 3 cells, not the 4 of 2 × 2"#;
    assert_refused(&with_data(2, "encoding='csv'", "1,1,1"), expected);
    assert_refused(&with_data(2, "encoding='csv'", "1,1,1,1,1"), "too long");
    assert_refused(&with_data(2, "encoding='csv'", "1,,1,1,1"), "is not a tile's number");
    assert_refused(&with_data(2, "", "<tile/>"), "too short");
    assert_refused(&with_data(2, "encoding='base64'", "AAAA"), "middle of a cell");
    assert_refused(&with_data(2, "encoding='base64'", "!!!!"), "not valid base64");
    assert_refused(&with_data(2, "encoding='base64' compression='lzma'", ""), r#"compression "lzma" is not supported"#);
}

#[test]
fn bad_json_data_names_its_layer() {
    let cases = [("[1]", "the data is too short"), ("7", "the data is too short"), ("[1, -1]", r#""-1" in the data"#)];
    for (data, cause) in cases {
        let json = format!(
            r#"{{"orientation": "orthogonal", "tilewidth": 8, "tileheight": 8,
            "layers": [{{"type": "tilelayer", "name": "L", "width": 2, "height": 1, "data": {data}}}]}}"#
        );
        assert_refused(&json, &format!(r#"layer "L": {cause}"#));
    }
}

#[test]
fn compressed_data_that_inflates_too_far_or_is_corrupt_is_refused() {
    for compression in ["gzip", "zlib", "zstd"] {
        let map =
            |bytes: &[u8]| with_data(2, &format!("encoding='base64' compression='{compression}'"), &base64(bytes));
        assert_refused(&map(&compressed(&[0; 100_000], compression)), "too long");
        let mut bytes = compressed(&[1, 2, 3, 4], compression);
        assert_refused(&map(&bytes[..bytes.len() - 2]), "the compressed data is damaged");
        *bytes.last_mut().unwrap() ^= 1;
        assert_refused(&map(&bytes), "the compressed data is damaged");
    }
}

#[test]
fn vast_sizes_are_refused() {
    assert_refused(&with_data(4_000_000_000, "encoding='csv'", "1"), "width must be a whole number from 0 to 65536");
    assert_refused(&with_data(60_000, "encoding='csv'", "1"), "limit of 67108864 cells");
    assert_refused(&with_layer("<tileset firstgid='9' tilewidth='8' tilecount='4000000000'/>"), "tilecount must be");
    let chunk = "<chunk x='2147483647' y='0' width='2' height='1'>1,1</chunk>";
    assert_refused(&with_data(2, "encoding='csv'", chunk), "x must be a whole number");
}

#[test]
fn a_small_file_cannot_ask_for_endless_bodies() {
    let points: String = (0..5_000).map(|x| format!("{x},0 ")).collect();
    let tile = format!("<tile id='0'><objectgroup><object><polyline points='{points}'/></object></objectgroup></tile>");
    let tileset = format!("<tileset firstgid='1' tilewidth='16' tileheight='16'>{tile}</tileset>");
    assert_refused(&tmx(ORTHOGONAL, &(tileset + &layer(50, &[1; 2_500]))), "limit of 8388608 bodies");

    let star: String = (0..1_001).map(|step| (step as f32 * 3.0).sin_cos()).map(|(x, y)| format!("{x},{y} ")).collect();
    let object = format!("<objectgroup><object id='4'><polygon points='{star}'/></object></objectgroup>");
    assert_refused(&with_layer(&object), "object 4: polygons cross themselves more than the limit");
}

#[test]
fn overlapping_chunks_are_refused() {
    let chunk = |x, y| format!("<chunk x='{x}' y='{y}' width='2' height='2'>1,1,1,1</chunk>");
    assert_refused(
        &with_data(2, "encoding='csv'", &(chunk(1, 0) + &chunk(0, 1))),
        "the chunk at (0, 1) overlaps another",
    );
}

#[test]
fn deep_nesting_is_refused_in_both_formats() {
    assert_refused(
        &with_layer(&("<group>".repeat(50_000) + &"</group>".repeat(50_000))),
        "nested deeper than the limit",
    );
    let json = r#"{"type": "group", "layers": ["#.repeat(50_000) + &"]}".repeat(50_000);
    assert_refused(&json, "nested deeper than the limit");
}

#[test]
fn bad_numbers_name_their_object() {
    for bad in ["NaN", "inf", "1e400", "1e39", "1,5", ""] {
        let object = |inside: String| {
            with_layer(&format!("<objectgroup name='O'><object id='7' {inside}</object></objectgroup>"))
        };
        assert_refused(
            &object(format!("rotation='{bad}'>")),
            r#"layer "O": object 7: rotation must be a finite number"#,
        );
        assert_refused(&object(format!("><polygon points='0,0 {bad},1 2,2'/>")), "object 7: the polygon point");
    }
    let json = |x| {
        format!(
            r#"{{"orientation": "orthogonal", "tilewidth": 8, "tileheight": 8, "layers": [{{"type": "group", "name": "L"}},
            {{"type": "objectgroup", "objects": [{{"id": 7, "x": {x}}}]}}]}}"#
        )
    };
    assert_refused(&json("null"), "object 7: x must be a finite number");
    for bad in ["NaN", "nan", "-Infinity", "inf"] {
        assert_refused(&json(bad), "; numbers must be finite, not NaN or Infinity");
    }
}

#[test]
fn what_is_not_understood_is_refused_by_name() {
    assert_refused(&tmx("orientation='triangular'", ""), r#"orientation "triangular" is not supported"#);
    assert_refused(&with_layer("<objectgroup><object><spline/></object></objectgroup>"), r#"the shape "spline""#);
    assert_refused(r#"{"layers": [{"type": "voxels"}]}"#, r#"type "voxels" is not supported"#);
    assert_refused(TILESET, r#"expected a Tiled map, but the file holds a "tileset""#);
    assert_refused(&tmx(ORTHOGONAL, &layer(2, &[0, 5])), "cell (1, 0): gid 5 belongs to no tileset");
    assert_refused("<!DOCTYPE map [<!ENTITY a 'b'>]><map>&a;</map>", r#"unknown entity "a""#);
}

#[test]
fn malformed_xml_is_explained() {
    assert_refused("<map>\n<layer></map>", "map:2: malformed XML: expected `</layer>`, but `</map>` was found");
    assert_refused("<map><layer wid", "the file may be cut off");
    assert_refused("<map name='a & b'/>", "`;`");
}

#[test]
fn a_file_cut_off_anywhere_is_refused() {
    let json =
        r#"{"orientation": "orthogonal", "tilewidth": 8, "tileheight": 8, "layers": [{"type": "group", "name": "L"}]}"#;
    for text in [&with_layer(""), json] {
        load_solid(text);
        (0..text.len()).for_each(|end| assert_refused(&text[..end], ""));
    }
}

#[test]
fn broken_references_name_both_files() {
    let map = tmx(ORTHOGONAL, "<objectgroup><object template='a.tx'/></objectgroup>");
    let error = |others: &[(&str, &str)]| {
        load_files(&Loader::new(), &[&[("map", &*map)], others].concat()).unwrap_err().to_string()
    };
    assert_eq!(error(&[]), "a.tx: cannot read the template: entity not found (used by map)");
    let own = "<template>\n<object template='./a.tx'/></template>";
    assert_eq!(error(&[("a.tx", own)]), r#"a.tx:2: object: the template "./a.tx" refers to itself (used by map)"#);
    let template = "<template><tileset firstgid='1' source='b.tsx'/><object gid='1'/></template>";
    let tileset = "<tileset><tile id='0'><objectgroup><object template='a.tx'/></objectgroup></tile></tileset>";
    assert!(error(&[("a.tx", template), ("b.tsx", tileset)]).contains("refers to itself"));

    let endless = |path: &Path| {
        Ok(if path == Path::new("map") { &map } else { "<template><object template='x/a'/></template>" }.into())
    };
    assert!(Loader::new().load_with("map", endless).unwrap_err().to_string().contains("more than 16 deep"));
}
