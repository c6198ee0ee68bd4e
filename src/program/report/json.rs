//! The report for a program.

use serde_json::{Value, json};

use super::changes::Section;
use super::resources::seconds;
use super::{Case, Summary};
use crate::Query;
use crate::judge::problem::Problem;
use crate::judge::tally::size;
use crate::judge::{Rejection, Verdict};
use crate::program::baseline::Change;
use crate::program::outcome::Memory;

pub(super) fn render(summary: &Summary) -> Value {
    let (problem, mended) = (summary.options.problem, summary.slips.mended());
    let counts = |count: &dyn Fn(Verdict) -> u64| {
        Value::from_iter(problem.statement().verdicts.iter().map(|&it| (it.name(), count(it))))
    };
    let mut report = json!({
        "total": summary.total(),
        "selected": summary.selected,
        "verdicts": counts(&|it| summary.count(it)),
        "mended": (!summary.is_from_baseline).then(|| counts(&|it| mended.count(it))),
    });
    if let Some(changes) = &summary.changes {
        report["changes"] = Value::from_iter(Change::ALL.map(|it| (it.name(), changes.count(it))));
        report["not_run"] = changes.not_run().into();
        report["changed_kind"] = changes.sections.count(Section::OtherKind).into();
        if summary.options.strict {
            report["changed"] = changes.changed.iter().copied().map(numbers).collect();
        }
    }
    report["failures"] = summary.listed.values().map(|case| failure(problem, case)).collect();

    let [printed, hidden] = summary.shown_groups();
    let smallest = printed.chunk_by(|x, y| x.key.verdict == y.key.verdict).filter_map(|groups| {
        let query = groups.iter().map(|it| it.example.query).min_by_key(|&it| size(it))?;
        Some((groups[0].key.verdict.name(), numbers(query)))
    });
    report["smallest"] = smallest.collect();
    let pattern = |group: &super::Group| {
        let (verdict, query) = (group.key.verdict, group.example.query);
        Some(format!("{verdict}, as on {query}: {}.", summary.pattern(group)?))
    };
    let observations = (summary.observations().into_iter())
        .chain(printed.iter().filter_map(pattern))
        .chain(mended.sentences().into_iter().map(|sentence| sentence + "."))
        .chain(hidden.iter().filter_map(pattern).map(|it| format!("Once mended, {it}")));
    report["observations"] = observations.collect();

    let resources = &summary.resources;
    report["resources"] = json!({
        "max_seconds": resources.slowest().map(seconds),
        "max_memory_bytes": if let Memory::Bytes(bytes) = resources.memory { Some(bytes) } else { None },
        "cpu_seconds": resources.cpu_time.map(seconds),
    });
    report
}

fn numbers(query: Query) -> Value {
    json!({"a": query.a(), "b": query.b(), "c": query.c()})
}

fn failure(problem: Problem, case: &Case) -> Value {
    let (mut failure, verdict) = (numbers(case.query), case.outcome.verdict());
    failure["verdict"] = verdict.name().into();
    failure["message"] =
        Rejection::new(problem, case.query, verdict, case.outcome.cause.clone()).message().into();
    if let Some(change) = case.change {
        failure["change"] = change.name().into();
    }
    if let Some(old) = &case.old {
        failure["old_verdict"] = old.verdict().name().into();
    }
    failure
}
