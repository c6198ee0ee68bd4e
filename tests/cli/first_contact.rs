//! A solver that cannot start, and command lines that are nearly right.

use crate::shell::{Shell, sh, test_script};

#[test]
fn a_solver_that_cannot_start_is_given_up_on_unless_every_verdict_is_wanted() {
    let broken = "echo first line >&2; echo second line >&2; exit 2";
    for flags in ["", "--batch"] {
        let stopped = [
            "8 queries: 0 accepted",
            "all crashed alike before any output",
            "starts \"first line\"",
            "ends \"second line\"",
        ];
        test_script(flags, broken).expect(1, &stopped);
    }
    for flags in ["--keep-going", "--save-baseline new"] {
        test_script(&format!("--random 20 {flags}"), broken).expect(1, &["20 queries: 0 accepted"]);
    }
    assert_eq!(test_script("--random 20 --format json", broken).report(1)["total"], 20);
    // The suite's first queries all have a pot of 1.
    test_script("", "[ $a = 1 ] && exit 1; right").expect(1, &["381 queries"]);
}

#[test]
#[ignore = "needs Python 3"]
fn a_syntax_error_is_shown_at_once() {
    let ran = Shell::new().write("s.py", "print(1\n").run("pots test --timeout 60 python3 s.py");
    ran.expect(1, &["8 queries", "SyntaxError", "s.py\", line 1"]).without(&["\\n"]);
}

#[test]
fn the_true_cause_is_given() {
    let shell = Shell::new();
    shell.write("Main.class", b"\xca\xfe\xba\xbe").write("dos", "#!/bin/sh\r\npots\r\n");
    shell
        .write("by-env", "#!/usr/bin/env sh\r\npots\r\n")
        .run("mkdir dir; chmod +x dos by-env")
        .output();
    for (command, code, cause) in [
        ("pots test ./dir", 2, "folder"),
        ("pots test ./Main.class", 2, "java"),
        ("pots test ./dos", 2, "ends in CR"),
        ("pots test ./by-env", 1, "ends in CR"),
    ] {
        shell.run(command).expect(code, &[cause]).without(&["chmod"]);
    }
}

/// With many jobs, chance decides which call meets the limit. With one, each does in its turn.
#[test]
fn whichever_call_runs_out_of_descriptors_the_advice_is_the_same() {
    let mut errors = String::new();
    for limit in 3..=32 {
        let ran = sh(&format!("ulimit -n {limit}; pots test --suite sample --jobs 1 pots"));
        // The lowest limits can stop `pots` before it has any job.
        if ran.stderr.contains("temporary file") || ran.stderr.contains("cannot start") {
            errors += &ran.expect(2, &["lower --jobs", "ulimit -n"]).stderr;
        }
    }
    assert!(errors.contains("temporary file") && errors.contains("cannot start"), "{errors}");
}

#[test]
fn a_query_may_be_one_argument() {
    for query in ["3,5,4", "'3, 5, 4'", "'3 5 4'", "solve 3,5,4", "--from 0,0 3,5,4"] {
        assert_eq!(sh(&format!("pots {query} --format count")).output(), "6\n");
    }
    sh("pots 1,500 7").expect(2, &["1,500"]);
}

#[test]
fn a_value_typed_as_a_flag_is_pointed_to_its_flag() {
    for (command, tip) in [
        ("3 5 4 --json", "write '--format json'"),
        ("test --json pots", "write '--format json'"),
        ("cases --all", "write '--suite all'"),
    ] {
        sh(&format!("pots {command}")).expect(2, &[tip]).without(&["-- --"]);
    }
}

#[test]
fn a_bare_name_for_two_programs_is_refused() {
    let shell = Shell::new();
    let test = |solver: &str| shell.run(&format!("pots test --suite sample {solver}"));
    shell.write("pots", "#!/bin/sh\necho impossible\n");
    test("pots").expect(0, &["1 accepted"]);

    shell.run("chmod +x pots").output();
    let refusal = test("pots").expect(2, &["two programs: write ./pots for"]).stderr;
    test("./pots").expect(1, &["false-impossible"]);
    test(refusal.rsplit_once(", or ").unwrap().1).expect(0, &["1 accepted"]);

    shell.run(r#"ln -sf "$(command -v pots)" pots"#).output();
    test("pots").expect(0, &["1 accepted"]);
}
