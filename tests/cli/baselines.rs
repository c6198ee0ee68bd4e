//! Comparing runs, and `pots report`.

use std::fs;

use serde_json::json;

use crate::shell::{ROOT, Shell, failures};

pub const OLD: &str = "./solver one-way '2 3 3' impossible '1 2 1'";
const NEW: &str = "./solver impossible '1 2 1' other-tie '1 4 2' signal '9 7 1' debug '13 1 1'";

pub fn with_old() -> Shell {
    let shell = Shell::with_solver();
    shell
        .run(&format!("pots test --batch --suite small --save-baseline old -- {OLD}"))
        .expect(1, &["Saved"]);
    shell
}

#[test]
fn pots_still_gives_every_answer_that_it_gave() {
    let shell = Shell::new();
    let script = r#"pots test --batch --suite all --timeout 60 --save-baseline new \
                    --strict --baseline "$ROOT/data/all.pots" pots"#;
    shell.run(script).expect(0, &[": 0 regressed, 671650 unchanged\n"]);
    shell.run(r#"cmp new "$ROOT/data/all.pots""#).output();
    // A byte for each query, 4 for each pair of pots, 3 to count those, and 25 around them.
    assert_eq!(fs::metadata(shell.path("new")).unwrap().len(), 671_650 + 4 * 10_000 + 3 + 25);
}

#[test]
fn the_version_1_fixture_opens_whole_and_is_saved_as_version_3() {
    let shell = Shell::with_solver();
    let report = shell.run(r#"pots report "$ROOT/data/format-1.pots" --format json"#).report(1);
    let expected = [
        "1 2 1 malformed",
        "1 3 1 count-mismatch",
        "2 3 3 not-shortest",
        "3 4 1 crash",
        "4 1 2 false-impossible",
        "4 4 1 timeout",
        "4 4 2 output-limit",
        "6 9 5 misses-target",
    ];
    assert_eq!(
        (failures(&report), &report["total"]),
        (expected.map(String::from).into(), &json!(14))
    );
    let solver = r#"read q; [ "$q" = "6 9 5" ] && exec pots 6 9 3; echo $q | ./solver debug "1 2 1" miscount "1 3 1" \
        one-way "2 3 3" exit "3 4 1" impossible "4 1 2" hang "4 4 1" flood "4 4 2""#;
    shell
        .write("s", solver)
        .run(r#"pots test --baseline "$ROOT/data/format-1.pots" --save-baseline b -- sh s"#)
        .expect(0, &[]);
    let each = |file| shell.run(&format!("pots report {file} --each")).each();
    assert_eq!(each("b"), each(r#""$ROOT/data/format-1.pots""#));
    assert_eq!(fs::read(shell.path("b")).unwrap()[8], 3);
}

#[test]
fn the_version_3_fixture_opens_whole_and_is_what_its_run_still_saves() {
    let shell = Shell::with_solver();
    let each = shell.run(r#"pots report "$ROOT/data/format-3.pots" --each"#);
    assert_eq!(each.stderr, "note: this run was in batches\nnote: this run had --timeout 7.5\n");
    assert_eq!(each.stdout.lines().count(), 22);
    let failed = each.stdout.lines().filter(|line| !line.contains("accepted"));
    let expected = ["1 2 1\tfalse-impossible", "2 3 3\tnot-shortest", "3 3 1\tcrash"];
    assert_eq!(Vec::from_iter(failed.map(|line| line.rsplit_once('\t').unwrap().0)), expected);

    let flags = "--batch --suite all --max-capacity 3 --timeout 7.5 --save-baseline b";
    shell.run(&format!("pots test {flags} {OLD} exit '3 3 1'")).expect(1, &["Saved"]);
    shell.run(r#"cmp b "$ROOT/data/format-3.pots""#).output();
}

#[test]
fn a_run_takes_its_timeout_from_the_baseline_unless_it_names_one() {
    let shell = Shell::new();
    let test = |flags: &str| shell.run(&format!("pots test {flags} sh -c 'sleep 2.1; pots'"));
    test("--suite sample --timeout 60 --save-baseline b").expect(0, &["Saved"]);
    test("--baseline b").expect(0, &["1 unchanged", "using --timeout 60, as b did"]);
    test("--baseline b --timeout 0.1").expect(1, &["1 regressed"]).without(&["using"]);

    shell.run("cp b old; pots test --save-baseline b pots").expect(0, &["is up to date"]);
    let told = "timeout is now 30 s, and was 60 s";
    shell.run("pots test --timeout 30 --save-baseline b pots").expect(0, &["Saved", told]);
    shell.run("pots report b --each").expect(0, &["note: this run had --timeout 30\n"]);
    shell.run("pots report b --baseline old").expect(0, &[told]);
}

#[test]
fn each_query_is_classed_live_and_from_files_alike() {
    let shell = with_old();
    shell.run("(pots cases --suite small | sed 1d; echo 13 1 1; echo 13 1 2) > q").output();
    let test =
        format!("pots test --input q --baseline old --save-baseline new --format json -- {NEW}");
    for report in [
        shell.run(&test).report(1),
        shell.run("pots report new --baseline old --format json").report(1),
    ] {
        let changes = json!({"regressed": 1, "fixed": 1, "changed": 1, "still-failing": 1, "unchanged": 1217, "new": 2});
        assert_eq!((&report["changes"], &report["not_run"]), (&changes, &json!(1)));
        assert_eq!(
            failures(&report),
            ["9 7 1 crash", "1 2 1 false-impossible", "13 1 1 malformed"]
        );
        assert_eq!(report["failures"][1]["change"], "still-failing");
    }
    let headline = "Against old: lost 1 query, 1 regressed, 1 new and failing, 1 changed to another \
                    shortest answer, 1 fixed, 1 still-failing, 1217 unchanged, 1 new and accepted\n";
    let told = [
        "crash: 1 regressed, the smallest seen is 9 7 1\n",
        "malformed: 1 new and failing, the smallest seen is 13 1 1\n",
        "starts \"solving 13 1 1",
        "\nFixed: 1 not-shortest.\nKnown failures: 1 false-impossible. To see them: pots report new\n",
    ];
    let report = shell.run("pots report new --baseline old").expect(1, &told).without(&["1 4 2"]);
    assert!(report.stdout.starts_with(headline), "{report:?}");
    let changed = "another sequence: 1 changed, the smallest seen is 1 4 2
  query  it said               it says
  1 4 2  4 steps from FILL(1)  4 steps from FILL(2)
";
    shell.run("pots report new --baseline old --strict").expect(1, &[changed]);
    for (list, queries) in [
        ("regressed", "9 7 1\n"),
        ("new", "13 1 1\n13 1 2\n"),
        ("malformed", "13 1 1\n"),
        ("failed", "1 2 1\n9 7 1\n13 1 1\n"),
        ("timeout", ""),
    ] {
        assert_eq!(
            shell.run(&format!("pots report new --baseline old --list {list}")).output(),
            queries
        );
    }
    shell.run("pots report new --list fixed").expect(2, &["--baseline"]);
}

#[test]
fn known_failures_pass_and_strict_also_fails_on_a_change() {
    let shell = with_old();
    let test = |flags, faults| {
        shell.run(&format!("pots test --batch --baseline old {flags} -- {OLD} {faults}"))
    };
    test("--strict --fail-fast", "").expect(0, &["2 still-failing, 1220 unchanged"]);
    test("", "other-tie '*'").expect(0, &["0 regressed"]);
    test("--strict", "other-tie '*'").expect(1, &["0 regressed"]);
    let report = test("--strict --format json", "other-tie '1 4 2' other-tie '6 1 3'").report(1);
    assert_eq!(report["changed"], json!([{"a": 1, "b": 4, "c": 2}, {"a": 6, "b": 1, "c": 3}]));
    test("--suite edge", "").expect(0, &["Not run: "]);
    test("--suite edge", "exit '100 100 100'").expect(1, &["new and failing"]);
}

#[test]
fn a_report_is_about_the_change_and_gives_a_known_bug_one_line() {
    let shell = Shell::with_solver();
    let known = "./solver one-way '*'";
    shell.run(&format!("pots test --batch --suite small --save-baseline b {known}")).expect(1, &[]);
    let known_line = "Known failures: 439 not-shortest. To see them: pots report b\n";
    let green = shell.run(&format!("pots test --baseline b {known}")).expect(0, &[]);
    let headline = "Against b: 0 regressed, 439 still-failing, 783 unchanged\n";
    assert_eq!(green.stdout, format!("{headline}{known_line}"));

    let red = shell.run(&format!("pots test --baseline b {known} waste '3 5 1' exit '2 2 1'"));
    let opening = "Against b: 2 regressed, 439 still-failing, 781 unchanged

not-shortest: 1 regressed, the smallest seen is 3 5 1
  query  it said               it says                                right
  3 5 1  4 steps from FILL(1)  \"5 DROP(1) FILL(1) POUR(1,2) FILL\"...  4 steps from FILL(1)
";
    assert!(red.stdout.starts_with(opening) && red.stdout.ends_with(known_line), "{}", red.stdout);
    assert_eq!(red.stdout.matches("Reproduce: ").count(), 2);
    let crash = ["crash: 1 regressed, the smallest seen is 2 2 1", "  2 2 1  impossible  "];
    red.expect(1, &crash).without(&["No answer uses"]);
}

#[test]
fn a_batch_failure_is_on_the_first_line_and_its_query_gets_no_group() {
    let shell = with_old();
    let report =
        shell.run(&format!("pots test --baseline old {OLD} exit '#9'")).expect(1, &[]).stdout;
    assert!(report.starts_with("Against old: a batch failure, 1 regressed, "), "{report}");
    assert!(
        report.contains("Batch failure: crash") && !report.contains("smallest seen"),
        "{report}"
    );
}

#[test]
fn a_saved_run_that_has_lost_queries_or_batching_says_so_first() {
    let shell = with_old();
    shell.run("pots test --suite sample --save-baseline new pots").expect(0, &[]);
    assert_eq!(
        shell.run("pots report new --baseline old").output(),
        "Against old: lost 1221 queries, lost the batching, 0 regressed, 1 unchanged\n"
    );
    shell.run("pots report old --baseline old").expect(0, &[]).without(&["lost"]);
}

#[test]
fn a_fix_that_is_not_saved_exits_3_with_the_command_that_saves_it() {
    let shell = with_old();
    let warning = "The baseline is out of date";
    shell.run(&format!("pots test --baseline old {OLD}")).expect(0, &[]).without(&[warning]);
    shell.run("pots test --baseline old ./solver exit '3 5 4'").expect(1, &[]).without(&[warning]);
    shell
        .run("pots test --baseline - ./solver < old")
        .expect(3, &[warning, "--save-baseline FILE"]);
    for other in ["--save-baseline new", "--force --save-baseline=new"] {
        let command = "run: pots test --save-baseline old -- ./solver --force\n";
        let ran = shell.run(&format!("pots test --baseline old {other} -- ./solver --force"));
        ran.expect(3, &[warning, command]);
    }
    shell.run("pots report new --baseline old").expect(0, &["2 fixed"]);

    let ran = shell.run("pots test --baseline old ./solver").expect(3, &[warning]);
    let command = ran.stdout.split_once("this run: ").unwrap().1.lines().next().unwrap();
    shell.run(command).expect(0, &["2 fixed", "Saved"]).without(&[warning]);
    shell.run(&format!("pots test --baseline old {OLD}")).expect(1, &["2 regressed"]);
}

#[test]
fn the_same_answers_give_the_same_bytes() {
    let shell = with_old();
    shell.write("crlf", format!("echo $$ >&2; {OLD} | sed 's/$/ \r/'"));
    shell
        .run("pots test --batch --suite small --jobs 5 --save-baseline again -- sh crlf")
        .expect(1, &[]);
    shell.run("cmp old again").output();
}

#[test]
fn each_kind_of_bad_file_has_its_own_message() {
    let shell = with_old();
    let good = fs::read(shell.path("old")).unwrap();
    let with = |at: usize, byte| [&good[..at], &[byte], &good[at + 1..]].concat();
    for (bytes, cause) in [
        (vec![], "empty"),
        (b"3 5 4\n".to_vec(), "not a baseline"),
        (
            b"version https://git-lfs.github.com/spec/v1\n".to_vec(),
            "starts \"version https://git-lfs",
        ),
        (good[..10].to_vec(), "truncated in its header"),
        (good[..good.len() - 7].to_vec(), "truncated by 7 bytes"),
        (with(8, 4), "version 4, newer"),
        (with(15, 0xff), "past the limit"),
        (with(700, 0xff), "checksum"),
        ([&good[..], b"\n"].concat(), "bytes follow"),
    ] {
        shell.write("bad", bytes);
        for script in ["pots report bad", "pots test --baseline bad -- pots"] {
            shell.run(script).expect(2, &["baseline bad", cause]);
        }
    }
    shell.run("pots report /dev/zero").expect(2, &["not a baseline"]);
}

#[test]
fn a_failure_of_another_kind_and_a_disjoint_selection_are_pointed_out() {
    let shell = with_old();
    let test = |args| shell.run(&format!("pots test --batch --baseline old {args}"));
    let known = "Known failures: 1 malformed, 1 not-shortest (1 had another verdict before).";
    test("./solver debug '1 2 1' one-way '2 3 3'").expect(0, &["2 still-failing", known]);
    let report = test("--format json ./solver debug '1 2 1'").report(3);
    assert_eq!(
        (&report["changed_kind"], &report["failures"][0]["old_verdict"]),
        (&json!(1), &json!("false-impossible"))
    );
    for format in ["text", "json"] {
        let script =
            format!("echo 50 50 1 | pots test --input - --baseline old --format {format} pots");
        shell.run(&script).expect(0, &["shares no query with old"]);
    }
    assert!(!test("--suite sample pots").stdout.contains("shares no query"));
}

#[test]
fn a_known_crash_that_is_now_and_then_a_wrong_answer_passes_either_way() {
    let shell = Shell::with_solver();
    shell
        .run("pots test --batch --suite small --save-baseline b ./solver signal '3 5 4'")
        .expect(1, &[]);
    for fault in ["signal", "impossible"] {
        let ran = shell.run(&format!("pots test --baseline b ./solver {fault} '3 5 4'"));
        ran.expect(0, &["1 still-failing"]).without(&["out of date"]);
    }
}

#[test]
fn converted_line_ends_are_named() {
    let shell = Shell::new();
    shell
        .run("pots test --batch --suite all --max-capacity 13 --save-baseline b pots")
        .expect(0, &[]);
    let latin = String::from_iter(fs::read(shell.path("b")).unwrap().into_iter().map(char::from));
    let lf = latin.replace("\r\n", "\n");
    for text in [&lf, &lf.replace('\n', "\r\n"), &latin.replace('\n', "\r\n")] {
        shell.write("bad", Vec::from_iter(text.chars().map(|it| it as u8)));
        shell.run("pots report bad").expect(2, &["CRLF", "-text in .gitattributes"]);
    }
    shell.run("head -c 2000 b > bad; pots report bad").expect(2, &["truncated"]).without(&["git"]);
}

#[test]
fn the_tours_ci_job_fails_on_a_regression_and_on_a_baseline_that_is_out_of_date() {
    let tour = fs::read_to_string(format!("{ROOT}/docs/testing-a-solver.md")).unwrap();
    let job = tour.rsplit_once("```sh\n").unwrap().1.split_once("```").unwrap().0;
    // The first two lines install pots and build the solver.
    let [_, _, job] = Vec::from_iter(job.lines())[..] else { panic!("{job}") };
    let shell = Shell::new();
    let run_with = |key, command| {
        let source = format!(r#"sed 's/\* 100/* {key}/' "$ROOT/examples/buggy-solver.c" > s.c"#);
        shell.run(&format!("{source} && cc -o solver s.c && {command}"))
    };
    let save = "pots test --batch --save-baseline solver.pots ./solver";
    run_with(100, save).expect(1, &["23 failed"]);
    run_with(100, job).expect(0, &["23 still-failing"]);
    run_with(101, job).expect(3, &["23 fixed", "out of date"]);
    run_with(101, save).expect(0, &["Saved"]);
    run_with(101, job).expect(0, &["381 unchanged"]);
    run_with(100, job).expect(1, &["23 regressed"]);
}

#[test]
#[ignore = "needs git"]
fn git_shows_a_change_to_a_baseline_as_lines() {
    let shell = with_old();
    shell.write(".gitattributes", "* text eol=crlf\nold -text diff=pots\n");
    let script = "git init -q . && git config diff.pots.textconv 'pots report --each 2>&1' && git add old && \
        rm old && git checkout -q old && pots report old --each > lines 2>&1 && \
        pots test --batch --suite small --force --save-baseline old ./solver debug '3 5 4' one-way '2 3 3' >&- 2>&-;\
        git diff --no-color -U0 old | grep '^[-+][0-9]'";
    assert_eq!(
        shell.run(script).output(),
        "-1 2 1\tfalse-impossible\timpossible\n\
         +1 2 1\taccepted\t1 step from FILL(1)\n\
         -3 5 4\taccepted\t6 steps from FILL(2)\n\
         +3 5 4\tmalformed\t\"solving 3 5 4 6 FILL(2) POUR(2,1\" hash 7c6ae21a\n"
    );
    for command in ["report old", "test --batch --suite small"] {
        let solver = if command.starts_with("test") { "./solver debug '3 5 4'" } else { "" };
        let script = format!("git show :old | pots {command} --baseline - {solver}");
        shell.run(&script).expect(1, &["Against stdin", "1 regressed"]);
    }
    for command in ["report - --baseline -", "test --input - --baseline - pots"] {
        shell.run(&format!("pots {command} < old")).expect(2, &["only one file can be stdin"]);
    }
    let unbatch = "git add old; pots test --no-batch --force --suite sample --save-baseline old \
        ./solver debug '3 5 4' >&- 2>&-; git diff --no-color -U0 old | tail -n 1";
    assert_eq!(shell.run(unbatch).output(), "-note: this run was in batches\n");
}

#[test]
fn a_known_wrong_answer_that_becomes_a_crash_a_hang_or_a_flood_has_regressed() {
    let shell = with_old();
    for bug in ["exit", "hang", "flood"] {
        let test = format!(
            "echo 1 2 1 | pots test --input - --timeout 0.3 --baseline old ./solver {bug} '*'"
        );
        shell.run(&test).expect(1, &["1 regressed"]);
    }
}
