//! Telling scripts from native programs.

use std::fs::File;
use std::io::Read;
use std::path::Path;

/// Each extension of a script, with its interpreter.
const INTERPRETERS: [(&str, &str); 7] = [
    ("py", if cfg!(windows) { "python" } else { "python3" }),
    ("java", "java"),
    ("js", "node"),
    ("mjs", "node"),
    ("rb", "ruby"),
    ("pl", "perl"),
    ("sh", "bash"),
];

/// The interpreter that a file's extension calls for.
pub(crate) fn interpreter(path: &Path) -> Option<&'static str> {
    let extension = path.extension()?;
    INTERPRETERS.iter().find(|(known, _)| extension.eq_ignore_ascii_case(known)).map(|it| it.1)
}

/// Says so if the file has Windows line ends, which make CR a part of its interpreter's name.
pub(crate) fn carriage_return(path: &Path) -> Option<&'static str> {
    let line = first_line(path).filter(|_| cfg!(unix))?;
    (line.starts_with(b"#!") && line.ends_with(b"\r"))
        .then_some("its #! line ends in CR, as on Windows; save the file with LF line ends")
}

fn first_line(path: &Path) -> Option<Vec<u8>> {
    let mut start = Vec::new();
    path.is_file().then(|| File::open(path)?.take(256).read_to_end(&mut start))?.ok()?;
    start.split(|&byte| byte == b'\n').next().map(Vec::from)
}
