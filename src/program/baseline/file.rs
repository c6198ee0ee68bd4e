//! Baseline files, checked in stages: magic, version, length, checksum, body. Memory follows the
//! bytes that are there, never a stated length. `docs/baseline-format.md` is the specification.

use std::io::{self, Read, Write};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::record::{put, take};
use super::{Baseline, DEFAULT_TIMEOUT, TIMEOUTS};
use crate::Query;
use crate::judge::problem::Problem;
use crate::judge::record::Record;
use crate::program::files;
use crate::program::outcome::Mode;
use crate::program::queries::MAX_QUERIES;
use crate::text::quote;

const MAGIC: [u8; 8] = *b"POTSBASE";
/// Version 2 is the same without the timeout, and version 1 also without the problem and the batching.
const NEWEST_VERSION: u32 = 3;
/// A range and a record together take under 64 bytes.
const MAX_BODY_BYTES: u32 = MAX_QUERIES * 64;
const CHECKSUM_BYTES: usize = 4;
/// This is enough to recognise a file of another sort, such as a Git LFS pointer.
const BYTES_QUOTED: usize = 64;

impl Baseline {
    /// The path `-` is stdin.
    pub(crate) fn load(path: &Path) -> Result<Self> {
        let baseline = files::open(path).map_err(Into::into).and_then(Self::read);
        baseline.with_context(|| format!("cannot open the baseline {}", files::name(path)))
    }

    pub(super) fn read(mut file: impl Read) -> Result<Self> {
        let version = read_label(&mut file)?;
        let body_len = read_u32(&mut file)?;
        let header = header(version, body_len);
        let damage = |seen: &[u8], what: &str| format!("{what}{}", line_ends(seen));
        ensure!(
            body_len <= MAX_BODY_BYTES,
            damage(&header, "it is damaged: its stated length is past the limit")
        );
        let expected = body_len as usize + CHECKSUM_BYTES;
        let mut body = read_up_to(&mut file, expected + 1)?;
        let missing = expected.saturating_sub(body.len());
        let whole = |body: &[u8]| [&header, body].concat();
        ensure!(
            missing == 0,
            damage(&whole(&body), &format!("it is truncated by {missing} bytes"))
        );
        ensure!(
            body.len() == expected,
            damage(&whole(&body), "it has been altered: bytes follow its end")
        );
        let stored = body.split_off(body_len as usize);
        let is_intact = stored == checksum(&[&header, &body]);
        ensure!(is_intact, "it has been altered: the checksum does not match");
        Self::from_body(version, body).context("it is damaged")
    }

    fn from_body(version: u32, mut body: Vec<u8>) -> Result<Self> {
        let mut rest = body.as_slice();
        let (problem, is_batched) = if version == 1 { (0, false) } else { take(&mut rest)? };
        let problem = *Problem::ALL.get::<usize>(problem).context("its problem is unknown")?;
        let mode = if is_batched { Mode::Batch } else { Mode::Alone };
        let timeout =
            if version < 3 { DEFAULT_TIMEOUT } else { Duration::from_millis(take(&mut rest)?) };
        ensure!(TIMEOUTS.contains(&timeout), "its timeout is out of range");
        let queries = take_queries(&mut rest)?;
        let ranges_len = body.len() - rest.len();
        for &query in &queries {
            let verdict = Record::decode(query, &mut rest)?.verdict();
            ensure!(problem.statement().verdicts.contains(&verdict), "a verdict is unknown");
        }
        ensure!(rest.is_empty(), "it has more records than queries");
        body.drain(..ranges_len);
        Ok(Self { problem, mode, timeout, queries, records: body })
    }

    pub(super) fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let follows = |x: &Query, y: &Query| {
            (x.a(), x.b(), x.c().checked_add(1)) == (y.a(), y.b(), Some(y.c()))
        };
        let mut ranges = Vec::new();
        put(&mut ranges, (self.problem as u64, u64::from(self.mode == Mode::Batch)));
        put(&mut ranges, self.timeout.as_millis() as u64);
        put(&mut ranges, self.queries.chunk_by(follows).count());
        for range in self.queries.chunk_by(follows) {
            put(&mut ranges, [range[0].a(), range[0].b(), range[0].c(), range.len() as u32 - 1]);
        }
        let body_len = (ranges.len() + self.records.len()).try_into().map_err(io::Error::other)?;
        let header = header(NEWEST_VERSION, body_len);
        let parts = [&header[..], &ranges, &self.records];
        parts.iter().try_for_each(|part| out.write_all(part))?;
        out.write_all(&checksum(&parts))
    }
}

/// Reads the ranges of queries. Each is two pots, a first target, and how many further targets follow.
fn take_queries(rest: &mut &[u8]) -> Result<Vec<Query>> {
    let mut queries = Vec::new();
    for _ in 0..take::<u64>(rest)? {
        let [a, b, first, further]: [u32; 4] = take(rest)?;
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
    Ok(queries)
}

fn header(version: u32, body_len: u32) -> Vec<u8> {
    [&MAGIC[..], &version.to_le_bytes(), &body_len.to_le_bytes()].concat()
}

fn checksum(parts: &[&[u8]]) -> [u8; CHECKSUM_BYTES] {
    let mut hasher = crc32fast::Hasher::new();
    parts.iter().for_each(|part| hasher.update(part));
    hasher.finalize().to_le_bytes()
}

/// Checks the magic bytes, and gives the format's version.
fn read_label(file: &mut impl Read) -> Result<u32> {
    let mut magic = read_up_to(file, MAGIC.len())?;
    ensure!(!magic.is_empty(), "it is empty, so not a baseline");
    if !MAGIC.starts_with(&magic) {
        magic.extend(read_up_to(file, BYTES_QUOTED)?);
        bail!("it is not a baseline: it starts {}", quote(magic));
    }
    match read_u32(file)? {
        version @ 1..=NEWEST_VERSION => Ok(version),
        0 => bail!("it is damaged: there is no format version 0"),
        newer => bail!("it has format version {newer}, newer than this pots reads; upgrade pots"),
    }
}

/// Advice to add to the message on a file of the wrong length. It is empty unless the file's line ends
/// look as if they were converted.
fn line_ends(bytes: &[u8]) -> String {
    let ends = bytes.iter().filter(|&&byte| byte == b'\n').count();
    let cause = match bytes.windows(2).filter(|pair| pair == b"\r\n").count() {
        _ if ends == 0 => return String::new(),
        0 => "If git has turned its CRLF into LF",
        pairs if pairs == ends => "Its line ends look converted to CRLF. If git did that",
        _ => return String::new(),
    };
    format!(". {cause}, mark baselines -text in .gitattributes, and commit a good copy again")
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
