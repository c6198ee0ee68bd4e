//! A file's POSIX access control list (ACL), as `acl(5)` describes it.
//!
//! Only Linux's ACLs are read and written. Elsewhere a file has just the three entries of its mode.

use std::collections::BTreeMap;
use std::fs::File;
use std::io;
use std::path::Path;

use anyhow::{Context, Result, ensure};

/// Read, write and execute, as the three bits of one octal digit of a mode.
type Rights = u32;

const READ_AND_WRITE: Rights = 0o6;
/// Linux gives this id to a named user or group that the user namespace does not map.
const UNMAPPED_ID: u32 = u32::MAX;

#[derive(Clone, Default)]
pub(super) struct Acl {
    owner: Rights,
    named_users: BTreeMap<u32, Rights>,
    group: Rights,
    named_groups: BTreeMap<u32, Rights>,
    /// The most that the group and the named entries grant. A plain mode has no mask.
    mask: Option<Rights>,
    others: Rights,
}

impl Acl {
    pub(super) fn of_mode(mode: u32) -> Self {
        let digit = |place: u32| mode >> (3 * place) & 0o7;
        Self { owner: digit(2), group: digit(1), others: digit(0), ..Self::default() }
    }

    /// `None` if the file has only its mode.
    pub(super) fn read(path: &Path) -> io::Result<Option<Self>> {
        attribute::read(path)
    }

    /// Also drops any entries that `file` inherited from its folder.
    pub(super) fn write(&self, file: &File) -> Result<()> {
        ensure!(
            !self.named_users.contains_key(&UNMAPPED_ID)
                && !self.named_groups.contains_key(&UNMAPPED_ID),
            "its owner, its group or its ACL names someone whom this user namespace does not map, \
             as in a rootless container; run this outside the namespace, or name another file"
        );
        attribute::write(self, file).context("the ACL that would keep it cannot be set")
    }

    /// The rights as a mode. The group's digit is what the group itself may do, and not the mask,
    /// so the mode alone grants nobody more than the ACL does.
    pub(super) fn mode(&self) -> u32 {
        self.owner << 6 | self.masked(self.group) << 3 | self.others
    }

    /// Adapts the ACL to a new owner. `old_owner` is `None` if its id is unmapped.
    pub(super) fn replace_owner(&mut self, old_owner: Option<u32>) {
        let rights = self.owner;
        let old_owner = old_owner.unwrap_or(UNMAPPED_ID);
        if self.named_users.contains_key(&old_owner) || !self.grants_everyone(rights) {
            self.widen_mask(rights);
            self.named_users.insert(old_owner, rights);
        }
        // The new owner could write the old file, even if its owner could not.
        self.owner |= READ_AND_WRITE;
    }

    /// Adapts the ACL to a new group, which gets no more than anyone does.
    pub(super) fn replace_group(&mut self, old_group: Option<u32>) {
        let rights = self.masked(self.group);
        if rights != self.others {
            self.widen_mask(rights);
            *self.named_groups.entry(old_group.unwrap_or(UNMAPPED_ID)).or_default() |= rights;
        }
        self.group &= self.others;
    }

    /// Whether a user without an entry has `rights`, whichever groups they are in.
    fn grants_everyone(&self, rights: Rights) -> bool {
        let groups = self.named_groups.values().chain([&self.group]).map(|&it| self.masked(it));
        groups.chain([self.others]).all(|granted| granted & rights == rights)
    }

    fn masked(&self, rights: Rights) -> Rights {
        rights & self.mask.unwrap_or(rights)
    }

    /// Lets a new entry grant `rights`, without giving the other entries more than they have.
    fn widen_mask(&mut self, rights: Rights) {
        let old_mask = self.mask.unwrap_or(self.group);
        let gained = rights & !old_mask;
        let named = self.named_users.values_mut().chain(self.named_groups.values_mut());
        for entry in named.chain([&mut self.group]) {
            *entry &= !gained;
        }
        self.mask = Some(old_mask | rights);
    }
}

/// The extended attribute in which Linux keeps an ACL: a version, and then the entries in order.
/// An entry is a tag of 2 bytes, rights of 2 and an id of 4, each little-endian.
#[cfg(target_os = "linux")]
mod attribute {
    use rustix::fs::{XattrFlags, fremovexattr, fsetxattr, getxattr};
    use rustix::io::Errno;

    use super::*;

    const NAME: &str = "system.posix_acl_access";
    const MAX_BYTES: usize = 64 * 1024;
    const VERSION: [u8; 4] = 2_u32.to_le_bytes();

    const OWNER: u8 = 0x01;
    const NAMED_USER: u8 = 0x02;
    const GROUP: u8 = 0x04;
    const NAMED_GROUP: u8 = 0x08;
    const MASK: u8 = 0x10;
    const OTHERS: u8 = 0x20;

    pub(super) fn read(path: &Path) -> io::Result<Option<Acl>> {
        let mut bytes = vec![0; MAX_BYTES];
        let len = match getxattr(path, NAME, &mut bytes[..]) {
            Err(Errno::NODATA | Errno::NOTSUP) => return Ok(None),
            len => len?,
        };
        let entries = bytes[..len].strip_prefix(&VERSION).ok_or(io::ErrorKind::InvalidData)?;
        let mut acl = Acl::default();
        for &[tag, _, rights, _, id @ ..] in entries.as_chunks::<8>().0 {
            let id = u32::from_le_bytes(id);
            let entry = match tag {
                OWNER => &mut acl.owner,
                NAMED_USER => acl.named_users.entry(id).or_default(),
                GROUP => &mut acl.group,
                NAMED_GROUP => acl.named_groups.entry(id).or_default(),
                MASK => acl.mask.insert(0),
                OTHERS => &mut acl.others,
                _ => return Err(io::ErrorKind::InvalidData.into()),
            };
            *entry = rights.into();
        }
        Ok(Some(acl))
    }

    pub(super) fn write(acl: &Acl, file: &File) -> io::Result<()> {
        let Some(mask) = acl.mask else {
            return match fremovexattr(file, NAME) {
                Err(Errno::NODATA | Errno::NOTSUP) => Ok(()),
                removed => Ok(removed?),
            };
        };
        let mut bytes = VERSION.to_vec();
        let mut add = |tag: u8, rights: Rights, id: u32| {
            bytes.extend([tag, 0, rights as u8, 0]);
            bytes.extend(id.to_le_bytes());
        };
        add(OWNER, acl.owner, 0);
        acl.named_users.iter().for_each(|(&id, &rights)| add(NAMED_USER, rights, id));
        add(GROUP, acl.group, 0);
        acl.named_groups.iter().for_each(|(&id, &rights)| add(NAMED_GROUP, rights, id));
        add(MASK, mask, 0);
        add(OTHERS, acl.others, 0);
        Ok(fsetxattr(file, NAME, &bytes, XattrFlags::empty())?)
    }
}

#[cfg(not(target_os = "linux"))]
mod attribute {
    use super::*;

    pub(super) fn read(_: &Path) -> io::Result<Option<Acl>> {
        Ok(None)
    }

    pub(super) fn write(acl: &Acl, _: &File) -> io::Result<()> {
        if acl.mask.is_some() { Err(io::ErrorKind::Unsupported.into()) } else { Ok(()) }
    }
}
