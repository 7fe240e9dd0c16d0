//! The names that the other languages declare. Their files are formatted by tools, so the indentation shows what belongs to what.

use crate::{in_project, texts_in};
use std::collections::BTreeSet;
use std::fs;

fn read(path: &str) -> String {
    fs::read_to_string(in_project(path)).unwrap()
}

fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|letter: char| !(letter.is_alphanumeric() || matches!(letter, '_' | '#')))
        .filter(|word| !word.is_empty())
}

/// The word before each of these signs.
fn words_before<'a>(line: &'a str, signs: &'a [char]) -> impl Iterator<Item = &'a str> {
    line.match_indices(signs).filter_map(|(at, _)| words(&line[..at]).next_back())
}

fn c_code(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter_map(|line| line.split("//").next())
}

fn header() -> String {
    read("crates/graze2d-capi/include/graze.h")
}

pub fn c_functions() -> Vec<String> {
    let header = header();
    let prototypes = c_code(&header).filter(|line| !line.starts_with([' ', '#']) && !line.starts_with("typedef"));
    prototypes.flat_map(|line| words_before(line, &['('])).map(String::from).collect()
}

/// Functions, constants, and `type.field`.
pub fn in_c() -> BTreeSet<String> {
    let mut names = BTreeSet::from_iter(c_functions());
    let mut record = None;
    for line in c_code(&header()) {
        match (record, &words(line).collect::<Vec<_>>()[..]) {
            (_, ["#define", name, ..]) => _ = names.insert(name.to_string()),
            (_, ["typedef", "struct", name]) if line.ends_with('{') => record = Some(*name),
            (Some(_), _) if line.starts_with('}') => record = None,
            (Some(name), _) => {
                names.extend(words_before(line, &[';', '[']).take(1).map(|field| format!("{name}.{field}")))
            }
            _ => {}
        }
    }
    names
}

/// Every name that `graze.hpp` uses, as `C.name`.
pub fn used_by_cpp() -> BTreeSet<String> {
    let texts = texts_in(&in_project("crates/graze2d-capi/include/graze"), "hpp");
    texts.iter().flat_map(|text| c_code(text)).flat_map(words).map(|word| format!("C.{word}")).collect()
}

/// `function`, `Class.member`, and each of those with `.parameter` after it. A constructor is `Class.new`.
pub fn in_python() -> BTreeSet<String> {
    let text = ["_core.pyi", "_values.py"].map(|file| read(&format!("bindings/python/python/graze2d/{file}"))).concat();
    let code = text.split("\"\"\"").step_by(2).flat_map(str::lines);
    let mut names = BTreeSet::new();
    let (mut class, mut function) = (String::new(), String::new());
    for line in code {
        let depth = line.len() - line.trim_start().len();
        match words(line).collect::<Vec<_>>()[..] {
            ["class", name, ..] => class = format!("{name}."),
            ["def", name, ..] => {
                class = if depth == 0 { String::new() } else { class };
                function = format!("{class}{name}");
                names.insert(function.clone());
            }
            [name, ..] if depth == 4 && !class.is_empty() => _ = names.insert(format!("{class}{name}")),
            _ => {}
        }
        names.extend(words_before(line, &[':']).map(|parameter| format!("{function}.{parameter}")));
    }
    names
}

/// `function`, and `Type.member` of each exported class and interface. A constructor is `Class.new`.
pub fn in_typescript() -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for text in texts_in(&in_project("bindings/js/src"), "ts") {
        let mut owner = None;
        let mut is_internal = false;
        for line in text.lines() {
            let is_comment = line.trim_start().starts_with(['/', '*']);
            let is_member = line.strip_prefix("  ").is_some_and(|rest| !rest.starts_with(' '));
            match words(line).collect::<Vec<_>>()[..] {
                _ if is_comment || is_internal => {}
                ["export", "function", name, ..] | ["export", "async", "function", name, ..] => {
                    _ = names.insert(name.into())
                }
                ["export", "class" | "interface", name, ..] | ["export", "abstract", "class", name, ..] => {
                    owner = Some(name)
                }
                ["private" | "protected", ..] => {}
                _ if line.starts_with('}') => owner = None,
                _ if is_member => {
                    let member =
                        words_before(line, &['(', ':', '<', ']']).next().map(|name| name.replace("constructor", "new"));
                    names.extend(owner.zip(member).map(|(owner, member)| format!("{owner}.{member}")));
                }
                _ => {}
            }
            is_internal = is_comment && (is_internal || line.contains("@internal"));
        }
    }
    names
}
