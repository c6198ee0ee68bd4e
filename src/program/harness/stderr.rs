//! The little of a solver's stderr that a report shows.
//!
//! One rule serves every language. We show the line that states the error, and the nearest place in the
//! solver's own source. If no line states an error, we show the first line and the last.

use anstream::adapter::strip_str;

use crate::judge::words::Kind;
use crate::text::printable;

/// This is room for the longest traceback that Java prints.
const BYTES_KEPT: usize = 128 * 1024;
const BYTES_KEPT_OF_FIRST_LINE: usize = 1000;
const CHARS_SHOWN_AT_EACH_END: usize = 90;
/// A sanitizer writes `s.c:4:9: runtime error: division by zero`, and lets the process go on.
const SANITIZER_WARNING: &str = " runtime error: ";
const ERROR_WORDS: [&str; 9] = [
    "Error",
    "ERROR: ",
    "error: ",
    "Exception",
    "Assertion",
    "Traceback (",
    "panicked at",
    "panic: ",
    "terminate called",
];
/// What the C library says before it aborts a process whose memory is damaged.
const CORRUPTION_WORDS: [&str; 6] = [
    "stack smashing",
    "buffer overflow detected",
    "free()",
    "double free",
    "malloc()",
    "corrupted ",
];
/// A frame that has one of these is not the solver's own. It belongs to a sanitizer, or to the library
/// of C, C++, Python, Java, Rust or Go.
const LIBRARIES: [&str; 16] = [
    "/libsanitizer/",
    "/compiler-rt/",
    "sysdeps/",
    "csu/",
    "/usr/include/",
    "/include/c++/",
    "/lib/python",
    "\\Lib\\",
    "<frozen",
    "at java.",
    "at jdk.",
    "at sun.",
    "/rustc/",
    "/rustlib/",
    "./library/",
    "/src/runtime/",
];

pub(super) struct Excerpt {
    pub(super) sentences: Vec<String>,
    /// If an error is stated, this stays the same whenever that error strikes.
    pub(super) error: Option<Kind>,
}

/// Drops the middle of a long `stderr`. Its first line and a sanitizer's first warning are kept.
pub(super) fn drop_middle(stderr: &mut Vec<u8>) {
    if stderr.len() <= 2 * BYTES_KEPT {
        return;
    }
    let first_line = stderr.split(|&byte| byte == b'\n').next().unwrap_or_default();
    let first_line = &first_line[..first_line.len().min(BYTES_KEPT_OF_FIRST_LINE)];
    let warning = warning(stderr).unwrap_or_default();
    let end = &stderr[stderr.len() - BYTES_KEPT..];
    *stderr = [first_line, warning.as_bytes(), end].join(&b'\n');
}

/// The first error that a sanitizer reported without ending the process.
pub(super) fn warning(stderr: &[u8]) -> Option<String> {
    let text = String::from_utf8_lossy(stderr);
    // One search of the whole text is far quicker than one for each line.
    if !text.contains(SANITIZER_WARNING) {
        return None;
    }
    let mut lines =
        text.lines().filter(|line| line.contains(SANITIZER_WARNING)).map(without_colours);
    // A sanitizer names a line of the source, and Go's `panic: runtime error` does not.
    lines.find(|line| line_number(line).is_some()).map(|line| shown(&line))
}

pub(super) fn has_sanitizer_report(stderr: &[u8]) -> bool {
    String::from_utf8_lossy(stderr).contains("Sanitizer:") || warning(stderr).is_some()
}

pub(super) fn tells_of_corruption(stderr: &[u8]) -> bool {
    let text = String::from_utf8_lossy(stderr);
    CORRUPTION_WORDS.iter().any(|words| text.contains(words))
}

