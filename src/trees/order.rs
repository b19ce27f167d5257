//! Putting the nodes of a tree in an order in which each comes before its children.

use std::cmp::Reverse;

use super::Node;

const DROPPED: usize = usize::MAX;

/// Where each node is to go.
pub(super) struct Order {
    places: Vec<usize>,
    kept: usize,
}

impl Order {
    /// The nodes that `root` reaches, in the order of a depth-first walk, except that a shared node waits for its last
    /// parent.
    pub fn of_a_walk(nodes: &[Node], root: usize) -> Self {
        let (mut parents, mut pending) = (vec![0u32; nodes.len()], vec![root]);
        while let Some(index) = pending.pop() {
            for branch in &nodes[index].branches {
                parents[branch.node] += 1;
                pending.extend((parents[branch.node] == 1).then_some(branch.node));
            }
        }
        let (mut places, mut kept) = (vec![DROPPED; nodes.len()], 0);
        pending.push(root);
        while let Some(index) = pending.pop() {
            (places[index], kept) = (kept, kept + 1);
            for branch in nodes[index].branches.iter().rev() {
                parents[branch.node] -= 1;
                pending.extend((parents[branch.node] == 0).then_some(branch.node));
            }
        }
        Self { places, kept }
    }

    /// The working nodes by falling rows, and then the leaves, most of which stay where they are. Each branch must
    /// leave fewer rows.
    pub fn by_rows(nodes: &[Node]) -> Self {
        let mut working: Vec<_> = (0..nodes.len()).filter(|&index| !nodes[index].is_leaf()).collect();
        let mut places: Vec<_> = (0..nodes.len()).collect();
        let in_the_way = (0..working.len()).filter(|&index| nodes[index].is_leaf());
        let vacated = working.iter().filter(|&&index| index >= working.len());
        in_the_way.zip(vacated).for_each(|(leaf, &place)| places[leaf] = place);
        working.sort_by_cached_key(|&index| Reverse(nodes[index].rows));
        working.into_iter().enumerate().for_each(|(place, index)| places[index] = place);
        Self { places, kept: nodes.len() }
    }

    pub fn arrange(self, mut nodes: Vec<Node>) -> Vec<Node> {
        let Self { mut places, kept } = self;
        nodes.iter_mut().flat_map(|node| &mut node.branches).for_each(|branch| branch.node = places[branch.node]);
        for index in 0..nodes.len() {
            while places[index] != index && places[index] != DROPPED {
                let place = places[index];
                nodes.swap(index, place);
                places.swap(index, place);
            }
        }
        nodes.truncate(kept);
        nodes
    }
}
