//! Bit sets and vector kernels.

mod block;
pub(crate) mod counts;
mod isa;
mod mask;
mod set;
mod sieve;

pub(crate) use block::Block;
#[cfg(target_arch = "x86_64")]
pub(crate) use isa::Avx2;
pub(crate) use isa::{Isa, Portable, with_isa};
pub(crate) use mask::{Mask, Wide, Word, with_mask};
pub(crate) use set::{BitSet, ones};
pub(crate) use sieve::{Kept, SLACK, Sieve, padded};
