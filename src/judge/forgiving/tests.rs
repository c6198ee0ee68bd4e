//! The reader finds the slips that an answer was dressed in, and the answer under them.

use std::collections::BTreeSet;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::Sort;
use crate::judge::Verdict;
use crate::judge::output::Output;
use crate::judge::problem::Problem;
use crate::{Operation, Position, Query};

/// The verdict, and if the reader says anything, the slips and the mended verdict.
fn read(
    problem: Problem,
    query: Query,
    output: &str,
) -> (Verdict, Option<(BTreeSet<Sort>, Verdict)>) {
    let judged = Output::new(problem).judge(query, output.as_bytes()).unwrap().unwrap();
    let mending = judged.cause.mending();
    (
        judged.record.verdict(),
        mending.map(|it| (it.slips.iter().map(|it| it.sort).collect(), it.verdict())),
    )
}

/// A shortest answer, or moves at random; `None` is "impossible". Every move changes something, as
/// in any search's answer, since only that tells forwards from backwards.
fn answer() -> impl Strategy<Value = (Query, Option<Vec<Operation>>)> {
    ([2..30_u32, 2..30, 1..30], 0..4, vec(any::<Index>(), 2..20)).prop_map(
        |([a, b, c], kind, picks)| {
            let query = Query::new(a, b, c).unwrap();
            let mut position = Position::start(query);
            let wander = |pick: &Index| {
                let moves = Operation::ALL.into_iter().filter(|&it| position.after(it) != position);
                let operation = *pick.get(&Vec::from_iter(moves));
                position = position.after(operation);
                operation
            };
            (
                query,
                match kind {
                    0 => None,
                    1 => Some(picks.iter().map(wander).collect()),
                    _ => crate::solve(query).map(|plan| plan.operations().collect()),
                },
            )
        },
    )
}

type Dress = fn(&str) -> String;

#[derive(Clone, Debug)]
struct Outfit {
    before: Option<&'static str>,
    between: Option<&'static str>,
    after: Option<&'static str>,
    impossible: Option<&'static str>,
    count: Option<Sort>,
    spelling: Option<Dress>,
    drop: Option<&'static str>,
    is_reversed: bool,
}

fn outfit() -> impl Strategy<Value = Outfit> {
    let maybe = |texts: &'static [&'static str]| proptest::option::weighted(0.4, select(texts));
    let counts = &[Sort::CountMissing, Sort::CountMisplaced, Sort::CountOff, Sort::CountSpelling];
    const SPELLINGS: &[Dress] = &[
        str::to_lowercase,
        |it| it.replace('(', " ("),
        |it| it.replace(['(', ','], " ").replace(')', ""),
    ];
    (
        maybe(&["Enter A B C: ", "0 0\n", "Case 1: ", "请输入：\n"]),
        maybe(&["-> 3 0\n", "---\n"]),
        maybe(&["0 0\n", "time: 0.25 s\n", "=====\n"]),
        maybe(&["Impossible", "IMPOSSIBLE", "no solution", "NO"]),
        proptest::option::of(select(&counts[..])),
        proptest::option::weighted(0.4, select(SPELLINGS)),
        maybe(&["EMPTY", "DRAIN"]),
        proptest::bool::weighted(0.3),
    )
        .prop_map(
            |(before, between, after, impossible, count, spelling, drop, is_reversed)| Outfit {
                before,
                between,
                after,
                impossible,
                count,
                spelling,
                drop,
                is_reversed,
            },
        )
}

/// The output, and the slips that went into it.
fn dress(
    problem: Problem,
    query: Query,
    answer: Option<&[Operation]>,
    outfit: &Outfit,
) -> (String, BTreeSet<Sort>) {
    let (statement, mut slips) = (problem.statement(), BTreeSet::new());
    let mut wear = |sort, text: Option<&'static str>| text.inspect(|_| _ = slips.insert(sort));
    let [before, after] = [(Sort::TextBefore, outfit.before), (Sort::TextAfter, outfit.after)]
        .map(|(sort, text)| wear(sort, text).unwrap_or_default());
    let body = match answer {
        None => format!(
            "{}\n",
            wear(Sort::WordForImpossible, outfit.impossible).unwrap_or(statement.impossible)
        ),
        Some(operations) if statement.lists_operations => {
            dress_operations(query, operations, outfit, &mut slips)
        }
        Some(operations) => {
            let zero = wear(Sort::CountSpelling, outfit.count.map(|_| "0")).unwrap_or_default();
            format!("{zero}{}\n", operations.len())
        }
    };
    ([before, &body, after].concat(), slips)
}

