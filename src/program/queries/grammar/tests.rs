//! The grammar's rules, beyond the files in `data/queries.json`.

use super::{Grammar, Read};

/// The queries joined by `|`, or the number of the bad line.
fn read(text: &str) -> Result<String, u64> {
    let mut grammar = Grammar::default();
    let mut queries = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        match grammar.read(line.as_bytes(), number).map_err(|bad| bad.number)? {
            Read::Nothing => {}
            Read::Query(query) => queries.push(query.to_string()),
            Read::Unclosed => return Err(number),
        }
    }
    grammar.end().map_err(|bad| bad.number)?;
    Ok(queries.join("|"))
}

const COMMENTS: [&str; 14] = [
    "#",
    "#TODO!",
    "#TODO!,,",
    "#N/A is missing",
    "# 1 2 3",
    "#1,2,3",
    "# x,1,2,3",
    "## \"open",
    "#\0",
    "# a a b c c",
    "# c < a + b",
    "#,,",
    "＃ 注",
    "# c a b are litres",
];
const FILES: [&[&str]; 6] = [
    &["3 5 4", "2 4 3"],
    &["3,5,4", "2;4;3"],
    &["Title", "c,a,b", "4,3,5", "3,2,4"],
    &["note,a,b,c", "case #1,3,5,4", "\"#2\",2,4,3"],
    &["a\tb\tc\tnote", "3\t5\t4\t\"x # y\"", "2\t4\t3"],
    &["#,b,a,c", "1,5,3,4", "2,4,2,3"],
];

#[test]
fn a_comment_changes_nothing_wherever_it_stands() {
    for (lines, comment) in FILES.iter().flat_map(|lines| COMMENTS.map(|it| (lines, it))) {
        for at in 0..=lines.len() {
            let above = lines[..at].join("\n");
            let below = lines[at..].join("\n");
            let joints = if above.is_empty() || lines[at - 1].starts_with('#') {
                &["\n"][..]
            } else {
                &["\n", "\n  ", " ", ""]
            };
            for joint in joints {
                let text = format!("{above}{joint}{comment}\n{below}");
                assert_eq!(read(&text).as_deref(), Ok("3 5 4|2 4 3"), "{text:?}");
            }
        }
    }
}

#[test]
fn only_a_comment_line_above_the_data_is_a_header() {
    for header in ["# c a b", "#c,a,b", "# columns: C A B.", "# ['c', 'a', 'b']", "\"# c, a, b\",,"]
    {
        assert_eq!(read(&format!("{header}\n4 3 5")).as_deref(), Ok("3 5 4"), "{header}");
        assert_eq!(read(&format!("3 5 4\n{header}\n2 4 3")), Err(2), "{header}");
        assert_eq!(read(&format!("{header}\nb a c\n{header}\n5 3 4")).as_deref(), Ok("3 5 4"));
    }
    assert_eq!(read("3 5 4 # c a b\n2 4 3").as_deref(), Ok("3 5 4|2 4 3"));
    assert_eq!(read("# id a b c\n1 3 5 4"), Err(2));
    assert_eq!(read("# a b c\n# c a b\n3 5 4"), Err(2));
}

#[test]
fn prose_that_ends_in_the_names_never_reorders_the_columns() {
    assert_eq!(read("# sorted by c, b, a\n3 5 4"), Err(1));
    for text in [
        "# sorted by c, b, a\n# columns: a b c\n3 5 4",
        "# columns: a b c\n# sorted by c, b, a\n3 5 4",
        "# sorted by c, b, a\nb,a,c\n5,3,4",
        "# c a b\n# sorted by a, b, c\n4 3 5",
    ] {
        assert_eq!(read(text).as_deref(), Ok("3 5 4"), "{text:?}");
    }
}

#[test]
fn nothing_that_could_be_a_query_is_skipped() {
    for (text, line) in [
        ("3 5 4\nc a b\n4 3 5", 2),
        ("a,b,c\n3,5,4\nb,a,c", 3),
        ("3 5 4 a b c\n2 4 3", 1),
        ("3 5 x y\na b c\n2 4 3", 1),
        ("7\na b c\n2 4 3", 1),
        ("words\n# more\n3 5 4", 1),
        ("words", 1),
        ("a b c\nwords\na b c", 2),
        ("a,b,c,a\n1,2,3,4", 1),
        ("3 5 # 4", 1),
        ("#N/A,5,4", 1),
        ("id,a,b,c\n#1,3,100,20", 2),
        ("id;a;b;c\n1;3;5;4\n#2;3;;20", 3),
        ("id a b c\n#1 3 100 20", 2),
        ("3,5,4\n#DIV/0!;#N/A;#N/A", 2),
        ("note,a,b,c\nx,3,#REF!,4", 2),
        ("c,pupil,a,b\n#DIV/0!,Ada,3,5", 2),
        ("id\tc\tpupil\ta\tb\n\t#N/A\tAda\t3\t5", 2),
    ] {
        assert_eq!(read(text), Err(line), "{text:?}");
    }
}

