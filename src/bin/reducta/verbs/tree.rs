//! The verb that builds a tree.

use super::Verb;

pub const VERBS: &[Verb] = &[];
