//! `pots test` with a process for each query, and solvers that misbehave.

use serde_json::json;

use crate::shell::{Shell, failures, sh};

#[test]
fn a_right_solver_passes_on_either_side_of_a_tie() {
    let shell = Shell::with_solver();
    for solver in ["./solver", "./solver other-tie '*' quit '*'", "pots"] {
        assert!(shell.run(&format!("pots test -- {solver}")).output().ends_with(" 0 failed\n"));
    }
    let huge = "echo 400001 400000 200000 | pots test --input - --timeout 60 -- pots";
    assert_eq!(sh(huge).output(), "1 query: 1 accepted, 0 failed\n");
}

#[test]
fn every_verdict_is_counted_and_explained() {
    let shell = Shell::with_solver();
    let faults = "debug '1 2 1' miscount '1 3 1' impossible '1 4 1' one-way '2 3 3' signal '3 4 1' \
                  exit '3 4 2' hang '4 4 1' flood '4 4 2' flood-stderr '4 4 3'";
    let test = |flags| shell.run(&format!("pots test {flags} -- ./solver {faults}"));
    let report = test("--suite small --format json").report(1);
    let verdicts = json!({
        "accepted": 1213, "malformed": 1, "count-mismatch": 1, "false-impossible": 1,
        "misses-target": 0, "not-shortest": 1, "crash": 2, "timeout": 2, "output-limit": 1,
    });
    assert_eq!((&report["total"], &report["verdicts"]), (&json!(1222), &verdicts));
    assert_eq!(
        failures(&report)[..3],
        ["1 2 1 malformed", "1 3 1 count-mismatch", "2 3 3 not-shortest"]
    );
    let text = report.to_string();
    assert!(
        text.contains("SIGKILL") && text.contains(r#"status 7. Its stderr is \"out of luck\""#),
        "{text}"
    );
}

#[test]
fn the_report_is_short_and_the_same_for_any_jobs() {
    let shell = Shell::with_solver();
    for flags in ["", "--format json --max-failures 3", "--fail-fast", "--batch --suite small"] {
        let run = |jobs| {
            shell.run(&format!(
                "pots test {flags} --jobs {jobs} -- ./solver one-way '*' minus-one '*'"
            ))
        };
        let [one, seven] = [1, 7].map(|jobs| run(jobs).expect(1, &[]));
        assert!(one.stdout.lines().count() <= 24 && one.stderr.is_empty(), "{one:?}");
        assert_eq!(
            one.stdout.split("\"resources\"").next(),
            seven.stdout.split("\"resources\"").next()
        );
    }
}

#[test]
fn fail_fast_reports_the_first_failure_in_order() {
    let script = "pots test --suite small --fail-fast --jobs 8 --format json -- \
                  ./solver hang '1 3 1' signal '1 3 2' signal '1 2 9'";
    let report = Shell::with_solver().run(script).report(1);
    assert_eq!((failures(&report), &report["total"]), (vec!["1 3 1 timeout".into()], &json!(4)));
}

#[test]
fn a_solver_that_cannot_start_is_one_error() {
    let shell = Shell::with_solver();
    shell.write("s.py", "");
    for (solver, cause) in [
        ("./absent", "No such file"),
        ("./s.py", "Permission denied"),
        ("solver", "No such file"),
        ("'python3 solver.py'", "No such file"),
    ] {
        for mode in ["", "--batch"] {
            let hint = "as in `pots test ./solver`, or an interpreter and its script";
            let ran = shell.run(&format!("pots test {mode} -- {solver}")).expect(2, &[cause, hint]);
            assert_eq!((ran.stdout.as_str(), ran.stderr.lines().count()), ("", 1));
        }
    }
    shell.run("pots test --input s.py -- pots").expect(2, &["no query"]);
    shell.run("pots test --timeout 0 -- pots").expect(2, &["number of seconds"]);
}

#[test]
fn unusual_use_of_the_pipes_hangs_nothing() {
    for (script, verdict) in [
        ("pots 3 5 4", "accepted"),
        ("head -c 9000000 /dev/zero >&2; pots", "accepted"),
        ("pots; exec >&- 2>&-; sleep 0.1", "accepted"),
        ("pots; yes >&2 &", "accepted"),
        ("pots; exit 1", "crash"),
        ("pots; exec >&- 2>&-; sleep 100", "timeout"),
        ("kill -STOP $$", "timeout"),
        ("cat /dev/zero", "output-limit"),
        ("yes debug", "output-limit"),
        ("true", "malformed"),
    ] {
        let seconds = if verdict == "timeout" { 0.3 } else { 60.0 };
        let ran = sh(&format!(
            "pots test --suite sample --timeout {seconds} --format json -- sh -c '{script}'"
        ));
        assert_eq!(ran.report((verdict != "accepted").into())["verdicts"][verdict], 1, "{script}");
    }
}

#[test]
fn stdin_is_a_file_that_is_gone_afterwards() {
    let shell = Shell::new();
    shell.run(r#"cc -o map "$ROOT/tests/cli/map.c" && mkdir tmp"#).output();
    for mode in ["--random 5", "--batch"] {
        shell.run(&format!("TMPDIR=$PWD/tmp pots test {mode} sh -c './map | pots'")).output();
    }
    shell.run("TMPDIR=$PWD/tmp pots test sh -c 'kill -KILL $PPID' || exit 9").expect(9, &[]);
    assert_eq!(shell.run("ls -A tmp").output(), "");
    shell.run("TMPDIR=absent pots test pots").expect(2, &["the temporary folder absent: No such"]);
}

#[test]
fn stdout_can_be_read_back_as_the_adapters_need() {
    let solver = "sh -c 'cat <&1 > /dev/null && exec pots'";
    sh(&format!("pots test --batch --random 3 {solver}")).expect(0, &["3 accepted"]);
}

#[test]
fn stdin_cannot_be_written_to() {
    let solver = "sh -c 'if echo 1 1 1 >&0; then exit 1; fi; exec pots'";
    for mode in ["", "--batch"] {
        sh(&format!("pots test --random 3 {mode} {solver}")).expect(0, &["3 accepted"]);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn output_that_is_lost_by_opening_stdout_again_is_put_down_to_that() {
    let shell = Shell::new();
    let test = |mode: &str, redirection: &str| {
        shell.write("s", format!("pots | while read line; do echo $line {redirection}; done"));
        shell.run(&format!("pots test --suite all --max-capacity 3 {mode} sh s"))
    };
    for mode in ["", "--batch"] {
        test(mode, "> /dev/stdout")
            .expect(1, &["opened its stdout again", r#"starts "FILL(1)\n""#, "> /dev/stdout"])
            .without(&["count is missing", "mended", "A guess"]);
        test(mode, ">> /dev/stdout").expect(0, &["22 accepted"]);
    }
}

#[test]
fn a_closed_pipe_keeps_the_exit_status() {
    assert_eq!(sh("{ pots test -- true; echo $? > status; } | true; cat status").output(), "1\n");
}

#[test]
fn a_flag_of_ours_after_the_solver_is_refused_with_both_ways_to_write_it() {
    let shell = Shell::with_solver();
    let refusal = shell.run("pots test --batch ./solver a --suite small b --jobs=1").expect(2, &[]);
    let commands =
        refusal.stderr.lines().skip(1).map(|line| line.split_once(": ").unwrap().1.trim());
    let [for_pots, for_solver] = Vec::from_iter(commands)[..] else { panic!("{refusal:?}") };
    assert_eq!(for_pots, "pots test --batch --suite small '--jobs=1' ./solver a b");
    assert_eq!(for_solver, "pots test --batch -- ./solver a --suite small b '--jobs=1'");
    shell.run(for_pots).expect(0, &["1222 accepted"]);
    shell.run(for_solver).expect(0, &["381 accepted"]);

    for flag in ["--baseline f.pots", "--strict", "--help", "-- --batch"] {
        shell.run(&format!("pots test touch ran {flag}")).expect(2, &["comes after the solver"]);
    }
    assert!(!shell.path("ran").exists());
    for words in ["./solver --fast", "./solver batch", "./solver -h"] {
        shell.run(&format!("pots test --suite sample {words}")).output();
    }
    shell.run("pots test --bacth ./solver").expect(2, &["--batch"]);
}

#[test]
fn a_folder_of_solvers_is_not_passed_by_its_first() {
    let shell = Shell::with_solver();
    shell
        .run("mkdir subs; ln -s ../solver subs/a; cp /bin/false subs/b; echo > subs/notes")
        .output();
    let test = |words: &str| shell.run(&format!("pots test --suite sample {words}"));
    let both_ways = ["sample subs/a\n", "sample -- subs/a subs/b subs/notes\n"];
    test("subs/*").expect(2, &both_ways);
    test("subs/a ./subs/../subs/b").expect(2, &["another program"]);
    for words in ["-- subs/*", "subs/a subs/notes", "subs/a ./solver", "env subs/a"] {
        test(words).output();
    }
}

#[test]
fn a_run_stops_after_10_new_timeouts_unless_every_verdict_is_needed() {
    let shell = Shell::new();
    shell.run("pots test --random 12 --save-baseline right pots").expect(0, &[]);
    let test = |flags| {
        shell.run(&format!("pots test --random 12 --timeout 0.02 --jobs 1 {flags} sleep 100"))
    };
    test("--save-baseline hangs")
        .expect(1, &["after 10 timeouts", "No query was accepted", "hangs was not saved"])
        .without(&["--keep-going"]);
    for flags in ["", "--batch", "--baseline right", "--save-baseline right"] {
        test(flags).expect(1, &["timeout: 10", "after 10 timeouts", "--keep-going"]);
    }
    for flags in ["--keep-going", "--force --save-baseline hangs"] {
        test(flags).expect(1, &["12 queries: 0 accepted"]);
    }
    for flags in ["--baseline hangs", "--save-baseline hangs"] {
        test(flags).expect(0, &["12 still-failing"]);
    }
    test("--force --save-baseline right").expect(1, &["12 regressed", "Saved"]);
    assert_eq!(test("--format json").report(1)["total"], 12);
}

#[test]
fn an_early_stop_is_stated_once() {
    let shell = Shell::new();
    shell.run("pots test --random 12 --save-baseline b pots").expect(0, &[]);
    let ran = shell.run("pots test --jobs 1 --save-baseline b yes");
    let opening = "Against b: 10 regressed so far\nStopped early, after 10 outputs past the limit, \
        in a run of 12 queries. For every verdict, add --keep-going.\n";
    assert!(ran.stdout.starts_with(opening), "{ran:?}");
    assert_eq!(ran.stderr, "b was not saved.\n");
    ran.without(&["stopped", "Not run"]);
}

#[test]
fn floods_stop_a_run_as_timeouts_do() {
    for flags in ["", "--batch", "--problem pour1"] {
        let told = ["10 queries: 0 accepted", "after 10 outputs past the limit", "--keep-going"];
        sh(&format!("pots test --timeout 60 --jobs 1 {flags} yes debug")).expect(1, &told);
    }
}

#[test]
fn a_first_save_goes_on_once_something_is_accepted() {
    let solver = r#"read q; [ "$q" = '1 1 1' ] && exec pots $q; exec yes"#;
    let test = "pots test --suite all --max-capacity 3 --timeout 60 --save-baseline b sh s";
    Shell::new().write("s", solver).run(test).expect(1, &["22 queries: 1 accepted", "Saved"]);
}

#[test]
#[ignore = "takes 30 s"]
fn a_run_in_batches_stops_by_itself_after_a_failure_and_is_not_saved() {
    let ran = sh("pots test --batch --suite all --save-baseline b sh -c 'sleep 0.01; exit 1'");
    ran.expect(1, &[": 0 accepted", "30 s after its first failure", "b was not saved"]);
}

#[test]
#[ignore = "needs iconv"]
fn utf_16_output_is_judged_as_check_judges_it() {
    let shell = Shell::new();
    for (mark, encoding) in [(r"\377\376", "UTF-16LE"), (r"\376\377", "UTF-16BE")] {
        shell.write("s", format!("printf '{mark}'; pots | iconv -t {encoding}"));
        shell.run("echo 3 5 4 > in; sh s < in | pots check in -").expect(0, &[]);
        shell.run("pots test --random 5 sh s && pots test --batch sh s").output();
    }
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs script, from util-linux"]
fn a_terminal_gets_a_bar_that_counts_failures() {
    let script = "script -qec \"pots test --random 4 --jobs 1 sh -c 'sleep 0.15'\" /dev/null";
    sh(script).expect(1, &["3 failed: "]);
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs script, from util-linux"]
fn a_terminal_gets_the_result_as_its_last_line() {
    let shell = Shell::new();
    for (command, code, last_line) in [
        ("test --random 2 pots", 0, "passed. 2 queries: 2 accepted, 0 failed"),
        (
            "test --random 2 --force --save-baseline b true",
            1,
            "FAILED. 2 queries: 0 accepted, 2 failed",
        ),
        ("report b", 1, "FAILED. 2 queries: 0 accepted, 2 failed"),
        ("test --baseline b pots", 3, "out of date. Against b: 0 regressed, 2 fixed"),
    ] {
        let ran = shell.run(&format!("NO_COLOR=1 script -qec 'pots {command}' /dev/null"));
        assert!(ran.stdout.ends_with(&format!("\nResult: {last_line}\r\n")), "{ran:?}");
        ran.expect(code, &[]);
    }
    shell.run("script -qec 'pots report b --format json' /dev/null").without(&["Result"]);
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs root or sudo, and unshare from util-linux"]
fn a_full_temporary_folder_is_our_error_and_no_verdict() {
    let shell = Shell::new();
    let script = r#"mount -t tmpfs -o size=64k tmpfs small &&
        TMPDIR=small "$1" test $2 --save-baseline b "$1""#;
    shell.write("in-small", script).write("q", "40001 40000 20000\n").run("mkdir small").output();
    for flags in ["--input q", "--batch --random 4000"] {
        let root = r#"$([ "$(id -u)" = 0 ] || echo sudo) unshare --mount"#;
        let ran = shell.run(&format!(r#"{root} sh in-small "$(command -v pots)" '{flags}'"#));
        assert_eq!(ran.expect(2, &["the temporary folder small: ", "space"]).stdout, "");
    }
    assert!(!shell.path("b").exists());
}
