//! Help with the command line, from its definition: tips, shell completions and the manual page.

use std::ffi::OsString;
use std::io::{self, Write};

use clap::error::{ContextKind, ContextValue};
use clap::{CommandFactory, Parser};
use clap_complete::Shell;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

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

/// An unknown flag such as `--json` may be the value of a known one.
fn with_tip(mut error: clap::Error, args: &[OsString]) -> clap::Error {
    let unknown = error.get(ContextKind::InvalidArg).map(ToString::to_string).unwrap_or_default();
    let (Some(value), pots) = (unknown.strip_prefix("--"), Command::command()) else {
        return error;
    };
    let mut flags = pots.find_subcommand(&args[1]).into_iter().flat_map(|it| it.get_arguments());
    let takes_it =
        |it: &&clap::Arg| it.get_possible_values().iter().any(|it| it.get_name() == value);
    if let Some(flag) = flags.find(takes_it).and_then(clap::Arg::get_long) {
        let tip = format!("write '--{flag} {value}'");
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    error
}

pub(super) fn completions(shell: Shell) -> String {
    // clap_complete panics on a failed write, so it is given memory to write to.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Command::command(), "pots", &mut script);
    let script = String::from_utf8_lossy(&script);
    // These two would take the 3 of `pots 3 5 4` for an unknown subcommand, and offer nothing.
    match shell {
        Shell::Zsh => script.replacen("(solve)", "(solve|[0-9]*)", 1),
        Shell::Fish => script.replace(
            "set -l cmd (__fish_pots_needs_command)",
            "set -l cmd (commandline -opc)[2]\n    string match -qr '^[-0-9]' -- $cmd; and set cmd solve",
        ),
        _ => script.into_owned(),
    }
}

/// One page with a section for each subcommand, where clap_mangen would refer to further pages.
pub(super) fn man_page() -> io::Result<Vec<u8>> {
    let mut command = Command::command().disable_help_subcommand(true);
    command.build();
    let mut page = Vec::new();
    let man = Man::new(command.clone());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    man.render_description_section(&mut page)?;
    man.render_options_section(&mut page)?;
    write_section(&mut page, "OVERVIEW", super::EXAMPLES)?;
    for subcommand in command.get_subcommands() {
        let title = format!("POTS {}", subcommand.get_name().to_uppercase());
        let help = subcommand.clone().term_width(72).render_long_help();
        write_section(&mut page, &title, &help.to_string())?;
    }
    Ok(page)
}

fn write_section(page: &mut impl Write, title: &str, text: &str) -> io::Result<()> {
    let mut roff = Roff::new();
    roff.control("SH", [title]).control("nf", []).text([roman(text)]).control("fi", []);
    roff.to_writer(page)
}
