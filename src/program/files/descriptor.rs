//! Paths that name one of a process's open streams, such as `/dev/stdout`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::folder;

/// More links than any system follows.
const MAX_LINKS: usize = 64;

/// Whether `path` is `-`, `/dev/stdout` or another name for that.
pub(crate) fn names_stdout(path: &Path) -> bool {
    path.as_os_str() == "-" || descriptor(path).is_some_and(|number| number == "1")
}

/// Whether a later command would find the same bytes at `path`.
pub(crate) fn can_be_read_again(path: &Path) -> bool {
    !super::is_stdin(path) && path.is_file() && descriptor(path).is_none()
}

/// The number of the descriptor that `path` leads through. The file behind one is the shell's
/// business: it may have been opened to append.
pub(super) fn descriptor(path: &Path) -> Option<OsString> {
    let follow = |link: &PathBuf| Some(folder(link).join(link.read_link().ok()?));
    let is_listing = |dir: PathBuf| {
        dir.ends_with("fd") && (dir.starts_with("/proc") || dir == Path::new("/dev/fd"))
    };
    let mut links = std::iter::successors(Some(path.into()), follow).take(MAX_LINKS);
    Some(links.find(|link| folder(link).canonicalize().is_ok_and(is_listing))?.file_name()?.into())
}
