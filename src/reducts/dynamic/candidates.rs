//! The sets of attributes that may turn out to be stable, numbered as they come.

use std::hash::BuildHasher;

use crate::control::{Halt, Lease, Stop};

/// Sets of attributes end to end, each after its length.
#[derive(Clone, Debug, Default)]
pub(super) struct Packed(Vec<u32>);

impl Packed {
    /// Appends a set, and gives its place.
    pub fn push(&mut self, set: &[u32], lease: &mut Lease) -> Halt<usize> {
        lease.reserve(&mut self.0, set.len() + 1)?;
        self.0.push(set.len() as u32);
        self.0.extend_from_slice(set);
        Ok(self.0.len() - set.len() - 1)
    }

    #[inline]
    pub fn at(&self, place: usize) -> &[u32] {
        &self.0[place + 1..][..self.0[place] as usize]
    }

    pub fn iter(&self) -> impl Iterator<Item = &[u32]> {
        let mut place = 0;
        std::iter::from_fn(move || {
            let set = (place < self.0.len()).then(|| self.at(place))?;
            place += set.len() + 1;
            Some(set)
        })
    }
}

/// Different sets of attributes.
pub(super) struct Candidates<'a> {
    pub sets: Packed,
    /// The place of each in `sets`.
    pub places: Vec<usize>,
    /// The [key](Self::key) and the number of each.
    numbers: hashbrown::HashTable<(u64, u32)>,
    /// Whether a key tells its set, so that a lookup need not read that.
    exact: bool,
    lease: Lease<'a>,
}

fn hash(key: u64) -> u64 {
    foldhash::fast::FixedState::default().hash_one(key)
}

impl<'a> Candidates<'a> {
    pub fn new(attributes: usize, lease: Lease<'a>) -> Self {
        let (sets, places, numbers) = Default::default();
        Self { sets, places, numbers, exact: attributes <= 64, lease }
    }

    /// The set as bits if they fit in a word, and otherwise its hash.
    #[inline]
    fn key(&self, set: &[u32]) -> u64 {
        if self.exact {
            set.iter().fold(0, |bits, attribute| bits | 1 << attribute)
        } else {
            foldhash::quality::FixedState::default().hash_one(set)
        }
    }

    #[inline]
    fn find(&self, key: u64, set: &[u32]) -> Option<u32> {
        let same = |&(other, number): &(u64, u32)| {
            other == key && (self.exact || self.sets.at(self.places[number as usize]) == set)
        };
        self.numbers.find(hash(key), same).map(|&(_, number)| number)
    }

    /// The number of a set, if it is there.
    pub fn get(&self, set: &[u32]) -> Option<u32> {
        self.find(self.key(set), set)
    }

    /// Appends the numbers of those sets that are there, and empties the batch. Lookups that follow each other closely
    /// wait for memory together.
    pub fn find_all(&self, batch: &mut Packed, hits: &mut Vec<u32>, lease: &mut Lease) -> Halt {
        let keyed: Vec<_> = batch.iter().map(|set| (self.key(set), set)).collect();
        lease.reserve(hits, keyed.len())?;
        hits.extend(keyed.into_iter().filter_map(|(key, set)| self.find(key, set)));
        batch.0.clear();
        Ok(())
    }

    /// The number of a set, which is added if it is new.
    pub fn number(&mut self, set: &[u32]) -> Halt<u32> {
        let key = self.key(set);
        if let Some(number) = self.find(key, set) {
            return Ok(number);
        }
        let number = u32::try_from(self.places.len()).map_err(|_| Stop::Memory)?;
        self.lease.charge(3 * size_of::<(u64, u32)>())?;
        self.lease.reserve(&mut self.places, 1)?;
        self.numbers.try_reserve(1, |&(key, _)| hash(key)).map_err(|_| Stop::Memory)?;
        self.places.push(self.sets.push(set, &mut self.lease)?);
        self.numbers.insert_unique(hash(key), (key, number), |&(key, _)| hash(key));
        Ok(number)
    }
}
