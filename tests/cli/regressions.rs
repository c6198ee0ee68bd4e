//! A baseline never hides a regression.

use serde_json::json;

use crate::shell::Shell;

#[test]
fn a_known_failure_hides_no_leaked_state() {
    let shell = Shell::with_solver();
    for known in ["signal", "exit", "debug", "trailer", "silent", "twice"] {
        let solver = format!("./solver {known} '3 5 4'");
        shell
            .run(&format!(
                "rm -f b; pots test --batch --suite all --max-capacity 6 --save-baseline b {solver}"
            ))
            .expect(1, &[]);
        shell.run(&format!("pots test --baseline b {solver}")).expect(0, &["0 regressed"]);
        for added in ["impossible", "miscount", "debug", "silent", "exit"] {
            let test =
                format!("pots test --baseline b --fail-fast --format json {solver} {added} '#100'");
            let report = shell.run(&test).report(1);
            assert_eq!(report["batch_failure"]["queries"].as_array().unwrap().len(), 100, "{test}");
        }
    }
}

#[test]
fn a_known_debug_line_hides_no_wrong_answer_just_before_it() {
    let shell = Shell::with_solver();
    shell.write("q", "3 5 1\n3 5 2\n3 5 3\n3 5 4\n");
    let solver = "./solver debug '3 5 4'";
    shell.run(&format!("pots test --batch --input q --save-baseline b {solver}")).expect(1, &[]);
    let ran = shell.run(&format!("pots test --baseline b {solver} impossible 'after 3 5 2'"));
    ran.expect(1, &["a batch failure, 1 regressed", "3 5 2 and then 3 5 3"]);
}

#[test]
fn a_known_wrong_answer_does_not_excuse_what_it_does_to_the_next() {
    let shell = Shell::with_solver();
    for wrong in ["0", "impossible"] {
        let awk = |action| format!("pots --problem pour1 | awk '$1 < 0 {{ {action}; next }} 1'");
        let test =
            |flags, action| shell.write("s", awk(action)).run(&format!("pots test {flags} sh s"));
        shell.run("rm -f b").output();
        test("--problem pour1 --save-baseline b", format!("print \"{wrong}\"")).expect(1, &[]);
        test("--baseline b", format!("print \"{wrong}\"")).expect(0, &["0 regressed"]);
        for action in [format!("print \"{wrong}\"; exit"), format!("printf \"{wrong}\"")] {
            test("--baseline b --fail-fast", action).expect(1, &["Batch failure"]);
        }
    }
}

fn with_batched_baseline() -> Shell {
    let shell = Shell::with_solver();
    shell.run("pots test --batch --random 20 --save-baseline b ./solver").expect(0, &[]);
    shell
}

#[test]
fn a_baseline_remembers_its_batching() {
    let shell = with_batched_baseline();
    let leaky =
        |flags| shell.run(&format!("pots test --baseline b {flags} ./solver miscount '2..'"));
    leaky("").expect(1, &["using --batch, as b did; --no-batch overrides"]);
    leaky("--batch").expect(1, &[]).without(&["note"]);
    leaky("--no-batch --save-baseline b").expect(0, &["20 unchanged"]);
    leaky("").expect(1, &["using --batch"]);

    let ran = shell.run("pots test --baseline b ./solver quit '*'");
    ran.expect(2, &["only its first query", "--no-batch"]);
}

#[test]
fn a_run_with_a_batch_failure_is_never_saved() {
    let shell = with_batched_baseline();
    let before = shell.run("cksum b").output();
    for flags in ["--baseline b --force --save-baseline b", "--batch --random 20 --save-baseline c"]
    {
        for bug in ["exit '2..'", "hoard '*' signal '#9'", "miscount '2..'"] {
            let ran = shell.run(&format!("pots test {flags} ./solver {bug}"));
            ran.expect(1, &["give --no-batch", "has a batch failure, so"]);
        }
    }
    assert_eq!((shell.run("cksum b").output(), shell.path("c").exists()), (before, false));
}

