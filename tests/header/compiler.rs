//! Generating a header and compiling programs with it.

use crate::shell::Shell;

pub const SOURCES: [&str; 2] = ["compact", "formula"];

pub const STRICT: &str = "-Wall -Wextra -Wconversion -Wshadow -pedantic -Werror -I.";
/// As Arduino builds, though it adds `-flto` on an AVR.
pub const SMALL: &str = "-Os -ffunction-sections -fdata-sections -Wl,--gc-sections";
/// The file that defines `POTS_IMPLEMENTATION`.
pub const IMPLEMENTATION: &str = r#""$ROOT"/examples/c/pots.c"#;
pub const PROBE: &str = r#""$ROOT"/tests/header/c/probe.c"#;

/// A directory with `pots.h`.
pub fn with_header(source: &str, max_capacity: u32) -> Shell {
    let shell = Shell::new();
    let options = format!("--source {source} --max-capacity {max_capacity}");
    shell.run(&format!("pots generate c {options} -o pots.h")).output();
    shell
}

/// Compiles `files` and the implementation to `program`, and panics at any warning.
pub fn compile(shell: &Shell, compiler: &str, files: &str) {
    shell.run(&format!("{compiler} {STRICT} {files} {IMPLEMENTATION} -o program")).output();
}

/// The bytes of flash and of static RAM that `program` takes.
pub fn flash_and_ram(shell: &Shell) -> (u32, u32) {
    let sizes = shell.run("size program | tail -n 1").output();
    let mut sizes = sizes.split_whitespace().map(|size| size.parse::<u32>().unwrap());
    let [text, data, bss] = std::array::from_fn(|_| sizes.next().unwrap());
    (text + data, data + bss)
}

/// Builds each program that was written for `c/released.h`, the header of release 0.1.0, with that
/// header and with today's. Panics if one takes more flash or more RAM than it did.
pub fn assert_no_growth(compiler: &str) {
    let released = Shell::new();
    released.run(r#"cp "$ROOT"/tests/header/c/released.h pots.h"#).output();
    let current = with_header("compact", 100);
    let numbered =
        |number| format!(r#"-DPROGRAM={number} "$ROOT"/tests/header/c/released_programs.c"#);
    let replay = r#""$ROOT"/examples/firmware/replay.c"#.to_string();
    for program in (1..=3).map(numbered).chain([replay]) {
        let [before, now] = [&released, &current].map(|shell| {
            compile(shell, &format!("{compiler} {SMALL}"), &program);
            flash_and_ram(shell)
        });
        assert!(
            now.0 <= before.0 && now.1 <= before.1,
            "{compiler} {program}: {before:?} to {now:?}"
        );
    }
}
