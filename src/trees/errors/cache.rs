//! What is known of the subtables that were searched, exactly and by likeness.

use std::hash::BuildHasher;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::subtable::Subtable;
use crate::bits::counts::count_ones;
use crate::control::{Halt, Lease, Watch};
use crate::error::Stop;

const SHARDS: usize = 64;
/// A shard below this size does not ask how large the budget is.
const SMALL_SHARD: usize = 1 << 16;
/// The words of [`Cache::marks`].
const MARKS: usize = 1 << 11;
const NONE: u32 = u32::MAX;

/// The depth and the size that a tree may have.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Room {
    pub depth: u32,
    pub budget: u32,
}

/// What is known of the fewest errors of a subtable in some room.
#[derive(Clone, Copy, Default)]
pub(super) struct Known {
    /// A lower bound, or the optimum.
    pub errors: u32,
    /// The size of some tree that has those errors, if they are the optimum.
    pub size: Option<u32>,
}

impl Known {
    pub fn at_least(errors: u32) -> Self {
        Self { errors, size: None }
    }

    pub fn exactly(errors: u32, size: u32) -> Self {
        Self { errors, size: Some(size) }
    }
}

#[derive(Clone, Copy)]
struct Fact {
    room: Room,
    known: Known,
    /// The next fact about the same subtable.
    next: u32,
}

struct Slot {
    hash: u64,
    key: std::ops::Range<u32>,
    fact: u32,
}

/// Aligned so that two threads at neighbouring shards do not write to one line of the processor's cache.
#[repr(align(128))]
struct Aligned<'a>(Mutex<Shard<'a>>);

struct Shard<'a> {
    slots: hashbrown::HashTable<Slot>,
    keys: Vec<u64>,
    facts: Vec<Fact>,
    lease: Lease<'a>,
}

/// The facts of all threads. It takes at most half of the memory budget; a shard that is full starts again empty.
pub(super) struct Cache<'a> {
    shards: Vec<Aligned<'a>>,
    /// A bit for the hash of each subtable that was put in. In a short search most look-ups end here, and so spare the
    /// lock, which would pass from processor to processor.
    marks: Vec<AtomicU64>,
    watch: &'a Watch,
}

impl<'a> Cache<'a> {
    pub fn new(watch: &'a Watch) -> Self {
        let shard = |_| Shard { slots: Default::default(), keys: Vec::new(), facts: Vec::new(), lease: watch.lease() };
        let marks = (0..MARKS).map(|_| AtomicU64::new(0)).collect();
        Self { shards: (0..SHARDS).map(shard).map(Mutex::new).map(Aligned).collect(), marks, watch }
    }

    /// The hash of a subtable, and the word and the bit of its mark.
    fn mark(&self, subtable: &Subtable) -> (u64, &AtomicU64, u64) {
        let hash = foldhash::fast::FixedState::default().hash_one(subtable.key());
        (hash, &self.marks[(hash >> 26) as usize % MARKS], 1 << (hash >> 20 & 63))
    }

    fn shard(&self, hash: u64) -> MutexGuard<'_, Shard<'a>> {
        self.shards[(hash >> 40) as usize % SHARDS].0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The most that the facts about a subtable imply.
    pub fn get(&self, subtable: &Subtable, room: Room) -> Known {
        let (hash, marks, mark) = self.mark(subtable);
        if marks.load(Ordering::Relaxed) & mark == 0 {
            return Known::at_least(0);
        }
        let shard = self.shard(hash);
        let slot = shard.slots.find(hash, |slot| slot.hash == hash && key_of(&shard.keys, slot) == subtable.key());
        let (mut next, mut least) = (slot.map_or(NONE, |slot| slot.fact), 0);
        while let Some(fact) = shard.facts.get(next as usize) {
            if fact.room.depth >= room.depth && fact.room.budget >= room.budget {
                if fact.room.depth == room.depth && fact.known.size.is_some_and(|size| size <= room.budget) {
                    return fact.known;
                }
                least = least.max(fact.known.errors);
            }
            next = fact.next;
        }
        Known::at_least(least)
    }

    pub fn insert(&self, subtable: &Subtable, room: Room, known: Known) {
        let (hash, marks, mark) = self.mark(subtable);
        if marks.load(Ordering::Relaxed) & mark == 0 {
            marks.fetch_or(mark, Ordering::Relaxed);
        }
        let mut shard = self.shard(hash);
        let bytes = 8 * shard.keys.len() + size_of::<Fact>() * shard.facts.len() + slot_bytes(shard.slots.len());
        let asks = bytes > SMALL_SHARD || self.watch.memory_limit().is_some();
        // The vectors grow by half at a time, hence the third.
        let full = asks && bytes > (self.watch.budget() / 3 / SHARDS).min(u32::MAX as usize);
        if full || shard.insert(hash, subtable.key(), room, known).is_err() {
            shard.slots.clear();
            shard.keys.clear();
            shard.facts.clear();
        }
    }
}

fn key_of<'a>(keys: &'a [u64], slot: &Slot) -> &'a [u64] {
    &keys[slot.key.start as usize..slot.key.end as usize]
}

