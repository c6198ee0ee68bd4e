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
pub(crate) use self::number::parse_number;
pub(crate) use self::selection::{Filter, MAX_QUERIES, Selection, parse_steps};
use crate::judge::problem::{Problem, Syntax};
use crate::program::files::{self, Text, stdout_failed};
use crate::{Levels, Query};

/// For a text that is held in memory, to be read twice.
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
        // One form counts a line as it starts it, and the other as it passes the end of one.
        let (form, line_number) = match syntax {
            Syntax::Lines => (Form::Lines(QueryFile::default()), 0),
            Syntax::Counted => (Form::Counted(CountedFile::default()), 1),
        };
        Self { text: Source { name: files::name(path), bytes, line_number }, form }
    }

    /// Stops looking ahead, which would keep a person waiting, and says what to type.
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
}

/// The queries for a solver, which always starts from empty pots.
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
    /// Some of the unread bytes, and none only at the end.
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

/// The queries of the problem's input or of a query file, and one more than the limit at most. No
/// text is both, since only the first has a number left over when its numbers are taken in threes.
fn read_either_form(problem: Problem, path: &Path) -> Result<Vec<Query>> {
    let read = |input: &mut Input| input.take(MAX_QUERIES as usize + 1).collect::<Result<_>>();
    let (text, name) = (files::open_text(path)?, files::name(path));
    if problem.statement().syntax == Syntax::Lines {
        return read(&mut Input::new(Syntax::Lines, path, text));
    }
    let mut bytes = Vec::new();
    let mut start = text.take(MAX_HELD_BYTES + 1);
    start.read_to_end(&mut bytes).with_context(|| format!("cannot read {name}"))?;
    ensure!(start.limit() > 0, "{name} has over {MAX_HELD_BYTES} bytes");
    let bytes = Rc::<[u8]>::from(bytes);
    let again = || Text::new(Cursor::new(Rc::clone(&bytes)), files::READ_BUFFER_BYTES);
    read(&mut Input::new(Syntax::Counted, path, again())).or_else(|as_counted| {
        let mut lines = Input::new(Syntax::Lines, path, again());
        match (read(&mut lines), lines.form) {
            (_, Form::Lines(file)) if file.met_count => Err(as_counted),
            (as_lines, _) => as_lines,
        }
    })
}
