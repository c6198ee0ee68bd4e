//! The files that a process has for stdin and stdout.
//!
//! A judge gives a solver files, and solvers rely on that: a fast reader maps its input, and Node
//! drops at its exit what a pipe has not taken. These have no names, so they are gone when we are.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

const BLOCK_BYTES: i64 = 4096;

/// Whether the temporary folder was full when some process's files were given back. Another process
/// may have lost output then, although it finds room afterwards.
static WAS_FULL: AtomicBool = AtomicBool::new(false);

/// Reading gives stdout.
pub(super) struct Streams {
    stdin: File,
    stdout: File,
}

impl Streams {
    pub(super) fn new(input: &[u8]) -> io::Result<Self> {
        let (mut stdin, stdout) = (tempfile::tempfile()?, tempfile::tempfile()?);
        stdin.write_all(input)?;
        stdin.rewind()?;
        Ok(Self { stdin, stdout })
    }

    /// Stdin and stdout.
    pub(super) fn for_solver(&self) -> io::Result<(File, File)> {
        Ok((self.stdin.try_clone()?, self.stdout.try_clone()?))
    }

    pub(super) fn bytes_printed(&self) -> io::Result<u64> {
        Ok(self.stdout.metadata()?.len())
    }

    /// What the process printed. Fails if its writes may have failed, which must not become a verdict.
    pub(super) fn into_output(mut self) -> io::Result<io::Take<Self>> {
        let len = self.bytes_printed()?;
        self.grow()?;
        if WAS_FULL.load(Relaxed) {
            return Err(io::ErrorKind::StorageFull.into());
        }
        self.stdout.rewind()?;
        Ok(self.take(len))
    }

    /// Tests for room, by taking a block.
    fn grow(&mut self) -> io::Result<()> {
        self.stdout.seek(SeekFrom::End(BLOCK_BYTES))?;
        self.stdout.write_all(&[0])
    }
}

impl Read for Streams {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.stdout.read(buffer)
    }
}

impl Drop for Streams {
    fn drop(&mut self) {
        WAS_FULL.fetch_or(self.grow().is_err(), Relaxed);
    }
}
