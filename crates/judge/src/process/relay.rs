//! Carrying what one program writes to another, without ever waiting for either.

use std::io::{self, ErrorKind, PipeReader, PipeWriter, Read, Write};
use std::process::Command;
use std::time::Duration;

pub(super) struct Relay {
    /// None once the speaker has closed it.
    from: Option<PipeReader>,
    /// None once the listener has been told of the end.
    to: Option<PipeWriter>,
    /// While we hold this end too, writing raises no SIGPIPE.
    _listeners_end: PipeReader,
    pending: Vec<u8>,
    /// A speaker that is this far ahead of its listener has to wait, as it would at a full pipe.
    most_pending: usize,
    has_listener: bool,
}

impl Relay {
    pub(super) fn new(speaker: &mut Command, listener: &mut Command) -> io::Result<Self> {
        let (from, speakers_end) = io::pipe()?;
        let (listeners_end, to) = io::pipe()?;
        never_block(&from, &to)?;
        speaker.stdout(speakers_end);
        listener.stdin(listeners_end.try_clone()?);
        Ok(Self {
            from: Some(from),
            to: Some(to),
            _listeners_end: listeners_end,
            pending: Vec::new(),
            most_pending: 1 << 20,
            has_listener: true,
        })
    }

    /// Takes what the speaker has written, if there is room, and tells how much that was.
    pub(super) fn receive(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Some(mut from) = self.readable() else { return Ok(0) };
        let Some(count) = unless_blocked(from.read(buffer))? else { return Ok(0) };
        if count == 0 {
            self.from = None;
        } else if self.has_listener {
            self.pending.extend_from_slice(&buffer[..count]);
        }
        Ok(count)
    }

    /// Passes on as much as the listener takes, and tells how much that was.
    pub(super) fn send(&mut self) -> io::Result<usize> {
        let Some(mut to) = self.writable() else { return Ok(0) };
        let count = unless_blocked(to.write(&self.pending))?.unwrap_or(0);
        self.pending.drain(..count);
        Ok(count)
    }

    pub(super) fn speaker_has_closed(&self) -> bool {
        self.from.is_none()
    }

    /// Gives the listener the end of its input, once it has had all before that.
    pub(super) fn pass_on_end(&mut self) {
        if self.from.is_none() && self.pending.is_empty() {
            self.to = None;
        }
    }

    pub(super) fn has_passed_on_end(&self) -> bool {
        self.to.is_none()
    }

    pub(super) fn make_room_for_last_words(&mut self) {
        self.most_pending = usize::MAX;
    }

    /// For a speaker that has ended, even if a stray child of its holds the pipe.
    pub(super) fn lose_speaker(&mut self) {
        self.from = None;
    }

    pub(super) fn lose_listener(&mut self) {
        self.has_listener = false;
        self.pending.clear();
    }

    fn readable(&self) -> Option<&PipeReader> {
        self.from.as_ref().filter(|_| self.pending.len() < self.most_pending)
    }

    fn writable(&self) -> Option<&PipeWriter> {
        self.to.as_ref().filter(|_| !self.pending.is_empty())
    }
}

fn unless_blocked(count: io::Result<usize>) -> io::Result<Option<usize>> {
    match count {
        Err(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => {
            Ok(None)
        }
        count => count.map(Some),
    }
}

#[cfg(unix)]
fn never_block(from: &PipeReader, to: &PipeWriter) -> io::Result<()> {
    rustix::io::ioctl_fionbio(from, true)?;
    Ok(rustix::io::ioctl_fionbio(to, true)?)
}

/// Waits until one of the relays has something to do.
#[cfg(unix)]
pub(super) fn wait(relays: [&Relay; 2], timeout: Duration) -> io::Result<()> {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    let mut pipes = Vec::with_capacity(4);
    for relay in relays {
        pipes.extend(relay.readable().map(|from| PollFd::new(from, PollFlags::IN)));
        pipes.extend(relay.writable().map(|to| PollFd::new(to, PollFlags::OUT)));
    }
    let timeout = Timespec::try_from(timeout).map_err(io::Error::other)?;
    unless_blocked(poll(&mut pipes, Some(&timeout)).map_err(io::Error::from)).map(drop)
}

#[cfg(not(unix))]
fn never_block(_: &PipeReader, _: &PipeWriter) -> io::Result<()> {
    Err(io::Error::other("interactive problems need Linux, macOS or WSL"))
}

#[cfg(not(unix))]
pub(super) fn wait(_: [&Relay; 2], _: Duration) -> io::Result<()> {
    Err(ErrorKind::Unsupported.into())
}
