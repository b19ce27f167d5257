//! The options of reading and writing files.

super::options! {}
