//! Verdicts and messages: worked examples, and properties against a separately written judge.

use pots::Query;
use pots::judge::{self, Suite, Verdict};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::oracle::{self, MOVES, Search};

fn query([a, b, c]: [u32; 3]) -> Query {
    Query::new(a, b, c).unwrap()
}

fn verdict(numbers: [u32; 3], output: impl AsRef<[u8]>) -> &'static str {
    judge::check(query(numbers), output)
        .map_or_else(|it| it.verdict(), |()| Verdict::Accepted)
        .name()
}

fn message(numbers: [u32; 3], output: &str) -> String {
    judge::check(query(numbers), output).unwrap_err().message()
}

/// The table of verdicts, a row at a time.
fn expected([a, b, c]: [u32; 3], words: &[&str]) -> &'static str {
    let shortest = Search::new([a, b]).path(c).map(|path| path.len());
    let Some((&head, moves)) = words.split_first() else { return "malformed" };
    if words == ["impossible"] {
        return if shortest.is_some() { "false-impossible" } else { "accepted" };
    }
    let count = head.parse::<u64>().ok().filter(|count| count.to_string() == head);
    if count.is_none() || !moves.iter().all(|word| MOVES.contains(word)) {
        "malformed"
    } else if count != Some(moves.len() as u64) {
        "count-mismatch"
    } else if !oracle::replay([a, b], moves.iter().copied()).contains(&c) {
        "misses-target"
    } else if Some(moves.len()) != shortest {
        "not-shortest"
    } else {
        "accepted"
    }
}

#[test]
fn the_worked_examples_get_their_verdicts() {
    let file: serde_json::Value =
        serde_json::from_str(include_str!("../../data/verdicts.json")).unwrap();
    for case in file["cases"].as_array().unwrap() {
        let numbers = case["query"].as_str().unwrap().split(' ').map(|word| word.parse().unwrap());
        let numbers = numbers.collect::<Vec<u32>>().try_into().unwrap();
        assert_eq!(verdict(numbers, case["output"].as_str().unwrap()), case["verdict"], "{case}");
    }
}

#[test]
fn both_sides_of_every_tie_are_accepted() {
    let mut ties = 0;
    for (a, b) in oracle::pairs() {
        let ours = Search::new([a, b]);
        let mirrored = Search::new([b, a]);
        for c in 1..=a.max(b) {
            let other = mirrored.path(c).map(oracle::mirror);
            ties += usize::from(other != ours.path(c));
            assert_eq!(verdict([a, b, c], oracle::text(other)), "accepted", "{a} {b} {c}");
        }
    }
    assert_eq!(ties, 1756);
}

#[test]
fn a_message_gives_the_line_the_levels_the_lengths_and_an_answer() {
    assert_eq!(
        message([3, 5, 5], "\n2\r\nFILL(2)\r\n\r\nDROP(2)\r\n"),
        "line 5: after 2 steps the pots hold 0 and 0, not 5; step 1 had already left 5; \
         the shortest answer has 1 step. Step 2 is the first to waste a move: DROP(2) with 0 and 5 \
         in the pots, where it should have stopped. A correct answer: 1 FILL(2)"
    );
    let long = message([u32::MAX, u32::MAX - 1, u32::MAX / 2], "impossible");
    assert!(long.contains("8589934586 FILL(1)") && long.contains("[8589934578 more]"), "{long}");
}

#[test]
fn near_misses_get_a_hint() {
    for (output, hint) in [
        ("1\nfill(2)\n", "write FILL(2)"),
        ("1\nFILL (2)\n", "write FILL(2)"),
        ("2\nFILL(1)\nPOUR(1, 2)\n", "write POUR(1,2)"),
        ("1\nFILL(3)\n", "i = 1 or 2"),
        ("-1\n", "write impossible"),
        ("Impossible\n", "write impossible"),
        ("01\nFILL(2)\n", "for \"01\" write 1"),
        ("1\n", "no operation follows"),
        ("FILL(2)\n", "the count is missing: print 1 before"),
        ("head=0 tail=1\n1\nFILL(2)\n", "stderr"),
    ] {
        assert!(message([3, 5, 5], output).contains(hint), "{}", message([3, 5, 5], output));
    }
}

#[test]
fn the_limit_grows_with_the_shortest_answer() {
    let numbers = [400_001, 400_000, 200_000];
    let plan = pots::solve(query(numbers)).unwrap();
    let right = oracle::text(Some(plan.operations().map(|it| it.as_str()).collect()));
    assert!(right.len() > 4 << 20);
    assert_eq!(verdict(numbers, &right), "accepted");
    assert!(message([3, 5, 4], &right).contains("more output than the limit"));
    assert_eq!(verdict([3, 5, 4], format!("{}\nFILL(1)", u64::MAX)), "count-mismatch");
}

#[test]
fn a_closure_that_panics_has_crashed() {
    let report = judge::test(Suite::Small, |it| match it.c() {
        12 => std::panic::resume_unwind(Box::new("out of\nbounds")),
        _ => oracle::answer([it.a(), it.b(), it.c()]),
    });
    assert_eq!((report.total(), report.count(Verdict::Crash)), (1222, 23));
    let text = report.to_string();
    assert!(
        text.contains("the smallest seen is 1 12 12") && text.contains(r"out of\nbounds"),
        "{text}"
    );
}

const OTHER_WORDS: [&str; 10] =
    ["impossible", "0", "1", "2", "06", "+2", "fill(1)", "FILL(1)x", "POUR(1,", "\u{feff}"];

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 20_000,
        rng_seed: RngSeed::Fixed(3414),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_bytes_get_a_short_printable_rejection(
        start in prop::sample::select(&["", "1\n", "6\nFILL(2)\n", "impossible\n"][..]),
        bytes in prop::collection::vec(any::<u8>(), 0..300),
        numbers in [1..=u32::MAX, 1..=u32::MAX, 1..=u32::MAX],
    ) {
        let output = [start.as_bytes(), &bytes, b"?"].concat();
        let rejection = judge::check(query(numbers), output).unwrap_err();
        let message = rejection.message();
        prop_assert_eq!(rejection.verdict(), Verdict::Malformed);
        prop_assert!(message.len() < 1000 && !message.contains(char::is_control), "{}", message);
    }

    #[test]
    fn edited_answers_get_the_other_judges_verdict(
        numbers in [1..=14_u32, 1..=14, 0..=14],
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..2_usize, 0..40_usize), 0..3),
        mends_count: bool,
        space in prop::sample::select(&["\n", "\r\n", " ", " \t\n\n"][..]),
    ) {
        let right = oracle::answer(numbers);
        let mut words: Vec<&str> = right.lines().collect();
        for (index, removed, inserted) in edits {
            let at = index.index(words.len() + 1);
            let word = MOVES.repeat(4).into_iter().chain(OTHER_WORDS).nth(inserted);
            words.splice(at..(at + removed).min(words.len()), word);
        }
        let count = words.len().saturating_sub(1).to_string();
        if let Some(head) = words.first_mut().filter(|_| mends_count) {
            *head = &count;
        }
        let unmarked = words.strip_prefix(&["\u{feff}"]).unwrap_or(&words);
        prop_assert_eq!(verdict(numbers, words.join(space)), expected(numbers, unmarked));
    }
}
