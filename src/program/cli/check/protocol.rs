//! How each contest system calls a checker, and how it wants to hear the ruling.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use crate::judge::Verdict;
use crate::program::cli::tell;
use crate::program::files;

/// testlib's status for it. Kattis takes any but 42 and 43, and HUSTOJ any but 0.
pub(crate) const JURY_FAULT: u8 = 3;
pub(super) const XML_DECLARATION: &str = r#"<?xml version="1.0" encoding="windows-1251"?>"#;

#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub(super) enum Protocol {
    /// Also for oj
    #[default]
    Testlib,
    /// Also for DOMjudge
    Kattis,
    /// For HUSTOJ's spj
    Hustoj,
}

/// What the arguments after INPUT ask for.
pub(super) struct Call<'a> {
    pub(super) output: &'a Path,
    pub(super) answer: JuryFile<'a>,
    pub(super) reply: Reply,
}

/// The file of the jury's answers.
pub(super) enum JuryFile<'a> {
    None,
    /// Kattis passes an empty file when a problem has no answers.
    UnlessEmpty(&'a Path),
    /// An empty one could be an empty submission, passed in the wrong place.
    Required(&'a Path),
}

impl<'a> JuryFile<'a> {
    pub(super) fn path(&self) -> Option<&'a Path> {
        match *self {
            Self::None => None,
            Self::UnlessEmpty(path) | Self::Required(path) => Some(path),
        }
    }
}

impl Protocol {
    /// `None` if the arguments after INPUT are not as this protocol passes them.
    pub(super) fn read_call<'a>(self, arguments: &[&'a Path]) -> Option<Call<'a>> {
        let is_given = |path: &Path| !path.as_os_str().is_empty();
        let (output, answer, reply) = match (self, arguments) {
            (Self::Testlib, &[output]) => (output, JuryFile::None, Reply::Stderr),
            (Self::Testlib, &[output, answer, ref report @ ..]) => {
                let answer =
                    if is_given(answer) { JuryFile::Required(answer) } else { JuryFile::None };
                (output, answer, Reply::for_testlib(report)?)
            }
            (Self::Kattis, &[answer, dir, ..]) if is_given(dir) => {
                let reply = Reply::JudgeMessage(dir.join("judgemessage.txt"));
                (Path::new("-"), JuryFile::UnlessEmpty(answer), reply)
            }
            (Self::Hustoj, &[answer, output]) if is_given(output) => {
                (output, JuryFile::Required(answer), Reply::Stderr)
            }
            _ => return None,
        };
        Some(Call { output, answer, reply })
    }
}

pub(super) enum Ruling {
    Accepted(String),
    Rejected(Verdict, String),
    JuryFault(String),
}

pub(super) enum Reply {
    Stderr,
    Message(PathBuf),
    XmlMessage(PathBuf),
    JudgeMessage(PathBuf),
}

impl Reply {
    /// From the arguments after ANSWER.
    fn for_testlib(arguments: &[&Path]) -> Option<Self> {
        let is_appes = |flag: &Path| flag.as_os_str().eq_ignore_ascii_case("-appes");
        let is_file = |path: &Path| !path.to_string_lossy().starts_with('-');
        match *arguments {
            [] => Some(Self::Stderr),
            [dash] if files::is_stdin(dash) => Some(Self::Stderr),
            [path] if is_file(path) => Some(Self::Message(path.into())),
            [path, flag] if is_file(path) && is_appes(flag) => Some(Self::XmlMessage(path.into())),
            _ => None,
        }
    }

    /// The file that the caller named as testlib's REPORT.
    pub(super) fn report_file(&self) -> Option<&Path> {
        match self {
            Self::Message(path) | Self::XmlMessage(path) => Some(path),
            Self::Stderr | Self::JudgeMessage(_) => None,
        }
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
            Self::Message(path) | Self::JudgeMessage(path) => (path, format!("{message}\n")),
            Self::XmlMessage(path) => (path, xml(outcome, message)),
        };
        if status == JURY_FAULT {
            Self::Stderr.send(ruling);
        }
        // Written in place, not replaced: a system may pass a pipe, or a file that it holds open.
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
    format!("{XML_DECLARATION}<result outcome = \"{outcome}\">{text}</result>\n")
}
