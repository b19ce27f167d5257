//! The passes over a list of clauses that the hitting-set searches spend their time in.
//!
//! A list is *padded*: it is followed by full sets up to a whole number of vectors. A full set holds every element,
//! so it changes no intersection and is never the smallest. Each pass is written once for any mask, and once more
//! with AVX2 for masks of one word; a test holds the two together.

#![allow(unsafe_code)]

use super::{Isa, Mask, Portable, Word};

/// The words after a list's end that a pass may write, which is also enough to pad it.
pub(crate) const SLACK: usize = 8;

/// The words that a list of `len` words takes with its padding.
#[inline(always)]
pub(crate) fn padded<M: Mask>(mask: &M, len: usize) -> usize {
    if mask.width() == 1 { len.next_multiple_of(32 / size_of::<M::Word>()) } else { len }
}

/// What [`Sieve::sieve`] kept.
pub(crate) struct Kept {
    /// The words written, not counting the padding.
    pub len: usize,
    /// Whether some clause that was kept has no candidate.
    pub stuck: bool,
}

/// Passes over a list. Each takes the list with its padding.
pub(crate) trait Sieve: Isa {
    /// Narrows `within` to the elements of every clause that holds `element` (if `HOLDING`) or lacks it.
    #[inline(always)]
    fn common<M: Mask, const HOLDING: bool>(self, list: &[M::Word], element: usize, within: &mut M) {
        plain::common::<M, HOLDING>(list, element, within);
    }

    /// Narrows `within` to the elements of every clause that lacks `element`, and tells whether any is left. It ends
    /// early once none is.
    #[inline(always)]
    fn any_common<M: Mask>(self, list: &[M::Word], element: usize, within: &mut M) -> bool {
        for stretch in list.chunks(16 * within.width()) {
            self.common::<M, false>(stretch, element, within);
            if within.is_empty() {
                return false;
            }
        }
        true
    }

    /// Copies to `out`, and pads, the clauses that hold `element` (if `HOLDING`) or lack it, of those that are `len`
    /// words in all. `out` needs [`SLACK`] more words than `list`.
    #[inline(always)]
    fn sieve<M: Mask, const HOLDING: bool>(
        self,
        list: &[M::Word],
        len: usize,
        element: usize,
        candidates: &M,
        out: &mut [M::Word],
    ) -> Kept {
        plain::sieve::<M, HOLDING>(&list[..len], element, candidates, out)
    }

    /// The index of the first clause with the fewest candidates, and their number. Clauses past the first 65,536
    /// are not looked at. The list must not be empty.
    #[inline(always)]
    fn smallest<M: Mask>(self, list: &[M::Word], candidates: &M) -> (usize, usize) {
        plain::smallest(list, candidates)
    }

    /// The index of the first clause from `start` on that has none of `elements`, which must not be empty. No clause
    /// before `start` may be such a one.
    #[inline(always)]
    fn first_apart<M: Mask>(self, list: &[M::Word], start: usize, elements: &M) -> Option<usize> {
        plain::first_apart(list, start, elements)
    }

    /// The bits of `word` under `mask`, moved to the low end.
    #[inline(always)]
    fn extract(self, word: u64, mask: u64) -> u64 {
        super::ones([mask]).enumerate().fold(0, |bits, (to, from)| bits | (word >> from & 1) << to)
    }

    /// The low bits of `word`, moved to the places of `mask`.
    #[inline(always)]
    fn deposit(self, word: u64, mask: u64) -> u64 {
        super::ones([mask]).enumerate().fold(0, |bits, (from, to)| bits | (word >> from & 1) << to)
    }
}

impl Sieve for Portable {}

mod plain {
    use super::{Kept, Mask, SLACK, Word};

    #[inline(always)]
    pub fn common<M: Mask, const HOLDING: bool>(list: &[M::Word], element: usize, within: &mut M) {
        let ((word, bit), zero) = (within.place(element), M::Word::default());
        for clause in within.each(list) {
            let ignored = if (clause[word] & bit != zero) == HOLDING { zero } else { !zero };
            within.combine(clause, |mine, theirs| mine & (theirs | ignored));
        }
    }

    #[inline(always)]
    pub fn sieve<M: Mask, const HOLDING: bool>(
        list: &[M::Word],
        element: usize,
        candidates: &M,
        out: &mut [M::Word],
    ) -> Kept {
        let ((word, bit), width) = (candidates.place(element), candidates.width());
        let mut kept = Kept { len: 0, stuck: false };
        for clause in candidates.each(list) {
            let keep = (clause[word] & bit != M::Word::default()) == HOLDING;
            // Short clauses are copied whether kept or not, which costs less than a branch that cannot be predicted.
            if width <= 2 || keep {
                out[kept.len..][..width].copy_from_slice(clause);
                kept.stuck |= keep & !candidates.meets(clause);
            }
            kept.len += usize::from(keep) * width;
        }
        out[kept.len..][..SLACK].fill(M::Word::truncate(u64::MAX));
        kept
    }

