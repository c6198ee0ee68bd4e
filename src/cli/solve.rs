//! `pots solve`.

use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::Query;
use crate::answer::{self, explain};
use crate::files::{self, STDOUT_FAILED};
use crate::queries::{QueryFile, parse_number};

/// Print a shortest answer to each query (the default command)
///
/// With neither A B C nor --input, queries are read from stdin, one a line.
#[derive(clap::Args, Default)]
#[command(allow_negative_numbers = true, after_help = EXAMPLES)]
pub(super) struct Args {
    /// The capacity of pot 1, from 1 to 4294967295
    #[arg(value_parser = parse_argument, requires_all = ["b", "c"])]
    a: Option<u32>,
    /// The capacity of pot 2
    #[arg(value_parser = parse_argument)]
    b: Option<u32>,
    /// The litres to leave in either pot
    #[arg(value_parser = parse_argument)]
    c: Option<u32>,
    /// Read queries from a file, one a line (- is stdin)
    #[arg(long, value_name = "FILE", conflicts_with = "a")]
    input: Option<PathBuf>,
    /// How to print each answer
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Draw each step, or say why the target cannot be reached
    #[arg(long, conflicts_with = "format")]
    explain: bool,
}

const EXAMPLES: &str = "\
Examples:
  pots 3 5 4
  pots 3 5 4 --explain
  echo 3 5 4 | pots
  pots --input queries.csv --format json";

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    /// The count, then one operation a line; or `impossible`
    #[default]
    Judge,
    /// The count alone, or `impossible`
    Count,
    /// One object a line
    Json,
}

fn parse_argument(text: &str) -> Result<u32, String> {
    parse_number(text).map_err(|why| format!("it {why}"))
}

impl Args {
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
                self.answer(&mut out, Query::new(a, b, c)?).context(STDOUT_FAILED)
            }
            _ => self.answer_each(&mut out, self.input.as_deref().unwrap_or("-".as_ref())),
        };
        // Earlier answers come out before the message about a bad line.
        out.flush().context(STDOUT_FAILED).and(answered)
    }

    fn answer_each(&self, out: &mut impl Write, path: &Path) -> Result<()> {
        let mut queries = QueryFile::open(path)?;
        if files::is_stdin(path) && io::stdin().is_terminal() {
            super::tell(
                "Type two capacities and a target, such as 3 5 4. Ctrl-D ends; see pots --help.",
            );
            queries.expect_no_title();
        }
        // Flushing before each wait serves a program that sends one query at a time.
        while let Some(query) = queries.next_or_wait(|| out.flush().context(STDOUT_FAILED))? {
            self.answer(out, query).context(STDOUT_FAILED)?;
            if self.explain {
                writeln!(out).context(STDOUT_FAILED)?;
            }
        }
        Ok(())
    }

    fn answer(&self, out: &mut impl Write, query: Query) -> io::Result<()> {
        let plan = crate::solve(query);
        match self.format {
            _ if self.explain => explain::write(out, query, plan),
            Format::Judge => answer::write_judge(out, plan),
            Format::Count => answer::write_count(out, plan),
            Format::Json => answer::write_json(out, query, plan),
        }
    }
}
