//! Requests to `c/probe.c`, and the replies that the library says it must give.

use pots::{Levels, Operation, Position, Query};

use crate::shell::Shell;

const OK: u8 = 0;
const IMPOSSIBLE: u8 = 1;
const OUT_OF_RANGE: u8 = 2;
/// Ends a list, and stands for no operation.
const END: u8 = 7;

/// One call of the header. A query is A, B, C; a position adds the two levels.
#[derive(Clone, Copy, Debug)]
pub enum Request {
    Solve { query: [u32; 3], operations_wanted: u32 },
    SolveWithoutPlan { query: [u32; 3] },
    Hint { position: [u32; 5] },
    Apply { position: [u32; 5], operation: u32 },
    Name { operation: u32 },
}

/// Runs `command`, a build of the probe, and panics at its first wrong reply.
pub fn check(shell: &Shell, command: &str, max_capacity: u32, requests: &[Request]) {
    shell.write("requests", Vec::from_iter(requests.iter().flat_map(|request| request.bytes())));
    shell.run(&format!("{command} < requests > replies")).output();
    let replies = std::fs::read(shell.path("replies")).unwrap();
    let mut rest = replies.as_slice();
    for request in requests {
        let expected = request.reply(max_capacity);
        let found;
        (found, rest) = rest.split_at(expected.len().min(rest.len()));
        assert_eq!(found, expected, "{request:?} to `{command}`, for pots up to {max_capacity}");
    }
    assert_eq!(rest, [0; 0], "`{command}` replied too much");
}

impl Request {
    fn bytes(self) -> Vec<u8> {
        let (letter, numbers, last) = match &self {
            Self::Solve { query, operations_wanted } => (b's', &query[..], Some(operations_wanted)),
            Self::SolveWithoutPlan { query } => (b'r', &query[..], None),
            Self::Hint { position } => (b'h', &position[..], None),
            Self::Apply { position, operation } => (b'a', &position[..], Some(operation)),
            Self::Name { operation } => (b'n', &[][..], Some(operation)),
        };
        let numbers = numbers.iter().chain(last).flat_map(|number| number.to_be_bytes());
        [letter].into_iter().chain(numbers).collect()
    }

    fn reply(self, max_capacity: u32) -> Vec<u8> {
        let in_range = |[a, b, c]: [u32; 3]| {
            Query::new(a, b, c).ok().filter(|_| a.max(b) <= max_capacity).ok_or(OUT_OF_RANGE)
        };
        let solve = |query| pots::solve(in_range(query)?).ok_or(IMPOSSIBLE);
        let place = |[a, b, c, one, two]: [u32; 5]| {
            Position::new(in_range([a, b, c])?, Levels { one, two }).map_err(|_| OUT_OF_RANGE)
        };
        let code = |operation: Operation| operation.index() as u8;
        let named = |operation: u32| Operation::ALL.get(operation as usize).copied();
        match self {
            Self::Solve { query, operations_wanted } => {
                let plan = solve(query);
                let operations = plan.iter().flat_map(|plan| plan.operations().map(code));
                let mut reply = vec![plan.err().unwrap_or(OK)];
                reply.extend(operations.take(operations_wanted as usize).chain([END]));
                [reply, count(plan.map_or(0, |plan| plan.len()))].concat()
            }
            Self::SolveWithoutPlan { query } => vec![solve(query).err().unwrap_or(OK)],
            Self::Hint { position } => {
                let position = place(position);
                let steps = position.and_then(|it| it.steps_left().ok_or(IMPOSSIBLE));
                let result = steps.err().unwrap_or(OK);
                let hint = position.ok().and_then(|it| it.hint()).map_or(END, code);
                [vec![result, result, hint], count(steps.unwrap_or(0))].concat()
            }
            Self::Apply { position, operation } => {
                let before = place(position).expect("only a valid position is moved");
                let Levels { one, two } =
                    named(operation).map_or(before, |it| before.after(it)).levels();
                [count(one.into()), count(two.into())].concat()
            }
            Self::Name { operation } => {
                let name = named(operation).map_or("", Operation::as_str);
                format!("{name}\0{name}\0").into_bytes()
            }
        }
    }
}

/// As the probe's `write_count`.
fn count(value: u64) -> Vec<u8> {
    match value {
        ..128 => vec![value as u8],
        _ => [vec![value as u8 | 128], count(value >> 7)].concat(),
    }
}
