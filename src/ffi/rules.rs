//! The handle of a set of rules.
