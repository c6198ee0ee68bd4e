//! What a report says about the mistakes that people make.

use serde_json::json;

use crate::shell::{Ran, Shell};

/// Tests a shell script that has the query in `$a`, `$b` and `$c`.
fn test(flags: &str, solver: &str) -> Ran {
    let script = format!("read a b c; right() {{ pots $a $b $c; }}; {solver}");
    Shell::new().write("s", script).run(&format!("pots test {flags} sh s"))
}

#[test]
fn the_ordinary_mistakes_are_named() {
    for (solver, finding) in [
        ("pots 3 5 4", "the same output for every query. A guess"),
        ("right > out.txt", "nothing for any query. A guess"),
        ("echo 0 0 -1 -1; right", r#"the answer is right, but "0 0 -1 -1" comes before it"#),
        ("printf 'Enter A B C:'; right", r#"but "Enter A B C:" comes before it"#),
        ("right | grep -v '^[0-9]'", "the operations are right, but their count is missing"),
        ("right; yes impossible", "a right answer and never exited"),
        ("echo at $a; exit 1", r#"Its stdout starts "at 1\n""#),
    ] {
        let report = test("", solver).expect(1, &[finding]).stdout;
        assert!(report.lines().count() <= 24, "{report}");
    }
    test("--suite sample", "right; sleep 100").expect(1, &["a right answer", "never exited"]);
    test("--suite sample", "echo 6; sleep 100").expect(1, &["timeout", r#"stdout starts "6\n""#]);
}

#[test]
fn a_near_miss_is_not_called_right() {
    for solver in ["echo 0 0; pots 3 5 2", "printf +; right", "right | sed 1,2d", "true"] {
        let report = test("--suite sample", solver).expect(1, &["malformed: 1,"]).stdout;
        assert!(!report.contains(" right") && !report.contains("every query"), "{report}");
    }
}

#[test]
fn a_python_traceback_is_cut_to_its_telling_line() {
    let shell = Shell::new();
    shell.write("s.py", "def deep(n):\n    return deep(n + 1)\n\ndeep(0)\n");
    let ran = shell.run("pots test --suite sample --timeout 60 python3 s.py");
    let report = ran.expect(1, &["says \"RecursionError: maximum", "s.py\", line 2, in deep\n"]);
    assert!(!report.stdout.contains("Previous line"), "{report:?}");
}

#[test]
fn one_cause_does_not_hide_another() {
    let solver = "[ $c = 50 ] && echo DEBUG $a; right | sed 's/impossible/-1/'";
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
    let plain = test("--format json --save-baseline plain --input edge").report(1);
    assert_eq!(processes(), 381);
    assert_eq!(plain["smallest"]["crash"]["b"], plain["failures"][0]["b"]);
    assert_eq!(
        (&plain["verdicts"], &plain["failures"]),
        (&shrunk["verdicts"], &shrunk["failures"])
    );
    shell.run("cmp plain shrunk").output();

    let found =
        ["the smallest is 1 50 1 (shrunk from ", "with a pot of 50 or more fails, and no other"];
    test("--random 30 --max-capacity 4000000000").expect(1, &found);
}

#[test]
fn what_failures_share_is_said_only_where_it_holds() {
    let observed = |solver: &str| test("--format json", solver).report(1)["observations"].take();
    let long = r#"right | awk 'NR == 1 && $1 + 0 > 100 { exit 1 } 1'"#;
    assert_eq!(
        observed(long),
        json!(["In this run every answer longer than 100 steps fails, and no other."])
    );
    assert_eq!(
        observed(&format!("{long} | sed s/impossible/-1/ | grep . || exit 1")),
        json!([
            "In this run every query with no solution gets malformed, and no other.",
            "In this run every answer longer than 100 steps gets crash, and no other.",
        ])
    );
    assert_eq!(observed("[ $((a + b + c)) != 7 ] && right"), json!([]));
}
