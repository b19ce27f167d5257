//! The verbs that describe a table and find its core and reducts.

use super::Verb;

pub const VERBS: &[Verb] = &[];
