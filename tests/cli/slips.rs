//! Slips of format, and the bugs behind them.

use serde_json::json;

use crate::shell::{Ran, Shell, test_script as test};

const FEW: &str = "--suite all --max-capacity 5";

#[test]
fn each_slip_is_named_once_and_alike_by_test_and_check() {
    let advice = "send the rest to stderr";
    for (solver, query, named, not_said) in [
        (
            "right | grep -v '^[0-9]' | sed s/DROP/EMPTY/",
            "3 5 4",
            &["count is missing", "for \"EMPTY("][..],
            advice,
        ),
        ("right | awk 'NR == 1 && $1 + 0 { $1-- } 1'", "3 5 4", &["is 1 too low"], advice),
        (
            "echo 0 0; right; echo 0 0",
            "3 5 4",
            &["\"0 0\" comes before", "\"0 0\" comes after"],
            "count",
        ),
        ("right | sed 's/impossible/No solution/'", "2 4 3", &["write impossible"], advice),
    ] {
        let report =
            test(FEW, solver).expect(1, &[" of those answers are right\n"]).without(&[not_said]);
        assert!(named.iter().all(|it| report.stdout.matches(it).count() == 1), "{report:?}");
        assert!(report.stdout.lines().count() <= 24, "{report:?}");
        let check = format!(
            "echo {query} > in; right() {{ pots {query}; }}; ({solver}) | pots check in - || exit 1"
        );
        Shell::new().run(&check).expect(1, named).without(&[not_said]);
    }
}

#[test]
fn the_bug_behind_a_slip_is_shown_and_counted() {
    let bare = "echo $a $b $c | ./solver one-way '*'";
    let dressed = "echo 'Enter A B C: '; ";
    let [bare, report] = [bare, &format!("{dressed}{bare}")]
        .map(|it| test(&format!("{FEW} --format json"), it).report(1));
    assert_eq!((&report["mended"], &bare["mended"]), (&bare["verdicts"], &bare["verdicts"]));
    assert_eq!(report["verdicts"]["malformed"], report["total"]);
    let [right, longer] = ["accepted", "not-shortest"].map(|it| &bare["verdicts"][it]);
    let remains = format!(
        "{right} of those answers are right and {longer} are not shortest\n\nnot-shortest once mended"
    );
    let text = test(FEW, "echo 'Enter A B C: '; echo $a $b $c | ./solver one-way '*'");
    let text = text.expect(1, &[&remains, "first to waste a move", "No answer uses FILL(2)"]);
    assert!(text.stdout.lines().count() <= 24, "{text:?}");
}

#[test]
fn only_a_query_with_a_slip_is_right_once_mended() {
    let wrong = "[ $a = 5 ] && echo impossible || right";
    test(FEW, &format!("[ $a = 5 ] && echo debug; {wrong}"))
        .expect(1, &["false-impossible once mended", "  passes\n"])
        .without(&["right once mended"]);
    test(FEW, &format!("echo debug; {wrong}")).expect(1, &["  right once mended\n"]);
}

