//! The manual's first sample needs a camera, so it is compiled with the examples.

#[test]
fn the_first_sample_is_the_first_example_and_has_under_50_lines() {
    let (manual, example) = (include_str!("../../../../docs/bevy.md"), include_str!("../../examples/src/bin/first.rs"));
    let sample = manual.split("```rust").nth(1).and_then(|rest| rest.split_once('\n')?.1.split("```").next()).unwrap();
    assert_eq!(sample, example);
    assert!(sample.lines().count() < 50);
}
