//! Counts what the calling thread allocates, so that tests running beside it do not disturb the count.

/// How many times `work` allocates or grows a buffer.
pub fn count(work: impl FnOnce()) -> u64 {
    allocation_counter::measure(work).count_total
}

/// What `make` returns, and the bytes that it allocated and has not freed.
pub fn bytes_held<T>(make: impl FnOnce() -> T) -> (T, i64) {
    let mut made = None;
    let bytes = allocation_counter::measure(|| made = Some(make())).bytes_current;
    (made.unwrap(), bytes)
}

/// The most bytes that `work` holds at any one time.
pub fn peak_bytes(work: impl FnOnce()) -> u64 {
    allocation_counter::measure(work).bytes_max
}

#[test]
fn allocations_are_seen() {
    let make = || std::hint::black_box(vec![1u8; 100]);
    assert_eq!(count(|| drop(make())), 1);
    assert_eq!(bytes_held(make).1, 100);
    assert_eq!(bytes_held(|| drop(make())).1, 0);
    assert_eq!(peak_bytes(|| (0..3).for_each(|_| drop(make()))), 100);
}
