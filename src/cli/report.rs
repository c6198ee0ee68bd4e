//! `pots report`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::builder::PossibleValuesParser;

use super::cases;
use super::reporting::Reporting;
use crate::answer;
use crate::baseline::{Answer, Baseline, Change, Record};
use crate::judge::{self, Verdict};
use crate::report::{Case, Summary};
use crate::text::quote;

/// The longest saved answer that is written out and judged again to explain it.
const MAX_REPLAYED_STEPS: u64 = 100_000;

/// Report on a saved run, or on what changed between two
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// A run saved by pots test --save-baseline
    file: PathBuf,
    /// Print only the queries with this verdict or change, ready for --input
    #[arg(long, value_name = "VERDICT|CHANGE", conflicts_with_all = ["format", "max_failures"])]
    #[arg(value_parser = PossibleValuesParser::new(Verdict::ALL.map(Verdict::name).into_iter().chain(Change::ALL.map(Change::name))))]
    list: Option<String>,
    #[command(flatten)]
    reporting: Reporting,
}

const EXAMPLES: &str = "\
Examples:
  pots report new.pots --baseline old.pots
  pots report new.pots --baseline old.pots --list regressed | pots test --input - -- ./solver";

impl Args {
    pub(super) fn run(self) -> Result<ExitCode> {
        let (run, old) = (Baseline::load(&self.file)?, self.reporting.load_baseline()?);
        let wanted = self.list.as_deref();
        let is_change = Change::ALL.iter().any(|change| Some(change.name()) == wanted);
        ensure!(
            !is_change || old.is_some(),
            "to list a change, name the older run with --baseline"
        );

        let mut summary = Summary::new(self.reporting.options(), old, run.queries.len());
        let mut listed = Vec::new();
        for (position, (query, record, _)) in run.entries().enumerate() {
            let verdict = record.verdict();
            let change = summary.add(Case::new(position, query, record));
            if wanted.is_some_and(|it| it == verdict.name() || change.map(Change::name) == wanted) {
                listed.push(query);
            }
        }
        if wanted.is_some() {
            return cases::print(listed).map(|()| ExitCode::SUCCESS);
        }
        for case in summary.shown() {
            case.cause = saved_cause(case);
        }
        super::reporting::print(&summary)
    }
}

/// As much as a baseline, which keeps no messages, can tell.
fn saved_cause(case: &Case) -> String {
    const DETAILS: &str = "for the details, run pots test on this query";
    let cause = match &case.record {
        Record::Failed(_, Answer::Other { excerpt, .. }) => {
            Some(format!("the output starts {}; {DETAILS}", quote(excerpt)))
        }
        &Record::Failed(verdict, Answer::Regular(plan))
            if plan.is_none_or(|plan| plan.len() <= MAX_REPLAYED_STEPS) =>
        {
            let mut output = Vec::new();
            answer::write_judge(&mut output, plan).expect("memory can be written");
            let rejection = judge::check(case.query, output).err();
            rejection.filter(|it| it.verdict() == verdict).map(|it| it.cause)
        }
        _ => None,
    };
    cause.unwrap_or_else(|| format!("a baseline keeps only the verdict; {DETAILS}"))
}