#[test]
fn a_baseline_that_holds_a_batch_failure_no_longer_excuses_it() {
    let shell = Shell::with_solver();
    let test = |args| {
        shell.run(&format!(r#"pots test --baseline "$ROOT/data/batch-failure.pots" {args}"#))
    };
    test("./solver signal '#9'").expect(1, &["1 still-failing", "fix it, or give --no-batch"]);
    test("--no-batch ./solver signal '#9'").expect(3, &["1 fixed"]);
    test("./solver minus-one '2 2 1'").expect(0, &["had another verdict"]);
}

#[test]
fn the_version_2_fixture_opens_whole_and_keeps_its_records() {
    let shell = Shell::with_solver();
    let each = shell.run(r#"pots report "$ROOT/data/format-2.pots" --each"#).each();
    let expected = "5 2 3\taccepted\t2 steps\n2 3 4\taccepted\t-1\n3 5 4\twrong-count\t7 steps\n\
        39999 40000 20000\taccepted\t79996 steps\n4 1 2\tfalse-impossible\t-1\n3 4 1\tcrash\tno answer\n";
    assert_eq!(each, expected);
    let test = r#"pots test --baseline "$ROOT/data/format-2.pots" --save-baseline b \
        ./solver pour1 '*' miscount '3 5 4' impossible '4 1 2' exit '3 4 1'"#;
    shell.run(test).expect(0, &["using --problem pour1 --batch", "3 still-failing"]);
    assert_eq!(shell.run("pots report b --each").each(), each);
    // A save that changes nothing leaves a file in its old format.
    let save = r#"cp "$ROOT/data/format-2.pots" old; pots report old --list accepted |
        pots test --input - --save-baseline old -- pots --problem pour1"#;
    shell.run(save).expect(0, &["is up to date"]);
    shell.run(r#"cmp old "$ROOT/data/format-2.pots""#).output();
}

/// The baseline `b` knows that the solver prints a word on two queries.
fn with_known_words() -> Shell {
    let shell = Shell::new();
    shell.write("q", "3 5 4\n3 5 3\n3 5 2\n");
    shell.write("s", "read a b c; [ $c = 3 ] && exec pots $a $b $c; echo $1");
    shell.run("pots test --input q --save-baseline b sh s oops").expect(1, &["malformed: 2"]);
    shell
}

#[test]
fn a_known_failure_with_another_verdict_passes_and_is_shown_beside_the_old() {
    let shell = with_known_words();
    let known = "Known failures: 2 misses-target (2 had another verdict before).";
    let example =
        "  3 5 2 was malformed (\"oops\"), and is now misses-target (1 step from FILL(1))\n";
    let live = format!("{known} To see what the baseline has for them: pots report b\n{example}");
    shell.run("pots test --baseline b --save-baseline new sh s '1 FILL(1)'").expect(0, &[&live]);
    let saved = format!("{known} To see them: pots report new\n{example}");
    shell.run("pots report new --baseline b").expect(0, &[&saved]);

    shell.run("pots test --baseline b sh s oops").expect(0, &["2 malformed. To see them: "]);
    shell.run("pots test --baseline b sh s other").expect(0, &["2 malformed. To see what the"]);
}

#[test]
fn strict_fails_on_another_wrong_answer_and_shows_it() {
    let shell = with_known_words();
    let test = |args: &str| shell.run(&format!("pots test --strict {args}"));
    for (answer, verdict) in [("'1 FILL(1)'", "misses-target"), ("other", "malformed")] {
        let told = [
            "Against b: 0 regressed, 2 failing in another way, 1 unchanged\n",
            &format!("{verdict}: 2 failing in another way, the smallest seen is 3 5 2"),
            "3 5 2  \"oops\"  ",
            "--strict fails on any change",
        ];
        test(&format!("--baseline b sh s {answer}")).expect(1, &told);
        test(&format!("--save-baseline b sh s {answer}")).expect(1, &["not saved"]);
        let report =
            test(&format!("--baseline b --format json --fail-fast sh s {answer}")).report(1);
        assert_eq!(report["changed"], json!([{"a": 3, "b": 5, "c": 4}]));
    }
    test("--baseline b sh s oops").expect(0, &["2 still-failing"]);
    test("--baseline b pots").expect(3, &["2 fixed"]);
}

#[test]
fn strict_passes_a_solver_that_fails_as_it_did() {
    let shell = Shell::with_solver();
    let faults = "one-way '*' miscount '3 1 2' waste '3 2 1' impossible '1 3 2' debug '2 3 1' \
                  silent '2 2 1' twice '1 2 1' exit '3 3 3'";
    for (problem, format) in [("pots", ""), ("pour1", "pour1 '*'")] {
        let solver = format!("./solver {format} {faults}");
        let save =
            format!("--problem {problem} --batch --suite all --max-capacity 3 --save-baseline");
        shell.run(&format!("pots test {save} {problem} {solver}")).expect(1, &["Saved"]);
        for flags in ["", "--no-batch"] {
            let test = format!("pots test --strict --baseline {problem} {flags} {solver}");
            shell.run(&test).expect(0, &["still-failing"]);
        }
    }
}
