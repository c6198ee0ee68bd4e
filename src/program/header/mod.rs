//! The puzzle as one C header, put together from the templates beside this file.

const BYTES_PER_LINE: usize = 20;

/// A header that looks its answers up in `table`, the compact table for pots up to `max_capacity`.
pub(crate) fn with_table(table: &[u8], max_capacity: u32) -> String {
    let line = |bytes: &[u8]| {
        format!("    {},", Vec::from_iter(bytes.iter().map(u8::to_string)).join(","))
    };
    let lines: Vec<String> = table.chunks(BYTES_PER_LINE).map(line).collect();
    let source = include_str!("compact.h.in").replace("@TABLE@", &lines.join("\n"));
    around(&source, "compact", max_capacity)
}

/// A header that computes its answers, for pots up to `max_capacity`.
pub(crate) fn with_formula(max_capacity: u32) -> String {
    around(include_str!("formula.h.in"), "formula", max_capacity)
}

/// Adds what both headers share to `source`, the C that defines `pots_count_rounds`.
fn around(source: &str, source_name: &str, max_capacity: u32) -> String {
    let litres_bits = bits_to_hold(max_capacity.into());
    let count_bits = bits_to_hold(2 * u64::from(max_capacity));
    include_str!("pots.h.in")
        .replace("@SOURCE_NAME@", source_name)
        .replace("@MAX_CAPACITY@", &max_capacity.to_string())
        .replace("@MAX_CAPACITY_IN_HEX@", &format!("{max_capacity:#x}"))
        .replace("@LITRES_TYPE@", &format!("uint{litres_bits}_t"))
        .replace("@COUNT_TYPE@", &format!("uint{count_bits}_t"))
        .replace("@NUMBER_TYPE@", &format!("uint_fast{count_bits}_t"))
        .replace("@SOURCE@", source)
}

/// The width of the narrowest C integer type that holds `value`.
fn bits_to_hold(value: u64) -> u32 {
    (value.ilog2() + 1).next_power_of_two().max(8)
}
