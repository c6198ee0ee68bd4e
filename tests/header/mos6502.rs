//! The header on a 6502, built by cc65, under sim65.

use crate::compiler::{IMPLEMENTATION, PROBE, SOURCES, with_header};
use crate::probe::{Request, check};
use crate::requests::{self, WIDTH_EDGES};
use crate::shell::Ran;

/// sim65 gives a program the host's stdin and stdout, so the host's board will do without `inline`.
const BOARD: &str = r#"-Dinline= -I"$ROOT"/tests/header/c/host"#;

/// Checks a build of the probe, and returns what the compiler said.
fn check_with(optimisation: &str, source: &str, max_capacity: u32, requests: &[Request]) -> Ran {
    let shell = with_header(source, max_capacity);
    // The sources are copied, since cl65 writes its other files beside them.
    shell.run(&format!("cp {IMPLEMENTATION} {PROBE} .")).output();
    let build = format!("cl65 -t sim6502 {optimisation} {BOARD} probe.c pots.c -o program");
    let built = shell.run(&build).expect(0, &[]);
    check(&shell, "timeout 300 sim65 program", max_capacity, requests);
    built
}

#[test]
#[ignore = "needs cc65: examples/run mos6502"]
fn samples_at_each_level_of_optimisation() {
    let requests = [requests::every_position(4), requests::samples(100, 300)].concat();
    for source in SOURCES {
        for optimisation in ["", "-O", "-Oirs"] {
            check_with(optimisation, source, 100, &requests).without(&["pots.h"]);
        }
    }
}

#[test]
#[ignore = "needs cc65: examples/run mos6502"]
fn every_entry_of_the_table() {
    check_with("-O", "compact", 100, &requests::every_pair(100));
}

/// cc65 has no 64-bit type for the widest counts.
#[test]
#[ignore = "needs cc65: examples/run mos6502"]
fn the_formula_at_the_edges_of_each_width() {
    for (max_capacity, _, count_bytes) in WIDTH_EDGES {
        if count_bytes < 8 {
            check_with("-O", "formula", max_capacity, &requests::samples(max_capacity, 100));
        }
    }
}
