//! Job objects, pipes and exception codes on Windows.

use std::io::{self, Read};
use std::process::ExitStatus;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap, CreationFlags, JobObject, KillOnDrop};
use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SEM_NOOPENFILEERRORBOX, SetErrorMode,
};

use crate::program::harness::solver::{Crash, Manner};

/// This flag keeps a console's Ctrl-C from the solver, where it would look like a crash.
const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
/// Stderr closes when the job ends, unless a process outside the job was handed the pipe.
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

pub(super) fn describe(status: ExitStatus) -> Crash {
    let code = status.code().unwrap_or_default().cast_unsigned();
    let named = |manner, name: &str| Crash { manner, words: format!("{name} ({code:#010X})") };
    match code {
        0xC000_0005 => named(Manner::Trap, "an access violation"),
        0xC000_001D => named(Manner::Trap, "an illegal instruction"),
        0xC000_0094 => named(Manner::Trap, "an integer division by zero"),
        0xC000_00FD => named(Manner::Trap, "a stack overflow"),
        0xC000_0135 => named(Manner::Other, "a DLL that was not found"),
        0xC000_0374 => named(Manner::Trap, "a corrupted heap"),
        0xC000_0409 => named(Manner::Other, "an abort or a stack buffer overrun"),
        0x8000_0000.. => {
            Crash { manner: Manner::Other, words: format!("exit status {code:#010X}") }
        }
        _ => Crash { manner: Manner::Status, words: format!("exit status {code}") },
    }
}

/// What ties us to a running solver. A pipe cannot be polled, so a thread reads its stderr.
pub(super) struct Connection {
    /// `None` once the pipe has closed.
    chunks: Option<Receiver<Vec<u8>>>,
}

impl Connection {
    pub(super) fn new(child: &mut dyn ChildWrapper) -> io::Result<Self> {
        let (sender, chunks) = mpsc::sync_channel(1);
        let mut pipe = child.stderr().take().expect("it is piped");
        thread::Builder::new().spawn(move || {
            let mut chunk = vec![0; 64 * 1024];
            while let Ok(len @ 1..) = pipe.read(&mut chunk)
                && sender.send(chunk[..len].to_vec()).is_ok()
            {}
        })?;
        Ok(Self { chunks: Some(chunks) })
    }

    pub(super) fn is_open(&self) -> bool {
        self.chunks.is_some()
    }

    /// Adds to `text` what comes within `wait`.
    pub(super) fn read_stderr(&mut self, text: &mut Vec<u8>, wait: Duration) -> io::Result<()> {
        match self.chunks.as_ref().map(|chunks| chunks.recv_timeout(wait)) {
            Some(Ok(chunk)) => text.extend(chunk),
            Some(Err(RecvTimeoutError::Timeout)) => {}
            _ => self.chunks = None,
        }
        Ok(())
    }

    pub(super) fn read_rest_of_stderr(&mut self, text: &mut Vec<u8>) -> io::Result<()> {
        let began = Instant::now();
        while self.is_open() && began.elapsed() < WAIT_FOR_CLOSE {
            self.read_stderr(text, WAIT_FOR_CLOSE)?;
        }
        Ok(())
    }
}
