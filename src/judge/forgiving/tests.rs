//! The reader finds the slips that an answer was dressed in, and the answer under them.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use super::Slip;
use crate::judge::Verdict;
use crate::judge::output::Output;
use crate::judge::problem::Problem;
use crate::{Plan, Pot, Query};

/// The verdict, and if the reader says anything, the slips and the mended verdict.
fn read(problem: Problem, query: Query, output: &str) -> (Verdict, Option<(Vec<Slip>, Verdict)>) {
    let judged = Output::new(problem).judge(query, output.as_bytes()).unwrap().unwrap();
    let mending =
        judged.cause.mending().map(|it| (it.slips.keys().copied().collect(), it.verdict()));
    (judged.record.verdict(), mending)
}

type Dress = (Slip, fn(&str) -> String);

/// Any of these go together, in this order.
const DRESSES: [Dress; 8] = [
    (Slip::Count, |it| if it.starts_with(char::is_numeric) { format!("+{it}") } else { it.into() }),
    (Slip::WordForImpossible, |it| it.replace("impossible", "No solution.").replace("-1", "NO")),
    (Slip::TextInside, |it| it.replace("\nPOUR", "\n-> 3 0\nPOUR")),
    (Slip::Spelling, |it| it.replace("FILL(", "fill ").replace(',', " , ")),
    (Slip::Verb, |it| it.replace("DROP", "EMPTY")),
    (Slip::TextBefore, |it| format!("请输入 3 numbers：\n0 0\n{it}")),
    (Slip::TextAfter, |it| format!("{it}time: 0.25 s\n")),
    (Slip::Twice, |it| it.repeat(2)),
];

proptest! {
    #![proptest_config(crate::seeded(10_000))]

    #[test]
    fn any_mix_of_slips_is_named_and_mends_to_the_bare_verdict(
        problem in select(&Problem::ALL[..]),
        [a, b, c] in [2..30_u32, 2..30, 1..30],
        wrong in proptest::option::of(0..20_u64),
        dresses in subsequence(&DRESSES[..], 0..=DRESSES.len()),
    ) {
        let query = Query::new(a, b, c).unwrap();
        let mut bare = Vec::new();
        let cycle = |len| (len > 0).then(|| Plan::new(query.capacities(), Pot::One, len));
        problem.write_answer(&mut bare, wrong.map_or(crate::solve(query), cycle)).unwrap();
        let mut output = String::from_utf8(bare).unwrap();
        let (verdict, nothing) = read(problem, query, &output);
        prop_assert_eq!(nothing, None);

        let mut slips = Vec::new();
        for (slip, dress) in dresses {
            let dressed = dress(&output);
            slips.extend((dressed != output).then_some(slip));
            output = dressed;
        }
        slips.sort();
        let expected = (!slips.is_empty()).then_some((slips, verdict));
        prop_assert_eq!(read(problem, query, &output).1, expected, "{}", output);
    }

    #[test]
    fn no_text_makes_it_panic_or_changes_a_verdict(
        problem in select(&Problem::ALL[..]),
        words in vec(select(&["FILL(2)", "fill", "POUR", "(", ")", ",", "1", "2", "-", "1.", "é", "：", "\n", " ", "impossible", "x"][..]), 0..14),
    ) {
        // Some of these texts are the right answer, and many more can be mended into it.
        let output = words.concat();
        let right = if problem == Problem::Pots { &["1", "FILL(2)"][..] } else { &["1"] };
        let is_right = output.split_whitespace().eq(right.iter().copied());
        let (verdict, mending) = read(problem, Query::new(3, 5, 5).unwrap(), &output);
        prop_assert_eq!(verdict == Verdict::Accepted, is_right, "{}", output);
        prop_assert!(!is_right || mending.is_none());
    }
}

#[test]
fn it_says_nothing_where_it_cannot_tell() {
    for (problem, output) in [
        (Problem::Pots, "6\n"),
        (Problem::Pots, "this is not impossible\n"),
        (Problem::Pots, "Note: this is not impossible\n"),
        (Problem::Pots, "found: no\n"),
        (Problem::Pots, "parent = -1\n"),
        (Problem::Pots, "Error: no solution file found\n"),
        (Problem::Pots, "2\nFILL(3)\nPOUR(2,1)\n"),
        (Problem::Pots, "2\nFILL(2)\nVERSER(2,1)\n"),
        (Problem::Pots, "FILL(2)\nmove 2 to 1\n"),
        (Problem::Pots, "6\nFILL(2)\nPOUR(2,1)\n"),
        (Problem::Pour1, "6\n8\n"),
        (Problem::Pour1, "6 8\n"),
    ] {
        assert_eq!(read(problem, Query::new(3, 5, 4).unwrap(), output).1, None, "{output}");
    }
}

#[test]
fn an_answer_is_twice_there_whatever_the_spacing_but_a_sequence_may_repeat_itself() {
    let slips = |c, output| read(Problem::Pots, Query::new(2, 4, c).unwrap(), output).1;
    let twice = Some((vec![Slip::Twice], Verdict::Accepted));
    assert_eq!(slips(2, "\n\n1\r\nFILL(1)\r\n\r\n1\r\nFILL(1)"), twice);
    assert_eq!(slips(2, "1\nFILL(1)1\nFILL(1)"), twice);
    assert_eq!(slips(3, "impossibleimpossible"), twice);
    for rounds in ["FILL(1)\nPOUR(1,2)\nFILL(1)\nPOUR(1,2)\n", "fill 1\npour 1 2\nfill 1\npour 1 2"]
    {
        let (found, verdict) = slips(4, rounds).unwrap();
        assert!(!found.contains(&Slip::Twice) && verdict == Verdict::NotShortest, "{rounds}");
    }
}

#[test]
fn impossible_is_read_after_a_prompt_on_its_line() {
    for prompt in ["Enter A B C: ", "请输入：", "Case #1: ", "a, b, c? ", ">"] {
        let output = format!("{prompt}impossible\n");
        for (c, verdict) in [(3, Verdict::Accepted), (2, Verdict::FalseImpossible)] {
            let (_, mending) = read(Problem::Pots, Query::new(2, 4, c).unwrap(), &output);
            assert_eq!(mending, Some((vec![Slip::TextBefore], verdict)), "{output}");
        }
    }
}

/// A reader that looked over its whole line for each word would take many minutes here.
#[test]
fn a_line_of_a_megabyte_is_read_to_its_end() {
    let output = format!("1\nFILL(2)\n{}{}", " ".repeat(500_000), "x 7 ".repeat(125_000));
    let (_, mending) = read(Problem::Pots, Query::new(3, 5, 5).unwrap(), &output);
    assert_eq!(mending, Some((vec![Slip::TextAfter], Verdict::Accepted)));
}
