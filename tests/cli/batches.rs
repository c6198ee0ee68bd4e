//! `pots test --batch` on real processes. What depends on time is tested on simulated ones, in
//! `src/program/harness/batch/tests/`.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::shell::{Shell, failures};

const FEW: &str = "--suite all --max-capacity 5";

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
fn a_fault_is_pinned_whatever_its_position() {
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
    for (fault, verdict) in faults {
        // The first, an impossible one among others, a long one, and the last.
        for query in ["1 1 1", "6 12 3", "7 11 9", "12 12 12"] {
            let report =
                assert_pinned(&format!("{fault} '{query}'"), &[&format!("{query} {verdict}")]);
            assert!(report["batch_failure"].is_null(), "{report}");
        }
    }
}

#[test]
fn a_hang_is_pinned() {
    let script = r"printf '1 1 1\n3 5 4\n2 4 3\n' | pots test --batch --input - --timeout 1 --format json -- \
                   ./solver flood-stderr '3 5 4'";
    assert_eq!(failures(&Shell::with_solver().run(script).report(1)), ["3 5 4 timeout"]);
}

#[test]
fn text_that_is_no_answer_wins_a_hanging_batch_no_time() {
    let solver = r#"cat > q.$$; grep -q '3 5 4' q.$$ && while :; do echo searching; sleep 0.01; done
        exec pots < q.$$"#;
    let test = "pots test --batch --suite small --timeout 1 --format json sh s";
    assert_eq!(failures(&Shell::new().write("s", solver).run(test).report(1)), ["3 5 4 timeout"]);
}

#[test]
fn a_stall_that_is_shorter_than_the_timeout_fails_no_batch() {
    // The batch takes most of the timeout by itself, and the stall takes it past that.
    let solver = "mkdir stalled 2>&- && sleep 1.5
        cat > q.$$; [ $(wc -l < q.$$) = 40 ] && sleep 0.8; exec pots < q.$$";
    let test = "pots test --batch --random 40 sh s";
    Shell::new().write("s", solver).run(test).expect(0, &["40 accepted"]);
}

#[test]
fn a_slow_batch_excuses_no_slow_query_in_another() {
    let solver = r#"cat > q.$$
        [ "$(sed -n 1p q.$$)" = 100 ] && [ "$(sed -n 4p q.$$)" = 1 ] && sleep 1.2
        [ "$(sed 1d q.$$ | paste -d ' ' - - - | grep -x '5 5 4')" ] && sleep 1.5
        exec pots --problem pour1 < q.$$"#;
    let shell = Shell::new();
    shell.write("s", solver);
    for jobs in [1, 2] {
        let flags =
            format!("--problem pour1 --suite all --max-capacity 5 --timeout 1 --jobs {jobs}");
        let report = shell.run(&format!("pots test {flags} --format json sh s")).report(1);
        assert_eq!(failures(&report), ["5 5 4 timeout"]);
    }
}

#[test]
fn a_crash_that_the_baseline_lists_needs_no_search() {
    let shell = Shell::with_solver();
    shell.write("s", "echo >> processes; exec ./solver exit '3 5 4' exit '7 11 9'");
    shell.run("pots test --batch --suite small --save-baseline b sh s").expect(1, &["2 failed"]);
    shell.run("rm processes; pots test --baseline b sh s").expect(0, &["2 still"]);
    // Each crash gets a process, and the others share one. Then come the witnesses.
    assert_eq!(shell.run("wc -l < processes").output().trim(), (2 + 1 + 32).to_string());
}

#[test]
fn a_solver_that_is_right_only_in_a_batch_fails() {
    let shell = Shell::with_solver();
    // Until it has answered a query its arrays are not cleared, and only its shortcut for C = A works.
    let uncleared = "read a b c; [ $a = $c ] && pots $a $b $c || echo impossible; pots";
    let needs_company = "cat > q.$$; [ $(wc -l < q.$$) = 1 ] && exit 1; pots < q.$$";
    for (solver, verdict) in [
        (uncleared, "false-impossible"),
        (needs_company, "crash"),
        ("pots; echo Done", "malformed"),
    ] {
        shell.write("s", solver);
        let test =
            |flags: &str| shell.run(&format!("pots test --format json {flags} sh s")).report(1);
        let batched = test("--batch");
        assert_eq!(batched["batch_failure"]["verdict"], verdict);
        assert_eq!(batched["batch_failure"]["queries"].as_array().unwrap().len(), 1);
        assert_eq!(batched["verdicts"], test("")["verdicts"]);
        let told = [&format!("Batch failure: {verdict}, when one process gets only "), "not saved"];
        shell.run("pots test --batch --suite all --save-baseline b sh s").expect(1, &told);
    }
}

