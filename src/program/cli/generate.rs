//! `pots generate`.

use std::fs;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::program::{adapter, files, header};
use crate::{MAX_TABLE_CAPACITY, compact};

/// Write the puzzle as a C header, the compact table as bytes, or an adapter for a solver
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// What to write
    form: Form,
    /// Where the answers come from
    #[arg(long, value_enum, default_value_t)]
    source: Source,
    /// The largest pot: up to 100 for the table, and 4294967295 for the formula
    #[arg(long, value_name = "N", default_value_t = MAX_TABLE_CAPACITY)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    max_capacity: u32,
    /// The language of the solver that an adapter is for
    #[arg(long, conflicts_with_all = ["source", "max_capacity"])]
    language: Option<Language>,
    /// Write to this file instead of stdout
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

const EXAMPLES: &str = "\
Examples:
  pots generate c -o pots.h
  pots generate c --source formula --max-capacity 1000 -o pots.h
  pots generate bin --max-capacity 20 -o pots.bin
  pots generate adapter --language python -o adapter.py";

#[derive(Clone, Copy, clap::ValueEnum)]
enum Form {
    /// One header, for C99 and C++
    C,
    /// The compact table alone, for any other language or a ROM
    Bin,
    /// A source file that makes a solver of one query fit for `pots test --batch`
    Adapter,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Language {
    /// C or C++
    C,
    /// Python 3.8 or later
    Python,
    /// Java 8 or later
    Java,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Source {
    /// A table of N(N+1)/2 bytes
    #[default]
    Compact,
    /// No table: the least flash, and pots of any size
    Formula,
}

impl Args {
    pub(super) fn run(self) -> Result<()> {
        let path = self.output.as_deref().filter(|path| !files::names_stdout(path));
        let bytes = match (self.form, self.source) {
            (Form::Adapter, _) => self.adapter()?.into(),
            _ if self.language.is_some() => bail!("--language is for `pots generate adapter`"),
            (Form::C, Source::Compact) => {
                header::with_table(self.table()?, self.max_capacity).into_bytes()
            }
            (Form::C, Source::Formula) => header::with_formula(self.max_capacity).into_bytes(),
            (Form::Bin, Source::Formula) => {
                bail!("the formula has no table to write; `pots generate c` writes it as code")
            }
            (Form::Bin, Source::Compact) if path.is_none() && io::stdout().is_terminal() => {
                bail!("the table is not text and would garble the terminal; add -o FILE")
            }
            (Form::Bin, Source::Compact) => self.table()?.into(),
        };
        match path {
            // A new time on the file would have `make` rebuild all that includes it.
            Some(path) if already_holds(path, &bytes) => Ok(()),
            Some(path) => files::replace(path, |out| out.write_all(&bytes))
                .with_context(|| format!("cannot write {}", files::name(path))),
            None => files::print(bytes),
        }
    }

    fn adapter(&self) -> Result<&'static str> {
        match self.language {
            Some(Language::C) => Ok(adapter::C),
            Some(Language::Python) => Ok(adapter::PYTHON),
            Some(Language::Java) => Ok(adapter::JAVA),
            None => bail!("name the solver's language: --language c, python or java"),
        }
    }

    fn table(&self) -> Result<&'static [u8]> {
        ensure!(
            self.max_capacity <= MAX_TABLE_CAPACITY,
            "--max-capacity {} is above the table's limit of {MAX_TABLE_CAPACITY}; \
             `pots generate c --source formula` takes larger pots",
            self.max_capacity
        );
        Ok(compact::bytes_up_to(self.max_capacity))
    }
}

/// Whether the file at `path` holds just `bytes`. Only a regular file of that length is read, since
/// a FIFO would hang and another file may be huge.
fn already_holds(path: &Path, bytes: &[u8]) -> bool {
    files::can_be_read_again(path)
        && path.metadata().is_ok_and(|file| file.len() == bytes.len() as u64)
        && fs::read(path).is_ok_and(|old| old == bytes)
}
