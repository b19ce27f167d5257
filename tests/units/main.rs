//! Tests of small parts. They are here and not in `src`, which spares compiling the whole library a second time.

#[allow(dead_code, unused_imports, unused_macros, reason = "only some kernels are tested here")]
#[path = "../../src/bits/mod.rs"]
mod bits;

#[allow(dead_code, unused_imports, reason = "only sorting is tested here")]
#[path = "../../src/control/mod.rs"]
mod control;
#[allow(dead_code, reason = "`control` needs it")]
#[path = "../../src/error.rs"]
mod error;
use reducta::frame;

mod fractions;
mod kernels;
mod layers;
mod sorting;
