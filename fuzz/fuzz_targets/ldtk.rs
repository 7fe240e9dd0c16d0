//! The reader of LDtk projects, with their levels.
#![no_main]

use graze2d_ldtk::Loader;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    graze2d_fuzz::load_by_many_rules(data, "Art", |rules, read| Loader::with_rules(rules).load_with("0", read));
});
