//! Job objects, pipes and exception codes on Windows.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::process::ExitStatus;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::Duration;

use process_wrap::std::{ChildWrapper, CommandWrap, CreationFlags, JobObject, KillOnDrop};
use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SEM_NOOPENFILEERRORBOX, SetErrorMode,
};

/// Keeps a console's Ctrl-C from the solver, where it would look like a crash.
const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
/// The pipes close when the job ends, unless a process outside it was handed one.
const WAIT_FOR_CLOSE: Duration = Duration::from_secs(1);

pub(super) fn enclose(command: &mut CommandWrap) {
    turn_error_dialogs_off();
    command.wrap(CreationFlags(CREATE_NEW_PROCESS_GROUP)).wrap(KillOnDrop).wrap(JobObject);
}

/// A dialog for a crash or a missing DLL would look like a hang. The solver inherits this mode.
#[allow(unsafe_code)]
fn turn_error_dialogs_off() {
    // SAFETY: It takes flags by value, and only sets a mode of this process. It cannot fail.
    unsafe {
        SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX | SEM_NOOPENFILEERRORBOX)
    };
}

pub(super) fn describe(status: ExitStatus) -> String {
    let code = status.code().unwrap_or_default().cast_unsigned();
    let name = match code {
        0xC000_0005 => "an access violation",
        0xC000_001D => "an illegal instruction",
        0xC000_0094 => "an integer division by zero",
        0xC000_00FD => "a stack overflow",
        0xC000_0135 => "a DLL that was not found",
        0xC000_0374 => "a corrupted heap",
        0xC000_0409 => "an abort or a stack buffer overrun",
        0x8000_0000.. => return format!("exit status {code:#010X}"),
        _ => return format!("exit status {code}"),
    };
    format!("{name} ({code:#010X})")
}

/// An empty chunk of stdout is its end.
enum Chunk {
    Stdout(Vec<u8>),
    Stderr(Vec<u8>),
}

/// Anonymous pipes cannot be polled, so each has a thread, which ends when the pipe closes.
pub(super) struct Pipes {
    chunks: Receiver<io::Result<Chunk>>,
    unread: VecDeque<u8>,
    is_stdout_closed: bool,
}

impl Pipes {
    pub(super) fn connect(child: &mut dyn ChildWrapper) -> io::Result<Self> {
        let (sender, chunks) = mpsc::sync_channel(1);
        forward(child.stdout().take().expect("it is piped"), Chunk::Stdout, sender.clone())?;
        forward(child.stderr().take().expect("it is piped"), Chunk::Stderr, sender)?;
        Ok(Self { chunks, unread: VecDeque::new(), is_stdout_closed: false })
    }

    pub(super) fn is_stdout_closed(&self) -> bool {
        self.is_stdout_closed
    }

    /// Reads from stdout, and meanwhile adds to `stderr`. Gives 0 if nothing came. With no `wait`
    /// the process has ended, and 0 means that nothing more will.
    pub(super) fn read(
        &mut self,
        buffer: &mut [u8],
        stderr: &mut Vec<u8>,
        wait: Option<Duration>,
    ) -> io::Result<usize> {
        while self.unread.is_empty() {
            match self.chunks.recv_timeout(wait.unwrap_or(WAIT_FOR_CLOSE)) {
                Ok(chunk) => match chunk? {
                    Chunk::Stdout(bytes) => {
                        (self.is_stdout_closed, self.unread) = (bytes.is_empty(), bytes.into());
                    }
                    Chunk::Stderr(bytes) => stderr.extend(bytes),
                },
                Err(RecvTimeoutError::Timeout) => break,
                Err(RecvTimeoutError::Disconnected) => {
                    thread::sleep(wait.unwrap_or_default());
                    break;
                }
            }
            if wait.is_some() {
                break;
            }
        }
        self.unread.read(buffer)
    }
}

fn forward(
    mut pipe: impl Read + Send + 'static,
    label: fn(Vec<u8>) -> Chunk,
    sender: SyncSender<io::Result<Chunk>>,
) -> io::Result<()> {
    thread::Builder::new().spawn(move || {
        let mut buffer = vec![0; 64 * 1024];
        loop {
            let read = pipe.read(&mut buffer);
            let is_last = !matches!(read, Ok(1..));
            if sender.send(read.map(|len| label(buffer[..len].to_vec()))).is_err() || is_last {
                return;
            }
        }
    })?;
    Ok(())
}
