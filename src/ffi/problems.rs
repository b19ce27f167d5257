//! Tables of classical problems.
