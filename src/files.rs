//! Opening, naming and writing files and the standard streams.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, StdoutLock, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use atomic_write_file::AtomicWriteFile;
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::text::printable;

/// A read buffer is zeroed first, so a larger one would slow a single query.
const READ_BUFFER_BYTES: usize = 16 * 1024;
const WRITE_BUFFER_BYTES: usize = 64 * 1024;

/// The context for any failure to write results.
pub(crate) const STDOUT_FAILED: &str = "cannot write to stdout";

/// UTF-8 text, though not checked to be valid.
pub(crate) type Text = BufReader<Box<dyn Read>>;

pub(crate) fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// A path as messages show it.
pub(crate) fn name(path: &Path) -> String {
    if is_stdin(path) { "stdin".into() } else { printable(path.to_string_lossy().as_bytes()) }
}

/// Opens a file, or stdin for `-`. A byte-order mark selects the encoding and is dropped.
pub(crate) fn open_text(path: &Path) -> Result<Text> {
    let bytes: Box<dyn Read> = if is_stdin(path) {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path).with_context(|| format!("cannot open {}", name(path)))?)
    };
    let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
    Ok(BufReader::with_capacity(READ_BUFFER_BYTES, Box::new(text)))
}

pub(crate) fn stdout() -> BufWriter<StdoutLock<'static>> {
    BufWriter::with_capacity(WRITE_BUFFER_BYTES, io::stdout().lock())
}

pub(crate) fn print(text: impl AsRef<[u8]>) -> Result<()> {
    let mut out = stdout();
    out.write_all(text.as_ref()).and_then(|()| out.flush()).context(STDOUT_FAILED)
}

/// Prints text whose colours are dropped unless stdout is a terminal.
pub(crate) fn print_styled(text: &str) -> Result<()> {
    anstream::stdout().write_all(text.as_bytes()).context(STDOUT_FAILED)
}

/// A file that takes the place of `path` when it is committed, and leaves no trace otherwise.
pub(crate) fn replacement(path: &Path) -> Result<AtomicWriteFile> {
    if path.symlink_metadata().is_err() {
        ensure!(!path.to_string_lossy().ends_with(std::path::is_separator), "it names a directory");
        return Ok(AtomicWriteFile::open(path)?);
    }
    // Renaming would replace a link, a device or a read-only file, where writing would not.
    ensure!(path.metadata()?.is_file(), "it is not a regular file");
    File::options().write(true).open(path)?;
    Ok(AtomicWriteFile::open(path.canonicalize()?)?)
}

pub(crate) fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// Writes the whole of `bytes` to `path`, or leaves what was there.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let mut file = replacement(path)?;
    file.write_all(bytes)?;
    Ok(file.commit()?)
}
