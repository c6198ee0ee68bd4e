//! The report for a program.

use serde_json::{Value, json};

use super::{Case, Summary};
use crate::baseline::Change;
use crate::judge::{Rejection, Verdict};

pub(super) fn render(summary: &Summary) -> Value {
    let verdicts = Verdict::ALL.map(|verdict| (verdict.name(), summary.verdicts.count(verdict)));
    let mut report = json!({
        "total": summary.verdicts.total(),
        "selected": summary.selected,
        "verdicts": Value::from_iter(verdicts),
    });
    if let Some(comparison) = &summary.comparison {
        report["changes"] =
            Value::from_iter(Change::ALL.map(|it| (it.name(), summary.change_count(it))));
        report["not_run"] = comparison.not_run().into();
    }
    report["failures"] = summary.listed.values().map(failure).collect();
    report
}

fn failure(case: &Case) -> Value {
    let (query, verdict) = (case.query, case.record.verdict());
    let message = Rejection::new(query, verdict, case.cause.clone()).message();
    let mut failure = json!({
        "a": query.a(), "b": query.b(), "c": query.c(), "verdict": verdict.name(), "message": message,
    });
    if let Some(change) = case.change {
        failure["change"] = change.name().into();
    }
    failure
}
