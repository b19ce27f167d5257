//! A search keeps its result within the budget, but as a frame or as text the result is several times larger, and is
//! made by code that cannot fail. So its size is estimated first, generously, and checked against what is free.

use crate::control::require_room;
use crate::error::Result;
use crate::learn::Model;
use crate::reducts::dynamic::Dynamic;
use crate::rules::Rules;
use crate::table::{Condition, Schema, Test};
use crate::trees::Tree;

/// A result that can be large.
pub(super) trait Bulky {
    /// About the most bytes that any of its frames or its saved form takes while it is made.
    fn bytes_written(&self) -> usize;

    /// The result, if there is room to write it out.
    fn with_room(&self) -> Result<&Self> {
        require_room(self.bytes_written())?;
        Ok(self)
    }
}

fn condition_bytes(schema: &Schema, condition: &Condition) -> usize {
    let field = &schema[condition.attribute];
    let label = match condition.test {
        Test::Is(value) | Test::IsNot(value) if !field.domain.is_numeric() => field.domain.label(value),
        _ => None,
    };
    128 + 3 * (field.name.len() + label.map_or(0, |label| label.len()))
}

impl Bulky for Rules {
    fn bytes_written(&self) -> usize {
        let conditions = self.iter().flat_map(|rule| rule.conditions);
        256 * self.len() + conditions.map(|condition| condition_bytes(self.schema(), condition)).sum::<usize>()
    }
}

impl Bulky for Tree {
    fn bytes_written(&self) -> usize {
        self.nodes().iter().map(|node| 192 + 160 * node.branches.len() + 4 * node.heap_bytes()).sum()
    }
}

impl Bulky for Model {
    fn bytes_written(&self) -> usize {
        let learned = self.voters().map(Rules::bytes_written).or_else(|| self.tree().map(Tree::bytes_written));
        learned.unwrap_or_else(|| 16 * self.size() * (self.schema().fields.len() + 1))
    }
}

impl Bulky for Dynamic {
    fn bytes_written(&self) -> usize {
        let listed = self.reducts().chain(self.generalized_reducts()).chain(self.stabilities());
        128 * self.samples() + listed.map(|stable| 36 + 8 * stable.reduct.indices().len()).sum::<usize>()
    }
}
