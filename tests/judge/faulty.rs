//! A solver with a slot for each way that solvers go wrong.

use std::collections::{HashSet, VecDeque};

use crate::oracle::{self, MOVES};

type Path = Option<Vec<&'static str>>;
type Pots = [u32; 2];

/// The default has no fault.
pub struct Solver {
    /// What marks a state as seen, from the levels and the capacities.
    pub key: Box<dyn Fn(Pots, Pots) -> u32>,
    pub moves: Vec<&'static str>,
    pub apply: fn(Pots, Pots, &str) -> Pots,
    pub is_goal: fn(Pots, u32) -> bool,
    pub depth_first: bool,
    pub marks_when_popped: bool,
    pub queue_len: usize,
    /// Edits the path found for a query.
    pub then: Box<dyn Fn([u32; 3], Path) -> Path>,
}

impl Default for Solver {
    fn default() -> Self {
        Self {
            key: Box::new(|[x, y], _| x << 8 | y),
            moves: MOVES.into(),
            apply: oracle::apply,
            is_goal: |pots, c| pots.contains(&c),
            depth_first: false,
            marks_when_popped: false,
            queue_len: usize::MAX,
            then: Box::new(|_, path| path),
        }
    }
}

impl Solver {
    pub fn keyed(key: impl Fn(Pots, Pots) -> u32 + 'static) -> Self {
        Self { key: Box::new(key), ..Self::default() }
    }

    pub fn then(then: impl Fn([u32; 3], Path) -> Path + 'static) -> Self {
        Self { then: Box::new(then), ..Self::default() }
    }

    /// Wrong exactly where `trigger` holds for the query and its length (0 if impossible).
    pub fn wrong_if(trigger: impl Fn([u32; 3], usize) -> bool + 'static) -> Self {
        Self::then(move |query, path| match trigger(query, path.as_ref().map_or(0, Vec::len)) {
            true => Some(vec![]),
            false => path,
        })
    }

    pub fn solve(&self, [a, b, c]: [u32; 3]) -> Path {
        (self.then)([a, b, c], self.search([a, b], c))
    }

    /// The same fault with the roles of the pots exchanged.
    pub fn solve_mirrored(&self, [a, b, c]: [u32; 3]) -> Path {
        self.solve([b, a, c]).map(oracle::mirror)
    }

    fn search(&self, sizes: Pots, target: u32) -> Path {
        let mut nodes = vec![([0, 0], 0, "")];
        let mut open = VecDeque::from([0]);
        let mut seen = HashSet::from([(self.key)([0, 0], sizes)]);
        while let Some(mut at) = if self.depth_first { open.pop_back() } else { open.pop_front() } {
            let pots = nodes[at].0;
            if (self.is_goal)(pots, target) {
                let mut path = Vec::new();
                while at != 0 {
                    path.insert(0, nodes[at].2);
                    at = nodes[at].1;
                }
                return Some(path);
            }
            if self.marks_when_popped && at != 0 && !seen.insert((self.key)(pots, sizes)) {
                continue;
            }
            for &word in &self.moves {
                let next = (self.apply)(sizes, pots, word);
                if self.marks_when_popped || seen.insert((self.key)(next, sizes)) {
                    if nodes.len() == self.queue_len {
                        return Some(vec![]);
                    }
                    open.push_back(nodes.len());
                    nodes.push((next, at, word));
                }
            }
        }
        None
    }
}

/// The steps of pouring from pot 1 alone, as solvers without a search do.
pub fn pour_from_one([a, b, c]: [u32; 3]) -> Path {
    let mut pots = [0, 0];
    let mut path = Vec::new();
    while !pots.contains(&c) {
        let word = if pots[1] == b { 5 } else { 2 * usize::from(pots[0] > 0) };
        pots = oracle::apply([a, b], pots, MOVES[word]);
        path.push(MOVES[word]);
        if path.len() > 1000 {
            return None;
        }
    }
    Some(path)
}
