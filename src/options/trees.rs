//! The options of trees.

super::options! {}
