//! The options of cores and reducts.

super::options! {}
