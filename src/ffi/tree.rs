//! The handle of a tree.
