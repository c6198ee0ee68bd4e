//! Properties of the reader and the writer.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::*;
use crate::judge::record::Printed;
use crate::program::outcome::Mode;
use crate::{Plan, Pot};

fn entry() -> impl Strategy<Value = (Query, Record)> {
    let number = || prop_oneof![1..3_u32, 1..300_u32, u32::MAX - 2..];
    let verdict = select(&Problem::Pots.statement().verdicts[1..]);
    ([number(), number(), number()], 0..6, verdict, any::<u64>(), vec(any::<u8>(), 0..60)).prop_map(
        |([a, b, c], kind, verdict, len, output)| {
            let query = Query::new(a, b, c - 1).unwrap();
            let cycle = Plan::new(query.capacities(), Pot::two_if(c % 2 == 0), len);
            let answer = match kind {
                0 => Printed::Unfinished,
                1 => Printed::Regular(None),
                2 => Printed::Regular(Some(cycle)),
                3 => Printed::of(Problem::Pots, query, &output),
                _ => return (query, Record::Accepted(crate::solve(query))),
            };
            (query, Record::Failed(verdict, answer))
        },
    )
}

fn saved(entries: &[(Query, Record)]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut baseline = Baseline::new(Problem::Pots, Mode::Alone, DEFAULT_TIMEOUT);
    entries.iter().for_each(|(query, record)| baseline.push(*query, record));
    baseline.write(&mut file).unwrap();
    file
}

fn opened(file: &[u8]) -> Result<Vec<(Query, Record)>, String> {
    let baseline = Baseline::read(file).map_err(|error| format!("{error:#}"))?;
    Ok(baseline.entries().collect())
}

fn sealed(body: &[u8]) -> Vec<u8> {
    let header = header(NEWEST_VERSION, body.len() as u32);
    [&header, body, &checksum(&[&header, body])].concat()
}

#[test]
fn huge_claims_are_refused_without_allocating() {
    let claim = |ranges: u64, range: [u32; 4], record: &[u8]| {
        let mut body = Vec::new();
        put(&mut body, ([0_u8, 0, 1], ranges, range));
        opened(&sealed(&[&body, record].concat())).unwrap_err()
    };
    assert!(claim(u64::MAX, [1, 1, 1, 0], &[0]).contains("cut short"));
    assert!(claim(1, [1, 1, 0, u32::MAX], &[0]).contains("more queries than records"));
    assert!(claim(1, [1, 1, 1, u32::MAX], &[0]).contains("overflows"));
    assert!(claim(1, [0, 1, 1, 0], &[0]).contains("capacity"));
    let endless_excerpt = [&[1, 4, 0, 0, 0, 0, 253][..], &[255; 8]].concat();
    assert!(claim(1, [1, 1, 1, 0], &endless_excerpt).contains("cut short"));
}

#[test]
fn the_problem_the_batching_and_the_timeout_are_kept() {
    for problem in Problem::ALL {
        for (mode, timeout) in [(Mode::Alone, *TIMEOUTS.start()), (Mode::Batch, *TIMEOUTS.end())] {
            let mut file = Vec::new();
            let mut baseline = Baseline::new(problem, mode, timeout);
            baseline.push(Query::new(2, 4, 3).unwrap(), &Record::Accepted(None));
            baseline.write(&mut file).unwrap();
            let opened = Baseline::read(&file[..]).unwrap();
            assert_eq!((opened.problem, opened.mode, opened.timeout), (problem, mode, timeout));
            assert_eq!(file[8], 3);
        }
    }
    for (settings, cause) in [
        ([2, 0, 1], "its problem is unknown"),
        ([0, 2, 1], "too large"),
        ([0, 0, 0], "its timeout is out of range"),
    ] {
        let error = Baseline::from_body(3, [&settings[..], &[1, 1, 1, 1, 0, 0]].concat()).err();
        assert!(error.unwrap().to_string().contains(cause));
    }
}

proptest! {
    #![proptest_config(crate::seeded(5_000))]

    #[test]
    fn whatever_is_saved_opens_the_same(entries in vec(entry(), 1..20)) {
        let file = saved(&entries);
        prop_assert!(file.len() <= 26 + entries.len() * (MAX_BODY_BYTES / MAX_QUERIES) as usize);
        prop_assert_eq!(opened(&file), Ok(entries));
    }

    #[test]
    fn any_cut_or_flipped_bit_is_noticed(entries in vec(entry(), 1..8), at: Index, bit in 0..8_u8) {
        let mut file = saved(&entries);
        let cut = opened(&file[..1 + at.index(file.len() - 1)]).unwrap_err();
        prop_assert!(cut.contains("truncated"), "{}", cut);
        *at.get_mut(&mut file) ^= 1_u8 << bit;
        prop_assert!(opened(&file).is_err());
    }

    #[test]
    fn an_edit_under_a_valid_checksum_is_refused_or_opens_whole(
        entries in vec(entry(), 1..6),
        edits in vec((any::<Index>(), 0..2_usize, vec(prop_oneof![0..6_u8, 250_u8.., any::<u8>()], 0..3)), 1..4),
    ) {
        let file = saved(&entries);
        let mut body = file[header(1, 0).len()..file.len() - CHECKSUM_BYTES].to_vec();
        for (at, removed, inserted) in edits {
            let at = at.index(body.len());
            body.splice(at..at + removed, inserted);
        }
        match opened(&sealed(&body)) {
            Ok(entries) => prop_assert_eq!(opened(&saved(&entries)), Ok(entries)),
            Err(message) => prop_assert!(message.starts_with("it is damaged: "), "{}", message),
        }
    }
}
