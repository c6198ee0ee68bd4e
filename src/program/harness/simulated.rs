//! Solvers in memory, on a simulated clock, so that tests of the harness are exact and instant.

use std::io::Cursor;
use std::ops::ControlFlow;
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use anyhow::Result;

use super::solver::{Ended, Ending, Solver};
use super::{End, Harness, Mode};
use crate::Query;
use crate::judge::problem::{Problem, Syntax};
use crate::program::outcome::{BatchFailure, Outcome, Usage};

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
    /// Waits this long before the answer.
    Pause(Duration),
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
    /// At this index in the first process.
    OnceAt(usize),
    /// At the start of every process that has at least this many queries.
    GivenAtLeast(usize),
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
}

/// What one process of a model does, given all the time that it wants.
pub(crate) struct Played {
    /// For each query that it comes to.
    pub(crate) printed: Vec<String>,
    pub(crate) ending: Ending,
    time: Duration,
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
            When::OnceAt(at) => at == index && is_first,
            When::GivenAtLeast(len) => index == 0 && queries.len() >= len,
        })
    }

    pub(crate) fn play(&self, queries: &[Query], is_first: bool) -> Played {
        let mut played = Played { printed: Vec::new(), ending: Ending::Well, time: self.start_up };
        for (index, &query) in queries.iter().enumerate() {
            played.time += self.per_query;
            let bug = self.bug_at(queries, index, is_first).map(|which| self.bugs[which].1);
            let mut text = self.right_answer(query);
            match bug {
                Some(Bug::Crash) => {
                    return Played { ending: Ending::Crashed("exit status 1".into()), ..played };
                }
                Some(Bug::Hang) => {
                    return Played { time: Duration::MAX, ending: Ending::TimedOut, ..played };
                }
                Some(Bug::Flood) => return Played { ending: Ending::Flooded, ..played },
                Some(Bug::Quit) => break,
                Some(Bug::Edit(edit)) => text = edit(&text),
                Some(Bug::Pause(pause)) => played.time += pause,
                Some(Bug::QuitAfter) | None => {}
            }
            played.printed.push(self.slips.iter().fold(text, |text, slip| slip(&text)));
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
}

pub(crate) struct Simulated {
    pub(crate) model: Model,
    log: Mutex<Log>,
}

impl Simulated {
    pub(crate) fn new(model: Model) -> Self {
        Self { model, log: Mutex::default() }
    }

    pub(crate) fn harness(&self) -> Harness<'_> {
        Harness::new(self, self.model.problem, TIMEOUT)
    }

    pub(crate) fn test(
        &self,
        queries: &[Query],
        mode: Mode,
    ) -> Result<Vec<Outcome>, Box<BatchFailure>> {
        let mut outcomes = Vec::new();
        let accept = |index, outcome| {
            assert_eq!(index, outcomes.len());
            outcomes.push(outcome);
            ControlFlow::Continue(())
        };
        match self.harness().run(queries, (mode, 1), |_, _| false, |_, _| {}, accept).unwrap() {
            End::BatchFailure(failure) => return Err(failure.into()),
            _ => assert_eq!(outcomes.len(), queries.len()),
        }
        Ok(outcomes)
    }

    pub(crate) fn log(&self) -> MutexGuard<'_, Log> {
        self.log.lock().unwrap()
    }
}

impl Solver for Simulated {
    fn run(&self, input: &[u8], limit: Usage, _: &dyn Fn() -> bool) -> Result<Ended> {
        let has_count = self.model.problem.statement().syntax == Syntax::Counted;
        let words =
            Vec::from_iter(str::from_utf8(input)?.split_whitespace().skip(has_count.into()));
        let queries = Vec::from_iter(words.chunks(3).map(|it| it.join(" ").parse().unwrap()));

        let mut log = self.log();
        let Played { printed, ending, time } = self.model.play(&queries, log.inputs.is_empty());
        let (time, stdout) = (time.min(limit.time + Duration::from_millis(1)), printed.concat());
        log.inputs.push(queries);
        log.time += time;
        let used = Usage { time, bytes: stdout.len() as u64 };
        let stdout = Box::new(Cursor::new(stdout));
        Ok(Ended {
            ending,
            stdout,
            was_stdout_reopened: false,
            stderr: Vec::new(),
            used,
            cpu_time: Some(time),
        })
    }
}
