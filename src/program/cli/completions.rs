//! `pots completions`.

use clap::CommandFactory;
use clap_complete::Shell;

use super::Command;

pub(super) const EXAMPLES: &str = "\
Examples:
  source <(pots completions bash)
  autoload -U compinit && compinit && source <(pots completions zsh)
  pots completions fish | source";

/// Takes the first argument for the subcommand, or `solve` if that is a number or a flag.
const FISH_SUBCOMMAND_OR_SOLVE: &str = "\
set -l cmd (commandline -opc)[2]
    string match -qr '^[-0-9]' -- $cmd; and set cmd solve";

pub(super) fn script(shell: Shell) -> String {
    // clap_complete panics on a failed write, so it is given memory to write to.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Command::command(), "pots", &mut script);
    let script = String::from_utf8_lossy(&script);
    match shell {
        // When the script offers nothing, bash completes a path itself. It does that better: it
        // escapes spaces, and ends a folder in `/`.
        Shell::Bash => script.replace(r#"COMPREPLY=($(compgen -f "${cur}"))"#, "COMPREPLY=()"),
        // zsh and fish would take the 3 of `pots 3 5 4` for an unknown subcommand, and offer nothing.
        Shell::Zsh => script.replacen("(solve)", "(solve|[0-9]*)", 1),
        Shell::Fish => {
            let find_subcommand = "set -l cmd (__fish_pots_needs_command)";
            script.replace(find_subcommand, FISH_SUBCOMMAND_OR_SOLVE) + &fish_positionals()
        }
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
