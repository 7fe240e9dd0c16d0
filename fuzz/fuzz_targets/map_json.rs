//! The reader of JSON maps, with their tilesets and templates.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    if !data.starts_with(b"<") {
        graze2d_fuzz::load_map(data);
    }
});
