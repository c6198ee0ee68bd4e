//! A process's stdout as a stream that always ends, and the rule for when it is too slow.

use std::cell::{Cell, RefCell};
use std::io::{self, Read};
use std::ops::Range;
use std::time::Duration;

use super::Harness;
use super::solver::{Event, Process};

/// How long a process has kept us waiting: for its next output, or for the end of an answer since
/// the end of the one before. Until it is told of an answer, that is the process's whole life.
#[derive(Default)]
pub(super) struct Pace {
    now: Cell<Duration>,
    answer_start: Cell<Option<Duration>>,
    answer_end: Cell<Duration>,
    previous_answer_end: Cell<Duration>,
    longest_wait: Cell<Duration>,
    /// When the first and the last byte of each answer came.
    arrivals: RefCell<Vec<Range<Duration>>>,
}

impl Pace {
    /// The output that came last is part of the current answer.
    pub(super) fn extend_answer(&self) {
        self.note_wait_since(self.previous_answer_end.get());
        self.answer_start.set(self.answer_start.get().or(Some(self.now.get())));
        self.answer_end.set(self.now.get());
    }

    pub(super) fn end_answer(&self) {
        let end = self.answer_end.get();
        self.arrivals.borrow_mut().push(self.answer_start.take().unwrap_or(end)..end);
        self.previous_answer_end.set(end);
    }

    /// How many answers came before the first wait over `timeout` that no buffer explains. A buffer
    /// holds back several answers, and then lets them out together.
    ///
    /// With a timeout of 2 s, answers at 1, 4 and 4.01 s look buffered. Answers at 1, 4 and 5 s do
    /// not, so the second one stalled.
    pub(super) fn first_stall(&self, timeout: Duration) -> Option<usize> {
        let (arrivals, mut previous_end) = (self.arrivals.borrow(), Duration::ZERO);
        for (at, arrival) in arrivals.iter().enumerate() {
            let came_with_next =
                arrivals.get(at + 1).is_some_and(|next| next.start - arrival.end <= timeout / 20);
            if arrival.end - previous_end > timeout && !came_with_next {
                return Some(at);
            }
            previous_end = arrival.end;
        }
        (self.now.get() - previous_end > timeout).then_some(arrivals.len())
    }

    pub(super) fn longest_wait(&self) -> Duration {
        self.longest_wait.get()
    }

    fn note_wait_since(&self, start: Duration) {
        self.longest_wait.set(self.longest_wait().max(self.now.get() - start));
    }
}

pub(super) enum Ending {
    Exited,
    /// Completes "it ended with".
    Crashed(String),
    TimedOut,
}

pub(super) struct Stream<'a> {
    pub(super) process: Box<dyn Process>,
    pub(super) pace: &'a Pace,
    pub(super) patience: Duration,
    pub(super) harness: &'a Harness<'a>,
    /// `None` until the stream has been read to its end.
    pub(super) ending: Option<Ending>,
}

impl Read for Stream<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.ending.is_none() && !buffer.is_empty() {
            let event = self.process.poll(buffer)?;
            if self.harness.is_stopped() {
                return Err(io::Error::other("the run was stopped"));
            }
            self.pace.now.set(self.process.age());
            self.pace.note_wait_since(self.pace.answer_end.get());
            self.ending = match event {
                _ if self.pace.longest_wait() > self.patience => Some(Ending::TimedOut),
                Event::Output(len) => return Ok(len),
                Event::Quiet => None,
                Event::Exited(Ok(())) => Some(Ending::Exited),
                Event::Exited(Err(status)) => Some(Ending::Crashed(status)),
            };
        }
        Ok(0)
    }
}
