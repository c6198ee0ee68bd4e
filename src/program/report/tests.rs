//! No sentence of a report is false, whatever the solver's bugs and slips.

use std::time::Duration;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use super::{Options, Reading, Report, Resources, table};
use crate::judge::Verdict;
use crate::judge::problem::Problem;
use crate::judge::words::Cause;
use crate::program::harness::simulated::{Bug, Model, Simulated, When};
use crate::program::outcome::{Fault, Mode, Origin, Outcome};
use crate::{Levels, Operation, Plan, Position, Pot, Query};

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

/// Whether `query` meets the condition of a pattern.
fn holds(pattern: &str, query: Query) -> bool {
    let condition = pattern
        .strip_prefix("Every failing query of this group has ")
        .unwrap()
        .split(',')
        .next()
        .unwrap();
    let [a, b, c] = [query.a(), query.b(), query.c()];
    let steps = crate::solve(query).map(Plan::len);
    let must_start = |pot: Pot| {
        Position::start(query).after(Operation::Fill(pot.other())).steps_left() >= steps
            && steps.is_some()
    };
    let number = |word: &str| word.parse::<u32>().unwrap();
    match Vec::from_iter(condition.split(' '))[..] {
        ["no", "solution"] => steps.is_none(),
        ["a", "target", "above", ..] => c > a.max(b),
        ["a", "pot", "of", least, ..] => a.max(b) >= number(least),
        [_, "A", "of", least, ..] => a >= number(least),
        [_, "B", "of", least, ..] => b >= number(least),
        [_, "C", "of", least, ..] => c >= number(least),
        [.., least, "steps", "or", "more"] => steps >= Some(number(least).into()),
        [.., "one", "step"] => steps == Some(1),
        ["A", sign, "B"] => {
            sign == if a == b {
                "="
            } else if a < b {
                "<"
            } else {
                ">"
            }
        }
        [.., "FILL(1)"] => must_start(Pot::One),
        [.., "FILL(2)"] => must_start(Pot::Two),
        _ => panic!("no check for: {pattern}"),
    }
}

/// Gives how many patterns and rows of tables it checked.
fn check_sentences(model: Model, mode: Mode) -> [usize; 2] {
    let problem = model.problem;
    let bare = Model { slips: Vec::new(), ..model.clone() };
    let queries = Vec::from_iter(problem.queries_up_to(4));
    let outcomes = Simulated::new(model).test(&queries, mode).unwrap();
    let mut report = Report::new(Options { problem, ..Options::default() }, None, queries.len());
    queries.iter().zip(&outcomes).for_each(|(&query, it)| _ = report.add(query, it.clone()));

    let is_read = |it: &Outcome| it.verdict() != Verdict::Malformed || it.cause.mending().is_some();
    for sentence in report.observations() {
        let plain = sentence.replace(" that could be read", "");
        let judged = queries.iter().zip(&outcomes);
        let meant = judged
            .filter(|(_, it)| !it.record.is_unfinished() && (plain == sentence || is_read(it)));
        let answers = meant.map(|(&query, _)| (query, bare.play(&[query], 1).printed.concat()));
        assert!(is_true(&plain, &Vec::from_iter(answers)), "{sentence}");
    }

    let mended = Simulated::new(bare).test(&queries, mode).unwrap();
    let unread = report.slips.count(Verdict::Malformed);
    for verdict in Verdict::ALL.into_iter().filter(|&it| it != Verdict::Malformed) {
        let said = report.slips.count(verdict);
        assert!((said..=said + unread).contains(&count(&mended, verdict)), "{verdict}");
    }

    let mut checked = [0; 2];
    for group in report.groups.shown() {
        let truth = if group.key.heading.reading == Reading::Mended { &mended } else { &outcomes };
        let judged = queries.iter().zip(truth).zip(&outcomes).filter(|(_, it)| is_read(it));
        let passing = Vec::from_iter(judged.filter(|it| !it.0.1.failed()).map(|it| *it.0.0));
        for pattern in report.pattern(group) {
            assert!(group.members.iter().all(|&query| holds(&pattern, query)), "{pattern}");
            assert!(!passing.iter().any(|&query| holds(&pattern, query)), "{pattern}");
            if let Some((_, most)) = pattern.split_once("has one above ") {
                // The same condition with another bound.
                let least = pattern.split(' ').find(|word| word.parse::<u32>().is_ok()).unwrap();
                let some_pass_has = |bound: u32| {
                    let condition = pattern.replacen(least, &bound.to_string(), 1);
                    passing.iter().any(|&query| holds(&condition, query))
                };
                let most: u32 = most.parse().unwrap();
                assert!(
                    (most == 0 || some_pass_has(most)) && !some_pass_has(most + 1),
                    "{pattern}"
                );
            }
            checked[0] += 1;
        }
        for row in table::of_group(&report, group).iter().flatten().skip(1) {
            let query: Query = row.split("  ").next().unwrap().parse().unwrap();
            let is_right = row.ends_with("passes") || row.ends_with("once mended");
            assert!(if is_right { &passing } else { &group.members }.contains(&query), "{row}");
            assert!(
                !is_right || report.groups.shown().all(|it| it.example.query != query),
                "{row}"
            );
            let as_printed = &outcomes[queries.iter().position(|&it| it == query).unwrap()];
            assert_eq!(row.ends_with("passes"), !as_printed.failed(), "{row}");
            checked[1] += 1;
        }
        assert!(report.write().contains(&format!(" is {}", group.example.query)));
    }
    checked
}

#[test]
fn the_check_of_sentences_meets_patterns_and_tables() {
    let model = Model { bugs: vec![(WHENS[2], Bug::Crash)], ..Model::default() };
    assert_eq!(check_sentences(model, Mode::Alone), [1, 4]);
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
    let problem = Problem::Pour1;
    let per_query = Duration::from_millis(39);
    let model = Model { problem, per_query, ..Model::default() };
    let queries = Vec::from_iter(problem.queries_up_to(5).take(100));
    let outcomes = Simulated::new(model).test(&queries, Mode::Batch).unwrap();
    let mut resources = Resources::new(problem);
    queries.iter().zip(&outcomes).for_each(|(&query, outcome)| resources.add(query, outcome));
    let told = resources.to_string();
    assert!(told.contains("the input of 100 cases from 1 1 1 on took 3.900 s"), "{told}");
}

#[test]
fn an_endless_loop_counts_in_the_total_time_but_is_not_held_against_the_limit() {
    let time = Duration::from_millis(1970);
    let fault = Fault { verdict: Verdict::Timeout, cause: Cause::default() };
    let mut killed = Outcome::unfinished(fault, Origin::Alone { time });
    killed.cpu_time = Some(time);
    let mut resources = Resources::new(Problem::Pots);
    resources.add(Query::new(3, 5, 4).unwrap(), &killed);
    assert_eq!(resources.to_string(), "CPU time: 1.970 s in all.");
}
