//! A baseline only gets stronger.

use std::collections::BTreeSet;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::{Baseline, DEFAULT_TIMEOUT, Destination, Saved, Strictness, Terms};
use crate::Query;
use crate::judge::Verdict::{self, Accepted, Crash, FalseImpossible, Malformed, Timeout};
use crate::judge::problem::Problem;
use crate::judge::record::{Printed, Record};
use crate::program::outcome::Mode;

/// Each target's verdict, the targets that are run, and whether that is in batches.
type Run = ([Verdict; 5], Vec<usize>, Mode);

fn run() -> impl Strategy<Value = Run> {
    let failure = select(&[FalseImpossible, Malformed, Crash, Timeout][..]);
    let verdict = prop_oneof![2 => Just(Accepted), 1 => failure];
    (
        proptest::array::uniform5(verdict),
        vec(0..5_usize, 1..5),
        select(&[Mode::Alone, Mode::Batch][..]),
    )
}

fn baseline((verdicts, targets, mode): &Run) -> Baseline {
    let mut baseline = Baseline::new(Problem::Pots, *mode, DEFAULT_TIMEOUT);
    for &target in targets {
        let query = Query::new(3, 5, target as u32).unwrap();
        let record = match verdicts[target] {
            Accepted => Record::Accepted(crate::solve(query)),
            failure => Record::Failed(failure, Printed::Unfinished),
        };
        baseline.push(query, &record);
    }
    baseline
}

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn no_sequence_of_saves_loses_a_query_the_batching_or_an_accepted_answer(
        runs in vec((run(), select(&[Strictness::Lenient, Strictness::Strict][..])), 1..10),
    ) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("baseline");
        let mut ever_had = BTreeSet::new();
        let mut ever_accepted = BTreeSet::new();
        let mut was_ever_batched = false;
        for (run, strictness) in runs {
            let run = baseline(&run);
            let terms = Terms::Tighten(strictness);
            let destination = Destination::new(&path, terms, run.problem, &run.queries).unwrap();
            let saved = destination.save(&run).unwrap();

            if ever_had.is_empty() && !run.entries().any(|(_, record)| record.verdict() == Accepted) {
                prop_assert!(matches!(saved, Saved::NothingAccepted) && !path.exists());
                continue;
            }
            let file = Baseline::load(&path).unwrap();
            ever_had.extend(file.queries.iter().copied());
            prop_assert!(ever_had.iter().all(|query| file.queries.contains(query)));
            was_ever_batched |= file.mode == Mode::Batch;
            prop_assert_eq!(file.mode == Mode::Batch, was_ever_batched);
            for (query, record) in file.entries() {
                if record.verdict() == Accepted {
                    ever_accepted.insert(query);
                }
                prop_assert_eq!(ever_accepted.contains(&query), record.verdict() == Accepted);
            }

            // A save that wrote nothing would satisfy all of the above.
            if run.entries().all(|(_, record)| record.verdict() == Accepted) {
                prop_assert!(!matches!(saved, Saved::Refused { .. }), "a right run was refused");
                prop_assert!(run.queries.iter().all(|query| ever_accepted.contains(query)));
                prop_assert!(file.mode == Mode::Batch || run.mode == Mode::Alone);
            }
        }
    }
}
