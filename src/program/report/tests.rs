//! No sentence of a report is false, whatever the solver's bugs and slips.

use std::time::Duration;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use super::{Details, Options, Report, Resources, Summary};
use crate::judge::Verdict;
use crate::judge::problem::Problem;
use crate::program::harness::Mode;
use crate::program::harness::simulated::{Bug, Model, Simulated, When};
use crate::program::outcome::Outcome;
use crate::{Levels, Operation, Position, Query};

fn recounted(answer: &str, change: fn(i64) -> i64) -> String {
    let (count, operations) = answer.split_once('\n').unwrap();
    match count.parse() {
        Ok(count @ 0..) if operations.is_empty() => format!("{}\n", change(count)),
        _ => answer.into(),
    }
}

/// Each leaves the format alone.
const BUGS: [Bug; 9] = [
    Bug::Crash,
    Bug::Edit(|it| recounted(it, |count| count + 1)),
    Bug::Edit(|it| recounted(it, |count| count / 2)),
    Bug::Edit(|it| recounted(it, |count| count - 1)),
    Bug::Edit(|it| recounted(it, |_| 2_147_483_647)),
    Bug::Edit(|it| it.replace("-1", "999").replace("impossible", "1\nFILL(1)")),
    Bug::Edit(|it| it.replace("FILL(2)", "FILL(1)")),
    Bug::Edit(|it| it.replace("DROP(1)", "DROP(2)")),
    Bug::Edit(|it| if it.contains("FILL") { "impossible\n" } else { it }.into()),
];
const SLIPS: [fn(&str) -> String; 8] = [
    |it| format!("Case 1: {it}"),
    |it| format!("Enter A B C: {it}"),
    |it| format!("{it}done\n"),
    |it| it.replace("impossible", "keine Loesung").replace("-1", "keine Loesung"),
    |it| it.replace("impossible", "IMPOSSIBLE").replace("-1", "no solution"),
    |it| it.replace("DROP", "EMPTY"),
    |it| it.replace("DROP", "VIDER"),
    |it| it.replace("FILL", "fill "),
];
const WHENS: [When; 5] = [
    When::Where(|_| true),
    When::Where(|_| true),
    When::Where(|it| it.b() > 3),
    When::Where(|it| it.a() > it.b()),
    When::Where(|it| crate::solve(it).is_none()),
];

fn count(outcomes: &[Outcome], verdict: Verdict) -> u64 {
    outcomes.iter().filter(|outcome| outcome.verdict() == verdict).count() as u64
}

/// Checks a sentence on the whole run against what the solver prints without its slips.
fn is_true(sentence: &str, answers: &[(Query, String)]) -> bool {
    let words = Vec::from_iter(sentence.trim_end_matches('.').split(' '));
    let right = |query| crate::solve(query).map(|plan| plan.len() as i64);
    let counts =
        answers.iter().filter_map(|(query, text)| Some((text.trim().parse().ok()?, right(*query))));
    let mut wrong = counts.filter(|&(count, right): &(i64, _)| count != -1 && Some(count) != right);
    let mut always = |holds: &dyn Fn(i64, i64) -> bool| {
        wrong.all(|(count, right)| right.is_some_and(|it| holds(count, it)))
    };
    let mut lines = answers.iter().flat_map(|(_, text)| text.lines());
    let ends_only_in = |(query, text): &(Query, String), pot| {
        let operations = text.lines().filter_map(|line| line.parse::<Operation>().ok());
        let Levels { one, two } =
            operations.fold(Position::start(*query), Position::after).levels();
        [one == query.c(), two == query.c()] == [pot == "1", pot == "2"]
    };
    match words[..] {
        ["No", "answer", "uses" | "says", ref unused @ ..] => !lines.any(|it| unused.contains(&it)),
        ["No", "answer", "starts", "with", fill] => {
            !answers.iter().any(|it| it.1.lines().nth(1) == Some(fill))
        }
        ["No", "answer", "ends", .., pot, "alone"] => {
            !answers.iter().any(|it| ends_only_in(it, pot))
        }
        [.., "always", "too", "high"] => always(&|count, right| count > right),
        [.., "always", "too", "low"] => always(&|count, right| count < right),
        [.., "always", by, "too", "high"] => {
            always(&|count, right| Ok(count - right) == by.parse())
        }
        [.., "always", by, "too", "low"] => always(&|count, right| Ok(right - count) == by.parse()),
        [_, _, _, _, "always", "half", ..] => always(&|count, right| 2 * count == right),
        ["It", "printed", "the", "same", ..] => answers.iter().all(|it| it.1 == answers[0].1),
        _ => panic!("no check for: {sentence}"),
    }
}

fn check_sentences(model: Model, mode: Mode) {
    let problem = model.problem;
    let queries = Vec::from_iter(problem.queries_up_to(4));
    let bare = Simulated::new(Model { slips: Vec::new(), ..model.clone() });
    let solver = Simulated::new(model);
    let mut summary = Summary::new(Options { problem, ..Options::default() }, None, queries.len());
    let outcomes = solver.test(&queries, mode).unwrap();
    for (index, (&query, outcome)) in queries.iter().zip(&outcomes).enumerate() {
        summary.add(index, query, outcome.clone());
    }
    let details = Details::default();
    let report = Report::new(&summary, &details);

    // Each answer as it was given in the process that the report has it from.
    let answers = queries.iter().zip(&outcomes).filter(|(_, it)| !it.record.is_unfinished());
    let answers = Vec::from_iter(
        answers.map(|(&query, _)| (query, bare.model.play(&[query], false).printed.concat())),
    );
    for sentence in report.observations() {
        assert!(is_true(&sentence, &answers), "{sentence}");
    }

    let slips = report.slips().join(". ");
    if slips.contains("mended") {
        let (mended, unread) =
            (bare.test(&queries, mode).unwrap(), report.mended.count(Verdict::Malformed));
        for verdict in Verdict::ALL.into_iter().filter(|&it| it != Verdict::Malformed) {
            let said = report.mended.count(verdict);
            assert!((said..=said + unread).contains(&count(&mended, verdict)), "{slips}");
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded(1_500))]

    #[test]
    fn every_sentence_holds(
        problem in select(&Problem::ALL[..]),
        mode in select(&[Mode::Alone, Mode::Batch][..]),
        bugs in vec((select(&WHENS[..]), select(&BUGS[..])), 0..3),
        slips in subsequence(&SLIPS[..], 0..3),
    ) {
        check_sentences(Model { problem, bugs, slips, ..Model::default() }, mode);
    }
}

#[test]
fn the_time_of_an_input_is_whole_even_if_it_timed_out_and_was_run_in_parts() {
    let (problem, per_query) = (Problem::Pour1, Duration::from_millis(39));
    let model = Model { problem, per_query, ..Model::default() };
    let queries = Vec::from_iter(problem.queries_up_to(5).take(100));
    let outcomes = Simulated::new(model).test(&queries, Mode::Batch).unwrap();
    let mut resources = Resources::new(problem);
    queries.iter().zip(&outcomes).for_each(|(&query, outcome)| resources.add(query, outcome));
    let told = resources.to_string();
    assert!(told.contains("the input of 100 cases from 1 1 1 on took 3.900 s"), "{told}");
}
