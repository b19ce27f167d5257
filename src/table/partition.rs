//! Partitions of rows into the groups that agree on some attributes.
//!
//! Refining reads whole columns in row order: each row's group number and as many attributes as fit are packed into
//! one word, and the different words are numbered. That is exact, and linear in the cells read.

use std::hash::BuildHasher;

use super::{Attribute, Code, Coded, Row, with_codes};
use crate::control::{Halt, Watch, try_filled, try_vec};
use crate::error::Stop;

const UNNUMBERED: u32 = u32::MAX;
/// The rows whose keys are packed at a time, which stay in the cache meanwhile.
const STRETCH: usize = 1 << 13;

/// Some rows of a table, each in one group. Groups are numbered in the order of their first rows.
#[derive(Clone, Debug)]
pub(crate) struct Partition {
    rows: Vec<Row>,
    /// The group of each of `rows`.
    groups: Vec<u32>,
    count: usize,
}

impl Partition {
    /// The rows as one group. Their order is kept throughout; ascending is the fastest.
    pub fn whole(rows: impl ExactSizeIterator<Item = Row>) -> Halt<Self> {
        let rows = try_vec(rows)?;
        Ok(Self { groups: try_filled(0, rows.len())?, count: rows.len().min(1), rows })
    }

    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// The group of each of [`rows`](Self::rows).
    pub fn group_numbers(&self) -> &[u32] {
        &self.groups
    }

    /// The number of groups.
    pub fn count(&self) -> usize {
        self.count
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// A copy that fails instead of aborting.
    pub fn try_clone(&self) -> Halt<Self> {
        let (rows, groups) = (try_vec(self.rows.iter().copied())?, try_vec(self.groups.iter().copied())?);
        Ok(Self { rows, groups, count: self.count })
    }

    /// Splits the groups by the attributes.
    pub fn refine(&mut self, coded: &Coded, mut attributes: &[Attribute], watch: &Watch) -> Halt {
        while !attributes.is_empty() {
            attributes = self.refine_by_some(coded, attributes, watch)?;
        }
        Ok(())
    }

    /// Splits the groups by as many of the attributes as one pass takes, and returns the others.
    pub fn refine_by_some<'a>(
        &mut self,
        coded: &Coded,
        attributes: &'a [Attribute],
        watch: &Watch,
    ) -> Halt<&'a [Attribute]> {
        if self.count == self.rows.len() {
            return Ok(&[]);
        }
        let (mut keys, mut taken) = (self.count as u64, 0);
        while let Some(more) = attributes.get(taken).and_then(|&next| keys.checked_mul(coded.values(next) as u64)) {
            (keys, taken) = (more, taken + 1);
        }
        let (now, later) = attributes.split_at(taken);
        self.count = if keys <= 4 * self.rows.len() as u64 + 64 {
            // These keys fit where the group numbers are.
            pack(&mut self.groups, &self.rows, coded, now, watch)?;
            number_directly(&mut self.groups, keys as usize, watch)?
        } else {
            let mut packed = try_vec(self.groups.iter().map(|&group| u64::from(group)))?;
            pack(&mut packed, &self.rows, coded, now, watch)?;
            number_by_hashing(&packed, &mut self.groups, watch)?
        };
        // A caller may refine a small partition many times over.
        if self.rows.len() * now.len() >= 1 << 10 {
            watch.check()?;
        }
        Ok(later)
    }

    /// Drops the groups whose entry in `keep` is false.
    pub fn retain(&mut self, keep: &[bool]) -> Halt {
        let mut count = 0;
        let numbers = try_vec(keep.iter().map(|&kept| {
            count += u32::from(kept);
            if kept { count - 1 } else { UNNUMBERED }
        }))?;
        let mut len = 0;
        for index in 0..self.rows.len() {
            let number = numbers[self.groups[index] as usize];
            (self.rows[len], self.groups[len]) = (self.rows[index], number);
            len += usize::from(number != UNNUMBERED);
        }
        self.rows.truncate(len);
        self.groups.truncate(len);
        if len <= self.rows.capacity() / 2 {
            self.rows.shrink_to_fit();
            self.groups.shrink_to_fit();
        }
        self.count = count as usize;
        Ok(())
    }

    /// The rows group by group. Within a group they keep their order.
    pub fn groups(&self) -> Halt<Groups> {
        let mut ends = try_filled(0u32, self.count)?;
        self.groups.iter().for_each(|&group| ends[group as usize] += 1);
        // Each entry starts as its group's start, and moves to its end as the rows are placed.
        ends.iter_mut().fold(0, |start, entry| start + std::mem::replace(entry, start));
        let mut rows = try_filled(Row(0), self.rows.len())?;
        for (&row, &group) in self.rows.iter().zip(&self.groups) {
            let next = &mut ends[group as usize];
            rows[*next as usize] = row;
            *next += 1;
        }
        Ok(Groups { rows, ends })
    }
}

