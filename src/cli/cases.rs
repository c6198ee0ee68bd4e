//! `pots cases`.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::selection::Selection;
use crate::Query;
use crate::answer;
use crate::files::{self, STDOUT_FAILED};
use crate::text::counted;

/// Print test queries, or write them with their answers for a judge
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Write an .in file and an answer file for each query into this directory
    #[arg(long)]
    dir: Option<PathBuf>,
    /// The extension of the answer files: out for oj, ans for Kattis
    #[arg(long, value_name = "EXT", value_parser = ["out", "ans"], default_value = "out")]
    #[arg(requires = "dir")]
    answer_ext: String,
    /// Overwrite files that exist
    #[arg(long, requires = "dir")]
    force: bool,
    #[command(flatten)]
    selection: Selection,
}

const EXAMPLES: &str = "\
Examples:
  pots cases --random 20 --seed 7
  pots cases --dir test
  pots cases --suite small --dir data/secret --answer-ext ans";

impl Args {
    pub(super) fn run(self) -> Result<()> {
        let queries = self.selection.queries()?;
        match &self.dir {
            Some(dir) => self.write_files(dir, &queries),
            None => print(queries),
        }
    }

    fn write_files(&self, dir: &Path, queries: &[Query]) -> Result<()> {
        let width = queries.len().to_string().len().max(3);
        let paths = |number: usize| {
            ["in", &self.answer_ext]
                .map(|extension| dir.join(format!("{number:0width$}.{extension}")))
        };
        let mut all_paths = (1..=queries.len()).flat_map(paths);
        if !self.force
            && let Some(taken) = all_paths.find(|path| path.symlink_metadata().is_ok())
        {
            bail!("{} exists, so nothing was written; --force overwrites", files::name(&taken));
        }
        fs::create_dir_all(dir).with_context(|| format!("cannot create {}", files::name(dir)))?;
        for (number, &query) in (1..).zip(queries) {
            let [input, answer] = paths(number);
            self.write_file(&input, |out| writeln!(out, "{query}"))?;
            self.write_file(&answer, |out| answer::write_judge(out, crate::solve(query)))?;
        }
        let cases = counted(queries.len() as u64, "case");
        super::tell(&format!("Wrote {cases} to {}.", files::name(dir)));
        Ok(())
    }

    fn write_file(
        &self,
        path: &Path,
        write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
    ) -> Result<()> {
        let file = if self.force { File::create(path) } else { File::create_new(path) };
        let written = file.map(BufWriter::new).and_then(|mut out| write(&mut out).and(out.flush()));
        written.with_context(|| format!("cannot write {}", files::name(path)))
    }
}

/// Prints queries as `--input` reads them.
pub(super) fn print(queries: impl IntoIterator<Item = Query>) -> Result<()> {
    let mut out = files::stdout();
    let written = queries.into_iter().try_for_each(|query| writeln!(out, "{query}"));
    written.and_then(|()| out.flush()).context(STDOUT_FAILED)
}
