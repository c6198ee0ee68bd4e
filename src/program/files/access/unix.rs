//! Keeps everyone's access to a Unix file that is replaced, or says why that cannot be done.
//!
//! A new file belongs to whoever writes it, and only root can give it away. An owner or a group
//! that cannot be kept therefore gets its rights through an entry in the new file's ACL.

use std::fs::{self, File, Metadata};
use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
use std::path::Path;

use anyhow::{Context, Result};

use super::acl::Acl;

/// Linux shows this id for any user or group that the process's user namespace does not map.
const OVERFLOW_ID: u32 = 65_534;
/// The set-user-id, set-group-id and sticky bits of a mode.
const SPECIAL_BITS: u32 = 0o7000;

pub(in crate::program::files) fn copy(old_path: &Path, new: &File) -> Result<()> {
    let old = old_path.metadata()?;
    let owner = known_id(old.uid(), "/proc/self/uid_map");
    let group = known_id(old.gid(), "/proc/self/gid_map");
    // These are two calls, since any member may set the group, but few may give a file away.
    let _ = fchown(new, None, group);
    let _ = fchown(new, owner, None);
    let given = new.metadata()?;

    let old_acl = Acl::read(old_path)?;
    let mut acl = old_acl.clone().unwrap_or_else(|| Acl::of_mode(old.mode()));
    if given.gid() != old.gid() {
        acl.replace_group(group);
    }
    if given.uid() != old.uid() {
        acl.replace_owner(owner);
    }
    new.set_permissions(PermissionsExt::from_mode(old.mode() & SPECIAL_BITS | acl.mode()))?;

    let written = acl.write(new);
    if written.is_err() && old_acl.is_none() && is_shared_by_group(&old, &given) {
        Acl::of_mode(old.mode()).write(new)?;
        return Ok(new.set_permissions(old.permissions())?);
    }
    written.context("a new file in its place would take away someone's access")
}

/// `None` if `id` only stands in for one that this user namespace does not map.
fn known_id(id: u32, map_path: &str) -> Option<u32> {
    let maps_every_id = |map: String| map.split_whitespace().eq(["0", "0", "4294967295"]);
    let is_known = id != OVERFLOW_ID || fs::read_to_string(map_path).map_or(true, maps_every_id);
    is_known.then_some(id)
}

/// Whether the file keeps its group, and that group may read and write. Where no ACL can be
/// written, the old owner is taken to be in that group, as a teammate would be.
fn is_shared_by_group(old: &Metadata, new: &Metadata) -> bool {
    const GROUP_READS_AND_WRITES: u32 = 0o060;
    new.gid() == old.gid() && old.mode() & GROUP_READS_AND_WRITES == GROUP_READS_AND_WRITES
}
