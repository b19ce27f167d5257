//! The verbs that write tables and cuts.

use super::Verb;

pub const VERBS: &[Verb] = &[];
