//! Nothing that `graze.h` has ever declared may change or go. `abi.txt` records it all, a fact to a line.

use crate::c_program::build_and_run;
use crate::header::GENERATED;
use crate::{in_crate, is_updating};
use std::fs;
use std::path::Path;

/// The constants, typedefs and prototypes of a header, and its layouts as the C compiler sees them.
fn facts(header: &str, program: &str) -> Vec<String> {
    let mut prints = Vec::new();
    let mut print = |text: String, number: String| prints.push(format!("printf(\"{text}\\n\"{number});"));
    let mut record = None;
    let mut unfinished = String::new();
    for line in header.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("//")) {
        let words: Vec<&str> = line.split([' ', '*', '[', ';']).collect();
        match (record, &words[..]) {
            (_, ["#define", name, _, ..]) if !name.starts_with("GRAZE_VERSION_") => print(line.into(), String::new()),
            (None, ["typedef", _, name, "{"]) => record = Some(*name),
            (Some(name), ["}", ..]) => {
                let alignment = format!("offsetof(struct aligned_{name}, value)");
                print(format!("{name}: size %zu, alignment %zu"), format!(", sizeof({name}), {alignment}"));
                record = None;
            }
            (Some(name), _) => {
                let field = line.split(['[', ';']).next().unwrap().rsplit([' ', '*']).next().unwrap();
                // New fields are taken from `reserved`, so it alone may move and shrink.
                if field != "reserved" {
                    print(format!("{name}: at %zu, {line}"), format!(", offsetof({name}, {field})"));
                }
            }
            _ if line.starts_with(['#', '}']) || line.starts_with("extern") => {}
            _ if line.ends_with(';') => print(std::mem::take(&mut unfinished) + line, String::new()),
            _ => unfinished += &format!("{line} "),
        }
    }
    let names = header.lines().filter_map(|line| line.strip_prefix("} graze_")?.strip_suffix(';'));
    let probes: String =
        names.map(|name| format!("struct aligned_graze_{name} {{ char first; graze_{name} value; }};\n")).collect();
    let source = Path::new(env!("CARGO_TARGET_TMPDIR")).join(program).with_extension("c");
    let text = format!("{header}#include <stdio.h>\n{probes}int main(void) {{\n{}\n}}\n", prints.join("\n"));
    fs::write(&source, text).unwrap();
    build_and_run(program, |cc| cc.arg(&source)).lines().map(String::from).collect()
}

fn missing<'a>(wanted: &'a [String], present: &[String]) -> Vec<&'a String> {
    wanted.iter().filter(|fact| !present.contains(fact)).collect()
}

#[test]
fn every_recorded_declaration_is_unchanged() {
    let path = in_crate("abi.txt");
    let current = facts(&GENERATED, "abi");
    let recorded: Vec<String> = fs::read_to_string(&path).unwrap().lines().map(String::from).collect();
    let lost = missing(&recorded, &current);
    assert!(lost.is_empty(), "programs built against an older graze.h rely on: {lost:#?}");
    if is_updating() {
        fs::write(path, current.join("\n") + "\n").unwrap();
    } else {
        assert!(!recorded.is_empty(), "abi.txt is empty");
    }
}

#[test]
fn breaking_edits_are_noticed_and_additions_are_not() {
    let before = facts(&GENERATED, "abi_edited");
    let edits = [
        ("#define GRAZE_STOP 1", "#define GRAZE_STOP 5", true),
        ("void graze_clear_error(void);", "", true),
        ("size_t rect_count", "uint32_t rect_count", true),
        ("typedef uint32_t graze_relation;", "typedef int32_t graze_relation;", true),
        ("int32_t w;\n    int32_t h;", "int32_t h;\n    int32_t w;", true),
        ("uint64_t reserved[16];", "float mass;\nuint64_t reserved[16];", true),
        ("uint64_t reserved[16];", "double mass;\nuint64_t reserved[15];", false),
        ("void graze_clear_error(void);", "void graze_clear_error(void);\nvoid graze_more(void);", false),
    ];
    for (old, new, breaks) in edits {
        assert!(GENERATED.contains(old), "{old}");
        let after = facts(&GENERATED.replace(old, new), "abi_edited");
        assert_eq!(!missing(&before, &after).is_empty(), breaks, "{new}");
    }
}
