//! The report for a program.

use serde_json::{Value, json};

use super::Case;
use super::changes::Section;
use super::content::{Paragraph, Report};
use super::groups::Taken;
use super::resources::seconds;
use crate::Query;
use crate::judge::report::size;
use crate::judge::{Rejection, Verdict};
use crate::program::baseline::Change;

pub(super) fn write(report: &Report) -> Value {
    let summary = report.summary;
    let counts = |count: &dyn Fn(Verdict) -> u64| {
        let verdicts = summary.options.problem.statement().verdicts;
        Value::from_iter(verdicts.iter().map(|&it| (it.name(), count(it))))
    };
    let mut object = json!({
        "total": summary.total(),
        "selected": summary.selected,
        "verdicts": counts(&|it| summary.count(it)),
        "mended": (!report.details.is_from_baseline).then(|| counts(&|it| report.mended.count(it))),
    });
    if let Some(changes) = &summary.changes {
        object["changes"] = Value::from_iter(Change::ALL.map(|it| (it.name(), changes.count(it))));
        object["not_run"] = changes.count_not_run().into();
        object["changed_kind"] = changes.sections.count(Section::OtherKind).into();
        if summary.options.strict {
            object["changed"] = changes.changed.iter().copied().map(numbers).collect();
        }
    }
    object["batch_failure"] = summary.batch_failure.as_ref().map_or(Value::Null, |failure| {
        json!({
            "verdict": failure.verdict.name(),
            "queries": Value::from_iter(failure.input.iter().copied().map(numbers)),
            "message": failure.cause.in_one_line(),
        })
    });
    object["failures"] = summary.listed.values().map(|case| failure(report, case)).collect();

    let smallest = Verdict::ALL.into_iter().filter_map(|verdict| {
        let is_own =
            |it: &&Paragraph| (it.key.taken, it.key.verdict) == (Taken::AsPrinted, verdict);
        let examples = report.paragraphs.iter().filter(is_own).map(|it| it.example.query);
        Some((verdict.name(), numbers(examples.min_by_key(|&it| size(it))?)))
    });
    object["smallest"] = smallest.collect();
    let patterns =
        report.paragraphs.iter().filter_map(|Paragraph { key, example, pattern, .. }| {
            let once = if key.mended().is_some() { "Once mended, " } else { "" };
            let pattern = Some(pattern.join(". ")).filter(|it| !it.is_empty())?;
            Some(format!("{once}{}, as on {}: {pattern}.", key.verdict, example.query))
        });
    let observations = (report.observations().into_iter())
        .chain(report.slips().into_iter().map(|sentence| sentence + "."))
        .chain(patterns);
    object["observations"] = observations.collect();

    let resources = &summary.resources;
    object["resources"] = json!({
        "max_seconds": resources.slowest().map(seconds),
        "max_memory_bytes": resources.peak_bytes,
        "cpu_seconds": resources.cpu_time.map(seconds),
    });
    object
}

fn numbers(query: Query) -> Value {
    json!({"a": query.a(), "b": query.b(), "c": query.c()})
}

fn failure(report: &Report, case: &Case) -> Value {
    let (problem, cause) = (report.summary.options.problem, &report.detail(case).outcome.cause);
    let (mut failure, verdict) = (numbers(case.query), case.outcome.verdict());
    failure["verdict"] = verdict.name().into();
    failure["message"] =
        Rejection::new(problem, case.query, verdict, cause.clone()).message().into();
    if let Some(change) = case.change {
        failure["change"] = change.name().into();
    }
    if let Some(old) = &case.old {
        failure["old_verdict"] = old.verdict().name().into();
    }
    failure
}
