//! The options of counting trees, and of fronts.

super::options! {}
