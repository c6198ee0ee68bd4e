//! `pots solve`, query files, help and the manual.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::json;
use sha2::{Digest, Sha256};

use crate::oracle;
use crate::shell::{Shell, data, json, sh};

#[test]
fn all_answers_match_the_published_solvers() {
    let shell = Shell::new();
    let digests = data("digests.txt");
    let mut all = Sha256::new();
    for row in 1..=100 {
        let queries = oracle::domain().filter(|query| query[0] == row);
        shell.write("row", queries.map(|[a, b, c]| format!("{a} {b} {c}\n")).collect::<String>());
        let answers = shell.run("pots < row").output();
        let digest = format!("\n{row} {:x}\n", Sha256::digest(&answers));
        assert!(digests.contains(&digest), "an answer with A = {row} differs");
        all.update(answers);
    }
    assert!(digests.contains(&format!("\nall {:x}\n", all.finalize())));
}

#[test]
fn every_way_to_ask_gives_the_same_answer() {
    let shell = Shell::new();
    shell.write("q", "3 5 4\n");
    let ways = ["3 5 4", "solve 3 5 4", "--format judge 3 5 4", "< q", "solve < q", "--input q"];
    for way in ways.into_iter().chain(["--input - < q", "3.0 5 4"]) {
        assert_eq!(shell.run(&format!("pots {way}")).output(), oracle::answer([3, 5, 4]), "{way}");
    }
}

#[test]
fn the_formats_agree_with_the_search() {
    for query @ [a, b, c] in [[3, 5, 5], [3, 5, 0], [3, 5, 6], [2, 4, 3], [5, 3, 4], [301, 7, 150]]
    {
        let path = oracle::Search::new([a, b]).path(c);
        let print = |format| sh(&format!("pots {a} {b} {c} --format {format}")).output();
        let steps = path.as_ref().map(Vec::len);
        let answer = oracle::answer(query);
        let object = json!({"a": a, "b": b, "c": c, "steps": steps, "operations": path});
        assert_eq!(print("json"), format!("{object}\n"));
        assert_eq!(print("count"), answer.split_inclusive('\n').next().unwrap());
        assert_eq!(print("judge"), answer);
        let cell = steps.map(|steps| steps.to_string()).unwrap_or_default();
        assert_eq!(print("csv"), format!("a,b,c,steps\n{a},{b},{c},{cell}\n"));
    }
}

#[test]
fn a_table_is_a_query_file_of_its_own_queries() {
    let shell = Shell::new();
    let queries = "2 4 3\n3 5 0\n3 5 4\n4294967295 4294967294 2147483647\n";
    shell.write("q", queries);
    for from in ["", "--from 0,0"] {
        let table = shell.run(&format!("pots --format csv {from} < q | tee table")).output();
        assert_eq!(shell.run("pots cases --input table").output(), queries);
        assert_eq!(shell.run(&format!("pots --format csv {from} < table")).output(), table);
    }
    assert_eq!(sh("pots --format csv | pots --format csv").output(), "a,b,c,steps\n");
    for bad in ["0 5 4", "3 5 4 --from 9,9", "--input absent"] {
        assert_eq!(sh(&format!("pots --format csv {bad}")).expect(2, &[]).stdout, "");
    }
}

#[test]
fn a_table_is_the_same_for_pour1() {
    let sample = "pots cases --problem pour1 --suite sample";
    let to_table = format!("{sample} | pots --problem pour1 --format csv");
    assert_eq!(sh(&to_table).output(), "a,b,c,steps\n5,2,3,2\n2,3,4,\n");
    let back = sh(&format!("{to_table} | pots cases --problem pour1 --input -"));
    assert_eq!(back.output(), sh(sample).output());
}

#[test]
fn the_input_is_never_also_the_output() {
    let shell = Shell::new();
    let table = "a,b,c,steps\n3,5,4,6\n";
    shell.write("f", table).run("ln f hard; ln -s f soft").output();
    for input in ["--input f", "--input hard", "--input soft", "< f", "--input /dev/stdin < f"] {
        let ran = shell.run(&format!("ulimit -f 100; pots --format csv {input} >> f"));
        ran.expect(2, &["is also the output"]);
        assert_eq!(shell.run("cat f").output(), table);
    }
    // A terminal is both, and so is this device.
    shell.run("pots < /dev/null > /dev/null").output();
}

#[test]
fn a_table_streams() {
    let first_rows = sh("yes 3 5 4 2>/dev/null | pots --format csv | head -3").output();
    assert_eq!(first_rows, "a,b,c,steps\n3,5,4,6\n3,5,4,6\n");
}

