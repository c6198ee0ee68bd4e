//! What a report says about the mistakes that people make.

use serde_json::json;

use crate::shell::{Shell, test_script as test};

#[test]
fn the_ordinary_mistakes_are_named() {
    for (solver, finding) in [
        ("pots 3 5 4", "the same output for every query. A guess"),
        ("right > out.txt", "nothing for any query. A guess"),
        ("right; yes impossible", "It never exited. A guess"),
        ("echo at $a; exit 1", r#"Its stdout starts "at 1\n""#),
    ] {
        let report = test("", solver).expect(1, &[finding]).stdout;
        assert!(report.lines().count() <= 24, "{report}");
    }
    test("--suite sample", "right; sleep 100").expect(1, &["a right answer", "never exited"]);
    test("--suite sample", "echo 6; sleep 100").expect(1, &["timeout", r#"stdout starts "6\n""#]);
}

#[test]
#[ignore = "needs Python 3"]
fn a_python_traceback_is_cut_to_its_telling_line() {
    let shell = Shell::new();
    shell.write("s.py", "def deep(n):\n    return deep(n + 1)\n\ndeep(0)\n");
    let ran = shell.run("pots test --suite sample --timeout 60 python3 s.py");
    let report = ran.expect(1, &["says \"RecursionError: maximum", "s.py\", line 2, in deep\n"]);
    assert!(!report.stdout.contains("Previous line"), "{report:?}");
}

#[test]
fn one_cause_does_not_hide_another() {
    let solver = "[ $c = 50 ] && echo DEBUG $a && exit; right | sed 's/impossible/-1/'";
    let report = test("", solver).expect(1, &["write impossible", "DEBUG"]).stdout;
    assert_eq!(report.matches("\nmalformed: ").count(), 2, "{report}");
    let garbage =
        test("--suite small", "echo $a$b$c | tr 0-9 g-z").expect(1, &["more, with other causes"]);
    assert!(garbage.stdout.lines().count() <= 24, "{garbage:?}");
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
    assert_eq!(processes(), 381);
    assert_eq!(plain["smallest"]["crash"]["b"], plain["failures"][0]["b"]);
    assert_eq!(
        (&plain["verdicts"], &plain["failures"]),
        (&shrunk["verdicts"], &shrunk["failures"])
    );
    shell.run("cmp plain shrunk").output();

    let found =
        ["the smallest is 1 50 1 (shrunk from ", "a pot of 50 or more (every such query fails)"];
    test("--random 30 --max-capacity 4000000000").expect(1, &found);
}

const LONG: &str = "[ $(right | wc -l) -gt 101 ]";

#[test]
fn each_group_gets_its_own_pattern() {
    let clauses = ["an answer longer than 100 steps (every such", "a B of 100 or more (every such"];
    for second in ["exit 1", "exit 2", "echo oops && exit"] {
        let solver = format!("[ $b = 100 ] && exit 1; {LONG} && {second}; right");
        test("", &solver).expect(1, &clauses).without(&["a pot of"]);
    }
    let report = test("--format json", "[ $((a + b + c)) != 7 ] && right").report(1);
    assert_eq!(report["observations"], json!([]));
}

#[test]
fn leaked_state_gets_no_pattern() {
    let ran =
        Shell::with_solver().run("pots test --batch --suite small ./solver impossible '1000..'");
    ran.expect(1, &["state is carried"]).without(&["In this run"]);
}

#[test]
fn shrinking_keeps_the_cause() {
    let solver = "[ $a = 1 ] || [ $b = 1 ] && echo tiny && exit; \
                  [ $a -ge 500 ] || [ $b -ge 500 ] && echo huge && exit; right";
    test("--random 8 --max-capacity 100000", solver)
        .expect(1, &["malformed: 8, the smallest is 2 500 1", "huge"])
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
    test("--jobs 8", "pots 3 5 4; sleep 100").expect(1, &["its input is fixed"]);
}

#[test]
fn a_failure_that_comes_of_overlapping_suggests_one_job() {
    // The second process to start finds the first one's file, and removes it for the rerun.
    let solver = "if mkdir taken 2>&-; then until [ -d seen ]; do sleep 0.01; done; \
                  elif mkdir seen 2>&-; then exit 1; fi; right";
    let ran = test("--random 2 --jobs 2 --timeout 60", solver);
    ran.expect(1, &["crash: 1,", "by itself, it passes", "try --jobs 1"]);
    test("--random 2 --jobs 2", "exit 1").expect(1, &[]).without(&["--jobs 1", "passes"]);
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
        .without(&["legend", "may name"]);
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
    shell.write("s.c", source).write("q", "3 5 5\n").run("cc -fsanitize=address -o s s.c").output();
    let test = |options| shell.run(&format!("{options} pots test --input q --timeout 60 ./s"));
    for options in ["env -u ASAN_OPTIONS", "ASAN_OPTIONS=color=never"] {
        test(options).expect(0, &["1 accepted"]);
    }
    for options in ["ASAN_OPTIONS=detect_leaks=1", "LSAN_OPTIONS=detect_leaks=1"] {
        test(options).expect(1, &["crash: 1", "detected memory leaks"]);
    }
}

#[test]
fn a_native_solver_that_dies_by_a_signal_is_pointed_to_a_sanitizer() {
    let shell = Shell::with_solver();
    shell.run("pots test --suite sample ./solver signal '*'").expect(1, &["-fsanitize=address -g"]);
    shell.run("pots test --suite sample ./solver exit '*'").expect(1, &[]).without(&["sanitize"]);
    test("--suite sample", "kill -KILL $$").expect(1, &[]).without(&["sanitize"]);
}
