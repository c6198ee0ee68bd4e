//! One condition that tells a group's queries from those that pass.

use std::array;
use std::collections::BTreeSet;

use crate::judge::solve_quickly;
use crate::{Plan, Pot, Query};

/// Fewer queries on either side would make a pattern of chance.
const LEAST_EVIDENCE: usize = 3;

struct Facts {
    query: Query,
    plan: Option<Plan>,
    /// The plan with the pots swapped. A tie goes to pot 1 in both.
    mirrored: Option<Plan>,
}

impl Facts {
    fn larger_pot(&self) -> u32 {
        self.query.a().max(self.query.b())
    }

    fn steps(&self) -> u64 {
        self.plan.map_or(0, Plan::len)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Scale {
    Litres,
    Steps,
    /// Yes is 1, and no is 0.
    YesOrNo,
}

impl Scale {
    /// Nearly every query has a pot of 2 or more, so that is no condition.
    fn least_condition(self) -> u64 {
        if self == Self::YesOrNo { 1 } else { 3 }
    }
}

/// A number that every query has. A condition is that this number is at least so large.
struct Feature {
    scale: Scale,
    value: fn(&Facts) -> u64,
    /// Completes "every failing query has", given the least of their values.
    failing: fn(u64) -> String,
    /// What is true of the queries that pass, given the most of their values.
    passing: fn(u64) -> String,
}

/// The plainest explanations come first.
const FEATURES: [Feature; 13] = [
    Feature {
        scale: Scale::YesOrNo,
        value: |facts| facts.plan.is_none().into(),
        failing: |_| "no solution".into(),
        passing: |_| "every query that passes has a solution".into(),
    },
    Feature {
        scale: Scale::YesOrNo,
        value: |facts| (facts.query.c() > facts.larger_pot()).into(),
        failing: |_| "a target above both pots".into(),
        passing: |_| "no query that passes has such a target".into(),
    },
    Feature {
        scale: Scale::Litres,
        value: |facts| facts.larger_pot().into(),
        failing: |least| format!("a pot of {least} or more"),
        passing: none_above,
    },
    Feature {
        scale: Scale::Steps,
        value: Facts::steps,
        failing: |least| format!("an answer of {least} steps or more"),
        passing: none_above,
    },
    Feature {
        scale: Scale::Litres,
        value: |facts| facts.query.a().into(),
        failing: |least| format!("an A of {least} or more"),
        passing: none_above,
    },
    Feature {
        scale: Scale::Litres,
        value: |facts| facts.query.b().into(),
        failing: |least| format!("a B of {least} or more"),
        passing: none_above,
    },
    Feature {
        scale: Scale::Litres,
        value: |facts| facts.query.c().into(),
        failing: |least| format!("a C of {least} or more"),
        passing: none_above,
    },
    Feature {
        scale: Scale::YesOrNo,
        value: |facts| (facts.query.a() > facts.query.b()).into(),
        failing: |_| "A > B".into(),
        passing: |_| "no query that passes has A > B".into(),
    },
    Feature {
        scale: Scale::YesOrNo,
        value: |facts| (facts.query.a() < facts.query.b()).into(),
        failing: |_| "A < B".into(),
        passing: |_| "no query that passes has A < B".into(),
    },
    Feature {
        scale: Scale::YesOrNo,
        value: |facts| (facts.query.a() == facts.query.b()).into(),
        failing: |_| "A = B".into(),
        passing: |_| "no query that passes has A = B".into(),
    },
    Feature {
        scale: Scale::YesOrNo,
        value: |facts| (facts.steps() == 1).into(),
        failing: |_| "an answer of one step".into(),
        passing: |_| "no query that passes has such an answer".into(),
    },
    Feature {
        scale: Scale::YesOrNo,
        value: |facts| fills_pot_two(facts.mirrored).into(),
        failing: |_| "an answer that has to start with FILL(1)".into(),
        passing: |_| "no query that passes has such an answer".into(),
    },
    Feature {
        scale: Scale::YesOrNo,
        value: |facts| fills_pot_two(facts.plan).into(),
        failing: |_| "an answer that has to start with FILL(2)".into(),
        passing: |_| "no query that passes has such an answer".into(),
    },
];

/// The solver's real limit can be anywhere between the two bounds, so a pattern gives both.
fn none_above(most: u64) -> String {
    format!("no query that passes has one above {most}")
}

fn fills_pot_two(plan: Option<Plan>) -> bool {
    plan.map(Plan::source) == Some(Pot::Two)
}

/// There is one for each feature.
type Values = [u64; FEATURES.len()];

fn values(query: Query) -> Values {
    let mirrored = Query::new(query.b(), query.a(), query.c()).ok().and_then(solve_quickly);
    let facts = Facts { query, plan: solve_quickly(query), mirrored };
    array::from_fn(|index| (FEATURES[index].value)(&facts))
}

/// A query that was run several times counts once.
fn are_enough(mut queries: impl Iterator<Item = Query>) -> bool {
    let mut different = BTreeSet::new();
    queries.any(|query| {
        different.insert(query);
        different.len() >= LEAST_EVIDENCE
    })
}

/// A sentence on a condition that all the `failing` queries meet, and no query that passes. There is
/// a second only if a pot's size and the answer's length both fit.
pub(super) fn find(failing: &[Query], passing: impl Iterator<Item = Query> + Clone) -> Vec<String> {
    if !are_enough(failing.iter().copied()) || !are_enough(passing.clone()) {
        return Vec::new();
    }
    let lower = |x: Values, y: Values| array::from_fn(|index| x[index].min(y[index]));
    let least = failing.iter().copied().map(values).reduce(lower).unwrap_or_default();

    let is_condition = |&index: &usize| least[index] >= FEATURES[index].scale.least_condition();
    let mut fitting = Vec::from_iter((0..FEATURES.len()).filter(is_condition));
    let mut most = Values::default();
    for values in passing.map(values) {
        fitting.retain(|&index| values[index] < least[index]);
        if fitting.is_empty() {
            return Vec::new();
        }
        most = array::from_fn(|index| most[index].max(values[index]));
    }

    let best = fitting[0];
    let rival_scale = match FEATURES[best].scale {
        Scale::Litres => Some(Scale::Steps),
        Scale::Steps => Some(Scale::Litres),
        Scale::YesOrNo => None,
    };
    let rival = fitting.into_iter().find(|&index| Some(FEATURES[index].scale) == rival_scale);
    let sentence = |index: usize| {
        let Feature { failing, passing, .. } = FEATURES[index];
        format!(
            "Every failing query of this group has {}, and {}",
            failing(least[index]),
            passing(most[index])
        )
    };
    [best].into_iter().chain(rival).map(sentence).collect()
}
