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