fn slot_bytes(slots: usize) -> usize {
    slots * size_of::<Slot>() * 5 / 4
}

impl Shard<'_> {
    fn insert(&mut self, hash: u64, key: &[u64], room: Room, known: Known) -> Halt {
        let Self { slots, keys, facts, lease } = self;
        lease.reserve(facts, 1)?;
        let fact = facts.len() as u32;
        if let Some(slot) = slots.find_mut(hash, |slot| slot.hash == hash && key_of(keys, slot) == key) {
            facts.push(Fact { room, known, next: std::mem::replace(&mut slot.fact, fact) });
            return Ok(());
        }
        lease.reserve(keys, key.len())?;
        if slots.len() == slots.capacity() {
            lease.charge(slot_bytes(slots.len().max(4)))?;
            slots.try_reserve(1, |slot| slot.hash).map_err(|_| Stop::Memory)?;
        }
        let place = keys.len() as u32..(keys.len() + key.len()) as u32;
        slots.insert_unique(hash, Slot { hash, key: place, fact }, |slot| slot.hash);
        keys.extend_from_slice(key);
        facts.push(Fact { room, known, next: NONE });
        Ok(())
    }
}

/// The last subtables that were searched at one depth. Adding an item never removes an error, and deleting one
/// removes at most one, so each of them bounds the subtables that are like it.
#[derive(Default)]
pub(super) struct Recent {
    bits: Vec<u64>,
    /// The errors, the items and the budget of each.
    entries: Vec<[u32; 3]>,
    oldest: usize,
}

impl Recent {
    /// How many subtables of this many words are kept.
    pub fn capacity(words: usize) -> usize {
        (4096 / words).clamp(4, 96)
    }

    pub fn insert(&mut self, subtable: &Subtable, budget: u32, errors: u32) {
        let (words, entry) = (subtable.bits.len(), [errors, subtable.items, budget]);
        if self.entries.len() < Self::capacity(words) {
            self.entries.push(entry);
            self.bits.extend_from_slice(&subtable.bits);
        } else {
            self.entries[self.oldest] = entry;
            self.bits[self.oldest * words..][..words].copy_from_slice(&subtable.bits);
            self.oldest = (self.oldest + 1) % self.entries.len();
        }
    }

    /// The best bound on the errors of a subtable, which is at least `least`.
    #[inline(always)]
    pub fn bound(&self, subtable: &Subtable, budget: u32, mut least: u32) -> u32 {
        let words = subtable.bits.len();
        for index in 0..self.entries.len() {
            let [errors, items, its_budget] = self.entries[index];
            if errors <= least + items.saturating_sub(subtable.items) || its_budget < budget {
                continue;
            }
            let (old, mut left, mut start) = (&self.bits[index * words..][..words], errors, 0);
            while left > least && start < words {
                let end = words.min(start + 16);
                left =
                    left.saturating_sub(count_ones(&old[start..end], &subtable.bits[start..], |old, new| old & !new));
                start = end;
            }
            least = least.max(left);
        }
        least
    }
}
