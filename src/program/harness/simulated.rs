//! Solvers in memory, on a simulated clock, so that tests of the harness are exact and instant.

use std::collections::BTreeSet;
use std::io::{self, Read};
use std::ops::ControlFlow;
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use anyhow::{Result, ensure};

use super::solver::{Crash, Ending, Look, Manner, Process, Remains, Solver};
use super::{End, Harness, Observer, Sighting, Unsound};
use crate::Query;
use crate::judge::Verdict;
use crate::judge::problem::{Problem, Syntax};
use crate::judge::record::Record;
use crate::program::outcome::{BatchFailure, Mode, Outcome};

pub(crate) const TIMEOUT: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, Debug)]
pub(crate) enum Bug {
    Crash,
    Hang,
    Flood,
    /// Exits with status 0 before the answer.
    Quit,
    /// Exits with status 0 after the answer.
    QuitAfter,
    /// Prints what this makes of the right answer.
    Edit(fn(&str) -> String),
    /// Prints a wrong answer that is another one in each process.
    Vary,
    /// Waits before the answer, between its lines, and after it. The waits between share their time.
    Dawdle {
        before: Duration,
        between: Duration,
        after: Duration,
    },
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum When {
    /// Whenever this query is asked: a solver without state.
    On(Query),
    Where(fn(Query) -> bool),
    /// At this index in every process that has so many queries.
    At(usize),
    /// At this index and every later one, in every process.
    From(usize),
    /// On whatever follows this query in a process.
    After(Query),
    /// On the first query of a process, unless it is this one.
    FirstUnless(Query),
    /// On this query, in a process that has others too.
    Among(Query),
    /// In a process that has only one query.
    Lone,
    /// At this index in the first process.
    OnceAt(usize),
    /// On the first query of every process that has at least this many queries.
    GivenAtLeast(usize),
}

/// One process is held up at its launch, as on a busy machine.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stall {
    /// How many processes are launched before it.
    pub(crate) process: usize,
    pub(crate) time: Duration,
}

/// How to run a model.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Setup {
    pub(crate) jobs: usize,
    pub(crate) batch_len: usize,
}

/// A right solver, but for its bugs. Of those that apply to a query, the first happens.
#[derive(Clone, Debug, Default)]
pub(crate) struct Model {
    pub(crate) problem: Problem,
    pub(crate) start_up: Duration,
    pub(crate) per_query: Duration,
    pub(crate) bugs: Vec<(When, Bug)>,
    /// Each rewrites every answer, right or wrong.
    pub(crate) slips: Vec<fn(&str) -> String>,
    /// What it prints just before it exits.
    pub(crate) closing: &'static str,
    /// How many bytes it gathers before it writes them.
    pub(crate) buffer: usize,
    pub(crate) stall: Option<Stall>,
}

/// What one process of a model does, given all the time that it wants.
pub(crate) struct Played {
    /// For each query that it comes to.
    pub(crate) printed: Vec<String>,
    /// When it prints each piece of those.
    pieces: Vec<Moment>,
    pub(crate) ending: Ending,
    /// When it ends.
    time: Duration,
}

impl Played {
    fn print(&mut self, piece: &str) {
        let earlier = self.pieces.last().map_or(0, |moment| moment.bytes);
        self.pieces.push(Moment { time: self.time, bytes: earlier + piece.len() });
    }

    fn print_line_by_line(&mut self, text: &str, time: Duration) {
        let lines = Vec::from_iter(text.split_inclusive('\n'));
        for line in &lines {
            self.print(line);
            self.time += time / lines.len() as u32;
        }
    }
}

impl Model {
    pub(crate) fn right_answer(&self, query: Query) -> String {
        let mut text = Vec::new();
        self.problem.write_answer(&mut text, crate::solve(query)).unwrap();
        String::from_utf8(text).unwrap()
    }

    /// Which of its bugs strikes `queries[index]`.
    pub(crate) fn bug_at(&self, queries: &[Query], index: usize, is_first: bool) -> Option<usize> {
        self.bugs.iter().position(|(when, _)| match *when {
            When::On(query) => query == queries[index],
            When::Where(test) => test(queries[index]),
            When::At(at) => at == index,
            When::From(at) => at <= index,
            When::After(query) => queries[..index].last() == Some(&query),
            When::FirstUnless(query) => index == 0 && queries[0] != query,
            When::Among(query) => query == queries[index] && queries.len() > 1,
            When::Lone => queries.len() == 1,
            When::OnceAt(at) => at == index && is_first,
            When::GivenAtLeast(len) => index == 0 && queries.len() >= len,
        })
    }

