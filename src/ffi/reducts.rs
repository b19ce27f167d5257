//! Cores and reducts.
