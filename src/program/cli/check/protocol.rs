//! How each contest system calls a checker, and how it wants to hear the ruling.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use crate::judge::Verdict;
use crate::program::cli::tell;
use crate::program::files;

/// testlib's exit status for a fault on the jury's side. It serves the others too: Kattis takes any
/// status but 42 and 43 for such a fault, and HUSTOJ accepts only 0.
pub(crate) const JURY_FAULT: u8 = 3;
const KATTIS_ACCEPTED: u8 = 42;
const KATTIS_REJECTED: u8 = 43;
/// In REPORT it stands before a fault's message, which could otherwise be any program's.
pub(super) const FAULT_LABEL: &str = "pots check: ";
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
    /// An empty file is refused, since it could be an empty submission passed in the wrong place.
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
        match (self, arguments) {
            (Self::Testlib, &[output]) => {
                Some(Call { output, answer: JuryFile::None, reply: Reply::Stderr })
            }
            (Self::Testlib, &[output, answer, ref report @ ..]) => {
                let answer =
                    if is_given(answer) { JuryFile::Required(answer) } else { JuryFile::None };
                Some(Call { output, answer, reply: Reply::for_testlib(report)? })
            }
            (Self::Kattis, &[answer, dir, ..]) if is_given(dir) => Some(Call {
                output: Path::new("-"),
                answer: JuryFile::UnlessEmpty(answer),
                reply: Reply::JudgeMessage(dir.join("judgemessage.txt")),
            }),
            (Self::Hustoj, &[answer, output]) if is_given(output) => {
                Some(Call { output, answer: JuryFile::Required(answer), reply: Reply::Stderr })
            }
            _ => None,
        }
    }
}

pub(super) enum Ruling {
    Accepted(String),
    Rejected(Verdict, String),
    JuryFault(String),
}

/// What testlib calls a ruling.
struct Wording {
    status: u8,
    /// The words before the message on stderr.
    prefix: &'static str,
    /// The attribute `outcome` of an XML report.
    outcome: &'static str,
}

impl Ruling {
    fn message(&self) -> &str {
        let (Self::Accepted(message) | Self::Rejected(_, message) | Self::JuryFault(message)) =
            self;
        message
    }

    fn wording(&self) -> Wording {
        match self {
            Self::Accepted(_) => Wording { status: 0, prefix: "ok", outcome: "accepted" },
            Self::Rejected(Verdict::Malformed | Verdict::CountMismatch, _) => {
                Wording { status: 2, prefix: "wrong output format", outcome: "presentation-error" }
            }
            Self::Rejected(..) => {
                Wording { status: 1, prefix: "wrong answer", outcome: "wrong-answer" }
            }
            Self::JuryFault(_) => Wording { status: JURY_FAULT, prefix: "FAIL", outcome: "fail" },
        }
    }
}

/// Where the message goes.
pub(super) enum Reply {
    Stderr,
    /// To testlib's REPORT.
    Message(PathBuf),
    /// To testlib's REPORT, with `-appes`.
    XmlMessage(PathBuf),
    /// To the file in Kattis's feedback directory.
    JudgeMessage(PathBuf),
}

impl Reply {
    /// Reads the arguments after ANSWER. `None` means that they are not as testlib passes them.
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
        let Wording { status, prefix, outcome } = ruling.wording();
        let message = ruling.message();
        let (path, text) = match self {
            Self::Stderr => {
                tell(&format!("{prefix} {message}"));
                return status.into();
            }
            Self::Message(path) if status == JURY_FAULT => {
                (path, format!("{FAULT_LABEL}{message}\n"))
            }
            Self::Message(path) | Self::JudgeMessage(path) => (path, format!("{message}\n")),
            Self::XmlMessage(path) => (path, xml(outcome, message)),
        };
        if status == JURY_FAULT {
            Self::Stderr.send(ruling);
        }
        // The file is written in place, since a system may pass a pipe, or a file that it holds open.
        if let Err(error) = files::write_in_place(path, &text) {
            let fault = format!("cannot write {}: {error}", files::name(path));
            return Self::Stderr.send(&Ruling::JuryFault(fault));
        }
        ExitCode::from(match (self, ruling) {
            (Self::JudgeMessage(_), Ruling::Accepted(_)) => KATTIS_ACCEPTED,
            (Self::JudgeMessage(_), Ruling::Rejected(..)) => KATTIS_REJECTED,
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
