//! Compiling and running C.

use crate::in_crate;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

fn output_of(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {}\n{}", output.status, String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Builds a strict C99 program from the inputs that `add_inputs` names, and returns what it prints.
pub fn build_and_run(name: &str, add_inputs: impl FnOnce(&mut Command) -> &mut Command) -> String {
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let compiler = env::var("CC").unwrap_or_else(|_| "cc".into());
    let mut words = compiler.split_whitespace();
    let mut command = Command::new(words.next().unwrap());
    command.args(words).args(["-std=c99", "-pedantic", "-Wall", "-Wextra", "-Werror", "-o"]).arg(&program);
    output_of(add_inputs(&mut command));
    output_of(&mut Command::new(program))
}

/// Builds the C files of a folder with the `graze.h` of another, and runs them against today's library.
fn assert_tests_pass(name: &str, tests: &str, header: &str) {
    // Cargo leaves the library beside this test.
    let library = env::current_exe().unwrap().with_file_name(format!("libgraze{}", env::consts::DLL_SUFFIX));
    let files = fs::read_dir(in_crate(tests)).unwrap().map(|entry| entry.unwrap().path());
    let sources = files.filter(|path| path.extension().is_some_and(|extension| extension == "c"));
    let printed = build_and_run(name, |cc| cc.arg("-I").arg(in_crate(header)).args(sources).arg(library));
    assert!(printed.ends_with(" checks, 0 failed\n"), "{printed}");
}

#[test]
fn the_c_tests_pass() {
    std::sync::LazyLock::force(&crate::header::GENERATED);
    assert_tests_pass("c_tests", "tests/c", "include");
}

/// These are copies that never change. They lack the checks of the version string and of reserved words, which a later
/// release may rightly fail.
#[test]
fn the_c_tests_of_the_first_release_pass_with_its_header() {
    assert_tests_pass("released_c_tests", "tests/released/0.1.0", "tests/released/0.1.0");
}
