use crate::*;

const GIDS: [u32; 4] = [0, 2, 2 | FLIP_X, 1];

fn expected() -> [Shape; 2] {
    [rect(17.0, 2.0, 4.0, 3.0), rect(11.0, 18.0, 4.0, 3.0)]
}

#[test]
fn every_encoding_of_tmx_data_reads_alike_whole_or_in_chunks() {
    let elements = GIDS.map(|gid| if gid == 0 { "<tile/>".into() } else { format!("\n <tile gid='{gid}'></tile>") });
    let mut forms =
        vec![(String::new(), elements.concat()), ("encoding='csv'".into(), format!("\r\n{},\r\n", csv(&GIDS)))];
    for compression in ["", "gzip", "zlib", "zstd"] {
        let text = format!("\n {} \n", base64(&compressed(&GIDS, compression)));
        forms.push((format!("encoding='base64' compression='{compression}'"), text));
    }
    for (attributes, data) in forms {
        for data in [format!("<chunk x='0' y='0' width='2' height='2'>{data}</chunk>"), data] {
            let layer = format!("<layer width='2' height='2'><data {attributes}>{data}</data></layer>");
            assert_eq!(shapes(load(&tmx(ORTHOGONAL, &format!("{TILESET}{layer}")))), expected(), "{layer}");
        }
    }
}

