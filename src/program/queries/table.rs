//! Headers, which say which column holds which number, and the rows under them.
//!
//! A *table* is a file whose header has further columns besides a, b and c.

use super::cells::{Separator, filled};
use super::parse_number;
use crate::text::{counted, quote};
use crate::{Levels, Query};

pub(super) const QUERY_NAMES: [&str; 3] = ["a", "b", "c"];
pub(super) const LEVEL_NAMES: [&str; 2] = ["from_x", "from_y"];
const TOTAL_LABELS: [&str; 3] = ["total", "totals", "grand total"];

/// A header's separator is the first of these that shows the three names. The narrower kinds come
/// first, so that under `name,a,b,c` a full-width comma in a name does not shift the columns.
const SEPARATORS: [Separator; 9] = [
    Separator::Mark(&[';']),
    Separator::Mark(&[',']),
    Separator::TAB,
    Separator::Mark(&['；']),
    Separator::Mark(&['，']),
    Separator::SEMICOLONS,
    Separator::COMMAS,
    Separator::AsciiSpaces,
    Separator::Spaces,
];

#[derive(Clone, PartialEq)]
pub(super) struct Header {
    /// The columns of a, b and c.
    pub(super) columns: [usize; 3],
    /// The columns of from_x and from_y.
    levels: [Option<usize>; 2],
    pub(super) width: usize,
    pub(super) separator: Separator,
}

impl Header {
    /// The columns of a file without a header.
    pub(super) const PLAIN: Self =
        Self { columns: [0, 1, 2], levels: [None; 2], width: 3, separator: Separator::Spaces };

    /// `None` unless `line` names a, b and c.
    pub(super) fn parse(line: &str) -> Option<Result<Self, String>> {
        let line = line.to_lowercase();
        let bars = is_markdown(&line).then_some(Separator::BARS);
        bars.into_iter().chain(SEPARATORS).find_map(|separator| {
            let cells = separator.split(&line).ok()?;
            Self::new(filled(&cells), separator)
        })
    }

    /// `None` unless the cells, which are in lower case, name a, b and c.
    pub(super) fn new(
        cells: &[impl AsRef<str>],
        separator: Separator,
    ) -> Option<Result<Self, String>> {
        // A spreadsheet's user may write `From X`.
        let names = Vec::from_iter(cells.iter().map(|cell| cell.as_ref().replace([' ', '-'], "_")));
        let column = |name: &str| names.iter().position(|it| it == name);
        let [a, b, c] = QUERY_NAMES.map(column);
        let columns = [a?, b?, c?];
        let levels = LEVEL_NAMES.map(column);
        // Without further columns, each row has a separator of its own.
        let separator =
            if cells.len() == columns.len() { Self::PLAIN.separator } else { separator };
        let is_repeated = |name: &&str| names.iter().filter(|it| it == name).count() > 1;
        Some(match QUERY_NAMES.into_iter().chain(LEVEL_NAMES).find(is_repeated) {
            Some(name) => Err(format!("the header names {name} twice")),
            None => Ok(Self { columns, levels, width: cells.len(), separator }),
        })
    }

    /// Whether it has further columns. Then an empty cell counts, so only its separator will do.
    pub(super) fn is_table(&self) -> bool {
        self.width > QUERY_NAMES.len()
    }

    pub(super) fn separator_of(&self, row: &str) -> Separator {
        if self.is_table() { self.separator } else { Separator::of_plain_line(row) }
    }

    /// Whether both headers have a, b and c in one order, whatever other columns stand between.
    pub(super) fn has_order_of(&self, other: &Self) -> bool {
        let comparisons = |[a, b, c]: [usize; 3]| [a < b, b < c, a < c];
        comparisons(self.columns) == comparisons(other.columns)
    }

    pub(super) fn has_levels(&self) -> bool {
        self.levels != [None; 2]
    }

    /// The columns that are not ignored: those of a, b and c, and of any levels.
    pub(super) fn read_columns(&self) -> impl Iterator<Item = usize> {
        self.columns.into_iter().chain(self.levels.into_iter().flatten())
    }

