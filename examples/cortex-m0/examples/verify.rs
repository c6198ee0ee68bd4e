//! Checksums all 671,650 answers and a sample of hints on the device, and measures one of each.

#![no_std]
#![no_main]

#[path = "../../checksum/fold.rs"]
mod fold;

use core::hint::black_box;

use cortex_m::peripheral::{SYST, syst::SystClkSource};
use cortex_m_semihosting::{debug, hprintln};
use panic_semihosting as _;
use pots::{Levels, Position, Query};

#[cortex_m_rt::entry]
fn main() -> ! {
    let mut timer = cortex_m::Peripherals::take().unwrap().SYST;
    timer.set_clock_source(SystClkSource::Core);
    timer.set_reload(0xff_ffff);
    timer.enable_counter();

    hprintln!("answers {:08x}", fold::checksum(firmware::solve));
    let instructions = mean_instructions(fold::row, firmware::solve);
    let stack = stack_bytes(|query| _ = black_box(firmware::solve(query)));
    hprintln!("a lookup: {} instructions, {} bytes of stack", instructions, stack);

    // The main table gives no hints.
    if !cfg!(feature = "table") {
        hprintln!("positions {:08x}", fold::positions_checksum(firmware::advise));
        let instructions = mean_instructions(fold::positions, firmware::advise);
        let stack = stack_bytes(|query| {
            let inner = Position::new(query, Levels { one: 7, two: 30 });
            black_box(inner.map(firmware::advise)).ok();
        });
        hprintln!("a hint: {} instructions, {} bytes of stack", instructions, stack);
    }
    loop {
        debug::exit(debug::EXIT_SUCCESS);
    }
}

/// What `call` takes beyond a call that does nothing, over the inputs for each size of pot 1.
fn mean_instructions<I: Iterator, T>(row: fn(u32) -> I, call: fn(I::Item) -> Option<T>) -> u64 {
    // Timed a row at a time, since the timer has only 24 bits.
    let ticks = |call: fn(I::Item) -> Option<T>| -> u64 {
        let time_row = |a| {
            let start = SYST::get_current();
            row(a).for_each(|input| _ = black_box(call(input)));
            u64::from(start.wrapping_sub(SYST::get_current()) & 0xff_ffff)
        };
        (1..=100).map(time_row).sum()
    };
    let calls = (1..=100).flat_map(row).count() as u64;
    // Under QEMU's `-icount shift=0`, the timer ticks once in 62.5 instructions.
    (ticks(black_box(call)) - ticks(black_box(|_| None))) * 125 / 2 / calls
}

/// How far below this frame `call` overwrites a pattern, over the targets of pots 89 and 100.
#[inline(never)]
fn stack_bytes(call: impl Fn(Query)) -> usize {
    const PATTERN: u32 = 0x5afe_57ac;
    let top = cortex_m::register::msp::read() as *mut u32;
    // SAFETY: the kilobyte below the stack pointer is RAM that nothing uses: interrupts are off.
    (1..256).for_each(|depth| unsafe { top.sub(depth).write_volatile(PATTERN) });
    for c in 1..=100 {
        black_box(Query::new(black_box(89), black_box(100), c).map(&call)).ok();
    }
    // SAFETY: as above.
    4 * (1..256).rfind(|&depth| unsafe { top.sub(depth).read_volatile() } != PATTERN).unwrap_or(0)
}
