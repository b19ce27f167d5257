//! Tests of small parts. They are here and not in `src`, which spares compiling the whole library a second time.

#[allow(dead_code, unused_imports, unused_macros, reason = "only some kernels are tested here")]
#[path = "../../src/bits/mod.rs"]
mod bits;

mod fractions;
mod kernels;
