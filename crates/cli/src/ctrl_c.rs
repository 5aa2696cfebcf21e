//! Letting the first Ctrl-C end a search as a time limit does, so that what is proved gets printed.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, OnceLock};

static HAS_COME: OnceLock<Arc<AtomicBool>> = OnceLock::new();

/// From now on only a second Ctrl-C ends the program at once. Call it once standard input is read, since
/// a read from a terminal would not notice the first.
pub(super) fn catch() {
    HAS_COME.get_or_init(|| {
        let has_come = Arc::new(AtomicBool::new(false));
        #[cfg(unix)]
        {
            _ = signal_hook::flag::register_conditional_default(
                libc::SIGINT,
                Arc::clone(&has_come),
            );
            _ = signal_hook::flag::register(libc::SIGINT, Arc::clone(&has_come));
        }
        has_come
    });
}

pub(super) fn has_come() -> bool {
    HAS_COME.get().is_some_and(|has_come| has_come.load(SeqCst))
}

/// Ends the program by the signal if one came, which is what stops a loop in a shell.
pub(super) fn pass_on() {
    #[cfg(unix)]
    if has_come() {
        _ = signal_hook::low_level::emulate_default_handler(libc::SIGINT);
    }
}
