//! What the failing queries have in common. Every sentence is true of the queries that were run.

use crate::judge::Verdict;
use crate::judge::text::counted;
use crate::{Plan, Pot, Query, compact, formula};

/// Fewer queries on either side would make a pattern of chance.
const LEAST_EVIDENCE: u64 = 3;

/// A number that a query has; for a yes or no, 1 or 0. The plainest explanations come first.
#[derive(Clone, Copy)]
enum Feature {
    Impossible,
    Solvable,
    LargerPot,
    Steps,
    A,
    B,
    C,
    FirstIsLarger,
    SecondIsLarger,
    EqualPots,
    OneStep,
    OnlyFromOne,
    OnlyFromTwo,
}

const FEATURES: [Feature; 13] = {
    use Feature::*;
    [
        Impossible,
        Solvable,
        LargerPot,
        Steps,
        A,
        B,
        C,
        FirstIsLarger,
        SecondIsLarger,
        EqualPots,
        OneStep,
        OnlyFromOne,
        OnlyFromTwo,
    ]
};

impl Feature {
    /// `mirrored` is the plan with the pots swapped. A tie goes to pot 1 in both.
    fn of(self, query: Query, plan: Option<Plan>, mirrored: Option<Plan>) -> u64 {
        let (a, b, steps) = (query.a(), query.b(), plan.map_or(0, Plan::len));
        match self {
            Self::Impossible => plan.is_none().into(),
            Self::Solvable => plan.is_some().into(),
            Self::LargerPot => a.max(b).into(),
            Self::Steps => steps,
            Self::A => a.into(),
            Self::B => b.into(),
            Self::C => query.c().into(),
            Self::FirstIsLarger => (a > b).into(),
            Self::SecondIsLarger => (a < b).into(),
            Self::EqualPots => (a == b).into(),
            Self::OneStep => (steps == 1).into(),
            Self::OnlyFromOne => (mirrored.map(Plan::source) == Some(Pot::Two)).into(),
            Self::OnlyFromTwo => (plan.map(Plan::source) == Some(Pot::Two)).into(),
        }
    }

    /// Names the queries that have at least `least`, where the others have at most `most`.
    fn phrase(self, least: u64, most: u64) -> String {
        match self {
            Self::Impossible => "query with no solution".into(),
            Self::Solvable => "query with a solution".into(),
            Self::LargerPot => format!("query with a pot of {least} or more"),
            Self::Steps => format!("answer longer than {}", counted(most, "step")),
            Self::A => format!("query with an A of {least} or more"),
            Self::B => format!("query with a B of {least} or more"),
            Self::C => format!("query with a C of {least} or more"),
            Self::FirstIsLarger => "query with A > B".into(),
            Self::SecondIsLarger => "query with A < B".into(),
            Self::EqualPots => "query with A = B".into(),
            Self::OneStep => "answer of one step".into(),
            Self::OnlyFromOne => "answer that has to start with FILL(1)".into(),
            Self::OnlyFromTwo => "answer that has to start with FILL(2)".into(),
        }
    }
}

/// The range of each feature over some queries.
#[derive(Clone, Copy)]
struct Spread {
    count: u64,
    least: [u64; FEATURES.len()],
    most: [u64; FEATURES.len()],
}

impl Spread {
    const EMPTY: Self =
        Self { count: 0, least: [u64::MAX; FEATURES.len()], most: [0; FEATURES.len()] };

    fn widen(&mut self, other: &Self) {
        self.count += other.count;
        for at in 0..FEATURES.len() {
            self.least[at] = self.least[at].min(other.least[at]);
            self.most[at] = self.most[at].max(other.most[at]);
        }
    }

    /// The first feature in which all these queries exceed all the `others`.
    fn set_apart_from(&self, others: &Self) -> Option<String> {
        let at = (0..FEATURES.len()).find(|&at| self.least[at] > others.most[at])?;
        let is_evident = self.count.min(others.count) >= LEAST_EVIDENCE;
        is_evident.then(|| FEATURES[at].phrase(self.least[at], others.most[at]))
    }
}

/// A spread for each verdict.
pub(super) struct Patterns([Spread; Verdict::ALL.len()]);

impl Patterns {
    pub(super) fn new() -> Self {
        Self([Spread::EMPTY; Verdict::ALL.len()])
    }

    pub(super) fn add(&mut self, query: Query, verdict: Verdict) {
        // Where the pots change with each call, the compact table is the quickest.
        let solve = |query| compact::lookup(query).unwrap_or_else(|_| formula::solve(query));
        let (plan, mirrored) =
            (solve(query), Query::new(query.b(), query.a(), query.c()).ok().and_then(solve));
        let values = FEATURES.map(|feature| feature.of(query, plan, mirrored));
        self.0[verdict as usize].widen(&Spread { count: 1, least: values, most: values });
    }

    /// One pattern for all the failures if there is one; otherwise those of single verdicts.
    pub(super) fn sentences(&self) -> Vec<String> {
        let (failed, accepted) =
            (self.all_but(Verdict::Accepted), &self.0[Verdict::Accepted as usize]);
        if let Some(phrase) = failed.set_apart_from(accepted) {
            return vec![format!("In this run every {phrase} fails, and no other.")];
        }
        let of_verdict = |&verdict: &Verdict| {
            let phrase = self.0[verdict as usize].set_apart_from(&self.all_but(verdict))?;
            Some(format!("In this run every {phrase} gets {verdict}, and no other."))
        };
        let mut sentences = Vec::from_iter(Verdict::ALL[1..].iter().filter_map(of_verdict));
        let [pot, passing_pot] =
            [&failed, accepted].map(|it| it.least[Feature::LargerPot as usize]);
        if sentences.is_empty() && failed.count >= LEAST_EVIDENCE && pot / 10 >= passing_pot {
            sentences.push(format!("In this run every failure has a pot of {pot} or more."));
        }
        sentences
    }

    fn all_but(&self, verdict: Verdict) -> Spread {
        let mut all = Spread::EMPTY;
        Verdict::ALL
            .iter()
            .filter(|&&it| it != verdict)
            .for_each(|&it| all.widen(&self.0[it as usize]));
        all
    }
}
