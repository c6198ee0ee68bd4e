//! The wait after a first failure, without waiting.

use std::time::{Duration, Instant};

use super::{Save, Signs, StopRule};
use crate::Query;
use crate::judge::Verdict::{self, Accepted, Crash};
use crate::judge::problem::Problem;
use crate::judge::record::{Printed, Record};
use crate::program::baseline::{Baseline, DEFAULT_TIMEOUT, Index, Strictness};
use crate::program::harness::Sighting;
use crate::program::outcome::Mode;

const PLAIN: StopRule = StopRule {
    baseline: None,
    strictness: Strictness::Lenient,
    fails_fast: false,
    keeps_going: false,
};

fn entries(verdicts: &[Verdict]) -> impl Iterator<Item = (Query, Record)> {
    Problem::Pots.queries_up_to(5).zip(verdicts).map(|(query, &verdict)| match verdict {
        Accepted => (query, Record::Accepted(crate::solve(query))),
        failure => (query, Record::Failed(failure, Printed::Unfinished)),
    })
}

fn baseline(verdicts: &[Verdict]) -> Index {
    let mut baseline = Baseline::new(Problem::Pots, Mode::Alone, DEFAULT_TIMEOUT);
    entries(verdicts).for_each(|(query, record)| baseline.push(query, &record));
    Index::new(&baseline)
}

/// Whether a run stops that got these verdicts so many `seconds` ago.
fn stops(rule: StopRule, save: Save, verdicts: &[Verdict], seconds: u64) -> bool {
    let mut signs = Signs::new(rule, save, verdicts.len());
    for (position, (query, record)) in entries(verdicts).enumerate() {
        signs.add(Sighting { position, query, record: &record });
    }
    signs.reason_to_stop(Instant::now() + Duration::from_secs(seconds)).is_some()
}

#[test]
fn a_query_that_times_out_again_counts_once() {
    let mut signs = Signs::new(PLAIN, Save::Never, 10);
    let hangs = Vec::from_iter(entries(&[Verdict::Timeout; 10]));
    for position in (0..9).chain(0..10) {
        assert!(signs.reason_to_stop(Instant::now()).is_none());
        let (query, record) = &hangs[position];
        signs.add(Sighting { position, query: *query, record });
    }
    let reason = signs.reason_to_stop(Instant::now()).unwrap();
    assert!(signs.explain(reason).when == "after 10 timeouts");
}

#[test]
fn a_run_stops_30_seconds_after_its_first_new_failure() {
    assert!(stops(PLAIN, Save::Never, &[Accepted, Crash], 30));
    assert!(!stops(PLAIN, Save::Never, &[Accepted, Crash], 15));
    assert!(!stops(PLAIN, Save::Never, &[Accepted], 30));
    assert!(!stops(StopRule { keeps_going: true, ..PLAIN }, Save::Never, &[Crash], 30));

    let known = baseline(&[Crash, Accepted]);
    let against_known = StopRule { baseline: Some(&known), ..PLAIN };
    assert!(!stops(against_known, Save::Never, &[Crash, Accepted], 30));
    assert!(stops(against_known, Save::Never, &[Crash, Crash], 30));
}

#[test]
fn it_goes_on_while_a_save_could_still_happen() {
    assert!(!stops(PLAIN, Save::Always, &[Crash], 30));
    assert!(stops(PLAIN, Save::IfAnyIsAccepted, &[Crash], 30));
    assert!(!stops(PLAIN, Save::IfAnyIsAccepted, &[Crash, Accepted], 30));

    let file = baseline(&[Crash, Accepted]);
    assert!(!stops(PLAIN, Save::IfItPasses(&file), &[Crash, Accepted], 30));
    assert!(stops(PLAIN, Save::IfItPasses(&file), &[Crash, Crash], 30));
}