    #[inline(always)]
    pub fn first_apart<M: Mask>(list: &[M::Word], start: usize, elements: &M) -> Option<usize> {
        (start..list.len() / elements.width()).find(|&index| !elements.meets(elements.at(list, index)))
    }

    #[inline(always)]
    pub fn smallest<M: Mask>(list: &[M::Word], candidates: &M) -> (usize, usize) {
        let keys = candidates
            .each(list)
            .take(1 << 16)
            .enumerate()
            .map(|(i, clause)| (candidates.count_in(clause) as u64) << 16 | i as u64);
        let least = keys.min().unwrap_or(0);
        ((least & 0xFFFF) as usize, (least >> 16) as usize)
    }
}

/// A word that AVX2 holds several of in a vector.
pub(crate) trait Lanes {
    /// For each set of lanes, as bits, the order of 32-bit parts that brings those lanes to the front.
    const FORWARD: &'static [[u32; 8]];
}

const fn forward<const SETS: usize>(parts: u32) -> [[u32; 8]; SETS] {
    let (mut orders, mut set) = ([[0; 8]; SETS], 0);
    while set < SETS {
        let (mut to, mut part) = (0, 0);
        while part < 8 {
            if set >> (part / parts) & 1 == 1 {
                orders[set][to] = part;
                to += 1;
            }
            part += 1;
        }
        set += 1;
    }
    orders
}

impl Lanes for u32 {
    const FORWARD: &'static [[u32; 8]] = &forward::<256>(1);
}

impl Lanes for u64 {
    const FORWARD: &'static [[u32; 8]] = &forward::<16>(2);
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;

    use super::{Kept, Lanes, Mask, SLACK, Sieve, Word, plain};
    use crate::bits::Avx2;

    #[inline]
    #[target_feature(enable = "avx2")]
    fn splat<W: Word>(word: W) -> __m256i {
        if W::BITS == 32 { _mm256_set1_epi32(word.as_() as i32) } else { _mm256_set1_epi64x(word.as_() as i64) }
    }

