//! Command lines that clap refuses.

use std::ffi::OsString;
use std::path::Path;

use clap::error::{ContextKind, ContextValue};
use clap::{CommandFactory, Parser};

use super::Command;
use crate::text::printable;

/// Parses a command line. If clap refuses it, this tries again with a query such as `3,5,4` split
/// into its numbers. If that fails too, the error gets a tip where there is one.
pub(super) fn parse(args: &[OsString]) -> Result<Command, clap::Error> {
    let error = match Command::try_parse_from(args) {
        Ok(command) => return Ok(command),
        Err(error) => error,
    };
    match Command::try_parse_from(args.iter().flat_map(split_query)) {
        Ok(solve @ Command::Solve(_)) => Ok(solve),
        _ => Err(with_tip(made_printable(&error, args), args)),
    }
}

/// Splits an argument such as `3,5,4` into its three numbers, and leaves any other as it is.
fn split_query(arg: &OsString) -> Vec<OsString> {
    let text = arg.to_string_lossy();
    let parts = Vec::from_iter(text.split([',', ';', ' ']).filter(|part| !part.is_empty()));
    let is_query = parts.len() == 3 && parts.iter().all(|part| part.parse::<u64>().is_ok());
    if is_query { parts.into_iter().map(OsString::from).collect() } else { vec![arg.clone()] }
}

/// clap echoes arguments as they are, among its own colours. So it is asked again, with arguments
/// that are safe to show.
fn made_printable(error: &clap::Error, args: &[OsString]) -> clap::Error {
    let args = args.iter().map(|arg| printable(arg.as_encoded_bytes()));
    Command::try_parse_from(args).err().unwrap_or_else(|| clap::Error::new(error.kind()))
}

/// Adds a tip if the refused word was likely meant as the value of a flag.
fn with_tip(mut error: clap::Error, args: &[OsString]) -> clap::Error {
    let word = refused_word(&error).unwrap_or_default();
    let pots = Command::command();
    let command = pots.find_subcommand(&args[1]).unwrap_or(&pots);
    if let Some(tip) = command.get_arguments().find_map(|arg| tip_for(arg, &word)) {
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    error
}

fn refused_word(error: &clap::Error) -> Option<String> {
    let kinds =
        [ContextKind::InvalidSubcommand, ContextKind::InvalidValue, ContextKind::InvalidArg];
    kinds.into_iter().find_map(|kind| error.get(kind)).map(ToString::to_string)
}

/// How to write `word` as a value of `arg`, if it could be one. For example, `--json` could mean
/// `--format json`, and `queries.txt` could mean `--input queries.txt`.
fn tip_for(arg: &clap::Arg, word: &str) -> Option<String> {
    let flag = arg.get_long()?;
    let is_choice = |name| arg.get_possible_values().iter().any(|value| value.get_name() == name);
    let value = match word.strip_prefix("--") {
        Some(name) if is_choice(name) => name,
        None if flag == "input" && Path::new(word).is_file() => word,
        _ => return None,
    };
    Some(format!("write '--{flag} {value}'"))
}