#[test]
fn a_batch_failure_is_reported_once_and_first_with_its_cause() {
    let shell = Shell::with_solver();
    shell.write("banner", r#"cat > q.$$; [ $(wc -l < q.$$) = 1 ] || echo Welcome; pots < q.$$"#);
    let pair = "gets 2 4 3 and then 2 4 4\n";
    for (solver, seen) in [
        ("sh -c 'tail -n 100 | pots'", &["it printed 100 answers to 101 queries"][..]),
        ("sh -c 'tac | pots'", &["gets 1 2 1 and then 1 2 2", "is accepted"]),
        ("sh banner", &[r#"found "Welcome""#]),
        ("./solver signal '#300'", &["crash, when one process gets 300 queries, up to"]),
        ("./solver impossible 'after 2 4 3'", &[pair, "By itself, 2 4 4 is accepted"]),
        ("./solver no-newline '2 4 3'", &[pair, "answer to 2 4 3 ends with no newline"]),
        ("./solver quit '2 4 3'", &[pair, "after 2 4 3 it returns"]),
    ] {
        let ran = shell.run(&format!("pots test --batch {solver}")).expect(1, seen);
        let start = "381 queries: 380 accepted, 1 failed\n\nBatch failure: ";
        assert!(
            ran.stdout.starts_with(start) && ran.stdout.matches("\n\n").count() == 1,
            "{ran:?}"
        );
        assert_eq!(ran.stdout.contains("A guess"), solver.contains("quit"), "{ran:?}");
        ran.expect(1, &["fix it, or give --no-batch", "Reproduce: "]);
    }
}

#[test]
fn answers_that_run_together_are_not_counted_as_one() {
    let shell = Shell::with_solver();
    shell.write("counts", "pots --problem pour1 | tr -d '\\n'");
    for command in
        ["--batch ./solver no-newline '2 4 3'", "--problem pour1 --suite small sh counts"]
    {
        let told = ["does not split into 2 answers", "ends with no newline"];
        shell.run(&format!("pots test {command}")).expect(1, &told).without(&["printed 1 answer"]);
    }
    shell
        .run("pots test --batch ./solver no-newline '2 4 3' quit '2 4 3'")
        .expect(1, &["printed 1 answer to 2 queries", "after 2 4 3 it returns"]);
}

#[test]
fn two_queries_are_shown_if_two_will_do_even_if_they_are_far_apart() {
    let solver = r#"while read q; do
        [ "$q" = '1 2 2' ] && poisoned=1; [ "$q$poisoned" = '3 3 11' ] && exit 1; pots $q
    done"#;
    let test = "pots test --batch --suite all --max-capacity 3 --format json sh s";
    let report = Shell::new().write("s", solver).run(test).report(1);
    let queries = json!([{"a": 1, "b": 2, "c": 2}, {"a": 3, "b": 3, "c": 1}]);
    assert_eq!(report["batch_failure"]["queries"], queries);
    assert_eq!(report["batch_failure"]["verdict"], "crash");
    assert_eq!(failures(&report), ["3 3 1 crash"]);
}

#[test]
fn the_queries_own_verdicts_follow_a_batch_failure_unless_the_run_is_large() {
    let bugs = "impossible '2..' one-way '2 3 3' signal '3 5 4'";
    let own = ["1 2 1 false-impossible", "2 3 3 not-shortest", "3 5 4 crash"];
    assert_eq!(failures(&batch("", bugs)), own);
    let large = batch("--suite all", bugs);
    assert_eq!((failures(&large), &large["total"]), (vec![own[0].into()], &json!(1)));
}

#[test]
fn a_failure_of_the_first_process_alone_is_kept() {
    for (misstep, verdict) in
        [("exit 3", "crash"), ("sleep 100", "timeout"), ("echo oops; exit", "malformed")]
    {
        let solver = format!("if mkdir ran 2>&-; then {misstep}; fi; exec pots");
        let ran = Shell::new().write("s", solver).run("pots test --batch --random 20 sh s");
        let seen = format!("{verdict}, when one process gets 20 queries");
        ran.expect(1, &["19 accepted", &seen, "did not happen again"]);
    }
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
            let save = format!("--force --save-baseline x{mode}");
            format!("rm -f x{mode}; pots test {FEW} {mode} {save} -- ./solver {fault} '*'")
        };
        shell.run(&run("")).expect(1, &[]);
        shell.run(&run("--batch")).expect(1, &[]);
        assert_eq!(
            shell.run("pots report x --each").each(),
            shell.run("pots report x--batch --each").each(),
            "{fault}"
        );
    }
}

#[test]
fn a_right_solver_that_is_slow_and_prints_only_at_the_end_passes() {
    let test = "pots test --batch --random 60 --timeout 1 ./solver hoard '*' spin '*'";
    Shell::with_solver().run(test).expect(0, &["60 accepted"]);
}

#[test]
#[ignore = "needs Node"]
fn node_loses_no_output_by_exiting_at_once() {
    let solver = "const input = require('fs').readFileSync(0);
        console.log(require('child_process').execFileSync('pots', {input, maxBuffer: 1e8}).toString());
        process.exit(0);";
    let test = "pots test --batch --random 4000 --timeout 60 node s.js";
    Shell::new().write("s.js", solver).run(test).expect(0, &["4000 accepted"]);
}

#[test]
fn huge_answers_share_a_process_and_hide_no_state() {
    let shell = Shell::with_solver();
    shell.write("q", "900000 1 400000\n3 5 4\n");
    let test =
        |faults| shell.run(&format!("pots test --batch --input q --timeout 60 ./solver {faults}"));
    assert_eq!(test("").output(), "2 queries: 2 accepted, 0 failed\n");
    test("impossible '#2'")
        .expect(1, &["false-impossible, when one process gets 900000 1 400000 and then 3 5 4"]);
}

#[test]
fn a_solver_that_answers_only_its_first_query_gets_one_message() {
    let test =
        |bug| Shell::with_solver().run(&format!("pots test --batch --suite all ./solver {bug}"));
    let ran = test("quit '*'")
        .expect(2, &["only its first query", "pots generate adapter", "--no-batch"]);
    assert_eq!((ran.stdout.as_str(), ran.stderr.lines().count()), ("", 1));
    for reads_on in ["exit '#2'", "silent '#2'", "quit '1 1 1'"] {
        test(reads_on).expect(1, &["Batch failure", "--no-batch"]);
    }
}

#[test]
fn hangs_that_are_run_again_after_a_batch_failure_count_once() {
    let hangs = String::from_iter((1..=6).map(|c| format!(" hang '1 6 {c}'")));
    let flags = "--batch --suite all --max-capacity 6 --timeout 0.5 --jobs 6";
    let ran = Shell::with_solver().run(&format!("pots test {flags} ./solver exit '#50'{hangs}"));
    ran.expect(1, &["timeout: 6,", "Batch failure: crash"]).without(&["10 timeouts"]);
}

#[test]
fn a_query_is_timed_whether_it_works_before_between_or_after_its_lines() {
    for slowly in [
        "sleep 0.7; pots $q; sleep 0.7",
        "pots $q | while read line; do echo $line; sleep 0.25; done",
    ] {
        let solver =
            format!("while read q; do case $q in '3 5 4') {slowly};; *) pots $q; esac; done");
        let shell = Shell::new();
        shell.write("s", solver).write("q", "1 1 1\n2 3 1\n3 5 4\n2 4 3\n1 2 2\n");
        let test = "pots test --batch --input q --timeout 1 --format json sh s";
        assert_eq!(failures(&shell.run(test).report(1)), ["3 5 4 timeout"], "{slowly}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn answers_that_were_read_do_not_count_once_the_solver_has_erased_them() {
    let solver =
        "cat > q.$$; pots < q.$$; [ $(wc -l < q.$$) = 1 ] || { sleep 0.5; : > /dev/stdout; }";
    let ran = Shell::new().write("s", solver).run("pots test --batch --random 3 sh s");
    ran.expect(1, &["Batch failure: malformed", "opened its stdout again"]);
}

#[test]
fn fail_fast_does_not_wait_for_the_end_of_a_batch() {
    let solver = r#"while read q; do
        case $q in '1 2 2') echo impossible;; '1 3 2') sleep 1000;; *) pots $q; esac
    done"#;
    let test = "pots test --batch --suite small --fail-fast --timeout 1000 --format json sh s";
    let report = Shell::new().write("s", solver).run(test).report(1);
    assert_eq!(failures(&report), ["1 2 2 false-impossible"]);
    assert_eq!(report["total"], 3);
}

