//! The header on an 8051, built by SDCC, under ucsim.

use crate::compiler::{IMPLEMENTATION, PROBE, SOURCES, with_header};
use crate::probe::{Request, check};
use crate::requests;

/// Without `--stack-auto` the header's variables are static, and leave the probe's no room.
const SDCC: &str = r#"sdcc -mmcs51 --stack-auto --Werror -I. -I"$ROOT"/examples/mcs51"#;

fn check_samples(chip: &str, source: &str, max_capacity: u32, count: usize) {
    let mut requests = requests::samples(max_capacity, count);
    // ucsim is slow, so the longest answers are cut short. None for pots up to 100 is.
    for request in &mut requests {
        if let Request::Solve { operations_wanted, .. } = request {
            *operations_wanted = 300.min(*operations_wanted);
        }
    }
    let shell = with_header(source, max_capacity);
    shell.run(&format!("{SDCC} -c {IMPLEMENTATION} && {SDCC} {PROBE} pots.rel")).output();
    // ucsim has its console on stdin and stdout, so the probe's are passed on as descriptors 3 and 4.
    let simulate = format!(
        "(timeout 300 s51 -t {chip} -I 'if=xram[0xffff],in=/dev/fd/3,out=/dev/fd/4' \
          -e run -e quit probe.ihx 3<&0 4>&1 < /dev/null > console)"
    );
    check(&shell, &simulate, max_capacity, &requests);
}

#[test]
#[ignore = "needs sdcc and s51: examples/run mcs51"]
fn samples() {
    SOURCES.into_iter().for_each(|source| check_samples("8051", source, 100, 500));
}

/// All but the last, since SDCC's library for this chip cannot divide 64-bit numbers.
#[test]
#[ignore = "needs sdcc and s51: examples/run mcs51"]
fn the_formula_at_the_top_of_each_width() {
    for max_capacity in [255, 32_767, 65_535, 2_147_483_647] {
        // Wider numbers take more stack than an 8051's 128 bytes of RAM hold.
        check_samples("8052", "formula", max_capacity, 100);
    }
}
