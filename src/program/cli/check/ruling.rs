//! Reads a check's files side by side, and rules on the solver's answers.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::USAGE;
use super::protocol::{JuryFile, Ruling};
use crate::Query;
use crate::judge::Verdict;
use crate::judge::output::Answers;
use crate::judge::problem::Problem;
use crate::judge::strict::Then;
use crate::program::files::{self, Text};
use crate::program::queries::Input;
use crate::text::counted;

/// Judges the answers in `output`. An error is a fault on the jury's side.
pub(super) fn rule(
    problem: Problem,
    input: &Path,
    output: &Path,
    answer: JuryFile,
) -> Result<Ruling> {
    let paths = [input, output].into_iter().chain(answer.path());
    let from_stdin = paths.filter(|path| files::is_stdin(path)).count();
    ensure!(from_stdin <= 1, "only one of INPUT, OUTPUT and ANSWER can be stdin");

    let mut queries = Input::open(problem, input)?;
    let mut next = queries.next();
    ensure!(next.is_some(), "{} holds no query", files::name(input));
    let mut jury = open_jury(problem, &answer)?;
    let mut submission = Submission::open(problem, output)?;

    let mut number = 0;
    while let Some(query) = next.transpose()? {
        number += 1;
        next = queries.next();
        let then = if next.is_some() { Then::More } else { Then::End };
        let turn = Turn { query, number, then };
        if let Some(jury) = &mut jury {
            jury.check(turn)?;
        }
        if let Some(rejection) = submission.judge(turn)? {
            // If the next line of INPUT is mistyped, that is the likelier cause of the rejection.
            next.transpose()?;
            return Ok(rejection);
        }
    }
    Ok(Ruling::Accepted(format!("accepted: {}", counted(number, "answer"))))
}

/// A query and its place in INPUT.
#[derive(Clone, Copy)]
struct Turn {
    query: Query,
    number: u64,
    then: Then,
}

impl Turn {
    fn is_only(self) -> bool {
        self.number == 1 && self.then == Then::End
    }

    /// The words that tell a message's reader which query is meant, if there are several.
    fn label(self) -> String {
        if self.is_only() { String::new() } else { format!("query {}: ", self.number) }
    }
}

/// The file ANSWER.
struct Jury<'a> {
    path: &'a Path,
    answers: Answers<Text>,
}

/// `None` if the jury has given no answers, and need not.
fn open_jury<'a>(problem: Problem, file: &JuryFile<'a>) -> Result<Option<Jury<'a>>> {
    let Some(path) = file.path() else { return Ok(None) };
    let mut answers = Answers::new(problem, files::open_long_text(path)?);
    if !answers.is_empty().with_context(|| cannot_read(path))? {
        return Ok(Some(Jury { path, answers }));
    }
    ensure!(
        matches!(file, JuryFile::UnlessEmpty(_)),
        "ANSWER is empty; check the order of the files. If the jury has no answers, leave ANSWER \
         out, as in `pots check INPUT OUTPUT`, or write '' for it before a REPORT\nUsage: {USAGE}"
    );
    Ok(None)
}

impl Jury<'_> {
    /// Fails if the jury's next answer is wrong.
    #[inline]
    fn check(&mut self, turn: Turn) -> Result<()> {
        let judged = self.answers.judge(turn.query, turn.then);
        if let Err(rejection) = judged.with_context(|| cannot_read(self.path))? {
            let name = files::name(self.path);
            bail!("the jury's answer in {name} is wrong: {}{rejection}", turn.label());
        }
        Ok(())
    }
}

/// The file OUTPUT.
enum Submission<'a> {
    Found {
        path: &'a Path,
        answers: Box<Answers<Text>>,
    },
    /// A solver that wrote no file is at fault, and not the jury.
    Missing(anyhow::Error),
}

impl<'a> Submission<'a> {
    fn open(problem: Problem, path: &'a Path) -> Result<Self> {
        match files::open_long_text(path) {
            Ok(text) => Ok(Self::Found { path, answers: Box::new(Answers::new(problem, text)) }),
            Err(error) if path.try_exists().is_ok_and(|exists| !exists) => Ok(Self::Missing(error)),
            Err(error) => Err(error),
        }
    }

    /// The ruling against the solver's next answer, or `None` if that answer is accepted.
    #[inline]
    fn judge(&mut self, turn: Turn) -> Result<Option<Ruling>> {
        let (path, answers) = match self {
            Self::Found { path, answers } => (path, answers),
            Self::Missing(error) => {
                let message = format!("{}malformed on {}: {error:#}", turn.label(), turn.query);
                return Ok(Some(Ruling::Rejected(Verdict::Malformed, message)));
            }
        };
        let judged = if turn.is_only() {
            answers.judge_whole(turn.query)
        } else {
            answers.judge(turn.query, turn.then)
        };
        let Err(rejection) = judged.with_context(|| cannot_read(path))? else { return Ok(None) };
        let message = format!("{}{rejection}", turn.label());
        Ok(Some(Ruling::Rejected(rejection.verdict(), message)))
    }
}

fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", files::name(path))
}
