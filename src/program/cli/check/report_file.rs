//! Keeps testlib's REPORT from overwriting a file that is no report.
//!
//! REPORT is just the fourth argument, so a slip such as `pots check case.in out/*` names one.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::protocol::XML_DECLARATION;
use crate::judge::Verdict;
use crate::program::files;
use crate::text::quote;

/// No message is this long.
const MAX_REPORT_BYTES: u64 = 64 * 1024;

/// The message for a fault on the jury's side holds one of these, unless it names a bad line.
const FAULT_PHRASES: [&str; 6] = [
    "only one of INPUT",
    "cannot open ",
    "cannot read ",
    " holds no query",
    "ANSWER is empty",
    "the jury's answer in ",
];

/// Fails if writing `report` could destroy anything but an earlier report. `read_files` are the
/// files that the check reads.
pub(super) fn check_writable(report: &Path, read_files: &[&Path]) -> Result<()> {
    // Writing to a pipe or a device destroys nothing, and reading one could block.
    if report.exists() && !report.is_file() {
        return Ok(());
    }
    let name = files::name(report);
    ensure!(
        !read_files.iter().any(|path| is_same_file(report, path)),
        "REPORT {name} is also INPUT, OUTPUT or ANSWER, so it is left as it is; name another file"
    );
    let old = read_beginning(report).with_context(|| format!("cannot read REPORT {name}"))?;
    let old = old.trim();
    ensure!(
        old.is_empty() || is_report(old),
        "REPORT {name} holds {}, which is no earlier report, so it is left as it is. The fourth \
         file is for the message: check one OUTPUT at a time, or name a new or empty file",
        quote(old)
    );
    Ok(())
}

fn is_same_file(report: &Path, other: &Path) -> bool {
    match files::identity(other) {
        Some(other) => files::identity(report) == Some(other),
        None => report == other,
    }
}

/// A missing file counts as empty. An empty one is not opened, since it may be write-only.
fn read_beginning(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    if path.metadata().is_ok_and(|file| file.len() > 0) {
        File::open(path)?.take(MAX_REPORT_BYTES).read_to_end(&mut bytes)?;
    }
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// Whether `pots check` could have written `text`. Reports are recognised, and not answers, since
/// a solver's output can be anything.
fn is_report(text: &str) -> bool {
    if let Some(element) = text.strip_prefix(XML_DECLARATION) {
        return element.starts_with("<result ");
    }
    let message = text.split_once("\nUsage: pots check").map_or(text, |(message, _)| message);
    !message.contains('\n') && (is_verdict(message) || is_fault(message))
}

/// Recognises `accepted: 1 answer` and `query 2: malformed on 3 5 4: ...`.
fn is_verdict(message: &str) -> bool {
    let message = after_number("query ", message).unwrap_or(message);
    let mut rests = Verdict::ALL.iter().filter_map(|verdict| message.strip_prefix(verdict.name()));
    rests.any(|rest| rest.starts_with(": ") || rest.starts_with(" on "))
}

/// Recognises `cannot open case.in: ...` and `case.in, line 2: ...`.
fn is_fault(message: &str) -> bool {
    FAULT_PHRASES.iter().any(|phrase| message.contains(phrase))
        || after_number(", line ", message).is_some()
}

/// What follows `label`, a number and a colon in `message`.
fn after_number<'a>(label: &str, message: &'a str) -> Option<&'a str> {
    let (_, labelled) = message.split_once(label)?;
    let (number, rest) = labelled.split_once(": ")?;
    number.parse::<u64>().is_ok().then_some(rest)
}