#[test]
fn every_encoding_of_json_data_reads_alike_with_tilesets_old_and_new() {
    let group = r#""objectgroup": {"type": "objectgroup", "objects": [{"x": 1, "y": 2, "width": 4, "height": 3}]}"#;
    let mut forms = vec![(String::new(), format!("[{}]", csv(&GIDS)))];
    for compression in ["", "gzip", "zlib", "zstd"] {
        let text = format!("\"{}\"", base64(&compressed(&GIDS, compression)).replace('/', "\\/"));
        forms.push((format!(r#""encoding": "base64", "compression": "{compression}","#), text));
    }
    for (keys, data) in forms {
        let whole = format!(r#""data": {data}, "width": 2, "height": 2"#);
        for data in [format!(r#""chunks": [{{"x": 0, "y": 0, {whole}}}]"#), whole] {
            for tiles in [format!(r#"[{{"id": 1, {group}}}]"#), format!(r#"{{"1": {{{group}}}}}"#)] {
                let map = format!(
                    r#"{{"layers": [{{{keys} {data}, "type": "tilelayer"}}], "orientation": "orthogonal", "tilewidth": 16,
                    "tileheight": 16, "tilesets": [{{"firstgid": 1, "tilewidth": 16, "tileheight": 16, "tiles": {tiles}}}]}}"#
                );
                assert_eq!(shapes(load(&map)), expected(), "{map}");
            }
        }
    }
}

#[test]
fn json_objects_read_as_their_tmx_twins() {
    let json = r#"{"orientation": "orthogonal", "tilewidth": 16, "tileheight": 16, "layers": [
      {"type": "imagelayer", "image": "sky.png"},
      {"type": "group", "offsetx": 5, "layers": [{"type": "objectgroup", "objects": [
        {"x": 1, "y": 2, "width": 8, "height": 4, "ellipse": true, "rotation": 30},
        {"width": 8, "height": 4, "capsule": true, "ellipse": false}, {"x": 3, "point": true, "gid": null, "polygon": null, "name": null},
        {"width": 8, "height": 4, "text": {"text": "Hello"}},
        {"polygon": [{"x": 0, "y": 0}, {"x": 8, "y": 0}, {"x": 4, "y": 6.5}]},
        {"polyline": [{"x": 0, "y": 0}, {"x": 8, "y": 0}]}]}]}]}"#;
    let xml = r#"<group offsetx="5"><objectgroup><object x="1" y="2" width="8" height="4" rotation="30"><ellipse/></object>
        <object width="8" height="4"><capsule/></object><object x="3"><point/></object>
        <object><polygon points="0,0 8,0 4,6.5"/></object><object><polyline points="0,0 8,0"/></object></objectgroup></group>"#;
    assert_eq!(shapes(load(json)).len(), 5);
    assert_eq!(shapes(load(json)), shapes(load(&tmx(ORTHOGONAL, xml))));
}

#[test]
fn text_is_utf_8_or_what_its_mark_says() {
    let body = object_map("\r\n<object name='caf\u{e9}' width='1' height='2'/>\r\n");
    let plain = format!("<?xml version='1.0' encoding='UTF-8'?>\r\n<!DOCTYPE map SYSTEM 'map.dtd'>{body}");
    let marked = format!("\u{FEFF}{plain}");
    let wide = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    for bytes in
        [plain.clone().into(), marked.clone().into(), wide(&marked, u16::to_le_bytes), wide(&marked, u16::to_be_bytes)]
    {
        let map = Loader::new().load_bytes("map", bytes).unwrap();
        assert_eq!((map.bodies[0].source.name(), map.warnings.len()), ("café", 0));
    }
    let latin = plain.chars().map(|character| character as u8).collect();
    let utf_32 = marked.chars().map(u32::from).flat_map(u32::to_le_bytes).collect();
    for bytes in [latin, utf_32, wide(&plain.replace('é', "e"), u16::to_le_bytes)] {
        let error = Loader::new().load_bytes("map", bytes).unwrap_err().to_string();
        assert!(error.starts_with("map: ") && error.contains("save it as UTF-8"), "{error}");
    }
}

#[test]
fn references_are_relative_to_their_file_in_either_format_and_each_is_read_once() {
    let objects = r#"<objectgroup><object template="..\things\crate.tj" y="16"/>
        <object template="../things/./crate.tj" y="32" width="32" height="32"/></objectgroup>"#;
    let files = [
        ("assets/maps/a.tmx", &*tmx(ORTHOGONAL, objects)),
        (
            "assets/things/crate.tj",
            r#"{"type": "template", "tileset": {"firstgid": 5, "source": "../set.tsx"}, "object": {"gid": 6}}"#,
        ),
        ("assets/set.tsx", TILESET),
    ];
    let mut asked = Vec::new();
    let map = Loader::new().load_with(files[0].0, |path| {
        asked.push(path.to_owned());
        Ok(files[asked.len() - 1].1.into())
    });
    assert_eq!(asked, files.map(|file| Path::new(file.0)));
    assert_eq!(shapes(map.unwrap()), [rect(1.0, 2.0, 4.0, 3.0), rect(2.0, 4.0, 8.0, 6.0)]);
}

#[test]
fn an_infinite_layer_without_chunks_starts_where_it_says() {
    let text = r#"{"orientation": "orthogonal", "infinite": true, "tilewidth": 8, "tileheight": 8,
      "tilesets": [{"firstgid": 1, "tilewidth": 8}],
      "layers": [{"type": "tilelayer", "name": "L", "startx": -3, "starty": 5, "width": 2, "height": 1, "data": [0, 1]}]}"#;
    assert_eq!(shapes(load_solid(text)), [rect(-16.0, 40.0, 8.0, 8.0)]);
}

#[test]
fn bare_lists_and_infinite_floats_are_properties() {
    use graze2d_tiled::Property::{Float, Int, List, String};
    let text = r#"{"orientation": "orthogonal", "tilewidth": 8, "tileheight": 8,
      "properties": {"loot": [1, ["a"], {"type": "float", "value": 2}]}, "propertytypes": {"loot": "list"}}"#;
    assert_eq!(load(text).properties["loot"], List(vec![Int(1), List(vec![String("a".into())]), Float(2.0)]));
    let text = tmx(ORTHOGONAL, r#"<properties><property name="hp" type="float" value="-inf"/></properties>"#);
    assert_eq!(load(&text).properties["hp"], Float(f64::NEG_INFINITY));
}

#[test]
fn a_tileset_whose_image_was_not_found_lacks_no_tiles() {
    let tileset = r#"<tileset firstgid="1" tilewidth="16" tilecount="0"><image source="gone.png"/></tileset>"#;
    assert_eq!(load_solid(&tmx(ORTHOGONAL, &format!("{tileset}{}", layer(1, &[9])))).warnings, [""; 0]);
}

/// The editor takes (x, y) to (x + y × skewx / tileheight, y + x × skewy / tilewidth), but does not skew a tile's image.
#[test]
fn an_oblique_map_skews_cells_and_objects_but_not_tiles() {
    let objects =
        r#"<objectgroup><object x="16" y="32" width="8" height="4"/><object gid="2" x="16" y="32"/></objectgroup>"#;
    let body = format!("{TILESET}{}{objects}", layer(3, &[0, 0, 0, 1, 1, 2]));
    let map = load_solid(&tmx(r#"orientation="oblique" skewx="8" skewy="-4" tilewidth="16" tileheight="16""#, &body));
    assert_eq!(map.size, [96.0, 80.0].into());
    let cells = polygon([[8, 16], [40, 8], [48, 24], [16, 32]]);
    let object = polygon([[32, 28], [40, 26], [42, 30], [34, 32]]);
    assert_eq!(shapes(map), [rect(49.0, 10.0, 4.0, 3.0), cells, object, rect(33.0, 14.0, 4.0, 3.0)]);
}
