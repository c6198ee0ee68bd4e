//! `pots solve`.

mod formats;

use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};

use super::ProblemFlag;
use super::explain;
use crate::program::files::{self, stdout_failed};
use crate::program::queries::{Input, parse_number};
use crate::{Levels, Plan, Position, Pot, Query};

/// Print a shortest answer to each query (the default command)
///
/// With neither A B C nor --input, queries are read from stdin, one a line.
#[derive(clap::Args, Default)]
#[command(allow_negative_numbers = true, after_help = EXAMPLES)]
pub(super) struct Args {
    /// The capacity of pot 1, from 1 to 4294967295
    #[arg(value_parser = parse_argument, requires_all = ["b", "c"], conflicts_with = "input")]
    a: Option<u32>,
    /// The capacity of pot 2
    #[arg(value_parser = parse_argument)]
    b: Option<u32>,
    /// The litres to leave in either pot
    #[arg(value_parser = parse_argument)]
    c: Option<u32>,
    /// Read queries from a file, one a line (- is stdin)
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// Start with X litres in pot 1 and Y in pot 2, not with empty pots
    #[arg(long, value_name = "X,Y", value_parser = parse_levels, allow_hyphen_values = true)]
    from: Option<Levels>,
    /// How to print each answer
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Draw each step, or say why the target cannot be reached
    #[arg(long, conflicts_with = "format")]
    explain: bool,
    #[command(flatten)]
    problem: ProblemFlag,
}

const EXAMPLES: &str = "\
Examples:
  pots 3 5 4
  pots 3 5 4 --explain
  pots 3 5 4 --from 3,2
  echo 3 5 4 | pots
  pots --input queries.csv --format json
  pots cases --suite all | pots --format csv";

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    /// What the problem's judge expects: the count, then one operation a line; or `impossible`
    #[default]
    Judge,
    /// The count alone, or `impossible`
    Count,
    /// One object a line
    Json,
    /// The columns a, b, c and steps, with an empty cell for no solution
    Csv,
}

fn parse_argument(text: &str) -> Result<u32, String> {
    parse_number(text).map_err(|why| format!("it {why}"))
}

fn parse_levels(text: &str) -> Result<Levels, String> {
    let level = |name, text: &str| parse_number(text.trim()).map_err(|why| format!("{name} {why}"));
    match text.split_once(',') {
        Some((x, y)) if !y.contains(',') => Ok(Levels { one: level("X", x)?, two: level("Y", y)? }),
        _ => Err("expected two levels with a comma between, as in 3,2".into()),
    }
}

impl Args {
    /// The flags without A, B and C.
    pub(super) fn flags() -> Vec<clap::Arg> {
        let solve = <Self as clap::Args>::augment_args(clap::Command::default());
        solve.get_arguments().filter(|arg| !arg.is_positional()).cloned().collect()
    }

    /// The arguments, if they are three numbers or nothing and so need no parser.
    pub(super) fn plain(args: &[OsString]) -> Option<Self> {
        let number = |arg: &OsString| arg.to_str()?.parse().ok().map(Some);
        match args {
            [] => Some(Self::default()),
            [a, b, c] => {
                Some(Self { a: number(a)?, b: number(b)?, c: number(c)?, ..Self::default() })
            }
            _ => None,
        }
    }

    pub(super) fn run(self) -> Result<()> {
        let mut out = files::stdout();
        let answered = match (self.a, self.b, self.c) {
            (Some(a), Some(b), Some(c)) => {
                let position = self.position(Query::new(a, b, c)?, self.from)?;
                self.write_header(&mut out, self.from)?;
                self.answer(&mut out, position, self.from).map_err(stdout_failed)
            }
            _ => self.answer_each(&mut out, self.input.as_deref().unwrap_or("-".as_ref())),
        };
        // Earlier answers come out before the message about a bad line.
        out.flush().map_err(stdout_failed).and(answered)
    }

    fn answer_each(&self, out: &mut impl Write, path: &Path) -> Result<()> {
        ensure!(
            !files::is_file_of_stdout(path),
            "{} is also the output, so the answers would be read as queries; write them to another \
             file",
            files::name(path)
        );
        let mut queries = Input::open(self.problem.or_default(), path)?;
        if files::is_stdin(path) && io::stdin().is_terminal() {
            let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
            super::tell(&format!("{} {end} ends; see pots --help.", queries.expect_typing()));
        }
        // Only the first query shows whether the input has columns for levels.
        let mut next = queries.next_flushing(out)?;
        self.write_header(out, self.from.or(queries.levels()))?;
        while let Some(query) = next {
            let from = self.from.or(queries.levels());
            let position = self.position(query, from).map_err(|why| queries.text.error(why))?;
            self.answer(out, position, from).map_err(stdout_failed)?;
            if self.explain {
                writeln!(out).map_err(stdout_failed)?;
            }
            next = queries.next_flushing(out)?;
        }
        out.flush().map_err(stdout_failed)?;
        queries.tell_of_skipped_rows();
        Ok(())
    }

    /// The position to solve from. It is an error if the levels do not fit the pots.
    fn position(&self, query: Query, from: Option<Levels>) -> Result<Position> {
        let levels = from.unwrap_or_default();
        Position::new(query, levels).map_err(|_| {
            let giver = if self.from.is_some() { "--from" } else { "the row" };
            let pot = Pot::two_if(levels.one <= query.a());
            let number = pot as u8 + 1;
            let level = levels[pot];
            let capacity = query.capacities()[pot];
            anyhow!(
                "{giver} gives pot {number} a level of {level}, above its capacity of {capacity}"
            )
        })
    }

    fn write_header(&self, out: &mut impl Write, from: Option<Levels>) -> Result<()> {
        let header = match (self.format, from) {
            (Format::Csv, None) => "a,b,c,steps\n",
            (Format::Csv, Some(_)) => "a,b,c,from_x,from_y,steps\n",
            _ => "",
        };
        out.write_all(header.as_bytes()).map_err(stdout_failed)
    }

    /// `from` is `None` unless the user gave levels. Some formats show them even if both are 0.
    #[inline(always)] // Copying a position to a call slows the printing of many answers.
    fn answer(
        &self,
        out: &mut impl Write,
        position: Position,
        from: Option<Levels>,
    ) -> io::Result<()> {
        if self.explain {
            explain::write(out, position)
        } else if from.is_some() {
            self.answer_from_levels(out, position)
        } else {
            self.answer_from_empty(out, position.query())
        }
    }

    #[inline(always)]
    fn answer_from_empty(&self, out: &mut impl Write, query: Query) -> io::Result<()> {
        let problem = self.problem.or_default();
        let plan = crate::solve(query);
        match self.format {
            Format::Judge => problem.write_answer(out, plan),
            Format::Count => problem.write_count(out, plan.map(Plan::len)),
            Format::Json => formats::json_plan(out, query, plan),
            Format::Csv => {
                formats::csv_row(out, &[query.a(), query.b(), query.c()], plan.map(Plan::len))
            }
        }
    }

    fn answer_from_levels(&self, out: &mut impl Write, position: Position) -> io::Result<()> {
        let problem = self.problem.or_default();
        match self.format {
            Format::Judge => problem.write_answer_from(out, position),
            Format::Count => problem.write_count(out, position.steps_left()),
            Format::Json => formats::json_hints(out, position),
            Format::Csv => {
                let query = position.query();
                let Levels { one, two } = position.levels();
                let cells = [query.a(), query.b(), query.c(), one, two];
                formats::csv_row(out, &cells, position.steps_left())
            }
        }
    }
}
