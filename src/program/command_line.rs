//! Commands for a user to paste: into a POSIX shell, or on Windows into PowerShell. They are also
//! safe to print.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use crate::text::printable;

pub(crate) fn of(command: &[OsString]) -> String {
    let words = Vec::from_iter(command.iter().map(|it| word(it))).join(" ");
    if cfg!(windows) { format!("& {words}") } else { words }
}

/// `command` with the file `input` as its stdin.
#[cfg(unix)]
pub(crate) fn reading(command: &[OsString], input: &Path) -> String {
    format!("{} < {}", of(command), word(input.as_ref()))
}

/// Quotes one word. A word that is not safe to print is written as a `printf` of octal escapes.
#[cfg(unix)]
pub(crate) fn word(word: &OsStr) -> String {
    if let Some(text) = word.to_str().filter(|text| printable(text) == *text) {
        return shlex::try_quote(text).expect("NUL is not printable").into_owned();
    }
    let escape = |&byte: &u8| match byte {
        b' '..=b'~' if byte != b'\'' && byte != b'\\' => char::from(byte).into(),
        _ => format!("\\0{byte:03o}"),
    };
    let escaped = String::from_iter(word.as_encoded_bytes().iter().map(escape));
    format!("\"$(printf %b '{escaped}')\"")
}

/// `command` with the file `input` as its stdin. PowerShell has no `<`, but every version of
/// `Start-Process` can do it, and hands over its arguments as one line, unchanged.
#[cfg(windows)]
pub(crate) fn reading(command: &[OsString], input: &Path) -> String {
    let in_quotes = |argument: &OsString| {
        // A program halves the backslashes that stand before a double quote, so those are doubled.
        let doubled = |part: &str| {
            let final_backslashes = &part[part.trim_end_matches('\\').len()..];
            [part, final_backslashes].concat()
        };
        let parts = Vec::from_iter(argument.to_string_lossy().split('"').map(doubled));
        format!("\"{}\"", parts.join("\\\""))
    };
    let line = Vec::from_iter(command[1..].iter().map(in_quotes)).join(" ");
    let arguments = if line.is_empty() { line } else { format!(" {}", word(line.as_ref())) };
    let program = word(&command[0]);
    let input = word(input.as_ref());
    format!("Start-Process {program}{arguments} -RedirectStandardInput {input} -NoNewWindow -Wait")
}

/// Quotes one word. A word that is not safe to print is written as the numbers of its characters.
#[cfg(windows)]
pub(crate) fn word(word: &OsStr) -> String {
    let text = word.to_string_lossy();
    if printable(&*text) != text {
        let units = Vec::from_iter(text.encode_utf16().map(|unit| unit.to_string()));
        return format!("(-join [char[]]({}))", units.join(","));
    }
    // PowerShell takes curly quotation marks for straight ones. Each is escaped by doubling.
    let times = |char| 1 + usize::from(matches!(char, '\'' | '\u{2018}'..='\u{201b}'));
    let escaped = text.chars().flat_map(|char| std::iter::repeat_n(char, times(char)));
    format!("'{}'", String::from_iter(escaped))
}
