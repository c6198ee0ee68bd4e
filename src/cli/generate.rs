//! `pots generate`.

use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::MAX_TABLE_CAPACITY;
use crate::files;
use crate::generator::header;

/// Write the compact table and its decoder as source code
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  pots generate c -o pots.h\n  pots generate c --max-capacity 20 -o pots.h"
)]
pub(super) struct Args {
    /// The language to write
    language: Language,
    /// The largest pot; the table takes N(N+1)/2 bytes
    #[arg(long, value_name = "N", default_value_t = MAX_TABLE_CAPACITY)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_TABLE_CAPACITY)))]
    max_capacity: u32,
    /// Write to this file instead of stdout
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Language {
    /// One header, for C99 and C++
    C,
}

impl Args {
    pub(super) fn run(self) -> Result<()> {
        let source = match self.language {
            Language::C => header::c(self.max_capacity),
        };
        let Some(path) = self.output.filter(|path| !files::is_stdin(path)) else {
            return files::print(source);
        };
        let written = files::replace(&path, source.as_bytes());
        written.with_context(|| format!("cannot write {}", files::name(&path)))
    }
}
