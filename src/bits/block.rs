//! 256 bits, written so that the compiler keeps them in one vector register where it can.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Not};

/// Four words that are worked on together.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(align(32))]
pub(crate) struct Block(pub [u64; 4]);

impl Block {
    pub const EMPTY: Self = Self([0; 4]);

    #[inline(always)]
    pub fn map(self, op: impl Fn(u64) -> u64) -> Self {
        self.zip(self, |word, _| op(word))
    }

    #[inline(always)]
    fn zip(self, other: Self, op: impl Fn(u64, u64) -> u64) -> Self {
        let (a, b) = (self.0, other.0);
        Self([op(a[0], b[0]), op(a[1], b[1]), op(a[2], b[2]), op(a[3], b[3])])
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0[0] | self.0[1] | self.0[2] | self.0[3] == 0
    }

    /// Transposes four matrices of 64 x 64 bits at once: bit `j` of lane `k` of row `i` trades places with bit `i` of
    /// lane `k` of row `j`.
    #[inline(always)]
    pub fn transpose(rows: &mut [Self; 64]) {
        /// Swaps the two off-diagonal quarters of every square of side `2 * HALF`.
        #[inline(always)]
        fn swap_quarters<const HALF: usize>(rows: &mut [Block; 64]) {
            let low = u64::MAX / ((1 << HALF) + 1);
            for square in rows.chunks_exact_mut(2 * HALF) {
                let (upper, lower) = square.split_at_mut(HALF);
                for (a, b) in upper.iter_mut().zip(lower) {
                    let change = a.zip(*b, |a, b| (a >> HALF ^ b) & low);
                    (*a, *b) = (a.zip(change, |a, change| a ^ change << HALF), b.zip(change, |b, change| b ^ change));
                }
            }
        }
        swap_quarters::<32>(rows);
        swap_quarters::<16>(rows);
        swap_quarters::<8>(rows);
        swap_quarters::<4>(rows);
        swap_quarters::<2>(rows);
        swap_quarters::<1>(rows);
    }
}

impl BitAnd for Block {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }
}

impl BitOr for Block {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }
}

impl Not for Block {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self.map(|word| !word)
    }
}

impl BitAndAssign for Block {
    #[inline(always)]
    fn bitand_assign(&mut self, other: Self) {
        *self = *self & other;
    }
}

impl BitOrAssign for Block {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}
