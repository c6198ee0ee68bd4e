//! Baseline files, checked in stages. `docs/baseline-format.md` is the specification.

use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::Baseline;
use super::record::{put, take};
use crate::Query;
use crate::judge::record::Record;
use crate::program::files;
use crate::program::queries::MAX_QUERIES;

const MAGIC: [u8; 8] = *b"POTSBASE";
const VERSION: u32 = 1;
/// A range and a record together take under 64 bytes.
const MAX_BODY_BYTES: u32 = MAX_QUERIES * 64;
const CHECKSUM_BYTES: usize = 4;

impl Baseline {
    /// `-` is stdin.
    pub(crate) fn load(path: &Path) -> Result<Self> {
        let baseline = files::open(path).map_err(Into::into).and_then(Self::read);
        baseline.with_context(|| format!("cannot open the baseline {}", files::name(path)))
    }

    fn read(mut file: impl Read) -> Result<Self> {
        read_label(&mut file)?;
        let body_len = read_u32(&mut file)?;
        ensure!(body_len <= MAX_BODY_BYTES, "it is damaged: its stated length is past the limit");
        let expected = body_len as usize + CHECKSUM_BYTES;
        let mut body = read_up_to(&mut file, expected + 1)?;
        ensure!(body.len() >= expected, "it is truncated by {} bytes", expected - body.len());
        ensure!(body.len() == expected, "it has been altered: bytes follow its end");
        let stored = body.split_off(body_len as usize);
        let is_intact = stored == checksum(&[&header(body_len), &body]);
        ensure!(is_intact, "it has been altered: the checksum does not match");
        Self::from_body(body).context("it is damaged")
    }

    fn from_body(mut body: Vec<u8>) -> Result<Self> {
        let (mut rest, mut queries) = (body.as_slice(), Vec::new());
        for _ in 0..take::<u64>(&mut rest)? {
            let [a, b, first, further]: [u32; 4] = take(&mut rest)?;
            let last = first.checked_add(further).context("a range of targets overflows")?;
            // A record takes at least a byte, so the file's own size bounds what is allocated.
            let total = queries.len() as u64 + u64::from(further) + 1;
            ensure!(total <= rest.len() as u64, "it has more queries than records");
            ensure!(total <= MAX_QUERIES.into(), "it has over {MAX_QUERIES} queries");
            for c in first..=last {
                queries.push(Query::new(a, b, c)?);
            }
        }
        ensure!(!queries.is_empty(), "it has no queries");
        let ranges_len = body.len() - rest.len();
        queries.iter().try_for_each(|&query| Record::decode(query, &mut rest).map(drop))?;
        ensure!(rest.is_empty(), "it has more records than queries");
        body.drain(..ranges_len);
        Ok(Self { queries, records: body })
    }

    pub(super) fn write(&self, out: &mut impl Write) -> Result<()> {
        let follows = |x: &Query, y: &Query| {
            (x.a(), x.b(), x.c().checked_add(1)) == (y.a(), y.b(), Some(y.c()))
        };
        let mut ranges = Vec::new();
        put(&mut ranges, self.queries.chunk_by(follows).count());
        for range in self.queries.chunk_by(follows) {
            put(&mut ranges, [range[0].a(), range[0].b(), range[0].c(), range.len() as u32 - 1]);
        }
        let header = header((ranges.len() + self.records.len()).try_into()?);
        let parts = [&header[..], &ranges, &self.records];
        parts.iter().try_for_each(|part| out.write_all(part))?;
        Ok(out.write_all(&checksum(&parts))?)
    }
}

fn header(body_len: u32) -> Vec<u8> {
    [&MAGIC[..], &VERSION.to_le_bytes(), &body_len.to_le_bytes()].concat()
}

fn checksum(parts: &[&[u8]]) -> [u8; CHECKSUM_BYTES] {
    let mut hasher = crc32fast::Hasher::new();
    parts.iter().for_each(|part| hasher.update(part));
    hasher.finalize().to_le_bytes()
}

pub(super) fn read_label(file: &mut impl Read) -> Result<()> {
    let magic = read_up_to(file, MAGIC.len())?;
    ensure!(!magic.is_empty(), "it is empty, so not a baseline");
    ensure!(MAGIC.starts_with(&magic), "it is not a baseline; pots test --save-baseline makes one");
    match read_u32(file)? {
        VERSION => Ok(()),
        0 => bail!("it is damaged: there is no format version 0"),
        newer => bail!("it has format version {newer}, newer than this pots reads; upgrade pots"),
    }
}

fn read_u32(file: &mut impl Read) -> Result<u32> {
    let bytes = read_up_to(file, 4)?.try_into().ok().context("it is truncated in its header")?;
    Ok(u32::from_le_bytes(bytes))
}

/// Memory grows with what is there, not with what is asked for.
fn read_up_to(file: &mut impl Read, len: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.take(len as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

#[cfg(test)]
mod tests;
