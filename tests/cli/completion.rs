//! Completion, by pressing Tab in each real shell.

use crate::shell::{ROOT, Shell};

/// What is typed after `pots`, and the arguments that result, with `_` for a space inside one.
const LINES: [(&str, &str); 22] = [
    ("3 5 4 --ex\t", "3 5 4 --explain"),
    ("3 5 4 --format js\t", "3 5 4 --format json"),
    ("3,5,4 --from 3,2 --ex\t", "3,5,4 --from 3,2 --explain"),
    ("--inp\t", "--input"),
    ("--input que\t", "--input queries.txt"),
    ("--input queries.txt --format js\t", "--input queries.txt --format json"),
    ("--format js\t", "--format json"),
    ("--format json 3 5 4 --pro\t", "--format json 3 5 4 --problem"),
    ("solve 3 5 4 --ex\t", "solve 3 5 4 --explain"),
    ("gen\t", "generate"),
    ("test --suite sm\t", "test --suite small"),
    ("cases --ex\t", "cases --ex"),
    ("--input two\t", "--input two_words.txt"),
    ("--input two\\ w\t", "--input two_words.txt"),
    ("--input fol\tinn\t", "--input folder/inner.txt"),
    ("check two\tfol\tinn\t", "check two_words.txt folder/inner.txt"),
    ("generate bi\t", "generate bin"),
    ("generate c -o two\t", "generate c -o two_words.txt"),
    ("generate c --source fo\t", "generate c --source formula"),
    ("generate ad\t--language py\t", "generate adapter --language python"),
    ("completions fi\t", "completions fish"),
    ("test ./fol\tinn\t", "test ./folder/inner.txt"),
];

/// Stands in for `pots`, to show what the shell made of each line. The set-up gets the real one.
const STAND_IN: &str = r#"#!/bin/sh
[ -e called ] || { : > called; PATH=${PATH#*:} exec pots "$@"; }
printf '%s\n' "$@" | tr ' ' _ | paste -sd ' ' - >> called
"#;

/// Types the manual's command and then each line into `program`, on a terminal.
fn completes(program: &str) {
    let manual = std::fs::read_to_string(format!("{ROOT}/docs/cli.md")).unwrap();
    let command = format!("pots completions {}", program.split(' ').next().unwrap());
    let set_up = manual.lines().find(|line| line.contains(&command)).unwrap();
    let shell = Shell::new();
    shell.run("mkdir path folder && touch queries.txt 'two words.txt' folder/inner.txt").output();
    // A shell that offered files for `generate` or `completions` would find these.
    shell.write("big.txt", "").write("first.txt", "").write("path/pots", STAND_IN);
    let lines = LINES.map(|(typed, _)| format!("pots {typed}\n")).concat();
    shell.write("keys", format!("{set_up}\n{lines}exit\n"));

    let home = r#"HOME="$PWD" XDG_CONFIG_HOME="$PWD" XDG_DATA_HOME="$PWD""#;
    let terminal = format!("TERM=dumb timeout 120 script -qec '{program}' /dev/null < keys");
    let screen =
        shell.run(&format!(r#"chmod +x path/pots; {home} PATH="$PWD/path:$PATH" {terminal}"#));
    let called = shell.run("cat called").stdout;
    // zsh ends a flag that takes a value with `=`.
    let called = Vec::from_iter(called.lines().map(|line| line.trim_end_matches('=')));
    assert_eq!(called, LINES.map(|(_, completed)| completed), "{screen:?}");
}

#[test]
#[ignore = "needs bash, and script from util-linux"]
fn bash_completes() {
    completes("bash --norc");
}

#[test]
#[ignore = "needs zsh, and script from util-linux"]
fn zsh_completes() {
    completes("zsh --no-rcs");
}

#[test]
#[ignore = "needs fish, and script from util-linux"]
fn fish_completes() {
    completes("fish --no-config");
}
