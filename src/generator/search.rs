//! The breadth-first search that every stored answer comes from.

use crate::plan::{Plan, Steps};
use crate::puzzle::{Levels, Operation, Pot, Query};

/// What the search found for two pots, by target.
pub(crate) struct Searched {
    /// Pot 1 is the smaller.
    pub(crate) capacities: Levels,
    pub(crate) in_order: Vec<Option<Plan>>,
    /// Searched on its own, because swapping the pots does not mirror a tie.
    swapped: Vec<Option<Plan>>,
}

impl Searched {
    /// Every query about these pots, in both orders, with its answer.
    pub(crate) fn answers(&self) -> impl Iterator<Item = (Query, Option<Plan>)> {
        let Levels { one, two } = self.capacities;
        [(one, two, &self.in_order), (two, one, &self.swapped)].into_iter().flat_map(
            |(a, b, found)| {
                let query = move |c| Query::new(a, b, c).expect("capacities start at 1");
                (0..).map(query).zip(found.iter().copied())
            },
        )
    }
}

/// Searches every pair up to `max_capacity`, ordered by the larger pot and then the smaller.
pub(crate) fn all_pairs(max_capacity: u32) -> Vec<Searched> {
    let pairs = (1..=max_capacity).flat_map(|two| (1..=two).map(move |one| Levels { one, two }));
    let search_both_orders = |capacities: Levels| Searched {
        capacities,
        in_order: search(capacities),
        swapped: search(capacities.seen_from(Pot::Two)),
    };
    pairs.map(search_both_orders).collect()
}

struct Node {
    levels: Levels,
    depth: u64,
    /// The cycle that the path to this node follows, and its steps from here on.
    cycle: Option<(Pot, Steps)>,
}

/// The first shortest answer that the search finds for each target, from 0 to the larger capacity.
///
/// # Panics
///
/// If an answer is not a prefix of a cycle, since a [`Plan`] could not hold it.
fn search(capacities: Levels) -> Vec<Option<Plan>> {
    let Levels { one: a, two: b } = capacities;
    let cell = |levels: Levels| (levels.one * (b + 1) + levels.two) as usize;
    let mut seen = vec![false; cell(capacities) + 1];
    let mut answers = vec![None; a.max(b) as usize + 1];
    let mut queue = vec![Node { levels: Levels::default(), depth: 0, cycle: None }];
    seen[0] = true;
    answers[0] = Some(Plan::new(capacities, Pot::One, 0));

    let mut head = 0;
    while head < queue.len() {
        for operation in Operation::ALL {
            let levels = queue[head].levels.after(operation, capacities);
            if std::mem::replace(&mut seen[cell(levels)], true) {
                continue;
            }
            let node = queue[head].child(operation, levels, capacities);
            for target in [levels.one, levels.two] {
                answers[target as usize].get_or_insert_with(|| match node.cycle {
                    Some((source, _)) => Plan::new(capacities, source, node.depth),
                    None => panic!("the answer to {a} {b} {target} follows neither cycle"),
                });
            }
            queue.push(node);
        }
        head += 1;
    }
    answers
}

impl Node {
    /// Checking each node against the decoder once proves every path, at no cost of replaying.
    fn child(&self, operation: Operation, levels: Levels, capacities: Levels) -> Self {
        let cycle = match operation {
            Operation::Fill(source) if self.depth == 0 => {
                Some((source, Plan::new(capacities, source, u64::MAX).steps()))
            }
            _ => self.cycle.clone(),
        };
        let cycle = cycle.and_then(|(source, mut steps)| {
            let step = steps.next()?;
            (step.operation == operation && step.levels == levels).then_some((source, steps))
        });
        Self { levels, depth: self.depth + 1, cycle }
    }
}
