//! The `edge` suites. Their rules look at hundreds of thousands of queries, which is too slow for
//! every run. So the chosen queries are stored, and a test chooses them again.

#[cfg(test)]
mod rules;
#[cfg(test)]
mod rules_for_counts;

use super::query;
use crate::Query;
use crate::judge::problem::Problem;

pub(super) fn queries(problem: Problem) -> Vec<Query> {
    let stored = match problem {
        Problem::Pots => include_str!("pots.txt"),
        Problem::Pour1 => include_str!("pour1.txt"),
    };
    stored.lines().filter(|line| !line.starts_with('#')).map(parse).collect()
}

fn parse(line: &str) -> Query {
    let mut numbers = line.split(' ').map(|number| number.parse().ok());
    let [a, b, c] = [(); 3].map(|()| numbers.next().flatten().expect("a line is a query"));
    query(a, b, c)
}

#[test]
fn the_stored_queries_are_those_that_the_rules_choose() {
    const COMMAND: &str = "POTS_REWRITE_EDGE=1 cargo test --lib suite::edge";
    for problem in Problem::ALL {
        let name = problem.name();
        let chosen = match problem {
            Problem::Pots => rules::queries(),
            Problem::Pour1 => rules_for_counts::queries(),
        };
        if std::env::var_os("POTS_REWRITE_EDGE").is_none() {
            assert!(queries(problem) == chosen, "{name}.txt is out of date; run {COMMAND}");
            continue;
        }
        let title =
            format!("# The `edge` suite of {name}. Generated; to make it again:  {COMMAND}\n");
        let lines = String::from_iter(chosen.iter().map(|query| format!("{query}\n")));
        let path = format!("{}/src/judge/suite/edge/{name}.txt", env!("CARGO_MANIFEST_DIR"));
        std::fs::write(path, title + &lines).unwrap();
    }
}
