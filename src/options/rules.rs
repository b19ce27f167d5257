//! The options of rules.

super::options! {}
