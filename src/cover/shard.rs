//! Shares one search among calls that never hear from each other.
//!
//! The root of the search owns a long stretch of positions, and each node divides its own among its branches, by an
//! estimate of their work. The positions are cut into slots, which are dealt to the shards in turn. A shard goes down
//! only where it has a slot, and searches a branch whole once that is no longer than a slot. So it repeats a few paths
//! near the root, however many shards there are, and its slots lie all over the search, which evens out the estimates.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result};

/// The most shards that a job may be split into.
pub const MAX_SHARDS: usize = 1_000_000;
/// The slots of each shard.
const SLOTS: u64 = 24;
/// The positions in a slot.
const SLOT: u64 = 1 << 24;

/// One of the parts into which a job is split. As text it is like `3/8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    number: usize,
    count: usize,
}

impl Shard {
    /// Shard `number` of `count`, counted from 1.
    pub fn new(number: usize, count: usize) -> Result<Self> {
        if (1..=count).contains(&number) && count <= MAX_SHARDS {
            Ok(Self { number, count })
        } else {
            Err(no_shard(&format!("{number}/{count}")))
        }
    }

    /// Which one it is, counted from 1.
    pub fn number(self) -> usize {
        self.number
    }

    /// How many there are.
    pub fn count(self) -> usize {
        self.count
    }

    /// The stretch of the root.
    pub(super) fn root(self) -> Stretch {
        Stretch { start: 0, len: self.count as u64 * SLOTS * SLOT }
    }

    /// The slots from the one with this position to the shard's next.
    fn distance(self, position: u64) -> u64 {
        let count = self.count as u64;
        (self.number as u64 - 1 + count - position / SLOT % count) % count
    }

    /// Whether a node with this stretch is the shard's own. Every node is that of one shard, which has a slot in it.
    pub(super) fn owns(self, Stretch { start, len }: Stretch) -> bool {
        // Stretches of equal length would otherwise all begin in the slots of a few shards.
        let scattered = xxhash_rust::xxh64::xxh64(&start.to_le_bytes(), 0);
        self.distance(start + scattered % len) == 0
    }

    /// Whether the shard has a slot in a stretch.
    pub(super) fn meets(self, Stretch { start, len }: Stretch) -> bool {
        start / SLOT + self.distance(start) <= (start + len - 1) / SLOT
    }
}

fn no_shard(text: &str) -> Error {
    Error::Option(format!("`shard` cannot be `{text}`: it is like `3/8`, from 1/n to n/n, with n up to {MAX_SHARDS}"))
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let numbers = text.split_once('/').and_then(|(a, b)| a.trim().parse().ok().zip(b.trim().parse().ok()));
        numbers.ok_or_else(|| no_shard(text)).and_then(|(number, count)| Self::new(number, count))
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

/// The positions of a node: at least one, and all among those of its parent.
#[derive(Clone, Copy)]
pub(super) struct Stretch {
    start: u64,
    len: u64,
}

impl Stretch {
    /// Whether it is long enough to share among shards.
    pub fn is_long(self) -> bool {
        self.len > SLOT
    }

    /// The stretches of branches with these positive weights. The arithmetic is the same on every platform.
    pub fn divide(self, weights: &[f64]) -> impl Iterator<Item = Self> {
        let (total, mut sum) = (weights.iter().sum::<f64>(), 0.0);
        weights.iter().map(move |weight| {
            let place = |sum: f64| ((sum / total * self.len as f64) as u64).min(self.len);
            let start = place(sum).min(self.len - 1);
            sum += weight;
            Self { start: self.start + start, len: (place(sum) - start).max(1) }
        })
    }
}

/// A branch of a search, as shards see it.
pub(super) trait Branch {
    /// An estimate of its work beside that of its siblings: the number of its candidates, and the power to raise it to.
    fn size(&self) -> (usize, usize);

    /// Whether its search comes to a choice of branches before it does much work.
    fn divides(&self) -> bool;

    fn weight(&self) -> f64 {
        let (candidates, power) = self.size();
        // `powi` may round differently from one platform to the next.
        std::iter::repeat_n(candidates as f64 + 1.0, power.min(16)).product()
    }
}