fn dress_operations(
    query: Query,
    operations: &[Operation],
    outfit: &Outfit,
    slips: &mut BTreeSet<Sort>,
) -> String {
    let mut lines = Vec::from_iter(operations.iter().map(|operation| {
        let verb = outfit.drop.filter(|_| matches!(operation, Operation::Drop(_)));
        let text = operation.as_str().replace("DROP", verb.unwrap_or("DROP"));
        slips.extend(verb.map(|_| Sort::Verb).or(outfit.spelling.map(|_| Sort::Spelling)));
        outfit.spelling.map_or(text.clone(), |respell| respell(&text)) + "\n"
    }));
    // Backwards, these would be answers in their own right: they start with a fill, or now arrive.
    let (start, after) = (Position::start(query), |at: Position, it: &Operation| at.after(*it));
    let only_arrives_backwards = operations.iter().rfold(start, after).is_solved()
        && !operations.iter().fold(start, after).is_solved();
    let ends_with_fill = matches!(operations.last(), Some(Operation::Fill(_)));
    if outfit.is_reversed && !ends_with_fill && !only_arrives_backwards {
        lines.reverse();
        slips.insert(Sort::Reversed);
    }
    let between = outfit.between.filter(|_| lines.len() > 1);
    slips.extend(between.map(|_| Sort::TextBetween).into_iter().chain(outfit.count));
    let (len, lines) = (lines.len(), lines.join(between.unwrap_or_default()));
    match outfit.count {
        Some(Sort::CountMissing) => lines,
        Some(Sort::CountMisplaced) => format!("{lines}{len}\n"),
        Some(Sort::CountOff) => format!("{}\n{lines}", len - 1),
        Some(_) => format!("+{len}\n{lines}"),
        None => format!("{len}\n{lines}"),
    }
}

proptest! {
    #![proptest_config(crate::seeded(10_000))]

    #[test]
    fn any_mix_of_slips_is_named_and_mends_to_the_bare_verdict(
        problem in select(&Problem::ALL[..]),
        (query, answer) in answer(),
        outfit in outfit(),
    ) {
        let bare = Outfit {
            before: None, between: None, after: None, impossible: None, count: None, spelling: None,
            drop: None, is_reversed: false,
        };
        let (verdict, nothing) = read(problem, query, &dress(problem, query, answer.as_deref(), &bare).0);
        prop_assert_eq!(nothing, None);
        let (output, slips) = dress(problem, query, answer.as_deref(), &outfit);
        let (strict, mending) = read(problem, query, &output);
        prop_assert!(slips.is_empty() || strict != Verdict::Accepted, "{}", output);
        prop_assert_eq!(mending, (!slips.is_empty()).then_some((slips, verdict)), "{}", output);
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
        (Problem::Pots, ""),
        (Problem::Pots, "6\n"),
        (Problem::Pots, "2\nFILL(3)\nPOUR(2,1)\n"),
        (Problem::Pots, "6\nFILL(2)\nPOUR(2,1)\n"),
        (Problem::Pour1, "6\n8\n"),
        (Problem::Pour1, "6 8\n"),
    ] {
        assert_eq!(read(problem, Query::new(3, 5, 4).unwrap(), output).1, None, "{output}");
    }
}

#[test]
fn an_unknown_verb_is_read_by_what_it_does() {
    for query in crate::judge::Suite::Small {
        let Some(plan) = crate::solve(query) else { continue };
        let answer =
            plan.operations().fold(plan.len().to_string(), |text, it| format!("{text}\n{it}"));
        let output =
            answer.replace("FILL", "REMPLIR").replace("DROP", "VIDER").replace("POUR", "VERSER");
        let expected = (BTreeSet::from([Sort::Verb]), Verdict::Accepted);
        assert_eq!(read(Problem::Pots, query, &output).1, Some(expected), "{output}");
    }
}

/// A reader that looked over its whole line for each word would take many minutes here.
#[test]
fn a_line_of_a_megabyte_is_read_to_its_end() {
    let output = format!("1{}{}\nFILL(2)\n", " ".repeat(500_000), "x 1 ".repeat(125_000));
    let (verdict, _) = read(Problem::Pots, Query::new(3, 5, 5).unwrap(), &output);
    assert_eq!(verdict, Verdict::Malformed);
    let output = format!("1\nFILL(2)\n{}{}", " ".repeat(500_000), "x 7 ".repeat(125_000));
    let (_, mending) = read(Problem::Pots, Query::new(3, 5, 5).unwrap(), &output);
    assert_eq!(mending, Some((BTreeSet::from([Sort::TextAfter]), Verdict::Accepted)));
}