#[test]
fn a_loop_on_feof_is_told_that_it_prints_its_answer_twice() {
    let shell = Shell::new();
    let edit = r#"s/while (\(scanf.*\) == 3)/while (!feof(stdin)) \1,/"#;
    shell
        .run(&format!(r#"sed '{edit}' "$ROOT/examples/buggy-solver.c" > s.c; cc -o s s.c"#))
        .output();
    for flags in ["", "--batch"] {
        let told = ["malformed: 95,", "(95 outputs in all), the answer is printed twice"];
        shell
            .run(&format!("pots test {FEW} {flags} ./s"))
            .expect(1, &told)
            .without(&["stray", "stderr"]);
    }
    check("3 5 2", "pots 3 5 2; pots 3 5 2").expect(2, &["line 4: the answer is printed twice"]);
}

#[test]
fn a_garbled_answer_among_regressions_is_shown_once_and_counted_once() {
    let shell = Shell::with_solver();
    shell.run("pots test --batch --suite small --save-baseline b ./solver").expect(0, &[]);
    let test =
        |garbled| shell.run(&format!("pots test --baseline b ./solver one-way '*' {garbled}"));
    let count_regressed = |report: &str| -> u32 {
        let headings =
            report.lines().filter_map(|line| line.split_once(" regressed, the smallest"));
        headings.map(|(start, _)| start.rsplit(' ').next().unwrap().parse::<u32>().unwrap()).sum()
    };

    let told = ["439 regressed", "\"done\" comes after", "With this mended, it is not-shortest"];
    let one = test("trailer '1 2 2'").expect(1, &told).without(&["Slips of", "once mended"]);
    assert_eq!(count_regressed(&one.stdout), 439);

    let told = [
        "With this mended, 3 of those answers are not shortest\n",
        "not-shortest once mended: 3 of the regressed above",
    ];
    let three = test("trailer '1 2 2' trailer '1 3 3' trailer '1 4 4'").expect(1, &told);
    assert_eq!(count_regressed(&three.stdout), 439);
}

#[test]
fn a_prompt_on_the_same_line_hides_no_answer() {
    test(FEW, "printf 'Enter A B C: '; right")
        .expect(1, &["mended, 95 of those answers are right\n"]);
}

#[test]
fn a_limit_that_the_slip_may_have_broken_is_not_said_to_remain() {
    let solver = "echo debug; [ $a$b$c = 354 ] && yes debug | head -n 400000; right";
    test(FEW, solver).expect(1, &["mended, 94 of those answers are right\n"]);
}

/// What `pots check` says of the output of a shell command.
fn check(query: &str, output: &str) -> Ran {
    Shell::new().run(&format!("echo {query} > in; ({output}) | pots check in -"))
}

#[test]
fn check_reads_slips_from_the_whole_of_a_long_line() {
    check("9 100 50", "printf 'Steps: '; pots 9 100 50 | tr '\\n' ' '")
        .expect(2, &["\"Steps:\" comes before", "With this mended, the answer is right"]);
}

#[test]
fn the_number_of_a_step_is_not_the_count() {
    for number in ["1.", "1)", "Step 1:"] {
        check("3 5 5", &format!("echo Steps: 1; echo '{number} FILL(2)'"))
            .expect(2, &[&format!("\"{number}\" stands inside"), "the answer is right"]);
    }
}

#[test]
fn an_unknown_word_is_shown_and_not_guessed_at() {
    for (edit, query, seen) in [
        ("s/impossible/keine Loesung/", "2 4 3", "found \"keine Loesung\""),
        ("s/impossible/this is not &/", "2 4 3", "found \"this is not impossible\""),
        ("s/impossible/Error: no solution file found/", "2 4 3", "found \"Error: no solution"),
        ("s/DROP/VIDER/", "3 5 4", "found \"VIDER("),
    ] {
        test(FEW, &format!("right | sed '{edit}'")).expect(1, &[seen]).without(&["mended"]);
        check(query, &format!("pots {query} | sed '{edit}'"))
            .expect(2, &[seen])
            .without(&["mended"]);
    }
}

#[test]
fn a_count_may_come_last() {
    check("3 5 2", "pots 3 5 2 | sed 1d; echo 2")
        .expect(2, &["line 3: the count \"2\" comes last", "the answer is right"]);
}

#[test]
fn a_misspelt_extra_operation_is_no_debug_output() {
    let seen = ["found \"FILLL(1)\""];
    let untrue = ["stderr", "mended"];
    check("3 5 5", "echo 1; echo 'FILL(2)'; echo 'FILLL(1)'").expect(2, &seen).without(&untrue);
    test(FEW, "right | sed '2a FILLL(1)'").expect(1, &seen).without(&untrue);
}

#[test]
fn a_baseline_has_nothing_to_mend() {
    let script = "pots test --suite sample --force --save-baseline b echo 0 >&- 2>&-; pots report b --format json";
    assert_eq!(Shell::new().run(script).report(1)["mended"], json!(null));
}
