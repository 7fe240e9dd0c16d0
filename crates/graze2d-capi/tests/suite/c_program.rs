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

#[test]
fn the_c_tests_pass() {
    std::sync::LazyLock::force(&crate::header::GENERATED);
    // Cargo leaves the library beside this test.
    let library = env::current_exe().unwrap().with_file_name(format!("libgraze{}", env::consts::DLL_SUFFIX));
    let files = fs::read_dir(in_crate("tests/c")).unwrap().map(|entry| entry.unwrap().path());
    let sources = files.filter(|path| path.extension().is_some_and(|extension| extension == "c"));
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join("c_tests");

    let compiler = env::var("CC").unwrap_or_else(|_| "cc".into());
    let mut words = compiler.split_whitespace();
    let mut command = Command::new(words.next().unwrap());
    command.args(words).args(["-std=c99", "-pedantic", "-Wall", "-Wextra", "-Werror", "-o"]).arg(&program);
    output_of(command.arg("-I").arg(in_crate("include")).args(sources).arg(library));

    let printed = output_of(&mut Command::new(program));
    assert!(printed.ends_with(" checks, 0 failed\n"), "{printed}");
}
