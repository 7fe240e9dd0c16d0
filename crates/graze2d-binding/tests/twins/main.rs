//! Every public call and field of the Rust crates has a twin in C, Python and TypeScript, and every function of C one in C++.
//! Otherwise a line in `twins.txt` says why not.

mod declared;
mod rust;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

/// The text of each file with this extension, in a folder and below.
fn texts_in(folder: &Path, extension: &str) -> Vec<String> {
    let mut texts = Vec::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            texts.extend(texts_in(&path, extension));
        } else if path.extension().is_some_and(|own| own == extension) {
            texts.push(fs::read_to_string(path).unwrap());
        }
    }
    texts
}

/// The same for `step_height`, `stepHeight` and `STEP_HEIGHT`.
fn spelled_plainly(name: &str) -> String {
    name.replace('_', "").to_lowercase()
}

/// The lines of the list that hold for a language: those under each heading that names it.
fn lines_for<'a>(list: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    let mut holds = false;
    list.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).filter(move |line| {
        let heading = line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        holds = heading.map_or(holds, |names| names.split(", ").any(|name| name == language));
        holds && heading.is_none()
    })
}

/// A status, a callback or a setter makes no second name in the other languages.
fn usual_names(name: &str) -> impl Iterator<Item = &str> {
    let name = name.trim_start_matches("try_").trim_end_matches("_where");
    let without_verb = ["set_", "is_"].into_iter().find_map(|verb| name.strip_prefix(verb));
    [name].into_iter().chain(without_verb)
}

fn matches(pattern: &str, call: &str) -> bool {
    let call = call.replace("::try_", "::");
    pattern.split_once('*').map_or(pattern == call, |(start, end)| call.starts_with(start) && call.ends_with(end))
}

/// Each of `calls` is `Type::name`. A line that explains nothing is a fault too.
fn faults(language: &str, declared: &BTreeSet<String>, list: &str, calls: &BTreeSet<String>) -> Vec<String> {
    let declared: BTreeSet<_> = declared.iter().map(|name| spelled_plainly(name)).collect();
    let has = |name: &str| declared.contains(&spelled_plainly(name));
    let homes: Vec<_> = lines_for(list, language)
        .filter_map(|line| line.split_once(" in "))
        .filter(|(types, _)| !types.contains(':'))
        .collect();
    let has_usual_twin = |call: &&String| {
        let (owner, name) = call.split_once("::").unwrap();
        let listed = homes
            .iter()
            .filter(|(types, _)| types.split(' ').any(|it| it == owner))
            .flat_map(|(_, homes)| homes.split(' '));
        listed.chain([&*format!("{owner}.")]).any(|home| usual_names(name).any(|name| has(&format!("{home}{name}"))))
    };

    let mut open: Vec<_> = calls.iter().filter(|call| !has_usual_twin(call)).collect();
    let mut faults = Vec::new();
    for line in lines_for(list, language).filter(|line| line.contains("::")) {
        let (patterns, twin) = match line.split_once(" = ") {
            Some((patterns, twin)) => (patterns, Some(twin)),
            None => (line.split_once(": ").expect("a twin or a reason").0, None),
        };
        faults.extend(twin.filter(|twin| !has(twin)).map(|twin| format!("{language} has no {twin}")));
        for pattern in patterns.split(' ') {
            let before = open.len();
            open.retain(|call| !matches(pattern, call));
            faults.extend((open.len() == before).then(|| format!("{pattern} is listed for nothing in {language}")));
        }
    }
    faults.into_iter().chain(open.iter().map(|call| format!("{call} has no twin in {language}"))).collect()
}

/// Each language, with what it declares and what it must have twins of.
fn languages() -> [(&'static str, BTreeSet<String>, BTreeSet<String>); 4] {
    let calls = rust::public_calls();
    let c_functions = declared::c_functions().iter().map(|name| format!("C::{name}")).collect();
    [
        ("C", declared::in_c(), calls.clone()),
        ("C++", declared::used_by_cpp(), c_functions),
        ("Python", declared::in_python(), calls.clone()),
        ("TypeScript", declared::in_typescript(), calls),
    ]
}

const LIST: &str = include_str!("../twins.txt");

#[test]
fn every_call_has_a_twin_or_a_reason() {
    let all: Vec<_> =
        languages().iter().flat_map(|(name, declared, calls)| faults(name, declared, LIST, calls)).collect();
    assert!(all.is_empty(), "add the twin, or a line to twins.txt:\n{}", all.join("\n"));
}

#[test]
fn a_new_call_and_a_lost_twin_are_noticed() {
    for (language, mut declared, mut calls) in languages() {
        calls.insert("World::explode".into());
        declared.retain(|name| !name.ends_with("separate"));
        let found = faults(language, &declared, LIST, &calls).join(", ");
        assert!(found.contains("explode has no twin") && found.contains("separate has no twin"), "{language}: {found}");
    }
}
