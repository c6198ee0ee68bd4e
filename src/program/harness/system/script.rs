//! Explains a script that failed because of its `#!` line.
//!
//! Nothing is predicted, since only the system knows what it can run. A bad line shows in one of two
//! ways: the launch fails as though the script itself were missing, or the script seems to crash.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{ErrorKind, Read};
use std::os::unix::ffi::OsStrExt;
use std::process::{ExitStatus, Stdio};
use std::time::Duration;

use process_wrap::std::CommandWrap;

use super::running::Running;
use super::{name, platform};
use crate::text::printable;

/// Linux reads no more of a `#!` line than this.
const MAX_LINE_BYTES: u64 = 256;
/// An interpreter that refuses its arguments does so at once.
const TIME_TO_REFUSE: Duration = Duration::from_secs(2);

const CRLF: &str = "its #! line ends in CRLF, and the CR becomes part of the line's last word; save \
                    the script with LF line endings";
const OTHER_WAY: &str = "or name an interpreter first, as in `pots test python3 solver.py`";

/// A `#!` line, as Linux reads it.
pub(super) struct Line {
    interpreter: Vec<u8>,
    /// All the rest is one argument. It may be empty.
    argument: Vec<u8>,
}

/// How a line fails with no script at all.
pub(super) struct Refusal {
    status: ExitStatus,
    stderr: Vec<u8>,
    pub(super) explanation: String,
}

impl Line {
    pub(super) fn of(program: &OsStr) -> Option<Self> {
        let mut bytes = Vec::new();
        File::open(name::find(program)?).ok()?.take(MAX_LINE_BYTES).read_to_end(&mut bytes).ok()?;
        let line = bytes.strip_prefix(b"#!")?.split(|&byte| byte == b'\n').next()?;
        let mut parts = trim_blanks(line).splitn(2, is_blank);
        let interpreter = parts.next()?.into();
        let argument = trim_blanks(parts.next().unwrap_or_default()).into();
        Some(Self { interpreter, argument })
    }

    /// For a launch that found no file. Gives `None` if the interpreter is there.
    pub(super) fn explain_missing_file(&self) -> Option<String> {
        let error = File::open(OsStr::from_bytes(&self.interpreter)).err()?;
        if error.kind() != ErrorKind::NotFound {
            return None;
        }
        if self.interpreter.ends_with(b"\r") {
            return Some(CRLF.into());
        }
        let interpreter = printable(&self.interpreter);
        Some(format!(
            "its #! line names {interpreter}, and there is no such program; correct that line, {OTHER_WAY}"
        ))
    }

    /// Runs the line on an empty script. Gives `None` unless that fails and says why.
    pub(super) fn try_without_script(&self) -> Option<Refusal> {
        let mut command = CommandWrap::with_new(OsStr::from_bytes(&self.interpreter), |command| {
            if !self.argument.is_empty() {
                command.arg(OsStr::from_bytes(&self.argument));
            }
            command.arg("/dev/null");
            command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::piped());
        });
        platform::enclose(&mut command);
        let mut running = Running::launch(command).ok()?;
        while running.status.is_none() && running.age < TIME_TO_REFUSE {
            running.tick().ok()?;
        }
        running.end().ok()?;

        let status = running.status.filter(|status| !status.success())?;
        let stderr = std::mem::take(&mut running.stderr);
        let complaint = stderr.split(|&byte| byte == b'\n').find(|line| !line.is_empty())?;
        let explanation = self.explain_refusal(complaint);
        Some(Refusal { status, stderr, explanation })
    }

    fn explain_refusal(&self, complaint: &[u8]) -> String {
        if self.argument.ends_with(b"\r") {
            return CRLF.into();
        }
        let advice = if self.argument.iter().any(is_blank) {
            "all that follows the interpreter is one argument, so write `#!/usr/bin/env -S` before several"
        } else {
            "correct that line"
        };
        let complaint = printable(complaint);
        format!(
            "its #! line fails even with an empty script, saying \"{complaint}\"; {advice}, {OTHER_WAY}"
        )
    }
}

impl Refusal {
    /// Whether a solver that ended like this never came to run.
    pub(super) fn explains(&self, status: ExitStatus, stderr: &[u8]) -> bool {
        self.status == status && self.stderr == stderr
    }
}

fn is_blank(byte: &u8) -> bool {
    b" \t".contains(byte)
}

/// Unlike `trim_ascii`, this keeps a CR.
fn trim_blanks(text: &[u8]) -> &[u8] {
    let start = text.iter().position(|byte| !is_blank(byte)).unwrap_or(text.len());
    let end = text.iter().rposition(|byte| !is_blank(byte)).map_or(start, |last| last + 1);
    &text[start..end]
}
