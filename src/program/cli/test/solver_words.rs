//! Without `--` before the solver, words after it that were probably not meant for it are refused.
//!
//! Otherwise `pots test ./solver --baseline f.pots` would pass without comparing anything, and
//! `pots test subs/*` would pass a folder by its first file.

use std::ffi::{OsStr, OsString};

use anyhow::{Result, bail};
use clap::Args as _;

use super::Args;
use crate::program::command_line;
use crate::program::harness::are_programs_of_one_folder;
use crate::text::printable;

/// Our own command line, cut where the solver begins.
pub(super) struct Words<'a> {
    /// From `pots test` on.
    pub(super) ours: Vec<OsString>,
    /// The program and its arguments.
    pub(super) solver: &'a [OsString],
}

impl<'a> Words<'a> {
    pub(super) fn new(solver: &'a [OsString]) -> Self {
        let mut ours = Vec::from_iter(std::env::args_os());
        ours.truncate(ours.len() - solver.len());
        Self { ours, solver }
    }

    pub(super) fn check(&self) -> Result<()> {
        if self.ours.last().is_some_and(|word| word == "--") {
            return Ok(());
        }
        let (program, arguments) = self.solver.split_first().expect("a solver is required");
        let with_dashes = self.command(&[&["--".into()], self.solver]);

        let (flags, rest) = take_our_flags(arguments);
        if let Some(flag) = flags.first() {
            let moved = self.command(&[&flags, &self.solver[..1], &rest]);
            bail!(
                "{} is a flag of pots test, but it comes after the solver\n  \
                 If it is for pots:       {moved}\n  \
                 If it is for the solver: {with_dashes}",
                printable(flag.as_encoded_bytes())
            );
        }
        if let Some(other) = arguments.iter().find(|it| are_programs_of_one_folder(program, it)) {
            let first_alone = self.command(&[&self.solver[..1]]);
            bail!(
                "{} is another program from the solver's folder, and only the first would be tested\n  \
                 If each is a solver, test one at a time: {first_alone}\n  \
                 If it is the solver's argument:          {with_dashes}",
                printable(other.as_encoded_bytes())
            );
        }
        Ok(())
    }

    fn command(&self, after_ours: &[&[OsString]]) -> String {
        command_line::of(&[self.ours.clone(), after_ours.concat()].concat())
    }
}

/// Separates the long flags of `pots test`, with their values, from the other words.
fn take_our_flags(words: &[OsString]) -> (Vec<OsString>, Vec<OsString>) {
    let mut test = Args::augment_args(clap::Command::new("test"));
    test.build();
    let mut flags = Vec::new();
    let mut others = Vec::new();
    let mut words = words.iter().cloned();
    while let Some(word) = words.next() {
        let Some(flag) = find_flag(&test, &word) else {
            others.push(word);
            continue;
        };
        let has_value = word.as_encoded_bytes().contains(&b'=');
        flags.push(word);
        if flag.get_action().takes_values() && !has_value {
            flags.extend(words.next());
        }
    }
    (flags, others)
}

fn find_flag<'a>(command: &'a clap::Command, word: &OsStr) -> Option<&'a clap::Arg> {
    let word = word.to_string_lossy();
    let name = word.strip_prefix("--")?.split('=').next()?;
    command.get_arguments().find(|flag| flag.get_long() == Some(name))
}
