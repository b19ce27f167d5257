//! The subtable search.
