//! The bounds that have been proved for each state, and which states a thread is working on.

use super::cost::{Bounds, UNKNOWN};
use super::store::{Store, from_words, to_words};
use crate::control::{Halt, Watch};

/// The two lowest bits of an entry.
const USED: u64 = 1;
const BUSY: u64 = 2;
/// The costs below this fit twice into the word that has the flags.
const SMALL: u64 = (1 << 31) - 1;

pub(super) struct Cache<'a>(Store<'a>);

#[inline]
fn read(entry: &[u64]) -> Bounds {
    match entry {
        &[word] => Bounds { lower: (word >> 2 & SMALL).into(), upper: (word >> 33).into() },
        _ => Bounds { lower: from_words(&entry[1..]), upper: from_words(&entry[3..]) },
    }
}

#[inline]
fn write(entry: &mut [u64], bounds: Bounds, flags: u64) {
    entry[0] = flags;
    if let [word] = entry {
        *word |= (bounds.lower as u64) << 2 | (bounds.upper as u64) << 33;
    } else {
        entry[1..3].copy_from_slice(&to_words(bounds.lower));
        entry[3..].copy_from_slice(&to_words(bounds.upper));
    }
}

impl<'a> Cache<'a> {
    /// A cache for bounds of at most `largest`, which may be [`UNKNOWN`].
    pub fn new(key_words: usize, largest: u128, watch: &'a Watch) -> Self {
        debug_assert!(largest <= UNKNOWN);
        Self(Store::new(key_words, if largest <= SMALL.into() { 1 } else { 5 }, watch))
    }

    #[inline]
    pub fn get(&self, key: &[u64]) -> Option<Bounds> {
        self.0.get(key, read)
    }

    /// Tightens the state's entry and `bounds` by each other, and marks the state as busy or not. Returns whether it
    /// was busy. The mark only steers threads apart, so a wrong one does no harm.
    #[inline]
    pub fn exchange(&self, key: &[u64], bounds: &mut Bounds, busy: bool) -> Halt<bool> {
        self.0.update(key, |entry| {
            let flags = entry[0];
            if flags != 0 {
                bounds.tighten(read(entry));
            }
            write(entry, *bounds, if busy { USED | BUSY } else { USED });
            flags & BUSY != 0
        })
    }
}
