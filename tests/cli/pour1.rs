//! `--problem pour1`, with every command.

mod edge;

use crate::oracle::Search;
use crate::shell::{Shell, failures, sh};

const SAMPLE: &str = "2\n5\n2\n3\n2\n3\n4\n";

fn cases(flags: &str) -> Vec<[u32; 3]> {
    let input = sh(&format!("pots cases --problem pour1 {flags}")).output();
    let numbers = Vec::from_iter(input.lines().map(|line| line.parse::<u32>().unwrap()));
    assert_eq!(numbers.len(), 1 + 3 * numbers[0] as usize);
    numbers[1..].as_chunks().0.into()
}

#[test]
fn the_suites_are_as_stated() {
    assert_eq!(sh("pots cases --problem pour1 --suite sample").output(), SAMPLE);
    let cube =
        |n| (1..=n).flat_map(move |a| (1..=n).flat_map(move |b| (1..=n).map(move |c| [a, b, c])));
    for (flags, max) in
        [("--suite small", 12), ("--suite all", 100), ("--suite all --max-capacity 7", 7)]
    {
        assert!(cases(flags).into_iter().eq(cube(max)), "{flags}");
    }
    let edge = cases("");
    let random = cases("--random 1000");
    assert!(edge.len() <= 400);
    for queries in [edge, random] {
        assert!(queries.iter().flatten().all(|it| (1..=40_000).contains(it)));
        assert!(
            queries.iter().any(|&[a, b, c]| a > 39_000 && c > b)
                && queries.iter().any(|&[a, b, c]| c > a.max(b))
        );
    }
}

#[test]
fn its_answers_are_those_of_a_search() {
    for flags in ["--suite all --max-capacity 40", "--random 20"] {
        let mut expected = String::new();
        for pair in cases(flags).chunk_by(|x, y| x[..2] == y[..2]) {
            let search = Search::new([pair[0][0], pair[0][1]]);
            let count = |query: &[u32; 3]| search.path(query[2]).map_or(-1, |it| it.len() as i64);
            expected.extend(pair.iter().map(|query| format!("{}\n", count(query))));
        }
        let solve = format!("pots cases --problem pour1 {flags} | pots solve --problem pour1");
        assert!(sh(&solve).output() == expected, "{flags}");
    }
}

#[test]
fn its_input_is_any_numbers_and_as_many_as_promised() {
    let solve = |input: &[u8]| Shell::new().write("in", input).run("pots --problem pour1 < in");
    for input in [SAMPLE, "2 5 2 3 2 3 4", "\u{feff}2\r\n5 2 3\r\n\r\n2\t3 4\r\n"] {
        assert_eq!(solve(input.as_bytes()).output(), "2\n-1\n");
    }
    for (input, cause) in [
        ("2\n5 2 3\n2 3", "promises 2 cases, but c of case 2 is missing"),
        ("1\n5 2 3\n2 3 4", "line 3: the first number promises 1 case, but \"2\" follows"),
        ("1\n5\nx\n3", "line 3: b = \"x\""),
        ("1 0 2 3", "capacity"),
    ] {
        solve(input.as_bytes()).expect(2, &[cause]);
    }
    sh("pots --problem pour1 < /dev/zero").expect(2, &["too long"]);
    let shell = Shell::new();
    shell.write("in", SAMPLE).run("pots < in").expect(2, &["line 1", "add --problem pour1"]);
    shell.run("pots check in in").expect(3, &["add --problem pour1"]);
    shell.run("pots test --input in pots").expect(2, &["add --problem pour1"]);
    for feed in ["cat in", "printf '5 2 3\\n2 3 4\\n'"] {
        assert_eq!(
            shell.run(&format!("{feed} | pots cases --problem pour1 --input -")).output(),
            SAMPLE
        );
    }
}

#[test]
fn every_protocol_judges_counts() {
    let shell = Shell::new();
    shell.write("in", SAMPLE).write("ans", "2\n-1\n");
    for (output, testlib, seen) in [
        ("2\r\n-1", 0, "2 answers"),
        ("3\n-1\n", 1, "wrong-count on 5 2 3"),
        ("2\n4\n", 1, "wrong-count on 2 3 4"),
        ("-1\n-1\n", 1, "false-impossible"),
        ("2\nimpossible\n", 2, "expected a count or -1, found \"impossible\""),
        ("Case 1: 2\nCase 2: -1\n", 2, "found \"Case 1: 2\""),
        ("gcd = 1\n2\n-1\n", 2, "found \"gcd = 1\". A correct answer"),
        ("2\n", 2, "the end of the output"),
        ("2\n-1\n0\n", 2, "malformed"),
    ] {
        shell
            .write("out", output)
            .run("pots check --problem pour1 in out ans")
            .expect(testlib, &[seen]);
        shell
            .run("pots check --problem pour1 --protocol hustoj in ans out")
            .expect(testlib, &[seen]);
        let kattis = shell.run("pots check --protocol kattis in ans . --problem pour1 < out");
        kattis.expect(if testlib == 0 { 42 } else { 43 }, &[]);
    }
    shell
        .write("wrong", "2\n5\n")
        .run("pots check --problem pour1 in ans wrong")
        .expect(3, &["jury"]);
}

