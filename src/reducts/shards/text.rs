//! A shard as three lines of text: a saved result that says what it belongs to, a run of numbers, and a checksum.
//!
//! A number is written five bits to a character, lowest first, from `?` on; all but its last character have 32 added.

use std::fmt::{Debug, Display};
use std::sync::Arc;

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh64::{Xxh64, xxh64};

use super::{Job, Shard};
use crate::control::Watch;
use crate::error::{Error, Result};
use crate::reducts::TestConfig;
use crate::table::{Code, Schema, Table, saved, with_codes};

const KIND: &str = "shard";
/// The character of the number 0.
const ZERO: u8 = b'?';

#[derive(Serialize, Deserialize)]
struct Header<Summary> {
    job: Job,
    shard: String,
    /// Another version may divide the search in another way.
    library: String,
    /// Hashes of the cells and of the options.
    table: String,
    options: String,
    test: TestConfig,
    summary: Summary,
}

pub(crate) fn damaged(cause: impl Display) -> Error {
    Error::Data(format!("a shard is damaged: {cause}"))
}

/// A hash of all that a search reads of a table. It does not depend on the platform, or on how cells are stored.
fn fingerprint(table: &Table, test: TestConfig) -> u64 {
    fn feed<C: Code>(hasher: &mut Xxh64, cells: &[C]) {
        for cells in cells.chunks(1024) {
            let mut words = [[0; 4]; 1024];
            words.iter_mut().zip(cells).for_each(|(word, cell)| *word = (cell.index() as u32).to_le_bytes());
            hasher.update(words[..cells.len()].as_flattened());
        }
    }
    let (mut hasher, coded, decisions) = (Xxh64::new(0), table.discrete(), table.decisions());
    let weights = test.weights.map(|position| &table.columns().as_slice()[position]);
    for codes in coded.codes.iter().chain(weights.map(|column| &column.codes)) {
        with_codes!(&**codes, |cells| feed(&mut hasher, cells));
    }
    for number in weights.map_or(&[][..], |column| column.domain.numbers()) {
        hasher.update(&number.to_le_bytes());
    }
    feed(&mut hasher, &decisions.labels);
    let missing = coded.schema.fields.iter().map(|field| field.domain.missing().map_or(u32::MAX, |value| value.0));
    let sets = decisions.sets.iter().flat_map(|set| set.iter().map(|value| value.0).chain([u32::MAX]));
    feed(&mut hasher, &missing.chain(sets).collect::<Vec<_>>());
    hasher.digest()
}

/// A shard that is being written.
pub(crate) struct Writer(Vec<u8>);

impl Writer {
    pub fn new(
        job: Job,
        table: &Table,
        (test, config): (TestConfig, &impl Debug),
        shard: Shard,
        summary: &impl Serialize,
    ) -> Self {
        let header = Header {
            job,
            shard: shard.to_string(),
            library: env!("CARGO_PKG_VERSION").to_owned(),
            table: format!("{:016x}", fingerprint(table, test)),
            options: format!("{:016x}", xxh64(format!("{config:?}").as_bytes(), 0)),
            test,
            summary,
        };
        let mut bytes = saved::to_bytes(KIND, table.schema(), [], &header);
        bytes.push(b'\n');
        Self(bytes)
    }

    #[inline]
    pub fn number(&mut self, mut number: usize) -> Result<()> {
        self.0.try_reserve(13)?;
        while number >= 32 {
            self.0.push(ZERO + 32 + (number % 32) as u8);
            number /= 32;
        }
        self.0.push(ZERO + number as u8);
        Ok(())
    }

    /// Writes an ascending set, as its size and the gap before each element.
    pub fn set(&mut self, set: &[u32]) -> Result<()> {
        self.number(set.len())?;
        let mut next = 0;
        set.iter().try_for_each(|&element| self.number((element - std::mem::replace(&mut next, element + 1)) as usize))
    }

    pub fn finish(mut self) -> Result<String> {
        let checksum = format!("\n{:016x}\n", xxh64(&self.0, 0));
        self.0.try_reserve(checksum.len())?;
        self.0.extend(checksum.bytes());
        Ok(String::from_utf8(self.0).expect("JSON and numbers are UTF-8"))
    }
}

/// The numbers of a shard that are still to be read.
pub(crate) struct Numbers<'a>(&'a [u8]);

