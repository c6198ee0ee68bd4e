//! `--explain`: an answer drawn for a person, within 80 columns.

use std::io::{self, Write};

use crate::text::counted;
use crate::{Levels, Plan, Query};

/// Longer answers show half this many steps from each end.
const MAX_STEPS_SHOWN: u64 = 200;
const COLUMNS: usize = 80;

pub(crate) fn write(out: &mut impl Write, query: Query, plan: Option<Plan>) -> io::Result<()> {
    let (a, b, c) = (query.a(), query.b(), query.c());
    writeln!(out, "Pots of {a} and {b} litres, target {c}.")?;
    let plan = match plan {
        None => return writeln!(out, "{}", why_impossible(query)),
        Some(plan) if plan.is_empty() => return writeln!(out, "0 steps: the pots start empty."),
        Some(plan) => plan,
    };
    writeln!(out, "{}; | marks the target.\n", counted(plan.len(), "step"))?;

    let chart = Chart::new(query, plan);
    let (step_width, pot_width) = (chart.step_width, chart.pot(a, 0).len());
    writeln!(out, "{:step_width$}  {:9}  {:pot_width$}  pot 2", "", "", "pot 1")?;
    writeln!(out, "{}", chart.row(0, "start", Levels::default()))?;
    let mut steps = plan.steps();
    let mut taken = 0;
    while let Some(step) = steps.next() {
        taken += 1;
        writeln!(out, "{}", chart.row(taken, step.operation.as_str(), step.levels))?;
        if taken == MAX_STEPS_SHOWN / 2 && plan.len() > MAX_STEPS_SHOWN {
            let left_out = plan.len() - MAX_STEPS_SHOWN;
            writeln!(out, "{:step_width$}  ... {} left out ...", "", counted(left_out, "step"))?;
            taken += left_out;
            steps.skip_to(taken);
        }
        if taken == plan.len() {
            let pot = if step.levels.one == c { 1 } else { 2 };
            writeln!(out, "\nPot {pot} holds {}.", counted(c.into(), "litre"))?;
        }
    }
    Ok(())
}

fn why_impossible(query: Query) -> String {
    if query.c() > query.a().max(query.b()) {
        return format!("Impossible: neither pot can hold {} litres.", query.c());
    }
    let gcd = crate::formula::gcd(query);
    format!(
        "Impossible: both capacities are multiples of {gcd}, so every level is too,\n\
         and {} is not.",
        query.c()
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
    fn new(query: Query, plan: Plan) -> Self {
        let larger = u64::from(query.a().max(query.b()));
        let step_width = digits(plan.len());
        let beside_bars = step_width + "  POUR(1,2)".len() + 2 * ("   [|]".len() + digits(larger));
        let room = (COLUMNS - 1 - beside_bars) as u64 / 2;
        // Small pots get a whole number of cells a litre, so that equal amounts look equal.
        let cells = if larger <= room { larger * (room / larger).min(3) } else { room };
        Self { query, step_width, cells }
    }

    fn row(&self, step: u64, label: &str, levels: Levels) -> String {
        let (one, two) =
            (self.pot(self.query.a(), levels.one), self.pot(self.query.b(), levels.two));
        format!("{step:>width$}  {label:9}  {one}  {two}", width = self.step_width)
    }

    fn pot(&self, capacity: u32, level: u32) -> String {
        let larger = u64::from(self.query.a().max(self.query.b()));
        let width = (u64::from(capacity) * self.cells / larger).max(2);
        // Rounding must not make a pot look empty or full when it is not.
        let scale = |litres: u32| match litres {
            0 => 0,
            _ if litres == capacity => width as usize,
            _ => (u64::from(litres) * width / u64::from(capacity)).clamp(1, width - 1) as usize,
        };
        let mut bar = format!("{:.<1$}", "#".repeat(scale(level)), width as usize);
        if self.query.c() <= capacity {
            bar.insert(scale(self.query.c()), '|');
        }
        format!("{level:>width$} [{bar}]", width = digits(capacity.into()))
    }
}

fn digits(number: u64) -> usize {
    number.to_string().len()
}