pub(super) fn excerpt(stderr: &[u8]) -> Excerpt {
    let text = String::from_utf8_lossy(stderr);
    let lines = text.lines().map(without_colours).filter(|line| !line.trim().is_empty());
    let lines = Vec::from_iter(lines);
    let Some(at) = find_error(&lines) else {
        let sentences = match &lines[..] {
            [] => Vec::new(),
            [only] => vec![format!("Its stderr is \"{}\"", shown(only))],
            [first, .., last] => vec![
                format!("Its stderr starts \"{}\"", shown(first)),
                format!("Its stderr ends \"{}\"", shown(last)),
            ],
        };
        return Excerpt { sentences, error: None };
    };
    let error = &lines[at];
    let place = find_place(&lines, at);
    let mut sentences = vec![format!("Its stderr says \"{}\"", shown(error))];
    sentences.extend(place.filter(|&it| it != error).map(|it| format!("Where: {}", shown(it))));
    let kind = match place.and_then(|place| line_number(place)) {
        Some(line) => Kind::ErrorAtLine(line.into()),
        None => {
            Kind::Error(error.split(' ').filter(|word| !word.contains(char::is_numeric)).collect())
        }
    };
    Excerpt { sentences, error: Some(kind) }
}

fn without_colours(line: &str) -> String {
    strip_str(line).to_string()
}

/// A traceback indents its frames and its lines of source, but not its error.
fn is_indented(line: &str) -> bool {
    line.starts_with([' ', '\t'])
}

/// Gives the index of the last line that states an error. The process went on after any earlier one.
fn find_error(lines: &[String]) -> Option<usize> {
    let states_error = |line: &String| {
        if is_indented(line) {
            // C++ indents the message of an exception.
            line.contains("what():")
        } else {
            ERROR_WORDS.iter().any(|word| line.contains(word))
        }
    };
    let index = lines.iter().rposition(states_error)?;
    // A line such as `panicked at s.rs:4:5:` only announces the next one that is not indented.
    if lines[index].ends_with(':') {
        let announced = (index + 1..lines.len()).find(|&next| !is_indented(&lines[next]));
        return Some(announced.unwrap_or(index));
    }
    Some(index)
}

/// Finds the place in the solver's own source that is nearest to the error.
///
/// Python has its frames before the error, with the innermost last. Rust has the place in the line
/// that announces the error. The others have their frames after it, with the innermost first.
fn find_place(lines: &[String], error: usize) -> Option<&String> {
    let leads_up_to_error = |line: &&String| is_indented(line) || line.ends_with(':');
    let before = lines[..error].iter().rev().take_while(leads_up_to_error);
    let after = &lines[error + 1..];
    let is_in_solver = |line: &&String| {
        line_number(line).is_some() && !LIBRARIES.iter().any(|library| line.contains(library))
    };
    [&lines[error]].into_iter().chain(before).chain(after).find(is_in_solver)
}

/// Gives the 17 of `s.cpp:17:3`, or of `File "s.py", line 17`.
fn line_number(line: &str) -> Option<&str> {
    let is_letter = |it: char| it.is_ascii_alphabetic();
    let after_dots = line.match_indices('.').map(|(dot, _)| &line[dot + 1..]);
    let after_file_names = after_dots
        .filter(|extension| extension.starts_with(is_letter))
        .filter_map(|extension| extension.trim_start_matches(is_letter).strip_prefix(':'));
    let after_word_line = line.split("\", line ").skip(1);
    let candidates = after_file_names.chain(after_word_line);
    candidates
        .filter_map(|rest| rest.split(|it: char| !it.is_ascii_digit()).next())
        .find(|digits| !digits.is_empty())
}

/// A line as the report shows it. A long one loses its middle.
fn shown(line: &str) -> String {
    let line = without_addresses(line);
    let head_end = line.char_indices().nth(CHARS_SHOWN_AT_EACH_END);
    let tail_beginning = line.char_indices().nth_back(CHARS_SHOWN_AT_EACH_END - 1);
    match head_end.zip(tail_beginning) {
        Some(((head, _), (tail, _))) if head < tail => {
            printable(format!("{}...{}", &line[..head], &line[tail..]))
        }
        _ => printable(line),
    }
}

/// Leaves out a sanitizer's addresses and process ID, which change with each run.
fn without_addresses(line: &str) -> &str {
    // As in `==7==ERROR: AddressSanitizer: stack-overflow on address 0x7f`.
    if let Some((_, error)) = line.split_once("==ERROR: ") {
        return error.split(" on ").next().unwrap_or(error);
    }
    // As in `#0 0x55d1 in main s.c:5`.
    let line = line.trim();
    match line.split_once(" in ") {
        Some((_, place)) if line.starts_with('#') => place,
        _ => line,
    }
}
