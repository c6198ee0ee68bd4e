//! `pots test --batch` on real processes. What depends on time is tested on simulated ones, in
//! `src/harness/batch/tests.rs`.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::shell::{Shell, failures};

fn batch(flags: &str, faults: &str) -> Value {
    let script = format!("pots test --batch --format json {flags} -- ./solver {faults}");
    crate::shell::json(&Shell::with_solver().run(&script).stdout)
}

#[track_caller]
fn assert_pinned(faults: &str, expected: &[&str]) -> Value {
    let report = batch("--suite small --timeout 60", faults);
    assert_eq!(failures(&report), expected, "{faults}");
    assert_eq!(report["verdicts"]["accepted"], 1222 - expected.len(), "{faults}");
    report
}

#[test]
fn a_fault_is_pinned_whatever_the_buffering_and_the_position() {
    let faults = [
        ("signal", "crash"),
        ("exit", "crash"),
        ("flood", "output-limit"),
        ("debug", "malformed"),
        ("echo", "malformed"),
        ("trailer", "malformed"),
        ("silent", "malformed"),
        ("twice", "malformed"),
    ];
    for buffering in ["", "unbuffered '*'", "hoard '*'"] {
        for (fault, verdict) in faults {
            // The first, an impossible one among others, a long one, and the last.
            for query in ["1 1 1", "6 12 3", "7 11 9", "12 12 12"] {
                let faults = format!("{buffering} {fault} '{query}'");
                let report = assert_pinned(&faults, &[&format!("{query} {verdict}")]);
                assert!(!report.to_string().contains("carried"), "{report}");
            }
        }
    }
}

#[test]
fn a_hang_is_pinned() {
    let script = r"printf '1 1 1\n3 5 4\n2 4 3\n' | pots test --batch --input - --format json -- \
                   ./solver flood-stderr '3 5 4'";
    assert_eq!(failures(&Shell::with_solver().run(script).report(1)), ["3 5 4 timeout"]);
}

#[test]
fn answers_that_are_missing_misplaced_or_under_a_banner_fail() {
    let banner = r#"cat > q.$$; [ $(wc -l < q.$$) = 1 ] || echo Welcome; pots < q.$$"#;
    for (solver, seen) in [
        ("tail -n 100 | pots", "it printed 100 answers to 101 queries"),
        ("tac | pots", "queries in one process"),
        (banner, r#"found "Welcome""#),
    ] {
        Shell::new().write("s", solver).run("pots test --batch sh s").expect(1, &[seen]);
    }
}

#[test]
fn a_failure_of_the_first_process_alone_is_kept() {
    for (misstep, verdict) in [
        ("exit 3", "crash: 1,"),
        ("sleep 100", "timeout: 1,"),
        ("echo oops; exit", "malformed: 1,"),
    ] {
        let solver = format!("if mkdir ran 2>&-; then {misstep}; fi; exec pots");
        let ran = Shell::new().write("s", solver).run("pots test --batch sh s");
        ran.expect(1, &["380 accepted", verdict, "of 381 queries", "did not repeat"]);
    }
}

#[test]
fn a_single_crash_is_blamed_on_its_own_query() {
    let solver = "mkdir ran 2>&- && exec ./solver unbuffered '*' signal '3 5 4'; exec ./solver";
    let ran = Shell::with_solver().write("s", solver).run("pots test --batch --format json sh s");
    assert_eq!(failures(&ran.report(1)), ["3 5 4 crash"]);
}

#[test]
fn faults_that_cancel_in_the_count_are_told_apart() {
    let both = ["3 7 5 malformed", "9 4 2 malformed"];
    for [first, second] in
        [["silent", "twice"], ["debug", "silent"], ["debug", "trailer"], ["trailer", "debug"]]
    {
        assert_pinned(&format!("{first} '3 7 5' {second} '9 4 2'"), &both);
    }
    let crowded = ["3 12 12", "6 6 6", "7 10 1", "10 6 10", "10 7 2"];
    let faults = ["trailer", "twice", "trailer", "silent", "twice"].into_iter().zip(crowded);
    let faults = String::from_iter(faults.map(|(fault, query)| format!("{fault} '{query}' ")));
    let expected = crowded.map(|query| format!("{query} malformed"));
    assert_eq!(BTreeSet::from_iter(failures(&batch("--suite small", &faults))), expected.into());

    let faults = "signal '5 7 1' miscount '5 7 2' exit '5 7 3' minus-one '6 8 1'";
    assert_pinned(
        faults,
        &["5 7 1 crash", "5 7 2 count-mismatch", "5 7 3 crash", "6 8 1 malformed"],
    );
}

#[test]
fn a_fault_in_every_answer_gets_the_verdicts_of_single_runs() {
    let shell = Shell::with_solver();
    for fault in
        ["debug", "echo", "trailer", "minus-one", "miscount", "impossible", "one-way", "silent"]
    {
        let run = |mode| {
            format!("pots test {mode} --force --save-baseline x{mode} -- ./solver {fault} '*'")
        };
        shell.run(&run("")).expect(1, &[]);
        shell.run(&run("--batch")).expect(1, &[]);
        assert_eq!(
            shell.run("pots report x --each").output(),
            shell.run("pots report x--batch --each").output(),
            "{fault}"
        );
    }
}

#[test]
fn a_failure_that_needs_earlier_queries_keeps_its_verdict_with_a_note() {
    for (fault, failure) in
        [("impossible '#2'", "1 2 1 false-impossible"), ("signal '#1200'", "12 11 2 crash")]
    {
        let report = assert_pinned(fault, &[failure]);
        assert!(report.to_string().contains("state is carried between queries"), "{report}");
    }
    assert_pinned("no-newline '6 12 5'", &["6 12 6 malformed"]);
}

#[test]
fn huge_answers_share_a_process_and_hide_no_state() {
    let shell = Shell::with_solver();
    shell.write("q", "900000 1 400000\n3 5 4\n");
    let test =
        |faults| shell.run(&format!("pots test --batch --input q --timeout 60 ./solver {faults}"));
    assert_eq!(test("").output(), "2 queries: 2 accepted, 0 failed\n");
    test("impossible '#2'")
        .expect(1, &["false-impossible: 1, the smallest is 3 5 4", "state is carried"]);
}

#[test]
fn a_solver_that_answers_only_its_first_query_gets_one_message() {
    for solver in ["./solver quit '*'", "./solver exit '#2'"] {
        let ran = Shell::with_solver().run(&format!("pots test --batch --suite all -- {solver}"));
        let ran = ran.expect(2, &["only its first query", "--no-batch"]);
        assert_eq!((ran.stdout.as_str(), ran.stderr.lines().count()), ("", 1));
    }
}