#[test]
fn files_hold_up_to_100_cases() {
    let shell = Shell::new();
    shell.run("pots cases --problem pour1 --random 250 --dir d").expect(0, &["250 cases"]);
    let check = "for n in 001 002 003; do head -n 1 d/$n.in; pots check --problem pour1 d/$n.in d/$n.out 2>&1; done; ls d | wc -l";
    let told = shell.run(check).output().replace("ok accepted:", "");
    assert_eq!(
        Vec::from_iter(told.split_whitespace()).join(" "),
        "100 100 answers 100 100 answers 50 50 answers 6"
    );
}

#[test]
fn a_process_gets_up_to_100_cases_unless_told_otherwise() {
    let shell = Shell::new();
    shell.write("s", "read t; echo $t >> sizes; (echo $t; cat) | pots solve --problem pour1");
    for (flags, sizes) in [("--random 250", "100\n100\n50\n"), ("--random 2 --no-batch", "1\n1\n")]
    {
        let test = format!(
            "rm -f sizes; pots test --problem pour1 --jobs 1 {flags} sh s > report && cat sizes"
        );
        assert_eq!(shell.run(&test).output(), sizes);
    }
}

#[test]
fn a_report_explains_counts() {
    let shell = Shell::with_solver();
    let test =
        |faults| shell.run(&format!("pots test --problem pour1 ./solver pour1 '*' {faults}"));
    test("").expect(0, &[" 0 failed"]);
    let ran =
        test("miscount '*'").expect(1, &["always 1 too high", "To see why: pots 1 1 1 --explain"]);
    assert_eq!(shell.run(ran.reproduce()).output(), "2\n");
    test("one-way '*'").expect(1, &["poured one way only", "has to start with FILL(2)"]);
    test("quit '2 2 1'").expect(1, &["after 2 2 1 it returns"]);
    test("quit '*'").expect(1, &["malformed"]);
    let leaky = test("miscount 'after 2 2 1'").expect(1, &["Batch failure", "By itself"]);
    assert_eq!(shell.run(leaky.reproduce()).output(), "-1\n2\n");

    shell.write("s", "./solver pour1 '*' one-way '*' | sed s/-1/impossible/ | awk '/^[0-9]/ { printf \"Case \" NR \": \" } 1'");
    let slips = [
        "\"Case 1:\" comes before",
        "for \"impossible\" write -1",
        "wrong-count once mended: 106 of the failures above, the smallest seen is 1 2 2",
    ];
    shell.run("pots test --problem pour1 sh s").expect(1, &slips);
}

#[test]
fn a_habit_holds_for_every_wrong_count() {
    let test = |count: &str| {
        let solver = format!("pots --problem pour1 | awk '{{ print ({count}) }}'");
        Shell::new().write("s", solver).run("pots test --problem pour1 sh s").expect(1, &[])
    };
    test("$1 < 0 ? 999 : $1 + 1").expect(1, &["999"]).without(&["always"]);
    test("$1 < 0 ? -1 : \"2147483647\"").expect(1, &["2147483647"]).without(&["too high"]);
    test("$1 < 0 ? -1 : $1 % 65536").expect(1, &["always the right one, cut to 16 bits"]);
}

#[test]
fn a_baseline_keeps_its_problem() {
    let shell = Shell::with_solver();
    let solver = "./solver pour1 '*'";
    let save = format!(
        "pots test --problem pour1 --suite small --save-baseline b {solver} miscount '3 5 4'"
    );
    shell.run(&save).expect(1, &[]);
    assert_eq!(
        failures(&shell.run("pots report b --format json").report(1)),
        ["3 5 4 wrong-count"]
    );
    shell.run("pots report b").expect(1, &["3 5 4        7      6\n"]);
    shell
        .run(&format!("pots test --baseline b {solver}"))
        .expect(3, &["1 fixed", "--problem pour1"]);
    let alone = format!("pots test --baseline b --suite sample --no-batch {solver}");
    shell.run(&alone).expect(0, &["using --problem pour1, as b did\n"]);
    let listed =
        format!("pots report b --list wrong-count | pots test --input - --baseline b {solver}");
    shell.run(&listed).expect(3, &["0 regressed, 1 fixed\n"]);

    shell.run("cp b before; pots test --suite sample --save-baseline other pots").expect(0, &[]);
    for command in [
        "report b --baseline other",
        "test --problem pots --baseline b pots",
        "test --problem pots --save-baseline b pots",
    ] {
        shell.run(&format!("pots {command}")).expect(2, &["--problem pour1", "--problem pots"]);
    }
    shell.run("cmp b before").output();
}

#[test]
fn the_limit_on_output_is_flat() {
    let shell = Shell::new();
    // The answer to this query has 79,996 steps.
    shell.write("q", "39999 40000 20000\n");
    let padded = |spaces: u32| {
        shell.write("s", format!("pots --problem pour1; printf %{spaces}s ''"));
        shell.run("pots test --problem pour1 --input q --timeout 60 sh s")
    };
    let room = (1 << 20) - "79996\n".len() as u32;
    padded(room).expect(0, &["1 accepted"]);
    padded(room + 1).expect(1, &["output-limit", "the limit of 1048576 bytes\n"]);
}
