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
    /// The number of each, beside the half of its hash that says where it goes. Growing then reads no set.
    numbers: hashbrown::HashTable<(u32, u32)>,
    lease: Lease<'a>,
}

fn short_hash(set: &[u32]) -> u32 {
    foldhash::quality::FixedState::default().hash_one(set) as u32
}

/// The table takes a slot from the low bits of a hash, and a tag from the high ones.
fn spread(short: u32) -> u64 {
    u64::from(short).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

impl<'a> Candidates<'a> {
    pub fn new(lease: Lease<'a>) -> Self {
        Self { sets: Packed::default(), places: Vec::new(), numbers: hashbrown::HashTable::new(), lease }
    }

    /// The number of a set, if it is there.
    #[inline]
    pub fn find(&self, set: &[u32]) -> Option<u32> {
        let short = short_hash(set);
        let same = |&(other, number): &(u32, u32)| other == short && self.sets.at(self.places[number as usize]) == set;
        self.numbers.find(spread(short), same).map(|&(_, number)| number)
    }

    /// The number of a set, which is added if it is new.
    pub fn number(&mut self, set: &[u32]) -> Halt<u32> {
        if let Some(number) = self.find(set) {
            return Ok(number);
        }
        let (short, number) = (short_hash(set), u32::try_from(self.places.len()).map_err(|_| Stop::Memory)?);
        self.lease.charge(3 * size_of::<(u32, u32)>())?;
        self.lease.reserve(&mut self.places, 1)?;
        self.numbers.try_reserve(1, |&(short, _)| spread(short)).map_err(|_| Stop::Memory)?;
        self.places.push(self.sets.push(set, &mut self.lease)?);
        self.numbers.insert_unique(spread(short), (short, number), |&(short, _)| spread(short));
        Ok(number)
    }
}
