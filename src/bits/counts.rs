//! Vector kernels that count the rows in pairs of bit columns.
//!
//! Four rows of a column make a nibble, and a block holds the nibbles of 32 columns. The rows that a column shares
//! with a whole block are then one table look-up, in the table of that column's own nibble.

#![allow(unsafe_code)]
#![allow(clippy::needless_range_loop, reason = "iterator adapters are not always inlined into a kernel")]

use super::Isa;

/// The columns in a block.
pub(crate) const BLOCK: usize = 32;
/// The columns that are counted against a block at once, with their sums in registers.
pub(crate) const TILE: usize = 4;
/// The most nibbles that may be summed at once, so that a count fits in a byte.
pub(crate) const MOST_NIBBLES: usize = 63;

/// A number for each column of a block.
#[derive(Clone, Copy, Default)]
#[repr(C, align(32))]
pub(crate) struct Block<L>(pub [L; BLOCK]);

/// A type of counter. Narrow ones are faster; the caller makes sure that no count outgrows its own.
pub(crate) trait Lane: Copy + Default + Ord + From<u8> + Into<u32> + Send + Sync {
    const MAX: Self;

    /// The low bits of a number.
    fn of(number: u32) -> Self;
}

macro_rules! lanes {
    ($($type:ty),*) => {$(
        impl Lane for $type {
            const MAX: Self = Self::MAX;

            #[inline(always)]
            fn of(number: u32) -> Self {
                number as Self
            }
        }
    )*};
}
lanes!(u8, u16, u32);

/// What is done to two blocks, column by column. Sums and differences wrap around.
#[derive(Clone, Copy)]
pub(crate) enum Op {
    Plus,
    Minus,
    Max,
    Min,
    /// All ones where they are equal, and zero elsewhere.
    Equal,
}

/// `SHARED[a][b]` is the number of bits that `a` shares with the nibble `b`.
static SHARED: [[u8; 16]; 256] = {
    let mut shared = [[0; 16]; 256];
    let mut pair = 0usize;
    while pair < 256 * 16 {
        shared[pair / 16][pair % 16] = ((pair / 16) & (pair % 16)).count_ones() as u8;
        pair += 1;
    }
    shared
};

/// An instruction set that computes on blocks. Left to itself, the compiler vectorises only some of these loops.
pub(crate) trait Blocks: Isa {
    fn all<L: Lane>(self, lane: L) -> Block<L>;

    fn apply<L: Lane>(self, op: Op, a: Block<L>, b: Block<L>) -> Block<L>;

    fn widen<L: Lane>(self, bytes: Block<u8>) -> Block<L>;

    /// Adds to each sum the number of bits that its column's nibble shares with `own`.
    fn add_shared(self, sums: Block<u8>, own: u8, nibbles: Block<u8>) -> Block<u8>;

    #[inline(always)]
    fn zero<L: Lane>(self) -> Block<L> {
        self.all(0.into())
    }

    #[inline(always)]
    fn plus<L: Lane>(self, a: Block<L>, b: Block<L>) -> Block<L> {
        self.apply(Op::Plus, a, b)
    }

    #[inline(always)]
    fn minus<L: Lane>(self, a: Block<L>, b: Block<L>) -> Block<L> {
        self.apply(Op::Minus, a, b)
    }

    #[inline(always)]
    fn max<L: Lane>(self, a: Block<L>, b: Block<L>) -> Block<L> {
        self.apply(Op::Max, a, b)
    }

    #[inline(always)]
    fn min<L: Lane>(self, a: Block<L>, b: Block<L>) -> Block<L> {
        self.apply(Op::Min, a, b)
    }

    /// All ones where `a` is at least `b`, and zero elsewhere.
    #[inline(always)]
    fn at_least<L: Lane>(self, a: Block<L>, b: Block<L>) -> Block<L> {
        self.apply(Op::Equal, self.max(a, b), a)
    }
}

impl Blocks for super::Portable {
    #[inline(always)]
    fn all<L: Lane>(self, lane: L) -> Block<L> {
        Block([lane; BLOCK])
    }

    #[inline(always)]
    fn apply<L: Lane>(self, op: Op, mut a: Block<L>, b: Block<L>) -> Block<L> {
        for column in 0..BLOCK {
            let (x, y) = (a.0[column], b.0[column]);
            a.0[column] = match op {
                Op::Plus => L::of(x.into().wrapping_add(y.into())),
                Op::Minus => L::of(x.into().wrapping_sub(y.into())),
                Op::Max => x.max(y),
                Op::Min => x.min(y),
                Op::Equal => L::of(u32::from(x == y).wrapping_neg()),
            };
        }
        a
    }

    #[inline(always)]
    fn widen<L: Lane>(self, bytes: Block<u8>) -> Block<L> {
        Block(bytes.0.map(L::from))
    }

    #[inline(always)]
    fn add_shared(self, mut sums: Block<u8>, own: u8, nibbles: Block<u8>) -> Block<u8> {
        // Eight columns to a word. No step carries from one byte into the next.
        const EACH: u64 = u64::MAX / 255;
        for word in 0..BLOCK / 8 {
            let (sum, nibbles) = (&mut sums.0.as_chunks_mut().0[word], nibbles.0.as_chunks().0[word]);
            let both = u64::from_ne_bytes(nibbles) & (EACH * u64::from(own));
            let pairs = both - (both >> 1 & (5 * EACH));
            *sum = (u64::from_ne_bytes(*sum) + (pairs & (3 * EACH)) + (pairs >> 2 & (3 * EACH))).to_ne_bytes();
        }
        sums
    }
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;
    use std::mem::transmute;

