//! Optimal trees for sorting, found among partial orders. The table's rows are never built.

use std::sync::Arc;

use super::{assemble, finish, solve};
use crate::control::Watch;
use crate::error::Result;
use crate::search::{Artist, Order, Orders, Step};
use crate::table::{Schema, Value, Verdict};
use crate::trees::{Node, Tree, TreeConfig};

/// The best tree for sorting this many elements. The decisions of the schema must be the permutations in lexicographic
/// order; under `value_only` it needs none.
pub(crate) fn build(elements: usize, schema: &Arc<Schema>, config: &TreeConfig, watch: &Watch) -> Result<Tree> {
    let (nodes, outcome) = solve(&Orders::new(elements, watch.vector()), &mut OrderArtist(elements), config, watch)?;
    Ok(assemble(schema, config, nodes, outcome))
}

struct OrderArtist(usize);

impl Artist<Order> for OrderArtist {
    type Node = Node;

    fn draw(&mut self, state: &Order, step: Option<Step>) -> (Node, usize) {
        let (elements, mut places) = (self.0, [0; Orders::MOST]);
        // The permutation's number has a digit for each place: how many smaller elements are still to come.
        let (mut left, mut number) = ((1u32 << elements) - 1, 0);
        for (place, element) in state.first_extension(elements).enumerate() {
            number = number * left.count_ones() + (left & ((1 << element) - 1)).count_ones();
            (left, places[element]) = (left ^ 1 << element, place);
        }
        let row = || Orders::pairs(elements).map(|(i, j)| Value((places[i] < places[j]).into())).collect();
        finish(Node::leaf(Verdict::Is(Value(number)), state.extensions()), step, row)
    }
}
