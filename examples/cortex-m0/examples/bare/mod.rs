//! The least that a program needs in place of a runtime. `bare.x` puts `start` in the vector table.

/// Stands in for a device's input and output.
const PORT: *mut u32 = 0x5000_0504 as *mut u32;

#[unsafe(no_mangle)]
extern "C" fn start() -> ! {
    loop {
        crate::serve();
    }
}

pub fn read() -> u32 {
    // SAFETY: this is the nRF51's register of output pins, which any code may read and write.
    unsafe { PORT.read_volatile() }
}

pub fn write(word: u32) {
    // SAFETY: as above.
    unsafe { PORT.write_volatile(word) }
}