    /// Full lanes where `vector` and `mask` share nothing.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn apart<W: Word>(vector: __m256i, mask: __m256i) -> __m256i {
        let (shared, zero) = (_mm256_and_si256(vector, mask), _mm256_setzero_si256());
        if W::BITS == 32 { _mm256_cmpeq_epi32(shared, zero) } else { _mm256_cmpeq_epi64(shared, zero) }
    }

    /// The vectors of a padded list.
    #[inline(always)]
    fn vectors<W: Word>(list: &[W]) -> impl Iterator<Item = __m256i> {
        // SAFETY: each chunk is 32 bytes, and any bytes are a vector.
        list.chunks_exact(256 / W::BITS).map(|chunk| unsafe { chunk.as_ptr().cast::<__m256i>().read_unaligned() })
    }

    impl Sieve for Avx2 {
        #[inline(always)]
        fn common<M: Mask, const HOLDING: bool>(self, list: &[M::Word], element: usize, within: &mut M) {
            if within.width() > 1 {
                return plain::common::<M, HOLDING>(list, element, within);
            }
            // SAFETY: `self` proves that the processor has AVX2.
            let shared = unsafe {
                let (bit, full) = (splat(within.place(element).1), _mm256_set1_epi8(-1));
                let mut shared = full;
                for clauses in vectors(list) {
                    let lacking = apart::<M::Word>(clauses, bit);
                    let ignored = if HOLDING { lacking } else { _mm256_xor_si256(lacking, full) };
                    shared = _mm256_and_si256(shared, _mm256_or_si256(clauses, ignored));
                }
                let half = _mm_and_si128(_mm256_castsi256_si128(shared), _mm256_extracti128_si256::<1>(shared));
                _mm_cvtsi128_si64(_mm_and_si128(half, _mm_unpackhi_epi64(half, half))) as u64
            };
            within.intersect(&[M::Word::truncate(if M::Word::BITS == 32 { shared & shared >> 32 } else { shared })]);
        }

        #[inline(always)]
        fn sieve<M: Mask, const HOLDING: bool>(
            self,
            list: &[M::Word],
            len: usize,
            element: usize,
            candidates: &M,
            out: &mut [M::Word],
        ) -> Kept {
            if candidates.width() > 1 {
                return plain::sieve::<M, HOLDING>(&list[..len], element, candidates, out);
            }
            assert!(out.len() >= list.len() + SLACK && len <= list.len());
            // SAFETY: `self` proves that the processor has AVX2. No more words are kept than were read, so each
            // store of a vector ends within `list.len() + SLACK` words of `out`.
            unsafe {
                let (bit, free) = (splat(candidates.place(element).1), splat(candidates.words()[0]));
                let (full, mut stuck, mut kept) = (_mm256_set1_epi8(-1), _mm256_setzero_si256(), 0);
                for clauses in vectors(list) {
                    let lacking = apart::<M::Word>(clauses, bit);
                    let keep = if HOLDING { _mm256_xor_si256(lacking, full) } else { lacking };
                    stuck = _mm256_or_si256(stuck, _mm256_and_si256(keep, apart::<M::Word>(clauses, free)));
                    let lanes = match M::Word::BITS {
                        32 => _mm256_movemask_ps(_mm256_castsi256_ps(keep)),
                        _ => _mm256_movemask_pd(_mm256_castsi256_pd(keep)),
                    };
                    let order = _mm256_loadu_si256(M::Word::FORWARD[lanes as usize].as_ptr().cast());
                    _mm256_storeu_si256(out.as_mut_ptr().add(kept).cast(), _mm256_permutevar8x32_epi32(clauses, order));
                    kept += lanes.count_ones() as usize;
                }
                _mm256_storeu_si256(out.as_mut_ptr().add(kept).cast(), full);
                // The padding holds every element, so it was kept with the clauses that hold this one.
                let len = if HOLDING { kept - (list.len() - len) } else { kept };
                Kept { len, stuck: _mm256_testz_si256(stuck, stuck) == 0 }
            }
        }

        #[inline(always)]
        fn smallest<M: Mask>(self, list: &[M::Word], candidates: &M) -> (usize, usize) {
            if candidates.width() > 1 {
                return plain::smallest(list, candidates);
            }
            // SAFETY: `self` proves that the processor has AVX2.
            let least = unsafe {
                let narrow = M::Word::BITS == 32;
                let (free, nibble) = (splat(candidates.words()[0]), _mm256_set1_epi8(0x0F));
                let sizes = _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
                // A key is a count above an index, in 32 bits. Beside a wide lane's key lies one that never wins.
                let mut indices = if narrow {
                    _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7)
                } else {
                    _mm256_setr_epi32(0, -1, 1, -1, 2, -1, 3, -1)
                };
                let (step, mut least) = (splat(M::Word::truncate(256 / M::Word::BITS as u64)), _mm256_set1_epi8(-1));
                for clauses in vectors(&list[..list.len().min(1 << 16)]) {
                    let bits = _mm256_and_si256(clauses, free);
                    let low = _mm256_shuffle_epi8(sizes, _mm256_and_si256(bits, nibble));
                    let high = _mm256_shuffle_epi8(sizes, _mm256_and_si256(_mm256_srli_epi16::<4>(bits), nibble));
                    let bytes = _mm256_add_epi8(low, high);
                    let counts = if narrow {
                        _mm256_madd_epi16(_mm256_maddubs_epi16(bytes, _mm256_set1_epi8(1)), _mm256_set1_epi16(1))
                    } else {
                        _mm256_sad_epu8(bytes, _mm256_setzero_si256())
                    };
                    least = _mm256_min_epu32(least, _mm256_or_si256(_mm256_slli_epi32::<16>(counts), indices));
                    indices = _mm256_add_epi32(indices, step);
                }
                let half = _mm_min_epu32(_mm256_castsi256_si128(least), _mm256_extracti128_si256::<1>(least));
                let quarter = _mm_min_epu32(half, _mm_unpackhi_epi64(half, half));
                _mm_cvtsi128_si32(_mm_min_epu32(quarter, _mm_srli_epi64::<32>(quarter))) as usize
            };
            (least & 0xFFFF, least >> 16)
        }

        #[inline(always)]
        fn first_apart<M: Mask>(self, list: &[M::Word], start: usize, elements: &M) -> Option<usize> {
            if elements.width() > 1 {
                return plain::first_apart(list, start, elements);
            }
            let lanes = 256 / M::Word::BITS;
            let mut index = start - start % lanes;
            for clauses in vectors(&list[index..]) {
                // SAFETY: `self` proves that the processor has AVX2.
                let bytes = unsafe { _mm256_movemask_epi8(apart::<M::Word>(clauses, splat(elements.words()[0]))) };
                if bytes != 0 {
                    return Some(index + bytes.trailing_zeros() as usize / size_of::<M::Word>());
                }
                index += lanes;
            }
            None
        }

        #[inline(always)]
        fn extract(self, word: u64, mask: u64) -> u64 {
            // SAFETY: `self` proves that the processor has BMI2.
            unsafe { _pext_u64(word, mask) }
        }

        #[inline(always)]
        fn deposit(self, word: u64, mask: u64) -> u64 {
            // SAFETY: `self` proves that the processor has BMI2.
            unsafe { _pdep_u64(word, mask) }
        }
    }
}
