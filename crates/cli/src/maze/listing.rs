//! Printing the results of a batch as they come, and summing them up.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Mutex, PoisonError};
use std::thread::{self, Builder};

use moonring_core::ordered_map::PATIENCE;
use moonring_core::text::counted;
use moonring_report::{Outcome, without_commands};

use crate::ctrl_c;
use crate::limits::Bar;
use crate::output::{Exit, Out};

/// A terminal is shown so many results, and then as many more of those that need attention.
const SCREENFUL: usize = 100;

/// So many writes take less time than starting and ending a thread.
const FEW_WRITES: usize = 32;

/// One level's result, ready to print.
pub(super) struct Item {
    pub(super) text: String,
    /// For standard error.
    pub(super) complaint: String,
    /// Commands for the CI service, which go to standard error beside JSON.
    pub(super) annotations: String,
    pub(super) outcome: Outcome,
    pub(super) exit: Exit,
}

impl Item {
    /// With these as its only commands for the CI service.
    pub(super) fn with_annotations(self, annotations: String) -> Self {
        Self {
            text: without_commands(&self.text),
            complaint: without_commands(&self.complaint),
            annotations,
            ..self
        }
    }
}

/// Takes the next results, and says whether more are wanted.
type Deliver<'a> = &'a mut dyn FnMut(Vec<Item>) -> ControlFlow<()>;

/// After Ctrl-C, the first level that it has left unknown is the last to be delivered.
pub(super) fn until_ctrl_c(mut items: Vec<Item>, deliver: Deliver) -> ControlFlow<()> {
    let is_cut_short = |item: &Item| item.exit == Exit::UNKNOWN && ctrl_c::has_come();
    let Some(last) = items.iter().position(is_cut_short) else { return deliver(items) };
    items.truncate(last + 1);
    deliver(items)?;
    ControlFlow::Break(())
}

pub(super) struct Listing<'a> {
    out: &'a mut Out,
    bar: &'a Bar,
    is_for_people: bool,
    is_full: bool,
    is_on_terminal: bool,
    tally: BTreeMap<Outcome, usize>,
    shown: usize,
    exit: Exit,
}

impl<'a> Listing<'a> {
    pub(super) fn new(out: &'a mut Out, bar: &'a Bar, is_for_people: bool, is_full: bool) -> Self {
        let tally = BTreeMap::new();
        let is_on_terminal = io::stdout().is_terminal();
        Self { out, bar, is_for_people, is_full, is_on_terminal, tally, shown: 0, exit: Exit::YES }
    }

    /// Prints all that `run` delivers, and the sum.
    ///
    /// A write to a pipe or a file for each quick result would be a quarter of the run. So in a long
    /// batch they gather in the buffer, and a timer empties that, however long the next level takes.
    pub(super) fn print(self, run: impl FnOnce(Deliver)) -> io::Result<Exit> {
        let is_on_terminal = self.is_on_terminal;
        let shared = Mutex::new((self, Ok(())));
        let with = |act: &mut dyn FnMut(&mut Self) -> io::Result<()>| {
            let (listing, written) = &mut *shared.lock().unwrap_or_else(PoisonError::into_inner);
            if written.is_ok() {
                *written = act(listing);
            }
            if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let flush = || with(&mut |listing| listing.out.flush());
        thread::scope(|scope| {
            let (_running, end) = channel::<()>();
            let mut timer = (!is_on_terminal).then_some(move || {
                while end.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
                    _ = flush();
                }
            });
            let mut writes = 0;
            let mut is_timed = false;
            run(&mut |items| {
                writes += 1;
                if let Some(timer) = timer.take_if(|_| writes > FEW_WRITES) {
                    is_timed = Builder::new().spawn_scoped(scope, timer).is_ok();
                }
                let flow = with(&mut |listing| listing.write(&items));
                if is_timed { flow } else { flush() }
            });
        });
        let (listing, written) = shared.into_inner().unwrap_or_else(PoisonError::into_inner);
        written.and_then(|()| listing.finish())
    }

    fn write(&mut self, items: &[Item]) -> io::Result<()> {
        for item in items {
            *self.tally.entry(item.outcome).or_default() += 1;
            self.exit = self.exit.max(item.exit);
            let room = if item.exit == Exit::YES { SCREENFUL } else { 2 * SCREENFUL };
            let is_spared = self.is_on_terminal && self.is_for_people && !self.is_full;
            if !is_spared || self.shown < room {
                self.show(item)?;
            }
            if self.is_for_people {
                self.out.write_all(item.annotations.as_bytes())?;
            } else if !item.annotations.is_empty() {
                self.out.flush()?;
                _ = io::stderr().write_all(item.annotations.as_bytes());
            }
        }
        Ok(())
    }

    fn show(&mut self, item: &Item) -> io::Result<()> {
        if self.is_on_terminal || !item.complaint.is_empty() {
            self.bar.clear();
        }
        if self.is_full && self.shown > 0 {
            writeln!(self.out)?;
        }
        self.shown += 1;
        self.out.write_all(item.text.as_bytes())?;
        if !item.complaint.is_empty() {
            self.out.flush()?;
            _ = anstream::stderr().write_all(item.complaint.as_bytes());
        }
        Ok(())
    }

    fn finish(self) -> io::Result<Exit> {
        self.bar.clear();
        let levels: usize = self.tally.values().sum();
        if self.is_for_people && levels > 1 {
            let part = |(outcome, count): (&Outcome, _)| format!("{count} {}", outcome.words());
            let parts: Vec<_> = self.tally.iter().map(part).collect();
            if levels > self.shown {
                writeln!(self.out, "... and {} more; --json gives them all", levels - self.shown)?;
            }
            writeln!(self.out, "\n{}: {}", counted(levels, "level"), parts.join(", "))?;
        }
        Ok(self.exit)
    }
}
