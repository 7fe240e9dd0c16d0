//! Runs the `graze` command as a user would.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use graze2d::{Body, Capsule, Circle, Polygon, Rect, Segment, Shape, Vec2, World};
use serde_json::{Value, json};

/// A file of the first version of the format, which must open for ever. Never edit it.
const VERSION_1: &str = include_str!("fixtures/version-1.json");
/// The same for the second.
const VERSION_2: &str = include_str!("fixtures/version-2.json");
const VERSION_3: &str = include_str!("fixtures/version-3.json");
const AWKWARD_NAME: &str = "玩家 <b>& \"icon\"";

/// A floor of two tiles with shapes, a wall without, and a spawn point inside the wall.
const MAP: &str = r#"<map orientation="orthogonal" width="2" height="2" tilewidth="16" tileheight="16">
  <tileset firstgid="1" tilewidth="16" tileheight="16">
    <tile id="1"><objectgroup><object width="16" height="16"/></objectgroup></tile></tileset>
  <layer name="Walls"><data encoding="csv">1,0,2,2</data></layer>
  <objectgroup name="Things"><object id="5" name="spawn" x="14" y="8"><point/></object></objectgroup></map>"#;

struct Outcome {
    status: i32,
    out: String,
    error: String,
}

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn scratch(name: &str) -> String {
    format!("{}/{name}", env!("CARGO_TARGET_TMPDIR"))
}

fn start(arguments: &[&str], input: &[u8]) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_graze"));
    command.args(arguments).current_dir(root()).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    child
}

fn finish(child: Child) -> Outcome {
    let output = child.wait_with_output().unwrap();
    let [out, error] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Outcome { status: output.status.code().unwrap(), out, error }
}

fn graze(arguments: &[&str], input: impl AsRef<[u8]>) -> Outcome {
    finish(start(arguments, input.as_ref()))
}

