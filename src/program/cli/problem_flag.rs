//! `--problem`, shared by every command that reads or writes a problem's text.

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::judge::problem::Problem;

#[derive(clap::Args, Default)]
pub(super) struct ProblemFlag {
    /// Whose input and output to use: POJ 3414's (pots, the default) or SPOJ POUR1's
    #[arg(long = "problem", id = "problem", value_name = "PROBLEM", value_parser = parser())]
    pub(super) named: Option<Problem>,
}

impl ProblemFlag {
    pub(super) fn or_default(&self) -> Problem {
        self.named.unwrap_or_default()
    }
}

fn parser() -> impl TypedValueParser<Value = Problem> {
    PossibleValuesParser::new(Problem::ALL.map(Problem::name)).try_map(|name| {
        Problem::ALL.into_iter().find(|it| it.name() == name).ok_or("no such problem")
    })
}
