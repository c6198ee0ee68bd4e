//! The header on the ESP8266's processor, under QEMU.

use crate::compiler::{PROBE, SMALL, SOURCES, STRICT, compile, with_header};
use crate::probe::check;
use crate::requests;

#[test]
#[ignore = "needs xtensa-lx106-elf-gcc and qemu-xtensa: examples/run esp8266"]
fn samples() {
    let compiler = format!(
        r#"xtensa-lx106-elf-gcc -std=c99 -DESP8266 {SMALL} -ffreestanding -nostdlib -emain \
            -I"$ROOT"/examples/esp8266 "$ROOT"/examples/esp8266/start.c"#
    );
    let requests = [requests::every_pair(100), requests::samples(100, 3_000)].concat();
    for source in SOURCES {
        let shell = with_header(source, 100);
        compile(&shell, &compiler, PROBE);
        check(&shell, "qemu-xtensa -cpu lx106 program", 100, &requests);
    }
}

/// Older Arduino cores, and libraries written for them, define `PROGMEM` as this sketch does.
#[test]
#[ignore = "needs xtensa-lx106-elf-g++: examples/run esp8266"]
fn the_table_links_into_flash_beside_a_sketchs_own_strings() {
    let sketch = r#"
        #define PROGMEM __attribute__((section(".irom.text")))
        #define POTS_IMPLEMENTATION
        #include "pots.h"
        inline const char *greeting() {
            static const char text[] PROGMEM = "Hello";
            return text;
        }
        const char *start(uint32_t a) { return pots_solve(a, 5, 4, 0) ? 0 : greeting(); }
    "#;
    // Flash takes the sections that Espressif's scripts name. They have no wildcard.
    let script = "SECTIONS {
        .text 0x40100000 : { *(.literal .text .literal.* .text.*) }
        .flash 0x40210000 : { *(.irom0.literal .irom.literal .irom.text.literal .irom0.text .irom.text) }
        .rodata 0x3ffe8000 : { *(.rodata .rodata.*) }
    }";
    let shell = with_header("compact", 100);
    shell.write("sketch.cpp", sketch).write("chip.ld", script);
    // Division stays unresolved, since it is in the chip's ROM.
    let link = "-nostdlib -mlongcalls -T chip.ld -Wl,--unresolved-symbols=ignore-all";
    let compiler = format!("xtensa-lx106-elf-g++ -DESP8266 -Os -ffreestanding {STRICT}");
    shell.run(&format!("{compiler} {link} sketch.cpp")).output();
    shell.run("xtensa-lx106-elf-objdump -t a.out | grep pots_table").expect(0, &[" .flash\t"]);
}
