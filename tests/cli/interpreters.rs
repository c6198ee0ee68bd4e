//! Solvers that are scripts with a `#!` line.

use crate::shell::{Ran, Shell};

/// Tests a right solver that begins with `first_line`, by its path and by its name on `PATH`.
fn test_both_ways(first_line: &str) -> [Ran; 2] {
    let shell = Shell::new();
    shell.write("solve", format!("{first_line}\nexec pots\n"));
    shell.run("mkdir bin; chmod +x solve; mv solve bin").output();
    ["pots test --suite sample bin/solve", "PATH=$PWD/bin:$PATH pots test --suite sample solve"]
        .map(|command| shell.run(command))
}

#[test]
fn a_line_that_ends_in_crlf_is_named_as_the_fault() {
    for line in ["#!/bin/sh\r", "#!/usr/bin/env sh\r", "#!/bin/sh -e\r", "#!/bin/sh \r"] {
        for ran in test_both_ways(line) {
            ran.expect(2, &["solve: its #! line ends in CRLF", "LF line endings"]);
        }
    }
}

#[test]
fn a_missing_interpreter_is_named() {
    for (line, name) in
        [("#!/absent/python -u", "/absent/python"), ("#!sh", "sh"), ("#!/\x1b[2J", r"/\u{1b}[2J")]
    {
        for ran in test_both_ways(line) {
            ran.expect(2, &[&format!("solve: its #! line names {name}, and there is no such")]);
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_line_that_its_interpreter_refuses_is_an_error_and_no_crash() {
    for (line, told) in [
        ("#! /usr/bin/env absent-python", ["absent-python", "correct that line"]),
        ("#!/bin/sh -Z", ["-Z", "correct that line"]),
        ("#!/usr/bin/env sh -e", ["sh -e", "env -S"]),
        ("#!/bin/sh -e -u", ["/bin/sh", "is one argument"]),
    ] {
        for ran in test_both_ways(line) {
            ran.expect(2, &["solve: its #! line fails even with an empty script"]).expect(2, &told);
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_line_that_only_looks_wrong_runs_and_can_still_crash() {
    for ran in test_both_ways("#!/usr/bin/env -S sh\r") {
        ran.expect(0, &["1 accepted"]);
    }
    for ran in test_both_ways("#!/usr/bin/env -S sh\r\nabsent-command; exit") {
        ran.expect(1, &["crash: 1", "absent-command"]);
    }
}

#[test]
fn a_line_that_works_is_not_refused() {
    for line in ["#!/bin/sh", "#! /bin/sh -e ", "#!/usr/bin/env sh", "#!/usr/bin/env /bin/sh"] {
        for ran in test_both_ways(line) {
            ran.expect(0, &["1 accepted"]);
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_file_that_is_there_is_not_just_called_missing() {
    let shell = Shell::new();
    shell.write("outer", "#!./inner\n").write("inner", "#!/absent\n");
    shell.run("chmod +x outer inner; pots test ./outer").expect(2, &["the file is there"]);
    shell.run("pots test ./absent").expect(2, &["No such file", "name a compiled program"]);
}
