//! Command lines that clap refuses.

use std::ffi::OsString;
use std::path::Path;

use clap::error::{ContextKind, ContextValue};
use clap::{CommandFactory, Parser};

use super::Command;
use crate::text::printable;

/// For a command line that clap refuses, gives what was meant or a message that points to it.
pub(super) fn parse(args: &[OsString]) -> Result<Command, clap::Error> {
    Command::try_parse_from(args).or_else(|error| {
        match Command::try_parse_from(args.iter().flat_map(split_query)) {
            Ok(solve @ Command::Solve(_)) => Ok(solve),
            _ => Err(with_tip(made_printable(&error, args), args)),
        }
    })
}

/// The three numbers of an argument such as `3,5,4`, and any other as it is.
fn split_query(arg: &OsString) -> Vec<OsString> {
    let text = arg.to_string_lossy();
    let parts = Vec::from_iter(text.split([',', ';', ' ']).filter(|part| !part.is_empty()));
    match parts.len() == 3 && parts.iter().all(|part| part.parse::<u64>().is_ok()) {
        true => parts.into_iter().map(OsString::from).collect(),
        false => vec![arg.clone()],
    }
}

/// clap echoes arguments as they are, among its own colours. So it is asked again, with arguments
/// that are safe to show.
fn made_printable(error: &clap::Error, args: &[OsString]) -> clap::Error {
    let args = args.iter().map(|arg| printable(arg.as_encoded_bytes()));
    Command::try_parse_from(args).err().unwrap_or_else(|| clap::Error::new(error.kind()))
}

/// A word that was refused may be the value of a flag, as `--json` and `queries.txt` are.
fn with_tip(mut error: clap::Error, args: &[OsString]) -> clap::Error {
    let refused =
        [ContextKind::InvalidSubcommand, ContextKind::InvalidValue, ContextKind::InvalidArg];
    let refused = refused.into_iter().find_map(|it| error.get(it)).map(ToString::to_string);
    let (word, pots) = (refused.unwrap_or_default(), Command::command());
    let command = pots.find_subcommand(&args[1]).unwrap_or(&pots);
    let tip = command.get_arguments().find_map(|arg| {
        let flag = arg.get_long()?;
        let value = match word.strip_prefix("--") {
            Some(it) if arg.get_possible_values().iter().any(|value| value.get_name() == it) => it,
            None if flag == "input" && Path::new(&word).is_file() => &word,
            _ => return None,
        };
        Some(format!("write '--{flag} {value}'").into())
    });
    if let Some(tip) = tip {
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip]));
    }
    error
}
