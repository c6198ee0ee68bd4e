//! How each contest system wants to hear a ruling.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, bail};

use crate::cli::tell;
use crate::files;
use crate::judge::Verdict;

/// testlib's status for it. Kattis takes any but 42 and 43.
pub(crate) const JURY_FAULT: u8 = 3;

#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub(super) enum Protocol {
    /// Also for Polygon and oj
    #[default]
    Testlib,
    /// Also for DOMjudge
    Kattis,
}

pub(super) enum Ruling {
    Accepted(String),
    Rejected(Verdict, String),
    JuryFault(String),
}

pub(super) enum Reply {
    Stderr,
    Report(PathBuf),
    XmlReport(PathBuf),
    JudgeMessage(PathBuf),
}

impl Reply {
    /// From the third positional argument and those after it.
    pub(super) fn new(protocol: Protocol, third: Option<&Path>, rest: &[PathBuf]) -> Result<Self> {
        let is_appes = |flag: &PathBuf| flag.as_os_str().eq_ignore_ascii_case("-appes");
        let is_file = |path: &PathBuf| !path.to_string_lossy().starts_with('-');
        Ok(match (protocol, third, rest) {
            (Protocol::Kattis, Some(dir), _) => Self::JudgeMessage(dir.join("judgemessage.txt")),
            (Protocol::Testlib, _, []) => Self::Stderr,
            (Protocol::Testlib, _, [dash]) if files::is_stdin(dash) => Self::Stderr,
            (Protocol::Testlib, _, [path]) if is_file(path) => Self::Report(path.clone()),
            (Protocol::Testlib, _, [path, flag]) if is_file(path) && is_appes(flag) => {
                Self::XmlReport(path.clone())
            }
            _ => bail!("wrong arguments\nUsage: {}", super::USAGE),
        })
    }

    pub(super) fn send(&self, ruling: &Ruling) -> ExitCode {
        let (status, prefix, outcome, message) = match ruling {
            Ruling::Accepted(message) => (0, "ok", "accepted", message),
            Ruling::Rejected(Verdict::Malformed | Verdict::CountMismatch, message) => {
                (2, "wrong output format", "presentation-error", message)
            }
            Ruling::Rejected(_, message) => (1, "wrong answer", "wrong-answer", message),
            Ruling::JuryFault(message) => (JURY_FAULT, "FAIL", "fail", message),
        };
        let (path, text) = match self {
            Self::Stderr => {
                tell(&format!("{prefix} {message}"));
                return status.into();
            }
            Self::Report(path) | Self::JudgeMessage(path) => (path, format!("{message}\n")),
            Self::XmlReport(path) => (path, xml(outcome, message)),
        };
        if status == JURY_FAULT {
            Self::Stderr.send(ruling);
        }
        if let Err(error) = fs::write(path, text) {
            let fault = format!("cannot write {}: {error}", files::name(path));
            return Self::Stderr.send(&Ruling::JuryFault(fault));
        }
        ExitCode::from(match (self, ruling) {
            (Self::JudgeMessage(_), Ruling::Accepted(_)) => 42,
            (Self::JudgeMessage(_), Ruling::Rejected(..)) => 43,
            _ => status,
        })
    }
}

/// testlib's declaration names a legacy encoding, so the text is kept to ASCII.
fn xml(outcome: &str, message: &str) -> String {
    let escape = |char: char| match char {
        '<' | '>' | '&' | '"' | '\u{7f}'.. => format!("&#{};", u32::from(char)),
        _ => char.into(),
    };
    let text: String = message.chars().map(escape).collect();
    let declaration = r#"<?xml version="1.0" encoding="windows-1251"?>"#;
    format!("{declaration}<result outcome = \"{outcome}\">{text}</result>\n")
}
