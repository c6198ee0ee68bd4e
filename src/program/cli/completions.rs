//! `pots completions`.

use clap::CommandFactory;
use clap_complete::Shell;

use super::Command;

pub(super) const EXAMPLES: &str = "\
Examples:
  source <(pots completions bash)
  autoload -U compinit && compinit && source <(pots completions zsh)
  pots completions fish | source";

pub(super) fn script(shell: Shell) -> String {
    // clap_complete panics on a failed write, so it is given memory to write to.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Command::command(), "pots", &mut script);
    let script = String::from_utf8_lossy(&script);
    match shell {
        // With no reply bash completes a path itself, and then escapes spaces and ends folders in `/`.
        Shell::Bash => script.replace(r#"COMPREPLY=($(compgen -f "${cur}"))"#, "COMPREPLY=()"),
        // These two would take the 3 of `pots 3 5 4` for an unknown subcommand, and offer nothing.
        Shell::Zsh => script.replacen("(solve)", "(solve|[0-9]*)", 1),
        Shell::Fish => script.replace(
            "set -l cmd (__fish_pots_needs_command)",
            "set -l cmd (commandline -opc)[2]\n    string match -qr '^[-0-9]' -- $cmd; and set cmd solve",
        ) + &fish_positionals(),
        _ => script.into_owned(),
    }
}

/// clap_complete tells fish nothing of positional arguments, so it would offer files for each.
fn fish_positionals() -> String {
    let line = |subcommand: &clap::Command| {
        let choices = subcommand.get_positionals().next()?.get_possible_values();
        let words = Vec::from_iter(choices.iter().map(|choice| choice.get_name())).join(" ");
        let condition = format!("__fish_pots_using_subcommand {}", subcommand.get_name());
        (!words.is_empty()).then(|| format!("complete -c pots -n '{condition}' -f -a '{words}'\n"))
    };
    Command::command().get_subcommands().filter_map(line).collect()
}
