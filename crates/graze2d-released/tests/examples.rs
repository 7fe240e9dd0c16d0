//! The examples of the first release, built against today's library, print what they printed then.

use std::path::Path;
use std::process::Command;

fn run(program: &str, arguments: &[&str]) -> String {
    let output = Command::new(program).args(arguments).output().unwrap();
    assert!(output.status.success(), "{program}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn the_examples_of_two_shapes_print_the_same() {
    assert_eq!(run(env!("CARGO_BIN_EXE_first_sprites"), &[]), include_str!("../0.1.0/sprites.txt"));
    assert_eq!(run(env!("CARGO_BIN_EXE_first_classic_tests"), &[]), include_str!("../0.1.0/classic_tests.txt"));
}

#[test]
fn the_bullets_make_the_same_hits() {
    // The second line gives a time.
    let printed = run(env!("CARGO_BIN_EXE_first_bullets"), &[]);
    assert!(printed.starts_with(include_str!("../0.1.0/bullets.txt")), "{printed}");
}

#[test]
fn a_map_gives_the_same_bodies() {
    let map = concat!(env!("CARGO_MANIFEST_DIR"), "/0.1.0/dusk.tmx");
    let printed = run(env!("CARGO_BIN_EXE_first_load_map"), &[map]);
    let untimed: Vec<_> = printed.lines().filter(|line| !line.contains(" in ")).collect();
    assert_eq!(untimed, include_str!("../0.1.0/load_map.txt").lines().collect::<Vec<_>>());
}

#[test]
fn the_pictures_are_drawn() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("first_pictures");
    _ = std::fs::remove_dir_all(&folder);
    std::fs::create_dir(&folder).unwrap();
    run(env!("CARGO_BIN_EXE_first_pictures"), &[folder.to_str().unwrap()]);
    assert_eq!(std::fs::read_dir(folder).unwrap().count(), 7);
}
