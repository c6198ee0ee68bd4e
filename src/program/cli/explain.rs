//! `--explain`: an answer drawn for a person, within 80 columns.

use std::collections::BTreeSet;
use std::io::{self, Write};

use crate::text::counted;
use crate::{Levels, Position, Query};

/// Longer answers show half this many steps from each end.
const MAX_STEPS_SHOWN: u64 = 200;
const COLUMNS: usize = 80;

pub(crate) fn write(out: &mut impl Write, start: Position) -> io::Result<()> {
    let query = start.query();
    let [a, b, c] = [query.a(), query.b(), query.c()];
    let levels = start.levels();
    let is_empty = levels == Levels::default();
    writeln!(out, "Pots of {a} and {b} litres, target {c}.")?;
    if !is_empty {
        writeln!(out, "They start with {} and {}.", levels.one, levels.two)?;
    }
    let holder = |levels: Levels| if levels.one == c { 1 } else { 2 };
    let len = match start.steps_left() {
        None => return writeln!(out, "{}", why_impossible(start)),
        Some(0) if is_empty => return writeln!(out, "0 steps: the pots start empty."),
        Some(0) => {
            return writeln!(out, "0 steps: pot {} holds the target already.", holder(levels));
        }
        Some(len) => len,
    };
    writeln!(out, "{}; | marks the target.\n", counted(len, "step"))?;

    let chart = Chart::new(query, len);
    let step_width = chart.step_width;
    let pot_width = chart.pot(a, 0).len();
    writeln!(out, "{:step_width$}  {:9}  {:pot_width$}  pot 2", "", "", "pot 1")?;
    writeln!(out, "{}", chart.row(0, "start", levels))?;
    let mut steps = start.steps();
    let mut taken = 0;
    while let Some(step) = steps.next() {
        taken += 1;
        writeln!(out, "{}", chart.row(taken, step.operation.as_str(), step.levels))?;
        if taken == MAX_STEPS_SHOWN / 2 && len > MAX_STEPS_SHOWN {
            let left_out = len - MAX_STEPS_SHOWN;
            writeln!(out, "{:step_width$}  ... {} left out ...", "", counted(left_out, "step"))?;
            skip(&mut steps, left_out);
            taken += left_out;
        }
        if taken == len {
            writeln!(out, "\nPot {} holds {}.", holder(step.levels), counted(c.into(), "litre"))?;
        }
    }
    Ok(())
}

/// Skips `count` steps. Where `usize` has 32 bits, that can take several jumps.
fn skip(steps: &mut impl Iterator, mut count: u64) {
    while count > 0 {
        let jump = usize::try_from(count).unwrap_or(usize::MAX);
        steps.nth(jump - 1);
        count -= jump as u64;
    }
}

fn why_impossible(start: Position) -> String {
    let query = start.query();
    let c = query.c();
    if c > query.a().max(query.b()) {
        return format!("Impossible: neither pot can hold {c} litres.");
    }
    let gcd = u64::from(crate::formula::gcd(query));
    let [x, y] = [start.levels().one, start.levels().two].map(u64::from);
    let multiples = format!("Impossible: both capacities are multiples of {gcd}");
    if x + y == 0 {
        return format!("{multiples}, so every level is too,\nand {c} is not.");
    }
    // Take each level modulo the gcd. An operation can only make that remainder 0, or add all of it
    // to the other pot's.
    let remainders = BTreeSet::from([0, x, y, x + y].map(|litres| litres % gcd));
    let remainders = Vec::from_iter(remainders.iter().map(u64::to_string)).join(" or ");
    format!(
        "{multiples}. So from here a level,\ndivided by {gcd}, can only leave the remainder\n\
         {remainders}, and {c} leaves {}.",
        u64::from(c) % gcd
    )
}

/// Both pots drawn to one scale.
struct Chart {
    query: Query,
    step_width: usize,
    /// The cells in the larger pot's bar.
    cells: u64,
}

impl Chart {
    fn new(query: Query, len: u64) -> Self {
        let larger = u64::from(query.a().max(query.b()));
        let step_width = digits(len);
        let beside_bars = step_width + "  POUR(1,2)".len() + 2 * ("   [|]".len() + digits(larger));
        let room = (COLUMNS - 1 - beside_bars) as u64 / 2;
        // Small pots get a whole number of cells a litre, so that equal amounts look equal.
        let cells = if larger <= room { larger * (room / larger).min(3) } else { room };
        Self { query, step_width, cells }
    }

    fn row(&self, step: u64, label: &str, levels: Levels) -> String {
        let one = self.pot(self.query.a(), levels.one);
        let two = self.pot(self.query.b(), levels.two);
        format!("{step:>width$}  {label:9}  {one}  {two}", width = self.step_width)
    }

    /// Draws one pot, as in `2 [######......|...]`.
    fn pot(&self, capacity: u32, level: u32) -> String {
        let larger = u64::from(self.query.a().max(self.query.b()));
        let width = (u64::from(capacity) * self.cells / larger).max(2);
        // Rounding must not make a pot look empty or full when it is not.
        let scale = |litres: u32| match litres {
            0 => 0,
            _ if litres == capacity => width as usize,
            _ => (u64::from(litres) * width / u64::from(capacity)).clamp(1, width - 1) as usize,
        };
        let water = scale(level);
        let mut bar = "#".repeat(water) + &".".repeat(width as usize - water);
        if self.query.c() <= capacity {
            bar.insert(scale(self.query.c()), '|');
        }
        format!("{level:>width$} [{bar}]", width = digits(capacity.into()))
    }
}

fn digits(number: u64) -> usize {
    number.to_string().len()
}
