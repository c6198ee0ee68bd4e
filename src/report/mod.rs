//! What `pots test` and `pots report` say about a run, gathered in bounded memory.

mod json;
mod text;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

use crate::Query;
use crate::baseline::{Baseline, Change, Comparison, Record};
use crate::files;
use crate::judge::Verdict;
use crate::judge::tally::{self, Tally};

#[derive(clap::Args)]
#[command(next_help_heading = "Reporting")]
pub(crate) struct Reporting {
    /// Compare with a saved run, and fail only on a regression or a new query that fails
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Also fail when an accepted answer has changed
    #[arg(long, requires = "baseline")]
    strict: bool,
    /// How to print the report
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// How many of the smallest failures to list [default: 10 in JSON, none in text]
    #[arg(long, value_name = "N")]
    max_failures: Option<usize>,
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
}

impl Reporting {
    pub(crate) fn load_baseline(&self) -> Result<Option<Baseline>> {
        self.baseline.as_deref().map(Baseline::load).transpose()
    }
}

/// One query of a run.
#[derive(Clone)]
pub(crate) struct Case {
    pub(crate) position: usize,
    pub(crate) query: Query,
    pub(crate) record: Record,
    /// Why it failed. Empty until known: a saved run's are worked out only for the cases shown.
    pub(crate) cause: String,
    pub(crate) reproduce: Option<String>,
    /// Whether its process was given other queries too.
    pub(crate) shared_process: bool,
    old: Option<Record>,
    change: Option<Change>,
}

impl Case {
    pub(crate) fn new(position: usize, query: Query, record: Record) -> Self {
        let cause = String::new();
        Self {
            position,
            query,
            record,
            cause,
            reproduce: None,
            shared_process: false,
            old: None,
            change: None,
        }
    }

    fn failed(&self) -> bool {
        self.record.verdict() != Verdict::Accepted
    }
}

pub(crate) struct Summary<'a> {
    options: &'a Reporting,
    comparison: Option<Comparison>,
    selected: usize,
    verdicts: Tally<Verdict, Case>,
    /// By change and by whether the query failed, which tells the two kinds of `new` apart.
    changes: Tally<(Change, bool), Case>,
    /// Regressions first, then by size, then by position.
    listed: BTreeMap<(bool, (u32, Query), usize), Case>,
    fails: bool,
}

impl<'a> Summary<'a> {
    pub(crate) fn new(options: &'a Reporting, old: Option<Baseline>, selected: usize) -> Self {
        let (verdicts, changes, listed) = (Tally::new(), Tally::new(), BTreeMap::new());
        let comparison = old.map(Comparison::new);
        Self { options, comparison, selected, verdicts, changes, listed, fails: false }
    }

    /// Counts the case, and says how it has changed.
    pub(crate) fn add(&mut self, mut case: Case) -> Option<Change> {
        if let Some(comparison) = &mut self.comparison {
            case.old = comparison.pair(case.query);
            let change = Change::between(case.old.as_ref(), &case.record);
            case.change = Some(change);
            self.changes.add((change, case.failed()), case.query, &case);
        }
        self.verdicts.add(case.record.verdict(), case.query, &case);
        self.fails |= match case.change {
            Some(Change::StillFailing) => false,
            Some(Change::Changed) => self.options.strict,
            _ => case.failed(),
        };
        let change = case.change;
        if case.failed() {
            self.list(case);
        }
        change
    }

    fn list(&mut self, case: Case) {
        let default = if self.options.format == Format::Json { 10 } else { 0 };
        let rank = (case.change != Some(Change::Regressed), tally::size(case.query), case.position);
        self.listed.insert(rank, case);
        if self.listed.len() > self.options.max_failures.unwrap_or(default) {
            self.listed.pop_last();
        }
    }

    /// Whether the run so far calls for exit status 1.
    pub(crate) fn fails(&self) -> bool {
        self.fails
    }

    /// The failures that the report will show, some more than once.
    pub(crate) fn shown(&mut self) -> impl Iterator<Item = &mut Case> {
        self.cases(usize::MAX)
    }

    /// Those of them that get a paragraph, not just a line or an object.
    pub(crate) fn explained(&mut self) -> impl Iterator<Item = &mut Case> {
        self.cases(0)
    }

    fn cases(&mut self, of_listed: usize) -> impl Iterator<Item = &mut Case> {
        let is_text = self.options.format == Format::Text;
        let classes = self.verdicts.0.values_mut().chain(self.changes.0.values_mut());
        let smallest =
            classes.map(|class| &mut class.detail).filter(move |it| is_text && it.failed());
        smallest.chain(self.listed.values_mut().take(of_listed))
    }

    fn change_count(&self, change: Change) -> u64 {
        self.changes.count((change, false)) + self.changes.count((change, true))
    }

    pub(crate) fn print(&self) -> Result<ExitCode> {
        let printed = match self.options.format {
            Format::Text => files::print_styled(&text::render(self)),
            Format::Json => files::print(format!("{}\n", json::render(self))),
        };
        match printed {
            // A reader that leaves early must not turn a failure into success.
            Err(error) if !files::is_closed_pipe(&error) => Err(error),
            _ => Ok(ExitCode::from(u8::from(self.fails))),
        }
    }
}
