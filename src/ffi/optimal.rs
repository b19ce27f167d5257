//! Counting trees, and fronts.
