//! The report for a program.

use serde_json::{Value, json};

use super::changes::Section;
use super::{Case, Summary};
use crate::Query;
use crate::judge::{Rejection, Verdict};
use crate::program::baseline::Change;
use crate::program::harness::Memory;

pub(super) fn render(summary: &Summary) -> Value {
    let mut report = json!({
        "total": summary.total(),
        "selected": summary.selected,
        "verdicts": Value::from_iter(Verdict::ALL.map(|it| (it.name(), summary.count(it)))),
    });
    if let Some(changes) = &summary.changes {
        report["changes"] = Value::from_iter(Change::ALL.map(|it| (it.name(), changes.count(it))));
        report["not_run"] = changes.not_run().into();
        report["changed_kind"] = changes.sections.count(Section::OtherKind).into();
        if summary.options.strict {
            report["changed"] = changes.changed.iter().copied().map(numbers).collect();
        }
    }
    report["failures"] = summary.listed.values().map(failure).collect();
    let smallest = summary.groups.smallest();
    report["smallest"] =
        smallest.map(|(verdict, query)| (verdict.name(), numbers(query))).collect();
    report["observations"] = summary.observations().into();
    let resources = &summary.resources;
    report["resources"] = json!({
        "max_seconds": resources.slowest().map(|(seconds, _)| seconds),
        "max_memory_bytes": if let Memory::Bytes(bytes) = resources.memory { Some(bytes) } else { None },
    });
    report
}

fn numbers(query: Query) -> Value {
    json!({"a": query.a(), "b": query.b(), "c": query.c()})
}

fn failure(case: &Case) -> Value {
    let (mut failure, verdict) = (numbers(case.query), case.outcome.verdict());
    failure["verdict"] = verdict.name().into();
    failure["message"] =
        Rejection::new(case.query, verdict, case.outcome.cause.clone()).message().into();
    if let Some(change) = case.change {
        failure["change"] = change.name().into();
    }
    if let Some(old) = &case.old {
        failure["old_verdict"] = old.verdict().name().into();
    }
    failure
}
