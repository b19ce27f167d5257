//! The verbs that count trees and find fronts.

use super::Verb;

pub const VERBS: &[Verb] = &[];
