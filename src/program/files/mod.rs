//! Naming and opening files, and the standard streams.

mod access;
mod lock;
mod replace;
mod text;

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, BufWriter, Read, StdoutLock, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::{Context, Result};
use encoding_rs_io::DecodeReaderBytesBuilder;
use same_file::Handle;

pub(crate) use self::lock::Lock;
pub(crate) use self::replace::{Staging, check_replaceable, replace, survive_size_limit};
pub(crate) use self::text::Text;
use crate::text::printable;

/// A read buffer is zeroed first, so a larger one would slow a single query.
pub(crate) const READ_BUFFER_BYTES: usize = 16 * 1024;
const LARGE_BUFFER_BYTES: usize = 64 * 1024;
/// No system follows this many symbolic links in one path.
const MAX_LINKS: usize = 64;

static HAS_READER_LEFT: AtomicBool = AtomicBool::new(false);

pub(crate) fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Whether `path` is `-`, `/dev/stdout` or another name for that.
pub(crate) fn names_stdout(path: &Path) -> bool {
    path.as_os_str() == "-" || descriptor(path).is_some_and(|number| number == "1")
}

/// Whether a later command would find the same bytes at `path`.
pub(crate) fn can_be_read_again(path: &Path) -> bool {
    !is_stdin(path) && path.is_file() && descriptor(path).is_none()
}

/// Whether `path`, or stdin for `-`, is the regular file that stdout goes to.
pub(crate) fn is_file_of_stdout(path: &Path) -> bool {
    identity(path).is_some_and(|file| Handle::stdout().is_ok_and(|stdout| stdout == file))
}

/// What tells the regular file at `path`, or at stdin for `-`, from all others, whatever its name.
pub(crate) fn identity(path: &Path) -> Option<Handle> {
    if is_stdin(path) {
        let is_regular = |stdin: &Handle| stdin.as_file().metadata().is_ok_and(|it| it.is_file());
        return Handle::stdin().ok().filter(is_regular);
    }
    // Opening a pipe could block.
    if path.is_file() { Handle::from_path(path).ok() } else { None }
}

/// The number of the open descriptor that `path` names, as `/dev/stdout` names 1. The file behind a
/// descriptor must not be replaced, since the shell may have opened it to append.
fn descriptor(path: &Path) -> Option<OsString> {
    Some(descriptor_entry(path)?.file_name()?.into())
}

/// The entry in a process's list of descriptors that `path` leads to, such as `/proc/self/fd/1`.
fn descriptor_entry(path: &Path) -> Option<PathBuf> {
    let follow = |link: &PathBuf| Some(folder(link).join(link.read_link().ok()?));
    let lists_descriptors = |dir: PathBuf| {
        dir.ends_with("fd") && (dir.starts_with("/proc") || dir == Path::new("/dev/fd"))
    };
    let mut links = std::iter::successors(Some(path.into()), follow).take(MAX_LINKS);
    links.find(|link| folder(link).canonicalize().is_ok_and(lists_descriptors))
}

/// Whether `path` names an open descriptor other than stdin, as `/dev/stderr` does.
pub(crate) fn names_output_stream(path: &Path) -> bool {
    descriptor(path).is_some_and(|number| number != "0")
}

/// Writes `text` to the file at `path` itself, and not to a new file that replaces it. An open
/// stream keeps what it holds, and any other file is emptied first.
pub(crate) fn write_in_place(path: &Path, text: &str) -> io::Result<()> {
    let Some(entry) = descriptor_entry(path).filter(|_| names_output_stream(path)) else {
        return fs::write(path, text);
    };
    let list = folder(&entry).canonicalize()?;
    let is_ours = Path::new("/dev/fd").canonicalize().is_ok_and(|ours| ours == list);
    // A stream that is opened again has a position of its own, so a later write to the first could
    // overwrite the text. A socket cannot be opened again at all.
    let mut stream: Box<dyn Write> = match entry.file_name().and_then(OsStr::to_str) {
        Some("1") if is_ours => Box::new(io::stdout()),
        Some("2") if is_ours => Box::new(io::stderr()),
        _ => Box::new(File::options().append(true).open(path)?),
    };
    stream.write_all(text.as_bytes())?;
    stream.flush()
}

fn folder(file: &Path) -> &Path {
    file.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(".".as_ref())
}

/// A path as messages show it.
pub(crate) fn name(path: &Path) -> String {
    if is_stdin(path) { "stdin".into() } else { printable(path.to_string_lossy().as_bytes()) }
}

/// Opens a file, or stdin for `-`.
pub(crate) fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(if is_stdin(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}

pub(crate) fn open_text(path: &Path) -> Result<Text> {
    open_with_buffer(path, READ_BUFFER_BYTES)
}

/// Opens a text that may run to gigabytes.
pub(crate) fn open_long_text(path: &Path) -> Result<Text> {
    open_with_buffer(path, LARGE_BUFFER_BYTES)
}

fn open_with_buffer(path: &Path, buffer_bytes: usize) -> Result<Text> {
    let bytes = open(path).with_context(|| format!("cannot open {}", name(path)))?;
    Ok(Text::new(decoded(bytes), buffer_bytes))
}

/// `bytes` as UTF-8. A byte-order mark selects the encoding and is dropped.
pub(crate) fn decoded(bytes: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes)
}

pub(crate) fn stdout() -> BufWriter<StdoutLock<'static>> {
    BufWriter::with_capacity(LARGE_BUFFER_BYTES, io::stdout().lock())
}

pub(crate) fn print(text: impl AsRef<[u8]>) -> Result<()> {
    let mut out = stdout();
    out.write_all(text.as_ref()).and_then(|()| out.flush()).map_err(stdout_failed)
}

/// Prints a report, whose colours are dropped unless stdout is a terminal. A closed pipe is no
/// error here, so that `pots test | head` still saves and has its usual exit status.
pub(crate) fn print_styled(text: &str) -> Result<()> {
    let mut out = anstream::stdout();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.map_err(stdout_failed),
    }
}

/// Writes a line to stderr. If that fails there is nowhere left to say so.
pub(crate) fn tell(message: &str) {
    let _ = io::stderr().write_all(format!("{message}\n").as_bytes());
}

/// The error for a failed write to stdout. It also notes a closed pipe, for [`has_reader_left`].
pub(crate) fn stdout_failed(error: io::Error) -> anyhow::Error {
    HAS_READER_LEFT.fetch_or(error.kind() == io::ErrorKind::BrokenPipe, Relaxed);
    anyhow::Error::new(error).context("cannot write to stdout")
}

/// Whether stdout is a pipe that its reader has closed, as `head` does. That is no failure.
pub(crate) fn has_reader_left() -> bool {
    HAS_READER_LEFT.load(Relaxed)
}
