//! Finds a script whose `#!` line names an interpreter that cannot be started.
//!
//! The system would say "No such file or directory", as though the script itself were missing.
//! With `#!/usr/bin/env`, the script would instead seem to crash on every query.

use std::env;
use std::ffi::OsStr;
use std::fs::File;
use std::io::Read;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use anyhow::{Result, bail};

use super::name;
use crate::text::printable;

/// Linux reads no more of a `#!` line than this.
const MAX_LINE_BYTES: u64 = 256;

pub(super) fn check_interpreter(program: &OsStr) -> Result<()> {
    let Some(line) = name::find(program).and_then(|path| interpreter_line(&path)) else {
        return Ok(());
    };
    let Some(missing) = missing_interpreter(&line) else { return Ok(()) };
    let program = printable(program.as_bytes());
    if missing.ends_with(b"\r") {
        bail!(
            "cannot start {program}: its #! line ends in CRLF, and the CR becomes part of the \
             interpreter's name; save the script with LF line endings"
        );
    }
    bail!(
        "cannot start {program}: its #! line names {}, and there is no such program; correct that \
         line, or name an interpreter first, as in `pots test python3 solver.py`",
        printable(missing)
    );
}

/// What stands between `#!` and the end of the file's first line.
fn interpreter_line(path: &Path) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path).ok()?.take(MAX_LINE_BYTES).read_to_end(&mut bytes).ok()?;
    let rest = bytes.strip_prefix(b"#!")?;
    let end = rest.iter().position(|&byte| byte == b'\n')?;
    Some(rest[..end].to_vec())
}

/// The word of `line` that is sure to name no program, if there is one.
fn missing_interpreter(line: &[u8]) -> Option<&[u8]> {
    let words = line.split(|byte| b" \t".contains(byte)).filter(|word| !word.is_empty());
    let words = Vec::from_iter(words);
    let (&interpreter, arguments) = words.split_first()?;
    let path = Path::new(OsStr::from_bytes(interpreter));
    if !name::is_program(path) {
        return Some(interpreter);
    }
    // `env NAME` looks for NAME on PATH. With options, variables or no PATH, it has its own rules.
    let &[argument] = arguments else { return None };
    let is_name = !argument.starts_with(b"-") && !argument.contains(&b'=');
    let searches_path = path.ends_with("env") && is_name && env::var_os("PATH").is_some();
    (searches_path && name::find(OsStr::from_bytes(argument)).is_none()).then_some(argument)
}
