//! Running a solution and its interactor together, with all that they say passing through us.
//!
//! When one program fails, the other usually fails a moment later for want of input, and the order of
//! their exits is a race. So the end of a failed solution's output is held back until the interactor
//! waits for it. An interactor that ends without having seen that end has come to its own verdict.
//!
//! The solution's time is its processor time and the longest silence, in which both are asleep. So it
//! pays for no thinking of the interactor's, and a missing flush still ends at the time limit.

use std::process::Command;
use std::time::{Duration, Instant};

use moonring_core::budget::Exhausted;
use moonring_core::error::Result;

use super::limits::Limits;
use super::relay::{self, Relay};
use super::running::Running;
use super::transcript::{Speaker, Transcript};
use super::{EXCERPT, Outcome, Stop, TICK};

/// The longest that the end of a program's output is held back.
const HOLD: Duration = Duration::from_secs(1);
/// A program that has closed its output is about to exit, and is looked at this often.
const SHORT_TICK: Duration = Duration::from_micros(200);

/// One of the two programs, before it is started.
pub(crate) struct Party {
    pub(crate) command: Command,
    pub(crate) limits: Limits,
    /// The exit code with which it ends well.
    pub(crate) success: i32,
}

pub(crate) struct Dialogue {
    pub(crate) solution: Outcome,
    pub(crate) interactor: Outcome,
    /// Whether the interactor ended before it could know how the solution did.
    pub(crate) interactor_was_first: bool,
    /// Whether most of the solution's time was a silence.
    pub(crate) is_deadlock: bool,
}

/// One of the two programs, with the relay that carries what it says.
struct Side {
    speaker: Speaker,
    program: Running,
    success: i32,
    relay: Relay,
    outcome: Option<Outcome>,
    /// When it closed its output.
    closed: Option<Instant>,
    /// The start of its output.
    excerpt: Vec<u8>,
}

struct Conversation<'a> {
    solution: Side,
    interactor: Side,
    transcript: &'a mut Transcript,
    buffer: Vec<u8>,
    /// Whether anything was carried since the last look at the programs.
    has_moved: bool,
    /// For how long neither program has been awake.
    silence: Duration,
    interactor_saw_end: bool,
    solution_was_stopped: bool,
}

/// Runs both to their ends. The solution is stopped once the interactor has ended in any other
/// way than well.
pub(crate) fn converse(
    mut solution: Party,
    mut interactor: Party,
    transcript: &mut Transcript,
    stop: Stop<'_>,
) -> Result<Dialogue> {
    let from_solution = Relay::new(&mut solution.command, &mut interactor.command)?;
    let from_interactor = Relay::new(&mut interactor.command, &mut solution.command)?;
    let mut both = Conversation {
        interactor: Side::start(Speaker::Interactor, interactor, from_interactor)?,
        solution: Side::start(Speaker::Solution, solution, from_solution)?,
        transcript,
        buffer: vec![0; 1 << 16],
        has_moved: false,
        silence: Duration::ZERO,
        interactor_saw_end: false,
        solution_was_stopped: false,
    };
    let mut last_look = Instant::now();
    while both.solution.runs() || both.interactor.runs() {
        let is_closing = both.solution.is_closing() || both.interactor.is_closing();
        let relays = [&both.solution.relay, &both.interactor.relay];
        relay::wait(relays, if is_closing { SHORT_TICK } else { TICK })?;
        both.carry()?;
        let is_time_to_look = last_look.elapsed() >= TICK;
        if is_time_to_look {
            if stop() {
                return Err(Exhausted::Cancelled.into());
            }
            both.measure(super::lap(&mut last_look))?;
        }
        if is_time_to_look || is_closing {
            both.reap()?;
        }
        both.pass_on_ends();
    }
    let usage = &both.solution.program.usage;
    Ok(Dialogue {
        is_deadlock: usage.asleep > usage.processor,
        solution: both.solution.outcome.expect("it has ended"),
        interactor: both.interactor.outcome.expect("it has ended"),
        interactor_was_first: !both.interactor_saw_end || both.solution_was_stopped,
    })
}

