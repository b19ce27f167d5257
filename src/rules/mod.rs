//! Decision rules.
