//! Bit sets and vector kernels.

pub(crate) mod counts;
mod isa;
mod set;

#[cfg(target_arch = "x86_64")]
pub(crate) use isa::Avx2;
pub(crate) use isa::{Isa, Portable, with_isa};
pub(crate) use set::{BitSet, ones};
