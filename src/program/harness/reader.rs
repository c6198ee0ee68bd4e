//! Reads a process's stdout while it runs, and holds it to its allowance.

use std::cell::RefCell;
use std::io::{self, Read};
use std::time::Duration;

use anyhow::Result;

use super::Harness;
use super::allowance::{Allowance, Cost};
use super::solver::{Ending, Look, Process, Remains};
use super::timeline::{Timeline, Window};
use crate::Query;

const LONGEST_BETWEEN_LOOKS: Duration = Duration::from_millis(100);
/// An answer's time is known only to within a look, so a short timeout needs more of them.
const LOOKS_IN_TIMEOUT: u32 = 10;

/// A read waits for more output. The output ends when the process does, or passes its allowance.
///
/// It is read through a shared reference, so that it can be told of answers meanwhile.
pub(super) struct Reader<'a>(RefCell<State<'a>>);

struct State<'a> {
    harness: &'a Harness<'a>,
    process: Box<dyn Process + 'a>,
    allowance: Allowance,
    between_looks: Duration,
    latest: Look,
    /// The process's age at the look before the latest.
    earlier_age: Duration,
    bytes_read: u64,
    timeline: Timeline,
    /// It is set when the output has been read to its end.
    ending: Option<Ending>,
}

/// All that is known of a process once it is gone.
pub(super) struct Ended {
    pub(super) ending: Ending,
    pub(super) cost: Cost,
    pub(super) timeline: Timeline,
    /// Whether bytes that we had read are no longer in its stdout.
    pub(super) has_shrunk: bool,
    pub(super) remains: Remains,
}

impl Harness<'_> {
    pub(super) fn launch(&self, queries: &[Query], allowance: Allowance) -> Result<Reader<'_>> {
        let mut input = Vec::new();
        self.problem.write_input(&mut input, queries)?;
        // A judge sees only what stdout holds in the end, so that is all that one query is judged by.
        let between_looks = match queries {
            [_] => allowance.wait,
            _ => LONGEST_BETWEEN_LOOKS.min(self.timeout / LOOKS_IN_TIMEOUT),
        };
        Ok(Reader(RefCell::new(State {
            harness: self,
            process: self.solver.launch(&input)?,
            allowance,
            between_looks,
            latest: Look::default(),
            earlier_age: Duration::ZERO,
            bytes_read: 0,
            timeline: Timeline::new(),
            ending: None,
        })))
    }
}

impl Reader<'_> {
    /// Whether the process was still running at the latest look.
    pub(super) fn is_running(&self) -> bool {
        let state = self.0.borrow();
        state.ending.is_none() && state.latest.ending.is_none()
    }

    /// Ends the process now, and gives how long it ran.
    pub(super) fn abandon(self) -> Result<Duration> {
        let state = self.0.into_inner();
        state.process.finish()?;
        Ok(state.latest.age)
    }

    /// Notes that so many `answers` in all have been read. That begins a new wait.
    pub(super) fn note_answers(&self, answers: usize) {
        let mut state = self.0.borrow_mut();
        let window = Window { after: state.earlier_age, by: state.latest.age };
        state.timeline.note(window, answers);
    }

    /// Passes over the rest of the output, and then ends the process.
    pub(super) fn finish(self) -> Result<Ended> {
        let mut state = self.0.into_inner();
        let ending = loop {
            match state.ending.take().or_else(|| state.ending_at_latest_look()) {
                Some(ending) => break ending,
                None => state.look()?,
            }
        };
        Ok(Ended {
            ending,
            cost: Cost { time: state.latest.age, bytes: state.latest.bytes },
            timeline: state.timeline,
            has_shrunk: state.latest.bytes < state.bytes_read,
            remains: state.process.finish()?,
        })
    }
}

impl State<'_> {
    fn deadline(&self) -> Duration {
        self.timeline.last_arrival() + self.allowance.wait
    }

    fn look(&mut self) -> Result<()> {
        self.earlier_age = self.latest.age;
        let until = self.deadline().min(self.latest.age + self.between_looks);
        let is_stopped = || self.harness.is_stopped();
        self.latest = self.process.look(until, self.allowance.bytes, &is_stopped)?;
        Ok(())
    }

    /// The limits come first, since a process can pass one and exit between two looks.
    fn ending_at_latest_look(&self) -> Option<Ending> {
        match &self.latest.ending {
            Some(Ending::Flooded) => Some(Ending::Flooded),
            _ if self.latest.age >= self.deadline() => Some(Ending::TimedOut),
            ending => ending.clone(),
        }
    }

    /// Reads no further than the latest look, so that each byte has that look's time.
    fn read_what_was_seen(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let unread = self.latest.bytes.saturating_sub(self.bytes_read);
        let len = self.process.as_mut().take(unread).read(buffer)?;
        self.bytes_read += len as u64;
        Ok(len)
    }
}

impl Read for &Reader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut state = self.0.borrow_mut();
        while state.ending.is_none() && !buffer.is_empty() {
            let len = state.read_what_was_seen(buffer)?;
            if len > 0 {
                return Ok(len);
            }
            state.ending = state.ending_at_latest_look();
            if state.ending.is_none() {
                state.look().map_err(io::Error::other)?;
            }
        }
        Ok(0)
    }
}
