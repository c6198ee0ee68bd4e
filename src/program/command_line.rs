//! Commands for a user to paste: into a POSIX shell, or on Windows into PowerShell. They are also
//! safe to print.

use std::ffi::{OsStr, OsString};
use std::ops::RangeInclusive;

#[cfg(unix)]
pub(crate) use self::posix::{FIRST_COLUMN, fed, pick, word};
#[cfg(windows)]
pub(crate) use self::powershell::{FIRST_COLUMN, fed, pick, word};
use crate::text::printable;

pub(crate) fn of(command: &[OsString]) -> String {
    let words = Vec::from_iter(command.iter().map(|it| word(it))).join(" ");
    if cfg!(windows) { format!("& {words}") } else { words }
}

#[cfg(unix)]
mod posix {
    use super::{OsStr, OsString, RangeInclusive, printable};

    /// A filter for lines with tabs.
    pub(crate) const FIRST_COLUMN: &str = "cut -f1";

    /// `command` with `input`, which is lines of digits and spaces, on its stdin.
    pub(crate) fn fed(input: &str, command: &[OsString]) -> String {
        match input.trim_end() {
            line if !line.contains('\n') => format!("echo {line} | {}", super::of(command)),
            _ => format!("printf '{}' | {}", input.replace('\n', "\\n"), super::of(command)),
        }
    }

    /// A filter that prints `count`, if there is one, and then the lines with these numbers.
    pub(crate) fn pick(count: Option<usize>, lines: &[RangeInclusive<usize>]) -> String {
        let count = count.map(|count| format!("1s/.*/{count}/p"));
        let lines = lines.iter().map(|it| format!("{},{}p", it.start(), it.end()));
        format!("sed -n '{}'", Vec::from_iter(count.into_iter().chain(lines)).join(";"))
    }

    pub(crate) fn word(word: &OsStr) -> String {
        if let Some(text) = word.to_str().filter(|text| printable(text) == *text) {
            return shlex::try_quote(text).expect("NUL is not printable").into_owned();
        }
        let escape = |&byte: &u8| match byte {
            b' '..=b'~' if byte != b'\'' && byte != b'\\' => char::from(byte).into(),
            _ => format!("\\0{byte:03o}"),
        };
        format!(
            "\"$(printf %b '{}')\"",
            String::from_iter(word.as_encoded_bytes().iter().map(escape))
        )
    }
}

#[cfg(windows)]
mod powershell {
    use super::{OsStr, OsString, RangeInclusive, printable};

    /// A filter for lines with tabs.
    pub(crate) const FIRST_COLUMN: &str = "ForEach-Object { $_.Split(\"`t\")[0] }";

    /// `command` with `input`, which is lines of digits and spaces, on its stdin.
    pub(crate) fn fed(input: &str, command: &[OsString]) -> String {
        let lines = Vec::from_iter(input.lines().map(|line| format!("'{line}'")));
        format!("{} | {}", lines.join(", "), super::of(command))
    }

    /// A filter that prints `count`, if there is one, and then the lines with these numbers.
    pub(crate) fn pick(count: Option<usize>, lines: &[RangeInclusive<usize>]) -> String {
        let count = count.map(|count| format!(" | ForEach-Object {{ {count} }} {{ $_ }}"));
        let indices = lines.iter().map(|it| format!("{}..{}", it.start() - 1, it.end() - 1));
        let indices = Vec::from_iter(indices).join(" + ");
        format!("Select-Object -Index ({indices}){}", count.unwrap_or_default())
    }

    pub(crate) fn word(word: &OsStr) -> String {
        let text = word.to_string_lossy();
        let Some(escaped) = escaped_for_legacy(&text) else { return string(&text) };
        // No one spelling suits every PowerShell, so the command asks which kind is running it.
        let is_modern = "$PSNativeCommandArgumentPassing -in 'Standard','Windows'";
        format!("$(if ({is_modern}) {{ {} }} else {{ {} }})", string(&text), string(&escaped))
    }

    /// Before 7.3, PowerShell puts an argument on a program's command line without escaping it.
    /// This is what to give it instead of `text`, if the program would misread that.
    fn escaped_for_legacy(text: &str) -> Option<String> {
        // A program halves the backslashes before a double quote.
        let before_quote = |part: &str| [part, &part[part.trim_end_matches('\\').len()..]].concat();
        if let Some((start, end)) = text.rsplit_once('"') {
            let start = start.split('"').map(|part| before_quote(part) + "\\\"");
            return Some(String::from_iter(start) + end);
        }
        // PowerShell adds quotes to such an argument, and the backslash would escape the last.
        let loses_its_end = text.contains(char::is_whitespace) && text.ends_with('\\');
        (text.is_empty() || loses_its_end).then(|| format!("\"{}\"", before_quote(text)))
    }

    /// An expression whose value is `text`.
    fn string(text: &str) -> String {
        if printable(text) != text {
            let units = Vec::from_iter(text.encode_utf16().map(|unit| unit.to_string()));
            return format!("(-join [char[]]({}))", units.join(","));
        }
        // PowerShell takes curly quotation marks for straight ones. Each is escaped by doubling.
        let times = |char| 1 + usize::from(matches!(char, '\'' | '\u{2018}'..='\u{201b}'));
        let escaped = text.chars().flat_map(|char| std::iter::repeat_n(char, times(char)));
        format!("'{}'", String::from_iter(escaped))
    }
}
