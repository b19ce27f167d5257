//! Partitions of rows into the groups that agree on some attributes.
//!
//! Refining reads whole columns in row order: each row's group number and as many attributes as fit are packed into
//! one word, and the different words are numbered. That is exact, and linear in the cells read.

use std::hash::BuildHasher;

use super::{Attribute, Code, Coded, Row, with_codes};
use crate::control::{Halt, Watch, try_filled, try_vec};
use crate::error::Stop;

const UNNUMBERED: u32 = u32::MAX;
/// Rows handled between two checks of the limits.
const STRETCH: usize = 1 << 16;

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
        let mut numbering = Numbering::new(keys, self.rows.len(), self.count)?;
        let mut packed = Vec::new();
        for (rows, groups) in self.rows.chunks(STRETCH).zip(self.groups.chunks_mut(STRETCH)) {
            packed.clear();
            packed.extend(groups.iter().map(|&group| u64::from(group)));
            for &attribute in now {
                let values = coded.values(attribute) as u64;
                with_codes!(&coded[attribute], |cells| {
                    let pack = |(key, row): (&mut u64, &Row)| *key = *key * values + cells[row.index()].index() as u64;
                    packed.iter_mut().zip(rows).for_each(pack);
                });
            }
            numbering.number(&packed, groups)?;
            if rows.len() * now.len() >= 1 << 10 {
                watch.check()?;
            }
        }
        self.count = numbering.count();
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

/// Numbers keys in the order in which they first appear.
enum Numbering {
    /// Few possible keys index an array.
    Direct {
        numbers: Vec<u32>,
        count: u32,
    },
    Hashed {
        numbers: hashbrown::HashTable<u32>,
        keys: Vec<u64>,
        hasher: foldhash::fast::FixedState,
    },
}

impl Numbering {
    fn new(keys: u64, rows: usize, at_least: usize) -> Halt<Self> {
        if keys <= 4 * rows as u64 + 64 {
            return Ok(Self::Direct { numbers: try_filled(UNNUMBERED, keys as usize)?, count: 0 });
        }
        let mut numbers = hashbrown::HashTable::new();
        numbers.try_reserve(at_least.max(rows.min(1 << 20)), |_| 0).map_err(|_| Stop::Memory)?;
        Ok(Self::Hashed { numbers, keys: Vec::new(), hasher: foldhash::fast::FixedState::default() })
    }

    fn number(&mut self, packed: &[u64], groups: &mut [u32]) -> Halt {
        match self {
            Self::Direct { numbers, count } => {
                for (&key, group) in packed.iter().zip(groups) {
                    let number = &mut numbers[key as usize];
                    *group = (*number).min(*count);
                    *count += u32::from(*number == UNNUMBERED);
                    *number = *group;
                }
            }
            Self::Hashed { numbers, keys, hasher } => {
                keys.try_reserve(packed.len())?;
                numbers.try_reserve(packed.len(), |&n| hasher.hash_one(keys[n as usize])).map_err(|_| Stop::Memory)?;
                for (&key, group) in packed.iter().zip(groups) {
                    let hash = hasher.hash_one(key);
                    *group = numbers.find(hash, |&n| keys[n as usize] == key).copied().unwrap_or_else(|| {
                        keys.push(key);
                        *numbers
                            .insert_unique(hash, keys.len() as u32 - 1, |&n| hasher.hash_one(keys[n as usize]))
                            .get()
                    });
                }
            }
        }
        Ok(())
    }

    fn count(&self) -> usize {
        match self {
            Self::Direct { count, .. } => *count as usize,
            Self::Hashed { keys, .. } => keys.len(),
        }
    }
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
