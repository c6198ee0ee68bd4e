//! Other people's text, made safe to show.

use std::fmt::Write;

const QUOTED_CHARS: usize = 40;

/// `bytes` with control characters, invisible characters and invalid UTF-8 escaped.
pub(crate) fn printable(bytes: impl AsRef<[u8]>) -> String {
    let mut text = String::new();
    for chunk in bytes.as_ref().utf8_chunks() {
        for char in chunk.valid().chars() {
            match char {
                '\\' | '\'' | '"' => text.push(char),
                // Unicode counts these as letters or symbols, but they are drawn as nothing.
                '\u{115f}' | '\u{1160}' | '\u{2800}' | '\u{3164}' | '\u{ffa0}' => {
                    text.extend(char.escape_unicode());
                }
                _ => text.extend(char.escape_debug()),
            }
        }
        for byte in chunk.invalid() {
            let _ = write!(text, "\\x{byte:02x}");
        }
    }
    text
}

/// The beginning of `bytes`, printable and in quotation marks.
pub(crate) fn quote(bytes: impl AsRef<[u8]>) -> String {
    let bytes = bytes.as_ref();
    let begins_char = |&index: &usize| bytes[index] & 0xc0 != 0x80;
    let cut = (0..bytes.len()).filter(begins_char).nth(QUOTED_CHARS).unwrap_or(bytes.len());
    // No character takes over 4 bytes, but invalid UTF-8 can go on without beginning one.
    let cut = cut.min(QUOTED_CHARS * 4);
    let ellipsis = if cut < bytes.len() { "..." } else { "" };
    format!("\"{}{ellipsis}\"", printable(&bytes[..cut]))
}

/// The first letters of a solver's text. They tell one message from another, and leave out the
/// numbers that vary with the query.
pub(crate) fn letters(text: impl AsRef<[u8]>) -> String {
    let text = String::from_utf8_lossy(text.as_ref());
    text.chars().filter(|it| it.is_alphabetic()).take(QUOTED_CHARS).collect()
}

/// A count with its noun, as in `1 step` and `2 queries`.
pub(crate) fn counted(count: u64, singular: &str) -> String {
    match (count, singular.strip_suffix('y')) {
        (1, _) => format!("1 {singular}"),
        (_, Some(stem)) => format!("{count} {stem}ies"),
        (_, None) => format!("{count} {singular}s"),
    }
}

/// How far a number is from the right one, as in `1 too low` and `2 too high`.
pub(crate) fn off_by(excess: i128) -> String {
    format!("{} too {}", excess.unsigned_abs(), if excess < 0 { "low" } else { "high" })
}

#[test]
fn quoted_text_is_short_and_inert() {
    assert_eq!(
        quote("\x1b[2J\u{202e}\u{200b}\u{3164}无"),
        r#""\u{1b}[2J\u{202e}\u{200b}\u{3164}无""#
    );
    assert_eq!(quote(b"a\0\xff"), r#""a\0\xff""#);
    assert_eq!(quote("é".repeat(41)), format!("\"{}...\"", "é".repeat(40)));
}
