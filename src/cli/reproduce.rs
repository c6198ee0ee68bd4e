//! For each failure that a report shows: whether it happens alone, and a command that repeats it.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::ops::ControlFlow;
use std::os::unix::ffi::OsStrExt;

use anyhow::Result;

use crate::Query;
use crate::harness::{Mode, Runner};
use crate::report::{Case, Summary};
use crate::text::printable;

pub(super) fn annotate(summary: &mut Summary, queries: &[Query], runner: &Runner) -> Result<()> {
    let mut unsure: Vec<Query> =
        summary.shown().filter(|it| it.shared_process).map(|it| it.query).collect();
    unsure.sort_unstable();
    unsure.dedup();
    let mut alone = BTreeMap::new();
    let _ = runner.run(&unsure, Mode::Alone, drop, |position, outcome| {
        alone.insert(unsure[position], outcome.record.verdict());
        ControlFlow::Continue(())
    })?;

    let other_verdict = |case: &Case| {
        alone.get(&case.query).filter(|&&it| case.shared_process && it != case.record.verdict())
    };
    for case in summary.shown() {
        if let Some(verdict) = other_verdict(case) {
            case.cause +=
                &format!("; run alone it is {verdict}, so state is carried between queries");
        }
    }
    let solver = shell_words(runner.solver.command.iter().cloned());
    for case in summary.explained() {
        case.reproduce = Some(if other_verdict(case).is_none() {
            format!("echo {} | {solver}", case.query)
        } else if let Some(previous) = previous_if_enough(case, queries, runner) {
            format!("printf '{previous}\\n{}\\n' | {solver}", case.query)
        } else {
            shell_words(std::env::args_os())
        });
    }
    Ok(())
}

/// The query before this one, if the two together give the same verdict.
fn previous_if_enough(case: &Case, queries: &[Query], runner: &Runner) -> Option<Query> {
    let previous = queries[case.position.checked_sub(1)?];
    let mut last = None;
    runner.solver.batch(&[previous, case.query], |mut outcomes| last = outcomes.pop()).ok()?;
    (last?.record.verdict() == case.record.verdict()).then_some(previous)
}

/// Words that any POSIX shell reads back, and that are safe to print.
fn shell_words(words: impl Iterator<Item = OsString>) -> String {
    let escape = |&byte: &u8| match byte {
        b' '..=b'~' if byte != b'\'' && byte != b'\\' => char::from(byte).into(),
        _ => format!("\\0{byte:03o}"),
    };
    let quote = |word: OsString| match word.to_str().filter(|text| printable(text) == *text) {
        Some(text) => shlex::try_quote(text).expect("NUL is not printable").into_owned(),
        None => {
            format!("\"$(printf %b '{}')\"", String::from_iter(word.as_bytes().iter().map(escape)))
        }
    };
    words.map(quote).collect::<Vec<_>>().join(" ")
}