#[test]
fn query_files_read_as_people_save_them() {
    let shell = Shell::new();
    for case in json(&data("queries.json"))["cases"].as_array().unwrap() {
        let name = &case["name"];
        let text = case["text"].as_str().unwrap();
        let marked = format!("\u{feff}{text}");
        let bytes = match case["encoding"].as_str() {
            None => text.into(),
            Some("utf-8-sig") => marked.into_bytes(),
            Some("utf-16") => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Some(other) => panic!("unknown encoding {other}"),
        };
        let ran = shell.write("q.txt", bytes).run("pots --input q.txt --format json");
        if let Some(line) = case["error_line"].as_u64() {
            ran.expect(2, &[&format!("error: q.txt, line {line}: ")]);
        } else {
            let stdout = match case["first_skipped_line"].as_u64() {
                Some(line) => ran.expect(0, &[&format!("the first on line {line}\n")]).stdout,
                None => ran.output(),
            };
            let answers: Vec<_> = stdout.lines().map(json).collect();
            let read: Vec<_> = answers.iter().map(|it| [&it["a"], &it["b"], &it["c"]]).collect();
            assert_eq!(json!(read), case["queries"], "{name}");
        }
    }
}

#[test]
fn one_note_counts_the_rows_that_a_table_skips() {
    let shell = Shell::new();
    let table = "Title\nname,a,b,c\nAda,3,5,5\n\n# remark\nBob,,,\n,,,\nCy,2,4,3\nTotal,5,9,8\n";
    shell.write("q", table).write("out", "1 FILL(2) impossible");
    let note = "note: q: skipped 3 rows (headings, totals or empty rows), the first on line 6\n";
    let solved = shell.run("pots --input q --format count 2>&1").output();
    assert_eq!(solved, format!("1\nimpossible\n{note}"));
    for command in ["cases", "cases --problem pour1", "test"] {
        let solver = if command == "test" { "pots" } else { "" };
        let ran = shell.run(&format!("pots {command} --input q {solver}"));
        assert_eq!(ran.expect(0, &[]).stderr, note, "{command}");
    }
    assert_eq!(shell.run("pots check q out").stderr, "ok accepted: 2 answers\n");
}

#[test]
fn a_markdown_table_is_read_by_its_bars() {
    let read = |text: &str| Shell::new().write("q", text).run("pots --format count < q");
    for rule in ["|---|", "| --- | ---: | :-: |", "|:--|:--|--:|", "--- | --- | ---", "| - | - |"] {
        for (header, row) in [
            ("| a | b | c |", "| 3 | 5 | 4 |"),
            ("|c|a|b|", "|4|3|5"),
            ("a | b | c", "3 | 5 | 4"),
            ("| # | full name | a | b | c |", "| #1 | Ada, or A. L. | 3 | 5 | 4 |"),
            ("| x | y | age | a | b | c | steps |", "| | | 7 | 3 | 5 | 4 | 6 |"),
            ("| x | a | b | c | note |", r"| 1 \| 2 | 3 | 5 | 4 | |"),
        ] {
            let text = format!("# Puzzles\n\n{header}\n{rule}\n{row}\n");
            assert_eq!(read(&text).output(), "6\n", "{text}");
        }
    }
    let below_a_row = |row| read(&format!("| a | b | c | steps |\n|---|\n| 3 | 5 | 4 |\n{row}\n"));
    below_a_row("3 | 5 | 4 | 6").expect(2, &["line 4: the header begins with |"]);
    below_a_row("| 3 | - | 4 |").expect(2, &["line 4: b = \"-\""]);
    below_a_row("| - | - | - |").expect(0, &["skipped 1 row", "line 4"]);
}

#[test]
fn a_bad_line_is_named_after_the_earlier_answers() {
    let ran = sh(r"printf '3 5 4\r\n\r\n3 \033[2J 4\n2 4 3' | pots --format count 2>&1");
    ran.expect(2, &["6\nerror: stdin, line 3: b = \"\\u{1b}[2J\" is not a number"]);
    sh(r"printf 'a,b,c\n#N/A,5,4\n' | pots").expect(2, &["line 2", "#N/A"]);
    sh(r"printf 'name,a,b,c\nx;3;5;4\n' | pots").expect(2, &["line 2", "only \",\" separates"]);
    sh("yes | tr -d '\\n' | pots").expect(2, &["line 1: the line is longer than 65536 bytes"]);
    sh("pots --input absent").expect(2, &["cannot open absent"]);
}

