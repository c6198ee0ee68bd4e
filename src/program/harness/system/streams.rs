//! The files that a process has for stdin and stdout.
//!
//! Many judges give a solver files, and solvers rely on that: a fast reader maps its input, and Node
//! drops at its exit what a pipe has not taken. These files have no names, so they are gone when we are.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use tempfile::NamedTempFile;

const BLOCK_BYTES: i64 = 4096;

/// Whether the temporary folder was full when some process's files were given back. Another process
/// may have lost output then, although it finds room afterwards.
static WAS_FULL: AtomicBool = AtomicBool::new(false);

/// A file without a name that is open twice. Each handle has its own position.
struct Scratch {
    writer: File,
    reader: File,
}

impl Scratch {
    fn new() -> io::Result<Self> {
        // Where /proc is mounted, the file need not have a name even for a moment.
        #[cfg(target_os = "linux")]
        {
            let writer = tempfile::tempfile()?;
            let descriptor = std::os::fd::AsRawFd::as_raw_fd(&writer);
            if let Ok(reader) = File::open(format!("/proc/self/fd/{descriptor}")) {
                return Ok(Self { writer, reader });
            }
        }
        let named = NamedTempFile::new()?;
        let reader = File::open(named.path())?;
        Ok(Self { writer: named.into_file(), reader })
    }
}

/// The files of one process. Reading from this reads its stdout.
pub(super) struct Streams {
    stdin: File,
    stdout: Scratch,
}

impl Streams {
    pub(super) fn new(input: &[u8]) -> io::Result<Self> {
        let mut stdin = Scratch::new()?;
        stdin.writer.write_all(input)?;
        Ok(Self { stdin: stdin.reader, stdout: Scratch::new()? })
    }

    pub(super) fn stdin_for_solver(&self) -> io::Result<File> {
        self.stdin.try_clone()
    }

    /// It can be read too, so that a wrapper can check what its child has printed.
    pub(super) fn stdout_for_solver(&self) -> io::Result<File> {
        self.stdout.writer.try_clone()
    }

    pub(super) fn stdout(&self) -> &File {
        &self.stdout.reader
    }

    pub(super) fn bytes_printed(&self) -> io::Result<u64> {
        Ok(self.stdout().metadata()?.len())
    }

    /// Whether the process wrote through a handle of its own, as a shell does for `> /dev/stdout`.
    /// The handle that it was given has then fallen out of step with the file's end.
    pub(super) fn was_stdout_reopened(&mut self) -> io::Result<bool> {
        Ok(cfg!(unix) && self.stdout.writer.stream_position()? != self.bytes_printed()?)
    }

    /// Fails if the process's writes may have failed, which must not become a verdict.
    pub(super) fn check_room(&mut self) -> io::Result<()> {
        self.grow()?;
        if WAS_FULL.load(Relaxed) {
            return Err(io::ErrorKind::StorageFull.into());
        }
        Ok(())
    }

    /// Tests whether the temporary folder has room, by adding a block to stdout.
    fn grow(&mut self) -> io::Result<()> {
        self.stdout.writer.seek(SeekFrom::End(BLOCK_BYTES))?;
        self.stdout.writer.write_all(&[0])
    }
}

impl Read for Streams {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.stdout.reader.read(buffer)
    }
}

impl Drop for Streams {
    fn drop(&mut self) {
        WAS_FULL.fetch_or(self.grow().is_err(), Relaxed);
    }
}
