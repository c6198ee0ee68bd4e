//! `pots completions`.

use clap::CommandFactory;
use clap_complete::Shell;

use super::Command;

pub(super) fn script(shell: Shell) -> String {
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
