//! `pots cases` and the selections.

use std::collections::BTreeSet;

use crate::oracle;
use crate::shell::{Shell, sh};

#[test]
fn each_selection_prints_its_queries() {
    assert_eq!(sh("pots cases --suite sample").output(), "3 5 4\n");
    assert_eq!(sh("pots cases").output(), sh("pots cases --suite edge").output());
    assert_eq!(sh("pots cases --suite all").output().lines().count(), 671_650);
    let own = sh(r"printf 'c,a,b\n4,3,5\n0,999,1\n4,3,5' | pots cases --input -");
    assert_eq!(own.output(), "3 5 4\n999 1 0\n3 5 4\n");
}

#[test]
fn a_seed_gives_the_same_queries_in_every_release() {
    // From SplitMix64's published outputs for seed 0: e220a8397b1dcdaf, 6e789e6aa1b965f4, ...
    let first = [0xe220_a839_7b1d_cdaf_u64, 0x6e78_9e6a_a1b9_65f4].map(|bits| bits % 1000 + 1);
    let start = format!("{} {} ", first[0], first[1]);
    assert!(sh("pots cases --random 1 --max-capacity 1000").output().starts_with(&start));
    assert_eq!(sh("pots cases --random 3 --seed 7").output(), "88 5 47\n4 75 6\n99 83 86\n");

    let drawn = sh("pots cases --random 500 --max-capacity 2 | sort -u").output();
    assert_eq!(drawn, "1 1 1\n1 2 1\n1 2 2\n2 1 1\n2 1 2\n2 2 1\n2 2 2\n");
}

#[test]
fn a_directory_gets_sorted_files_and_keeps_what_it_has() {
    let shell = Shell::new();
    shell.run("pots cases --suite small --dir d/e --answer-ext ans").expect(0, &["1222 cases"]);
    assert_eq!(shell.run("cat d/e/*.in").output(), sh("pots cases --suite small").output());
    let small = oracle::domain().filter(|&[a, b, _]| a.max(b) <= 12);
    assert_eq!(shell.run("cat d/e/*.ans").output(), small.map(oracle::answer).collect::<String>());

    shell
        .run("mkdir t; echo mine > t/002.out; pots cases --dir t")
        .expect(2, &["002.out", "--force"]);
    assert_eq!(shell.run("ls t; cat t/*").output(), "002.out\nmine\n");
    shell.run("pots cases --dir t --force; cat t/002.out").expect(0, &["1\nFILL(1)\n"]);
}

#[test]
fn no_older_case_stays_among_the_new_ones() {
    for (older, newer, to_delete) in [
        ("--random 5", "--random 2 --force", "003.in to 005.in, 003.out to 005.out"),
        ("--random 2", "--problem pour1 --random 9 --force", "002.in, 002.out"),
        ("--random 2", "--random 2 --seed 1 --answer-ext ans --force", "001.out to 002.out"),
        ("--random 3", "--random 2 --answer-ext ans --force", "003.in, 003.out"),
        ("--random 1000", "--random 2", "0001.in to 1000.in, 0001.out to 1000.out"),
    ] {
        let shell = Shell::new();
        shell.run(&format!("pots cases --dir d {older}")).expect(0, &[]);
        let state = || shell.run("ls -A d; cksum d/*").output();
        let before = state();
        let ran = shell.run(&format!("pots cases --dir d {newer}"));
        ran.expect(2, &["nothing was written", &format!("delete or move {to_delete}\n")]);
        assert_eq!(state(), before);
    }
}

#[test]
fn an_answer_stays_beside_an_input_that_does_not_change() {
    for problem in ["pots", "pour1"] {
        let shell = Shell::new();
        for extension in ["ans", "out", "ans", "out"] {
            let flags = format!("--problem {problem} --answer-ext {extension}");
            shell.run(&format!("pots cases --random 150 --dir t --force {flags}")).expect(0, &[]);
        }
        assert_eq!(shell.run("cat t/*.ans").output(), shell.run("cat t/*.out").output());
    }
    let shell = Shell::new();
    shell.run("mkdir t; echo mine > t/001.ans").output();
    let cases = "pots cases --suite sample --dir t --force";
    shell.run(cases).expect(2, &["delete or move 001.ans"]);
    shell.write("t/001.in", "3 5 2\n").run(cases).expect(2, &["delete or move 001.ans"]);
    shell.write("t/001.in", "3 5 4\n").run(cases).expect(0, &[]);
    assert_eq!(shell.run("cat t/001.ans").output(), "mine\n");
}