fn scene(entries: &str) -> String {
    format!(r#"{{"shapes": [{entries}]}}"#)
}

#[track_caller]
fn assert_refused(arguments: &[&str], input: &str, expected: &str) {
    let Outcome { status, out, error } = graze(arguments, input);
    assert_eq!((status, &*out), (2, ""), "{error}");
    assert!(error.contains(expected), "{error}");
}

/// All text of an XML file, which must be well formed.
fn xml_text(xml: &str) -> String {
    use quick_xml::events::Event;
    let mut reader = quick_xml::Reader::from_str(xml);
    let mut text = String::new();
    loop {
        match reader.read_event().unwrap() {
            Event::Text(part) => text += &part,
            Event::GeneralRef(name) => text += &quick_xml::escape::unescape(&format!("&{};", &*name)).unwrap(),
            Event::Eof => return text,
            _ => {}
        }
    }
}

#[test]
fn check_names_each_pair_with_its_depth_and_normal() {
    let expected = format!(
        "player overlaps {AWKWARD_NAME}: depth 5, normal (1, 0)\nplayer touches #2: depth 0, normal (0, -1)\n\
         7 shapes, 2 pairs: 1 overlapping, 1 touching\n"
    );
    let outcome = graze(&["check", "-"], VERSION_1);
    assert_eq!((outcome.status, outcome.out, &*outcome.error), (0, expected, ""));
}

#[test]
fn json_lists_sorted_indices() {
    let found: Value = serde_json::from_str(&graze(&["check", "-", "--json"], VERSION_1).out).unwrap();
    let expected = json!({"shapes": 7, "pairs": [
        {"a": 0, "b": 1, "relation": "overlapping", "depth": 5, "normal": [1, 0], "names": ["player", AWKWARD_NAME]},
        {"a": 0, "b": 2, "relation": "touching", "depth": 0, "normal": [0, -1], "names": ["player", "#2"]},
    ]});
    assert_eq!(found, expected);
    assert_eq!(graze(&["check", "-", "--json"], scene("")).out, "{\"shapes\": 0, \"pairs\": []}\n");
}

#[test]
fn deny_overlap_fails_on_an_overlap_but_not_on_a_touch() {
    assert_eq!(graze(&["check", "-", "--deny-overlap"], VERSION_1).status, 1);
    assert_eq!(graze(&["check", "-", "--deny-overlap"], scene(r#"{"point": [1, 2]}, {"point": [1, 2]}"#)).status, 0);
}

#[test]
fn version_1_is_exported_as_it_was_written() {
    assert_eq!(graze(&["export", "-"], VERSION_1).out, VERSION_1.replace("\r\n", "\n"));
}

#[test]
fn version_2_is_exported_as_it_was_written_and_checked() {
    assert_eq!(graze(&["export", "-"], VERSION_2).out, VERSION_2.replace("\r\n", "\n"));
    let report = graze(&["check", "-"], VERSION_2).out;
    assert!(report.starts_with("level overlaps cart: depth 2, normal (0, 1)\nframe touches coin"), "{report}");
    let turned = graze(&["export", "-"], VERSION_2.replace("[1, 0]", "[2, 7]")).out;
    assert_eq!(graze(&["export", "-"], &turned).out, turned);
}

#[test]
fn version_3_is_exported_as_it_was_written_and_its_keys_are_the_users_own_before() {
    assert_eq!(graze(&["export", "-"], VERSION_3).out, VERSION_3.replace("\r\n", "\n"));
    let report = graze(&["check", "-"], VERSION_3).out;
    assert!(report.starts_with("wall overlaps in the window") && !report.contains("gap"), "{report}");
    let older = graze(&["export", "-"], VERSION_3.replace(r#""version": 3"#, r#""version": 2"#)).out;
    assert!(
        older.starts_with(r#"{"version": 2"#) && !older.contains("mirrored") && !older.contains("layers"),
        "{older}"
    );
    assert_refused(&["check", "-"], &VERSION_3.replace("true", "1"), "mirrored must be true or false");
    assert_refused(&["check", "-"], &VERSION_3.replace(": 4", ": -4"), "layers must be a whole number");
}

#[test]
fn in_version_1_the_newer_kinds_are_the_users_own_keys() {
    let outcome = graze(&["check", "-"], scene(r#"{"point": [1, 2], "outline": [255, 0, 0], "grid": {"snap": 8}}"#));
    assert_eq!((outcome.status, outcome.error.as_str()), (0, ""));
    assert_refused(&["check", "-"], &scene(r#"{"outline": []}"#), r#""outline" needs a scene that says "version": 2"#);
}

#[test]
fn a_bad_grid_compound_or_outline_is_named_with_its_cause() {
    let nested = format!("{}{}", r#"{"compound": ["#.repeat(20), "]}".repeat(20));
    let vast = r#"{"grid": {"columns": 8192, "rows": 8192, "cell": [1, 1], "cells": []}},"#.repeat(5);
    let cases = [
        (r#""columns": 4"#, r#""columns": 4000000000"#, "4000000000 × 3 is too large"),
        (r#""rows": 3"#, r#""rows": 2"#, "row 2: column 0: cell [0, 2] is outside the grid"),
        ("[3, 5]", "[3, 65536]", "row 0: column 1: the tile must be a whole number from 0 to 65535"),
        (r#""empty""#, r#""hollow""#, r#"tiles: entry 3: shape must be "full", "empty" or a shape"#),
        (r#""r": 3"#, r#""r": -3"#, "compound: part 1: circle: `radius` must not be negative"),
        ("[100, 40]", "[120, 40]", "outline: rings 0 and 1 cross or touch"),
        (r#"{"circle": {"x": 4, "y": 39, "r": 3}}"#, &nested, "nested more than 8 deep"),
        (r#"{"name": "coin""#, &format!(r#"{vast}{{"name": "coin""#), "more than the limit of 268435456 cells"),
    ];
    for (good, bad, cause) in cases {
        assert_refused(&["check", "-"], &VERSION_2.replace(good, bad), cause);
    }
}

#[test]
fn export_keeps_the_sign_of_zero() {
    let entries = [
        r#"{"point": [-0, 0]}"#,
        r#"{"segment": [[-0, 0], [1, -0]]}"#,
        r#"{"rect": {"min": [-1, -0], "max": [-0, 1]}}"#,
        r#"{"circle": {"x": -0, "y": 0, "r": 1}}"#,
        r#"{"capsule": {"a": [-0, 0], "b": [1, -0], "r": 1}}"#,
        r#"{"polygon": [[-0, 0], [1, -0], [0, 1]]}"#,
    ];
    for entry in entries {
        assert!(graze(&["export", "-"], scene(entry)).out.contains(entry), "{entry}");
    }
}

#[test]
fn a_written_world_reads_back_to_the_same_bits() {
    let mut state = 1_u64;
    let mut number = || {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        let any = f32::from_bits((state >> 32) as u32);
        let choices = [any, any, (state >> 50) as f32 / 10.0, -0.0, 0.0, f32::MAX, f32::MIN, 1e-45];
        Some(choices[(state >> 20) as usize % 8]).filter(|value| value.is_finite()).unwrap_or(1.0)
    };
    let mut world = World::new();
    for _ in 0..2_000 {
        let ([a, b, c], radius) = ([(); 3].map(|()| Vec2::new(number(), number())), number().abs());
        let others: [Shape; 5] = [
            a.into(),
            Segment::new(a, b).into(),
            Rect::from_corners(a, b).into(),
            Circle::new(a, radius).into(),
            Capsule::new(a, b, radius).into(),
        ];
        for shape in others.into_iter().chain(Polygon::new([a, b, c]).map(Shape::from)) {
            world.insert(Body::fixed(shape)).unwrap();
        }
    }
    let written = world.as_scene(|body| format!("\\\"\u{1}\n{}", body.id().index())).to_string();
    assert!(graze(&["export", "-"], &written).out == written);

    // The command agreeing with itself is not enough: the numbers must be the world's.
    let read: Value = serde_json::from_str(&written).unwrap();
    let number = |value: &Value| value.to_string().parse::<f32>().unwrap();
    assert_eq!(read["shapes"].as_array().unwrap().len(), world.len());
    for (body, entry) in world.iter().zip(read["shapes"].as_array().unwrap()) {
        let (Shape::Rect(rect), entry) = (body.local_shape(), &entry["rect"]) else { continue };
        let corners = if entry["min"].is_null() {
            let [x, y, w, h] = ["x", "y", "w", "h"].map(|key| number(&entry[key]));
            [[x, y], [x + w, y + h]]
        } else {
            ["min", "max"].map(|key| [0, 1].map(|axis| number(&entry[key][axis])))
        };
        assert_eq!(corners.map(Vec2::from), [rect.min(), rect.max()]);
    }
}

#[test]
fn encodings_line_endings_and_extra_keys_change_nothing() {
    let windows = format!("\u{FEFF}{}", VERSION_1.replace('\n', "\r\n"));
    let extra =
        VERSION_1.replace("\"version\"", "\"layers\": [{}], \"version\"").replace("\"r\":", "\"z\": null, \"r\":");
    let files = [
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        extra.replace("\"name\"", "\"tags\": [\"a\"], \"points\": 10, \"name\"").into_bytes(),
        windows.into_bytes(),
    ];
    for file in files {
        let outcome = graze(&["check", "-"], file);
        assert_eq!((outcome.out, &*outcome.error), (graze(&["check", "-"], VERSION_1).out, ""));
    }
}

#[test]
fn a_role_is_never_dropped_in_silence() {
    for (key, meant) in [("Sensor", "sensor"), ("oneWay", "one_way"), ("one-way", "one_way")] {
        let outcome = graze(&["check", "-"], scene(&format!(r#"{{"point": [1, 2], "{key}": true}}"#)));
        let warning = format!(r#""{key}" is no key of an entry (did you mean "{meant}"?); it is ignored"#);
        assert!(outcome.status == 0 && outcome.error.contains(&warning), "{}", outcome.error);
    }
    let outcome =
        graze(&["check", "-"], r#"{"version": 2, "shapes": [{"compound": [{"point": [1, 2], "sensor": true}]}]}"#);
    assert!(outcome.status != 0 && outcome.error.contains(r#"part 0: "sensor" and "one_way" belong to a whole entry"#));
}

#[test]
fn a_bad_shape_is_named_with_its_cause() {
    let cases = [
        (r#""cirlce": {"x": 0}"#, r#""cirlce" is not a kind of shape (did you mean "circle"?)"#),
        (r#""blob": [1]"#, r#""blob" is not a kind of shape; an entry needs one of: rect, circle"#),
        (r#""point": [1, 2], "sensor": 1"#, "sensor must be true or false, but is 1"),
        (r#""point": [1, 2], "sensor": "true""#, r#"sensor must be true or false, but is "true""#),
        (r#""point": [1, 2], "sensor": true, "sensor": false"#, r#""sensor" is given twice"#),
        (r#""point": [1, 2], "one_way": true"#, "one_way must be [x, y], but is true"),
        (r#""point": [1, 2], "one_way": [0, 0]"#, "one_way must be a normal that is not zero"),
        (r#""circle": null"#, "there is no shape"),
        (r#""point": [1, 2], "segment": []"#, "it has both a point and a segment"),
        (r#""circle": {"x": 0, "y": 0, "r": -1}"#, "circle: `radius` must not be negative"),
        (r#""circle": {"x": 0, "y": 0, "radius": 1}"#, r#"circle: "r" is missing"#),
        (r#""circle": {"x": 0, "x": 0}"#, r#"circle: "x" is given twice"#),
        (r#""rect": {"x": "1", "y": 0, "w": 1, "h": 1}"#, r#"rect: x must be a number, but is "1""#),
        (r#""rect": {"x": 1, "min": [0, 0], "max": [1, 1]}"#, "rect: it must be an object with x, y, w and h, or"),
        (r#""point": [1e39, 0]"#, "point: x of the point must be within the range of f32"),
        (r#""segment": [[0, 0], [1, 1], [2, 2]]"#, "segment: it must have 2 points, but has 3"),
        (r#""polygon": [[0, 0], [1, 2, 3]]"#, "polygon: point 1 must be [x, y], but is [1, 2, 3]"),
        (r#""polygon": [[0, 0], [8, 8], [8, 0], [0, 8]]"#, "polygon: the polygon crosses itself: edges 0 and 2"),
    ];
    for (entry, cause) in cases {
        let text = scene(&format!("{{\"point\": [0, 0]}},\n{{{entry}, \"name\": \"玩家\"}}"));
        assert_refused(&["check", "-"], &text, &format!("graze: error: <stdin>: shape 1 \"玩家\" at line 2: {cause}"));
    }
}

#[test]
fn a_mistyped_key_beside_a_good_shape_is_a_warning() {
    let outcome = graze(&["check", "-"], scene(r#"{"point": [0, 0], "Polygn": [[0, 0]]}"#));
    assert!(outcome.status == 0 && outcome.error.contains(r#"warning: <stdin>: shape 0 at line 1: "Polygn" is not"#));
}

#[test]
fn a_bad_file_is_named_with_its_cause() {
    let cases = [
        ("", "the file is empty"),
        ("[]", "expected a scene"),
        (r#"{"shapse": []}"#, r#"a list called "shapes""#),
        (r#"{"shapes": [{"spline": []}], "version": 4}"#, "the scene has version 4, but"),
        (r#"{"version": "one", "shapes": []}"#, "version must be the number 1"),
        (r#"{"shapes": [{"point": [0, 0]}, {"point": [NaN, 0]}]}"#, "shape 1: malformed JSON"),
        (r#"{"shapes": [{"point": [0, "#, "shape 0: the file is cut off"),
        (r#"{"shapes": [], "shapes": []}"#, "given twice"),
        (r#"{"layers": [{"type": "#, "the file is cut off"),
    ];
    for (text, cause) in cases {
        assert_refused(&["check", "-"], text, cause);
    }
    assert_refused(&["export", "nowhere.json"], "", "nowhere.json: cannot read the file");
    assert_refused(&["check", "-", "--solid", "Walls"], VERSION_1, "are for Tiled maps");
}

#[test]
fn too_many_pairs_are_refused_even_if_only_their_boxes_meet() {
    let diagonals: Vec<_> =
        (0..7_000).map(|x| format!(r#"{{"segment": [[{x}, 0], [{}, 9000]]}}"#, x + 9_000)).collect();
    assert_refused(
        &["check", "-"],
        &scene(&diagonals.join(",")),
        "24496500 pairs of shapes meet, which is over the limit",
    );
}

#[test]
fn names_stay_text_on_a_terminal_and_in_a_picture() {
    let text = VERSION_1.replace("player", "\\u001b[2J\\n]]>");
    let path = scratch("names.svg");
    assert!(graze(&["check", "-", "--svg", &path], text).out.starts_with(r"\u{1b}[2J\n]]> overlaps"));
    let words = xml_text(&fs::read_to_string(path).unwrap());
    for expected in
        [AWKWARD_NAME, "\\u{1b}[2J\n]]>", "overlapping (2)", "touching (1)", "others (4)", "depth 5, normal (1, 0)"]
    {
        assert!(words.contains(expected), "{expected}");
    }
}

#[test]
fn empty_tiny_and_vast_scenes_are_drawn_with_finite_numbers() {
    let vast = r#"{"circle": {"x": 3e38, "y": 0, "r": 3e38}}, {"rect": {"min": [-3e38, -3e38], "max": [3e38, 3e38]}}"#;
    for entries in ["", r#"{"point": [1, 1]}, {"point": [1, 1]}"#, r#"{"segment": [[0, 0], [1e-45, 0]]}"#, vast] {
        let path = scratch("extreme.svg");
        assert_eq!(graze(&["check", "-", "--svg", &path], scene(entries)).status, 0);
        let picture = fs::read_to_string(path).unwrap();
        assert!(
            xml_text(&picture).contains("others") && !picture.contains("NaN") && !picture.contains("inf"),
            "{picture}"
        );
    }
}

#[test]
fn a_failure_leaves_files_as_they_were() {
    let path = scratch("precious.json");
    fs::write(&path, VERSION_1).unwrap();
    assert_refused(&["check", &path, "--svg", &path], "", "would overwrite the input");
    assert_refused(&["check", "-", "--svg", &path], "{", "cut off");
    assert_refused(&["check", &path, "--svg", &scratch("no/such/folder.svg")], "", "folder.svg: cannot write the file");
    assert_eq!(fs::read_to_string(path).unwrap(), VERSION_1);
}

#[test]
fn a_closed_pipe_is_no_error_and_keeps_the_exit_status() {
    let heap = scene(&[r#"{"circle": {"x": 0, "y": 0, "r": 1}}"#; 200].join(","));
    let mut child = start(&["check", "-", "--deny-overlap"], heap.as_bytes());
    drop(child.stdout.take());
    let outcome = finish(child);
    assert_eq!((outcome.status, &*outcome.error), (1, ""));
}

#[test]
fn the_report_of_a_map_leaves_out_touching_tiles() {
    let expected = "Walls (0, 0) overlaps spawn 5: depth 2, normal (-1, 0)\n4 shapes, 1 pair: 1 overlapping, 0 touching\n\
        Left out: 3 pairs of tiles, or parts of one object, that merely touch; --all lists them\n";
    assert_eq!(graze(&["check", "-", "--solid", "Walls"], MAP).out, expected);
    assert!(
        graze(&["check", "-", "--solid", "Walls", "--all"], MAP).out.ends_with("4 pairs: 1 overlapping, 3 touching\n")
    );
    assert_eq!(graze(&["check", "-", "--solid", "Walls", "--json"], MAP).out.matches("relation").count(), 4);
}

#[test]
fn a_map_is_exported_by_layer() {
    let expected = "{\"version\": 1, \"shapes\": [\n  {\"name\": \"spawn 5\", \"point\": [14, 8]}\n]}\n";
    assert_eq!(graze(&["export", "-", "--layer", "Things"], MAP).out, expected);
    assert_refused(
        &["export", "-", "--layer", "things"],
        MAP,
        r#"no layer is called "things"; the map has "Walls", "Things""#,
    );
}

#[test]
fn the_manual_shows_what_the_command_does_today() {
    let read = |path: &str| fs::read_to_string(root().join(path)).unwrap().replace("\r\n", "\n");
    let manual = read("docs/command.md");
    let path = scratch("courtyard.svg");
    assert!(manual.contains(&graze(&["check", "scenes/courtyard.json", "--svg", &path], "").out));
    assert!(read(&path) == read("docs/images/courtyard.svg"), "draw docs/images/courtyard.svg again, with --svg");
    let newer = manual.split("```json\n").find_map(|block| block.strip_prefix("{\"version\": 2")).unwrap();
    let newer = format!("{{\"version\": 2{}", newer.split("```").next().unwrap());
    assert_eq!(graze(&["export", "-"], &newer).out, newer);
    let sample = manual.split("```json\n").find(|block| block.starts_with("{\"version\"")).unwrap();
    assert_eq!(graze(&["check", "-"], sample.split("```").next().unwrap()).status, 0);
}

#[test]
fn rules_choose_what_is_exported_and_a_scene_keeps_the_roles() {
    let exported =
        graze(&["export", "-", "--where", "tile=1", "--one-way", "tile=0", "--sensor", "name=spawn"], MAP).out;
    let scene = graze2d_scene::load_bytes("exported", exported.as_bytes()).unwrap();
    let roles: Vec<_> = scene.bodies.iter().map(|body| (&*body.name, body.one_way, body.is_sensor)).collect();
    let ledge = ("Walls (0, 0)", Some(Vec2::new(0.0, -1.0)), false);
    assert_eq!(roles, [("Walls (0, 1)", None, false), ("Walls (1, 1)", None, false), ledge, ("spawn 5", None, true)]);
    assert_eq!(graze(&["export", "-"], &exported).out, exported);
    assert_eq!(scene.into_world().iter().filter(|body| body.is_sensor() || body.one_way().is_some()).count(), 2);

    let nothing = graze(&["check", "-", "--where", "solid"], MAP);
    assert!(nothing.status == 0 && nothing.error.contains("gives no body"), "{}", nothing.error);
    assert!(nothing.error.contains("try --solid with") && nothing.error.contains("the rule --where picks nothing"));
}

#[test]
fn an_ldtk_project_is_known_by_its_name_or_its_contents() {
    let path = "crates/graze2d-ldtk/tests/fixtures/cave.ldtk";
    let by_name = graze(&["export", path, "--level", "Cave", "--where", "class=rock"], "");
    assert!(by_name.out.contains(r#"{"name": "Cave/Ground (1, 1)", "rect": {"x": 110, "y": -39, "w": 16, "h": 8}}"#));
    let text = fs::read(root().join(path)).unwrap();
    assert_eq!(graze(&["export", "-", "--level", "Cave", "--where", "class=rock"], text).out, by_name.out);
    assert!(graze(&["export", path, "--grids"], "").out.contains(r#""grid": {"columns": 3"#));
    assert!(graze(&["check", "-", "--level", "Cave"], MAP).error.contains("--level is for LDtk projects"));
}
