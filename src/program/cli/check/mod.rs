//! `pots check`: judges files as a contest system's checker.

mod protocol;
mod report_file;
mod ruling;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, bail};

pub(super) use self::protocol::JURY_FAULT;
use self::protocol::{Call, Protocol, Reply, Ruling};
use self::ruling::rule;
use super::ProblemFlag;

/// Judge a solver's output, as a checker for testlib, oj, Kattis, DOMjudge or HUSTOJ
///
/// INPUT holds the problem's queries, and OUTPUT their answers in order. The first rejection ends the
/// check. A file named - is stdin.
#[derive(clap::Args)]
#[command(override_usage = USAGE, after_help = EXAMPLES)]
pub(super) struct Args {
    /// The calling convention
    #[arg(long, value_enum, default_value_t)]
    protocol: Protocol,
    #[command(flatten)]
    problem: ProblemFlag,
    /// The queries
    input: PathBuf,
    /// The solver's output (kattis, hustoj: the jury's answers)
    output: PathBuf,
    /// The jury's answers (kattis: the feedback directory; hustoj: the solver's
    /// output)
    answer: Option<OsString>,
    /// A file for the message, then -appes to make it XML (kattis: ignored)
    #[arg(allow_hyphen_values = true)]
    report: Option<OsString>,
    // This is not the first of `ignored`, since a list that allows hyphens would swallow a later
    // `--testset` once it had begun.
    #[arg(allow_hyphen_values = true, hide = true)]
    appes: Option<OsString>,
    #[arg(allow_hyphen_values = true, hide = true)]
    ignored: Vec<OsString>,
    // testlib lets a system pass these two to any checker.
    #[arg(long, hide = true)]
    testset: Option<String>,
    #[arg(long, hide = true)]
    group: Option<String>,
}

const USAGE: &str = "\
pots check INPUT OUTPUT [ANSWER [REPORT [-appes]]]
       pots check --protocol kattis INPUT ANSWER FEEDBACK_DIR < OUTPUT
       pots check --protocol hustoj INPUT ANSWER OUTPUT";

const EXAMPLES: &str = "\
Examples:
  ./solver < case.in | pots check case.in -
  oj test --command ./solver --judge-command 'pots check'

Exit status:
  testlib, hustoj  0 accepted, 1 wrong answer, 2 wrong format, 3 a fault on the jury's side
  kattis           42 accepted, 43 rejected, 3 a fault on the jury's side";

impl Args {
    pub(super) fn run(self) -> ExitCode {
        // The fields have testlib's names, but each protocol has its own meaning for each place.
        let optional = [&self.answer, &self.report, &self.appes].into_iter().flatten();
        let mut after_input = vec![self.output.as_path()];
        after_input.extend(optional.chain(&self.ignored).map(Path::new));
        let call = match accept_call(self.protocol, &self.input, &after_input) {
            Ok(call) => call,
            Err(fault) => return Reply::Stderr.send(&jury_fault(fault)),
        };
        let ruling = rule(self.problem.or_default(), &self.input, call.output, call.answer);
        call.reply.send(&ruling.unwrap_or_else(jury_fault))
    }
}

/// Fails if the arguments do not fit the protocol, or if replying would destroy a file.
fn accept_call<'a>(protocol: Protocol, input: &Path, after_input: &[&'a Path]) -> Result<Call<'a>> {
    let Some(call) = protocol.read_call(after_input) else {
        bail!("wrong arguments\nUsage: {USAGE}");
    };
    if let Some(report) = call.reply.report_file() {
        let mut read_files = vec![input, call.output];
        read_files.extend(call.answer.path());
        report_file::check_writable(report, &read_files)?;
    }
    Ok(call)
}

fn jury_fault(error: anyhow::Error) -> Ruling {
    Ruling::JuryFault(format!("{error:#}"))
}
