//! The two buffers through which lists of numbers cross. `../src/exchange.ts` is the other side.
//!
//! JavaScript reads and writes them in place, so a call allocates on neither side. Each holds one list at a time: a call has read
//! all that it was given before it calls back, and JavaScript reads a whole answer before its next call.

use crate::{Failure, Result};
use std::cell::{Cell, RefCell};
use wasm_bindgen::prelude::*;

/// The length of the list that JavaScript has put in the inbox.
pub type Given = usize;

/// The address of a list in the outbox, which begins with its length.
pub type Answer = usize;

thread_local! {
    static INBOX: RefCell<Vec<f64>> = const { RefCell::new(Vec::new()) };
    static OUTBOX: RefCell<Vec<f64>> = const { RefCell::new(Vec::new()) };
    static FAILURE: Cell<Option<Failure>> = const { Cell::new(None) };
}

/// Makes room for so many numbers, and gives its address.
#[wasm_bindgen(js_name = growInbox)]
pub fn grow_inbox(capacity: usize) -> usize {
    INBOX.with_borrow_mut(|inbox| {
        inbox.resize(capacity, 0.0);
        inbox.as_mut_ptr().expose_provenance()
    })
}

#[inline]
pub fn given_at(index: usize) -> Option<f64> {
    INBOX.with_borrow(|inbox| inbox.get(index).copied())
}

/// The outbox is taken out meanwhile, since `write` may call back, and the callback may ask for answers of its own.
#[inline]
pub fn answer(write: impl FnOnce(&mut Vec<f64>)) -> Answer {
    let mut numbers = OUTBOX.take();
    numbers.clear();
    numbers.push(0.0);
    write(&mut numbers);
    numbers[0] = (numbers.len() - 1) as f64;
    let address = numbers.as_ptr().expose_provenance();
    OUTBOX.set(numbers);
    address
}

/// For a call that games make many times a frame, since a `Result` crosses as a new array. A failure is the address 0, and
/// waits for `throwFailure`.
#[inline]
pub fn answer_or_zero(result: Result<Answer>) -> Answer {
    result.map_err(|failure| FAILURE.set(Some(failure))).unwrap_or(0)
}

#[wasm_bindgen(js_name = throwFailure)]
pub fn throw_failure() -> Result<()> {
    FAILURE.take().map_or(Ok(()), Err)
}
