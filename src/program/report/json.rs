//! The report for a program.

use serde_json::{Value, json};

use super::groups::Heading;
use super::resources::seconds;
use super::{Case, Group, Reading, Report};
use crate::Query;
use crate::judge::report::size;
use crate::judge::{Rejection, Verdict};
use crate::program::baseline::{Change, Strictness};
use crate::program::outcome::BatchFailure;

pub(super) fn write(report: &Report) -> Value {
    let counts = |count: &dyn Fn(Verdict) -> u64| {
        let verdicts = report.options.problem.statement().verdicts;
        Value::from_iter(verdicts.iter().map(|&it| (it.name(), count(it))))
    };
    let mut object = json!({
        "total": report.total(),
        "selected": report.selected,
        "verdicts": counts(&|it| report.count(it)),
        "mended": (!report.is_from_baseline).then(|| counts(&|it| report.slips.count(it))),
    });
    if let Some(changes) = &report.changes {
        object["changes"] = Value::from_iter(Change::ALL.map(|it| (it.name(), changes.count(it))));
        object["not_run"] = changes.count_not_run().into();
        object["changed_kind"] = changes.other_verdicts.into();
        if report.options.strictness == Strictness::Strict {
            let changed = changes.changed.iter().chain(&changes.failing_otherwise);
            object["changed"] = changed.copied().map(numbers).collect();
        }
    }
    object["batch_failure"] = report.batch_failure.as_ref().map(batch_failure).into();
    object["failures"] = report.listed.values().map(|case| failure(report, case)).collect();
    let smallest = |verdict: Verdict| Some((verdict.name(), numbers(smallest(report, verdict)?)));
    object["smallest"] = Verdict::ALL.into_iter().filter_map(smallest).collect();

    let slips = report.slips.sentences().into_iter().map(|sentence| sentence + ".");
    let patterns = report.groups.shown().filter_map(|group| pattern(report, group));
    object["observations"] =
        report.observations().into_iter().chain(slips).chain(patterns).collect();

    let resources = &report.resources;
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

fn batch_failure(failure: &BatchFailure) -> Value {
    json!({
        "verdict": failure.verdict.name(),
        "queries": Value::from_iter(failure.input.iter().copied().map(numbers)),
        "message": failure.cause.in_one_line(),
    })
}

fn failure(report: &Report, case: &Case) -> Value {
    let problem = report.options.problem;
    let verdict = case.outcome.verdict();
    let mut failure = numbers(case.query);
    failure["verdict"] = verdict.name().into();
    failure["message"] =
        Rejection::new(problem, case.query, verdict, case.cause(problem)).message().into();
    if report.changes.is_some() {
        failure["change"] = case.change().name().into();
    }
    if let Some(old) = &case.old {
        failure["old_verdict"] = old.verdict().name().into();
    }
    failure
}

/// A batch failure has no group, so its last query stands in where a verdict has no other failure.
fn smallest(report: &Report, verdict: Verdict) -> Option<Query> {
    let groups =
        report.groups.under(Heading { reading: Reading::AsPrinted, change: None, verdict });
    let own = groups.map(|group| group.example.query).min_by_key(|&query| size(query));
    let in_batch = report.batch_failure.as_ref().map(BatchFailure::last_query);
    own.or(in_batch.filter(|_| report.count(verdict) > 0))
}

fn pattern(report: &Report, group: &Group) -> Option<String> {
    let pattern = report.pattern(group).join(". ");
    if pattern.is_empty() {
        return None;
    }
    let Heading { reading, verdict, .. } = group.key.heading;
    let once = if reading == Reading::Mended { "Once mended, " } else { "" };
    Some(format!("{once}{verdict}, as on {}: {pattern}.", group.example.query))
}