#[test]
fn a_spreadsheets_own_file_is_told_to_become_csv() {
    // The beginnings of two zip files, as `.xlsx` and `.ods` are, and of an `.xls` file.
    let zips = [&b"PK\x03\x04\x14\0\x06\0"[..], b"PK\x03\x04\n\0\0\0 1 2"];
    for bytes in zips.into_iter().chain([&b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0"[..]]) {
        Shell::new().write("q", bytes).run("pots --input q").expect(2, &["a spreadsheet as CSV"]);
    }
}

#[test]
fn a_quoted_cell_may_hold_line_breaks_but_hides_no_row_by_a_slip() {
    let read = |rows: &str| {
        Shell::new().write("q", format!("a,b,c,note\n{rows}")).run("pots --format count < q")
    };
    let note = "\"see \"\"#2\"\"\r\n\r\n# or\n1,1,1\n\"";
    assert_eq!(read(&format!("3,5,4,{note}\n3,5,5,{note}")).output(), "6\n1\n");
    read(&format!("3,5,4,{note}\n3,x,5")).expect(2, &["line 7: b ="]);
    for rest in ["", "2,4,3,\n", "2,4,3,\n6,9,5,\"six\n", "2,4,3,\n6,9,5,\"six\"\n"] {
        read(&format!("3,5,4,\"five\n{rest}")).expect(2, &["line 2: a quoted cell is not closed"]);
    }
    sh("(echo '3,5,\"4'; yes '') | pots")
        .expect(2, &["line 1: with its quoted cell", "65536 bytes"]);
}

#[test]
fn bare_quotation_marks_hide_no_row_and_shift_no_column() {
    let read = |text: &str| Shell::new().write("q", text).run("pots --format count < q");
    for (text, line) in [
        ("note,a,b,c\n\",3,5,4\n\nWeek 2,,,\nx,1,1,1\n\",2,4,3\n", 2),
        ("note a b c\n\" 3 5 4\n\" 2 4 3\n", 2),
        ("note,a,b,c\n\",3,5,4\n\",,,\n", 2),
        ("a,b,c,note\n3,5,4,\"\n2,4,3,12\"\n", 2),
        ("a,b,c,note\n3,5,4,\"\n2,x,3,\"\n", 2),
        ("a,b,c,note\n,,,\"\n2,4,3,\"\n", 2),
        ("a,b,c,\"note\n3,5,4,12\"\n", 1),
        ("1 1 1\n\"# note\n3 5 4\"\n", 2),
    ] {
        read(text).expect(2, &[&format!("line {line}: "), "If they are rows", "the cell's text"]);
    }
    read("name\tclass\ta\tb\tc\tsteps\n\"\t\"\t3\t5\t4\t6\n").expect(2, &["line 2: two bare"]);
    for text in [
        "note,a,b,c\n\"\"\"\",3,5,4\n\"\"\"\",3,5,5\n",
        "note,a,b,c\n\"Week\n1\",,,\n\"easy\nsix steps\",3,5,4\n\",\",3,5,5\n",
        "a，b，c，note\n3，5，4，\"easy\nsix steps\"\n3，5，5，12\"\n",
    ] {
        assert_eq!(read(text).expect(0, &[]).stdout, "6\n1\n", "{text}");
    }
}

#[test]
fn a_header_with_other_names_is_told_which_to_use() {
    let read = |text: &str| Shell::new().write("q", text).run("pots < q");
    let rule = "a header must name the columns a, b and c";
    read("Pot A,Pot B,Target\n3,5,4\n").expect(2, &["line 1: \"Pot A,Pot B,Target\"", rule]);
    read("My pots\n\"Pot 1\";\"Pot 2\";Goal\n3;5;4\n").expect(2, &["line 2", rule]);
    for text in [",x,y,z\n0,3,5,4\n", "a b\n"] {
        read(text).expect(2, &["line 1", rule]);
    }
    for (mistyped, cause) in [
        ("3 -5 -4\n", "b = \"-5\" is negative"),
        ("x 5 4\n", "a = \"x\" is not a number"),
        ("a b c\nx y z\n", "a = \"x\" is not a number"),
    ] {
        read(mistyped).expect(2, &[cause]).without(&[rule]);
    }
}

#[test]
fn a_comment_in_pour1s_input_is_named_as_the_fault() {
    let shell = Shell::new();
    shell.write("counted", "# two cases\n2\n5 2 3\n2 3 4\n").write("lines", "# one\n5 2 3\n");
    for command in ["solve", "cases", "test"] {
        let solver = if command == "test" { "true" } else { "" };
        shell
            .run(&format!("pots {command} --problem pour1 --input counted {solver}"))
            .expect(2, &["line 1", "starts a comment"])
            .without(&["add --problem"]);
    }
    shell.run("pots cases --input counted").expect(2, &["line 2", "add --problem pour1"]);
    assert_eq!(shell.run("pots cases --problem pour1 --input lines").output(), "1\n5\n2\n3\n");
    let short_row = r"printf 'a,b,c\n5\n' | pots cases --problem pour1 --input -";
    sh(short_row).expect(2, &["line 2: b is missing"]).without(&["add --problem"]);
}

#[test]
fn bad_arguments_name_the_cause() {
    for (args, cause) in [
        ("0 5 4", "a capacity must be at least 1"),
        ("3 -5 4", "negative"),
        ("3 4294967296 4", "4294967295"),
        ("3 5", "<C>"),
        ("3 5 4 --input q", "cannot be used with"),
        ("slove 3 5 4", "solve"),
    ] {
        assert_eq!(sh(&format!("pots {args}")).expect(2, &[cause]).stdout, "");
    }
}

#[test]
fn arguments_are_echoed_as_text() {
    for args in
        ["$x", "x$x", "--$x", "3 5 $x", "test --suite $x y", "check --$x", "test ./$x --batch=$x"]
    {
        let ran =
            sh(&format!(r#"x=$(printf '\033]0;t\007\r\302\233'); CLICOLOR_FORCE=1 pots {args}"#));
        assert!(ran.code >= 2 && ran.stderr.contains(r"\u{1b}]0;t\u{7}\r\u{9b}"), "{ran:?}");
        assert!(
            !ran.stderr.contains("\x1b]") && !ran.stderr.contains(['\x07', '\r', '\u{9b}']),
            "{ran:?}"
        );
    }
}

#[test]
fn a_waiting_program_gets_each_answer() {
    let shell = Shell::new();
    let mut command = shell.command("exec pots --format count");
    let mut pots = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut answers = BufReader::new(pots.stdout.take().unwrap()).lines();
    for (query, answer) in [("3 5 4\n", "6"), ("2 4 3\r\n# more\n", "impossible"), ("1 1 1\r", "1")]
    {
        pots.stdin.as_mut().unwrap().write_all(query.as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), answer);
    }
    assert!(pots.wait().unwrap().success());
}

#[test]
fn a_huge_answer_streams_and_a_closed_pipe_ends_it_quietly() {
    let script =
        "{ pots 4294967295 4294967294 2147483647; echo $? > status; } | head -2; cat status";
    assert_eq!(sh(script).output(), "8589934586\nFILL(1)\n0\n");
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    for args in ["3 5 4", "3 5 4 --explain", "man", "completions bash", "--help"] {
        sh(&format!("pots {args} > /dev/full")).expect(2, &["No space left"]);
    }
}

#[test]
fn explanations_fit_a_terminal() {
    for query in ["1 1 1", "100 99 50", "1 4294967295 7", "4294967295 4294967294 2147483647"] {
        let chart = sh(&format!("pots {query} --explain")).output();
        assert!(chart.lines().all(|line| line.len() < 80), "{chart}");
        assert!(chart.lines().count() < 210, "{chart}");
        assert_eq!(chart.contains("left out"), query.starts_with('4'), "{chart}");
    }
    sh("pots 6 9 5 --explain").expect(0, &["multiples of 3"]);
    sh("pots 3 5 6 --explain").expect(0, &["neither pot can hold 6"]);
}

#[test]
fn the_first_help_has_the_flags_of_the_default_command() {
    let manual = sh("pots man").output().replace(r"\-", "-");
    let options = manual.split(".SH ").find(|section| section.starts_with("OPTIONS")).unwrap();
    let helps = ["-h", "--help", "help"].map(|it| sh(&format!("pots {it}")).output());
    let helps = helps.iter().map(|help| help.split_once("Examples:").unwrap().0);
    for text in helps.chain([options]) {
        for word in ["--input", "--from", "--format", "json", "--explain", "--problem"] {
            assert!(text.contains(word), "{word} is not in:\n{text}");
        }
    }
}

#[test]
fn help_completions_and_the_manual_cover_the_flags() {
    sh("pots --help").expect(0, &["Examples:", "pots 3 5 4"]);
    let pages = ["man", "completions bash", "completions zsh", "completions fish"];
    let pages =
        pages.map(|it| sh(&format!("pots {it}")).output().replace(r"\-", "-").replace("-l ", "--"));
    let manual = std::fs::read_to_string(format!("{}/docs/cli.md", crate::shell::ROOT)).unwrap();
    for command in ["solve", "check", "cases", "test", "report", "generate"] {
        let help = sh(&format!("pots {command} --help")).expect(0, &["Examples:"]).stdout;
        let flags =
            help.lines().filter_map(|line| line.strip_prefix("      --")?.split(' ').next());
        let flags = Vec::from_iter(flags.map(|name| format!("--{name}")));
        assert!(!flags.is_empty(), "{help}");
        for (flag, page) in
            flags.iter().flat_map(|flag| pages.iter().chain([&manual]).map(move |it| (flag, it)))
        {
            assert!(page.contains(flag), "{flag} of {command} is not in:\n{page}");
        }
    }
}
