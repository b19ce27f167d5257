//! The verb that finds rules.

use super::Verb;

pub const VERBS: &[Verb] = &[];
