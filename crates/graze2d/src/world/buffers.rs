//! A place where a world keeps the buffers of a later module, so that its calls allocate nothing once warm.

use alloc::boxed::Box;
use core::any::Any;
use core::panic::AssertUnwindSafe;
use spin::mutex::SpinMutex;

type Contents = Option<Box<dyn Any + Send>>;

/// No result depends on what is in it, so a panic that leaves it half written does no harm.
#[derive(Default)]
pub(crate) struct Buffers(AssertUnwindSafe<SpinMutex<Contents>>);

impl Buffers {
    #[inline]
    pub fn with<B: Any + Send + Default, R>(&mut self, work: impl FnOnce(&mut B) -> R) -> R {
        lend(self.0.get_mut(), work)
    }

    /// Never waits: while another thread has the buffers, `work` gets new ones.
    #[inline]
    pub fn with_shared<B: Any + Send + Default, R>(&self, work: impl FnOnce(&mut B) -> R) -> R {
        let mut own = None;
        lend(self.0.try_lock().as_deref_mut().unwrap_or(&mut own), work)
    }
}

#[inline]
fn lend<B: Any + Send + Default, R>(contents: &mut Contents, work: impl FnOnce(&mut B) -> R) -> R {
    loop {
        match contents.as_mut().and_then(|buffers| buffers.downcast_mut()) {
            Some(buffers) => return work(buffers),
            None => *contents = Some(Box::new(B::default())),
        }
    }
}
