//! Giving a new file the access rights of the one that it will replace.

#[cfg(unix)]
mod acl;
#[cfg(unix)]
mod unix;

#[cfg(unix)]
pub(super) use self::unix::copy;

#[cfg(not(unix))]
pub(super) fn copy(old: &std::path::Path, new: &std::fs::File) -> anyhow::Result<()> {
    Ok(new.set_permissions(old.metadata()?.permissions())?)
}
