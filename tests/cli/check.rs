//! `pots check` under each protocol.

use crate::shell::{Shell, data, json};

fn with_files() -> Shell {
    let shell = Shell::new();
    shell.write("in", "3 5 5\n").write("right", "1\nFILL(2)\n").write("wrong", "impossible\n");
    shell.write("junk", "<\u{65e0}>\n").write("empty", "\n");
    shell
}

#[test]
fn each_verdict_has_its_status_in_each_protocol() {
    let shell = Shell::new();
    for case in json(&data("verdicts.json"))["cases"].as_array().unwrap() {
        let [query, output, verdict] =
            ["query", "output", "verdict"].map(|it| case[it].as_str().unwrap());
        let (testlib, prefix, kattis) = match verdict {
            "accepted" => (0, "ok", 42),
            "malformed" | "count-mismatch" => (2, "wrong output format", 43),
            _ => (1, "wrong answer", 43),
        };
        shell.write("in", query).write("out", output);
        let ran = shell.run("pots check in out").expect(testlib, &[]);
        assert!(
            ran.stdout.is_empty() && ran.stderr.starts_with(&format!("{prefix} {verdict}")),
            "{ran:?}"
        );
        shell
            .run("pots < in > ans; pots check --protocol kattis in ans . < out")
            .expect(kattis, &[]);
        assert!(shell.run("cat judgemessage.txt").output().starts_with(verdict));
        assert_eq!(shell.run("pots check --protocol hustoj in ans out"), ran);
    }
}

#[test]
fn faults_on_the_jurys_side_never_blame_the_solver() {
    let shell = with_files();
    shell.write("bad", "3 5\n").write("later", "3 5 5\n3 x 4\n");
    for (args, cause) in [
        ("", "<INPUT>"),
        ("in", "<OUTPUT>"),
        ("in right right report -html", "wrong arguments"),
        ("--protocol cms in right", "cms"),
        ("absent right", "cannot open absent"),
        ("bad right", "bad, line 1"),
        ("later right", "later, line 2"),
        ("empty right", "no query"),
        ("in right wrong", "answer in wrong is wrong"),
        ("in junk wrong", "answer in wrong is wrong"),
        ("in right empty", "ANSWER is empty"),
        ("in right /dev/null", "ANSWER is empty"),
        ("in right empty", "leave ANSWER out, as in `pots check INPUT OUTPUT`"),
        ("in right absent", "cannot open absent"),
        ("in right right no/report", "cannot write no/report"),
        ("- -", "only one"),
        ("--protocol kattis in wrong . < right", "answer in wrong is wrong"),
        ("--protocol kattis in right < right", "wrong arguments"),
        ("--protocol kattis in right absent < right", "cannot write"),
        ("--protocol hustoj in right", "wrong arguments"),
        ("--protocol hustoj in right ''", "wrong arguments"),
        ("--protocol hustoj in right right right", "wrong arguments"),
        ("--protocol hustoj in wrong right", "answer in wrong is wrong"),
    ] {
        let ran = shell.run(&format!("pots check {args}")).expect(3, &[cause]);
        assert!(ran.stderr.starts_with("FAIL "), "{ran:?}");
    }
}

#[test]
fn optional_files_and_stdin() {
    let shell = with_files();
    for args in ["in right ''", "in - < right", "- right < in"] {
        shell.run(&format!("pots check {args}")).expect(0, &["ok accepted"]);
    }
    shell.run("pots check in absent").expect(2, &["wrong output format", "absent"]);
    let flags = "case_sensitive -x --other float_tolerance 1e-6";
    shell.run(&format!("pots check --protocol kattis in empty . {flags} < right")).expect(42, &[]);
    let utf16: Vec<u8> =
        "\u{feff}1\r\nFILL(2)\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    shell.write("utf16", utf16).run("pots check in utf16").expect(0, &[]);
}

#[test]
fn a_report_file_takes_the_message() {
    let shell = with_files();
    assert_eq!(shell.run("pots check in wrong right report").expect(1, &[]).stderr, "");
    assert!(shell.run("cat report").output().starts_with("false-impossible on 3 5 5: line 1"));
    shell.run("pots check absent right right report").expect(3, &["FAIL cannot open absent"]);
    assert!(shell.run("cat report").output().starts_with("pots check: cannot open absent"));
    shell.run("pots check in junk right report -appes").expect(2, &[]);
    let element = r#"?><result outcome = "presentation-error">malformed"#;
    shell.run("cat report").expect(0, &[element, "&#60;&#26080;&#62;", "</result>"]);
}

#[test]
fn a_report_overwrites_no_answers_queries_or_other_text() {
    let shell = with_files();
    shell.run("mkdir out; for n in 1 2 3; do cp right out/$n; done").output();
    shell
        .run("pots check in out/*")
        .expect(3, &["FAIL REPORT out/3 holds", "one OUTPUT at a time"]);
    assert_eq!(shell.run("cat out/3").output(), "1\nFILL(2)\n");

    let log = "accepted: 1 answer\naccepted: 2 answers\n";
    let texts = ["impossible", "-1\n", "3 5 4\n", "a,b,c\n3,5,4\n", "Steps: 1\n", "\n", log];
    let complaints = [
        "cannot open input.txt\n",
        "cannot open in: No such file or directory (os error 2)\n",
        "error: cannot read the query\n",
        "solver.py, line 3: bad input\n",
        "malformed: cannot open input.txt\n",
        "timeout on 3 5 4\n",
        "crash on line 3: no memory\n",
        "query 1: accepted: yes\n",
        "accepted: 6\n",
    ];
    for text in texts.into_iter().chain(complaints) {
        for flag in ["", "-appes"] {
            let ran = shell.write("mine", text).run(&format!("pots check in right '' mine {flag}"));
            ran.expect(3, &["FAIL REPORT mine holds"]);
            assert_eq!(shell.run("cat mine").output(), text);
        }
    }
}

