//! Running the command from a test.
#![allow(dead_code, reason = "each test program uses a part")]

use std::process::{Child, ExitStatus};
use std::time::{Duration, Instant};

/// How long a test waits for anything.
pub(crate) const DEADLINE: Duration = Duration::from_mins(5);

/// Stands for the user's cache folder, which no test may write to.
pub(crate) const CACHE_HOME: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/cache");

/// The `moonring` command with these arguments, run from the project's root.
pub(crate) fn moonring(arguments: &[&str]) -> assert_cmd::Command {
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_moonring"));
    command.args(arguments).current_dir(env!("CARGO_MANIFEST_DIR")).env_remove("CLICOLOR_FORCE");
    command.env("XDG_CACHE_HOME", CACHE_HOME).timeout(DEADLINE);
    command
}

/// The `moonring` command, for a test that interrupts it. A script that starts the tests in the
/// background leaves SIGINT ignored, and a child would inherit that.
#[cfg(unix)]
#[allow(unsafe_code)]
pub(crate) fn heeding_signals() -> std::process::Command {
    use std::os::unix::process::CommandExt;
    use std::process::Command;
    let mut command = Command::new(env!("CARGO_BIN_EXE_moonring"));
    command.env("XDG_CACHE_HOME", CACHE_HOME);
    // SAFETY: `signal` is async-signal-safe, and the closure touches no memory.
    unsafe {
        command.pre_exec(|| {
            libc::signal(libc::SIGINT, libc::SIG_DFL);
            Ok(())
        });
    }
    command
}

/// Waits for what a running child brings about. Kills it and fails if that does not come in time.
pub(crate) fn wait_until(child: &mut Child, what: &str, mut has_happened: impl FnMut() -> bool) {
    let start = Instant::now();
    while !has_happened() {
        assert_eq!(child.try_wait().unwrap(), None, "it ended before {what}");
        pause(child, start, what);
    }
}

/// Waits for a child to end. Kills it and fails if it does not in time.
pub(crate) fn wait_for_exit(child: &mut Child) -> ExitStatus {
    let start = Instant::now();
    loop {
        match child.try_wait().unwrap() {
            Some(status) => return status,
            None => pause(child, start, "it ends"),
        }
    }
}

/// Does what may block on a child's pipe. Fails if that does not end in time.
pub(crate) fn in_time<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    let (sender, receiver) = std::sync::mpsc::channel();
    std::thread::spawn(move || sender.send(work()));
    receiver.recv_timeout(DEADLINE).expect("a child's output came in time")
}

fn pause(child: &mut Child, start: Instant, what: &str) {
    if start.elapsed() > DEADLINE {
        child.kill().unwrap();
        panic!("waited in vain until {what}");
    }
    std::thread::sleep(Duration::from_millis(5));
}

/// What a run of the command left.
#[derive(Debug, PartialEq)]
pub(crate) struct Run {
    pub(crate) code: i32,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Run {
    /// The JSON object on each line of standard output.
    pub(crate) fn objects(&self) -> Vec<serde_json::Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).expect(line)).collect()
    }

    /// The only JSON object on standard output.
    pub(crate) fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }
}

/// Runs the command with `input` on its standard input.
pub(crate) fn run(arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
    let output = moonring(arguments).write_stdin(input.as_ref()).output().unwrap();
    Run {
        code: output.status.code().expect("a signal ended the command"),
        stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
        stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
    }
}
