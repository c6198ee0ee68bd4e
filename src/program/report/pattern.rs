//! What a group's queries have in common. Every sentence is true of the queries that were run.

use std::array;

use crate::text::counted;
use crate::{Plan, Pot, Query, compact, formula};

/// Fewer queries on either side would make a pattern of chance.
const LEAST_EVIDENCE: usize = 3;
/// A clause that accepted queries meet too is told if at most this share of them do...
const GREATEST_SHARE: f64 = 0.5;
/// ...and as many queries picked at random would all meet it at most this often.
const GREATEST_CHANCE: f64 = 1e-4;
/// Enough accepted queries to estimate a share.
const SAMPLE_LEN: usize = 5000;

struct Facts {
    query: Query,
    plan: Option<Plan>,
    /// The plan with the pots swapped. A tie goes to pot 1 in both.
    mirrored: Option<Plan>,
}

/// A number that a query has (for a yes or no, 1 or 0), and the words for having at least `n`.
type Feature = (fn(&Facts) -> u64, fn(u64) -> String);

/// The plainest explanations come first.
const FEATURES: [Feature; 14] = [
    (|it| it.plan.is_none().into(), |_| "no solution".into()),
    (|it| it.plan.is_some().into(), |_| "a solution".into()),
    (|it| (it.query.c() > larger_pot(it.query)).into(), |_| "a target above both pots".into()),
    (|it| larger_pot(it.query).into(), |n| format!("a pot of {n} or more")),
    (|it| it.plan.map_or(0, Plan::len), answer_of_at_least),
    (|it| it.query.a().into(), |n| format!("an A of {n} or more")),
    (|it| it.query.b().into(), |n| format!("a B of {n} or more")),
    (|it| it.query.c().into(), |n| format!("a C of {n} or more")),
    (|it| (it.query.a() > it.query.b()).into(), |_| "A > B".into()),
    (|it| (it.query.a() < it.query.b()).into(), |_| "A < B".into()),
    (|it| (it.query.a() == it.query.b()).into(), |_| "A = B".into()),
    (|it| (it.plan.map(Plan::len) == Some(1)).into(), |_| "an answer of one step".into()),
    (|it| starts_in_two(it.mirrored), |_| "an answer that has to start with FILL(1)".into()),
    (|it| starts_in_two(it.plan), |_| "an answer that has to start with FILL(2)".into()),
];

fn larger_pot(query: Query) -> u32 {
    query.a().max(query.b())
}

/// Named by the length before, since 102 steps are what a limit of 100 is first too small for.
fn answer_of_at_least(steps: u64) -> String {
    let shorter = if steps > 2 { steps - 2 } else { steps.saturating_sub(1) };
    format!("an answer longer than {}", counted(shorter, "step"))
}

fn starts_in_two(plan: Option<Plan>) -> u64 {
    (plan.map(Plan::source) == Some(Pot::Two)).into()
}

type Values = [u64; FEATURES.len()];

fn values(&query: &Query) -> Values {
    // Where the pots change with each call, the compact table is the quickest.
    let solve = |query| compact::lookup(query).unwrap_or_else(|_| formula::solve(query));
    let mirrored = Query::new(query.b(), query.a(), query.c()).ok().and_then(solve);
    let facts = Facts { query, plan: solve(query), mirrored };
    array::from_fn(|at| FEATURES[at].0(&facts))
}

/// How many queries there are, and the least of each feature among them.
#[derive(Clone, Copy)]
struct Floor {
    count: usize,
    least: Values,
}

impl Floor {
    const EMPTY: Self = Self { count: 0, least: [u64::MAX; FEATURES.len()] };

    fn add(&mut self, values: &Values) {
        self.count += 1;
        self.least = array::from_fn(|at| self.least[at].min(values[at]));
    }
}

/// Something that some failures all have.
struct Clause {
    words: String,
    /// How many of the accepted queries have it too.
    share: f64,
}

/// The accepted queries, against which a group stands out or does not.
pub(super) struct Background {
    most: Values,
    sample: Vec<Values>,
}

impl Background {
    pub(super) fn new(accepted: &[&[Query]]) -> Self {
        let stride = (accepted.iter().map(|it| it.len()).sum::<usize>() / SAMPLE_LEN) | 1;
        let (mut most, mut sample) = (Values::default(), Vec::new());
        for (index, values) in accepted.iter().copied().flatten().map(values).enumerate() {
            most = array::from_fn(|at| most[at].max(values[at]));
            sample.extend((index % stride == 0).then_some(values));
        }
        Self { most, sample }
    }

    /// One clause for all of `failures`; or two, since two bugs can look alike.
    pub(super) fn pattern(&self, failures: &[Query]) -> Option<String> {
        if self.sample.len() < LEAST_EVIDENCE {
            return None;
        }
        let (mut all, mut beyond) = (Floor::EMPTY, [0; FEATURES.len()]);
        for values in failures.iter().map(values) {
            all.add(&values);
            beyond = array::from_fn(|at| beyond[at] + usize::from(values[at] > self.most[at]));
        }
        let whole = self.clause(&all);
        let widest = (0..FEATURES.len()).rev().max_by_key(|&at| beyond[at])?;
        let pair = (LEAST_EVIDENCE..all.count).contains(&beyond[widest]).then(|| {
            let mut parts = [Floor::EMPTY; 2];
            for values in failures.iter().map(values) {
                parts[usize::from(values[widest] <= self.most[widest])].add(&values);
            }
            self.clause(&parts[0]).zip(self.clause(&parts[1]))
        });
        let words = match (pair.flatten(), whole) {
            (Some((_, rest)), Some(whole)) if whole.share <= 2.0 * rest.share => whole.words,
            (Some((first, rest)), _) => format!("{} or {}", first.words, rest.words),
            (None, whole) => whole?.words,
        };
        Some(format!("In this run each of these has {words}"))
    }

    fn clause(&self, Floor { count, least }: &Floor) -> Option<Clause> {
        let words = |at: usize| FEATURES[at].1(least[at]);
        if *count < LEAST_EVIDENCE {
            return None;
        }
        if let Some(at) = (0..FEATURES.len()).find(|&at| least[at] > self.most[at]) {
            return Some(Clause { words: words(at) + " (every such query fails)", share: 0.0 });
        }
        let sharers = |at: usize| self.sample.iter().filter(|it| it[at] >= least[at]).count();
        let at = (0..FEATURES.len()).min_by_key(|&at| sharers(at))?;
        let share = sharers(at).max(1) as f64 / self.sample.len() as f64;
        // Not `powi`, which would link the maths library and slow every start.
        let chance: f64 = std::iter::repeat_n(share, 64.min(*count)).product();
        (share <= GREATEST_SHARE && chance <= GREATEST_CHANCE)
            .then(|| Clause { words: words(at), share })
    }
}
