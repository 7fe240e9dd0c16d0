//! `graze.h` is what cbindgen makes of the source.

use crate::{in_crate, is_updating};
use std::fs;
use std::sync::LazyLock;

/// When updating, its first use also writes the file.
pub static GENERATED: LazyLock<String> = LazyLock::new(|| {
    let mut config = cbindgen::Config::from_file(in_crate("cbindgen.toml")).unwrap();
    config.after_includes = Some(format!(
        "\n// The version of this header.\n\
         #define GRAZE_VERSION_MAJOR {}\n#define GRAZE_VERSION_MINOR {}\n#define GRAZE_VERSION_PATCH {}\n{}",
        env!("CARGO_PKG_VERSION_MAJOR"),
        env!("CARGO_PKG_VERSION_MINOR"),
        env!("CARGO_PKG_VERSION_PATCH"),
        config.after_includes.unwrap(),
    ));
    let mut text = Vec::new();
    cbindgen::Builder::new().with_config(config).with_src(in_crate("src/lib.rs")).generate().unwrap().write(&mut text);
    // Every struct has a typedef, so its tag is noise wherever it is used.
    let text = String::from_utf8(text).unwrap();
    let untagged = |line: &str| match line.starts_with("typedef struct") || line.starts_with("typedef union") {
        true => format!("{line}\n"),
        false => format!("{}\n", line.replace("struct graze_", "graze_").replace("union graze_", "graze_")),
    };
    let header: String = text.lines().map(untagged).collect();
    if is_updating() {
        fs::write(in_crate("include/graze.h"), &header).unwrap();
    }
    header
});

#[test]
fn the_header_has_not_drifted_from_the_source() {
    let generated = &*GENERATED;
    let committed = fs::read_to_string(in_crate("include/graze.h")).unwrap().replace("\r\n", "\n");
    let difference = committed.lines().zip(generated.lines()).find(|(old, new)| old != new);
    assert!(committed == *generated, "graze.h is out of date, so run this test with GRAZE_UPDATE=1: {difference:#?}");
}
