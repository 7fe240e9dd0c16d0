//! Every public call of the Rust crates has a twin in `graze.h`, or a line in `twins.txt` that says why not.

use crate::header::GENERATED;
use crate::in_crate;
use std::fs;

/// As `Type::call`, from the snapshots that CI holds the crates to.
fn rust_calls() -> Vec<String> {
    let snapshots = fs::read_dir(in_crate("../../.ci/api")).unwrap();
    let text: String = snapshots.map(|file| fs::read_to_string(file.unwrap().path()).unwrap()).collect();
    let call = |line: &str| {
        let (owner, declaration) = line.split_once(": ")?;
        let rest = ["pub fn ", "pub const fn ", "fn "].iter().find_map(|start| declaration.strip_prefix(start))?;
        Some(format!("{owner}::{}", rest.split(['(', '<']).next()?))
    };
    text.lines().filter_map(call).collect()
}

/// A function, a constant, or `type.field`.
fn declares(header: &str, name: &str) -> bool {
    let Some((record, field)) = name.split_once('.') else {
        let mut code = header.lines().filter(|line| !line.trim_start().starts_with("//"));
        return code.any(|line| line.contains(&format!("{name}(")) || line.starts_with(&format!("#define {name} ")));
    };
    let body = header.split_once(&format!("struct {record} {{")).and_then(|(_, rest)| rest.split('}').next());
    body.is_some_and(|body| {
        [";", "["].iter().any(|end| [' ', '*'].iter().any(|start| body.contains(&format!("{start}{field}{end}"))))
    })
}

/// What the twin is called if nothing else is said. A callback or a status makes no second call in C.
fn usual_names(call: &str) -> Vec<String> {
    let (owner, name) = call.split_once("::").unwrap();
    let name = name.trim_start_matches("try_").trim_end_matches("_where");
    let owner = match owner {
        "PixelMask" => "mask".into(),
        "PairFinder" => "finder".into(),
        other => other.to_lowercase(),
    };
    let field = name.trim_start_matches("is_");
    let mut names = vec![format!("graze_{owner}_{name}"), format!("graze_{owner}.{field}")];
    names.extend(match &*owner {
        "collide" => vec![format!("graze_{name}"), format!("graze_get_{name}")],
        "body" => vec![format!("graze_body_options.{field}")],
        "bodyref" => vec![format!("graze_body.{field}"), format!("graze_world_{name}")],
        "grid" => vec![format!("graze_grid_size.{field}")],
        "source" | "layer" => vec![format!("graze_source_info.{field}")],
        "mover" => vec![format!("GRAZE_{}", name.to_uppercase())],
        "rules" => vec![format!("GRAZE_RULE_{}", name.to_uppercase())],
        _ if name == "new" => vec![format!("graze_shape_{owner}")],
        _ => Vec::new(),
    });
    names
}

fn matches(pattern: &str, call: &str) -> bool {
    let call = call.replace("try_", "");
    pattern.split_once('*').map_or(pattern == call, |(start, end)| call.starts_with(start) && call.ends_with(end))
}

fn faults(header: &str, list: &str, calls: &[String]) -> Vec<String> {
    let mut faults = Vec::new();
    let mut open: Vec<_> =
        calls.iter().filter(|call| !usual_names(call).iter().any(|name| declares(header, name))).collect();
    for line in list.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let (patterns, twin) = line.split_once(" = ").map_or((line, None), |(patterns, twin)| (patterns, Some(twin)));
        let patterns = if twin.is_some() { patterns } else { line.split_once(": ").expect("a reason").0 };
        faults.extend(twin.filter(|twin| !declares(header, twin)).map(|twin| format!("graze.h has no {twin}")));
        for pattern in patterns.split(' ') {
            let before = open.len();
            open.retain(|call| !matches(pattern, call));
            faults.extend((open.len() == before).then(|| format!("{pattern} is listed for nothing")));
        }
    }
    faults.into_iter().chain(open.iter().map(|call| format!("{call} has no twin"))).collect()
}

#[test]
fn every_rust_call_has_a_twin_or_a_reason() {
    let list = fs::read_to_string(in_crate("twins.txt")).unwrap();
    let mut calls = rust_calls();
    assert_eq!(faults(&GENERATED, &list, &calls), [""; 0]);

    calls.push("World::explode".into());
    let without_attach = GENERATED.replace("graze_world_attach(", "other(");
    assert_eq!(faults(&without_attach, &list, &calls), ["World::attach has no twin", "World::explode has no twin"]);
}
