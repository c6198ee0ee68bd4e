//! Leads a player from the middle of a game to its end, and prints the hints to the debugger.

#![no_std]
#![no_main]

mod no_panic;

use core::hint::black_box;

use cortex_m_semihosting::{debug, hio};
use pots::{Levels, Position, Query};

#[cortex_m_rt::entry]
fn main() -> ! {
    // Stands in for a keypad and two gauges, so that nothing is worked out at compile time.
    let [a, b, c, one, two] = black_box([3, 5, 4, 3, 2]);
    let position = Query::new(a, b, c).and_then(|query| Position::new(query, Levels { one, two }));
    if let (Ok(mut position), Ok(mut out)) = (position, hio::hstdout()) {
        while let Some((hint, steps_left)) = firmware::advise(position) {
            let _ = out.write_all(hint.as_str().as_bytes());
            // Stands in for a row of lamps.
            (0..steps_left).for_each(|_| _ = out.write_all(b" *"));
            let _ = out.write_all(b"\n");
            position = position.after(hint);
        }
    }
    loop {
        debug::exit(debug::EXIT_SUCCESS);
    }
}