    /// `number` says how many processes were launched before this one.
    pub(crate) fn play(&self, queries: &[Query], number: usize) -> Played {
        let mut played = Played {
            printed: Vec::new(),
            pieces: Vec::new(),
            ending: Ending::Well,
            time: self.start_up,
        };
        for (index, &query) in queries.iter().enumerate() {
            played.time += self.per_query;
            let bug = self.bug_at(queries, index, number == 0).map(|which| self.bugs[which].1);
            let mut text = self.right_answer(query);
            match bug {
                Some(Bug::Crash) => {
                    return Played {
                        ending: Ending::Crashed(Crash {
                            manner: Manner::Status,
                            words: "exit status 1".into(),
                        }),
                        ..played
                    };
                }
                Some(Bug::Hang) => {
                    return Played { time: Duration::MAX, ending: Ending::TimedOut, ..played };
                }
                Some(Bug::Flood) => return Played { ending: Ending::Flooded, ..played },
                Some(Bug::Quit) => break,
                Some(Bug::Vary) => text = format!("{}\n", 1000 + number),
                Some(Bug::Edit(edit)) => text = edit(&text),
                Some(Bug::Dawdle { before, .. }) => played.time += before,
                Some(Bug::QuitAfter) | None => {}
            }
            let text = self.slips.iter().fold(text, |text, slip| slip(&text));
            if let Some(Bug::Dawdle { between, after, .. }) = bug {
                played.print_line_by_line(&text, between);
                played.time += after;
            } else {
                played.print(&text);
            }
            played.printed.push(text);
            if matches!(bug, Some(Bug::QuitAfter)) {
                break;
            }
        }
        played
    }
}

/// What running a model has taken.
#[derive(Default)]
pub(crate) struct Log {
    /// That of each process.
    pub(crate) inputs: Vec<Vec<Query>>,
    pub(crate) time: Duration,
    /// Those that the observer was told of.
    pub(crate) new_failures: BTreeSet<Query>,
}

#[derive(Default)]
pub(crate) struct Simulated {
    pub(crate) model: Model,
    /// The queries that a baseline lists as a crash, a hang or a flood.
    pub(crate) suspects: Vec<Query>,
    /// The queries that it lists as any failure.
    pub(crate) known_failures: Vec<Query>,
    pub(crate) fails_fast: bool,
    /// The observer halts the run once it knows of so many new failures.
    pub(crate) halt_after: Option<usize>,
    /// The user presses Ctrl-C once more processes than this have been launched.
    pub(crate) interrupt_after: Option<usize>,
    log: Mutex<Log>,
}

impl Simulated {
    pub(crate) fn new(model: Model) -> Self {
        Self { model, ..Self::default() }
    }

    pub(crate) fn harness(&self) -> Harness<'_> {
        Harness::new(self, self.model.problem, TIMEOUT, 1)
    }

    pub(crate) fn test(&self, queries: &[Query], mode: Mode) -> Result<Vec<Outcome>, Box<Unsound>> {
        self.test_to_end(&self.harness(), queries, mode)
    }

    pub(crate) fn test_in_batches(
        &self,
        queries: &[Query],
        setup: Setup,
    ) -> Result<Vec<Outcome>, Box<Unsound>> {
        self.test_to_end(&self.harness_with(setup), queries, Mode::Batch)
    }

    pub(crate) fn harness_with(&self, Setup { jobs, batch_len }: Setup) -> Harness<'_> {
        Harness { batch_len, ..Harness::new(self, self.model.problem, TIMEOUT, jobs) }
    }

    fn test_to_end(
        &self,
        harness: &Harness,
        queries: &[Query],
        mode: Mode,
    ) -> Result<Vec<Outcome>, Box<Unsound>> {
        let mut outcomes = Vec::new();
        let mut accept = |query, outcome| {
            assert_eq!(query, queries[outcomes.len()]);
            outcomes.push(outcome);
            ControlFlow::Continue(())
        };
        match harness.run(queries, 0, mode, self, &mut accept).unwrap() {
            End::BatchFailure { unsound, .. } => return Err(unsound),
            _ => assert_eq!(outcomes.len(), queries.len()),
        }
        Ok(outcomes)
    }

    pub(crate) fn log(&self) -> MutexGuard<'_, Log> {
        self.log.lock().unwrap()
    }
}

