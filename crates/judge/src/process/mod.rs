//! Running a program on one input, within limits, and leaving nothing behind.
//!
//! Its three streams are nameless files, in memory where the system has those. So nothing can
//! block: not a program that never reads, nor a child that keeps the output open. The program gets
//! a process group of its own, which is ended as a whole.
//!
//! Time is processor time plus time asleep, and so leaves out waiting for a processor: a busy
//! machine fails no right solution. Memory is the resident peak. A limit on address space would
//! count what Java, Go and the sanitizers merely reserve.

pub(super) mod dialogue;
pub(super) mod limits;
mod locate;
mod outcome;
mod polling;
mod relay;
mod running;
mod scratch;
pub(super) mod stderr;
#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "elsewhere.rs")]
mod system;
pub(super) mod transcript;

use std::fs::FileTimes;
use std::io::{Seek, Write};
use std::process::Command;
use std::time::{Duration, Instant, UNIX_EPOCH};

use limits::{Ending, Limits};
pub(super) use locate::{is_executable, locate};
use moonring_core::budget::Exhausted;
use moonring_core::error::{Error, Result};
pub(super) use outcome::Outcome;
use running::Running;
use scratch::Scratch;
pub(super) use system::Orphans;

/// How often a running program is looked at.
const TICK: Duration = Duration::from_millis(10);

/// How much is kept of the output of a program that was stopped, or that was in a dialogue.
const EXCERPT: u64 = 2 << 10;

/// Says whether a run is no longer wanted. Once true, it stays true.
pub(super) type Stop<'a> = &'a dyn Fn() -> bool;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// It may leave a process behind that goes on reading or writing.
    Solution,
    /// A compiler, or one of the jury's programs.
    Trusted,
}

/// Runs a command. If `stop` comes true first, that is the error of a cancelled budget.
pub(super) fn run(
    mut command: Command,
    input: &[u8],
    role: Role,
    limits: Limits,
    stop: Stop<'_>,
) -> Result<Outcome> {
    let is_trusted = role == Role::Trusted;
    let stdin = Scratch::new(is_trusted)?;
    let output = Scratch::new(is_trusted)?;
    if !input.is_empty() {
        (&*stdin).write_all(input)?;
        (&*stdin).rewind()?;
    }
    if !is_trusted {
        _ = stdin.set_times(FileTimes::new().set_accessed(UNIX_EPOCH));
    }
    command.stdin(stdin.try_clone()?).stdout(output.try_clone()?);
    let mut program = Running::start(command, limits)?;
    let mut last_look = Instant::now();
    while program.excess().is_none() && !program.exits_within(TICK)? {
        if stop() {
            return Err(Exhausted::Cancelled.into());
        }
        let gap = lap(&mut last_look);
        program.usage.elapsed += gap;
        if !program.measure()? {
            program.usage.asleep += gap;
        }
        program.usage.output = output.metadata()?.len();
    }
    let length = output.metadata()?.len();
    program.usage.output = length;
    let outcome = program.finish()?;
    let has_exited = matches!(outcome.ending, Ending::Exited(_));
    let output = output.read(0..if has_exited { length } else { length.min(EXCERPT) })?;
    Ok(Outcome { output, input: Some(stdin), ..outcome })
}

/// The time since the last look at a program. A long gap means that we were stopped ourselves, and
/// saw nothing.
fn lap(last_look: &mut Instant) -> Duration {
    std::mem::replace(last_look, Instant::now()).elapsed().min(10 * TICK)
}

/// Lets the programs started from now on have this much stack, as far as the system allows.
pub(super) fn allow_stack(bytes: usize) {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
        let limit = getrlimit(Resource::Stack);
        let wanted = (bytes as u64).min(limit.maximum.unwrap_or(u64::MAX));
        if limit.current.is_some_and(|current| current < wanted) {
            _ = setrlimit(Resource::Stack, Rlimit { current: Some(wanted), ..limit });
        }
    }
    #[cfg(not(unix))]
    let _ = bytes;
}

/// A folder of our own, which goes when it is dropped.
pub(super) fn temporary_folder() -> Result<tempfile::TempDir> {
    let made = tempfile::Builder::new().prefix("moonring-").tempdir();
    made.map_err(|error| Error::from(error).in_file(std::env::temp_dir().display()))
}
