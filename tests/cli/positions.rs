//! `--from`.

use serde_json::json;

use crate::shell::{Shell, json, sh};

#[test]
fn every_format_starts_from_the_levels() {
    let steps = ["DROP(1)", "POUR(2,1)", "FILL(2)", "POUR(2,1)"];
    assert_eq!(sh("pots 3 5 4 --from 3,2").output(), format!("4\n{}\n", steps.join("\n")));
    assert_eq!(sh("pots --from 2,0 6 9 5 --format count").output(), "2\n");
    let file = sh(r"printf '3 5 4\n3 5 2\n3 6 7\n' | pots --from 3,2 --format json").output();
    assert_eq!(
        Vec::from_iter(file.lines().map(json)),
        [
            json!({"a": 3, "b": 5, "c": 4, "from": [3, 2], "steps": 4, "operations": steps}),
            json!({"a": 3, "b": 5, "c": 2, "from": [3, 2], "steps": 0, "operations": []}),
            json!({"a": 3, "b": 6, "c": 7, "from": [3, 2], "steps": null, "operations": null}),
        ]
    );
    assert_eq!(
        sh(r"printf '3 5 4\n3 5 2\n3 6 7\n' | pots --from 3,2 --format csv").output(),
        "a,b,c,from_x,from_y,steps\n3,5,4,3,2,4\n3,5,2,3,2,0\n3,6,7,3,2,\n"
    );
    sh("pots 3 5 4 --from 3,2 --explain")
        .expect(0, &["4 steps", "start      3 [#########]  2 [", "Pot 2 holds 4"]);
    sh("pots 3 5 2 --from 3,2 --explain").expect(0, &["0 steps: pot 2 holds"]);
    let from_empty = |flags| sh(&format!("pots cases | pots {flags}")).output();
    assert_eq!(from_empty("--from 0,0"), from_empty(""));
}

#[test]
fn the_remainders_that_explain_impossible_are_exactly_those_that_can_be_reached() {
    for (x, y) in (0..=12).step_by(2).flat_map(|x| [0, 1, 6, 9, 18].map(|y| (x, y))).skip(1) {
        let script = format!("seq 0 18 | sed 's/^/12 18 /' | pots --from {x},{y} --explain");
        let text = sh(&script).output().replace('\n', " ");
        let explanations = Vec::from_iter(text.split("Pots of").skip(1));
        let reached = |left: &usize| !explanations[*left].contains("Impossible");
        let remainders =
            Vec::from_iter((0..6).filter(reached).map(|it| it.to_string())).join(" or ");
        for (c, explanation) in explanations.iter().enumerate() {
            let reason = format!("the remainder {remainders}, and {c} leaves {}.", c % 6);
            assert_eq!(explanation.contains(&reason), !reached(&(c % 6)), "{explanation}");
        }
    }
}

#[test]
fn bad_levels_are_named() {
    for (levels, cause) in [
        ("4,0", "pot 1 a level of 4, above its capacity of 3"),
        ("3,6", "pot 2 a level of 6, above its capacity of 5"),
        ("-1,2", "X is negative"),
        ("1,x", "Y is not a number"),
        ("1", "two levels"),
        ("1,2,0", "two levels"),
    ] {
        assert_eq!(sh(&format!("pots 3 5 4 --from {levels}")).expect(2, &[cause]).stdout, "");
    }
    let ran = sh(r"printf '3 5 4\n2 4 3\n' | pots --from 3,2 --format count");
    assert_eq!(ran.expect(2, &["stdin, line 2: --from gives pot 1"]).stdout, "4\n");
}

