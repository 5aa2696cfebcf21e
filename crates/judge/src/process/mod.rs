//! Running a program on one input, within limits, and leaving nothing behind.
//!
//! Its three streams are nameless files, in memory where the system has those. So nothing can
//! block: not a program that never reads, nor a child that keeps the output open. The program gets
//! a process group of its own, which is ended as a whole.
//!
//! Time is processor time plus time asleep, and so leaves out waiting for a processor: a busy
//! machine fails no right solution. Memory is the resident peak. A limit on address space would
//! count what Java, Go and the sanitizers merely reserve.

pub(super) mod limits;
mod locate;
mod polling;
mod scratch;
pub(super) mod stderr;
#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "elsewhere.rs")]
mod system;

use std::ffi::OsStr;
use std::fs::{File, FileTimes};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::process::{Child, Command};
use std::time::{Duration, Instant, UNIX_EPOCH};

use limits::{Ending, Limits, Usage};
pub(super) use locate::{is_executable, locate};
use moonring_core::budget::Exhausted;
use moonring_core::error::{Error, ErrorKind, Result};
use moonring_core::text::printable;
use scratch::Scratch;
pub(super) use system::Orphans;
use wait4::Wait4;

/// How often a running program is looked at.
const TICK: Duration = Duration::from_millis(10);

/// How much is kept of the output of a program that was stopped.
const EXCERPT: u64 = 2 << 10;
/// Standard error starts afresh once it is longer than this.
const MOST_ERRORS: u64 = 16 << 20;

/// Says whether a run is no longer wanted. Once true, it stays true.
pub(super) type Stop<'a> = &'a dyn Fn() -> bool;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// It may leave a process behind that goes on reading or writing.
    Solution,
    /// A compiler, or one of the jury's programs.
    Trusted,
}

pub(super) struct Outcome {
    pub(super) ending: Ending,
    pub(super) time: Duration,
    pub(super) output: Vec<u8>,
    input: Scratch,
    errors: Scratch,
}

impl Outcome {
    /// What the program wrote to standard error, with the middle left out if it is long.
    pub(super) fn errors(&self) -> io::Result<String> {
        let length = self.errors.metadata()?.len();
        let bytes = read_range(&self.errors, length.saturating_sub(MOST_ERRORS), length)?;
        Ok(stderr::excerpt(&String::from_utf8_lossy(&bytes)))
    }

    /// Whether there was input, and the solution touched none of it. One that maps it or opens
    /// `/dev/stdin` leaves the position alone, but not the time of access.
    pub(super) fn ignored_input(&self) -> io::Result<bool> {
        let file = self.input.metadata()?;
        let position = (&*self.input).stream_position()?;
        Ok(file.len() > 0 && position == 0 && file.accessed().is_ok_and(|time| time == UNIX_EPOCH))
    }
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
    let errors = Scratch::new(true)?;
    if !input.is_empty() {
        (&*stdin).write_all(input)?;
        (&*stdin).rewind()?;
    }
    if !is_trusted {
        _ = stdin.set_times(FileTimes::new().set_accessed(UNIX_EPOCH));
    }
    command.stdin(stdin.try_clone()?).stdout(output.try_clone()?).stderr(errors.try_clone()?);
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let started = command.spawn();
    let mut child = started.map_err(|e| cannot_start(command.get_program(), e))?;
    let watched = watch(&mut child, limits, &output, &errors, stop);
    end(&mut child);
    let last = child.wait4()?;
    let mut usage = watched?;

    usage.processor = usage.processor.max(last.rusage.utime + last.rusage.stime);
    if last.rusage.maxrss > limits.memory as u64 && last.rusage.maxrss > system::inherited_peak() {
        usage.memory = last.rusage.maxrss;
    }
    let length = output.metadata()?.len();
    let ending = excess(&usage, limits, length).unwrap_or(Ending::Exited(last.status));
    let kept = if matches!(ending, Ending::Exited(_)) { length } else { length.min(EXCERPT) };
    let output = read_range(&output, 0, kept)?;
    Ok(Outcome { ending, time: usage.time(), output, input: stdin, errors })
}

fn excess(usage: &Usage, limits: Limits, output: u64) -> Option<Ending> {
    if usage.memory > limits.memory as u64 {
        Some(Ending::OutOfMemory)
    } else if output > limits.output {
        Some(Ending::Flooded)
    } else {
        let late = usage.time() > limits.time || usage.elapsed > system::backstop(limits.time);
        late.then_some(Ending::OutOfTime)
    }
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

fn cannot_start(program: &OsStr, error: io::Error) -> Error {
    locate(program).err().unwrap_or_else(|| {
        let name = printable(&program.to_string_lossy()).into_owned();
        Error::new(ErrorKind::Io, format!("cannot start `{name}`: {}", Error::from(error)))
    })
}

/// Waits until the program exits or passes a limit, and leaves it to be reaped.
fn watch(
    child: &mut Child,
    limits: Limits,
    output: &File,
    mut errors: &File,
    stop: Stop<'_>,
) -> Result<Usage> {
    let mut watcher = system::Watcher::new(child, limits);
    let mut usage = Usage::default();
    let mut last = Instant::now();
    while !watcher.exits_within(child, TICK)? {
        if stop() {
            return Err(Exhausted::Cancelled.into());
        }
        // A longer gap means that we were stopped ourselves, and saw nothing.
        let gap = std::mem::replace(&mut last, Instant::now()).elapsed().min(10 * TICK);
        usage.elapsed += gap;
        watcher.measure(&mut usage, gap);
        if excess(&usage, limits, output.metadata()?.len()).is_some() {
            break;
        }
        if errors.metadata()?.len() > MOST_ERRORS {
            errors.set_len(0)?;
            errors.rewind()?;
        }
    }
    Ok(usage)
}

/// The child is not reaped yet, so its number cannot have gone to another group.
fn end(child: &mut Child) {
    #[cfg(unix)]
    {
        use rustix::process::{Pid, Signal, kill_process_group};
        _ = kill_process_group(Pid::from_child(child), Signal::KILL);
    }
    _ = child.kill();
}

fn read_range(mut file: &File, start: u64, end: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity((end - start) as usize);
    file.seek(SeekFrom::Start(start))?;
    file.take(end - start).read_to_end(&mut bytes)?;
    Ok(bytes)
}