    pub(super) fn reads(&self, column: usize) -> bool {
        self.read_columns().any(|it| it == column)
    }

    /// Whether a row of a table is labelled as its totals, as `Total,5,9,7` is.
    pub(super) fn is_totals(&self, cells: &[String]) -> bool {
        let is_label = |cell: &str| {
            let cell = cell.trim_end_matches([':', '：']);
            TOTAL_LABELS.iter().any(|label| cell.eq_ignore_ascii_case(label))
        };
        cells.iter().enumerate().any(|(column, cell)| !self.reads(column) && is_label(cell))
    }

    /// Whether a row of a table has nothing for a, b and c, as the heading `Week 1,,,` has not.
    pub(super) fn is_heading(&self, line: &str) -> bool {
        let Ok(cells) = self.separator.split(line) else { return false };
        // A row with the wrong separator, such as `x 3 5 4`, also leaves those columns empty.
        let may_be_query = !self.reaches_query(&cells) && count_numbers(line) >= 2;
        self.query_cells(&cells).iter().all(|cell| cell.is_empty())
            && filled(&cells).len() <= self.width
            && !may_be_query
    }

    /// Advice for a bad row of a table, if its numbers seem to have another separator.
    pub(super) fn separator_advice(&self, line: &str) -> Option<String> {
        let cells = self.separator.split(line).ok()?;
        let separator = quote(self.separator.example().to_string());
        (!self.reaches_query(&cells) && count_numbers(line) >= QUERY_NAMES.len())
            .then(|| format!("; under this header, only {separator} separates cells"))
    }

    /// Whether a row is long enough to have cells for a, b and c.
    fn reaches_query(&self, cells: &[impl AsRef<str>]) -> bool {
        self.columns.iter().all(|&column| column < cells.len())
    }

    /// The cells for a, b and c. Any that the row is too short for are empty.
    fn query_cells<'a>(&self, cells: &'a [impl AsRef<str>]) -> [&'a str; 3] {
        self.columns.map(|column| cells.get(column).map_or("", AsRef::as_ref))
    }

    /// A row's query, and the levels that it starts from.
    pub(super) fn read(&self, cells: &[String]) -> Result<(Query, Levels), String> {
        if cells.len() > self.width {
            let found = counted(cells.len() as u64, "value");
            return Err(format!("found {found} under a header of {} columns", self.width));
        }
        if self.separator == Separator::BARS && cells.first().is_some_and(|it| !it.is_empty()) {
            return Err("the header begins with |, so each row must too".into());
        }
        let number = |name: &str, column: Option<usize>| {
            let cell = cells.get(column?).filter(|cell| !cell.is_empty())?;
            Some(parse_number(cell).map_err(|why| format!("{name} = {} {why}", quote(cell))))
        };
        let required = |which: usize| {
            let name = QUERY_NAMES[which];
            let given = number(name, Some(self.columns[which]));
            given.unwrap_or_else(|| Err(format!("{name} is missing")))
        };
        let level = |which: usize| number(LEVEL_NAMES[which], self.levels[which]).unwrap_or(Ok(0));
        let query = Query::new(required(0)?, required(1)?, required(2)?);
        let query = query.map_err(|why| why.to_string())?;
        Ok((query, Levels { one: level(0)?, two: level(1)? }))
    }
}

pub(super) fn is_markdown(line: &str) -> bool {
    line.trim_start().starts_with('|')
}

/// Whether `line` is the rule under a Markdown table's header, such as `| --- | ---: |`.
pub(super) fn is_rule(line: &str) -> bool {
    let is_drawn = |char: char| "|-:".contains(char) || char.is_whitespace();
    line.contains('|') && line.contains('-') && line.chars().all(is_drawn)
}

/// How many runs of digits `line` has.
fn count_numbers(line: &str) -> usize {
    line.split(|it: char| !it.is_numeric()).filter(|digits| !digits.is_empty()).count()
}
