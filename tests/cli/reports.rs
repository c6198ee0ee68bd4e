//! What a report says about the mistakes that people make.

use serde_json::json;

use crate::shell::{Shell, test_script as test};

#[test]
fn the_ordinary_mistakes_are_named() {
    for (solver, finding) in [
        ("pots 3 5 4", "the same output for every query. A guess"),
        ("right > out.txt", "nothing for any query. A guess"),
        ("right; yes impossible", "Its stdout starts with a right answer"),
        ("echo at $a; exit 1", r#"Its stdout starts "at 1\n""#),
    ] {
        let report = test("--suite all --max-capacity 3", solver).expect(1, &[finding]).stdout;
        assert!(report.lines().count() <= 24, "{report}");
    }
    test("--suite sample --timeout 1", "echo 6; sleep 100")
        .expect(1, &["timeout", r#"stdout starts "6\n""#]);
}

#[test]
fn a_long_output_is_cut_between_characters() {
    let shell = Shell::new();
    let few = "--suite all --max-capacity 3";
    let shown = "一二三四五六七八九十\"";
    shell.write("s", "read a b c; [ $c = 2 ] && echo 一二三四五六七八九十百千 || pots $a $b $c");
    for command in [
        format!("pots test {few} --save-baseline bad sh s"),
        "pots report bad".into(),
        "pots report bad --each".into(),
        format!("pots test {few} --save-baseline good pots; pots report bad --baseline good"),
    ] {
        let report = shell.run(&command).without(&["\\x"]).stdout;
        assert!(report.contains(shown), "{command}: {report}");
    }
}

#[test]
fn one_cause_does_not_hide_another() {
    let solver = "[ $c = 50 ] && echo DEBUG $a && exit; right | sed 's/impossible/-1/'";
    let report = test("", solver).expect(1, &["write impossible", "DEBUG"]).stdout;
    assert_eq!(report.matches("\nmalformed: ").count(), 2, "{report}");
    let garbage = test("--suite all --max-capacity 5", "echo $a$b$c | tr 0-9 g-z")
        .expect(1, &["more, not shown", "have not been told apart"]);
    assert!(garbage.stdout.lines().count() <= 28, "{garbage:?}");
}

#[test]
fn the_largest_groups_are_shown_and_nothing_is_claimed_of_the_rest() {
    // One array overflows on six lines. The higher the line, the more queries fail there.
    let solver = r#"echo "s.c:$((a > b ? a : b)):9: runtime error: out of bounds" >&2; exit 1"#;
    let report =
        test("--suite all --max-capacity 6", solver).expect(1, &["error at line 6"]).stdout;
    let headings = Vec::from_iter(report.lines().filter_map(|line| line.strip_prefix("crash: ")));
    let largest_first = [
        "66, the smallest seen is 1 6 1",
        "45, the smallest seen is 1 5 1",
        "28, the smallest seen is 1 4 1",
        "22 more, not shown",
    ];
    assert_eq!(headings, largest_first);
}

#[test]
fn shrinking_finds_the_bound_and_changes_nothing_else() {
    let shell = Shell::new();
    shell.write(
        "s",
        "read a b c; echo >> runs; [ $a -lt 50 ] && [ $b -lt 50 ] && exec pots $a $b $c",
    );
    let test = |flags| shell.run(&format!("rm -f runs; pots test {flags} sh s"));
    let processes = || shell.run("wc -l < runs").output().trim().parse::<u32>().unwrap();

    let shrunk = test("--format json --save-baseline shrunk").report(1);
    assert!((382..=381 + 200).contains(&processes()));
    assert_eq!(shrunk["smallest"], json!({"crash": {"a": 1, "b": 50, "c": 1}}));
    shell.run("pots cases > edge").output();
    let plain = test("--format json --jobs 1 --save-baseline plain --input edge").report(1);
    assert_eq!(processes(), 381 + 1);
    assert_eq!(plain["smallest"]["crash"]["b"], plain["failures"][0]["b"]);
    assert_eq!(
        (&plain["verdicts"], &plain["failures"]),
        (&shrunk["verdicts"], &shrunk["failures"])
    );
    shell.run("cmp plain shrunk").output();

    let found = [
        "the smallest seen is 1 50 1 (shrunk from ",
        "a pot of 50 or more, and no query that passes",
    ];
    test("--random 30 --max-capacity 4000000000").expect(1, &found);
}

const LONG: &str = "[ $(right | wc -l) -gt 101 ]";

#[test]
fn each_group_gets_its_own_pattern() {
    let patterns =
        ["102 steps or more, and no query that", "a B of 100 or more, and no query that"];
    let solver = |second| format!("[ $b = 100 ] && exit 1; {LONG} && {second}; right");
    for second in ["exit 2", "echo oops && exit"] {
        test("", &solver(second)).expect(1, &patterns).without(&["a pot of"]);
    }
    // No one condition tells two bugs that look alike from the queries that pass.
    test("", &solver("exit 1")).expect(1, &[]).without(&["Every failing query"]);
    let report =
        test("--suite all --max-capacity 6 --format json", "[ $((a + b + c)) != 7 ] && right")
            .report(1);
    assert_eq!(report["observations"], json!([]));
}

#[test]
fn a_pattern_says_what_the_queries_that_pass_have() {
    let pattern = "of this group has no solution, and every query that passes has a solution\n";
    test("--suite all --max-capacity 5", "right | sed s/impossible/0/").expect(1, &[pattern]);
}

#[test]
fn a_bound_says_no_more_than_the_run_shows() {
    let shell = Shell::new();
    shell.write("s", "read a b c; [ $a -lt 104 ] && exec pots $a $b $c");
    let test = |queries: &str| shell.write("q", queries).run("pots test --input q sh s");
    let failing = "189 5 4\n200 7 1\n250 3 2\n";
    let passing = "3 5 4\n4 290 1\n7 9 2\n";
    test(&format!("{failing}{passing}"))
        .expect(1, &["an A of 189 or more, and no query that passes has one above 7\n"]);
    for (some, repeated) in [(failing, "4 290 1\n"), (passing, "189 5 4\n")] {
        test(&format!("{some}{}", repeated.repeat(3))).expect(1, &[]).without(&["Every failing"]);
    }
}

#[test]
fn a_size_and_a_length_that_both_fit_are_both_given() {
    let shell = Shell::with_solver();
    shell.write("q", "3 5 4\n2 3 1\n4 7 2\n50 51 25\n60 61 30\n70 71 35\n");
    let test =
        "pots test --input q ./solver miscount '50 51 25' miscount '60 61 30' miscount '70 71 35'";
    let ran = shell.run(test);
    ran.expect(1, &["has a pot of 51 or more", "has an answer of 98 steps or more"]);
}

#[test]
fn a_table_has_a_few_failures_and_the_nearest_query_that_passes() {
    let shell = Shell::with_solver();
    shell.write("q", "9 13 11\n7 10 5\n7 10 8\n1 1 1\n10 7 8\n");
    let faults = "pour1 '*' miscount '9 13 11' miscount '7 10 8' miscount '10 7 8'";
    let table = "wrong-count: 3, the smallest seen is 7 10 8
  query    it says  right
  7 10 8        13     12
  9 13 11       21     20
  7 10 5        14     14  passes
";
    shell
        .run(&format!("pots test --problem pour1 --input q ./solver {faults}"))
        .expect(1, &[table]);

    let one_bug = shell.run("pots test --batch --suite all --max-capacity 30 ./solver one-way '*'");
    let row = "1 2 2 4 steps from FILL(1) 1 step from FILL(2)";
    let rows = Vec::from_iter(one_bug.stdout.lines().filter(|line| line.contains("from FILL")));
    assert!(rows[0].split_whitespace().eq(row.split(' ')) && rows.len() == 4, "{one_bug:?}");
    let two_groups = r#"cc -o buggy "$ROOT/examples/buggy-solver.c" && pots test --batch ./buggy"#;
    assert!(shell.run(two_groups).expect(1, &["passes"]).stdout.lines().count() <= 22);
    for needs_none in ["debug '*'", "signal '*'"] {
        let ran = shell.run(&format!("pots test --random 9 ./solver {needs_none}"));
        ran.expect(1, &[]).without(&["it says"]);
    }
}

#[test]
fn leaked_state_gets_no_pattern() {
    let ran =
        Shell::with_solver().run("pots test --batch --suite small ./solver impossible '1000..'");
    ran.expect(1, &["Batch failure", "By itself"]).without(&["Every failing query"]);
}

#[test]
fn shrinking_keeps_the_cause() {
    let solver = "[ $a = 1 ] || [ $b = 1 ] && echo tiny && exit; \
                  [ $a -ge 500 ] || [ $b -ge 500 ] && echo huge && exit; right";
    test("--random 8 --max-capacity 100000", solver)
        .expect(1, &["malformed: 8, the smallest seen is 2 500 1", "huge"])
        .without(&["tiny"]);
}

#[test]
fn what_no_answer_does_is_said() {
    let shell = Shell::with_solver();
    let one_way = shell.run("pots test --batch ./solver one-way '*'");
    one_way.expect(1, &["No answer uses FILL(2) or POUR(2,1) or DROP(1)."]);
    shell.run("pots test --batch ./solver one-way '2 3 3'").expect(1, &[]).without(&["No answer"]);
}

#[test]
fn a_guess_at_fixed_input_is_made_only_where_it_holds() {
    let large = "[ $a -lt 500 ] && [ $b -lt 500 ] && exec pots $a $b $c; echo 0";
    test("--random 8 --max-capacity 100000", large).expect(1, &["shrunk"]).without(&["A guess"]);
    test("--suite all --max-capacity 2 --jobs 8", "pots 3 5 4; sleep 100")
        .expect(1, &["its input is fixed"]);
}

#[test]
fn a_failure_that_comes_of_overlapping_suggests_one_job() {
    // The second process to start finds the first one's file, and removes it for the rerun.
    let solver = "if mkdir taken 2>&-; then until [ -d seen ]; do sleep 0.01; done; \
                  elif mkdir seen 2>&-; then exit 1; fi; right";
    let ran = test("--random 2 --jobs 2 --timeout 60", solver);
    ran.expect(1, &["crash: 1,", "by itself, it passes", "try --jobs 1", "Reproduce: "]);
    test("--random 2 --jobs 2", "exit 1").expect(1, &[]).without(&["--jobs 1", "passes"]);
}

#[test]
fn two_groups_of_one_verdict_say_how_they_differ() {
    let shell = Shell::new();
    let test = |flags: &str, solver: &str| {
        shell.write("s", solver);
        shell.run(&format!("pots test --problem pour1 --suite all --max-capacity 2 {flags} sh s"))
    };
    test("", "pots --problem pour1 | sed s/.*/7/").expect(
        1,
        &["In this group the query has a solution", "In this group the query has no solution"],
    );
    let hangs =
        "read t; read a; read b; read c; [ $a = 1 ] && pots --format count $a $b $c; sleep 100";
    test("--no-batch --timeout 1 --jobs 8", hangs)
        .expect(1, &["In this group a right answer has been", "In this group no right answer"]);
    test("", "pots --problem pour1 | sed s/^1/7/")
        .expect(1, &["wrong-count"])
        .without(&["In this group"]);
}

#[test]
fn stray_statuses_after_a_right_answer_are_one_group() {
    let few = "--suite all --max-capacity 4";
    let told = ["crash: 50, the smallest", "starts with a right answer", "`return 0`"];
    test(few, "right; exit $((a + b + c))").expect(1, &told);
    test(few, "right; echo Error >&2; exit 1").expect(1, &["crash: 50,"]).without(&["return 0"]);
    test(few, "exit 1").expect(1, &["crash: 50,"]).without(&["return 0"]);
}

#[test]
fn a_fault_of_memory_or_arithmetic_gets_the_advice_to_use_a_sanitizer() {
    let advice = ["build with -fsanitize=address,undefined -g"];
    for solver in [
        "kill -SEGV $$",
        "kill -FPE $$",
        "kill -BUS $$",
        "sh -c 'kill -SEGV $$'; exit $?",
        "echo '*** stack smashing detected ***: terminated' >&2; kill -ABRT $$",
    ] {
        let report = test("--random 3", solver).expect(1, &advice).stdout;
        assert_eq!(report.matches(advice[0]).count(), 1, "{report}");
    }
    for solver in [
        "exit 1",
        "kill -KILL $$",
        "echo 'Assertion failed' >&2; kill -ABRT $$",
        "echo 's.c:4:9: runtime error: division by zero' >&2; kill -FPE $$",
        "echo '==7==ERROR: AddressSanitizer: SEGV on unknown address' >&2; kill -SEGV $$",
    ] {
        test("--random 3", solver).expect(1, &["crash: 3"]).without(&advice);
    }
}

#[test]
fn a_wrong_answer_gets_that_advice_once_unless_there_is_a_better_lead() {
    let warning = "echo 's.c:4:9: runtime error: index 5 out of bounds' >&2";
    for (on_large_pots, times) in [
        ("echo impossible", 1),
        ("right | tr FP '?!'", 1),
        ("[ $c = 1 ] && echo impossible || echo 0", 1),
        ("[ $c = 1 ] && echo impossible || kill -SEGV $$", 1),
        (&format!("{warning}; echo impossible"), 0),
        ("echo Steps:; right", 0),
        ("true", 0),
    ] {
        let solver = format!("if [ $b = 3 ]; then {on_large_pots}; else right; fi");
        let report = test("--suite all --max-capacity 3", &solver).expect(1, &[]).stdout;
        assert_eq!(report.matches("-fsanitize").count(), times, "{report}");
    }
    let one_way = Shell::with_solver().run("pots test --batch ./solver one-way '*'");
    one_way.expect(1, &["No answer uses"]).without(&["-fsanitize"]);
}

#[test]
#[ignore = "needs sanitizers"]
fn a_sanitizer_names_the_solvers_line() {
    let shell = Shell::new();
    let source = "#include <stdio.h>\nint seen[5], after[9];\nint main(void) {\n\
        int a, b, c; scanf(\"%d %d %d\", &a, &b, &c);\n  seen[c] = 1;\n\
        printf(\"1\\nFILL(2)\\n\");\n}\n";
    shell.write("s.c", source).write("q", "3 5 5\n");
    let test = |kind: &str, flags: &str| {
        shell.run(&format!(
            "cc -w -g -fsanitize={kind} -o s s.c; pots test --input q --timeout 60 {flags} ./s"
        ))
    };
    test("address", "")
        .expect(1, &["global-buffer-overflow", "s.c:5"])
        .without(&["Its stderr starts", "-fsanitize"]);
    test("undefined", "").expect(0, &["1 accepted", "index 5 out of bounds", "s.c:5"]);
    assert!(
        test("undefined", "--format json").report(0)["observations"].to_string().contains("s.c:5")
    );
}

#[test]
#[ignore = "needs sanitizers"]
fn a_sanitizer_build_may_leak_unless_the_user_asks_for_that_check() {
    let shell = Shell::new();
    let source = "#include <stdio.h>\n#include <stdlib.h>\nvoid *volatile kept;\nint main(void) {\n\
        for (int n = 0; n < 9; n++) kept = malloc(9);\n  puts(\"1 FILL(2)\");\n}\n";
    shell.write("s.c", source).write("q", "3 5 5\n");
    let test = |options| shell.run(&format!("{options} pots test --input q --timeout 60 ./s"));
    for (sanitizer, variable) in [("address", "ASAN"), ("address", "LSAN"), ("leak", "LSAN")] {
        shell.run(&format!("cc -fsanitize={sanitizer} -o s s.c")).output();
        test(String::new()).expect(0, &["1 accepted"]);
        test(format!("{variable}_OPTIONS=color=never")).expect(0, &["1 accepted"]);
        test(format!("{variable}_OPTIONS=detect_leaks=1")).expect(1, &["detected memory leaks"]);
    }
}
