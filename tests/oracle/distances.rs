//! A search backwards from the target, which reaches levels that play from empty pots does not.

use super::{MOVES, apply};

/// Every pair of levels of two pots, and the moves between them.
pub struct Graph {
    pub states: Vec<[u32; 2]>,
    /// By state and move, as an index in `states`.
    successors: Vec<[usize; 6]>,
    predecessors: Vec<Vec<usize>>,
}

/// The best that can be done from one state.
#[derive(Debug, PartialEq)]
pub struct Advice {
    pub distance: Option<u64>,
    /// The first move that lowers the distance, as an index in `MOVES`.
    pub hint: Option<usize>,
}

impl Graph {
    pub fn new(sizes @ [a, b]: [u32; 2]) -> Self {
        let states: Vec<_> = (0..=a).flat_map(|x| (0..=b).map(move |y| [x, y])).collect();
        let index = |[x, y]: [u32; 2]| (x * (b + 1) + y) as usize;
        let successors: Vec<_> =
            states.iter().map(|&pots| MOVES.map(|word| index(apply(sizes, pots, word)))).collect();
        let mut predecessors = vec![Vec::new(); states.len()];
        for (before, afters) in successors.iter().enumerate() {
            afters.iter().for_each(|&after| predecessors[after].push(before));
        }
        Self { states, successors, predecessors }
    }

    /// The advice for each of `states`, in order.
    pub fn advice(&self, target: u32) -> impl Iterator<Item = Advice> {
        let mut distances: Vec<Option<u32>> =
            self.states.iter().map(|pots| pots.contains(&target).then_some(0)).collect();
        let mut layer: Vec<_> =
            (0..distances.len()).filter(|&at| distances[at].is_some()).collect();
        let mut distance = 0;
        while !layer.is_empty() {
            distance += 1;
            for after in std::mem::take(&mut layer) {
                for &before in &self.predecessors[after] {
                    if distances[before].is_none() {
                        distances[before] = Some(distance);
                        layer.push(before);
                    }
                }
            }
        }
        self.successors.iter().enumerate().map(move |(at, afters)| {
            let is_closer =
                |&after: &usize| distances[after].is_some() && distances[after] < distances[at];
            Advice {
                distance: distances[at].map(u64::from),
                hint: afters.iter().position(is_closer),
            }
        })
    }
}
