//! The names of the files in a folder of cases, and what is there already.

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result, bail};

use crate::Query;
use crate::judge::problem::Problem;
use crate::program::files;
use crate::text::counted;

pub(super) const ANSWER_EXTENSIONS: [&str; 2] = ["out", "ans"];
const INPUT_EXTENSION: &str = "in";
const MIN_DIGITS: usize = 3;
const MAX_RANGES_SHOWN: usize = 8;

/// A folder that is to get the files of `inputs`, numbered from 1.
pub(super) struct Folder<'a> {
    pub(super) path: &'a Path,
    pub(super) problem: Problem,
    /// The queries of each input.
    pub(super) inputs: Vec<&'a [Query]>,
    pub(super) answer_extension: &'a str,
}

/// A name that `pots cases` could have given, such as `007.in`. Names sort so that consecutive
/// numbers are neighbours.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Name<'a> {
    extension: &'a str,
    digits: usize,
    number: usize,
}

impl Folder<'_> {
    pub(super) fn input(&self, number: usize) -> PathBuf {
        self.file(number, INPUT_EXTENSION)
    }

    pub(super) fn answer(&self, number: usize) -> PathBuf {
        self.file(number, self.answer_extension)
    }

    fn file(&self, number: usize, extension: &str) -> PathBuf {
        let name = Name { extension, digits: self.digits(), number };
        self.path.join(name.text())
    }

    /// All numbers have one length, so that the names sort in their order.
    fn digits(&self) -> usize {
        self.inputs.len().to_string().len().max(MIN_DIGITS)
    }

    pub(super) fn check_nothing_is_overwritten(&self) -> Result<()> {
        let mut paths = (1..=self.inputs.len()).flat_map(|it| [self.input(it), self.answer(it)]);
        if let Some(taken) = paths.find(|path| path.symlink_metadata().is_ok()) {
            bail!("{} exists, so nothing was written; --force overwrites", files::name(&taken));
        }
        Ok(())
    }

    /// A judge runs every case in a folder, so an older one must not stay among the new.
    pub(super) fn check_no_older_case_stays(&self) -> Result<()> {
        let folder = files::name(self.path);
        let older = self.older_files().with_context(|| format!("cannot list {folder}"))?;
        if !older.is_empty() {
            bail!(
                "{folder} has {} that would stay among the new cases, where a judge would use \
                 them, so nothing was written; delete or move {}",
                counted(older.len() as u64, "older file"),
                as_ranges(&older)
            );
        }
        Ok(())
    }

    /// The sorted names of the files that would not be part of a new case.
    fn older_files(&self) -> io::Result<Vec<Name<'static>>> {
        let mut older = Vec::new();
        if self.path.is_dir() {
            for entry in self.path.read_dir()? {
                let name = entry?.file_name().to_str().and_then(Name::parse);
                older.extend(name.filter(|name| !self.fits_new_case(name)));
            }
        }
        older.sort();
        Ok(older)
    }

    fn fits_new_case(&self, name: &Name) -> bool {
        let has_new_number = name.digits == self.digits() && name.number <= self.inputs.len();
        let is_replaced = [INPUT_EXTENSION, self.answer_extension].contains(&name.extension);
        // An answer with the other extension still belongs to an input that does not change.
        has_new_number && (is_replaced || self.has_input_already(name.number))
    }

    fn has_input_already(&self, number: usize) -> bool {
        let mut new = Vec::new();
        self.problem.write_input(&mut new, self.inputs[number - 1]).expect("memory can be written");
        let path = self.input(number);
        let has_len = path.metadata().is_ok_and(|old| old.len() == new.len() as u64);
        has_len && fs::read(path).is_ok_and(|old| old == new)
    }
}

impl Name<'_> {
    fn parse(text: &str) -> Option<Name<'static>> {
        let (stem, extension) = text.split_once('.')?;
        let mut extensions = ANSWER_EXTENSIONS.into_iter().chain([INPUT_EXTENSION]);
        let extension = extensions.find(|known| *known == extension)?;
        let number = stem.parse().ok().filter(|&number| number > 0)?;
        let is_numbered = stem.len() >= MIN_DIGITS && stem.bytes().all(|it| it.is_ascii_digit());
        is_numbered.then_some(Name { extension, digits: stem.len(), number })
    }

    fn text(&self) -> String {
        let Self { extension, digits, number } = *self;
        format!("{number:0digits$}.{extension}")
    }

    fn is_just_before(&self, next: &Self) -> bool {
        *self == Self { number: next.number - 1, ..*next }
    }
}

/// Lists sorted names as in `002.in to 381.in, 400.in`.
fn as_ranges(names: &[Name]) -> String {
    let describe = |range: &[Name]| match range {
        [first, .., last] => format!("{} to {}", first.text(), last.text()),
        _ => range[0].text(),
    };
    let mut ranges = names.chunk_by(Name::is_just_before);
    let shown = Vec::from_iter(ranges.by_ref().take(MAX_RANGES_SHOWN).map(describe)).join(", ");
    match ranges.flatten().count() {
        0 => shown,
        rest => format!("{shown} and {rest} more"),
    }
}