#[test]
fn wrong_answers_that_vary_between_processes_are_plain_failures() {
    // Its two processes for a query agree as often as not, like a search over a hash set.
    let solver = r#"coin=$(od -An -N1 -tu1 /dev/urandom)
        while read a b c; do
            if [ $c != 2 ]; then pots $a $b $c; elif [ $coin -lt 128 ]; then echo 0; else echo 9; fi
        done"#;
    let shell = Shell::new();
    shell.write("s", solver);
    for _ in 0..5 {
        let ran = shell.run("pots test --batch --suite all --max-capacity 3 sh s");
        ran.expect(1, &["22 queries: 14 accepted, 8 failed"]).without(&["Batch failure"]);
    }
}

#[test]
fn a_witness_that_fails_once_fails_the_run_and_is_said_to_have_passed_again() {
    let test = |condition: &str| {
        let solver =
            format!("cat > q.$$; [ $(wc -l < q.$$) = 1 ] && {condition} && exit 1; pots < q.$$");
        Shell::new().write("s", solver).run("pots test --batch --random 3 --jobs 1 sh s")
    };
    let passed = "Run again by itself, it passed";
    test("mkdir once 2>&-").expect(1, &["Batch failure: crash", passed]).without(&["failed again"]);
    test("true").expect(1, &["Batch failure: crash", "it failed again"]).without(&[passed]);
}
