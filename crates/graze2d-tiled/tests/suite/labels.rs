use graze2d_tiled::{Properties, Property};

use crate::*;

#[test]
fn properties_of_every_type_read_alike_from_both_formats() {
    let xml = "<properties><property name='b' type='bool' value='true'/><property name='i' type='int' value='-3'/>
        <property name='f' type='float' value='2'/><property name='s'>&lt;玩家&#62;\r\ntwo</property>
        <property name='c' type='color' value='#ff102030'/><property name='p' type='file' value='a.ogg'/>
        <property name='o' type='object' value='4'/><property name='l' type='list'><item type='int' value='1'/></property>
        <property name='k' type='class'><properties><property name='data' type='float' value='0.5'/>
          <property name='layers' type='class'><properties><property name='on' type='bool' value='false'/></properties>
          </property></properties></property></properties>";
    let json = r##"{"orientation": "orthogonal", "tilewidth": 16, "tileheight": 16, "properties": [
        {"name": "b", "type": "bool", "value": true}, {"name": "i", "type": "int", "value": -3},
        {"name": "f", "type": "float", "value": 2}, {"name": "s", "type": "string", "value": "<玩家>\ntwo"},
        {"name": "c", "type": "color", "value": "#ff102030"}, {"name": "p", "type": "file", "value": "a.ogg"},
        {"name": "o", "type": "object", "value": 4}, {"name": "l", "type": "list", "value": [{"type": "int", "value": 1}]},
        {"name": "k", "type": "class", "value": {"data": 0.5, "layers": {"on": false}}}]}"##;
    let inner = Property::Class([("on".into(), Property::Bool(false))].into());
    let expected = [
        ("b", Property::Bool(true)),
        ("i", Property::Int(-3)),
        ("f", Property::Float(2.0)),
        ("s", Property::String("<玩家>\ntwo".into())),
        ("c", Property::Color("#ff102030".into())),
        ("p", Property::File("a.ogg".into())),
        ("o", Property::Object(4)),
        ("l", Property::List(vec![Property::Int(1)])),
        ("k", Property::Class([("data".into(), Property::Float(0.5)), ("layers".into(), inner)].into())),
    ];
    let expected = Properties::from(expected.map(|(name, value)| (name.into(), value)));
    assert_eq!(load(&tmx(ORTHOGONAL, xml)).properties, expected);
    assert_eq!(load(json).properties, expected);
}

#[test]
fn an_object_overrides_its_template_which_overrides_the_shape_and_then_the_tile() {
    let properties = |names: &str, value: &str| {
        let each = names.chars().map(|name| format!("<property name='{name}' value='{value}'/>"));
        format!("<properties>{}</properties>", each.collect::<String>())
    };
    let object =
        format!("<objectgroup><object id='3' template='t'>{}</object></objectgroup>", properties("a", "object"));
    let template = format!(
        "<template><tileset firstgid='1' source='s'/><object name='chest' gid='1'>{}</object></template>",
        properties("ab", "template")
    );
    let tileset = format!(
        "<tileset tilewidth='8' tileheight='8'><tile id='0' class='loot'>{}
        <objectgroup><object name='lid' width='8' height='2'>{}</object></objectgroup></tile></tileset>",
        properties("abcd", "tile"),
        properties("abc", "shape")
    );
    let map =
        load_files(&Loader::new(), &[("m", &tmx(ORTHOGONAL, &object)), ("t", &template), ("s", &tileset)]).unwrap();
    let source = &map.bodies[0].source;
    assert_eq!((source.name(), source.class(), source.id(), source.tile()), ("chest", "loot", Some(3), Some(0)));
    let found: Vec<_> = source.properties().map(|(name, value)| (name, value.as_str().unwrap())).collect();
    assert_eq!(found, [("a", "object"), ("b", "template"), ("c", "shape"), ("d", "tile")]);
    assert!(source.properties().all(|(name, value)| source.property(name) == Some(value)));
}

#[test]
fn layers_are_chosen_by_name_by_path_or_by_group() {
    let objects = |name, id| format!("<objectgroup name='{name}'><object id='{id}'/></objectgroup>");
    let group = format!("<group name='Cave' visible='0'>{}{}</group>", objects("Walls", 2), objects("Gems", 3));
    let map = tmx(ORTHOGONAL, &format!("{TILESET}{}{group}{}", objects("Walls", 1), layer(1, &[1])));
    let names = |loader: Loader| match load_files(&loader, &[("map", &map)]) {
        Ok(map) => map.bodies.iter().map(|body| body.source.to_string()).collect::<Vec<_>>().join(", "),
        Err(error) => error.to_string(),
    };
    assert_eq!(names(Loader::new().layer("Walls")), "object 1, object 2");
    assert_eq!(names(Loader::new().layer("Cave/Walls").solid("L")), "object 2, L (0, 0)");
    assert_eq!(names(Loader::new().layer("Cave")), "object 2, object 3");
    let listed = r#"map: no layer is called "alls"; the map has "Walls", "Cave", "Walls", "Gems", "L""#;
    assert_eq!(names(Loader::new().layer("alls")), listed);
    assert_eq!(names(Loader::new().solid("Gems")), r#"map: layer "Gems" cannot be solid, as it is not a tile layer"#);

    let map = load(&map);
    let layer = map.bodies[2].source.layer();
    assert_eq!((layer.name(), layer.group().unwrap().name(), layer.is_visible()), ("Gems", "Cave", false));
}

#[test]
fn old_json_keeps_a_tiles_properties_apart_from_the_tile() {
    let map = |tiles| {
        format!(
            r#"{{"orientation": "orthogonal", "width": 1, "height": 1, "tilewidth": 8, "tileheight": 8,
            "layers": [{{"type": "tilelayer", "name": "L", "data": [1]}}],
            "tilesets": [{{"firstgid": 1, "tileproperties": {{"0": {{"hot": true}}}}, "tiles": {tiles}}}]}}"#
        )
    };
    let source = load_solid(&map(r#"{"0": {"type": "lava"}}"#)).bodies.remove(0).source;
    assert_eq!((source.class(), source.property("hot")), ("lava", Some(&Property::Bool(true))));
    let error = load_files(&Loader::new(), &[("map", &map(r#"[{"id": 0}, {"id": 0}]"#))]).unwrap_err();
    assert!(error.to_string().ends_with("tile 0: the tile is listed more than twice"));
}
