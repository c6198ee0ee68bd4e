//! Writes the main table that `layout::folded` describes. Only `build.rs` compiles this file.

use std::collections::BTreeMap;

use super::search::Searched;
use crate::layout::folded::{self, Entry, FRACTION_BITS, OFFSET_SHIFT};
use crate::plan::Plan;
use crate::puzzle::{Levels, Pot};

#[derive(Default)]
pub(crate) struct Table {
    pub(crate) rows: Vec<u8>,
    pub(crate) index: BTreeMap<u16, Entry>,
}

/// # Panics
///
/// If any query decodes to another answer than the search's.
pub(crate) fn encode(pairs: &[Searched]) -> Table {
    let mut table = Table::default();
    let mut offsets = BTreeMap::new();
    for pair in pairs {
        let Levels { one, two } = pair.capacities;
        let gcd = (1..=one).find(|&c| pair.in_order[c as usize].is_some()).expect("FILL(1) works");
        // A reduced pair comes before its multiples, so it is the one that writes the row.
        let offset = *offsets.entry((one / gcd, two / gcd)).or_insert_with(|| {
            let offset = table.rows.len();
            table.rows.extend(pair.in_order[1..].iter().flatten().copied().map(row_byte));
            offset
        });
        let entry = entry(offset, gcd);
        table.index.insert(folded::key(pair.capacities), entry);

        for (query, found) in pair.answers() {
            let stored =
                folded::Pair::new(query.capacities(), entry).decode(&table.rows, query.c());
            assert_eq!(stored, found, "the table disagrees with the search on {query}");
        }
    }
    table
}

fn row_byte(plan: Plan) -> u8 {
    let len = u8::try_from(plan.len()).expect("a length fits in a byte");
    len & !1 | u8::from(plan.source() == Pot::Two)
}

fn entry(offset: usize, gcd: u32) -> Entry {
    let offset = u32::try_from(offset << OFFSET_SHIFT).expect("an offset fits in its 18 bits");
    let entry = offset | (1_u32 << FRACTION_BITS).div_ceil(gcd);
    [entry as u16, (entry >> 16) as u16]
}