impl Observer for Simulated {
    fn is_suspect(&self, query: Query) -> bool {
        self.suspects.contains(&query)
    }

    fn is_listed(&self, query: Query) -> bool {
        self.known_failures.contains(&query)
    }

    fn is_new_failure(&self, query: Query, record: &Record) -> bool {
        record.verdict() != Verdict::Accepted && !self.is_listed(query)
    }

    fn is_last_wanted(&self, query: Query, record: &Record) -> bool {
        self.fails_fast && self.is_new_failure(query, record)
    }

    fn see(&self, sightings: &[Sighting]) {
        let failures = sightings.iter().filter(|it| self.is_new_failure(it.query, it.record));
        self.log().new_failures.extend(failures.map(|sighting| sighting.query));
    }

    fn see_batch_failure(&self, _: &BatchFailure) {}

    fn wants_halt(&self) -> bool {
        self.halt_after.is_some_and(|failures| self.log().new_failures.len() >= failures)
    }
}

impl Solver for Simulated {
    fn launch(&self, input: &[u8]) -> Result<Box<dyn Process + '_>> {
        let has_count = self.model.problem.statement().syntax == Syntax::Counted;
        let words =
            Vec::from_iter(str::from_utf8(input)?.split_whitespace().skip(has_count.into()));
        let queries = Vec::from_iter(words.chunks(3).map(|it| it.join(" ").parse().unwrap()));

        let mut log = self.log();
        let number = log.inputs.len();
        let played = self.model.play(&queries, number);
        log.inputs.push(queries);
        let stall = self.model.stall.filter(|stall| stall.process == number);
        let delay = stall.map_or(Duration::ZERO, |stall| stall.time);
        Ok(Box::new(Playback::new(self, played, delay)))
    }

    fn is_interrupted(&self) -> bool {
        self.interrupt_after.is_some_and(|processes| self.log().inputs.len() > processes)
    }
}

/// A process of a model.
struct Playback<'a> {
    solver: &'a Simulated,
    text: String,
    /// The moments that are still to come, the next one last. The first is the process's end.
    moments: Vec<Moment>,
    ending: Ending,
    /// What has happened by the latest look.
    now: Moment,
    bytes_read: usize,
}

/// By `time`, a process has written `bytes` in all.
#[derive(Clone, Copy, Default)]
struct Moment {
    time: Duration,
    bytes: usize,
}

impl<'a> Playback<'a> {
    fn new(solver: &'a Simulated, played: Played, delay: Duration) -> Self {
        let mut text = played.printed.concat();
        let mut moments = Vec::new();
        let mut written = 0;
        for Moment { time, bytes } in played.pieces {
            written = bytes - bytes % solver.model.buffer.max(1);
            moments.push(Moment { time: time + delay, bytes: written });
        }
        // Only a process that ends well empties its buffer.
        if played.ending == Ending::Well {
            text += solver.model.closing;
            written = text.len();
        }
        moments.push(Moment { time: played.time.saturating_add(delay), bytes: written });
        moments.reverse();
        Self { solver, text, moments, ending: played.ending, now: Moment::default(), bytes_read: 0 }
    }
}

impl Process for Playback<'_> {
    fn look(
        &mut self,
        until: Duration,
        max_bytes: u64,
        is_stopped: &dyn Fn() -> bool,
    ) -> Result<Look> {
        ensure!(!is_stopped(), "the run was stopped");
        let ending = loop {
            if self.now.bytes as u64 > max_bytes {
                break Some(Ending::Flooded);
            }
            if self.moments.is_empty() {
                break Some(self.ending.clone());
            }
            let Some(moment) = self.moments.pop_if(|moment| moment.time <= until) else {
                self.now.time = until;
                break None;
            };
            self.now = moment;
        };
        Ok(Look { age: self.now.time, bytes: self.now.bytes as u64, ending })
    }

    fn finish(self: Box<Self>) -> Result<Remains> {
        let cpu_time = Some(self.now.time);
        Ok(Remains { was_stdout_reopened: false, stderr: Vec::new(), cpu_time })
    }
}

impl Read for Playback<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut unread = &self.text.as_bytes()[self.bytes_read..self.now.bytes];
        let len = unread.read(buffer)?;
        self.bytes_read += len;
        Ok(len)
    }
}

impl Drop for Playback<'_> {
    fn drop(&mut self) {
        self.solver.log().time += self.now.time;
    }
}
