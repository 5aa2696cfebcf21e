//! Waiting for a program on systems that cannot wait with a timeout.

use std::io;
use std::process::Child;
use std::time::{Duration, Instant};

/// On Unix this does not reap the child.
pub(super) fn poll_for_exit(child: &mut Child, timeout: Duration) -> io::Result<bool> {
    let start = Instant::now();
    loop {
        #[cfg(unix)]
        let exited = {
            use rustix::process::{Pid, WaitId, WaitIdOptions as Options, waitid};
            let options = Options::EXITED | Options::NOHANG | Options::NOWAIT;
            waitid(WaitId::Pid(Pid::from_child(child)), options)?.is_some()
        };
        #[cfg(not(unix))]
        let exited = child.try_wait()?.is_some();
        if exited || start.elapsed() >= timeout {
            return Ok(exited);
        }
        std::thread::sleep(start.elapsed() / 8 + Duration::from_micros(100));
    }
}
