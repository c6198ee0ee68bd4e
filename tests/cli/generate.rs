//! `pots generate`. `tests/header` has the thorough tests of the C that it writes.

use crate::oracle;
use crate::shell::{Shell, sh};

fn compiled(source: &str, max_capacity: u32) -> Shell {
    let shell = Shell::new();
    let flags = "-std=c99 -O1 -Wall -Wextra -Wconversion -pedantic -Werror -I.";
    let options = format!("--source {source} --max-capacity {max_capacity}");
    shell.run(&format!("pots generate c {options} -o pots.h")).output();
    shell.run(&format!(r#"cc {flags} "$ROOT"/examples/c/*.c -o answer"#)).output();
    shell
}

#[test]
fn a_header_agrees_with_a_search_and_refuses_larger_pots() {
    let numbers = (0..=14).chain([100, 101, 256, 257, 259, 65_537, 65_539, u32::MAX]);
    for max in [1, 12, 100] {
        let mut queries = String::new();
        let mut expected = String::new();
        for (a, b) in numbers.clone().flat_map(|a| numbers.clone().map(move |b| (a, b))) {
            let search = (a.min(b) >= 1 && a.max(b) <= max).then(|| oracle::Search::new([a, b]));
            for c in numbers.clone() {
                queries += &format!("{a} {b} {c}\n");
                expected +=
                    &search.as_ref().map_or("out of range\n".into(), |it| oracle::text(it.path(c)));
            }
        }
        for source in ["compact", "formula"] {
            let answers = compiled(source, max).write("q", &queries).run("./answer < q").output();
            assert!(answers == expected, "{source}, up to {max}");
        }
    }
}

#[test]
fn a_header_says_how_to_make_it_again() {
    let shell = Shell::new();
    for options in ["", "--max-capacity 17", "--source formula --max-capacity 4294967295"] {
        let header = shell.run(&format!("pots generate c {options}")).output();
        let command = header.split_once("again:").unwrap().1.lines().next().unwrap();
        assert_eq!(shell.run(&format!("{command}; cat pots.h")).output(), header);
    }
}

#[test]
fn a_file_is_written_only_if_its_bytes_would_change() {
    let shell = Shell::new();
    let is_written = |options: &str| {
        let age = "touch -t 200001010000 pots.h before";
        let script = format!("{age}; pots generate c {options} && find pots.h -newer before");
        !shell.run(&script).output().is_empty()
    };
    assert!(is_written("--source formula --max-capacity 20 -o pots.h"));
    assert!(!is_written("--source formula --max-capacity 20 -o pots.h"));
    // This header is just as long.
    assert!(is_written("--source formula --max-capacity 21 -o pots.h"));
}

#[test]
fn a_fifo_is_refused_without_being_read() {
    sh("mkfifo h && pots generate c -o h").expect(2, &["not a regular file"]);
}

#[test]
fn the_default_source_is_the_table() {
    assert_eq!(sh("pots generate c").output(), sh("pots generate c --source compact").output());
}

/// The bytes are computed here as docs/compact-table.md defines them.
#[test]
fn the_bytes_are_those_specified() {
    let entry = |smaller: u32, larger: u32| {
        let both = smaller + larger;
        let gcd = oracle::gcd(smaller, larger);
        (1..).find(|&w| w * smaller % both == gcd && oracle::gcd(w, both) == 1).unwrap()
    };
    let shell = Shell::new();
    for max in [1, 12, 100] {
        let pairs = (1..=max).flat_map(|larger| (1..=larger).map(move |smaller| (smaller, larger)));
        let expected = Vec::from_iter(pairs.map(|(smaller, larger)| entry(smaller, larger) as u8));
        for destination in ["-o table", "> table", "-o - > table"] {
            shell.run(&format!("pots generate bin --max-capacity {max} {destination}")).output();
            assert_eq!(std::fs::read(shell.path("table")).unwrap(), expected);
        }
    }
}

#[test]
fn bytes_are_not_written_to_a_terminal() {
    // Opening this device makes a new pseudo-terminal.
    for options in ["", "-o -"] {
        sh(&format!("pots generate bin {options} > /dev/ptmx")).expect(2, &["add -o FILE"]);
    }
    sh("pots generate bin -o table > /dev/ptmx").output();
}

#[test]
fn bad_arguments_write_nothing() {
    for (args, cause) in [
        ("c --max-capacity 0 -o h", "0 is not in 1.."),
        ("c --max-capacity 101 -o h", "--source formula"),
        ("bin --max-capacity 101 -o h", "limit of 100"),
        ("c --source formula --max-capacity 4294967296 -o h", "4294967295"),
        ("bin --source formula -o h", "no table"),
        ("adapter -o h", "--language c, python or java"),
        ("adapter --language go -o h", "possible values: c, python, java"),
        ("adapter --language c --source formula -o h", "cannot be used with"),
        ("adapter --language c --max-capacity 5 -o h", "cannot be used with"),
        ("c --language c -o h", "--language is for `pots generate adapter`"),
        ("c -o absent/h", "cannot write absent/h"),
        ("c -o .", "not a regular file"),
    ] {
        assert_eq!(sh(&format!("pots generate {args} || ls -A")).expect(0, &[cause]).stdout, "");
    }
}