#[test]
fn a_report_is_none_of_the_other_files_by_any_name() {
    let shell = with_files();
    shell.run("ln empty hard; ln -s empty soft").output();
    for args in [
        "in right right in",
        "in right empty ./empty",
        "in empty right hard",
        "in empty right soft",
        "in - right empty < empty",
        "in absent right absent",
    ] {
        shell.run(&format!("pots check {args}")).expect(3, &["FAIL", "is also INPUT, OUTPUT or"]);
    }
    assert_eq!(shell.run("cat in empty; test ! -e absent").output(), "3 5 5\n\n");
    shell.run("pots check in /dev/null right /dev/null").expect(2, &[]);
    shell.run("pots check in right right /dev/stdout").expect(0, &["accepted: 1 answer"]);
}

#[test]
fn a_report_that_is_a_stream_adds_to_its_log() {
    let shell = with_files();
    shell.run("ln -s /dev/stderr link").output();
    for (report, number, redirect) in [
        ("/dev/stderr", 2, ">"),
        ("/dev/stderr", 2, ">>"),
        ("/dev/stdout", 1, ">"),
        ("link", 2, ">"),
        ("/dev/fd/2", 2, ">"),
        ("/dev/fd/3", 3, ">>"),
    ] {
        let check = format!("pots check in right right {report}");
        let steps = format!("echo old >&{number}; {check} && {check} && echo new >&{number}");
        let log = shell.run(&format!("rm -f log; ({steps}) {number}{redirect} log; cat log"));
        assert_eq!(log.output(), "old\naccepted: 1 answer\naccepted: 1 answer\nnew\n", "{report}");
    }
    shell.run("pots check in right '' /dev/stdout >> right").expect(3, &["is also INPUT"]);
    shell.run("pots check in right '' /dev/stdin < wrong").expect(3, &["no earlier report"]);
}

#[test]
fn every_kind_of_report_is_overwritten_by_the_next() {
    let shell = with_files();
    shell.write("bad", "3 5\n").write("two", "3 5 5\n3 5 5\n");
    for (files, code) in [
        ("in right right", 0),
        ("in wrong right", 1),
        ("in junk right", 2),
        ("in absent right", 2),
        ("two right ''", 2),
        ("two absent ''", 2),
        ("- - right", 3),
        ("absent right right", 3),
        (". right right", 3),
        ("bad right right", 3),
        ("empty right right", 3),
        ("in right empty", 3),
        ("in right wrong", 3),
    ] {
        for flag in ["", "-appes"] {
            let first = format!("pots check {files} report {flag}");
            shell.write("report", "").run(&first).expect(code, &[]);
            shell.run(&first).expect(code, &[]).without(&["REPORT report"]);
            let second = "test -s report && pots check in right right report && cat report";
            assert_eq!(shell.run(second).output(), "accepted: 1 answer\n", "{first}");
        }
    }
}

#[test]
fn hustoj_accepts_no_wrong_submission_in_either_order() {
    let shell = with_files();
    for submission in ["empty", "/dev/null", "absent", "wrong", "junk"] {
        let in_order = shell.run(&format!("pots check --protocol hustoj in right {submission}"));
        assert!(matches!(in_order.code, 1 | 2), "{submission}: {in_order:?}");
        shell.run(&format!("pots check --protocol hustoj in {submission} right")).expect(3, &[]);
    }
    shell.run("pots check --protocol hustoj in empty right").expect(3, &["INPUT ANSWER OUTPUT"]);
}

#[test]
fn polygons_options_may_stand_anywhere() {
    let shell = with_files();
    for (words, start) in [
        (&["in", "wrong", "right", "report"][..], "false-impossible"),
        (&["in", "wrong", "right", "report", "-appes"], "<?xml"),
    ] {
        for place in 0..=words.len() {
            let before = words[..place].join(" ");
            let after = words[place..].join(" ");
            let check = format!("pots check {before} --testset tests --group '' {after}");
            shell.write("report", "").run(&check).expect(1, &[]);
            assert!(shell.run("cat report").output().starts_with(start), "{check}");
        }
    }
}

#[test]
fn the_first_rejection_among_many_names_its_query() {
    let shell = Shell::new();
    shell.write("in", "3 5 5\n2 4 3\n3 5 3\n");
    for (output, code, message) in [
        ("1 FILL(2) impossible 1 FILL(1)", 0, "3 answers"),
        ("1\nFILL(2)\n0\nimpossible\n", 1, "query 2: misses-target on 2 4 3: line 3"),
        ("2\nFILL(2)\nimpossible\n1\nFILL(1)\n", 2, "query 1: count-mismatch"),
        ("1\nFILL(2)\n-1\n1\nFILL(1)\n", 2, "query 2: malformed"),
        ("1\nFILL(2)\nimpossible\nFILL(1)\n", 2, "query 2: malformed"),
        ("1\nFILL(2)\nimpossible\n", 2, "query 3: malformed"),
        ("1\nFILL(2)\nimpossible\n1\nFILL(1)\nimpossible", 2, "query 3: malformed"),
    ] {
        shell.write("out", output).run("pots check in out").expect(code, &[message]);
    }
    let all = "pots cases --suite all > all; pots < all | pots check all -";
    shell.run(all).expect(0, &["671650 answers"]);
}

#[test]
fn an_endless_output_is_refused() {
    let shell = with_files();
    for flood in ["yes ''", "echo 1; yes 'FILL(1)'", "cat /dev/zero", "yes 1 | tr -d '\\n'"] {
        shell
            .run(&format!("({flood}) | pots check in -"))
            .expect(2, &["more output than the limit"]);
    }
}