#[test]
fn a_table_may_have_headings_and_totals() {
    for row in [
        "Week 1,,,",
        "Week 1",
        "Weeks 1 to 3,,,,",
        "Week 1 # easy",
        ",,,,see below",
        "Total,5,9,7",
        " TOTALS ,5,,",
        "\"Grand Total\",5.5,9,7",
        "Total:,5,9,7",
        ",5,9,7,total",
    ] {
        let text = format!("name,a,b,c,note\n{row}\nx,3,5,4\n{row}\nTotal recall,2,4,3\n{row}");
        assert_eq!(read(&text).as_deref(), Ok("3 5 4|2 4 3"), "{row}");
    }
}

#[test]
fn no_faulty_row_or_other_header_passes_for_a_heading_or_totals() {
    for row in [
        "x,3,,",
        "x 3 5 4",
        "3 5 4",
        "x;3;5;4",
        "x,,,,3,5,4",
        "x,#N/A,#N/A,#N/A",
        ",#N/A,#N/A,#N/A",
        "x,,,#REF!",
        "x,Total,9,7",
        "name,c,a,b,Total",
        "name;c;a;b",
    ] {
        assert_eq!(read(&format!("name,a,b,c,note\nx,3,5,4\n{row}")), Err(3), "{row}");
    }
    assert_eq!(read("a,b,c\n3,5,4\nTotal,5,9,7"), Err(3));
}

#[test]
fn only_the_separator_of_a_tables_header_splits_its_rows() {
    let separators = [",", ";", "\t", "，", "；", " "];
    for own in separators {
        for other in separators.into_iter().chain(["\u{3000}", "\u{a0}"]) {
            if other == own || [own, other] == [" ", "\t"] {
                continue;
            }
            let header = ["name", "age", "a", "b", "c", "note"].join(own);
            let row = [&format!("甲{other}乙"), "7", "3", "5", "4"].join(own);
            assert_eq!(read(&format!("{header}\n{row}")).as_deref(), Ok("3 5 4"), "{row}");
        }
    }
    assert_eq!(read("name,a,b,c\n甲，3，5，4"), Err(2));
    for text in
        ["name，a,b,c\n甲,3，5，4", "a,b,c\n3，5，4\na，b，c", "name\u{3000}a b c\nx 3\u{a0}5 4"]
    {
        assert_eq!(read(text).as_deref(), Ok("3 5 4"), "{text}");
    }
}

#[test]
fn below_the_data_a_comment_may_repeat_the_order_but_not_change_it() {
    for (above, same, other) in [
        ("3 5 4", "# a b c", "# b a c"),
        ("3 5 4", "#,a,b,c", "#,b,a,c"),
        ("3 5 4", "# sorted by a, b, c", "# now in the order c a b"),
        ("# c a b\n4 3 5", "# columns: c, a, b", "# a b c"),
        ("c,a,b\n4,3,5", "# sorted by b, a, c", "# c b a"),
        ("c,name,a,b\n4,x,3,5", "# c a b", "# a c b"),
        ("#,a,b,c,note\n1,3,5,4", "#,a,b,c,note", "#,note,a,b,c"),
    ] {
        assert_eq!(read(&format!("{above}\n{same}")).as_deref(), Ok("3 5 4"), "{same}");
        let line = above.lines().count() as u64 + 1;
        assert_eq!(read(&format!("{above}\n{other}")), Err(line), "{other}");
    }
}

#[test]
fn an_error_names_the_line_that_was_meant_as_the_header() {
    for title in
        ["Puzzles", "Pots to try,,", "Pots A and B", "2024 puzzles", "Pots, week 1, Monday"]
    {
        for rest in [
            "name,a,b,c,c\nx,3,5,4,2",
            "2023,2024,a,b,c\n1,1,3,5,4",
            "x y z\n3 5 4",
            "x,y,z\nWeek 1,,\n3,5,4",
            "a,b\n3,5",
            "Pot A\tPot B\tTarget\nlitres\tlitres\tlitres\n3\t5\t4",
            "name,x,y,z,note\nAda,3,5,4,easy in six steps",
            "# sorted by c, b, a\n3 5 4",
        ] {
            assert_eq!(read(&format!("{title}\n{rest}")), Err(2), "{title}\n{rest}");
        }
    }
}