impl Side {
    fn start(speaker: Speaker, party: Party, relay: Relay) -> Result<Self> {
        let program = Running::start(party.command, party.limits)?;
        Ok(Self {
            speaker,
            program,
            success: party.success,
            relay,
            outcome: None,
            closed: None,
            excerpt: Vec::new(),
        })
    }

    fn runs(&self) -> bool {
        self.outcome.is_none()
    }

    fn has_succeeded(&self) -> bool {
        self.outcome.as_ref().is_some_and(|outcome| outcome.ending.code() == Some(self.success))
    }

    fn is_closing(&self) -> bool {
        self.runs() && self.closed.is_some_and(|time| time.elapsed() < TICK)
    }

    /// Tells whether anything was carried.
    fn carry(&mut self, buffer: &mut [u8], transcript: &mut Transcript) -> Result<bool> {
        let count = self.relay.receive(buffer)?;
        let room = EXCERPT as usize - self.excerpt.len();
        self.excerpt.extend_from_slice(&buffer[..count.min(room)]);
        transcript.add(self.speaker, &buffer[..count]);
        if self.relay.speaker_has_closed() {
            self.closed.get_or_insert_with(Instant::now);
        }
        Ok(count + self.relay.send()? > 0)
    }

    /// Whether it has exited or passed a limit, and has no outcome yet.
    fn is_due(&mut self) -> Result<bool> {
        Ok(self.runs()
            && (self.program.excess().is_some() || self.program.exits_within(Duration::ZERO)?))
    }

    fn finish(&mut self, buffer: &mut [u8], transcript: &mut Transcript) -> Result<()> {
        let mut outcome = self.program.finish()?;
        self.relay.make_room_for_last_words();
        // A pipe holds at most a megabyte, and only a stray child would go on writing.
        for _ in 0..(1 << 20) / buffer.len() {
            if !self.carry(buffer, transcript)? {
                break;
            }
        }
        self.relay.lose_speaker();
        self.closed = Some(Instant::now());
        outcome.output.clone_from(&self.excerpt);
        self.outcome = Some(outcome);
        Ok(())
    }
}

impl Conversation<'_> {
    fn carry(&mut self) -> Result<()> {
        for side in [&mut self.interactor, &mut self.solution] {
            self.has_moved |= side.carry(&mut self.buffer, self.transcript)?;
        }
        Ok(())
    }

    /// Charges the `gap` since the last look to whoever kept the other waiting.
    fn measure(&mut self, gap: Duration) -> Result<()> {
        let solution_is_awake = self.solution.runs() && self.solution.program.measure()?;
        let interactor_is_awake = self.interactor.runs() && self.interactor.program.measure()?;
        let has_moved = std::mem::take(&mut self.has_moved);
        let is_silent = !(solution_is_awake || interactor_is_awake || has_moved);
        self.silence = if is_silent { self.silence + gap } else { Duration::ZERO };
        let waits_for_interactor =
            !self.solution.runs() || (interactor_is_awake && !solution_is_awake);
        let charged = if waits_for_interactor { &mut self.interactor } else { &mut self.solution };
        let usage = &mut charged.program.usage;
        usage.elapsed += gap;
        usage.asleep = usage.asleep.max(self.silence);
        Ok(())
    }

    fn reap(&mut self) -> Result<()> {
        if self.interactor.is_due()? {
            self.interactor.finish(&mut self.buffer, self.transcript)?;
            self.interactor_saw_end = self.solution.relay.has_passed_on_end();
            self.solution.relay.lose_listener();
        }
        let is_unwanted = !self.interactor.runs() && !self.interactor.has_succeeded();
        if self.solution.is_due()? || (self.solution.runs() && is_unwanted) {
            self.solution_was_stopped = !self.solution.is_due()?;
            self.solution.finish(&mut self.buffer, self.transcript)?;
            self.interactor.relay.lose_listener();
            self.silence = Duration::ZERO;
        }
        Ok(())
    }

    fn pass_on_ends(&mut self) {
        let is_waited_for = self.silence >= 2 * TICK;
        for side in [&mut self.interactor, &mut self.solution] {
            if side.has_succeeded()
                || is_waited_for
                || side.closed.is_some_and(|time| time.elapsed() > HOLD)
            {
                side.relay.pass_on_end();
            }
        }
    }
}