#[test]
fn files_that_pots_would_not_name_so_stay_beside_the_cases() {
    let shell = Shell::new();
    shell.run("mkdir d; cd d; touch 7.in 000.in +07.in mine.in 007.txt 007.in.old").output();
    shell.run("pots cases --suite sample --dir d").expect(0, &["Wrote 1 case"]);
    assert_eq!(shell.run("ls d").output().lines().count(), 8);
}

#[test]
fn conflicting_or_oversized_selections_are_refused() {
    for args in ["--suite all --random 3", "--seed 1", "--max-capacity 5", "--force"] {
        assert_eq!(sh(&format!("pots cases {args}")).expect(2, &["error"]).stdout, "");
    }
    sh("pots cases --random 5000001").expect(2, &["5000000"]);
    sh("yes 3 5 4 | pots cases --input -").expect(2, &["over 5000000 queries"]);
}

fn cases(flags: &str) -> Vec<[u32; 3]> {
    let query = |line: &str| Vec::from_iter(line.split(' ').map(|it| it.parse().unwrap()));
    let listed = sh(&format!("pots cases {flags}")).output();
    listed.lines().map(|line| query(line).try_into().unwrap()).collect()
}

#[test]
fn steps_keeps_the_queries_whose_search_takes_so_many() {
    assert_eq!(cases("--suite all --steps 196"), [[99, 100, 50], [100, 99, 50]]);
    for (flag, range) in
        [("6", 6..=6), ("4..8", 4..=8), ("..2", 0..=2), ("17..", 17..=99), ("..", 0..=99)]
    {
        let is_kept = |&[a, b, c]: &[u32; 3]| {
            a.max(b) <= 12
                && oracle::Search::new([a, b]).path(c).is_some_and(|it| range.contains(&it.len()))
        };
        assert_eq!(
            cases(&format!("--suite small --steps {flag}")),
            Vec::from_iter(oracle::domain().filter(is_kept))
        );
    }
}

#[test]
fn distinct_keeps_one_of_each_puzzle() {
    let is_least = |&[a, b, c]: &[u32; 3]| a <= b && (2..=a).all(|it| a % it + b % it + c % it > 0);
    assert_eq!(cases("--suite all --distinct"), Vec::from_iter(oracle::domain().filter(is_least)));
    let file = r"printf '10 6 8\n3 5 4\n6 10 7\n2 4 0\n1 2 0\n' | pots cases --input - --distinct";
    assert_eq!(sh(file).output(), "10 6 8\n6 10 7\n2 4 0\n");
}

#[test]
fn a_filtered_sample_is_full_or_an_error() {
    for (max, steps) in [(100, 190), (1000, 1990), (u32::MAX, 6), (u32::MAX, 8_000_000_000_u64)] {
        let flags = format!("--random 4 --max-capacity {max} --steps {steps} --distinct");
        let queries =
            BTreeSet::from_iter(cases(&flags).into_iter().map(|[a, b, c]| (a.min(b), a.max(b), c)));
        assert!(queries.len() == 4 && queries.iter().all(|it| it.1 <= max), "{queries:?}");
        let counts = sh(&format!("pots cases {flags} | pots --format count")).output();
        assert_eq!(counts, format!("{steps}\n").repeat(4));
    }
    assert_eq!(cases("--random 500 --steps 196").len(), 500);
    for (flags, cause) in [
        ("--random 2 --steps 196 --distinct", "leaves 1 query, too few"),
        ("--random 1 --steps 198", "leaves 0 queries"),
        ("--random 1 --steps 0 --max-capacity 1000", "too few"),
        ("--steps 198", "selection is empty"),
        ("--input /dev/null", "selection is empty"),
        ("--steps 8..6", "above its end"),
        ("--steps 6-8", "a range such as"),
    ] {
        assert_eq!(sh(&format!("pots cases {flags}")).expect(2, &[cause]).stdout, "");
    }
}

#[test]
fn all_goes_up_to_the_largest_capacity_given() {
    let up_to = |max| sh(&format!("pots cases --suite all --max-capacity {max}"));
    assert_eq!(up_to("12").output(), sh("pots cases --suite small").output());
    assert!(up_to("101").output().ends_with("\n101 101 100\n101 101 101\n"));
    up_to("4294967295").expect(2, &["over 5000000 queries"]);
    sh("pots cases --suite small --max-capacity 5").expect(2, &["--suite all"]);
    sh("pots cases --steps 3").expect(2, &["1 step or an even number"]);
}
