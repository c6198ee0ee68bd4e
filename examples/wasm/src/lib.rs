//! The puzzle as a WebAssembly module with no imports or state. `docs/web.md` lists the exports.

#![no_std]

use pots::{Levels, MAX_TABLE_CAPACITY, Operation, Plan, Position, Query, Step};

/// There is no answer, step or hint.
const NONE: i32 = -1;
/// A capacity is not 1 to 100, a level is above its capacity, or an operation is not 0 to 5.
const OUT_OF_RANGE: i32 = -2;

/// The number of steps from empty pots.
#[unsafe(no_mangle)]
pub extern "C" fn steps(a: u32, b: u32, c: u32) -> i32 {
    query(a, b, c).map_or(OUT_OF_RANGE, |query| plan(query).map_or(NONE, |plan| plan.len() as i32))
}

/// Step `n` from empty pots, counting from 0, [`packed`]. `NONE` if there is no such step.
#[unsafe(no_mangle)]
pub extern "C" fn step(a: u32, b: u32, c: u32, n: usize) -> i32 {
    query(a, b, c).and_then(plan).and_then(|plan| plan.steps().nth(n)).map_or(NONE, packed)
}

/// The number of steps from these levels.
#[unsafe(no_mangle)]
pub extern "C" fn steps_left(a: u32, b: u32, c: u32, one: u32, two: u32) -> i32 {
    let Some(position) = position(a, b, c, one, two) else { return OUT_OF_RANGE };
    position.steps_left().map_or(NONE, |steps| steps as i32)
}

/// The index of the best operation from these levels.
#[unsafe(no_mangle)]
pub extern "C" fn hint(a: u32, b: u32, c: u32, one: u32, two: u32) -> i32 {
    let Some(position) = position(a, b, c, one, two) else { return OUT_OF_RANGE };
    position.hint().map_or(NONE, |operation| operation.index() as i32)
}

/// The step that the operation with this index makes from these levels, [`packed`].
#[unsafe(no_mangle)]
pub extern "C" fn apply(a: u32, b: u32, one: u32, two: u32, operation: usize) -> i32 {
    match (position(a, b, 0, one, two), Operation::ALL.get(operation)) {
        (Some(position), Some(&operation)) => {
            packed(Step { operation, levels: position.after(operation).levels() })
        }
        _ => OUT_OF_RANGE,
    }
}

/// The least amount that the pots can measure, which divides every other.
#[unsafe(no_mangle)]
pub extern "C" fn gcd(a: u32, b: u32) -> i32 {
    let is_measurable = |&c: &u32| steps(a, b, c) > 0;
    (1..=MAX_TABLE_CAPACITY).find(is_measurable).map_or(OUT_OF_RANGE, |c| c as i32)
}

/// Only pots of the table's size, so that a level fits in a byte.
fn query(a: u32, b: u32, c: u32) -> Option<Query> {
    Query::new(a, b, c).ok().filter(|_| a.max(b) <= MAX_TABLE_CAPACITY)
}

fn plan(query: Query) -> Option<Plan> {
    pots::compact::lookup(query).ok()?
}

fn position(a: u32, b: u32, c: u32, one: u32, two: u32) -> Option<Position> {
    Position::new(query(a, b, c)?, Levels { one, two }).ok()
}

/// Bytes from the lowest: the operation's index, the litres in pot 1, the litres in pot 2.
fn packed(Step { operation, levels }: Step) -> i32 {
    i32::from_le_bytes([operation.index() as u8, levels.one as u8, levels.two as u8, 0])
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    core::arch::wasm32::unreachable()
}
