//! Why a solver did not start, and the command to run instead.

use std::env::{consts::EXE_SUFFIX, temp_dir};
use std::ffi::OsStr;
use std::io::{self, ErrorKind};
use std::path::{MAIN_SEPARATOR, Path, is_separator};

use anyhow::{Error, anyhow};

use super::script;
use crate::program::{command_line, files};
use crate::text::printable;

pub(super) fn of_temporary_file(error: io::Error) -> Error {
    let failure = format!("cannot write to the temporary folder {}", files::name(&temp_dir()));
    advised(&failure, &error, for_descriptors(&error))
}

/// The system would not start `program`.
pub(super) fn of_program(program: &OsStr, error: &io::Error) -> Error {
    let (path, name) = (Path::new(program), printable(program.as_encoded_bytes()));
    let cause = if path.is_dir() {
        Some("it is a folder; name the solver's program or script".into())
    } else {
        script::carriage_return(path).map(String::from)
    };
    let advice = if let Some(advice) = for_descriptors(error) {
        Some(advice)
    } else if let Some(cause) = cause.or_else(|| for_source(path)) {
        // The system's reason would mislead: `s.cpp` is "not found" on the PATH.
        return anyhow!("cannot start {name}: {cause}");
    } else if path.is_file() {
        for_file(path, error.kind())
    } else {
        let is_several = error.kind() == ErrorKind::NotFound && name.contains(' ');
        is_several.then(|| "no shell is used, so give each argument separately".into())
    };
    advised(&format!("cannot start {name}"), error, advice)
}

fn advised(failure: &str, error: &io::Error, advice: Option<String>) -> Error {
    let advice = advice.map(|it| format!("; {it}")).unwrap_or_default();
    anyhow!("{failure}: {error}{advice}")
}

fn for_descriptors(error: &io::Error) -> Option<String> {
    // ENFILE and EMFILE have these numbers on every Unix, and no kind of their own.
    let has_run_out = cfg!(unix) && matches!(error.raw_os_error(), Some(23 | 24));
    has_run_out.then(|| "lower --jobs, or raise the limit with ulimit -n".into())
}

fn for_source(path: &Path) -> Option<String> {
    if !path.is_file() {
        return None;
    }
    let file = command_line::word(path.as_os_str());
    let compiled = |compiler: &str| {
        let binary = Path::new(".").join(path.file_stem()?).into_os_string();
        let binary = command_line::word(&[binary, EXE_SUFFIX.into()].join(OsStr::new("")));
        Some(format!(
            "it is source code, so run: {compiler} -o {binary} {file}; pots test {binary}"
        ))
    };
    let interpreter = match path.extension()?.to_ascii_lowercase().to_str()? {
        "c" => return compiled("cc -O2"),
        "cpp" | "cc" | "cxx" => return compiled("g++ -O2"),
        "rs" => return compiled("rustc -O"),
        "go" => return compiled("go build"),
        "class" => {
            let folder = path.parent().filter(|it| *it != Path::new("")).unwrap_or(".".as_ref());
            let [folder, class] = [folder.as_os_str(), path.file_stem()?].map(command_line::word);
            return Some(format!(
                "it is a Java class, so run: pots test -- java -cp {folder} {class}"
            ));
        }
        "jar" => "java -jar",
        _ => script::interpreter(path)?,
    };
    Some(format!("it needs its interpreter, so run: pots test -- {interpreter} {file}"))
}

fn for_file(path: &Path, kind: ErrorKind) -> Option<String> {
    let file = command_line::word(path.as_os_str());
    Some(match kind {
        ErrorKind::NotFound if !file.contains(is_separator) => {
            format!("for the file in this directory write .{MAIN_SEPARATOR}{file}")
        }
        _ if cfg!(windows) => return None,
        ErrorKind::NotFound => "the file is there, so check the interpreter on its #! line".into(),
        ErrorKind::PermissionDenied => format!("if it is a program, run: chmod +x {file}"),
        _ => "if it is a script, start it with a #! line".into(),
    })
}
