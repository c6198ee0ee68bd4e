//! The little of a solver's stderr that a report shows, by one rule for every language: the line that
//! states the error, and the nearest place in the solver's own source. Failing that, its two ends.

use anstream::adapter::strip_str;

use crate::judge::words::Kind;
use crate::text::printable;

/// Room for the longest traceback that Java prints.
const BYTES_KEPT: usize = 128 * 1024;
const CHARS_SHOWN_AT_EACH_END: usize = 90;
/// As in `s.c:4:9: runtime error: division by zero`, after which the process goes on.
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
/// Parts of the frames of sanitizers, and of the C, C++, Python, Java, Rust and Go libraries.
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

/// Drops the middle of a long `stderr`, but for a sanitizer's first warning.
pub(super) fn shorten(stderr: &mut Vec<u8>) {
    if stderr.len() > 2 * BYTES_KEPT {
        let first = stderr.split(|&byte| byte == b'\n').next().unwrap_or_default();
        let (first, warning) =
            (&first[..first.len().min(1000)], warning(stderr).unwrap_or_default());
        *stderr = [first, warning.as_bytes(), &stderr[stderr.len() - BYTES_KEPT..]].join(&b'\n');
    }
}

/// The first error that a sanitizer reported without ending the process.
pub(super) fn warning(stderr: &[u8]) -> Option<String> {
    let text = Some(String::from_utf8_lossy(stderr)).filter(|it| it.contains(SANITIZER_WARNING))?;
    let lines = text.lines().filter(|line| line.contains(SANITIZER_WARNING)).map(without_colours);
    // Go's `panic: runtime error` has no place.
    lines.into_iter().find(|line| line_number(line).is_some()).map(|line| shown(&line))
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
    let (error, place) = (&lines[at], find_place(&lines, at));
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

/// The last line that states an error, since the process went on after any before it. One that ends
/// in a colon, as `panicked at s.rs:4:5:` does, only announces the next that is not indented.
fn find_error(lines: &[String]) -> Option<usize> {
    let has_word = |line: &str| ERROR_WORDS.iter().any(|word| line.contains(word));
    let states_error =
        |line: &String| if is_indented(line) { line.contains("what():") } else { has_word(line) };
    let at = lines.iter().rposition(states_error)?;
    let announced = (at + 1..lines.len()).find(|&next| !is_indented(&lines[next]));
    Some(announced.filter(|_| lines[at].ends_with(':')).unwrap_or(at))
}

/// Looks outwards from the error. Python has its frames before that, the innermost last, and Rust
/// has the place in its announcement. The others have their frames after it, the innermost first.
fn find_place(lines: &[String], error: usize) -> Option<&String> {
    let before = lines[..error].iter().rev().take_while(|it| is_indented(it) || it.ends_with(':'));
    let is_own = |line: &&String| {
        line_number(line).is_some() && !LIBRARIES.iter().any(|library| line.contains(library))
    };
    [&lines[error]].into_iter().chain(before).chain(&lines[error + 1..]).find(is_own)
}

/// The 17 of `s.cpp:17:3`, or of `File "s.py", line 17`.
fn line_number(line: &str) -> Option<&str> {
    let is_letter = |it: char| it.is_ascii_alphabetic();
    let extensions = line.match_indices('.').map(|(dot, _)| &line[dot + 1..]);
    let after_files = extensions
        .filter(|extension| extension.starts_with(is_letter))
        .filter_map(|extension| extension.trim_start_matches(is_letter).strip_prefix(':'));
    let numbers = after_files.chain(line.split("\", line ").skip(1));
    numbers
        .filter_map(|it| it.split(|it: char| !it.is_ascii_digit()).next())
        .find(|it| !it.is_empty())
}

/// Without a sanitizer's addresses and process ID, and without the middle if it is long.
fn shown(line: &str) -> String {
    let line = match (line.trim(), line.split_once("==ERROR: ")) {
        (_, Some((_, error))) => error.split(" on ").next().unwrap_or(error),
        (frame, _) if frame.starts_with('#') => frame.split_once(" in ").map_or(frame, |it| it.1),
        (line, _) => line,
    };
    let head = line.char_indices().nth(CHARS_SHOWN_AT_EACH_END);
    let tail = line.char_indices().nth_back(CHARS_SHOWN_AT_EACH_END - 1);
    match head.zip(tail) {
        Some(((head, _), (tail, _))) if head < tail => {
            printable(format!("{}...{}", &line[..head], &line[tail..]))
        }
        _ => printable(line),
    }
}
