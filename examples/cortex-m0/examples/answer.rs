//! Answers one query on a micro:bit, and prints the operations to the debugger.

#![no_std]
#![no_main]

mod no_panic;

use core::hint::black_box;

use cortex_m_semihosting::{debug, hio};
use pots::{Plan, Query};

#[cortex_m_rt::entry]
fn main() -> ! {
    // Stands in for a keypad, so that the answer is not worked out at compile time.
    let [a, b, c] = black_box([3, 5, 4]);
    let plan = Query::new(a, b, c).ok().and_then(firmware::solve);
    if let Ok(mut out) = hio::hstdout() {
        for operation in plan.into_iter().flat_map(Plan::operations) {
            let _ = out.write_all(operation.as_str().as_bytes());
            let _ = out.write_all(b"\n");
        }
        let _ = out.write_all(b"done\n");
    }
    loop {
        debug::exit(debug::EXIT_SUCCESS);
    }
}