/// Appends to the key of each row its values of some attributes, as further digits.
fn pack<K>(keys: &mut [K], rows: &[Row], coded: &Coded, attributes: &[Attribute], watch: &Watch) -> Halt
where
    K: Copy + From<u32> + std::ops::Mul<Output = K> + std::ops::Add<Output = K>,
{
    let mut meter = watch.meter();
    for (rows, keys) in rows.chunks(STRETCH).zip(keys.chunks_mut(STRETCH)) {
        for &attribute in attributes {
            let values = K::from(coded.values(attribute) as u32);
            with_codes!(&coded[attribute], |cells| {
                for (key, row) in keys.iter_mut().zip(rows) {
                    *key = *key * values + K::from(cells[row.index()].index() as u32);
                }
            });
        }
        meter.spend(rows.len() * attributes.len())?;
    }
    Ok(())
}

/// Replaces keys below `bound` by their numbers in the order in which they first appear, and returns how many differ.
fn number_directly(keys: &mut [u32], bound: usize, watch: &Watch) -> Halt<usize> {
    let (mut numbers, mut count, mut meter) = (try_filled(UNNUMBERED, bound)?, 0, watch.meter());
    for group in keys {
        meter.spend(2)?;
        let number = &mut numbers[*group as usize];
        *group = (*number).min(count);
        count += u32::from(*number == UNNUMBERED);
        *number = *group;
    }
    Ok(count as usize)
}

/// The same for any keys. Most are often unique, and would fill a hash table far larger than the cache. So each key
/// first marks one of many slots, and only those that share a slot go into the table.
fn number_by_hashing(keys: &[u64], groups: &mut [u32], watch: &Watch) -> Halt<usize> {
    let (hasher, mut meter) = (foldhash::fast::FixedState::default(), watch.meter());
    // Each word has a bit for 32 slots that are marked, and above them one for those marked twice.
    let mut marks = try_filled(0u64, keys.len().div_ceil(4))?;
    let slot = |hash: u64, words: usize| {
        ((((hash >> 25 & 0xFFFF_FFFF) * words as u64) >> 32) as usize, 1u64 << (hash >> 20 & 31))
    };
    for &key in keys {
        meter.spend(4)?;
        let (word, bit) = slot(hasher.hash_one(key), marks.len());
        marks[word] |= (marks[word] & bit) << 32 | bit;
    }
    let (mut firsts, mut count) = (hashbrown::HashTable::<u32>::new(), 0);
    let rehash = |&first: &u32| hasher.hash_one(keys[first as usize]);
    let crowded: usize = marks.iter().map(|word| (word >> 32).count_ones() as usize).sum();
    firsts.try_reserve(2 * crowded, rehash).map_err(|_| Stop::Memory)?;
    for (index, &key) in keys.iter().enumerate() {
        meter.spend(16)?;
        let hash = hasher.hash_one(key);
        let (word, bit) = slot(hash, marks.len());
        if marks[word] >> 32 & bit != 0 {
            if let Some(&first) = firsts.find(hash, |&first| keys[first as usize] == key) {
                groups[index] = groups[first as usize];
                continue;
            }
            firsts.try_reserve(1, rehash).map_err(|_| Stop::Memory)?;
            firsts.insert_unique(hash, index as u32, rehash);
        }
        (groups[index], count) = (count, count + 1);
    }
    Ok(count as usize)
}

/// The rows of a [`Partition`], group by group.
#[derive(Clone, Debug)]
pub(crate) struct Groups {
    pub rows: Vec<Row>,
    /// Where each group's part of `rows` ends.
    pub ends: Vec<u32>,
}

impl Groups {
    #[inline]
    pub fn get(&self, group: usize) -> &[Row] {
        &self.rows[group.checked_sub(1).map_or(0, |before| self.ends[before]) as usize..self.ends[group] as usize]
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[Row]> + Clone {
        (0..self.ends.len()).map(|group| self.get(group))
    }
}
