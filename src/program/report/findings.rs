//! What a sanitizer said of processes that it let go on.

use super::Case;
use crate::judge::tally::Tally;
use crate::program::outcome::{Finding, Origin};

const PLACES_KEPT: usize = 3;

/// By their place in the solver's code. Each says whether its query had a process to itself.
pub(super) struct Findings(Tally<Option<String>, (Finding, bool)>);

impl Findings {
    pub(super) fn new() -> Self {
        Self(Tally::new())
    }

    pub(super) fn add(&mut self, case: &Case) {
        if let Some(finding) = &case.outcome.finding
            && (self.0.0.len() < PLACES_KEPT || self.0.0.contains_key(&finding.place))
        {
            let is_alone = matches!(case.outcome.origin, Origin::Alone { .. });
            self.0.add(finding.place.clone(), case.query, &(*finding.clone(), is_alone));
        }
    }

    pub(super) fn sentences(&self) -> impl Iterator<Item = String> {
        self.0.0.values().map(|class| match &class.detail {
            (finding, true) => format!("{finding}, on {}. That is no verdict.", class.smallest),
            (finding, false) => format!("{finding}, in a batch. That is no verdict."),
        })
    }
}
