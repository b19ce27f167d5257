//! How well the attributes determine the decision.

mod describe;
