//! The header on AVR chips, where `int` has 16 bits, under simavr.

use crate::compiler::{IMPLEMENTATION, PROBE, SMALL, SOURCES, STRICT, compile, with_header};
use crate::probe::{Request, check};
use crate::requests::{self, WIDTH_EDGES};
use crate::shell::Shell;

const CHIPS: [&str; 3] = ["attiny85", "atmega328p", "atmega2560"];

fn avr_gcc(chip: &str) -> String {
    format!(r#"avr-gcc -mmcu={chip} -std=c99 -I"$ROOT"/examples/avr"#)
}

/// Builds the probe, with `more` for the compiler, and checks it with the simulator on the `PATH`.
fn check_on(chip: &str, shell: &Shell, more: &str, max_capacity: u32, requests: &[Request]) {
    compile(shell, &format!("{} {SMALL}", avr_gcc(chip)), &format!("{more} {PROBE}"));
    check(shell, &format!("simulate-avr {chip} program"), max_capacity, requests);
}

#[test]
#[ignore = "needs avr-gcc and simavr: examples/run avr"]
fn every_query() {
    for source in SOURCES {
        // The length and the first operation determine a plan.
        check_on("atmega328p", &with_header(source, 100), "", 100, &requests::every_query(1));
    }
}

#[test]
#[ignore = "needs avr-gcc and simavr: examples/run avr"]
fn samples_on_each_chip() {
    let requests = [requests::every_pair(100), requests::samples(100, 3_000)].concat();
    for (chip, source) in CHIPS.into_iter().flat_map(|chip| SOURCES.map(|source| (chip, source))) {
        check_on(chip, &with_header(source, 100), "-flto", 100, &requests);
    }
}

#[test]
#[ignore = "needs avr-gcc and simavr: examples/run avr"]
fn the_formula_at_the_edges_of_each_width() {
    for (max_capacity, ..) in WIDTH_EDGES {
        let requests = requests::samples(max_capacity, 400);
        check_on("atmega328p", &with_header("formula", max_capacity), "", max_capacity, &requests);
    }
}

#[test]
#[ignore = "needs avr-gcc and simavr: examples/run avr"]
fn a_table_across_or_beyond_64_kb_of_flash() {
    for (padding, expected) in [(62_000, 60_486..65_536), (70_000, 65_536..80_000)] {
        let shell = with_header("compact", 100);
        let assembly =
            format!(".section .progmem.data\n.global padding\npadding: .skip {padding}\n");
        shell.write("padding.s", assembly);
        check_on("atmega2560", &shell, "-Wl,-u,padding padding.s", 100, &requests::every_pair(100));
        let symbol = shell.run("avr-nm -t d program | grep pots_table").output();
        let address: u32 = symbol.split(' ').next().unwrap().parse().unwrap();
        assert!(expected.contains(&address), "the table is at {address}");
    }
}

#[test]
#[ignore = "needs avr-gcc and simavr: examples/run avr"]
fn a_table_in_eeprom() {
    let shell = with_header("compact", 44);
    let placed = "-include avr/eeprom.h -DPOTS_IN_FLASH=EEMEM";
    let unread = format!("{} {placed} -I. -c {IMPLEMENTATION}", avr_gcc("atmega328p"));
    shell.run(&unread).expect(1, &["define POTS_READ"]);
    let both = format!("{placed} -DPOTS_READ=eeprom_read_byte");
    check_on("atmega328p", &shell, &both, 44, &requests::every_pair(44));
    shell.run("avr-objdump -t program | grep pots_table").expect(0, &[".eeprom"]);
}

/// An ATtiny40 reads its flash as data from 0x4000. simavr has no such chip, so the address is
/// taken from the code, which adds it to an index by subtracting its negative.
#[test]
#[ignore = "needs avr-gcc: examples/run avr"]
fn an_attiny40_reads_the_table_from_where_it_is_in_flash() {
    let shell = with_header("compact", 30);
    shell.write(
        "entry.c",
        "#define POTS_IMPLEMENTATION
        #include \"pots.h\"
        uint8_t entry(unsigned index) { return POTS_ENTRY(index); }\n",
    );
    let compiler = format!("{} {SMALL} {STRICT}", avr_gcc("attiny40"));
    shell.run(&format!("{compiler} -nostartfiles -e entry entry.c")).output();

    let code = shell.run("avr-objdump -d a.out").output();
    let operand = |instruction: &str| {
        let line = code.lines().find(|line| line.contains(instruction)).expect(&code);
        line.rsplit_once("; ").unwrap().1.parse().unwrap()
    };
    let address = u16::from_le_bytes([operand("subi"), operand("sbci")]).wrapping_neg();
    assert!((0x4000..0x5000).contains(&address), "{address:#x} is outside flash");

    shell.run("avr-objcopy -O binary a.out flash").output();
    shell.run("pots generate bin --max-capacity 30 -o table").output();
    let [flash, table] = ["flash", "table"].map(|name| std::fs::read(shell.path(name)).unwrap());
    assert!(flash[usize::from(address - 0x4000)..].starts_with(&table), "{code}");
}

/// simavr has no tinyAVR of series 0 or 1, and Debian no start-up code for one, so the function is
/// linked alone.
#[test]
#[ignore = "needs avr-gcc: examples/run avr"]
fn names_take_ram_unless_flash_is_mapped_as_data() {
    let shell = with_header("formula", 100);
    for (chip, expected) in [("attiny85", 62), ("attiny416", 0), ("attiny3217", 0)] {
        compile(
            &shell,
            &format!("{} {SMALL}", avr_gcc(chip)),
            "-nostartfiles -nodevicelib -e pots_op_name",
        );
        shell.run("avr-objdump -s program").expect(0, &["FILL(1)"]);
        let ram = shell.run("avr-size program | awk 'NR == 2 { print $2 + $3 }'").output();
        assert_eq!(ram.trim().parse(), Ok(expected), "{chip}");
    }
}
