//! A program that has been started, and what it has used so far.

use std::ffi::OsStr;
use std::io::{self, Seek};
use std::process::{Child, Command};
use std::time::Duration;

use moonring_core::error::{Error, ErrorKind, Result};
use moonring_core::text::printable;
use wait4::{ResUse, Wait4};

use super::limits::{Ending, Limits, Usage};
use super::outcome::{MOST_ERRORS, Outcome};
use super::scratch::Scratch;
use super::{locate, system};

/// When this is dropped, its process group is ended.
pub(super) struct Running {
    /// Until it is reaped.
    child: Option<Child>,
    watcher: system::Watcher,
    limits: Limits,
    pub(super) usage: Usage,
    /// Its standard error, until it has ended.
    errors: Option<Scratch>,
}

impl Running {
    /// Starts a command whose input and output are set already.
    pub(super) fn start(mut command: Command, limits: Limits) -> Result<Self> {
        let errors = Scratch::new(true)?;
        command.stderr(errors.try_clone()?);
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let child = command.spawn().map_err(|error| cannot_start(command.get_program(), error))?;
        let watcher = system::Watcher::new(&child, limits);
        let usage = Usage::default();
        Ok(Self { child: Some(child), watcher, limits, usage, errors: Some(errors) })
    }

    pub(super) fn exits_within(&mut self, timeout: Duration) -> io::Result<bool> {
        self.child.as_mut().map_or(Ok(true), |child| self.watcher.exits_within(child, timeout))
    }

    /// Brings its processor time and memory up to date, and tells whether it is awake.
    pub(super) fn measure(&mut self) -> io::Result<bool> {
        if let Some(mut errors) = self.errors.as_deref()
            && errors.metadata()?.len() > MOST_ERRORS
        {
            errors.set_len(0)?;
            errors.rewind()?;
        }
        Ok(self.watcher.measure(&mut self.usage))
    }

    /// The limit that it has passed, if any.
    pub(super) fn excess(&self) -> Option<Ending> {
        let Self { usage, limits, .. } = self;
        if usage.memory > limits.memory as u64 {
            Some(Ending::OutOfMemory)
        } else if usage.output > limits.output {
            Some(Ending::Flooded)
        } else {
            let late = usage.time() > limits.time || usage.elapsed > system::backstop(limits.time);
            late.then_some(Ending::OutOfTime)
        }
    }

    /// Ends it and its group, if they still run. The outcome has no input or output yet.
    pub(super) fn finish(&mut self) -> Result<Outcome> {
        let last = end(self.child.take().expect("a program is finished once"))?;
        self.usage.processor = self.usage.processor.max(last.rusage.utime + last.rusage.stime);
        let peak = last.rusage.maxrss;
        if peak > self.limits.memory as u64 && peak > system::inherited_peak() {
            self.usage.memory = peak;
        }
        Ok(Outcome {
            ending: self.excess().unwrap_or(Ending::Exited(last.status)),
            time: self.usage.time(),
            output: Vec::new(),
            input: None,
            errors: self.errors.take().expect("a program is finished once"),
        })
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.child.take().map(end);
    }
}

/// The child is not reaped yet, so its number cannot have gone to another group.
fn end(mut child: Child) -> io::Result<ResUse> {
    #[cfg(unix)]
    {
        use rustix::process::{Pid, Signal, kill_process_group};
        _ = kill_process_group(Pid::from_child(&child), Signal::KILL);
    }
    _ = child.kill();
    child.wait4()
}

fn cannot_start(program: &OsStr, error: io::Error) -> Error {
    locate(program).err().unwrap_or_else(|| {
        let name = printable(&program.to_string_lossy()).into_owned();
        Error::new(ErrorKind::Io, format!("cannot start `{name}`: {}", Error::from(error)))
    })
}
