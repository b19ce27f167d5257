//! Pareto fronts of two costs, for every node of a [`Graph`].

use super::cost::Measure;
use super::graph::{Graph, LEAF, Plan};
use crate::control::{Halt, Lease, Meter, Watch};

type Pair = [u64; 2];

/// A front is a list of pairs by ascending first cost, and so by descending second.
pub(crate) struct Fronts<'a> {
    graph: &'a Graph,
    axes: [Measure; 2],
    pairs: Vec<Pair>,
    /// Where each node's front starts, and then where the last ends.
    starts: Vec<usize>,
    lease: Lease<'a>,
    meter: Meter<'a>,
}

/// Drops the pairs that others dominate.
fn prune(pairs: &mut Vec<Pair>) {
    pairs.sort();
    pairs.dedup_by(|later, kept| later[1] >= kept[1]);
}

impl<'a> Fronts<'a> {
    pub fn of(graph: &'a Graph, axes: [Measure; 2], watch: &'a Watch) -> Halt<Self> {
        let (pairs, starts) = (vec![axes.map(|axis| axis.leaf() as u64)], vec![0, 1]);
        let mut fronts = Self { graph, axes, pairs, starts, lease: watch.lease(), meter: watch.meter() };
        fronts.lease.reserve(&mut fronts.starts, graph.len())?;
        let (mut united, mut folded, mut next) = (Vec::new(), Vec::new(), Vec::new());
        for node in 1..graph.len() {
            for bundle in graph.bundles(node) {
                folded.clear();
                folded.push([0, 0]);
                for child in graph.children(bundle) {
                    fronts.fold(&folded, child, &mut next)?;
                    std::mem::swap(&mut folded, &mut next);
                }
                united.extend(folded.iter().map(|&pair| fronts.above(node, pair)));
            }
            prune(&mut united);
            fronts.lease.reserve(&mut fronts.pairs, united.len())?;
            fronts.pairs.append(&mut united);
            fronts.starts.push(fronts.pairs.len());
        }
        Ok(fronts)
    }

    fn front(&self, node: usize) -> &[Pair] {
        &self.pairs[self.starts[node]..self.starts[node + 1]]
    }

    /// The front of the whole table.
    pub fn points(&self) -> &[Pair] {
        self.front(self.graph.root())
    }

    fn join(&self, a: Pair, b: Pair) -> Pair {
        [0, 1].map(|axis| self.axes[axis].join(a[axis].into(), b[axis].into()) as u64)
    }

    /// The costs of a node whose children have these together.
    fn above(&self, node: usize, joined: Pair) -> Pair {
        [0, 1].map(|axis| self.axes[axis].own(self.graph.rows(node)) as u64 + joined[axis])
    }

    /// The front of some children and one more.
    fn fold(&mut self, earlier: &[Pair], child: usize, folded: &mut Vec<Pair>) -> Halt {
        folded.clear();
        for &a in earlier {
            folded.extend(self.front(child).iter().map(|&b| self.join(a, b)));
            if folded.len() > 1 {
                prune(folded);
            }
            self.meter.spend(10 + 10 * folded.len())?;
        }
        Ok(())
    }

    /// A tree with the costs of one of the [`points`](Self::points).
    pub fn plan(&mut self, point: Pair) -> Halt<Plan> {
        let graph = self.graph;
        let (mut plan, mut pending) = (Plan::new(), vec![(graph.root(), point)]);
        'nodes: while let Some((node, point)) = pending.pop() {
            if node == LEAF {
                plan.push(None);
                continue;
            }
            for bundle in graph.bundles(node) {
                // The fronts of the first none, one, two... of the children.
                let mut folds = vec![vec![[0, 0]]];
                for (before, child) in graph.children(bundle).enumerate() {
                    let mut folded = Vec::new();
                    self.fold(&folds[before], child, &mut folded)?;
                    folds.push(folded);
                }
                let all = folds.pop().unwrap_or_default();
                let Some(mut wanted) = all.into_iter().find(|&pair| self.above(node, pair) == point) else { continue };
                plan.push(Some(graph.attribute(bundle)));
                for (child, earlier) in graph.children(bundle).zip(&folds).rev() {
                    let mut pairs = earlier.iter().flat_map(|&a| self.front(child).iter().map(move |&b| (a, b)));
                    let (a, b) = pairs.find(|&(a, b)| self.join(a, b) == wanted).expect("a fold is made of joins");
                    pending.push((child, b));
                    wanted = a;
                }
                continue 'nodes;
            }
            unreachable!("a point of a front comes from a bundle");
        }
        Ok(plan)
    }
}
