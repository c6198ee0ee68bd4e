//! The header on the ESP8266's processor, under QEMU.

use crate::compiler::{PROBE, SMALL, SOURCES, compile, with_header};
use crate::probe::check;
use crate::requests;

#[test]
#[ignore = "run by examples/esp8266/run"]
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
