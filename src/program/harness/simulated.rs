//! Solvers in memory, on a simulated clock, so that tests of the harness are exact and instant.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use super::solver::{Event, Process, Solver};
use super::{Harness, Mode, Origin, Outcome, Schedule};
use crate::Query;
use crate::judge::problem::{Problem, Syntax};

pub(crate) const TIMEOUT: Duration = Duration::from_secs(2);
const TICK: Duration = Duration::from_millis(50);
const BLOCK_BYTES: usize = 256;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) enum Buffering {
    #[default]
    None,
    Blocks,
    UntilExit,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Fault {
    Crash,
    Hang,
    Flood,
    /// Exits with status 0 before the answer.
    Quit,
    /// Exits with status 0 after the answer, whatever other fault that has.
    QuitAfter,
    /// Leaves out the answer's last newline, whatever other fault it has.
    NoNewline,
    Skip,
    Repeat,
    /// Prints this answer after the next one.
    Postpone,
    Before(&'static str),
    After(&'static str),
    Instead(&'static str),
    /// Prints what this makes of the right answer.
    Edit(fn(&str) -> String),
    /// Waits this long before the answer.
    Pause(Duration),
    /// Waits this long before the answer, and as long again after its first line.
    Dawdle(Duration),
}

impl Fault {
    /// Whether it leaves the query's own answer alone, and spoils the next.
    pub(crate) fn strikes_next(self) -> bool {
        matches!(self, Self::QuitAfter | Self::NoNewline)
    }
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

impl When {
    pub(crate) fn applies(self, queries: &[Query], index: usize, is_first_process: bool) -> bool {
        match self {
            Self::On(own) => own == queries[index],
            Self::Where(test) => test(queries[index]),
            Self::At(at) => at == index,
            Self::From(at) => at <= index,
            Self::After(own) => queries[..index].last() == Some(&own),
            Self::OnceAt(at) => at == index && is_first_process,
            Self::GivenAtLeast(len) => index == 0 && queries.len() >= len,
        }
    }
}

/// A right solver, but for its faults. Of those that apply to a query, the first happens.
#[derive(Clone, Debug, Default)]
pub(crate) struct Model {
    pub(crate) problem: Problem,
    pub(crate) buffering: Buffering,
    pub(crate) start_up: Duration,
    pub(crate) per_query: Duration,
    pub(crate) faults: Vec<(When, Fault)>,
    /// Each rewrites every answer, right or wrong.
    pub(crate) slips: Vec<fn(&str) -> String>,
}

/// What running a model has taken.
#[derive(Default)]
pub(super) struct Log {
    /// How many queries each process was given.
    pub(crate) batches: Vec<usize>,
    pub(crate) time: Duration,
    /// Whether any process was set to do anything but print the right words and exit.
    pub(crate) misbehaved: bool,
}

pub(crate) struct Simulated {
    pub(crate) model: Model,
    log: Arc<Mutex<Log>>,
}

impl Simulated {
    pub(crate) fn new(model: Model) -> Self {
        Self { model, log: Arc::default() }
    }

    pub(crate) fn harness(&self) -> Harness<'_> {
        Harness::new(self, self.model.problem, TIMEOUT)
    }

    pub(crate) fn run(&self, queries: &[Query], mode: Mode) -> anyhow::Result<Vec<Outcome>> {
        let mut outcomes = Vec::new();
        self.harness().run(
            queries,
            &Schedule { mode, jobs: 1, stops_at_failure_of: &|_| false },
            |_, _| {},
            |index, outcome| {
                assert_eq!(index, outcomes.len());
                outcomes.push(outcome);
                ControlFlow::Continue(())
            },
        )?;
        assert_eq!(outcomes.len(), queries.len());
        Ok(outcomes)
    }

    pub(super) fn log(&self) -> MutexGuard<'_, Log> {
        self.log.lock().unwrap()
    }

    /// Whether `fault` would change anything, which printing the right answer instead does not.
    pub(crate) fn spoils(&self, query: Query, fault: Fault) -> bool {
        !matches!(fault, Fault::Instead(text) if text == right_answer(self.model.problem, query))
    }

    /// What it prints for `query`, in its place in the process that an outcome came from.
    pub(crate) fn answer_in(&self, query: Query, origin: &Origin) -> String {
        let queries = match origin {
            Origin::Batch { batch, before } => &batch.queries[..=*before],
            _ => &[query],
        };
        let (_, answer) = self.script(queries, false).writes.pop_back().unwrap();
        String::from_utf8(answer.into()).unwrap()
    }

    fn script(&self, queries: &[Query], is_first: bool) -> Script {
        let Model { problem, buffering, start_up, per_query, ref faults, ref slips } = self.model;
        let mut script = Script { buffering, time: start_up, ..Script::default() };
        let mut postponed = Vec::new();
        for (index, &query) in queries.iter().enumerate() {
            script.time += per_query;
            let right = right_answer(problem, query);
            let applying = faults.iter().filter(|(when, _)| when.applies(queries, index, is_first));
            let applying = Vec::from_iter(applying.map(|(_, fault)| *fault));
            let text = match applying.iter().copied().find(|fault| !fault.strikes_next()) {
                None | Some(Fault::QuitAfter | Fault::NoNewline) => right,
                Some(Fault::Crash) => return Script { end: End::Crash, ..script },
                Some(Fault::Hang) => return Script { end: End::Hang, ..script },
                Some(Fault::Flood) => {
                    script.flush();
                    return Script { end: End::Flood, ..script };
                }
                Some(Fault::Quit) => break,
                Some(Fault::Skip) => String::new(),
                Some(Fault::Repeat) => right.repeat(2),
                Some(Fault::Postpone) => {
                    postponed.push(right);
                    continue;
                }
                Some(Fault::Before(text)) => text.to_owned() + &right,
                Some(Fault::After(text)) => right + text,
                Some(Fault::Instead(text)) => text.into(),
                Some(Fault::Edit(edit)) => edit(&right),
                Some(Fault::Pause(pause)) => {
                    script.time += pause;
                    right
                }
                Some(Fault::Dawdle(pause)) => {
                    let (first_line, rest) = right.split_at(right.find('\n').unwrap() + 1);
                    script.time += pause;
                    script.print(first_line);
                    script.time += pause;
                    format!("{rest}\n")
                }
            };
            let text = slips.iter().fold(text, |text, slip| slip(&text));
            let has_newline = !applying.iter().any(|fault| matches!(fault, Fault::NoNewline));
            script.print(if has_newline { &text } else { text.trim_end() });
            postponed.drain(..).rev().for_each(|answer| script.print(&answer));
            if applying.iter().any(|fault| matches!(fault, Fault::QuitAfter)) {
                break;
            }
        }
        postponed.iter().rev().for_each(|answer| script.print(answer));
        script.flush();
        script
    }
}

fn right_answer(problem: Problem, query: Query) -> String {
    let mut text = Vec::new();
    problem.write_answer(&mut text, crate::solve(query)).unwrap();
    String::from_utf8(text).unwrap()
}

impl Solver for Simulated {
    fn start(&self, input: &[u8]) -> anyhow::Result<Box<dyn Process>> {
        let (problem, words) = (self.model.problem, str::from_utf8(input)?.split_whitespace());
        let words =
            Vec::from_iter(words.skip((problem.statement().syntax == Syntax::Counted).into()));
        let queries: Vec<Query> = words.chunks(3).map(|it| it.join(" ").parse().unwrap()).collect();
        let mut log = self.log();
        let script = self.script(&queries, log.batches.is_empty());
        log.batches.push(queries.len());
        let printed = script.writes.iter().flat_map(|(_, bytes)| bytes).copied();
        let right = String::from_iter(queries.into_iter().map(|it| right_answer(problem, it)));
        log.misbehaved |= script.end != End::Exit || !printed.eq(right.bytes());
        Ok(Box::new(Playback { script, age: Duration::ZERO, log: Arc::clone(&self.log) }))
    }
}

/// All that a process will do.
#[derive(Default)]
struct Script {
    buffering: Buffering,
    buffer: VecDeque<u8>,
    writes: VecDeque<(Duration, VecDeque<u8>)>,
    /// When it comes to its end.
    time: Duration,
    end: End,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum End {
    #[default]
    Exit,
    Crash,
    Hang,
    Flood,
}

impl Script {
    fn print(&mut self, text: &str) {
        self.buffer.extend(text.bytes());
        match self.buffering {
            Buffering::None => self.flush(),
            Buffering::Blocks => self.write(self.buffer.len() / BLOCK_BYTES * BLOCK_BYTES),
            Buffering::UntilExit => {}
        }
    }

    fn flush(&mut self) {
        self.write(self.buffer.len());
    }

    fn write(&mut self, len: usize) {
        self.writes.extend((len > 0).then(|| (self.time, self.buffer.drain(..len).collect())));
    }
}

struct Playback {
    script: Script,
    age: Duration,
    log: Arc<Mutex<Log>>,
}

impl Process for Playback {
    fn poll(&mut self, buffer: &mut [u8]) -> io::Result<Event> {
        let due = match (self.script.writes.front(), self.script.end) {
            (Some((time, _)), _) => *time,
            (None, End::Hang) => Duration::MAX,
            (None, _) => self.script.time,
        };
        self.age = due.min(self.age + TICK);
        Ok(match (self.script.writes.front_mut(), self.script.end) {
            _ if self.age < due => Event::Quiet,
            (Some((_, bytes)), _) => {
                let len = bytes.read(buffer)?;
                if bytes.is_empty() {
                    self.script.writes.pop_front();
                }
                Event::Output(len)
            }
            (None, End::Flood) => Event::Output(io::repeat(b'x').read(buffer)?),
            (None, End::Exit) => Event::Exited(Ok(())),
            (None, _) => Event::Exited(Err("exit status 1".into())),
        })
    }

    fn age(&self) -> Duration {
        self.age
    }

    fn stderr(&self) -> &[u8] {
        &[]
    }

    fn end(&mut self) -> Option<Duration> {
        Some(self.age)
    }
}

impl Drop for Playback {
    fn drop(&mut self) {
        self.log.lock().unwrap().time += self.age;
    }
}
