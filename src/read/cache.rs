//! The codes of a column's recent short texts, found without hashing or comparing them byte by byte.
//!
//! A text is packed into words, which choose its one slot. A miss only means asking the column's interner.

use std::collections::TryReserveError;

use crate::control::try_filled;

const MOST_SLOTS: usize = 1 << 12;

/// A packed text. Text holds no NUL, so different texts give different words, and none gives zeros.
pub(super) type Key<const WORDS: usize> = [u64; WORDS];

/// The word at a place in the text, with only its first one to eight bytes.
#[inline(always)]
fn word(bytes: &[u8], at: usize, length: usize) -> Option<u64> {
    Some(u64::from_le_bytes(*bytes.get(at..at + 8)?.first_chunk()?) & (u64::MAX >> (64 - 8 * length)))
}

/// Packs a text of one to eight bytes.
#[inline(always)]
pub(super) fn short(bytes: &[u8], at: usize, length: usize) -> Option<Key<1>> {
    if length.wrapping_sub(1) < 8 { Some([word(bytes, at, length)?]) } else { None }
}

/// Packs a text of one to 24 bytes, without a branch on its length.
#[inline(always)]
pub(super) fn long(bytes: &[u8], at: usize, length: usize) -> Option<Key<3>> {
    const MASKS: [[u8; 24]; 2] = [[u8::MAX; 24], [0; 24]];
    if length.wrapping_sub(1) >= 24 {
        return None;
    }
    let (text, mask) = (bytes.get(at..at + 24)?, &MASKS.as_flattened()[24 - length..]);
    let masked = |at| Some(word(text, at, 8)? & word(mask, at, 8)?);
    Some([masked(0)?, masked(8)?, masked(16)?])
}

#[derive(Default)]
pub(super) struct Cache<const WORDS: usize> {
    slots: Vec<(Key<WORDS>, u32)>,
    /// Misses since the cache last grew.
    misses: usize,
}

impl<const WORDS: usize> Cache<WORDS> {
    #[inline(always)]
    fn slot(&self, key: Key<WORDS>) -> usize {
        let mut mixed = 0u64;
        for word in key {
            mixed = (mixed.rotate_left(23) ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        }
        (((mixed >> 32) * self.slots.len() as u64) >> 32) as usize
    }

    /// Gives the codes of cells from `row` on for as long as it knows them, and returns the first row that it does not.
    /// The cell of row `r` lies between `bounds[r * stride]` and the next bound.
    #[inline(always)]
    pub fn run(
        &self,
        pack: impl Fn(usize, usize) -> Option<Key<WORDS>>,
        (bounds, stride): (&[u32], usize),
        codes: &mut [u32],
        mut row: usize,
    ) -> usize {
        while row < codes.len() {
            let (start, next) = (bounds[row * stride] as usize, bounds[row * stride + 1] as usize);
            let Some(key) = pack(start, next.wrapping_sub(start + 1)) else { break };
            match self.slots.get(self.slot(key)) {
                Some(&(known, code)) if known == key => codes[row] = code,
                _ => break,
            }
            row += 1;
        }
        row
    }

    /// Notes a text that was missed. The cache grows with its misses, so its memory follows the cells that were read.
    pub fn remember(&mut self, key: Key<WORDS>, code: u32) -> Result<(), TryReserveError> {
        self.misses += 1;
        if self.misses > self.slots.len() / 4 && self.slots.len() < MOST_SLOTS {
            let slots = try_filled(([0; WORDS], 0), 4 * self.slots.len().max(1))?;
            self.misses = 0;
            for known in std::mem::replace(&mut self.slots, slots).into_iter().filter(|known| known.0[0] != 0) {
                let slot = self.slot(known.0);
                self.slots[slot] = known;
            }
        }
        let slot = self.slot(key);
        self.slots[slot] = (key, code);
        Ok(())
    }
}
