//! Keeps testlib's REPORT from overwriting a file that is no report.
//!
//! REPORT is just the fourth argument, so a slip such as `pots check case.in out/*` names one.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::protocol::{FAULT_LABEL, XML_DECLARATION};
use crate::judge::Verdict;
use crate::program::files;
use crate::text::quote;

/// No message is this long.
const MAX_REPORT_BYTES: u64 = 64 * 1024;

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
    if files::names_output_stream(report) {
        return Ok(());
    }
    let old = read_beginning(report).with_context(|| format!("cannot read REPORT {name}"))?;
    ensure!(
        old.is_empty() || is_report(old.trim_end()),
        "REPORT {name} holds {}, which is no earlier report, so it is left as it is. The fourth \
         file is for the message: check one OUTPUT at a time, or name a new or empty file",
        quote(old.trim())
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

/// Whether `pots check` wrote `text`. A solver can print any complaint, such as `cannot open
/// input.txt`, so only the wording that is a checker's own counts.
fn is_report(text: &str) -> bool {
    if let Some(element) = text.strip_prefix(XML_DECLARATION) {
        return element.starts_with("<result ");
    }
    let message = text.split_once("\nUsage: pots check").map_or(text, |(message, _)| message);
    let is_one_line = !message.contains('\n');
    is_one_line && (message.starts_with(FAULT_LABEL) || is_verdict(message))
}

/// Recognises `accepted: 1 answer` and `query 2: malformed on 3 5 4: ...`.
fn is_verdict(message: &str) -> bool {
    let is_number = |word: &str| word.parse::<u64>().is_ok();
    let is_last_number = |word: &str| word.strip_suffix(':').is_some_and(is_number);
    let words = Vec::from_iter(message.split(' '));
    let verdict_words = match &words[..] {
        ["query", number, rest @ ..] if is_last_number(number) => rest,
        all => all,
    };
    match *verdict_words {
        ["accepted:", count, "answer" | "answers"] => is_number(count),
        [name, "on", a, b, c, _, ..] => {
            let is_query = is_number(a) && is_number(b) && is_last_number(c);
            is_query && Verdict::ALL.iter().any(|verdict| verdict.name() == name)
        }
        _ => false,
    }
}