#[test]
fn each_row_of_a_table_starts_from_its_own_levels_in_every_format() {
    let shell = Shell::new();
    shell.write("table", "from_y,a,b,c,From X\n0,6,9,5,2\n2,3,5,4,\n,3,5,4,\n");
    for format in ["", "--format count", "--format json", "--explain"] {
        let end = if format == "--explain" { "echo" } else { "true" };
        let one_by_one = format!(
            "for row in '6 9 5 --from 2,0' '3 5 4 --from 0,2' '3 5 4 --from 0,0'; do \
             pots $row {format}; {end}; done"
        );
        assert_eq!(shell.run(&format!("pots {format} < table")).output(), sh(&one_by_one).output());
    }
    let table = "a,b,c,from_x,from_y,steps\n6,9,5,2,0,2\n";
    assert_eq!(sh("pots 6 9 5 --from 2,0 --format csv | pots --format csv").output(), table);
    let overridden = shell.run("pots --from 0,0 --format count < table").output();
    assert_eq!(overridden, "impossible\n6\n6\n");

    for (row, cause) in [("3,5,4,4", "the row gives pot 1 a level of 4"), ("3,5,4,x", "from_x = ")]
    {
        shell.write("bad", format!("a,b,c,from_x\n{row}\n")).run("pots < bad").expect(2, &[cause]);
    }
}

#[test]
fn no_hash_hides_a_level() {
    let read = |text: &str| Shell::new().write("q", text).run("pots --format csv < q");
    let answer = |row: &str| format!("a,b,c,from_x,from_y,steps\n{row}\n");
    for text in [
        "a,b,c,note,from_x,from_y\n6,9,5,try #2,2,0\n",
        "a;b;c;note;from_x\n6;9;5;# 2;2 # two steps\n",
        "a\tb\tc\tfrom_y\tnote\tfrom_x\n6\t9\t5\t0\t#2\t2\n",
        "a,b,c,try #,from_x,from_y\n6,9,5,#2,2,0\na,b,c,try #,from_x,from_y\n",
        "Case #,a,b,c,# of tries,from_x # litres\n1,6,9,5,3,2\n",
        "a b c note from_x\n6 9 5 \"#2\" 2\n",
        "a b c from_x from_y\n6 9 5 2 # two steps\n",
        "a,b,c,from_x,from_y\n6,9,5,2,# 2 steps\n",
    ] {
        assert_eq!(read(text).output(), answer("6,9,5,2,0,2"), "{text}");
    }
    for (text, cause) in [
        ("a,b,c,from_x,from_y\n6,9,5 # note,2,0\n", "line 2: a comment would hide \"2\""),
        ("a,b,c,from_x,note\n6,9,5 # x,2,\"open\n", "line 2: a comment would hide \"2\""),
        ("a,b,c,from_x,from_y\n6,9,5,2#,3\n", "line 2: a comment would hide \"3\""),
        ("a,b,c,from_x,from_y\n6,9,5,#2\n", "line 2: a comment would hide \"#2\""),
        ("a,b,c,from_x,from_y\n6,9,5,#N/A,0\n", "line 2: from_x = \"#N/A\" is not"),
        ("a b c note from_x\n6 9 5 #2 2\n", "line 2: a comment would hide \"2\""),
        ("a b c try# from_x\n6 9 5 #2 2\n", "line 1: a comment would hide \"from_x\""),
        ("name,a,b,c\n,#x,9,5\n", "line 2: a comment would hide \"#x\""),
    ] {
        assert_eq!(read(text).expect(2, &[cause]).stdout, "");
    }
    assert_eq!(read("6,9,5 # as x, c, b, a\n").output(), "a,b,c,steps\n6,9,5,\n");
}

#[test]
fn a_solver_is_given_no_row_that_starts_from_other_levels() {
    let shell = Shell::new();
    shell.write("table", "a,b,c,from_x,from_y\n3,5,5,0,\n6,9,5,2,0\n");
    shell.write("out", "1 FILL(2) impossible");
    for (command, code) in [
        ("check table out", 3),
        ("test --input table pots", 2),
        ("cases --input table", 2),
        ("cases --problem pour1 --input table", 2),
    ] {
        shell.run(&format!("pots {command}")).expect(code, &["line 3", "starts from empty pots"]);
    }
}
