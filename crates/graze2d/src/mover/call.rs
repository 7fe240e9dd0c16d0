//! Passing an `FnOnce` with a result through a `&mut dyn FnMut`, so that what sets up for it is compiled only once.

pub struct Call<F, R> {
    work: Option<F>,
    result: Option<R>,
}

impl<F, R> Call<F, R> {
    pub fn of(work: F) -> Self {
        Self { work: Some(work), result: None }
    }

    /// Hands the closure to `call`, the first time only.
    pub fn make(&mut self, call: impl FnOnce(F) -> R) {
        if let Some(work) = self.work.take() {
            self.result = Some(call(work));
        }
    }

    /// `None` if the call was never made.
    pub fn result(self) -> Option<R> {
        self.result
    }
}