impl Numbers<'_> {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The next number, which must be at most `most`.
    #[inline]
    pub fn number(&mut self, most: usize) -> Result<usize> {
        let mut number = 0u64;
        for shift in (0..60).step_by(5) {
            let Some(digit @ ..64) = self.0.split_off_first().map(|byte| byte.wrapping_sub(ZERO)) else { break };
            number |= u64::from(digit % 32) << shift;
            if digit < 32 && number <= most as u64 {
                return Ok(number as usize);
            } else if digit < 32 {
                break;
            }
        }
        Err(damaged("a number is out of range"))
    }

    /// Replaces `set` with the next set, whose elements must be below `universe`.
    pub fn set(&mut self, universe: usize, set: &mut Vec<u32>) -> Result<()> {
        let (size, mut next) = (self.number(universe)?, 0);
        set.clear();
        set.reserve(size);
        for later in (0..size).rev() {
            next += self.number(universe - 1 - later - next)? + 1;
            set.push(next as u32 - 1);
        }
        Ok(())
    }
}

/// The header and the numbers of a shard whose checksum is right.
fn open<Summary: DeserializeOwned>(text: &str) -> Result<(Arc<Schema>, Header<Summary>, Numbers<'_>)> {
    let (body, checksum) = text.trim_end().rsplit_once('\n').unwrap_or_default();
    let lines = body.split_once('\n').filter(|_| checksum == format!("{:016x}", xxh64(body.as_bytes(), 0)));
    let (header, numbers) = lines.ok_or_else(|| damaged("it is cut short, changed, or no shard at all"))?;
    let (schema, header) = saved::from_bytes(KIND, header.as_bytes())?;
    Ok((schema, header, Numbers(numbers.as_bytes())))
}

pub(super) fn job_of(text: &str) -> Result<Job> {
    Ok(open::<IgnoredAny>(text)?.1.job)
}

/// All shards of one job.
pub(crate) struct Parts<'a, Summary> {
    pub schema: Arc<Schema>,
    pub test: TestConfig,
    /// In order of their numbers. There is at least one.
    pub parts: Vec<(Summary, Numbers<'a>)>,
}

impl<'a, Summary: DeserializeOwned> Parts<'a, Summary> {
    pub fn read<S: AsRef<str>>(job: Job, texts: &'a [S], watch: &Watch) -> Result<Self> {
        watch.phase("merging");
        let mut first: Option<(Arc<Schema>, Header<serde_json::Value>, Shard)> = None;
        let mut parts = Vec::new();
        for (text, place) in texts.iter().zip(1..) {
            watch.check()?;
            let located = |error| Error::Data(format!("{error} (it is number {place} of those given)"));
            let (schema, mut header, numbers) = open::<serde_json::Value>(text.as_ref()).map_err(located)?;
            let shard: Shard = header.shard.parse().map_err(damaged)?;
            if header.job != job {
                let (found, wanted) = (header.job.name(), job.name());
                return Err(Error::Data(format!("shard {shard} is of `{found}`, not of `{wanted}`")));
            }
            parts.push((shard, (Summary::deserialize(header.summary.take()).map_err(damaged)?, numbers)));
            let Some((their_schema, theirs, other)) = &first else {
                first = Some((schema, header, shard));
                continue;
            };
            let differences = [
                (header.library != theirs.library, "different versions of Reducta"),
                (shard.count() != other.count(), "different numbers of shards"),
                (header.table != theirs.table || schema != *their_schema, "different tables"),
                (header.options != theirs.options, "different options"),
            ];
            if let Some((_, what)) = differences.iter().find(|(differs, _)| *differs) {
                return Err(Error::Data(format!("shards {other} and {shard} do not match: they come from {what}")));
            }
        }
        let (schema, header, shard) = first.ok_or_else(|| Error::Argument("there are no shards".to_owned()))?;
        parts.sort_by_key(|(shard, _)| shard.number());
        check_complete(&parts.iter().map(|(shard, _)| shard.number()).collect::<Vec<_>>(), shard.count())?;
        if header.test.target.is_some_and(|target| target.index() >= schema.decisions.size()) {
            return Err(damaged("its target is no decision"));
        }
        Ok(Self { schema, test: header.test, parts: parts.into_iter().map(|(_, part)| part).collect() })
    }
}

/// Checks that some ascending numbers are those from 1 to `count`.
fn check_complete(numbers: &[usize], count: usize) -> Result<()> {
    const SHOWN: usize = 20;
    if let Some(pair) = numbers.array_windows().find(|[a, b]| a == b) {
        return Err(Error::Data(format!("shard {}/{count} is repeated", pair[0])));
    }
    let absent = (1..=count).filter(|number| numbers.binary_search(number).is_err());
    let shown = absent.take(SHOWN).map(|number| number.to_string()).collect::<Vec<_>>().join(", ");
    match count - numbers.len() {
        0 => Ok(()),
        1 => Err(Error::Data(format!("shard {shown}/{count} is missing"))),
        missing => {
            let more = if missing > SHOWN { ", ..." } else { "" };
            Err(Error::Data(format!("{missing} of {count} shards are missing: {shown}{more}")))
        }
    }
}
