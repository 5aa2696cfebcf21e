//! Putting off Ctrl-C and its kin until the programs that we started are ended, and the files that we
//! write are whole. The programs are in process groups of their own, which the terminal does not
//! signal.

use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use moonring_core::budget::Budget;

/// When this is dropped, a signal that came meanwhile has its usual effect, and so do later ones.
#[derive(Default)]
pub(super) struct Interrupt {
    signal: Arc<AtomicUsize>,
    over: Arc<AtomicBool>,
}

impl Interrupt {
    pub(super) fn put_off() -> Self {
        let interrupt = Self::default();
        #[cfg(unix)]
        for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP, libc::SIGQUIT] {
            use signal_hook::flag::{register_conditional_default, register_usize};
            _ = register_conditional_default(signal, Arc::clone(&interrupt.over));
            _ = register_usize(signal, Arc::clone(&interrupt.signal), signal as usize);
        }
        interrupt
    }

    /// Makes a signal cancel the budget.
    pub(super) fn cancel(&self, budget: Budget) -> Budget {
        let signal = Arc::clone(&self.signal);
        budget.with_cancellation(move || signal.load(SeqCst) != 0)
    }
}

impl Drop for Interrupt {
    fn drop(&mut self) {
        self.over.store(true, SeqCst);
        #[cfg(unix)]
        if let signal @ 1.. = self.signal.load(SeqCst) {
            _ = signal_hook::low_level::emulate_default_handler(signal as i32);
        }
    }
}
