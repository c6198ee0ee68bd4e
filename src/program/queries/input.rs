//! A problem's input, in whichever of the two forms its statement gives.

use std::io::{BufReader, Cursor, Read};
use std::path::Path;
use std::rc::Rc;

use anyhow::{Context, Error, Result, ensure};

use super::MAX_QUERIES;
use super::counted::CountedFile;
use super::file::{QueryFile, is_lone_number};
use crate::Query;
use crate::judge::problem::Problem;
use crate::program::files::{self, Text};

/// For a text that is held in memory, to be read twice.
const MAX_HELD_BYTES: u64 = 256 << 20;

pub(crate) struct Input(Form);

enum Form {
    Lines(QueryFile),
    Counted(CountedFile),
}

impl Input {
    pub(crate) fn open(problem: Problem, path: &Path) -> Result<Self> {
        Ok(Self::new(problem.statement().requires_batches(), path, files::open_text(path)?))
    }

    fn new(counts_queries: bool, path: &Path, text: Text) -> Self {
        Self(match counts_queries {
            true => Form::Counted(CountedFile::new(files::name(path), text)),
            false => Form::Lines(QueryFile::new(files::name(path), text)),
        })
    }

    /// Stops looking ahead, which would keep a person waiting, and says what to type.
    pub(crate) fn expect_typing(&mut self) -> &'static str {
        match &mut self.0 {
            Form::Lines(file) => {
                file.expect_no_title();
                "Type two capacities and a target, such as 3 5 4."
            }
            Form::Counted(file) => {
                file.expect_no_end();
                "Type the number of cases, and then two capacities and a target for each."
            }
        }
    }

    /// The next query. `before_waiting` is called before each read that could block.
    #[inline]
    pub(crate) fn next_or_wait(
        &mut self,
        before_waiting: impl FnMut() -> Result<()>,
    ) -> Result<Option<Query>> {
        match &mut self.0 {
            Form::Lines(file) => file.next_or_wait(before_waiting),
            Form::Counted(file) => file.next_or_wait(before_waiting),
        }
    }

    /// An error in the line that was read last.
    pub(crate) fn error(&self, cause: String) -> Error {
        match &self.0 {
            Form::Lines(file) => file.error(cause),
            Form::Counted(file) => file.error(cause),
        }
    }
}

impl Iterator for Input {
    type Item = Result<Query>;

    fn next(&mut self) -> Option<Result<Query>> {
        self.next_or_wait(|| Ok(())).transpose()
    }
}

/// The queries of the problem's input or of a query file, and one more than the limit at most. No
/// text is both, since only the first has a number left over when its numbers are taken in threes.
pub(super) fn read_either_form(problem: Problem, path: &Path) -> Result<Vec<Query>> {
    let read = |counts_queries, text| {
        Input::new(counts_queries, path, text).take(MAX_QUERIES as usize + 1).collect::<Result<_>>()
    };
    let (text, name) = (files::open_text(path)?, files::name(path));
    if !problem.statement().requires_batches() {
        return read(false, text);
    }
    let mut bytes = Vec::new();
    let mut start = text.take(MAX_HELD_BYTES + 1);
    start.read_to_end(&mut bytes).with_context(|| format!("cannot read {name}"))?;
    ensure!(start.limit() > 0, "{name} has over {MAX_HELD_BYTES} bytes");
    let bytes = Rc::<[u8]>::from(bytes);
    let again = || -> Text { BufReader::new(Box::new(Cursor::new(Rc::clone(&bytes)))) };
    let first_line = bytes.trim_ascii_start().split(|byte| b"\r\n".contains(byte)).next();
    match read(true, again()) {
        Err(_) if !first_line.is_some_and(is_lone_number) => read(false, again()),
        counted => counted,
    }
}
