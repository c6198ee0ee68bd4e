//! `pots check`: judges files as a contest system's checker.

mod protocol;
mod report_file;

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};

pub(super) use self::protocol::JURY_FAULT;
use self::protocol::{Call, JuryFile, Protocol, Reply, Ruling};
use super::ProblemFlag;
use crate::judge::Verdict;
use crate::judge::output::Answers;
use crate::judge::problem::Problem;
use crate::judge::strict::Then;
use crate::program::files::{self, Text};
use crate::program::queries::Input;
use crate::text::counted;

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
    // Apart from `ignored`, since a list that allows hyphens swallows `--testset` once it has begun.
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
        let after_input = [Some(self.output.into()), self.answer, self.report, self.appes];
        let after_input = Vec::from_iter(after_input.into_iter().flatten().chain(self.ignored));
        let after_input = Vec::from_iter(after_input.iter().map(Path::new));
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

/// An error is a fault on the jury's side.
fn rule(problem: Problem, input: &Path, output: &Path, answer: JuryFile) -> Result<Ruling> {
    let may_be_empty = !matches!(answer, JuryFile::Required(_));
    let answer = answer.path();
    let from_stdin = [input, output].into_iter().chain(answer).filter(|path| files::is_stdin(path));
    ensure!(from_stdin.count() <= 1, "only one of INPUT, OUTPUT and ANSWER can be stdin");
    let cannot_read = |path| move || format!("cannot read {}", files::name(path));

    let mut queries = Input::open(problem, input)?.peekable();
    ensure!(queries.peek().is_some(), "{} holds no query", files::name(input));
    let mut jury = match answer {
        Some(path) => {
            unless_empty(problem, files::open_long_text(path)?).with_context(cannot_read(path))?
        }
        None => None,
    };
    ensure!(
        jury.is_some() || may_be_empty,
        "ANSWER is empty; check the order of the files. If the jury has no answers, leave ANSWER \
         out, as in `pots check INPUT OUTPUT`, or write '' for it before a REPORT\nUsage: {USAGE}"
    );
    // The solver's answers until one is rejected, and from then on the ruling.
    let mut solver = match files::open_long_text(output) {
        Ok(text) => Ok(Answers::new(problem, text)),
        Err(error) if output.try_exists().is_ok_and(|exists| !exists) => {
            Err(Ruling::Rejected(Verdict::Malformed, format!("malformed: {error:#}")))
        }
        Err(error) => return Err(error),
    };

    let mut number = 0;
    while let Some(query) = queries.next().transpose()? {
        number += 1;
        let then = if queries.peek().is_some() { Then::More } else { Then::End };
        let is_only = (number, then) == (1, Then::End);
        let which = || if is_only { String::new() } else { format!("query {number}: ") };
        if let (Some(answers), Some(path)) = (&mut jury, answer)
            && let Err(rejection) = answers.judge(query, then).with_context(cannot_read(path))?
        {
            bail!("the jury's answer in {} is wrong: {}{rejection}", files::name(path), which());
        }
        if let Ok(answers) = &mut solver {
            let judged =
                if is_only { answers.judge_whole(query) } else { answers.judge(query, then) };
            if let Err(it) = judged.with_context(cannot_read(output))? {
                solver = Err(Ruling::Rejected(it.verdict(), format!("{}{it}", which())));
            }
        }
        if let Err(ruling) = solver {
            // A mistyped next line is the likelier cause of a rejection here.
            return queries.next().transpose().map(|_| ruling);
        }
    }
    Ok(Ruling::Accepted(format!("accepted: {}", counted(number, "answer"))))
}

fn unless_empty(problem: Problem, text: Text) -> io::Result<Option<Answers<Text>>> {
    let mut answers = Answers::new(problem, text);
    Ok((!answers.is_empty()?).then_some(answers))
}
