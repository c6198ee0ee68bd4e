//! A baseline never hides a regression.

use crate::shell::{Shell, failures, json};

#[test]
fn a_known_failure_hides_no_leaked_state() {
    let shell = Shell::with_solver();
    for known in ["signal", "exit", "debug", "trailer", "silent", "twice"] {
        let solver = format!("./solver {known} '3 5 4'");
        shell
            .run(&format!("rm -f b; pots test --batch --suite small --save-baseline b {solver}"))
            .expect(1, &[]);
        shell.run(&format!("pots test --baseline b {solver}")).expect(0, &["0 regressed"]);
        for added in ["impossible", "miscount", "debug", "silent", "exit"] {
            let test = format!("pots test --baseline b --format json {solver} {added} '#1000'");
            assert_ne!(shell.run(&test).report(1)["changes"]["regressed"], 0, "{test}");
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
    ran.expect(1, &["regressed: 1, the smallest is 3 5 3"]);
}

#[test]
fn a_known_crash_that_needs_a_long_batch_hides_no_wrong_answer_before_it() {
    let shell = Shell::with_solver();
    let solver = "./solver hoard '*' signal '#900'";
    let save = format!("pots test --batch --suite small --save-baseline b {solver}");
    let blind_spot = "Leaked state after that query cannot be seen until it is fixed";
    shell.run(&save).expect(1, &["crash: 1,", blind_spot]);
    shell.run(&format!("pots test --baseline b {solver}")).expect(0, &["0 regressed", blind_spot]);
    let plain = shell.run(&format!("pots test --batch --suite small {solver}"));
    plain.expect(1, &[]).without(&[blind_spot]);
    let ran = shell.run(&format!("pots test --baseline b --format json {solver} waste '#700'"));
    assert_eq!(failures(&ran.report(1)), ["8 12 4 not-shortest", "10 8 8 crash"]);
}

#[test]
fn a_known_wrong_answer_does_not_excuse_what_it_does_to_the_next() {
    let shell = Shell::with_solver();
    for wrong in ["0", "impossible"] {
        let awk = |action| format!("pots --problem pour1 | awk '$1 < 0 {{ {action}; next }} 1'");
        let test =
            |flags, action| shell.write("s", awk(action)).run(&format!("pots test {flags} sh s"));
        test("--problem pour1 --force --save-baseline b", format!("print \"{wrong}\""))
            .expect(1, &[]);
        test("--baseline b", format!("print \"{wrong}\"")).expect(0, &["0 regressed"]);
        for action in [format!("print \"{wrong}\"; exit"), format!("printf \"{wrong}\"")] {
            test("--baseline b", action).expect(1, &["regressed: "]);
        }
    }
}

#[test]
fn a_fault_that_is_charged_to_a_neighbour_names_both_queries() {
    let shell = Shell::new();
    shell.write("s", "pots --problem pour1 | awk '$1 < 0 { print 0; exit } 1'");
    shell.write("q", "1 1 2\n1 1 3\n1 2 1\n");
    let ran = shell.run("pots test --problem pour1 --input q --save-baseline b sh s");
    let said = [
        "A batch breaks at 1 1 3",
        "It struck at 1 1 3, which fails anyway, so it is charged to 1 2 1",
        "run alone, 1 2 1 is accepted",
    ];
    ran.expect(1, &said);
}

#[test]
fn a_query_that_spoils_the_answer_before_is_not_given_that_answer() {
    let shell = Shell::new();
    let solver = r#"while read -r query; do
        [ "$last, $query" = "3 5 4, 2 3 1" ] && echo DEBUG
        if [ "$query" = "3 5 4" ]; then echo '2 FILL(1)'; else pots $query; fi
        last=$query
    done"#;
    shell.write("s", solver).write("q", "1 1 1\n3 5 4\n2 3 1\n4 7 3\n");
    let ran = shell.run("pots test --batch --input q --save-baseline b sh s");
    let said = ["just before it, to 3 5 4", "number 3 of 4", "run alone, 2 3 1 is accepted"];
    let untrue = ["On 2 3 1: after 1 step", "On 2 3 1 (", "A batch breaks", "did not repeat"];
    let ran = ran.expect(1, &said).without(&untrue);
    shell.run(ran.reproduce()).expect(0, &["DEBUG"]);
    shell.run("pots report b --each").expect(0, &["2 3 1\tmalformed\tno answer"]);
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
fn a_solver_that_now_crashes_on_its_second_query_has_regressed() {
    let shell = with_batched_baseline();
    for flags in ["", "--batch"] {
        for faults in ["exit '2..'", "hoard '*' signal '#2'"] {
            let ran = shell.run(&format!("pots test --baseline b {flags} ./solver {faults}"));
            ran.expect(1, &["regressed: ", "add --no-batch"]).without(&["only its first"]);
        }
    }
    let save = "pots test --baseline b --save-baseline c ./solver hoard '*' signal '#2'";
    shell.run(save).expect(1, &["Saved"]);
    shell.run("pots test --baseline c ./solver").expect(3, &["using --batch"]);
}

#[test]
fn a_stall_after_flushed_answers_is_a_timeout() {
    let shell = Shell::new();
    let solver =
        "n=0; while read q; do n=$((n + 1)); sleep 0.3; [ $n = 4 ] && sleep 1.5; pots $q; done";
    shell.write("s", solver).write("q", "3 5 1\n3 5 2\n3 5 3\n3 5 4\n");
    let ran =
        shell.run("pots test --batch --input q --timeout 1 --format json sh s").expect(1, &[]);
    assert!(failures(&json(&ran.stdout)).contains(&"3 5 4 timeout".into()), "{ran:?}");
}

#[test]
fn state_is_blamed_only_where_it_was_seen() {
    let shell = Shell::with_solver();
    shell.write("q", "3 5 1\n2 4 3\n3 5 3\n3 5 4\n");
    shell.write("slow", "cat > in.$$; [ $(wc -l < in.$$) -gt 3 ] && sleep 100; pots < in.$$");
    shell.write(
        "gives-up",
        "while read q; do [ \"$q\" = '2 4 3' ] && echo Error && exit; pots $q; done",
    );
    for (solver, seen) in [
        ("sh slow", "a longer --timeout helps"),
        ("./solver no-newline '*'", "ends with no newline"),
        ("./solver quit '2 4 3'", "after 2 4 3 it returns"),
        ("sh gives-up", "Error"),
    ] {
        let ran = shell.run(&format!("pots test --batch --input q {solver}"));
        ran.expect(1, &[seen]).without(&["state is carried"]);
    }
}

#[test]
fn the_version_2_fixture_opens_whole_and_is_written_the_same() {
    let shell = Shell::with_solver();
    let each = shell.run(r#"pots report "$ROOT/data/format-2.pots" --each"#).output();
    let expected = "5 2 3\taccepted\t2 steps\n2 3 4\taccepted\t-1\n3 5 4\twrong-count\t7 steps\n\
        39999 40000 20000\taccepted\t79996 steps\n4 1 2\tfalse-impossible\t-1\n3 4 1\tcrash\tno answer\n";
    assert_eq!(each, expected);
    let test = r#"pots test --baseline "$ROOT/data/format-2.pots" --save-baseline b \
        ./solver pour1 '*' miscount '3 5 4' impossible '4 1 2' exit '3 4 1'"#;
    shell.run(test).expect(0, &["using --problem pour1 --batch", "3 still-failing"]);
    shell.run(r#"cmp b "$ROOT/data/format-2.pots""#).output();
}
