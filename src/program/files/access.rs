//! Giving a new file the access rights of the one that it will replace.

use std::fs::File;
use std::io;
use std::path::Path;

#[cfg(not(unix))]
pub(super) fn copy(old: &Path, new: &File) -> io::Result<()> {
    new.set_permissions(old.metadata()?.permissions())
}

/// If the new file cannot have the old one's group, its own group gets no more than anyone does.
#[cfg(unix)]
pub(super) fn copy(old: &Path, new: &File) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};

    let metadata = old.metadata()?;
    // Apart, since any member may set the group, but few may give a file away.
    let _ = fchown(new, None, Some(metadata.gid()));
    let _ = fchown(new, Some(metadata.uid()), None);
    let has_same_group = new.metadata()?.gid() == metadata.gid();
    let denied_to_group = if has_same_group { 0 } else { !metadata.mode() & 0o7 };
    new.set_permissions(PermissionsExt::from_mode(metadata.mode() & !(denied_to_group << 3)))?;
    #[cfg(target_os = "linux")]
    copy_acl(old, new, denied_to_group as u8)?;
    Ok(())
}

/// With an ACL, a mode's group bits are the most that any named user may do. Without the ACL they
/// would become the group's own rights.
#[cfg(target_os = "linux")]
fn copy_acl(old: &Path, new: &File, denied_to_group: u8) -> io::Result<()> {
    use rustix::fs::{XattrFlags, fremovexattr, fsetxattr, getxattr};
    use rustix::io::Errno;

    const NAME: &str = "system.posix_acl_access";
    const MAX_BYTES: usize = 64 * 1024;
    const OWNING_GROUP: u8 = 4;

    let mut acl = vec![0; MAX_BYTES];
    let copied = match getxattr(old, NAME, &mut acl[..]) {
        Ok(len) => {
            // After a version of 4 bytes, each entry has 8: its tag at 0, and its rights at 2.
            for entry in acl[4..len].chunks_mut(8).filter(|entry| entry[0] == OWNING_GROUP) {
                entry[2] &= !denied_to_group;
            }
            return Ok(fsetxattr(new, NAME, &acl[..len], XattrFlags::empty())?);
        }
        // The new file may have inherited one from its folder.
        Err(Errno::NODATA) => fremovexattr(new, NAME),
        Err(error) => Err(error),
    };
    match copied {
        Err(Errno::NODATA | Errno::NOTSUP) => Ok(()),
        other => Ok(other?),
    }
}
