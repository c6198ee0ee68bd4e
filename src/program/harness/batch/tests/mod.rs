//! The rules of batches, as properties of simulated solvers. The oracle knows their bugs, and never
//! calls the harness.

mod costs;
mod live;
mod times;
mod verdicts;

use std::time::Duration;

use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use crate::Query;
use crate::judge::problem::Problem;
use crate::program::harness::simulated::{Bug, Model, Setup, Simulated, When};
use crate::program::outcome::Mode;

const ZERO: Bug = Bug::Edit(|_| "0\n".into());

/// Their answers have different lengths, so that none is right for another query.
fn distinct() -> Vec<Query> {
    (1..=40).map(|c| Query::new(1, 200, c).unwrap()).collect()
}

fn queries() -> impl Strategy<Value = Vec<Query>> {
    subsequence(distinct(), 3..=40).prop_shuffle()
}

fn problem() -> impl Strategy<Value = Problem> {
    select(&Problem::ALL[..])
}

/// Up to four jobs, and from one batch to many.
fn setup() -> impl Strategy<Value = Setup> {
    let batch_len = prop_oneof![Just(100), 2..20_usize];
    (1..=4_usize, batch_len).prop_map(|(jobs, batch_len)| Setup { jobs, batch_len })
}

/// A solver writes each answer at once, or fills a buffer as C does, or writes only at its end.
fn buffer() -> impl Strategy<Value = usize> {
    select(&[0, 4096, usize::MAX][..])
}

/// A batch ends before the first look, or is seen to answer a few queries at a time.
fn per_query() -> impl Strategy<Value = Duration> {
    select(&[0, 30][..]).prop_map(Duration::from_millis)
}

fn failures(solver: &Simulated, queries: &[Query]) -> usize {
    solver.test(queries, Mode::Batch).unwrap().iter().filter(|it| it.failed()).count()
}

fn with_bug(when: When, bug: Bug) -> Model {
    Model { bugs: vec![(when, bug)], ..Model::default() }
}