    use super::{Block, Blocks, Lane, Op, SHARED};

    /// The registers of a block: one for each byte of a lane.
    #[inline(always)]
    fn registers<L: Lane>(block: &mut Block<L>) -> &mut [__m256i] {
        // SAFETY: a block is aligned like a register and has 32 lanes, and any bits are valid in both.
        unsafe { std::slice::from_raw_parts_mut(std::ptr::from_mut(block).cast(), size_of::<L>()) }
    }

    impl Blocks for crate::bits::Avx2 {
        #[inline(always)]
        fn all<L: Lane>(self, lane: L) -> Block<L> {
            let mut block = Block([lane; 32]);
            for register in registers(&mut block) {
                // SAFETY: `self` proves that the processor has AVX2.
                *register = unsafe {
                    match size_of::<L>() {
                        1 => _mm256_set1_epi8(lane.into() as i8),
                        2 => _mm256_set1_epi16(lane.into() as i16),
                        _ => _mm256_set1_epi32(lane.into() as i32),
                    }
                };
            }
            block
        }

        #[inline(always)]
        fn apply<L: Lane>(self, op: Op, mut a: Block<L>, mut b: Block<L>) -> Block<L> {
            for index in 0..size_of::<L>() {
                let (x, y) = (registers(&mut a)[index], registers(&mut b)[index]);
                // SAFETY: `self` proves that the processor has AVX2.
                registers(&mut a)[index] = unsafe {
                    match (op, size_of::<L>()) {
                        (Op::Plus, 1) => _mm256_add_epi8(x, y),
                        (Op::Plus, 2) => _mm256_add_epi16(x, y),
                        (Op::Plus, _) => _mm256_add_epi32(x, y),
                        (Op::Minus, 1) => _mm256_sub_epi8(x, y),
                        (Op::Minus, 2) => _mm256_sub_epi16(x, y),
                        (Op::Minus, _) => _mm256_sub_epi32(x, y),
                        (Op::Max, 1) => _mm256_max_epu8(x, y),
                        (Op::Max, 2) => _mm256_max_epu16(x, y),
                        (Op::Max, _) => _mm256_max_epu32(x, y),
                        (Op::Min, 1) => _mm256_min_epu8(x, y),
                        (Op::Min, 2) => _mm256_min_epu16(x, y),
                        (Op::Min, _) => _mm256_min_epu32(x, y),
                        (Op::Equal, 1) => _mm256_cmpeq_epi8(x, y),
                        (Op::Equal, 2) => _mm256_cmpeq_epi16(x, y),
                        (Op::Equal, _) => _mm256_cmpeq_epi32(x, y),
                    }
                };
            }
            a
        }

        #[inline(always)]
        fn widen<L: Lane>(self, bytes: Block<u8>) -> Block<L> {
            let mut block = self.zero();
            for index in 0..size_of::<L>() {
                // SAFETY: `self` proves that the processor has AVX2, and the types that are transmuted are plain bytes.
                registers(&mut block)[index] = unsafe {
                    let whole = transmute::<Block<u8>, __m256i>(bytes);
                    let halves = [_mm256_castsi256_si128(whole), _mm256_extracti128_si256::<1>(whole)];
                    match size_of::<L>() {
                        1 => whole,
                        2 => _mm256_cvtepu8_epi16(halves[index]),
                        _ if index % 2 == 0 => _mm256_cvtepu8_epi32(halves[index / 2]),
                        _ => _mm256_cvtepu8_epi32(_mm_srli_si128::<8>(halves[index / 2])),
                    }
                };
            }
            block
        }

        #[inline(always)]
        fn add_shared(self, sums: Block<u8>, own: u8, nibbles: Block<u8>) -> Block<u8> {
            // SAFETY: `self` proves that the processor has AVX2, and the types that are transmuted are plain bytes.
            unsafe {
                let table = _mm256_broadcastsi128_si256(transmute::<[u8; 16], __m128i>(SHARED[usize::from(own)]));
                let shared = _mm256_shuffle_epi8(table, transmute::<Block<u8>, __m256i>(nibbles));
                self.plus(sums, transmute::<__m256i, Block<u8>>(shared))
            }
        }
    }
}

/// For [`TILE`] columns and each column of `N` blocks, the rows that they share. `own` holds the nibbles of the
/// former among others, at `TILE * tile`, and `blocks` those of the latter; all are equally long.
#[inline(always)]
pub(crate) fn count_shared<const N: usize>(
    isa: impl Blocks,
    own: &[Block<u8>],
    tile: usize,
    mut blocks: [&[Block<u8>]; N],
) -> [[Block<u8>; N]; TILE] {
    let mut sums = [[isa.zero(); N]; TILE];
    for block in 0..N {
        blocks[block] = &blocks[block][..own.len()];
    }
    for group in 0..own.len() {
        for column in 0..TILE {
            let own = own[group].0[tile % (BLOCK / TILE) * TILE + column];
            for block in 0..N {
                sums[column][block] = isa.add_shared(sums[column][block], own, blocks[block][group]);
            }
        }
    }
    sums
}

/// The number of bits in `combine` of two equally long runs of words.
#[inline(always)]
pub(crate) fn count_ones(a: &[u64], b: &[u64], combine: impl Fn(u64, u64) -> u64) -> u32 {
    let (b, mut count) = (&b[..a.len()], 0);
    for word in 0..a.len() {
        count += u64::from(combine(a[word], b[word]).count_ones());
    }
    count as u32
}
