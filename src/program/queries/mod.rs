//! Where queries come from: files as people save them, and selections.

mod cells;
mod comment;
mod counted;
mod file;
mod grammar;
mod line;
mod number;
mod plain;
mod random;
mod selection;
mod stray_quotes;
mod table;
mod titles;

use std::io::{self, BufRead, Cursor, Read, Write};
use std::path::Path;
use std::rc::Rc;

use anyhow::{Context, Error, Result, anyhow, ensure};

use self::counted::CountedFile;
use self::file::QueryFile;
use self::grammar::SkippedRows;
pub(crate) use self::number::parse_number;
pub(crate) use self::selection::{Filter, MAX_QUERIES, Selection, parse_steps};
use crate::judge::problem::{Problem, Syntax};
use crate::program::files::{self, Text, stdout_failed};
use crate::text::counted;
use crate::{Levels, Query};

/// The most text that is held in memory, so that it can be read in a second form.
const MAX_HELD_BYTES: u64 = 256 << 20;

/// A problem's input, in whichever of the two forms its statement gives.
pub(crate) struct Input {
    pub(crate) text: Source,
    form: Form,
}

enum Form {
    Lines(QueryFile),
    Counted(CountedFile),
}

impl Input {
    pub(crate) fn open(problem: Problem, path: &Path) -> Result<Self> {
        Ok(Self::new(problem.statement().syntax, path, files::open_text(path)?))
    }

    fn new(syntax: Syntax, path: &Path, bytes: Text) -> Self {
        let form = match syntax {
            Syntax::Lines => Form::Lines(QueryFile::default()),
            Syntax::Counted => Form::Counted(CountedFile::default()),
        };
        // A query file counts each line before reading it. A counted file counts line endings.
        let line_number = if syntax == Syntax::Lines { 0 } else { 1 };
        Self { text: Source { name: files::name(path), bytes, line_number }, form }
    }

    /// Stops the reader from looking ahead, which would keep a person at a terminal waiting.
    /// Returns a sentence that tells them what to type.
    pub(crate) fn expect_typing(&mut self) -> &'static str {
        match &mut self.form {
            Form::Lines(file) => {
                file.grammar.expect_no_title();
                "Type two capacities and a target, such as 3 5 4."
            }
            Form::Counted(file) => {
                file.is_typed = true;
                "Type the number of cases, and then two capacities and a target for each."
            }
        }
    }

    /// The next query. `out` is flushed before each read that could block, which serves a program
    /// that sends one query at a time.
    #[inline]
    pub(crate) fn next_flushing(&mut self, out: &mut impl Write) -> Result<Option<Query>> {
        match &mut self.form {
            Form::Lines(file) => file.next(&mut self.text, out),
            Form::Counted(file) => file.next(&mut self.text, out),
        }
    }

    /// The levels that the last query starts from, if the input has columns for them.
    #[inline]
    pub(crate) fn levels(&self) -> Option<Levels> {
        match &self.form {
            Form::Lines(file) => file.grammar.levels(),
            Form::Counted(_) => None,
        }
    }

    /// Says which rows gave no query, since answers pasted beside the table would not line up.
    pub(crate) fn tell_of_skipped_rows(&self) {
        let Form::Lines(file) = &self.form else { return };
        let Some(SkippedRows { count, first_line }) = file.grammar.skipped else { return };
        files::tell(&format!(
            "note: {}: skipped {} (headings, totals or empty rows), the first on line {first_line}",
            self.text.name,
            counted(count, "row")
        ));
    }
}

/// Yields the queries for a solver. A row with other levels is an error, since a solver always
/// starts from empty pots.
impl Iterator for Input {
    type Item = Result<Query>;

    #[inline]
    fn next(&mut self) -> Option<Result<Query>> {
        let query = self.next_flushing(&mut io::sink()).transpose()?;
        Some(match self.levels() {
            Some(levels) if query.is_ok() && levels != Levels::default() => {
                let cause =
                    format!("from_x and from_y are {levels}, but a solver starts from empty pots");
                Err(self.text.error(cause))
            }
            _ => query,
        })
    }
}

/// What is wrong with a line, before the file's name is added.
struct BadLine {
    number: u64,
    cause: String,
}

/// An input's text, and the place in it for an error to name.
pub(crate) struct Source {
    name: String,
    bytes: Text,
    line_number: u64,
}

impl Source {
    /// Some of the unread bytes. The slice is empty only at the end of the text.
    #[inline]
    fn peek(&mut self, out: &mut impl Write) -> Result<&[u8]> {
        if self.bytes.buffer().is_empty() {
            out.flush().map_err(stdout_failed)?;
        }
        self.bytes.fill_buf().with_context(|| format!("cannot read {}", self.name))
    }

    /// An error in the line that was read last.
    pub(crate) fn error(&self, cause: impl ToString) -> Error {
        self.locate(BadLine { number: self.line_number, cause: cause.to_string() })
    }

    fn locate(&self, BadLine { number, cause }: BadLine) -> Error {
        anyhow!("{}, line {number}: {cause}", self.name)
    }
}

/// Reads `path` as the problem's own input or, failing that, as a query file.
///
/// No text is valid in both forms. When a counted input's numbers are taken in threes, its count is
/// left over.
fn read_either_form(problem: Problem, path: &Path) -> Result<Vec<Query>> {
    let text = files::open_text(path)?;
    if problem.statement().syntax == Syntax::Lines {
        return read_past_limit(&mut Input::new(Syntax::Lines, path, text));
    }
    let bytes = hold_in_memory(text, path)?;
    let read_as = |syntax| {
        let text = Text::new(Cursor::new(Rc::clone(&bytes)), files::READ_BUFFER_BYTES);
        Input::new(syntax, path, text)
    };
    let as_counted = read_past_limit(&mut read_as(Syntax::Counted));
    if as_counted.is_ok() {
        return as_counted;
    }
    let mut lines = read_as(Syntax::Lines);
    let as_lines = read_past_limit(&mut lines);
    // A text that begins with a count was meant as counted input, so that error is the useful one.
    let begins_with_count = matches!(lines.form, Form::Lines(file) if file.failed_at_count);
    if begins_with_count { as_counted } else { as_lines }
}

/// Reads at most one query more than the limit, so that the caller can see that it was passed.
fn read_past_limit(input: &mut Input) -> Result<Vec<Query>> {
    let queries = input.take(MAX_QUERIES as usize + 1).collect::<Result<_>>()?;
    input.tell_of_skipped_rows();
    Ok(queries)
}

fn hold_in_memory(text: Text, path: &Path) -> Result<Rc<[u8]>> {
    let name = files::name(path);
    let mut bytes = Vec::new();
    let mut limited = text.take(MAX_HELD_BYTES + 1);
    limited.read_to_end(&mut bytes).with_context(|| format!("cannot read {name}"))?;
    ensure!(limited.limit() > 0, "{name} has over {MAX_HELD_BYTES} bytes");
    Ok(bytes.into())
}
