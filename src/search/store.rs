//! A map from keys of a few words to values of a few words, which threads share.
//!
//! Keys are compared in full, so two states are never confused. A value lies beside its key, so a look-up touches one
//! place in memory. The map is cut into shards, which keeps both the wait for a lock and the pause for growth short.

use std::hash::{BuildHasher, Hasher};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::control::{Halt, Lease, Watch};

const SHARD_BITS: u32 = 8;

/// Slots of a value and then a key, probed in turn. A slot is free while its first word is zero.
struct Shard<'a> {
    slots: Vec<u64>,
    capacity: usize,
    len: usize,
    lease: Lease<'a>,
}

pub(super) struct Store<'a> {
    shards: Vec<Mutex<Shard<'a>>>,
    value_words: usize,
    stride: usize,
}

#[inline]
fn hash(key: &[u64]) -> u64 {
    let mut hasher = foldhash::quality::FixedState::default().build_hasher();
    key.iter().for_each(|&word| hasher.write_u64(word));
    hasher.finish()
}

impl<'a> Store<'a> {
    pub fn new(key_words: usize, value_words: usize, watch: &'a Watch) -> Self {
        let shard = |_| Mutex::new(Shard { slots: Vec::new(), capacity: 0, len: 0, lease: watch.lease() });
        Self { shards: (0..1 << SHARD_BITS).map(shard).collect(), value_words, stride: value_words + key_words }
    }

    #[inline]
    fn shard(&self, hash: u64) -> MutexGuard<'_, Shard<'a>> {
        self.shards[(hash >> (64 - SHARD_BITS)) as usize].lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Where the key's slot starts, or the free one that it would get. The shard must have a free slot.
    #[inline]
    fn find(&self, shard: &Shard, hash: u64, key: &[u64]) -> usize {
        let mut index = hash as usize;
        loop {
            let start = (index & (shard.capacity - 1)) * self.stride;
            let slot = &shard.slots[start..start + self.stride];
            if slot[0] == 0 || slot[self.value_words..].iter().zip(key).all(|(held, word)| held == word) {
                return start;
            }
            index = index.wrapping_add(1);
        }
    }

    /// Reads the key's value, if it has one.
    #[inline]
    pub fn get<T>(&self, key: &[u64], read: impl FnOnce(&[u64]) -> T) -> Option<T> {
        let hash = hash(key);
        let shard = self.shard(hash);
        let start = (shard.len > 0).then(|| self.find(&shard, hash, key))?;
        (shard.slots[start] != 0).then(|| read(&shard.slots[start..start + self.value_words]))
    }

    /// Changes the key's value, which is all zeros if it had none. `write` must leave its first word nonzero.
    #[inline]
    pub fn update<T>(&self, key: &[u64], write: impl FnOnce(&mut [u64]) -> T) -> Halt<T> {
        let hash = hash(key);
        let mut shard = self.shard(hash);
        if 8 * shard.len >= 5 * shard.capacity {
            self.grow(&mut shard)?;
        }
        let start = self.find(&shard, hash, key);
        shard.len += usize::from(shard.slots[start] == 0);
        let (value, held) = shard.slots[start..start + self.stride].split_at_mut(self.value_words);
        held.copy_from_slice(key);
        Ok(write(value))
    }

    #[cold]
    fn grow(&self, shard: &mut Shard) -> Halt {
        let capacity = (2 * shard.capacity).max(4);
        let slots = shard.lease.filled(0, capacity * self.stride)?;
        let old = std::mem::replace(&mut shard.slots, slots);
        shard.capacity = capacity;
        for slot in old.chunks_exact(self.stride).filter(|slot| slot[0] != 0) {
            let key = &slot[self.value_words..];
            let start = self.find(shard, hash(key), key);
            shard.slots[start..start + self.stride].copy_from_slice(slot);
        }
        shard.lease.release(size_of_val(&*old));
        Ok(())
    }
}

/// A cost from the two words that [`to_words`] made of it.
#[inline]
pub(super) fn from_words(words: &[u64]) -> u128 {
    u128::from(words[0]) | u128::from(words[1]) << 64
}

#[inline]
pub(super) fn to_words(cost: u128) -> [u64; 2] {
    [cost as u64, (cost >> 64) as u64]
}
