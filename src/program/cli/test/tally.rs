//! How the queries of a run stand so far. A query that is run again still counts once.

#[derive(Clone, Copy)]
pub(super) enum Standing {
    Unseen,
    Accepted,
    NewTimeout,
    NewFlood,
    OtherFailure,
}

pub(super) struct Tally {
    /// One for each position in the run.
    standings: Vec<Standing>,
    counts: [usize; Standing::OtherFailure as usize + 1],
}

impl Tally {
    pub(super) fn new(run_len: usize) -> Self {
        let mut tally =
            Self { standings: vec![Standing::Unseen; run_len], counts: Default::default() };
        tally.counts[Standing::Unseen as usize] = run_len;
        tally
    }

    pub(super) fn set(&mut self, position: usize, standing: Standing) {
        let earlier = std::mem::replace(&mut self.standings[position], standing);
        self.counts[earlier as usize] -= 1;
        self.counts[standing as usize] += 1;
    }

    pub(super) fn forget_from(&mut self, first: usize) {
        for position in first..self.standings.len() {
            self.set(position, Standing::Unseen);
        }
    }

    pub(super) fn count(&self, standing: Standing) -> usize {
        self.counts[standing as usize]
    }

    pub(super) fn seen(&self) -> usize {
        self.standings.len() - self.count(Standing::Unseen)
    }

    pub(super) fn failed(&self) -> usize {
        self.seen() - self.count(Standing::Accepted)
    }
}
